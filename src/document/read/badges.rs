//! sphinx-design's badges.

use super::PageReader;
use crate::base::text::Text;
use crate::document::LinkKind;
use crate::document::tree::{Badge, Node};

const COLORS: [&str; 11] = [
    "primary",
    "secondary",
    "success",
    "info",
    "warning",
    "danger",
    "light",
    "muted",
    "dark",
    "white",
    "black",
];

/// What the name of a badge's role says: `bdg`, `bdg-success-line`, `bdg-link-primary`.
pub(super) struct BadgeRole {
    is_link: bool,
    color: &'static str,
    is_outlined: bool,
}

impl BadgeRole {
    /// `None` for the name of any other role.
    pub(super) fn named(name: &str) -> Option<Self> {
        let rest = name.strip_prefix("bdg")?;
        let linked = rest.strip_prefix("-link").or(rest.strip_prefix("-ref"));
        let rest = linked.unwrap_or(rest);
        let outlined = rest.strip_suffix("-line");
        let color = match outlined.unwrap_or(rest) {
            "" => "",
            other => COLORS.into_iter().find(|color| other.strip_prefix('-') == Some(color))?,
        };
        Some(Self { is_link: linked.is_some(), color, is_outlined: outlined.is_some() })
    }
}

impl PageReader {
    /// A badge, inside a link if its role is one of those.
    pub(super) fn badge(&mut self, role: &BadgeRole, content: &Text) -> Node {
        let badge = |children| {
            Node::Badge(Box::new(Badge {
                color: role.color,
                is_outlined: role.is_outlined,
                children,
            }))
        };
        if !role.is_link {
            return badge(vec![match content.split_once(" ; ") {
                Some((words, tooltip)) => {
                    Node::Abbreviation(Box::new((words.into(), Some(tooltip.into()))))
                }
                None => Node::Text(content.to_string()),
            }]);
        }
        let mut node = self.link_role(LinkKind::Any, "", content);
        if let Node::Link(link) = &mut node {
            link.children = vec![badge(std::mem::take(&mut link.children))];
        }
        node
    }
}
