"""Run the command in the arguments, and print its seconds and its peak memory in bytes.

A child's ru_maxrss starts at the size of the process that forked it. This script is a process of
its own, and imports next to nothing, to keep that floor at a few MiB.
"""

import os
import sys
import time


def main() -> None:
    start = time.perf_counter()
    child = os.fork()
    if child == 0:
        os.dup2(2, 1)  # Keep stdout for the result.
        os.execv(sys.argv[1], sys.argv[1:])
    _, status, usage = os.wait4(child, 0)
    seconds = time.perf_counter() - start
    print(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
    code = os.waitstatus_to_exitcode(status)
    sys.exit(code if code >= 0 else 128 - code)


if __name__ == "__main__":
    main()
