//! A long night: bad engines, and agon killed again and again.

use std::{collections::BTreeSet, fs};

use crate::support::*;

const KILLS: usize = 50;

/// The resident kibibytes and the open descriptors of a process.
fn footprint(process: u32) -> (usize, usize) {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let resident = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
    let descriptors = fs::read_dir(format!("/proc/{process}/fd")).unwrap().count();
    (resident.trim_end_matches("kB").trim().parse().unwrap(), descriptors)
}

/// Run it alone, and optimised: `SOAK_GAMES=20000 cargo test --release -- --ignored soak`.
#[test]
#[ignore = "takes minutes; SOAK_GAMES sets its length"]
fn every_game_is_played_once_and_no_sound_engine_forfeits() {
    let wanted = std::env::var("SOAK_GAMES").map_or(1500, |games| games.parse::<usize>().unwrap());
    let pairs = wanted.div_ceil(30);
    let chaotic = |name| {
        rogue("is-chaotic").replace("\"rogue\"", name) + "time = '100ms/move'\nmemory = '50MiB'\n"
    };
    let engines = greedies(3) + &builtin("g4", "random") + &chaotic("'bad1'") + &chaotic("'bad2'");
    let scratch =
        Scratch::with_event(&format!("{PATIENT}pairs = {pairs}\nconcurrency = 4\n{engines}"));

    // Reading the whole journal for each look would be the slowest part of the test.
    let size =
        || fs::metadata(scratch.path("results/cup/journal.jsonl")).map_or(0, |file| file.len());
    let mut footprints = Vec::new();
    let mut bytes_a_game = 300;
    for kill in 1..=KILLS as u64 {
        let mut run = scratch.start("run cup.toml --quiet");
        // The last third is left to one run, in which a leak would show.
        let goal = (bytes_a_game * 20 * pairs as u64 * kill / KILLS as u64).max(size() + 3000);
        wait_until("games are played", || size() >= goal);
        run.signal(Signal::KILL);
        assert_eq!(run.wait().code, None);
        wait_until("no process is left", || scratch.processes().is_empty());
        if kill % 10 == 1 {
            bytes_a_game = size() / scratch.journal().len().max(4) as u64;
        }
    }
    let (mut run, resumed) = (scratch.start("run cup.toml --quiet"), size());
    for tenth in 1..=8 {
        let goal = resumed + (bytes_a_game * 30 * pairs as u64 - resumed) * tenth / 10;
        wait_until("games are played", || size() >= goal);
        footprints.push(footprint(run.child().id()));
    }
    println!("{}(KiB, descriptors) through the last run: {footprints:?}", run.wait().exits(0).out);

    let journal = scratch.journal();
    let ids = BTreeSet::from_iter(journal.iter().map(|game| game["id"].to_string()));
    assert_eq!((journal.len(), ids.len()), (30 * pairs, 30 * pairs));
    for row in scratch.table("standings") {
        assert_eq!(row["forfeits"] != "0", row["engine"].starts_with("bad"), "{row:?}");
    }
    assert!(scratch.processes().is_empty());
    // Four workers hold at most eight engines each, with four descriptors and a bounded log apiece.
    assert!(
        footprints
            .iter()
            .all(|&(kib, descriptors)| descriptors < 150 && kib < footprints[0].0 + 30_000)
    );
}
