//! A random record, the site that it is written as, and a plain account of what it means.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::Site;

/// Each GPU's family, its first name, and the name that it may be given later.
pub const GPUS: [[&str; 3]; 4] = [
    ["Big", "Alder", "Aspen"],
    ["Big", "Birch", "Beech"],
    ["Small", "Cedar", "Cherry"],
    ["Small", "Elder", "Elm"],
];
pub const SYSTEMS: [&str; 2] = ["Comet", "Pulsar"];
/// Only a minimum reaches the last.
pub const VERSIONS: std::ops::RangeInclusive<u32> = 1..=7;
pub const RELEASES: usize = 4;

pub type Status = &'static str;

/// What a release says of one system on some GPUs.
#[derive(Clone, Debug)]
pub enum Rule {
    Nothing,
    Range(u32, u32, Status),
    /// With a version above the minimum that has another status.
    Minimum(u32, Status, Option<(u32, Status)>),
}

/// The rule of a family's selector, and perhaps another for its second GPU.
type FamilyRules = (Rule, Option<Rule>);

#[derive(Clone, Debug)]
pub struct Release {
    pub follows_a_gap: bool,
    /// `None` for a GPU that it does not list.
    pub gpus: [Option<Status>; 4],
    /// By system and family. `None` if it does not record systems.
    pub rules: Option<[[FamilyRules; 2]; 2]>,
}

#[derive(Clone, Debug)]
pub struct Record {
    pub releases: Vec<Release>,
    /// For each GPU, the release that renames it if it can.
    renamed_in: [usize; 4],
    is_complete: bool,
}

fn status() -> impl Strategy<Value = Status> {
    let plain = ["supported"; 5].into_iter();
    prop::sample::select(Vec::from_iter(plain.chain(["preview", "deprecated", "unsupported"])))
}

fn rule() -> impl Strategy<Value = Rule> {
    let exception = prop::option::of((1..3_u32, prop::sample::select(&["unsupported", "preview"])));
    prop_oneof![
        1 => Just(Rule::Nothing),
        3 => (1..4_u32, 0..4_u32, status()).prop_map(|(low, n, s)| Rule::Range(low, low + n, s)),
        3 => (1..5_u32, status(), exception).prop_map(|(low, status, exception)| {
            Rule::Minimum(low, status, exception.map(|(above, status)| (low + above, status)))
        }),
    ]
}

pub fn record() -> impl Strategy<Value = Record> {
    use prop::array::{uniform2, uniform4};
    let rules = uniform2(uniform2((rule(), prop::option::weighted(0.3, rule()))));
    let release = (
        uniform4(prop::option::weighted(0.85, status())),
        prop::option::weighted(0.85, rules),
        prop::bool::weighted(0.15),
    )
        .prop_map(|(gpus, rules, follows_a_gap)| Release { gpus, rules, follows_a_gap });
    (prop::collection::vec(release, RELEASES), uniform4(1..2 * RELEASES), any::<bool>()).prop_map(
        |(releases, renamed_in, is_complete)| Record { releases, renamed_in, is_complete },
    )
}

pub fn version_of(release: usize) -> String {
    format!("{}.0", release + 1)
}

impl Rule {
    fn status_of(&self, version: u32) -> Option<Status> {
        match *self {
            Self::Nothing => None,
            Self::Range(low, high, status) => (low..=high).contains(&version).then_some(status),
            Self::Minimum(_, _, Some((own, status))) if own == version => Some(status),
            Self::Minimum(low, status, _) => (version >= low).then_some(status),
        }
    }

    fn rows(&self, gpu: &Value, os: &str) -> Vec<Value> {
        let row = |version: String, status| json!({"gpu": gpu, "os": os, "version": version, "status": status});
        match *self {
            Self::Nothing => Vec::new(),
            Self::Range(low, high, status) if low == high => vec![row(low.to_string(), status)],
            Self::Range(low, high, status) => vec![row(format!("{low}-{high}"), status)],
            Self::Minimum(low, status, exception) => {
                let exception = exception.map(|(version, status)| row(version.to_string(), status));
                [row(format!("{low}+"), status)].into_iter().chain(exception).collect()
            }
        }
    }
}

impl Record {
    fn rename_of(&self, gpu: usize) -> Option<usize> {
        let is_listed = |release: usize| self.releases[release].gpus[gpu].is_some();
        Some(self.renamed_in[gpu]).filter(|at| {
            *at < RELEASES
                && !self.releases[*at].follows_a_gap
                && is_listed(at - 1)
                && is_listed(*at)
        })
    }

