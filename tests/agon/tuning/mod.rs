//! `agon tune`, and events with `format = "tune"`.

mod parameters;

use std::collections::BTreeSet;

use crate::support::*;

/// Runs `agon tune` on the rogue with options, in the folder of the event `cup`.
fn tune(scratch: &Scratch, flags: &str) -> Finished {
    tune_habit(scratch, "has-options", flags)
}

fn tune_habit(scratch: &Scratch, habit: &str, flags: &str) -> Finished {
    let game = "--game amazons-6 --time 120/move --adjudicate --out results/cup";
    scratch.agon(&format!("tune {} {game} {flags}", rogue_argument(habit)))
}

/// An event that tunes `Aim` from a bad value, and then tests for a large gain.
pub fn event(pairs: u32) -> String {
    let settings =
        format!("format = 'tune'\npairs = {pairs}\ntune.params = 'Aim'\nsprt.elo1 = 150");
    format!(
        "{PATIENT}{settings}\n{}options = {{ Idle = 7, Aim = 280, Grudge = 0 }}\n",
        rogue("has-options")
    )
}

pub fn tuning_files(scratch: &Scratch) -> [String; 4] {
    ["tune.csv", "tuned.toml", "tune.json", "games.csv"]
        .map(|it| scratch.read(&format!("results/cup/{it}")))
}

fn openings(scratch: &Scratch, round: u16) -> BTreeSet<String> {
    let games = scratch.journal().into_iter().filter(|game| game["round"] == round);
    let opening = |moves: &str| Vec::from_iter(moves.split(' ').take(2)).join(" ");
    games.map(|game| opening(game["moves"].as_str().unwrap())).collect()
}

#[test]
fn bad_values_are_mended_and_the_gain_is_shown_on_fresh_openings() {
    let scratch = Scratch::new();
    let flags =
        "--param aim --param Focus=0..200 --option Aim=260 --option Focus=10 --pairs 400 --elo1 50";
    let result = tune(&scratch, &format!("{flags} --json --require H1")).exits(0).json();
    assert_eq!((&result["games"], &result["verdict"]), (&800.into(), &"H1".into()));
    let [aim, focus] = ["Aim", "Focus"].map(|name| result["options"][name].as_i64().unwrap());
    assert!((aim - 100).abs() + (focus - 100).abs() < 250 / 4, "{aim} {focus}");

    let [csv, toml, ..] = tuning_files(&scratch);
    assert!(toml.ends_with(&format!("\noptions = {{ Aim = {aim}, Focus = {focus} }}\n")), "{toml}");
    assert!(csv.starts_with("step,games,Aim,Focus\n0,0,260,10\n"));
    assert!(csv.ends_with(&format!("\n400,800,{aim},{focus}\n")));
    tune(&scratch, flags).exits(0).says("nothing is left").prints("Keep the tuned values");

    let [tuning, test] = [1, 2].map(|round| openings(&scratch, round));
    assert!(tuning.len() == 400 && !test.is_empty() && tuning.is_disjoint(&test));
    assert_eq!(scratch.table("games").len() as u64, 2 * result["sprt"]["pairs"].as_u64().unwrap());
}

#[test]
fn from_the_best_values_no_gain_is_claimed() {
    let scratch = Scratch::new();
    let flags = "--param Aim --param Focus --pairs 60 --elo1 60";
    let printed = tune(&scratch, flags).exits(0).prints("Keep the starting values").out;
    assert!(!printed.contains("Keep the tuned"));
    tune(&scratch, &format!("{flags} --require h1")).exits(3).says("verdict is H0");
}

#[test]
fn values_that_were_not_tested_are_called_untested() {
    let scratch = Scratch::new();
    let flags = "--param Aim --option Aim=280 --pairs 30 --no-confirm";
    tune(&scratch, flags).exits(0).prints("These values are untested");
    assert!(tune(&scratch, &format!("{flags} --json")).json()["verdict"].is_null());
    assert_eq!(scratch.journal().len(), 60);
}

