//! Which pages the document has, and in which order.

use std::sync::Arc;

use indexmap::IndexSet;

use crate::base::path::SitePath;
use crate::base::problem::{Code, Problem};
use crate::site::export::Exporter;
use crate::site::index::{Index, Outline};

/// The pages that are `named`, or else those of the whole site.
pub(super) fn choose(
    exporter: &Exporter,
    named: &[String],
) -> Result<Vec<Arc<Outline>>, Vec<Problem>> {
    let index = exporter.site_index.whole();
    let (mut order, mut problems) = (IndexSet::new(), Vec::new());
    for name in named {
        match find(&index, &exporter.sources.config.src, name) {
            Ok(page) => drop(order.insert(&page.output)),
            Err(problem) => problems.push(problem),
        }
    }
    if !problems.is_empty() {
        return Err(problems);
    }
    if named.is_empty() {
        order.extend(index.reading_order().iter().map(|entry| &entry.link));
        // The pages that no toctree lists come last. A key's history page is only linked to.
        order.extend(index.published().filter(|page| !page.is_generated).map(|page| &page.output));
    }
    let pages = order.into_iter().filter_map(|output| index.page(output));
    Ok(pages.filter(|page| !page.is_hidden).cloned().collect())
}

/// The page whose source or output is at `name`, from the folder of pages `src` or from the site's root.
fn find<'a>(index: &'a Index, src: &SitePath, name: &str) -> Result<&'a Outline, Problem> {
    let path = SitePath::default().resolve(&name.replace('\\', "/")).unwrap_or_default();
    let in_src = |page: &'a Outline| page.source.inside(src).unwrap_or(&page.source);
    let is_named = |page: &&'a Outline| {
        [in_src(page), &page.output, page.output.without_extension()].contains(&&*path)
    };
    let pages = || index.pages.iter().map(|page| &**page);
    match pages().find(is_named).or_else(|| pages().find(|page| page.source == path)) {
        Some(page) if page.is_hidden => {
            Err(Problem::error(Code::Draft, format!("the page `{name}` is a draft"))
                .help("add --drafts to export it"))
        }
        Some(page) => Ok(page),
        None => {
            let written = index.published().filter(|page| !page.is_generated);
            Err(Problem::error(Code::MissingFile, format!("the site has no page `{name}`"))
                .suggest(&path, written.map(|page| in_src(page))))
        }
    }
}
