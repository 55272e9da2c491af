use super::{CHANGES, drafted, entries, refused};
use crate::support::assert_has;

#[test]
fn any_text_reads_back_exactly() {
    let site = drafted();
    let texts = [
        "8.10",
        "true",
        "null",
        "Fixed: a leak #12",
        "`code` first",
        "--flag is new",
        "-O3 is the default",
        "- a bullet",
        "\"quoted\" \\ 'twice'",
        "two\n  - lines\n\n```\n\tcode\n```",
        "  indented\nand ended\n",
        "日本語 \u{2028} \u{7f}",
        "ends with a colon:",
    ];
    for text in texts {
        site.run(&["add", "lib", "Resolved issues", text]).ok();
    }
    let (mut found, mut expected) =
        (entries(&site), texts.map(|text| format!("lib fixed: {text}")));
    found.sort();
    expected.sort();
    assert_eq!(found, expected);
    let is_portable = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-.".contains(c);
    assert!(site.files(CHANGES).keys().all(|name| name.chars().all(is_portable)));
}

#[test]
fn the_name_of_the_file_follows_from_its_content() {
    let (one, other) = (drafted(), drafted());
    for site in [&one, &one, &other] {
        site.run(&["add", "lib", "added", "A thing."]).ok();
    }
    assert_eq!(one.files(CHANGES), other.files(CHANGES));
    one.run(&["add", "lib", "added", "A thing!"]).ok();
    assert_eq!(one.files(CHANGES).len(), 2);
}

#[test]
fn a_dash_or_the_products_name_means_the_product() {
    let site = drafted();
    site.run(&["add", "-", "added", "One."]).ok();
    site.run(&["add", "Test", "added", "Two."]).ok();
    assert_eq!(entries(&site), ["- added: One.", "- added: Two."]);
}

#[test]
fn mistakes_are_refused_with_a_hint() {
    let site = drafted();
    assert_has(&refused(&site, &["add", "lob", "added", "x"], 1).stderr, &["`lib`"]);
    assert_has(&refused(&site, &["add", "lib", "fxed", "x"], 1).stderr, &["`fixed`"]);
    assert_has(&refused(&site, &["add", "lib", "fixed", "```\nx"], 1).stderr, &["never closed"]);
}
