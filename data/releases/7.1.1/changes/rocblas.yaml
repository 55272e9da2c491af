component: rocBLAS
changed:
  - The workspace uses stream-ordered allocation only if `ROCBLAS_STREAM_ORDER_ALLOC` is set.
fixed:
  - Some `gemm_ex` calls with m or n of 1 had 16-bit precision in place of 32-bit.
