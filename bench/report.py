"""Judging the figures against their bounds, and printing them as Markdown."""

import os
import platform
import re
from dataclasses import dataclass
from pathlib import Path

from rows import Row

HEADINGS = ["Measure", "relbook", "Against", "Ratio", "Must", "Holds"]


@dataclass(frozen=True)
class Figure:
    """The median of some runs, in seconds or bytes; for builds, with their highest peak memory."""

    value: float
    peak_bytes: int | None = None


@dataclass(frozen=True)
class Result:
    row: Row
    subject: Figure
    baseline: Figure

    @property
    def ratio(self) -> float:
        return self.subject.value / self.baseline.value

    @property
    def holds(self) -> bool:
        row = self.row
        if self.subject.value == 0:  # A search index that was not written is not a small one.
            return False
        if row.peak_under_gib and (self.subject.peak_bytes or 0) >= row.peak_under_gib * 2**30:
            return False
        if row.times_better:
            return self.ratio <= 1 / row.times_better
        return row.at_most is None or self.ratio <= row.at_most


def mebibytes(size: float) -> str:
    return f"{size / 2**20:,.1f} MiB"


def figure_cell(row: Row, figure: Figure) -> str:
    if row.measure in ("memory", "search"):
        return mebibytes(figure.value) if figure.value else "missing"
    time = f"{figure.value:.2f} s" if figure.value >= 1 else f"{figure.value * 1000:.1f} ms"
    return f"{time}, {mebibytes(figure.peak_bytes)}" if figure.peak_bytes else time


def advantage(row: Row, times: str) -> str:
    return f"1/{times} of it" if row.measure == "memory" else f"{times}× as fast"


def ratio_cell(result: Result) -> str:
    if result.row.at_most:
        return f"{result.ratio:.2f}×"
    return advantage(result.row, f"{1 / result.ratio:.2f}")


def must_cell(row: Row) -> str:
    if row.times_better:
        return advantage(row, f"{row.times_better:g}")
    if row.at_most:
        memory = f", under {row.peak_under_gib} GiB" if row.peak_under_gib else ""
        return f"at most {row.at_most:g}×{memory}"
    return ""


def cells(result: Result) -> list[str]:
    row, must = result.row, must_cell(result.row)
    figures = [figure_cell(row, result.subject), figure_cell(row, result.baseline)]
    verdict = "yes" if result.holds else "**no**"
    return [row.title, *figures, ratio_cell(result), must, verdict if must else ""]


def table(results: list[Result]) -> str:
    lines = [HEADINGS, *map(cells, results)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def machine() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", cpuinfo.read_text()) if cpuinfo.exists() else None
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    cpu = model[1] if model else platform.machine()
    return f"{cpu}, {cores} cores, {memory:.0f} GiB, {platform.system()}"
