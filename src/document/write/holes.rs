//! A page's HTML before the rest of the site is known.
//!
//! A page is read once. What depends on other pages, such as a link's address, is left as a [`Hole`].

use std::collections::BTreeSet;
use std::sync::Arc;

use super::entries::push_joined;
use crate::base::text::escape_into;
use crate::document::Link;
use crate::release::WrittenEntries;

/// A page is packed in pieces of about this size, so that a long one is never whole in memory.
const CHUNK_BYTES: usize = 48 << 10;
/// About the most that fills a hole.
const HOLE_BYTES: usize = 80;

/// A place in the HTML that only the site's index can fill.
#[derive(Clone, Debug)]
pub enum Hole {
    /// A whole attribute: its name, such as `href`, and the link that gives its value.
    Address(&'static str, Arc<Link>),
    /// The title of what a link leads to.
    Title(Arc<Link>),
    /// A toctree, by its position in the page.
    Toctree(usize),
    /// The end of the page's title, after which the layout may put its date.
    AfterTitle,
}

/// What stands between two pieces of markup.
#[derive(Debug)]
enum Gap {
    Hole(Hole),
    /// HTML that other pages share.
    Entries(Arc<WrittenEntries>),
    /// HTML that is kept for the next build, and is not packed.
    Kept(Arc<Html>),
}

/// A stretch of a page's markup, compressed, and the gaps in it.
#[derive(Debug)]
struct Chunk {
    packed: Box<[u8]>,
    length: usize,
    gaps: Box<[(usize, Gap)]>,
}

/// HTML with its holes.
#[derive(Debug, Default)]
pub struct Html {
    /// Whether it waits for the site's index, and so is to take little memory.
    pub(super) packs: bool,
    /// The start of a long page.
    chunks: Vec<Chunk>,
    /// The rest.
    pub(super) text: String,
    gaps: Vec<(usize, Gap)>,
    /// About how much the gaps will add.
    gap_bytes: usize,
    sizes: BTreeSet<String>,
    /// Whether it has anything that only the stylesheet of extras styles.
    pub(super) has_extras: bool,
}

impl Html {
    /// Appends markup as it is.
    pub(super) fn push(&mut self, markup: &str) {
        self.text.push_str(markup);
    }

    /// Appends text, so that it stays text.
    pub(super) fn escaped(&mut self, text: &str) {
        escape_into(&mut self.text, text);
    }

    /// Writes ` name="value"`.
    pub(super) fn attribute(&mut self, name: &str, value: &str) {
        self.text.extend([" ", name, "=\""]);
        self.escaped(value);
        self.text.push('"');
    }

    /// Writes an element that holds only `text`.
    pub(super) fn element(&mut self, tag: &str, attributes: &[(&str, &str)], text: &str) {
        self.text.extend(["<", tag]);
        attributes.iter().for_each(|(name, value)| self.attribute(name, value));
        self.text.push('>');
        self.escaped(text);
        self.text.extend(["</", tag, ">"]);
    }

    /// Writes CSS declarations as `data-style`, for a stylesheet to apply. Unlike a `style`
    /// attribute, that works under a strict Content-Security-Policy.
    pub(super) fn size(&mut self, declarations: &str) {
        self.attribute("data-style", declarations);
        self.sizes.insert(declarations.to_owned());
    }

    /// Leaves a hole here.
    pub(super) fn hole(&mut self, hole: Hole) {
        self.gap_bytes += HOLE_BYTES;
        self.gaps.push((self.text.len(), Gap::Hole(hole)));
    }

    /// Appends HTML that is kept, without copying it.
    pub(super) fn kept(&mut self, kept: Arc<Html>) {
        self.gap_bytes += kept.text.len() + kept.gap_bytes;
        self.gaps.push((self.text.len(), Gap::Kept(kept)));
    }

