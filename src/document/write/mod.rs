//! The writers. Each walks a document's nodes, and makes one kind of output.

mod entries;
mod highlight;
mod holes;
mod html;
mod icons;
mod languages;
mod markdown;
pub mod typst;
mod words;

pub use entries::written_entries;
pub use holes::{Hole, Html, PackedHtml};
pub use html::{COUNTED_ALIAS, fragment_html, page_html};
pub use markdown::{Dialect, Links, MYST_EXTENSIONS, backticks, destination, directive, markdown};
pub use words::{Words, plain_text, words};
