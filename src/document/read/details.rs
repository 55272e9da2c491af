//! Puts an entry's title, references, authors and tags around its text.

use super::PageReader;
use super::mentions::outside_link;
use crate::document::tree::{Mark, Node, Span, Style, push_text};
use crate::input::prose::{Details, Prose};
use crate::input::words::Piece;
use crate::say;

impl PageReader {
    /// Adds to the blocks of `entry` its details, and the name of its `component` if that is to be said.
    pub(super) fn add_details(
        &mut self,
        nodes: &mut Vec<Node>,
        entry: &Prose,
        component: Option<&str>,
    ) {
        let details = entry.home().details.as_deref();
        let mut before = Vec::new();
        if let Some(title) = details.and_then(|details| details.title.as_ref()) {
            let title = vec![Node::Styled(Style::Strong, self.prose_blocks(title))];
            before.extend([Span::themed("entry-title", title), Node::LineBreak]);
        }
        if let Some(name) = component {
            push_text(&mut before, &(say!(self.document.words, "entry-of-component", name) + " "));
        }
        let after = details.map(|details| self.after_text(details, entry)).unwrap_or_default();
        if before.is_empty() && after.is_empty() {
            return;
        }
        let blocks = match &mut nodes[..] {
            [Node::List(list)] if list.items.len() == 1 => &mut list.items[0],
            _ => nodes,
        };
        // The words of a tight list's item stand in no paragraph.
        match (blocks.iter().position(Node::is_block), blocks.first_mut()) {
            (_, Some(Node::Paragraph(line))) => {
                line.splice(..0, before);
                line.extend(after);
            }
            (Some(0), _) => {
                before.pop_if(|last| matches!(last, Node::LineBreak));
                blocks.splice(..0, (!before.is_empty()).then_some(Node::Paragraph(before)));
                blocks.extend((!after.is_empty()).then_some(Node::Paragraph(after)));
            }
            (end, _) => {
                let end = end.unwrap_or(blocks.len());
                blocks.splice(end..end, after);
                blocks.splice(..0, before);
            }
        }
    }

    /// Its references and authors, its tags, and whom it concerns.
    fn after_text(&self, details: &Details, entry: &Prose) -> Vec<Node> {
        let (words, mut nodes) = (&self.document.words, Vec::new());
        if !details.credit.is_empty() {
            let mut credit = Vec::new();
            words.each_piece("entry-credit", &[], |piece| match piece {
                Piece::Words(words) => push_text(&mut credit, words),
                Piece::Variable(_) => {
                    for (at, name) in details.credit.iter().enumerate() {
                        if at > 0 {
                            push_text(&mut credit, &say!(words, "list-separator"));
                        }
                        match entry.address_of(name) {
                            Some(address) => credit.push(outside_link(
                                address,
                                short_name(name).as_deref().unwrap_or(name),
                            )),
                            None => push_text(&mut credit, name),
                        }
                    }
                }
            });
            nodes.extend([Node::Text(" ".into()), Span::themed("entry-credit", credit)]);
        }
        let tag =
            |name: &std::sync::Arc<str>| Mark::Badge(Box::new(("tag".into(), name.to_string())));
        nodes.extend(details.tags.iter().map(tag).map(Node::Mark));
        if !details.concerns.is_empty() {
            let whom = vec![Node::text(say!(words, "entry-concerns", whom = details.concerns))];
            nodes.extend([Node::LineBreak, Node::Styled(Style::Small, whom)]);
        }
        nodes
    }
}

/// `#482` for the address of that ticket or pull request.
fn short_name(address: &str) -> Option<String> {
    let found =
        regex::regex!(r"://.*/(pulls?|issues|merge_requests)/([0-9]+)/?$").captures(address)?;
    Some(format!("{}{}", if &found[1] == "merge_requests" { '!' } else { '#' }, &found[2]))
}
