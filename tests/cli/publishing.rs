//! What is published beside the pages, what is kept back, and `check --against`.

use serde_json::json;

use crate::fixture::{GPUS, OS, RELEASE, add_draft, append, kit};
use crate::support::{Site, assert_has, assert_lacks, unpacked};

#[test]
fn json_and_csv() {
    let site = kit();
    site.replace(OS, "Windows, version: 11", "{name: Windows, url: 'https://example.org/{{ release.version }}'}, version: null, kernel: [a, b], status: preview, note: Hi");
    site.build();
    let summary = json!({"version": "2.0", "date": "2026-02-01", "stream": null, "previous": "1.0", "url": "https://example.org/kit/releases/2.0.html"});
    let list = site.json("site/api/releases.json");
    assert_eq!(
        (&list["format"], &list["latest"], &list["releases"][0]),
        (&json!(1), &json!("2.0"), &summary)
    );
    let release = site.json("site/api/releases/2.0.json");
    assert_eq!(
        release["datasets"]["os"][0],
        json!({"gpu": "A1", "os": "Linux", "version": "8.10", "kernel": "K1"})
    );
    let links = json!({"os": {"Windows": "https://example.org/2.0"}});
    assert_eq!(
        release["datasets"]["os"][2],
        json!({"gpu": "B1", "os": "Windows", "version": null, "kernel": ["a", "b"], "status": "preview", "note": "Hi", "links": links})
    );
    assert_eq!(
        release["changes"],
        json!([{"component": "Core", "category": "added", "markdown": "A thing."}])
    );
    assert_has(
        &site.read("site/api/releases/2.0/os.csv"),
        &[
            "gpu,os,version,kernel,status,note\nA1,Linux,8.10,K1,supported,\n",
            "B1,Windows,,a; b,preview,Hi\n",
        ],
    );
}

#[test]
fn a_hostile_name_stays_text_everywhere() {
    const NAME: &str = "<img src=x onerror=alert(1)> | \"A\" & =1+1 {{ x }}";
    let site = kit();
    append(&site, GPUS, &format!("- {{family: '=SUM(A1) *a* [b](c) `d`', gpu: '{NAME}'}}\n"));
    append(&site, OS, &format!("- {{gpu: '{NAME}', os: Linux, version: 1}}\n"));
    site.replace("data/known-issues.yaml", "A1", &format!("'{NAME}'"));
    site.write(
        "content/index.md",
        "```{support-table} os\n:tabs: gpu.family\n```\n```{compatibility-matrix} gpus\n```\n",
    );
    let files = site.build().files("site");
    for (path, bytes) in
        files.iter().filter(|(path, _)| path.ends_with(".html") || path.ends_with(".xml"))
    {
        assert!(!String::from_utf8_lossy(bytes).contains("<img src=x"), "{path}");
    }
    let escaped = "&lt;img src=x onerror=alert(1)&gt; | &quot;A&quot; &amp; =1+1 {{ x }}";
    assert_eq!(site.article("releases/2.0.html").matches(escaped).count(), 3);
    assert_has(&site.article("index.html"), &[escaped, "=SUM(A1) *a* [b](c) `d`"]);
    assert_has(
        &site.article("gpus/img-src-x-onerror-alert-1-a-1plus1-x.html"),
        &[&format!("{escaped}<a class=\"heading-link\"")],
    );
    assert_has(&site.read("site/feed.xml"), &[&escaped.replace('&', "&amp;")]);
    assert_eq!(site.json("site/api/releases/2.0.json")["datasets"]["gpus"][4]["gpu"], NAME);
    assert_has(
        &site.read("site/api/releases/2.0/gpus.csv"),
        &[&format!("'=SUM(A1) *a* [b](c) `d`,\"{}\"", NAME.replace('"', "\"\""))],
    );
    assert_has(
        &site.run(&["notes", "2.0"]).ok().stdout,
        &["\\<img src=x onerror=alert(1)\\> \\| "],
    );
}

#[test]
fn the_feed_sitemap_and_redirects() {
    let site = kit();
    append(&site, RELEASE, "corrections:\n  - {date: 2026-02-09, text: A slip.}\n");
    append(
        &site,
        "book.toml",
        "[redirects]\n\"old/notes\" = \"older\"\n\"older.html\" = \"releases/2.0#hang\"\n\"out/\" = \"https://example.org/?a&b\"\n",
    );
    site.build();
    assert_has(
        &site.read("site/feed.xml"),
        &["<updated>2026-02-09T00:00:00Z</updated>\n<author>", "A slip.", "<title>Kit 1.0</title>"],
    );
    assert_has(
        &site.read("site/sitemap.xml"),
        &["<loc>https://example.org/kit/releases/2.0.html</loc>", "gpus/a1.html"],
    );
    assert_has(&site.read("site/old/notes.html"), &["href=\"../releases/2.0.html#hang\""]);
    assert_has(&site.read("site/out/index.html"), &["href=\"https://example.org/?a&amp;b\""]);
    assert_has(&site.read("site/latest.html"), &["href=\"releases/2.0.html\""]);
    assert_has(&site.read("site/releases/2.0.html"), &["A slip."]);
    append(
        &site,
        "book.toml",
        "\"index\" = \"older\"\na = \"gone\"\nb = \"b\"\n\"../up\" = \"index\"\n",
    );
    assert_eq!(
        site.problems(&[]),
        [
            "error output-clash book.toml:23",
            "error dead-link book.toml:24",
            "error cycle book.toml:25",
            "error redirect book.toml:26"
        ]
    );
}

