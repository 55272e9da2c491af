//! sphinx-design's buttons and `article-info`.

use super::{Argument, Call, Directive, PageReader, Place, Problem, Text, look};
use crate::document::read::links::Target;
use crate::document::tree::{Hyperlink, Look, Node, Span, push_text};
use crate::document::{Address, LinkKind};

pub(super) const DIRECTIVES: &[Directive] = &[
    Directive {
        names: &["button-link", "button-ref"],
        argument: Argument::Required,
        options: &[
            &["color", "outline", "align", "expand", "tooltip", "ref-type"],
            &["click-parent", "new-tab", "shadow"],
        ],
        run: button,
    },
    Directive {
        names: &["article-info"],
        argument: Argument::None,
        options: &[
            &["author", "date", "read-time", "class-container"],
            &["avatar", "avatar-alt", "avatar-link", "avatar-outline", "class-avatar"],
        ],
        run: article_info,
    },
];

/// The Markdown in a directive's body or option, as part of a line.
fn words_of(reader: &mut PageReader, text: &Text) -> Vec<Node> {
    let text = reader.substituted(text);
    reader.line(&text.trimmed(), Place::Line)
}

/// What a link may name, as an option such as `:ref-type:` says.
pub(super) fn link_kind(call: &Call, option: &str) -> LinkKind {
    match call.option(option).map_or("", |kind| kind) {
        "doc" => LinkKind::Page,
        "ref" => LinkKind::Label,
        _ => LinkKind::Any,
    }
}

/// The body is the button's text. Without one, it is the target's title.
fn button(reader: &mut PageReader, call: &Call) -> Result<Vec<Node>, Problem> {
    let address = reader.address(link_kind(call, "ref-type"), &Target::whole(&call.argument));
    let children = match (&address, words_of(reader, &call.body)) {
        (_, words) if !words.is_empty() => words,
        (Address::Inside(link), _) => vec![Node::TitleOf(link.clone())],
        (Address::Outside(url), _) => vec![Node::text(url)],
    };
    let link = Hyperlink::titled(address, call.option("tooltip").map_or("", |tip| tip), children);
    let mut classes = vec!["sd-button".to_owned()];
    classes.extend(call.option("color").map(|color| format!("sd-{}", &**color)));
    classes.extend(call.option("align").map(|side| format!("text-{}", &**side)));
    let flags = ["outline", "expand"].into_iter().filter(|flag| call.flag(flag));
    classes.extend(flags.map(|flag| format!("sd-{flag}")));
    classes.push(look(call).classes);
    let button = Span::node(classes.join(" ").trim_end(), vec![link]);
    Ok(vec![Node::Paragraph(vec![button])])
}

/// One line of who wrote the page, when, and how long it takes to read.
fn article_info(reader: &mut PageReader, call: &Call) -> Result<Vec<Node>, Problem> {
    let mut line = Vec::new();
    for value in ["author", "date", "read-time"].into_iter().filter_map(|name| call.option(name)) {
        if !line.is_empty() {
            push_text(&mut line, " · ");
        }
        line.extend(words_of(reader, value));
    }
    if let Some(file) = call.option("avatar") {
        let image = reader.image(file, call.option("avatar-alt"), Look::of("sd-avatar"));
        let avatar = reader.linked(image, call.option("avatar-link"));
        line.splice(..0, [avatar, Node::Text(" ".into())]);
    }
    let classes = format!("article-info {}", look(call).classes);
    let mut nodes = vec![Node::Paragraph(vec![Span::node(classes.trim_end(), line)])];
    nodes.extend(reader.markdown(&call.body));
    Ok(nodes)
}
