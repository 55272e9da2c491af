//! The one door to the site's files.
//!
//! It confines paths to the site, applies the size limit, decodes text, and records who read
//! what, misses included. Between builds it keeps no file's content: only enough to tell later
//! whether it changed.

mod decode;
mod folder_lock;
mod guard;
mod listing;
mod private;
mod refresh;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::Metadata;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

pub use decode::{
    Source, encoding_named, is_workbook, merge_markers, refuse_merge_markers, shown,
    unresolved_merge,
};
pub use folder_lock::{FolderLock, inode};
pub use guard::{Guard, Secret};
pub use listing::{Listing, is_ignored};
pub use private::private_folder;
pub use refresh::Changes;

use crate::base::memo::{Signal, lock, report};
use crate::base::path::SitePath;
use crate::base::problem::{Code, Problem};
use crate::base::reuse::Reuse;

/// The size limit for a file that is read as text. Files that are only copied have none.
pub const MAX_FILE_BYTES: u64 = 32 << 20;

/// Some file systems round times to two seconds, so a younger time proves nothing.
const CLOCK_GRAIN: Duration = Duration::from_secs(3);

/// Why a file of the site could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ReadError {
    /// Nothing exists at the path.
    Missing,
    /// The path, or a link on it, leads out of the site's folder.
    Outside,
    /// It is a folder, or something else that is not a regular file.
    NotAFile,
    /// It is larger than [`MAX_FILE_BYTES`].
    TooLarge,
    /// Its bytes are not text. The problem is placed at the first bad line.
    NotText(Problem),
    /// It is a draft's, and this view is for what is published.
    Secret(Secret),
    /// Any other failure, in the system's words.
    Io(String),
}

impl ReadError {
    /// The error to show for `path`. It has no location, unless the fault is within the file.
    pub fn problem(&self, path: &str) -> Problem {
        match self {
            Self::Missing => Problem::error(Code::MissingFile, format!("`{path}` does not exist")),
            Self::Outside => {
                Problem::error(Code::OutsideSite, format!("`{path}` leads outside the site"))
                    .help("only files below the folder that holds book.toml can be read")
            }
            Self::NotAFile => Problem::error(Code::MissingFile, format!("`{path}` is not a file")),
            Self::TooLarge => {
                let message = format!("`{path}` is over the limit of 32 MiB for a file");
                Problem::error(Code::Limit, message).help("split it into smaller files")
            }
            Self::NotText(problem) => problem.clone(),
            Self::Secret(secret) => {
                let why = match secret {
                    Secret::Whole(why) => why.clone(),
                    Secret::Part => format!("a part of `{path}` is about a draft"),
                };
                Problem::error(Code::Draft, format!("{why}, and this page is not"))
                    .help("give the page `draft: true`, or move the text to a published file")
            }
            Self::Io(why) => {
                Problem::error(Code::Unreadable, format!("cannot read `{path}`: {why}"))
            }
        }
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Self::Missing,
            _ => Self::Io(error.to_string()),
        }
    }
}

/// What the file system says of a file without reading it.
#[derive(Clone, Debug, PartialEq)]
struct Stamp {
    real: PathBuf,
    len: u64,
    modified: Option<SystemTime>,
    /// Set on Unix, where it reveals a rewrite that kept the length and the time.
    status_changed: Option<(i64, i64)>,
}

struct SeenFile {
    signal: Signal,
    /// The hash of its bytes, or why there are none. `None` if two reads disagreed.
    content: Option<Result<u64, ReadError>>,
    /// Present once the file is old enough for an equal stamp to mean equal bytes.
    stamp: Option<Stamp>,
}

#[derive(Default)]
struct Seen {
    files: BTreeMap<SitePath, SeenFile>,
    /// Files reached through a link, whose events come under another name.
    unwatchable: BTreeSet<SitePath>,
    /// Files that were read with no named encoding, and were not text.
    not_text: BTreeSet<SitePath>,
}

type Listings = BTreeMap<(SitePath, bool), (Signal, Arc<Listing>)>;

/// Reads a site's files and folders, and records each read so that a change makes its readers
/// stale.
#[derive(derive_more::Deref)]
pub struct Files {
    #[deref(forward)]
    shared: Arc<Shared>,
    /// Set in a view for what is published.
    guard: Option<Guard>,
}

