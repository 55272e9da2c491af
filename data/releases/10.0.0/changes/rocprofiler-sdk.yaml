component: ROCprofiler-SDK
added:
  - Attaching to a running process resolves symbols inside containers.
