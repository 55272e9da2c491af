//! The nodes of a document. They say what a thing is, and nothing of how it is written out.

use std::ops::RangeInclusive;
use std::sync::Arc;

use compact_str::CompactString;

use super::{Address, KeptSections, Link};
use crate::release::{NameTable, WrittenEntries};
use crate::template::{Timeline, Widget};

/// A block, or a part of a line.
#[derive(Debug)]
pub enum Node {
    /// Plain words. A few of them, as in a table's cell, need no allocation.
    Text(CompactString),
    /// Code within a line.
    Code(CompactString),
    /// A line end in the source, which reads as a space.
    SoftBreak,
    /// A line end that is shown.
    LineBreak,
    /// Words in another style.
    Styled(Style, Vec<Node>),
    /// An abbreviation, and what it stands for.
    Abbreviation(Box<(String, Option<String>)>),
    /// Words that have only classes.
    Span(Box<Span>),
    /// A few words on a coloured ground.
    Badge(Box<Badge>),
    /// A formula.
    Math(Box<Math>),
    /// A link, with its text.
    Link(Box<Hyperlink>),
    /// The title of what a link leads to, as the text of a link that has none of its own.
    TitleOf(Arc<Link>),
    /// An image.
    Image(Box<Image>),
    /// One of the theme's icons, by name.
    Icon(String),
    /// The box of a task list's item, and whether it is ticked.
    Checkbox(bool),
    /// What a table of facts says of a row or a value.
    Mark(Mark),
    /// A mention of a footnote, by its position in the document's footnotes.
    FootnoteMark(usize),
    /// A footnote's position in the document's footnotes, and its content.
    Footnote(usize, Vec<Node>),
    /// A place that a label names, by its position in the document's labels.
    Label(usize),
    /// HTML as an author wrote it. It may open or close an element without the other.
    Html(Box<RawHtml>),

    /// A paragraph.
    Paragraph(Vec<Node>),
    /// A heading's position in the document's headings, and its content. One with no content shows
    /// the text that the document has for it, which spares a changelog thousands of copies.
    Heading(usize, Vec<Node>),
    /// A category's entries. Only a document that is read for the site's own HTML has these.
    Entries(Arc<WrittenEntries>),
    /// Sections of a changelog that a long page keeps between builds. They too are only for the site's HTML.
    Sections(Arc<KeptSections>),
    /// A block quote.
    Quote(Vec<Node>),
    /// A list.
    List(Box<List>),
    /// Terms and their meanings.
    Definitions(Vec<Definition>),
    /// The columns of a key's row, each as a term and its one meaning.
    KeyFacts(Vec<Definition>),
    /// The lines of releases as a picture. A table beside it says the same in words.
    Chart(Arc<Timeline>),
    /// A horizontal rule.
    Rule,
    /// A block of code.
    CodeBlock(Box<CodeBlock>),
    /// A table.
    Table(Box<Table>),
    /// Blocks that are set apart, as in a note or a tab.
    Container(Box<Container>),
    /// What a count stands for, which a reader can unfold.
    Names(Box<NameTable>),
    /// A toctree, by its position in the document's toctrees.
    Toctree(usize),
}

impl Node {
    /// Plain words.
    pub fn text(words: impl Into<CompactString>) -> Self {
        Self::Text(words.into())
    }

    /// Whether it stands on lines of its own, and so cannot be part of a paragraph.
    pub fn is_block(&self) -> bool {
        use Node::*;
        match self {
            Html(html) => html.is_block,
            Math(math) => math.is_block,
            Paragraph(_) | Heading(..) | Entries(_) | Sections(_) | Quote(_) | List(_)
            | Definitions(_) | KeyFacts(_) | Chart(_) | Rule | CodeBlock(_) | Table(_)
            | Container(_) | Names(_) | Toctree(_) => true,
            Text(_) | Code(_) | SoftBreak | LineBreak | Styled(..) | Abbreviation(_) | Span(_)
            | Badge(_) | Link(_) | TitleOf(_) | Image(_) | Icon(_) | Checkbox(_) | Mark(_)
            | FootnoteMark(_) | Footnote(..) | Label(_) => false,
        }
    }

