//! `import`: takes a component's entries, or the product's, from a changelog.

use std::path::Path;
use std::sync::Arc;

use foldhash::HashSet;

use super::add::file_words;
use super::changelog::{Changelog, Import, ImportRequest, Names, Reference, Site, Wanted};
use super::splice::decode;
use super::yaml::entries::{self, Group};
use super::{Edit, Plan, Workspace, outside};
use crate::base::memo;
use crate::base::path::SitePath;
use crate::base::problem::{Code, Problem, Report, count};
use crate::release::{Release, order_of_versions};

/// Starts each file that an import may replace.
const HEADER: &str =
    "# Written by `relbook import`, which replaces this file when it is run again.\n";

/// Plans a file with a component's entries from the changelog `file`: those under the heading
/// `section`, or else those for its versions since the previous release.
pub fn import(
    site: &mut Workspace,
    release: Option<&str>,
    file: &Path,
    component: &str,
    section: Option<&str>,
) -> Result<Edit, Problem> {
    let release = site.release(release)?;
    let component = site.component_or_product(&release, component)?;
    let component = component.as_deref();
    let (above, up_to) = version_range(site, &release, component);
    let wanted = match section {
        Some(text) => Wanted::Heading(text),
        None => Wanted::Versions {
            above: above.as_deref(),
            up_to: up_to.as_deref(),
            release: &release.version,
        },
    };
    let (source, mut problems) = memo::capture(|| outside::read(file));
    let changelog = Changelog::new(source?);
    let path = release.folder.join(&entries_file(component, "imported"));
    let target = ImportTarget { site, release: &release, component, path };
    let import = target.read(&changelog, wanted)?;
    problems.extend(import.problems.iter().cloned().map(Arc::new));
    let edit = match import.entries.is_empty() {
        true => Err(nothing_to_import(&changelog, &import, wanted, component)),
        false => target.edit(&import),
    };
    let faults = edit.as_ref().map_or(Ok(Vec::new()), |edit| target.trial(&edit.plan))?;
    site.report_in(&[&changelog.source], &problems);
    site.reports.extend(faults);
    edit
}

/// The version of the component or the product in the release before, and its version now.
fn version_range(
    site: &Workspace,
    release: &Arc<Release>,
    component: Option<&str>,
) -> (Option<String>, Option<String>) {
    let product = &site.sources.product;
    let version_in = |release: &Arc<Release>| match component {
        Some(name) => {
            let all = memo::discard(|| product.components(release))?;
            Some(all.version_of(all.named(name)?).to_owned())
        }
        None => Some(release.version.to_string()),
    };
    (product.catalog().previous(release).and_then(version_in), version_in(release))
}

/// The path, from a release's folder, of the entries that a command writes for a component.
pub(super) fn entries_file(component: Option<&str>, suffix: &str) -> String {
    let mut words = component.map_or("product".into(), file_words);
    // `C` and `C++` need a file each, and so do the product and a component called so.
    if let Some(name) = component
        && (words == "product" || words != name.to_lowercase().replace(' ', "-"))
    {
        words += &format!("-{:08x}", xxhash_rust::xxh3::xxh3_64(name.as_bytes()) >> 32);
    }
    format!("changes/{words}-{suffix}.yaml")
}

/// The file that holds a component's imported entries.
struct ImportTarget<'a> {
    site: &'a Workspace,
    release: &'a Arc<Release>,
    component: Option<&'a str>,
    path: SitePath,
}

