//! Changes parts of a file, and keeps every other byte: its encoding, BOM and line ends.

use std::ops::Range;

use crate::base::files::{Source, shown};
use crate::base::path::SitePath;

/// New text for a range of the decoded file.
#[derive(Clone, Debug)]
pub struct Splice {
    /// The bytes of the decoded text to replace; empty for an insertion.
    pub range: Range<usize>,
    /// The replacement, with `\n` line ends.
    pub text: String,
}

impl Splice {
    /// A splice that puts `text` in place of `range`.
    pub fn new(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { range, text: text.into() }
    }
}

/// The text of a file as a build reads it, which is what a splice's range refers to.
pub fn decode(bytes: &[u8]) -> String {
    shown(bytes)
}

/// The part of `text` in `range`, with the splices that lie inside it. They must be in order.
pub fn spliced(text: &str, range: Range<usize>, splices: &[Splice]) -> String {
    let (mut out, mut done) = (String::new(), range.start);
    let first = splices.partition_point(|splice| splice.range.start < range.start);
    for splice in splices[first..].iter().take_while(|splice| splice.range.start <= range.end) {
        if done <= splice.range.start && splice.range.end <= range.end {
            out.extend([&text[done..splice.range.start], &splice.text]);
            done = splice.range.end;
        }
    }
    out + &text[done..range.end]
}

/// A file's bytes with the splices made, which must be in order. New lines end as the line does in
/// which their splice starts. `None` if the file is not text.
pub fn apply(bytes: &[u8], splices: &[Splice]) -> Option<Vec<u8>> {
    let text = Source::decode(&SitePath::default(), bytes).ok()?.text;
    let encoding = Encoding::of(bytes);
    let mut walk = Walk::new(bytes, &text, encoding);
    let (mut out, mut done) = (Vec::new(), 0);
    for splice in splices {
        out.extend(bytes.get(done..walk.byte_at(splice.range.start)?)?);
        match splice.text.contains('\n') {
            true => out.extend(encoding.encode(&splice.text.replace('\n', walk.line_end()))),
            false => out.extend(encoding.encode(&splice.text)),
        }
        done = walk.byte_at(splice.range.end)?;
    }
    out.extend(bytes.get(done..)?);
    (decode(&out) == spliced(&text, 0..text.len(), splices)).then_some(out)
}

/// How the file's first line ends.
pub fn line_end(bytes: &[u8]) -> &'static str {
    Walk::new(bytes, &decode(bytes), Encoding::of(bytes)).line_end()
}

#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    Utf8,
    Utf16Le,
    Utf16Be,
}

impl Encoding {
    fn of(bytes: &[u8]) -> Self {
        match bytes {
            [0xFF, 0xFE, ..] => Self::Utf16Le,
            [0xFE, 0xFF, ..] => Self::Utf16Be,
            _ => Self::Utf8,
        }
    }

    fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Utf8 => text.into(),
            Self::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

/// Goes through a file's bytes and its decoded text in step.
#[derive(Clone, Copy)]
struct Walk<'a> {
    bytes: &'a [u8],
    text: &'a str,
    encoding: Encoding,
    byte: usize,
    offset: usize,
    last_line_end: &'static str,
}

impl<'a> Walk<'a> {
    fn new(bytes: &'a [u8], text: &'a str, encoding: Encoding) -> Self {
        let mut walk = Self { bytes, text, encoding, byte: 0, offset: 0, last_line_end: "\n" };
        while walk.eat('\u{FEFF}') {}
        walk
    }

    fn eat(&mut self, character: char) -> bool {
        let encoded = self.encoding.encode(character.encode_utf8(&mut [0; 4]));
        let found = self.bytes.get(self.byte..).is_some_and(|rest| rest.starts_with(&encoded));
        self.byte += if found { encoded.len() } else { 0 };
        found
    }

    fn byte_at(&mut self, offset: usize) -> Option<usize> {
        for character in self.text.get(self.offset..offset)?.chars() {
            if character == '\n' {
                self.last_line_end = self.eat_line_end();
            } else {
                self.eat(character);
            }
        }
        self.offset = offset;
        Some(self.byte)
    }

    fn eat_line_end(&mut self) -> &'static str {
        match (self.eat('\r'), self.eat('\n')) {
            (true, true) => "\r\n",
            (true, false) => "\r",
            (false, _) => "\n",
        }
    }

    /// How the present line ends; or, if it is a last line with no end, how the one before does.
    fn line_end(mut self) -> &'static str {
        if let Some(length) = self.text[self.offset..].find('\n') {
            self.byte_at(self.offset + length + 1);
        }
        self.last_line_end
    }
}
