//! Where a build's files go: into memory, or safely onto the disk.

mod folder;
mod holding;
mod manifest;
pub mod script;
mod staging;
mod undo;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::sync::Mutex;

use bytes::Bytes;

pub use folder::output_folder;
pub use manifest::read as read_manifest;
pub use staging::{FileStamp, Staging};

use crate::base::files::Files;
use crate::base::memo::lock;
use crate::base::path::SitePath;
use crate::base::problem::{Problem, Span};

/// Tells GitHub Pages to publish the output as it is. With the next two, it is the only name in
/// the output that may start with a dot.
pub const NO_JEKYLL: &str = ".nojekyll";
/// The lines of releases and their dates.
pub const LIFECYCLE_JSON: &str = "api/lifecycle.json";
/// The same as a calendar.
pub const CALENDAR: &str = "lifecycle.ics";
/// The feed of security advisories.
pub const ADVISORY_FEED: &str = "advisories.xml";
/// The pages and labels, for Sphinx.
pub const INVENTORY: &str = "objects.inv";
/// The list of the pages as Markdown, for language models.
pub const LLMS: &str = "llms.txt";
/// Files that relbook makes only where the output does not have someone else's already.
const OPTIONAL: &[&str] = &[NO_JEKYLL, LIFECYCLE_JSON, CALENDAR, ADVISORY_FEED, INVENTORY, LLMS];
/// Apache's settings for the folder that it lies in.
pub const HTACCESS: &str = ".htaccess";
/// The folder, in the root, of files such as `security.txt`.
pub const WELL_KNOWN: &str = ".well-known";

/// What an output file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    /// Bytes in memory, such as a rendered page.
    Made(Bytes),
    /// A source file, and the hash that it had. It may be large, so it is not held in memory.
    Copied(PathBuf, u64),
}

impl Content {
    /// Bytes that were just made.
    pub fn new(bytes: impl Into<Vec<u8>>) -> Self {
        let mut bytes = bytes.into();
        // A preview keeps it, and shrinking may be a copy of all of it.
        if bytes.capacity() - bytes.len() > bytes.len() / 4 {
            bytes.shrink_to_fit();
        }
        Self::Made(bytes.into())
    }

    /// One of the site's files, as it is.
    pub fn copy_of(files: &Files, source: &SitePath) -> Result<Self, Problem> {
        let found = files.asset(source).map(|(real, hash)| Self::Copied(real, hash));
        found.map_err(|error| error.problem(source).at(Span::start_of(source)))
    }

    /// The file's bytes. A copied file is read from the disk as it is now.
    pub fn bytes(&self) -> io::Result<Cow<'_, [u8]>> {
        match self {
            Self::Made(bytes) => Ok(Cow::Borrowed(bytes)),
            Self::Copied(path, _) => std::fs::read(path).map(Cow::Owned),
        }
    }
}

/// Takes each file as soon as it is made. It keeps files between builds: only changes arrive.
pub trait Sink: Sync {
    /// Takes the file at `path` in the output. `None` says that there is no such file after all.
    fn put(&self, path: &SitePath, content: Option<Content>);

    /// Drops the files that the site no longer has.
    fn retain(&self, _is_planned: &dyn Fn(&SitePath) -> bool) {}

    /// Whether anyone will read the files. If not, the pages are not indexed for search.
    fn is_read(&self) -> bool {
        true
    }
}

/// A sink that keeps nothing, for builds that are run only for their problems.
pub struct Discard;

impl Sink for Discard {
    fn put(&self, _: &SitePath, _: Option<Content>) {}

    fn is_read(&self) -> bool {
        false
    }
}

/// A sink that keeps each output file in memory, by its path.
#[derive(Default)]
pub struct Memory(Mutex<BTreeMap<SitePath, Content>>);

impl Memory {
    /// The file at `path` from the output's root, if there is one.
    pub fn get(&self, path: &str) -> Option<Content> {
        lock(&self.0).get(path).cloned()
    }

    /// Stores a file, or removes it for `None`, and says whether that changed anything.
    pub fn replace(&self, path: &SitePath, content: Option<Content>) -> bool {
        let mut files = lock(&self.0);
        let old = match content.clone() {
            Some(content) => files.insert(path.clone(), content),
            None => files.remove(path),
        };
        drop(files);
        old != content
    }

    /// A copy of the map of files as it is now. The bytes are shared.
    pub fn snapshot(&self) -> BTreeMap<SitePath, Content> {
        lock(&self.0).clone()
    }
}

impl Sink for Memory {
    fn put(&self, path: &SitePath, content: Option<Content>) {
        self.replace(path, content);
    }

    fn retain(&self, is_planned: &dyn Fn(&SitePath) -> bool) {
        lock(&self.0).retain(|path, _| is_planned(path));
    }
}
