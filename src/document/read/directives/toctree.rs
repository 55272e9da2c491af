//! `toctree`: the pages below this one. They are looked up once the whole site is known.

use std::sync::Arc;

use crate::base::problem::Problem;
use crate::document::read::PageReader;
use crate::document::read::fences::{Argument, Directive};
use crate::document::read::links::Target;
use crate::document::read::roles::titled;
use crate::document::tree::Node;
use crate::document::{LinkKind, Toctree, ToctreeEntry};
use crate::input::myst::Call;

pub(super) const DIRECTIVES: &[Directive] = &[Directive {
    names: &["toctree"],
    argument: Argument::None,
    options: &[
        "maxdepth",
        "caption",
        "hidden",
        "glob",
        "reversed",
        "titlesonly",
        "numbered",
        "includehidden",
    ],
    run: toctree,
}];

fn toctree(reader: &mut PageReader, call: &Call) -> Result<Vec<Node>, Problem> {
    let body = reader.substitute_plain(&call.body);
    let entry = |line: &str| {
        let (title, target) = titled(line);
        ToctreeEntry {
            title: title.map(String::from),
            link: Arc::unwrap_or_clone(
                reader.link(LinkKind::Page, &Target::at(target, &body, body.range_of(target))),
            ),
            is_glob: call.flag("glob") && title.is_none() && target.contains(['*', '?', '[']),
        }
    };
    let toctree = Toctree {
        caption: call.option("caption").map(|caption| caption.to_string()),
        entries: body
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty() && !line.starts_with('%'))
            .map(entry)
            .collect(),
        is_hidden: call.flag("hidden"),
        is_reversed: call.flag("reversed"),
        depth: call
            .number("maxdepth")?
            .and_then(|depth| usize::try_from(depth).ok())
            .filter(|depth| *depth > 0)
            .unwrap_or(usize::MAX),
    };
    reader.document.toctrees.push(toctree);
    Ok(vec![Node::Toctree(reader.document.toctrees.len() - 1)])
}
