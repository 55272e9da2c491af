//! Images and figures.

use super::PageReader;
use super::directives::{Argument, Directive, look};
use super::links::Target;
use crate::base::problem::Problem;
use crate::document::LinkKind;
use crate::document::tree::{Container, ContainerKind, Hyperlink, Image, Look, Node};
use crate::input::myst::Call;

pub(super) const DIRECTIVES: &[Directive] = &[Directive {
    names: &["image", "figure"],
    argument: Argument::Required,
    options: &[
        "alt", "width", "height", "scale", "align", "target", "loading", "figwidth", "figclass",
        "figname",
    ],
    run: image,
}];

fn length(call: &Call, option: &str, property: &str) -> Option<String> {
    css_length(property, call.option(option)?)
}

/// The CSS that sets `property` to `200`, `200px` or `50%`.
pub(super) fn css_length(property: &str, value: &str) -> Option<String> {
    let value = value.replace(' ', "");
    let unit = if value.ends_with(|c: char| c.is_ascii_digit()) { "px" } else { "" };
    let is_length =
        value.starts_with(|c: char| c.is_ascii_digit() || c == '.') && !value.contains([';', ':']);
    is_length.then(|| format!("{property}:{value}{unit};"))
}

/// The image alone, as a link if it has a `:target:`.
fn picture(reader: &mut PageReader, call: &Call) -> Node {
    let scale = call
        .option("scale")
        .and_then(|scale| scale.trim_end_matches([' ', '%']).parse::<u16>().ok());
    let sizes = [
        length(call, "width", "width"),
        length(call, "height", "height"),
        scale.map(|scale| format!("zoom:{scale}%;")),
    ];
    let image = Node::Image(Box::new(Image {
        source: reader.address(LinkKind::File, &Target::whole(&call.argument)),
        alt: call.option("alt").map(|alt| alt.to_string()).unwrap_or_default(),
        title: String::new(),
        look: Look { style: sizes.into_iter().flatten().collect(), ..look(call) },
    }));
    match call.option("target") {
        Some(target) => {
            Hyperlink::node(reader.address(LinkKind::Any, &Target::whole(target)), vec![image])
        }
        None => image,
    }
}

/// A figure's body is its caption. An image's follows it.
fn image(reader: &mut PageReader, call: &Call) -> Result<Vec<Node>, Problem> {
    let align = call.option("align").map(|side| format!("align-{}", &**side));
    let classes: Vec<String> =
        align.into_iter().chain(call.option("figclass").map(|class| class.to_string())).collect();
    let look = Look {
        classes: classes.join(" "),
        style: length(call, "figwidth", "width").unwrap_or_default(),
    };
    let (picture, body) = (vec![picture(reader, call)], reader.markdown(&call.body));
    if call.name == "figure" {
        return Ok(vec![Container::node(ContainerKind::Figure, look, body, picture)]);
    }
    let mut nodes = vec![Container::node(ContainerKind::Picture, look, Vec::new(), picture)];
    nodes.extend(body);
    Ok(nodes)
}
