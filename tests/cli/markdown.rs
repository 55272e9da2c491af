//! MyST syntax, from page to HTML.

use crate::support::{Site, assert_has, assert_lacks};

#[track_caller]
fn html(markdown: &str) -> String {
    Site::page(markdown).build().article("index.html")
}

fn ids(html: &str) -> Vec<&str> {
    html.split(" id=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect()
}

#[test]
fn colon_fences_nest_and_sit_in_lists_and_quotes() {
    let page = html(
        "::::{note}\n:::{warning} Inner *text*\n:::\nAfter.\n::::\n\n- :::{tip}\n  Listed\n  :::\n\n> :::{hint}\n> Quoted\n> :::\n",
    );
    assert_has(
        &page,
        &[
            "<p>Inner <em>text</em></p>\n</div>\n<p>After.</p>\n</div>",
            "<li><div class=\"admonition tip\">",
            "<p>Quoted</p>\n</div>\n</blockquote>",
        ],
    );
    assert_lacks(&page, &[":::"]);
}

#[test]
fn tildes_and_colons_do_not_close_each_other() {
    let page = html(
        ":::{note}\n~~~\ncode\n~~~\nInside.\n:::\n\n~~~\n:::{tip}\n% kept\n(kept)=\n:::\n~~~\n\nOutside.\n",
    );
    assert_has(
        &page,
        &["<p>Inside.</p>\n</div>", ":::{tip}\n% kept\n(kept)=\n:::\n</code>", "<p>Outside.</p>"],
    );
}

#[test]
fn comments_vanish_and_alerts_are_admonitions() {
    let page = html("One\n% a comment {{ x }}\nTwo\n\n> [!WARNING]\n> Careful\n\n- [x] ~~done~~\n");
    assert_has(
        &page,
        &[
            "<p>One</p>\n<p>Two</p>",
            "admonition warning",
            ">Warning</p>",
            "checked",
            "<del>done</del>",
        ],
    );
}

#[test]
fn options_come_as_lines_or_as_yaml() {
    let page = html(
        "```{code-block} text\n:caption: A *long*\n  caption\n:emphasize-lines: 2\n\na\nb\n```\n\n```{dropdown} 1. Title\n---\nopen: true\nclass: wide\n---\nBody\n```\n",
    );
    assert_has(
        &page,
        &[
            "A <em>long</em> caption",
            "<span class=\"line marked\">b\n",
            "<details class=\"dropdown wide\" open>",
            ">1. Title</summary>",
        ],
    );
}

#[test]
fn link_definitions_and_footnotes_cross_directives() {
    let page = html(
        "Outer[^in].\n\n:::{note}\n[Site][s] and[^out].\n\n[^in]: Inner note.\n:::\n\n[s]: https://example.org/\n\n[^out]: Outer note.\n",
    );
    assert_has(
        &page,
        &[
            "href=\"https://example.org/\"",
            "<li id=\"footnote-1\"><p>Inner note.",
            "<li id=\"footnote-2\"><p>Outer note.",
        ],
    );
    assert_lacks(&page, &["[^"]);
}

#[test]
fn roles() {
    let page = html(
        "{abbr}`OS (Operating system)` {kbd}`Ctrl` H{sub}`2` {fab}`github` \\{code}`x` a_b{code}`<y>`\n",
    );
    assert_has(
        &page,
        &[
            "<abbr title=\"Operating system\">OS</abbr> <kbd>Ctrl</kbd> H<sub>2</sub>",
            "icon-github",
            "{code}<code>x</code> a_b<code>&lt;y&gt;</code>",
        ],
    );
}

#[test]
fn heading_ids() {
    let page = html(
        "# T\n## **HIP** (7.16.0)\n### Added\n## B\n### Added\n### Added\n## 10.1 Über\n## 内存\n## ?!\n<a id=\"taken\"></a>\n\n## Taken\n(same)=\n## Same\n",
    );
    let expected = "t hip-7-16-0 hip-7-16-0-added added b b-added b-added-2 10-1-über uber 内存 section taken taken-2 same";
    assert_eq!(ids(&page).join(" "), expected);
}

#[test]
fn no_id_is_written_twice() {
    let site = Site::page("<div id=\"a\">One</div>\n\n<div id=\"a\">Two</div>\n\n(a)=\nText\n");
    assert_eq!(site.problems(&[]), ["warning repeated-id content/index.md:3"]);
    site.run(&["build"]).ok();
    assert_eq!(ids(&site.article("index.html")), ["a"]);
}

#[test]
fn tables() {
    let page = html(
        "```{list-table} Sizes\n:header-rows: 1\n\n* - A\n  - B\n* - `x`\n  - - one\n    - two\n*\n  -\n  - z\n```\n\n\
         ```{csv-table}\n:header: \"N\", \"V\"\n\n\"a, b\", **1**\n```\n\n| R |\n|--:|\n| 1 |\n",
    );
    assert_has(
        &page,
        &[
            ">Sizes</figcaption>",
            "<th>A</th><th>B</th>",
            "<li>two</li>",
            "<td></td><td>z</td>",
            "<th>N</th><th>V</th>",
            "a, b</td>",
            "<strong>1</strong>",
            "text-right",
        ],
    );
    assert_eq!(page.matches("table-wrap").count(), 3);
}

#[test]
fn includes() {
    let site = Site::new(
        "-- content/index.md --\n# Home\n```{include} ../parts/a.txt\n:start-after: BEGIN\n:end-before: END\n:heading-offset: 1\n```\n\
         ```{include} guide/b.md\n:relative-docs: ./\n:relative-images:\n```\n```{literalinclude} ../parts/x.py\n:lines: 2-\n```\n\
         -- parts/a.txt --\nskipped BEGIN\n# Part\n[Guide](guide/b.md)\nEND skipped\n-- parts/x.py --\nfirst = 1\nimport os\n\
         -- content/guide/b.md --\n---\ntitle: B\n---\n[Self](./b.md) ![](pic.png)\n-- content/guide/pic.png --\n",
    );
    let page = site.build().article("index.html");
    assert_has(
        &page,
        &[
            "<h2 id=\"part\">",
            "\"guide/b.html\">Guide",
            "\"guide/b.html\">Self",
            "src=\"guide/pic.png\"",
            "<span class=\"k\">import</span>",
        ],
    );
    assert_lacks(&page, &["skipped", "first", "title: B"]);
}

#[test]
fn layout_and_media_directives() {
    let site = Site::new(
        "-- content/index.md --\n::::{tab-set}\n:::{tab-item} Linux\n:sync: linux\n:selected:\nA\n:::\n::::\n\n::::{grid} 1 2\n\
         :::{grid-item-card} Card\n:link: other\n:link-type: doc\nHead\n^^^\nBody\n+++\nFoot\n:::\n::::\n\n\
         ```{figure} a.png\n:name: fig\n:width: 50%\nCaption\n```\n\n{ref}`fig`\n\n```{versionadded} 2.0\nNew.\n```\n```{raw} latex\n\\LaTeX\n```\n\
         -- content/other.md --\n-- content/a.png --\n",
    );
    let page = site.build().article("index.html");
    assert_has(
        &page,
        &[
            "data-sync=\"linux\" data-selected",
            "--columns:2",
            "card-footer",
            "href=\"other.html\"",
            "width:50%",
            "\"#fig\">Caption</a>",
            "Added in version 2.0",
        ],
    );
    assert_lacks(&page, &["LaTeX"]);
}

#[test]
fn substitutions() {
    let site = Site::new(
        "-- book.toml --\n[book]\ntitle = \"T\"\n[substitutions]\nV = 8.10\nWHO = \"book\"\nBOTH = \"{{ WHO }} {{ V }}\"\nTWO = \"a\\n\\nb\"\n\
         -- content/index.md --\n---\nmyst:\n  substitutions: {WHO: page}\n---\n# {{ BOTH }}\n\n[{{ book.title | lower }}](https://example.org/{{ V }}/)\n\
         `{{ V }}` \\{{ V }} <b title=\"{{ V }}\">x</b>\n\n- {{ TWO }}\n\n```{admonition} In {{ V }}\n{{ V }}!\n```\n\
         ```{code-block}\n:substitutions:\nget {{ V }}\n```\n```\nkeep {{ V }}\n```\n",
    );
    assert_has(
        &site.build().article("index.html"),
        &[
            "id=\"page-8-10\"",
            "\"https://example.org/8.10/\">t</a>",
            "<code>{{ V }}</code> {{ V }} <b title=\"{{ V }}\">",
            "<p>b</p>\n</li>",
            ">In 8.10<",
            "<p>8.10!",
            "get 8.10",
            "keep {{ V }}",
        ],
    );
    site.replace("book.toml", "V = 8.10", "V = \"{{ BOTH }}\"");
    assert_eq!(site.problems(&[]), ["error cycle book.toml:6"]);
}

#[test]
fn front_matter_reaches_the_layout() {
    let site = Site::new(
        "-- content/index.md --\n---\ntitle: A & B\nlayout: bare\ncolour: red\nmyst:\n  html_meta:\n    \"description lang=en\": About\n---\nText\n\
         -- templates/bare.html --\n{{ page.title }}|{{ page.description }}|{{ page.meta.colour }}|{{ page.content }}\n",
    );
    assert_eq!(
        site.build().read("site/index.html"),
        "A &amp; B|About|red|<h1>A &amp; B</h1>\n<p>Text</p>\n"
    );
}
