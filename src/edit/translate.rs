//! `relbook translate`: brings a language's catalogues up to date with the site's text.
//!
//! `LANG.po` may be sent to anyone, so it never gets a draft's text. That goes to `LANG.drafts.po`.

use foldhash::HashMap;
use indexmap::{IndexMap, IndexSet};

use super::{Edit, Plan, Workspace};
use crate::base::files::Source;
use crate::base::path::SitePath;
use crate::base::problem::{Code, Problem, Severity, count};
use crate::input::config::language_tag;
use crate::input::translation::catalogue_paths;
use crate::input::translation::po::{self, Entries, Entry, FUZZY};
use crate::site::build::{Builder, Languages, Options};
use crate::site::output::Discard;

/// An entry names this many of the files that have its text.
const MOST_FILES: usize = 3;
/// A new text is compared with this many that are gone from its file.
const MOST_COMPARED: usize = 200;
/// The share of their pairs of letters that two texts must have in common, for one to be an edit of the other.
const LEAST_LIKENESS: f64 = 0.6;

/// The arguments of `relbook translate`.
#[derive(clap::Args)]
pub struct TranslateOptions {
    /// The language's tag, such as de or zh-CN
    #[arg(value_name = "LANG", value_parser = parse_language)]
    language: String,
    /// Write the text of drafts too, to LANG.drafts.po
    #[arg(long)]
    drafts: bool,
}

/// Reads an argument that is a language's tag.
pub fn parse_language(typed: &str) -> Result<String, &'static str> {
    language_tag(typed).ok_or("write a language's tag, such as de, ja, pt-BR or zh-CN")
}

/// Each source text, and the files that have it.
type Messages = IndexMap<String, IndexSet<SitePath>>;

/// Writes the catalogues. Every translation is kept, in the catalogue that its text now belongs to.
pub fn translate(site: &mut Workspace, options: &TranslateOptions) -> Result<Edit, Problem> {
    let (config, tag) = (site.sources.config.clone(), &options.language);
    if tag.eq_ignore_ascii_case(&config.language) {
        let problem = Problem::error(Code::Config, format!("the site is written in {tag}"));
        return Err(problem.help("name another language, or correct `language` under [book]"));
    }
    let (mut plan, paths) = (site.plan(), catalogue_paths(&config.src, tag));
    let (mut old, mut old_drafts) = (read(&plan, &paths[0])?, read(&plan, &paths[1])?);
    let published = messages(site, tag, false)?;
    // A second build, with the drafts, matters only if a translation is to be made or kept for one.
    let may_be_of_a_draft = |(text, entry): (&String, &Entry)| {
        !text.is_empty() && !entry.text.is_empty() && !published.contains_key(text)
    };
    let needs_drafts =
        options.drafts || !old_drafts.is_empty() || old.iter().any(may_be_of_a_draft);
    let mut drafts = if needs_drafts { messages(site, tag, true)? } else { Messages::new() };
    drafts.retain(|text, _| !published.contains_key(text));

    // A fuzzy translation may tell of words that the draft had and the published text has not.
    let is_ready = |text: &String, entry: &mut Entry| {
        published.contains_key(text)
            && entry.is_done()
            && !old.get(text).is_some_and(Entry::is_done)
    };
    let ready = Vec::from_iter(old_drafts.extract_if(.., is_ready));
    old.extend(ready.into_iter().map(|(text, entry)| (text, Entry { earlier: None, ..entry })));
    for (text, entry) in old.extract_if(.., |text, _| drafts.contains_key(text)) {
        if !entry.text.is_empty() && !old_drafts.get(&text).is_some_and(Entry::is_done) {
            old_drafts.insert(text, entry);
        }
    }
    drafts.retain(|text, _| options.drafts || old_drafts.contains_key(text));

    let mut done = Vec::new();
    for (path, old, messages) in [(&paths[0], old, &published), (&paths[1], old_drafts, &drafts)] {
        let entries = updated(old, messages, header(&config.title, tag));
        if path == &paths[1] && entries.len() == 1 {
            plan.remove(path.clone())?;
            continue;
        }
        plan.write_text(path.clone(), &po::write(&entries))?;
        done.push(summary(path, &entries));
    }
    let next = match config.languages.iter().any(|language| language.tag == *tag) {
        true => "fill in each `msgstr`, and run `relbook serve`".into(),
        false => {
            format!("fill in each `msgstr`, and add `[language.{tag}]` to book.toml to publish it")
        }
    };
    Ok(Edit { plan, done: done.join("\n"), next })
}

