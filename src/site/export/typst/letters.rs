//! Finds the letters that no font has, for which Typst would draw an empty box and say nothing.
//!
//! The standard PDF/A forbids that box. So Typst is first asked for such a PDF of a document that has
//! each letter on a line of its own, and the lines of its errors name the letters.

use std::sync::Arc;

use indexmap::IndexMap;

use super::program::Workshop;
use crate::base::memo;
use crate::base::problem::{Code, Problem, Span};
use crate::document::write::typst::Chapter;
use crate::release::prose_of;
use crate::say;
use crate::site::export::Exporter;
use crate::site::index::Outline;

/// How many letters a problem names.
const MOST_NAMED: usize = 8;

/// A problem for each page that is the first to have such letters.
pub(super) fn missing(
    workshop: &Workshop,
    exporter: &Exporter,
    pages: &[Arc<Outline>],
    chapters: &[Chapter],
) -> Result<Vec<Problem>, Problem> {
    let config = &exporter.sources.config;
    let description = config.description.as_deref().filter(|_| pages.len() > 1).unwrap_or_default();
    let cover = [&config.title, description, &say!(config.words, "pdf-contents")].concat();
    let texts = chapters.iter().map(|chapter| &chapter.shown).chain([&cover]);
    // Each letter, and its first page. Typst brings fonts for ASCII.
    let mut letters = IndexMap::new();
    for (at, text) in texts.enumerate() {
        for letter in text.chars().filter(|c| !c.is_ascii() && !c.is_whitespace()) {
            letters.entry(letter).or_insert(at);
        }
    }
    let lines = letters.keys().map(|letter| format!("{} \\\n", letter.escape_unicode()));
    let faults = workshop.compile(&String::from_iter(lines), &["--pdf-standard", "a-2b"])?.err();
    let mut missing = IndexMap::<usize, Vec<char>>::new();
    for fault in faults.iter().flatten().filter(|fault| fault.message.contains("displayed")) {
        if let Some((letter, at)) = fault.line.and_then(|it| letters.get_index(it.checked_sub(1)?))
        {
            missing.entry(*at).or_default().push(*letter);
        }
    }
    let problem = |(at, letters): (usize, Vec<char>)| {
        let named = letters.iter().take(MOST_NAMED).map(|c| format!("`{c}` (U+{:04X})", *c as u32));
        let more = match letters.len().saturating_sub(MOST_NAMED) {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        let message = format!("no font has {}{more}", Vec::from_iter(named).join(", "));
        let help = "install a font that has each, such as Noto Sans CJK or Noto Color Emoji, or name its folder in TYPST_FONT_PATHS";
        let place = pages
            .get(at)
            .map_or_else(crate::site::settings, |page| place_of(letters[0], page, exporter));
        Problem::lint(Code::MissingLetter, message).at(place).help(help)
    };
    Ok(missing.into_iter().map(problem).collect())
}

/// Where a letter that `page` shows is written: in the page, or else in the release data.
fn place_of(letter: char, page: &Outline, exporter: &Exporter) -> Span {
    let (sources, source) = (exporter.sources, &page.source);
    let range_in = |text: &str| text.find(letter).map(|at| at..at + letter.len_utf8());
    memo::discard(|| {
        let in_page = sources.files.read(source).ok().map(crate::base::text::Text::from);
        let in_page = in_page.and_then(|text| Some(text.span(range_in(&text)?)));
        let in_data = || {
            let prose = prose_of(&sources.products[page.product], false);
            prose.iter().find_map(|text| Some(text.span(range_in(text)?)))
        };
        in_page.or_else(in_data).unwrap_or_else(|| Span::start_of(source))
    })
}
