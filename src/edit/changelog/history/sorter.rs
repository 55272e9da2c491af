//! Decides, for each block of a changelog, whose entry it is or whose page it goes on.

use foldhash::HashSet;
use indexmap::IndexMap;

use super::{Content, Guess, History, HistoryRequest, PastRelease, page};
use crate::base::problem::Code;
use crate::edit::changelog::blocks::{self, Block, BlockKind};
use crate::edit::changelog::categories::{self, Meaning};
use crate::edit::changelog::entries::{self, Passage};
use crate::edit::changelog::outline::{self, Component, Part, Role};
use crate::edit::changelog::reader::Reader;
use crate::edit::changelog::sections::{self, Section};
use crate::edit::changelog::title::Title;
use crate::edit::changelog::{Changelog, Names};
use crate::release::{Date, Version};

impl Changelog {
    /// Sorts every block into a release's entries or its page.
    pub fn history(&self, request: &HistoryRequest) -> History {
        let (site, blocks) = (&request.site, blocks::of(&self.source.text));
        let mut sorter = Sorter {
            reader: Reader::new(&self.source, site, &blocks),
            request,
            spellings: site.components.clone(),
            guesses: IndexMap::new(),
        };
        let (mut history, mut releases) = (History::default(), IndexMap::new());
        for section in &sections::split(self, &blocks, site) {
            let Some(version) = sorter.release_of(section) else {
                let is_unreleased = section.title.is_unreleased;
                sorter.section(
                    section,
                    None,
                    if is_unreleased { &mut history.unreleased } else { &mut history.about },
                );
                continue;
            };
            let key = version.identity();
            let is_repeat = releases.contains_key(&key);
            let release = releases.entry(key).or_insert_with(|| PastRelease {
                version: version.clone(),
                date: None,
                is_yanked: false,
                content: Content::default(),
            });
            if is_repeat
                && section.title.made_for.is_none()
                && let Some(heading) = section.heading
            {
                sorter.guess(heading, format!("{version} has several sections, which were joined"));
            }
            release.date = release.date.or(sorter.date_of(section));
            release.is_yanked |= section.title.is_yanked;
            sorter.section(section, Some(version), &mut release.content);
        }
        history.releases = releases.into_values().collect();
        history.guesses = sorter.guesses.into_iter().map(|(text, at)| Guess { at, text }).collect();
        history.guesses.sort_by_key(|guess| guess.at);
        history.problems = sorter.reader.into_problems();
        history
    }
}

struct Sorter<'a> {
    reader: Reader<'a>,
    request: &'a HistoryRequest<'a>,
    /// One spelling for each component: the site's, or else the changelog's first.
    spellings: Names,
    guesses: IndexMap<String, usize>,
}

impl<'a> Sorter<'a> {
    fn guess(&mut self, block: &Block, text: String) {
        self.guesses.entry(text).or_insert(block.range.start);
    }

    /// Whether a heading such as `lib 1.2 for Acme 6.2` is of a component in this product.
    fn is_for_product(&self, title: &Title) -> bool {
        let is_ours = |name| {
            self.request.component.is_some() || sections::is_product(name, &self.request.site)
        };
        title.made_for.as_ref().is_some_and(|(name, _)| is_ours(name) || title.version.is_none())
    }

