//! `tests/compat/1` is frozen: a site in the first version of the formats, and what it produced.
//! Later versions may add URLs, anchors and JSON fields, but never lose or change one.

use std::path::Path;

use serde_json::Value;

use crate::support::{Site, files_in};

/// Fails at the first thing in `old` that `new` lacks or has otherwise.
fn assert_kept(old: &Value, new: &Value, place: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => old.iter().for_each(|(key, value)| {
            let kept = new.get(key).unwrap_or_else(|| panic!("{place}/{key} is gone"));
            assert_kept(value, kept, &format!("{place}/{key}"));
        }),
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).for_each(|(old, new)| assert_kept(old, new, place))
        }
        _ => assert_eq!(old, new, "{place}"),
    }
}

#[test]
fn format_1_keeps_its_urls_anchors_and_json() {
    let site = Site::empty();
    for (path, bytes) in files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/compat/1")) {
        site.write(&path, bytes);
    }
    site.build();
    for url in site.read("expected/urls.txt").lines() {
        let (path, anchor) = url.split_once('#').map_or((url, None), |(path, id)| (path, Some(id)));
        let page = site.read(&format!("public/{path}"));
        assert!(anchor.is_none_or(|id| page.contains(&format!(" id=\"{id}\""))), "{url} is gone");
    }
    for path in site.files("expected/api").keys() {
        let (old, new) = (format!("expected/api/{path}"), format!("public/api/{path}"));
        match path.ends_with(".json") {
            true => assert_kept(&site.json(&old), &site.json(&new), path),
            false => assert_eq!(site.read(&old), site.read(&new)),
        }
    }
    let diff = site.run(&["diff", "1.0.0", "2.0.0", "--format", "json"]).ok().stdout;
    assert_kept(&site.json("expected/diff.json"), &serde_json::from_str(&diff).unwrap(), "diff");
}
