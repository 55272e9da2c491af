//! YAML as it was typed, with positions. serde_yaml is used here and nowhere else.

#[cfg(test)]
mod agreement;
mod cursor;
mod cuts;
mod known_rows;
mod spelling;
mod tree;

use serde::de::{Deserialize, DeserializeSeed, IgnoredAny};

pub use cuts::Cut;
pub use spelling::is_plain;

use super::{Locate, MAX_DEPTH, MAX_NODES, Node};
use crate::base::memo::{report, reported};
use crate::base::problem::{Code, Problem};
use known_rows::Rows;
use tree::Tree;

/// Parses one document, and reports what is wrong with it. Empty documents around it are ignored.
pub fn parse(text: &str, locate: Locate) -> Option<Node> {
    let (root, cuts) = parse_with_cuts(text, locate)?;
    report_cut_numbers(&cuts, locate);
    Some(root)
}

/// Reports the cuts such as ` #2`. Outside release data, a ` #word` is taken for a comment.
pub fn report_cut_numbers(cuts: &[Cut], locate: Locate) {
    for cut in cuts.iter().filter(|cut| cut.is_number && !cut.precedes_collection) {
        report(cut.problem(locate));
    }
}

/// As [`parse`], but the cuts are the caller's to report.
pub fn parse_with_cuts(text: &str, locate: Locate) -> Option<(Node, Vec<Cut>)> {
    let (documents, cuts) = parse_all(text, locate)?;
    let mut documents = documents.into_iter();
    let first = documents.next().unwrap_or_default();
    let Some(second) = documents.next() else { return Some((first, cuts)) };
    let problem = Problem::error(Code::Yaml, "this file holds more than one YAML document");
    let help = "remove the `---` line above, or split the file";
    report(problem.at(locate(second.range())).help(help));
    None
}

/// Parses every document that is not empty. The cuts are the caller's to report.
pub fn parse_all(text: &str, locate: Locate) -> Option<(Vec<Node>, Vec<Cut>)> {
    // serde_yaml takes in all of its input before it shows any of it, which for a huge or deeply
    // nested file takes too long. So a prefix that may already be over a limit is tried first.
    for prefix in suspect_prefixes(text).into_iter().map(|end| &text[..end]) {
        let fault = documents(&mut Tree::new(prefix, locate), prefix, locate).err();
        if let Some(problem) = fault.filter(|problem| problem.code == Code::Limit) {
            return reported(Err(problem));
        }
    }
    parse_new_rows(text, locate).or_else(|| parse_whole(text, locate))
}

/// Gives serde_yaml only what it has not read before. `None` if there is anything to report, since a
/// problem may lie at another place in the whole text, or not be there at all.
fn parse_new_rows(text: &str, locate: Locate) -> Option<(Vec<Node>, Vec<Cut>)> {
    let rows = Some(Rows::of(text)).filter(|rows| !rows.is_empty())?;
    let (rest, mut tree) = (rows.rest(), Tree::new(text, locate));
    tree.rows = rows;
    let found = documents(&mut tree, &rest, locate).ok()?;
    (tree.problems.is_empty() && tree.rows.are_all_taken()).then_some((found, tree.cuts))
}

fn parse_whole(text: &str, locate: Locate) -> Option<(Vec<Node>, Vec<Cut>)> {
    let mut tree = Tree::new(text, locate);
    let result = documents(&mut tree, text, locate);
    tree.problems.into_iter().for_each(report);
    Some((reported(result)?, tree.cuts))
}

fn documents(tree: &mut Tree, text: &str, locate: Locate) -> Result<Vec<Node>, Problem> {
    let mut found = Vec::new();
    for document in serde_yaml::Deserializer::from_str(text) {
        let read = tree.value().deserialize(document);
        let cause = |error| tree.fatal.take().unwrap_or_else(|| explain(&error, text, locate));
        found.extend(Some(read.map_err(cause)?).filter(|node| !node.is_null()));
    }
    tree.check_end()?;
    Ok(found)
}

