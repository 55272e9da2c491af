//! A key's history as templates see it. A step's fields become values only if a template looks.

use std::sync::Arc;

use minijinja::value::{Enumerator, Object, Serde};
use minijinja::{Error, Value};

use crate::release::Step;
use crate::template::scope::invalid;

const FIELDS: &[&str] = &[
    "release",
    "state",
    "is_supported",
    "event",
    "cells",
    "note",
    "version",
    "sentences",
    "entries",
];

#[derive(Debug)]
struct StepObject(Arc<Step>);

/// Some of a history's steps, as a list.
pub fn steps_value<'a>(steps: impl Iterator<Item = &'a Arc<Step>>) -> Value {
    steps.map(|step| Value::from_object(StepObject(step.clone()))).collect()
}

/// The steps in a list that a template gives back.
pub(super) fn steps_of(list: &Value) -> Result<Vec<Arc<Step>>, Error> {
    let step = |item: Value| Some(item.downcast_object_ref::<StepObject>()?.0.clone());
    list.try_iter()?
        .map(step)
        .collect::<Option<_>>()
        .ok_or_else(|| invalid("this takes some of a history's `steps`"))
}

impl Object for StepObject {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.get_value_by_str(key.as_str()?)
    }

    fn get_value_by_str(self: &Arc<Self>, name: &str) -> Option<Value> {
        let step = &*self.0;
        Some(match name {
            "release" => Value::from(&*step.release),
            "state" => Value::from(step.standing.name()),
            "is_supported" => (step.standing.is_supported() == Some(true)).into(),
            "event" => step.event.map(<&str>::from).into(),
            "cells" => Serde(Vec::from_iter(step.row.iter().flat_map(|row| row.cells()))).into(),
            "note" => Serde(&step.note).into(),
            "version" => step.version.as_deref().into(),
            "sentences" => Serde(&step.sentences).into(),
            "entries" => Serde(&step.entries).into(),
            _ => return None,
        })
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Str(FIELDS)
    }
}
