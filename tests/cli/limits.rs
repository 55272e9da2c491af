//! Past a limit the answer is an error that names it, within 1 GiB of memory.

use proptest::prelude::*;
use relbook::site::build::{Builder, Options};
use relbook::site::output::Memory;

use crate::fixture::{OS, kit};
use crate::support::{Run, Site, assert_has, seeded};

/// Linux counts reserved address space against the cap, and each thread reserves some.
fn capped_check(site: &Site) -> Run {
    if !cfg!(target_os = "linux") {
        return site.run(&["check"]);
    }
    site.run_in_shell("ulimit -v 1048576; RAYON_NUM_THREADS=2 exec \"$0\" check")
}

#[track_caller]
fn assert_limit(site: &Site, named: &str) {
    assert_has(&capped_check(site).exits(1).stderr, &["error[limit]", named]);
}

fn with_yaml(yaml: &str) -> Site {
    let site = Site::page("```{datatemplate:yaml} /data/a.yaml\n{{ data | length }}\n```");
    site.write("data/a.yaml", yaml);
    site
}

fn with_template(template: &str) -> Site {
    Site::page(&format!("````{{datatemplate:nodata}}\n{template}\n````"))
}

#[test]
fn a_file_s_size() {
    assert_limit(&Site::page(&"x".repeat((32 << 20) + 1)), "32 MiB");
}

#[test]
fn yaml_aliases_nodes_and_nesting() {
    let doubling: String =
        (1..40).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}]\n", n - 1)).collect();
    assert_limit(&with_yaml(&format!("a0: &a0 x\n{doubling}")), "2,000,000");
    assert_limit(
        &with_yaml(&format!("a: &a [{}]\nb: [{}]", "x,".repeat(9000), "*a,".repeat(9000))),
        "2,000,000",
    );
    for item in ["a,", "[[[[]]]],", "{a: b},"] {
        let items = item.repeat(30_000_000 / item.len());
        assert_limit(&with_yaml(&format!("[{items}]")), "2,000,000");
    }
    let chain: String = (1..200).map(|n| format!("a{n}: &a{n} [*a{}]\n", n - 1)).collect();
    for deep in [
        format!("a0: &a0 x\n{chain}"),
        "[".repeat(100_000),
        "- ".repeat(100_000),
        "{a: ".repeat(100_000),
        "[\"]\",".repeat(100_000),
    ] {
        assert_limit(&with_yaml(&deep), "128");
    }
}

#[test]
fn facts_in_a_dataset() {
    let (site, list) = (kit(), format!("{:?}", (0..600).collect::<Vec<_>>()));
    site.write(OS, format!("- {{gpu: [A1, A2, B1], os: {list}, version: {list}}}"));
    assert_limit(&site, "1,000,000");
}

const FOR_EVER: &str =
    "{% for a in range(99999) %}{% for b in range(99999) %}BODY{% endfor %}{% endfor %}";

#[test]
fn a_template_s_work() {
    assert_limit(&with_template(&FOR_EVER.replace("BODY", "")), "work");
    assert_limit(
        &with_template(&format!(
            "{{% set l = [] %}}{}",
            FOR_EVER.replace("BODY", "{% do l.extend(range(9999)) %}")
        )),
        "work",
    );
    assert_limit(&with_template("{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}"), "recursion");
    assert_limit(&with_template("{{ range(10 ** 10) | length }}"), "range");
    assert_limit(&with_template("{{ ([0] * 99999999) | sort | length }}"), "work");
    assert_limit(&with_template(&format!("{{{{ 1{} }}}}", "+a".repeat(100_000))), "1,000");
}

/// Comparing or indexing a text costs the same fuel whatever its length.
#[test]
fn a_template_s_work_that_fuel_does_not_count() {
    let long = "{% set s = 'x' * 9999999 %}{% set t = s[1:] ~ 'x' %}\n";
    let site =
        with_template(&format!("{long}{}", FOR_EVER.replace("BODY", "{% set same = s == t %}")));
    for (page, endless) in [
        ("filter", "{% for c in s if s[-1] != c %}{% endfor %}"),
        (
            "macro",
            "{% macro m(n) %}{% set _ = s == t and n and m(n - 1) ~ m(n - 1) %}{% endmacro %}{{ m(40) }}",
        ),
    ] {
        let markdown = format!("```{{datatemplate:nodata}}\n{long}{endless}\n```");
        site.write(&format!("content/{page}.md"), markdown);
    }
    let expected =
        ["filter", "index", "macro"].map(|page| format!("error limit content/{page}.md:3"));
    assert_eq!(site.problems(&[]), expected);
}

