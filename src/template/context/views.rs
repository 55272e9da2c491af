//! The functions through which the release directives' templates get what Rust has worked out.

use std::sync::Arc;

use minijinja::value::{Rest, Serde};
use minijinja::{Error, Value};

use super::layout_options::{LayoutReader, at_part, picked_columns, written};
use super::lists::{PlacedList, place, shared_list};
use super::steps::steps_of;
use super::timeline::Timeline;
use super::{Context, Sources, grid_options, tables};
use crate::base::memo;
use crate::base::problem::{Code, Problem};
use crate::base::text::Text;
use crate::input::config::{COMPONENTS, DatasetSpec};
use crate::release::advisories::advisories;
use crate::release::{ComponentTable, Release, Route, Section, history_path};
use crate::template::scope::raise;

/// The name's value, which for all but `notices` is a function.
pub(super) fn lookup(context: &Context, name: &str) -> Option<Value> {
    let view = View { sources: context.sources()?.clone(), context: context.clone() };
    Some(match name {
        "diff" => Value::from_function(move |from: &Value, to: &Value| {
            Ok::<_, Error>(Value::from(Serde(
                view.sources.product.diff(&view.release(from)?, &view.release(to)?),
            )))
        }),
        "notices" => Serde(
            view.sources
                .product
                .notices()
                .all()
                .filter(|notice| notice.is_shown())
                .collect::<Vec<_>>(),
        )
        .into(),
        "issue_story" => Value::from_function(move |id: &str, release: Option<Value>| {
            let release = release.map(|release| view.release(&release)).transpose()?;
            let notices = view.sources.product.notices();
            let issue = notices.issues.iter().find(|issue| &*issue.id == id && issue.is_shown());
            Ok::<_, Error>(Value::from(
                issue.map(|issue| issue.story(&view.sources.config.words, release.as_deref())),
            ))
        }),
        "entries_between" => Value::from_function(move |from: &Value, to: &Value| {
            let route = Route::new(&view.sources.product, &view.release(from)?, &view.release(to)?);
            Ok::<_, Error>(Value::from_pairs([
                ("new", Value::from(Serde(route.sections(route.entries())))),
                ("breaking", Serde(route.sections(route.breaking_entries())).into()),
                ("unconfirmed", Serde(route.sections(route.unconfirmed_entries())).into()),
            ]))
        }),
        "find_release" => Value::from_function(move |version: &Value| {
            Ok::<_, Error>(view.context.release_value(&view.release(version)?))
        }),
        "dataset" => {
            Value::from_function(move |name: &Value| view.dataset(&written(name)).map_err(raise))
        }
        "history_keys" => Value::from_function(move |name: &Value| {
            view.history_keys(&written(name)).map_err(raise)
        }),
        "history_url" => Value::from_function(move |name: &Value, key: &str| {
            let spec = view.spec(&written(name)).map_err(raise)?;
            Ok::<_, Error>(Value::from(spec.pages.then(|| history_path(spec, key).url())))
        }),
        "support_table" => {
            Value::from_function(move |release: &Value, name: &Value, options: Option<Value>| {
                view.support_table(
                    &view.release(release)?,
                    &written(name),
                    &options.unwrap_or_default(),
                )
                .map_err(raise)
            })
        }
        "support_grid" => {
            Value::from_function(move |release: &Value, name: &Value, options: &Value| {
                let (release, product) = (view.release(release)?, &view.sources.product);
                let spec = view.spec(&written(name)).map_err(raise)?;
                grid_options::grid(&view.context, product, &release, spec, options)
                    .map(tables::grid_value)
                    .map_err(raise)
            })
        }
        "lifecycle" => Value::from_function(move || {
            let lifecycle = view.sources.product.lifecycle();
            memo::replay(&lifecycle.doubts);
            let timeline = Timeline::of(&lifecycle.lines);
            Value::from_pairs([
                ("lines", Value::from(Serde(&lifecycle.lines))),
                ("timeline", Serde(timeline).into()),
            ])
        }),
        "security_advisories" => Value::from_function(move || {
            let product = &view.sources.product;
            Value::from(Serde(advisories(product, &product.notices().issues)))
        }),
        "find_status" => Value::from_function(move |name: &str| {
            let words = &view.sources.config.words;
            let fields = |status: &crate::release::Status| {
                let (label, meaning) = (status.label(words).into(), status.meaning(words).into());
                Value::from_pairs([
                    ("label", label),
                    ("meaning", meaning),
                    ("supported", Value::from(status.is_supported())),
                ])
            };
            Value::from(view.sources.config.status(name).ok().map(fields))
        }),
        "component_table" => {
            Value::from_function(move |release: &Value, options: Option<Value>| {
                view.component_table(&view.release(release)?, &options.unwrap_or_default())
                    .map_err(raise)
            })
        }
        "support_changes" => {
            Value::from_function(move |from: &Value, to: &Value, name: Option<Value>| {
                view.support_changes(
                    &view.release(from)?,
                    &view.release(to)?,
                    &name.as_ref().map(written).unwrap_or_default(),
                )
                .map_err(raise)
            })
        }
        "component_changelog" => Value::from_function(move |name: Option<Value>| {
            view.changelog(name.as_ref().map(written).as_ref()).map_err(raise)
        }),
        "facts_table" => Value::from_function(tables::facts_table),
        "placed_sections" => {
            Value::from_function(move |release: &Value, level: usize, component: Option<&str>| {
                let sections = view.sections(&view.release(release)?, component);
                Ok::<_, Error>(place(PlacedList::Sections(sections, level)))
            })
        }
        "placed_sentences" => {
            Value::from_function(move |from: &Value, to: &Value, name: &Value| {
                let spec = view.spec(&written(name)).map_err(raise)?;
                let sentences =
                    view.sources.product.sentences(&view.release(from)?, &view.release(to)?, spec);
                Ok::<_, Error>(place(PlacedList::Sentences(sentences.unwrap_or_default())))
            })
        }
        "placed_timeline" => Value::from_function(|steps: &Value| {
            steps_of(steps).map(|steps| place(PlacedList::Timeline(steps)))
        }),
        "placed_steps" => Value::from_function(|steps: &Value, level: usize| {
            steps_of(steps).map(|steps| place(PlacedList::Steps(steps, level)))
        }),
        "is_built_in" => Value::from_function(move |names: Rest<String>| {
            for name in names.iter() {
                let template = view.sources.engine.templates.get(name).map_err(raise)?;
                if !template.is_some_and(|template| template.is_built_in) {
                    return Ok(false);
                }
            }
            Ok::<_, Error>(true)
        }),
        _ => return None,
    })
}