fn read(plan: &Plan, path: &SitePath) -> Result<Entries, Problem> {
    po::read(&Source::decode(path, &plan.current(path)?.unwrap_or_default())?)
}

/// The text of a build with or without `drafts`. The published one must have no errors, since they
/// could hide what is a draft's.
fn messages(site: &mut Workspace, tag: &str, drafts: bool) -> Result<Messages, Problem> {
    let (languages, progress) = (Languages::Only(tag.into()), site.plan().progress("Reading"));
    let mut builder =
        Builder::new(site.sources.files.root(), Options { drafts, languages, progress })?;
    let mut errors = builder.build(&Discard).reports;
    errors.retain(|it| !drafts && it.severity == Severity::Error && it.code != Code::Translation);
    if !errors.is_empty() {
        site.reports.extend(errors);
        let problem = Problem::error(Code::Catalogue, "the site's text is read only if it builds");
        return Err(problem.help("mend its errors first"));
    }
    let mut messages = Messages::new();
    for (text, span) in builder.messages() {
        messages.entry(text).or_default().extend((!span.file.is_empty()).then_some(span.file));
    }
    Ok(messages)
}

/// The entry that gettext's tools expect first.
fn header(title: &str, tag: &str) -> Entry {
    let title = crate::base::text::on_one_line(title);
    let text = format!(
        "Project-Id-Version: {title}\nPO-Revision-Date: \nLast-Translator: \nLanguage-Team: \n\
         Language: {}\nMIME-Version: 1.0\nContent-Type: text/plain; charset=UTF-8\n\
         Content-Transfer-Encoding: 8bit\n",
        tag.replace('-', "_")
    );
    let comment =
        "# The text is Markdown. Keep each {{ placeholder }}, each address and all `code`.";
    Entry { text, comments: vec![comment.into()], ..Entry::default() }
}

/// The header, an entry for each of `messages`, and then those of `old` that only have a translation.
fn updated(mut old: Entries, messages: &Messages, header: Entry) -> Entries {
    let mut entries = Entries::from_iter([(String::new(), old.shift_remove("").unwrap_or(header))]);
    let is_gone =
        |text: &String, entry: &Entry| !messages.contains_key(text) && !entry.text.is_empty();
    let mut gone_from = HashMap::<&str, Vec<(&String, &Entry)>>::default();
    for (text, entry) in old.iter().filter(|(text, entry)| is_gone(text, entry)) {
        entry.files.iter().for_each(|file| gone_from.entry(file).or_default().push((text, entry)));
    }
    for (text, files) in messages {
        let gone = files.iter().filter_map(|file| gone_from.get(&**file)).flatten();
        let entry = old.get(text).cloned().or_else(|| suggestion(text, gone.copied()));
        let files = files.iter().take(MOST_FILES).map(SitePath::to_string).collect();
        entries
            .insert(text.clone(), Entry { files, is_obsolete: false, ..entry.unwrap_or_default() });
    }
    for (text, entry) in old.iter().filter(|(text, entry)| is_gone(text, entry)) {
        entries
            .insert(text.clone(), Entry { files: Vec::new(), is_obsolete: true, ..entry.clone() });
    }
    entries
}

/// The translation of whichever of `gone` is most like `text`, for a translator to correct.
fn suggestion<'a>(
    text: &str,
    gone: impl Iterator<Item = (&'a String, &'a Entry)>,
) -> Option<Entry> {
    let rated = gone.take(MOST_COMPARED).map(|it| (strsim::sorensen_dice(text, it.0), it));
    let (likeness, (earlier, entry)) = rated.max_by(|a, b| a.0.total_cmp(&b.0))?;
    let (flags, earlier) = (vec![FUZZY.into()], Some(earlier.clone()));
    (likeness >= LEAST_LIKENESS).then(|| Entry { flags, earlier, ..entry.clone() })
}

fn summary(path: &SitePath, entries: &Entries) -> String {
    let live = Vec::from_iter(entries.values().skip(1).filter(|entry| !entry.is_obsolete));
    let done = live.iter().filter(|entry| entry.is_done()).count();
    let empty = live.iter().filter(|entry| entry.text.trim().is_empty()).count();
    let (all, fuzzy) = (count(live.len(), "message"), live.len() - done - empty);
    format!("{path} has {all}: {done} translated, {fuzzy} fuzzy, {empty} to translate.")
}
