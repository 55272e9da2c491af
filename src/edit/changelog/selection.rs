//! Takes one component's entries for one release, or the product's own.

use indexmap::IndexMap;

use super::blocks::{self, Block, BlockKind};
use super::categories::{self, Meaning};
use super::entries::{self, Entries, Passage};
use super::outline::{self, Part, Role};
use super::reader::Reader;
use super::sections::{self, Section};
use super::title::Title;
use super::wanted::{Chooser, Wanted, holds_words};
use super::{Changelog, Reference, Site, is_same_name};
use crate::base::problem::{Code, Problem};
use crate::base::text::join_and;

/// What to take from a changelog.
pub struct ImportRequest<'a> {
    /// The site that it is for. The component must be among its names.
    pub site: Site<'a>,
    /// Whose entries to take; `None` for the product's own.
    pub component: Option<&'a str>,
    /// Which sections to take.
    pub wanted: Wanted<'a>,
}

impl ImportRequest<'_> {
    /// Whether `name` is a spelling of the component's.
    pub(super) fn is_for(&self, name: &str) -> bool {
        self.component.is_some_and(|own| is_same_name(own, name))
    }
}

/// What was read from a changelog.
#[derive(Debug, Default)]
pub struct Import {
    /// The headings of the sections that were taken.
    pub taken: Vec<String>,
    /// The headings of the sections that were not taken.
    pub passed: Vec<String>,
    /// The entries.
    pub entries: Entries,
    /// The relative links and the roles in the entries, whether or not they work.
    pub references: Vec<Reference>,
    /// Warnings of all that was left out, changed or guessed.
    pub problems: Vec<Problem>,
}

impl Changelog {
    /// Sorts the entries of the wanted sections into the site's categories.
    pub fn import(&self, request: &ImportRequest) -> Import {
        let (site, blocks) = (&request.site, blocks::of(&self.source.text));
        let mut sections = sections::split(self, &blocks, site);
        if let Wanted::Heading(text) = request.wanted
            && !sections.iter().any(|section| holds_words(section.words(), text))
        {
            sections.extend(sections::under_headings(&blocks, &|words| holds_words(words, text)));
        }
        let mut selector = Selector {
            reader: Reader::new(&self.source, site, &blocks),
            request,
            chooser: Chooser::new(request, &sections),
            others: IndexMap::new(),
            import: Import { entries: Entries::without_repeats(), ..Import::default() },
        };
        let mut follows_taken = false;
        for section in &sections {
            follows_taken = selector.section(section, follows_taken);
        }
        selector.finish()
    }
}

struct Selector<'a> {
    reader: Reader<'a>,
    request: &'a ImportRequest<'a>,
    chooser: Chooser<'a>,
    /// The others whose entries were passed over in a wanted section, and where the first is.
    others: IndexMap<String, &'a Block>,
    import: Import,
}

impl<'a> Selector<'a> {
    /// Takes what is wanted of a section, and says whether anything was.
    fn section(&mut self, section: &Section<'a>, follows_taken: bool) -> bool {
        let (request, site) = (self.request, &self.request.site);
        let is_wanted = self.chooser.is_wanted(section);
        if self.chooser.is_anothers(section) {
            if let Some(heading) = section.heading.filter(|_| is_wanted) {
                let name = section.component.as_ref().unwrap_or(&section.title.name);
                self.others.entry(name.clone()).or_insert(heading);
            }
            self.import.passed.push(section.words().into());
            return false;
        }
        let is_shared = self.chooser.is_shared(section);
        let parts = outline::of(section.body, site, &mut |found, _| is_shared || !found.is_guess);
        // In a product's changelog, what stands under no component's heading is the product's.
        let has_components = parts.iter().any(|part| part.component().is_some());
        let is_products = is_shared || (section.names_product(site) && has_components);
        let mut is_taken = is_wanted;
        for (at, part) in parts.iter().enumerate().filter(|(_, part)| !part.under.is_skipped) {
            let named = part.under.component.and_then(|at| parts[at].component());
            let other = match named {
                Some(found) => Some(&*found.name).filter(|name| !request.is_for(name)),
                None => Some(site.product).filter(|_| is_products && request.component.is_some()),
            };
            let version = named.and_then(|found| found.version.as_ref());
            if let Some(other) = other {
                let first = part
                    .body
                    .iter()
                    .find(|block| is_wanted && (named.is_some() || block.kind == BlockKind::Item));
                if let Some(first) = first {
                    self.others.entry(other.into()).or_insert(first);
                }
            } else if is_wanted || version.is_some_and(|version| self.chooser.is_in_range(version))
            {
                is_taken = true;
                self.part(&parts, at);
            }
        }
        // Such as `# Older releases`; but it may be part of the release above it.
        let has_items = section.body.iter().any(|block| block.kind == BlockKind::Item);
        if section.heading.is_none() && follows_taken && !is_taken && has_items {
            self.warn_of_no_version(&section.body[0]);
        }
        self.note(section, is_taken);
        is_taken
    }