struct View {
    context: Context,
    sources: Arc<Sources>,
}

impl View {
    fn release(&self, value: &Value) -> Result<Arc<Release>, Error> {
        self.context.release_argument(value)
    }

    fn spec(&self, name: &Text) -> Result<&Arc<DatasetSpec>, Problem> {
        self.sources.config.require_dataset(name).map_err(|problem| match &**name {
            "" => Problem::error(Code::Argument, "this directive needs the name of a dataset")
                .help(problem.help.clone().unwrap_or_default()),
            _ => at_part(problem, name, name),
        })
    }

    fn dataset(&self, name: &Text) -> Result<Value, Problem> {
        let spec = self.spec(name)?;
        let columns = spec.columns.iter().map(|column| (&*column.name, &*column.heading));
        let references = spec
            .columns
            .iter()
            .filter_map(|column| Some((&*column.name, &*column.references.as_ref()?.text)));
        Ok(Value::from_pairs([
            ("name", Value::from(&spec.name)),
            ("title", Value::from(&spec.title)),
            ("columns", Value::from_pairs(columns)),
            ("key", spec.key.iter().map(|at| &spec.columns[*at].name).collect()),
            ("references", Value::from_pairs(references)),
            ("pages", spec.pages.into()),
        ]))
    }

    /// Every key that a dataset has had, with the URL of its history page if it has one.
    fn history_keys(&self, name: &Text) -> Result<Value, Problem> {
        let spec = self.spec(name)?;
        if spec.key.len() > 1 {
            let message = format!("the key of `{}` has several columns", spec.name);
            let problem = at_part(Problem::error(Code::Argument, message), name, name);
            return Err(
                problem.help("name a dataset whose key is one column, which others refer to")
            );
        }
        let key = |(name, _): &(Arc<str>, _)| {
            let url = spec.pages.then(|| history_path(spec, name).url());
            Value::from_pairs([("name", Value::from(name)), ("url", url.into())])
        };
        Ok(self.sources.product.keys(spec).iter().map(key).collect())
    }

