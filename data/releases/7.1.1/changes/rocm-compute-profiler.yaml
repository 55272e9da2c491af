component: ROCm Compute Profiler
added:
  - PC sampling for applications with several kernels.
changed:
  - Roofline analysis uses only GPU 0 by default.
