component: ROCgdb
changed:
  - After `__builtin_verbose_trap`, a backtrace starts at the frame that holds the trap's category and message.