#[test]
fn a_template_s_text() {
    let doubling = |step: &str| {
        format!(
            "{{% set ns = namespace(s='xx') %}}{{% for i in range(99) %}}{{% set ns.s = {step} %}}{{% endfor %}}"
        )
    };
    let cases = [
        FOR_EVER.replace("BODY", &"text ".repeat(200)),
        format!(
            "{{% set captured %}}{}{{% endset %}}",
            FOR_EVER.replace("BODY", "{{ 'x' * 9999 }}")
        ),
        doubling("ns.s ~ ns.s"),
        doubling("ns.s + ns.s"),
        doubling("ns.s | replace('x', ns.s)"),
        doubling("[ns.s, ns.s] | join"),
        "{{ 'x' * 10 ** 10 }}".into(),
        "{{ 'x' | center(10 ** 10) }}".into(),
        "{{ ['x' * 999999] * 9999 }}".into(),
        "{{ (['x' * 999999] * 9999) | tojson | length }}".into(),
        "{{ (['x' * 999999] * 9999) | map('upper') | list | length }}".into(),
        "{{ '%999999999999s' % 'a' }}".into(),
        "{{ '{:>999999999999}'.format('a') }}".into(),
        "{{ [1] | batch(99999999999, 0) }}".into(),
        "{% set l = [] %}{% for i in range(999) %}{% do l.append('x' * 9999999) %}{% endfor %}"
            .into(),
    ];
    for template in cases {
        let run = capped_check(&with_template(&template));
        assert!(
            run.status == Some(1) && run.stderr.contains("error[limit]"),
            "{template}: {}",
            run.stderr
        );
    }
}

#[test]
fn a_template_s_memory() {
    let long = "{% set s = 'x' * 9999999 %}";
    let cases = [
        "{{ (0,) * 63333333 }}".into(),
        format!("{long}{{{{ ('{{0}}' * 999).format(s) }}}}"),
        format!("{long}{{{{ ('%(a)s' * 999) % {{'a': s}} }}}}"),
        "{{ dict(*('x' * 60000000)) }}".into(),
        "{{ ('x' * 60000000) | map('upper') | length }}".into(),
        format!("{long}{{{{ ((s,) * 999) | map('upper') | length }}}}"),
        format!("{long}{{{{ ({}) | length }}}}", "s | upper, ".repeat(200)),
        format!("{long}{{% macro m(s) %}}{{{{ m(s ~ 1) }}}}{{% endmacro %}}{{{{ m(s * 3) }}}}"),
        (0..200).fold(long.to_owned(), |all, n| format!("{all}{{% set v{n} = s ~ {n} %}}")),
    ];
    for template in cases {
        let run = capped_check(&with_template(&template)).exits(1);
        assert_has(&run.stderr, &["error[limit]", "memory", "content/index.md:2"]);
    }
}

#[test]
fn memory_that_grows_step_by_step_fails_only_its_own_page() {
    let site = with_template(
        "{% set l = [] %}\n{% for n in range(99) %}{% do l.append('x' * 9999999) %}{% endfor %}",
    );
    site.write("content/other.md", "[dead](gone.md)");
    assert_eq!(
        site.problems(&[]),
        ["error limit content/index.md:3", "error dead-link content/other.md:1"]
    );
    site.replace("content/index.md", "l.append", "[].append");
    assert_eq!(site.problems(&[]), ["error dead-link content/other.md:1"]);
}

#[test]
fn memory_that_is_asked_for_at_once_fails_only_its_own_page() {
    let site = Site::page("```{datatemplate:nodata}\n:template: t\n```");
    site.write("templates/t", "Text.\n{{ (0,) * 63333333 }}");
    site.write("content/other.md", "[dead](gone.md)");
    assert_eq!(
        site.problems(&[]),
        ["error dead-link content/other.md:1", "error limit templates/t:2"]
    );
}

