//! What helps an author to find a bug: `ID.input`, `agon feed`, `restart` and `perft --divide`.

use std::{env, fs::File, path::Path};

use crate::support::*;

/// An event whose rogue crashes in its second game, because of an option.
fn with_grudge(more: &str) -> Scratch {
    let rogue = format!("{}options = {{ Grudge = 1 }}\n{more}\n", rogue("has-options"));
    Scratch::with_event(&format!("{PATIENT}concurrency = 1\n{rogue}{}", greedies(1)))
}

/// Runs the command that follows `purpose` in the log of the crash, as the log says to.
fn follow_log(scratch: &Scratch, purpose: &str) -> Finished {
    let log = scratch.read("results/cup/logs/g1~rogue~1.log");
    let command = log.lines().skip_while(|line| !line.starts_with(purpose)).nth(1).expect(&log);
    let path =
        format!("{}:{}", Path::new(AGON).parent().unwrap().display(), env::var("PATH").unwrap());
    let mut shell = scratch.program("sh");
    shell.current_dir(scratch.path("results/cup/logs")).env("PATH", path).args(["-c", command]);
    Running::from(&mut shell).wait()
}

#[test]
#[cfg(unix)]
fn the_input_alone_reproduces_a_crash_that_needs_an_option_and_an_earlier_game() {
    let scratch = with_grudge("");
    scratch.run().says("forfeit (crash)");
    let log = scratch.read("results/cup/logs/g1~rogue~1.log");
    assert!(log.contains("1 earlier game, and this game.\nNothing is left out."), "{log}");
    follow_log(&scratch, "To feed it").exits(3).says("enough for a grudge");
    follow_log(&scratch, "If the engine reads on")
        .exits(1)
        .says("enough for a grudge")
        .prints("> go movetime 120000\ninfo");

    let input = scratch.read("results/cup/logs/g1~rogue~1.input");
    let (handshake, games) = input.split_once("uginewgame\n").unwrap();
    let last_game = games.split_once("uginewgame\n").unwrap().1;
    for part in
        [input.replace("setoption name Grudge value 1\n", ""), format!("{handshake}{last_game}")]
    {
        scratch.write("part", part);
        let mut engine = scratch.program(rogue_program().to_str().unwrap());
        engine.arg("has-options").stdin(File::open(scratch.path("part")).unwrap());
        Running::from(&mut engine).wait().exits(0);
    }

    // A report may be published, and the commands hold this machine's paths.
    scratch.agon("report results/cup --out page.html").exits(0);
    let page = scratch.read("page.html");
    assert!(page.contains("enough for a grudge") && !page.contains("has-options)"));
}

#[test]
#[ignore = "needs gdb"]
fn the_input_reproduces_the_crash_under_a_debugger() {
    let scratch = with_grudge("");
    scratch.run();
    follow_log(&scratch, "Under a debugger")
        .says("enough for a grudge")
        .prints("exited with code 03");
}

#[test]
fn a_replayed_forfeit_keeps_the_earlier_input_beside_its_log() {
    let scratch = with_grudge("");
    scratch.run();
    scratch.agon("run cup.toml --replay rogue").exits(0);
    let [first, second] =
        ["input.1", "input"].map(|it| scratch.read(&format!("results/cup/logs/g1~rogue~1.{it}")));
    assert_eq!(first, second);
    assert!(scratch.path("results/cup/logs/g1~rogue~1.log.1").exists());
}

#[test]
fn an_engine_that_restarts_carries_nothing_from_game_to_game() {
    let scratch = with_grudge("restart = true");
    scratch.edit("cup.toml", "concurrency", "pairs = 3\nconcurrency");
    scratch.run();
    assert_eq!(column(&scratch.table("standings"), "forfeits"), ["0", "0"]);
    assert_eq!(scratch.journal().len(), 6);
    assert!(scratch.processes().is_empty());
}

#[test]
fn the_divided_counts_add_up_and_each_is_that_of_its_position() {
    let scratch = Scratch::new();
    for (game, depth) in [("amazons-6", 2), ("neutron", 4)] {
        let printed = scratch.agon(&format!("perft {game} {depth} --divide")).exits(0).out;
        let lines = Vec::from_iter(printed.lines().filter_map(|line| line.split_once(": ")));
        let total: u64 = lines.iter().map(|(_, count)| count.parse::<u64>().unwrap()).sum();
        assert!(printed.ends_with(&format!("\n{total}\n")) && lines.is_sorted());
        assert_eq!(scratch.agon(&format!("perft {game} {depth}")).out, format!("{total}\n"));
        let (played, count) = lines[3];
        let below = format!("perft {game} {} --position 'startpos moves {played}'", depth - 1);
        assert_eq!(scratch.agon(&below).out, format!("{count}\n"));
    }
    assert_eq!(scratch.agon("perft amazons 0 --divide").out, "1\n");
}

#[test]
fn a_position_may_be_given_as_an_engine_gets_it() {
    let scratch = Scratch::new();
    let board = "q*****/******/******/**1***/*Q****/1***** w";
    let line = format!("   0.0025 White > position fen {board} moves b2-c3/b2");
    let after = "q*****/******/******/**Q***/******/1***** b";
    for command in ["score", "solve amazons-6 --position", "perft amazons-6 1 --position"] {
        let [given, expected] =
            [&line, after].map(|it| scratch.agon(&format!("{command} '{it}'")).exits(0).out);
        assert_eq!(given, expected);
    }
    scratch.agon("score --game amazons-6 startpos moves b1-b2/b1").exits(0).prints("open");
    let run = scratch.agon("play amazons-6 --position 'startpos moves b1-b2/b1 b2-b3/b2'");
    run.exits(2).says("turn 2 is `b2-b3/b2`, but");
    scratch
        .agon("perft amazons 1 --position 'startpos d1-d7/g7'")
        .exits(2)
        .says("put `moves` before");

    scratch.write("book.txt", "position startpos moves b1-b2/b1\n");
    scratch.write("cup.toml", format!("{PATIENT}openings.file = 'book.txt'\n{}", greedies(2)));
    scratch.run();
    assert!(scratch.table("games").iter().all(|game| game["moves"].starts_with("b1-b2/b1 ")));
}
