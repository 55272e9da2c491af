use super::starter;
use crate::support::assert_has;

#[test]
fn a_release_goes_from_bump_to_build() {
    let site = starter();
    let earlier = || ["1.0.0", "1.1.0"].map(|v| site.files(&format!("data/releases/{v}")));
    let before = earlier();
    site.write("../CHANGELOG.md", "## [2.7.0] - 2026-08-01\n### Added\n- Sparse solvers.\n");

    site.run(&["bump", "minor"]).ok();
    site.run(&["set", "Runtime=5.1.0", "MathLib=2.7.0"]).ok();
    site.run(&["add", "Runtime", "fixed", "`acmeFree` accepts null."]).ok();
    site.run(&["import", "../CHANGELOG.md", "--component", "MathLib"]).ok();
    site.replace("data/releases/1.2.0/os-support.yaml", "24.04.4", "24.04.5");
    site.run(&["check", "--drafts", "--strict"]).ok();

    for (name, bytes) in site.build().files("site") {
        let is_leaked = name.contains("1.2.0") || String::from_utf8_lossy(&bytes).contains("1.2.0");
        assert!(!is_leaked, "the draft is in {name}");
    }

    site.run(&["release", "1.2.0", "--date", "2026-08-11"]).ok();
    let page = site.build().article("releases/1.2.0.html");
    assert_has(&page, &["Acme Compute 1.2.0", "replaces 24.04.4", "Sparse solvers.", "acmeFree"]);
    assert_eq!(site.json("site/api/releases.json")["latest"], "1.2.0");
    assert_eq!(earlier(), before);
}
