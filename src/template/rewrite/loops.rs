//! Finds the loops that minijinja runs otherwise than Jinja2, and that no rewriting can mend.

use std::ops::Range;

use minijinja::machinery::ast::{ForLoop, Spanned, Stmt};

use super::statements::sets_a_name;
use super::{next_token, range};
use crate::base::memo::report;
use crate::base::problem::{Code, Problem};
use crate::base::text::Text;

/// The innermost block around a statement, other than an `if` or a loop's `else`.
#[derive(Clone, Copy)]
enum Inside {
    Nothing,
    Loop,
    /// minijinja does not close one that a jump leaves, and then panics or loses the output.
    Block(&'static str),
}

/// Checks the `tree` that was parsed from `text`.
pub(super) fn check(text: &Text, tree: &Stmt) -> Result<(), Problem> {
    check_body(text, std::slice::from_ref(tree), Inside::Nothing)
}

fn check_body(text: &Text, body: &[Stmt], inside: Inside) -> Result<(), Problem> {
    for statement in body {
        let (body, inside) = match statement {
            Stmt::Template(template) => (&template.children, inside),
            Stmt::ForLoop(each) => {
                check_recursion(text, each);
                check_body(text, &each.body, Inside::Loop)?;
                // One that sets a name is put in a `with`.
                (
                    &each.else_body,
                    if sets_a_name(&each.else_body) { Inside::Block("else") } else { inside },
                )
            }
            Stmt::IfCond(branch) => {
                check_body(text, &branch.true_body, inside)?;
                (&branch.false_body, inside)
            }
            Stmt::WithBlock(block) => (&block.body, Inside::Block("with")),
            Stmt::SetBlock(block) => (&block.body, Inside::Block("set")),
            Stmt::FilterBlock(block) => (&block.body, Inside::Block("filter")),
            Stmt::AutoEscape(block) => (&block.body, Inside::Block("autoescape")),
            Stmt::Block(block) => (&block.body, Inside::Block("block")),
            Stmt::Macro(block) => (&block.body, Inside::Block("macro")),
            Stmt::CallBlock(block) => (&block.macro_decl.body, Inside::Block("call")),
            Stmt::Break(jump) => {
                check_jump(text, range(jump.span()), inside)?;
                continue;
            }
            Stmt::Continue(jump) => {
                check_jump(text, range(jump.span()), inside)?;
                continue;
            }
            _ => continue,
        };
        check_body(text, body, inside)?;
    }
    Ok(())
}

fn check_jump(text: &Text, keyword: Range<usize>, inside: Inside) -> Result<(), Problem> {
    let word = &text[keyword.clone()];
    let message = match inside {
        Inside::Loop => return Ok(()),
        Inside::Block(name) => format!("`{word}` cannot leave a `{name}` block"),
        Inside::Nothing => format!("`{word}` is not inside a loop"),
    };
    let help = "put it in the loop's body, inside no block but an `if`";
    Err(Problem::error(Code::Template, message).at(text.span(keyword)).help(help))
}

fn check_recursion(text: &Text, each: &Spanned<ForLoop>) {
    if !each.recursive {
        return;
    }
    let refuse = |word: &str, at: usize| {
        let message = format!("the `{word}` of a recursive loop works only at its top level");
        let problem =
            Problem::lint(Code::RecursiveLoop, message).at(text.span(at..at + word.len()));
        report(problem.help("write a macro that holds a plain loop and calls itself"));
    };
    if each.filter_expr.is_some() {
        refuse("if", next_token(text, range(each.iter.span()).end));
    }
    // The tree has no place for the keyword, which is the last `else` before its branch.
    let branch = each.else_body.first().map(start_of);
    if let Some(at) = branch.and_then(|start| text[..start].rfind("else")) {
        refuse("else", at);
    }
}

fn start_of(statement: &Stmt) -> usize {
    let span = match statement {
        Stmt::Template(it) => it.span(),
        Stmt::EmitExpr(it) => it.span(),
        Stmt::EmitRaw(it) => it.span(),
        Stmt::ForLoop(it) => it.span(),
        Stmt::IfCond(it) => it.span(),
        Stmt::WithBlock(it) => it.span(),
        Stmt::Set(it) => it.span(),
        Stmt::SetBlock(it) => it.span(),
        Stmt::AutoEscape(it) => it.span(),
        Stmt::FilterBlock(it) => it.span(),
        Stmt::Block(it) => it.span(),
        Stmt::Import(it) => it.span(),
        Stmt::FromImport(it) => it.span(),
        Stmt::Extends(it) => it.span(),
        Stmt::Include(it) => it.span(),
        Stmt::Macro(it) => it.span(),
        Stmt::CallBlock(it) => it.span(),
        Stmt::Continue(it) => it.span(),
        Stmt::Break(it) => it.span(),
        Stmt::Do(it) => it.span(),
    };
    range(span).start
}