    /// Appends entries that are written already. If it packs, they are not copied.
    pub(super) fn entries(&mut self, entries: &Arc<WrittenEntries>) {
        if !self.packs {
            return push_joined(&mut self.text, entries);
        }
        self.gap_bytes += entries.html.len();
        self.gaps.push((self.text.len(), Gap::Entries(entries.clone())));
    }

    /// The whole text, of which none has been packed, with each hole written by `fill`.
    pub fn fill(self, mut fill: impl FnMut(&Hole, &mut String)) -> String {
        if self.gaps.is_empty() {
            return self.text;
        }
        let mut out = String::with_capacity(self.text.len() + self.gap_bytes);
        push_filled(&mut out, &self.text, &self.gaps, &mut fill);
        out
    }

    /// Packs what has been written, if there is enough of it.
    pub(super) fn pack_if_long(&mut self) {
        if self.packs && self.text.len() >= CHUNK_BYTES {
            self.pack_chunk();
        }
    }

    fn pack_chunk(&mut self) {
        let packed = lz4_flex::compress(self.text.as_bytes()).as_slice().into();
        let gaps = self.gaps.drain(..).collect();
        self.chunks.push(Chunk { packed, length: self.text.len(), gaps });
        self.text.clear();
    }

    /// The same in less memory.
    pub fn pack(mut self) -> PackedHtml {
        self.pack_chunk();
        PackedHtml {
            room: self.gap_bytes + self.chunks.iter().map(|chunk| chunk.length).sum::<usize>(),
            chunks: self.chunks.into(),
            sizes: self.sizes.into_iter().collect(),
            has_extras: self.has_extras,
        }
    }
}

/// Every page's HTML is kept until the site's index is known, which would be most of a build's
/// memory. LZ4 makes it a third of the size, in a few percent of the time that the page took.
#[derive(Debug, Default)]
pub struct PackedHtml {
    chunks: Box<[Chunk]>,
    /// About its length once it is filled.
    pub room: usize,
    /// The value of each `data-style` attribute, once. None has a quote, a brace or a comment.
    pub sizes: Vec<String>,
    /// Whether it has math, badges or the like, whose stylesheet other pages do without.
    pub has_extras: bool,
}

impl PackedHtml {
    /// The links whose addresses are left open.
    pub fn links(&self) -> impl Iterator<Item = &Link> {
        let gaps = self.chunks.iter().flat_map(|chunk| &chunk.gaps);
        let gaps = gaps.flat_map(|own| match own {
            (_, Gap::Kept(kept)) => &kept.gaps[..],
            _ => std::slice::from_ref(own),
        });
        gaps.filter_map(|(_, gap)| match gap {
            Gap::Hole(Hole::Address(_, link)) => Some(&**link),
            _ => None,
        })
    }

    /// `out` with the whole text after it, in which each hole is written by `fill`.
    pub fn fill(&self, mut out: String, mut fill: impl FnMut(&Hole, &mut String)) -> String {
        out.reserve(self.room);
        let mut bytes = vec![0; self.chunks.iter().map(|chunk| chunk.length).max().unwrap_or(0)];
        for Chunk { packed, length, gaps } in &self.chunks {
            lz4_flex::decompress_into(packed, &mut bytes).expect("it was packed here");
            let text = str::from_utf8(&bytes[..*length]).expect("it was packed from a string");
            push_filled(&mut out, text, gaps, &mut fill);
        }
        out
    }
}

fn push_filled(
    out: &mut String,
    text: &str,
    gaps: &[(usize, Gap)],
    fill: &mut impl FnMut(&Hole, &mut String),
) {
    let mut done = 0;
    for (at, gap) in gaps {
        out.push_str(&text[done..*at]);
        match gap {
            Gap::Hole(hole) => fill(hole, out),
            Gap::Entries(entries) => push_joined(out, entries),
            Gap::Kept(kept) => push_filled(out, &kept.text, &kept.gaps, fill),
        }
        done = *at;
    }
    out.push_str(&text[done..]);
}
