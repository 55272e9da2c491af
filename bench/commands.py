"""Running other programs, and stopping the benchmark when one fails."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

BENCH = Path(__file__).resolve().parent
ROOT = BENCH.parent
WORK = ROOT / "target" / "bench"


class BenchError(Exception):
    """Ends the run with a message."""


def progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def run(*command: str | Path, cwd: Path = ROOT) -> subprocess.CompletedProcess[str]:
    """Run a command to its end, capturing its output."""
    result = subprocess.run(
        command, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
    )
    if result.returncode != 0:
        shown = shlex.join(map(str, command))
        output = result.stderr or result.stdout
        raise BenchError(f"`{shown}` exited with status {result.returncode}:\n{output}")
    return result


def reject_problems(subject: object, stderr: str) -> None:
    """Stop if relbook reported a problem: the workloads have none, so the figure would mislead."""
    if re.search(r"^(error|warning)[\[:]", stderr, re.MULTILINE):
        raise BenchError(f"{subject} reported problems:\n{stderr}")
