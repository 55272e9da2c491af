//! Notes, warnings and their kin.

use super::{Argument, Call, Directive, PageReader, Place, Problem, look};
use crate::document::read::containers::title_of;
use crate::document::tree::{ADMONITIONS, Container, ContainerKind, Node};
use crate::say;

pub(super) const DIRECTIVES: &[Directive] = &[
    Directive {
        names: ADMONITIONS,
        argument: Argument::None,
        options: &[&["collapsible"]],
        run: admonition,
    },
    Directive {
        names: &["admonition"],
        argument: Argument::RequiredTitle,
        options: &[&["collapsible"]],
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
    let version = call.argument.split(' ').next().unwrap_or_default();
    let rest = call.argument[version.len()..].trim_start();
    let mut children = reader.blocks(&call.argument.slice(call.argument.range_of(rest)));
    children.extend(reader.markdown(&call.body));
    let kind = ContainerKind::Admonition { kind: call.name.clone(), folds: false };
    let title = say!(reader.document.words, &format!("admonition-{}", call.name), version);
    Ok(vec![Container::node(kind, look(call), vec![Node::text(title)], children)])
}
