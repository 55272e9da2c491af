//! sphinx-design's buttons and `article-info`.

use crate::base::problem::Problem;
use crate::base::text::Text;
use crate::document::read::PageReader;
use crate::document::read::fences::{Argument, Directive, look};
use crate::document::read::items::Place;
use crate::document::read::links::Target;
use crate::document::tree::{Hyperlink, Look, Node, Span, push_text};
use crate::document::{Address, LinkKind};
use crate::input::myst::Call;

pub(super) const DIRECTIVES: &[Directive] = &[
    Directive {
        names: &["button-link", "button-ref"],
        argument: Argument::Required,
        options: &[
            "color",
            "outline",
            "align",
            "expand",
            "click-parent",
            "new-tab",
            "tooltip",
            "shadow",
            "ref-type",
        ],
        run: button,
    },
    Directive {
        names: &["article-info"],
        argument: Argument::None,
        options: &[
            "avatar",
            "avatar-alt",
            "avatar-link",
            "avatar-outline",
            "author",
            "date",
            "read-time",
            "class-container",
            "class-avatar",
        ],
        run: article_info,
    },
];

impl PageReader {
    /// The Markdown in a directive's body or option, as part of a line.
    fn words_of(&mut self, text: &Text) -> Vec<Node> {
        let text = self.substitute(text).unwrap_or_else(|| text.clone());
        self.line(&text.trimmed(), Place::Line)
    }
}

/// The body is the button's text. Without one, it is the target's title.
fn button(reader: &mut PageReader, call: &Call) -> Result<Vec<Node>, Problem> {
    let option = |name| call.option(name).map_or("", |value| value);
    let kind = match option("ref-type") {
        "doc" => LinkKind::Page,
        "ref" => LinkKind::Label,
        _ => LinkKind::Any,
    };
    let address = reader.address(kind, &Target::whole(&call.argument));
    let children = match (&address, reader.words_of(&call.body)) {
        (_, words) if !words.is_empty() => words,
        (Address::Inside(link), _) => vec![Node::TitleOf(link.clone())],
        (Address::Outside(url), _) => vec![Node::Text(url.clone())],
    };
    let link = Hyperlink { address, title: option("tooltip").into(), is_download: false, children };
    let mut classes = vec!["sd-button".to_owned()];
    classes.extend(call.option("color").map(|color| format!("sd-{}", &**color)));
    classes.extend(call.option("align").map(|side| format!("text-{}", &**side)));
    classes.extend(
        ["outline", "expand"]
            .into_iter()
            .filter(|flag| call.flag(flag))
            .map(|flag| format!("sd-{flag}")),
    );
    classes.push(look(call).classes);
    let button = Span::node(classes.join(" ").trim_end(), vec![Node::Link(Box::new(link))]);
    Ok(vec![Node::Paragraph(vec![button])])
}

/// One line of who wrote the page, when, and how long it takes to read.
fn article_info(reader: &mut PageReader, call: &Call) -> Result<Vec<Node>, Problem> {
    let mut line = Vec::new();
    for value in ["author", "date", "read-time"].into_iter().filter_map(|name| call.option(name)) {
        if !line.is_empty() {
            push_text(&mut line, " · ");
        }
        line.extend(reader.words_of(value));
    }
    if let Some(file) = call.option("avatar") {
        let look = Look { classes: "sd-avatar".into(), ..Look::default() };
        let mut avatar = Node::Image(Box::new(reader.image(file, call.option("avatar-alt"), look)));
        if let Some(target) = call.option("avatar-link") {
            avatar = Hyperlink::node(
                reader.address(LinkKind::Any, &Target::whole(target)),
                vec![avatar],
            );
        }
        line.splice(..0, [avatar, Node::Text(" ".into())]);
    }
    let classes = format!("article-info {}", look(call).classes);
    let mut nodes = vec![Node::Paragraph(vec![Span::node(classes.trim_end(), line)])];
    nodes.extend(reader.markdown(&call.body));
    Ok(nodes)
}
