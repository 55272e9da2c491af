//! Raw HTML. It is kept as it is, but its links are resolved and its ids are reserved.

use std::borrow::Cow;
use std::ops::Range;

use super::PageReader;
use super::items::Place;
use super::links::{Target, unfilled_address};
use crate::base::memo::{self, report};
use crate::base::problem::{Code, Problem};
use crate::base::text::{Text, escape};
use crate::document::LinkKind;
use crate::document::tree::{HtmlPart, Node, RawHtml};
use crate::input::html::{Attribute, Found, scan};
use crate::input::myst::{self, Disguises};

/// Tags within a run of words, which search must not take for a break between words.
const INLINE_TAGS: &[&str] = &[
    "a", "abbr", "b", "code", "em", "i", "kbd", "mark", "s", "span", "strong", "sub", "sup", "u",
    "wbr",
];

/// Tags whose text is shown or run as it was typed.
const CODE_TAGS: &[&str] = &["code", "pre", "script", "style", "template", "textarea"];

/// Tags that can hold no `<span>`, and whose text is therefore not translated.
const PLAIN_TAGS: &[&str] = &["math", "select", "svg", "title"];

/// The attributes that hold an address: each one's name, the name that it is published under,
/// and what it may lead to.
const ADDRESSES: &[(&str, &str, LinkKind)] = &[
    ("href", "href", LinkKind::Any),
    ("data-first-of", "href", LinkKind::FirstOf),
    ("src", "src", LinkKind::File),
    ("poster", "poster", LinkKind::File),
];

/// A value that a template placed between two tags.
struct Placed {
    range: Range<usize>,
    /// Whether it stands in code, where it is shown as it was typed.
    is_verbatim: bool,
}

fn placed_between_tags(html: &Text) -> Vec<Placed> {
    let disguises = Disguises::of(html);
    let (mut hidden, mut found, mut in_code) =
        (disguises.hidden.iter().peekable(), Vec::new(), 0_usize);
    if hidden.peek().is_none() {
        return found;
    }
    scan(&disguises.apply(html), |event| match event {
        Found::Open("pre" | "code" | "textarea", _) => in_code += 1,
        Found::Close("pre" | "code" | "textarea", _) => in_code = in_code.saturating_sub(1),
        Found::Text(_, text) => {
            while let Some(range) = hidden.next_if(|range| range.end <= text.end) {
                if range.start >= text.start {
                    found.push(Placed { range: range.clone(), is_verbatim: in_code > 0 });
                }
            }
        }
        _ => {}
    });
    found
}

/// Cuts one piece of HTML into its parts.
struct HtmlReader<'a> {
    reader: &'a mut PageReader,
    html: &'a Text,
    placed: &'a [Placed],
    parts: Vec<HtmlPart>,
    /// The words since the last placed value.
    words: String,
    /// How much of the HTML is in `parts`.
    done: usize,
    /// How many elements are open whose text is code.
    open_code: usize,
    /// The same for [`PLAIN_TAGS`].
    open_plain: usize,
}

impl PageReader {
    /// A block of HTML, or one tag within a line.
    pub(super) fn raw_html(&mut self, html: &Text, is_block: bool) -> Node {
        let placed = placed_between_tags(html);
        let mut blanked = Cow::Borrowed(&**html);
        for Placed { range, .. } in &placed {
            blanked.to_mut().replace_range(range.clone(), &" ".repeat(range.len()));
        }
        let (parts, words, done, open_code, open_plain) = Default::default();
        let mut reader = HtmlReader {
            reader: self,
            html,
            placed: &placed,
            parts,
            words,
            done,
            open_code,
            open_plain,
        };
        scan(&blanked, |found| reader.visit(found));
        reader.copy_up_to(html.len());
        reader.end_words();
        Node::Html(Box::new(RawHtml { parts: reader.parts, is_block }))
    }
}

