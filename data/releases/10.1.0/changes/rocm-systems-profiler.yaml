component: ROCm Systems Profiler
changed:
  - The default output is a rocpd database. For Perfetto, pass `--output-format proto`.
removed:
  - The `rocprof-sys-user` library.