/// What all the views of one site's files have in common.
#[derive(Default)]
pub struct Shared {
    root: PathBuf,
    seen: Mutex<Seen>,
    listings: Mutex<Listings>,
    /// Every folder in which a change could matter.
    folders: Mutex<BTreeSet<SitePath>>,
    /// The folders that no link leads to, as found since changes were last looked for.
    plain_folders: Mutex<foldhash::HashSet<SitePath>>,
    /// Edits that are being tried, or that an editor has not saved; `None` for a file to be removed.
    overlaid: Mutex<BTreeMap<SitePath, Option<Vec<u8>>>>,
    /// What one language has read, and has made of that, for the others.
    pub reuse: Arc<Reuse>,
}

impl SeenFile {
    /// `named` says that an event named this very file, so its stamp is not trusted.
    fn is_current(&mut self, files: &Files, path: &SitePath, named: bool) -> bool {
        let stamp = files.stamp(path);
        if !named && self.stamp.is_some() && self.stamp.as_ref() == stamp.as_ref().ok() {
            return true;
        }
        self.stamp = stamp.clone().ok().filter(Stamp::is_settled);
        self.content == Some(stamp.and_then(|stamp| hash_file(&stamp.real)))
    }
}

impl Stamp {
    fn is_settled(&self) -> bool {
        self.modified.and_then(|time| time.elapsed().ok()).is_some_and(|age| age > CLOCK_GRAIN)
    }
}

/// The XXH3 hash of a file's bytes, which are never all in memory at once.
pub fn hash_file(path: &Path) -> Result<u64, ReadError> {
    let mut hash = xxhash_rust::xxh3::Xxh3::new();
    io::copy(&mut std::fs::File::open(path)?, &mut hash)?;
    Ok(hash.digest())
}

impl Files {
    /// Opens the site whose folder is `root`. Fails if that does not exist.
    pub fn new(root: &Path) -> io::Result<Self> {
        let shared = Shared { root: root.canonicalize()?, ..Shared::default() };
        Ok(Self { shared: Arc::new(shared), guard: None })
    }

    /// The site's folder, as an absolute path with its links resolved.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Makes a text file seem to hold `bytes`, or with `None` to be gone. Its readers go stale, as if
    /// it had been saved.
    pub fn overlay(&self, path: SitePath, bytes: Option<Vec<u8>>) {
        let is_removal = bytes.is_none();
        let is_first = lock(&self.overlaid).insert(path.clone(), bytes).is_none();
        self.forget(&path, is_removal || is_first);
    }

    /// Lets the file on the disk count again.
    pub fn end_overlay(&self, path: &SitePath) {
        lock(&self.overlaid).remove(path);
        self.forget(path, true);
    }

    fn overlaid(&self, path: &SitePath) -> Option<Result<Vec<u8>, ReadError>> {
        Some(match lock(&self.overlaid).get(path)? {
            Some(bytes) if bytes.len() as u64 > MAX_FILE_BYTES => Err(ReadError::TooLarge),
            bytes => bytes.clone().ok_or(ReadError::Missing),
        })
    }

    /// Reads and decodes a text file, and records the read even if it fails.
    pub fn read(&self, path: &SitePath) -> Result<Source, ReadError> {
        self.read_as(path, None)
    }

    /// The same, in the encoding that a directive names, if it does. See [`encoding_named`].
    pub fn read_as(
        &self,
        path: &SitePath,
        encoding: Option<&'static encoding_rs::Encoding>,
    ) -> Result<Source, ReadError> {
        let bytes = self.bytes(path)?;
        let source = Source::decode_as(path, &bytes, encoding.unwrap_or(encoding_rs::UTF_8));
        if source.is_err() && encoding.is_none() {
            lock(&self.seen).not_text.insert(path.clone());
        }
        source.map_err(ReadError::NotText)
    }

    /// The files that [`Files::read`] has refused for their encoding.
    pub fn not_text(&self) -> BTreeSet<SitePath> {
        lock(&self.seen).not_text.clone()
    }