    /// Each list of nodes that lies directly inside it.
    pub fn child_lists(&mut self) -> Vec<&mut Vec<Node>> {
        use Node::*;
        match self {
            Styled(_, own) | Footnote(_, own) | Paragraph(own) | Heading(_, own) | Quote(own) => {
                vec![own]
            }
            Span(span) => vec![&mut span.children],
            Badge(badge) => vec![&mut badge.children],
            Link(link) => vec![&mut link.children],
            List(list) => list.items.iter_mut().collect(),
            Definitions(parts) | KeyFacts(parts) => parts
                .iter_mut()
                .map(|(Definition::Term(it) | Definition::Meaning(it))| it)
                .collect(),
            CodeBlock(block) => block.caption.iter_mut().collect(),
            Table(table) => {
                let rows = table.head.iter_mut().chain(&mut table.body);
                let cells = rows.flat_map(|row| &mut row.cells);
                cells.map(|cell| &mut cell.children).chain(&mut table.notes).collect()
            }
            Container(container) => match &mut container.kind {
                ContainerKind::Card(card) => {
                    vec![&mut container.title, &mut container.children, &mut card.header]
                }
                _ => vec![&mut container.title, &mut container.children],
            },
            Html(html) => Vec::from_iter(html.parts.iter_mut().filter_map(|part| match part {
                HtmlPart::Nodes(nodes) => Some(nodes),
                _ => None,
            })),
            Text(_) | Code(_) | SoftBreak | LineBreak | Abbreviation(_) | Math(_) | TitleOf(_)
            | Image(_) | Icon(_) | Checkbox(_) | Mark(_) | FootnoteMark(_) | Label(_)
            | Entries(_) | Sections(_) | Chart(_) | Rule | Names(_) | Toctree(_) => Vec::new(),
        }
    }

    /// Whether a reader sees nothing at its place.
    pub fn is_blank(&self) -> bool {
        match self {
            Self::Text(words) => words.trim_ascii().is_empty(),
            Self::SoftBreak | Self::Footnote(..) | Self::Label(_) => true,
            _ => false,
        }
    }
}

/// Appends words, as part of the last node if that is text too.
pub fn push_text(nodes: &mut Vec<Node>, words: &str) {
    match nodes.last_mut() {
        Some(Node::Text(last)) => last.push_str(words),
        _ => nodes.push(Node::Text(words.into())),
    }
}

/// How words stand out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Stressed.
    Emphasis,
    /// Important.
    Strong,
    /// Struck through.
    Deleted,
    /// A key to press.
    Keyboard,
    /// Below the line.
    Subscript,
    /// Above the line.
    Superscript,
    /// In small print.
    Small,
}

/// Words that have only classes.
#[derive(Debug)]
pub struct Span {
    /// Class names, with spaces between.
    pub classes: CompactString,
    /// The words.
    pub children: Vec<Node>,
    /// Whether the classes are the theme's own, which need no stylesheet of extras.
    pub is_themed: bool,
    /// The tag of the words' language, if that is not the page's.
    pub language: Option<Arc<str>>,
}

impl Span {
    /// The span as a node.
    pub fn node(classes: impl Into<CompactString>, children: Vec<Node>) -> Node {
        Node::Span(Box::new(Self {
            classes: classes.into(),
            children,
            is_themed: false,
            language: None,
        }))
    }

    /// The same with one of the theme's own classes.
    pub fn themed(class: &str, children: Vec<Node>) -> Node {
        Node::Span(Box::new(Self {
            classes: class.into(),
            children,
            is_themed: true,
            language: None,
        }))
    }

    /// Words that have not been translated from this language.
    pub fn in_language(tag: &Arc<str>, children: Vec<Node>) -> Node {
        let (classes, language) = (CompactString::default(), Some(tag.clone()));
        Node::Span(Box::new(Self { classes, children, is_themed: true, language }))
    }
}

/// A few words on a coloured ground.
#[derive(Debug)]
pub struct Badge {
    /// One of sphinx-design's colours, such as `success`, or nothing.
    pub color: &'static str,
    /// Whether only its edge has the colour.
    pub is_outlined: bool,
    /// Its words.
    pub children: Vec<Node>,
}

/// A formula.
#[derive(Debug)]
pub struct Math {
    /// As it was written.
    pub latex: String,
    /// The same as a `<math>` element. Each `<` in it starts a tag.
    pub mathml: String,
    /// Whether it stands on lines of its own.
    pub is_block: bool,
}

/// A part of a definition list.
#[derive(Debug)]
pub enum Definition {
    /// What is defined.
    Term(Vec<Node>),
    /// One meaning of the term above it.
    Meaning(Vec<Node>),
}

/// A link that a reader can follow.
#[derive(Debug)]
pub struct Hyperlink {
    /// Where it leads.
    pub address: Address,
    /// Its tooltip, or nothing.
    pub title: String,
    /// Whether it saves a file in place of opening it.
    pub is_download: bool,
    /// Its text.
    pub children: Vec<Node>,
}

impl Hyperlink {
    /// A plain link.
    pub fn node(address: Address, children: Vec<Node>) -> Node {
        Self::titled(address, "", children)
    }

