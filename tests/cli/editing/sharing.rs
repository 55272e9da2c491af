//! An edit changes only what it is about: not another release, and not the ends of other lines.

use super::{CHANGES, COMPONENTS, drafted};

#[cfg(unix)]
#[test]
fn no_edit_reaches_a_published_release_through_a_link() {
    let published = "data/releases/1.0.0/components.yaml";
    let (set, add) = (["set", "lib=1.3.0"], ["add", "lib", "fixed", "It works."]);
    for (links, command) in [
        (&[(COMPONENTS, published)][..], &set[..]),
        (&[(published, COMPONENTS)], &set),
        (&[(published, "data/shared.yaml"), (COMPONENTS, "data/shared.yaml")], &set),
        (&[(CHANGES, "data/releases/1.0.0/changes")], &add),
    ] {
        let site = drafted();
        site.write("data/shared.yaml", site.read(published));
        site.write("data/releases/1.0.0/changes/a.yaml", "added: It starts.\n");
        for (link, target) in links {
            std::fs::remove_file(site.path(link)).ok();
            std::os::unix::fs::symlink(site.path(target), site.path(link)).unwrap();
        }
        assert!(super::refused(&site, command, 1).stderr.contains("through a symbolic link"));
    }
}

#[test]
fn a_new_line_ends_as_its_neighbour_does() {
    let (site, path) = (drafted(), "data/known-issues.yaml");
    site.write(path, "# Issues\n- id: a\r\n  title: A\r\n  found: 1.0.0\r\n# End\n");
    site.run(&["issue", "fix", "a"]).ok();
    assert_eq!(
        site.read(path),
        "# Issues\n- id: a\r\n  title: A\r\n  found: 1.0.0\r\n  fixed: 1.1.0\r\n# End\n"
    );
}

#[test]
fn a_new_file_takes_the_line_ends_of_the_settings_and_keeps_them() {
    let site = drafted();
    site.write("book.toml", "[book]\r\ntitle = \"Test\"\r\n");
    let import = |entry: &str| {
        site.write("NEWS.md", format!("## 1.2.0\n### Fixed\n- {entry}\n"));
        site.run(&["import", "NEWS.md", "--component", "lib"]).ok();
    };
    import("One.");
    for _ in 0..2 {
        site.run(&["add", "lib", "fixed", "It works."]).ok();
        site.write("book.toml", "[book]\ntitle = \"Test\"\n");
    }
    import("Two.");
    let files = site.files(CHANGES);
    assert_eq!(files.len(), 2);
    for text in files.values().map(|bytes| String::from_utf8_lossy(bytes)) {
        assert_eq!(text.matches('\n').count(), text.matches("\r\n").count(), "{text}");
        assert!(!text.contains("One."));
    }
}
