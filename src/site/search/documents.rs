//! Cuts a page into the documents that search ranks, and finds each one's terms.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use compact_str::CompactString;
use foldhash::{HashMap, HashSet};
use xxhash_rust::xxh3::xxh3_64;

use super::names::{Claim, Names};
use super::shards::WeightedTerms;
use super::stamped::StampedFile;
use super::terms;
use crate::document::Document;
use crate::document::anchors::{Heading, LabelKind};
use crate::document::write::Words;
use crate::site::index::Outline;
use crate::template::Sources;

/// The rank of a page of no release. Only the latest release's pages have a higher one.
pub const CURRENT_RANK: u8 = 7;
const DOCUMENT_BYTES: usize = 32 << 10;
/// A page with more documents keeps its text until the index is asked for. They are then made in
/// parallel, and not at all for a preview in which nobody searches.
const MOST_MADE_AT_ONCE: usize = 16;

/// A page, or a part of a long one.
pub struct SearchDocument {
    indexed: LazyLock<Indexed, Box<dyn FnOnce() -> Indexed + Send>>,
    /// From 0 to 9.
    pub(super) rank: u8,
}

struct Indexed {
    file: StampedFile,
    terms: WeightedTerms,
}

/// All that a page's documents are made from.
struct PageText {
    url: String,
    title: Arc<str>,
    text: String,
    headings: Arc<Vec<Heading>>,
    sections: Vec<Section>,
    /// Each name, its claim, and the position of its section unless it is the whole page's.
    names: Vec<(String, Claim, Option<usize>)>,
}

/// The text under one heading, or a part of that.
struct Section {
    /// Its position in the page's headings.
    heading: Option<u32>,
    /// The same for the heading above it, which tells one `Added` from another.
    parent: Option<u32>,
    text: Range<usize>,
    /// Whether a template wrote it under an `{anchor}`. Other pages may then show the same notice.
    is_notice: bool,
}

/// A section as the browser reads it: id, heading, parent, text, level, and whether it is a notice.
type Stored<'a> = (&'a str, &'a str, &'a str, &'a str, usize, bool);

fn sections(words: &Words, document: &Document) -> Vec<Section> {
    let anchors = document.labels.iter().filter(|label| label.kind == LabelKind::Anchor);
    let anchors: HashSet<&str> = anchors.map(|label| &*label.id).collect();
    let starts = words.headings.iter().map(|(range, _)| range.start).chain([words.text.len()]);
    let ends = std::iter::once(0).chain(words.headings.iter().map(|(range, _)| range.end));
    let positions =
        std::iter::once(None).chain(words.headings.iter().map(|(_, at)| Some(*at as u32)));
    let level = |at: &u32| document.headings[*at as usize].level;
    let (mut sections, mut above) = (Vec::with_capacity(words.headings.len() + 1), Vec::new());
    for ((from, to), heading) in ends.zip(starts).zip(positions) {
        above.retain(|outer| heading.is_some_and(|own| level(outer) < level(&own)));
        let parent = above.last().copied().filter(|outer| level(outer) > 1);
        let own = heading.map(|at| &document.headings[at as usize]).filter(|_| !anchors.is_empty());
        let is_notice = own.is_some_and(|own| own.is_generated && anchors.contains(&*own.id));
        let mut text = words.text[from..to].trim();
        // A heading is found even with no text under it.
        let mut is_due = heading.is_some();
        while std::mem::take(&mut is_due) || !text.is_empty() {
            let most = text.floor_char_boundary(DOCUMENT_BYTES);
            let space = (most < text.len()).then(|| text[..most].rfind(' ')).flatten();
            let cut = space.map_or(most, |at| at + 1);
            let start = text.as_ptr().addr() - words.text.as_ptr().addr();
            sections.push(Section { heading, parent, text: start..start + cut, is_notice });
            text = &text[cut..];
        }
        above.extend(heading);
    }
    sections
}