fn with_secret_draft() -> Site {
    let site = kit();
    add_draft(&site, "7.7.7");
    append(&site, "data/releases/7.7.7/gpus.yaml", "- {family: Big, gpu: Secret}\n");
    append(
        &site,
        "data/known-issues.yaml",
        "  fixed: 7.7.7\n  resolution: Secret fix.\n- {id: secret, title: Secret, found: 7.7.7, affects: {gpus: [A1]}}\n",
    );
    site.add(
        "-- data/breaking-changes.yaml --\n- {id: b, title: B, announced: 2.0, effective: 7.7.7, resolution: Secret}\n- {id: secret-2, title: Secret, announced: 7.7.7, effective: 8.0}\n\
         -- content/releases/7.7.7/index.md --\n# Secret\n[Picture](secret.png) [Plan](/plan.md)\n-- content/releases/7.7.7/secret.png --\n\
         -- content/plan.md --\n---\ndraft: true\n---\n# Secret\n-- content/index.md --\n# Home\n```{toctree}\nplan\nreleases/2.0\n```\n\
         ```{release-list}\n```\n```{changelog}\n```\n```{compatibility-matrix} gpus\n```\n```{compare}\n```\n",
    );
    site
}

#[test]
fn no_byte_of_a_draft_is_published() {
    let site = with_secret_draft();
    site.run(&["build", "--drafts"]).ok();
    assert_has(&site.read("site/api/releases/7.7.7.json"), &["Secret fix."]);
    for (path, bytes) in site.build().files("site") {
        assert_lacks(&format!("{path} {}", unpacked(&bytes)).to_lowercase(), &["7.7.7", "secret"]);
    }
    assert_has(&site.article("releases/2.0.html"), &["It hangs"]);
}

#[test]
fn a_draft_s_problems_are_shown_but_do_not_count() {
    let site = with_secret_draft();
    append(&site, "data/releases/7.7.7/os.yaml", "- {gpu: Nope, os: X, version: 1}\n");
    append(&site, "data/releases/7.7.7/release.yaml", "meta: [broken\n");
    append(&site, "content/plan.md", "[x](gone.md)\n");
    append(&site, "data/known-issues.yaml", "- {id: c, titel: C, found: 7.7.7}\n");
    let shown = site.run(&["build", "--strict"]).stderr;
    assert_has(
        &shown,
        &["`Nope`", "gone.md", "titel", "invalid YAML", "in a draft that is left out"],
    );
    site.replace("data/releases/7.7.7/release.yaml", "[broken", "{}");
    site.run(&["build", "--strict"]).ok();
    site.run(&["build", "--drafts"]).exits(1);
}

#[test]
fn a_published_page_cannot_reach_a_draft() {
    let site = with_secret_draft();
    site.write("content/a.md", "[x](plan.md)\n```{known-issues}\n:release: 7.7.7\n```\n{{ load('/data/releases/7.7.7/gpus.yaml') }}\n");
    assert_eq!(
        site.problems(&[]),
        [
            "error dead-link content/a.md:1",
            "error draft content/a.md:3",
            "error draft content/a.md:5"
        ]
    );
}

#[test]
fn against_finds_lost_pages_and_anchors() {
    let site = kit();
    site.write("content/guide.md", "# Guide\n## Install\n");
    site.build();
    assert_eq!(site.problems(&["--against", "site"]), [""; 0]);
    std::fs::rename(site.path("content/guide.md"), site.path("content/manual.md")).unwrap();
    assert_eq!(site.problems(&["--against", "site"]), ["error lost-page book.toml:1"]);
    append(&site, "book.toml", "[redirects]\nguide = \"manual\"\n");
    site.replace("content/manual.md", "Install", "Set up");
    assert_eq!(site.problems(&["--against", "site"]), ["error lost-anchor content/manual.md:1"]);
    site.replace("content/manual.md", "## Set", "(install)=\n## Set");
    assert_eq!(site.problems(&["--against", "site"]), [""; 0]);
    assert_eq!(site.problems(&["--against", "nowhere"]), ["error against -:null"]);
}

#[test]
fn against_wants_a_correction_for_a_changed_fact() {
    let site = kit();
    site.build();
    site.replace(OS, "11}", "11, note: Notes are not facts.}");
    assert_eq!(site.problems(&["--against", "site"]), [""; 0]);
    site.replace(OS, "{where: {family: Big}}, os: Linux, version: 8.10, kernel: K1", "A2, os: Linux, version: 8.10, kernel: K1}\n- {gpu: A1, os: Linux, version: 8.10, kernel: K2");
    assert_eq!(site.problems(&["--against", "site"]), [format!("error changed-fact {OS}:2")]);
    append(&site, RELEASE, "corrections: [{date: 2026-03-01, text: The kernel was wrong.}]\n");
    assert_eq!(site.problems(&["--against", "site"]), [""; 0]);
}
