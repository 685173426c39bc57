//! What `agon match` tests, what it says of that, and which files it touches.

use std::fs;

use crate::support::*;

const QUICK: &str = "--game amazons-6 --time 120/move";

fn reasons(scratch: &Scratch) -> Vec<String> {
    let mut reasons = Vec::from_iter(
        rows(&scratch.read("m/games.csv")).into_iter().map(|it| it["reason"].clone()),
    );
    reasons.sort();
    reasons.dedup();
    reasons
}

#[test]
fn a_match_plays_its_games_out_and_a_begun_one_goes_on_as_it_began() {
    let untested = "the filling of territory was not tested";
    let command = |flags: &str| format!("match greedy random {QUICK} --out m {flags}");
    for (first, other, reason) in
        [("", "--adjudicate", "no-moves"), ("--adjudicate", "", "counted")]
    {
        let scratch = Scratch::new();
        let begun = scratch.agon(&command(&format!("--pairs 3 {first}"))).exits(0);
        let resumed = scratch.agon(&command(&format!("--pairs 6 {other}"))).exits(0);
        let resumed = resumed.says("as it did when it began").says("(6 played before)");
        let is_adjudicated = reason == "counted";
        assert_eq!([begun, resumed].map(|run| run.out.contains(untested)), [is_adjudicated; 2]);
        assert!(
            scratch.read("m/sprt.json").contains(&format!("\"adjudicated\": {is_adjudicated}"))
        );
        assert_eq!(reasons(&scratch)[0], reason);

        let fresh = scratch.agon(&command(&format!("--pairs 3 {other} --fresh"))).exits(0);
        assert_eq!(fresh.out.contains(untested), !is_adjudicated);
    }
    let neutron = Scratch::new()
        .agon("match greedy random --game neutron --time 120/move --pairs 1 --adjudicate");
    assert!(!neutron.exits(0).out.contains(untested));
}

#[test]
fn a_test_prints_one_elo_with_its_paired_interval_and_the_pentanomial() {
    let scratch = Scratch::new();
    scratch.agon(&format!("match greedy random {QUICK} --pairs 60 --elo1 1 --out m")).exits(0);
    // Rewrites the results, so that the candidate's pairs are worth 1, 1½ and 2 points.
    let rewrite = |line: &str| {
        let mut game: serde_json::Value = serde_json::from_str(line).unwrap();
        if let Some(pair) = game["pair"].as_u64() {
            let is_white = game["white"] == "candidate";
            let second = if pair < 50 {
                "1-0"
            } else if pair == 50 {
                "1/2-1/2"
            } else {
                "0-1"
            };
            (game["result"], game["score"]) =
                (if is_white { "1-0" } else { second }.into(), ().into());
        }
        format!("{game}\n")
    };
    scratch.write(
        "m/journal.jsonl",
        String::from_iter(scratch.read("m/journal.jsonl").lines().map(rewrite)),
    );
    let run = scratch.agon("run m/event.toml --out m").exits(0);
    let run = run.prints("Elo +61.4 ± 34.0").prints("points): 0, 0, 49, 1, 10");
    assert_eq!(run.out.matches('±').count(), 1, "{}", run.out);
    assert!(scratch.read("m/sprt.json").contains("\"error95\": 33.96"));
    scratch.agon("report m").exits(0);
    assert!(!scratch.read("m/report.html").contains("<section id=\"ratings\""));
}

#[test]
#[cfg(unix)]
fn engines_that_are_one_build_or_play_alike_are_warned_of_early() {
    let scratch = Scratch::new();
    let script = format!("exec {AGON} engine greedy");
    for (name, text) in [
        ("old.sh", script.clone()),
        ("copy.sh", script.clone()),
        ("new.sh", script + " # idle change"),
    ] {
        scratch.write(name, text);
    }
    let warning = |candidate: &str| {
        let mut run =
            scratch.start(&format!("match 'sh {candidate}' 'sh old.sh' {QUICK} -q --elo1 0.001"));
        let stderr = std::io::BufReader::new(run.child().stderr.take().unwrap());
        std::io::BufRead::lines(stderr).next().unwrap().unwrap()
    };
    assert!(warning("copy.sh").contains("candidate and baseline are the same build"));
    assert!(warning("new.sh").contains("have played the same moves in every pair"));

    let alike = scratch.agon(&format!("match 'sh new.sh' 'sh old.sh' {QUICK} --pairs 5 --out m"));
    alike.exits(0).says("the same moves").prints("the same moves").prints("Elo +0.0\n");
    let differing = scratch.agon(&format!("match 'sh new.sh' random {QUICK} --pairs 8")).exits(0);
    assert!(!differing.err.contains("the same"), "{}", differing.err);
}

