//! Highlights code with syntect, into a dozen short classes that the theme colours.
//!
//! The languages that documentation mostly quotes have `small` grammars. Every other language uses
//! an editor's, from two-face, which is many times slower.

#[cfg(test)]
mod agreement;
mod small;
mod words;

use std::sync::LazyLock;

use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxReference, SyntaxSet};

use crate::base::text::{escape_into, whole_lines};
use words::Vocabulary;

/// Grammars slow down badly on minified or generated code, which gains little from colour.
const LONGEST_LINE: usize = 2_000;
const LONGEST_BLOCK: usize = 256 << 10;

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

struct Grammar {
    set: &'static SyntaxSet,
    syntax: &'static SyntaxReference,
    /// For the code that the grammar gives no class.
    words: Option<&'static Vocabulary>,
    /// How many bytes of whole lines it may be given at once. An editor's grammar takes one line.
    stride: usize,
}

fn grammar(language: &str) -> Option<Grammar> {
    let language = language.to_lowercase();
    if matches!(&*language, "" | "text" | "txt" | "none" | "plain" | "plaintext" | "output") {
        return None;
    }
    let name = super::languages::grammar_name(&language);
    let Some((set, words)) = small::find(name) else { return editors_grammar(name) };
    Some(Grammar { set, syntax: &set.syntaxes()[0], words: words.as_ref(), stride: LONGEST_LINE })
}

fn editors_grammar(name: &str) -> Option<Grammar> {
    Some(Grammar { set: &ALL, syntax: ALL.find_syntax_by_token(name)?, words: None, stride: 0 })
}

/// Whether code in a language gets colours.
#[cfg(test)]
pub(super) fn has_grammar(language: &str) -> bool {
    grammar(language).is_some()
}

/// The code as HTML. No element spans a line end, so the result can be split into lines.
pub(super) fn highlight(code: &str, language: &str) -> String {
    let mut out = String::with_capacity(code.len() * 2);
    let Some(grammar) = grammar(language).filter(|_| code.len() <= LONGEST_BLOCK) else {
        escape_into(&mut out, code);
        return out;
    };
    let mut open = "";
    grammar.split(code, |piece, class| {
        if piece.is_empty() {
            return;
        }
        // Most classes are empty, and `!=` is slow on two empty strings.
        if class.bytes().ne(open.bytes()) {
            out.push_str(if open.is_empty() { "" } else { "</span>" });
            if !class.is_empty() {
                out.extend(["<span class=\"", class, "\">"]);
            }
            open = class;
        }
        escape_into(&mut out, piece);
    });
    out + if open.is_empty() { "" } else { "</span>" }
}

impl Grammar {
    /// Calls `write` with each piece of `code` in turn, and its class. A line end has none.
    fn split(&self, code: &str, mut write: impl FnMut(&str, &'static str)) {
        let (mut state, mut stack) = (ParseState::new(self.syntax), ScopeStack::new());
        let mut rest = code;
        while !rest.is_empty() {
            let (lines, mut done);
            ((lines, rest), done) = (rest.split_at(self.next_stride(rest)), 0);
            let steps =
                (lines.len() <= LONGEST_LINE).then(|| state.parse_line(lines, self.set).ok());
            let mut write_up_to = |end: usize, stack: &ScopeStack| {
                let Some(piece) = lines.get(done..end).filter(|piece| !piece.is_empty()) else {
                    return;
                };
                done = end;
                let class = class_of(stack);
                for line in whole_lines(piece) {
                    let text = line.strip_suffix('\n').unwrap_or(line);
                    match self.words {
                        Some(words) if class.is_empty() && steps.is_some() => {
                            words.split(text, &mut write)
                        }
                        _ => write(text, class),
                    }
                    write(&line[text.len()..], "");
                }
            };
            for (at, step) in steps.iter().flatten().flatten() {
                write_up_to(*at, &stack);
                stack.apply(step).ok();
            }
            write_up_to(lines.len(), &stack);
        }
    }

    /// The length of the lines that fit in a stride, or else of the first line.
    fn next_stride(&self, code: &str) -> usize {
        let bytes = code.as_bytes();
        let last_end = memchr::memrchr(b'\n', &bytes[..bytes.len().min(self.stride)]);
        last_end.or_else(|| memchr::memchr(b'\n', bytes)).map_or(bytes.len(), |at| at + 1)
    }
}

fn class_of(stack: &ScopeStack) -> &'static str {
    let class = |scope: &Scope| SCOPES.iter().find(|(prefix, _)| prefix.is_prefix_of(*scope));
    // The outermost scope is the language itself.
    stack.as_slice().iter().skip(1).rev().find_map(class).map_or("", |(_, class)| class)
}

