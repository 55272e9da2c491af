component: hipFFT
added:
  - "`hipfftXtSetJITCallback` compiles load and store callbacks into the transform's kernels. It works on one GPU only."
  - "`hipfftXtSetWorkArea` sets the work areas of a plan that spans several devices."
changed:
  - Plans that span several devices distribute their data as the cuFFT backend does.
deprecated:
  - "`hipfftXtSetCallback` and `hipfftXtClearCallback`."
fixed:
  - A plan with a length or batch of zero returns `HIPFFT_INVALID_SIZE`. It used to hang.
