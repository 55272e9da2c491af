//! Changelog entries: the files under a release's `changes/`.

use std::sync::Arc;

use super::affects::{self, Affects};
use super::file::{self, YamlFile};
use super::selector::{ReferencedDataset, flatten};
use crate::base::memo::report;
use crate::base::path::SitePath;
use crate::base::problem::{Code, Problem};
use crate::base::text::Text;
use crate::input::closing_references::Closing;
use crate::input::data::shape::{Field, Shape};
use crate::input::data::{Data, Node};
use crate::input::prose::{Details, Form, Home, Prose};
use crate::release::{Dataset, Entry, Parts, Product, Release, order_of_versions, same_version};

/// The keys of an entry that is written as a mapping.
pub(super) const FIELDS: &[Field] = &[
    Field::new("text", Shape::Text, "The entry, in Markdown.").needed(),
    Field::new("title", Shape::Text, "A line above the text."),
    Field::new(
        "refs",
        Shape::Many(&Shape::Text),
        "Its tickets and pull requests, such as \"#482\".",
    ),
    Field::new("by", Shape::Many(&Shape::Text), "Who made it, such as \"@ada\"."),
    Field::new("tags", Shape::Many(&Shape::Text), "Words by which readers filter the changelog."),
    Field::new("affects", Shape::Affects(&[]), "Whom it concerns."),
];

/// Reads the entries in `folder`, in the order of their files, as those of `release`.
pub(crate) fn load(product: &Product, release: &Arc<Release>, folder: &SitePath) -> Vec<Entry> {
    let help = "rename it to .yaml, or take a Markdown changelog in with `relbook import`";
    let paths = file::all_in(&product.files, folder, "entries", help);
    let components = product.components(release);
    let target = components
        .as_deref()
        .map(|dataset| ReferencedDataset { dataset, version: &release.version });
    let mut entries = Vec::new();
    let takes_version = product.config.find_category("version").is_none();
    for yaml in paths.iter().filter_map(|path| YamlFile::load(&product.files, path)) {
        let reader = EntryReader {
            product,
            release,
            components: target.as_ref(),
            yaml: &yaml,
            takes_version,
        };
        for node in yaml.root.items() {
            reader.read_mapping(node, &mut entries);
        }
        yaml.report_cuts(&yaml.root);
    }
    // Unreleased entries are for versions that no release records yet.
    if folder.inside(&release.folder).is_some() {
        check_versions(&entries, components.as_deref());
    }
    entries
}

/// Reads one file of entries.
#[derive(Clone, Copy)]
struct EntryReader<'a> {
    product: &'a Product,
    release: &'a Arc<Release>,
    components: Option<&'a ReferencedDataset<'a>>,
    yaml: &'a YamlFile,
    /// Whether `version` is the component's, which it is unless a category has that name.
    takes_version: bool,
}