    /// Reads a file that is not text, and records the read even if it fails.
    pub fn bytes(&self, path: &SitePath) -> Result<Vec<u8>, ReadError> {
        // The read comes first, so that a refusal too is looked at again when the file changes.
        let overlaid = self.overlaid(path).inspect(|bytes| {
            self.record(
                path,
                None,
                bytes.as_deref().map(xxhash_rust::xxh3::xxh3_64).map_err(Clone::clone),
            )
        });
        let bytes = overlaid.unwrap_or_else(|| self.bytes_on_disk(path))?;
        self.admit(path).map(|()| bytes)
    }

    fn bytes_on_disk(&self, path: &SitePath) -> Result<Vec<u8>, ReadError> {
        // So every language of one build is made from the same bytes.
        let (stamp, bytes) = self.reuse.get(&[path], || {
            let stamp = self.stamp(path);
            (stamp.clone(), stamp.and_then(|stamp| read_bytes(&stamp)))
        });
        let hash = match (&bytes, &stamp) {
            (Ok(bytes), _) => Ok(xxhash_rust::xxh3::xxh3_64(bytes)),
            (Err(ReadError::TooLarge), Ok(stamp)) => hash_file(&stamp.real),
            (Err(error), _) => Err(error.clone()),
        };
        self.record(path, stamp.ok(), hash);
        bytes
    }

    /// Like [`Files::read`], with a hint at a similar name if the file is missing.
    pub fn require(&self, path: &SitePath) -> Result<Source, Problem> {
        self.read(path).map_err(|error| self.explain(path, &error))
    }

    /// The problem for a failed read of `path`, with a hint at a similar name if it is missing.
    pub fn explain(&self, path: &SitePath, error: &ReadError) -> Problem {
        let problem = error.problem(path);
        if *error != ReadError::Missing {
            return problem;
        }
        let (siblings, _) = crate::base::memo::capture(|| self.list(&path.parent()));
        let problem = problem.help("check the path, or create the file");
        problem.suggest(path.name(), siblings.files.iter().map(SitePath::name))
    }

    /// Reads a text file without recording it, to show a line of it.
    pub fn peek(&self, path: &SitePath) -> Option<String> {
        self.admit(path).ok()?;
        let on_disk = || read_bytes(&self.stamp(path)?);
        Some(shown(&self.overlaid(path).unwrap_or_else(on_disk).ok()?))
    }

    /// The real path and the hash of a file that is to be copied, whatever its size.
    pub fn asset(&self, path: &SitePath) -> Result<(PathBuf, u64), ReadError> {
        let found = self.hashed(path)?;
        self.admit(path).map(|()| found)
    }

    fn hashed(&self, path: &SitePath) -> Result<(PathBuf, u64), ReadError> {
        let stamp = self.stamp(path);
        let hash = stamp.clone().and_then(|stamp| hash_file(&stamp.real));
        self.record(path, stamp.clone().ok(), hash.clone());
        Ok((stamp?.real, hash?))
    }

    /// What lies directly in `folder`. A missing folder is empty.
    pub fn list(&self, folder: &SitePath) -> Arc<Listing> {
        self.admitted(self.listing(folder, false))
    }

    /// What lies in `folder` at any depth.
    pub fn walk(&self, folder: &SitePath) -> Arc<Listing> {
        self.admitted(self.listing(folder, true))
    }

    /// Whether the build has read this file, and found it.
    pub fn has_read(&self, path: &SitePath) -> bool {
        lock(&self.seen).files.get(path).is_some_and(|file| !matches!(file.content, Some(Err(_))))
    }

    /// The folders to watch, or `None` if their number is still `known`. The set only grows.
    pub fn folders_if_more_than(&self, known: usize) -> Option<BTreeSet<SitePath>> {
        let folders = lock(&self.folders);
        (folders.len() != known).then(|| folders.clone())
    }

    fn listing(&self, folder: &SitePath, deep: bool) -> Arc<Listing> {
        let (key, mut listings) = ((folder.clone(), deep), lock(&self.listings));
        if !listings.contains_key(&key) {
            // Other threads need not wait for the disk.
            drop(listings);
            let listing = Arc::new(self.read_listing(folder, deep));
            listings = lock(&self.listings);
            listings.entry(key.clone()).or_insert((Signal::default(), listing));
        }
        let (signal, listing) = &listings[&key];
        signal.read();
        listing.problems.iter().cloned().for_each(report);
        listing.clone()
    }

