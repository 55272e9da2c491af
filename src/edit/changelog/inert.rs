//! Keeps a changelog's text from being read as MyST. A changelog often holds strangers' commit
//! messages, and a directive in one could include a file or publish a script.
//!
//! This is the last step, and looks at the text as the site will. The changelog was parsed as
//! CommonMark, where a tag such as `<T>` hides the lines below it. The site shows that tag as text.

use super::reader::{as_item, fenced};
use crate::base::text::{Origin, Text};
use crate::edit::splice::{Splice, spliced};
use crate::input::myst::{self, Extensions, with_stray_tags_as_text};

/// One change may bring more syntax to light. A text that has some after this many looks is shown as code.
const MOST_LOOKS: usize = 4;

/// The Markdown of a page, without a stray tag, a directive, a label, a comment or a substitution.
pub(super) fn page(markdown: &str, extensions: Extensions) -> String {
    let inert = settled(markdown, |text| {
        let text = Text::new(
            with_stray_tags_as_text(text, extensions),
            Origin::Replaces(Default::default()),
        );
        let filled = myst::substitutions(&text, &myst::verbatim_ranges(&text, extensions));
        let escapes = Vec::from_iter(filled.iter().map(|it| Splice::new(it.start..it.start, "\\")));
        defused(&spliced(&text, 0..text.len(), &escapes), extensions)
    });
    // It may be added to other text.
    inert.unwrap_or_else(|| format!("\n\n{}", fenced(markdown.trim())))
}

/// The Markdown of an entry, without a directive, a label or a comment. It is read alone or after a
/// bullet, where a tab is less wide.
pub(super) fn entry(markdown: &str, extensions: Extensions) -> String {
    let inert = settled(markdown, |text| {
        let item = defused(&as_item("-", &defused(text, extensions)), extensions);
        Vec::from_iter(item.lines().map(|line| line.get(2..).unwrap_or_default())).join("\n")
    });
    inert.unwrap_or_else(|| fenced(markdown))
}

/// The text once `mend` changes it no more.
fn settled(text: &str, mend: impl Fn(&str) -> String) -> Option<String> {
    let mut text = text.to_owned();
    for _ in 0..MOST_LOOKS {
        let mended = mend(&text);
        if mended == text {
            return Some(text);
        }
        text = mended;
    }
    None
}

/// A directive between backticks or tildes loses its braces, and so is code. A backslash makes
/// text of any other, and of a label, a comment and a link to a script.
fn defused(text: &str, extensions: Extensions) -> String {
    let mut splices = Vec::new();
    for start in myst::active_starts(text, extensions) {
        let line = text[start..].lines().next().unwrap_or_default();
        if line.starts_with(['`', '~']) {
            splices.push(Splice::new(start..start + line.len(), line.replace(['{', '}'], "")));
        } else {
            splices.push(Splice::new(start..start, "\\"));
        }
    }
    spliced(text, 0..text.len(), &splices)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_stray_tag_would_hide_is_text() {
        let entry = |text| entry(text, Extensions::default());
        assert_eq!(entry("<T>\n```{include} a\n```"), "<T>\n```include a\n```");
        assert_eq!(entry("<T>\n:::{raw} html\n:::"), "<T>\n\\:::{raw} html\n\\:::");
        assert_eq!(entry("<T>\n% a\n(b)="), "<T>\n\\% a\n\\(b)=");
        assert_eq!(entry("a\n\t~~~{include} b\n\t~~~"), "a\n\t~~~include b\n\t~~~");
        assert_eq!(page("<T>\n{{ a }}\n", Extensions::default()), "&lt;T>\n\\{{ a }}\n");
    }

    #[test]
    fn a_text_that_does_not_settle_is_code_on_lines_of_its_own() {
        let nested = ":::::::a\n::::::b\n:::::c\n::::d\n:::e";
        assert_eq!(page(nested, Extensions::default()), format!("\n\n```\n{nested}\n```"));
    }

    #[test]
    fn code_and_whole_html_stay_as_they_are() {
        for text in
            ["````\n```{note}\n% a {{ b }}\n```\n````", "<pre>\n% a\n```{b}\n</pre>", "`{{ a }}`"]
        {
            assert_eq!(entry(text, Extensions::default()), text);
            assert_eq!(page(text, Extensions::default()), text);
        }
    }
}
