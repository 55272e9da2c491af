//! Files as people save and type them give the same site as clean ones, or a clear message.

use std::fs;

use crate::fixture::{GPUS, OS, RELEASE, kit};
use crate::support::{Site, assert_has};

/// Has a file of every kind, with accents in each.
fn full_site() -> Site {
    let site = kit();
    site.replace("book.toml", "Notes", "Café");
    site.replace(OS, "K1", "Ké");
    site.add(
        "-- content/index.md --\n---\ndescription: Café\n---\n# Café\n\n:::{note}\n:class: wide\n- One\n- Two\n:::\n\n(label)=\n## Part\n\n\
         ```{datatemplate:csv} /data/t.csv\n:headers:\n:template: t.jinja\n```\n\n```{csv-table}\n:file: /data/t.csv\n```\n\
         -- templates/t.jinja --\n{% for row in data -%}\n| {{ row.name }} | {{ row.note }} | é |\n{% endfor %}{{ load('/data/j.json').a }}\n\
         -- data/t.csv --\nname,note\nCafé,\"a, b; c\"\nTea,1.10\n-- data/j.json --\n{\n  \"a\": \"é\"\n}\n",
    );
    site
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

type Form = fn(&str) -> Vec<u8>;

#[test]
fn encodings_and_line_ends_in_every_kind_of_file() {
    let forms: &[(&str, Form)] = &[
        ("BOM", |text| format!("\u{feff}{text}").into()),
        ("CRLF", |text| text.replace('\n', "\r\n").into()),
        ("CR", |text| text.replace('\n', "\r").into()),
        ("UTF-16LE", |text| {
            utf16(&format!("\u{feff}{}", text.replace('\n', "\r\n")), u16::to_le_bytes)
        }),
        ("UTF-16BE", |text| utf16(&format!("\u{feff}{text}"), u16::to_be_bytes)),
        ("no final newline", |text| text.trim_end().into()),
        ("trailing spaces", |text| text.replace('\n', " \n").into()),
        ("blank lines around", |text| format!("\n{text}\n\n").into()),
    ];
    let clean = full_site().build().files("site");
    for (name, form) in forms {
        let site = full_site();
        for (path, bytes) in site.files("") {
            site.write(&path, form(&String::from_utf8(bytes).unwrap()));
        }
        assert!(site.build().files("site") == clean, "{name}");
    }
}

#[test]
fn recode_mends_every_kind_of_file_in_one_run() {
    let part_utf8: Form = |text| {
        let (start, end) = text.split_at(text.rfind(|c: char| !c.is_ascii()).unwrap_or(0));
        start.bytes().chain(end.chars().map(|c| c as u8)).collect()
    };
    let forms: &[(&str, Form)] = &[
        ("windows-1252", |text| text.replace('\n', "\r\n").chars().map(|c| c as u8).collect()),
        ("cp1252", part_utf8),
        ("utf-16le", |text| utf16(text, u16::to_le_bytes)),
        ("utf-16be", |text| utf16(text, u16::to_be_bytes)),
    ];
    let clean = full_site().build().files("site");
    for (encoding, form) in forms {
        let site = full_site();
        site.write("book.toml", site.read("book.toml") + "# é é\n[lint]\nencoding = 'allow'\n");
        for (path, bytes) in site.files("") {
            site.write(&path, form(&String::from_utf8(bytes).unwrap()));
        }
        assert!(site.problems(&[])[0].starts_with("error encoding book.toml:"), "{encoding}");
        let before = site.files("");
        site.run(&["recode", encoding, "--dry-run"]).ok();
        site.run(&["recode", if *encoding == "utf-16le" { "utf-16be" } else { "utf-16le" }])
            .exits(1);
        assert!(site.files("") == before, "{encoding}");
        site.run(&["recode", encoding]).ok();
        assert_eq!(site.read("book.toml").contains('\r'), *encoding == "windows-1252");
        assert!(site.read("book.toml").contains("# é é"));
        assert!(site.build().files("site") == clean, "{encoding}");
        assert!(site.run(&["recode", encoding]).ok().stdout.starts_with("No file needs"));
    }
}

#[test]
fn a_file_in_another_encoding_is_refused_at_its_first_bad_line_until_it_is_recoded() {
    for (encoding, words) in
        [("shift_jis", "起動時の表示"), ("gbk", "修复目录"), ("cp1251", "Исправлен")]
    {
        let site = Site::new("");
        let text = format!("# Home\n\n{words}\n");
        let bytes = encoding_rs::Encoding::for_label(encoding.as_bytes()).unwrap().encode(&text).0;
        let pasted = "\nPasted — as UTF-8.\n";
        site.write("content/index.md", [&bytes, pasted.as_bytes()].concat());
        site.write("content/notes.txt", &bytes);
        site.write("templates/new-release.md", &bytes);
        assert_eq!(site.problems(&[]), ["error encoding content/index.md:3"]);
        site.run(&["recode", encoding]).ok();
        assert_eq!(site.read("content/index.md"), format!("{text}{pasted}"));
        assert_eq!(site.read("templates/new-release.md"), text);
        assert_eq!(
            site.files("content")["notes.txt"],
            *bytes,
            "a download is not the build's text"
        );
    }
}

#[test]
fn recode_mends_a_stray_nul_and_a_damaged_character() {
    let site = Site::new("");
    site.write("content/index.md", "# Home\n\nOne\0 word.\n");
    site.write(
        "content/other.md",
        [utf16("\u{feff}# Other\n", u16::to_le_bytes), vec![0, 0xD8]].concat(),
    );
    assert_eq!(
        site.problems(&[]),
        ["error encoding content/index.md:3", "error encoding content/other.md:2"]
    );
    for encoding in ["utf-8", "utf-16le"] {
        assert_has(&site.run(&["recode", encoding]).ok().stderr, &["warning[encoding]"]);
    }
    assert_eq!(site.build().read("content/index.md"), "# Home\n\nOne word.\n");
    assert_eq!(site.read("content/other.md"), "# Other\n\u{FFFD}");
}

#[test]
fn a_changelog_outside_the_site_is_refused_and_recoded_too() {
    let site = Site::new("-- data/releases/1.0/release.yaml --\ndraft: true\n");
    site.write("../NEWS.md", b"## 1.0\n\n- Caf\xE9 opens.\n");
    site.write("../sheet.xlsx", b"PK\x03\x04\x14\0");
    let import = |file| site.run(&["import", file, "--component", "-"]);
    let said = import("../NEWS.md").exits(1).stderr;
    assert!(said.contains("at line 3") && said.contains("relbook recode ENCODING FILE"), "{said}");
    assert!(import("../sheet.xlsx").exits(1).stderr.contains("is a workbook"));
    site.run(&["recode", "latin_1", "../sheet.xlsx"]).exits(1);
    site.run(&["recode", "latin_1", "../NEWS.md"]).ok();
    import("../NEWS.md").ok();
    assert!(site.run(&["notes", "1.0"]).ok().stdout.contains("Café opens."));
}

#[test]
fn other_spellings_give_the_same_site() {
    let edits = [
        (OS, "- {gpu: {", "---\n- {gpu: {"),
        (OS, "11}\n", "11}\n---\n"),
        (OS, "11}\n", "11}\n-\n...\n"),
        (OS, "[B1, B2]", "[' B1\u{a0}', \"B2\\t\"]"),
        (OS, "version: 11", "version:\t'11'"),
        (OS, "Ké", "Ke\u{301}"),
        (RELEASE, "previous: 1.0", "previous: v1.0"),
        (RELEASE, "2026-02-01", "2026/02/01"),
        (RELEASE, "2026-02-01", "1 Feb 2026"),
        (RELEASE, "2026-02-01", "2026-02-01T10:00:00Z"),
        ("data/known-issues.yaml", "found: 1.0", "found: [V1.0]"),
        ("data/releases/2.0/changes/a.yaml", "added", "Added"),
        (
            "data/t.csv",
            "name,note\nCafé,\"a, b; c\"\nTea,",
            "name;note\nCafé;\"a, b; c\"\n;\n\nTea;",
        ),
        (
            "data/t.csv",
            "name,note\nCafé,\"a, b; c\"\nTea,",
            "sep=\t\nname\tnote\nCafé\ta, b; c\nTea\t",
        ),
        ("data/t.csv", "name,note\nCafé,\"a", "name , note\nCafé, \"a"),
        ("data/j.json", "  ", "\t"),
        ("content/index.md", ":class: wide", "\t:class:\twide"),
        (RELEASE, "previous:", "stream: Main\nprevious:"),
    ];
    let clean = full_site().build().files("site");
    for (path, old, new) in edits {
        let site = full_site();
        site.replace(path, old, new);
        assert!(site.build().files("site") == clean, "{new}");
    }
    let renames = [
        (GPUS, "data/releases/2.0/gpus.yml"),
        (GPUS, "data/releases/2.0/GPUs.YAML"),
        ("data/releases/2.0", "data/releases/v2.0"),
        ("content/index.md", "content/README.md"),
        ("content/releases/2.0.md", "content/releases/2.0.MD"),
    ];
    for (old, new) in renames {
        let site = full_site();
        fs::rename(site.path(old), site.path(new)).unwrap();
        assert!(site.build().files("site") == clean, "{new}");
    }
}

#[test]
fn what_cannot_be_read_names_its_cause_and_its_cure() {
    let conflict = "<<<<<<< HEAD\n";
    let edits = [
        ("data/known-issues.yaml", "  found", "\tfound", "replace the tab"),
        ("data/known-issues.yaml", "  found", "\u{a0}\u{a0}found", "non-breaking"),
        ("data/known-issues.yaml", "It hangs", "Note: it hangs", "in quotes"),
        ("data/known-issues.yaml", "It hangs", "{{ product }}", "in quotes"),
        ("data/known-issues.yaml", "It hangs", "**It** hangs", "in quotes"),
        ("data/known-issues.yaml", "id: ", "id:\u{a0}", "non-breaking"),
        (OS, "os: Linux", "os:\u{a0}Linux", "non-breaking"),
        ("book.toml", "product ", "product\u{a0}", "non-breaking"),
        ("templates/t.jinja", "row in", "row\u{a0}in", "non-breaking"),
        ("content/index.md", "description: ", "description:\u{a0}", "non-breaking"),
        (OS, "os: Linux", "OS: Linux", "Letter case matters"),
        (OS, "11}\n", "11}\n---\n- {}\n", "more than one YAML document"),
        (RELEASE, "2026-02-01", "05/10/2026", "write 2026-10-05 or 2026-05-10"),
        ("book.toml", "\"Kit\"", "“Kit”", "straight quotes"),
        ("data/j.json", "\"é\"", "\"é\",", "no final commas"),
        ("data/t.csv", "c\"", "c", "never closed"),
        ("data/t.csv", "name,", "A title\nname,", "title above the header"),
        ("content/index.md", "Café\n---\n", "Café\n", "never closed"),
        (
            "content/releases/1.0.md",
            "```{known-issues}\n",
            "```{csv-table}\n<<<<<<< HEAD\n",
            "merge conflict",
        ),
    ];
    let conflicts = [
        OS,
        "book.toml",
        "data/j.json",
        "data/t.csv",
        "templates/t.jinja",
        "content/releases/1.0.md",
    ]
    .map(|path| (path, "", conflict, "merge conflict"));
    for (path, old, new, hint) in edits.into_iter().chain(conflicts) {
        let site = full_site();
        site.replace(path, old, new);
        assert_has(&site.run(&["build"]).exits(1).stderr, &[path, hint]);
    }
}

#[test]
fn empty_and_comment_only_files() {
    let site = kit();
    site.add("-- content/empty.md --\n-- data/breaking-changes.yaml --\n# None yet\n-- data/releases/2.0/changes/b.yaml --\n-- data/releases/2.0/changes/.gitkeep --\n");
    fs::create_dir_all(site.path("data/releases/9.0/changes")).unwrap();
    assert_has(&site.build().read("site/empty.html"), &["empty"]);
    site.write(OS, "# To do\n");
    assert_eq!(site.problems(&[]), [format!("warning empty-file {OS}:1")]);
    site.write("book.toml", "");
    assert_eq!(site.problems(&[]), ["error config book.toml:1"]);
}

#[test]
fn a_rule_at_the_top_of_a_page_is_not_front_matter() {
    let site = Site::page("---\n# Title\n\nSome text: here.\n\n---\n");
    assert_has(&site.build().article("index.html"), &["<hr>\n<h1", "Some text: here."]);
}

#[test]
fn front_matter_may_open_with_a_comment_and_code_with_a_rule() {
    let site =
        Site::page("---\n# A comment\n\ntitle: Hello\n---\n```{code-block} text\n---\na: 1\n```\n");
    assert_has(
        &site.build().article("index.html"),
        &["<h1>Hello</h1>", "<code class=\"language-text\">---\na: 1\n"],
    );
}

#[test]
fn awkward_file_names() {
    let site = Site::new(
        "-- content/index.md --\n[a](<my notes/c# é.md>) [b](my%20notes/c%23%20%C3%A9.md#top) [c](my%20notes/README.md) [d](<my notes\\\\100%.md>)\n\
         -- content/my notes/c# é.md --\n-- content/my notes/README.md --\n-- content/my notes/100%.md --\n-- content/a.md~ --\n-- content/#a.md# --\n-- content/.hidden/b.md --\n",
    );
    assert_has(
        &site.build().article("index.html"),
        &[
            "\"my%20notes/c%23%20%C3%A9.html\"",
            ".html#top\"",
            "\"my%20notes/index.html\"",
            "\"my%20notes/100%25.html\"",
        ],
    );
    assert!(
        site.files("site").keys().all(|path| !path.contains("a.md") && !path.contains("hidden"))
    );
    assert_eq!(
        site.build().files("site").keys().filter(|path| path.starts_with("my notes/")).count(),
        3
    );
}

#[test]
fn generated_names_are_valid_on_windows() {
    let site = kit();
    let long = "x".repeat(300);
    site.write("book.toml", site.read("book.toml").replace("complete = [\"gpu\"]", ""));
    site.write(GPUS, site.read(GPUS) + &format!("- gpu: [CON, com1, 'a/b:c*?.', {long}]\n"));
    let pages: Vec<String> = site.build().files("site/gpus").into_keys().collect();
    assert_eq!(
        pages[..7],
        [
            "a-b-c.html",
            "a1.html",
            "a2.html",
            "b1.html",
            "b2.html",
            "com1-page.html",
            "con-page.html"
        ]
    );
    assert!(pages[7].len() < 150);
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_differ_only_in_case_and_symlink_loops() {
    let site = Site::new("-- content/Guide.md --\n-- content/guide.md --\n");
    assert_eq!(site.problems(&[]), ["error output-clash content/guide.md:1"]);
    fs::remove_file(site.path("content/Guide.md")).unwrap();
    for (target, link) in [(".", "loop"), ("self.md", "self.md"), ("guide.md", "alias.md")] {
        std::os::unix::fs::symlink(target, site.path("content").join(link)).unwrap();
    }
    assert_eq!(
        site.problems(&[]),
        ["warning symlink content/loop:1", "error symlink content/self.md:1"]
    );
    site.write("book.toml", "[book]\ntitle = \"T\"\n[build]\nexclude = [\"self.md\"]");
    site.run(&["build"]).ok();
    assert!(site.path("site/alias.html").exists());
}
