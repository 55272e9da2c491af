//! The search index, split so that a query fetches little of it.
//!
//! | File under `_search/` | Holds |
//! |---|---|
//! | `index.js` | the first term of each shard, each document's rank, and the other files' stamps |
//! | `w/N.js` | a shard: sorted lines of a term, a tab and its postings |
//! | `t/N.js` | document N: a page or a part of a long one, with its sections' text |
//!
//! A posting is the distance from the document before, in base 36, then a weight from `A` to `Z`.
//! The browser finds documents through the shards, then finds the sections in their text.
//!
//! Each of a page's [`names`] is a term too: `=NAME=`, and then the position of its section in the
//! document, or nothing for the page's top. Its weight is the strength of the claim.
//!
//! A stamp is a short hash of a file's content, and the file holds its own. If the index has
//! another, the site has been published again since the browser fetched it.

mod documents;
mod names;
mod shards;
mod stamped;
mod terms;

use std::sync::{Arc, OnceLock};

use bytes::Bytes;
pub use documents::{CURRENT_RANK, SearchDocument, documents};
use foldhash::HashMap;
use rayon::prelude::*;

use crate::base::path::SitePath;
use crate::site::output::script::data_script;
use shards::shards;
use stamped::StampedFile;

/// The folder of the output that holds the search index.
pub const FOLDER: &str = "_search";

/// The index of one build. Its files are made when they are first asked for.
#[derive(Default)]
pub struct Search {
    /// Its folder in the output.
    pub folder: SitePath,
    pages: Vec<Arc<[SearchDocument]>>,
    files: OnceLock<HashMap<SitePath, Bytes>>,
}

impl Search {
    /// Takes each page's documents, which are numbered in the order given. `root` is the folder of
    /// their language.
    pub fn new(root: &SitePath, pages: Vec<Arc<[SearchDocument]>>) -> Self {
        Self { folder: root.join(FOLDER), pages, files: OnceLock::new() }
    }

    /// The index's files, by their paths in the output. The first call makes them, which may be
    /// slow.
    pub fn files(&self) -> &HashMap<SitePath, Bytes> {
        // Not `get_or_init`: a thread that waits on parallel work may be handed this call again.
        if self.files.get().is_none() {
            self.files.set(self.make_files()).ok();
        }
        self.files.get_or_init(HashMap::default)
    }

    fn make_files(&self) -> HashMap<SitePath, Bytes> {
        let documents: Vec<&SearchDocument> =
            self.pages.iter().flat_map(|page| page.iter()).collect();
        documents.par_iter().for_each(|document| document.prepare());
        let pack = |(first, lines): (String, String)| (first, StampedFile::new(&lines));
        let (firsts, words): (Vec<_>, Vec<_>) =
            shards(&documents).into_par_iter().map(pack).unzip();
        let texts = documents.iter().map(|document| document.file());
        let (mut files, mut stamps) = (HashMap::default(), serde_json::Map::new());
        for (folder, group) in [("t", Vec::from_iter(texts)), ("w", Vec::from_iter(&words))] {
            let all: String = group.iter().map(|file| &*file.stamp).collect();
            stamps.insert(folder.into(), all.into());
            for (at, file) in group.into_iter().enumerate() {
                let path = self.folder.join(&format!("{folder}/{at}.js"));
                files.insert(path, file.script.clone());
            }
        }
        let index = serde_json::json!({
            "format": 2,
            "stamps": stamps,
            "shards": firsts,
            "ranks": documents.iter().map(|document| char::from(b'0' + document.rank)).collect::<String>(),
        });
        files.insert(self.folder.join("index.js"), data_script(&index));
        files
    }
}
