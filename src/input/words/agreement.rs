//! Holds each built-in translation to the English phrasebook.

use std::collections::BTreeSet;

use super::{ENGLISH, FOLDER, Message, Part, Words, built_in, compile};
use crate::base::memo;
use crate::input::theme;

const PLURAL_FORMS: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

/// The variables that may be printed in place of `name`, since they hold the same in another form.
fn stand_ins(name: &str) -> &'static [&'static str] {
    match name {
        "noun" => &["heading", "title"],
        "iso" => &["year"],
        _ => &[],
    }
}

/// What a message does with its variables, in any of its variants.
#[derive(Default)]
struct Usage {
    printed: BTreeSet<String>,
    /// Each choice by a word, as its variable and the names of its variants.
    choices: BTreeSet<(String, BTreeSet<String>)>,
}

impl Usage {
    fn of(message: &Message) -> Self {
        let mut usage = Self::default();
        usage.add(&message.parts);
        usage
    }

    fn add(&mut self, parts: &[Part]) {
        for part in parts {
            match part {
                Part::Words(_) => {}
                Part::Variable { name } => {
                    self.printed.insert(name.clone());
                }
                Part::Choice { name, variants, otherwise } => {
                    if !variants.keys().all(|key| is_for_a_number(key)) {
                        self.choices.insert((name.clone(), variants.keys().cloned().collect()));
                    }
                    for variant in variants.values() {
                        self.add(variant);
                    }
                    self.add(otherwise);
                }
            }
        }
    }
}

/// Whether a variant's name is a number or a plural form, of which each language has its own.
fn is_for_a_number(key: &str) -> bool {
    PLURAL_FORMS.contains(&key) || key.parse::<usize>().is_ok()
}

fn translated_languages() -> Vec<String> {
    let folder = theme::TEMPLATES.get_dir(FOLDER).unwrap();
    let names = folder.files().filter_map(|file| file.path().file_name()?.to_str());
    let languages = names.filter_map(|name| name.strip_suffix(".ftl"));
    languages.filter(|language| *language != ENGLISH).map(String::from).collect()
}

/// How the translation `own` departs from the `english` message.
fn differences(english: &Message, own: &Message) -> Vec<String> {
    let mut found = Vec::new();
    for name in own.variables.difference(&english.variables) {
        found.push(format!("is given no `${name}`"));
    }
    let (english, own) = (Usage::of(english), Usage::of(own));
    for name in english.printed.difference(&own.printed) {
        if !stand_ins(name).iter().any(|other| own.printed.contains(*other)) {
            found.push(format!("does not print `${name}`"));
        }
    }
    if own.choices != english.choices {
        found.push(format!("chooses by {:?}, and not by {:?}", own.choices, english.choices));
    }
    found
}

#[test]
fn each_translation_agrees_with_the_english() {
    let english = Words::english().messages();
    let languages = translated_languages();
    assert!(!languages.is_empty());
    let mut faults: Vec<String> = Vec::new();
    for language in &languages {
        // Alone, so that the English cannot fill a gap.
        let books = [built_in(language).unwrap()];
        let (messages, problems) = memo::capture(|| compile::messages(&books));
        for problem in problems {
            faults.push(format!("{language}.ftl: {problem}"));
        }
        for id in english.keys() {
            if !messages.contains_key(id) {
                faults.push(format!("{language}.ftl: `{id}` is missing"));
            }
        }
        for (id, own) in &messages {
            let found = match english.get(id) {
                Some(original) => differences(original, own),
                None => vec!["is not in en.ftl".to_owned()],
            };
            for fault in found {
                faults.push(format!("{language}.ftl: `{id}` {fault}"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
