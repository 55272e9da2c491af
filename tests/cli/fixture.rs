//! A small product with two releases, which the release tests change one line at a time.

use crate::support::Site;

pub const OS: &str = "data/releases/2.0/os.yaml";
pub const GPUS: &str = "data/releases/2.0/gpus.yaml";
pub const COMPONENTS: &str = "data/releases/2.0/components.yaml";
pub const RELEASE: &str = "data/releases/2.0/release.yaml";

const SITE: &str = r#"-- book.toml --
[book]
title = "Notes"
product = "Kit"
url = "https://example.org/kit/"

[dataset.gpus]
title = "GPUs"
columns = { family = "Family", gpu = "Device" }
key = ["gpu"]
group = ["family"]
pages = true

[dataset.os]
title = "Systems"
columns = { gpu = "Device", os = "System", version = "Version", kernel = "Kernel" }
key = ["gpu", "os", "version"]
references = { gpu = "gpus" }
complete = ["gpu"]
-- data/releases/1.0/release.yaml --
date: 2026-01-01
-- data/releases/2.0/release.yaml --
date: 2026-02-01
previous: 1.0
-- data/releases/2.0/changes/a.yaml --
component: Core
added:
  - A thing.
-- data/known-issues.yaml --
- id: hang
  title: It hangs
  found: 1.0
  affects: {gpus: [A1]}
  text: Restart it.
-- content/releases/1.0.md --
# Kit {{ release.version }}
```{known-issues}
```
-- content/releases/2.0.md --
# Kit {{ release.version }}
```{support-changes}
```
```{support-table} os
```
```{component-table}
```
```{component-changelog}
```
```{known-issues}
```
```{resolved-issues}
```
```{breaking-changes}
```
"#;

const DATA: &str = "-- data/releases/V/gpus.yaml --
- {family: Big, gpu: A1}
- {family: Big, gpu: A2}
- {family: Small, gpu: B1}
- {family: Small, gpu: B2}
-- data/releases/V/os.yaml --
- {gpu: {where: {family: Big}}, os: Linux, version: 8.10, kernel: K1}
- {gpu: [B1, B2], os: Windows, version: 11}
-- data/releases/V/components.yaml --
- {name: Core, version: V.0}
- {name: Tool, version: 5.0}
";

pub fn kit() -> Site {
    let site = Site::new(SITE);
    for version in ["1.0", "2.0"] {
        site.add(&DATA.replace('V', version));
    }
    site
}

/// Adds a draft that follows 2.0 and has its data.
pub fn add_draft(site: &Site, version: &str) {
    site.add(&DATA.replace("V.0", "2.0.0").replace('V', version));
    site.write(&format!("data/releases/{version}/release.yaml"), "draft: true\nprevious: 2.0\n");
}

pub fn append(site: &Site, path: &str, text: &str) {
    site.write(path, site.read(path) + text);
}

/// The sentences that `relbook diff 1.0 2.0` prints under a heading.
pub fn sentences(site: &Site, heading: &str) -> Vec<String> {
    let diff = site.run(&["diff", "1.0", "2.0"]).ok().stdout;
    let section =
        diff.split_once(&format!("## {heading}\n")).unwrap().1.split("\n## ").next().unwrap();
    section.lines().filter_map(|line| line.strip_prefix("- ")).map(String::from).collect()
}
