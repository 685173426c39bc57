//! What a league copies, and playing from the copies.

use std::io::Write;

use agon_process::why_no_sandbox;

use super::*;

fn kept_files(scratch: &Scratch) -> usize {
    fs::read_dir(scratch.path("results/cup/versions/files")).unwrap().count()
}

#[test]
#[cfg(unix)]
fn a_version_plays_from_its_own_files_and_each_file_is_kept_once() {
    let scratch = league_of_folders();
    let script = format!("echo played >> log; exec '{AGON}' engine random --seed $(cat data/seed)");
    for (player, seed) in [("ann", "1"), ("bo", "2")] {
        scratch.install(&format!("in/{player}/bot"), &script);
        scratch.write(&format!("in/{player}/data/seed"), seed);
    }
    scratch.run();
    scratch.write("in/ann/data/seed", "3");
    fs::remove_dir_all(scratch.path("in/bo")).unwrap();
    scratch.edit("cup.toml", "precision = 150", "precision = 80");
    scratch.run();

    assert_eq!(current(&scratch), ["ann@2"]);
    assert_eq!(Vec::from_iter(seeds_played(&scratch, &[1, 2, 3]).into_values()), [1, 3, 2]);
    assert_eq!(kept_files(&scratch), 4);
    assert!(!scratch.path("in/ann/log").exists());
    assert_eq!(fs::read_dir(scratch.path("results/cup/playing")).unwrap().count(), 0);
}

#[test]
#[cfg(unix)]
fn a_full_path_to_one_of_its_files_leads_into_the_copy() {
    let scratch = league_of_ann();
    let seed_file = scratch.path("nets/seed");
    scratch.edit("cup.toml", "./ann", &format!("./ann --net={}", seed_file.display()));
    scratch.install("ann", &format!("exec '{AGON}' engine random --seed $(cat ${{1#*=}})"));
    for seed in ["1", "2"] {
        scratch.write("nets/seed", seed);
        scratch.run();
    }
    assert_eq!(Vec::from_iter(seeds_played(&scratch, &[1, 2]).into_values()), [1, 2]);
}

#[test]
#[cfg(unix)]
fn an_interpreter_is_not_copied_and_its_upgrade_makes_no_version() {
    let scratch = league_of_ann();
    scratch.edit("cup.toml", "./ann", "tools/bin/python3 ann");
    scratch.install("tools/bin/python3", "exec sh \"$@\"");
    build(&scratch, "ann", 1);
    scratch.run();
    scratch.install("tools/bin/python3", "exec sh \"$@\" # upgraded");
    scratch.run();
    assert_eq!((current(&scratch), kept_files(&scratch)), (vec!["ann@1".into()], 1));
    build(&scratch, "ann", 2);
    scratch.run();
    assert_eq!(Vec::from_iter(seeds_played(&scratch, &[1, 2]).into_values()), [1, 2]);
}

#[test]
#[cfg(unix)]
fn a_file_that_is_not_listed_is_missed_by_check_as_by_a_run() {
    let scratch = league_of_ann();
    scratch.install("ann", ". ./library");
    build(&scratch, "library", 1);
    scratch.agon("check cup.toml").exits(1).prints("library");
    scratch.agon("run cup.toml").exits(1).says("give them in `files`");
    scratch.edit("cup.toml", "command", "files = \"library\"\ncommand");
    scratch.agon("check cup.toml").exits(0);
    scratch.run().says("New: ann@1");
}

#[test]
#[cfg(unix)]
fn a_file_that_is_open_for_writing_is_no_version_until_it_is_closed() {
    let scratch = league_of_folders();
    build(&scratch, "in/bo/bot", 2);
    scratch.install("in/ann/bot", &format!("exec '{AGON}' engine random --seed $(cat seed)"));
    let mut half = fs::File::create(scratch.path("in/ann/seed")).unwrap();
    half.write_all(b"1").unwrap();
    let mut run = scratch.start("run cup.toml --watch");
    let is_reported = |line: &serde_json::Value| {
        line["no_start"].as_str().is_some_and(|why| why.ends_with("ann/seed)"))
    };
    wait_until("it is reported", || lines(&scratch, "versions").iter().any(is_reported));
    half.write_all(b"7").unwrap();
    drop(half);
    wait_until("it has played", || has_played(&scratch, "ann@1"));
    run.signal(Signal::INT);
    run.wait().exits(130).says("ann has no version yet: it is still being written");
    assert_eq!(seeds_played(&scratch, &[1, 2, 17])["ann@1"], 17);
}

#[test]
#[cfg(unix)]
fn a_version_past_the_size_limit_is_refused_without_being_read() {
    let scratch = league_of_folders();
    build(&scratch, "in/ann/bot", 1);
    fs::File::create(scratch.path("in/ann/huge")).unwrap().set_len(1 << 40).unwrap();
    scratch.agon("run cup.toml").exits(1).says("past the limit of 1 GiB").says("huge");
}

#[test]
fn a_lost_copy_is_said_and_the_others_play_on() {
    let scratch = league_of_folders();
    for (seed, path) in (1..).zip(["in/ann/bot", "in/bo/bot"]) {
        build(&scratch, path, seed);
    }
    scratch.run();
    fs::remove_dir_all(scratch.path("results/cup/versions")).unwrap();
    build(&scratch, "in/ann/bot", 3);
    let games = scratch.journal().len();
    scratch.run().says("1 version can play no more, though the games count: ann@1");
    assert_eq!(current(&scratch), ["bo@1", "ann@2"]);
    let later = &scratch.journal()[games..];
    assert!(!later.is_empty() && later.iter().all(|game| game["white"] != "ann@1"));
}

