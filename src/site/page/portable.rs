//! A page that is read away from the site, and its Markdown twin on the site.

use std::iter::Peekable;

use super::ReadPage;
use super::fill::Urls;
use crate::base::path::SitePath;
use crate::document::portable::{self, Surroundings};
use crate::document::tree::{Hyperlink, List, Node, Style};
use crate::document::write::{Dialect, Links, markdown};
use crate::document::{Address, Base, Link, LinkKind};
use crate::site::index::{NavEntry, Resolver, SiteIndex, TocItem};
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
            let bold =
                |caption: &String| Node::Styled(Style::Strong, vec![Node::Text(caption.clone())]);
            let caption =
                toctree.caption.iter().map(|caption| Node::Paragraph(vec![bold(caption)]));
            caption
                .chain([list_of(&mut site_index.toctree(&outline.output, at).iter().peekable(), 0)])
                .collect()
        };
        portable::make(
            &mut self.document,
            &Surroundings { title: &outline.title, url, toctree: &toctree },
        )
    }
}

/// The list of the next items that are `depth` deep, with the deeper ones inside them.
fn list_of<'a>(items: &mut Peekable<impl Iterator<Item = &'a TocItem>>, depth: usize) -> Node {
    let mut list = List::default();
    while let Some(item) = items.next_if(|item| item.depth == depth) {
        let mut nodes = vec![link_to(&item.entry)];
        if items.peek().is_some_and(|next| next.depth > depth) {
            nodes.push(list_of(items, depth + 1));
        }
        list.items.push(nodes);
    }
    Node::List(Box::new(list))
}

fn link_to(entry: &NavEntry) -> Node {
    let (target, bases) =
        (Urls::Under("/").entry(entry), [Base::Folder(SitePath::default())].into());
    let link = Link { kind: LinkKind::Any, target, bases, span: Default::default(), via: None };
    Hyperlink::node(Address::Inside(link.into()), vec![Node::Text(entry.title.to_string())])
}

/// A page as Markdown, to be published beside its HTML. Its links lead to the site's pages.
pub fn twin(sources: &Sources, site_index: &SiteIndex, mut page: ReadPage) -> String {
    let root = sources.config.url.clone().unwrap_or_else(|| page.outline.output.to_root());
    let urls = Urls::Under(&root);
    page.make_portable(site_index, Some(urls.to(&page.outline.output)));
    markdown(
        &page.document,
        Dialect::GitHub,
        &SiteLinks { resolver: page.resolver(sources, site_index), urls },
    )
}

struct SiteLinks<'a> {
    resolver: Resolver<'a>,
    urls: Urls<'a>,
}

impl Links for SiteLinks<'_> {
    fn address(&self, link: &Link) -> Option<String> {
        Some(self.urls.destination(self.resolver.find(link)?))
    }

    fn title(&self, link: &Link) -> String {
        self.resolver.title(link)
    }
}