#[test]
fn a_run_that_is_killed_and_plays_side_by_side_ends_as_a_plain_one() {
    let [plain, killed] = [(); 2].map(|()| Scratch::with_event(&event(150)));
    plain.agon("run cup.toml --concurrency 1").exits(0).prints("Keep the tuned values");
    for (games, signal) in [
        (15, Signal::KILL),
        (90, Signal::INT),
        #[cfg(unix)]
        (160, Signal::QUIT),
        (301, Signal::KILL),
    ] {
        let mut run = killed.start("run cup.toml --concurrency 12");
        let before = killed.journal().len();
        wait_until("more games are stored", || {
            killed.journal().len() >= games.max(before + 1)
                || run.child().try_wait().unwrap().is_some()
        });
        if run.child().try_wait().unwrap().is_none() {
            run.signal(signal);
        }
        run.wait();
    }
    killed.agon("run cup.toml --concurrency 3").exits(0);
    assert_eq!(tuning_files(&killed), tuning_files(&plain));
    assert!(plain.read("results/cup/tuned.toml").contains("{ Idle = 7, Grudge = 0, Aim = "));
}

#[test]
fn more_pairs_tune_on_and_the_old_test_no_longer_counts() {
    let scratch = Scratch::with_event(&event(40));
    let first = scratch.agon("run cup.toml --json").exits(0).json();
    scratch.edit("cup.toml", "pairs = 40", "pairs = 80");
    scratch.run().prints("This is test 2 of the run");
    assert!(scratch.table("games").iter().all(|game| game["id"].contains("~r3~")));
    assert!(openings(&scratch, 2).is_disjoint(&openings(&scratch, 3)));

    let at_once = Scratch::with_event(&event(80));
    at_once.run();
    assert_eq!(tuning_files(&scratch)[0], tuning_files(&at_once)[0]);

    scratch.edit("cup.toml", "pairs = 80", "pairs = 40");
    assert_eq!(scratch.agon("run cup.toml --json").exits(0).json(), first);
    scratch.edit("cup.toml", "elo1 = 150", "elo1 = 160");
    scratch.run().says("its games are now judged anew");

    scratch.edit("cup.toml", "'Aim'", "'Aim=50..300'");
    scratch.agon("run cup.toml").exits(2).says("was Aim=0..300 from 280, and is now Aim=50..300");
    scratch.agon("merge results/cup --out joined").exits(2).says("holds a tuning run");
}

#[test]
fn across_events_the_tuned_values_are_a_build_like_any_other() {
    let scratch = Scratch::with_event(&event(40));
    let result = scratch.agon("run cup.toml --json").exits(0).json();
    let options =
        format!("options = {{ Aim = {}, Idle = 7, Grudge = 0 }}\n", result["options"]["Aim"]);
    scratch
        .write("next.toml", format!("{PATIENT}{}{options}{}", rogue("has-options"), greedies(1)));
    scratch.agon("run next.toml").exits(0);
    let ratings = rows(&scratch.agon("ratings results --csv").exits(0).out);
    let tuned = ratings.iter().find(|row| row["engine"] == "rogue").unwrap();
    assert_eq!(
        (ratings.len(), &tuned["games"]),
        (3, &(2 + scratch.table("games").len()).to_string())
    );
}

#[test]
fn across_events_the_default_values_are_the_engine_without_options() {
    let scratch = Scratch::new();
    tune(&scratch, "--param Aim=250..300 --pairs 1 --elo1 150").exits(0);
    scratch.write("next.toml", format!("{PATIENT}{}{}", rogue("has-options"), greedies(1)));
    scratch.agon("run next.toml").exits(0);
    assert_eq!(column(&rows(&scratch.agon("ratings results --csv").out), "group"), ["1"; 3]);
}