/// Cuts a page into documents of about 32 KiB of text at most.
/// Among equal matches, the page with the higher `rank`, from 0 to 9, comes first.
pub fn documents(
    sources: &Sources,
    page: &Outline,
    rank: u8,
    words: Words,
    document: &Document,
) -> Vec<SearchDocument> {
    let (sections, headings) = (sections(&words, document), document.headings.clone());
    let (url, title) = (page.output.url(), page.title.clone());
    let section_of = |heading| sections.iter().position(|it| it.heading == Some(heading as u32));
    let names = Names::of(sources, page, document, rank >= CURRENT_RANK).0.into_iter();
    let names = names.map(|(name, to)| (name, to.claim, to.heading.and_then(section_of))).collect();
    let page = Arc::new(PageText { url, title, text: words.text, headings, sections, names });
    let (mut documents, mut start) = (Vec::new(), 0);
    while start < page.sections.len() {
        let mut bytes = 0;
        let fits = |section: &&Section| {
            bytes += section.text.len()
                + page.heading(section.heading).map_or(0, |own| own.text.len())
                + 16;
            bytes <= DOCUMENT_BYTES
        };
        let end = start + page.sections[start..].iter().take_while(fits).count().max(1);
        let page = page.clone();
        let indexed = LazyLock::new(Box::new(move || page.index(start..end)) as Box<_>);
        documents.push(SearchDocument { indexed, rank });
        start = end;
    }
    if documents.len() <= MOST_MADE_AT_ONCE {
        documents.iter().for_each(SearchDocument::prepare);
    }
    documents
}

impl PageText {
    fn heading(&self, position: Option<u32>) -> Option<&Heading> {
        position.map(|at| &self.headings[at as usize])
    }

    fn index(&self, range: Range<usize>) -> Indexed {
        #[derive(serde::Serialize)]
        struct File<'a> {
            url: &'a str,
            title: &'a str,
            sections: Vec<Stored<'a>>,
        }
        let sections = Vec::from_iter(self.sections[range.clone()].iter().map(|section| {
            let (heading, parent) = (self.heading(section.heading), self.heading(section.parent));
            (
                heading.map_or("", |heading| &heading.id),
                heading.map_or("", |heading| &heading.text),
                parent.map_or("", |parent| &parent.text),
                &self.text[section.text.clone()],
                heading.map_or(1, |heading| heading.level),
                section.is_notice,
            )
        }));
        let mut terms = weighted_terms(&self.title, &sections);
        for (name, claim, section) in &self.names {
            if range.contains(&section.unwrap_or(0)) {
                let section = section.map(|at| (at - range.start).to_string()).unwrap_or_default();
                terms.push((["=", name, "=", &section].concat().into(), *claim as u8));
            }
        }
        let file = StampedFile::new(&File { url: &self.url, title: &self.title, sections });
        Indexed { file, terms: WeightedTerms::new(&terms) }
    }
}

/// A term's weight is the logarithm of how often it occurs, plus a bonus for being in a heading or
/// the title. The tail of a word earns half of what a whole word does.
fn weighted_terms(title: &str, sections: &[Stored]) -> Vec<(CompactString, u8)> {
    // Most words repeat, so each is counted first and cut into terms once.
    let mut chunks: HashMap<&str, (u8, u8)> =
        HashMap::with_capacity_and_hasher(1024, Default::default());
    let texts = sections.iter().flat_map(|(_, heading, _, text, ..)| [(*heading, 8), (*text, 0)]);
    for (text, bonus) in texts.chain([(title, 18)]) {
        for chunk in text.split_ascii_whitespace() {
            let (count, best) = chunks.entry(chunk).or_default();
            (*count, *best) = (count.saturating_add(1), bonus.max(*best));
        }
    }
    // Each term is known by its hash, and has its position in `terms`.
    let mut points: HashMap<u64, (u32, u8, u8)> =
        HashMap::with_capacity_and_hasher(chunks.len() * 3 / 2, Default::default());
    let mut terms = Vec::with_capacity(chunks.len() * 3 / 2);
    for (chunk, (count, bonus)) in chunks {
        terms::each_term(chunk, &mut |term, is_whole| {
            let (earned, bonus) =
                if is_whole { (count.saturating_mul(2), bonus) } else { (count, bonus / 2) };
            let (_, sum, best) = points.entry(xxh3_64(term.as_bytes())).or_insert_with(|| {
                terms.push((term.into(), 0));
                (terms.len() as u32 - 1, 0, 0)
            });
            (*sum, *best) = (sum.saturating_add(earned), bonus.max(*best));
        });
    }
    for (at, sum, bonus) in points.into_values() {
        terms[at as usize].1 = sum.ilog2() as u8 + bonus;
    }
    terms
}

impl SearchDocument {
    /// Finds its terms and packs its text, unless that has been done.
    pub(super) fn prepare(&self) {
        LazyLock::force(&self.indexed);
    }

    /// The file with its text.
    pub(super) fn file(&self) -> &StampedFile {
        &self.indexed.file
    }

    /// Its terms, with their weights.
    pub(super) fn terms(&self) -> &WeightedTerms {
        &self.indexed.terms
    }
}
