//! The folder in which a build's files wait until they are published.
//!
//! It lies inside the output, so that a rename moves each file into place. Drafts wait outside it,
//! or a build that is killed would leave them where the next upload takes them along.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::undo::rename;
use crate::base::path::SitePath;

const INSIDE: &str = ".relbook-staging";

/// The folders of one build. Dropping it deletes them, with whatever still waits there.
pub(super) struct Holding {
    /// The folder inside the output, from which a rename always works.
    pub inside: PathBuf,
    /// Where the files wait: `inside`, unless they may be drafts.
    pub folder: PathBuf,
}

/// The places outside the output, best first. Each output has its own, so that its next build
/// finds what a killed one left.
fn outside(output: &Path) -> impl Iterator<Item = PathBuf> {
    let hash = xxhash_rust::xxh3::xxh3_64(output.as_os_str().as_encoded_bytes());
    let parents = [Some(std::env::temp_dir()), output.parent().map(Path::to_owned)];
    let parents = parents.into_iter().flatten().filter(move |parent| !parent.starts_with(output));
    parents.map(move |parent| parent.join(format!(".relbook-drafts-{hash:016x}")))
}

/// Creates a folder that other users cannot read. It fails if the name is taken.
fn create_private(folder: &Path) -> io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::DirBuilderExt::mode(&mut fs::DirBuilder::new(), 0o700)
        .create(folder);
    #[cfg(not(unix))]
    fs::create_dir(folder)
}

impl Holding {
    /// Clears away what an earlier build left, and starts empty. The caller holds the output's lock.
    pub(super) fn create(output: &Path, has_drafts: bool) -> io::Result<Self> {
        let inside = output.join(INSIDE);
        for old in outside(output).chain([inside.clone()]) {
            fs::remove_dir_all(&old).or_else(|_| fs::remove_file(&old)).ok();
        }
        fs::create_dir(&inside)?;
        let mut holding = Self { folder: inside.clone(), inside };
        if has_drafts {
            let created = outside(output).find(|folder| create_private(folder).is_ok());
            holding.folder = created.ok_or_else(|| {
                io::Error::other("drafts need a temporary folder, and none can be made")
            })?;
        }
        Ok(holding)
    }

    /// Moves a waiting file or folder to `target`. Each file appears whole or not at all.
    pub(super) fn move_out(&self, path: &SitePath, target: &Path) -> io::Result<()> {
        let source = path.under(&self.folder);
        match rename(&source, target) {
            Err(error) if error.kind() == io::ErrorKind::CrossesDevices => {
                self.copy(&source, target)
            }
            moved => moved,
        }
    }

    fn copy(&self, source: &Path, target: &Path) -> io::Result<()> {
        if !source.is_dir() {
            let next = self.inside.join("next");
            return fs::copy(source, &next).and_then(|_| rename(&next, target));
        }
        fs::create_dir(target)?;
        for entry in fs::read_dir(source)? {
            let name = entry?.file_name();
            self.copy(&source.join(&name), &target.join(&name))?;
        }
        Ok(())
    }
}

impl Drop for Holding {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.folder).ok();
        fs::remove_dir_all(&self.inside).ok();
    }
}
