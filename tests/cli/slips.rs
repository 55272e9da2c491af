//! One slip in a good site either stops the build or changes nothing that is published.

use proptest::prelude::*;
use proptest::sample::Index;

use crate::fixture::kit;
use crate::support::{Site, seeded};

const SHEET: &str = "data/releases/2.0/stores.csv";
const PAGE: &str = "content/systems.md";

fn good_site() -> Site {
    let site = kit();
    let settings = "[build]\nexclude = [\"private/**\"]\nllms = true\n\
        [markdown]\nextensions = [\"deflist\"]\n[lint]\ndowngrade = \"allow\"\n\
        [dataset.stores]\ncolumns = { name = \"Store\", version = \"Version\" }\nkey = [\"name\", \"version\"]\n\
        [dataset.boards]\ncolumns = { board = \"Board\", version = \"Version\" }\nkey = [\"board\", \"version\"]\n\
        [dataset.boards.source]\nfile = \"wiring.yaml\"\nrows = \"{board}/versions/*\"\n";
    site.write("book.toml", site.read("book.toml") + settings);
    for release in ["1.0", "2.0"] {
        site.add(&format!(
            "-- data/releases/{release}/stores.csv --\nStore,Version\nQuill Base,14\nQuill Base,15\nInk Well,7; 8\n\
             -- data/releases/{release}/wiring.yaml --\nAlder: {{versions: [1]}}\nBirch: {{versions: [{{version: 2, status: preview}}]}}\n"
        ));
    }
    site.add(
        "-- content/private/plan.md --\n# Plan\n\
         -- content/systems.md --\n# Systems\n\nTerm\n: Meaning\n\n```{support-table} os\n:release: 1.0\n```\n\
         -- data/releases/lifecycle.yaml --\n- {line: 1.0, end-of-life: 2026-06-01}\n\
         -- data/breaking-changes.d/flag.yaml --\n{id: flag, title: A flag goes, effective: 2.0}\n",
    );
    site
}

/// Words that relbook must know, by their file: settings, options, fields, and the keys of facts.
const NAMES: &[(&str, &str)] = &[
    ("book.toml", "product url build exclude private llms markdown extensions deflist lint"),
    ("book.toml", "downgrade dataset columns group pages references complete source rows"),
    (PAGE, "release"),
    ("data/releases/2.0/release.yaml", "date previous"),
    ("data/releases/2.0/os.yaml", "gpu where family version kernel"),
    ("data/releases/2.0/wiring.yaml", "versions status preview"),
    ("data/releases/2.0/changes/a.yaml", "component Core added"),
    ("data/releases/lifecycle.yaml", "end-of-life"),
    ("data/known-issues.yaml", "title found affects gpus text"),
    ("data/breaking-changes.d/flag.yaml", "effective"),
    (SHEET, "Store Version"),
];

/// Values of the user's own, which are another's once a letter changes.
const KEYS: &[(&str, &str)] = &[
    ("data/releases/2.0/os.yaml", "Windows"),
    ("data/releases/2.0/gpus.yaml", "B1"),
    ("data/releases/2.0/components.yaml", "Tool"),
    ("data/releases/2.0/wiring.yaml", "Alder"),
    (SHEET, "Ink Well"),
];

const CELLS: &[(&str, &str)] = &[
    ("7; 8", "7;8"),
    ("7; 8", "7, 8"),
    ("7; 8", "\"7, 8\""),
    ("7; 8", "\"7\n8\""),
    ("7; 8", "7; 8;"),
    ("Quill Base,15", ",15"),
    ("Quill Base,15", "Quill Base,,15"),
    ("Quill Base,15", "Store,Version\nQuill Base,15"),
    ("Quill Base,15", "=======\nQuill Base,15"),
    ("Store,Version\nQuill Base,14", "Quill Base,14\nStore,Version"),
];

#[derive(Debug)]
enum Slip {
    Rename(String, String),
    Replace(&'static str, String, String),
}

fn misspellings(word: &str, at: Index) -> Vec<String> {
    let (start, end) = word.split_at(1 + at.index(word.len() - 1));
    vec![
        format!("{start}{}", &end[1..]),
        format!("{start}{}{end}", &end[..1]),
        format!("{word}s"),
        word.to_uppercase(),
        word.replace('-', "_"),
    ]
}

fn respellings(key: &str, at: Index) -> Vec<String> {
    let (start, end) = key.split_at(1 + at.index(key.len() - 1));
    let spaced = [" ", "\u{a0}", "\u{200b}"].map(|space| format!("{start}{space}{end}"));
    [key.to_uppercase(), key.to_lowercase(), key.replace(' ', "")]
        .into_iter()
        .chain(spaced)
        .collect()
}

fn renames(path: &str, at: Index) -> Vec<String> {
    let (folder, name) = path.rsplit_once('/').unwrap();
    let (stem, extension) = name.rsplit_once('.').unwrap();
    let mut all =
        Vec::from(["txt", "yml", "yam", "json"].map(|other| format!("{folder}/{stem}.{other}")));
    all.extend([format!("{path}.txt"), format!("{folder}/{stem}")]);
    if stem.len() > 3 {
        all.extend(
            misspellings(stem, at).iter().map(|stem| format!("{folder}/{stem}.{extension}")),
        );
    }
    if folder.ends_with("changes") || folder.ends_with(".d") {
        all.push(format!("{}/{name}", &folder[..folder.len() - 1]));
    } else {
        all.push(format!("{}/{name}", if folder == "data" { "data/releases" } else { "data" }));
    }
    all
}

fn slips(files: Vec<String>) -> impl Strategy<Value = Slip> {
    (0..10, any::<[Index; 4]>()).prop_map(move |(kind, [which, word, how, at])| match kind {
        0..3 => {
            let path = which.get(&files);
            Slip::Rename(path.clone(), how.get(&renames(path, at)).clone())
        }
        3..7 => {
            let (path, names) = which.get(NAMES);
            let name = *word.get(&Vec::from_iter(names.split(' ')));
            Slip::Replace(path, name.into(), how.get(&misspellings(name, at)).clone())
        }
        7..9 => {
            let (path, key) = which.get(KEYS);
            Slip::Replace(path, key.to_string(), how.get(&respellings(key, at)).clone())
        }
        _ => Slip::Replace(SHEET, which.get(CELLS).0.into(), which.get(CELLS).1.into()),
    })
}

#[test]
fn one_slip_stops_the_build_or_changes_nothing() {
    let site = good_site();
    let files = Vec::from_iter(site.files("data").into_keys().map(|path| format!("data/{path}")));
    let published = site.build().files("site");
    let (stopped, unchanged) = (std::cell::Cell::new(0), std::cell::Cell::new(0));
    proptest!(seeded(150), |(slip in slips(files))| {
        let site = good_site();
        match &slip {
            Slip::Replace(path, old, new) => site.replace(path, old, new),
            Slip::Rename(old, new) => {
                let text = site.read(old);
                std::fs::remove_file(site.path(old)).unwrap();
                site.write(new, text);
            }
        }
        let run = site.run(&["build"]);
        if run.status == Some(1) {
            prop_assert!(run.stderr.contains("error[") && !run.stderr.contains("[internal]"));
            stopped.update(|count| count + 1);
        } else {
            prop_assert!(run.status == Some(0) && site.files("site") == published, "{}", run.stderr);
            unchanged.update(|count| count + 1);
        }
    });
    assert!(stopped.get() > 50 && unchanged.get() > 5, "{stopped:?} {unchanged:?}");
}
