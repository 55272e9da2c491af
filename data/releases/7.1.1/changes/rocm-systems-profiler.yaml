component: ROCm Systems Profiler
fixed:
  - The rocpd output lacked OMPT, MPI, VA-API and host events, and GPU counters.
