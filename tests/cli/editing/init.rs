use super::{refused, starter};
use crate::support::{Site, assert_has};

#[test]
fn the_starter_builds_strictly_in_a_new_folder() {
    let site = Site::empty();
    assert_has(&site.run(&["init", "a/notes"]).ok().stdout, &["relbook serve a/notes"]);
    site.run(&["build", "a/notes", "--strict"]).ok();
    assert_eq!(site.read("a/notes/.gitignore"), "/site\n");
}

#[test]
fn nothing_is_written_if_a_file_is_in_the_way() {
    let site = Site::empty();
    site.write("content/index.md", "# Mine\n");
    assert_has(&refused(&site, &["init"], 1).stderr, &["content/index.md"]);
}

#[test]
fn a_repository_keeps_its_own_gitignore() {
    let site = Site::empty();
    site.write(".gitignore", "/target\n");
    site.run(&["init"]).ok();
    assert_eq!(site.build().read(".gitignore"), "/target\n");
}

#[test]
fn an_unfinished_site_is_finished() {
    let site = starter();
    let whole = site.files("");
    std::fs::remove_file(site.path("book.toml")).unwrap();
    std::fs::remove_dir_all(site.path("data")).unwrap();
    site.write(".data.relbook-staged/known-issues.yaml", "half");
    site.run(&["init"]).ok();
    assert_eq!(site.files(""), whole);
}

#[test]
fn a_dry_run_makes_no_folder() {
    let site = Site::empty();
    assert_has(&site.run(&["init", "notes", "--dry-run"]).ok().stdout, &["+++ b/book.toml"]);
    assert!(!site.path("notes").exists());
}
