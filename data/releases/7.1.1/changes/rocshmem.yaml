component: rocSHMEM
added:
  - The IPC, RO or GDA backend is chosen at run time.
  - GDA for Broadcom Thor 2 and Mellanox ConnectX-7 adapters.
deprecated:
  - "`rocshmem_wg_init`, `rocshmem_wg_init_thread` and `rocshmem_wg_finalize`."
removed:
  - The dependencies on rocPRIM and rocThrust, and on MPI at compile time.
