//! The containers that both plain Markdown and directives make.

use super::PageReader;
use crate::base::text::Text;
use crate::document::tree::{Container, ContainerKind, Look, Node};
use crate::input::words::Words;
use pulldown_cmark::BlockQuoteKind;

/// The title of a kind of admonition.
pub(super) fn title_of(kind: &str, words: &Words) -> Vec<Node> {
    vec![Node::text(words.say(&format!("admonition-{kind}"), &[]))]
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

impl PageReader {
    /// A group of blocks that has only its classes, as a `:::` fence that names no directive makes.
    pub(super) fn division(&mut self, classes: &str, body: &Text) -> Node {
        Container::division(Look::of(classes), self.markdown(body))
    }
}