impl HtmlReader<'_> {
    fn visit(&mut self, found: Found) {
        match found {
            Found::Open(tag, _) if CODE_TAGS.contains(&tag) => self.open_code += 1,
            Found::Close(tag, _) if CODE_TAGS.contains(&tag) => {
                self.open_code = self.open_code.saturating_sub(1)
            }
            Found::Open(tag, _) if PLAIN_TAGS.contains(&tag) => self.open_plain += 1,
            Found::Close(tag, _) if PLAIN_TAGS.contains(&tag) => {
                self.open_plain = self.open_plain.saturating_sub(1)
            }
            _ => {}
        }
        match found {
            Found::Text(words, range) => {
                if self.open_code == 0 {
                    self.reader.check_left_alone(self.html, range.clone());
                }
                if self.placed.first().is_some_and(|placed| placed.range.end <= range.end) {
                    self.copy_up_to(range.end);
                } else if self.open_code + self.open_plain == 0 && self.translate(words, range) {
                    return;
                }
                for (position, word) in words.split(|c: char| c.is_ascii_whitespace()).enumerate() {
                    if position > 0 {
                        self.space();
                    }
                    self.words += word;
                }
            }
            Found::Open("table", at) => self.insert(at, HtmlPart::TableStart),
            Found::Close("table", at) => self.insert(at, HtmlPart::TableEnd),
            Found::Open(tag, _) | Found::Close(tag, _) if !INLINE_TAGS.contains(&tag) => {
                self.space()
            }
            Found::Attribute(attribute) if attribute.tag != "base" => self.attribute(&attribute),
            _ => {}
        }
    }

    /// In a translation, puts a node in place of the `words` at `range`. Says whether it did.
    fn translate(&mut self, words: &str, range: Range<usize>) -> bool {
        let written = self.html.get(range).filter(|_| self.reader.translation.is_some());
        let Some(range) = written.map(|written| self.html.range_of(written.trim_ascii())) else {
            return false;
        };
        let text = self.html.decoded(range.clone(), words.trim_ascii());
        let Some(node) = self.reader.translated_node(&text) else { return false };
        self.space();
        self.copy_up_to(range.start);
        self.end_words();
        self.parts.push(HtmlPart::Nodes(vec![node]));
        self.done = range.end;
        self.space();
        true
    }

    fn insert(&mut self, at: usize, part: HtmlPart) {
        self.copy_up_to(at);
        self.parts.push(part);
    }

    fn space(&mut self) {
        if !self.words.ends_with(' ') {
            self.words.push(' ');
        }
    }

    fn end_words(&mut self) {
        if !self.words.is_empty() {
            self.parts.push(HtmlPart::Words(std::mem::take(&mut self.words)));
        }
    }

    fn markup(&mut self, end: usize) {
        if let Some(markup) = self.html.get(self.done..end).filter(|markup| !markup.is_empty()) {
            self.parts.push(HtmlPart::Markup(markup.to_owned()));
            self.done = end;
        }
    }

    /// Takes the markup before `end`, and the values that are placed in it.
    fn copy_up_to(&mut self, end: usize) {
        while let Some((first, rest)) =
            self.placed.split_first().filter(|(first, _)| first.range.end <= end)
        {
            self.markup(first.range.start);
            self.end_words();
            let nodes = match first.is_verbatim {
                true => vec![Node::Text(self.html[first.range.clone()].into())],
                false => self.reader.placed(self.html, first.range.clone(), Place::Blocks),
            };
            self.parts.push(HtmlPart::Nodes(nodes));
            (self.done, self.placed) = (first.range.end, rest);
        }
        self.markup(end);
    }

    /// Leaves an attribute out of the markup, so that a writer can write it anew.
    fn cut(&mut self, attribute: &Attribute) {
        self.copy_up_to(self.html[..attribute.range.start].trim_end().len());
        self.done = self.done.max(attribute.range.end);
    }

    fn attribute(&mut self, attribute: &Attribute) {
        if (attribute.tag, attribute.name) == ("a", "name") {
            self.reader.names.named_anchors.push(attribute.value.into());
        } else if attribute.name == "id" {
            self.cut(attribute);
            self.id(attribute);
        } else if let Some(&(_, published, kind)) =
            ADDRESSES.iter().find(|(name, ..)| *name == attribute.name)
        {
            self.cut(attribute);
            let filled = self.filled(attribute);
            let value = filled.as_deref().unwrap_or(attribute.value).trim();
            let target = Target::at(value, self.html, attribute.value_range.clone());
            self.parts.push(HtmlPart::Address(published, self.reader.address(kind, &target)));
        }
    }

    /// A template or an entry may well be shown twice on a page, so only an author's is reported.
    fn id(&mut self, attribute: &Attribute) {
        let (id, range) = (attribute.value, attribute.value_range.clone());
        if self.reader.names.take_id(id) {
            self.parts.push(HtmlPart::Markup(format!(" id=\"{}\"", escape(id))));
        } else if !self.html.is_generated(range.start) && self.reader.around.prose.is_none() {
            let message = format!("the id `{id}` is repeated, so this one is left out");
            let problem = Problem::lint(Code::RepeatedId, message).at(self.html.span(range));
            report(problem.help("give each element its own id"));
        }
    }

    /// An address with its substitutions filled in, if it has any and they all work. Braces in
    /// raw HTML may be meant for a script, so one that fails is a lint.
    fn filled(&mut self, attribute: &Attribute) -> Option<Text> {
        if self.reader.around.prose.is_some() || !attribute.value.contains("{{") {
            return None;
        }
        let written = self.html.decoded(attribute.value_range.clone(), attribute.value);
        let (filled, problems) = memo::capture(|| self.reader.substitute_plain(&written));
        if problems.is_empty() && myst::substitutions(&filled, &[]).is_empty() {
            return Some(filled);
        }
        let help = match problems.first() {
            Some(problem) => problem.message.clone(),
            None => "substitutions are not filled in within data: write the address in full".into(),
        };
        report(unfilled_address(written.whole_span()).help(help));
        None
    }
}
