//! Random datasets are shown as grids, and each grid is read back from its HTML.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use serde_json::json;

use crate::support::{Site, plain_text, seeded};

const GPUS: [(&str, &str); 5] =
    [("Big", "A1"), ("Big", "A2"), ("Big", "A3"), ("Small", "B1"), ("Small", "B2")];
const SYSTEMS: [&str; 2] = ["Alder", "Birch"];
const STATUSES: [&str; 5] = ["supported", "supported", "supported", "preview", "unsupported"];
/// The `:rows:`, the `:columns:` and the `:cell:` of each grid.
const LAYOUTS: [(&str, &str, &str); 5] = [
    ("gpu.family, gpu", "os, version", ""),
    ("gpu.family", "os", ""),
    ("os", "gpu.family", "version"),
    ("os, version", "release, gpu.family", ""),
    ("release, gpu", "os", "version"),
];

/// A fact, or a place in a grid: a value for each of some fields.
type Fields = BTreeMap<&'static str, String>;

#[derive(Debug)]
struct Release {
    version: String,
    gpus: Vec<Fields>,
    /// `None` if it does not record them.
    facts: Option<Vec<Fields>>,
}

fn release(number: usize) -> impl Strategy<Value = Release> {
    let gpus = prop::sample::subsequence(&GPUS[..], 2..=GPUS.len());
    let facts = prop::collection::btree_map((0..5_usize, 0..2_usize, 1..3), 0..5_usize, 1..16);
    (gpus, prop::option::weighted(0.8, facts)).prop_map(move |(gpus, facts)| {
        let version = format!("{number}.0");
        let gpu = |(family, gpu): &(&str, &str)| {
            let fields = [("release", &*version), ("gpu.family", family), ("gpu", gpu)];
            Fields::from(fields.map(|(name, value)| (name, value.into())))
        };
        let gpus: Vec<Fields> = gpus.iter().map(gpu).collect();
        let facts = facts.map(|facts| {
            let keyed = facts.iter().map(|((gpu, os, n), at)| ((gpu % gpus.len(), *os, *n), *at));
            let fact = |((gpu, os, number), status): ((usize, usize, i32), usize)| {
                let mut fact = gpus[gpu].clone();
                fact.extend([("os", SYSTEMS[os].into()), ("version", format!("v{number}"))]);
                fact.insert("status", STATUSES[status].into());
                fact
            };
            BTreeMap::from_iter(keyed).into_iter().map(fact).collect()
        });
        Release { version, gpus, facts }
    })
}

fn site(releases: &[Release], is_complete: bool) -> Site {
    let site = Site::new("");
    let complete = if is_complete { "complete = ['gpu']" } else { "" };
    let settings = format!(
        "[book]\ntitle = 'T'\n[dataset.gpus]\ncolumns = {{family = 'F', gpu = 'G'}}\nkey = ['gpu']\n\
         [dataset.os]\ncolumns = {{gpu = 'G', os = 'S', version = 'V'}}\n\
         key = ['gpu', 'os', 'version']\nreferences = {{gpu = 'gpus'}}\n{complete}"
    );
    site.write("book.toml", settings);
    for release in releases {
        let write = |name: &str, rows: Vec<serde_json::Value>| {
            let path = format!("data/releases/{}/{name}.yaml", release.version);
            site.write(&path, json!(rows).to_string());
        };
        site.write(&format!("data/releases/{}/release.yaml", release.version), "date: 2026-01-01");
        let gpu = |gpu: &Fields| json!({"family": gpu["gpu.family"], "gpu": gpu["gpu"]});
        write("gpus", release.gpus.iter().map(gpu).collect());
        if let Some(facts) = &release.facts {
            let row = |f: &Fields| json!({"gpu": f["gpu"], "os": f["os"], "version": f["version"], "status": f["status"]});
            write("os", facts.iter().map(row).collect());
        }
    }
    for (at, (rows, columns, cell)) in LAYOUTS.iter().enumerate() {
        let mut page =
            format!("# Grid\n```{{support-grid}} os\n:rows: {rows}\n:columns: {columns}\n");
        page.extend((!cell.is_empty()).then(|| format!(":cell: {cell}\n")));
        page.extend(
            [rows, columns]
                .map(|axis| axis.contains("release"))
                .contains(&true)
                .then_some(":releases: all\n"),
        );
        site.write(&format!("content/{at}.md"), page + "```\n");
    }
    site
}

