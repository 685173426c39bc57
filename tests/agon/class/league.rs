//! A class that hands in again and again.

use std::fs;

use super::*;
use crate::league::{current, has_played};

#[test]
fn a_hand_in_that_does_not_build_leaves_the_last_good_one_playing() {
    let scratch = class("[[engine]]\nname = 'cy'\ntime = '130/move'");
    scratch.edit("cup.toml", "'gauntlet'", "'league'\nprecision = 200");
    scratch.edit("cup.toml", "hero = true", "");
    scratch.edit(
        "cup.toml",
        "build = 'auto'",
        "build = 'test -e slow && sleep 200; cp source bot'",
    );
    let hand_in = |name: &str, file: &str, text: &str| {
        scratch.write("draft", zip_of(&[(file, text)]));
        fs::create_dir_all(scratch.path("in")).unwrap();
        fs::rename(scratch.path("draft"), scratch.path(&format!("in/{name}.zip"))).unwrap();
    };
    let has_failed = |name: &str| {
        let log = fs::read_to_string(scratch.path(&format!("results/cup/logs/{name}~build.log")));
        log.is_ok_and(|log| log.contains("does not build"))
    };
    hand_in("ann", "source", SCRIPT);
    let mut run = scratch.start("run cup.toml --watch");
    wait_until("ann has played", || has_played(&scratch, "ann@1"));

    // This build is still under way when the league is stopped.
    hand_in("al", "slow", "");
    hand_in("ann", "misnamed", SCRIPT);
    hand_in("bo", "misnamed", SCRIPT);
    wait_until("both have failed", || has_failed("ann") && has_failed("bo"));
    hand_in("cy", "source", SCRIPT);
    wait_until("cy has played", || has_played(&scratch, "cy@1"));
    scratch.agon("grade results/cup --out marks").exits(0);
    assert_eq!(statuses(&scratch), ["ann ok", "bo no-build", "cy ok"]);
    assert!(scratch.read("marks/ann.html").contains("Your latest hand-in does not build"));

    hand_in("ann", "source", &format!("{SCRIPT}# better"));
    wait_until("ann has a new version", || has_played(&scratch, "ann@2"));
    run.signal(Signal::INT);
    run.wait().exits(130).says("ann@1 stays current, since the new build of ann does not build");
    let mut current = current(&scratch);
    current.sort();
    assert_eq!(current, ["ann@2", "baseline@1", "cy@1"]);
    assert!(!has_failed("ann"));
    wait_until("no process is left", || scratch.processes().is_empty());
}
