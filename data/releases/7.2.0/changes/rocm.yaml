# The full component list of this release is not recorded, so each entry names its component.
added:
  - "**AMD SMI 26.2.1:** `amd-smi node` and `amdsmi_get_npm_info()` report on node power management."
  - "**HIP 7.2.0:** functions that load and inspect libraries, such as `hipLibraryLoadData` and `hipLibraryGetKernel`, and `hipStreamCopyAttributes`."
  - "**hipTensor 2.2.0:** a plan cache that can be saved to a file, and C headers."
  - "**LLVM 22.0.0:** ThinLTO, with `-foffload-lto=thin`."
  - "**MIGraphX 2.15.0:** MXFP4 models quantized by Quark or Brevitas, and flash decoding."
  - "**rocSHMEM 3.2.0:** GDA for AMD Pensando adapters."
  - "**rocSPARSE 4.2.0:** the triangular solvers `rocsparse_sptrsv` and `rocsparse_sptrsm`."
  - "**rocThrust 4.2.0:** `thrust::unique_ptr`, which owns device memory."
changed:
  - "**AMD SMI 26.2.1:** `amd-smi set --power-cap` needs the type of the cap, `ppt0` or `ppt1`."
  - "**RCCL 2.27.7:** fatal errors are printed unless `NCCL_DEBUG=NONE` is set."
removed:
  - "**ROCm Compute Profiler 3.4.0:** the `database` mode."
optimized:
  - "**HIP 7.2.0:** graph nodes are launched in batches, and queueing an asynchronous handler no longer contends for a lock."
fixed:
  - "**rocBLAS 5.2.0, hipBLAS 3.2.0:** some `gemm_ex` calls with 8-bit inputs and K = 1 gave wrong results."
  - "**rocFFT 1.0.36:** scaling and callbacks in transforms that span several devices."
  - "**ROCprofiler-SDK 1.1.0:** `rocprofv3` failed on RPM-based systems with Python 3.10 or later."
