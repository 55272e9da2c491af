component: rocSOLVER
added:
  - Cholesky QR factorization (CHOLQR and CHOLQR_64), also in batched forms.
optimized:
  - SYEVD, HEEVD, SYGVD and HEGVD can reduce to tridiagonal form in two stages. On the MI300X, SYEVD gains for n above 11,000.
