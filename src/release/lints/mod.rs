//! Checks that compare a release's files with each other, and with the release before.

mod stale;
mod unread;

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use unicode_normalization::UnicodeNormalization;

pub use stale::StaleVersion;
pub use unread::{NearMiss, near_misses};

use super::record::file::YamlFile;
use super::{
    Catalog, Dataset, Notice, Product, RecordPart, Release, Version, order_of_versions,
    same_version,
};
use crate::base::memo::{self, report};
use crate::base::path::SitePath;
use crate::base::problem::{Code, Problem, Span};
use crate::input::data::YAML_EXTENSIONS;
use unread::Survey;

/// Loads every file of a release, and reports what is wrong with them.
pub fn check(product: &Product, release: &Arc<Release>) {
    memo::replay(&release.problems);
    release.corrections.iter().for_each(|correction| correction.check(&product.config));
    let catalog = product.catalog();
    let previous = catalog.previous(release);
    // The release before reports its own problems, which may count differently.
    let before = |dataset: &Dataset| memo::capture(|| product.dataset(previous?, &dataset.spec)).0;
    for spec in &product.config.datasets {
        let Some(dataset) = product.dataset(release, spec).filter(|found| !found.is_broken) else {
            continue;
        };
        let before = before(&dataset).filter(|before| !before.is_broken);
        incomplete(product, release, &dataset);
        super::renames::check(product, release, &dataset, before.as_deref());
        letter_case(&dataset, before.as_deref());
        if spec.is_components() {
            product.check_shipped(release, &dataset);
        }
        if let Some(before) = before.filter(|_| spec.is_components()) {
            components(product, release, &dataset, &before);
        }
    }
    product.changes(release);
    // A near miss is left unread, so that it shows whether anything else reads it.
    let Survey { read, others, .. } = Survey::of(product, Some(release));
    let is_own_yaml =
        |path: &&SitePath| path.parent() == release.folder && path.has_extension(YAML_EXTENSIONS);
    for path in others.iter().filter(is_own_yaml) {
        YamlFile::load(&product.files, path);
    }
    let Some(previous) = previous else { return };
    date_order(previous, release);
    if release.draft {
        stale::check(product, previous, release, read.iter().chain(&others).filter(is_own_yaml));
        overtaken(&catalog, previous, release);
    }
}

fn date_order(previous: &Release, release: &Release) {
    let Some((date, before)) = release.date.zip(previous.date).filter(|(a, b)| a < b) else {
        return;
    };
    let (version, earlier) = (&release.version, &previous.version);
    let message =
        format!("{version} is dated {date}, before {earlier} of {before}, which it follows");
    let problem = Problem::lint(Code::DateOrder, message).at(release.date_span.clone());
    let problem = problem.note("the date of the release before", previous.date_span.clone());
    report(problem.help("correct a date, or name another `previous`"));
}

/// A draft that lacks a release which came out since it was started would take that one's fixes
/// back. Only the last of a run of them is named, since it holds the others.
fn overtaken(catalog: &Catalog, previous: &Release, draft: &Release) {
    let is_missed = |other: &&Arc<Release>| {
        !other.draft
            && other.withdrawn.is_none()
            && other.stream == draft.stream
            && other.version < draft.version
            && other.descends_from(previous)
            && !draft.descends_from(other)
    };
    let missed: Vec<_> = catalog.all.iter().filter(is_missed).collect();
    for other in missed.iter().filter(|one| !missed.iter().any(|later| later.comes_after(one))) {
        let (version, base, other) = (&draft.version, &previous.version, &other.version);
        let message =
            format!("the draft {version} follows {base}, and lacks the published {other}");
        let help = format!(
            "run `relbook rebase {version} --onto {other}`, or write `includes: [{other}]` if it holds those changes"
        );
        report(Problem::lint(Code::Overtaken, message).at(draft.previous_span.clone()).help(help));
    }
}

fn incomplete(product: &Product, release: &Arc<Release>, dataset: &Dataset) {
    for &column in &dataset.spec.complete {
        let Some(target) = product.referenced(release, &dataset.spec, column) else { continue };
        let covered: HashSet<&str> =
            dataset.facts_varying_in(column).flat_map(|fact| fact.cells[column].names()).collect();
        for fact in target.facts().filter(|fact| !covered.contains(target.name_of(fact))) {
            let message =
                format!("`{}` has no row in {}", target.name_of(fact), dataset.path.name());
            let problem =
                Problem::lint(Code::Incomplete, message).at(target.span(fact, target.spec.key[0]));
            report(problem.help(format!("add one to {}", dataset.path)));
        }
    }
}

