//! Any changelog is read, as `import` and as `backfill` do, and its entries are written as YAML
//! that reads back exactly.
#![no_main]

use std::sync::LazyLock;

use relbook::base::files::Source;
use relbook::base::problem::{Problem, Reporter};
use relbook::edit::changelog::{
    Changelog, Entries, HistoryRequest, ImportRequest, Names, Reference, Site, Wanted,
};
use relbook::edit::yaml::entries;
use relbook::input::config::{Alias, Config};

static CONFIG: LazyLock<Config> = LazyLock::new(|| Config {
    categories: ["breaking", "added", "changed", "fixed"]
        .map(|key| (key.into(), key.into()))
        .into(),
    aliases: vec![("Chores".into(), Alias::Skip)],
    ..Config::default()
});

fn check_entries(found: &Entries) {
    entries::file(Some("lib"), &found.groups(&CONFIG)).unwrap();
}

fn check_problems(source: &Source, problems: &[Problem]) {
    let mut reporter = Reporter::new(|_| Some(source.text.clone()));
    assert!(problems.iter().all(|problem| reporter.report(problem).place.is_some()));
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(source) = Source::decode(&Default::default(), bytes) else { return };
    let changelog = Changelog::new(source);
    let components: Names = ["lib", "Runtime"].into_iter().collect();
    let works = &|reference: &Reference| reference.target.starts_with('/');
    let site = || Site { product: "Acme", config: &CONFIG, components: &components, works };
    let component = (!bytes.len().is_multiple_of(3)).then_some("lib");
    let wanted = match bytes.len() % 4 {
        0 => Wanted::Heading("Unreleased"),
        _ => Wanted::Versions { above: Some("1.0"), up_to: Some("9.0"), release: "6.2" },
    };

    let import = changelog.import(&ImportRequest { site: site(), component, wanted });
    check_problems(&changelog.source, &import.problems);
    check_entries(&import.entries);

    let components_of = &|_: Option<&_>| bytes.len().is_multiple_of(5).then(|| components.clone());
    let history = changelog.history(&HistoryRequest { site: site(), component, components_of });
    check_problems(&changelog.source, &history.problems);
    assert!(history.guesses.iter().all(|guess| changelog.source.text.is_char_boundary(guess.at)));
    let contents = history.releases.iter().map(|release| &release.content);
    for content in contents.chain([&history.unreleased]) {
        content.entries.values().for_each(|found| check_entries(&found.entries));
    }
});
