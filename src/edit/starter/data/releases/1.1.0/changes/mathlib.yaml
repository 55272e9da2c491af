component: MathLib
# A block is Markdown, taken as it is.
optimized: |
  - Matrix multiplication is faster:
    - for small matrices on every GPU;
    - for half precision on the Anvil 200.