    /// A link with a tooltip.
    pub fn titled(address: Address, title: &str, children: Vec<Node>) -> Node {
        Node::Link(Box::new(Self { address, title: title.into(), is_download: false, children }))
    }
}

/// An image.
#[derive(Debug)]
pub struct Image {
    /// Its file.
    pub source: Address,
    /// The words that stand in for it.
    pub alt: String,
    /// Its tooltip, or nothing.
    pub title: String,
    /// Its classes and its size.
    pub look: Look,
}

/// How an author has asked for something to be styled. Only HTML can show it.
#[derive(Debug, Default)]
pub struct Look {
    /// Class names, with spaces between.
    pub classes: String,
    /// CSS declarations.
    pub style: String,
}

impl Look {
    /// Classes, and no CSS.
    pub fn of(classes: impl Into<String>) -> Self {
        Self { classes: classes.into(), style: String::new() }
    }
}

/// A sign beside a value in a table of facts.
#[derive(Debug)]
pub enum Mark {
    /// The classes and the words of a label, such as a status other than plain support.
    Badge(Box<(String, String)>),
    /// Where the browser says how a line of releases stands today. It is given the
    /// [ends of its stages](crate::release::Line::stages).
    Stage(Box<[String; 3]>),
    /// The release before did not have it.
    New,
    /// The release before did not have these of its versions.
    PartlyNew(String),
    /// A cell of a grid differs from the release before.
    Changed,
    /// What a cell of a grid says in place of a value.
    Sign(Sign),
    /// One of the table's notes applies, by its number from 1.
    Note(usize),
    /// A key's name, and the address of its history page.
    History(Box<(String, Address)>),
}

/// The answer in a cell of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sign {
    /// It holds for all that the cell stands for.
    Yes,
    /// It holds for a part of that.
    Some,
    /// It does not hold.
    No,
    /// No row says either.
    NotListed,
    /// The release does not record it.
    NotRecorded,
}

impl Sign {
    /// Its class in HTML, and the character for it. Its words are the message `sign-CLASS`.
    pub fn spellings(self) -> (&'static str, char) {
        match self {
            Self::Yes => ("yes", '✓'),
            Self::Some => ("some", '◐'),
            Self::No => ("no", '✕'),
            Self::NotListed => ("not-listed", '–'),
            Self::NotRecorded => ("not-recorded", '?'),
        }
    }
}

/// HTML as an author wrote it, cut where a writer has to fill something in.
#[derive(Debug, Default)]
pub struct RawHtml {
    /// Its parts, in order.
    pub parts: Vec<HtmlPart>,
    /// If not, it is a tag within a line.
    pub is_block: bool,
}

/// A part of raw HTML.
#[derive(Debug)]
pub enum HtmlPart {
    /// To be copied.
    Markup(String),
    /// The text in the markup nearby, for search. A space at either end parts it from its neighbour.
    Words(String),
    /// An attribute's name, such as `href`, and its address.
    Address(&'static str, Address),

    /// Stands before `<table`.
    TableStart,
    /// Stands after `</table>`.
    TableEnd,
    /// What a template placed between two tags.
    Nodes(Vec<Node>),
}

/// A list.
#[derive(Debug, Default)]
pub struct List {
    /// The first item's number. `None` for bullets.
    pub start: Option<u64>,
    /// The content of each item. In a tight list, its words stand in no paragraph.
    pub items: Vec<Vec<Node>>,
    /// Its class, or nothing.
    pub class: String,
    /// The class of each item. It is empty if they have none.
    pub item_classes: Vec<CompactString>,
}

impl List {
    /// A list with no classes.
    pub fn node(start: Option<u64>, items: Vec<Vec<Node>>) -> Node {
        Node::List(Box::new(Self { start, items, ..Self::default() }))
    }
}

/// A block of code.
#[derive(Debug, Default)]
pub struct CodeBlock {
    /// The name by which it is highlighted, or nothing.
    pub language: String,
    /// Its lines.
    pub code: String,
    /// The line above it.
    pub caption: Option<Vec<Node>>,
    /// The first line's number, if lines are numbered.
    pub first_number: Option<usize>,
    /// The lines that stand out, counted from 1.
    pub marked: Vec<RangeInclusive<usize>>,
    /// Its classes.
    pub look: Look,
}

/// A table, whether it was typed or made from facts.
#[derive(Debug, Default)]
pub struct Table {
    /// The rows of column headings.
    pub head: Vec<Row>,
    /// The other rows.
    pub body: Vec<Row>,
    /// The first columns' widths, in percent.
    pub widths: Vec<u64>,
    /// The content of the notes that its marks refer to.
    pub notes: Vec<Vec<Node>>,
    /// Each mark that it uses, and what that means.
    pub legend: Vec<(Mark, String)>,
    /// What the id of each note starts with.
    pub notes_id: String,
    /// Its classes.
    pub look: Look,
}

impl Table {
    /// Its cells, row by row.
    pub fn cells(&self) -> impl Iterator<Item = &Cell> {
        self.head.iter().chain(&self.body).flat_map(|row| &row.cells)
    }
}

/// A row of a table.
#[derive(Debug, Default)]
pub struct Row {
    /// Without the cells that a row above spans.
    pub cells: Vec<Cell>,
    /// Whether the release before did not have it.
    pub is_new: bool,
}

/// A cell of a table.
#[derive(Debug)]
pub struct Cell {
    /// Its content.
    pub children: Vec<Node>,
    /// Whether it heads a column or a row.
    pub is_heading: bool,
    /// Where its content sits.
    pub align: Align,
    /// How many rows it covers.
    pub rowspan: usize,
    /// What a cell of a grid has besides.
    pub in_grid: Option<Box<GridPart>>,
}

impl Cell {
    /// A cell of one row, with no alignment of its own.
    pub fn new(children: Vec<Node>, is_heading: bool) -> Self {
        Self { children, is_heading, align: Align::Start, rowspan: 1, in_grid: None }
    }

