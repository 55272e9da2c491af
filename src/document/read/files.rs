//! The files that directives name.

use super::PageReader;
use super::expansion::Identity;
use crate::base::files::ReadError;
use crate::base::memo::report;
use crate::base::problem::{Code, Problem};
use crate::base::text::Text;
use crate::input::myst::Call;
use std::sync::Arc;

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
