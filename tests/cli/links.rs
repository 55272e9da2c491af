//! Links and navigation.

use crate::support::{Site, assert_has};

const NAV_LAYOUT: &str = "-- templates/page.html --\n{% for item in nav recursive %}{{ item.title }}{{ '*' if item.current }}\
    {% if item.children %}({{ loop(item.children) }}){% endif %} {% endfor %}| {{ previous and previous.title }} {{ next and next.title }}\n";

fn targets(html: &str) -> Vec<&str> {
    html.split("<a href=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect()
}

#[test]
fn every_spelling_of_a_link_becomes_a_relative_url() {
    let site = Site::new(
        "-- book.toml --\n[book]\ntitle = \"T\"\n[projects]\nhip = \"https://example.org/hip\"\n\
         -- content/a/b.md --\n# Bee\n(My_Label)=\n## HIP (7.16.0)\n-- content/a/index.md --\n-- static/logo.svg --\n\
         -- content/c/d.md --\n## Own\n[1](../a/b.md) [2](../a/b) [3](/a/b.html#hip-7160) [4](#my_label) [5](my_label) [6](own)\n\
         [7](/a/) [8](/logo.svg) {doc}`/a/b` {ref}`My_Label` {doc}`I <hip:install/index>` [](../a/b.md?q=1#hip-7-16-0)\n\
         <a href=\"/a/b.md\">raw</a> [9](mailto:a@example.org)\n",
    );
    let page = site.build().article("c/d.html");
    let expected = "../a/b.html ../a/b.html ../a/b.html#hip-7-16-0 ../a/b.html#my-label ../a/b.html#my-label #own ../a/index.html ../logo.svg \
        ../a/b.html ../a/b.html#my-label https://example.org/hip/install/index.html ../a/b.html?q=1#hip-7-16-0 ../a/b.html mailto:a@example.org";
    assert_eq!(targets(&page).join(" "), expected);
    assert_has(
        &page,
        &[">Bee</a>", "#my-label\">HIP (7.16.0)</a>", "#hip-7-16-0\">HIP (7.16.0)</a>"],
    );
}

#[test]
fn a_download_publishes_a_file_from_outside_the_pages() {
    let site = Site::new(
        "-- content/index.md --\n{download}`Data </data/a.yaml>`\n-- data/a.yaml --\na: 1\n",
    );
    assert_has(&site.build().article("index.html"), &["href=\"_downloads/data/a.yaml\""]);
    assert_eq!(site.read("site/_downloads/data/a.yaml"), "a: 1\n");
}

#[test]
fn a_label_on_two_pages_is_a_warning() {
    let site = Site::new("-- content/a.md --\n(x)=\n# A\n-- content/b.md --\n\n(x)=\n# B\n");
    assert_eq!(site.problems(&[]), ["warning repeated-label content/b.md:2"]);
}

#[test]
fn folders_give_the_navigation() {
    let site = Site::new(&format!(
        "{NAV_LAYOUT}-- content/p10.md --\n-- content/p9.md --\n-- content/z.md --\n---\nweight: 1\n---\n\
         -- content/releases/index.md --\n# All\n-- content/releases/7.11.0.md --\n-- content/releases/10.0.0/index.md --\n# Ten\n\
         -- content/releases/7.2.0.md --\n-- content/how-to/a.md --\n"
    ));
    for version in ["7.11.0", "10.0.0", "7.2.0"] {
        site.write(&format!("data/releases/{version}/release.yaml"), "date: 2026-01-01\n");
    }
    assert_eq!(
        site.build().read("site/releases/7.11.0.html"),
        "Home z How to p9 p10 All(Ten 7.11.0* 7.2.0 ) | Ten 7.2.0"
    );
}

#[test]
fn toctrees_give_the_navigation_where_the_root_has_one() {
    let site = Site::new(&format!(
        "{NAV_LAYOUT}-- content/index.md --\n# Home\n```{{toctree}}\nz\nNamed <a/index>\nOut <https://example.org>\n```\n-- content/z.md --\n-- content/orphan.md --\n\
         -- content/a/index.md --\n```{{toctree}}\n:glob:\n:hidden:\n*\n/index\n```\n-- content/a/x10.md --\n-- content/a/x2.md --\n"
    ));
    assert_eq!(site.build().read("site/a/x2.html"), "Home z Named(x2* x10 Home ) Out | Named x10");
    site.replace("content/index.md", "\nz\n", "\ngone\n");
    assert_eq!(site.problems(&[]), ["error dead-link content/index.md:3"]);
}

#[test]
fn a_page_lists_at_most_fifty_siblings_and_a_way_to_the_rest() {
    let site = Site::new(NAV_LAYOUT);
    (0..200).for_each(|number| site.write(&format!("content/p{number}.md"), ""));
    let nav = site.build().read("site/p100.html");
    assert_eq!(nav.split('|').next().unwrap().split_whitespace().count(), 52);
    assert!(nav.starts_with("p74 p75 "), "{nav}");
}
