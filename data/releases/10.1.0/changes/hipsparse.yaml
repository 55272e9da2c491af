component: hipSPARSE
added:
  - Batched SDDMM for CSR matrices.
  - "`hipsparseSpGEAM`, a generic API that adds two CSR matrices."
