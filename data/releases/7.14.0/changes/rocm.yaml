# The full component list of this release is not recorded, so each entry names its component.
added:
  - "**AMD SMI:** temperature, clocks and utilization for each partition, and metrics for APUs."
  - "**HIP:** execution contexts, which divide one GPU's compute resources, and batched asynchronous memory management."
  - "**hipFile:** a new library for I/O straight between storage and the memory of Instinct GPUs."
  - "**hipSPARSE:** the generic routines take BSR matrices."
  - "**RCCL:** a hierarchical AllGather for jobs on many nodes."
  - "**ROCm Data Center Tool:** 59 more telemetry fields."
  - "**ROCm Systems Profiler:** profiles of unified memory and of the SDMA engines."
  - "**ROCprofiler-SDK:** streaming performance monitors, in beta, and profiling limited to ROCTx ranges."
  - "**rocSPARSE:** incomplete LDLT factorization."
optimized:
  - "**HIP:** replaying graphs that allocate memory asynchronously."