    /// The published release that a section is about.
    fn release_of<'s>(&self, section: &'s Section) -> Option<&'s Version> {
        let title = &section.title;
        let product = title.made_for.as_ref().filter(|_| self.is_for_product(title));
        product
            .map(|(_, version)| version)
            .or(title.version.as_ref())
            .filter(|_| !title.is_unreleased)
    }

    /// The date in a section's heading, or on a line of its own just below it.
    fn date_of(&mut self, section: &Section) -> Option<Date> {
        let below = section.body.first().filter(|block| block.kind != BlockKind::Item);
        let below =
            below.map(|block| Title::parse(&block.words.to_lowercase().replace("date", "")));
        let below = below.filter(|line| line.name.is_empty() && line.version.is_none());
        let date = section.title.date.or(below.and_then(|line| line.date));
        if let Some(heading) =
            section.heading.filter(|_| date.is_none() && section.title.has_unclear_date)
        {
            self.guess(
                heading,
                format!(
                    "`{}` does not say which day it means, so its date was not taken",
                    section.words()
                ),
            );
        }
        date
    }

    fn section(&mut self, section: &Section<'a>, release: Option<&Version>, content: &mut Content) {
        let is_about = section.heading.is_none();
        let recorded =
            if is_about { Some(Names::default()) } else { (self.request.components_of)(release) };
        let mut accepts = |found: &Component, heading: &Block| {
            let is_listed = recorded.as_ref().is_none_or(|names| names.get(&found.name).is_some());
            if !is_listed && !is_about {
                let message = format!(
                    "`{}` is not among the release's components, so it is only a heading",
                    found.name
                );
                let help = "to credit it with its entries, add it to components.yaml first";
                self.reader.warn(Code::UnknownKey, message, &heading.range, help);
            }
            is_listed
        };
        let outer = outer_component(section, self.request).zip(section.heading);
        let outer = outer.filter(|(found, heading)| accepts(found, heading));
        let parts = outline::of(section.body, &self.request.site, &mut accepts);
        let categorised: HashSet<Option<usize>> = parts
            .iter()
            .filter(|part| part.under.category.is_some())
            .map(|part| part.under.component)
            .collect();
        let mut page = page::Writer::new(section, &parts);
        let mut is_prose = vec![false; parts.len()];
        for (at, part) in parts.iter().enumerate() {
            if part.under.is_skipped {
                continue;
            }
            let passages = entries::passages(&self.reader, part.body);
            let is_topic = at > 0 && part.role == Role::Topic;
            is_prose[at] =
                is_topic && (is_prose[part.parent] || !passages.iter().all(entries::has_item));
            // Where there are no categories at all, the plain list is the entries.
            let has_entries = match part.under.category {
                Some(_) => !is_prose[at],
                None => part.under.label.is_empty() && !categorised.contains(&part.under.component),
            };
            let is_entry = |passage: &Passage| match release {
                Some(_) => {
                    has_entries && entries::has_item(passage) && !entries::is_placeholder(passage)
                }
                // What is not released has no page.
                None => !is_about,
            };
            let (listed, text): (Vec<_>, Vec<_>) = passages.into_iter().partition(is_entry);
            if !listed.is_empty() {
                let named = part
                    .under
                    .component
                    .and_then(|at| parts[at].component().zip(parts[at].heading));
                let named = named.or(outer.as_ref().map(|(found, heading)| (found, *heading)));
                let name =
                    named.map(|(found, heading)| self.spelling(found, heading, recorded.as_ref()));
                let own = content.entries.entry(name).or_default();
                let version = named.and_then(|(found, _)| found.version.as_ref());
                if own.version.is_none() {
                    own.version = version.cloned();
                }
                // An earlier version of the component in the same release keeps its heading.
                let shows_version = version.is_none() || own.version.as_ref() == version;
                self.note_category(&parts, at, &listed[0]);
                own.entries.add(&mut self.reader, &parts, at, &listed);
                page.note_entries(at, shows_version);
            }
            page.add(at, text);
        }
        if release.is_some() || is_about {
            page.write(&mut self.reader, content);
        }
        for part in parts.iter().filter(|part| part.role == Role::Category(Meaning::Skip)) {
            if let Some(heading) = part.heading {
                self.guess(heading, format!("`{}` was skipped, as book.toml says", part.words()));
            }
        }
        content.references.append(&mut self.reader.references);
    }

    /// A component's name as the release spells it, or else as the site or the changelog first does.
    fn spelling(&mut self, found: &Component, heading: &Block, recorded: Option<&Names>) -> String {
        let kept = self.spellings.add(&found.name);
        let name = recorded.and_then(|names| names.get(&found.name)).unwrap_or(kept).to_owned();
        if name != found.name {
            self.guess(heading, format!("`{}` is the component {name}", found.name));
        } else if found.is_guess {
            self.guess(heading, format!("`{name}` is a component"));
        }
        name
    }

    /// Notes how the entries of a part got their category, unless its heading is the site's own.
    fn note_category(&mut self, parts: &[Part], at: usize, first: &Passage) {
        let config = self.request.site.config;
        let above = std::iter::successors(Some(at), |at| (*at > 0).then(|| parts[*at].parent));
        let part = above.map(|at| &parts[at]).find(|part| matches!(part.role, Role::Category(_)));
        let position = parts[at].under.category.unwrap_or_else(|| categories::fallback(config));
        let key = config.categories.get_index(position).map_or("", |(key, _)| key);
        match part.and_then(|part| part.heading) {
            Some(heading) if !categories::is_sites_own(config, &heading.words) => {
                self.guess(heading, format!("`{}` is the category `{key}`", heading.words.trim()));
            }
            Some(_) => {}
            None => self.guess(
                first[0],
                format!("an entry under no category takes that of its first word, or else `{key}`"),
            ),
        }
    }
}

/// The component of a whole section: the one that its heading names, or that was asked for.
fn outer_component(section: &Section, request: &HistoryRequest) -> Option<Component> {
    let title = &section.title;
    let is_for_product = title.made_for.as_ref().is_some_and(|(name, _)| {
        request.component.is_some() || sections::is_product(name, &request.site)
    });
    let guessed = Some(&*title.name).filter(|name| is_for_product && !name.is_empty());
    let known = section.component.as_deref().or(request.component);
    Some(Component {
        name: known.or(guessed)?.into(),
        version: title.version.clone().filter(|_| is_for_product),
        is_guess: known.is_none(),
    })
}
