//! Builds [`Node`]s from serde_yaml's events.
//!
//! Aliases are resolved here and not by serde_yaml, which confuses anchors once a name is defined
//! twice and does not bound how wide an alias expands.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use serde::de::{self, DeserializeSeed, IgnoredAny, Visitor};

use super::cursor::Cursor;
use super::cuts::Cut;
use super::known_rows::{Parsed, Rows};
use super::spelling::{self, Word};
use crate::base::problem::{Code, Problem};
use crate::input::data::{Data, Locate, MAX_DEPTH, MAX_NODES, Node};

struct Anchor {
    node: Node,
    size: usize,
    height: usize,
}

/// The state of reading one text: the cursor, the anchors, and the counts that the limits bound.
pub(super) struct Tree<'a> {
    text: &'a str,
    cursor: Cursor<'a>,
    locate: Locate<'a>,
    anchors: HashMap<&'a str, Anchor>,
    /// The nodes so far, counting an alias as all that it stands for.
    size: usize,
    depth: usize,
    deepest: usize,
    /// Where the innermost list or mapping without brackets starts.
    block: usize,
    /// The items read so far of the lists that are open, innermost last.
    items: Vec<Node>,
    /// The same for the entries of mappings.
    entries: Vec<(Node, Node)>,
    /// Whether the text has a `#` at all.
    may_have_cuts: bool,
    /// The rows of the text. serde_yaml is not given those that are known.
    pub rows: Rows<'a>,
    /// The comments that look like parts of values, in the order of their values' ends.
    pub cuts: Vec<Cut>,
    /// The problems that did not stop the parse.
    pub problems: Vec<Problem>,
    /// The reason why the parse was stopped from here.
    pub fatal: Option<Problem>,
}

impl<'a> Tree<'a> {
    /// Starts at the beginning of `text`, whose ranges `locate` places.
    pub(super) fn new(text: &'a str, locate: Locate<'a>) -> Self {
        Self {
            text,
            cursor: Cursor::new(text),
            locate,
            anchors: HashMap::default(),
            size: 0,
            depth: 0,
            deepest: 0,
            block: 0,
            items: Vec::new(),
            entries: Vec::new(),
            may_have_cuts: text.contains('#'),
            rows: Rows::default(),
            cuts: Vec::new(),
            problems: Vec::new(),
            fatal: None,
        }
    }

    /// What reads the next value.
    pub(super) fn value(&mut self) -> Seed<'_, 'a> {
        Seed(self, Role::Value)
    }

    /// Fails if the cursor has not taken all of the text, once serde_yaml has read all of it.
    pub(super) fn check_end(&mut self) -> Result<(), Problem> {
        self.cursor.skip_blank();
        match self.cursor.next_token() {
            None => Ok(()),
            Some(_) => Err(lost_spelling().at((self.locate)(self.cursor.at..self.cursor.at))),
        }
    }

    /// Notes the suspect comments around `node`, whose `:` or `-` ends at `mark`.
    fn find_cuts(&mut self, mark: usize, node: &Node) {
        let (text, range) = (self.text, node.range());
        if self.depth == 0 || !spelling::is_plain(text.get(range.clone()).unwrap_or_default()) {
            return;
        }
        let is_collection = matches!(node.data, Data::List(_) | Data::Map(_));
        let block = (!self.cursor.in_flow).then_some(self.block);
        // In brackets, a comment before a value follows a comma, and is about the value before.
        if block.is_some()
            && let Some(cut) = Cut::after(text, mark, block, range.clone())
        {
            let starts_item =
                text[..mark].ends_with('-') && !text[mark..cut.comment.start].contains('\n');
            if starts_item || !is_collection {
                let next_line = Cut::after(text, cut.comment.end, block, range.clone());
                self.cuts.push(Cut { starts_item, precedes_collection: is_collection, ..cut });
                self.cuts.extend(next_line.filter(|_| starts_item && !is_collection));
            }
        }
        if !is_collection && range.end > mark {
            self.cuts.extend(Cut::after(text, range.end, block, range));
        }
    }

