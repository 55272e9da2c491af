//! What the layout says of a page's release, as part of a page that is shown without the layout.
//! `templates/partials/banners.html` says the same on the site.

use super::PageReader;
use crate::base::text::join_and;
use crate::document::tree::{Container, ContainerKind, Look, Node};
use crate::input::data;
use crate::release::Release;

fn paragraph(words: String) -> Node {
    Node::Paragraph(vec![Node::Text(words)])
}

fn banner(kind: &str, title: &str, children: Vec<Node>) -> Node {
    let kind = ContainerKind::Admonition { kind: kind.into(), folds: false };
    Container::node(kind, Look::default(), vec![Node::Text(title.into())], children)
}

impl PageReader {
    /// The blocks that go below the page's title.
    pub(super) fn banners(&mut self, is_draft: bool) -> Vec<Node> {
        let mut nodes = Vec::new();
        if is_draft {
            nodes.push(banner(
                "",
                "Draft",
                vec![paragraph("This page is not published, and may change.".into())],
            ));
        }
        let page = self.context.page();
        let Some(release) = page.release.clone().filter(|_| self.around.release.is_some()) else {
            return nodes;
        };
        let own_page = self.sources.product.page_of(&release.version);
        let is_own_page = own_page.is_some_and(|own| own.output == page.output);
        if let Some(why) = &release.withdrawn {
            let mut blocks = vec![paragraph(format!(
                "{} {} is withdrawn.",
                self.sources.product.name, release.version
            ))];
            blocks.extend(self.prose_blocks(why));
            nodes.push(banner("warning", "Warning", blocks));
        }
        let mut sentences = if is_own_page { date_and_systems(&release) } else { Vec::new() };
        sentences.extend(self.standing(&release));
        nodes.extend((!sentences.is_empty()).then(|| paragraph(sentences.join(" "))));
        for correction in release.corrections.iter().filter(|_| is_own_page) {
            nodes.push(banner(
                "",
                &format!("Corrected on {}", correction.date),
                self.prose_blocks(&correction.text),
            ));
        }
        nodes
    }

    /// How a release stands to the latest, and to the rest of its line.
    fn standing(&self, release: &Release) -> Vec<String> {
        let (releases, product) = (&self.sources.product, &self.sources.product.name);
        let mut sentences = Vec::from_iter(
            release.stream.as_ref().map(|name| format!("This release is in the {name} stream.")),
        );
        if let Some(latest) =
            releases.catalog().latest.as_ref().filter(|latest| latest.version != release.version)
        {
            sentences.push(format!("The latest release is {product} {}.", latest.version));
        }
        if let Some(line) = releases.lifecycle().of(release) {
            let (name, newer) =
                (&line.name, line.newest.as_ref().filter(|newest| **newest > release.version));
            sentences.extend(
                newer.map(|patch| format!("{} has a newer patch, {patch}.", release.version)),
            );
            sentences.extend(line.lts.then(|| format!("{name} has long-term support.")));
            sentences.extend(
                line.active_until.map(|day| format!("After {day}, {name} gets only fixes.")),
            );
            sentences.extend(
                line.end.as_ref().map(|end| format!("The end of life of {name} is {end}.")),
            );
        }
        sentences
    }
}

fn date_and_systems(release: &Release) -> Vec<String> {
    let date = match release.date {
        Some(date) => format!("Released on {date}."),
        None if release.draft => "Not yet released.".into(),
        None => "The date of release is not recorded.".into(),
    };
    let systems = release
        .meta
        .get("applies-to")
        .map(|systems| Vec::from_iter(systems.items().iter().map(data::Node::name)));
    [date]
        .into_iter()
        .chain(systems.map(|systems| format!("Applies to {}.", join_and(&systems))))
        .collect()
}
