//! `feed.xml`.

use super::Exporter;
use crate::base::text::escape;
use crate::release::{Date, Release};

/// The first line of an XML file.
pub(super) const XML: &str = "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n";
/// Feed readers poll the whole file, so only the newest entries carry their content.
pub(super) const MOST_WITH_CONTENT: usize = 20;

/// A correction makes an entry new again.
fn updated(release: &Release) -> Option<Date> {
    release.corrections.iter().map(|correction| correction.date).chain([release.date?]).max()
}

/// XML cannot hold these two, even escaped.
pub(super) fn xml(text: String) -> String {
    text.replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")
}

impl Exporter<'_> {
    /// All that stands before the entries of the Atom feed at `address`.
    pub(super) fn feed_head(&self, title: &str, id: &str, address: &str, updated: Date) -> String {
        let config = &self.sources.config;
        let [language, author, base, title, id, address] =
            [&config.language, &config.title, self.base(), title, id, address].map(escape);
        format!(
            "{XML}<feed xmlns=\"http://www.w3.org/2005/Atom\" xml:lang=\"{language}\">\n<title>{title}</title>\n<id>{id}</id>\n\
             <link href=\"{base}\"/>\n<link rel=\"self\" href=\"{address}\"/>\n\
             <updated>{updated}T00:00:00Z</updated>\n<author><name>{author}</name></author>\n"
        )
    }

    pub(super) fn feed(&self) -> Option<String> {
        let (config, catalog) = (&self.sources.config, self.sources.product.catalog());
        let dated = catalog.shown().filter_map(|it| Some((it, it.date?, updated(it)?)));
        let mut dated = Vec::from_iter(dated);
        dated.sort_by_key(|(_, date, _)| std::cmp::Reverse(*date));
        let newest = dated.iter().map(|(.., updated)| *updated).max()?;
        let (product, own) = (&self.sources.product, self.product_base());
        let (root, base) = (escape(self.base()), escape(&own));
        let title = if product.is_main() { &config.title } else { &product.name };
        let mut feed = self.feed_head(title, &own, &format!("{own}feed.xml"), newest);
        for (number, (release, date, updated)) in dated.into_iter().enumerate() {
            let version = &release.version;
            let page = self.page_of(release).map(|page| page.url.clone()).unwrap_or_default();
            feed += &format!(
                "<entry>\n<title>{} {version}</title>\n<id>{base}#{version}</id>\n<link href=\"{root}{page}\"/>\n\
                 <published>{date}T00:00:00Z</published>\n<updated>{updated}T00:00:00Z</updated>\n",
                escape(&self.sources.product.name)
            );
            if let Some(stream) = &release.stream {
                feed += &format!("<category term=\"{}\"/>\n", escape(stream));
            }
            if number < MOST_WITH_CONTENT || updated != date {
                let html =
                    self.excerpts(Some(release), self.base()).template_html("feed-entry.md.jinja");
                feed += &format!("<content type=\"html\">{}</content>\n", escape(&html));
            }
            feed += "</entry>\n";
        }
        Some(xml(feed + "</feed>\n"))
    }
}