    /// What a release calls a GPU.
    pub fn name(&self, release: usize, gpu: usize) -> &'static str {
        GPUS[gpu][1 + usize::from(self.rename_of(gpu).is_some_and(|at| at <= release))]
    }

    pub fn is_ever_listed(&self, gpu: usize) -> bool {
        self.releases.iter().any(|release| release.gpus[gpu].is_some())
    }

    pub fn supports_gpu(&self, release: usize, gpu: usize) -> bool {
        self.releases[release].gpus[gpu].is_some_and(|status| status != "unsupported")
    }

    /// The status that the rows give a system on a GPU, if any does.
    pub fn status(&self, release: usize, gpu: usize, os: usize, version: u32) -> Option<Status> {
        let (shared, own) = &self.releases[release].rules.as_ref()?[os][gpu / 2];
        let status = own.as_ref().filter(|_| gpu % 2 == 1).unwrap_or(shared).status_of(version)?;
        self.releases[release].gpus[gpu]?;
        Some(if self.supports_gpu(release, gpu) { status } else { "unsupported" })
    }

    /// Whether a release supports a system on a GPU; `None` where the record cannot tell.
    pub fn supports(&self, release: usize, gpu: usize, os: usize, version: u32) -> Option<bool> {
        if !self.supports_gpu(release, gpu) {
            return Some(false);
        }
        self.releases[release].rules.as_ref()?;
        let listed = self.status(release, gpu, os, version).map(|status| status != "unsupported");
        listed.or(self.is_complete.then_some(false))
    }

    pub fn site(&self) -> Site {
        let site = Site::new("");
        let complete = if self.is_complete { "complete = ['gpu']" } else { "" };
        let settings = format!(
            "[book]\ntitle = 'Acme'\n[lint]\nincomplete = 'allow'\n\
             [dataset.gpus]\ncolumns = {{family = 'F', gpu = 'G'}}\nkey = ['gpu']\npages = true\n\
             [dataset.os]\ncolumns = {{gpu = 'G', os = 'S', version = 'V'}}\nranges = ['version']\n\
             key = ['gpu', 'os', 'version']\nreferences = {{gpu = 'gpus'}}\n{complete}"
        );
        site.write("book.toml", settings);
        for (at, release) in self.releases.iter().enumerate() {
            let write = |name: &str, value: Value| {
                site.write(
                    &format!("data/releases/{}/{name}.yaml", version_of(at)),
                    value.to_string(),
                );
            };
            let previous = at.checked_sub(1).filter(|_| !release.follows_a_gap).map(version_of);
            write("release", json!({"date": format!("2026-01-0{}", at + 1), "previous": previous}));
            write("gpus", self.gpu_rows(at).into());
            if release.rules.is_some() {
                write("os", self.system_rows(at).into());
            }
        }
        site
    }

    fn gpu_rows(&self, at: usize) -> Vec<Value> {
        let row = |gpu: usize| {
            let status = self.releases[at].gpus[gpu]?;
            let mut row =
                json!({"family": GPUS[gpu][0], "gpu": self.name(at, gpu), "status": status});
            if self.rename_of(gpu) == Some(at) {
                row["renamed-from"] = GPUS[gpu][1].into();
            }
            Some(row)
        };
        (0..GPUS.len()).filter_map(row).chain([json!({"family": "Other", "gpu": "Yew"})]).collect()
    }

    fn system_rows(&self, at: usize) -> Vec<Value> {
        let (release, mut rows) = (&self.releases[at], Vec::new());
        for (os, families) in SYSTEMS.iter().zip(release.rules.iter().flatten()) {
            // So that each version is known to the site, whatever the others have.
            rows.extend(Rule::Range(1, 7, "supported").rows(&"Yew".into(), os));
            for (family, (shared, own)) in families.iter().enumerate() {
                let [has_first, has_second] =
                    [0, 1].map(|n| release.gpus[2 * family + n].is_some());
                let (second, own) =
                    (self.name(at, 2 * family + 1), own.as_ref().filter(|_| has_second));
                let mut selector = json!({"where": {"family": GPUS[2 * family][0]}});
                if let Some(own) = own {
                    selector["except"] = json!([second]);
                    rows.extend(own.rows(&second.into(), os));
                }
                if has_first || (has_second && own.is_none()) {
                    rows.extend(shared.rows(&selector, os));
                }
            }
        }
        rows
    }
}
