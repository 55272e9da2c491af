//! `include`: another file, read as MyST in place.

use std::sync::Arc;

use super::PageReader;
use super::directives::{Argument, Directive};
use super::expansion::Identity;
use super::slips::{check_merge_markers, check_no_body};
use crate::base::files::ReadError;
use crate::base::memo::report;
use crate::base::problem::{Code, Problem};
use crate::base::text::Text;
use crate::document::tree::Node;
use crate::input::front_matter;
use crate::input::myst::Call;

pub(super) const DIRECTIVES: &[Directive] = &[Directive {
    names: &["include"],
    argument: Argument::Required,
    options: &[
        "parser",
        "start-after",
        "end-before",
        "start-line",
        "end-line",
        "heading-offset",
        "relative-docs",
        "relative-images",
        "literal",
        "code",
        "number-lines",
        "linenos",
        "lineno-start",
        "emphasize-lines",
        "caption",
        "encoding",
        "tab-width",
    ],
    run: include,
}];

/// Tells one part of a file from another, since a file may include a different part of itself.
pub(super) fn identity(text: &Text) -> Identity {
    let span = text.whole_span();
    (
        span.file.to_string(),
        xxhash_rust::xxh3::xxh3_64(format!("{}:{:?}", span.file, span.range).as_bytes()),
    )
}

/// The problem of a text that should start or end an include, and is not in the file.
pub(super) fn no_marker(marker: &Text, call: &Call) -> Problem {
    Problem::error(
        Code::MissingMarker,
        format!("`{}` is not found in {}", &**marker, &*call.argument),
    )
    .at(marker.whole_span())
    .help("it must match the file exactly, and an end must come after its start")
}

/// Reports a file that is about to be read as MyST, if its name says reStructuredText.
pub(super) fn check_not_rst(name: &Text) {
    let file = name.rsplit('/').next().unwrap_or_default();
    if file.split('.').skip(1).any(|extension| extension.eq_ignore_ascii_case("rst")) {
        let message = format!("`{file}` is read as MyST, and not as reStructuredText");
        report(
            Problem::lint(Code::UnreadSyntax, message)
                .at(name.whole_span())
                .help("convert it to MyST, and rename it"),
        );
    }
}

fn include(reader: &mut PageReader, call: &Call) -> Result<Vec<Node>, Problem> {
    if let Some(parser) = call
        .option("parser")
        .filter(|name| matches!(&*name.to_lowercase(), "rst" | "restructuredtext"))
    {
        let problem =
            Problem::error(Code::Option, "reStructuredText is not read").at(parser.whole_span());
        return Err(problem.help("convert the file to MyST, and remove this option"));
    }
    check_no_body(call);
    let file = reader.read_named(&call.argument, call)?;
    let part = chosen_part(&file, call)?;
    if call.flag("literal") || call.option("code").is_some() {
        check_merge_markers(&file, &file, &[]);
        return reader.decorated_code(
            call.option("code").map_or("", |language| language),
            part,
            1,
            call,
        );
    }
    // A `:parser:` that was not refused above says that the file is Markdown after all.
    if call.option("parser").is_none() {
        check_not_rst(&call.argument);
    }
    let part = file.slice(file.range_of(part));
    let body = part.slice(front_matter::split(&part).1..part.len());
    let offset = call.count("heading-offset")?.unwrap_or(0).min(6);
    let folder = body.whole_span().file.parent();
    Ok(reader.follow(identity(&body), &call.argument.whole_span(), |reader| {
        // The part may be one side of a conflict.
        reader.check_merged(&file);
        reader.around.heading_offset += offset;
        if let Some(start) = call.option("relative-docs") {
            reader.around.relative_docs = Some((folder.clone(), start.to_string()));
        }
        if call.flag("relative-images") {
            reader.around.relative_images = Some(folder);
        }
        reader.markdown(&body)
    }))
}

/// Lines are counted from 0 and may count from the end, as in docutils.
fn chosen_part<'a>(mut text: &'a str, call: &Call) -> Result<&'a str, Problem> {
    let offset = |line: isize| -> usize {
        let line = usize::try_from(line)
            .unwrap_or_else(|_| text.lines().count().saturating_add_signed(line));
        text.split_inclusive('\n').take(line).map(str::len).sum()
    };
    let end = call.number("end-line")?.map_or(text.len(), offset);
    text = &text[call.number("start-line")?.map_or(0, offset).min(end)..end];
    if let Some(marker) = call.option("start-after") {
        text = text.split_once(&**marker).ok_or_else(|| no_marker(marker, call))?.1;
    }
    if let Some(marker) = call.option("end-before") {
        text = text.split_once(&**marker).ok_or_else(|| no_marker(marker, call))?.0;
    }
    Ok(text)
}

impl PageReader {
    /// Reads the file that a directive names. A relative name starts from the page or, failing
    /// that, from the included file in which it is written, as MyST-Parser allows.
    pub(super) fn read_named(&mut self, name: &Text, call: &Call) -> Result<Arc<Text>, Problem> {
        let (span, encoding) = (name.whole_span(), call.encoding()?);
        let read = |folder| {
            let path = self.context.resolve(folder, name).map_err(|problem| (problem, false))?;
            if let Some(text) = self.expansion.files.get(&(path.clone(), encoding)) {
                return Ok((path, text.clone()));
            }
            match self.sources.files.read_as(&path, encoding) {
                Ok(source) => Ok((path, Arc::new(Text::from(source)))),
                Err(error) => {
                    Err((self.sources.files.explain(&path, &error), error == ReadError::Missing))
                }
            }
        };
        let own_folder = span.file.parent();
        let found = read(&self.links.folder).or_else(|(problem, is_missing)| {
            match is_missing && own_folder != self.links.folder {
                true => read(&own_folder).map_err(|_| problem),
                false => Err(problem),
            }
        });
        let (path, text) = found.map_err(|problem| problem.or_at(span.clone()))?;
        self.expansion.spend(text.len(), &span);
        self.expansion.files.insert((path, encoding), text.clone());
        Ok(text)
    }
}
