//! Reads a dataset's file: each row, expanded into its facts.

use std::cell::RefCell;
use std::sync::Arc;

use foldhash::HashMap;
use indexmap::map::Entry;
use smallvec::{SmallVec, smallvec};

use super::dataset_file;
use super::file::{self, YamlFile};
use super::ranges;
use super::selector::{ReferencedDataset, flatten, is_selector};
use crate::base::memo::{self, report};
use crate::base::problem::{Code, Problem, Span};
use crate::base::text::{Origin, Text};
use crate::input::config::DatasetSpec;
use crate::input::data::Node;
use crate::input::data::shape::{Field, Shape};
use crate::input::prose::{Form, Prose};
use crate::release::{Cell, Dataset, Fact, Item, Product, Release, Row, Status};

/// The most facts that one dataset of one release may expand into.
pub(crate) const MAX_FACTS: usize = 1_000_000;

/// The keys of a value that is written as a mapping, in this column.
pub(super) fn value_fields(spec: &DatasetSpec, column: usize) -> &'static [Field] {
    const FIELDS: &[Field] = &[
        Field::new("name", Shape::Text, "The value, as it is shown and compared."),
        Field::new("url", Shape::Text, "Where it links to."),
        Field::new("note", Shape::Text, "A note on this value, in Markdown."),
        Field::new(
            "default",
            Shape::Flag,
            "Whether this version is used unless another is chosen.",
        ),
    ];
    let is_version = spec.is_components() && spec.columns[column].name == "version";
    &FIELDS[..3 + usize::from(is_version)]
}

/// The keys that a row may have beside its columns.
pub(super) fn row_fields(spec: &DatasetSpec) -> impl Iterator<Item = Field> {
    let all = [
        (true, Field::new("status", Shape::Text, "How far it is supported.")),
        (true, Field::new("note", Shape::Text, "A note on the row, in Markdown.")),
        (
            spec.is_components(),
            Field::new("changelog", Shape::Flag, "Says that it has or lacks entries on purpose."),
        ),
        (
            spec.key.len() == 1,
            Field::new("renamed-from", Shape::Text, "Its key in the release before."),
        ),
    ];
    all.into_iter().filter_map(|(applies, field)| applies.then_some(field))
}

/// The columns that every row has.
pub(super) fn required_columns(spec: &DatasetSpec) -> impl Iterator<Item = usize> {
    spec.key.iter().copied().chain(spec.column("version").filter(|_| spec.is_components()))
}

struct RowReader<'a> {
    product: &'a Product,
    release: &'a Arc<Release>,
    yaml: &'a YamlFile,
    spec: &'a DatasetSpec,
    /// Whether the file is a line's that the release before reads too, and so renames nothing here.
    is_as_before: bool,
    /// For each column, the dataset that it refers to, if that is recorded.
    targets: Vec<Option<Arc<Dataset>>>,
    /// For each column, what each plain text that has been read there stands for. Most repeat.
    known: RefCell<Vec<HashMap<&'a str, Choices>>>,
}

/// The cells that one column of a row stands for. Most have one.
type Choices = SmallVec<[Cell; 2]>;

/// Reads a dataset's file and reports its problems; `None` if the file is missing or empty.
pub(crate) fn load(
    product: &Product,
    release: &Arc<Release>,
    spec: &Arc<DatasetSpec>,
) -> Option<Dataset> {
    let [folder, path] = product.dataset_file(release, spec)?;
    let (yaml, faults) = memo::capture(|| dataset_file::load(&product.files, &folder, &path, spec));
    memo::replay(&faults);
    if yaml.as_ref().is_some_and(YamlFile::is_empty) {
        let message =
            format!("this file is empty, so {} is not recorded for {}", spec.name, release.version);
        let help = "add rows, write `[]` to record that there are none, or delete the file";
        report(Problem::warning(Code::EmptyFile, message).at(Span::start_of(&path)).help(help));
        return None;
    }
    let catalog = product.catalog();
    let previous = catalog.previous(release).filter(|_| folder != release.folder);
    let is_as_before =
        previous.and_then(|it| product.dataset_file(it, spec)).is_some_and(|[_, it]| it == path);
    let recorded = vec![false; spec.columns.len()];
    let mut dataset =
        Dataset { spec: spec.clone(), path, facts: Default::default(), recorded, is_broken: true };
    let Some(yaml) = &yaml else { return Some(dataset) };
    let target = |name: &str| product.dataset(release, product.config.dataset(name)?);
    let targets =
        spec.columns.iter().map(|column| target(&column.references.as_ref()?.text)).collect();
    let known = RefCell::new(vec![HashMap::default(); spec.columns.len()]);
    let reader = RowReader { product, release, yaml, spec, is_as_before, targets, known };
    let (complete, problems) = memo::capture(|| reader.read(&mut dataset));
    memo::replay(&problems);
    yaml.report_cuts(&yaml.root);
    // A schema that the file fails loses no row, but a path that finds none does.
    let is_of_path = |fault: &Arc<Problem>| fault.code == Code::EmptySelector;
    dataset.is_broken = !complete || memo::has_errors(&problems) || faults.iter().any(is_of_path);

    reader.link_versions(&mut dataset);
    crate::release::answer::inherit_statuses(&mut dataset, &reader.targets);
    let is_filled = |at: usize| dataset.facts().any(|fact| !fact.cells[at].is_empty());
    dataset.recorded = (0..spec.columns.len()).map(is_filled).collect();
    Some(dataset)
}

