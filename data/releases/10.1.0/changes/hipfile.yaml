component: hipFile
added:
  - "`hipFileGetStatsL1()`, `hipFileGetStatsL2()` and `hipFileGetStatsL3()` give I/O counts, size histograms and figures for each GPU."
  - "`hipFileReadAsync()` and `hipFileWriteAsync()` can take the fast path."
  - Batch operations, run on a thread pool.
  - "`HIPFILE_ASYNC_BUFFER_SIZE` sizes the bounce buffer of asynchronous fallback I/O (16 MiB by default)."
known-issues:
  - An asynchronous operation that fails on the fast path is not retried on the fallback.