#[test]
fn a_void_game_teaches_nothing() {
    let scratch = Scratch::with_event(&event(1).replace("sprt.elo1 = 150", "tune.confirm = false"));
    scratch.agon("run cup.toml --require H1").exits(2).says("has no test");
    scratch.run();
    assert!(!scratch.read("results/cup/tuned.toml").contains("Aim = 280"));
    scratch.agon("rule results/cup candidate~baseline~r1~1 --void --note x").exits(0);
    assert!(scratch.read("results/cup/tuned.toml").contains("Aim = 280"));
}

#[test]
fn options_are_set_between_games_in_one_process() {
    let scratch = Scratch::with_event(&format!(
        "logs = 'all'\nconcurrency = 1\ntune.confirm = false\n{}",
        event(3)
    ));
    scratch.run();
    let log = scratch.read("results/cup/logs/baseline~candidate~r1~3.log");
    assert_eq!(log.matches("> setoption name Aim value").count(), 2, "{log}");
    assert!(log.contains("White: baseline, Aim=") && !log.contains("ugiok"), "{log}");
}

#[test]
fn values_that_crash_the_engine_are_reported_and_left_behind() {
    for (habit, option, limit) in
        [("has-options", "Nerve", 150), ("dies-of-an-option", "Idle", 140)]
    {
        let scratch = Scratch::new();
        let flags = format!(
            "--param Aim --param {option} --option Aim=250 --option {option}=130 --pairs 150 --no-confirm"
        );
        let run = tune_habit(&scratch, habit, &flags).exits(0).says("forfeit (crash)");
        let printed = run.prints("the tuner took each as a loss").out;
        let blamed = printed.split(&format!("All had {option} at ")).nth(1).expect(&printed);
        let blamed: i32 = blamed.split_once(" or more").unwrap().0.parse().unwrap();
        assert!((limit + 1..limit + 15).contains(&blamed), "{printed}");

        let result = tune_habit(&scratch, habit, &format!("{flags} --json")).json();
        assert!(result["options"][option].as_i64().unwrap() <= limit.into(), "{result}");
        assert!(
            result["options"]["Aim"].as_i64().unwrap() < 200
                && result["forfeits"].as_i64() > Some(2)
        );
    }
}

#[test]
fn a_test_that_forfeits_decide_says_so() {
    let scratch = Scratch::new();
    let run = tune(&scratch, "--param Nerve=0..140 --option Nerve=160 --pairs 1 --elo1 150");
    run.exits(0).prints("the tuned values forfeited 0 games, and the starting ones");
    let log = scratch.read("results/cup/logs/baseline~candidate~r2~1.log");
    assert!(log.contains("any handshake and options, and this game."), "{log}");
}

#[test]
fn a_test_that_runs_out_of_openings_ends_and_shows_no_gain() {
    let scratch = Scratch::new();
    let run =
        tune(&scratch, "--param Aim=0..99 --option Aim=300 --pairs 1 --random-turns 0").exits(0);
    run.says("only 1 different opening").prints("a test of 1 pair has shown no gain");
}

#[test]
fn an_option_that_does_nothing_gets_a_warning_and_no_test() {
    let scratch = Scratch::new();
    let run = tune(&scratch, "--param Idle --pairs 25").exits(0);
    run.says("played the same moves with all the values").prints("the tuning ended where it began");
    assert_eq!(scratch.journal().len(), 50);
}

#[test]
fn neutron_is_tuned_by_wins_from_fair_openings() {
    let scratch = Scratch::new();
    let command = format!(
        "tune {} --game neutron --time 120/move --param Aim --pairs 2 --no-confirm --out results/cup",
        rogue_argument("has-options")
    );
    scratch
        .agon(&format!("{command} --signal margin"))
        .exits(2)
        .says("--signal: neutron has no margin");
    scratch.agon(&command).exits(0);
    let journal = scratch.read("results/cup/journal.jsonl");
    assert!(journal.contains(r#""signal":"result""#) && journal.contains(r#""openings":"fair""#));
}
