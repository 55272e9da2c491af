//! What a folder holds.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::base::path::SitePath;
use crate::base::problem::{Code, Problem, Span};

/// The files and folders below a folder, without hidden ones and editors' temporary files.
#[derive(Debug, Default, PartialEq)]
pub struct Listing {
    /// The files, by their paths from the site's root and not from the listed folder.
    pub files: BTreeSet<SitePath>,
    /// The folders, by their paths from the site's root.
    pub folders: BTreeSet<SitePath>,
    /// Symbolic links, whose targets can change with no event for the link.
    pub links: Vec<SitePath>,
    /// Where each of `links` led.
    pub(super) targets: Vec<Option<PathBuf>>,
    /// Whether the listed path is a folder inside the site.
    pub(super) exists: bool,
    /// What was wrong in the folder, which is reported to each reader of the listing.
    pub(super) problems: Vec<Problem>,
}

/// Whether a name is hidden, or is one that editors and file managers leave beside real files.
pub fn is_ignored(name: &str) -> bool {
    const ENDINGS: &[&str] = &["~", ".swp", ".swo", ".swx", ".tmp", ".orig", ".rej", ".bak"];
    name.starts_with('.')
        || name.starts_with("~$")
        || (name.starts_with('#') && name.ends_with('#'))
        || ENDINGS.iter().any(|ending| name.ends_with(ending))
        || name.contains("___jb_")
        // Vim creates `4913` to see whether it may write in a folder.
        || matches!(name, "4913" | "Thumbs.db" | "desktop.ini")
}

impl Listing {
    /// Lists `folder` from the disk, at any depth if `deep`. It follows only links that stay below
    /// `root`.
    pub(super) fn read(root: &Path, folder: &SitePath, deep: bool) -> Self {
        let mut listing = Self::default();
        let start = folder.under(root);
        let real = start.canonicalize();
        // Events name the real folder, whether the link is the folder itself or lies above it.
        let is_linked = match &real {
            Ok(real) => *real != start,
            Err(_) => start.ancestors().take_while(|above| *above != root).any(Path::is_symlink),
        };
        if is_linked {
            listing.links.push(folder.clone());
            listing.targets.push(real.as_ref().ok().cloned());
        }
        match real {
            Ok(real) if !real.starts_with(root) => listing.problems.push(outside(folder)),
            Ok(real) if real.is_dir() => listing.exists = true,
            Err(_) if start.is_symlink() => listing.problems.push(dead_link(folder)),
            _ => {}
        }
        if !listing.exists {
            return listing;
        }
        let walk = walkdir::WalkDir::new(&start).follow_links(true).min_depth(1);
        let mut entries = walk.max_depth(if deep { usize::MAX } else { 1 }).into_iter();
        // The folders that the walk is in, outermost first.
        let mut open = vec![folder.clone()];
        while let Some(entry) = entries.next() {
            match entry {
                Ok(entry) => {
                    open.truncate(entry.depth());
                    match listing.add(root, &open[entry.depth() - 1], &entry) {
                        Some(path) => open.push(path),
                        None if entry.file_type().is_dir() => entries.skip_current_dir(),
                        None => {}
                    }
                }
                Err(error) => listing.add_error(root, &error),
            }
        }
        listing.links.sort();
        listing.targets =
            listing.links.iter().map(|link| link.under(root).canonicalize().ok()).collect();
        listing.problems.sort_by(|a, b| a.message.cmp(&b.message));
        listing
    }

    /// Gives the path of the entry of `folder`, if it is taken.
    fn add(
        &mut self,
        root: &Path,
        folder: &SitePath,
        entry: &walkdir::DirEntry,
    ) -> Option<SitePath> {
        let name = entry.file_name();
        if is_ignored(&name.to_string_lossy()) {
            return None;
        }
        let Some(path) =
            name.to_str().map(|name| folder.join(name)).filter(|it| !it.contains('\\'))
        else {
            let shown = entry.path().strip_prefix(root).unwrap_or(entry.path()).display();
            let problem =
                Problem::error(Code::FileName, format!("`{shown}` cannot be part of a URL"));
            self.problems.push(problem.help("rename it in UTF-8, without a backslash"));
            return None;
        };
        if entry.path_is_symlink() {
            self.links.push(path.clone());
            if !entry.path().canonicalize().is_ok_and(|real| real.starts_with(root)) {
                self.problems.push(outside(&path));
                return None;
            }
        }
        let is_taken = match entry.file_type() {
            kind if kind.is_dir() => self.folders.insert(path.clone()),
            kind => kind.is_file() && self.files.insert(path.clone()),
        };
        is_taken.then_some(path)
    }

    fn add_error(&mut self, root: &Path, error: &walkdir::Error) {
        let Some(path) = error.path().and_then(|path| SitePath::below(root, path)) else { return };
        let problem = match error.io_error() {
            _ if is_ignored(path.name()) => return,
            _ if path.under(root).is_symlink() => {
                self.links.push(path.clone());
                if error.loop_ancestor().is_none() {
                    return self.problems.push(dead_link(&path));
                }
                // All that it leads to is read under its own name.
                let message =
                    format!("the link `{path}` leads to a folder above itself, and is left out");
                Problem::lint(Code::Symlink, message).help(LINK_HELP).into_warning()
            }
            Some(io) if io.kind() != std::io::ErrorKind::NotFound => {
                Problem::error(Code::Unreadable, format!("cannot list `{path}`: {io}"))
            }
            // It was deleted during the walk.
            _ => return,
        };
        self.problems.push(problem.at(Span::start_of(&path)));
    }

    /// Whether the listing is still right about `path`, which lies below its folder.
    pub(super) fn agrees(&self, root: &Path, path: &SitePath) -> bool {
        match path.under(root).symlink_metadata() {
            Ok(found) => found.is_file() && self.files.contains(path),
            Err(_) => !self.files.contains(path) && !self.folders.contains(path),
        }
    }
}

const LINK_HELP: &str = "delete the link, or point it elsewhere";

fn dead_link(path: &SitePath) -> Problem {
    Problem::lint(Code::Symlink, format!("the link `{path}` leads nowhere"))
        .at(Span::start_of(path))
        .help(LINK_HELP)
}

fn outside(path: &SitePath) -> Problem {
    super::ReadError::Outside.problem(path).at(Span::start_of(path))
}
