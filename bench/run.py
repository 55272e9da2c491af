#!/usr/bin/env python3
"""Measure relbook beside its peers and its released version, and print the figures as Markdown.

Workloads and peers are kept under target/bench/. The exit status is 1 if a command fails or a
bound does not hold.
"""

import argparse
import signal
import sys
from pathlib import Path
from statistics import median

import builds
import editors
import previews
import programs
import report
from commands import BenchError
from report import Figure, Result
from rows import ROWS, Row
from sites import Site

BUILD_RUNS = 5
SAVE_RUNS = 9


def count(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="rows:\n" + "\n".join(f"  {row.name:22}{row.title}" for row in ROWS),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    names = [row.name for row in ROWS]
    parser.add_argument(
        "--only", nargs="+", choices=names, default=names, metavar="NAME", help="rows to run"
    )
    parser.add_argument(
        "--runs",
        type=count,
        metavar="N",
        help=f"repeats, but for Sphinx (default: {BUILD_RUNS} builds, {SAVE_RUNS} saves)",
    )
    parser.add_argument(
        "--sphinx-runs", type=count, default=1, metavar="N", help="Sphinx's repeats (default: 1)"
    )
    parser.add_argument(
        "--relbook", type=Path, metavar="PATH", help="measure this binary instead of building one"
    )
    parser.add_argument("--last", type=Path, metavar="PATH", help="the same for the last release")
    parser.add_argument(
        "--released", type=Path, metavar="PATH", help="the same for the first release"
    )
    arguments = parser.parse_args()
    for path in (arguments.relbook, arguments.released, arguments.last):
        if path and not path.is_file():
            parser.error(f"{path} is not a file")
    return arguments


def sites_of(rows: list[Row]) -> list[Site]:
    return list(dict.fromkeys(site for row in rows for site in (row.subject, row.baseline)))


def measure_builds(
    rows: list[Row], paths: dict[str, Path], runs: int, sphinx_runs: int
) -> list[Result]:
    """Rows that have a site in common share its builds."""
    repeats = {site: sphinx_runs if site.program == "sphinx" else runs for site in sites_of(rows)}
    samples = builds.measure(repeats, paths)

    def result(row: Row) -> Result:
        if row.measure == "search":
            index, sources = builds.search_and_source_bytes(row.subject)
            return Result(row, Figure(index), Figure(sources))
        return Result(row, figure(row, row.subject), figure(row, row.baseline))

    def figure(row: Row, site: Site) -> Figure:
        peak = max(build.peak_bytes for build in samples[site])
        if row.measure == "memory":
            return Figure(peak)
        return Figure(median(build.seconds for build in samples[site]), peak)

    return [result(row) for row in rows]


def measure_saves(row: Row, paths: dict[str, Path], runs: int) -> Result:
    sites = [row.subject, row.baseline]
    if row.measure == "keystroke":
        saves = editors.measure(sites, paths, runs)
    else:
        saves = previews.measure(sites, paths, runs, row.measure == "idle")
    return Result(row, Figure(median(saves[row.subject])), Figure(median(saves[row.baseline])))


def benchmark(arguments: argparse.Namespace) -> bool:
    """Print the report, and say whether every bound holds."""
    rows = [row for row in ROWS if row.name in arguments.only]
    sites = sites_of(rows)
    given = {"relbook": arguments.relbook, "released": arguments.released, "last": arguments.last}
    paths = {name: path.absolute() for name, path in given.items() if path}
    for site in sites:
        if site.program not in paths:
            paths[site.program] = programs.locate(site.program)
    versions = [f"{name} {programs.version(name, path)}" for name, path in paths.items()]
    for site in sites:
        site.generate()

    build_runs, save_runs = arguments.runs or BUILD_RUNS, arguments.runs or SAVE_RUNS
    build_rows = [row for row in rows if not row.is_of_saves]
    results = measure_builds(build_rows, paths, build_runs, arguments.sphinx_runs)
    results += [measure_saves(row, paths, save_runs) for row in rows if row.is_of_saves]
    results.sort(key=lambda result: rows.index(result.row))

    sphinx = f" ({arguments.sphinx_runs} for Sphinx)" if "sphinx" in paths else ""
    print(report.table(results), end="\n\n")
    print("- Times are medians. Memory is the highest peak of one process in any run.")
    print(f"- Runs: {build_runs} of each build{sphinx}, {save_runs} of each save.")
    print(f"- Versions: {', '.join(versions)}.")
    print(f"- Machine: {report.machine()}.")
    return all(result.holds for result in results)


def main() -> None:
    # Unwind on SIGTERM as on Ctrl-C, so that servers are stopped and edits undone.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        sys.exit(0 if benchmark(parse_arguments()) else 1)
    except (BenchError, OSError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
