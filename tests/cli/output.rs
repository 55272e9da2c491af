//! The output folder loses nothing, whatever goes wrong.

use std::collections::BTreeMap;
use std::fs;
use std::process::Stdio;

use crate::fixture::kit;
use crate::support::{Site, assert_has};

#[test]
fn the_same_input_gives_the_same_bytes() {
    assert!(kit().build().files("site") == kit().build().files("site"));
}

#[test]
fn a_failed_build_leaves_the_old_output_alone() {
    let site = Site::new("-- content/a.md --\nOld\n");
    let before = site.build().files("site");
    site.add("-- content/a.md --\nNew\n-- content/b.md --\n[x](gone.md)\n");
    site.run(&["build"]).exits(1);
    assert!(site.files("site") == before);
    assert!(!site.path("site/.relbook-staging").exists());
}

#[test]
fn only_its_own_stale_files_are_deleted_and_only_changed_ones_written() {
    let site = Site::new(
        "-- content/old/a.md --\n-- content/pic.png --\n-- site/CNAME --\n-- site/.git/HEAD --\n-- site/old/theirs.txt --\n",
    );
    site.build();
    let modified = || site.path("site/pic.png").metadata().unwrap().modified().unwrap();
    let first = modified();
    fs::remove_dir_all(site.path("content/old")).unwrap();
    let files = site.build().files("site");
    assert!(["CNAME", ".git/HEAD", "old/theirs.txt"].iter().all(|path| files.contains_key(*path)));
    assert!(!files.contains_key("old/a.html"));
    assert_eq!(modified(), first);
}

#[test]
fn a_file_can_become_a_folder_and_back() {
    let site = Site::new("-- content/x --\nfile\n");
    site.build();
    fs::remove_file(site.path("content/x")).unwrap();
    site.write("content/x/y/z", "deep");
    assert_eq!(site.build().read("site/x/y/z"), "deep");
    fs::remove_dir_all(site.path("content/x")).unwrap();
    site.write("content/x", "again");
    assert_eq!(site.build().read("site/x"), "again");
}

#[test]
fn replacing_someone_else_s_file_is_said() {
    let site = Site::new("-- site/index.html --\nTheirs\n");
    site.run(&["build", "--strict"]).exits(1);
    assert_eq!(site.read("site/index.html"), "Theirs\n");
    assert_has(&site.run(&["build"]).ok().stderr, &["warning[overwrite]", "index.html"]);
}

#[test]
fn the_output_must_be_clear_of_the_sources() {
    let site = Site::new("");
    for folder in [".", "..", "content", "content/out", "data/new/..", "static/x", "templates"] {
        assert_has(&site.run(&["build", "-d", folder]).exits(1).stderr, &["the source folder"]);
    }
    assert_eq!(site.files("").len(), 2);
}

