//! Decides what a build without `--drafts` keeps secret:
//!
//! - a draft release ([`Release::hidden`](super::Release::hidden)), the unreleased entries, and each file that belongs to a
//!   draft by its place (`places.rs`);
//! - a page or a fragment that says it is a draft, or that names one as its release;
//! - in the files of notices and of the lifecycle, what concerns drafts (`parts.rs`);
//! - a file that only those use, which `site/build/draft_files.rs` finds once the pages are read.
//!
//! [`Releases::published_files`] is the view that refuses the first three.

mod parts;
mod places;
mod prose;

use std::sync::{Arc, Weak};

pub(super) use parts::RecordFiles;
pub use prose::prose_of;

use super::Product;
use crate::base::files::{Files, Secret, Source, shown};
use crate::base::memo::report;
use crate::base::path::SitePath;
use crate::base::problem::{Code, Problem, Span};
use crate::base::text::Text;
use crate::input::front_matter::DraftMarks;

/// A file with one of these among its extensions, as in `intro.md.in`, may have front matter.
const MAY_HAVE_FRONT_MATTER: &[&str] = &[
    "adoc", "htm", "html", "inc", "markdown", "md", "mdown", "mdx", "mkd", "myst", "qmd", "rmd",
    "rst", "txt",
];

impl Product {
    /// The view of `files` for whatever makes a published output. It is made while `releases` is,
    /// since the two need each other.
    pub fn published_files(files: &Files, product: Weak<Self>) -> Files {
        files.guarded(Arc::new(move |path| product.upgrade()?.secret_of(path)))
    }

    /// Whether this build leaves drafts out.
    pub fn keeps_secrets(&self) -> bool {
        !self.drafts
    }

    /// Whether the page at `source` is a draft, by its front matter or by its place.
    pub fn is_draft_page(&self, source: &SitePath, marks: &DraftMarks) -> bool {
        let real = self.files.real(source).unwrap_or_else(|| source.clone());
        self.is_marked(marks) || self.why_in_a_draft(source, &real).is_some()
    }

    fn is_marked(&self, marks: &DraftMarks) -> bool {
        let is_draft = |name| self.catalog().named(name).is_some_and(|release| release.draft);
        marks.is_draft || marks.release.as_deref().is_some_and(is_draft)
    }

    /// What keeps a file or a folder out of this build's output, if anything does.
    pub fn secret_of(&self, path: &SitePath) -> Option<Secret> {
        if !self.keeps_secrets() {
            return None;
        }
        let real = self.files.real(path)?;
        if let Some(why) = self.why_in_a_draft(path, &real) {
            return Some(Secret::Whole(why));
        }
        if [path, &real].into_iter().any(may_have_front_matter) {
            // A file in another encoding may be a draft too.
            let text = shown(&self.files.bytes(path).unwrap_or_default());
            let text = Text::from(Source { path: path.clone(), text });
            if self.is_marked(&DraftMarks::of(&text)) {
                return Some(Secret::Whole(format!("`{path}` is a draft")));
            }
        }
        self.secret_values(&real)
    }

    /// Reports each file of the published record that is a link to a draft's. The record is read
    /// with its drafts, and so not through the published view.
    pub fn check_links_into_drafts(&self) {
        let listing = self.files.walk(&self.folders.releases);
        let record_files = self.record_files();
        for path in listing.links.iter().chain(record_files.values().map(|(path, _)| path)) {
            let Some(real) = self.files.real(path).filter(|real| real != path) else { continue };
            if let (None, Some(why)) = (self.why_placed(path), self.why_in_a_draft(path, &real)) {
                let message = format!("{why}, and `{path}` is a link that would publish it");
                let help = "keep the file here, and let the draft link to it or copy it";
                report(Problem::error(Code::Draft, message).at(Span::start_of(path)).help(help));
            }
        }
    }
}

fn may_have_front_matter(path: &SitePath) -> bool {
    let is_known = |extension: &str| MAY_HAVE_FRONT_MATTER.contains(&&*extension.to_lowercase());
    path.name().split('.').skip(1).any(is_known)
}
