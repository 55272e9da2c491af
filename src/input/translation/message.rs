//! One piece of text as a translator gets it, and the way from its translation back to text.
//!
//! Take `Get {{ release.version }} now`. Its value is worked out before anything is translated, and the
//! translator sees the braces again as a placeholder. The translation is then given that same value,
//! so nothing that a translator types is ever run.

use std::collections::BTreeSet;
use std::ops::Range;

use regex::Matches;

use crate::base::problem::Span;
use crate::base::text::{Origin, Text, on_one_line};
use crate::input::theme::BUILT_IN;

/// A paragraph, a heading, a cell or a title.
#[derive(Default)]
pub struct Message {
    /// Its text on one line, with placeholders, as a catalogue has it.
    pub id: String,
    /// Where it is written.
    pub span: Span,
    /// Each placeholder without its spaces, and the text that it stands for.
    values: Vec<(String, Text)>,
    /// The parts of the source that an author typed, in order.
    typed: Vec<Range<usize>>,
}

/// Finds each `{{ … }}` and `{% … %}`, and each opening of Jinja's that is not closed.
pub fn placeholders(text: &str) -> Matches<'static, '_> {
    regex::regex!(
        r#"\{\{(?:"[^"]*"|'[^']*'|[^"'])*?\}\}|\{%(?:"[^"]*"|'[^']*'|[^"'])*?%\}|\{[{%#]"#
    )
    .find_iter(text)
}

fn without_spaces(placeholder: &str) -> String {
    placeholder.replace(char::is_whitespace, "")
}

/// Whether an author typed the text at `at`, whose origin this is, and nothing worked it out.
pub fn is_typed(text: &Text, at: usize, origin: &Origin) -> bool {
    match origin {
        Origin::Copied(..) => true,
        Origin::Replaces(_) => !text.is_generated(at),
        Origin::Literal(file, _) | Origin::Constant(Span { file, .. }) => {
            file.inside(BUILT_IN).is_none()
        }
        Origin::Substituted(..) | Origin::Data(..) | Origin::Placed(_) => false,
    }
}

impl Message {
    /// The message that stands at `range` of `text`.
    pub fn new(text: &Text, range: Range<usize>) -> Self {
        let mut message = Self { span: text.span(range.clone()), ..Self::default() };
        let mut parts = text.origins(range.clone()).peekable();
        let is_printed = |(part, origin): &(Range<usize>, &Origin)| {
            !is_typed(text, part.start, origin) && !matches!(origin, Origin::Substituted(..))
        };
        let mut printed = 0;
        while let Some((mut part, origin)) = parts.next() {
            match origin {
                // A paragraph that is kept under `[substitutions]`.
                Origin::Substituted(_, name)
                    if part == range && !name.contains(['.', '(', '[']) =>
                {
                    message.push_typed(text, part)
                }
                Origin::Substituted(_, name) => {
                    let name = on_one_line(name);
                    message.push_value(&name, text.slice(part))
                }
                _ if is_typed(text, part.start, origin) => message.push_typed(text, part),
                _ => {
                    while let Some((more, _)) = parts.next_if(is_printed) {
                        part.end = more.end;
                    }
                    printed += 1;
                    message.push_value(&printed.to_string(), text.slice(part));
                }
            }
        }
        message.id = joined_lines(&message.id);
        message
    }

    /// Braces that are still there, as in a role, keep their origin. That decides whether they are filled in.
    fn push_typed(&mut self, text: &Text, part: Range<usize>) {
        let words = &text[part.clone()];
        let braces = words.contains('{').then(|| placeholders(words)).into_iter().flatten();
        let value = |found: &str| (without_spaces(found), text.slice(text.range_of(found)));
        self.values.extend(braces.map(|found| value(found.as_str())));
        self.id += words;
        self.typed.push(part);
    }

    fn push_value(&mut self, name: &str, value: Text) {
        let placeholder = format!("{{{{ {name} }}}}");
        self.values.push((without_spaces(&placeholder), value));
        self.id += &placeholder;
    }

    /// Whether an author typed a word within `range` of the message's `text`. An address is no word.
    pub fn has_words_in(&self, text: &str, range: &Range<usize>) -> bool {
        let from = self.typed.partition_point(|part| part.end <= range.start);
        self.typed[from..].iter().take_while(|part| part.start < range.end).any(|part| {
            let typed = text.get(part.start.max(range.start)..part.end.min(range.end));
            let mut words = typed.unwrap_or_default().split_whitespace();
            words.any(|word| word.contains(char::is_alphabetic) && !word.contains("://"))
        })
    }

    /// `translation` with the placeholders' values. It stands for the message's own place, and so is read
    /// as that is. The error says how its placeholders differ.
    pub(super) fn filled(&self, translation: &str) -> Result<Text, String> {
        let translation = joined_lines(translation);
        let own = Vec::from_iter(placeholders(&self.id).map(|found| found.as_str()));
        let found = Vec::from_iter(placeholders(&translation));
        compare(&own, &Vec::from_iter(found.iter().map(|found| found.as_str())))?;
        let (mut text, mut done) = (Text::default(), 0);
        let push_words = |text: &mut Text, words: &str| {
            text.push_new(words, Origin::Replaces(self.span.clone()))
        };
        // The same placeholder may be a value in one place, and code in another.
        let mut seen = foldhash::HashMap::<String, usize>::default();
        for placeholder in found {
            push_words(&mut text, &translation[done..placeholder.start()]);
            done = placeholder.end();
            let key = without_spaces(placeholder.as_str());
            let turn = *seen.entry(key.clone()).and_modify(|count| *count += 1).or_insert(1);
            match self.values.iter().filter(|(own, _)| *own == key).take(turn).last() {
                Some((_, value)) => text.push(value, 0..value.len()),
                None => {
                    let as_typed = own.iter().find(|own| without_spaces(own) == key);
                    push_words(&mut text, as_typed.unwrap_or(&""))
                }
            }
        }
        push_words(&mut text, &translation[done..]);
        Ok(text)
    }
}

/// A translation may put values in any order, but not Jinja's statements.
fn compare(source: &[&str], translation: &[&str]) -> Result<(), String> {
    for (one, other, verb) in [(translation, source, "adds"), (source, translation, "lacks")] {
        let known = BTreeSet::from_iter(other.iter().map(|it| without_spaces(it)));
        if let Some(odd) = one.iter().find(|it| !known.contains(&without_spaces(it))) {
            return Err(format!("{verb} the placeholder `{odd}`"));
        }
    }
    let statements = |all: &[&str]| {
        Vec::from_iter(all.iter().filter(|it| it.starts_with("{%")).map(|it| without_spaces(it)))
    };
    match statements(source) == statements(translation) {
        true => Ok(()),
        false => Err("changes the order of the `{% … %}` tags".into()),
    }
}

/// Joins Markdown's lines, without the indentation and the `>` that continue a list or a quote. A line
/// break that is shown becomes a backslash and a line end.
fn joined_lines(text: &str) -> String {
    let mut lines = text.trim().split('\n');
    let mut joined = lines.next().unwrap_or_default().to_owned();
    for line in lines {
        let has_backslash = joined.bytes().rev().take_while(|byte| *byte == b'\\').count() % 2 == 1;
        let gap = match (has_backslash, joined.ends_with("  ")) {
            (true, _) => "\n",
            (_, true) => "\\\n",
            _ => " ",
        };
        joined.truncate(joined.trim_end_matches([' ', '\t']).len());
        joined.extend([gap, line.trim_start_matches([' ', '\t', '>'])]);
    }
    joined
}