/// As a key, `14, 15` is one version, and would be told as dropped once it reads `14, 15, 16`.
fn report_listed_versions(text: &str, span: impl FnOnce() -> Span) {
    let is_version = |part: &str| part.trim().starts_with(|c: char| c.is_ascii_digit());
    if text.contains([',', ';']) && text.split([',', ';']).all(is_version) {
        let problem =
            Problem::lint(Code::AmbiguousCell, format!("`{text}` is read as one version"));
        report(problem.at(span()).help("write a list: [14, 15] in YAML, and 14; 15 in CSV"));
    }
}

impl<'a> RowReader<'a> {
    /// Gives a component's versions their addresses, unless they have their own.
    fn link_versions(&self, dataset: &mut Dataset) {
        let spec = self.spec;
        let Some(column) = spec.column("version").filter(|_| spec.is_components()) else { return };
        for fact in dataset.facts.values_mut() {
            let (name, cell) = (fact.cells[spec.key[0]].name(), &fact.cells[column]);
            let [start, end] = fact.row.cell_ranges[column];
            let span = || self.yaml.source.span(start as usize..end as usize);
            if cell.items().iter().filter(|item| item.is_default).count() > 1 {
                let message = format!("{name} has several default versions");
                report(Problem::error(Code::RepeatedKey, message).at(span()).help("mark only one"));
            }
            let urls = cell.items().iter().map(|it| self.address_of(name, &it.name, span));
            let urls = Vec::from_iter(urls);
            if urls.iter().all(Option::is_none) {
                continue;
            }
            let linked = |(item, url): (&Item, Option<Text>)| {
                let url = url.map(|url| self.yaml.prose(url, Form::Address, &self.release.version));
                Item {
                    is_url_made: item.url.is_none(),
                    url: item.url.clone().or(url),
                    ..item.clone()
                }
            };
            let mut items = Vec::from_iter(cell.items().iter().zip(urls).map(linked));
            fact.cells[column] =
                if cell.is_list() { Cell::list(items) } else { Cell::one(items.remove(0)) };
        }
    }

    /// Where a version of the component `name` leads: to the `url` of its `[component.NAME]`, or to
    /// that release's page if the component is a product.
    fn address_of(&self, name: &str, version: &str, span: impl Fn() -> Span) -> Option<Text> {
        if let Some(pattern) =
            self.product.config.components.get(name).and_then(|it| it.url.as_ref())
        {
            let version = version.replace('%', "%25").replace(' ', "%20").replace('#', "%23");
            let bare = format!("v{}", version.trim_start_matches('v'));
            let url = pattern.text.replace("v{version}", &bare).replace("{version}", &version);
            return Some(Text::new(url, Origin::Replaces(pattern.span.clone())));
        }
        let other = self.product.shipped_as(name)?;
        let release = other.release_at(version).filter(|own| self.release.draft || !own.draft)?;
        let page = memo::discard(|| other.page_of(&release.version))?;
        Some(Text::new(format!("/{}", page.url), Origin::Replaces(span())))
    }

    /// Says whether every row was taken.
    fn read(&self, dataset: &mut Dataset) -> bool {
        let (mut complete, mut total, mut rows) = (true, 0_usize, Vec::new());
        for node in self.yaml.rows().iter().filter(|node| !node.is_null()) {
            let Some((cells, row)) = self.row(node) else {
                complete = false;
                continue;
            };
            let widths = self.spec.key.iter().map(|column| cells[*column].len());
            total = total.saturating_add(widths.fold(1, usize::saturating_mul));
            if total > MAX_FACTS {
                let message = "this row takes the dataset over the limit of 1,000,000 facts";
                let help = "each list in a key column multiplies the row's facts";
                self.yaml.refuse(node, Code::Limit, message, help);
                return false;
            }
            rows.push((cells, Arc::new(row)));
        }
        dataset.facts.reserve_exact(total);
        for (cells, row) in rows {
            self.expand(&cells, &row, dataset);
        }
        complete
    }

