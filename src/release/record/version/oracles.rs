//! Holds the parser to those of other tools, on the versions that each of them defines.

use std::cmp::Ordering;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Version, compare_versions, order_of_versions};

/// Small numbers, so that two versions often differ only in their suffixes. PEP 440 takes `pre` for
/// `rc`, and relbook ranks it lower.
const PEP_440: &str = "v?(1!)?[01](\\.(0|1|10))?([-._]?(a|b|c|rc|RC|alpha|Beta)[-._]?(1|2|10))?\
    ([-._]?post[-._]?(1|2|10))?([-._]?dev[-._]?(1|2|10))?(\\+acme\\.(1|2|10))?";
const SEMVER: &str = "1\\.(0|9|10)\\.0(-(alpha|beta|canary|next|pre|rc|0|2|10)(\\.(1|2|10|beta|x)){0,2})?\
    (\\+build\\.(1|2|10))?";
/// With no revision, with one, and with the letters of OpenSSL.
const DEBIAN: &str = "([12]:)?1\\.(2|10)(\\.(1|2))?[fgz]?(~(alpha|beta|git|rc)(1|2|10))?\
    (-(1|2|10)(ubuntu(1|10))?(~bpo(1|2))?)?";

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

fn some(pattern: &'static str) -> impl Strategy<Value = Vec<String>> {
    prop::collection::vec(proptest::string::string_regex(pattern).unwrap(), 60)
}

/// Each two of `versions`.
fn each_two(versions: &[String]) -> impl Iterator<Item = (&str, &str)> {
    let all = versions.iter().enumerate();
    all.flat_map(|(at, a)| versions[..at].iter().map(move |b| (&**a, &**b)))
}

fn dpkg_holds(a: &str, order: Ordering, b: &str) -> bool {
    let relation = ["lt", "eq", "gt"][(order as i8 + 1) as usize];
    let status =
        std::process::Command::new("dpkg").args(["--compare-versions", a, relation, b]).status();
    status.expect("dpkg is installed").success()
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn pep_440_agrees(versions in some(PEP_440)) {
        let theirs = |text: &str| text.parse::<pep440_rs::Version>().unwrap();
        for (a, b) in each_two(&versions) {
            prop_assert_eq!(compare_versions(a, b), theirs(a).cmp(&theirs(b)), "{} {}", a, b);
            if let Ok(version) = Version::parse(a) {
                prop_assert_eq!(!version.is_final(), theirs(a).any_prerelease(), "{}", a);
            }
        }
    }

    #[test]
    fn semver_agrees(versions in some(SEMVER)) {
        let theirs = |text: &str| semver::Version::parse(text).unwrap();
        for (a, b) in each_two(&versions) {
            prop_assert_eq!(compare_versions(a, b), theirs(a).cmp(&theirs(b)), "{} {}", a, b);
            prop_assert_eq!(Version::parse(a).unwrap().is_final(), theirs(a).pre.is_empty());
        }
    }

    /// Neighbours in relbook's order are the hardest pairs, and few enough to ask a program about.
    #[test]
    #[ignore = "needs dpkg"]
    fn dpkg_agrees(mut versions in some(DEBIAN)) {
        versions.sort_by(|a, b| compare_versions(a, b));
        let orders = versions.windows(2).filter_map(|two| Some((two, order_of_versions(&two[0], &two[1])?)));
        let mut compared = 0;
        for (two, order) in orders {
            prop_assert!(dpkg_holds(&two[0], order, &two[1]), "{:?} {:?}", two, order);
            compared += 1;
        }
        prop_assert!(compared > versions.len() / 2);
    }
}
