//! Datasets as CSV, as spreadsheets save them.

use crate::support::{Site, assert_has};

const FILE: &str = "data/releases/1.0/systems.csv";

fn site() -> Site {
    Site::new(
        r#"-- book.toml --
[book]
title = "Acme"
[dataset.systems]
columns = { os = "Operating system", version = "Version", kernel = "Kernel" }
key = ["os", "version"]
-- data/releases/1.0/release.yaml --
date: 2026-01-05
"#,
    )
}

fn facts(site: &Site) -> serde_json::Value {
    site.run(&["build", "--strict"]).ok();
    site.json("site/api/releases/1.0.json")["datasets"]["systems"].clone()
}

#[test]
fn each_saved_form_gives_the_facts_of_the_yaml() {
    let site = site();
    let yaml = "data/releases/1.0/systems.yaml";
    site.write(
        yaml,
        "- {os: Comet, version: [8.10, 9], kernel: [4.18, 5.14], status: preview, note: 'A; b, \"c\".'}\n\
         - {os: '+Pulsar', version: null}\n",
    );
    let expected = facts(&site);
    assert_eq!(expected.as_array().unwrap().len(), 3);
    let exported = site.read("site/api/releases/1.0/systems.csv");
    std::fs::remove_file(site.path(yaml)).unwrap();
    let note = r#""A; b, ""c"".""#;
    for csv in [
        exported,
        format!(
            "os,version,kernel,status,note\nComet,8.10; 9,4.18; 5.14,preview,{note}\n+Pulsar\n"
        ),
        format!(
            "\u{FEFF}NOTE;Status;Operating System;VERSION;kernel\r\n{note};Preview;Comet;\"8.10; 9\";\"4.18; 5.14\"\r\n;;+Pulsar;;\r\n"
        ),
        format!(
            "Systems, by version\n\nos\tversion\tkernel\tstatus\tnote\nComet\t8.10; 9\t4.18; 5.14\tpreview\t{note}\n+Pulsar\n"
        ),
        format!(
            ";Systems;;;;;\n;;;;;;\n;os;version;kernel;status;note;\n; Comet ;\"8.10; 9\";\"4.18; 5.14\";preview;{note};\n;;;;;;\n;+Pulsar;;;;;\n"
        ),
    ] {
        site.write(FILE, &csv);
        assert_eq!(facts(&site), expected, "{csv}");
    }
}

#[test]
fn a_fault_is_named_at_its_cell() {
    let site = site();
    for (csv, expected) in [
        ("os,version,kernal\nComet,8,4\n", ["csv:1:12", "did you mean `kernel`"]),
        ("os,kernel\nComet,4\n", ["csv:1:1", "has no `version`"]),
        ("os,version,Operating system\n", ["csv:1:12", "is repeated"]),
        ("os;version\nComet;8; 9\n", ["csv:2:10", "holds the delimiter"]),
        ("os,version,\nComet,8,4\n", ["csv:2:9", "has no header"]),
        ("os,version\nComet,8\nComet,8\n", ["csv:3:1", "stated twice"]),
        ("os,version,status\nComet,8,beta\n", ["csv:2:9", "not a status"]),
        ("Comet,8\nos,version\nPulsar,1\n", ["csv:1:1", "above the header"]),
        ("os,version\n\"Comet,8\n", ["csv:2:1", "never closed"]),
        ("os,version\nComet,8;9\n", ["csv:2:7", "one value or several"]),
        ("os,version\nComet,8\n,9\n", ["csv:3:1", "may mean `Comet` again"]),
        ("os,version\nComet,8\nTotal,1\n", ["csv:3:1", "only a part of the sheet"]),
        ("os,version,kernel\n,,(Linux)\nComet,8,4\n", ["csv:2:1", "only a part of the sheet"]),
        ("os,version\nComet,8\nComet.,9\n", ["csv:3:1", "differ only in"]),
        ("os,version\nComet,8\n>>>>>>> theirs\n", ["csv:3:1", "merge conflict"]),
        ("\n,,\n", ["csv:1:1", "is empty"]),
    ] {
        site.write(FILE, csv);
        assert_has(&site.run(&["check", "--strict"]).exits(1).stderr, &expected);
    }
}
