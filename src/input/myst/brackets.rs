//! Finds the `<` in prose from data that are text, and so must start no HTML.

use std::ops::Range;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::mask::{Disguises, Masked, content_starts, mask};
use super::parse::events;
use super::{Definitions, Extensions};
use crate::base::text::{Text, is_within};
use crate::input::html::{TagChecker, may_be_harmless};

/// A tag that turns out to be text may have hidden more Markdown and more tags, so the text is
/// looked at again. If it has not settled after this many looks, every `<` is text.
const MOST_LOOKS: usize = 4;

impl Disguises {
    /// Makes text of the stray tags of a `text` that is read alone, and is prose throughout.
    pub(super) fn of_stray_tags(text: &str, extensions: Extensions) -> Self {
        let mut disguises = Self { extensions, ..Self::default() };
        disguises.show_stray_tags(text, &Definitions::default(), |_| true);
        disguises
    }

    /// Makes text of each `<` in `text` that opens no complete, harmless element. Only the offsets
    /// for which `is_prose` holds are checked. `known` is what the text will be parsed with: whether a
    /// link is defined can decide what is a tag.
    pub fn show_stray_tags(
        &mut self,
        text: &str,
        known: &Definitions,
        is_prose: impl Fn(usize) -> bool,
    ) {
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
            let found = stray_tags(&self.apply(text), &mask(text, self), known, &is_prose);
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
pub fn with_stray_tags_as_text(text: &str, extensions: Extensions) -> String {
    let disguises = Disguises::of_stray_tags(text, extensions);
    if disguises.brackets.is_empty() {
        return text.into();
    }
    let code = code_in(&mask(text, &disguises));
    let (mut out, mut done) = (String::new(), 0);
    for at in disguises.brackets {
        if at >= done && !is_within(&code, at) {
            out.extend([&text[done..at], "&lt;"]);
            done = at + 1;
        }
    }
    out + &text[done..]
}

/// Where a `<` is text as it stands, in order: in code and formulas. Within a paragraph, the start of a
/// line does not count, since a tag there would end the paragraph.
fn code_in(masked: &Masked) -> Vec<Range<usize>> {
    let code = |(event, range): (Event, Range<usize>)| match event {
        Event::Start(Tag::CodeBlock(_)) => vec![range],
        Event::Code(_) | Event::InlineMath(_) | Event::DisplayMath(_) => {
            let starts = content_starts(&masked.copy[range.clone()]).map(|at| range.start + at);
            let starts = Vec::from_iter(starts.chain([range.end]));
            starts.windows(2).map(|pair| pair[0] + 1..pair[1]).collect()
        }
        _ => Vec::new(),
    };
    events(masked, &Definitions::default()).flat_map(code).collect()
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

/// The parser finds the HTML in `masked`, exactly as it will when the text is read. What that holds is
/// taken from `text`, since HTML is published as it is written, and not in its disguise.
fn stray_tags(
    text: &str,
    masked: &Masked,
    known: &Definitions,
    is_prose: &impl Fn(usize) -> bool,
) -> Vec<usize> {
    let mut checker = TagChecker::default();
    let mut lines: Vec<Range<usize>> = Vec::new();
    for (event, range) in events(masked, known) {
        match event {
            Event::Html(_) => lines.push(range),
            Event::End(TagEnd::HtmlBlock) => {
                checker.check(&in_place(text, range.start, lines.drain(..)), range.start, true)
            }
            Event::InlineHtml(html) => {
                let tag = in_place(text, range.start, masked.lines_of_tag(&html, &range));
                checker.check(&tag, range.start, false)
            }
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

/// The `lines` of `text` at their distances from `start`, with spaces for what lies between them, such
/// as the marks of a quote.
fn in_place(text: &str, start: usize, lines: impl Iterator<Item = Range<usize>>) -> String {
    let mut html = String::new();
    for line in lines {
        html += &" ".repeat(line.start.saturating_sub(start + html.len()));
        html += text.get(line).unwrap_or_default();
    }
    html
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use proptest::prelude::*;

    use super::*;
    use crate::base::text::Origin;
    use crate::input::myst::{FileDefinitions, Item, parse};

    /// The HTML that is published of an entry, in a file that defines the links `x` and `` ` ``.
    fn published(entry: &str, extensions: Extensions) -> Vec<String> {
        let text = |text: &str| Text::new(text.into(), Origin::Replaces(Default::default()));
        let file = FileDefinitions::new(vec![text("[x]: /x\n[`]: /y\n")]);
        let (entry, known) = (text(entry), Definitions::within(&Arc::new(file)));
        let mut disguises = Disguises { is_prose: true, extensions, ..Disguises::default() };
        disguises.show_stray_tags(&entry, &known, |_| true);
        let masked = mask(&entry, &disguises);
        let html = |(item, _)| match item {
            Item::HtmlBlock(html) | Item::InlineHtml(html) => Some(html.to_string()),
            _ => None,
        };
        parse(&entry, &masked, &known).items.into_iter().filter_map(html).collect()
    }

    fn all() -> Extensions {
        Extensions { deflist: true, dollarmath: true, ..Extensions::default() }
    }

    #[test]
    fn a_line_of_html_is_checked_though_it_looks_like_a_comment_or_a_label() {
        for line in ["% <script>a</script>", "(<script>)=", "% <!-- open", "+++ {<style>}"] {
            let shown =
                with_stray_tags_as_text(&format!("<div>\n{line}\n</div>\n\nMore.\n"), all());
            assert!(shown.contains(&line.replace('<', "&lt;")), "{shown}");
        }
    }

    #[test]
    fn tags_are_checked_with_the_links_and_the_syntax_that_the_text_is_read_with() {
        for entry in [
            "[a [x] b](<script>)",
            "[a][`] <script> `",
            "$`$ <script> `",
            "<b>a $</b>$",
            "a\n: b\n\n    c <script>",
        ] {
            assert_eq!(published(entry, all()), [""; 0], "{entry}");
        }
        assert_eq!(published("$`$ <b>a</b> `", all()), ["<b>", "</b>"]);
    }

    #[test]
    fn code_keeps_its_brackets_though_a_stray_tag_stands_above_it() {
        let shown = |text| with_stray_tags_as_text(text, all());
        assert_eq!(
            shown("<T>\n`a<b>` $c<d>$\n```\n<e>\n```"),
            "&lt;T>\n`a<b>` $c<d>$\n```\n<e>\n```"
        );
        assert_eq!(shown("`a\n<script> <b>`"), "`a\n&lt;script> <b>`");
    }

    #[test]
    fn a_tag_of_several_lines_is_published_as_it_is_written() {
        let tags = published("> a <b title='c\n> :d'>e</b>", all());
        assert_eq!(tags, ["<b title='c\n:d'>", "</b>"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), cases: 3000, ..Default::default() })]

        #[test]
        fn no_script_is_published(
            pieces in prop::collection::vec(prop::sample::select(&[
                "<script>", "<div>", "</div>", "<b", ">", "</b>", "`", "$", "[", "]", "[x]", "[`]", "(", ")",
                "\n", "\n\n", "\n> ", "\n- ", "\n: ", "\n% ", "\n:::", "    ", " ", "a", "|", "\\",
            ][..]), 1..12),
            has_extensions: bool,
        ) {
            let extensions = if has_extensions { all() } else { Extensions::default() };
            let html = published(&pieces.concat(), extensions);
            prop_assert!(!html.concat().contains("<script"), "{html:?}");
        }
    }
}
