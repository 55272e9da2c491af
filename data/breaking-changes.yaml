# A change is listed as upcoming from `announced` on, and as breaking in `effective`.
# `announced` is the earliest release of this example whose notes warn of it.

- id: rocm-smi-removed
  title: ROCm SMI is no longer built or installed
  effective: 10.1.0
  affects: {components: [ROCm SMI]}
  text: The standard build leaves out `rocm-smi-lib`. Use the AMD SMI library and `amd-smi`.

- id: rocprof-sys-user-removed
  title: The `rocprof-sys-user` library is gone
  effective: 10.1.0
  affects: {components: [ROCm Systems Profiler]}
  text: Replace calls to `rocprofsys_user_*` and to Python's `rocprofsys.user` with ROCTx.

- id: compute-profiler-csv-removed
  title: ROCm Compute Profiler writes only rocpd profiles
  effective: 10.1.0
  affects: {components: [ROCm Compute Profiler]}
  text: "`--format-rocprof-output` is gone. A workload that was captured as CSV must be profiled again."

- id: hipfft-pointer-callbacks
  title: hipFFT will drop function-pointer callbacks
  announced: 10.1.0
  affects: {components: [hipFFT]}
  text: Move from `hipfftXtSetCallback` and `hipfftXtClearCallback` to `hipfftXtSetJITCallback`.

- id: amd-smi-cuid
  title: AMD SMI will identify devices by CUID
  announced: 10.1.0
  affects: {components: [AMD SMI]}
  text: Component Unified IDs will take the place of UUIDs. `amd-smi list` already shows one where it exists.

- id: bandwidth-test-retired
  title: ROCm Bandwidth Test is retired
  effective: 7.14.0
  affects: {components: [ROCm Bandwidth Test]}
  text: Use TransferBench or the ROCm Validation Suite.

- id: wavefront-size-macros
  title: Removal of the `__AMDGCN_WAVEFRONT_SIZE` macros
  announced: 7.1.1
  effective: 7.2.0
  affects: {components: [LLVM, HIP]}
  text: |
    Read `warpSize` in device code, or call `hipGetDeviceProperties` on the host. Neither is a
    compile-time constant, so define your own for each target if you need one.

- id: hipcc-deprecated
  title: HIPCC will become a link to AMD Clang
  announced: 7.2.0
  affects: {components: [HIPCC]}
  text: Call AMD Clang directly.

- id: offline-installer-deprecated
  title: The Offline Installer Creator will be removed
  announced: 7.2.0
  text: The Runfile Installer does the same job.

- id: composable-kernel-header-only
  title: Composable Kernel will become header-only
  announced: 7.2.0
  affects: {components: [Composable Kernel]}
  text: You will have to build `ckProfiler` and the static libraries from source.

- id: composable-kernel-cxx20
  title: Composable Kernel will need C++20
  announced: 7.1.1
  affects: {components: [Composable Kernel]}
  text: Check that your compiler supports it.

- id: rocm-smi-maintenance
  title: ROCm SMI will get only critical fixes
  announced: 7.1.1
  affects: {components: [ROCm SMI]}
  text: Move to AMD SMI, which has all of its features.

- id: old-profilers-end-of-life
  title: ROCTracer, ROCProfiler, `rocprof` and `rocprofv2` will be retired
  announced: 7.1.1
  affects: {components: [ROCTracer, ROCProfiler]}
  text: Move to ROCprofiler-SDK and `rocprofv3`.

- id: roc-obj-tools
  title: The `roc-obj` tools will be removed
  announced: 7.1.1
  text: Extract code objects with `llvm-objdump --offloading`.
