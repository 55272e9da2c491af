component: ROCm Bandwidth Test
fixed:
  - Crashes in the health check on gfx942, and in `schmoo` and `one2all` with one GPU.
