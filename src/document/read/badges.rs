//! sphinx-design's badges.

use super::PageReader;
use crate::base::text::Text;
use crate::document::LinkKind;
use crate::document::tree::{Badge, Hyperlink, Node};

const TONES: [&str; 6] = ["primary", "secondary", "success", "info", "warning", "danger"];
const GREYS: [&str; 5] = ["light", "muted", "dark", "white", "black"];

impl PageReader {
    /// The badge of a role such as `bdg`, `bdg-success-line` or `bdg-link-primary`, which is inside a
    /// link. `None` for any other role.
    pub(super) fn badge(&mut self, role: &str, content: &Text) -> Option<Node> {
        let rest = role.strip_prefix("bdg")?;
        let linked = rest.strip_prefix("-link").or(rest.strip_prefix("-ref"));
        let outlined = linked.unwrap_or(rest).strip_suffix("-line");
        let color = match outlined.or(linked).unwrap_or(rest) {
            "" => "",
            end => TONES.into_iter().chain(GREYS).find(|it| end.strip_prefix('-') == Some(it))?,
        };
        let is_outlined = outlined.is_some();
        let badge =
            |node| Node::Badge(Box::new(Badge { color, is_outlined, children: vec![node] }));
        if linked.is_some() {
            let (address, text) = self.link_role(LinkKind::Any, "", content);
            return Some(Hyperlink::node(address, vec![badge(text)]));
        }
        Some(badge(match content.split_once(" ; ") {
            Some((words, tip)) => Node::Abbreviation(Box::new((words.into(), Some(tip.into())))),
            None => Node::text(content.to_string()),
        }))
    }
}
