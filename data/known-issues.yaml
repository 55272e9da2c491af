# Each issue is written once. It is listed in `found` and in every release that descends from
# it, until `fixed`. `found` is the earliest release of this example that is known to have it.

- id: rccl-ll-allreduce
  title: RCCL `allreduce` can give wrong results on the MI350 Series
  found: 10.1.0
  affects:
    components: [RCCL]
    gpus: [AMD Instinct MI355X, AMD Instinct MI350X, AMD Instinct MI350P]
  url: https://github.com/ROCm/TheRock/issues/8792
  text: |
    The fault is in the low-latency (LL) protocol. Allow only the other two:

    ```bash
    export NCCL_PROTO=LL128,Simple
    ```

- id: mi200-memcpy-async
  title: "`hipMemcpyAsync` between devices can fail on the MI200 Series"
  found: 10.1.0
  affects:
    components: [HIP]
    gpus: [AMD Instinct MI250X, AMD Instinct MI250, AMD Instinct MI210]
  url: https://github.com/ROCm/TheRock/issues/8843
  text: |
    A copy through the DMA engine, as with `hipMemcpyDeviceToDeviceNoCU`, can leave the
    destination unchanged. Use `hipMemcpyDeviceToDevice`, which copies with the compute units.

- id: instinct-page-fault
  title: Concurrent applications can cause a page fault on some Instinct GPUs
  found: 10.1.0
  url: https://github.com/ROCm/TheRock/issues/8844
  text: |
    It happens now and then under heavy memory transfers, more often when GPU memory is short.
    The job must be restarted, and the queue can take about 15 minutes to recover.

- id: mi350p-ras-injection
  title: RAS error injection and queries do not work on the MI350P
  found: 10.1.0
  affects: {gpus: [AMD Instinct MI350P]}
  url: https://github.com/ROCm/TheRock/issues/8794
  text: Test tools such as `amdgpuras` fail. ECC detection and recovery work as usual.

- id: w7900-comfyui
  title: ComfyUI can be slower on the Radeon PRO W7900
  found: 10.1.0
  affects: {gpus: [AMD Radeon PRO W7900]}
  url: https://github.com/ROCm/TheRock/issues/8842
  text: Stable Diffusion, Wan and LTX are among the models that ran faster in earlier releases.

- id: wsl-event-hang
  title: "`amd-smi event` can hang on WSL"
  found: 10.1.0
  affects: {components: [AMD SMI], os-support: {where: {os: WSL2}}}
  url: https://github.com/ROCm/TheRock/issues/8787
  text: The subcommand is not supported there. To stop it, press Ctrl+C twice or use `kill -9`.

- id: wsl-device-side-hang
  title: Device-side assertions and enqueues can hang on WSL2
  found: 10.1.0
  affects: {components: [HIP], gpus: [AMD Radeon RX 7900 XTX], os-support: {where: {os: WSL2}}}
  url: https://github.com/ROCm/TheRock/issues/8791
  text: |
    A HIP assertion or an OpenCL enqueue on the device can stall the workload on Radeon GPUs,
    the RX 7900 XTX among them. End the process and start it again.

- id: wsl-valgrind-hang
  title: Valgrind can hang on WSL2 when there is much RAM
  found: 10.1.0
  affects: {gpus: [AMD Radeon RX 9060], os-support: {where: {os: WSL2}}}
  url: https://github.com/ROCm/TheRock/issues/8793
  text: |
    WSL and Valgrind can reserve the same addresses on Radeon GPUs, the RX 9060 among them. Set
    `memory=` in `.wslconfig` to less than about 36 GB.

- id: mi350x-bert-training
  title: BERT and some other Hugging Face models train more slowly on the MI350X
  found: 10.0.0
  affects: {gpus: [AMD Instinct MI350X]}
  url: https://github.com/ROCm/TheRock/issues/8878
  text: |
    Training can take 6–22% longer for BERT and DistilBERT-base, and for RoBERTa-large and GPT-2
    with DeepSpeed ZeRO stage 0.

