//! The phrasebook, as the theme's scripts and stylesheets get it.

use super::Exporter;
use crate::base::IndexMap;
use crate::input::words::{Message, Words};
use crate::say;

impl Exporter<'_> {
    /// The site's wording of the built-in messages whose ids are wanted. A message that a site has
    /// added is left out, since it may be meant for a draft.
    pub(super) fn messages(&self, is_wanted: fn(&str) -> bool) -> IndexMap<&String, &Message> {
        let all = self.sources.config.words.messages().iter();
        all.filter(|(id, _)| is_wanted(id) && Words::english().messages().contains_key(*id))
            .collect()
    }

    /// `_theme/words.js`: the few messages that the scripts of any page may need.
    pub(super) fn script_words(&self) -> String {
        let messages = self.messages(|id| id.starts_with("script-"));
        format!("relbook.learn({});\n", serde_json::json!(messages))
    }

    /// `_theme/words.css`: the words that a stylesheet draws, so that they show without scripts and
    /// are not copied with a table's text.
    pub(super) fn style_words(&self) -> String {
        let word = say!(self.sources.config.words, "mark-new");
        let escaped = String::from_iter(word.chars().map(|c| format!("\\{:x}", c as u32)));
        format!(":root {{ --word-new: \"{escaped}\"; }}\n")
    }
}
