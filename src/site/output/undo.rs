//! Remembers each change that publishing makes to the output, so that a failure can take them back.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

/// The changes so far, oldest first: each path, and where its old file is kept if it had one.
pub(super) struct Undo<'a> {
    /// A folder on the output's file system, which is deleted after the build.
    keep_in: &'a Path,
    changes: Vec<(PathBuf, Option<PathBuf>)>,
}

impl<'a> Undo<'a> {
    pub(super) fn new(keep_in: &'a Path) -> Self {
        Self { keep_in, changes: Vec::new() }
    }

    /// No file of a site has such a name.
    fn next_name(&self) -> PathBuf {
        self.keep_in.join(format!(".old-{}", self.changes.len()))
    }

    /// Runs `write`, which makes or replaces `target`. The old file stays in its place until then, so
    /// that a kill leaves one or the other.
    pub(super) fn replace(
        &mut self,
        target: &Path,
        write: impl FnOnce() -> io::Result<()>,
    ) -> io::Result<()> {
        let kept = self.next_name();
        match target.symlink_metadata() {
            Ok(found) if !found.is_dir() => {
                fs::hard_link(target, &kept).or_else(|_| fs::copy(target, &kept).map(drop))?;
                write()?;
                self.changes.push((target.to_owned(), Some(kept)));
                return Ok(());
            }
            Ok(_) => fs::remove_dir(target)?,
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }
        // A folder that is copied may fail halfway.
        self.changes.push((target.to_owned(), None));
        write()
    }

    /// Deletes a file.
    pub(super) fn delete(&mut self, target: &Path) -> io::Result<()> {
        let kept = self.next_name();
        rename(target, &kept)?;
        self.changes.push((target.to_owned(), Some(kept)));
        Ok(())
    }

    /// Puts everything back, newest first. It stops at a failure, which leaves the output as a kill would.
    pub(super) fn take_back(self) -> io::Result<()> {
        for (target, kept) in self.changes.into_iter().rev() {
            match (kept, target.symlink_metadata()) {
                (Some(kept), _) => {
                    target.parent().map_or(Ok(()), fs::create_dir_all)?;
                    rename(&kept, &target)?
                }
                (None, Ok(found)) if found.is_dir() => fs::remove_dir_all(&target)?,
                (None, Ok(_)) => fs::remove_file(&target)?,
                (None, Err(_)) => {}
            }
        }
        Ok(())
    }
}

/// On Windows a rename fails for a moment while a scanner or an indexer holds the file.
pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    const SHARING_VIOLATION: i32 = 32;
    let is_held = |error: &io::Error| {
        error.kind() == io::ErrorKind::PermissionDenied
            || error.raw_os_error() == Some(SHARING_VIOLATION)
    };
    for wait in [10, 50, 200, 1000] {
        match fs::rename(from, to) {
            Err(error) if cfg!(windows) && is_held(&error) => {
                std::thread::sleep(std::time::Duration::from_millis(wait))
            }
            done => return done,
        }
    }
    fs::rename(from, to)
}
