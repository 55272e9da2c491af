//! MyST Markdown, from text to a flat list of items. It knows nothing of any site.

mod attributes;
mod braces;
mod brackets;
mod cjk;
mod definitions;
mod directive;
mod extensions;
mod foreign;
mod mask;
mod parse;

pub use attributes::Attributes;
pub use braces::{Stray, stray_braces, substitutions};
pub use brackets::{push_html, with_stray_tags_as_text};
pub use cjk::is_cjk;
pub use definitions::{Definitions, FileDefinitions, LinkDefinitions, SharedFootnote, fold_label};
pub use directive::{Call, Settings, settings};
pub use extensions::{Extensions, Owner};
pub use foreign::Unread;
pub use mask::{Disguises, continuation_prefix, mask, unclosed_fence};
pub use parse::{Fence, FenceEnd, Item, Parsed, active_starts, parse, verbatim_ranges};

use crate::base::problem::{Code, Problem};

/// How deep includes, directives and substitutions may lie within each other.
pub const MAX_NESTING: usize = 32;

/// The problem of passing [`MAX_NESTING`].
pub fn too_deep() -> Problem {
    let message = "this is over the limit of 32 nested includes, directives and substitutions";
    Problem::error(Code::Limit, message).help("flatten the nesting")
}
