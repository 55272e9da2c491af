component: Profiler
added:
  - "`acme-profile` records a trace of a program's kernels."
