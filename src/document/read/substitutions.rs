//! Decides which `{{ … }}` in a page's text are substitutions, and has them replaced.

use std::ops::Range;

use super::PageReader;
use crate::base::memo::report;
use crate::base::problem::{Code, Problem};
use crate::base::text::Text;
use crate::input::myst::{self, Stray};

impl PageReader {
    /// Only text that an author wrote takes substitutions, and not what a template made from data.
    pub(super) fn substitute(&mut self, text: &Text) -> Option<Text> {
        let extensions = self.sources.config.extensions;
        let verbatim = std::cell::LazyCell::new(|| myst::verbatim_ranges(text, extensions));
        for (stray, range) in myst::stray_braces(text, || verbatim.clone()) {
            self.report_stray(stray, text, range);
        }
        memchr::memmem::find(text.as_bytes(), b"{{")?;
        let mut found = myst::substitutions(text, &verbatim);
        found.retain(|range| self.takes_substitution(text, range));
        let substituted = (!found.is_empty()).then(|| self.context.substitute(text, &found))?;
        self.expansion
            .spend(substituted.len().saturating_sub(text.len()), &text.span(found[0].clone()));
        Some(substituted)
    }

    /// The same for an argument or an option, which is not Markdown.
    pub(super) fn substitute_plain(&self, text: &Text) -> Text {
        for (stray, range) in myst::stray_braces(text, Vec::new) {
            if stray == Stray::Half {
                self.report_stray(stray, text, range);
            }
        }
        let mut found = myst::substitutions(text, &[]);
        found.retain(|range| self.takes_substitution(text, range));
        self.context.substitute(text, &found)
    }

    /// Reports a substitution of the site's among the words at `range` of raw HTML, where none is made.
    pub(super) fn check_left_alone(&self, html: &Text, range: Range<usize>) {
        let words =
            html.get(range.clone()).filter(|words| words.contains("{{")).unwrap_or_default();
        for found in myst::substitutions(words, &[]) {
            let found = range.start + found.start..range.start + found.end;
            let name = html[found.start + 2..found.end - 2].trim();
            let is_ours = self.context.is_substitution(name)
                || ["release.", "latest.", "book."].iter().any(|start| name.starts_with(start));
            if is_ours && self.takes_substitution(html, &found) {
                let message = "substitutions are not made in a block of raw HTML";
                let problem = Problem::lint(Code::UnreadSyntax, message).at(html.span(found));
                report(
                    problem.help("put empty lines around the text, or write `&#123;` for a brace"),
                );
            }
        }
    }

    fn report_stray(&self, stray: Stray, text: &Text, range: Range<usize>) {
        // In a template, `{{ name }` is a syntax error, and in `{% raw %}` it is meant.
        if text.is_copied(range.start) && self.takes_substitution(text, &range) {
            report(stray.problem().at(text.span(range)));
        }
    }

    fn takes_substitution(&self, text: &Text, range: &Range<usize>) -> bool {
        if text.is_copied(range.start) {
            return !text
                .span(range.clone())
                .file
                .has_extension(crate::input::data::YAML_EXTENSIONS);
        }
        // A template can leave one for MyST, inside `{% raw %}` or a string.
        self.context.is_substitution(text[range.start + 2..range.end - 2].trim())
            && text.is_template_literal(range.start)
    }
}
