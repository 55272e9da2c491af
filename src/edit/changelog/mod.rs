//! Reads a changelog as projects write them, in two steps.
//!
//! First each heading gets one role: `sections` finds the releases, and `outline` the components
//! and categories within each. Then `placement` puts each block in an entry or on a page, or notes
//! why it is left out. `selection` says which parts `import` wants, and `history` takes them all
//! for `backfill`: `targets` gives each section its release, and `doubts` stops where that is unclear.

mod blocks;
mod categories;
mod clean;
mod doubts;
mod entries;
mod history;
mod inert;
mod inline;
mod listed;
mod outline;
mod page;
mod placement;
mod reader;
mod sections;
mod selection;
mod site;
mod tables;
mod targets;
mod title;

pub use categories::has_any;
use foldhash::HashMap;
pub use history::{History, PastRelease, anchor_key};
pub use inline::Reference;
pub use placement::{Content, SAYS_NOTHING};
pub use selection::{Import, Wanted};
pub use site::Site;
pub use tables::tables_in;
pub use targets::Target;
pub use title::Title;

use super::outside::Notes;
use crate::base::files::Source;
use crate::base::text::range_in;
use crate::input::data::Node;
use blocks::Block;

/// A changelog, made ready to be read.
pub struct Changelog {
    /// The text that problems refer to. Each line has the number that it has in the file.
    pub source: Source,
    /// The links and roles that do not work in the site as they are written, by where they start.
    /// Each has another address, or becomes text.
    pub moved: HashMap<usize, Option<String>>,
    blocks: Vec<Block>,
    front_matter: Node,
    /// What was left out of the text.
    notes: Notes,
}

impl Changelog {
    /// Takes out what is no content, and cuts the rest into blocks.
    pub fn new(file: &Source) -> Self {
        let (text, front_matter, left_out) = clean::cleaned(file);
        let (text, blocks) = listed::with_headings(text);
        let starts = Vec::from_iter(text.split('\n').map(|line| range_in(&text, line).start));
        let mut notes = Notes::default();
        for (line, reason) in left_out {
            notes.leave_out(starts[line.min(starts.len() - 1)], reason);
        }
        let source = Source { path: file.path.clone(), text };
        Self { source, moved: HashMap::default(), blocks, front_matter, notes }
    }
}

/// Whether `word` is one of `list`, which has spaces between its words, in any letter case.
fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|other| other.eq_ignore_ascii_case(word))
}

fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |end| end + 1)
}
