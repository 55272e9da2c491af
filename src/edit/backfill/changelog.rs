//! Backfills from a Markdown changelog.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::dates::Dates;
use super::pages::Pages;
use super::releases::{self, Existing};
use super::{Addition, Outcome, check_number_of_releases};
use crate::base::memo::{self, report};
use crate::base::path::SitePath;
use crate::base::problem::{Code, Problem};
use crate::edit::Workspace;
use crate::edit::changelog::{
    Changelog, ComponentEntries, Content, History, HistoryRequest, Names, Reference, Site,
};
use crate::edit::import::{count_entries, entries_file};
use crate::edit::splice::decode;
use crate::edit::workspace::PRODUCT;
use crate::edit::yaml::{entries, record};
use crate::input::config::BREAKING;
use crate::release::{RecordPart, Release, Version, tidy};

const SUFFIX: &str = "backfilled";

/// Plans a release for each version's section of `changelog`.
pub(super) fn plan(
    site: &Workspace,
    changelog: &Changelog,
    component: Option<&str>,
    dates: &Dates,
) -> Result<Outcome, Problem> {
    let (product, source) = (&site.sources.product, &changelog.source);
    let component = component.filter(|name| *name != PRODUCT).map(|name| tidy(&name.into()));
    let component = component.as_deref();
    let (catalog, existing) = (product.catalog(), Existing::of(site));
    let names_in = |release: &Arc<Release>| memo::discard(|| product.components(release));
    let recorded: Vec<_> = catalog.all.iter().filter_map(names_in).collect();
    let components: Names = recorded.iter().flat_map(|all| all.names()).chain(component).collect();
    let components_of = |version: Option<&Version>| {
        let release = version.map_or(catalog.all.first(), |version| existing.get(version))?;
        Some(names_in(release)?.names().collect::<Names>())
    };
    let read = |works: &dyn Fn(&Reference) -> bool| {
        let site = Site {
            config: &site.sources.config,
            product: &product.name,
            components: &components,
            works,
        };
        changelog.history(&HistoryRequest { site, component, components_of: &components_of })
    };
    let mut history = read(&|_| true);
    if history.releases.is_empty() {
        let problem = Problem::error(
            Code::NothingToImport,
            format!("{} has no released version", source.path),
        );
        return Err(problem.help(
            "start each version's section with a heading such as `## 1.2.0`; for a matrix, give --dataset",
        ));
    }
    check_number_of_releases(history.releases.len(), source)?;
    let planner = Planner {
        site,
        existing: &existing,
        dates,
        pages: Pages::new(site, &source.path, component)?,
    };
    let mut outcome = planner.plan(&history)?;
    if outcome.plan.is_empty() {
        return Ok(outcome);
    }
    let broken = planner.broken_references(&history, &outcome)?;
    if !broken.is_empty() {
        history = read(&|reference| !broken.contains(&reference.range.start));
        outcome = planner.plan(&history)?;
    }
    history.problems.into_iter().for_each(report);
    let remarks = std::mem::take(&mut outcome.remarks);
    outcome.note_guesses(source, &history.guesses);
    outcome.remarks.extend(remarks);
    Ok(outcome)
}

struct Planner<'a> {
    site: &'a Workspace,
    existing: &'a Existing,
    dates: &'a Dates,
    pages: Pages<'a>,
}