impl EntryReader<'_> {
    /// Reads one component's categories.
    fn read_mapping(&self, node: &Node, out: &mut Vec<Entry>) {
        let (Self { yaml, components, takes_version, .. }, config) = (*self, &self.product.config);
        if !matches!(node.data, Data::Map(_) | Data::Null) {
            return yaml.expected(
                "categories",
                node,
                "put entries under a category, such as `added:`",
            );
        }
        let named = node.get("component");
        let component = named.and_then(|node| yaml.name(node));
        let mut known = named.is_some() == component.is_some();
        if let (Some(node), Some(name), Some(components)) = (named, &component, components) {
            known = components.find(yaml, name, node).is_some();
        }
        let version = node.get("version").filter(|_| takes_version).and_then(|node| {
            let version = yaml.name(node)?;
            if named.is_none() {
                let message = "this `version` is that of no `component`";
                yaml.refuse(
                    node,
                    Code::MissingKey,
                    message,
                    "name the component, or remove this line",
                );
            }
            Some((version, yaml.span(node)))
        });
        let autolinks = config.autolinks(self.product.position, component.as_deref());
        let home = Home { autolinks, ..yaml.home(Some(&self.release.version)) };
        let is_category = |key: &Node| match key.name() {
            "component" => false,
            "version" => !takes_version,
            name => !name.starts_with('_'),
        };
        for (key, value) in node.entries().iter().filter(|(key, _)| is_category(key)) {
            let names = config.categories.keys().map(|key| &**key).chain(["component"]);
            let found =
                config.category(key.name()).map_err(|problem| problem.suggest(key.name(), names));
            let found = yaml.accept(key, found).and_then(|at| config.categories.get_index(at));
            let Some((category, _)) = found else { continue };
            for item in value.items() {
                let affects = item.get("affects").map(|node| Arc::new(self.affects(node)));
                let markdown = match is_mapping(yaml, item) {
                    true => self.with_details(item, &home, affects.as_deref()),
                    false => self.plain(item, value.is_list(), &home),
                };
                out.extend(markdown.filter(|_| known).map(|markdown| Entry {
                    component: component.clone(),
                    category: category.clone(),
                    markdown,
                    affects,
                    version: version.clone(),
                    component_span: yaml.span(named.unwrap_or(key)),
                }));
            }
        }
    }

    /// An entry that is only text.
    fn plain(&self, item: &Node, is_in_list: bool, home: &Home) -> Option<Prose> {
        let misread = if is_in_list { self.yaml.misread_entry(item) } else { None };
        let text = misread
            .or_else(|| read_entry(self.yaml, item))
            .filter(|text| !text.trim().is_empty())?;
        let is_block = !is_in_list && (item.name().contains('\n') || starts_with_bullet(&text));
        Some(Prose::new(text, if is_block { Form::Blocks } else { Form::Bullet }, home.clone()))
    }

    /// An entry that is a mapping.
    fn with_details(&self, item: &Node, home: &Home, affects: Option<&Affects>) -> Option<Prose> {
        let yaml = self.yaml;
        yaml.check_keys(item, FIELDS);
        let node = yaml.require(item, "text", "this entry")?;
        let text = yaml.markdown(node)?;
        if text.trim().is_empty() {
            yaml.refuse(node, Code::MissingKey, "this entry's `text` is empty", "say what changed");
        }
        let names = |key| {
            let values = item.get(key).map(flatten).unwrap_or_default();
            let names =
                values.into_iter().filter(|it| !it.is_null()).filter_map(|it| yaml.name(it));
            names.filter(|name| !name.is_empty()).collect::<crate::base::IndexSet<_>>().into_iter()
        };
        let as_ticket = |name: Arc<str>| match name.bytes().all(|byte| byte.is_ascii_digit()) {
            true => format!("#{name}").into(),
            false => name,
        };
        let title =
            item.get("title").and_then(|node| yaml.title(node)).map(|title| title.trimmed());
        let title = title.filter(|title| !title.is_empty());
        let (refs, by) =
            (Vec::from_iter(names("refs").map(as_ticket)), Vec::from_iter(names("by")));
        let closing = Closing::of(&text).unwrap_or_default();
        let is_said =
            |name: &&Arc<str>| closing.refs.iter().chain(&closing.by).any(|own| **own == ***name);
        let details = Details {
            title: title.map(|title| Prose::new(title, Form::Line, home.clone())),
            credit: refs.iter().chain(&by).filter(|name| !is_said(name)).cloned().collect(),
            concerns: affects.map(|it| it.in_words(&self.product.config)).unwrap_or_default(),
            tags: names("tags").collect(),
            refs,
            by,
        };
        Some(Prose::new(
            text,
            Form::Bullet,
            Home { details: Some(Arc::new(details)), ..home.clone() },
        ))
    }

    /// A published entry may name nothing that only drafts have.
    fn affects(&self, node: &Node) -> Affects {
        let (affects, catalog) =
            (affects::read(self.product, self.yaml, node), self.product.catalog());
        let is_secret =
            self.release.hidden || self.yaml.source.path.inside(&self.release.folder).is_none();
        let known = catalog.all.iter().filter(|other| is_secret || !other.hidden);
        affects.check_keys(self.product, [self.release].into_iter().chain(known));
        if let Some(name) =
            affects.selected.iter().find(|name| !is_secret && !affects.keys.contains_key(*name))
        {
            let message = format!("this finds nothing in {name} of any published release");
            self.yaml.refuse(
                node,
                Code::UnknownKey,
                message,
                "name what the entry's own readers have",
            );
        }
        affects
    }
}

/// Whether an entry has keys of its own. `- Fixed: a leak` is a mapping only to YAML.
fn is_mapping(yaml: &YamlFile, item: &Node) -> bool {
    let is_in_braces = || yaml.source.text.get(item.range()).is_some_and(|it| it.starts_with('{'));
    let has_known_key =
        || item.keys().any(|key| FIELDS.iter().any(|field| field.key == key.name()));
    item.get("text").is_some() || ((item.entries().len() > 1 || is_in_braces()) && has_known_key())
}

/// Reports each `version` that says otherwise than the release's components, or else than the
/// component's first entry. An entry of a version's candidate is that version's too.
fn check_versions(entries: &[Entry], components: Option<&Dataset>) {
    let (mut firsts, mut checked) = (foldhash::HashMap::default(), None);
    for entry in entries {
        let Some((name, (version, span))) = entry.component.as_ref().zip(entry.version.as_ref())
        else {
            continue;
        };
        if checked.replace(span) == Some(span) {
            continue;
        }
        let recorded = components.and_then(|all| {
            let fact = all.named(name)?;
            let same = all.versions_of(fact)?.names().find(|own| same_version(own, version));
            Some((same.unwrap_or(all.version_of(fact)), &all.path))
        });
        let (shown, file) =
            recorded.unwrap_or_else(|| *firsts.entry(name).or_insert((&**version, &span.file)));
        let own = Parts::of(version);
        let agrees = same_version(shown, version)
            || order_of_versions(shown, version).is_some_and(|order| order.is_eq())
            || (own.is_prerelease() && own.bare().key() == Parts::of(shown).bare().key());
        if !agrees {
            let message = format!("{name} is at {shown} in {}, and not at {version}", file.name());
            let problem = Problem::lint(Code::EntryVersion, message).at(span.clone());
            report(problem.help("correct one, or remove this line"));
        }
    }
}

fn read_entry(yaml: &YamlFile, node: &Node) -> Option<Text> {
    let written = yaml.source.text.get(node.range()).unwrap_or_default();
    match node.data {
        Data::Null => None,
        // `- Fixed: a leak` is a mapping to YAML, and plainly a sentence to its author.
        Data::Map(_) if !written.contains('\n') && !written.starts_with('{') => {
            yaml.markdown(&Node::text(written, node.range()))
        }
        Data::Map(_) | Data::List(_) => {
            let help = "put an entry that holds `: ` in quotes, or start it with `- |` to nest a list under it";
            yaml.expected("an entry's text", node, help);
            None
        }
        _ => yaml.markdown(node),
    }
}

fn starts_with_bullet(text: &str) -> bool {
    text.starts_with("- ") || text.starts_with("* ")
}