#[test]
#[cfg(unix)]
fn a_sandboxed_version_reads_its_copy_and_gets_no_rivals_file_through_a_link() {
    let scratch = league_of_folders();
    let folder = std::path::Path::new(AGON).parent().unwrap().display();
    scratch.edit(
        "cup.toml",
        "precision",
        &format!("sandbox = true\nread = \"{folder}\"\nprecision"),
    );
    let rival = scratch.path("in/bo/bot");
    let play = format!("exec '{AGON}' engine random --seed 1");
    scratch.install("in/ann/bot", &format!("cat '{}' && exit 1; {play}", rival.display()));
    build(&scratch, "in/bo/bot", 2);
    build(&scratch, "in/cy/bot", 3);
    std::os::unix::fs::symlink(rival, scratch.path("in/cy/stolen")).unwrap();
    let run = scratch.agon("run cup.toml");
    if why_no_sandbox().is_some() {
        run.exits(2).says("cannot give a sandbox");
    } else {
        run.exits(1).says("stolen is a link to a file outside its folder");
        assert_eq!(current(&scratch), ["ann@1", "bo@1"]);
        assert!(has_played(&scratch, "ann@1"));
    }
}

#[test]
fn a_kept_version_is_a_side_of_match_and_of_play() {
    let scratch = league_of_ann();
    for seed in 1..=2 {
        build(&scratch, "ann", seed);
        scratch.run();
    }
    fs::remove_file(scratch.path(&format!("ann{SCRIPT_ENDING}"))).unwrap();
    fs::rename(scratch.path("results/cup"), scratch.path("results/moved")).unwrap();
    let flags = "--game amazons-6 --time 120/move --pairs 3 --out results/cup";
    scratch.agon(&format!("match ann@2 results/moved/ann@1 {flags}")).exits(0);
    let seeds = seeds_played(&scratch, &[1, 2]);
    assert_eq!((seeds["candidate"], seeds["baseline"]), (2, 1));
    scratch.agon("run results/cup/event.toml --out results/cup").exits(0).says("nothing is left");

    scratch.agon("play amazons-6 --against ann@1 --color black").exits(0).prints("ann@1 plays");
    scratch.agon("match results/moved/ann@9 random").exits(2).says("has no version `ann@9`");
}

#[test]
fn an_old_version_gets_the_sandbox_that_its_entry_has_now() {
    if why_no_sandbox().is_some() {
        return println!("SKIPPED: this kernel has no sandbox");
    }
    let scratch = league_of_folders();
    let folder = std::path::Path::new(AGON).parent().unwrap().display();
    scratch.write("shared/secret", "");
    let look = format!("cat '{}' && echo seen >&2", scratch.path("shared/secret").display());
    let limits =
        format!("logs = \"all\"\nsandbox = true\nread = [\"{folder}\", \"shared\"]\nprecision");
    scratch.edit("cup.toml", "precision", &limits);
    scratch.install("in/ann/bot", &format!("{look}; exec '{AGON}' engine random"));
    scratch.run();
    scratch.edit("cup.toml", ", \"shared\"", "");
    build(&scratch, "in/ann/bot", 2);
    scratch.run();
    let log = scratch.read("results/cup/logs/ann@2~ann@1~1.log");
    assert!(log.contains("Permission denied") && !log.contains("seen"), "{log}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_that_is_not_unicode_is_copied_as_it_is() {
    let scratch = league_of_folders();
    build(&scratch, "in/bo/bot", 2);
    let script = format!("exec '{AGON}' engine random --seed $(cat \"$(printf '\\340')\"*)");
    scratch.install("in/ann/bot", &script);
    fs::write(scratch.path("in/ann").join(agon_process::os_string(&[0xe0; 200])), "7").unwrap();
    scratch.run();
    assert_eq!(seeds_played(&scratch, &[1, 2, 7])["ann@1"], 7);
    assert!(!scratch.run().err.contains("warning"));
}

#[test]
#[cfg(unix)]
fn a_kept_file_that_is_cut_short_is_mended_from_an_entry_that_has_it() {
    let scratch = league_of_ann();
    build(&scratch, "ann", 1);
    scratch.run();
    let mut kept = fs::read_dir(scratch.path("results/cup/versions/files")).unwrap();
    let kept = kept.next().unwrap().unwrap().path();
    fs::write(&kept, "#!/bin/sh").unwrap();
    scratch.run();
    assert_eq!(fs::read_to_string(kept).unwrap(), scratch.read("ann"));
}

#[test]
#[cfg(unix)]
fn the_results_are_no_part_of_an_entry_and_an_uncopied_folder_is_warned_of() {
    let scratch = league_of_ann();
    build(&scratch, "ann", 1);
    scratch.edit("cup.toml", "./ann", &format!("./ann {}", scratch.path("").display()));
    scratch.run().says("is not copied, so a change there would make no new version");
    scratch.edit("cup.toml", "command", "files = \".\"\ncommand");
    assert!(!scratch.run().says("New: ann@2").err.contains("warning"));
    scratch.run();
    assert_eq!(current(&scratch), ["ann@2"]);
}
