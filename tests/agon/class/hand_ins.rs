//! Folders, files and archives, as people hand them in.

use std::{fs, path::Path};

use flate2::{Compression, write::GzEncoder};

use super::*;

/// `张三` and `作业` in GBK.
const GBK: [&[u8]; 2] = [b"\xd5\xc5\xc8\xfd", b"\xd7\xf7\xd2\xb5"];

/// A `.tar.gz` of one entry. The library's own setter would refuse a bad name.
fn tar_of(name: &str, kind: tar::EntryType, text: &str) -> Vec<u8> {
    let mut header = tar::Header::new_gnu();
    header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
    header.set_entry_type(kind);
    header.set_size(text.len() as u64);
    header.set_cksum();
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::fast()));
    archive.append(&header, text.as_bytes()).unwrap();
    archive.into_inner().unwrap().finish().unwrap()
}

fn replaced(bytes: &[u8], old: &[u8], new: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    while let Some(at) = memchr::memmem::find(&bytes, old) {
        bytes.splice(at..at + old.len(), new.iter().copied());
    }
    bytes
}

fn contents(path: &Path) -> Vec<(std::path::PathBuf, Vec<u8>)> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| contents(&entry.unwrap().path())).collect(),
        Err(_) => vec![(path.into(), fs::read(path).unwrap_or_default())],
    }
}

#[test]
#[cfg(target_os = "linux")]
fn every_hand_in_plays_or_says_why_not_and_none_is_changed() {
    let scratch = class("");
    let reads_its_file = SCRIPT.replace("while", "cat 作业.txt >&2 || exit 1\nwhile");
    let chinese = zip_of(&[("ABCD/bot", &reads_its_file), ("ABCD/ABCD.txt", "")]);
    scratch.write("in/李四.zip", replaced(&chinese, b"ABCD", GBK[1]));
    scratch.write("in/Ann Lee/bot", SCRIPT.replace('\n', "\r\n"));
    scratch.write(
        "in/bo.ZIP",
        zip_of(&[("__MACOSX/._bot", "x"), ("hw/a/bot", SCRIPT), ("report.pdf", "")]),
    );
    scratch.write("in/cy.tar.gz", tar_of("./cy/run.sh", tar::EntryType::Regular, SCRIPT));
    scratch.write("in/di_42_file/sent.zip", zip_of(&[("hw\\bot", SCRIPT)]));
    fs::write(scratch.path("in").join(agon_process::os_string(GBK[0])), SCRIPT).unwrap();
    scratch.write("in/ed/bot", SCRIPT);
    scratch.write("in/ed.zip", "not a zip");
    scratch.write("in/fay.rar", "Rar!");
    scratch.write("in/gil.pdf", "%PDF");
    scratch.write("in/hal/bot", "#!/bin/sh\necho out of luck >&2; exit 1");
    scratch.write("in/__MACOSX/._ed", "");
    fs::create_dir(scratch.path("in/ivy")).unwrap();
    let before = contents(&scratch.path("in"));

    let run = scratch.agon("run cup.toml").exits(1).says("are left out: __MACOSX");
    run.says("the name ed is taken, so `ed.zip` plays as ed.zip")
        .says("ed.zip is left out of this run: it cannot be unpacked")
        .says("fay is left out of this run: it is packed as `fay.rar`")
        .says("or Go, but only gil.pdf")
        .says("hal is left out of this run: it exited with code 1; its standard error ends with `out of luck`")
        .says("ivy is left out of this run: it is empty");
    let expected = "Ann Lee ok,bo ok,cy ok,di_42_file ok,ed ok,ed.zip no-build,fay no-build,\
                    gil no-build,hal no-start,ivy no-build,张三 ok,李四 ok";
    assert_eq!(statuses(&scratch).join(","), expected);
    assert_eq!(scratch.table("games").len(), 14);
    assert_eq!(contents(&scratch.path("in")), before);
}

#[test]
fn no_name_and_no_layout_stops_the_class() {
    let scratch = class("");
    ["baseline.sh", "bo/bot", "bo /bot"]
        .iter()
        .for_each(|name| scratch.write(&format!("in/{name}"), SCRIPT));
    let with_data = SCRIPT.replace("while", "cat weights data/book >&2 || exit 1\nwhile");
    let files =
        [("README.txt", ""), ("data/book", ""), ("code/bot", &with_data), ("code/weights", "")];
    scratch.write("in/cy.zip", zip_of(&files));
    scratch.run();
    assert_eq!(statuses(&scratch), ["baseline.sh ok", "bo ok", "bo-2 ok", "cy ok"]);
}