/// Offsets by which a rough count of the depth, or of the nodes, is past its limit.
fn suspect_prefixes(text: &str) -> Vec<usize> {
    // serde_yaml keeps up to two events a node, in a vector that would double just above this.
    let (mut nodes, mut many) = (0, MAX_NODES + MAX_NODES / 50);
    let (mut depth, mut deep) = (0_usize, MAX_DEPTH * 16);
    let (mut ends, mut quote) = (Vec::new(), None);
    if text.len() * 2 <= many && memchr::memchr2_iter(b'[', b'{', text.as_bytes()).count() <= deep {
        return ends;
    }
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'"' | b'\'' if quote.is_none_or(|open| open == byte) => quote = quote.xor(Some(byte)),
            b'\n' => quote = None,
            b'[' | b'{' => (depth, nodes) = (depth + 1, nodes + 1),
            b']' | b'}' if quote.is_none() => {
                // An opening bracket counted its first item, which may not be there.
                nodes -= usize::from(text[..at].trim_ascii_end().ends_with(['[', '{']));
                depth = depth.saturating_sub(1);
            }
            b':' => nodes += 2,
            b',' | b'-' | b'?' => nodes += 1,
            _ => continue,
        }
        if depth > deep {
            deep *= 4;
            ends.push(at);
        } else if nodes > many {
            many += many / 2;
            ends.push(at);
        }
    }
    ends
}

fn explain(error: &serde_yaml::Error, text: &str, locate: Locate) -> Problem {
    let full = error.to_string();
    let message = full.split(" at line ").next().unwrap_or(&full);
    let message = message.split(" at position ").next().unwrap_or(message);
    let mut at = error.location().map_or(0, |place| offset(text, place.line(), place.column()));
    if message.contains("recursion limit") {
        let problem =
            Problem::error(Code::Limit, "this file is over the limit of 128 levels of nesting");
        return problem.at(locate(at..at));
    }
    // An unclosed bracket or quote is noticed lines later, but is mended where it opens.
    let opened = full.split_once(", while ").and_then(|(_, context)| {
        let kinds = ["flow sequence", "flow mapping", "quoted", "simple key"];
        let unclosed = kinds.iter().any(|kind| context.contains(kind));
        position(text, context).filter(|_| unclosed && !message.contains("escape"))
    });
    let noticed = at;
    if let Some(opened) = opened.filter(|opened| text[*opened.min(&at)..at].contains('\n')) {
        at = opened;
    } else if let Some(opened) = left_open(text, noticed) {
        return Problem::error(Code::Yaml, "invalid YAML: a bracket or a quote is never closed")
            .at(locate(opened..opened + 1))
            .note("it was noticed here", locate(noticed..noticed))
            .help("close it, or put text that starts with `[`, `{` or a quote in quotes");
    }
    if message.contains("control characters") {
        at = text.find(|c: char| c.is_control() && !c.is_whitespace()).unwrap_or(at);
    }
    let line = &text[text[..at].rfind('\n').map_or(0, |start| start + 1)..];
    let indent = &line[..line.len() - line.trim_start_matches([' ', '\t']).len()];
    let help = match text[at..].chars().next() {
        _ if indent.contains('\t') => "YAML is indented with spaces: replace the tab on this line",
        _ if message.contains("control characters") => "delete the invisible character here",
        Some('`' | '@' | '%') => "text that starts with this character must be put in quotes",
        _ if message.contains("mapping values") => {
            "text that holds `: ` must be put in quotes; otherwise check this line's indentation"
        }
        _ if message.contains("unknown anchor") => {
            "define it with `&` above this line; text that starts with `*` must be put in quotes"
        }
        _ if full.contains("an alias") || full.contains("an anchor") => {
            "text that starts with `*` or `&` must be put in quotes"
        }
        _ if message.contains("escape") => "put text that holds a backslash in single quotes",
        _ if full.contains("flow") => {
            "close this bracket, or put text that holds `[`, `{` or `,` in quotes"
        }
        _ if full.contains("quoted") => "close the quotes",
        _ if full.contains("simple key") => {
            "add `: ` after the key, or indent the line if it continues a value"
        }
        _ => "check the indentation, and put text that holds YAML's punctuation in quotes",
    };
    let problem = Problem::error(Code::Yaml, format!("invalid YAML: {message}"));
    // A note at the problem's own place is not shown.
    problem
        .at(locate(at..at + 1))
        .help(help)
        .note("it was noticed here", locate(noticed..noticed + 1))
}

