//! `objects.inv`: the site's own, and those of other projects. `tests/beside/` has the real Sphinx
//! read and write them.

use std::io::Write;

use crate::support::{Site, assert_has, unpacked};

const BOOK: &str = r#"
-- book.toml --
[book]
title = "Kit"
[projects]
sdk = { url = "https://example.org/sdk", inventory = "sdk.inv" }
tools = "https://example.org/tools/"
"#;

fn site_with(page: &str) -> Site {
    let header = "# Sphinx inventory version 2\n# Project: SDK\n# Version: 1\n# zlib\n";
    let mut packed = flate2::write::ZlibEncoder::new(Vec::from(header), Default::default());
    let lines = "guide/install std:doc -1 guide/install/ Install the SDK\n\
        quick-start std:label -1 guide/install/#$ First steps\n\
        acme.Stream.wait py:method 1 api/#$ -\n";
    packed.write_all(lines.as_bytes()).unwrap();
    let site = Site::new(BOOK);
    site.write("sdk.inv", packed.finish().unwrap());
    site.write("content/index.md", page);
    site
}

#[test]
fn every_spelling_leads_to_the_object_with_its_title() {
    let (page, label) =
        ("guide/install/\">Install the SDK", "guide/install/#quick-start\">First steps");
    for (written, expected) in [
        ("{doc}`sdk:guide/install`", page),
        ("{external+sdk:doc}`guide/install`", page),
        ("{external:std:doc}`guide/install`", page),
        ("[](sdk:guide/install)", page),
        ("```{toctree}\nsdk:guide/install\n```", page),
        ("[Text](sdk:guide/install#part)", "guide/install/#part\">Text"),
        ("{ref}`sdk:Quick-Start`", label),
        ("{ref}`quick-start`", label),
        ("[](#quick-start)", label),
        ("{external+sdk:ref}`quick-start`", label),
        ("<inv:#quick-start>", label),
        ("[](inv:s*:std:label#quick-*)", label),
        ("{external+sdk:py:meth}`~acme.Stream.wait`", "api/#acme.Stream.wait\"><code>wait</code>"),
    ] {
        let html = site_with(written).build().article("index.html");
        assert_has(&html, &[&format!("<a href=\"https://example.org/sdk/{expected}</a>")]);
    }
    let own = site_with("(quick-start)=\n# Ours\n{ref}`quick-start` {doc}`tools:any`")
        .build()
        .article("index.html");
    assert_has(&own, &["\"#quick-start\">Ours", "https://example.org/tools/any.html"]);
}

#[test]
fn what_the_inventory_lacks_is_a_dead_link() {
    for written in [
        "{doc}`sdk:Guide/Install`",
        "{doc}`guide/install`",
        "{ref}`sdk:gone`",
        "[a](sdk:gone)",
        "<inv:sdk:py#quick-start>",
        "{external+sdk:py:func}`acme.Stream.wait`",
    ] {
        assert_eq!(
            site_with(written).problems(&[]),
            ["error dead-link content/index.md:1"],
            "{written}"
        );
    }
    assert_eq!(site_with("[a](inv:tools#b)").problems(&[]), ["error dead-link content/index.md:1"]);
    assert_has(
        &site_with("{ref}`sdk:quickstart`").run(&["check"]).stderr,
        &["did you mean `quick-start`?"],
    );
}

#[test]
fn an_inventory_that_cannot_be_read_is_reported_at_its_setting() {
    let site = Site::new(BOOK);
    assert_eq!(site.problems(&[]), ["error missing-file book.toml:4"]);
    site.write("sdk.inv", "<!doctype html><title>Sign in</title>");
    assert_eq!(site.problems(&[]), ["error inventory book.toml:4"]);
    site.replace("book.toml", "sdk.inv", "https://example.org/sdk/objects.inv");
    assert_has(&site.run(&["check"]).exits(1).stderr, &["never fetched"]);
}

#[test]
fn the_output_lists_each_page_and_site_wide_label() {
    let site = Site::new(
        "-- content/a b/README.md --\n# First\n(Two Words)=\n## Second\n```{anchor} local\n```\n## Third\n\
         -- content/404.md --\n# Lost\n",
    );
    let expected = "a b/index std:doc -1 a%20b/index.html First\n\
        two words std:label -1 a%20b/index.html#two-words Second\n\
        index std:doc -1 index.html Home\n";
    assert_eq!(unpacked(&site.build().files("site")["objects.inv"]), expected);
    site.write("static/objects.inv", "Mine");
    assert_eq!(site.build().read("site/objects.inv"), "Mine");
}
