//! The notices behind `{compatibility-matrix}` and `{compare}`. A notice's head is enough to list
//! it, and its text is in another file.

use std::sync::Arc;

use bytes::Bytes;
use serde::Serialize;
use serde_json::{Value, json};

use super::Exporter;
use crate::base::IndexMap;
use crate::base::memo::Memos;
use crate::release::{Affects, Fact, Notice, Release, Version};
use crate::site::output::script::data_script;
use crate::site::page::Excerpts;

/// How many notices share a file under `_data/texts/`.
pub(super) const TEXTS_A_FILE: usize = 8;

/// The heads of one product's notices, by their positions. A notice is open in many releases.
pub(super) type Heads = Memos<usize, Arc<Value>>;

impl Exporter<'_> {
    /// `_data/notices/V.js`: the heads of the issues that are open in the release, and of the
    /// breaking changes that are upcoming.
    pub(super) fn reader_notices(&self, release: &Arc<Release>, heads: &Heads) -> Bytes {
        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        struct Open {
            has_all_issues: bool,
            known: Vec<Arc<Value>>,
            upcoming: Vec<Arc<Value>>,
        }
        data_script(&Open {
            has_all_issues: self.sources.product.has_all_issues(release),
            known: self.notice_heads(heads, |it| it.is_issue && it.is_open_in(release)),
            upcoming: self.notice_heads(heads, |it| !it.is_issue && it.is_open_in(release)),
        })
    }

    /// `_data/texts/N.js`: some notices' texts and resolutions as HTML, by id.
    pub(super) fn reader_texts(&self, part: usize) -> Bytes {
        let notices = self.sources.product.notices();
        let shown = notices.all().filter(|notice| notice.is_shown());
        let texts = shown.skip(part * TEXTS_A_FILE).take(TEXTS_A_FILE).map(|notice| {
            let excerpts = self.excerpts_of(notice);
            let resolution = notice.resolution.as_ref().filter(|_| notice.shows_resolution());
            let resolution = resolution.map(|text| excerpts.prose_html(text));
            let text = excerpts.prose_html(&notice.text);
            (&notice.id, json!({"text": text, "resolution": resolution}))
        });
        data_script(&texts.collect::<IndexMap<_, _>>())
    }

    /// The heads of the notices that are shown and `is_wanted`. Each is made once for all that share `heads`.
    pub(super) fn notice_heads(
        &self,
        heads: &Heads,
        is_wanted: impl Fn(&Notice) -> bool,
    ) -> Vec<Arc<Value>> {
        let notices = self.sources.product.notices();
        let shown = notices.all().filter(|notice| notice.is_shown()).enumerate();
        let head = |(at, notice)| {
            heads.get(at, || {
                // It goes stale with the list that `at` counts in.
                self.sources.product.notices();
                Arc::new(self.notice_head(notice, at / TEXTS_A_FILE))
            })
        };
        shown.filter(|(_, notice)| is_wanted(notice)).map(head).collect()
    }

    /// All but a notice's text, which is in the file numbered `part`. Its title is HTML.
    fn notice_head(&self, notice: &Notice, part: usize) -> Value {
        let (mut fields, excerpts) = (json!(notice), self.excerpts_of(notice));
        if let Some(fields) = fields.as_object_mut() {
            fields.retain(|name, _| name != "text" && name != "resolution");
        }
        fields["part"] = format!("{}_data/texts/{part}.js", self.sources.product.url()).into();
        fields["title"] = excerpts.prose_html(&notice.title).into();
        fields["url"] = notice.url.as_ref().and_then(|url| excerpts.address(url)).into();
        fields["affectedFacts"] = affected_facts(&notice.affects);
        if notice.is_issue {
            fields["story"] = notice.story(&self.sources.config.words, None).into();
        }
        // A planned version has no release, so its place is given by how many are higher.
        let catalog = self.sources.product.catalog();
        let higher =
            |planned: &Version| catalog.shown().take_while(|r| r.version > *planned).count();
        fields["plannedBelow"] = notice.planned.iter().map(higher).collect();
        fields
    }

    fn excerpts_of(&self, notice: &Notice) -> Excerpts<'_> {
        self.excerpts(notice.releases().find(|release| !release.hidden), "")
    }
}

/// For each dataset, the cells of the facts that a selector has found.
pub(super) fn affected_facts(affects: &Affects) -> Value {
    let cells = |facts: &[Fact]| Value::from_iter(facts.iter().map(|fact| json!(*fact.cells)));
    affects.facts.iter().map(|(name, facts)| (name.clone(), cells(facts))).collect()
}