#[test]
fn messages_name_the_output_as_it_is_typed() {
    let site = Site::new("-- site/index.html --\nTheirs\n");
    let replaced = format!(": site{}index.html is replaced", std::path::MAIN_SEPARATOR);
    assert_has(&site.run(&["build"]).ok().stderr, &[&replaced, "into site in"]);
    for folder in ["../beside", ".."] {
        let said = site.run(&["build", "-d", folder]).stderr;
        assert_has(&said, &[site.outer.path().file_name().unwrap().to_str().unwrap()]);
        assert!(!said.contains(r"\\?\"), "{said}");
    }
}

#[test]
fn two_sources_for_one_path_are_an_error() {
    let site = Site::new("-- content/a.md --\n-- static/a.html --\n");
    assert_eq!(site.problems(&[]), ["error output-clash static/a.html:1"]);
    let site = kit();
    site.write("content/latest.md", "");
    assert_eq!(site.problems(&[]), ["error output-clash content/latest.md:1"]);
}

#[cfg(unix)]
#[test]
fn neither_a_changed_manifest_nor_a_link_leads_outside_the_output() {
    let site = Site::new("-- victim/a.txt --\n-- site/.git/config --\n");
    site.build();
    std::os::unix::fs::symlink("../victim", site.path("site/link")).unwrap();
    let lines = format!(
        "../victim/a.txt\n{}\nlink/a.txt\n.git/config\n%2E%2E/victim/a.txt\nx/../../victim/a.txt\n\n.\n",
        site.path("victim/a.txt").display()
    );
    site.write("site/.relbook-manifest", site.read("site/.relbook-manifest") + &lines);
    site.build();
    assert!(site.path("victim/a.txt").exists() && site.path("site/.git/config").exists());
    site.write("content/link/a.txt", "overwritten");
    site.run(&["build"]).exits(1);
    assert_eq!(site.read("victim/a.txt"), "");
}

/// Pages that all say `word`, and one that exists only for that word.
fn write_pages(site: &Site, word: &str) {
    fs::remove_dir_all(site.path("content")).unwrap();
    site.write("content/index.md", "# Home");
    site.write(&format!("content/only/{word}.md"), word);
    (0..30).for_each(|number| {
        site.write(&format!("content/{}/{number}.md", number % 3), format!("{word} ").repeat(200))
    });
}

#[test]
fn builds_at_once_take_turns() {
    let site = Site::new("");
    write_pages(&site, "one");
    let builds: Vec<_> = (0..6)
        .map(|_| site.command(&["build", "--strict"]).stderr(Stdio::null()).spawn().unwrap())
        .collect();
    assert!(builds.into_iter().all(|mut build| build.wait().unwrap().success()));
    site.run(&["build", "-d", "alone"]).ok();
    assert!(site.files("site") == site.files("alone"));
}

/// The kills are spread over the time that a build takes, and some wait for publishing to start.
#[test]
fn a_killed_build_leaves_whole_files_that_the_next_one_cleans_up() {
    const KILLS: u32 = 40;
    let site = Site::new("");
    let mut took = std::time::Duration::ZERO;
    let states = ["one", "two"].map(|word| {
        write_pages(&site, word);
        let start = std::time::Instant::now();
        site.build();
        took = start.elapsed();
        site.files("site")
    });
    for kill in 0..KILLS {
        let word = ["one", "two"][kill as usize % 2];
        write_pages(&site, word);
        let mut build = site.command(&["build"]).stderr(Stdio::null()).spawn().unwrap();
        if kill < KILLS / 2 {
            std::thread::sleep(took * kill * 2 / KILLS);
        } else {
            let is_publishing =
                || site.read("site/.relbook-manifest").contains(&format!("only/{word}"));
            while !is_publishing() && build.try_wait().unwrap().is_none() {}
            std::thread::sleep(std::time::Duration::from_micros(u64::from(kill - KILLS / 2) * 100));
        }
        build.kill().unwrap();
        build.wait().unwrap();
        assert_recovers(&site, &states, kill as usize % 2);
    }
}

/// A site with one draft, in a folder of its own, and with a temporary folder of its own.
fn site_with_a_draft() -> Site {
    let site = Site::new("-- content/next/a.md --\n---\ndraft: true\n---\n# Unannounced\n");
    fs::create_dir(site.path("../temp")).unwrap();
    site
}

#[cfg(unix)]
#[test]
#[ignore = "needs strace"]
fn a_killed_build_leaves_no_draft_waiting_in_the_output() {
    let site = site_with_a_draft();
    let published = site.build().files("site");
    let run = |wrapper: &[String], args: &[&str]| {
        let mut build = site.command_through(wrapper, args);
        build.env("TMPDIR", site.path("../temp")).env("RAYON_NUM_THREADS", "1");
        build.output().unwrap().status
    };
    for call in ["write", "/^rename"] {
        for number in 1.. {
            let kill = crate::support::strace(call, &format!("signal=KILL:when={number}"));
            let has_ended = run(&kill, &["build", "--drafts"]).success();
            for (path, bytes) in site.files("site") {
                let is_draft = crate::support::unpacked(&bytes).contains("Unannounced");
                assert!(!(is_draft && path.starts_with(".relbook-staging")), "{path}");
            }
            assert!(run(&[], &["build"]).success());
            assert!(site.files("site") == published && site.files("../temp").is_empty());
            if has_ended {
                assert!(number > 1, "no kill reached {call}");
                break;
            }
        }
    }
}

#[test]
fn drafts_are_published_wherever_the_temporary_folder_is() {
    let site = site_with_a_draft();
    let mut folders = vec![site.path("../temp"), site.path("../missing")];
    // On Linux this is another file system, from which nothing can be renamed.
    let in_memory = tempfile::tempdir_in("/dev/shm").ok();
    folders.extend(in_memory.iter().map(|folder| folder.path().to_owned()));
    let outputs = folders.iter().map(|folder| {
        site.build();
        let mut build = site.command(&["build", "--drafts"]);
        assert!(build.env("TMPDIR", folder).output().unwrap().status.success());
        assert_eq!(fs::read_dir(folder).map_or(0, Iterator::count), 0);
        site.files("site")
    });
    let outputs: Vec<_> = outputs.collect();
    assert!(outputs[0].contains_key("next/a.html"));
    assert!(outputs.iter().all(|output| *output == outputs[0]));
}

/// Each output file is as in one of the two `states`, and the next build gives the `wanted` one.
#[track_caller]
fn assert_recovers(site: &Site, states: &[BTreeMap<String, Vec<u8>>; 2], wanted: usize) {
    for (path, bytes) in site.files("site").iter().filter(|(path, _)| !path.starts_with(".relbook"))
    {
        assert!(
            states.iter().any(|state| state.get(path) == Some(bytes)),
            "{path} is neither old nor new"
        );
    }
    assert!(site.build().files("site") == states[wanted]);
}

#[cfg(unix)]
#[test]
#[ignore = "needs strace"]
fn a_kill_or_an_error_at_any_system_call_of_a_build_loses_nothing() {
    let site = Site::new("");
    let mut turn = 0;
    // Each build replaces a file, deletes a folder, adds one, and swaps a file for a folder.
    let mut edit = || {
        turn = 1 - turn;
        fs::remove_dir_all(site.path("content")).unwrap();
        let swapped = ["content/x", "content/x/y"][turn];
        site.add(&format!(
            "-- content/index.md --\n{turn}\n-- content/{turn}/a.md --\n-- {swapped} --\n"
        ));
        turn
    };
    let mut states = [(); 2].map(|()| {
        edit();
        site.build().files("site")
    });
    states.reverse();
    let mut faults = 0;
    for call in ["flock", "/^mkdir", "write", "/^rename", "/^unlink", "?rmdir"] {
        for number in 1.. {
            let mut run = |fault: &str| {
                let (wanted, fault) = (edit(), format!("{fault}:when={number}"));
                let mut build =
                    site.command_through(&crate::support::strace(call, &fault), &["build"]);
                // On one thread, the same calls come in the same order each time.
                let status = build.env("RAYON_NUM_THREADS", "1").output().unwrap().status.code();
                assert_recovers(&site, &states, wanted);
                status
            };
            if run("signal=KILL").is_some() {
                // `?` marks a call that not every processor has.
                assert!(number > 1 || call.starts_with('?'), "no fault reached {call}");
                break;
            }
            assert!(matches!(run("error=ENOSPC"), Some(0 | 1)), "{call} {number}");
            faults += 2;
        }
    }
    println!("{faults} faults");
}

/// A limit on file size makes writes fail as a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_or_a_closed_stream_loses_nothing() {
    let site = Site::new("");
    let before = site.build().files("site");
    write_pages(&site, "one");
    assert_has(
        &site.run_in_shell("trap '' XFSZ; ulimit -f 1; exec \"$0\" build").exits(1).stderr,
        &["cannot write"],
    );
    assert!(site.files("site") == before);
    site.run_in_shell("exec \"$0\" build >&- 2>&-").ok();
    assert_has(&site.read("site/0/0.html"), &["one one"]);
    kit().run_in_shell("\"$0\" notes 2.0 | true; \"$0\" completions bash >&-").ok();
    if cfg!(target_os = "linux") {
        assert_has(
            &kit().run_in_shell("exec \"$0\" notes 2.0 >/dev/full").exits(1).stderr,
            &["cannot write to stdout"],
        );
    }
}

#[test]
fn read_only_files_are_no_obstacle() {
    let site = Site::new("-- content/pic.png --\nold\n");
    let protect = |path: &str| {
        let mut permissions = site.path(path).metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(site.path(path), permissions).unwrap();
    };
    protect("content/pic.png");
    site.build();
    assert!(!site.path("site/pic.png").metadata().unwrap().permissions().readonly());
    protect("site/index.html");
    site.write("content/index.md", "# Changed");
    assert_has(&site.build().article("index.html"), &["Changed"]);
}

#[test]
fn a_file_that_may_be_someone_s_only_copy_is_not_replaced() {
    let site = Site::new("-- docs/index.md --\nTheirs\n");
    let said = site.run(&["export", "-d", "docs", "--format", "gfm"]).exits(1).stderr;
    assert_has(&said, &["error[overwrite]"]);
    assert_eq!(site.read("docs/index.md"), "Theirs\n");
    site.build().add("-- site/a.html --\nTheirs\n-- content/a.md --\n");
    assert_has(&site.run(&["build"]).exits(1).stderr, &["error[overwrite]", "a.html"]);
    assert_eq!(site.read("site/a.html"), "Theirs\n");
}

#[cfg(target_os = "linux")]
#[test]
fn folders_that_differ_only_in_case_are_an_error() {
    let site = Site::new("-- content/Guide/a.md --\n-- content/guide/b.md --\n");
    assert_eq!(site.problems(&[]), ["error output-clash content/guide/b.md:1"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_read_only_folder_leaves_the_old_output_whole() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};

    let site = Site::new("-- content/a/old.md --\n-- content/x --\n-- content/z/z.md --\nOld\n");
    let before = site.build().files("site");
    // Root may write anywhere, unless it gives that up.
    let is_root = site.root.metadata().unwrap().uid() == 0;
    let wrapper: &[&str] = if is_root { &["setpriv", "--bounding-set=-dac_override"] } else { &[] };
    let set_mode =
        |mode| fs::set_permissions(site.path("site/z"), PermissionsExt::from_mode(mode)).unwrap();
    let fails_at = |step: &str| {
        set_mode(0o555);
        let run =
            crate::support::Run::from(site.command_through(wrapper, &["build"]).output().unwrap());
        set_mode(0o755);
        assert_has(&run.exits(1).stderr, &[step]);
        assert!(site.files("site") == before);
    };
    fs::remove_dir_all(site.path("content")).unwrap();
    site.add("-- content/index.md --\nNew\n-- content/x/y.md --\n-- content/z/z.md --\nNew\n");
    fails_at("cannot replace site/z/z.html");
    fs::remove_dir_all(site.path("content/z")).unwrap();
    fails_at("cannot delete site/z/z.html");
}
