//! Compares each small grammar with the editor's, on real code: this repository's own, or that
//! below the folder which `RELBOOK_CODE` names. Samples stand in for the languages that it lacks.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Grammar, editors_grammar, grammar};

/// Enough to judge by, and little enough for an editor's grammar.
const MOST_BYTES: usize = 150_000;

/// What the two grammars make of one language's letters and digits.
#[derive(Default)]
struct Tally {
    bytes: usize,
    /// The letters and digits that each grammar gives a colour.
    coloured: [usize; 2],
    /// How often each pair of classes was no agreement.
    differences: BTreeMap<(&'static str, &'static str), usize>,
}

const BY_ENDING: [(&str, &str); 14] = [
    (".cmake", "cmake"),
    (".cpp", "cpp"),
    (".go", "go"),
    (".java", "java"),
    (".js", "js"),
    (".json", "json"),
    (".py", "python"),
    (".rs", "rust"),
    (".sh", "bash"),
    (".toml", "toml"),
    (".ts", "ts"),
    (".yaml", "yaml"),
    (".yml", "yaml"),
    ("Dockerfile", "dockerfile"),
];

fn language_of(path: &Path) -> Option<&'static str> {
    let name = path.file_name()?.to_str()?;
    BY_ENDING.iter().find(|(ending, _)| name.ends_with(ending)).map(|(_, language)| *language)
}

/// The class of each letter and digit. Grammars differ freely on quotes and other punctuation.
fn classes(grammar: Option<Grammar>, code: &str) -> Vec<&'static str> {
    let mut classes = Vec::new();
    grammar.unwrap().split(code, |piece, class| {
        classes.extend(piece.bytes().filter(u8::is_ascii_alphanumeric).map(|_| class));
    });
    classes
}

impl Tally {
    /// They agree if both see a comment, both a string, or both code. An editor's grammar also
    /// colours escapes and placeholders within a string, and a key may be a string to it.
    fn add(&mut self, language: &str, code: &str) {
        let both = [grammar(language), editors_grammar(language)].map(|one| classes(one, code));
        for (small, editors) in both[0].iter().zip(&both[1]) {
            self.bytes += 1;
            let is_code = |class: &str| !["c", "s"].contains(&class);
            let agrees = match (*small, *editors) {
                ("s", "l") | ("a", "s") => true,
                // Python's documentation strings.
                ("s", "c") => language == "python",
                // A command within a string, as in `"$(uname)"`.
                ("s", "f") => language == "bash",
                _ => small == editors || (is_code(small) && is_code(editors)),
            };
            if !agrees {
                *self.differences.entry((small, editors)).or_default() += 1;
            }
            self.coloured[0] += usize::from(!small.is_empty());
            self.coloured[1] += usize::from(!editors.is_empty());
        }
    }
}

#[test]
fn small_grammars_find_what_the_editors_do() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let own = ["Cargo.toml", "book.toml", "package.json", "bench", "data", "src/base", "static/js"];
    let folders: Vec<PathBuf> = match std::env::var_os("RELBOOK_CODE") {
        Some(folder) => vec![folder.into()],
        None => own.map(|path| root.join(path)).into(),
    };
    let mut tallies: BTreeMap<&str, Tally> = BTreeMap::new();
    for sample in
        include_str!("../../../../tests/code-samples.md").split("\n```").skip(1).step_by(2)
    {
        let (language, code) = sample.split_once('\n').unwrap();
        tallies.entry(language).or_default().add(language, code);
    }
    let is_visible =
        |entry: &walkdir::DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    let walk = |folder| {
        walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_visible)
    };
    for entry in folders.iter().flat_map(walk).flatten() {
        let Some(language) = language_of(entry.path()) else { continue };
        let tally = tallies.entry(language).or_default();
        if tally.bytes < MOST_BYTES
            && let Ok(code) = std::fs::read_to_string(entry.path())
        {
            // An editor also colours the tags of JSDoc, which are plain comments here.
            let code = code.replace("/**", "/* ");
            tally.add(language, &code.split_inclusive('\n').take(200).collect::<String>());
        }
    }
    let mut poor: Vec<&&str> = Vec::new();
    for (language, Tally { bytes, coloured, differences }) in &tallies {
        let agreed = bytes - differences.values().sum::<usize>();
        let [agreed, small, editors] =
            [agreed, coloured[0], coloured[1]].map(|part| 100.0 * part as f64 / *bytes as f64);
        println!(
            "{language}: {bytes} letters, {agreed:.1}% agree, {small:.0}% coloured against {editors:.0}%"
        );
        println!("  differences: {differences:?}");
        poor.extend((agreed < 95.0 || small < editors / 2.0).then_some(language));
    }
    let untried = BY_ENDING.iter().filter(|(_, language)| !tallies.contains_key(language));
    assert!(
        (std::env::var_os("RELBOOK_CODE").is_some() || untried.count() == 0) && poor.is_empty(),
        "{poor:?}"
    );
}
