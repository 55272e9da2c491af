//! Syntax that another tool reads, and that would be published here as if it were prose.

use crate::base::problem::{Code, Problem};

/// A kind of such syntax.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unread {
    /// `{#id}` on a line of its own, without `attrs_block`.
    BlockAttributes,
    /// `{#id}` within a line, without `attrs_inline`.
    InlineAttributes,
    /// `: meaning` below a term, without `deflist`.
    Definition,
    /// MkDocs' `!!! note`.
    Admonition,
    /// MkDocs' `??? note`.
    Dropdown,
    /// MkDocs' `=== "Tab"`.
    Tab,
    /// MkDocs' `--8<-- "file"`.
    Snippet,
    /// reStructuredText's `.. note::`.
    Directive,
}

impl Unread {
    /// What a line of a paragraph is to MkDocs or to Sphinx, if it is no prose.
    pub(super) fn of_line(line: &str) -> Option<Self> {
        let (mark, rest) = line.trim_end().split_once(' ')?;
        let is_name = |text: &str| {
            !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "-:_".contains(c))
        };
        match mark {
            "!!!" if is_kind_and_title(rest) => Some(Self::Admonition),
            "???" | "???+" if is_kind_and_title(rest) => Some(Self::Dropdown),
            "===" | "===+" | "===!" if is_quoted(rest) => Some(Self::Tab),
            "--8<--" => Some(Self::Snippet),
            ".." if rest.split_once("::").is_some_and(|(name, _)| is_name(name)) => {
                Some(Self::Directive)
            }
            _ => None,
        }
    }

    /// The problem, without its place.
    pub fn problem(self) -> Problem {
        let turn_on =
            |name| format!("add \"{name}\" to `extensions` under [markdown] in book.toml");
        let (what, help) = match self {
            Self::BlockAttributes => ("attribute list", turn_on("attrs_block")),
            Self::InlineAttributes => ("attribute list", turn_on("attrs_inline")),
            Self::Definition => ("definition list", turn_on("deflist")),
            Self::Admonition => (
                "MkDocs admonition",
                "write it as `:::{note}`, its text unindented, and `:::`".into(),
            ),
            Self::Dropdown => (
                "MkDocs dropdown",
                "write it as `:::{dropdown} Title`, its text unindented, and `:::`".into(),
            ),
            Self::Tab => {
                ("MkDocs tab", "write each tab as a `{tab-item}` inside a `{tab-set}`".into())
            }
            Self::Snippet => {
                ("MkDocs snippet", "write it as `:::{include} FILE`, and `:::`".into())
            }
            Self::Directive => {
                ("reStructuredText directive", "write it in MyST, as `:::{name}`".into())
            }
        };
        Problem::lint(Code::UnreadSyntax, format!("this {what} would be published as text"))
            .help(help)
    }
}

fn is_quoted(text: &str) -> bool {
    text.len() > 1 && text.starts_with('"') && text.ends_with('"')
}

/// `note`, or `tip inline "Title"`; but not `Back up first !!!`, which is a shout.
fn is_kind_and_title(text: &str) -> bool {
    const KINDS: [&str; 14] = [
        "note",
        "abstract",
        "info",
        "tip",
        "success",
        "question",
        "warning",
        "failure",
        "danger",
        "bug",
        "example",
        "quote",
        "important",
        "caution",
    ];
    let (kind, rest) = text.split_once(' ').unwrap_or((text, ""));
    let is_known = KINDS.contains(&&*kind.to_lowercase());
    let is_class = kind.chars().all(|c| c.is_ascii_lowercase() || c == '-');
    match rest {
        "" => is_known || is_class,
        _ if is_quoted(rest) => is_known || is_class,
        _ => is_known && is_class && !rest.ends_with(['!', '?']),
    }
}
