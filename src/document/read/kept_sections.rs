//! Takes a long page's sections from its last reading, where they have not changed.

use std::sync::Arc;

use super::PageReader;
use crate::base::memo::lock;
use crate::document::kept::{KeptSections, Setting};
use crate::input::config::FEATURED;
use crate::release::{Category, Section};

/// The length of a category's Markdown, if its nodes are the same whatever else its page has.
fn bytes_if_plain(category: &Category) -> Option<usize> {
    let written = category.written.0.get().filter(|_| !FEATURED.contains(&&*category.key))?;
    Some(written.source_bytes)
}

impl PageReader {
    /// Reads as many of `sections` as can be kept together. `None` if the first cannot, or if the page
    /// keeps none: it is short, or is read for the first time, and so perhaps for the last.
    pub(super) fn kept_sections(
        &mut self,
        sections: &[Arc<Section>],
        setting: &Setting,
    ) -> Option<Arc<KeptSections>> {
        let page = self.kept.clone().filter(|it| it.names.headings() > 0)?;
        if !self.shares_entries() || self.has_waiting_labels() {
            return None;
        }
        let position = self.document.headings.len();
        let earlier = self.earlier_sections.remove(&position).filter(|earlier| {
            let same = earlier.sections.iter().zip(sections).filter(|(a, b)| Arc::ptr_eq(a, b));
            earlier.setting == *setting && same.count() == earlier.sections.len()
        });
        let kept = match earlier {
            Some(earlier) => self.show_again(earlier),
            None => self.read_to_keep(sections, setting)?,
        };
        if !self.expansion.has_stopped() {
            lock(&page.sections).insert(position, kept.clone());
        }
        Some(kept)
    }

    /// Does to the page what reading them would.
    fn show_again(&mut self, kept: Arc<KeptSections>) -> Arc<KeptSections> {
        self.spend(kept.bytes);
        self.document.has_inside_links = true;
        self.document.headings_mut().extend_from_slice(&kept.headings);
        self.names.level_above = kept.headings.last().map_or(0, |last| last.level);
        kept
    }

    fn read_to_keep(
        &mut self,
        sections: &[Arc<Section>],
        setting: &Setting,
    ) -> Option<Arc<KeptSections>> {
        let plain = |it: &Arc<Section>| it.categories.iter().map(bytes_if_plain).sum();
        let bytes: Vec<usize> = sections.iter().map_while(plain).collect();
        let sections = Some(&sections[..bytes.len()]).filter(|plain| !plain.is_empty())?;
        let (start, mut nodes) = (self.document.headings.len(), Vec::new());
        sections.iter().for_each(|section| self.section(section, setting, &mut nodes));
        Some(Arc::new(KeptSections {
            sections: sections.to_vec(),
            setting: setting.clone(),
            headings: self.document.headings[start..].to_vec(),
            bytes: bytes.iter().sum(),
            nodes,
            html: Default::default(),
            words: Default::default(),
        }))
    }
}
