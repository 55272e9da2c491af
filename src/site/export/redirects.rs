//! Pages that only lead elsewhere: `[redirects]`, `latest.html`, and `404.html`.

use minijinja::Value;

use super::Exporter;
use crate::base::memo::{report, reported};
use crate::base::path::SitePath;
use crate::base::problem::{Code, Problem, Span};
use crate::document::{Base, Link, LinkKind};
use crate::input::config::FILE_NAME;
use crate::site::index::{Destination, LinkTarget, Outline, Resolver};
use crate::site::page::sidebar_under;
use crate::template::{Job, PageFacts};

/// Gives the end of a chain of redirects the `#anchor` of an earlier step. That beats the end's
/// own, as it does in a browser that follows the steps one by one.
fn with_anchor(end: Destination, anchor: Option<&str>) -> Destination {
    let Some(anchor) = anchor else { return end };
    let replaced = |url: &str| format!("{}{anchor}", url.split('#').next().unwrap_or_default());
    match end {
        Destination::Outside(url, title) => Destination::Outside(replaced(&url), title),
        Destination::Inside(target, rest) => {
            Destination::Inside(LinkTarget { id: None, ..target }, replaced(&rest))
        }
    }
}

impl Exporter<'_> {
    /// Where the redirect at `output` ends, through any others.
    pub fn redirect_destination(&self, output: &SitePath) -> Option<Result<Destination, Problem>> {
        let config = &self.sources.config;
        let context = self.sources.context(PageFacts::default());
        let nowhere = Outline::default();
        let resolver = Resolver::new(self.sources, self.site_index, &context, &nowhere);
        let first = config.redirect_targets.get(output)?;
        let (mut new, mut anchor) = (first, None);
        for _ in 0..crate::input::myst::MAX_NESTING {
            if !crate::release::check_url(&new.text, new.span.clone()) {
                return None;
            }
            let link = Link {
                kind: LinkKind::Any,
                target: new.text.clone(),
                bases: [Base::Folder(config.src.clone())].into(),
                span: new.span.clone(),
                via: None,
            };
            match resolver.resolve(&link) {
                Ok(Destination::Inside(target, _))
                    if !target.is_page
                        && let Some(next) = config.redirect_targets.get(&target.output) =>
                {
                    anchor = anchor.or(new.text.find('#').map(|at| &new.text[at..]));
                    new = next
                }
                other => return Some(other.map(|end| with_anchor(end, anchor))),
            }
        }
        let problem = Problem::error(Code::Cycle, "this redirect leads round in a cycle");
        Some(Err(problem.at(first.span.clone()).help("lead it to a page")))
    }

    pub(super) fn redirect(&self, output: &SitePath) -> Option<String> {
        match reported(self.redirect_destination(output)?)? {
            Destination::Outside(url, _) => self.small_page(
                "redirect.html",
                output,
                [("target", url.clone().into()), ("canonical", url.into())],
            ),
            Destination::Inside(target, rest) => {
                let anchor = target.id.map(|id| format!("#{id}")).unwrap_or_default();
                self.redirect_to(output, &target.output, &(rest + &anchor))
            }
        }
    }

    pub(super) fn redirect_to(
        &self,
        output: &SitePath,
        target: &SitePath,
        rest: &str,
    ) -> Option<String> {
        let canonical =
            self.sources.config.url.as_ref().map(|base| format!("{base}{}", target.url()));
        self.small_page(
            "redirect.html",
            output,
            [("target", (output.url_to(target) + rest).into()), ("canonical", canonical.into())],
        )
    }

    pub(super) fn not_found(&self, output: &SitePath) -> Option<String> {
        let root = self.sources.config.base_path();
        let nav = sidebar_under(self.site_index, output, root);
        self.small_page("404.html", output, [("root", root.into()), ("nav", nav)])
    }

    fn small_page<const N: usize>(
        &self,
        template: &str,
        output: &SitePath,
        names: [(&str, Value); N],
    ) -> Option<String> {
        let release = self.sources.product.catalog().latest.clone();
        let context = self.sources.context(PageFacts {
            output: output.clone(),
            release,
            ..PageFacts::default()
        });
        let rendered =
            self.sources.engine.render(Job::Layout(template, 0), || context.value(names));
        let failed =
            |problem: Problem| report(problem.or_at(Span::start_of(&SitePath::new(FILE_NAME))));
        Some(rendered.map_err(|failure| failure.map(failed)).ok()?.into_string())
    }
}