    fn stop<E: de::Error>(&mut self, problem: Problem, range: Range<usize>) -> E {
        self.fatal = Some(problem.at((self.locate)(range)));
        E::custom("stopped")
    }

    /// Counts `size` more nodes that reach `height` levels below here.
    fn grow<E: de::Error>(&mut self, size: usize, height: usize) -> Result<(), E> {
        self.size += size;
        self.deepest = self.deepest.max(self.depth + height);
        let message = if self.size > MAX_NODES {
            "this file is over the limit of 2,000,000 nodes once its aliases are expanded"
        } else if self.deepest > MAX_DEPTH {
            "this file is over the limit of 128 levels of nesting"
        } else {
            return Ok(());
        };
        let mut here = self.cursor;
        here.skip_blank();
        let help = "split the file, or use fewer and smaller aliases";
        Err(self.stop(Problem::error(Code::Limit, message).help(help), here.at..here.at))
    }

    fn scalar(&mut self, anchor: Option<&'a str>, data: Data, range: Range<usize>) -> Node {
        let node = Node::new(data, range);
        if let Some(name) = anchor {
            self.anchors.insert(name, Anchor { node: node.clone(), size: 1, height: 0 });
        }
        node
    }

    fn word<E: de::Error>(&mut self, value: impl Word) -> Result<Node, E> {
        let anchor = self.cursor.properties(false);
        let range = self.cursor.word();
        // A tag lets a number have quotes, as in `!!int "5"`.
        let spelling = self.text.get(range.clone()).unwrap_or_default().trim_matches(['"', '\'']);
        let data = match spelling {
            _ if !value.is_spelled(spelling) => return Err(self.stop(lost_spelling(), range)),
            "true" | "True" | "TRUE" | "false" | "False" | "FALSE" => Data::Bool(spelling.into()),
            _ if spelling::prints_as_typed(spelling) => Data::Number(spelling.into()),
            _ => Data::Text(spelling.into()),
        };
        Ok(self.scalar(anchor, data, range))
    }

    fn string<E: de::Error>(&mut self, value: &str) -> Result<Node, E> {
        if let Some(range) = self.cursor.bare_text(value) {
            return Ok(Node::text(value, range));
        }
        let before = self.cursor;
        let mut anchor = self.cursor.properties(false);
        let mut range = self.cursor.text(value);
        if !self.text.get(range.clone()).is_some_and(|found| spelling::is_text(found, value)) {
            if !value.is_empty() {
                return Err(self.stop(lost_spelling(), range));
            }
            // A lone `!!str` is an empty text, and the quotes that follow it are the next key's.
            self.cursor = before;
            anchor = self.cursor.properties(true);
            range = self.cursor.at..self.cursor.at;
        }
        Ok(self.scalar(anchor, Data::Text(value.into()), range))
    }

    /// Reads a list or a mapping between the brackets `open` and `close`, or in block style.
    fn collection<E: de::Error>(
        &mut self,
        [open, close]: [char; 2],
        content: impl FnOnce(&mut Self, bool) -> Result<Data, E>,
    ) -> Result<Node, E> {
        let mut ahead = self.cursor;
        ahead.properties(false);
        let flow = ahead.next_token() == Some(open);
        let anchor = self.cursor.properties(!flow);
        self.cursor.skip_blank();
        let (start, size_before) = (self.cursor.at, self.size);
        if let Some(name) = anchor {
            self.anchors.remove(name);
        }
        self.depth += 1;
        let deepest_before = std::mem::replace(&mut self.deepest, self.depth);
        self.grow(0, 0)?;
        self.cursor.at += usize::from(flow);
        let was_in_flow = self.cursor.in_flow;
        self.cursor.in_flow |= flow;
        let outer_block = self.block;
        if !self.cursor.in_flow {
            self.block = start;
        }
        let data = content(self, flow)?;
        self.block = outer_block;
        self.cursor.in_flow = was_in_flow;
        if flow {
            self.cursor.eat(close);
        }
        self.depth -= 1;
        let node = Node::new(data, start..self.cursor.at);
        if let Some(name) = anchor {
            let (size, height) = (self.size - size_before + 1, self.deepest - self.depth);
            self.anchors.entry(name).or_insert(Anchor { node: node.clone(), size, height });
        }
        self.deepest = self.deepest.max(deepest_before);
        Ok(node)
    }

