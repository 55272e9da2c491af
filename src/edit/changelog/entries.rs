//! Makes entries of the blocks under one heading.

use foldhash::HashSet;
use indexmap::IndexMap;

use super::blocks::{Block, BlockKind};
use super::categories::{self, Meaning, has_any};
use super::inert;
use super::outline::Part;
use super::placement::{Outlined, Places};
use super::reader::{Footnotes, Reader, as_item};
use crate::base::text::on_one_line;
use crate::input::config::{Alias, BREAKING, Config};
use crate::release::Version;

/// The blocks that belong in one entry: an item or a paragraph, with the list that it announces
/// and the code, tables and quotes that follow it.
pub(super) type Passage<'a> = Vec<&'a Block>;

/// The entries for one file of the site.
#[derive(Debug, Default)]
pub struct Entries {
    /// Where the first one starts in the changelog.
    pub start: Option<usize>,
    /// The component's version, if a heading gives it.
    pub version: Option<Version>,
    /// Their Markdown, by the position of their category in the site's list.
    by_category: IndexMap<usize, Vec<String>>,
    footnotes: Footnotes,
    /// The category, the label and the words of each passage that is not to be repeated.
    seen: HashSet<(usize, String, String)>,
}

impl Entries {
    /// How many there are.
    pub fn count(&self) -> usize {
        self.by_category.values().map(Vec::len).sum()
    }

    /// Each category's key with its entries, in the site's order.
    pub fn groups<'a>(&'a self, config: &'a Config) -> Vec<(&'a str, Vec<&'a str>)> {
        let texts = |at| Some(self.by_category.get(&at)?.iter().map(String::as_str).collect());
        let keys = config.categories.keys().enumerate();
        keys.filter_map(|(at, key)| Some((&**key, texts(at)?))).collect()
    }

    /// Adds `all` these passages of the part `at`. Each is an entry; but if their headings say more
    /// than their category does, they are one entry, which starts with those headings.
    pub(super) fn add(&mut self, reader: &mut Reader, from: &Outlined, at: usize, all: &[Passage]) {
        let (part, drops_repeats) = (&from.parts[at], from.places == Places::Entries);
        let headings = part.under.label.iter().filter_map(|at| from.parts[*at].heading);
        let headings: Vec<&Block> = headings.filter(|heading| reader.may_copy(heading)).collect();
        let label = label(reader, &headings);
        self.start.get_or_insert(all[0][0].range.start);
        // In running text, an item that comes twice is no repeated entry.
        let is_list = all.iter().all(|passage| passage[0].is_item());
        let mut labelled: IndexMap<usize, String> = IndexMap::new();
        for passage in all {
            let category = category_of(reader.site.config, part, passage);
            let mut text = joined(reader, passage);
            let may_repeat = drops_repeats && (is_list || label.is_empty());
            if text.is_empty() || (may_repeat && self.is_repeat(category, &label, &text)) {
                continue;
            }
            for block in passage.iter().chain(&headings) {
                text += &reader.footnotes(block, &mut self.footnotes);
            }
            if label.is_empty() {
                self.push(reader, category, &text);
                continue;
            }
            let entry = labelled.entry(category).or_insert_with(|| label.clone());
            match passage[0].kind {
                BlockKind::Item => entry.extend(["\n", &as_item("-", &text)]),
                _ => entry.extend(["\n\n", &text]),
            }
        }
        for (category, entry) in labelled {
            if !(drops_repeats && self.is_repeat(category, "", &entry)) {
                self.push(reader, category, &entry);
            }
        }
    }

    fn push(&mut self, reader: &Reader, category: usize, entry: &str) {
        let entry = inert::entry(entry, reader.site.config.extensions);
        self.by_category.entry(category).or_default().push(entry);
    }

    fn is_repeat(&mut self, category: usize, label: &str, text: &str) -> bool {
        !self.seen.insert((category, label.into(), on_one_line(text)))
    }
}

