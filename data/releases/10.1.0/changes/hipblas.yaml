component: hipBLAS
added:
  - Grouped batched GEMM for C and Fortran, such as `hipblasSgemmGroupedBatched` and `hipblasGemmGroupedBatchedEx`, with `_64` forms.
