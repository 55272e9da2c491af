//! Fills the holes in a page's HTML.

use std::sync::Arc;

use crate::base::memo::reported;
use crate::base::path::SitePath;
use crate::base::text::{escape, escape_into};
use crate::document::write::{Hole, Links, PackedHtml};
use crate::document::{Link, LinkKind};
use crate::site::index::{Branch, Destination, NavEntry, Resolver};

/// How a page spells the URLs of the site's files.
pub(super) enum Urls<'a> {
    /// Relative to this output file.
    From(&'a SitePath),
    /// After a fixed prefix, for HTML that is shown at no one place.
    Under(&'a str),
}

impl Urls<'_> {
    /// The URL of an output file.
    pub(super) fn to(&self, output: &SitePath) -> String {
        match self {
            Self::From(page) => page.url_to(output),
            Self::Under(prefix) => format!("{prefix}{}", output.url()),
        }
    }

    /// The URL of an entry of the navigation.
    pub(super) fn entry(&self, entry: &NavEntry) -> String {
        match &entry.anchor {
            _ if entry.is_external => entry.link.to_string(),
            Some(id) => format!("{}#{id}", self.to(&entry.link)),
            None => self.to(&entry.link),
        }
    }

    /// The URL of what a link leads to.
    pub(super) fn destination(&self, destination: Destination) -> String {
        match destination {
            Destination::Outside(url, _) => url,
            Destination::Inside(target, rest) => {
                let is_here = matches!(self, Self::From(page) if **page == target.output);
                let path = if is_here && target.id.is_some() {
                    "".into()
                } else {
                    self.to(&target.output)
                };
                match target.id {
                    Some(id) => [&*path, &rest, "#", &id].concat(),
                    None => path + &rest,
                }
            }
        }
    }
}

/// Writes ` name="url"`, or nothing if there is no URL.
pub(super) fn write_address(out: &mut String, name: &str, url: Option<&str>) {
    if let Some(url) = url {
        out.extend([" ", name, "=\""]);
        escape_into(out, url);
        out.push('"');
    }
}

/// Fills in one page, and reports its dead links.
pub(super) struct Filler<'a> {
    pub(super) resolver: Resolver<'a>,
    pub(super) urls: &'a Urls<'a>,
}

impl Filler<'_> {
    /// `start` with the HTML after it, and where the title ends in that.
    pub(super) fn fill(&self, start: String, html: &PackedHtml) -> (String, usize) {
        let mut after_title = start.len();
        // Many holes may share one link, as a table's names of one key do.
        let mut urls = foldhash::HashMap::default();
        let html = html.fill(start, |hole, out| match hole {
            Hole::Address(attribute, link) if Arc::strong_count(link) == 1 => {
                write_address(out, attribute, self.url(link).as_deref())
            }
            Hole::Address(attribute, link) => {
                let url = urls.entry(Arc::as_ptr(link)).or_insert_with(|| self.url(link));
                write_address(out, attribute, url.as_deref())
            }
            Hole::Title(link) => escape_into(out, &self.resolver.title(link)),
            Hole::Toctree(number) => self.toctree(*number, out),
            Hole::AfterTitle => after_title = out.len(),
        });
        (html, after_title)
    }

    /// A dead link keeps the target as it was written, for a site that allows such links.
    pub(super) fn url(&self, link: &Link) -> Option<String> {
        if link.kind == LinkKind::FirstOf {
            return self.resolver.find(link).map(|found| self.urls.destination(found));
        }
        let found = reported(self.resolver.resolve(link));
        Some(found.map_or_else(|| link.target.clone(), |found| self.urls.destination(found)))
    }

    fn toctree(&self, number: usize, out: &mut String) {
        let toctree = &self.resolver.page.toctrees[number];
        for entry in toctree.entries.iter().filter(|it| !it.is_glob && it.link.target != "self") {
            // A toctree may list a draft: it appears once the draft is published.
            if !self.resolver.leads_to_draft(&entry.link) {
                reported(self.resolver.resolve(&entry.link));
            }
        }
        if toctree.is_hidden {
            return;
        }
        out.push_str("<div class=\"toctree\">");
        if let Some(caption) = &toctree.caption {
            out.push_str(&format!("<p class=\"toctree-caption\">{}</p>", escape(caption)));
        }
        self.list(&self.resolver.site_index.toctree(&self.resolver.page.output, number), out);
        out.push_str("</div>\n");
    }

    fn list(&self, branches: &[Branch], out: &mut String) {
        if branches.is_empty() {
            return;
        }
        out.push_str("<ul>");
        for Branch { entry, children, .. } in branches {
            let (url, title) = (escape(&self.urls.entry(entry)), escape(&entry.title));
            out.push_str(&format!("\n<li><a href=\"{url}\">{title}</a>"));
            self.list(children, out);
            out.push_str("</li>");
        }
        out.push_str("</ul>");
    }
}

/// The links of Markdown that is shown apart from any other: the function gives each one's address.
pub(super) struct LinksBy<'a, F>(pub &'a Resolver<'a>, pub F);

impl<F: Fn(&Link) -> Option<String>> Links for LinksBy<'_, F> {
    fn address(&self, link: &Link) -> Option<String> {
        self.1(link)
    }

    fn title(&self, link: &Link) -> String {
        self.0.title(link)
    }
}
