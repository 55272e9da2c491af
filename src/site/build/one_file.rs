//! The problems of one file, ahead of the build that finds them all. An editor asks for these after
//! each keystroke, so they cost the same however large the site is.

use super::Builder;
use super::findings::Findings;
use crate::base::memo;
use crate::base::path::SitePath;
use crate::base::problem::Report;
use crate::release::lints;
use crate::site::page;

impl Builder {
    /// What the build's own steps for the file at `path` report in it. The next build may find more,
    /// such as a dead link in an entry, and finds all in a template or an include.
    pub fn check_file(&mut self, path: &SitePath) -> Vec<Report> {
        let mut findings = Findings::default();
        if let Some(site) = findings.take(|| self.site()) {
            let (views, index) = (&*site.views, site.site_index.whole());
            views.sweep();
            let product = &views.published.products[views.published.config.product_at(path)];
            let catalog = findings.take(|| product.catalog());
            if let Some(release) = catalog.owning(path) {
                findings.add(memo::capture(|| lints::check(product, release)).1, release.hidden);
            } else if let Some(known) = index.pages.iter().find(|page| page.source == *path) {
                let make = || {
                    let page = page::read(views, path, &known.output, Some(&Default::default()));
                    page::render(views, &site.site_index, &page.scan(false));
                };
                findings.add(memo::capture(make).1, known.is_hidden);
            }
        }
        let mut reports = self.reports_of(findings);
        reports.retain(|report| report.place.as_ref().is_some_and(|place| place.file == *path));
        reports
    }
}
