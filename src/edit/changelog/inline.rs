//! Makes a changelog's Markdown mean the same inside the site.
//!
//! A reference link becomes an inline one, since the labels of many changelogs meet on one page.
//! A `:::`, a `{{` and a role that does not work are escaped. `inert` sees to the rest of MyST's syntax.

use std::ops::Range;

use foldhash::HashMap;
use pulldown_cmark::{Event, LinkType, Tag, TagEnd};
use regex::regex;

use super::blocks::parser;
use crate::base::problem::{Code, Problem};
use crate::base::text::{escape, range_in};
use crate::document::is_external;
use crate::document::write::destination;
use crate::edit::splice::Splice;
use crate::input::html::runs_code;
use crate::input::myst::continuation_prefix;

/// A relative link, an image or a role. Only a build can tell whether it works in the site.
#[derive(Clone, Debug)]
pub struct Reference {
    /// The address that it gives, or the whole role.
    pub target: String,
    /// Where it is written, as byte offsets into the changelog's text.
    pub range: Range<usize>,
    /// Whether it is a role.
    pub is_role: bool,
    /// Whether it was kept as it is.
    pub(super) works: bool,
}

impl Reference {
    /// One line of Markdown for which a build reports a problem if this would not work with `target`.
    pub fn probe(&self, target: &str) -> String {
        match self.is_role {
            true => target.replace('\n', " "),
            false => format!("[link{}", ending(target, "")),
        }
    }

    /// The warning that it has become text.
    pub(super) fn warning(&self) -> Problem {
        let target = &self.target;
        if self.is_role {
            let message = format!("{target} does not work in the site, so it is now text");
            let help = "replace it with a link or with plain code";
            return Problem::warning(Code::UnknownRole, message).help(help);
        }
        let message = format!("`{target}` leads nowhere in the site, so it is no longer a link");
        let help = "to keep the link, give its whole address, or name the old site with --base-url";
        Problem::warning(Code::RelativeLink, message).help(help)
    }
}

/// What to change in a changelog's text, and what it refers to. Each list is in the text's order.
pub(super) struct Rewrites<'a> {
    text: &'a str,
    moved: &'a HashMap<usize, Option<String>>,
    /// The replacements that make the text mean the same in MyST.
    pub splices: Vec<Splice>,
    /// Every relative link and role, whether or not it works.
    pub references: Vec<Reference>,
    /// Where a footnote is cited, and its label in lower case.
    pub citations: Vec<(usize, String)>,
}

impl<'a> Rewrites<'a> {
    /// Scans a whole changelog. Each reference that has `moved` gets its new address, or becomes text.
    pub(super) fn of(text: &'a str, moved: &'a HashMap<usize, Option<String>>) -> Self {
        let (splices, references, citations) = Default::default();
        let mut all = Self { text, moved, splices, references, citations };
        all.scan();
        all.splices.sort_by_key(|splice| (splice.range.start, splice.range.end));
        all.references.sort_by_key(|reference| reference.range.start);
        all
    }

    fn scan(&mut self) {
        let (mut links, mut last_end, mut is_verbatim) = (Vec::new(), 0, false);
        for (event, range) in parser(self.text).into_offset_iter() {
            let start = range.start;
            let end = if matches!(event, Event::Start(_)) { start } else { range.end };
            match event {
                Event::Start(tag @ (Tag::Link { .. } | Tag::Image { .. })) => {
                    is_verbatim = self.text[range.clone()].starts_with('<');
                    links.push(tag);
                }
                Event::End(TagEnd::Link | TagEnd::Image) => {
                    let link = links.pop().filter(|_| !std::mem::take(&mut is_verbatim));
                    link.map(|link| self.link(link, range, last_end));
                }
                Event::Start(Tag::CodeBlock(_)) => is_verbatim = true,
                Event::End(TagEnd::CodeBlock) => is_verbatim = false,
                Event::Text(_) if !is_verbatim => self.prose(range),
                Event::Code(_) => self.role(range),
                Event::Html(_) | Event::InlineHtml(_) => self.html(range),
                Event::FootnoteReference(it) => self.citations.push((start, it.to_lowercase())),
                _ => {}
            }
            last_end = end;
        }
    }

    fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.splices.push(Splice::new(range, text));
    }

    /// Escapes the punctuation at `at`, unless it is escaped already.
    fn escape(&mut self, at: usize) {
        if self.text[..at].bytes().rev().take_while(|byte| *byte == b'\\').count() % 2 == 0 {
            self.replace(at..at + 1, format!("\\{}", &self.text[at..at + 1]));
        }
    }

    /// Notes a relative address, and says whether it leads nowhere.
    fn is_dead(&mut self, target: &str, range: Range<usize>) -> bool {
        let is_outside = target.is_empty() || (is_external(target) && !runs_code(target));
        !is_outside && !self.note(target, range, false)
    }

    /// Notes a reference, and says whether it works.
    fn note(&mut self, target: &str, range: Range<usize>, is_role: bool) -> bool {
        let works = (is_role || !runs_code(target)) && self.moved.get(&range.start) != Some(&None);
        self.references.push(Reference { target: target.into(), range, is_role, works });
        works
    }

    fn link(&mut self, tag: Tag, mut range: Range<usize>, text_end: usize) -> Option<()> {
        let (Tag::Link { link_type: kind, dest_url: target, title, .. }
        | Tag::Image { link_type: kind, dest_url: target, title, .. }) = tag
        else {
            return None;
        };
        if kind == LinkType::Collapsed && self.text[range.end..].starts_with("[]") {
            range.end += 2;
        }
        let tail = text_end + self.text.get(text_end..range.end)?.find(']')?..range.end;
        let moved = self.moved.get(&range.start).cloned().flatten();
        let is_plain = kind == LinkType::Inline && !self.text[tail.clone()].contains("{{");
        if self.is_dead(&target, range.clone()) {
            let opening = self.text[range.start..].find('[').map_or(0, |at| at + 1);
            self.replace(range.start..range.start + opening, "");
            self.replace(tail, format!(" (`{}`)", target.replace(['`', '\n'], " ")));
        } else if moved.is_some() || !is_plain {
            self.replace(tail, ending(moved.as_deref().unwrap_or(&target), &title));
        }
        Some(())
    }

    fn prose(&mut self, range: Range<usize>) {
        const LONGEST_PREFIX: usize = 200;
        let (text, rest) = (self.text, &self.text[range.start..]);
        let earliest = text.floor_char_boundary(range.start.saturating_sub(LONGEST_PREFIX));
        let before = text[earliest..range.start].rsplit('\n').next().unwrap_or_default();
        if continuation_prefix(before).len() == before.len() && rest.starts_with(":::") {
            self.escape(range.start);
        }
        for (at, _) in text[range.clone()].match_indices('{') {
            if rest[at..].starts_with("{{") {
                self.escape(range.start + at);
            }
        }
    }

    /// MyST reads a `{name}` just before code as a role.
    fn role(&mut self, code: Range<usize>) {
        let Some(before) = self.text[..code.start].strip_suffix('}') else { return };
        let is_in_name = |c: char| c.is_ascii_alphanumeric() || "-_:+.".contains(c);
        let start = before.trim_end_matches(is_in_name).strip_suffix('{').map(str::len);
        if !start.is_some_and(|at| self.note(&self.text[at..code.end], at..code.end, true)) {
            self.replace(code.start - 1..code.start, "} ");
        }
    }

    fn html(&mut self, range: Range<usize>) {
        let attribute = regex!(r#" (href=|src=)["']*([^"' >\n]*)"#);
        for found in attribute.captures_iter(&self.text[range]) {
            let (_, [name, target]) = found.extract();
            let name = range_in(self.text, name);
            if self.is_dead(target, name.clone()) {
                self.replace(name.start - 1..name.start, " data-");
            } else if let Some(Some(new)) = self.moved.get(&name.start) {
                self.replace(range_in(self.text, target), escape(new));
            }
        }
    }
}

/// What ends a link to `target`, in any place: MyST reads `{`, and a table reads `|`.
fn ending(target: &str, title: &str) -> String {
    format!("]({})", destination(&target.replace('|', "%7C"), title)).replace('{', "\\{")
}
