component: ROCm Validation Suite
added:
  - "`-r` picks a test level on MI3xx GPUs."