/// The position of the category that a passage of `part` goes under.
pub(super) fn category_of(config: &Config, part: &Part, passage: &Passage) -> usize {
    let (first, under, fallback) = (passage[0], &part.under, categories::fallback(config));
    let is_breaking = categories::is_marked_breaking(&first.words);
    let breaking = categories::like(config, BREAKING).filter(|_| is_breaking);
    let word = first.words.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty());
    let word = word.filter(|_| under.is_bare() && first.is_item());
    // Under a general heading such as `Changes`, an entry's own tag says more.
    let tag = categories::tag(&first.words).filter(|_| under.is_general(config));
    match (alias_of(config, passage), tag.or(word).and_then(|it| categories::named(config, it))) {
        (Some(Alias::Category(position)), _) => position,
        (_, Some(Meaning::Category(position))) => breaking.unwrap_or(position),
        _ => breaking.or(under.category).unwrap_or(fallback),
    }
}

/// What `[changelog.aliases]` says of a passage, by its tag or its kind of note.
pub(super) fn alias_of(config: &Config, passage: &Passage) -> Option<Alias> {
    match &passage[0].kind {
        BlockKind::Note(kind) => categories::alias(config, &format!(":::{kind}")),
        _ => categories::alias(config, categories::tag(&passage[0].words)?),
    }
}

/// The passages of a part's body.
pub(super) fn passages<'a>(reader: &Reader, body: &'a [Block]) -> Vec<Passage<'a>> {
    let mut passages: Vec<Passage> = Vec::new();
    let mut is_announced = false;
    for (at, block) in body.iter().enumerate().filter(|(_, it)| !reader.is_cited(it)) {
        match (passages.last_mut(), &block.kind) {
            (Some(last), BlockKind::Item) if is_announced => last.push(block),
            (Some(last), BlockKind::IndentedCode | BlockKind::Other) => last.push(block),
            _ => {
                let is_paragraph = block.kind == BlockKind::Paragraph;
                is_announced = is_paragraph && announces(block, &body[at + 1..]);
                passages.push(vec![block]);
            }
        }
    }
    passages
}

/// Whether the list that follows a paragraph would make no sense without it: the paragraph ends with
/// a colon, or the items are no sentences.
fn announces(paragraph: &Block, rest: &[Block]) -> bool {
    let most = if has_any(&paragraph.words, "following these below") { 8 } else { 2 };
    let is_name = |it: &Block| !it.words.ends_with('.') && it.words.split(' ').count() <= most;
    let mut items = rest.iter().take_while(|block| block.is_item()).peekable();
    paragraph.words.ends_with(':') || (items.peek().is_some() && items.all(is_name))
}

/// Whether a passage holds a list's item.
pub(super) fn has_item(passage: &[&Block]) -> bool {
    passage.iter().any(|block| block.is_item())
}

/// Whether a passage only says that there is nothing to say.
pub(super) fn is_placeholder(passage: &Passage) -> bool {
    matches!(passage[..], [only] if categories::is_placeholder(&only.words))
}

fn joined(reader: &mut Reader, passage: &Passage) -> String {
    let mut text = reader.markdown(passage[0]);
    let mut before_item = "\n";
    for block in &passage[1..] {
        match reader.markdown(block) {
            markdown if markdown.is_empty() => continue,
            markdown if text.is_empty() => text = markdown,
            markdown if block.is_item() => text.extend([before_item, &as_item("-", &markdown)]),
            markdown => text.extend(["\n\n", &markdown]),
        }
        before_item = if block.is_item() { "\n" } else { "\n\n" };
    }
    text
}

/// The headings as one bold line; empty if they have no words.
fn label(reader: &mut Reader, headings: &[&Block]) -> String {
    let mut names = Vec::new();
    for heading in headings {
        let markdown = reader.heading(heading);
        let bold = ["**", "__"].into_iter().find(|mark| markdown.starts_with(mark));
        let plain = bold.map_or(markdown.clone(), |mark| markdown.replace(mark, ""));
        names.push(plain.trim_end_matches(':').trim().to_owned());
    }
    names.retain(|name| !name.is_empty());
    let line = names.join(": ");
    if line.is_empty() || line.contains("**") { line } else { format!("**{line}**") }
}
