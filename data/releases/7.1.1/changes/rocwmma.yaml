component: rocWMMA
fixed:
  - Breakage from HIP's changes to `HIP_vector_type`.
