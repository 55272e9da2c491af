//! Blocks of code, with what a directive may add to one.

use std::ops::RangeInclusive;

use super::PageReader;
use super::fences::look;
use super::items::Place;
use crate::base::problem::{Code, Problem};
use crate::document::tree::{CodeBlock, Node};
use crate::input::myst::Call;

/// Reads `1,3,5-10,20-`.
pub(super) fn line_ranges(
    call: &Call,
    option: &str,
) -> Result<Option<Vec<RangeInclusive<usize>>>, Problem> {
    let Some(text) = call.option(option) else { return Ok(None) };
    let number = |text: &str, open| {
        if text.trim().is_empty() { Some(open) } else { text.trim().parse().ok() }
    };
    let range = |part: &str| {
        let (from, to) = part.split_once('-').unwrap_or((part, part));
        Some(number(from, 1)?..=number(to, usize::MAX)?)
            .filter(|range| *range.start() > 0 && !range.is_empty())
    };
    let ranges: Option<Vec<_>> =
        text.split(',').filter(|part| !part.trim().is_empty()).map(range).collect();
    ranges.map(Some).ok_or_else(|| {
        Problem::error(Code::Option, format!("`{}` is not a list of lines", &**text))
            .at(text.whole_span())
            .help("write it as 1,3,5-10")
    })
}

fn dedent(code: &str, call: &Call) -> Result<String, Problem> {
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let most = match call.option("dedent") {
        None => 0,
        Some(value) if value.is_empty() => {
            code.lines().filter(|line| !line.trim().is_empty()).map(indent).min().unwrap_or(0)
        }
        Some(_) => call.count("dedent")?.unwrap_or(0),
    };
    Ok(code.lines().flat_map(|line| [&line[indent(line).min(most)..], "\n"]).collect())
}

impl PageReader {
    /// A block with the caption, line numbers and marked lines that its directive asks for.
    pub(super) fn decorated_code(
        &mut self,
        language: &str,
        code: &str,
        first_line: usize,
        call: &Call,
    ) -> Result<Vec<Node>, Problem> {
        let start =
            call.count("lineno-start")?.or_else(|| call.option("number-lines")?.parse().ok());
        let is_numbered =
            ["linenos", "number-lines", "lineno-match"].iter().any(|name| call.flag(name));
        let caption = call
            .option("caption")
            .map(|caption| if caption.is_empty() { &call.argument } else { caption });
        self.settle_labels();
        Ok(vec![Node::CodeBlock(Box::new(CodeBlock {
            language: language.to_owned(),
            code: dedent(code, call)?,
            first_number: start.or(is_numbered.then_some(first_line)),
            marked: line_ranges(call, "emphasize-lines")?.unwrap_or_default(),
            caption: caption.map(|caption| self.line(caption, Place::Line)),
            look: look(call),
        }))])
    }
}
