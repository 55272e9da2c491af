//! A rebuild equals a cold build, and does only the work that an edit calls for.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use proptest::prelude::*;
use relbook::base::files::Changes;
use relbook::base::path::SitePath;
use relbook::site::build::{Builder, Options, Outcome};
use relbook::site::output::Memory;

use crate::fixture::{OS, append, kit};
use crate::support::{Site, seeded};

struct Running {
    builder: Builder,
    memory: Memory,
    outcome: Outcome,
}

impl Running {
    fn start(site: &Site, drafts: bool) -> Self {
        let (mut builder, memory) =
            (Builder::new(&site.root, Options::new(drafts)).unwrap(), Memory::default());
        Self { outcome: builder.build(&memory), builder, memory }
    }

    fn rebuild(&mut self, changes: &Changes) -> usize {
        if self.builder.files().take_changes(changes).is_none() {
            return 0;
        }
        self.outcome = self.builder.build(&self.memory);
        self.outcome.rendered
    }

    fn files(&self) -> BTreeMap<SitePath, Vec<u8>> {
        let search = Memory::default();
        self.outcome.put_search(&search);
        let all = self.memory.snapshot().into_iter().chain(search.snapshot());
        all.map(|(path, content)| (path, content.bytes().unwrap().into_owned())).collect()
    }

    fn files_unlike(&self, other: &Self) -> BTreeSet<SitePath> {
        let (own, other) = (self.files(), other.files());
        let paths = own.keys().chain(other.keys());
        paths.filter(|path| own.get(*path) != other.get(*path)).cloned().collect()
    }
}

fn at(paths: &[&str]) -> Changes {
    Changes::At(paths.iter().map(|path| SitePath::new(*path)).collect::<BTreeSet<_>>())
}

/// Each file that the edits touch, and the contents that it can be given.
const FILES: &[(&str, &[&str])] = &[
    (
        "content/a.md",
        &[
            "# A\n(label)=\n## Part\n",
            "# Renamed\n## Other\n[b](sub/b.md#deep) ![](pic.png)",
            "---\ndraft: true\n---\n",
            "---\nweight: 1\nrelease: 1.0\n---\n{{ X }}",
        ],
    ),
    (
        "content/sub/b.md",
        &[
            "# B\n## Deep\n{doc}`../a` {ref}`label`",
            "```{include} /part.txt\n```\n```{box} Hi\n```",
            "{download}`/data/d.yaml`",
        ],
    ),
    (
        "content/sub/README.md",
        &["# Readme", "```{changelog}\n```\n```{compatibility-matrix} gpus\n```"],
    ),
    ("content/sub/index.md", &["# Sub\n```{toctree}\n:glob:\n*\n```"]),
    (
        "content/index.md",
        &[
            "# Home\n[a](a#part)",
            "# Home\n```{toctree}\na\nsub/index\n```",
            "```{datatemplate:yaml} /data/d.yaml\n:template: t.jinja\n```",
        ],
    ),
    ("content/part.txt", &["Part one [a](/a.md)", "## Deep\n{{ data.d.v }}"]),
    (
        "content/locales/de.po",
        &["msgid \"Home\"\nmsgstr \"Start\"", "msgid \"Part\"\nmsgstr \"`Teil`\"", "msgid"],
    ),
    ("content/pic.png", &["one", "two"]),
    ("content/404.md", &["# Lost"]),
    ("content/releases/3.0.md", &["# Three\n```{support-changes}\n```"]),
    ("static/pic.png", &["clash"]),
    ("static/404.html", &["mine"]),
    ("data/d.yaml", &["v: 1", "v: [broken", "# yaml-language-server: $schema=s.json\nv: two"]),
    ("data/s.json", &["{\"type\": \"array\"}", "{}"]),
    ("templates/t.jinja", &["{{ data.v }}", "{% include 'inner.jinja' %}", "{{ nope }}"]),
    ("templates/inner.jinja", &["Inner", "Inner {{ latest.version }}"]),
    ("templates/directives/box.md.jinja", &["**{{ argument }}**", "{% broken"]),
    ("templates/page.html", &["{{ page.content }}{{ nav }}{{ picker | length }}", "{{ nope }}"]),
    ("templates/parts.md.jinja", &["{% macro notice(a, b, c, d) %}Notice{% endmacro %}"]),
    (
        "data/releases/2.0/gpus.yaml",
        &["- {family: Big, gpu: [A1, A2, B1, B2, C1]}", "- {family: Big, gpu: [A1, B1, B2]}"],
    ),
    (
        "data/releases/2.0/os.yaml",
        &["- {gpu: A1, os: Linux, version: 8.11, note: '{{ X }} [a](/a.md)'}", ""],
    ),
    ("data/releases/1.0/components.yaml", &["- {name: Core, version: 9}"]),
    ("data/releases/2.0/changes/b.yaml", &["fixed: [One]", "component: Tool\nfixed: [Two]"]),
    (
        "data/releases/3.0/release.yaml",
        &[
            "draft: true\nprevious: 2.0",
            "date: 2026-05-01\nprevious: 2.0",
            "date: 2026-05-01\npage: a",
        ],
    ),
    ("data/releases/3.0.x/components.yaml", &["- {name: Core, version: 5.1}", "[]"]),
    ("content/releases/2.0.x.md", &["# Line\n```{changelog}\n:line: 2.0\n```", "# Line"]),
    ("data/core/releases/5.0/release.yaml", &["date: 2026-01-01", "draft: true"]),
    ("data/core/releases/5.1/release.yaml", &["date: 2026-02-01\nprevious: 5.0", "draft: true"]),
    ("data/core/releases/5.1/changes/a.yaml", &["added: [One]", "breaking: ['[Two](#part)']"]),
    ("content/core/releases/5.1.md", &["# Core\n## Part", "```{changelog}\n:product: Kit\n```"]),
    (
        "data/known-issues.yaml",
        &["- {id: x, title: X, found: 2.0, fixed: 3.0, affects: {gpus: [A2]}}", "[]"],
    ),
];
const SETTINGS: &[&str] = &[
    "",
    "[theme]\nlogo = \"pic.png\"\nlinks = { A = \"a\" }\nfooter = \"[](a.md#part) {{ latest.version }}\"",
    "[substitutions]\nX = \"x\"\n[redirects]\nold = \"a\"",
    "[build]\nexclude = [\"sub\"]\n[lint]\ndead-link = \"allow\"",
    "[build]\nllms = true",
    "[language.de]",
    "[language.de]\n[language.ar]",
    "broken =",
];
const FOLDERS: &[&str] = &["content/sub", "templates", "data/releases/2.0", "data", "static"];

