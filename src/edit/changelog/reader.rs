//! Turns a changelog's blocks into Markdown for the site.

use foldhash::{HashMap, HashSet};

use super::blocks::{self, Block, BlockKind};
use super::inline::{Reference, Rewrites};
use super::{Changelog, Site, clean, line_start};
use crate::base::files::{MAX_FILE_BYTES, Source};
use crate::base::memo::report;
use crate::base::problem::{Code, Problem};
use crate::base::text::on_one_line;
use crate::document::write::backticks;
use crate::edit::outside::Notes;
use crate::edit::splice::spliced;
use crate::input::myst::unclosed_fence;

/// The labels of the footnotes that one file of the site defines already.
pub(super) type Footnotes = HashSet<String>;

/// Gives the text of one changelog's blocks.
pub(super) struct Reader<'a> {
    /// The changelog.
    pub source: &'a Source,
    /// The site that the text is for.
    pub site: &'a Site<'a>,
    /// What had to be guessed, and what was left out.
    pub notes: Notes,
    /// The relative links and the roles in the text that was given, whether or not they work.
    pub references: Vec<Reference>,
    rewrites: Rewrites<'a>,
    /// The footnotes that something cites, by label.
    footnotes: HashMap<&'a str, &'a Block>,
    /// How many bytes of footnotes and headings have been copied to the entries that need them.
    copied_bytes: u64,
}

impl<'a> Reader<'a> {
    /// A reader of `changelog`, in which a footnote may be defined anywhere.
    pub(super) fn new(changelog: &'a Changelog, site: &'a Site) -> Self {
        let Changelog { source, blocks, moved, notes, .. } = changelog;
        let rewrites = Rewrites::of(&source.text, moved);
        let cited: HashSet<&str> = rewrites.citations.iter().map(|(_, label)| &**label).collect();
        let footnotes = blocks.iter().rev().filter_map(|block| match &block.kind {
            BlockKind::Footnote(label) if cited.contains(&**label) => Some((label.as_str(), block)),
            _ => None,
        });
        let footnotes = footnotes.collect();
        let (notes, references) = (notes.clone(), Vec::new());
        Self { source, site, notes, references, rewrites, footnotes, copied_bytes: 0 }
    }

    /// Whether the block is a footnote that goes with the text which cites it.
    pub(super) fn is_cited(&self, block: &Block) -> bool {
        let BlockKind::Footnote(label) = &block.kind else { return false };
        self.footnotes.get(&**label).is_some_and(|found| std::ptr::eq(*found, block))
    }

    /// A block as Markdown. An item comes without its marker.
    pub(super) fn markdown(&mut self, block: &Block) -> String {
        let (text, start) = (&self.source.text, block.range.start);
        let written = self.rewritten(block);
        let mut markdown = match block.kind {
            BlockKind::Item => blocks::item_content(text, start, &written),
            BlockKind::IndentedCode => fenced(&blocks::dedent(written.trim_end(), 4)),
            // A footnote that nothing cites would not be shown.
            BlockKind::Footnote(_) if !self.is_cited(block) => format!("\\{}", written.trim()),
            BlockKind::Other if let Some(rest) = blocks::without_details(&written) => rest,
            _ => blocks::dedent(written.trim(), start - line_start(text, start)),
        };
        if matches!(block.kind, BlockKind::Note(_) | BlockKind::Item) {
            markdown = clean::with_alerts(&markdown);
        }
        if let Some(fence) = unclosed_fence(&markdown) {
            let message = "this code fence is never closed, so all that follows it is code";
            self.warn(Code::UnclosedFence, message, block, "close it in the changelog");
            let indent = " ".repeat(fence.start - line_start(&markdown, fence.start));
            let closed = format!("{markdown}\n{indent}{}", &markdown[fence]);
            markdown = if unclosed_fence(&closed).is_none() { closed } else { fenced(&markdown) };
        }
        markdown
    }