/// The bracket or the quote on an earlier line that is still open at `noticed`, although a line
/// below it is indented no deeper. It is on the line after the longest start of `text` that is valid.
fn left_open(text: &str, noticed: usize) -> Option<usize> {
    const MOST_BYTES_PARSED: usize = 4 << 20;
    let fault = |end: usize| {
        let mut documents = serde_yaml::Deserializer::from_str(&text[..end]);
        documents.find_map(|it| IgnoredAny::deserialize(it).err())
    };
    let breaks = text[..noticed].rmatch_indices('\n').map(|(at, _)| at + 1).chain([0]);
    let mut starts = breaks.take(MOST_BYTES_PARSED / (noticed + 1));
    let own = starts.next()?;
    let fault_above = fault(own)?.to_string();
    ["flow", "quoted"].iter().any(|kind| fault_above.contains(kind)).then_some(())?;
    let start = starts.find(|start| fault(*start).is_none())?;
    let at = start + text[start..own].find(['[', '{', '"', '\''])?;
    let column = text[start..].bytes().take_while(|byte| b" -".contains(byte)).count();
    let is_outside = |line: &str| {
        let words = line.trim_start_matches(' ');
        !words.starts_with([']', '}', '#', '\n'])
            && line.len() - words.len() < (at - start).min(column + 1)
    };
    let below = text[start..].split_inclusive('\n').skip(1);
    let mut below = below.take(text[start..own].matches('\n').count());
    (noticed == text.len() || below.any(is_outside)).then_some(at)
}

/// For YAML that does not parse, so that a draft stays secret while its file is broken.
pub fn seems_a_draft(text: &str) -> bool {
    text.lines().any(|line| line.replace(' ', "").to_lowercase().starts_with("draft:true"))
}

/// The offset of the `at line L column C` in a message.
fn position(text: &str, message: &str) -> Option<usize> {
    let Some((_, place)) = message.split_once(" at line ") else { return Some(0) };
    let (line, column) = place.split_once(" column ")?;
    Some(offset(text, line.parse().ok()?, column.parse().ok()?))
}

