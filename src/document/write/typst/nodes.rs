//! Says how each kind of node is written as Typst's markup.

use super::TypstWriter;
use super::math::formula;
use super::text::string;
use crate::document::tree::{Hyperlink, Image, Mark, Node, Sign, Style};
use crate::document::write::icons::{icon_sign, icon_words};
use crate::say;

/// A table's column is as wide as its text needs, and an image counts as this word.
const ROOM_FOR_AN_IMAGE: &str = " ———————— ";

impl<'a> TypstWriter<'a> {
    /// One node, with nothing around it.
    pub(super) fn node(&mut self, node: &'a Node) -> String {
        match node {
            Node::Text(words) => self.text(words),
            Node::Code(code) => self.code(code),
            Node::SoftBreak => self.text(" "),
            Node::LineBreak => self.text(" ") + "#linebreak()",
            Node::Styled(style, children) => {
                format!("#{}[{}]", function_of(*style), self.inline(children))
            }
            Node::Abbreviation(abbreviation) => match &**abbreviation {
                (short, Some(meaning)) => self.text(&format!("{short} ({meaning})")),
                (short, None) => self.text(short),
            },
            Node::Span(span) if span.is_themed => {
                self.in_its_direction(|writer| writer.inline(&span.children))
            }
            Node::Span(span) => self.inline(&span.children),
            Node::Badge(badge) => {
                format!("#badge({:?})[{}]", tone_of(badge.color), self.inline(&badge.children))
            }
            Node::Math(math) => {
                let (body, shown) = formula(&math.mathml);
                self.shown += &shown;
                format!("#{}({body})", if math.is_block { "formula" } else { "math.equation" })
            }
            Node::Link(link) => self.hyperlink(link),
            Node::TitleOf(link) => self.text(&self.book.title(link)),
            Node::Image(image) => self.image(image),
            Node::Icon(name) => self.text(icon_sign(name)),
            Node::Checkbox(is_done) => self.sign("grey", if *is_done { '☑' } else { '☐' }) + " ",
            Node::Mark(mark) => self.mark(mark),
            Node::FootnoteMark(at) => self.footnote(*at),
            Node::Footnote(at, content) => {
                self.footnotes.insert(*at, content);
                String::new()
            }
            Node::Label(at) => {
                let label = &self.document.labels[*at];
                let is_own = label.needs_element || label.heading.is_none();
                let ids = is_own.then_some(&label.id).into_iter().chain(&label.alias);
                ids.map(|id| self.anchor(id)).collect()
            }
            Node::Html(html) => self.raw_html(html),

            Node::Paragraph(children) => self.blocks(children),
            Node::Heading(at, children) => self.heading(*at, children),
            Node::Entries(entries) => self.plain_line(&entries.words),
            Node::Sections(kept) => self.blocks(&kept.nodes),
            Node::Quote(children) => format!("#quoted[{}]", self.blocks(children)),
            Node::List(list) => self.list(list),
            Node::Definitions(parts) | Node::KeyFacts(parts) => self.definitions(parts),
            Node::Rule => "#rule".into(),
            Node::CodeBlock(block) => self.code_block(block),
            Node::Table(table) => self.table(table),
            Node::Container(container) => self.container(container),
            Node::Names(names) => self.names(names),
            // A table beside a chart says the same, and a portable document has lists for toctrees.
            Node::Chart(_) | Node::Toctree(_) => String::new(),
        }
    }

    fn hyperlink(&mut self, link: &'a Hyperlink) -> String {
        let text = match icon_words(&link.children) {
            Some(words) => self.text(&words),
            None => self.inline(&link.children),
        };
        self.link(&link.address, text)
    }

    /// An image; or, if the document cannot hold it, its words as a link to it.
    fn image(&mut self, image: &Image) -> String {
        let Some(path) = self.book.image(&image.source) else {
            let unnamed = || say!(self.document.words, "unnamed-link");
            let name = Some(image.alt.clone()).filter(|alt| !alt.is_empty());
            let text = self.text(&name.unwrap_or_else(unnamed));
            return self.link(&image.source, text);
        };
        self.shown += ROOM_FOR_AN_IMAGE;
        let declarations = image.look.style.split(';').filter_map(|it| it.split_once(':'));
        let sizes = String::from_iter(declarations.filter_map(size));
        format!("#picture({}{sizes})", image_call(&path, &image.alt))
    }

