component: AMD SMI
added:
  - An experimental backend for WSL2, built with `-DENABLE_WSL_BACKEND=ON`. It reads telemetry and cannot change settings.
  - "`amdsmi_get_tray_info()` and `amd-smi node --tray` give a compute tray's type and accelerator count."
  - "`amdsmi_get_gpu_asic_info()` has the fields `chip_rev_id`, `external_rev_id` and `physical_acc_id`."
changed:
  - "`container_name` holds all 64 characters of a container's ID, where it held 16."
  - "`amdsmi_get_clock_info()` returns `AMDSMI_STATUS_INPUT_OUT_OF_BOUNDS` for a clock above `INT_MAX`."
fixed:
  - Malformed CPER records no longer cause reads and writes out of bounds.
  - Processes under containerd, CRI-O and Podman are matched to their containers.
  - A clock that cannot be read shows as `N/A`, not as 65535 MHz.
  - An AI NIC stays listed when its RDMA driver is not loaded.
