component: ROCm Compute Profiler
added:
  - Roofline analysis on gfx1153.
  - PC sampling results for each kernel, and for workloads of several processes.
changed:
  - The standalone roofline report is an interactive HTML page.
removed:
  - The CSV backend and `--format-rocprof-output`.
optimized:
  - Counter data is compressed and streamed to disk, so profiles take less space and memory.
