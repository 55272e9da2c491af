//! Reads MyST into a [`Document`]. Includes, directives, templates and roles are all expanded
//! here, in one pass.
//!
//! 1. `substitutions` fills in each `{{ … }}`.
//! 2. `markdown` has the text parsed, and makes nodes of CommonMark's own elements.
//! 3. `fences` finds the directive that a fence names, as a template or among `directives`, and that
//!    returns nodes. A body, an included file or a template's output goes back to step 1.
//! 4. What a template placed in its output is not parsed with the text around it: `parts` makes
//!    its nodes.
//!
//! In a translated site, `messages` puts each paragraph's translation in its place during step 2.

mod attributes;
mod badges;
mod code;
mod containers;
mod details;
mod directives;
mod expansion;
mod facts;
mod fences;
mod files;
mod fixed_parts;
mod footnotes;
mod front_matter;
mod grids;
mod items;
mod kept_sections;
mod labels;
mod links;
mod lists;
mod markdown;
mod mentions;
mod messages;
mod parts;
mod prose;
mod raw;
mod roles;
mod sections;
mod slips;
mod substitutions;
mod templates;
pub mod vocabulary;

use std::sync::Arc;

pub use front_matter::FrontMatter;

use super::tree::Node;
use super::{Document, Kept, KeptSections, Link, anchors};
use crate::base::memo::lock;
use crate::base::path::SitePath;
use crate::base::problem::Span;
use crate::base::text::Text;
use crate::input::myst::Definitions;
use crate::input::prose::{Form, Prose};
use crate::input::translation::Translation;
use crate::release::{Release, Version};
use crate::template::{Context, Sources};
use expansion::Expansion;
use fences::Directive;
use footnotes::Footnotes;
use labels::Names;
use links::PageLinks;
use sections::Featured;

/// How the includes, templates and prose around a text change the reading of it.
#[derive(Clone, Default)]
struct Surroundings {
    /// Is added to each heading's level.
    heading_offset: usize,
    /// An included file's folder, and the start of the links that are relative to it.
    relative_docs: Option<(SitePath, String)>,
    /// The folder that images start from, if it is not the page's.
    relative_images: Option<SitePath>,
    /// The directive in the page that led here.
    via: Option<Span>,
    /// The release that the page or the directive names. The latest one does not count by default.
    release: Option<Version>,
    /// The entry, note or notice that the text is part of.
    prose: Option<Prose>,
}

/// Reads one page, or one piece of prose.
pub struct PageReader {
    sources: Arc<Sources>,
    context: Context,
    /// The built-in directives, by family.
    directives: &'static [&'static [Directive]],
    /// All but its nodes, which are returned from step to step.
    document: Document,
    around: Surroundings,
    /// Those of the page, or of the prose that is being read.
    definitions: Definitions,
    links: PageLinks,
    names: Names,
    footnotes: Footnotes,
    expansion: Expansion,
    /// Only a page that is read for the site's own HTML has this.
    kept: Option<Arc<Kept>>,
    /// The sections that were in it. Those that are shown again go back there.
    earlier_sections: foldhash::HashMap<usize, Arc<KeptSections>>,
    /// Whether it will only be written as HTML, and so can take entries that are written already.
    is_for_html: bool,
    featured: Featured,
    /// `None` for a page in the language of its source.
    translation: Option<Arc<Translation>>,
}

impl PageReader {
    /// `release` is the one that the page is about, if it names one.
    pub fn new(sources: &Arc<Sources>, context: &Context, release: Option<&Arc<Release>>) -> Self {
        let release = release.map(|release| release.version.clone());
        Self {
            sources: sources.clone(),
            context: context.clone(),
            directives: directives::FAMILIES,
            document: Document {
                words: sources.config.words.clone(),
                reuse: sources.files.reuse.clone(),
                ..Document::default()
            },
            around: Surroundings { release, ..Surroundings::default() },
            definitions: Definitions::default(),
            links: PageLinks::new(sources, context.page()),
            names: Names::default(),
            footnotes: Footnotes::default(),
            expansion: Expansion::default(),
            kept: None,
            earlier_sections: Default::default(),
            is_for_html: false,
            featured: Featured::default(),
            translation: sources.config.translation.clone(),
        }
    }

    /// The same reader, for a page that is shown in the site's layout if it is given what is `kept` of it.
    pub fn keeping(mut self, kept: Option<&Arc<Kept>>) -> Self {
        if let Some(kept) = kept {
            self.document.headings_mut().reserve(kept.names.headings());
            self.earlier_sections = std::mem::take(&mut lock(&kept.sections));
        }
        Self { kept: kept.cloned(), is_for_html: kept.is_some(), ..self }
    }

    /// The same reader, for a document that will only be written as HTML.
    pub fn for_html(self) -> Self {
        Self { is_for_html: true, ..self }
    }

    /// Reads the body of a page's own file. The `banners` go below its title.
    pub fn page(mut self, body: &Text, banners: &Text) -> Document {
        self.expansion.begin(files::identity(body), body.len());
        let mut nodes = self.markdown(body);
        if self.featured.are_repeated() {
            let release =
                self.context.page().release.as_ref().filter(|_| self.around.release.is_some());
            let mut again =
                Self::new(&self.sources, &self.context, release).keeping(self.kept.as_ref());
            again.featured.listed = self.featured.listed;
            return again.page(body, banners);
        }
        if !banners.is_empty() {
            let title = nodes.iter().position(|node| matches!(node, Node::Heading(at, _) if self.document.headings[*at].level == 1));
            let below_title = title.map_or(0, |at| at + 1);
            nodes.splice(below_title..below_title, self.blocks(banners));
        }
        self.finish(nodes)
    }

    /// Reads the output of a template that no directive asked for. It takes no substitutions.
    pub fn generated(mut self, text: &Text) -> Document {
        self.expansion.spend(text.len(), &text.whole_span());
        let nodes = self.blocks(text);
        self.finish(nodes)
    }

    /// Reads one piece of prose from data.
    pub fn prose(mut self, prose: &Prose) -> Document {
        let nodes = self.prose_blocks(prose);
        self.finish(nodes)
    }

    /// Reads one changelog entry.
    pub fn entry_alone(mut self, entry: &Prose) -> Document {
        let nodes = self.entries(std::slice::from_ref(entry));
        self.finish(nodes)
    }

    /// The links of one piece of prose, or of an address in data, that may leave the site.
    pub fn outside_links_of(mut self, prose: &Prose) -> Vec<Link> {
        if *prose.form() != Form::Address {
            return self.prose(prose).outside_links;
        }
        self.data_address(prose);
        self.document.outside_links
    }

    fn finish(mut self, mut nodes: Vec<Node>) -> Document {
        nodes.extend(self.finish_footnotes());
        self.mark_release_headings();
        let mut document = Document { nodes, ..self.document };
        let kept = self.kept.as_ref().map(|kept| &kept.names);
        anchors::name(&mut document, self.names.into_reserved(), kept);
        document
    }
}
