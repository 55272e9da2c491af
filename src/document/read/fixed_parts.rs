//! What a translation must keep: a message's links, images, code, formulas and markup.

use std::collections::BTreeSet;
use std::ops::Range;

use pulldown_cmark::{Event, Tag};

use super::roles::fixed_part;
use crate::input::autolinks::Autolinks;
use crate::input::myst::{Item, fold_label};
use crate::input::translation::placeholders;

/// A part that may span lines in the source, as its message has it. Other white space stays as it is.
fn as_one_line(written: &str) -> String {
    regex::regex!(r"[ \t]*\n[ \t>]*").replace_all(written, " ").trim().to_owned()
}

/// Each of those among `items` of `text`, as a problem would name it. `autolinks` are those that apply there.
pub(super) fn fixed_parts(
    text: &str,
    items: &[(Item, Range<usize>)],
    autolinks: Option<&Autolinks>,
) -> BTreeSet<String> {
    let (mut parts, mut words) = (BTreeSet::new(), String::new());
    for (item, range) in items {
        match item {
            Item::Event(Event::Text(own)) => words += own,
            _ => words.push(' '),
        }
        let written = || as_one_line(&text[range.clone()]);
        // The parser keeps the indentation of a line that continues code.
        let in_backticks = |content: &str| match text[range.clone()].split_once('`') {
            Some((_, rest)) if rest.contains('\n') => as_one_line(rest.trim_matches('`')),
            _ => content.trim().to_owned(),
        };
        parts.extend(match item {
            Item::Event(Event::Start(Tag::Link { dest_url, .. })) => {
                Some(format!("the link to `{dest_url}`"))
            }
            Item::BareAddress(url) => Some(format!("the link to `{url}`")),
            Item::Event(Event::Start(Tag::Image { dest_url, .. })) => {
                Some(format!("the image `{dest_url}`"))
            }
            Item::Event(Event::Code(code)) => Some(format!("the code `{}`", in_backticks(code))),
            Item::Event(Event::InlineMath(_) | Event::DisplayMath(_)) => {
                Some(format!("the formula `{}`", written()))
            }
            Item::Event(Event::FootnoteReference(label)) => {
                Some(format!("the footnote `[^{}]`", fold_label(label)))
            }
            Item::InlineHtml(_) | Item::Attributes(..) => {
                Some(format!("the markup `{}`", written()))
            }
            Item::Role { name, content } => {
                // A role's braces are filled in, so none may move into it from code.
                let content = &in_backticks(content);
                let braces = String::from_iter(placeholders(content).map(|found| found.as_str()));
                let fixed = fixed_part(name, content);
                let braces = if fixed.contains(&braces) { "" } else { &braces };
                Some(format!("the role `{{{name}}}` with `{fixed}{braces}`"))
            }
            _ => None,
        });
    }
    let addresses = regex::regex!(r"[a-z]+://[!-~]*[0-9A-Za-z/]").find_iter(&words);
    parts.extend(addresses.map(|address| format!("the address `{}`", address.as_str())));
    let mentions = autolinks.into_iter().flat_map(|links| links.find(&words));
    parts.extend(mentions.map(|(range, _)| format!("the mention `{}`", &words[range])));
    parts
}
