//! `issue open` and `issue fix`.

use std::str::FromStr;

use indexmap::IndexMap;

use super::yaml::{issues, mappings};
use super::{Edit, Workspace};
use crate::base::files::is_ignored;
use crate::base::memo;
use crate::base::problem::{Code, Problem};
use crate::base::text::join_and;
use crate::input::data::Node;
use crate::release::{KNOWN_ISSUES, Version, check_notice_id};

/// A `DATASET=KEY` argument: something that an issue affects.
#[derive(Clone)]
pub struct Affected {
    dataset: String,
    key: String,
}

impl FromStr for Affected {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once('=').map(|(dataset, key)| (dataset.trim(), key.trim())) {
            Some((dataset, key)) if !dataset.is_empty() && !key.is_empty() => {
                Ok(Self { dataset: dataset.into(), key: key.into() })
            }
            _ => Err(format!("`{text}` is not DATASET=KEY, such as components=Runtime")),
        }
    }
}

/// What `issue open` is told.
pub struct NewIssue<'a> {
    /// Its anchor, and the name of its file.
    pub id: &'a str,
    /// Its heading.
    pub title: &'a str,
    /// The release in which it was found; `None` for the latest.
    pub found: Option<&'a str>,
    /// What it affects.
    pub affects: &'a [Affected],
    /// Its description, in Markdown.
    pub text: Option<&'a str>,
    /// A link to more about it.
    pub url: Option<&'a str>,
}

/// Plans the file of a new known issue. The problems that it would bring are left in the
/// workspace's `reports`.
pub fn open_issue(site: &mut Workspace, issue: &NewIssue) -> Result<Edit, Problem> {
    let (id, product) = (issue.id, &site.sources.product);
    check_notice_id(id)?;
    let path = site.sources.config.data_dir.join(&format!("{KNOWN_ISSUES}.d/{id}.yaml"));
    if is_ignored(path.name()) {
        let message = format!("a file called `{}` would not be read", path.name());
        return Err(Problem::error(Code::NoticeId, message).help("start the id with a letter"));
    }
    let found = found_in(site, issue.found)?;
    let mut affects: IndexMap<&str, Vec<&str>> = IndexMap::new();
    for Affected { dataset, key } in issue.affects {
        affects.entry(dataset).or_default().push(key);
    }
    let optional = [("url", issue.url), ("text", issue.text)];
    let optional = optional.into_iter().filter_map(|(key, text)| Some((key, text?)));
    let fields =
        [("id", id), ("title", issue.title), ("found", &found)].into_iter().chain(optional);
    let mut plan = site.plan();
    plan.write_text(path.clone(), &issues::file(&Vec::from_iter(fields), &affects)?)?;
    let next = format!("once a release fixes it, say so with `relbook issue fix {id}`");
    if plan.is_empty() {
        return Ok(Edit { plan, done: format!("This issue is already in {path}."), next });
    }
    if let Some(other) = memo::discard(|| product.notices()).all().find(|other| *other.id == *id) {
        return Err(Problem::error(Code::Exists, format!("the id `{id}` is taken"))
            .at(other.span.clone())
            .help("give another id; if this issue came back, add the release to its `found`"));
    }
    let notices = memo::discard(|| product.notices());
    let listing = site.sources.files.list(&path.parent());
    let mut names =
        notices.all().map(|other| &*other.id).chain(listing.files.iter().map(|it| it.stem()));
    if let Some(other) =
        names.find(|other| *other != id && other.to_lowercase() == id.to_lowercase())
    {
        let message = format!("`{id}` and `{other}` differ only in letter case");
        let help = "give another id: Windows and macOS would make one file of the two";
        return Err(Problem::error(Code::LetterCase, message).help(help));
    }
    if plan.overwritten().next().is_some() {
        let problem = Problem::error(Code::Exists, format!("{path} exists already"));
        return Err(problem.help("give another id, or rename that file"));
    }
    site.reports = site.new_and_old_problems(&plan, true)?.0;
    Ok(Edit { plan, done: format!("Opened `{id}`, found in {found}, in {path}."), next })
}

fn found_in(site: &Workspace, named: Option<&str>) -> Result<Version, Problem> {
    let catalog = site.sources.product.catalog();
    match (named, &catalog.latest) {
        (Some(name), _) if !catalog.all.is_empty() => Version::parse_name(name),
        (_, Some(latest)) => Ok(latest.version.clone()),
        _ => Err(Problem::error(Code::UnknownRelease, "there is no published release")
            .help("start one with `relbook bump`, and name it with --found")),
    }
}

/// Plans to add releases to an issue's `fixed`: the named ones, or else the only draft. The
/// problems that it would bring are left in the workspace's `reports`.
pub fn fix_issue(site: &mut Workspace, id: &str, named: &[String]) -> Result<Edit, Problem> {
    let (notices, unread) = memo::capture(|| site.sources.product.notices());
    let Some(issue) = notices.issues.iter().find(|issue| *issue.id == *id) else {
        // It may be in a file that could not be read.
        memo::replay(&unread);
        return Err(Problem::error(Code::NoticeId, format!("there is no known issue `{id}`"))
            .help("record it first, with `relbook issue open`")
            .suggest(id, notices.issues.iter().map(|issue| &issue.id)));
    };
    let (releases, mut plan, path) = (site.releases(named)?, site.plan(), &issue.span.file);
    let mut bytes = plan.require(path)?;
    let versions: Vec<&str> = releases.iter().map(|release| &*release.version).collect();
    for version in &versions {
        if issue.until.iter().any(|fix| *fix.version == **version) {
            continue;
        }
        let edited =
            mappings::with_one_more(&bytes, |root| with_id(root, id), ("fixed", "found"), version);
        bytes = edited.ok_or_else(|| {
            Problem::error(Code::CannotEdit, "this issue cannot be edited in place")
                .at(issue.span.clone())
                .help(format!("add {version} to its `fixed` by hand"))
        })?;
    }
    plan.write(path.clone(), bytes)?;
    let already = if plan.is_empty() { "already " } else { "" };
    let done = format!("`{id}` is {already}fixed in {}, in {path}.", join_and(&versions));
    site.reports = site.new_and_old_problems(&plan, true)?.0;
    Ok(Edit { plan, done, next: "say how, if it helps readers, under its `resolution`".into() })
}

fn with_id<'a>(root: &'a Node, id: &str) -> Option<&'a Node> {
    let notices = root.get("rows").unwrap_or(root).items();
    notices.iter().find(|notice| notice.get("id").is_some_and(|own| own.name().trim() == id))
}
