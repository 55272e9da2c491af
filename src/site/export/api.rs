//! The JSON and CSV under `api/`.

use std::sync::Arc;

use crate::base::IndexMap;
use serde::Serialize;

use super::Exporter;
use crate::input::config::DatasetSpec;
use crate::release::{
    Correction, Date, Ending, Entry, Notice, NoticeList, PublishedFact, RecordPart, Release,
    Version,
};

const FORMAT: u32 = 1;

#[derive(Serialize)]
pub(in crate::site) struct Summary<'a> {
    version: &'a Version,
    date: Option<String>,
    stream: Option<&'a str>,
    previous: Option<&'a Version>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    includes: Vec<&'a Version>,
    #[serde(rename = "not-recorded", skip_serializing_if = "Vec::is_empty")]
    not_recorded: Vec<RecordPart>,
    /// Whole where the site has a `url`, and otherwise from the site's root.
    url: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    draft: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    stop: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    withdrawn: Option<&'a str>,
}

/// About the length of a fact in JSON.
const FACT_BYTES: usize = 128;

/// A value as a file of JSON, with `room` for it from the start.
pub(super) fn json(room: usize, value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(room);
    serde_json::to_writer(&mut bytes, value).ok();
    bytes.push(b'\n');
    bytes
}

impl Exporter<'_> {
    pub(in crate::site) fn summary<'r>(
        &self,
        release: &'r Arc<Release>,
        base: &str,
    ) -> Summary<'r> {
        Summary {
            version: &release.version,
            date: release.date.map(|date| date.to_string()),
            stream: release.stream.as_deref(),
            previous: release.previous.as_ref(),
            includes: release.includes.iter().map(|(version, _)| version).collect(),
            not_recorded: self.sources.product.not_recorded(release),
            url: self.page_of(release).map(|page| format!("{base}{}", page.url)),
            draft: release.draft,
            stop: release.is_stop,
            withdrawn: release.withdrawn.as_deref().map(|why| &**why),
        }
    }

    pub(super) fn release_list(&self) -> Vec<u8> {
        let catalog = self.sources.product.catalog();
        let releases = Vec::from_iter(catalog.shown().map(|it| self.summary(it, self.base())));
        let latest = catalog.latest.as_ref().map(|latest| &latest.version);
        json(0, &serde_json::json!({"format": FORMAT, "latest": latest, "releases": releases}))
    }

    /// The lines, under the names that endoflife.date has for their fields.
    pub(super) fn lifecycle_json(&self) -> Vec<u8> {
        let (product, text) =
            (&self.sources.product, |day: Option<Date>| day.map(|day| day.to_string()));
        let (catalog, lifecycle) = (product.catalog(), product.lifecycle());
        let lines = lifecycle.lines.iter().map(|line| {
            let newest = line.newest.as_ref().and_then(|version| catalog.get(version));
            let newest = newest.map(|release| self.summary(release, self.base()));
            // With no clock, only the record can tell that a line has ended, and never that it has not.
            let has_ended = line.ending.as_ref().is_some_and(Ending::is_past_without_day)
                || line.end_of_life.is_some_and(|day| Some(day) <= lifecycle.newest_day);
            serde_json::json!({
                "name": line.name,
                "releaseDate": text(line.released),
                "isLts": line.lts,
                "eoasFrom": text(line.active_until),
                "eolFrom": text(line.end_of_life),
                "isEol": has_ended.then_some(true),
                "eoesFrom": text(line.extended_until),
                "latest": newest.map(|own| serde_json::json!({"name": own.version, "date": own.date, "link": own.url})),
            })
        });
        let announced = lifecycle.announced.iter();
        let announced =
            announced.map(|it| serde_json::json!({"name": it.name, "expected": it.expected}));
        let (lines, announced) = (Vec::from_iter(lines), Vec::from_iter(announced));
        json(0, &serde_json::json!({"format": FORMAT, "releases": lines, "announced": announced}))
    }

    pub(super) fn release_json(&self, release: &Arc<Release>) -> Vec<u8> {
        #[derive(Serialize)]
        #[serde(rename_all = "kebab-case")]
        struct Whole<'a> {
            format: u32,
            #[serde(flatten)]
            summary: Summary<'a>,
            corrections: &'a [Correction],
            datasets: IndexMap<&'a str, Option<Vec<PublishedFact<'a>>>>,
            changes: &'a [Entry],
            known_issues: Vec<&'a Notice>,
            resolved_issues: Vec<&'a Notice>,
            breaking_changes: Vec<&'a Notice>,
            upcoming_changes: Vec<&'a Notice>,
        }
        let product = &self.sources.product;
        let specs = product.specs();
        let datasets =
            Vec::from_iter(specs.iter().map(|it| (&*it.name, product.dataset(release, it))));
        let (all_notices, catalog) = (product.notices(), product.catalog());
        let notices = |list| all_notices.of(list, release, catalog.previous(release));
        let facts = datasets.iter().flat_map(|(_, found)| found).map(|found| found.facts.len());
        let published =
            datasets.iter().map(|(name, it)| (*name, it.as_ref().map(|it| it.published())));
        let whole = Whole {
            format: FORMAT,
            summary: self.summary(release, self.base()),
            corrections: &release.corrections,
            datasets: published.collect(),
            changes: &product.changes(release),
            known_issues: notices(NoticeList::Known),
            resolved_issues: notices(NoticeList::Resolved),
            breaking_changes: notices(NoticeList::Breaking),
            upcoming_changes: notices(NoticeList::Upcoming),
        };
        json(facts.sum::<usize>() * FACT_BYTES, &whole)
    }

    /// The columns, then `status` and `note`. The values of a list are joined by `; `.
    pub(super) fn dataset_csv(
        &self,
        release: &Arc<Release>,
        spec: &Arc<DatasetSpec>,
    ) -> Option<Vec<u8>> {
        let dataset = self.sources.product.dataset(release, spec)?;
        let mut out =
            csv::Writer::from_writer(Vec::with_capacity(dataset.facts.len() * FACT_BYTES / 2));
        let header = spec.column_names().chain(["status", "note"]);
        let mut record = csv::ByteRecord::new();
        header.for_each(|name| push_text(&mut record, name));
        out.write_byte_record(&record).ok()?;
        for fact in dataset.facts() {
            record.clear();
            for cell in &fact.cells {
                match cell.items() {
                    [] | [_] => push_text(&mut record, cell.name()),
                    _ => push_text(&mut record, &Vec::from_iter(cell.names()).join("; ")),
                }
            }
            push_text(&mut record, fact.status().name());
            push_text(&mut record, fact.row.note.as_ref().map_or("", |note| note.trim()));
            out.write_byte_record(&record).ok()?;
        }
        out.into_inner().ok()
    }
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
fn push_text(record: &mut csv::ByteRecord, cell: &str) {
    match cell.starts_with(['=', '+', '-', '@', '\t', '\r']) {
        true => record.push_field(format!("'{cell}").as_bytes()),
        false => record.push_field(cell.as_bytes()),
    }
}
