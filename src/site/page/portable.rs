//! A page that is read away from the site, and its Markdown twin on the site.

use super::ReadPage;
use super::fill::{LinksBy, Urls};
use crate::base::path::SitePath;
use crate::document::portable::{self, Surroundings};
use crate::document::tree::{Hyperlink, List, Node, Style};
use crate::document::write::{Dialect, markdown};
use crate::document::{Address, Base, Link, LinkKind};
use crate::site::index::{Branch, SiteIndex};
use crate::template::Sources;

impl ReadPage {
    /// Frees its document of the site's styles and scripts. `url` is the page's address on the
    /// site. Says whether a part of it works only there.
    pub fn make_portable(&mut self, site_index: &SiteIndex, url: Option<String>) -> bool {
        let outline = &self.outline;
        let toctree = |at: usize| {
            let toctree = &outline.toctrees[at];
            if toctree.is_hidden {
                return Vec::new();
            }
            let bold = |words: &String| Node::Styled(Style::Strong, vec![Node::text(words)]);
            let caption = toctree.caption.iter().map(|words| Node::Paragraph(vec![bold(words)]));
            caption.chain([list_of(&site_index.toctree(&outline.output, at))]).collect()
        };
        let around = Surroundings { title: &outline.title, url, toctree: &toctree };
        portable::make(&mut self.document, &around)
    }
}

fn list_of(branches: &[Branch]) -> Node {
    let item = |Branch { entry, children, .. }: &Branch| {
        let bases = [Base::Folder(SitePath::default())].into();
        let link =
            Link::new(LinkKind::Any, Urls::Under("/").entry(entry), bases, Default::default());
        let title = vec![Node::text(&*entry.title)];
        let below = (!children.is_empty()).then(|| list_of(children));
        [Hyperlink::node(Address::Inside(link.into()), title)].into_iter().chain(below).collect()
    };
    List::node(None, branches.iter().map(item).collect())
}

/// A page as Markdown, to be published beside its HTML. Its links lead to the site's pages.
pub fn twin(sources: &Sources, site_index: &SiteIndex, mut page: ReadPage) -> String {
    let root = sources.config.url.clone().unwrap_or_else(|| page.outline.output.to_root());
    let urls = Urls::Under(&root);
    page.make_portable(site_index, Some(urls.to(&page.outline.output)));
    let resolver = page.resolver(sources, site_index);
    let address = |link: &Link| Some(urls.destination(resolver.find(link)?));
    markdown(&page.document, Dialect::GitHub, &LinksBy(&resolver, address))
}