    /// Adds a fact for each choice of one cell per column. The last column varies fastest.
    fn expand(&self, choices: &[Choices], row: &Arc<Row>, dataset: &mut Dataset) {
        let mut repeated = false;
        let mut chosen: SmallVec<[usize; 8]> = smallvec![0; choices.len()];
        for _ in 0..choices.iter().map(|cells| cells.len()).product() {
            let cells = choices.iter().zip(&chosen).map(|(cells, at)| cells[*at].clone()).collect();
            for (at, cells) in chosen.iter_mut().zip(choices).rev() {
                *at = if *at + 1 == cells.len() { 0 } else { *at + 1 };
                if *at > 0 {
                    break;
                }
            }
            let fact = Fact { cells, row: row.clone() };
            match dataset.facts.entry(fact.key(&self.spec.key)) {
                Entry::Vacant(slot) => drop(slot.insert(fact)),
                Entry::Occupied(first) if !std::mem::replace(&mut repeated, true) => {
                    let words = fact.words(self.spec.key.iter().copied());
                    let span = |row: &Row| self.yaml.source.span(row.range.clone());
                    let problem =
                        Problem::error(Code::RepeatedFact, format!("`{words}` is stated twice"));
                    let problem = problem
                        .at(span(row))
                        .note("it is first stated here", span(&first.get().row));
                    report(problem.help("remove one, or leave it out of a selector with `except`"));
                }
                Entry::Occupied(_) => {}
            }
        }
    }

    /// For each column, the cells to choose from.
    fn row(&self, node: &'a Node) -> Option<(Vec<Choices>, Row)> {
        let (yaml, spec) = (self.yaml, self.spec);
        if !node.is_map() {
            let columns = Vec::from_iter(spec.column_names().map(|name| format!("{name}: …")));
            yaml.expected("a row", node, format!("write it as {{{}}}", columns.join(", ")));
            return None;
        }
        let cell_ranges = smallvec![node.ends(); spec.columns.len()];
        let mut row = Row { range: node.range(), cell_ranges, ..Row::default() };
        let mut choices = vec![Choices::new(); spec.columns.len()];
        let mut sound = true;
        for (key, value) in node.entries() {
            match (key.name(), spec.column(key.name())) {
                (_, Some(column)) => {
                    row.cell_ranges[column] = value.ends();
                    choices[column] = self.cell(column, value).unwrap_or_default();
                    sound &= !choices[column].is_empty();
                }
                ("status" | "note" | "changelog" | "renamed-from", _) if value.is_null() => {}
                ("status", _) => row.status = self.status(value),
                ("note", _) => {
                    row.note = yaml.markdown(value).map(|note| self.prose(note, Form::Blocks))
                }
                ("changelog", _) if spec.is_components() => row.changelog = yaml.flag(value),
                ("renamed-from", _) if self.is_as_before => {}
                ("renamed-from", _) if spec.key.len() == 1 => {
                    row.renamed_from = yaml.name(value).map(|old| Box::new((old, value.range())));
                }
                (name, _) => {
                    let known = spec.column_names().chain(row_fields(spec).map(|field| field.key));
                    let mut problem = spec.unknown_column(name).suggest(name, known);
                    if value.range() == key.range() {
                        problem =
                            problem.help("inside `{ }`, put text that holds a comma in quotes");
                    }
                    report(problem.at(yaml.span(key)));
                    sound = false;
                }
            }
        }
        if row.status.as_ref().is_some_and(Status::needs_note) && node.get("note").is_none() {
            let message = "this row is `partial`, and has no `note`";
            yaml.refuse(node, Code::MissingKey, message, "say in a `note` what is not supported");
        }
        (sound && self.has_required_columns(node, &choices)).then(|| {
            for cells in choices.iter_mut().filter(|cells| cells.is_empty()) {
                cells.push(Cell::default());
            }
            (choices, row)
        })
    }

    fn has_required_columns(&self, node: &Node, choices: &[Choices]) -> bool {
        let spec = self.spec;
        let lacks = |column: &usize| match &choices[*column][..] {
            [] => true,
            cells => (spec.key.len() == 1) && cells.iter().any(Cell::is_empty),
        };
        let Some(column) = required_columns(spec).find(lacks) else { return true };
        let name = &spec.columns[column].name;
        let or_null = if spec.key.len() == 1 { "" } else { ", if only as `null`" };
        let help = format!("every row of {} needs it{or_null}", spec.name);
        self.yaml.refuse(node, Code::MissingColumn, format!("this row has no `{name}`"), help);
        false
    }

    fn status(&self, node: &Node) -> Option<Status> {
        self.yaml.accept(node, self.product.config.status(&self.yaml.name(node)?).cloned())
    }