#[test]
fn a_failed_build_is_tried_again_with_more_time_and_changes_nothing_that_was_played() {
    let scratch = class("build_time = '100s'");
    scratch.edit("cup.toml", "build = 'auto'", "build = 'umask 22; sleep 0.2; cp source bot'");
    scratch.write("in/ann/source", SCRIPT);
    scratch.run();
    fs::remove_dir_all(scratch.path(".agon-builds")).unwrap();
    scratch.edit("cup.toml", "'100s'", "'1ms'");
    scratch.edit("cup.toml", "format =", "pairs = 2\nformat =");
    scratch
        .agon("run cup.toml")
        .exits(1)
        .says("no game can be played now")
        .says("ann is left out of this run: it does not build");
    scratch.edit("cup.toml", "'1ms'", "'100s'");
    scratch.run().says("Built ann").says("2 games to play");
}

#[test]
fn without_build_files_are_named_and_left_out() {
    let scratch = Scratch::with_event(&format!(
        "{PATIENT}{}[[engine]]\neach = 'in/*'\ncommand = './bot'",
        greedies(1)
    ));
    scratch.write("in/cy.py", "");
    scratch.agon("check cup.toml").exits(2).says("no folder fits this pattern, but only cy.py");
    crate::league::build(&scratch, "in/ann/bot", 1);
    fs::write(scratch.path("in").join(agon_process::os_string(GBK[0])), "").unwrap();
    scratch.run().says("these are not folders, and are left out: cy.py, 张三; to enter files");
}

#[test]
#[cfg(target_os = "linux")]
fn an_archive_stays_in_its_folder_and_within_its_limits() {
    let scratch = class("");
    let outside = scratch.path("outside");
    scratch.write("in/a.zip", zip_of(&[("bot", SCRIPT), ("../../../../../outside", "x")]));
    scratch.write("in/b.tgz", tar_of(outside.to_str().unwrap(), tar::EntryType::Regular, "x"));
    scratch.write("in/c.tgz", tar_of("bot", tar::EntryType::Symlink, ""));
    let names = Vec::from_iter((0..=4000).map(|number| number.to_string()));
    scratch.write("in/d.zip", zip_of(&Vec::from_iter(names.iter().map(|name| (&**name, "")))));
    scratch.write("in/e/bot", SCRIPT);
    fs::File::create(scratch.path("in/e/huge")).unwrap().set_len(257 << 20).unwrap();
    scratch.write("in/f/bot", SCRIPT.replace("while", "test -e stolen && exit 1\nwhile"));
    std::os::unix::fs::symlink(scratch.path("cup.toml"), scratch.path("in/f/stolen")).unwrap();

    let run = scratch.agon("run cup.toml").exits(1);
    assert_eq!(run.err.matches("which lies outside its folder").count(), 2, "{}", run.err);
    run.says("d is left out of this run: it is past the limit of 4000 files")
        .says("limit of 256 MiB");
    assert_eq!(
        statuses(&scratch),
        ["a no-build", "b no-build", "c no-build", "d no-build", "e no-build", "f ok"]
    );
    assert!(!outside.exists());
    assert!(build_log(&scratch, "c").contains("bot is left out"));
    assert!(build_log(&scratch, "f").contains("stolen is left out"));
}

#[test]
fn a_hand_in_is_built_and_its_dialect_found_once_for_each_change() {
    let scratch = class("");
    scratch.edit("cup.toml", "build = 'auto'", "build = 'cp source bot && echo made it'");
    ["ann", "bo"].iter().for_each(|name| scratch.write(&format!("in/{name}/source"), SCRIPT));
    scratch.agon("check cup.toml").exits(0).says("Built ann").says("bo speaks json");
    let second = scratch.run().err;
    assert!(!second.contains("Built") && !second.contains("speaks"), "{second}");
    assert!(build_log(&scratch, "ann").contains("\nmade it\n"));

    scratch.write("in/bo/source", format!("{SCRIPT}# better"));
    let refused = scratch.agon("run cup.toml").exits(2).says("Built bo").says("--replay bo");
    assert!(!refused.err.contains("ann"), "{}", refused.err);
    scratch.agon("run cup.toml --replay bo").exits(0);
    // An entry is known by its hand-in, so it may be built again.
    fs::remove_dir_all(scratch.path(".agon-builds")).unwrap();
    scratch.run().says("Built ann").says("nothing is left to play");
}