    /// A heading's own Markdown, on one line.
    pub(super) fn heading(&mut self, block: &Block) -> String {
        let written = self.rewritten(block);
        let written = written.trim();
        let inside = match (&block.kind, written.rsplit_once('\n')) {
            (BlockKind::Heading(level), Some((text, _underline))) if *level <= 2 => text,
            (BlockKind::Heading(level), None) if *level < blocks::LABEL => {
                let text = written.trim_start_matches('#');
                // `C#` keeps its sign, and `## Title ##` does not.
                Some(text.trim_end_matches('#')).filter(|rest| rest.ends_with(' ')).unwrap_or(text)
            }
            _ => written,
        };
        on_one_line(inside)
    }

    /// The definitions of the footnotes that `block` cites and that are not yet `defined`, each
    /// after a blank line.
    pub(super) fn footnotes(&mut self, block: &Block, defined: &mut Footnotes) -> String {
        let (mut pending, mut found) = (vec![block], Vec::new());
        while let Some(citing) = pending.pop() {
            let cited = starting_in(&self.rewrites.citations, citing, |(at, _)| *at);
            let new = cited.iter().filter(|(_, label)| defined.insert(label.clone()));
            let mut new = Vec::from_iter(new.flat_map(|it| self.footnotes.get(&*it.1).copied()));
            new.retain(|footnote| self.may_copy(footnote));
            pending.extend(&new);
            found.extend(new);
        }
        found.into_iter().map(|footnote| format!("\n\n{}", self.markdown(footnote))).collect()
    }

    /// Counts one more copy of `block`. Past the limit that is an error, once, and no copy is made.
    pub(super) fn may_copy(&mut self, block: &Block) -> bool {
        let was_within = self.copied_bytes <= MAX_FILE_BYTES;
        self.copied_bytes += block.range.len() as u64;
        if was_within && self.copied_bytes > MAX_FILE_BYTES {
            let message = "the copies of headings and footnotes would be over the limit of 32 MiB";
            self.fail(Code::Limit, message, block, "split the changelog");
        }
        self.copied_bytes <= MAX_FILE_BYTES
    }

    /// The block's text with its links mended. Each that had to become text gets a warning.
    fn rewritten(&mut self, block: &Block) -> String {
        for reference in starting_in(&self.rewrites.references, block, |it| it.range.start) {
            if !reference.works {
                report(reference.warning().at(self.source.span(reference.range.clone())));
            }
            self.references.push(reference.clone());
        }
        spliced(&self.source.text, block.range.clone(), &self.rewrites.splices)
    }

    /// Reports a warning at `block`.
    pub(super) fn warn(&self, code: Code, message: impl Into<String>, block: &Block, help: &str) {
        let span = self.source.span(block.range.clone());
        report(Problem::warning(code, message).at(span).help(help));
    }

    /// Reports an error at `block`.
    pub(super) fn fail(&self, code: Code, message: impl Into<String>, block: &Block, help: &str) {
        report(Problem::error(code, message).at(self.source.span(block.range.clone())).help(help));
    }

    /// Notes what was made of `block`, unless the same has been noted before.
    pub(super) fn guess(&mut self, block: &Block, text: String) {
        self.notes.guess(block.range.start, text);
    }
}

/// The part of a list, which is in the order of the text, that starts in `block`.
fn starting_in<'a, T>(all: &'a [T], block: &Block, start: impl Fn(&T) -> usize) -> &'a [T] {
    let before = |offset| all.partition_point(|item| start(item) < offset);
    &all[before(block.range.start)..before(block.range.end)]
}

/// `code` between fences that nothing in it can close.
pub(super) fn fenced(code: &str) -> String {
    let fence = backticks(code, 3);
    format!("{fence}\n{code}\n{fence}")
}

/// `markdown` as an item of a list, with `marker` before it.
pub(super) fn as_item(marker: &str, markdown: &str) -> String {
    let indent = " ".repeat(marker.len() + 1);
    let mut lines = markdown.lines();
    let mut item = format!("{marker} {}", lines.next().unwrap_or_default());
    item.extend(lines.flat_map(|line| ["\n", if line.is_empty() { "" } else { &indent }, line]));
    item
}
