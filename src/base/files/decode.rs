//! Bytes as editors save them, to text with `\n` line ends.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8};

use crate::base::path::SitePath;
use crate::base::problem::{Code, Problem, Span};
use crate::base::text::range_in;

const RECODE: &str = "run `relbook recode ENCODING` with the encoding that it was saved in, such as \
    windows-1252, shift_jis, gbk or utf-16le; in Excel, save it as \"CSV UTF-8\"";

/// A text file.
#[derive(Debug)]
pub struct Source {
    /// The name by which problems in it are reported.
    pub path: SitePath,
    /// Its content with `\n` line ends and no byte order mark. Spans are offsets into this.
    pub text: String,
}

impl Source {
    /// Decodes UTF-8, or UTF-16 with a byte order mark. Anything else fails at its first bad line.
    pub fn decode(path: &SitePath, bytes: &[u8]) -> Result<Self, Problem> {
        Self::decode_as(path, bytes, UTF_8)
    }

    /// Decodes `encoding`, unless a byte order mark names another.
    pub fn decode_as(
        path: &SitePath,
        bytes: &[u8],
        encoding: &'static Encoding,
    ) -> Result<Self, Problem> {
        match encoding.decode(bytes) {
            (text, _, false) if !text.contains('\0') => {
                Ok(Self { path: path.clone(), text: normalise(text.into_owned()) })
            }
            (_, used, _) => Err(not_text(path, bytes, used)),
        }
    }

    /// The place in this file of a byte range of its decoded text.
    pub fn span(&self, range: Range<usize>) -> Span {
        Span::new(&self.path, range)
    }

    /// The place in this file of `part`, which must be a slice of its text.
    pub fn span_of(&self, part: &str) -> Span {
        self.span(range_in(&self.text, part))
    }

    /// Fails at the first line that starts with `<<<<<<<`. For files that are not Markdown.
    pub fn refuse_merge_markers(&self) -> Result<(), Problem> {
        refuse_merge_markers(&self.text, |range| self.span(range))
    }
}

/// The text of a file with `�` for each bad byte, to show in a message or a diff.
pub fn shown(bytes: &[u8]) -> String {
    normalise(UTF_8.decode(bytes).0.into_owned())
}

/// The encoding that a user names, as the web or as Python spells it: `windows-1250` or `cp1250`.
pub fn encoding_named(name: &str) -> Result<&'static Encoding, Problem> {
    let dashed = name.trim().to_lowercase().replace(['_', ' '], "-");
    let label = match &*dashed {
        // To the web, `ascii` is Windows-1252.
        "utf-8-sig" | "ascii" | "us-ascii" => "utf-8",
        "utf-16-le" | "utf16le" | "utf16" => "utf-16le",
        "utf-16-be" | "utf16be" => "utf-16be",
        "cp874" => "windows-874",
        "cp932" => "shift_jis",
        "cp936" => "gbk",
        "cp949" => "euc-kr",
        "cp950" => "big5",
        "iso2022-jp" => "iso-2022-jp",
        "mac-roman" | "macroman" => "macintosh",
        "mac-cyrillic" => "x-mac-cyrillic",
        other => other,
    };
    let find = |label: &str| Encoding::for_label_no_replacement(label.as_bytes());
    find(label).or_else(|| find(&label.replace('-', ""))).ok_or_else(|| {
        Problem::error(Code::Encoding, format!("`{name}` is not an encoding that can be read"))
            .help("name one such as utf-8, utf-16le, windows-1252, iso-8859-2, shift_jis or gbk")
    })
}

/// Whether these are the bytes of a workbook, or of another archive, and so of no text at all.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0")
}