#[test]
fn a_build_is_confined_and_limited() {
    if !has_sandbox() {
        return;
    }
    let scratch = class("");
    let builds = [
        ("reads", format!("build = 'cat {}'", scratch.path("in/hangs/bot").display())),
        ("writes", format!("build = 'echo x > {}'", scratch.path("in/writes/bot").display())),
        ("hangs", "build = 'sleep 100'\nbuild_time = '0.2s'".into()),
        ("forks", "build = 'for i in $(seq 300); do sleep 100 & done; wait'".into()),
        ("fills", "build = 'truncate -s 600M a b; sleep 100'".into()),
    ];
    for (name, keys) in builds {
        scratch.write(&format!("in/{name}/bot"), SCRIPT);
        scratch.write(
            "cup.toml",
            scratch.read("cup.toml") + &format!("[[engine]]\nname = '{name}'\n{keys}\n"),
        );
    }
    scratch.agon("run cup.toml").exits(1);
    for (name, why) in [
        ("reads", "the sandbox seems to have denied it something"),
        ("writes", "the sandbox did not let it write"),
        ("hangs", "its build took more than the 200 ms"),
        ("forks", "processes and threads that it may have"),
        ("fills", "its build wrote more than"),
    ] {
        assert!(build_log(&scratch, name).contains(why), "{}", build_log(&scratch, name));
    }
    assert_eq!(scratch.read("in/writes/bot"), SCRIPT);
    assert!(scratch.processes().is_empty());
}

#[test]
fn a_missing_compiler_is_the_organisers_error() {
    let scratch = class("");
    scratch.write("in/ann.go", "package main\nfunc main() {}");
    let run =
        Running::from(scratch.program(AGON).args(["run", "cup.toml"]).env("PATH", "/nowhere"));
    run.wait().exits(2).says("ann: it needs `go`, which this machine lacks").says("build = 'auto'");
    scratch.edit("cup.toml", "build = 'auto'", "build = 'no-such-compiler ann.go'");
    scratch.agon("run cup.toml").exits(2).says("it needs `no-such-compiler`");
    assert!(!scratch.path("results").exists());
}

#[test]
fn an_entry_that_answers_in_no_dialect_is_told_of_the_one_that_it_meant() {
    let scratch = class("");
    let picky = "do\ncase $line in *legal*) echo thinking;; *) echo what >&2; exit 1;; esac\n";
    scratch.write("in/ann/bot", SCRIPT.replace("do\n", picky));
    // One dialect waits for the engine to speak first.
    scratch.edit(
        "in/ann/bot",
        "while read -r line",
        "while line=$(timeout 10 head -n 1); test -n \"$line\"",
    );
    let checked = scratch.agon("check cup.toml").exits(1);
    checked.prints(
        "It got furthest in json, where it answered `thinking`, and not a move; it must write",
    );
}

#[test]
fn any_key_can_be_set_for_one_entry() {
    let scratch =
        class("[[engine]]\nname = 'bo'\ntime = '130/move'\nmain = 'second'\nenv = { A = 1 }");
    scratch.write("in/ann/bot", SCRIPT);
    scratch.write("in/ann/old", "#!/bin/sh\nexit 1");
    scratch.write("in/bo/bot", "#!/bin/sh\nexit 1");
    scratch.write("in/bo/second", SCRIPT.replace("while", "test $A = 1 || exit 1\nwhile"));
    scratch
        .run()
        .says("ann: took bot as the program, and not old; to choose another, give it a `main`");
    let engines = crate::league::lines(&scratch, "event")[0]["engines"].take();
    let times = [1, 2].map(|at| engines[at]["build"]["time"].as_str().unwrap().to_owned());
    assert_eq!(times, ["120/move", "130/move"]);

    scratch.edit("cup.toml", "env = { A = 1 }", "read = 'nowhere'");
    scratch.agon("run cup.toml").exits(2).says("read = 'nowhere'");
    scratch.edit("cup.toml", "name = 'bo'", "name = 'bob'");
    scratch
        .agon("run cup.toml")
        .exits(2)
        .says("no hand-in is called `bob`")
        .says("did you mean `bo`?");
}

#[test]
fn each_dialect_is_found_and_one_that_cannot_play_is_only_left_out() {
    let top = PATIENT.replace("amazons-6", "amazons-8")
        + "format = 'gauntlet'\nopenings = { random_turns = 21 }\n";
    let hero = builtin("baseline", "greedy") + "hero = true\n";
    let scratch = Scratch::with_event(&format!(
        "{top}{hero}[[engine]]\neach = 'in/*'\ncommand = './bot'\nprotocol = 'auto'"
    ));
    // The built-in engines answer both `ugi` and `uci`.
    let dialects = ["botzone", "botzone-json", "cs61b", "gtp", "json", "sau", "ugi"];
    for name in dialects {
        let script = format!("exec '{AGON}' engine greedy --protocol {name}");
        scratch.install(&format!("in/{name}/bot"), &script);
    }
    let run =
        scratch.agon("run cup.toml").exits(1).says("sau speaks sau, which cannot play amazons-8");
    dialects.iter().for_each(|name| {
        assert!(run.err.contains(&format!("{name} speaks {name}.")), "{}", run.err)
    });
    assert_eq!(scratch.table("games").len(), 10);
}
