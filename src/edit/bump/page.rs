//! A new draft's page.

use std::sync::Arc;

use crate::base::path::SitePath;
use crate::edit::Workspace;
use crate::release::pages;
use crate::release::{Release, Version};

/// The template that it starts as.
pub(super) const TEMPLATE: &str = "new-release.md";

/// Where a new draft's page belongs; `None` if the author has written one already.
pub(super) fn path_if_missing(
    site: &Workspace,
    version: &Version,
    existing: Option<&Arc<Release>>,
) -> Option<SitePath> {
    let folder = site.sources.config.src.join("releases");
    let is_its_page = |path: &SitePath| {
        let is_index =
            ["index", "readme"].iter().any(|name| path.stem().eq_ignore_ascii_case(name));
        let stem = if is_index { path.parent() } else { SitePath::new(path.without_extension()) };
        let name = stem.inside(&folder).and_then(|name| Version::parse_name(name).ok());
        pages::is_page(path) && name.as_ref() == Some(version)
    };
    let has_page = existing.is_some_and(|release| release.page.is_some())
        || site.sources.files.walk(&folder).files.iter().any(is_its_page);
    (!has_page).then(|| folder.join(&format!("{version}.md")))
}
