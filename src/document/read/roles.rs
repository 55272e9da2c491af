//! Roles: `` {name}`content` ``.

use std::ops::Range;

use super::PageReader;

use super::links::Target;
use crate::base::memo::{report, reported};
use crate::base::problem::{Code, Problem, Span};
use crate::base::text::{Text, slug};
use crate::document::tree::{CodeBlock, Hyperlink, Math, Node, Style};
use crate::document::{Address, LinkKind};
use crate::input::math::mathml;

#[derive(Clone, Copy)]
enum Role {
    Link(LinkKind),
    Styled(Style),
    Code,
    Abbreviation,
    Icon,
    Math,
}

const ROLES: &[(&[&str], Role)] = &[
    (&["doc"], Role::Link(LinkKind::Page)),
    (&["ref"], Role::Link(LinkKind::Label)),
    (&["download"], Role::Link(LinkKind::Download)),
    (&["abbr"], Role::Abbreviation),
    (&["kbd"], Role::Styled(Style::Keyboard)),
    (&["sub", "subscript"], Role::Styled(Style::Subscript)),
    (&["sup", "superscript"], Role::Styled(Style::Superscript)),
    (&["code", "literal", "file", "command", "samp"], Role::Code),
    (&["strong", "guilabel"], Role::Styled(Style::Strong)),
    (&["emphasis"], Role::Styled(Style::Emphasis)),
    (&["fab", "fas", "far", "fa", "fa-brands", "fa-solid", "fa-regular", "octicon"], Role::Icon),
    (&["math"], Role::Math),
];

/// The name under which an inventory lists the objects of one of Sphinx's roles. `*` fits any.
fn object_type(role: &str) -> &str {
    match role {
        "ref" => "label",
        "option" => "cmdoption",
        "func" => "function",
        "meth" => "*method",
        "mod" => "module",
        "exc" => "exception",
        "attr" | "class" | "const" | "obj" | "struct" | "type" | "var" | "any" => "*",
        _ => role,
    }
}

/// Every kind of tick or cross becomes the one that each output can show, since it says yes or no.
fn icon(name: &str) -> Node {
    let has = |signs: &[&str]| name.split('-').any(|word| signs.contains(&word));
    let is_plain = name.split('-').filter(|word| !["circle", "square", "fill"].contains(word));
    Node::Icon(match is_plain.count() {
        1 if has(&["check"]) => "check".into(),
        1 if has(&["x", "xmark", "times", "close", "ban"]) => "xmark".into(),
        _ => name.into(),
    })
}

/// The content of a table's cell. Any other icon that is all of it gives its name, since the theme
/// may not have it, and an empty cell says something else.
pub(super) fn in_cell(children: Vec<Node>) -> Vec<Node> {
    let line = if let [Node::Paragraph(line)] = &children[..] { line } else { &children };
    match &line[..] {
        [Node::Icon(name)] if !matches!(&**name, "check" | "xmark") => {
            vec![Node::text(name.replace('-', " "))]
        }
        _ => children,
    }
}

/// The part of a role's content that is no words, and so is the same in every language.
pub(super) fn fixed_part<'a>(name: &str, content: &'a str) -> &'a str {
    let role = ROLES.iter().find(|(names, _)| names.contains(&name)).map(|(_, role)| *role);
    let is_link = ["-link", "-ref"].iter().any(|kind| name.contains(kind));
    match role {
        Some(Role::Styled(Style::Strong | Style::Emphasis) | Role::Abbreviation) => "",
        None if name.starts_with("bdg") && !is_link => "",
        Some(Role::Link(_)) | None => titled(content).1,
        Some(_) => content,
    }
}

/// Splits `Title <target>`.
pub(super) fn titled(content: &str) -> (Option<&str>, &str) {
    match content.trim().strip_suffix('>').and_then(|rest| rest.rsplit_once('<')) {
        Some((title, target)) => {
            (Some(title.trim()).filter(|title| !title.is_empty()), target.trim())
        }
        None => (None, content.trim()),
    }
}