#[test]
fn no_command_writes_over_a_file_of_the_users() {
    let scratch = Scratch::with_event(&format!("{PATIENT}{}", greedies(2)));
    scratch.run();
    scratch.write("game.txt", "White: a\nBlack: b\n1. d1-d7/g7\n1-0\n");
    let quick_match = format!("match greedy random {QUICK} --pairs 1");
    for (command, file) in [
        (&*quick_match, "event.toml"),
        (&quick_match, "sprt.json"),
        ("run cup.toml", "games.csv"),
        ("merge results/cup", "standings.csv"),
        ("import game.txt", "ratings.csv"),
    ] {
        let (folder, path) = (format!("has-{file}"), format!("has-{file}/{file}"));
        scratch.write(&path, "# mine\n");
        scratch.agon(&format!("{command} --out {folder}")).exits(2).says(&path).says("write over");
        assert_eq!(scratch.read(&path), "# mine\n");
        assert_eq!(fs::read_dir(scratch.path(&folder)).unwrap().count(), 1);
    }
}

#[test]
#[cfg(unix)]
fn each_flag_that_a_message_of_match_names_is_one_that_it_takes() {
    let scratch = Scratch::new();
    let help = scratch.agon("match --help").exits(0).out;
    scratch.write("bot.sh", format!("echo >> bot.sh; exec {AGON} engine random"));
    scratch.agon(&format!("match greedy random {QUICK} --pairs 1 --out m")).exits(0);
    for (arguments, remedy) in [
        (format!("random greedy {QUICK} --out m"), "--fresh"),
        (format!("'sh bot.sh' random {QUICK}"), "--base-files"),
        (format!("greedy random {QUICK} --pairs 2 --random-turns 0 --clock cpu"), "--random-turns"),
        ("/bin/sh greedy --protocol sau".into(), "--random-turns 0"),
        ("/bin/sh greedy --protocol botzone".into(), "--game amazons-8"),
        ("/bin/sh greedy --protocol gtp --time '9 nodes'".into(), "--time 1/move"),
    ] {
        let said = scratch.agon(&format!("match {arguments}")).says(remedy).err;
        let words = said.split(|c: char| !c.is_ascii_lowercase() && c != '-');
        for flag in words.filter(|word| word.starts_with("--")) {
            assert!(
                help.contains(&format!("{flag} ")) || help.contains(&format!("{flag}\n")),
                "{said}"
            );
        }
        assert!(!said.contains('`') && !said.contains(" = "), "a key is named in: {said}");
    }
}

#[test]
fn judging_a_finished_test_under_other_hypotheses_is_warned_of() {
    let scratch = Scratch::new();
    let test = |flags: &str| scratch.agon(&format!("match greedy random {QUICK} {flags}")).exits(0);
    test("--elo1 100 --pairs 2");
    assert!(!test("--elo1 200").err.contains("judged anew"));
    test("--elo1 150").says("this test of 0 against 200 ended with H1 after 7 pairs");
}

#[test]
#[cfg(unix)]
fn a_match_goes_on_from_a_torn_first_line_and_names_the_side_whose_files_are_not_listed() {
    let scratch = Scratch::new();
    scratch.write("m/journal.jsonl", r#"{"type":"ev"#);
    scratch.write("bot.sh", format!("exec {AGON} engine random"));
    let command =
        format!("match 'sh bot.sh' 'sh bot.sh old' {QUICK} --files bot.sh --pairs 1 --out m");
    scratch.agon(&command).exits(0).says("was torn");
    scratch.agon(&command).exits(0).says("give it with --base-files");
}
