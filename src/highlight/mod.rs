//! Highlights code with syntect, into a dozen short classes that the theme colours.

use std::sync::LazyLock;

use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxReference, SyntaxSet};

use crate::text::escape_into;

/// Grammars slow down badly on minified or generated code, which gains little from colour.
const LONGEST_LINE: usize = 2_000;
const LONGEST_BLOCK: usize = 256 << 10;

const ALIASES: &[(&str, &[&str])] = &[
    ("bash", &["sh", "shell", "zsh", "shell-script"]),
    ("console", &["shell-session", "shellsession", "terminal"]),
    ("cpp", &["c", "c++", "cxx", "cc", "h", "hpp", "hip", "cuda", "cu", "opencl"]),
    ("python", &["py", "python3", "py3"]),
    ("dockerfile", &["docker"]),
    ("js", &["javascript", "mjs"]),
    ("ps1", &["powershell", "pwsh"]),
    ("md", &["myst"]),
    ("jinja2", &["jinja"]),
];

/// The first scope that is a prefix of a token's gives its class.
const CLASSES: &[(&str, &str)] = &[
    ("comment", "c"),
    ("punctuation.definition.comment", "c"),
    ("string", "s"),
    ("constant.numeric", "n"),
    ("constant", "l"),
    ("keyword.operator.word", "k"),
    ("keyword.operator", ""),
    ("keyword", "k"),
    ("storage.type", "t"),
    ("storage", "k"),
    ("entity.name.tag", "a"),
    ("entity.other.attribute-name", "a"),
    ("meta.mapping.key", "a"),
    ("entity.name", "f"),
    ("variable.function", "f"),
    ("support.function", "f"),
    ("support", "t"),
    ("variable.parameter", "a"),
    ("variable", "v"),
    ("markup.inserted", "gi"),
    ("markup.deleted", "gd"),
    ("markup.heading", "k"),
    ("markup.prompt", "gp"),
];

static SCOPES: LazyLock<Vec<(Scope, &str)>> = LazyLock::new(|| {
    CLASSES.iter().filter_map(|(name, class)| Some((Scope::new(name).ok()?, *class))).collect()
});

static ALL: LazyLock<SyntaxSet> = LazyLock::new(two_face::syntax::extra_newlines);

fn grammar(language: &str) -> Option<(&'static SyntaxSet, &'static SyntaxReference)> {
    let language = language.to_lowercase();
    if matches!(&*language, "" | "text" | "txt" | "none" | "plain" | "plaintext" | "output") {
        return None;
    }
    let alias = ALIASES.iter().find(|(_, others)| others.contains(&&*language));
    let name = alias.map_or(&*language, |(name, _)| name);
    Some((&ALL, ALL.find_syntax_by_token(name)?))
}

/// The code as HTML. No element spans a line end, so the result can be split into lines.
pub fn highlight(code: &str, language: &str) -> String {
    let mut out = String::with_capacity(code.len() * 2);
    let Some((set, syntax)) = grammar(language).filter(|_| code.len() <= LONGEST_BLOCK) else {
        escape_into(&mut out, code);
        return out;
    };
    let (mut state, mut stack) = (ParseState::new(syntax), ScopeStack::new());
    for line in code.split_inclusive('\n') {
        let steps =
            (line.len() <= LONGEST_LINE).then(|| state.parse_line(line, set).ok()).flatten();
        let text = line.trim_end_matches('\n');
        let (mut done, mut open) = (0, "");
        let mut write_up_to = |end: usize, stack: &ScopeStack| {
            let Some(piece) = text.get(done..end.min(text.len())).filter(|piece| !piece.is_empty())
            else {
                return;
            };
            let class = class_of(stack);
            if class != open {
                out.push_str(if open.is_empty() { "" } else { "</span>" });
                if !class.is_empty() {
                    out.extend(["<span class=\"", class, "\">"]);
                }
                open = class;
            }
            escape_into(&mut out, piece);
            done += piece.len();
        };
        for (at, step) in steps.iter().flatten() {
            write_up_to(*at, &stack);
            stack.apply(step).ok();
        }
        write_up_to(text.len(), &stack);
        out.extend([if open.is_empty() { "" } else { "</span>" }, &line[text.len()..]]);
    }
    out
}

fn class_of(stack: &ScopeStack) -> &'static str {
    let class = |scope: &Scope| SCOPES.iter().find(|(prefix, _)| prefix.is_prefix_of(*scope));
    stack.as_slice().iter().rev().find_map(class).map_or("", |(_, class)| class)
}