impl PageReader {
    /// Reads the role that is written at `range` of `text`.
    pub(super) fn role(
        &mut self,
        name: &str,
        content: &str,
        text: &Text,
        range: Range<usize>,
    ) -> Node {
        let content_text = |reader: &Self| reader.role_content(content, text, range.clone());
        let external = name.strip_prefix("external").and_then(|rest| rest.split_once(':'));
        let project = external.and_then(|(project, _)| project.strip_prefix('+'));
        let name = external.map_or(name, |(_, name)| name);
        if let Some(prefix) = external.and_then(|_| self.inventory_prefix(project, name)) {
            return self.object_role(&prefix, name, &content_text(self));
        }
        let name = name.trim_start_matches("std:");
        match ROLES.iter().find(|(names, _)| names.contains(&name)).map(|(_, role)| *role) {
            Some(Role::Styled(style)) => Node::Styled(style, vec![Node::Text(content.into())]),
            Some(Role::Code) => Node::Code(content.into()),
            Some(Role::Link(kind)) => {
                // Without an inventory, `{external+project:doc}` is `{doc}` with `project:` before
                // the target.
                let prefix = project.map(|project| format!("{project}:")).unwrap_or_default();
                let (address, text) = self.link_role(kind, &prefix, &content_text(self));
                let (is_download, children) = (kind == LinkKind::Download, vec![text]);
                Node::Link(Box::new(Hyperlink { address, title: "".into(), is_download, children }))
            }
            Some(Role::Abbreviation) => Node::Abbreviation(Box::new(
                match content.strip_suffix(')').and_then(|rest| rest.split_once('(')) {
                    Some((short, meaning)) => (short.trim().into(), Some(meaning.into())),
                    None => (content.into(), None),
                },
            )),
            Some(Role::Icon) => icon(&slug(content.split([';', ' ']).next().unwrap_or_default())),
            Some(Role::Math) => self.formula(content, false, text.span(range)),
            None if name.starts_with("bdg")
                && let Some(badge) = self.badge(name, &content_text(self)) =>
            {
                badge
            }
            None => {
                let problem =
                    Problem::error(Code::UnknownRole, format!("unknown role `{{{name}}}`"));
                let problem =
                    problem.at(text.span(range)).help("write `\\{` for plain braces before code");
                report(problem.suggest(name, ROLES.iter().flat_map(|(names, _)| names.iter())));
                Node::Code(content.into())
            }
        }
    }

    /// A formula; or its source as code, if it cannot be read.
    pub(super) fn formula(&mut self, latex: &str, is_block: bool, span: Span) -> Node {
        let latex = latex.trim().to_owned();
        match reported(mathml(&latex, is_block).map_err(|problem| problem.at(span.clone()))) {
            Some(mathml) => {
                self.expansion.spend(mathml.len(), &span);
                Node::Math(Box::new(Math { latex, mathml, is_block }))
            }
            None if is_block => {
                Node::CodeBlock(Box::new(CodeBlock { code: latex, ..CodeBlock::default() }))
            }
            None => Node::Code(latex.into()),
        }
    }

    /// What stands in a role's backticks, with its substitutions filled in.
    fn role_content(&self, content: &str, text: &Text, range: Range<usize>) -> Text {
        let written = text.get(range.clone()).and_then(|role| role.split_once('}'));
        let inside = written.map_or(range, |(_, span)| text.range_of(span.trim_matches('`')));
        self.substitute_plain(&text.decoded(inside, content))
    }

    /// For intersphinx's `{external+PROJECT:DOMAIN:ROLE}`, the start of the `inv:` link that means
    /// the same. `None` if there is no inventory to look in.
    fn inventory_prefix(&self, project: Option<&str>, role: &str) -> Option<String> {
        let mut projects = self.sources.config.projects.iter();
        projects.find(|(name, other)| {
            other.inventory.is_some() && project.is_none_or(|own| own == *name)
        })?;
        let (domain, role) = role.split_once(':').unwrap_or(("*", role));
        Some(format!("inv:{}:{domain}:{}#", project.unwrap_or("*"), object_type(role)))
    }

    /// A link to what another project lists. The name of a function, a class or the like is code.
    fn object_role(&mut self, prefix: &str, role: &str, content: &Text) -> Node {
        if matches!(role.trim_start_matches("std:"), "doc" | "ref" | "term") {
            let (address, text) = self.link_role(LinkKind::Any, prefix, content);
            return Hyperlink::node(address, vec![text]);
        }
        let (title, written) = titled(content);
        let name = written.trim_start_matches('~').trim_end_matches("()");
        // `~` asks for the last part of the name alone.
        let short = written.strip_prefix('~').and_then(|name| name.rsplit(['.', ':']).next());
        let whole = format!("{prefix}{name}");
        let address =
            self.address(LinkKind::Any, &Target::at(&whole, content, content.range_of(written)));
        Hyperlink::node(address, vec![Node::Code(title.or(short).unwrap_or(written).into())])
    }

    /// A link's address and its text. `prefix` goes before the target that is written.
    pub(super) fn link_role(
        &mut self,
        kind: LinkKind,
        prefix: &str,
        content: &Text,
    ) -> (Address, Node) {
        let (title, written) = titled(content);
        let whole = format!("{prefix}{written}");
        let address = self.address(kind, &Target::at(&whole, content, content.range_of(written)));
        let text = match (title, &address) {
            (Some(title), _) => Node::Text(title.into()),
            (None, _) if kind == LinkKind::Download => Node::Code(written.into()),
            (None, Address::Inside(link)) => Node::TitleOf(link.clone()),
            (None, Address::Outside(_)) => Node::Text(written.into()),
        };
        (address, text)
    }
}
