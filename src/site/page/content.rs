//! A page's HTML and its headings, as a layout sees them. Both may be huge, so each part becomes a
//! value only if the layout asks for it.

use std::ops::Range;
use std::sync::Arc;

use minijinja::Value;
use minijinja::value::{Enumerator, Object};

use crate::document::anchors::Heading;
use crate::template::lazy_map;

/// A page with this many headings lists only its sections in its outline, and not their parts.
const MANY_HEADINGS: usize = 1000;

/// One of a page's headings, and its position among them.
#[derive(Debug)]
struct Item(Arc<Vec<Heading>>, usize);

impl Object for Item {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.get_value_by_str(key.as_str()?)
    }

    fn get_value_by_str(self: &Arc<Self>, name: &str) -> Option<Value> {
        let heading = &self.0[self.1];
        match name {
            "level" => Some(heading.level.into()),
            "id" => Some(Value::from(&heading.id)),
            "title" => Some(Value::from(&heading.text)),
            _ => None,
        }
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Str(&["level", "id", "title"])
    }
}

/// The positions of a page's headings, but for its title.
fn below_title(headings: &[Heading]) -> Range<usize> {
    usize::from(headings.first().is_some_and(|first| first.level == 1))..headings.len()
}

/// `page.toc`.
pub(super) fn contents_value(headings: &Arc<Vec<Heading>>) -> Value {
    Value::make_object_iterable(headings.clone(), |all| {
        Box::new(below_title(all).map(|at| Value::from_object(Item(all.clone(), at))))
    })
}

/// `page.outline`: those of `page.toc` that fit beside the page.
pub(super) fn outline_value(all: &Arc<Vec<Heading>>) -> Value {
    let deepest = if below_title(all).len() < MANY_HEADINGS { 3 } else { 2 };
    let shown = below_title(all).filter(|at| all[*at].level <= deepest);
    shown.map(|at| Value::from_object(Item(all.clone(), at))).collect()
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
