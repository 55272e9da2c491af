//! Images and figures.

use crate::base::problem::Problem;
use crate::document::LinkKind;
use crate::document::read::PageReader;
use crate::document::read::attributes::css_length;
use crate::document::read::fences::{Argument, Directive, look};
use crate::document::read::links::Target;
use crate::document::tree::{Container, ContainerKind, Hyperlink, Look, Node};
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
    let look = Look { style: sizes.into_iter().flatten().collect(), ..look(call) };
    let image = Node::Image(Box::new(reader.image(&call.argument, call.option("alt"), look)));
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