/// The HTML of each slot of a table, where a merged cell fills all of its slots.
pub fn slots(html: &str) -> BTreeMap<(usize, usize), &str> {
    let mut slots = BTreeMap::new();
    for (row, cells) in html.split("</table>").next().unwrap().split("<tr>").skip(1).enumerate() {
        for cell in cells.split("<t").skip(1).filter(|cell| !cell.starts_with("body")) {
            let (tag, content) = cell.split_once('>').unwrap();
            let span = |name: &str| {
                let value = tag.split_once(name).map(|(_, rest)| rest.split('"').nth(1).unwrap());
                value.map_or(1, |value| value.parse().unwrap())
            };
            let column = (0..).find(|column| !slots.contains_key(&(row, *column))).unwrap();
            for down in 0..span("rowspan") {
                slots.extend(
                    (0..span("colspan")).map(|right| ((row + down, column + right), content)),
                );
            }
        }
    }
    slots
}

/// A cell's words, with each footnote's in place of its mark, in parts that have one value or mark.
fn reading(cell: &str, page: &str) -> String {
    let shown = cell.split("<details>").next().unwrap();
    let mut pieces = shown.split("<a class=\"note-mark\" href=\"#");
    let mut words = plain_text(pieces.next().unwrap());
    for piece in pieces {
        let (id, rest) = piece.split_once('"').unwrap();
        let note = page.split_once(&format!("id=\"{id}\"")).unwrap().1.split("</div>").next();
        words += &format!("[{}]{}", plain_text(note.unwrap()), plain_text(rest));
    }
    words.replace([' ', ','], "").replace("and", "")
}

/// What [`reading`] must give for the cell at `place`, in parts whose order is free.
fn model(release: &Release, place: &Fields, cell: &str, is_complete: bool) -> BTreeSet<String> {
    let fits = |own: &&Fields| {
        place.iter().all(|(name, value)| own.get(name).is_none_or(|own| own == value))
    };
    let gpus: Vec<&str> = release.gpus.iter().filter(fits).map(|gpu| &*gpu["gpu"]).collect();
    let Some(facts) = &release.facts else {
        let is_gone = gpus.is_empty() && place.contains_key("gpu");
        return [if is_gone { "Notsupported" } else { "Notrecorded" }.into()].into();
    };
    let mut groups: BTreeMap<(&str, &str), BTreeSet<&str>> = BTreeMap::new();
    for fact in facts.iter().filter(fits) {
        let value = fact.get(cell).map_or("", |value| value);
        groups.entry((value, &fact["status"])).or_default().insert(&fact["gpu"]);
    }
    if groups.is_empty() {
        return [if is_complete || gpus.is_empty() { "Notsupported" } else { "Notlisted" }.into()]
            .into();
    }
    let words = |((value, status), holders): (&(&str, &str), &BTreeSet<&str>)| {
        let status = if *status == "supported" { "" } else { status };
        match (holders.len() < gpus.len(), value.is_empty() && status.is_empty()) {
            (true, _) => format!(
                "{value}Onlyonsome{status}[Onlyon{}.]",
                String::from_iter(holders.iter().copied())
            ),
            (false, true) => "Supported".into(),
            (false, false) => format!("{value}{status}"),
        }
    };
    groups.iter().map(words).collect()
}

fn check(
    page: &str,
    layout: (&'static str, &'static str, &str),
    releases: &[Release],
    is_complete: bool,
) {
    let [rows, columns] = [layout.0, layout.1].map(|axis| Vec::from_iter(axis.split(", ")));
    let has_releases = rows.contains(&"release") || columns.contains(&"release");
    let shown = if has_releases { releases } else { &releases[releases.len() - 1..] };
    let mut unseen: BTreeSet<&Fields> =
        shown.iter().flat_map(|own| own.facts.iter().flatten()).collect();
    let slots = slots(page);
    for (&(row, column), html) in
        slots.iter().filter(|((row, column), _)| *row >= columns.len() && *column >= rows.len())
    {
        let mut place = Fields::from([("release", shown[0].version.clone())]);
        place.extend(
            rows.iter().enumerate().map(|(at, name)| (*name, plain_text(slots[&(row, at)]))),
        );
        place.extend(
            columns.iter().enumerate().map(|(at, name)| (*name, plain_text(slots[&(at, column)]))),
        );
        let release = shown.iter().find(|release| release.version == place["release"]).unwrap();
        let (found, expected) =
            (reading(html, page), model(release, &place, layout.2, is_complete));
        assert!(
            expected.iter().all(|part| found.contains(part)),
            "{place:?}: {found} lacks one of {expected:?}"
        );
        assert_eq!(
            found.len(),
            expected.iter().map(String::len).sum::<usize>(),
            "{place:?}: {found} says more than {expected:?}"
        );
        unseen.retain(|fact| place.iter().any(|(name, value)| fact[name] != *value));
    }
    assert!(unseen.is_empty(), "{layout:?} has no cell for {unseen:?}");
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_grid_holds_exactly_the_facts(releases in [release(1), release(2), release(3)], is_complete: bool) {
        let site = site(&releases, is_complete);
        site.run(&["build"]).ok();
        for (at, layout) in LAYOUTS.into_iter().enumerate() {
            check(&site.article(&format!("{at}.html")), layout, &releases, is_complete);
        }
    }
}
