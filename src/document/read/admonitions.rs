//! Notes, warnings and their kin.

use pulldown_cmark::BlockQuoteKind;

use super::PageReader;
use super::directives::{Argument, Directive, look};
use super::markdown::Place;
use crate::base::problem::Problem;
use crate::document::tree::{Container, ContainerKind, Look, Node};
use crate::input::myst::Call;
use crate::input::words::Words;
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

fn title_of(kind: &str, words: &Words) -> Vec<Node> {
    vec![Node::Text(words.say(&format!("admonition-{kind}"), &[]))]
}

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

/// One of GitHub's alerts, such as `> [!NOTE]`.
pub(super) fn alert(kind: BlockQuoteKind, children: Vec<Node>, words: &Words) -> Node {
    let name = match kind {
        BlockQuoteKind::Note => "note",
        BlockQuoteKind::Tip => "tip",
        BlockQuoteKind::Important => "important",
        BlockQuoteKind::Warning => "warning",
        BlockQuoteKind::Caution => "caution",
    };
    let kind = ContainerKind::Admonition { kind: name.into(), folds: false };
    Container::node(kind, Look::default(), title_of(name, words), children)
}