    fn sign(&mut self, tone: &str, sign: char) -> String {
        format!("#sign({tone:?})[{}]", self.text(&sign.to_string()))
    }

    /// A sign beside a value in a table of facts.
    pub(super) fn mark(&mut self, mark: &Mark) -> String {
        let words = &self.document.words;
        let (tone, label) = match mark {
            Mark::Badge(badge) => (tone_of(&badge.0), badge.1.clone()),
            Mark::New => ("green", say!(words, "mark-new")),
            Mark::PartlyNew(names) => ("green", say!(words, "mark-partly-new", names)),
            Mark::Changed => return self.text(" ") + &self.sign("blue", '▴'),
            Mark::Sign(sign) => {
                let tone = match sign {
                    Sign::Yes => "green",
                    Sign::Some => "amber",
                    Sign::No => "red",
                    Sign::NotListed | Sign::NotRecorded => "grey",
                };
                return self.sign(tone, sign.spellings().1);
            }
            Mark::Note(number) => {
                self.shown += &format!("[{number}]");
                let place = self.place(&format!("{}-{number}", self.notes_id));
                return format!("#inside(({place},), note-mark({number}))");
            }
            // These are for the site's scripts and its history pages.
            Mark::History(_) | Mark::Stage(_) => return String::new(),
        };
        self.text(" ") + &format!("#badge({tone:?})[{}]", self.text(&label))
    }
}

/// The call that loads an image. Any but an SVG is known by its bytes, whatever its name says.
pub(super) fn image_call(path: &str, alt: &str) -> String {
    let source = match path.to_lowercase().ends_with(".svg") {
        true => string(path),
        false => format!("read({}, encoding: none)", string(path)),
    };
    let alt = if alt.is_empty() { String::new() } else { format!(", alt: {}", string(alt)) };
    format!("image({source}{alt})")
}

/// The argument of `picture` for a declaration of CSS.
fn size((property, value): (&str, &str)) -> Option<String> {
    let (number, unit) = value.split_at(value.find(|c: char| !c.is_ascii_digit() && c != '.')?);
    let number = number.parse::<f32>().ok().filter(|number| (0.01..1e5).contains(number))?;
    let value = match (property, unit) {
        ("zoom", "%") => (number / 100.0).to_string(),
        ("width" | "height", "px") => format!("{}pt", number * 0.75),
        ("width" | "height", "em" | "rem") => format!("{number}em"),
        ("width" | "height", "%" | "pt" | "mm" | "cm" | "in") => format!("{number}{unit}"),
        _ => return None,
    };
    Some(format!(", {property}: {value}"))
}

fn function_of(style: Style) -> &'static str {
    match style {
        Style::Emphasis => "emph",
        Style::Strong => "strong",
        Style::Deleted => "strike",
        Style::Keyboard => "key",
        Style::Subscript => "sub",
        Style::Superscript => "super",
        Style::Small => "small",
    }
}

/// The colour that the theme gives a badge or an admonition with these classes.
pub(super) fn tone_of(classes: &str) -> &'static str {
    let tone = |class| match class {
        "latest" | "supported" | "success" | "tip" | "hint" | "versionadded" => Some("green"),
        "deprecated" | "older" | "draft" | "partial" | "medium" => Some("amber"),
        "warning" | "caution" | "attention" => Some("amber"),
        "withdrawn" | "not-supported" | "high" | "critical" => Some("red"),
        "danger" | "error" | "versionremoved" => Some("red"),
        "preview" | "important" => Some("purple"),
        "info" | "seealso" => Some("teal"),
        "primary" | "note" | "versionchanged" => Some("blue"),
        _ => None,
    };
    classes.split(' ').rev().find_map(tone).unwrap_or("grey")
}
