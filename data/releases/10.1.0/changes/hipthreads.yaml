component: hipThreads
added:
  - Joins the Core SDK, with C++ threads and synchronization for GPU code.
