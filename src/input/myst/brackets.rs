//! Finds the `<` in prose from data that are text, and so must start no HTML.

use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::mask::{Disguises, content_starts, mask};
use super::parse::OPTIONS;
use crate::base::text::{Text, is_within};
use crate::input::html::{TagChecker, may_be_harmless};

/// A tag that turns out to be text may have hidden more Markdown and more tags, so the text is
/// looked at again. If it has not settled after this many looks, every `<` is text.
const MOST_LOOKS: usize = 4;

impl Disguises {
    /// Makes text of each `<` in `text` that opens no complete, harmless element. Only the offsets
    /// for which `is_prose` holds are checked.
    pub fn show_stray_tags(&mut self, text: &str, is_prose: impl Fn(usize) -> bool) {
        if !text.contains('<') {
            return;
        }
        // Such a line would start a block that takes the Markdown after it for HTML.
        let starts_a_block = |at: &usize| {
            let line = text[*at..].lines().next().unwrap_or_default();
            let is_autolink =
                line.split(['>', ' ']).next().is_some_and(|tag| tag.contains([':', '@']));
            line.starts_with('<') && !is_autolink && !may_be_harmless(line)
        };
        self.brackets =
            content_starts(text).filter(starts_a_block).filter(|at| is_prose(*at)).collect();
        for _ in 0..MOST_LOOKS {
            let found = stray_tags(&self.apply(text), &mask(text, self).copy, &is_prose);
            if found.is_empty() {
                return;
            }
            self.brackets.extend(found);
            self.brackets.sort_unstable();
        }
        self.brackets =
            memchr::memchr_iter(b'<', text.as_bytes()).filter(|at| is_prose(*at)).collect();
    }
}

/// Markdown for a page that shows each `<` as prose from data would: as text, unless it opens a
/// complete, harmless element.
pub fn with_stray_tags_as_text(text: &str) -> String {
    let mut disguises = Disguises::default();
    let code = verbatim_code(text);
    let is_prose = |at| !is_within(&code, at);
    disguises.show_stray_tags(text, is_prose);
    let (mut out, mut done) = (String::new(), 0);
    for at in disguises.brackets {
        if at >= done {
            out.extend([&text[done..at], "&lt;"]);
            done = at + 1;
        }
    }
    out + &text[done..]
}

/// The code blocks and code spans of `text`, in order.
fn verbatim_code(text: &str) -> Vec<Range<usize>> {
    let events = Parser::new_ext(text, OPTIONS).into_offset_iter();
    let code = events
        .filter(|(event, _)| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_))));
    code.map(|(_, range)| range).collect()
}

/// Appends `range` of `text` to `html`, with the `<` at each of `brackets` escaped.
pub fn push_html(html: &mut Text, text: &Text, range: Range<usize>, brackets: &[usize]) {
    let from_start = &brackets[brackets.partition_point(|at| *at < range.start)..];
    let mut done = range.start;
    for &at in from_start.iter().take_while(|at| **at < range.end) {
        html.push(text, done..at);
        html.push_glue("&lt;");
        done = at + 1;
    }
    html.push(text, done..range.end);
}

/// `masked` says where the blocks are. What they hold is read from `text`, since a line that is disguised
/// as a comment or a label is published as it stands if it lies in a block of HTML.
fn stray_tags(text: &str, masked: &str, is_prose: &impl Fn(usize) -> bool) -> Vec<usize> {
    let mut checker = TagChecker::default();
    let mut lines: Vec<Range<usize>> = Vec::new();
    for (event, range) in Parser::new_ext(masked, OPTIONS).into_offset_iter() {
        match event {
            Event::Html(_) => lines.push(range),
            Event::End(TagEnd::HtmlBlock) => {
                let start = lines.first().map_or(range.start, |line| line.start);
                let mut block = String::new();
                for line in lines.drain(..) {
                    // The marks of the quotes around the block are no part of it.
                    block += &" ".repeat(line.start.saturating_sub(start + block.len()));
                    block += text.get(line).unwrap_or_default();
                }
                checker.check(&block, start, true);
            }
            Event::InlineHtml(html) => checker.check(&html, range.start, false),
            // A browser lets an element reach from one paragraph into the next.
            Event::Start(Tag::Paragraph | Tag::HtmlBlock) | Event::End(TagEnd::Paragraph) => {}
            Event::Start(_) => checker.enter(),
            Event::End(_) => checker.leave(),
            _ => {}
        }
    }
    let mut found = checker.finish();
    found.retain(|at| text.as_bytes().get(*at) == Some(&b'<') && is_prose(*at));
    found
}

#[cfg(test)]
mod tests {
    use super::with_stray_tags_as_text as shown;

    #[test]
    fn a_line_of_html_is_checked_though_it_looks_like_a_comment_or_a_label() {
        for line in ["% <script>a</script>", "(<script>)=", "% <!-- open", "+++ {<style>}"] {
            let shown = shown(&format!("<div>\n{line}\n</div>\n\nMore.\n"));
            assert!(shown.contains(&line.replace('<', "&lt;")), "{shown}");
        }
    }
}
