//! Code blocks, and code taken from files.

use std::ops::RangeInclusive;

use super::PageReader;
use super::directives::{Argument, Directive, look};
use super::markdown::Place;
use super::slips::{check_merge_markers, check_no_body};
use crate::base::problem::{Code, Problem};
use crate::base::text::Text;
use crate::document::tree::{CodeBlock, Node};
use crate::input::myst::Call;

/// The directives whose body is code.
pub(super) const BLOCKS: &[&str] = &["code-block", "code", "sourcecode"];

pub(super) const DIRECTIVES: &[Directive] = &[
    Directive {
        names: BLOCKS,
        argument: Argument::Optional,
        options: &[
            "caption",
            "linenos",
            "lineno-start",
            "number-lines",
            "emphasize-lines",
            "dedent",
            "force",
            "substitutions",
        ],
        run: code_block,
    },
    Directive {
        names: &["literalinclude"],
        argument: Argument::Required,
        options: &[
            "language",
            "lines",
            "start-after",
            "end-before",
            "start-at",
            "end-at",
            "caption",
            "linenos",
            "lineno-start",
            "lineno-match",
            "emphasize-lines",
            "dedent",
            "prepend",
            "append",
            "tab-width",
            "encoding",
            "force",
            "substitutions",
        ],
        run: literal_include,
    },
];

fn code_block(reader: &mut PageReader, call: &Call) -> Result<Vec<Node>, Problem> {
    let code = call.body.slice(call.body.range_of(call.code()));
    let code = if call.flag("substitutions") { reader.substitute_plain(&code) } else { code };
    reader.check_version_in_code(&code);
    reader.decorated_code(&call.argument, &code, 1, call)
}

fn literal_include(reader: &mut PageReader, call: &Call) -> Result<Vec<Node>, Problem> {
    check_no_body(call);
    let file = reader.read_named(&call.argument, call)?;
    check_merge_markers(&file, &file, &[]);
    let substituted = call.flag("substitutions").then(|| reader.context.substitute_all(&file));
    let mut lines: Vec<(usize, &str)> =
        (1..).zip(substituted.as_ref().unwrap_or(&file).lines()).collect();
    for (option, is_start, keeps) in [
        ("start-after", true, 0),
        ("start-at", true, 1),
        ("end-before", false, 0),
        ("end-at", false, 1),
    ] {
        let Some(marker) = call.option(option) else { continue };
        let at = lines
            .iter()
            .position(|(_, line)| line.contains(&**marker))
            .ok_or_else(|| super::include::no_marker(marker, call))?;
        lines = if is_start { lines.split_off(at + 1 - keeps) } else { lines[..at + keeps].into() };
    }
    if let Some(ranges) = line_ranges(call, "lines")? {
        if ranges.iter().any(|range| *range.start() > lines.len()) {
            let problem = Problem::error(
                Code::Option,
                format!("there are only {} lines to choose from", lines.len()),
            );
            return Err(problem
                .at(call.option("lines").unwrap_or(&call.argument).whole_span())
                .help("correct the line numbers"));
        }
        let chosen =
            |range: &RangeInclusive<usize>| range.start() - 1..lines.len().min(*range.end());
        let count: usize = ranges.iter().map(|range| chosen(range).len()).sum();
        reader.expansion.spend(count / lines.len().max(1) * file.len(), &call.span);
        if reader.expansion.has_stopped() {
            return Ok(Vec::new());
        }
        lines = ranges.iter().flat_map(|range| &lines[chosen(range)]).copied().collect();
    }
    let first =
        lines.first().filter(|_| call.flag("lineno-match")).map_or(1, |(number, _)| *number);
    let (before, after) =
        (call.option("prepend").map(|text| &**text), call.option("append").map(|text| &**text));
    let code: Vec<&str> =
        before.into_iter().chain(lines.iter().map(|(_, line)| *line)).chain(after).collect();
    let extension = call.argument.rsplit(['.', '/']).next().unwrap_or_default();
    reader.decorated_code(
        call.option("language").map_or(extension, |name| name),
        &code.join("\n"),
        first,
        call,
    )
}

/// Reads `1,3,5-10,20-`.
fn line_ranges(call: &Call, option: &str) -> Result<Option<Vec<RangeInclusive<usize>>>, Problem> {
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

/// A fenced or indented block. The language is the first word after the fence, and MkDocs'
/// `title="…"` is its caption.
pub(super) fn plain_code(info: &str, code: &Text) -> Node {
    let language = info.split([' ', '\t', ',', '{']).next().unwrap_or_default().to_owned();
    let title = info.split_once("title=\"").and_then(|(_, rest)| rest.split_once('"'));
    Node::CodeBlock(Box::new(CodeBlock {
        language,
        code: code.to_string(),
        caption: title.map(|(title, _)| vec![Node::Text(title.into())]),
        ..CodeBlock::default()
    }))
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
