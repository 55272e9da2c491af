//! The translations of a site's own text, from `content/locales/LANG.po`.
//!
//! A catalogue is looked up by the source text itself. So once that is edited, the old translation is
//! no longer found, and cannot be shown.

mod message;
pub mod po;

use std::sync::{Arc, Mutex};

use foldhash::HashMap;

pub use message::{Message, is_typed, placeholders};

use crate::base::files::{Files, ReadError};
use crate::base::memo::{lock, report, reported};
use crate::base::path::SitePath;
use crate::base::problem::{Code, Problem, Span};
use crate::base::text::Text;

/// The folder of catalogues, among the pages.
const FOLDER: &str = "locales";
/// What the name of the catalogue of a language's drafts has, before its extension.
const DRAFTS: &str = ".drafts";

/// The catalogue of a language's published text, and that of its drafts. `src` is the folder of pages.
pub fn catalogue_paths(src: &SitePath, language: &str) -> [SitePath; 2] {
    ["", DRAFTS].map(|kind| src.join(&format!("{FOLDER}/{language}{kind}.po")))
}

/// Whether a file is a catalogue, or a copy that a translator's tool has made of one.
pub fn is_catalogue(src: &SitePath, path: &SitePath) -> bool {
    let name = path.inside(src).and_then(|path| path.strip_prefix(FOLDER)?.strip_prefix('/'));
    let is_gettext = |part: &str| matches!(part.trim_end_matches('~'), "po" | "pot" | "mo");
    name.is_some_and(|name| name.to_lowercase().split('.').skip(1).any(is_gettext))
}

/// Whether a file is such a one for drafts.
pub fn is_catalogue_of_drafts(src: &SitePath, path: &SitePath) -> bool {
    is_catalogue(src, path) && path.name().to_lowercase().contains(DRAFTS)
}

/// One language's translations.
#[derive(Debug, Default)]
pub struct Translation {
    /// The tag of the language that the site is written in.
    pub source_language: Arc<str>,
    /// Those that are done, by their source texts, each with its place.
    texts: HashMap<String, (String, Span)>,
    /// The messages that are asked for during [`Translation::gather`].
    gathered: Mutex<Option<Vec<(String, Span)>>>,
}

impl Translation {
    /// Reads the `catalogues`, of which the first counts most. One that is missing is empty.
    pub fn load(files: &Files, catalogues: &[SitePath], source_language: &str) -> Self {
        let mut texts = HashMap::default();
        for path in catalogues.iter().rev() {
            let entries = match files.read(path) {
                Ok(source) => po::read(&source),
                Err(ReadError::Missing) => continue,
                Err(error) => Err(error.problem(path).or_at(Span::start_of(path))),
            };
            let entries = reported(entries).into_iter().flatten();
            let done = entries.filter(|(_, entry)| entry.is_done() && !entry.is_obsolete);
            texts.extend(done.map(|(id, entry)| (id, (entry.text, entry.span))));
        }
        Self { source_language: source_language.into(), texts, gathered: Mutex::default() }
    }

    /// What `read` makes of the translation of `message`; `None` if there is none that can be shown.
    /// An error of `read` says how the translation differs from its source, as in `lacks the image`.
    pub fn of<T>(
        &self,
        message: &Message,
        read: impl FnOnce(Text) -> Result<T, String>,
    ) -> Option<T> {
        if let Some(gathered) = &mut *lock(&self.gathered) {
            gathered.push((message.id.clone(), message.span.clone()));
        }
        let (text, span) = self.texts.get(&message.id)?;
        let refuse = |fault| {
            let problem = Problem::lint(Code::Translation, format!("this translation {fault}"));
            let help = "translate only the words, and copy the rest from `msgid`";
            report(problem.at(span.clone()).note("its source", message.span.clone()).help(help))
        };
        message.filled(text).and_then(read).map_err(refuse).ok()
    }

    /// The translation of text that is no Markdown, such as a title. `Err` is given if it has words and
    /// no translation, and `Ok(None)` if it has no words.
    pub fn of_plain(&self, text: &Text) -> Result<Option<Text>, Untranslated> {
        let message = Message::new(text, 0..text.len());
        let mut ends = vec![0];
        ends.extend(placeholders(text).flat_map(|found| [found.start(), found.end()]));
        ends.push(text.len());
        match ends.chunks(2).any(|between| message.has_words_in(text, &(between[0]..between[1]))) {
            true => self.of(&message, Ok).map(Some).ok_or(Untranslated),
            false => Ok(None),
        }
    }

    /// The same, or else the text itself.
    pub fn plain(&self, text: &Text) -> Text {
        self.of_plain(text).ok().flatten().unwrap_or_else(|| text.clone())
    }

    /// The messages that `work` asks for, in the order of their files and lines.
    pub fn gather(&self, work: impl FnOnce()) -> Vec<(String, Span)> {
        *lock(&self.gathered) = Some(Vec::new());
        work();
        let mut all = lock(&self.gathered).take().unwrap_or_default();
        all.sort_by(|(a, one), (b, other)| {
            (&one.file, one.range.start, a).cmp(&(&other.file, other.range.start, b))
        });
        all
    }
}

/// Says that a text has words, and that they are shown in the source's language.
pub struct Untranslated;