    fn support_table(
        &self,
        release: &Arc<Release>,
        name: &Text,
        options: &Value,
    ) -> Result<Value, Problem> {
        let (product, spec) = (&self.sources.product, self.spec(name)?);
        let layout = LayoutReader { product, release, spec }.read(options)?;
        Ok(product.table(release, spec, &layout).map(tables::support_value).into())
    }

    fn component_table(&self, release: &Arc<Release>, options: &Value) -> Result<Value, Problem> {
        let Sources { product, config, .. } = &*self.sources;
        let spec = config.require_dataset(COMPONENTS)?;
        let picked = picked_columns(spec, options)?;
        let Some(now) = product.components(release) else { return Ok(Value::from(())) };
        let columns = picked
            .unwrap_or_else(|| (0..spec.columns.len()).filter(|at| now.recorded[*at]).collect());
        let diff = product
            .catalog()
            .previous(release)
            .and_then(|from| product.dataset_diff(from, release, spec));
        let table =
            ComponentTable::new(&now, diff.as_deref(), &product.sections(release), &columns);
        let page = product.page_of(&release.version).map(|page| page.url.clone());
        Ok(tables::component_value(table, page))
    }

    /// For the dataset `name`, or for all but components, what changed in words.
    fn support_changes(
        &self,
        from: &Arc<Release>,
        to: &Arc<Release>,
        name: &Text,
    ) -> Result<Value, Problem> {
        let product = &self.sources.product;
        let specs = match &**name {
            "" => {
                self.sources.config.datasets.iter().filter(|spec| !spec.is_components()).collect()
            }
            _ => vec![self.spec(name)?],
        };
        let changes = specs.into_iter().map(|spec| {
            let lacking =
                [from, to].into_iter().filter(|release| product.dataset(release, spec).is_none());
            Value::from_pairs([
                ("name", Value::from(&spec.name)),
                ("title", Value::from(&spec.title)),
                ("not_recorded_in", lacking.map(|release| &*release.version).collect()),
                (
                    "summary",
                    product.dataset_diff(from, to, spec).map(|diff| product.summary(&diff)).into(),
                ),
                ("sentences", shared_list(product.sentences(from, to, spec).unwrap_or_default())),
            ])
        });
        Ok(changes.collect())
    }

    /// A release's sections; only `component`'s if one is named.
    fn sections(&self, release: &Arc<Release>, component: Option<&str>) -> Arc<[Arc<Section>]> {
        let all = self.sources.product.sections(release);
        let Some(name) = component else { return all };
        let Some(spec) = self.sources.config.dataset(COMPONENTS) else { return all };
        let renames = self.sources.product.renames(spec);
        let is_its = |section: &&Arc<Section>| {
            section.component.as_ref().is_some_and(|own| renames.are_one(own, name))
        };
        all.iter().filter(is_its).cloned().collect()
    }

    /// Each release that has entries, with its sections; only `component`'s if one is named.
    fn changelog(&self, written: Option<&Text>) -> Result<Value, Problem> {
        let component = written.map(|name| &**name);
        let product = &self.sources.product;
        let mut found = Vec::new();
        for release in product.catalog().shown() {
            let sections = self.sections(release, component);
            if !sections.is_empty() {
                found.push(Value::from_pairs([
                    ("release", self.context.release_value(release)),
                    ("sections", shared_list(sections)),
                ]));
            }
        }
        if let Some(written) = written.filter(|_| found.is_empty()) {
            let (name, known) =
                (&**written, product.keys(self.sources.config.require_dataset(COMPONENTS)?));
            if !known.iter().any(|(key, _)| **key == *name) {
                let problem = Problem::error(
                    Code::UnknownKey,
                    format!("`{name}` is not a component of any release"),
                );
                return Err(
                    at_part(problem, written, name).suggest(name, known.iter().map(|(key, _)| key))
                );
            }
        }
        Ok(found.into())
    }
}