    /// After an item with a dash, of `size` nodes: offers it to [`Rows`], and adds the known rows below it.
    fn pass_rows<E: de::Error>(&mut self, size: usize) -> Result<(), E> {
        let mut ahead = self.cursor;
        ahead.skip_blank();
        let (mut dash, mut position) = (ahead.at, self.rows.position_at(ahead.at));
        if let Some(node) = self.items.last().cloned().filter(|_| self.problems.is_empty()) {
            let item = Parsed { node, size, height: self.deepest - self.depth };
            self.rows.learn(position, self.block, dash, item);
        }
        while let Some((row, end)) = self.rows.take(position, self.block, dash) {
            self.grow(row.size, row.height)?;
            self.items.push(row.node);
            (self.cursor.at, dash, position) = (end, end, position + 1);
        }
        Ok(())
    }

    /// Takes the entries from `first` on as one mapping. Reports repeated keys, and puts what `<<`
    /// names where it stands.
    fn merge(&mut self, first: usize) -> Arc<[(Node, Node)]> {
        let entries: Arc<[_]> = self.entries.drain(first..).collect();
        let is_merge = |key: &Node| self.text.get(key.range()) == Some("<<");
        let distinct = |(i, (a, _)): (usize, &(Node, Node))| {
            !is_merge(a) && entries[..i].iter().all(|(b, _)| a.name() != b.name())
        };
        if entries.len() <= 8 && entries.iter().enumerate().all(distinct) {
            return entries;
        }
        let mut own: HashMap<&str, &(Node, Node)> = HashMap::default();
        for entry @ (key, _) in entries.iter().filter(|(key, _)| !is_merge(key)) {
            let first = *own.entry(key.name()).or_insert(entry);
            if !std::ptr::eq(first, entry) {
                let message = format!("the key `{}` is repeated", key.name());
                let problem = Problem::error(Code::RepeatedKey, message)
                    .at((self.locate)(key.range()))
                    .note("it is first given here", (self.locate)(first.0.range()));
                self.problems.push(problem.help("remove or rename one of the two"));
            }
        }
        let (mut merged, mut placed) = (Vec::new(), HashSet::default());
        for entry @ (key, value) in entries.iter() {
            let mut offered = vec![entry];
            if is_merge(key) {
                offered = value.items().iter().flat_map(Node::entries).collect();
                if !value.items().iter().all(Node::is_map) {
                    let problem =
                        Problem::error(Code::Yaml, "`<<` takes a mapping, or a list of them");
                    self.problems.push(problem.at((self.locate)(key.range())));
                }
            }
            for entry in offered.into_iter().filter(|(key, _)| placed.insert(key.name())) {
                merged.push(own.get(entry.0.name()).copied().unwrap_or(entry).clone());
            }
        }
        merged.into()
    }
}

/// The error for a place where the cursor and serde_yaml have parted.
fn lost_spelling() -> Problem {
    Problem::error(Code::Yaml, "the spelling of the value here cannot be found")
        .help("write it, and the value before it, plainly or in quotes, with no `!` tag")
}

/// Reads one key or value from serde_yaml, and moves the cursor past it.
pub(super) struct Seed<'t, 'a>(&'t mut Tree<'a>, Role);

/// What a node is to the list or the mapping around it.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Key,
    /// An item after a dash.
    Item,
    Value,
}

impl<'de> DeserializeSeed<'de> for Seed<'_, '_> {
    type Value = Node;

