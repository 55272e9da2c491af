//! gettext's PO files, as far as relbook's catalogues use them: no contexts and no plurals.
//!
//! It is read here, and not by a crate, because a mistake in a translation is reported at its line,
//! and because an entry whose source is gone must be kept.

use crate::base::IndexMap;
use crate::base::files::Source;
use crate::base::problem::{Code, Problem, Span};

/// A file's entries, by their source texts. The header is the entry of the empty text.
pub type Entries = IndexMap<String, Entry>;

/// What a catalogue says of one source text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    /// The translation; empty if there is none yet.
    pub text: String,
    /// Where that is written.
    pub span: Span,
    /// The lines of comment that translators and their tools have added, with their `#`.
    pub comments: Vec<String>,
    /// The files that have the source text.
    pub files: Vec<String>,
    /// Such as `fuzzy`.
    pub flags: Vec<String>,
    /// The other source text that a fuzzy translation was made for.
    pub earlier: Option<String>,
    /// Whether the site no longer has the source text.
    pub is_obsolete: bool,
}

/// The flag of a translation that a translator has yet to confirm.
pub const FUZZY: &str = "fuzzy";

impl Entry {
    /// Whether it has a translation that is not fuzzy.
    pub fn is_done(&self) -> bool {
        !self.text.trim().is_empty() && !self.flags.iter().any(|flag| flag == FUZZY)
    }
}

/// The string that a line which starts with a quote adds to.
#[derive(Clone, Copy, Default, PartialEq)]
enum Field {
    #[default]
    None,
    Source,
    Translation,
}

/// The entry that is being read.
#[derive(Default)]
struct Open {
    source_text: String,
    entry: Entry,
    field: Field,
}

fn wrong(source: &Source, line: &str, message: &str, help: &str) -> Problem {
    Problem::error(Code::Catalogue, message).at(source.span_of(line)).help(help)
}

/// Reads a catalogue, up to its first mistake.
pub fn read(source: &Source) -> Result<Entries, Problem> {
    source.refuse_merge_markers()?;
    let (mut entries, mut open) = (Entries::default(), Open::default());
    let mut last = "";
    for line in source.text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let obsolete = line.strip_prefix("#~").map(str::trim_start);
        let rest = obsolete.unwrap_or(line);
        let is_comment = rest.starts_with(['#', '|']) || rest.is_empty();
        let (keyword, quoted) = rest.split_at(rest.find('"').unwrap_or(rest.len()));
        if open.field == Field::Translation && (is_comment || keyword.trim() == "msgid") {
            close(std::mem::take(&mut open), &mut entries)?;
        }
        if is_comment {
            open.comment(rest);
            continue;
        }
        match (keyword.trim(), open.field) {
            ("", Field::Source | Field::Translation) => {}
            ("msgid", Field::None) => open.field = Field::Source,
            ("msgstr", Field::Source) => {
                (open.field, open.entry.span) = (Field::Translation, source.span_of(rest));
                open.entry.is_obsolete = obsolete.is_some();
            }
            ("msgctxt" | "msgid_plural", _) => {
                let message = "relbook's catalogues have no contexts and no plurals";
                return Err(wrong(source, rest, message, "remove this entry"));
            }
            _ => {
                let help = "write msgid \"source\" and then msgstr \"translation\"";
                return Err(wrong(source, rest, "this line is no part of an entry", help));
            }
        }
        let help = "put it between straight quotes, with \\\" for a quote and \\\\ for a backslash";
        let broken = || wrong(source, rest, "this string cannot be read", help);
        let string = unquoted(quoted).ok_or_else(broken)?;
        match open.field {
            Field::Translation => open.entry.text += &string,
            _ => open.source_text += &string,
        }
        last = rest;
    }
    match open.field {
        Field::None => {}
        Field::Source => {
            return Err(wrong(source, last, "this entry has no `msgstr`", "add msgstr \"\""));
        }
        Field::Translation => close(open, &mut entries)?,
    }
    Ok(entries)
}

impl Open {
    fn comment(&mut self, line: &str) {
        let entry = &mut self.entry;
        if let Some(flags) = line.strip_prefix("#,") {
            let flags = flags.split(',').map(str::trim).filter(|flag| !flag.is_empty());
            entry.flags.extend(flags.map(String::from));
        } else if let Some(file) = line.strip_prefix("#:") {
            entry.files.push(file.trim().into());
        } else if let Some(earlier) = line.strip_prefix("#|").or(line.strip_prefix('|')) {
            let string = unquoted(earlier.trim().trim_start_matches("msgid").trim_start());
            entry.earlier.get_or_insert_default().extend(string);
        } else if !line.is_empty() {
            entry.comments.push(line.into());
        }
    }
}

/// Adds an entry. A merge in git can give one twice, which does no harm unless the two disagree.
fn close(Open { source_text, entry, .. }: Open, entries: &mut Entries) -> Result<(), Problem> {
    let rank = |entry: &Entry| (entry.is_done(), !entry.text.is_empty(), !entry.is_obsolete);
    let is_in_use = |entry: &Entry| entry.is_done() && !entry.is_obsolete;
    match entries.get(&source_text) {
        Some(first) if is_in_use(first) && is_in_use(&entry) && first.text != entry.text => {
            let problem = Problem::error(Code::Catalogue, "this text is translated twice");
            let problem = problem.note("the other translation", first.span.clone());
            return Err(problem.at(entry.span).help("remove one of the two entries"));
        }
        Some(first) if rank(first) >= rank(&entry) => {}
        _ => drop(entries.insert(source_text, entry)),
    }
    Ok(())
}

