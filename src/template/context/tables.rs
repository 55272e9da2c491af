//! Tables of facts as templates see them. A template places one whole with `facts_table`, or
//! walks its rows and prints what it likes.

use std::fmt;
use std::sync::Arc;

use minijinja::value::{Enumerator, Kwargs, Object, Serde};
use minijinja::{Error, Value};

use super::lazy_map::lazy_map;
use crate::base::problem::{Code, Problem, Span};
use crate::base::text::Placement;
use crate::release::{ComponentTable, Grid, SupportTable};
use crate::template::placed;
use crate::template::scope::raise;

/// What a page shows if a template edits a placed table as if it were text.
const AS_TEXT: &str = "(a table, which its template must print unchanged)";

/// The content of one table.
#[derive(Clone)]
pub enum Facts {
    /// A support table, and the position of one of its tabs.
    Support(Arc<SupportTable>, usize),
    /// A grid, and the position of one of its tabs.
    Grid(Arc<Grid>, usize),
    /// A table of components, and the URL of its release's own page.
    Components(Arc<ComponentTable>, Option<String>),
}

/// A table that a template has placed in its output.
pub struct FactsTable {
    /// Its content.
    pub facts: Facts,
    /// What the id of each of its notes starts with.
    pub notes_id: String,
    /// Its class names, with spaces between.
    pub classes: String,
}

/// A mapping that `facts_table` can place. Its rows become values only if a template looks at them.
struct Placeable {
    facts: Facts,
    fields: Value,
}

impl Object for Placeable {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.fields.as_object()?.get_value(key)
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        self.fields.as_object().map_or(Enumerator::Empty, |fields| fields.enumerate())
    }
}

impl fmt::Debug for Placeable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fields.fmt(f)
    }
}

fn placeable(
    facts: Facts,
    keys: &[&str],
    get: impl Fn(&str) -> Option<Value> + Send + Sync + 'static,
) -> Value {
    let keys = keys.iter().map(|key| key.to_string()).collect();
    Value::from_object(Placeable { facts, fields: lazy_map(keys, get) })
}

/// What `support_table` returns. Each of its tabs can be placed.
pub(super) fn support_value(table: SupportTable) -> Value {
    let table = Arc::new(table);
    let tab = |position: usize| {
        let (facts, table) = (Facts::Support(table.clone(), position), table.clone());
        placeable(facts, &["label", "sync", "rows", "footnotes", "legend"], move |name| {
            let tab = &table.tabs[position];
            Some(match name {
                "label" => tab.label.clone().into(),
                "sync" => Value::from(&tab.sync),
                "rows" => Serde(&tab.rows).into(),
                "footnotes" => Serde(&tab.footnotes).into(),
                "legend" => Serde(&tab.legend).into(),
                _ => return None,
            })
        })
    };
    let tabs: Vec<Value> = (0..table.tabs.len()).map(tab).collect();
    Value::from_pairs([("headings", Value::from(Serde(&table.headings))), ("tabs", tabs.into())])
}

/// What `support_grid` returns. Each of its tabs can be placed.
pub(super) fn grid_value(grid: Grid) -> Value {
    let grid = Arc::new(grid);
    let tab = |(position, tab): (usize, &crate::release::GridTab)| {
        let fields = Value::from_pairs([
            ("label", tab.label.clone().into()),
            ("sync", Value::from(&tab.sync)),
        ]);
        Value::from_object(Placeable { facts: Facts::Grid(grid.clone(), position), fields })
    };
    let tabs: Value = grid.tabs.iter().enumerate().map(tab).collect();
    Value::from_pairs([
        ("tabs", tabs),
        ("is_recorded", grid.is_recorded.into()),
        ("dropped", grid.dropped.clone().into()),
    ])
}

/// What `component_table` returns. `page` is the URL of the release's own page.
pub(super) fn component_value(table: ComponentTable, page: Option<String>) -> Value {
    let table = Arc::new(table);
    let facts = Facts::Components(table.clone(), page);
    placeable(facts, &["headings", "rows", "removed", "footnotes"], move |name| {
        Some(match name {
            "headings" => Serde(&table.headings).into(),
            "rows" => Serde(&table.rows).into(),
            "removed" => Serde(&table.removed).into(),
            "footnotes" => Serde(&table.footnotes).into(),
            "legend" => Serde(&table.legend).into(),
            "is_empty" => table.rows.is_empty().into(),
            _ => return None,
        })
    })
}

/// `facts_table(table, notes_id, class="facts")`.
pub(super) fn facts_table(
    table: &Value,
    notes_id: String,
    options: Kwargs,
) -> Result<Value, Error> {
    let classes = options.get::<Option<String>>("class")?.unwrap_or_else(|| "facts".into());
    options.assert_all_used()?;
    let Some(table) = table.downcast_object_ref::<Placeable>() else {
        let problem = Problem::error(Code::Template, "`facts_table` was given no table");
        return Err(raise(problem.help(
            "give it what `component_table` returns, or one of the `tabs` of a table or a grid",
        )));
    };
    let content = Box::new(FactsTable { facts: table.facts.clone(), notes_id, classes });
    Ok(placed(AS_TEXT, Placement { span: Span::default(), content, survives_escaping: false }))
}
