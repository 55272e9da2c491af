//! A page's HTML and its headings, as a layout sees them. Both may be huge, so each part becomes a
//! value only if the layout asks for it.

use std::sync::Arc;

use minijinja::Value;

use crate::document::anchors::Heading;
use crate::template::lazy_map;

/// A page with this many headings lists only its sections in its outline, and not their parts.
const MANY_HEADINGS: usize = 1000;

/// A page's headings, but for its title.
fn below_title(headings: &[Heading]) -> &[Heading] {
    &headings[usize::from(headings.first().is_some_and(|first| first.level == 1))..]
}

fn heading_value(heading: &Heading) -> Value {
    let Heading { level, id, text, .. } = heading;
    Value::from_pairs([("level", Value::from(*level)), ("id", id.into()), ("title", text.into())])
}

/// `page.toc`.
pub(super) fn contents_value(headings: &Arc<Vec<Heading>>) -> Value {
    Value::make_object_iterable(headings.clone(), |headings| {
        Box::new(below_title(headings).iter().map(heading_value))
    })
}

/// `page.outline`: those of `page.toc` that fit beside the page.
pub(super) fn outline_value(headings: &[Heading]) -> Value {
    let deepest = if below_title(headings).len() < MANY_HEADINGS { 3 } else { 2 };
    below_title(headings).iter().filter(|it| it.level <= deepest).map(heading_value).collect()
}

/// The mapping `fields`, with `html` as `content`, and its two parts as `heading` and `body`.
pub(super) fn with_content(fields: Value, html: Value, after_title: usize) -> Value {
    let names = fields.try_iter().into_iter().flatten().map(|name| name.to_string());
    let names = names.chain(["content", "heading", "body"].map(String::from)).collect();
    lazy_map(names, move |name| match name {
        "content" => Some(html.clone()),
        "heading" => Some(Value::from_safe_string(html.as_str()?[..after_title].into())),
        "body" => Some(Value::from_safe_string(html.as_str()?[after_title..].into())),
        _ => fields.as_object()?.get_value_by_str(name),
    })
}