- id: mi350x-attention-kernel
  title: BART, DiT, GPT-2 and Llama 2 train more slowly on the MI350X
  found: 10.0.0
  fixed: 10.1.0
  affects: {gpus: [AMD Instinct MI350X]}
  url: https://github.com/ROCm/TheRock/issues/7696
  text: AOTriton 0.13b picks a slow kernel for the backward pass of flash attention, which costs 9–25% of throughput.
  resolution: |
    The faster flash-attention kernel is picked again, which wins back 9–25% of throughput. GPT-2
    with DeepSpeed ZeRO stage 0 is still slow.

- id: radeon-training-reset
  title: PyTorch training can reset some Radeon GPUs
  found: 10.0.0  # AMD's notes give only the fix, so this is the release before it.
  fixed: 10.1.0
  affects:
    gpus: [AMD Radeon AI PRO R9700, AMD Radeon RX 9070 XT, AMD Radeon RX 9070 GRE, AMD Radeon RX 9070]
  url: https://github.com/ROCm/TheRock/issues/7699
  text: Training or fine-tuning with Llama-Factory or Unsloth can reset the GPU or crash.
  resolution: Llama-Factory and Unsloth no longer cause these resets and crashes.

- id: mi350-distilbert
  title: DistilBERT is slower on the MI350 Series
  found: 7.11.0
  affects: {gpus: [AMD Instinct MI355X, AMD Instinct MI350X]}
  text: The base model's GPU kernels have lost performance on gfx950.

- id: mi350-llama-cpp
  title: llama.cpp can fail on the MI350 Series
  found: 7.11.0
  affects: {gpus: [AMD Instinct MI355X, AMD Instinct MI350X]}
  text: It builds, and then reports that the kernel `mul_mat_q` has no device code.

- id: mi350-tf32-infinity
  title: TF32 multiplication turns infinity into NaN on the MI350 Series
  found: 7.11.0
  affects: {components: [hipBLASLt], gpus: [AMD Instinct MI355X, AMD Instinct MI350X]}
  text: This affects `hipblasLtMatmul` with `HIPBLAS_COMPUTE_32F_FAST_TF32`. Clamp the inputs if you can.

- id: mi355x-rccl-tests
  title: Multi-node RCCL tests can crash on the MI355X
  found: 7.11.0
  affects: {components: [RCCL], gpus: [AMD Instinct MI355X]}
  text: Tests such as `alltoall_perf` crash now and then with AINIC adapters.

- id: mi300x-criu
  title: CRIU checkpoints fail on the MI300X with Debian 13
  found: 7.11.0
  affects: {gpus: [AMD Instinct MI300X]}
  text: The CRIU cases of ROCm Bandwidth Test fail, and other checkpoints might too.

- id: rocgdb-core-dumps
  title: GPU core dumps are not written properly
  found: 7.11.0
  affects: {components: [ROCgdb, ROCr Runtime]}
  text: So ROCgdb cannot use them to find the cause of a GPU fault.

- id: radeon-clang-o0
  title: Code built with `-O0` can hit an illegal instruction on Radeon GPUs
  found: 7.11.0
  affects: {components: [LLVM]}
  text: It mostly affects code that calls `ockl_wfred_*`, as llama.cpp does. Use `-Og` for debug builds.

- id: hiprtc-rocwmma-types
  title: HIPRTC cannot compile `rocwmma.hpp`
  found: 7.11.0
  affects: {components: [rocWMMA]}
  text: Define `int8_t`, `uint8_t`, `uint16_t` and `uint32_t` before including the header.

- id: hipify-cuda-12
  title: "`hipify-clang` fails with CUDA 12 or later"
  found: 7.11.0
  affects: {components: [HIPIFY]}
  text: Name an architecture, as in `--cuda-gpu-arch=sm_70`.