/// The offset of a line and a column that count from 1.
pub fn offset(text: &str, line: usize, column: usize) -> usize {
    let start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    let before = text[start..].chars().take(column.saturating_sub(1));
    start + before.map(char::len_utf8).sum::<usize>()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::memo::capture;
    use crate::base::problem::Span;

    fn read(text: &str) -> Node {
        let (node, problems) =
            capture(|| parse(text, &|range| Span::new(&Default::default(), range)));
        assert_eq!(problems, []);
        node.unwrap()
    }

    fn json(text: &str) -> String {
        read(text).to_json().to_string()
    }

    #[test]
    fn scalars_keep_their_spelling() {
        assert_eq!(
            json("[8.10, 01.26, NO, 10.0, 16.3, 7, 0x1F, 1e3, +1, '7', true, ~, .inf, 2026-01-05]"),
            r#"["8.10","01.26","NO",10.0,16.3,7,"0x1F","1e3","+1","7",true,null,".inf","2026-01-05"]"#
        );
    }

    #[test]
    fn an_anchor_defined_twice_means_its_latest_value() {
        assert_eq!(json("[&a 1, *a, &a 2, &b 3, *a, *b]"), "[1,1,2,3,2,3]");
    }

    #[test]
    fn merges_chain_and_keep_their_place() {
        let text = "a: &a {x: 1, y: 2}\nb: &b\n  <<: *a\n  y: 3\nc: {w: 0, <<: [*b, {x: 9, z: 4}]}";
        assert!(json(text).ends_with(r#""c":{"w":0,"x":1,"y":3,"z":4}}"#));
    }

    #[test]
    fn a_word_may_start_like_an_indicator() {
        assert_eq!(
            json("? k\n:a: 1.10\n?b: -c\nd: {?e :2.20}"),
            r#"{"k":null,":a":"1.10","?b":"-c","d":{"e :2.20":null}}"#
        );
        assert_eq!(json("? k\n: {\"a\":1.10}"), r#"{"k":{"a":"1.10"}}"#);
    }

    #[test]
    fn a_key_is_read_as_a_value_would_be() {
        let root = read("true: 1\nFalse: 1\nNULL: 1\n7: 1\ntruest: 1\nnan: 1\nno: 1");
        let kinds = Vec::from_iter(root.entries().iter().map(|(key, _)| key.kind()));
        assert_eq!(kinds[..4], ["a boolean", "a boolean", "nothing", "a number"]);
        assert_eq!(kinds[4..], ["text"; 3]);
    }

    #[test]
    fn a_colon_after_a_row_in_brackets_is_explained() {
        let (_, problems) = capture(|| parse("- {a: b}: c", &|_| Span::default()));
        assert_eq!(problems[0].message, "a key cannot be a mapping");
    }

    #[test]
    fn what_is_left_open_is_reported_at_its_own_line() {
        for rest in [
            "b: [x, y\nc: 1\n",
            "b: [x,\nc:\n  - y\n",
            "b: {x: 1,\n\n# c\nc: |\n  y\n",
            "b: [\n",
            "b: \"x\nc: 1\nd: \"y\"\n",
            "b: 'x\nc: it's\n",
            "b: [{x: 1}, {y: 2]\nc: 1\n",
        ] {
            let text = format!("a: [1,\n  2]\n{rest}");
            let (_, problems) = capture(|| parse(&text, &|at| Span::new(&Default::default(), at)));
            let at = problems[0].span.as_ref().unwrap().range.start;
            assert_eq!(text[..at].matches('\n').count(), 2, "{rest}");
        }
    }

    #[test]
    fn a_byte_order_mark_may_start_any_line() {
        assert_eq!(json("a:\n\u{feff}  true\nb: 1.10"), r#"{"a":true,"b":"1.10"}"#);
    }

    #[test]
    fn tags_are_passed_in_every_form() {
        let text = "a: !<tag:yaml.org,2002:str> 5\nb: [!<tag:yaml.org,2002:int> '7', !!str , 1.10]\n\
            c: !!null \"null\"\nd: !!str\n\"e\": !<tag:yaml.org,2002:map> {f: 2.20}";
        assert_eq!(json(text), r#"{"a":"5","b":[7,"","1.10"],"c":null,"d":"","e":{"f":"2.20"}}"#);
    }

    #[test]
    fn a_spelling_that_is_not_found_is_an_error_and_no_value() {
        for text in ["a: !!int \"\\x35\"\nb: 1", "a: !!bool |-\n  true", "a: !!null |-\n  null"] {
            let (node, problems) = capture(|| parse(text, &|_| Span::default()));
            assert_eq!((node, problems.len()), (None, 1), "{text}");
            assert_eq!(problems[0].code, Code::Yaml);
        }
    }

    #[test]
    fn the_cursor_keeps_up_with_every_style() {
        let text =
            "%YAML 1.1\n---\n# c\na:\nnull: &n\nb: |  # c\n  x *y\n\n  # z\nc: \"q\\\"\n  r\"\n\
            d: 'it''s'\n? e\nf: - x\n  y\ng:\n- - &k k: 1.10\n  -\n- {p, *k : [s: 2.20, ], t: }\n\
            h: !!str 5\nlast: 3.30\n---\n"
                .replace("- x\n", "x\n");
        let root = read(&text);
        assert_eq!(&text[root.get("last").unwrap().range()], "3.30");
        assert_eq!(
            root.get("g").unwrap().to_json().to_string(),
            r#"[[{"k":"1.10"},null],{"p":null,"k":[{"s":"2.20"}],"t":null}]"#
        );
    }
}