/// Makes one edit, and returns the paths that a watcher would name.
fn edit(site: &Site, settings: &str, (kind, first, second): (u8, usize, usize)) -> Vec<String> {
    let ((path, contents), other) = (FILES[first % FILES.len()], FILES[second % FILES.len()].0);
    // A watcher sees only the outermost folder that is new.
    let new_part = |path: &str| {
        let missing =
            SitePath::new(path).ancestors().filter(|folder| !site.path(folder).exists()).last();
        missing.map_or(path.to_owned(), |folder| folder.to_string())
    };
    match kind {
        0..=5 => {
            let named = new_part(path);
            site.write(path, contents[second % contents.len()]);
            vec![named]
        }
        6 => fs::remove_file(site.path(path)).map_or(Vec::new(), |()| vec![path.into()]),
        7 => fs::rename(site.path(path), site.path(other))
            .map_or(Vec::new(), |()| vec![path.into(), other.into()]),
        8 => {
            site.write("book.toml.tmp", format!("{settings}{}", SETTINGS[second % SETTINGS.len()]));
            fs::rename(site.path("book.toml.tmp"), site.path("book.toml")).unwrap();
            vec!["book.toml.tmp".into(), "book.toml".into()]
        }
        // Swaps a folder with the copy that was put aside before, as a checkout does.
        _ => {
            let folder = FOLDERS[first % FOLDERS.len()];
            let (aside, spare) =
                (site.outer.path().join(folder.replace('/', "-")), site.outer.path().join("spare"));
            for (from, to) in [
                (site.path(folder), spare.clone()),
                (aside.clone(), site.path(folder)),
                (spare, aside),
            ] {
                fs::rename(from, to).ok();
            }
            vec![folder.into()]
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_rebuild_after_any_edits_equals_a_cold_build(
        steps in prop::collection::vec(prop::collection::vec((0..10_u8, 0..99_usize, 0..99_usize), 1..4), 8..20),
        drafts: bool,
        polls: bool,
        has_products: bool,
    ) {
        let site = kit();
        if has_products {
            append(&site, "book.toml", "\n[product.core]\nname = \"Core\"\n");
            let own = FILES.iter().filter(|(path, _)| path.contains("/core/"));
            own.for_each(|(path, contents)| site.write(path, contents[0]));
            site.write("data/releases/1.0/components.yaml", "- {name: Core, version: 5.0}");
            site.write("data/releases/2.0/components.yaml", "- {name: Core, version: 5.1}");
        }
        let settings = site.read("book.toml");
        FILES.iter().take(2).for_each(|(path, contents)| site.write(path, contents[0]));
        let mut warm = Running::start(&site, drafts);
        for step in steps {
            let paths: Vec<String> = step.into_iter().flat_map(|one| edit(&site, &settings, one)).collect();
            warm.rebuild(&if polls { Changes::Anywhere } else { at(&paths.iter().map(String::as_str).collect::<Vec<_>>()) });
            let cold = Running::start(&site, drafts);
            prop_assert_eq!(&warm.outcome.reports, &cold.outcome.reports, "after {:?}", paths);
            // With a broken book.toml nothing is built, and the preview keeps what it had.
            if !cold.outcome.search.is_empty() {
                let differing = warm.files_unlike(&cold);
                prop_assert!(differing.is_empty(), "{differing:?} after {paths:?}");
            }
        }
    }
}

/// A page with hundreds of headings keeps its sections between builds.
#[test]
fn a_long_changelog_equals_a_cold_build_after_each_edit() {
    let site = kit();
    let components = |names: &[String]| {
        String::from_iter(names.iter().map(|name| format!("- {{name: {name}, version: 1}}\n")))
    };
    let mut names = Vec::from_iter((0..20).map(|number| format!("Part{number}")));
    for release in 3..11 {
        let folder = format!("data/releases/{release}.0");
        let facts = format!("date: 2026-{release:02}-01\nprevious: {}.0", release - 1);
        site.write(&format!("{folder}/release.yaml"), facts);
        site.write(&format!("{folder}/components.yaml"), components(&names));
        for name in &names {
            let entries = format!("added: [A {release}]\nchanged: [B]\nfixed: ['`C` {name}']");
            let path = format!("{folder}/changes/{name}.yaml");
            site.write(&path, format!("component: {name}\n{entries}"));
        }
    }
    let (page, entry) = ("content/all.md", "data/releases/7.0/changes/Part5.yaml");
    site.write(page, "# All\n```{changelog}\n```");
    site.write("content/part.txt", "```{changelog}\n```");
    names[3] = "Piece, renamed-from: Part3".into();
    let settings = |more: &str| format!("{}\n{more}", site.read("book.toml"));
    let edits: &[(&str, &str)] = &[
        (entry, "component: Part5\nadded: [One]\nchanged: [B]\nfixed: [C]"),
        (entry, "component: Part5\nadded: [Two]\nchanged: [B]\nfixed: [C]"),
        (entry, "component: Part5\nadded: [Two]\nremoved: [D]"),
        (entry, "component: Part5\nadded: ['[Home](/index.md) [Gone](gone.md)']"),
        (entry, "component: Part5\nhighlights: [Big]\nadded: [Two]"),
        (entry, "component: Part5\nadded: [Two]"),
        ("data/releases/10.0/changes/Part3.yaml", "component: Piece\nadded: [New]"),
        ("data/releases/10.0/components.yaml", &components(&names)),
        ("data/releases/9.0/release.yaml", "draft: true\nprevious: 8.0"),
        ("data/releases/9.0/release.yaml", "date: 2026-09-01\nprevious: 8.0"),
        ("book.toml", &settings("[dataset.components]\npages = false")),
        ("book.toml", &settings("")),
        (page, "# All\n## Added\n(label)=\n```{changelog}\n```"),
        (page, "# All\n```{include} part.txt\n:heading-offset: 1\n```"),
        (page, "# All\n```{include} part.txt\n```"),
        (page, "---\ndraft: true\n---\n# All\n```{changelog}\n```"),
    ];
    let mut warm = Running::start(&site, true);
    let html = String::from_utf8(warm.files()[&SitePath::new("all.html")].clone()).unwrap();
    assert!(html.matches("<h4").count() + html.matches("<h3").count() > 600);
    for (path, text) in edits {
        site.write(path, text);
        warm.rebuild(&at(&[path]));
        let cold = Running::start(&site, true);
        assert_eq!(warm.outcome.reports, cold.outcome.reports, "after {text}");
        assert_eq!(warm.files_unlike(&cold), BTreeSet::new(), "after {text}");
    }
}

#[test]
fn editing_one_page_s_text_renders_one_page() {
    let site = kit();
    for number in 0..20 {
        site.write(
            &format!("content/p{number}.md"),
            format!("# Page {number}\n## Part\n[Next](p{}.md#part)\n", (number + 1) % 20),
        );
    }
    let mut running = Running::start(&site, false);
    assert_eq!(running.outcome.rendered, 27);
    append(&site, "content/p3.md", "More text.\n");
    assert_eq!(running.rebuild(&at(&["content/p3.md"])), 1);
    append(&site, "content/p3.md", "## A new heading\n");
    assert_eq!(running.rebuild(&at(&["content/p3.md"])), 1);
    site.write("content/p3.md", site.read("content/p3.md"));
    site.write("content/.p3.md.swp", "");
    assert_eq!(running.rebuild(&at(&["content/p3.md", "content/.p3.md.swp"])), 0);
    // The release's page, and the history of the one GPU that changed.
    append(&site, OS, "- {gpu: A1, os: BSD, version: 1}\n");
    assert_eq!(running.rebuild(&at(&[OS])), 2);
}
