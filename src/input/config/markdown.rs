//! `[markdown]`: the syntax that a site has to ask for.

use super::table::Table;
use crate::base::memo::report;
use crate::base::problem::{Code, Problem};
use crate::input::myst::Extensions;

const OPTIONAL: [&str; 5] = ["attrs_block", "attrs_inline", "deflist", "dollarmath", "linkify"];
/// MyST's names for what is always read, so that a list can be copied from `conf.py`.
const ALWAYS_ON: [&str; 7] = [
    "alert",
    "colon_fence",
    "html_admonition",
    "html_image",
    "strikethrough",
    "substitution",
    "tasklist",
];

/// Reads the table.
pub(super) fn read(mut markdown: Table) -> Extensions {
    let names = markdown.list("extensions").unwrap_or_default();
    markdown.finish();
    for name in &names {
        if !OPTIONAL.contains(&&*name.text) && !ALWAYS_ON.contains(&&*name.text) {
            let problem =
                Problem::error(Code::UnknownKey, format!("there is no extension `{}`", name.text));
            let help = format!("remove it; those to ask for are `{}`", OPTIONAL.join("`, `"));
            let known = OPTIONAL.iter().chain(&ALWAYS_ON);
            report(problem.at(name.span.clone()).help(help).suggest(&name.text, known));
        }
    }
    let [attrs_block, attrs_inline, deflist, dollarmath, linkify] =
        OPTIONAL.map(|known| names.iter().any(|name| name.text == known));
    Extensions { attrs_block, attrs_inline, deflist, dollarmath, linkify }
}
