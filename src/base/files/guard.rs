//! A view of the site's files from which drafts cannot be read.
//!
//! Whatever makes a published output is handed such a view and no other, so it needs no check of
//! its own.

use std::sync::Arc;

use super::{Files, Listing, ReadError};
use crate::base::path::SitePath;

/// Why a view refuses a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Secret {
    /// All of it is a draft's, even its name. The text says why: `2.0 is a draft`.
    Whole(String),
    /// Some of its values are a draft's, as when one of its known issues was found in a draft.
    Part,
}

/// Says of each path whether it is secret.
pub type Guard = Arc<dyn Fn(&SitePath) -> Option<Secret> + Send + Sync>;

impl Files {
    /// The same files, of which those that `guard` names can be neither read nor copied.
    pub fn guarded(&self, guard: Guard) -> Self {
        Self { shared: self.shared.clone(), guard: Some(guard) }
    }

    /// Where a file or a folder really is: through any link, and in the disk's letter case. `None`
    /// if it is not in the site.
    pub fn real(&self, path: &SitePath) -> Option<SitePath> {
        if self.plain_file(path).is_some() {
            return Some(path.clone());
        }
        let real = SitePath::below(&self.root, &self.locate(path).ok()?)?;
        if real != *path {
            // The link may come to lead elsewhere, which only a recorded read notices.
            self.hashed(path).ok();
        }
        Some(real)
    }

    /// Whether the file exists, and this view may have its bytes.
    pub fn has(&self, path: &SitePath) -> bool {
        self.listing(&path.parent(), false).files.contains(path) && self.admit(path).is_ok()
    }

    /// Every way to a file's bytes ends here.
    pub(super) fn admit(&self, path: &SitePath) -> Result<(), ReadError> {
        let secret = self.guard.as_ref().and_then(|guard| guard(path));
        secret.map_or(Ok(()), |secret| Err(ReadError::Secret(secret)))
    }

    /// `listing` without the names that are secret.
    pub(super) fn admitted(&self, listing: Arc<Listing>) -> Arc<Listing> {
        let Some(guard) = &self.guard else { return listing };
        let is_open = |path: &&SitePath| !matches!(guard(path), Some(Secret::Whole(_)));
        let mut open = Listing::default();
        open.files.extend(listing.files.iter().filter(is_open).cloned());
        open.folders.extend(listing.folders.iter().filter(is_open).cloned());
        Arc::new(open)
    }
}
