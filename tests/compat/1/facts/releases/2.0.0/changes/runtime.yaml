component: Runtime
added:
  - "`launch` takes a stream."
fixed: |
  - A leak.
    - Also on exit.
