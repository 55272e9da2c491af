//! Notes, warnings and their kin.

use crate::base::problem::Problem;
use crate::document::read::PageReader;
use crate::document::read::containers::title_of;
use crate::document::read::fences::{Argument, Directive, look};
use crate::document::read::items::Place;
use crate::document::tree::{Container, ContainerKind, Node};
use crate::input::myst::Call;
use crate::say;

pub(super) const DIRECTIVES: &[Directive] = &[
    Directive {
        names: &[
            "note",
            "tip",
            "hint",
            "important",
            "attention",
            "caution",
            "warning",
            "danger",
            "error",
            "seealso",
        ],
        argument: Argument::None,
        options: &["collapsible"],
        run: admonition,
    },
    Directive {
        names: &["admonition"],
        argument: Argument::Title { required: true },
        options: &["collapsible"],
        run: admonition,
    },
    Directive {
        names: &["versionadded", "versionchanged", "versionremoved", "deprecated"],
        argument: Argument::Required,
        options: &[],
        run: version_note,
    },
];

/// With the class `dropdown`, it starts folded, as under sphinx-togglebutton.
fn admonition(reader: &mut PageReader, call: &Call) -> Result<Vec<Node>, Problem> {
    let look = look(call);
    let folds = look.classes.split_whitespace().any(|class| class == "dropdown")
        || call.option("collapsible").is_some_and(|state| &**state == "closed");
    let (kind, title) = match &*call.name {
        "admonition" => ("", reader.line(&call.argument, Place::Line)),
        kind => (kind, title_of(kind, &reader.document.words)),
    };
    let kind = ContainerKind::Admonition { kind: kind.into(), folds };
    Ok(vec![Container::node(kind, look, title, reader.markdown(&call.body))])
}

fn version_note(reader: &mut PageReader, call: &Call) -> Result<Vec<Node>, Problem> {
    let (version, rest) =
        call.argument.split_once(' ').unwrap_or((&call.argument, &call.argument[..0]));
    let mut children = reader.blocks(&call.argument.slice(call.argument.range_of(rest)));
    children.extend(reader.markdown(&call.body));
    let kind = ContainerKind::Admonition { kind: call.name.clone(), folds: false };
    let title = vec![Node::Text(say!(
        reader.document.words,
        &format!("admonition-{}", call.name),
        version
    ))];
    Ok(vec![Container::node(kind, look(call), title, children)])
}