    fn warn_of_no_version(&mut self, heading: &Block) {
        let words = heading.words.trim();
        let message = format!("`{words}` names no version, so it was left out");
        let help = format!("take it instead with `--section \"{words}\"`");
        self.reader.warn(Code::NotImported, message, &heading.range, &help);
    }

    /// Lists a section as taken or passed, with a warning if that may surprise.
    fn note(&mut self, section: &Section, is_taken: bool) {
        let Some(heading) = section.heading else { return };
        let (words, title) = (section.words(), &section.title);
        let by_version = matches!(self.request.wanted, Wanted::Versions { .. });
        if is_taken && title.is_yanked {
            let message =
                format!("`{words}` was taken back, and its entries are imported all the same");
            let help = "remove those that later versions do not have";
            self.reader.warn(Code::Yanked, message, &heading.range, help);
        }
        let has_text = section.body.iter().any(|block| !block.is_heading());
        if !is_taken && by_version && has_text && title.is_unreleased && title.version.is_none() {
            self.warn_of_no_version(heading);
        }
        if is_taken { &mut self.import.taken } else { &mut self.import.passed }.push(words.into());
    }

    fn part(&mut self, parts: &[Part<'a>], at: usize) {
        let (part, config) = (&parts[at], self.request.site.config);
        let mut passages = entries::passages(&self.reader, part.body);
        passages
            .retain(|passage| !entries::is_placeholder(passage) && !self.repeats_title(passage));
        let unplaced = part.under.label.iter().map(|at| &parts[*at]).find(|above| {
            above.role == Role::Category(Meaning::Lacking) || part.under.category.is_none()
        });
        let key_of = |position| config.categories.get_index(position).map_or("", |(key, _)| key);
        match unplaced.and_then(|above| above.heading).filter(|_| !passages.is_empty()) {
            Some(heading) if is_downloads(heading) && !passages.iter().any(entries::has_item) => {
                let message =
                    format!("`{}` lists no changes, so it was left out", heading.words.trim());
                let help = "if readers need it, copy it to the release's page";
                return self.reader.warn(Code::NotImported, message, &heading.range, help);
            }
            Some(heading) => {
                let (words, key) = (heading.words.trim(), key_of(categories::fallback(config)));
                let message = format!(
                    "`{words}` is not a changelog category, so its entries were put under `{key}`"
                );
                let help =
                    "give it a category, or \"skip\", under [changelog.aliases] in book.toml";
                self.reader.warn(Code::NoCategory, message, &heading.range, help);
            }
            None if part.under.category.is_none() => {
                for passage in &passages {
                    let key = key_of(entries::category_of(config, part, passage));
                    let message =
                        format!("this entry has no category, so it was put under `{key}`");
                    let help = "to choose another, put a heading such as `### Added` above it";
                    self.reader.warn(Code::NoCategory, message, &passage[0].range, help);
                }
            }
            None => {}
        }
        self.import.entries.add(&mut self.reader, parts, at, &passages);
    }

    /// Whether a passage is only a line such as `lib 1.2 for Acme 6.2`, below a heading that says so.
    fn repeats_title(&self, passage: &Passage) -> bool {
        let [block] = passage[..] else { return false };
        let title = Title::parse(&block.words);
        !entries::has_item(passage)
            && title.made_for.is_some()
            && !title.has_remark
            && self.request.is_for(&title.name)
    }

    fn finish(mut self) -> Import {
        if let Some((_, first)) = self.others.first() {
            let names: Vec<String> = self.others.keys().map(|name| format!("`{name}`")).collect();
            let message = format!("the entries of {} were left out", join_and(&names));
            self.reader.warn(
                Code::NotImported,
                message,
                &first.range,
                "import each with its own --component, which is `-` for the product",
            );
        }
        self.import.references = std::mem::take(&mut self.reader.references);
        Import { problems: self.reader.into_problems(), ..self.import }
    }
}

/// Kubernetes starts each release with tables of files and their hashes.
fn is_downloads(heading: &Block) -> bool {
    categories::fold(&heading.words).split(' ').next() == Some("downloads")
}