    /// How many columns it covers.
    pub fn colspan(&self) -> usize {
        self.in_grid.as_ref().map_or(1, |part| part.colspan)
    }
}

/// What a cell of a grid has beside its content.
#[derive(Debug)]
pub struct GridPart {
    /// How many columns it covers.
    pub colspan: usize,
    /// What a heading heads: `row` or `col`. It is empty for any other cell.
    pub scope: &'static str,
    /// Its class, or nothing.
    pub class: &'static str,
    /// The sentences that it opens to, before its notes.
    pub details: Vec<String>,
}

/// Where a cell's content sits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// Where lines start.
    Start,
    /// In the middle.
    Center,
    /// On the right.
    Right,
}

/// Blocks that are set apart, mostly under a title.
#[derive(Debug)]
pub struct Container {
    /// What it is.
    pub kind: ContainerKind,
    /// Its title or caption. Empty if it has none.
    pub title: Vec<Node>,
    /// Its content.
    pub children: Vec<Node>,
    /// Its classes and its style.
    pub look: Look,
}

impl Container {
    /// The container as a node.
    pub fn node(kind: ContainerKind, look: Look, title: Vec<Node>, children: Vec<Node>) -> Node {
        Node::Container(Box::new(Self { kind, title, children, look }))
    }

    /// A group of blocks that has only its look.
    pub fn division(look: Look, children: Vec<Node>) -> Node {
        Self::node(ContainerKind::Division, look, Vec::new(), children)
    }
}

/// The kinds of admonition that have a title of their own, here as in Sphinx.
pub const ADMONITIONS: &[&str] = &[
    "note",
    "tip",
    "hint",
    "important",
    "attention",
    "caution",
    "warning",
    "danger",
    "error",
    "seealso",
];

/// The kinds of container.
#[derive(Debug)]
pub enum ContainerKind {
    /// A note, a warning or one of their kin.
    Admonition {
        /// Such as `note`. Empty for one that has only its own title.
        kind: String,
        /// Whether it starts folded.
        folds: bool,
    },
    /// Folded under its title.
    Dropdown {
        /// Whether it starts unfolded.
        is_open: bool,
    },
    /// Holds tabs, which switch with those of other sets in the same group.
    TabSet(Option<String>),
    /// One tab.
    Tab {
        /// The key that it shares with the tabs that are chosen with it.
        sync: Option<String>,
        /// In a translation, its label in the source, by which links know it.
        source_label: Option<String>,
        /// Whether it is the one shown at first.
        is_selected: bool,
    },
    /// Lays its content out in at most this many columns.
    Grid(Option<u8>),
    /// A box, which may be a link as a whole.
    Card(Box<Card>),
    /// An image on a line of its own.
    Picture,
    /// An image above its caption, which is made of blocks.
    Figure,
    /// A table below its caption.
    CaptionedTable,
    /// A title that opens no section.
    Rubric,
    /// A group with no meaning but its classes.
    Division,
    /// A paragraph that has classes.
    Paragraph,
    /// What is shown until one of the theme's scripts takes its place.
    Widget(Widget),
}

/// What a card has beside its title and its content.
#[derive(Debug, Default)]
pub struct Card {
    /// What stands above the title.
    pub header: Vec<Node>,
    /// Where the card leads, and the link's name.
    pub link: Option<(Address, String)>,
}