/// Keys that differ only in letter case or spacing would be told as one dropped and another added.
fn letter_case(dataset: &Dataset, before: Option<&Dataset>) {
    for &column in
        dataset.spec.key.iter().filter(|at| dataset.spec.columns[**at].references.is_none())
    {
        let mut spellings = HashMap::default();
        let mut seen = HashSet::default();
        for of in before.into_iter().chain([dataset]) {
            let facts = of.facts_varying_in(column);
            for fact in facts.filter(|fact| seen.insert(fact.cells[column].name())) {
                let name = fact.cells[column].name();
                let (first, span) =
                    spellings.entry(folded(name)).or_insert_with(|| (name, of.span(fact, column)));
                let is_renamed =
                    fact.row.renamed_from.as_deref().is_some_and(|(old, _)| **old == **first);
                if *first != name && std::ptr::eq(of, dataset) && !is_renamed {
                    let message = format!(
                        "`{name}` and `{first}` differ only in letter case, spacing or punctuation, yet count as two"
                    );
                    let help = match dataset.spec.key.len() {
                        1 => format!("spell it one way, or give the row `renamed-from: {first}`"),
                        _ => "spell it one way".into(),
                    };
                    let problem =
                        Problem::lint(Code::LetterCase, message).at(of.span(fact, column));
                    report(problem.note("the other spelling", span.clone()).help(help));
                }
            }
        }
    }
}

/// `name` in lower case and in one width, with one kind of dash, no spaces and no final stop.
fn folded(name: &str) -> String {
    let dashed = name
        .trim_end_matches(['.', ','])
        .nfkc()
        .map(|c| if matches!(c, '‐'..='—' | '−') { '-' } else { c });
    dashed.filter(|c| *c != ' ').flat_map(char::to_lowercase).collect()
}

fn components(product: &Product, release: &Arc<Release>, now: &Dataset, before: &Dataset) {
    let entries = product.changes(release);
    let named =
        entries.iter().filter_map(|it| Some((it.component.as_deref()?, &it.component_span)));
    let with_entries: HashMap<&str, &Span> = named.collect();
    let column = now.spec.column("version").unwrap_or_default();
    for fact in now.facts() {
        let (name, version) = (now.name_of(fact), now.version_of(fact));
        let old_name = fact.row.renamed_from.as_deref().map(|(old, _)| &**old);
        let old = before.named(name).or_else(|| before.named(old_name?));
        let was = old.map(|fact| before.version_of(fact));
        let lint = |code, message: String| Problem::lint(code, message).at(now.span(fact, column));
        let is_higher = |was: &&str| {
            *was != version && order_of_versions(version, was).is_some_and(|o| o.is_lt())
        };
        if let Some(was) = was.filter(is_higher).filter(|_| fact.row.note.is_none()) {
            let problem =
                lint(Code::Downgrade, format!("{name} goes down from {was} to {version}"));
            report(problem.help("correct the version, or give the row a `note` that says why"));
        }
        if !release.draft || fact.row.changelog.is_some() {
            continue;
        }
        let all = now.all_versions(fact);
        let is_same = old.is_some_and(|old| same_version(&before.all_versions(old), &all));
        match (is_same, with_entries.get(name)) {
            (false, None) if release.records(RecordPart::Changes) => report(
                lint(Code::MissingChanges, format!("{name} has the new version {version}, but no entries"))
                    .help("add some with `relbook add` or `relbook import`, or give the row `changelog: false`"),
            ),
            (true, Some(span)) => report(
                lint(Code::Unbumped, format!("{name} has entries, but is still at {version}"))
                    .note("its entries are here", (*span).clone())
                    .help("raise it with `relbook set`, or give the row `changelog: true`"),
            ),
            _ => {}
        }
    }
}

/// Checks the settings that name files against all of the site's files, drafts included.
pub fn check_settings(product: &Product) {
    product.config.check_paths(&product.files);
    let config = &product.config;
    for (name, spec) in config.components.iter().filter(|(_, spec)| !spec.stops.is_empty()) {
        for stop in &spec.stops {
            memo::reported(Version::parse_name(&stop.text).map_err(|it| it.at(stop.span.clone())));
        }
        let lists_it = |product: &Product| {
            let is_it = |own: &str| config.component_called(own).eq_ignore_ascii_case(name);
            let catalog = product.catalog();
            catalog
                .all
                .iter()
                .filter_map(|it| product.components(it))
                .any(|it| it.names().any(is_it))
        };
        if !memo::discard(|| lists_it(product) || product.others().iter().any(|it| lists_it(it))) {
            let message =
                format!("no release lists `{name}`, so its `stops` would stop no upgrade");
            let problem = Problem::error(Code::UnknownKey, message).at(spec.name.span.clone());
            report(problem.help("spell it as components.yaml does"));
        }
    }
}

/// Checks that what a notice `affects` is a key in some release.
pub fn check_notice(product: &Product, notice: &Notice) {
    memo::replay(&notice.problems);
    notice.affects.check_keys(product, notice.releases().chain(&product.catalog().all));
}
