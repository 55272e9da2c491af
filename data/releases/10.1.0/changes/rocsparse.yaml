component: rocSPARSE
added:
  - Batched SDDMM for the CSR, CSC, COO, COO AoS and ELL formats.
  - Batched SpMM with `rocsparse_spmm_alg_csr_nnz_split`.
  - "`rocsparse_spsv` and `rocsparse_sptrsv` take ELL matrices."
optimized:
  - SpMV and SpMM on gfx1201.
