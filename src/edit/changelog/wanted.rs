//! Decides which sections of a changelog an import is about.

use super::sections::{Section, is_product};
use super::{ImportRequest, is_same_name, name_key, outline};
use crate::release::{order_in_changelog, order_of_versions, same_version};

/// Which sections of a changelog to import.
#[derive(Clone, Copy)]
pub enum Wanted<'a> {
    /// The versions in a range, and sections with none that are for `release`.
    Versions {
        /// The version in the previous release, which is left out; `None` if there was none.
        above: Option<&'a str>,
        /// The version now, which is included; `None` if it is not recorded.
        up_to: Option<&'a str>,
        /// The product's version, as in a heading that ends `for ROCm 6.2`.
        release: &'a str,
    },
    /// The sections with this heading, or else those whose heading holds these words.
    Heading(&'a str),
}

/// Answers for each section. It first looks at them all, to see what sort of changelog this is.
pub(super) struct Chooser<'a> {
    request: &'a ImportRequest<'a>,
    /// Whether the component has headings within the releases, so that the rest is not its own.
    has_headings: bool,
    /// Whether some version's heading names the component, so that other names are not its own.
    has_sections: bool,
    /// Whether some heading is just what was asked for: the text of `--section`, or the release.
    has_exact_heading: bool,
    /// Whether any heading has a version. The notes that a tool writes for the next one have none.
    has_versions: bool,
    /// Whether any heading has a version or says `Unreleased`.
    has_releases: bool,
}

impl<'a> Chooser<'a> {
    /// `sections` are all those of the changelog.
    pub(super) fn new(request: &'a ImportRequest, sections: &[Section]) -> Self {
        let releases = || sections.iter().filter(|section| section.heading.is_some());
        let has_own_heading = |section: &Section| {
            let parts = outline::of(section.body, &request.site, &mut |found, _| {
                request.is_for(&found.name)
            });
            section.component.is_none() && parts.iter().any(|part| part.component().is_some())
        };
        let is_own =
            |section: &Section| section.component.as_ref().is_some_and(|name| request.is_for(name));
        let has_version =
            |section: &Section| section.title.version.is_some() || section.title.made_for.is_some();
        Self {
            request,
            has_headings: releases().any(has_own_heading),
            has_sections: releases().any(is_own),
            has_exact_heading: releases().any(|section| is_exact(request, section)),
            has_versions: releases().any(has_version),
            has_releases: releases().next().is_some(),
        }
    }

    /// Whether a section is the product's, and gives the component a heading of its own.
    pub(super) fn is_shared(&self, section: &Section) -> bool {
        self.has_headings && section.component.is_none()
    }

    /// Whether `version` is above the previous one, up to the present one.
    pub(super) fn is_in_range(&self, version: &str) -> bool {
        let Wanted::Versions { above, up_to, .. } = self.request.wanted else { return false };
        // A step from 1.2 to 1.2-1, or to 1.2+acme1, has no certain direction.
        if let Some((above, up_to)) = above.zip(up_to)
            && same_version(version, up_to)
            && order_of_versions(above, up_to).is_none()
            && !same_version(above, up_to)
        {
            return true;
        }
        let order = |bound| order_in_changelog(version, bound);
        above.is_none_or(|above| order(above).is_some_and(|order| order.is_gt()))
            && up_to.and_then(order).is_some_and(|order| order.is_le())
    }

    /// Whether a section's heading is among those that were asked for.
    pub(super) fn is_wanted(&self, section: &Section) -> bool {
        let (request, site) = (self.request, &self.request.site);
        let (own, product) = (section.own_version(site), section.product_version(site));
        match (request.wanted, own) {
            (Wanted::Heading(_), _) if self.has_exact_heading => is_exact(request, section),
            (Wanted::Heading(text), _) => holds_words(section.words(), text),
            (_, None) if product.is_none() => {
                !self.has_versions && (section.heading.is_some() || !self.has_releases)
            }
            _ if request.component.is_none() => {
                product.or(own).is_some_and(|v| self.is_in_range(v))
            }
            (_, Some(version)) if !(self.is_shared(section) && self.has_exact_heading) => {
                self.is_in_range(version)
            }
            _ => is_exact(request, section),
        }
    }

    /// Whether a version's own heading names another component.
    pub(super) fn is_anothers(&self, section: &Section) -> bool {
        let (name, site) = (&section.title.name, &self.request.site);
        match (&section.component, self.request.component) {
            (Some(component), Some(own)) => !is_same_name(component, own),
            (Some(component), None) => !is_product(component, site),
            (None, Some(own)) if self.has_sections && !name.is_empty() => {
                !section.names_product(site) && !name_key(name).ends_with(&name_key(own))
            }
            (None, _) => false,
        }
    }
}

/// Whether a section's heading is the text of `--section`, or else has the release's version.
fn is_exact(request: &ImportRequest, section: &Section) -> bool {
    match request.wanted {
        Wanted::Heading(text) => words(section.words()) == words(text),
        Wanted::Versions { release, .. } => {
            let version =
                section.product_version(&request.site).or(section.own_version(&request.site));
            version
                .and_then(|version| order_in_changelog(version, release))
                .is_some_and(|order| order.is_eq())
        }
    }
}

/// In lower case, with each version whole and without its `v`.
fn words(heading: &str) -> Vec<String> {
    let parts = heading.split(|c: char| !c.is_alphanumeric() && !".-+_".contains(c));
    let parts = parts.map(|word| word.trim_matches(['.', '-', '_'])).filter(|w| !w.is_empty());
    let bare =
        |word: &str| super::title::version_in(word).map_or(word.into(), |(_, v)| v.to_string());
    parts.map(|word| bare(word).to_lowercase()).collect()
}

/// Whether `heading` has the words of `text`, side by side.
pub(super) fn holds_words(heading: &str, text: &str) -> bool {
    let wanted = words(text);
    !wanted.is_empty() && words(heading).windows(wanted.len()).any(|window| window == wanted)
}
