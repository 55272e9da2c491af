_groups:
  - &math Math and compute libraries
  - &communication Communication libraries
  - &media Media and vision libraries
  - &storage Storage libraries
  - &threading Threading libraries
  - &runtimes Runtimes and compilers
  - &profiling Profiling and debugging tools
  - &monitoring Control and monitoring tools

_platforms:
  - &everywhere {linux: [Instinct, Radeon, Ryzen], windows: [Radeon, Ryzen]}

rows:
  - name: {name: Composable Kernel, url: "https://github.com/ROCm/rocm-libraries/tree/{{ release.meta.tag }}/projects/composablekernel"}
    version: 1.3.0
    group: *math
    linux: [Instinct, Radeon]
    windows: [Radeon]
  - name: {name: hipBLAS, url: "https://github.com/ROCm/rocm-libraries/tree/{{ release.meta.tag }}/projects/hipblas"}
    version: 3.7.0
    group: *math
    <<: *everywhere
  - name: {name: hipBLASLt, url: "https://github.com/ROCm/rocm-libraries/tree/{{ release.meta.tag }}/projects/hipblaslt"}
    version: 1.4.1
    group: *math
    <<: *everywhere
  - name: {name: hipCUB, url: "https://github.com/ROCm/rocm-libraries/tree/{{ release.meta.tag }}/projects/hipcub"}
    version: 4.7.0
    group: *math
    <<: *everywhere
  - name: {name: hipFFT, url: "https://github.com/ROCm/rocm-libraries/tree/{{ release.meta.tag }}/projects/hipfft"}
    version: 1.0.26
    group: *math
    <<: *everywhere
  - name: {name: hipRAND, url: "https://github.com/ROCm/rocm-libraries/tree/{{ release.meta.tag }}/projects/hiprand"}
    version: 3.4.0
    group: *math
    <<: *everywhere
  - name: {name: hipSOLVER, url: "https://github.com/ROCm/rocm-libraries/tree/{{ release.meta.tag }}/projects/hipsolver"}
    version: 3.7.0
    group: *math
    <<: *everywhere
  - name: {name: hipSPARSE, url: "https://github.com/ROCm/rocm-libraries/tree/{{ release.meta.tag }}/projects/hipsparse"}
    version: 4.8.0
    group: *math
    <<: *everywhere
  - name: {name: hipSPARSELt, url: "https://github.com/ROCm/rocm-libraries/tree/{{ release.meta.tag }}/projects/hipsparselt"}
    version: 0.2.9
    group: *math
    linux: ["Instinct (gfx950, gfx942)"]
    windows: ["Instinct (gfx950, gfx942)"]
  - name: {name: libhipcxx, url: "https://github.com/ROCm/libhipcxx/tree/{{ release.meta.tag }}"}
    version: 3.0.2
    group: *math
    <<: *everywhere
  - name: {name: MIOpen, url: "https://github.com/ROCm/rocm-libraries/tree/{{ release.meta.tag }}/projects/miopen"}
    version: 3.6.1
    group: *math
    <<: *everywhere
  - name: {name: rocBLAS, url: "https://github.com/ROCm/rocm-libraries/tree/{{ release.meta.tag }}/projects/rocblas"}
    version: 5.7.0
    group: *math
    <<: *everywhere
  - name: {name: rocFFT, url: "https://github.com/ROCm/rocm-libraries/tree/{{ release.meta.tag }}/projects/rocfft"}
    version: 1.0.40
    group: *math
    <<: *everywhere
  - name: {name: rocPRIM, url: "https://github.com/ROCm/rocm-libraries/tree/{{ release.meta.tag }}/projects/rocprim"}
    version: 4.6.0
    group: *math
    <<: *everywhere
  - name: {name: rocRAND, url: "https://github.com/ROCm/rocm-libraries/tree/{{ release.meta.tag }}/projects/rocrand"}
    version: 5.0.0
    group: *math
    <<: *everywhere
  - name: {name: rocSOLVER, url: "https://github.com/ROCm/rocm-libraries/tree/{{ release.meta.tag }}/projects/rocsolver"}
    version: 3.37.0
    group: *math
    <<: *everywhere
  - name: {name: rocSPARSE, url: "https://github.com/ROCm/rocm-libraries/tree/{{ release.meta.tag }}/projects/rocsparse"}
    version: 5.1.0
    group: *math
    <<: *everywhere
  - name: {name: rocThrust, url: "https://github.com/ROCm/rocm-libraries/tree/{{ release.meta.tag }}/projects/rocthrust"}
    version: 4.7.0
    group: *math
    <<: *everywhere
  - name: {name: rocWMMA, url: "https://github.com/ROCm/rocm-libraries/tree/{{ release.meta.tag }}/projects/rocwmma"}
    version: 2.2.1
    group: *math
    <<: *everywhere

  - name: {name: RCCL, url: "https://github.com/ROCm/rocm-systems/tree/{{ release.meta.tag }}/projects/rccl"}
    version: 2.30.7
    group: *communication
    linux: [Instinct, Radeon, Ryzen]
  - name: {name: rocSHMEM, url: "https://github.com/ROCm/rocm-systems/tree/{{ release.meta.tag }}/projects/rocshmem"}
    version: 3.7.0
    group: *communication
    linux: ["Instinct (gfx950, gfx942, gfx90a)", "Radeon (gfx1201, gfx1200, gfx1100, gfx1101 except PRO V710, gfx1102)"]

  - name: {name: rocDecode, url: "https://github.com/ROCm/rocm-systems/tree/{{ release.meta.tag }}/projects/rocdecode"}
    version: 1.10.0
    group: *media
    linux: [Instinct, Radeon, "Ryzen (gfx1150, gfx1151, gfx1152, gfx1153)"]
  - name: {name: rocJPEG, url: "https://github.com/ROCm/rocm-systems/tree/{{ release.meta.tag }}/projects/rocjpeg"}
    version: 1.10.0
    group: *media
    linux: [Instinct, Radeon, "Ryzen (gfx1150, gfx1151, gfx1152, gfx1153)"]
  - name: {name: RPP, url: "https://github.com/ROCm/rocm-libraries/tree/{{ release.meta.tag }}/projects/rpp"}
    version: 3.2.0
    group: *media
    linux: [Instinct, Radeon, "Ryzen (gfx1150, gfx1151, gfx1152, gfx1153)"]

  - name: {name: hipFile, url: "https://github.com/ROCm/rocm-systems/tree/{{ release.meta.tag }}/projects/hipfile"}
    version: 0.5.0
    group: *storage
    linux: [Instinct]

  - name: {name: hipThreads, url: "https://github.com/ROCm/rocm-libraries/tree/{{ release.meta.tag }}/projects/hipthreads"}
    version: 1.0.0
    group: *threading
    linux: [Radeon, Ryzen]
    windows: [Radeon, Ryzen]

  - name: {name: HIP, url: "https://github.com/ROCm/rocm-systems/tree/{{ release.meta.tag }}/projects/hip"}
    version: 7.16.0
    group: *runtimes
    <<: *everywhere
  - name: {name: HIPIFY, url: "https://github.com/ROCm/HIPIFY/tree/{{ release.meta.tag }}"}
    version: 10.1.0
    group: *runtimes
    <<: *everywhere
    changelog: false
  - name: {name: LLVM, url: "https://github.com/ROCm/llvm-project/tree/{{ release.meta.tag }}/amd"}
    version: 24.0.0
    group: *runtimes
    <<: *everywhere
    changelog: false
  - name: {name: ROCr Runtime, url: "https://github.com/ROCm/rocm-systems/tree/{{ release.meta.tag }}/projects/rocr-runtime"}
    version: 1.21.0
    group: *runtimes
    linux: [Instinct, Radeon, Ryzen]
  - name: {name: SPIRV-LLVM-Translator, url: "https://github.com/ROCm/SPIRV-LLVM-Translator/tree/{{ release.meta.tag }}"}
    version: 24.0.0
    group: *runtimes
    <<: *everywhere
    changelog: false

  - name: {name: ROCdbgapi, url: "https://github.com/ROCm/rocm-systems/tree/{{ release.meta.tag }}/projects/rocdbgapi"}
    version: 0.80.0
    group: *profiling
    linux: [Instinct, Radeon]
  - name: {name: ROCgdb, url: "https://github.com/ROCm/ROCgdb/tree/{{ release.meta.tag }}"}
    version: 16.3
    group: *profiling
    linux: [Instinct, Radeon]
    changelog: true
  - name: {name: ROCm Compute Profiler, url: "https://github.com/ROCm/rocm-systems/tree/{{ release.meta.tag }}/projects/rocprofiler-compute"}
    version: 3.9.0
    group: *profiling
    linux: [Instinct, "Ryzen (gfx1150 Strix Point, gfx1151, gfx1152 Krackan Point, gfx1153)"]
  - name: {name: ROCm Systems Profiler, url: "https://github.com/ROCm/rocm-systems/tree/{{ release.meta.tag }}/projects/rocprofiler-systems"}
    version: 1.9.0
    group: *profiling
    linux: [Instinct, Radeon, "Ryzen (gfx1150 Strix Point, gfx1151, gfx1152 Krackan Point)"]
  - name: {name: ROCprofiler-SDK, url: "https://github.com/ROCm/rocm-systems/tree/{{ release.meta.tag }}/projects/rocprofiler-sdk"}
    version: 1.4.1
    group: *profiling
    linux: [Instinct, Radeon, "Ryzen (gfx1150, gfx1151, gfx1152, gfx1153)"]
  - name: {name: ROCr Debug Agent, url: "https://github.com/ROCm/rocm-systems/tree/{{ release.meta.tag }}/projects/rocr-debug-agent"}
    version: 2.2.0
    group: *profiling
    linux: [Instinct, Radeon]

  - name: {name: AMD SMI, url: "https://github.com/ROCm/rocm-systems/tree/{{ release.meta.tag }}/projects/amdsmi"}
    version: 27.1.0
    group: *monitoring
    linux: [Instinct, Radeon]
  - name: {name: ROCm Data Center Tool, url: "https://github.com/ROCm/rocm-systems/tree/{{ release.meta.tag }}/projects/rdc"}
    version: 1.3.1
    group: *monitoring
    linux: [Instinct]
  - name: {name: rocminfo, url: "https://github.com/ROCm/rocm-systems/tree/{{ release.meta.tag }}/projects/rocminfo"}
    version: 1.0.0
    group: *monitoring
    linux: [Instinct, Radeon, Ryzen]