impl ImportTarget<'_> {
    /// The component's name, or the product's.
    fn subject(&self) -> &str {
        self.component.unwrap_or(&self.site.sources.product.name)
    }

    fn read(&self, changelog: &Changelog, wanted: Wanted) -> Result<Import, Problem> {
        let recorded = self.site.sources.product.components(self.release);
        let names = recorded.iter().flat_map(|all| all.names());
        let components: Names = self.component.into_iter().chain(names).collect();
        let read = |works: &dyn Fn(&Reference) -> bool| {
            let site = Site {
                config: &self.site.sources.config,
                product: &self.site.sources.product.name,
                components: &components,
                works,
            };
            changelog.import(&ImportRequest { site, component: self.component, wanted })
        };
        let import = read(&|_| true);
        if import.references.is_empty() {
            return Ok(import);
        }
        let broken = self.broken(&import.references)?;
        Ok(read(&|reference| !broken.contains(&*reference.target)))
    }

    /// The targets of the references that do not work. Asks a build, with a file that has one of
    /// them on each line.
    fn broken<'a>(&self, references: &'a [Reference]) -> Result<HashSet<&'a str>, Problem> {
        // The header, the component and the category come first.
        let first_line = 3 + usize::from(self.component.is_some());
        let probes: Vec<String> = references.iter().map(Reference::probe).collect();
        let category = self.site.sources.config.categories.keys().next().map_or("", |key| key);
        let plan = self.plan(&[(category, probes.iter().map(String::as_str).collect())])?;
        let lines = self.trial(&plan)?.into_iter().filter_map(|report| Some(report.place?.line));
        let broken = lines.filter_map(|line| references.get(line.checked_sub(first_line)?));
        Ok(broken.map(|reference| reference.target.as_str()).collect())
    }

    /// What a build would report in this file.
    fn trial(&self, plan: &Plan) -> Result<Vec<Report>, Problem> {
        let mut reports = self.site.trial(plan, true)?;
        reports.retain(|report| report.place.as_ref().is_some_and(|place| place.file == self.path));
        Ok(reports)
    }

    fn plan(&self, groups: &[Group]) -> Result<Plan, Problem> {
        let mut plan = self.site.plan();
        let is_own = |text: String| {
            let named = super::yaml::read(&text).and_then(|root| root.get("component").cloned());
            text.starts_with(HEADER) && named.is_none_or(|name| Some(name.name()) == self.component)
        };
        if plan.current(&self.path)?.is_some_and(|bytes| !is_own(decode(&bytes))) {
            let message =
                format!("{} was not written by an import of {}", self.path, self.subject());
            return Err(Problem::error(Code::Exists, message).help("rename it"));
        }
        let yaml = entries::file(self.component, groups)?;
        plan.write_text(self.path.clone(), &format!("{HEADER}{yaml}"))?;
        Ok(plan)
    }

    fn edit(&self, import: &Import) -> Result<Edit, Problem> {
        let plan = self.plan(&import.entries.groups(&self.site.sources.config))?;
        let mut done = format!(
            "Imported {} for {} into {}",
            count_entries(import.entries.len()),
            self.subject(),
            self.path
        );
        done += &match import.taken.len() {
            0 => ".".into(),
            number => {
                format!(", from {}:\n  {}", count(number, "section"), import.taken.join("\n  "))
            }
        };
        let next = format!("read them with `relbook notes {}`", self.release.version);
        Ok(Edit { plan, done, next })
    }
}

/// `1 entry`, `2 entries`.
pub(super) fn count_entries(number: usize) -> String {
    format!("{number} {}", if number == 1 { "entry" } else { "entries" })
}

fn nothing_to_import(
    changelog: &Changelog,
    import: &Import,
    wanted: Wanted,
    component: Option<&str>,
) -> Problem {
    const MOST_LISTED: usize = 6;
    let which = match (wanted, component) {
        (Wanted::Heading(text), _) => format!("under a heading that holds `{text}`"),
        (Wanted::Versions { above: Some(was), up_to: Some(now), .. }, Some(name))
            if was == now || order_of_versions(now, was).is_some_and(|order| order.is_le()) =>
        {
            let message =
                format!("{name} is at {now}, which is not above its previous version {was}");
            return Problem::error(Code::NothingToImport, message).help(format!(
                "raise it with `relbook set \"{name}=VERSION\"`, or name a heading with --section"
            ));
        }
        (Wanted::Versions { above: None, up_to: Some(now), .. }, _) => {
            format!("for a version up to {now}")
        }
        (Wanted::Versions { above: Some(was), up_to: Some(now), .. }, _) => {
            format!("for a version above {was}, up to {now}")
        }
        (Wanted::Versions { release, .. }, _) => {
            format!("for {release}, which records no components")
        }
    };
    let headings: Vec<_> =
        import.passed.iter().take(MOST_LISTED).map(|h| format!("`{h}`")).collect();
    let help = match (import.taken.first(), headings.is_empty()) {
        (Some(taken), _) => format!("list them in `{taken}`, under headings such as `### Added`"),
        (None, true) => "start each version's section with a heading such as `## 1.2.0`".into(),
        (None, false) => {
            format!("name a heading with --section; the first are {}", headings.join(", "))
        }
    };
    let message = format!("{} has no entries {which}", changelog.source.path);
    Problem::error(Code::NothingToImport, message).help(help)
}
