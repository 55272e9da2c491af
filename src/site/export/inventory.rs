//! `objects.inv`, through which a Sphinx project links to the site's pages and labels.

use super::Exporter;
use crate::input::inventory::{self, LABEL, Object, PAGE};

impl Exporter<'_> {
    /// Lists each published page, and each site-wide label under the page that it leads to.
    pub(super) fn inventory(&self) -> Vec<u8> {
        let (index, mut objects) = (self.site_index.whole(), Vec::new());
        for page in index.published() {
            objects.push(Object {
                name: page.output.without_extension().into(),
                kind: PAGE.into(),
                location: page.output.url(),
                title: page.title.to_string(),
            });
            for (name, anchor, _) in &page.labels {
                if index.label(name).is_some_and(|target| {
                    target.output == page.output && target.id.as_ref() == Some(&anchor.id)
                }) {
                    objects.push(Object {
                        name: name.clone(),
                        kind: LABEL.into(),
                        location: format!("{}#{}", page.output.url(), anchor.id),
                        title: anchor.title.as_deref().unwrap_or_default().into(),
                    });
                }
            }
        }
        objects.dedup();
        let catalog = self.sources.product.catalog();
        let version = catalog.latest.as_ref().map_or("", |latest| &latest.version);
        inventory::write(&self.sources.config.title, version, &objects)
    }
}
