//! `recode`: rewrites files as UTF-8, from the encoding that the user names.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{Edit, Plan};
use crate::base::files::{ReadError, Source, is_workbook};
use crate::base::memo::{self, report};
use crate::base::path::{SitePath, as_typed};
use crate::base::problem::{Code, Problem, count};
use crate::site::output::Discard;

/// Plans to rewrite those files of the site in `root` that a build cannot read as text. One that
/// is not in `encoding` either is left, with a warning.
pub fn recode_site(root: &Path, encoding: &'static Encoding) -> Result<Edit, Problem> {
    let (mut plan, mut tried, mut left) = (Plan::new(root), BTreeSet::new(), Vec::new());
    // A file that could not be read may name others, as `book.toml` and an include do.
    loop {
        let mut builder = plan.builder(true)?;
        builder.build(&Discard);
        // Some templates are read only by other commands, as `new-release.md` is by `bump`.
        let (sources, files) = (memo::discard(|| builder.sources()), builder.files());
        for folder in sources.iter().flat_map(|sources| &sources.config.template_dirs) {
            let listing = memo::discard(|| files.walk(folder));
            let templates = listing.files.iter().filter(|it| it.has_extension(&["md", "jinja"]));
            templates.for_each(|path| drop(files.read(path)));
        }
        let unread = files.not_text();
        if unread.is_subset(&tried) {
            break;
        }
        for path in unread.into_iter().filter(|path| tried.insert(path.clone())) {
            match as_utf8(&path, &plan.require(&path)?, encoding) {
                Ok(text) => plan.write(path, text.into())?,
                Err(problem) => left.push(problem),
            }
        }
    }
    for problem in left {
        report(if plan.is_empty() { problem } else { problem.into_warning() });
    }
    Ok(edit(plan, encoding))
}

/// Plans to rewrite `files`, which may lie outside any site, as a changelog to import does.
pub fn recode_files(files: &[PathBuf], encoding: &'static Encoding) -> Result<Edit, Problem> {
    let locate = |file: &PathBuf| match file.canonicalize() {
        Ok(real) if real.is_file() => Ok(real),
        Ok(_) => Err(ReadError::NotAFile.problem(&as_typed(file))),
        Err(error) => Err(ReadError::from(error).problem(&as_typed(file))),
    };
    let files = files.iter().map(locate).collect::<Result<BTreeSet<_>, _>>()?;
    let here = std::env::current_dir().and_then(|here| here.canonicalize()).unwrap_or_default();
    let mut folders =
        here.ancestors().chain(files.iter().flat_map(|file| file.ancestors().skip(1)));
    let root = folders.find(|folder| files.iter().all(|file| file.starts_with(folder)));
    let mut plan = Plan::new(root.unwrap_or(&here));
    for file in &files {
        let path = SitePath::below(&plan.root, file);
        let path = path.ok_or_else(|| ReadError::Outside.problem(&as_typed(file)))?;
        let text = as_utf8(&path, &plan.require(&path)?, encoding)?;
        plan.write(path, text.into())?;
    }
    Ok(edit(plan, encoding))
}

fn edit(plan: Plan, encoding: &'static Encoding) -> Edit {
    let names: String = plan.changes.iter().map(|change| format!("\n  {}", change.path)).collect();
    let done = match plan.changes.len() {
        0 => "No file needs to be recoded.".into(),
        files => {
            format!("Recoded {} from {} to UTF-8:{names}", count(files, "file"), encoding.name())
        }
    };
    Edit { plan, done, next: "check the accented letters, and run `relbook build`".into() }
}

/// The text of a file, with its own line ends.
fn as_utf8(path: &SitePath, bytes: &[u8], named: &'static Encoding) -> Result<String, Problem> {
    match Source::decode(path, bytes) {
        Ok(_) => return Ok(str::from_utf8(bytes).map_or(UTF_8.decode(bytes).0, Into::into).into()),
        Err(problem) if is_workbook(bytes) => return Err(problem),
        Err(_) => {}
    }
    let text = if named == UTF_16LE || named == UTF_16BE {
        from_utf16(path, bytes, named)
    } else if named == UTF_8 {
        without_nuls(path, bytes)
    } else if named == WINDOWS_1252 {
        Some(from_windows_1252(bytes))
    } else {
        bytes.split_inclusive(|byte| *byte == b'\n').map(|line| line_from(line, named)).collect()
    };
    text.filter(|text| !text.contains('\0')).ok_or_else(|| {
        Problem::error(Code::Encoding, format!("`{path}` is not {} text", named.name()))
            .help("name the encoding that it was saved in; `utf-8` deletes stray NUL characters")
    })
}

/// Any bytes at all can be read as UTF-16, but in the wrong order they give no ASCII.
fn from_utf16(path: &SitePath, bytes: &[u8], encoding: &'static Encoding) -> Option<String> {
    let (text, _, is_damaged) = encoding.decode(bytes);
    if !text.starts_with(|c: char| c.is_ascii()) && !text.contains('\n') {
        return None;
    }
    if is_damaged {
        let message = format!("`{path}` has a damaged character, which becomes `\u{FFFD}`");
        report(Problem::warning(Code::Encoding, message).help("look for it, and retype it"));
    }
    Some(text.into())
}

/// UTF-8 less its stray NUL characters. With one at its very start, a file is more likely UTF-16.
fn without_nuls(path: &SitePath, bytes: &[u8]) -> Option<String> {
    let text =
        str::from_utf8(bytes).ok().filter(|_| !bytes.iter().take(4).any(|byte| *byte == 0))?;
    let message = format!("`{path}` loses {}", count(text.matches('\0').count(), "NUL character"));
    report(Problem::warning(Code::Encoding, message).help("check that no text is missing there"));
    Some(text.replace('\0', ""))
}

/// Keeps each character that is UTF-8 already, since a file edited on two systems may hold both.
fn from_windows_1252(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
    }
    text
}

/// Keeps a whole line that is UTF-8 already. A short word of GBK or the like can pass for two-byte
/// characters of UTF-8, so those alone do not count.
fn line_from(line: &[u8], encoding: &'static Encoding) -> Option<String> {
    let recoded = encoding.decode_without_bom_handling_and_without_replacement(line);
    let is_utf8 = |text: &&str| {
        encoding.is_single_byte() || recoded.is_none() || text.chars().any(|c| c.len_utf8() > 2)
    };
    str::from_utf8(line).ok().filter(is_utf8).map(String::from).or(recoded.map(String::from))
}
