//! The example site at the repository's root.

use std::process::Command;

use crate::support::{BINARY, Run, assert_has, assert_lacks};

fn run(args: &[&str]) -> Run {
    Run::from(
        Command::new(BINARY).args(args).current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap(),
    )
    .ok()
}

#[test]
fn it_has_no_problem() {
    assert_has(&run(&["check", "--strict"]).stderr, &["Checked"]);
}

#[test]
fn its_diff_agrees_with_the_published_notes() {
    let diff = run(&["diff", "10.0.0", "10.1.0"]).stdout;
    assert_has(
        &diff,
        &[
            "1 added, none dropped, 85 in all",
            "adds support for AMD Radeon AI PRO R9600",
            "Ubuntu 26.04.1 (kernel GA 7.0) replaces 26.04 on AMD Instinct, AMD Radeon and AMD Ryzen.",
            "Ubuntu 24.04.5 (kernel GA 6.8) replaces 24.04.4 on AMD Instinct.",
            "Ubuntu 24.04.5 (kernel HWE 7.0) replaces 24.04.4 on AMD Radeon and AMD Ryzen.",
            "13 added, none dropped",
            "from GIM 9.2.0.K to GIM 9.3.0.K",
            "3 added, 23 updated, 14 unchanged.",
            "Added: hipThreads",
            "Added: libhipcxx",
            "Added: RPP",
        ],
    );
    let systems = diff.split_once("## Operating systems").unwrap().1.split("\n## ").next().unwrap();
    assert!(systems.matches("\n- ").count() < 10 && !systems.contains("R9600,"), "{systems}");
}

#[test]
fn across_its_gap_the_diff_says_only_what_is_recorded() {
    let diff = run(&["diff", "7.1.1", "10.1.0"]).stdout;
    assert_has(&diff, &["The record has a gap", "__AMDGCN_WAVEFRONT_SIZE"]);
    assert!(!diff.contains("\n## Resolved issues"), "{diff}");
}

#[test]
fn help_has_examples_and_completions_name_the_commands() {
    let help = run(&["--help"]).stdout;
    let listed =
        help.split_once("Commands:\n").unwrap().1.lines().take_while(|line| !line.is_empty());
    let commands =
        Vec::from_iter(listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()));
    assert!(commands.contains(&"build") && commands.contains(&"export"), "{help}");
    for command in commands.into_iter().filter(|command| !["", "help"].contains(command)) {
        assert_has(&run(&[command, "--help"]).stdout, &["Example", &format!("relbook {command}")]);
    }
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert_has(&run(&["completions", shell]).stdout, &["serve", "strict"]);
    }
}

#[test]
fn its_backfilled_releases_say_what_they_lack() {
    let diff = run(&["diff", "6.2.4", "6.3.0"]).stdout;
    assert_has(
        &diff,
        &["Added: rocJPEG 0.6.0", "Dropped: ROCT-Thunk-Interface", "Not recorded for 6.3.0."],
    );
    assert_has(&run(&["diff", "6.3.3", "7.1.1"]).stdout, &["The record has a gap"]);
}

#[test]
fn a_reader_of_one_system_is_told_nothing_of_another() {
    let said = run(&["supports", "gpu=MI300X", "os=rhel 9.6"]).stdout;
    assert_has(&said, &["MI300X with RHEL 9.6 is supported", "amdgpu"]);
    assert_lacks(&said, &["Ubuntu", "WSL"]);
}