/// Each escape of a string, and the character that it stands for.
const ESCAPES: [(char, char); 9] = [
    ('\\', '\\'),
    ('"', '"'),
    ('n', '\n'),
    ('t', '\t'),
    ('r', '\r'),
    ('a', '\x07'),
    ('b', '\x08'),
    ('f', '\x0c'),
    ('v', '\x0b'),
];

fn unquoted(quoted: &str) -> Option<String> {
    let mut rest = quoted.strip_prefix('"')?.strip_suffix('"')?;
    let mut string = String::with_capacity(rest.len());
    while let Some(at) = memchr::memchr2(b'"', b'\\', rest.as_bytes()) {
        let escaped = rest[at..].strip_prefix('\\')?;
        let (_, meant) = ESCAPES.iter().find(|(escape, _)| escaped.starts_with(*escape))?;
        string += &rest[..at];
        string.push(*meant);
        rest = &escaped[1..];
    }
    Some(string + rest)
}

fn quoted(string: &str) -> String {
    let mut out = String::from('"');
    for c in string.chars() {
        match ESCAPES.iter().find(|(_, meant)| *meant == c) {
            Some((escape, _)) => out.extend(['\\', *escape]),
            None => out.push(c),
        }
    }
    out + "\""
}

/// The lines of `msgid` or `msgstr`. A string is not wrapped, so that an edit changes one line.
fn field(keyword: &str, string: &str) -> Vec<String> {
    if !string.contains('\n') {
        return vec![format!("{keyword} {}", quoted(string))];
    }
    [format!("{keyword} \"\"")]
        .into_iter()
        .chain(string.split_inclusive('\n').map(quoted))
        .collect()
}

/// The text of a catalogue.
pub fn write(entries: &Entries) -> String {
    let written = entries.iter().map(|(source_text, entry)| {
        let mut lines = entry.comments.clone();
        lines.extend(entry.files.iter().map(|file| format!("#: {file}")));
        lines.extend((!entry.flags.is_empty()).then(|| format!("#, {}", entry.flags.join(", "))));
        let [before_earlier, before] =
            if entry.is_obsolete { ["#~| ", "#~ "] } else { ["#| ", ""] };
        let earlier = entry.earlier.iter().flat_map(|earlier| field("msgid", earlier));
        lines.extend(earlier.map(|line| format!("{before_earlier}{line}")));
        let fields = [field("msgid", source_text), field("msgstr", &entry.text)].concat();
        lines.extend(fields.iter().map(|line| format!("{before}{line}")));
        lines.join("\n") + "\n"
    });
    Vec::from_iter(written).join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::path::SitePath;

    fn read_text(text: &str) -> Result<Entries, Problem> {
        read(&Source { path: SitePath::new("de.po"), text: text.into() })
    }

    #[test]
    fn what_is_read_is_written_back() {
        let text = "msgid \"\"\nmsgstr \"\"\n\"Language: de\\n\"\n\n\
            # Ask first.\n#: a.md\n#, fuzzy, no-wrap\n#| msgid \"Old\"\nmsgid \"A \\\"b\\\" \\\\\"\nmsgstr \"Ä\"\n\n\
            #~| msgid \"Older\"\n#~ msgid \"Gone\"\n#~ msgstr \"\"\n#~ \"Weg\\n\"\n#~ \"ja\"\n";
        assert_eq!(write(&read_text(text).unwrap()), text);
    }

    #[test]
    fn wrapped_strings_are_joined_and_entries_need_no_empty_line() {
        let entries =
            read_text("msgid \"\"\n\"A \"\n\"b\"\nmsgstr\"C\"\n\"d\"\nmsgid \"E\"\nmsgstr \"\"");
        let entries = entries.unwrap();
        assert_eq!(entries["A b"].text, "Cd");
        assert!(entries["A b"].is_done() && !entries["E"].is_done());
    }

    #[test]
    fn each_mistake_is_placed_at_its_line() {
        for (text, at) in [
            ("msgid \"A\"\nmsgstr \"say \"b\"\"", "msgstr"),
            ("msgid \"A\"\nmsgstr “b”", "msgstr"),
            ("msgid \"A\"\nmsgstr \"\\*\"", "msgstr"),
            ("msgid \"A\"\nmsgstr \"", "msgstr"),
            ("msgstr \"b\"", "msgstr"),
            ("\nmsgid \"A\"", "msgid"),
            ("msgid \"A\"\nmsgid_plural \"As\"", "msgid_plural"),
            ("msgid \"A\"\nmsgstr \"b\"\nmsgid \"A\"\nmsgstr \"c\"", "msgstr \"c"),
        ] {
            let problem = read_text(text).unwrap_err();
            assert!(text[problem.span.clone().unwrap().range].starts_with(at), "{text}");
        }
    }
}