- id: pytorch-model-validation
  title: Some models fail to train with PyTorch
  found: 7.11.0
  text: They are Llama 3.1 8B and 70B, Llama 2 70B-chat-hf, and GPT-2 with DeepSpeed Megatron-LM.

- id: pytorch-windows-tests
  title: Two PyTorch tests hang on Windows
  found: 7.11.0
  affects: {os-support: {where: {os: Windows}}}
  text: They are `test_graph_error` and `test_cublas_config_nondeterministic_alert_cuda`.

- id: apex-therock
  title: Apex does not build with TheRock
  found: 7.11.0
  text: Its tests meet crashes and missing modules.

- id: rocprim-windows-test
  title: A rocPRIM test can hang on Windows
  found: 7.11.0
  affects:
    os-support: {where: {os: Windows}}
    components: [rocPRIM]
    gpus: [AMD Radeon RX 9060 XT LP, AMD Radeon RX 9060 XT, AMD Radeon RX 9060]
  text: "`rocprim.device_adjacent_find` hangs now and then on the RX 9060 GPUs."

- id: miopen-test-header
  title: MIOpen's tests cannot find `rocrand_xorwow.h`
  found: 7.11.0
  affects: {components: [MIOpen]}
  text: The kernel that needs it, softmax attention, is not used in production.

- id: graph-tutorial-fpic
  title: The HIP graph tutorial does not build on Linux
  found: 7.11.0
  text: Add `set(CMAKE_POSITION_INDEPENDENT_CODE ON)` to its top `CMakeLists.txt`.

- id: amd-smi-several-versions
  title: "`amd-smi` can fail when several ROCm versions are installed"
  found: 7.2.0
  affects: {components: [AMD SMI]}
  text: Uninstall the `amdsmi` Python package. If you need it, reinstall it from the ROCm version that you use.

- id: jax-crashes
  title: JAX workloads fail now and then
  found: 7.2.0
  text: They can end in an error or a segmentation fault.

- id: mi325x-fp8-gemm
  title: Large FP8 GEMMs vary in speed on the MI325X
  found: 7.2.0
  affects: {components: [hipBLASLt], gpus: [AMD Instinct MI325X]}
  text: One such size is 9728 × 8192 × 65536.

- id: mi300x-pollara-rccl
  title: RCCL is slow on the MI300X with the Pollara AI NIC
  found: 7.1.1
  fixed: 7.2.0
  affects: {components: [RCCL], gpus: [AMD Instinct MI300X]}
  text: "`Scatter`, `AllToAll` and `AlltoAllv` suffer at some message sizes. RCCL's `develop` branch has the fix."
  resolution: The slowdown of `Scatter`, `AllToAll` and `AlltoAllv` is gone.

- id: amd-smi-partition-log
  title: "`amd-smi` fills the kernel log on GPUs that can be partitioned"
  found: 7.1.1
  fixed: 7.2.0
  affects: {components: [AMD SMI]}
  text: It opens partitions that are not configured, and the driver logs an error for each. The errors are harmless.
  resolution: Running `amd-smi` no longer logs errors about partitions that are not configured.

- id: bandwidth-test-uninstall
  title: ROCm Bandwidth Test stays behind after `amdgpu-uninstall`
  found: 7.1.1
  fixed: 7.2.0
  affects: {components: [ROCm Bandwidth Test]}
  text: Remove the `rocm-bandwidth-test` package yourself.
  resolution: Uninstalling the driver removes its folder.

- id: tensorflow-resnet-crash
  title: ResNet-50 training can crash in the TensorFlow 2.20.0 image
  found: 7.1.1
  text: Use a TensorFlow 2.19 Docker image.

- id: bad-page-log
  title: The driver can flood the log when asked for bad pages
  found: 7.1.1
  text: The cause is a partly corrupt EEPROM, which amdgpu handles poorly.