#[cfg(test)]
mod tests {
    /// Each span as `[class text]`.
    fn marked(code: &str, language: &str) -> String {
        let html =
            super::highlight(code, language).replace("<span class=\"", "[").replace("\">", " ");
        html.replace("</span>", "]")
            .replace("&quot;", "\"")
            .replace("&#39;", "'")
            .replace("&lt;", "<")
            .replace("&gt;", ">")
    }

    #[test]
    fn a_small_grammar_finds_the_same_in_many_lines_as_in_one_at_a_time() {
        let code = "\n# a\n\n[b]\nc\n= 1 --d\n-e \"f\"\n: g\nh: |\n  i\n\n  j\nk: 'l\n m'\n\n2 x\nsudo\nn <<\nO\n\
            $ \np /* q\n*/ r.\nif s\n#\ninclude\n<t>\n\n@u\nFROM v # w";
        for name in super::small::names() {
            let classes = |stride| {
                let mut classes = Vec::new();
                let grammar = super::Grammar { stride, ..super::grammar(name).unwrap() };
                grammar
                    .split(code, |piece, class| classes.extend(piece.chars().map(|c| (c, class))));
                classes
            };
            assert_eq!(classes(super::LONGEST_LINE), classes(0), "{name}");
        }
    }

    #[test]
    fn shell() {
        assert_eq!(
            marked(
                "sudo apt install -y a#b | tee \"$HOME/x\" # why\nexport A='it'\ncat <<EOF\n# it's\nEOF\n",
                "shell"
            ),
            "[k sudo ][f apt] install [a -y] a#b | [f tee] [s \"][v $HOME][s /x\"] [c # why]\n\
             [k export ][v A]=[s 'it']\n[f cat] <<EOF\n[s # it's]\nEOF\n"
        );
        assert_eq!(marked("$ ls -l\nit's -x\n", "console"), "[gp $ ][f ls] [a -l]\nit's -x\n");
    }

    #[test]
    fn c_family() {
        assert_eq!(
            marked(
                "#include <a.h>\n__global__ void f(size_t n2) { /* a\nb */ return g(\"//\", 1e-3); }\n",
                "hip"
            ),
            "[k #include] [s <a.h>]\n[k __global__] [t void] [f f]([t size_t] n2) { [c /* a]\n\
             [c b */] [k return] [f g]([s \"//\"], [n 1e-3]); }\n"
        );
    }

    #[test]
    fn python() {
        assert_eq!(
            marked("def f(x1=None):\n  \"\"\"a\n  'b\"\"\"\n  return f'#{x}', 2 # c\n", "py"),
            "[k def] [f f](x1=[l None]):\n  [s \"\"\"a]\n[s   'b\"\"\"]\n  [k return] [s f'#]{x}[s '], [n 2] [c # c]\n"
        );
    }

    #[test]
    fn yaml() {
        assert_eq!(
            marked("- a: 1 # c\n  b: |\n    c: d\n  e: [x, {y: true}]\nurl: http://a#b\n", "yaml"),
            "- [a a]: [n 1] [c # c]\n  [a b]: [k |]\n[s     c: d]\n  [a e]: [[s x], {[a y]: [l true]}]\n\
             [a url]: [s http://a#b]\n"
        );
    }

    #[test]
    fn braces_and_rust() {
        assert_eq!(
            marked("if (a.of / 2) f(/'/g, `x${g(\"`\")}y`);\n", "js"),
            "[k if] (a.of / [n 2]) [f f]([s /'/g], [s `x]${[f g]([s \"`\"])}[s y`]);\n"
        );
        assert_eq!(
            marked("fn f<'a>(c: &'a str) { g!(r#\"\"\"#, '\"', 0..1) }\n", "rust")
                .replace("&amp;", "&"),
            "[k fn] f<'a>(c: &'a [t str]) { [f g]!([s r#\"\"\"#], [s '\"'], [n 0]..[n 1]) }\n"
        );
    }

    #[test]
    fn other_languages_use_the_large_set_or_stay_plain() {
        assert!(marked("FROM ubuntu\n", "docker").starts_with("[k FROM]"));
        assert!(marked("SELECT 1\n", "sql").contains("[n 1]"));
        assert_eq!(marked("if x\n", "no-such-language"), "if x\n");
    }
}
