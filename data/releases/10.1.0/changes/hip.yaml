component: HIP
added:
  - "`hipDeviceGetLuid` and `hipInitDevice`, which match their CUDA counterparts."
  - "`hipMemCreate` takes `hipMemLocationTypeHostNuma` and `hipMemLocationTypeHostNumaCurrent`."
  - "`hipHostRegister` honors `hipExtHostRegisterCoarseGrained` on Windows."
  - The device attribute `hipDeviceAttributeHostAllocDmaBufSupported`.
fixed:
  - Copies between GPUs without peer access could deadlock or give wrong values on Windows.
  - Large models ran out of memory on Windows APUs such as Strix Halo while shared memory was free.
  - "`hipStreamCreate` leaked signal objects on some GPUs."
known-issues:
  - Under WSL2, a memory fault on the device can hang the process without being reported.
