//! Mistakes in the releases' data, each caught at its line.

use crate::fixture::{COMPONENTS, GPUS, OS, RELEASE, append, kit};
use crate::support::assert_has;

const CHANGES: &str = "data/releases/2.0/changes/a.yaml";
const ISSUES: &str = "data/known-issues.yaml";

#[track_caller]
fn assert_found(path: &str, old: &str, new: &str, problem: &str, line: usize, hint: &str) {
    let site = kit();
    site.replace(path, old, new);
    assert_eq!(site.problems(&[]), [format!("{problem} {path}:{line}")]);
    assert_has(&site.run(&["check"]).stderr, &[hint]);
}

#[test]
fn the_fixture_is_sound() {
    kit().build();
}

#[test]
fn in_rows() {
    assert_found(OS, "B2]", "B22]", "error unknown-key", 2, "did you mean `B2`?");
    assert_found(OS, "B2]", "b2]", "error unknown-key", 2, "Letter case matters");
    assert_found(OS, "kernel", "kernal", "error unknown-column", 1, "did you mean `kernel`?");
    assert_found(
        OS,
        "11}\n",
        "11}\n- {gpu: A2, os: Linux, version: 8.10}\n",
        "error repeated-fact",
        3,
        "os.yaml:1:3",
    );
    assert_found(OS, ", version: 11", "", "error missing-column", 2, "`null`");
    assert_found(
        OS,
        "family: Big",
        "family: Bgi",
        "error empty-selector",
        1,
        "did you mean `Big`?",
    );
    assert_found(
        OS,
        "Big}",
        "Big}, except: [A1, A2]",
        "error empty-selector",
        1,
        "matches nothing",
    );
    assert_found(OS, "11}", "11, status: previw}", "error unknown-status", 2, "`preview`");
    assert_found(OS, "11}", "11, note: one, two}", "error unknown-column", 2, "holds a comma");
    assert_found(
        OS,
        "Windows",
        "{name: W, url: 'javascript:alert(1)'}",
        "error url",
        2,
        "run code",
    );
    assert_found(OS, "11}", "11, note: '{{ nope }}'}", "error undefined", 2, "nope");
    assert_found(OS, "11}", "11, note: '[x](gone.md)'}", "error dead-link", 2, "gone.md");
    assert_found(OS, "Windows", "Ｗindows", "error letter-case", 2, "spell it one way");
    assert_found(OS, "Windows", "windows", "error letter-case", 2, "spell it one way");
    assert_found(OS, "Windows", "Win\u{200b}dows", "warning invisible-character", 2, "U+200B");
    assert_found(GPUS, "B2}\n", "B2}\n- {gpu: C1}\n", "warning incomplete", 5, "os.yaml");
}

#[test]
fn in_changes() {
    assert_found(CHANGES, "Core", "Cor", "error unknown-key", 1, "did you mean `Core`?");
    assert_found(CHANGES, "added", "adedd", "error unknown-category", 2, "did you mean `added`?");
    assert_found(
        CHANGES,
        "A thing.",
        "|\n    One.\n\n    [x](gone.md)",
        "error dead-link",
        6,
        "gone.md",
    );
    assert_found(
        CHANGES,
        "A thing.",
        "|\n    ```\n    open",
        "error unclosed-fence",
        4,
        "close it",
    );
    assert_found(CHANGES, "A thing.", "Fixes #12 too", "error yaml", 3, "in quotes");
    assert_found(CHANGES, "A thing.", "`f` works", "error yaml", 3, "in quotes");
}

#[test]
fn in_the_tree_of_releases() {
    assert_found(RELEASE, "1.0", "1.9", "error unknown-release", 2, "`1.0`");
    assert_found(RELEASE, "previous: 1.0", "previous: 2.0", "error previous-cycle", 2, "2.0 → 2.0");
    assert_found(
        "data/releases/1.0/release.yaml",
        "\n",
        "\nprevious: 2.0\n",
        "error previous-cycle",
        2,
        "1.0 → 2.0 → 1.0",
    );
    assert_found(RELEASE, "2026-02-01", "01/02/2026", "error date", 1, "ambiguous");
    assert_found(RELEASE, "date: 2026-02-01\n", "", "error missing-key", 1, "date");
    assert_found(RELEASE, "previous", "prevous", "error unknown-key", 2, "`previous`");
    assert_found(RELEASE, "1.0\n", "1.0\npage: gone\n", "error missing-file", 3, "gone");
    assert_found(COMPONENTS, "5.0", "4.10", "warning downgrade", 2, "`note`");
}

#[test]
fn in_notices() {
    assert_found(
        ISSUES,
        "found: 1.0",
        "found: 2.0\n  fixed: 1.0",
        "error notice-order",
        4,
        "does not come after",
    );
    assert_found(
        ISSUES,
        "found: 1.0",
        "found: 1.0\n  fixed: 3.0",
        "error unknown-release",
        4,
        "3.0",
    );
    assert_found(ISSUES, "A1", "A11", "error unknown-key", 4, "did you mean `A1`?");
    assert_found(
        ISSUES,
        "it.\n",
        "it.\n- {id: hang, title: Again, found: 1.0}\n",
        "error notice-id",
        6,
        "written once",
    );
}

#[test]
fn a_broken_release_file_is_not_blamed_on_the_notices() {
    let site = kit();
    append(&site, ISSUES, "  fixed: 2.0\n");
    site.replace(RELEASE, "previous: 1.0", "previous: [1.0");
    assert_eq!(site.problems(&[]), [format!("error yaml {RELEASE}:2")]);
}

#[test]
fn in_directives() {
    let page = "content/releases/2.0.md";
    assert_found(page, "table} os", "table} oss", "error unknown-dataset", 4, "did you mean `os`?");
    assert_found(
        page,
        "table} os",
        "table} os\n:columns: os, gpu.famly",
        "error unknown-column",
        5,
        "`family`",
    );
    assert_found(
        page,
        "table} os",
        "table} os\n:colums: os",
        "error unknown-option",
        5,
        "`columns`",
    );
    assert_found(
        page,
        "table} os",
        "table} os\n:release: 9",
        "error unknown-release",
        5,
        "no release `9`",
    );
    assert_found(page, "table} os", "table} os\n:where: os=Linus", "error option", 5, "`Linux`");
    assert_found(
        "book.toml",
        "complete",
        "phrase = \"{{ sistem }}\"\ncomplete",
        "error undefined",
        18,
        "os, version",
    );
}