/// The error for `bytes` that are not text in `encoding`.
fn not_text(path: &SitePath, bytes: &[u8], encoding: &'static Encoding) -> Problem {
    if is_workbook(bytes) {
        let message = format!("`{path}` is a workbook or another archive, and not a text file");
        return Problem::error(Code::Encoding, message)
            .at(Span::start_of(path))
            .help("in Excel, save the sheet as \"CSV UTF-8\", and name that file");
    }
    // This decoder stops at the first bad byte.
    let mut decoder = encoding.new_decoder();
    let mut good = String::with_capacity(3 * bytes.len() + 16);
    let _ = decoder.decode_to_string_without_replacement(bytes, &mut good, true);
    let nul = good.find('\0');
    good.truncate(nul.unwrap_or(good.len()));
    // Spans count in the text as it is shown, which is that of another encoding only in its lines.
    let (good, shown) = (normalise(good), shown(bytes));
    let lines = shown.split_inclusive('\n').take(good.matches('\n').count());
    let at = if shown.starts_with(&good) { good.len() } else { lines.map(str::len).sum() };
    let (fault, help) = match nul {
        Some(_) => (
            "holds a NUL character, as UTF-16 without a byte order mark does".into(),
            format!("delete it with `relbook recode utf-8`; or {RECODE}"),
        ),
        None if encoding == UTF_8 => ("is not UTF-8".into(), RECODE.into()),
        None => (
            format!("is not valid {}", encoding.name()),
            format!("retype the character here; or {RECODE}"),
        ),
    };
    let span = Span::new(path, at..at + 1);
    // The note shows only if a reader moves the error to the line that names this file.
    Problem::error(Code::Encoding, format!("`{path}` {fault}"))
        .at(span.clone())
        .note("its first bad line", span)
        .help(help)
}

/// The problem of a conflict marker that is left in a file, without its place. `kind` is
/// [`Problem::error`] or [`Problem::lint`].
pub fn unresolved_merge(kind: fn(Code, &'static str) -> Problem) -> Problem {
    kind(Code::MergeMarker, "a merge conflict was left unresolved")
        .help("keep one side, and delete the `<<<<<<<`, `=======` and `>>>>>>>` lines")
}

/// The offsets of the lines that open a conflict, or else of those that are left from closing one.
pub fn merge_markers(text: &str) -> impl Iterator<Item = usize> {
    let lines_with = |marker: &'static str| {
        let found = memchr::memchr_iter(marker.as_bytes()[0], text.as_bytes());
        let starts_line = move |at: usize| at == 0 || text.as_bytes()[at - 1] == b'\n';
        found.filter(move |&at| starts_line(at) && text[at..].starts_with(marker))
    };
    lines_with(if lines_with("<<<<<<<").next().is_some() { "<<<<<<<" } else { ">>>>>>> " })
}

/// Fails at the first line of an unfinished merge. For text that is not Markdown.
pub fn refuse_merge_markers(
    text: &str,
    locate: impl FnOnce(Range<usize>) -> Span,
) -> Result<(), Problem> {
    let Some(at) = merge_markers(text).next() else { return Ok(()) };
    Err(unresolved_merge(Problem::error).at(locate(at..at + 7)))
}

fn normalise(mut text: String) -> String {
    let marks = text.len() - text.trim_start_matches('\u{FEFF}').len();
    text.drain(..marks);
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_encoding_may_be_named_as_in_python() {
        let names = ["cp1250", "utf-8-sig", "latin_1", "Shift_JIS", "utf_16_be", "iso8859_2"];
        assert_eq!(
            names.map(|name| encoding_named(name).unwrap().name()),
            ["windows-1250", "UTF-8", "windows-1252", "Shift_JIS", "UTF-16BE", "ISO-8859-2"]
        );
        assert!(encoding_named("utf-9").is_err());
    }

    #[test]
    fn the_error_is_at_the_first_bad_byte_and_not_at_a_typed_replacement_character() {
        let at = |bytes| Source::decode(&SitePath::default(), bytes).unwrap_err().span.clone();
        assert_eq!(at(b"\xEF\xBF\xBD\r\na\xE9\0").unwrap().range, 5..6);
        assert_eq!(at(b"a\n\0\xE9").unwrap().range, 2..3);
    }
}
