//! Writes the text of a section that is no entry, under its own headings.

use regex::regex;

use super::blocks::{Block, LABEL};
use super::categories::Meaning;
use super::inert;
use super::outline::{Part, Role};
use super::placement::{Content, Outlined};
use super::reader::{Reader, as_item};
use super::title::Title;

/// What is left of a part, once its entries are taken.
#[derive(Clone, Default)]
pub(super) struct Rest<'a> {
    /// Its blocks that go on the page.
    pub blocks: Vec<&'a Block>,
    /// Whether entries show what its heading says.
    pub is_in_entries: bool,
}

impl Content {
    /// Adds to the text the `rest` of each of a section's parts.
    pub(super) fn add_text(&mut self, reader: &mut Reader, from: &Outlined, rest: &[Rest]) {
        let (Outlined { section, parts, .. }, mut text) = (from, String::new());
        let own = section.heading.filter(|heading| says_more(reader, heading, &section.title));
        text.extend(own.map(|heading| format!("\n\n{}", as_paragraph(reader.heading(heading)))));
        let (mut written, mut levels) = (Vec::from_iter(own), vec![1; parts.len()]);
        for (at, is_shown) in shown_headings(reader, parts, rest).into_iter().enumerate() {
            levels[at] = levels[parts[at].parent];
            if let Some(heading) = parts[at].heading.filter(|_| is_shown) {
                text += "\n\n";
                if heading.level().is_some_and(|level| level < LABEL) {
                    levels[at] = (levels[at] + 1).min(6);
                    text += &format!("{} ", "#".repeat(levels[at]));
                }
                text += &reader.heading(heading);
                written.push(heading);
            }
            write_blocks(reader, &rest[at].blocks, &mut text);
            written.extend(&rest[at].blocks);
        }
        for block in written {
            text += &reader.footnotes(block, &mut self.footnotes);
        }
        let text = inert::page(&text, reader.site.config.extensions);
        self.text += if self.text.is_empty() { text.trim_start() } else { &text };
    }
}

/// Whether a version's heading has a link, or words that the page's own title lacks.
fn says_more(reader: &Reader, heading: &Block, title: &Title) -> bool {
    let mut names = title.made_for.iter().map(|(name, _)| name).chain([&title.name]);
    let names_other = names.any(|name| !name.is_empty() && !reader.site.is_product(name));
    !heading.is_item() && (title.has_remark || heading.has_link || names_other)
}

/// For each part, whether its heading goes on the page: above text, or as nothing else says it.
fn shown_headings(reader: &Reader, parts: &[Part], rest: &[Rest]) -> Vec<bool> {
    let mut shown = vec![false; parts.len()];
    for (at, (part, rest)) in parts.iter().zip(rest).enumerate().rev() {
        let has_link = part.heading.is_some_and(|heading| heading.has_link);
        let is_said = match &part.role {
            Role::Category(Meaning::Category(_)) => !has_link,
            Role::Component(_) => rest.is_in_entries && !has_link && is_plain(part, reader),
            _ => rest.is_in_entries,
        };
        shown[at] |= !part.under.is_skipped && (!is_said || !rest.blocks.is_empty());
        shown[part.parent] |= shown[at];
    }
    shown
}

/// Whether a component's heading has only its name, its version and the product's.
fn is_plain(part: &Part, reader: &Reader) -> bool {
    let title = Title::parse(part.words());
    let is_ours = title.made_for.is_none_or(|(name, _)| reader.site.is_product(&name));
    is_ours && !title.has_remark && title.date.is_none()
}

fn write_blocks(reader: &mut Reader, blocks: &[&Block], text: &mut String) {
    let mut follows_item = false;
    for block in blocks {
        *text += if block.is_item() && follows_item { "\n" } else { "\n\n" };
        let markdown = reader.markdown(block);
        let number = regex!("^[0-9]+").find(reader.source.text[block.range.clone()].trim_start());
        let marker = number.map_or("-".into(), |number| format!("{}.", number.as_str()));
        *text += &if block.is_item() { as_item(&marker, &markdown) } else { markdown };
        follows_item = block.is_item();
    }
}

/// A heading's Markdown as a paragraph, in which `1. ` or `- ` would start a list.
fn as_paragraph(line: String) -> String {
    regex!(r"^(?:([0-9]+)([.)] )|([-*+] |[#>%]|```|~~~|:::))").replace(&line, r"$1\$2$3").into()
}
