//! Each mistake is reported at the line to edit.

use crate::support::{Site, assert_has, assert_lacks};

const TABLE_PAGE: &str = "-- content/index.md --\n# Home\n\n```{datatemplate:yaml} /data/a.yaml\n:template: t.jinja\n```\n";

#[track_caller]
fn assert_error(files: &str, expected: &str) {
    let site = Site::new(files);
    assert_eq!(site.problems(&[]), [format!("error {expected}")]);
    site.run(&["build"]).exits(1);
    assert!(!site.path("site").exists());
}

#[cfg(unix)]
#[test]
fn a_symlink_that_leaves_the_site() {
    let site = Site::page("# Home\n\n```{include} ../link.md\n```\n");
    std::fs::write(site.outer.path().join("secret.md"), "secret").unwrap();
    std::os::unix::fs::symlink("../secret.md", site.path("link.md")).unwrap();
    std::os::unix::fs::symlink("../../secret.md", site.path("content/copy.txt")).unwrap();
    assert_eq!(
        site.problems(&[]),
        ["error outside-site content/copy.txt:1", "error outside-site content/index.md:3"]
    );
}

#[test]
fn an_undefined_value_in_a_template() {
    let uses = [
        "{{ data.nope }}",
        "{{ 'a' ~ data.nope }}",
        "{{ data.nope | upper }}",
        "{{ '%s' % data.nope }}",
        "{{ [data.nope] | join }}",
    ];
    for line in uses
        .into_iter()
        .chain(["{% set cell = '<' ~ data.nope %}\n{{ cell }}", "{{ data.nope.deeper }}"])
    {
        let files = format!(
            "{TABLE_PAGE}-- data/a.yaml --\na: 1\n-- templates/t.jinja --\n{{% set rows = [] %}}\n\n{line}\n"
        );
        assert_error(&files, "undefined templates/t.jinja:3");
    }
    let imported = "-- templates/t.jinja --\n{% from 'm.jinja' import m %}{{ m() }}\n-- templates/m.jinja --\n{% macro m() %}\n{{ nope }}{% endmacro %}\n";
    assert_error(
        &format!("{TABLE_PAGE}-- data/a.yaml --\n{imported}"),
        "undefined templates/m.jinja:2",
    );
    assert_error(
        "-- content/index.md --\n```{datatemplate:nodata}\nOne\n{{ nope }}\n```\n",
        "undefined content/index.md:3",
    );
}

#[test]
fn dead_links_and_anchors() {
    for link in [
        "[a](gone.md)",
        "[a](#gone)",
        "[a](index.md#gone)",
        "![a](gone.png)",
        "{doc}`gone`",
        "{ref}`gone`",
        "<a href=\"gone.html\">a</a>",
    ] {
        assert_error(
            &format!("-- content/index.md --\n# Home\n\n> Quoted\n> {link}\n"),
            "dead-link content/index.md:4",
        );
    }
}

#[test]
fn all_problems_come_in_one_run_and_each_once() {
    let site = Site::new(
        "-- data/releases/1.0/release.yaml --\ndate: 2026-01-05\n-- data/releases/1.0/components.yaml --\n\
         -- part.md --\n\n[x](gone.md)\n\
         -- content/a.md --\n```{include} ../part.md\n```\n{nope}`x`\n-- content/b.md --\n```{include} ../part.md\n```\n",
    );
    assert_eq!(
        site.problems(&[]),
        [
            "error unknown-role content/a.md:3",
            "warning empty-file data/releases/1.0/components.yaml:1",
            "error dead-link part.md:2"
        ]
    );
    insta::assert_snapshot!(site.run(&["check"]).exits(1).stderr);
}

#[test]
fn wrong_usage_exits_2_and_a_missing_site_1() {
    let site = Site::empty();
    site.run(&["bulid"]).exits(2);
    site.run(&["build", "--format", "xml"]).exits(2);
    assert_has(&site.run(&["build"]).exits(1).stderr, &["no book.toml", "relbook init"]);
}

#[test]
fn commands_find_the_site_from_a_folder_below_it() {
    let site = Site::new("");
    assert!(
        site.command(&["build"])
            .current_dir(site.path("content"))
            .output()
            .unwrap()
            .status
            .success()
    );
    assert!(site.path("site/index.html").exists());
}

#[test]
fn github_annotations_start_at_the_repository_and_keep_text_as_text() {
    let site = Site::new("-- content/a,b.md --\n\n[x](<100%\u{20}::error::gone>)\n");
    std::fs::create_dir(site.outer.path().join(".git")).unwrap();
    let run = site.run(&["check", "--format", "github"]).exits(1);
    assert_eq!(run.stdout.lines().count(), 1);
    assert!(run.stdout.starts_with("::error file=book/content/a%2Cb.md,line=2,col=6,title=dead-link::book/content/a,b.md:2:6: `100%25 ::error::gone`"), "{}", run.stdout);
    assert_lacks(&run.stderr, &["\u{1b}"]);
}
