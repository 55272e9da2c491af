component: hipSOLVER
added:
  - "`hipsolverDnXlarft` and `hipsolverDnXlarft_bufferSize`."
fixed:
  - "`hipsolverDnXpotrs` ran the 32-bit routine in place of the 64-bit one."
