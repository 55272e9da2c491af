component: libhipcxx
added:
  - Joins the Core SDK, with atomics, type traits and containers for both host and device code.
