component: hipCUB
changed:
  - The benchmarks moved from Google Benchmark to primbench.