    /// One cell for each value in a key column, and one cell for them all in any other.
    fn cell(&self, column: usize, node: &'a Node) -> Option<Choices> {
        let (mut cells, mut sound, values) = (Choices::new(), true, flatten(node));
        for &value in &values {
            let known = &mut self.known.borrow_mut()[column];
            let text = value.scalar().filter(|_| !value.is_null());
            if let Some(items) = text.and_then(|text| known.get(&**text)) {
                cells.extend(items.iter().cloned());
            } else {
                match self.values(column, value) {
                    Some(items) if items.is_empty() && !is_selector(value) => {
                        cells.push(Cell::default())
                    }
                    Some(items) => {
                        cells.extend(items.iter().cloned());
                        known.extend(text.map(|text| (&**text, items)));
                    }
                    None => sound = false,
                }
            }
            if cells.len() > MAX_FACTS {
                let message = "this list is over the limit of 1,000,000 values";
                let help = "look for selectors that repeat each other";
                self.yaml.refuse(node, Code::Limit, message, help);
                return None;
            }
        }
        if !sound {
            return None;
        }
        if self.spec.key.contains(&column) {
            if values.is_empty() {
                let (message, help) =
                    ("an empty list here makes no fact", "list a value, or remove the row");
                self.yaml.refuse(node, Code::MissingColumn, message, help);
            }
            return Some(cells);
        }
        if node.is_list() || is_selector(node) || cells.len() > 1 {
            let items = cells.iter().flat_map(Cell::items).cloned();
            return Some(smallvec![Cell::list(items.collect())]);
        }
        Some(cells)
    }

    /// What one written value stands for: nothing, an item, or all that a selector matches.
    fn values(&self, column: usize, node: &Node) -> Option<Choices> {
        if node.is_null() || node.scalar().is_some_and(|text| text.trim().is_empty()) {
            return Some(Choices::new());
        }
        let (yaml, spec) = (self.yaml, &self.spec.columns[column]);
        let target = match (&spec.references, &self.targets[column]) {
            (Some(_), Some(dataset)) => {
                Some(ReferencedDataset { dataset, version: &self.release.version })
            }
            (Some(name), None) => {
                let (name, Release { version, folder, .. }) = (&name.text, &**self.release);
                let message =
                    format!("`{}` refers to {name}, which {version} does not record", spec.name);
                let first_row =
                    yaml.root.get("rows").unwrap_or(&yaml.root).items().first().unwrap_or(node);
                let help = format!("add {folder}/{name}.yaml");
                yaml.refuse(first_row, Code::UnknownKey, message, help);
                return None;
            }
            (None, _) => None,
        };
        if is_selector(node) {
            let Some(target) = target else {
                let message =
                    format!("`{}` refers to no dataset, so it takes no selector", spec.name);
                let help = "name the column in `references` in book.toml";
                yaml.refuse(node, Code::WrongType, message, help);
                return None;
            };
            return target.select(yaml, node).map(Choices::from_vec);
        }
        let (item, name) = (self.item(column, node)?, node.get("name").unwrap_or(node));
        let range = self.spec.ranges.contains(&column).then(|| ranges::expand(&item.name));
        let items: Choices = match range.flatten() {
            Some(versions) => {
                let one = |name: String| Cell::one(Item { name: name.into(), ..item.clone() });
                yaml.accept(name, versions)?.into_iter().map(one).collect()
            }
            None => {
                if spec.name == "version" && self.spec.key.contains(&column) {
                    report_listed_versions(&item.name, || yaml.span(name));
                }
                smallvec![Cell::one(item)]
            }
        };
        let is_known = |cell: &Cell| {
            target.as_ref().is_none_or(|all| all.find(yaml, cell.name(), name).is_some())
        };
        items.iter().all(is_known).then_some(items)
    }

    fn item(&self, column: usize, node: &Node) -> Option<Item> {
        let yaml = self.yaml;
        if !node.is_map() {
            return Some(Item { name: yaml.name(node)?, ..Item::default() });
        }
        yaml.check_keys(node, value_fields(self.spec, column));
        let is_default = node.get("default").and_then(|it| yaml.flag(it)) == Some(true);
        let url = node.get("url").and_then(|node| {
            let url = self.prose(yaml.mapped_text(node)?.trimmed(), Form::Address);
            file::check_url(&url, yaml.span(node)).then_some(url)
        });
        let note =
            node.get("note").and_then(|node| Some(self.prose(yaml.markdown(node)?, Form::Blocks)));
        Some(Item {
            name: yaml.name(yaml.require(node, "name", "this value")?)?,
            url,
            is_url_made: false,
            note,
            is_default,
        })
    }

    /// A note or an address, with its substitutions expanded.
    fn prose(&self, mut text: Text, form: Form) -> Prose {
        if text.contains("{{") {
            text = self.product.wording.substitute(&text, self.release, &self.product.catalog());
        }
        self.yaml.prose(text, form, &self.release.version)
    }
}
