//! Any entry is read and written in all three ways, and no harmful tag of it reaches the HTML.
#![no_main]

use std::fs;
use std::sync::{Arc, LazyLock};

use relbook::base::memo;
use relbook::base::path::SitePath;
use relbook::base::text::{Origin, Text};
use relbook::document::Link;
use relbook::document::read::PageReader;
use relbook::document::write::{Dialect, Links, markdown, page_html, words};
use relbook::input::html::{Found, scan};
use relbook::input::myst::FileDefinitions;
use relbook::input::prose::{Form, Home, Prose};
use relbook::site::build::{Builder, Options};
use relbook::template::{PageFacts, Sources};

const HARMFUL: &[&str] = &["iframe", "plaintext", "script", "style", "textarea", "title", "xmp"];

static SOURCES: LazyLock<Arc<Sources>> = LazyLock::new(|| {
    let root = std::env::temp_dir().join(format!("relbook-fuzz-{}", std::process::id()));
    fs::create_dir_all(&root).unwrap();
    let extensions = r#"["attrs_block", "attrs_inline", "deflist", "dollarmath", "linkify"]"#;
    let settings = format!("[book]\ntitle = \"Fuzz\"\n[markdown]\nextensions = {extensions}\n");
    fs::write(root.join("book.toml"), settings).unwrap();
    Builder::new(&root, Options::new(true)).unwrap().sources().unwrap()
});

struct AsWritten;

impl Links for AsWritten {
    fn address(&self, link: &Link) -> Option<String> {
        Some(link.target.clone())
    }

    fn title(&self, link: &Link) -> String {
        link.target.clone()
    }
}

fn check(typed: &str, form: Form) {
    let text = |text: &str| Text::new(text.into(), Origin::Copied(SitePath::new("data/a.yaml"), 0));
    // Another entry of the file defines these.
    let file = Arc::new(FileDefinitions::new(vec![text("[x]: /x\n[`]: /y\n\n[^x]: A note.\n")]));
    let home = Home { file, ..Home::default() };
    let entries = Prose::from_entries(vec![Prose::new(text(typed), form, home)]);
    let context = SOURCES.context(PageFacts::default());
    let document = PageReader::new(&SOURCES, &context, None).prose(&entries);
    for dialect in [Dialect::GitHub, Dialect::GitHubAndMkDocs, Dialect::Myst] {
        markdown(&document, dialect, &AsWritten);
    }
    words(&document);
    let html = page_html(&document).fill(String::new(), |_, _| {}) + "<next>";
    // An entry may call a template, whose own HTML is trusted.
    if typed.contains("datatemplate") {
        return;
    }
    let mut reaches_the_next = false;
    scan(&html, |found| {
        if let Found::Open(tag, _) = found {
            assert!(!HARMFUL.contains(&tag), "{html}");
            reaches_the_next = tag == "next";
        }
    });
    assert!(reaches_the_next, "{html}");
}

libfuzzer_sys::fuzz_target!(|typed: &str| {
    // Files are read with one kind of line end.
    let typed = typed.replace('\r', "\n");
    memo::discard(|| {
        check(&typed, Form::Bullet);
        check(&typed, Form::Blocks);
    });
});
