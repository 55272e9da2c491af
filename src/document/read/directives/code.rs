//! `code-block`, and code taken from files.

use crate::base::problem::{Code, Problem};
use crate::document::read::PageReader;
use crate::document::read::code::line_ranges;
use crate::document::read::fences::{Argument, CODE_BLOCKS, Directive};
use crate::document::read::files::no_marker;
use crate::document::read::slips::{check_merge_markers, check_no_body};
use crate::document::tree::Node;
use crate::input::myst::Call;
use std::ops::RangeInclusive;

pub(super) const DIRECTIVES: &[Directive] = &[
    Directive {
        names: CODE_BLOCKS,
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
            .ok_or_else(|| no_marker(marker, call))?;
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
