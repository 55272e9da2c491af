component: AMD SMI
added:
  - "`amdsmi_get_gpu_partition_metrics_info` gives metrics for each partition."
  - "`amdsmi_get_gpu_asic_info` caches its answer for 10 seconds, or for `AMDSMI_ASIC_INFO_CACHE_MS`."
fixed:
  - "`amd-smi event` ignored the `timeout` command."
  - "`amdsmi_get_power_info` failed in virtual machines that cannot read the power cap."
