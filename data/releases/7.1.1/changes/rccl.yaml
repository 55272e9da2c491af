component: RCCL
fixed:
  - MSCCL corrupted about 2% of single-node `AllReduce` runs under 512 KiB with the LL protocol, on the MI350X and MI355X.
  - The profiler plugin crashed in `AllToAll`.
