//! `llms.txt`: the site's name, and a link to each page's Markdown twin.

use foldhash::HashSet;

use super::Exporter;
use crate::base::path::SitePath;
use crate::base::text::escape_markdown;
use crate::say;

impl Exporter<'_> {
    /// The pages of the navigation come first. The others, such as histories, are under the heading
    /// that the format has for what may be skipped.
    pub(super) fn llms(&self) -> String {
        let (config, index) = (&self.sources.config, self.site_index.whole());
        let item = |title: &str, page: &SitePath| {
            format!("- [{}]({}{}.md)\n", escape_markdown(title), self.base(), page.url())
        };
        let mut text = format!("# {}\n", escape_markdown(&config.title));
        if let Some(description) = &config.description {
            text += &format!("\n> {}\n", escape_markdown(description.trim()));
        }
        let in_order = || index.reading_order().iter().filter(|entry| &*entry.link != "404.html");
        let listed: HashSet<&SitePath> = in_order().map(|entry| &entry.link).collect();
        let first: String = in_order().map(|entry| item(&entry.title, &entry.link)).collect();
        let others = index.published().filter(|page| !listed.contains(&page.output));
        for (heading, items) in [
            (&*say!(config.words, "llms-pages"), first),
            ("Optional", others.map(|page| item(&page.title, &page.output)).collect()),
        ] {
            if !items.is_empty() {
                text += &format!("\n## {heading}\n\n{items}");
            }
        }
        text
    }
}
