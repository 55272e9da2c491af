//! Any page builds, or is reported as the author's problem.
#![no_main]

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use relbook::base::problem::Code;
use relbook::site::build::{Builder, Options};
use relbook::site::output::Memory;

static SITE: LazyLock<PathBuf> = LazyLock::new(|| {
    let memory = Some(Path::new("/dev/shm")).filter(|folder| folder.is_dir());
    let parent = memory.map_or_else(std::env::temp_dir, PathBuf::from);
    let root = parent.join(format!("relbook-fuzz-{}", std::process::id()));
    fs::create_dir_all(root.join("content")).unwrap();
    // With `llms`, the page goes through the Markdown writer too.
    let settings = "[book]\ntitle = 'Fuzz'\n[build]\nllms = true\n[markdown]\n\
        extensions = ['attrs_block', 'attrs_inline', 'deflist', 'linkify']\n";
    fs::write(root.join("book.toml"), settings).unwrap();
    // The stack that the binary gives its threads.
    rayon::ThreadPoolBuilder::new().num_threads(1).stack_size(16 << 20).build_global().unwrap();
    root
});

libfuzzer_sys::fuzz_target!(|page: &[u8]| {
    fs::write(SITE.join("content/index.md"), page).unwrap();
    let mut builder = Builder::new(&SITE, Options::new(true)).unwrap();
    let outcome = rayon::scope(|_| builder.build(&Memory::default()));
    assert!(outcome.reports.iter().all(|report| report.code != Code::Internal));
});
