//! Changes a component's version in the file of `components`.

use std::ops::Range;

use super::{agrees, entry, read, read_spliced, respellings, spelling};
use crate::base::path::SitePath;
use crate::base::problem::{Code, Problem, Span};
use crate::edit::splice::{self, Splice, decode};
use crate::input::data::{Data, Node};
use crate::release::tidy;

/// The bytes of `components.yaml` with the component `name` at `version`, and nothing else changed.
/// Fails if other components share that value.
pub fn set_version(
    path: &SitePath,
    bytes: &[u8],
    name: &str,
    version: &str,
) -> Result<Vec<u8>, Problem> {
    let refuse = |why: &str| refusal(path, name, why, 0..0);
    let root = read(&decode(bytes)).ok_or_else(|| refuse("the file is not valid YAML"))?;
    let rows = root.get("rows").unwrap_or(&root).items();
    let is_named = |row: &&Node| names(row).iter().any(|found| *tidy(&(*found).into()) == *name);
    let row = rows.iter().find(is_named).ok_or_else(|| refuse("it has no row of its own"))?;
    let (_, cell) = entry(row, "version").ok_or_else(|| refuse("its row has none"))?;
    let why = match names(row).len() {
        1 if row.range().start <= cell.range().start => None,
        1 => Some("it is an alias of a value that is written elsewhere"),
        _ => Some("several components share its row"),
    };
    match why {
        Some(why) => Err(refuse_shared(path, name, why, cell.range())),
        None => respell(path, bytes, name, &root, cell, version),
    }
}

/// The same for a file of any shape, in which that version is written at `range`.
pub fn set_version_at(
    path: &SitePath,
    bytes: &[u8],
    name: &str,
    range: Range<usize>,
    version: &str,
) -> Result<Vec<u8>, Problem> {
    let refuse = |why: &str| refusal(path, name, why, range.clone());
    if path.has_extension(&["csv"]) {
        let needs_quotes = version.contains([',', ';', '"']);
        let cell = if needs_quotes {
            format!("\"{}\"", version.replace('"', "\"\""))
        } else {
            version.into()
        };
        let edited = splice::apply(bytes, &[Splice::new(range.clone(), cell)]);
        return edited.ok_or_else(|| refuse("the file is not text"));
    }
    let root = read(&decode(bytes)).ok_or_else(|| refuse("the file is not valid YAML"))?;
    let cell = value_at(&root, &range).ok_or_else(|| refuse("it is a key, and not a value"))?;
    respell(path, bytes, name, &root, cell, version)
}

/// The error for a version that is not the component's alone, at `range`.
pub fn refuse_shared(path: &SitePath, name: &str, why: &str, range: Range<usize>) -> Problem {
    let help = format!("give {name} a row and a version of its own, or edit the file by hand");
    refusal(path, name, why, range).help(help)
}

fn refusal(path: &SitePath, name: &str, why: &str, range: Range<usize>) -> Problem {
    Problem::error(Code::CannotEdit, format!("cannot set the version of {name}: {why}"))
        .at(Span::new(path, range))
        .help("edit the file by hand")
}

fn respell(
    path: &SitePath,
    bytes: &[u8],
    name: &str,
    root: &Node,
    cell: &Node,
    version: &str,
) -> Result<Vec<u8>, Problem> {
    let (text, node) = (decode(bytes), cell.get("name").unwrap_or(cell));
    if matches!(node.data, Data::List(_) | Data::Map(_)) {
        return Err(refuse_shared(path, name, "it is not a single value", node.range()));
    } else if uses(root, node) > 1 {
        let why = "it is part of an anchor that is used elsewhere";
        return Err(refuse_shared(path, name, why, node.range()));
    }
    let is_exact = |new: Node| agrees(root, &new, Some((node, version)));
    let mut exact = respellings(&text, node, version)
        .into_iter()
        .map(|splice| [splice])
        .filter(|splices| read_spliced(&text, splices).is_some_and(is_exact));
    exact.find_map(|splices| splice::apply(bytes, &splices)).ok_or_else(|| {
        refusal(path, name, "the file would not read back as intended", node.range())
    })
}

/// The first value within `node` that is written at `range`.
fn value_at<'a>(node: &'a Node, range: &Range<usize>) -> Option<&'a Node> {
    match &node.data {
        _ if node.range() == *range => Some(node),
        Data::List(items) => items.iter().find_map(|item| value_at(item, range)),
        Data::Map(entries) => entries.iter().find_map(|(_, value)| value_at(value, range)),
        _ => None,
    }
}

fn names(row: &Node) -> Vec<&str> {
    fn within(cell: &Node) -> Vec<&str> {
        match &cell.data {
            Data::List(items) => items.iter().flat_map(within).collect(),
            _ => spelling(cell.get("name").unwrap_or(cell)).into_iter().collect(),
        }
    }
    row.get("name").map(within).unwrap_or_default()
}

/// How often `value` occurs in `node`, once aliases are expanded.
fn uses(node: &Node, value: &Node) -> usize {
    match &node.data {
        Data::List(items) => items.iter().map(|item| uses(item, value)).sum(),
        Data::Map(entries) => entries.iter().map(|(_, inner)| uses(inner, value)).sum(),
        _ => usize::from(node == value),
    }
}
