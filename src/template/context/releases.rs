//! A release as templates see it.

use std::fmt;
use std::sync::Arc;

use minijinja::value::{DynObject, Enumerator, Object, Serde};
use minijinja::{Error, Value};

use super::Context;
use super::fields::typed_list;
use super::layout_options::at_part;
use super::lazy_map::lazy_map;
use crate::base::problem::{Code, Problem};
use crate::release::Release;
use crate::template::from_node;
use crate::template::origins::written;
use crate::template::scope::raise;

const FIELDS: &[&str] = &[
    "version",
    "date",
    "previous",
    "includes",
    "not_recorded",
    "stream",
    "draft",
    "meta",
    "corrections",
    "withdrawn",
    "page",
    "url",
];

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
    pub(super) fn release_argument(&self, value: &Value) -> Result<Arc<Release>, Error> {
        match value.downcast_object_ref::<ReleaseObject>() {
            Some(object) => Ok(object.release.clone()),
            None if value.is_none() || value.is_undefined() => Err(raise(
                Problem::error(Code::UnknownRelease, "a release is needed here, and there is none")
                    .help("test for it with `if` first"),
            )),
            None => {
                let name = written(value);
                self.release_named(&name).map_err(|problem| raise(at_part(problem, &name, &name)))
            }
        }
    }
}

impl ReleaseObject {
    /// What needs the release's other files.
    fn recorded(&self, name: &str) -> Option<Value> {
        let (sources, release) = (self.context.sources()?.clone(), self.release.clone());
        let names =
            || sources.config.datasets.iter().map(|spec| spec.name.clone()).collect::<Vec<_>>();
        Some(match name {
            "url" => {
                sources.product.page_of(&release.version).map(|page| Value::from(&page.url)).into()
            }
            "line" => Serde(sources.product.lifecycle().of(&release)).into(),
            "changes" => Serde(&*sources.product.changes(&release)).into(),
            "sections" => typed_list(sources.product.sections(&release).iter()),
            "notices" => lazy_map(
                ["known", "unconfirmed", "resolved", "breaking", "upcoming"]
                    .map(String::from)
                    .into(),
                move |name| {
                    let (catalog, all) = (sources.product.catalog(), sources.product.notices());
                    let own = all.of(&release, catalog.previous(&release));
                    Some(Value::from(Serde(match name {
                        "known" => own.known,
                        "unconfirmed" => own.unconfirmed,
                        "resolved" => own.resolved,
                        "breaking" => own.breaking,
                        "upcoming" => own.upcoming,
                        _ => return None,
                    })))
                },
            ),
            "files" => self.context.folder(
                release.folder.clone(),
                [names(), vec!["release".into(), "changes".into()]].concat(),
            )?,
            "datasets" => lazy_map(names(), move |name| {
                let spec = sources
                    .config
                    .dataset(name)
                    .or_else(|| sources.config.dataset(&name.replace('_', "-")))?;
                Some(
                    sources
                        .product
                        .dataset(&release, spec)
                        .map(|found| Value::from(Serde(found.published())))
                        .into(),
                )
            }),
            _ => return None,
        })
    }
}

impl Object for ReleaseObject {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let release = &self.release;
        Some(match key.as_str()? {
            "version" => Value::from(&*release.version),
            "date" => release.date.map(|date| date.to_string()).into(),
            "previous" => release.previous.as_deref().into(),
            "includes" => release.includes.iter().map(|(version, _)| &**version).collect(),
            "not_recorded" | "not-recorded" => Serde(&release.not_recorded).into(),
            "stream" => release.stream.clone().into(),
            "draft" => release.draft.into(),
            "meta" => from_node(&release.meta),
            "corrections" => Serde(&release.corrections).into(),
            "withdrawn" => match &release.withdrawn {
                Some(why) if why.is_empty() => true.into(),
                why => Serde(why).into(),
            },
            "page" => release.page.as_ref().map(|(name, _)| name.clone()).into(),
            name => return self.recorded(name),
        })
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Str(FIELDS)
    }

    fn custom_cmp(self: &Arc<Self>, other: &DynObject) -> Option<std::cmp::Ordering> {
        Some(self.release.version.cmp(&other.downcast_ref::<Self>()?.release.version))
    }

    fn render(self: &Arc<Self>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.release.version)
    }
}

impl fmt::Debug for ReleaseObject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<release {}>", self.release.version)
    }
}
