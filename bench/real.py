"""The real workload: the Markdown files of the crates in Cargo.lock, with more real code in them.

Each page is followed by blocks of YAML, JSON, shell, CMake and Dockerfile, as documentation has
them. They come from those crates and from the packages in requirements-samples.txt, which are only
unpacked. No text is kept in the repository.
"""

import json
import re
import sys
import zipfile
from collections.abc import Iterator
from functools import cache
from itertools import cycle
from pathlib import Path

import pages
from commands import BENCH, WORK, progress, run

BLOCK_LINES = 25
LONGEST_LINE = 200
FILES = {
    "yaml": r"\.ya?ml$",
    "bash": r"\.sh$",
    "json": r"\.json$",
    "cmake": r"(\.cmake|CMakeLists\.txt)$",
    "dockerfile": r"Dockerfile$",
}
BLOCKS_OF_A_PAGE = ["yaml", "bash", "json", "yaml", "bash", "cmake", "yaml", "json", "dockerfile"]
# A template's syntax, a directive or a role: another tool's page, which neither generator can read.
FOREIGN = re.compile(r"\{\{|^\s*(```|:::)+\s*\{|\{[\w:+-]+\}`|\A(---|\+\+\+)", re.MULTILINE)

# The crates' links lead to files that are not here. They are looked up all the same.
BOOK_CONFIG = f"""{pages.BOOK_CONFIG}\
[lint]
dead-link = "allow"
extra-cell = "allow"
undefined-footnote = "allow"
"""
# Hugo's hook for links fails on some of them, so Hugo is spared that work.
HUGO_CONFIG = pages.HUGO_CONFIG.replace('"always"', '"never"')
HUGO_CONFIG += "[markup.goldmark.renderer]\nunsafe = true\n"


@cache
def crate_files() -> list[tuple[str, Path]]:
    """Every file of the crates that Cargo.lock names, each with a path that starts at its crate."""
    metadata = json.loads(run("cargo", "metadata", "--locked", "--format-version=1").stdout)
    folders = [Path(one["manifest_path"]).parent for one in metadata["packages"] if one["source"]]
    return sorted(
        (file.relative_to(folder.parent).as_posix(), file)
        for folder in folders
        for file in folder.rglob("*")
        if file.is_file()
    )


def sample_wheels() -> list[Path]:
    folder, wanted = WORK / "samples", BENCH / "requirements-samples.txt"
    fetched = folder / wanted.name
    if not fetched.exists() or fetched.read_bytes() != wanted.read_bytes():
        progress("fetching packages with real code")
        for old in folder.glob("*.whl"):
            old.unlink()
        flags = ["--no-deps", "--only-binary=:all:", f"--dest={folder}", f"--requirement={wanted}"]
        run(sys.executable, "-m", "pip", "download", *flags)
        fetched.write_bytes(wanted.read_bytes())
    return sorted(folder.glob("*.whl"))


def code_files(pattern: str) -> Iterator[bytes]:
    yield from (file.read_bytes() for name, file in crate_files() if re.search(pattern, name))
    for wheel in sample_wheels():
        with zipfile.ZipFile(wheel) as archive:
            names = [name for name in sorted(archive.namelist()) if re.search(pattern, name)]
            yield from map(archive.read, names)


@cache
def blocks(language: str) -> list[str]:
    """Each file's first lines, but for its opening comment, which is mostly a licence."""
    found = set()
    for content in code_files(FILES[language]):
        text = re.sub(r"\A(#.*\n|\s*\n)+", "", content.decode(errors="replace"))
        lines = text.splitlines()[:BLOCK_LINES]
        block = "\n".join(lines)
        if len(lines) > 3 and max(map(len, lines)) < LONGEST_LINE and "```" not in block:
            found.add(block)
    # Hugo would run these as shortcodes. The order spreads each package over the pages.
    return sorted((block for block in found if not re.search(r"\{\{[<%]", block)), key=backwards)


def backwards(text: str) -> str:
    return text[::-1]


def documents() -> Iterator[tuple[str, str]]:
    """The path and the Markdown of each page."""
    yield "index.md", "# Real pages\n"
    supplies = {language: cycle(blocks(language)) for language in FILES}
    markdown = [(name, file) for name, file in crate_files() if name.endswith(".md")]
    for number, (name, file) in enumerate(markdown):
        text = file.read_text(encoding="utf-8", errors="replace")
        if FOREIGN.search(text) or len(re.findall(r"^\s*```", text, re.MULTILINE)) % 2:
            continue
        fences = [f"```{name}\n{next(supplies[name])}\n```" for name in BLOCKS_OF_A_PAGE]
        stem = re.sub(r"\W+", "-", name.removesuffix(".md")).lower()
        yield f"{pages.section_name(number)}/{stem}.md", "\n\n".join([text, *fences]) + "\n"


def for_relbook(_: int) -> Iterator[tuple[str, str]]:
    yield "book.toml", BOOK_CONFIG
    for path, body in documents():
        yield f"content/{path}", body


def for_hugo(_: int) -> Iterator[tuple[str, str]]:
    yield "hugo.toml", HUGO_CONFIG
    yield "layouts/all.html", pages.HUGO_LAYOUT
    yield "layouts/_partials/sidebar.html", pages.HUGO_SIDEBAR
    for path, body in documents():
        name = "_index.md" if path == "index.md" else path
        yield f"content/{name}", f'---\ntitle: "{Path(path).stem}"\n---\n{body}'
