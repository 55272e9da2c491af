component: HIP
added:
  - "`hipHostRegister` takes `hipHostRegisterIoMemory`."
fixed:
  - A crash with dynamic queue management turned on.
  - A race in graph workloads let signal handlers touch freed device memory.
