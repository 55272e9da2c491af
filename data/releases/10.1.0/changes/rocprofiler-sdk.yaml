component: ROCprofiler-SDK
added:
  - Kernel replay, in beta, through `rocprofv3 --replay-mode kernel`.
  - "`--hip-event-trace` traces `hipEventRecord` and `hipStreamWaitEvent` on the GPU."
  - A tool can call `rocprofiler_force_configure` after other tools have started.
changed:
  - Output is flushed on a worker thread after a signal, which avoids hangs and truncated files.
  - Attaching matches libraries by build ID or SONAME, so it works across container mounts.
fixed:
  - "`rocprofv3` crashed when PyTorch loaded its own copy of the SDK."
  - "`--ompt-trace` aborted the application."
