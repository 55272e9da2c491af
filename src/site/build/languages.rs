//! The site in its other languages. Each is the same pipeline with other settings, written into a folder.

use std::sync::Arc;

use super::findings::Findings;
use super::site::Site;
use super::{Builder, Outcome};
use crate::base::files::Files;
use crate::base::memo::{self, Memo};
use crate::base::path::SitePath;
use crate::base::problem::Span;
use crate::input::config::{Config, Language};
use crate::input::prose::{Form, Prose};
use crate::release::prose_of;
use crate::site::export::Exporter;
use crate::site::output::{Content, Sink};
use crate::site::page::{Brand, Excerpts};
use crate::template::{Sources, Views};

/// Which languages a builder builds.
#[derive(Clone, Default)]
pub enum Languages {
    /// The source's, and then each translation in its folder.
    #[default]
    All,
    /// The source's alone.
    Source,
    /// The one with this tag alone, as if it were the source's.
    Only(String),
}

/// What is kept of one translation from build to build. A change to its catalogue starts it anew.
#[derive(Default)]
pub(super) struct Translated {
    config: Memo<Arc<Config>>,
    site: Option<Site>,
}

impl Translated {
    /// The settings of `source` in `language`, with its catalogue.
    fn config(
        &self,
        source: &Config,
        files: &Files,
        language: &Language,
        drafts: bool,
    ) -> Arc<Config> {
        self.config.get(|| Arc::new(source.translated(files, &language.tag, drafts)))
    }
}

/// Gives one language its part of the output.
pub(super) struct InFolder<'a> {
    pub sink: &'a dyn Sink,
    pub folder: &'a SitePath,
    pub config: &'a Config,
}

impl Sink for InFolder<'_> {
    fn put(&self, path: &SitePath, content: Option<Content>) {
        self.sink.put(&self.folder.join(path), content)
    }

    fn is_read(&self) -> bool {
        self.sink.is_read()
    }

    fn retain(&self, is_planned: &dyn Fn(&SitePath) -> bool) {
        let others = self.config.translated_languages();
        self.sink.retain(&|path| match path.inside(self.folder) {
            Some(own) if others.iter().all(|other| path.inside(&other.folder).is_none()) => {
                is_planned(&SitePath::new(own))
            }
            _ => true,
        })
    }
}

impl Builder {
    /// The source's settings, if this builder makes their translations too.
    pub(super) fn config_to_translate(&self) -> Option<Arc<Config>> {
        let site =
            self.site.as_ref().filter(|_| matches!(self.options.languages, Languages::All))?;
        Some(site.views.published.config.clone())
    }

    /// Builds the site in its source's language. Meanwhile, the catalogues of the others are read.
    pub(super) fn build_source(&mut self, sink: &dyn Sink, findings: &mut Findings) -> Outcome {
        let source = self.config_to_translate();
        let languages = source.as_ref().map_or(&[][..], |it| it.translated_languages());
        self.translations.resize_with(languages.len(), Translated::default);
        let Self { files, options, site, translations, .. } = self;
        rayon::in_place_scope(|scope| {
            for (language, translated) in languages.iter().zip(&*translations) {
                let (source, files, drafts) = (source.as_deref(), &**files, options.drafts);
                let read = move || source.map(|it| translated.config(it, files, language, drafts));
                scope.spawn(move |_| drop(memo::discard(read)));
            }
            site.as_mut().map(|it| it.run(sink, options, findings)).unwrap_or_default()
        })
    }

    /// Builds each translation of the site whose source has just been built with `outcome`.
    pub(super) fn build_translations(
        &mut self,
        sink: &dyn Sink,
        outcome: &mut Outcome,
        findings: &mut Findings,
    ) {
        let Some(source) = self.config_to_translate() else { return };
        let (files, drafts, languages) =
            (&self.files, self.options.drafts, source.translated_languages());
        for (language, translated) in languages.iter().zip(&mut self.translations) {
            let mut own = Findings::default();
            let config = own.take(|| translated.config(&source, files, language, drafts));
            let site = &mut translated.site;
            site.take_if(|site| !Arc::ptr_eq(&site.views.published.config, &config));
            let views = || Views::new(files.clone(), config, drafts);
            let site = site.get_or_insert_with(|| Site::new(views(), language.folder.clone()));
            let Outcome { pages, rendered, search, .. } = site.run(sink, &self.options, &mut own);
            outcome.pages += pages;
            outcome.rendered += rendered;
            outcome.search.extend(search);
            findings.add_of_translation(own);
        }
    }

    /// The site in each language as the last build left it, after its folder in the output.
    pub fn exporters(&self) -> impl Iterator<Item = (&SitePath, Exporter<'_>)> {
        let translations = self.translations.iter().flat_map(|it| &it.site);
        self.site.iter().chain(translations).map(|site| (&site.folder, site.exporter()))
    }

    /// Each text that the last build could show, if that was of [`Languages::Only`], with its place.
    /// With drafts, the entries that belong to no release are among them.
    pub fn messages(&self) -> Vec<(String, Span)> {
        let Some(site) = &self.site else { return Vec::new() };
        let Exporter { sources, site_index } = site.exporter();
        let Some(translation) = &sources.config.translation else { return Vec::new() };
        let ask_for_all = || {
            if let Some(source) = Config::load(&self.files) {
                source.retitled(translation, source.words.clone());
            }
            Brand::of(sources, site_index);
            site.reread(drop);
            for sources in sources.each() {
                let excerpts = Excerpts::new(&sources, site_index, None, "");
                for prose in self.prose_of(&sources) {
                    match prose.form() {
                        Form::Address => {}
                        Form::Bullet => drop(excerpts.entry_html(&prose)),
                        _ => drop(excerpts.prose(&prose)),
                    }
                }
            }
        };
        translation.gather(|| memo::discard(ask_for_all))
    }

    /// A product's prose, which the feed or the upgrade guide may show though no page does.
    fn prose_of(&self, sources: &Sources) -> Vec<Prose> {
        let product = &sources.product;
        let mut all = prose_of(product, false);
        if self.options.drafts {
            all.extend(prose_of(product, true));
        }
        // The entries of a shipped product have other words around them.
        for release in product.catalog().shown().filter(|_| sources.products.len() > 1) {
            all.extend(product.changes(release).iter().map(|entry| entry.markdown.clone()));
        }
        all
    }
}
