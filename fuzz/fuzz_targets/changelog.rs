//! Any changelog is read, as `import` and as `backfill` do, and its entries are written as YAML
//! that reads back exactly. None of them has a directive.
#![no_main]

use std::fs;
use std::sync::{Arc, LazyLock};

use relbook::base::files::Source;
use relbook::base::memo;
use relbook::base::problem::Reporter;
use relbook::edit::changelog::{Changelog, Site, Wanted};
use relbook::edit::yaml::entries_file;
use relbook::input::myst::active_starts;
use relbook::site::build::{Builder, Options};
use relbook::template::Sources;

const SETTINGS: &str = r#"
[book]
title = "Acme"
[component.Runtime]
aliases = ["RT"]
[changelog.aliases]
Chores = "skip"
Themes = "text"
":::warning" = "breaking"
"#;

static SOURCES: LazyLock<Arc<Sources>> = LazyLock::new(|| {
    let root = std::env::temp_dir().join(format!("relbook-fuzz-{}", std::process::id()));
    let release = root.join("data/releases/6.2");
    fs::create_dir_all(&release).unwrap();
    fs::write(root.join("book.toml"), SETTINGS).unwrap();
    fs::write(release.join("release.yaml"), "date: 2026-01-05").unwrap();
    fs::write(release.join("components.yaml"), "- {name: lib, version: 1.2.0}").unwrap();
    Builder::new(&root, Options::new(true)).unwrap().sources().unwrap()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(source) = Source::decode(&Default::default(), bytes) else { return };
    let mut changelog = Changelog::new(&source);
    // Some links are dead, and some have another address.
    let moved = |at: usize| (at, at.is_multiple_of(4).then(|| "other page.md".to_owned()));
    changelog.moved = (0..changelog.source.text.len()).step_by(2).map(moved).collect();
    let component = (!bytes.len().is_multiple_of(3)).then_some("lib");
    let (text, site) = (&changelog.source.text, &Site::new(&SOURCES.product, component));
    let wanted = match bytes.len() % 4 {
        0 => Wanted::Heading("Unreleased"),
        _ => Wanted::Versions { above: Some("1.0"), up_to: Some("9.0"), release: "6.2" },
    };
    let read = || (changelog.import(site, wanted), changelog.history(site, &|_| false));
    let ((import, history), problems) = memo::capture(read);

    let mut reporter = Reporter::new(|_| Some(text.clone()));
    assert!(problems.iter().all(|problem| reporter.report(problem).place.is_some()));
    assert!(history.notes.0.values().flatten().all(|at| text.is_char_boundary(*at)));
    let contents = history.releases.values().map(|release| &release.content);
    for content in contents.chain([&history.unreleased, &import.content]) {
        for found in content.entries.values() {
            let groups = found.groups(site.config);
            entries_file(&[("component", component)], &groups).unwrap();
            for entry in groups.iter().flat_map(|(_, entries)| entries) {
                assert!(active_starts(entry, site.config.extensions).is_empty(), "{entry}");
            }
        }
    }
});