#[test]
fn values_that_hold_themselves() {
    let nesting = |step: &str| {
        format!(
            "{{% set ns = namespace(v=0) %}}{{% for i in range(99999) %}}{{% set ns.v = {step} %}}{{% endfor %}}{{{{ ns.v }}}}"
        )
    };
    let cyclic = ["{{ l }}", "{{ l | tojson }}"]
        .map(|using| format!("{{% set l = [] %}}{{% do l.extend([l, [l]]) %}}{using}"));
    let others = [
        "{% set a, b = [], [] %}{% do a.append(a) %}{% do b.append(b) %}{{ a == b }}".into(),
        "{% set ns = namespace() %}{% set ns.me = ns %}{{ ns }}".into(),
        nesting("[ns.v]"),
        nesting("(ns.v,)"),
        nesting("namespace(a=ns.v)"),
        nesting("{'a': ns.v}"),
    ];
    for template in cyclic.into_iter().chain(others) {
        let run = capped_check(&with_template(&template));
        assert!(
            run.status == Some(1) && run.stderr.contains("error[limit]"),
            "{template}: {}",
            run.stderr
        );
    }
}

#[test]
fn a_list_that_holds_itself_is_compared_as_far_as_the_first_difference() {
    let site = with_template("{% set l = [] %}{% do l.extend([l, [l]]) %}Same: {{ l == [l, l] }}.");
    assert_has(&site.build().article("index.html"), &["Same: False."]);
}

#[test]
fn includes_and_substitutions_that_double() {
    let site = Site::page("```{include} ../p0.txt\n```");
    (0..30).for_each(|n| {
        site.write(
            &format!("p{n}.txt"),
            format!("```{{include}} ../p{}.txt\n```\n", n + 1).repeat(2),
        )
    });
    site.write("p30.txt", "");
    assert_limit(&site, "64 MiB");
    let doubling: String =
        (1..31).map(|n| format!("S{n} = \"{{{{ S{0} }}}}{{{{ S{0} }}}}\"\n", n - 1)).collect();
    site.add(&format!("-- book.toml --\n[book]\ntitle = \"T\"\n[substitutions]\nS0 = \"text\"\n{doubling}-- content/index.md --\n{{{{ S30 }}}}"));
    assert_limit(&site, "64 MiB");
}

#[test]
fn nesting() {
    let site = Site::page("```{include} ../p0.txt\n```");
    (0..40).for_each(|n| {
        site.write(&format!("p{n}.txt"), format!("```{{include}} ../p{}.txt\n```\n", n + 1))
    });
    assert_limit(&site, "32 nested");
    assert_limit(&Site::page(&":::{note}\n".repeat(100_000)), "32 nested");
    for marker in ["> ", "- ", "1. > "] {
        assert_limit(&Site::page(&(marker.repeat(100_000) + "x")), "nested quotes");
    }
}

#[test]
fn large_pages_below_the_limits_build() {
    let site = Site::page(&"## Same\n\n### Added\n\n[Up](#same)\n\n".repeat(10_000));
    site.write("content/rows.md", "```{datatemplate:nodata}\n| A | B |\n|-|-|\n{% for n in range(50000) %}| {{ n }} | x |\n{% endfor %}\n```");
    assert_has(&site.build().article("index.html"), &["id=\"same-10000-added\""]);
    assert_eq!(site.article("rows.html").matches("<tr>").count(), 50_001);
}

const PIECES: &[&str] = &[
    "\n",
    "\n\n",
    " ",
    "    ",
    "\t",
    "> ",
    "- ",
    "1. ",
    "# ",
    "```",
    "~~~",
    ":::",
    "::::",
    "---",
    "{note}",
    "{include} index.md",
    "{list-table}",
    "{csv-table}",
    "{tab-item} é",
    "{code-block}",
    "{datatemplate:nodata}",
    "{card}",
    ":a: b",
    "(é)=",
    "%",
    "{{",
    "}}",
    "{%",
    "%}",
    "{ref}",
    "`",
    "[",
    "]",
    "[^",
    "]:",
    "(",
    ")",
    "![",
    "<a id=",
    "<table>",
    ">",
    "\"",
    "|",
    "*",
    "\\",
    "&",
    "é",
    "内",
    "\0",
];

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_text_builds_without_a_panic(pages in prop::collection::vec(prop::collection::vec(prop::sample::select(PIECES), 0..40), 50)) {
        let site = Site::new("");
        for (number, pieces) in pages.iter().enumerate() {
            site.write(&format!("content/{number}.md"), pieces.concat());
        }
        let outcome = Builder::new(&site.root, Options::new(false)).unwrap().build(&Memory::default());
        prop_assert_eq!(outcome.pages, 51);
    }
}

#[test]
fn a_formula_has_a_limit() {
    let page = |terms: usize| Site::page(&format!("{{math}}`{}a`\n", "a+".repeat(terms)));
    assert_eq!(page(4_000).problems(&[]), [""; 0]);
    assert_eq!(page(5_000).problems(&[]), ["error limit content/index.md:1"]);
}
