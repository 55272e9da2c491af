//! A release as templates see it.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use minijinja::Value;
use minijinja::value::{DynObject, Enumerator, Object, Serde};
use strum::VariantNames;

use super::fields::typed_list;
use super::layout_options::at_part;
use super::lazy_map::lazy_map;
use super::{Context, Sources};
use crate::base::problem::{Code, Problem};
use crate::release::{Entry, NoticeList, Release};
use crate::template::from_node;
use crate::template::origins::written;

/// A field's name, and how its value is found.
type Field = (&'static str, fn(&Release) -> Value);

/// What a release's `release.yaml` says.
const FIELDS: &[Field] = &[
    ("version", |release| Value::from(&*release.version)),
    ("date", |release| Serde(release.date).into()),
    ("previous", |release| release.previous.as_deref().into()),
    ("includes", |release| release.includes.iter().map(|(version, _)| &**version).collect()),
    ("not_recorded", |release| Serde(&release.not_recorded).into()),
    ("stream", |release| release.stream.clone().into()),
    ("draft", |release| release.draft.into()),
    ("stop", |release| release.is_stop.into()),
    ("meta", |release| from_node(&release.meta)),
    ("corrections", |release| Serde(&release.corrections).into()),
    ("withdrawn", |release| match &release.withdrawn {
        Some(why) if why.is_empty() => true.into(),
        why => Serde(why).into(),
    }),
    ("page", |release| release.page.as_ref().map(|(name, _)| name.clone()).into()),
];

#[derive(derive_more::Debug)]
#[debug("<release {}>", release.version)]
struct ReleaseObject {
    context: Context,
    release: Arc<Release>,
}

impl Context {
    /// A release as a value of a template.
    pub fn release_value(&self, release: &Arc<Release>) -> Value {
        Value::from_object(ReleaseObject { context: self.clone(), release: release.clone() })
    }

    /// A function's argument: a release, or its version.
    pub(super) fn release_argument(&self, value: &Value) -> Result<Arc<Release>, Problem> {
        if let Some(object) = value.downcast_object_ref::<ReleaseObject>() {
            if object.context.product != self.product {
                let [own, other] = [self, &object.context].map(|it| &it.spec().name);
                let message = format!("this is a release of {other}, and not of {own}");
                let help = "call a directive with `:product:` and `:release:` to show it";
                return Err(Problem::error(Code::UnknownRelease, message).help(help));
            }
            return Ok(object.release.clone());
        }
        if value.is_none() || value.is_undefined() {
            let message = "a release is needed here, and there is none";
            return Err(
                Problem::error(Code::UnknownRelease, message).help("test for it with `if` first")
            );
        }
        let name = written(value);
        self.release_named(&name).map_err(|problem| at_part(problem, &name, &name))
    }
}

impl ReleaseObject {
    /// What needs the release's other files.
    fn recorded(&self, name: &str) -> Option<Value> {
        let (sources, release) = (self.context.sources()?.clone(), self.release.clone());
        let names = || Vec::from_iter(sources.product.specs().iter().map(|spec| spec.name.clone()));
        Some(match name {
            "not_recorded" => Serde(sources.product.not_recorded(&release)).into(),
            "url" => {
                sources.product.page_of(&release.version).map(|page| Value::from(&page.url)).into()
            }
            "line" => Serde(sources.product.lifecycle().of(&release)).into(),
            "changes" => Serde(&*sources.product.changes(&release)).into(),
            "contributors" => contributors(&sources.product.changes(&release)),
            "sections" => typed_list(sources.product.sections(&release).iter()),
            "notices" => {
                let lists = NoticeList::VARIANTS.iter().map(|name| name.to_string());
                lazy_map(lists.collect(), move |name| {
                    let (catalog, all) = (sources.product.catalog(), sources.product.notices());
                    Some(
                        Serde(all.of(name.parse().ok()?, &release, catalog.previous(&release)))
                            .into(),
                    )
                })
            }
            "files" => {
                let read = [names(), vec!["release".into(), "changes".into()]].concat();
                self.context.folder(release.folder.clone(), read)?
            }
            "datasets" => lazy_map(names(), move |name| {
                let Sources { config, product, .. } = &*sources;
                let spec =
                    config.dataset(name).or_else(|| config.dataset(&name.replace('_', "-")))?;
                let found = product.dataset(&release, spec);
                Some(found.map(|found| Value::from(Serde(found.published()))).into())
            }),
            _ => return None,
        })
    }
}

/// Each name in the entries' `by` once, in alphabetical order, with its `url` if it has one.
fn contributors(entries: &[Entry]) -> Value {
    let mut all = BTreeMap::new();
    for entry in entries {
        for name in entry.details().iter().flat_map(|details| &details.by) {
            let fields =
                || [("name", Value::from(name)), ("url", entry.markdown.address_of(name).into())];
            all.entry(name.trim_start_matches('@').to_lowercase()).or_insert_with(fields);
        }
    }
    all.into_values().map(Value::from_pairs).collect()
}

impl Object for ReleaseObject {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let name =
            key.as_str().map(|name| if name == "not-recorded" { "not_recorded" } else { name })?;
        let field = || FIELDS.iter().find(|(own, _)| *own == name).map(|(_, it)| it(&self.release));
        // A product that is shipped may lack a part that the release itself records.
        match name {
            "not_recorded" => self.recorded(name).or_else(field),
            _ => field().or_else(|| self.recorded(name)),
        }
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Values(
            FIELDS.iter().map(|(name, _)| *name).chain(["url"]).map(Value::from).collect(),
        )
    }

    fn custom_cmp(self: &Arc<Self>, other: &DynObject) -> Option<std::cmp::Ordering> {
        let other = other.downcast_ref::<Self>()?;
        let by_product = self.context.product.cmp(&other.context.product);
        Some(by_product.then_with(|| self.release.version.cmp(&other.release.version)))
    }

    fn render(self: &Arc<Self>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.release.version)
    }
}