    fn deserialize<D: de::Deserializer<'de>>(self, input: D) -> Result<Node, D::Error> {
        let Self(tree, role) = self;
        // Only now has serde_yaml said that a key or an item comes next, and not the end.
        match role {
            Role::Key => tree.cursor.eat('?'),
            Role::Item => tree.cursor.eat('-'),
            Role::Value => false,
        };
        let mut ahead = tree.cursor;
        let Some((name, range)) = ahead.alias(role == Role::Key) else {
            tree.grow(1, 0)?;
            let mark = tree.cursor.at;
            let node = input.deserialize_any(Seed(tree, role))?;
            if role != Role::Key && tree.may_have_cuts {
                tree.find_cuts(mark, &node);
            }
            return Ok(node);
        };
        input.deserialize_ignored_any(IgnoredAny)?;
        let Some(Anchor { node, size, height }) = tree.anchors.get(name) else {
            let problem =
                Problem::error(Code::Yaml, format!("`*{name}` lies inside its own anchor"));
            return Err(tree.stop(problem.help("a value cannot hold itself"), range));
        };
        let node = node.clone();
        tree.grow(*size, *height)?;
        tree.cursor = ahead;
        Ok(node)
    }
}

impl<'de> Visitor<'de> for Seed<'_, '_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Node, E> {
        self.visit_i128(value.into())
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Node, E> {
        self.visit_u128(value.into())
    }

    fn visit_i128<E: de::Error>(self, value: i128) -> Result<Node, E> {
        self.0.word(value)
    }

    fn visit_u128<E: de::Error>(self, value: u128) -> Result<Node, E> {
        self.0.word(value)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Node, E> {
        self.0.word(value)
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Node, E> {
        self.0.word(value)
    }

    fn visit_unit<E>(self) -> Result<Node, E> {
        let (anchor, range) = self.0.cursor.null(self.1 == Role::Key);
        Ok(self.0.scalar(anchor, Data::Null, range))
    }

    fn visit_none<E>(self) -> Result<Node, E> {
        Ok(Node::default())
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<Node, E> {
        self.0.string(value)
    }

    fn visit_enum<A: de::EnumAccess<'de>>(self, _: A) -> Result<Node, A::Error> {
        self.0.cursor.skip_blank();
        let at = self.0.cursor.at;
        let problem = Problem::error(Code::Yaml, "YAML reads a word that starts with `!` as a tag");
        Err(self.0.stop(problem.help("put the text in quotes"), at..at + 1))
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut list: A) -> Result<Node, A::Error> {
        self.0.collection(['[', ']'], |tree, flow| {
            let (first, role) = (tree.items.len(), if flow { Role::Value } else { Role::Item });
            let mut size_before = tree.size;
            while let Some(item) = list.next_element_seed(Seed(tree, role))? {
                tree.items.push(item);
                if flow {
                    tree.cursor.eat(',');
                } else if !tree.rows.is_empty() {
                    tree.pass_rows(tree.size - size_before)?;
                    size_before = tree.size;
                }
            }
            Ok(Data::List(tree.items.drain(first..).collect()))
        })
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut map: A) -> Result<Node, A::Error> {
        self.0.collection(['{', '}'], |tree, flow| {
            let first = tree.entries.len();
            while let Some(key) = map.next_key_seed(Seed(tree, Role::Key))? {
                if matches!(key.data, Data::List(_) | Data::Map(_)) {
                    let message = format!("a key cannot be {}", key.kind());
                    let help =
                        "put text in quotes if it starts with `{` or `[`, as `{{ name }}` does";
                    return Err(
                        tree.stop(Problem::error(Code::Yaml, message).help(help), key.range())
                    );
                }
                let has_colon = tree.cursor.eat(':');
                let mut value = map.next_value_seed(tree.value())?;
                if !has_colon && value.is_null() {
                    value = Node::new(Data::Null, key.range());
                }
                tree.entries.push((key, value));
                if flow {
                    tree.cursor.eat(',');
                }
            }
            Ok(Data::Map(tree.merge(first)))
        })
    }
}
