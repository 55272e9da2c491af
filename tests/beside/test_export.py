"""An export builds in Sphinx and in MkDocs, and says there what relbook's own pages say."""

import tempfile
import unittest
from collections.abc import Callable
from functools import cache
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

import pages
from programs import CHECKOUT, mkdocs, relbook, sphinx, write

# As docs/moving-from-sphinx.md gives them.
CONF_PY = """
extensions = ["myst_parser", "sphinx_design"]
smartquotes = False
"""
INDEX_RST = """
Documentation
=============

.. toctree::

   notes/index
"""
MKDOCS_YML = """
site_name: Export
markdown_extensions: [footnotes, md_in_html]
validation: {anchors: warn, unrecognized_links: warn, absolute_links: warn}
"""

Locate = Callable[[Path], Path]
"""Gives the built file of the page that relbook has at a path."""


def in_sphinx(site: Path, scratch: Path) -> Locate:
    relbook("export", site, "-d", scratch / "myst/notes", "--format", "myst", "--strict")
    write(scratch / "myst/conf.py", CONF_PY)
    write(scratch / "myst/index.rst", INDEX_RST)
    sphinx(scratch / "myst", scratch / "sphinx")
    return lambda page: scratch / "sphinx/notes" / page


def in_mkdocs(site: Path, scratch: Path) -> Locate:
    relbook("export", site, "-d", scratch / "docs", "--format", "gfm", "--strict")
    write(scratch / "mkdocs.yml", MKDOCS_YML)
    mkdocs(scratch / "mkdocs.yml", scratch / "mkdocs")

    def locate(page: Path) -> Path:
        folder = page.parent if page.stem == "index" else page.with_suffix("")
        return scratch / "mkdocs" / folder / "index.html"

    return locate


read = cache(pages.read)


class Export(unittest.TestCase):
    maxDiff = None

    def setUp(self) -> None:
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_the_example(self) -> None:
        self.check(CHECKOUT)

    def test_the_starter(self) -> None:
        relbook("init", self.scratch / "starter")
        self.check(self.scratch / "starter")

    def test_every_kind_of_markup(self) -> None:
        self.check(Path(__file__).parent / "site")

    def test_what_the_next_tool_would_lose(self) -> None:
        site = self.scratch / "odd"
        names = ["README", "guide", "guide/index", "c++", "C#", "50%", "search", "self"]
        names += ["templates/a"]
        images = ["my plan.svg", "plan@2x.svg", "plán.svg"]
        links = [f"[{name}]({quote(name)}.md)" for name in names]
        links += [f"![{name}]({quote(name)})" for name in images]
        lists = ":::{div}\n- Bullet\n:::\n1. One\n\nThen:\n\n2. Two\n\n   Next:\n\n   5. Five"
        write(site / "book.toml", '[book]\ntitle = "Odd"')
        write(site / "content/index.md", f"State: old\n\n# Odd\n\n{lists}\n\n{' '.join(links)}")
        for name in names:
            write(site / f"content/{name}.md", f"# Page\n\nThe page {name}.")
        for name in images:
            write(site / "content" / name, '<svg xmlns="http://www.w3.org/2000/svg"/>')
        for build in (in_sphinx, in_mkdocs):
            with self.subTest(tool=build.__name__):
                home = build(site, self.scratch)(Path("index.html"))
                self.check_links(home)
                page = read(home)
                self.assertIn("State: old", page.text(with_code=False))
                starts = [each.attributes.get("start", "1") for each in page.inside("ol")]
                self.assertEqual(starts[:2], ["1", "2"])
                self.assertEqual(len(list(page.inside("img"))), len(images))
                found = {link.text(with_code=False): link for link in page.inside("a")}
                for name in names:
                    target = home.parent / unquote(found[name].attributes["href"])
                    target = target / "index.html" if target.is_dir() else target
                    self.assertIn(f"The page {name}.", read(target).text(with_code=False))

    def check(self, site: Path) -> None:
        ours = self.scratch / "ours"
        relbook("build", site, "-d", ours, "--strict")
        for build in (in_sphinx, in_mkdocs):
            locate = build(site, self.scratch)
            notes = tables = 0
            for path in sorted(ours.rglob("*.html")):
                if path.name == "404.html" or "<article" not in path.read_text(encoding="utf-8"):
                    continue
                page = path.relative_to(ours)
                with self.subTest(tool=build.__name__, page=str(page)):
                    expected, found = read(path), read(locate(page))
                    self.assertEqual(expected.tables(), found.tables())
                    self.check_headings(expected, found)
                    tables += len(expected.tables())
                    notes += self.check_notes(expected, found)
                    self.check_links(locate(page))
            self.assertTrue(tables and notes, "the site has no table or no note to compare")

    def check_headings(self, expected: pages.Element, found: pages.Element) -> None:
        """The page has one title, and the words of each heading, whose level may differ."""
        words = found.words()
        for heading in expected.inside("h1", "h2", "h3", "h4", "h5", "h6"):
            self.assertIn(heading.words(), words)
        self.assertEqual(len(list(found.inside("h1"))), 1)

    def check_notes(self, expected: pages.Element, found: pages.Element) -> int:
        """Returns how many notes there are, below tables and below the page."""
        notes = [
            note.attributes["data-number"] + next(note.inside("p")).words()
            for note in expected.inside("div")
            if note.has_class("table-note")
        ]
        for footnotes in expected.inside("ol"):
            if footnotes.has_class("footnotes"):
                notes += [paragraph.words() for paragraph in footnotes.inside("p")]
        words = "".join(paragraph.words() for paragraph in found.inside("p"))
        for note in notes:
            self.assertIn(note, words)
        return len(notes)

    def check_links(self, path: Path) -> None:
        """Each link and image leads somewhere, and no markup is left as text."""
        for element in read(path).inside("a", "img"):
            address = urlsplit(element.attributes.get("href") or element.attributes.get("src", ""))
            if address.scheme:
                continue
            target = path.parent / unquote(address.path) if address.path else path
            target = target / "index.html" if target.is_dir() else target
            self.assertTrue(target.is_file(), f"{address.geturl()} leads nowhere")
            if address.fragment:
                ids = {each.attributes.get("id") for each in read(target.resolve()).inside()}
                self.assertIn(unquote(address.fragment), ids)
        for markup in ("](", "[^", "```", ")=", "**", "markdown="):
            self.assertNotIn(markup, read(path).text(with_code=False))
