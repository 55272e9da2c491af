component: Composable Kernel
added:
  - Builds for `amdgcnspirv`, the SPIR-V target that is compiled at run time.
  - Grouped convolutions and the CK Tile dispatcher's GEMM operators for gfx1250.
optimized:
  - The FMHA forward pass with head dimension 128, on gfx11 and gfx12.
fixed:
  - A 32-bit overflow made the workspace too small for the backward weights of large grouped convolutions.
  - FMHA batch prefill faulted when a KV cache page held one token.