    fn read_listing(&self, folder: &SitePath, deep: bool) -> Listing {
        let mut listing = Listing::read(&self.root, folder, deep);
        let is_listed = |path: &SitePath| {
            path.inside(folder)
                .is_some_and(|rest| !rest.is_empty() && (deep || !rest.contains('/')))
        };
        // Paths are ordered as text, so those inside the folder stand together.
        let start =
            SitePath::new(if folder.is_empty() { String::new() } else { format!("{folder}/") });
        let overlaid = lock(&self.overlaid);
        for (path, bytes) in
            overlaid.range(start.clone()..).take_while(|(path, _)| path.starts_with(&*start))
        {
            if bytes.is_none() {
                listing.files.remove(path);
                continue;
            }
            listing.folders.extend(path.ancestors().filter(is_listed));
            listing.files.extend(Some(path.clone()).filter(is_listed));
        }
        drop(overlaid);
        self.watch(folder.clone());
        if deep {
            lock(&self.folders).extend(listing.folders.iter().cloned());
        }
        listing
    }

    fn watch(&self, folder: SitePath) {
        let mut folders = lock(&self.folders);
        if !folders.contains(&folder) {
            folders.extend(folder.ancestors());
            folders.insert(folder);
        }
    }

    fn locate(&self, path: &SitePath) -> Result<PathBuf, ReadError> {
        let real = path.under(&self.root).canonicalize()?;
        if real.starts_with(&self.root) { Ok(real) } else { Err(ReadError::Outside) }
    }

    /// A file that no link leads to. Resolving a path takes a system call for each of its names, so
    /// that is done once for the folder. Elsewhere than on Linux it also corrects the letter case.
    fn plain_file(&self, path: &SitePath) -> Option<(PathBuf, Metadata)> {
        let folder = cfg!(target_os = "linux").then(|| path.parent())?;
        if !lock(&self.plain_folders).contains(&folder) {
            self.locate(&folder).ok().filter(|real| *real == folder.under(&self.root))?;
            lock(&self.plain_folders).insert(folder);
        }
        let real = path.under(&self.root);
        let found = real.symlink_metadata().ok().filter(Metadata::is_file)?;
        Some((real, found))
    }

    fn stamp(&self, path: &SitePath) -> Result<Stamp, ReadError> {
        let (real, found) = match self.plain_file(path) {
            Some(found) => found,
            None => self.locate(path).and_then(|real| Ok((real.clone(), real.metadata()?)))?,
        };
        if !found.is_file() {
            return Err(ReadError::NotAFile);
        }
        #[cfg(unix)]
        let status_changed = {
            use std::os::unix::fs::MetadataExt;
            Some((found.ctime(), found.ctime_nsec()))
        };
        #[cfg(not(unix))]
        let status_changed = None;
        Ok(Stamp { real, len: found.len(), modified: found.modified().ok(), status_changed })
    }

    fn record(&self, path: &SitePath, stamp: Option<Stamp>, content: Result<u64, ReadError>) {
        let is_link = |path: SitePath| path.under(&self.root).is_symlink();
        let direct = match &stamp {
            Some(stamp) => stamp.real.as_os_str() == path.under(&self.root).as_os_str(),
            None => !path.ancestors().chain([path.clone()]).any(is_link),
        };
        self.watch(path.parent());
        let mut seen = lock(&self.seen);
        let file = seen.files.entry(path.clone()).or_insert_with(|| SeenFile {
            signal: Signal::default(),
            content: Some(content.clone()),
            stamp: stamp.filter(Stamp::is_settled),
        });
        file.signal.read();
        let torn = file.content != Some(content);
        if torn {
            (file.content, file.stamp) = (None, None);
        }
        if torn || !direct {
            seen.unwatchable.insert(path.clone());
        }
    }
}

fn read_bytes(stamp: &Stamp) -> Result<Vec<u8>, ReadError> {
    if stamp.len > MAX_FILE_BYTES {
        return Err(ReadError::TooLarge);
    }
    // Through `take`, the file is not asked for its length again.
    let mut bytes = Vec::with_capacity(stamp.len as usize + 1);
    std::fs::File::open(&stamp.real)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES { Err(ReadError::TooLarge) } else { Ok(bytes) }
}
