//! Warns of the recursive loops that minijinja runs otherwise than Jinja2, which no rewriting mends.

use minijinja::machinery::{Token, tokenize};

use crate::diag::Problem;
use crate::memo::report;
use crate::text::Text;

pub fn check(text: &Text) {
    if !text.contains("recursive") {
        return;
    }
    let warn = |part: &str, at: usize| {
        let message = format!("the `{part}` of a recursive loop works only at its top level");
        let problem = Problem::lint("recursive-loop", message).at(text.span(at..at + part.len()));
        report(problem.help("write a macro that holds a plain loop and calls itself"));
    };
    // For each open `if` and `for`, whether it is a recursive loop.
    let mut open = Vec::new();
    for words in statements(text) {
        match words[..] {
            [("for", _), .., (before, _), ("recursive", _)] if !matches!(before, "in" | "if") => {
                if let Some((_, at)) = words.iter().find(|(word, _)| *word == "if") {
                    warn("if", *at);
                }
                open.push(true);
            }
            [("for" | "if", _), ..] => open.push(false),
            [("endfor" | "endif", _), ..] => drop(open.pop()),
            [("else", at), ..] if open.last() == Some(&true) => warn("else", at),
            _ => {}
        }
    }
}

/// The tokens of each `{% %}`, with their offsets. Those that cannot be its keywords are blank.
fn statements(source: &str) -> Vec<Vec<(&str, usize)>> {
    let (mut statements, mut words, mut depth) = (Vec::new(), Vec::new(), 0);
    for (token, span) in tokenize(source, false, Default::default()).map_while(Result::ok) {
        let at = span.start_offset as usize;
        match token {
            Token::BlockStart => (words, depth) = (Vec::new(), 0),
            Token::BlockEnd => statements.push(std::mem::take(&mut words)),
            Token::ParenOpen | Token::BracketOpen | Token::BraceOpen => depth += 1,
            Token::ParenClose | Token::BracketClose | Token::BraceClose => {
                depth -= 1;
                words.push(("", at));
            }
            Token::Ident(word) if depth == 0 && !source[..at].ends_with('.') => {
                words.push((word, at))
            }
            _ => words.push(("", at)),
        }
    }
    statements
}