impl Planner<'_> {
    fn plan(&self, history: &History) -> Result<Outcome, Problem> {
        let (mut outcome, mut additions, mut number) = (Outcome::new(self.site), Vec::new(), 0);
        for release in &history.releases {
            let Some(mut addition) = self.existing.addition(&release.version, &mut outcome) else {
                continue;
            };
            (addition.date, addition.is_yanked) = (release.date, release.is_yanked);
            addition.text = release.content.text.clone();
            number += self.add_entries(&mut addition, &release.content, &mut outcome)?;
            additions.push(addition);
        }
        // Once their releases are there, these may have been moved or deleted on purpose.
        if additions
            .iter()
            .any(|addition| addition.existing.is_none() || !addition.files.is_empty())
        {
            number += self.plan_unreleased(&history.unreleased, &mut outcome)?;
            self.pages.plan_about(&history.about.text, &mut outcome)?;
        }
        releases::plan(self.site, &mut additions, self.dates, &self.pages, &mut outcome)?;
        outcome.brought = count_entries(number);
        Ok(outcome)
    }

    /// Gives a release a file for each component whose entries it lacks, and counts them.
    fn add_entries(
        &self,
        addition: &mut Addition,
        content: &Content,
        outcome: &mut Outcome,
    ) -> Result<usize, Problem> {
        let (product, config) = (&self.site.sources.product, &self.site.sources.config);
        let recording =
            addition.existing.as_ref().filter(|release| release.records(RecordPart::Changes));
        let own = recording.map(|release| memo::discard(|| product.changes(release)));
        let own: HashSet<_> =
            own.iter().flat_map(|all| all.iter()).map(|entry| entry.component.as_deref()).collect();
        let mut number = 0;
        for (component, found) in &content.entries {
            let name = entries_file(component.as_deref(), SUFFIX);
            let is_written =
                outcome.plan.current(&addition.folder(self.site).join(&name))?.is_some();
            if !is_written && own.contains(&component.as_deref()) {
                let subject = component.as_ref().unwrap_or(&product.name);
                outcome.remarks.push(format!(
                    "{} has entries of {subject} already, so the changelog's are left out",
                    addition.version
                ));
                continue;
            }
            addition.gives.push(RecordPart::Changes);
            if found.entries.groups(config).iter().any(|(key, _)| *key == BREAKING) {
                addition.gives.push(RecordPart::BreakingChanges);
            }
            if !is_written {
                addition.files.push((name, self.yaml(component.as_deref(), found)?));
                number += found.entries.len();
            }
        }
        Ok(number)
    }

    fn yaml(&self, component: Option<&str>, found: &ComponentEntries) -> Result<String, Problem> {
        let config = &self.site.sources.config;
        let yaml = entries::file(component, &found.entries.groups(config))?;
        // A site may have a category of that name.
        Ok(match found.version.as_ref().filter(|_| config.find_category("version").is_none()) {
            Some(version) => record::with_version(&yaml, version),
            None => yaml,
        })
    }

    fn plan_unreleased(&self, content: &Content, outcome: &mut Outcome) -> Result<usize, Problem> {
        let (config, mut number) = (&self.site.sources.config, 0);
        for (component, found) in &content.entries {
            let name = entries_file(component.as_deref(), SUFFIX);
            let path = self
                .site
                .sources
                .product
                .folders
                .unreleased
                .join(name.trim_start_matches("changes/"));
            if outcome.plan.current(&path)?.is_none() {
                outcome.lines.push(format!(
                    "{path}: {} for the next release",
                    count_entries(found.entries.len())
                ));
                let yaml = entries::file(component.as_deref(), &found.entries.groups(config))?;
                outcome.plan.write_text(path, &yaml)?;
                number += found.entries.len();
            }
        }
        Ok(number)
    }

    /// Where the links and roles start that would not work. Asks a build, in which each page ends
    /// with those of its release, one to a paragraph.
    fn broken_references(
        &self,
        history: &History,
        outcome: &Outcome,
    ) -> Result<HashSet<usize>, Problem> {
        let mut by_page: HashMap<SitePath, Vec<&Reference>> = HashMap::default();
        let about = history.about.references.iter().chain(&history.unreleased.references);
        by_page.insert(self.pages.about_path(), about.collect());
        for release in &history.releases {
            if let Some(addition) =
                self.existing.addition(&release.version, &mut Outcome::new(self.site))
            {
                by_page.insert(
                    self.pages.path(&addition),
                    release.content.references.iter().collect(),
                );
            }
        }
        by_page.retain(|_, references| !references.is_empty());
        if by_page.is_empty() {
            return Ok(HashSet::default());
        }
        let planned: HashMap<_, _> =
            outcome.plan.changes.iter().map(|change| (&change.path, &change.after)).collect();
        let mut builder = outcome.plan.builder(false)?;
        let mut by_line = HashMap::default();
        for (path, references) in &by_page {
            let bytes = planned
                .get(path)
                .map_or_else(|| outcome.plan.current(path), |after| Ok((*after).clone()))?;
            let mut page = decode(&bytes.unwrap_or_default());
            let last_line = page.matches('\n').count() + 1;
            for (number, reference) in references.iter().enumerate() {
                page.extend(["\n\n", &reference.probe()]);
                by_line.insert((path.clone(), last_line + 2 * (number + 1)), reference.range.start);
            }
            builder.files().overlay(path.clone(), Some(page.into()));
        }
        let places = builder
            .build(&crate::site::output::Discard)
            .reports
            .into_iter()
            .filter_map(|report| report.place);
        Ok(places.filter_map(|place| by_line.get(&(place.file, place.line)).copied()).collect())
    }
}
