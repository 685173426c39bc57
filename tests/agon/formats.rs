//! Gauntlet, Swiss, knockout and SPRT from end to end, and `agon match`.

use std::{collections::BTreeSet, fs};

use crate::support::*;

fn sprt_json(scratch: &Scratch, folder: &str) -> serde_json::Value {
    serde_json::from_str(&scratch.read(&format!("{folder}/sprt.json"))).unwrap()
}

#[test]
fn in_a_gauntlet_only_heroes_meet_the_rest() {
    let heroes = builtin("h1", "greedy") + "hero = true" + &builtin("h2", "random") + "hero = true";
    let scratch =
        Scratch::with_event(&format!("{PATIENT}format = 'gauntlet'\n{}{heroes}", greedies(3)));
    scratch.run().says("12 games to play");
    assert!(scratch.table("games").iter().all(|game| game["white"][..1] != game["black"][..1]));
}

#[test]
fn a_swiss_bye_is_a_round_won_and_rounds_can_be_added() {
    let scratch = Scratch::with_event(&format!(
        "{PATIENT}format = 'swiss'\nrounds = 2\npairs = 2\n{}",
        greedies(5)
    ));
    scratch.run().says("16 games to play").prints("Round 1: g5 has a bye");
    let points = |table| {
        scratch.table(table).iter().map(|row| row["points"].parse::<f64>().unwrap()).sum::<f64>()
    };
    assert_eq!((points("standings"), points("ratings")), (24.0, 16.0));

    scratch.edit("cup.toml", "rounds = 2", "rounds = 3");
    scratch.run().says("8 games to play");
    scratch.edit("cup.toml", "pairs = 2", "pairs = 3");
    scratch.agon("run cup.toml").exits(2).says("`pairs` was 2");
}

#[test]
fn a_ruling_in_a_knockout_changes_who_goes_on() {
    let engines = greedies(2) + &builtin("weak", "random");
    let scratch = Scratch::with_event(&format!("{PATIENT}format = 'knockout'\n{engines}"));
    scratch.run().prints("Round 1: g1 has a bye").prints("Round 1: g2 beats weak 2-0");
    assert_eq!(column(&scratch.table("standings"), "rank"), ["1", "2", "3"]);

    scratch.agon("rule results/cup g2~weak --result 0-1 --note x").exits(0);
    scratch.agon("rule results/cup weak~g2 --result 1-0 --note x").exits(0);
    scratch.run().prints("Final: g1 beats weak 2-0");
    assert_eq!(column(&scratch.table("standings"), "engine"), ["g1", "weak", "g2"]);
    assert_eq!(scratch.table("games").len(), 4);
}

#[test]
fn a_withdrawal_undoes_no_match_of_a_knockout() {
    let field = builtin("a", "greedy") + &["b", "c", "d"].map(|n| builtin(n, "random")).concat();
    let scratch = Scratch::with_event(&format!("{PATIENT}format = 'knockout'\n{field}"));
    let matches =
        |out: &str| Vec::from_iter(out.lines().filter(|l| l.contains("beats")).map(String::from));
    let before = matches(&scratch.run().out);
    let winner = before[1].split_whitespace().nth(2).unwrap();
    scratch.edit(
        "cup.toml",
        &builtin(winner, "random"),
        &(builtin(winner, "random") + "withdrawn = true\n"),
    );
    assert_eq!(matches(&scratch.run().says("nothing is left").out), before);

    // Had the final not been played, it would be a bye.
    let rule = format!("rule results/cup a~{winner}~r2~1 --replay --note x");
    scratch.agon(&rule).exits(0);
    let after = scratch.run().says("nothing is left").prints("Final: a has a bye");
    assert_eq!(matches(&after.out), before[..2]);
}

#[test]
fn a_bye_that_led_to_a_match_outlasts_the_withdrawal_of_its_engine() {
    let weak = ["a", "b", "c"].map(|name| builtin(name, "random")).concat();
    let strong = builtin("d", "greedy");
    let scratch = Scratch::with_event(&format!("{PATIENT}format = 'knockout'\n{weak}{strong}"));
    for leaving in [builtin("a", "random"), strong] {
        scratch.edit("cup.toml", &leaving, &format!("{leaving}withdrawn = true\n"));
        scratch.run().prints("Round 1: d has a bye").prints("Final: d beats");
    }
}

#[test]
fn in_a_swiss_the_opponent_of_a_withdrawn_engine_has_a_bye() {
    let scratch =
        Scratch::with_event(&format!("{PATIENT}format = 'swiss'\nrounds = 1\n{}", greedies(4)));
    scratch.run();
    let games = scratch.table("games");
    let (left, gone) = (&games[0]["white"], &games[0]["black"]);
    scratch.edit(
        "cup.toml",
        &builtin(gone, "greedy"),
        &(builtin(gone, "greedy") + "withdrawn = true\n"),
    );
    scratch.run().prints(&format!("Round 1: {left} has a bye"));
    let row = scratch.table("standings").into_iter().find(|row| &row["engine"] == left).unwrap();
    assert_eq!((row["games"].as_str(), row["points"].parse()), ("0", Ok(2.0)));
}

#[test]
fn an_sprt_accepts_a_gain_and_rejects_a_loss_under_each_model() {
    for model in ["normalized", "logistic", "margin"] {
        for (candidate, baseline, verdict, advice) in [
            ("greedy", "random", "H1", "Keep the change"),
            ("random", "greedy", "H0", "Drop the change"),
        ] {
            let settings = format!(
                "format = 'sprt'\nconcurrency = 3\nsprt = {{ elo1 = 50, model = '{model}' }}"
            );
            let engines = builtin("new", candidate) + &builtin("old", baseline);
            let scratch = Scratch::with_event(&format!("{PATIENT}{settings}\n{engines}"));
            scratch.run().prints(advice);
            let sprt = sprt_json(&scratch, "results/cup");
            assert_eq!(sprt["verdict"], verdict);
            assert!(sprt["llr"].as_f64().unwrap().abs() >= sprt["upper"].as_f64().unwrap());
            assert_eq!(scratch.table("games").len() as u64, 2 * sprt["pairs"].as_u64().unwrap());
            scratch.run().says("nothing is left to play");
        }
    }
}

#[test]
fn an_sprt_counts_a_repeated_pair_once() {
    let settings = "format = 'sprt'\npairs = 150\nopenings.random_turns = 0\n";
    let scratch = Scratch::with_event(&format!(
        "{PATIENT}{settings}{}{}",
        greedies(1),
        builtin("r", "random")
    ));
    scratch
        .run()
        .says("298 games of 300 repeated")
        .prints("149 repeated pairs skipped")
        .prints("more openings");
    let sprt = sprt_json(&scratch, "results/cup");
    assert_eq!((&sprt["verdict"], &sprt["pairs"]), (&"undecided".into(), &1.into()));
}

#[test]
fn an_sprt_steps_over_a_void_game() {
    let settings = "format = 'sprt'\nsprt.elo1 = 100\n";
    let scratch = Scratch::with_event(&format!(
        "{PATIENT}{settings}{}{}",
        greedies(1),
        builtin("r", "random")
    ));
    scratch.run();
    let before = sprt_json(&scratch, "results/cup");
    scratch.agon("rule results/cup g1~r~2 --void --note x").exits(0);
    scratch.run();
    assert_eq!(sprt_json(&scratch, "results/cup"), before);
    assert_eq!(scratch.table("games").len() as u64, 2 * before["pairs"].as_u64().unwrap() + 1);

    // The test has its verdict without the other game of that pair.
    scratch.agon("rule results/cup r~g1~2 --replay --note x").exits(0);
    scratch.run().says("nothing is left to play");
}

#[test]
#[cfg(unix)]
fn match_resumes_an_unchanged_pair_and_starts_anew_after_a_rebuild() {
    let scratch = Scratch::new();
    scratch.write("my bot.sh", format!("exec {AGON} engine greedy"));
    let command = "match \"sh 'my bot.sh'\" random --game amazons-6 --time 120/move --elo1 100";
    let folders = || {
        Vec::from_iter(fs::read_dir(scratch.path("results")).unwrap().map(|f| f.unwrap().path()))
    };

    scratch.agon(command).exits(0).prints("Keep the change");
    scratch.agon(command).exits(0).says("nothing is left to play");
    let [folder] = &folders()[..] else { panic!("{:?}", folders()) };
    assert_eq!(sprt_json(&scratch, folder.to_str().unwrap())["verdict"], "H1");
    scratch
        .agon(&format!("run {}/event.toml", folder.display()))
        .exits(0)
        .says("nothing is left to play");

    scratch.edit("my bot.sh", "greedy", "greedy --seed 2");
    scratch.agon(command).exits(0).says("games to play");
    assert_eq!(folders().len(), 2);

    // A file that the command does not name counts once it is listed.
    scratch.agon(command).exits(0).says("my bot.sh is unchanged");
    for weights in ["1", "2"] {
        scratch.write("weights", weights);
        scratch.agon(&format!("{command} --files weights --pairs 1")).says("2 games to play");
    }
    assert_eq!(folders().len(), 4);
    scratch.agon("match ./missing random").exits(2).says("there is no program `./missing`");
}

#[test]
fn a_book_from_agon_openings_is_played_without_repeats() {
    for game in ["amazons-6", "neutron"] {
        let event =
            format!("game = '{game}'\ntime = '120/move'\npairs = 20\nopenings.file = 'book.txt'\n");
        let scratch = Scratch::with_event(&(event + &greedies(2)));
        let book = scratch.agon(&format!("openings {game} --count 20")).exits(0).out;
        assert_eq!(BTreeSet::from_iter(book.lines()).len(), 20);
        scratch.write("book.txt", &book);
        assert!(!scratch.run().err.contains("warning"));
        let games = scratch.table("games");
        assert!(
            book.lines().all(|line| games
                .iter()
                .filter(|game| game["moves"].starts_with(line))
                .count()
                == 2)
        );
    }
}

#[test]
fn a_swiss_avoids_rematches_while_it_can_and_then_announces_them() {
    let field = String::from_iter((1..=6).map(|at| builtin(&format!("e{at}"), "random")));
    let scratch = Scratch::with_event(&format!("{PATIENT}format = 'swiss'\nrounds = 6\n{field}"));
    let out = scratch.run().out;
    let rematches = Vec::from_iter(out.lines().filter(|line| line.ends_with("have a rematch")));
    assert!(rematches.len() == 3 && rematches.iter().all(|it| it.starts_with("Round 6")), "{out}");
}

#[test]
fn too_few_openings_for_a_knockouts_extra_pairs_are_warned_of() {
    let settings = "format = 'knockout'\nopenings.random_turns = 0\n";
    let scratch = Scratch::with_event(&format!("{PATIENT}{settings}{}", greedies(2)));
    scratch.run().says("each pairing may need 4 openings and has 1");
}

#[test]
fn a_limit_on_turns_that_the_opening_uses_up_is_refused() {
    let event = |settings: &str| {
        format!("game = 'neutron'\ntime = '120/move'\n{settings}\n{}", greedies(2))
    };
    let refused = Scratch::with_event(&event("max_turns = 2")).agon("run cup.toml").exits(2);
    refused.says("cup.toml:3").says("would have no move");
    let scratch = Scratch::with_event(&event("max_turns = 3"));
    scratch.run();
    assert_eq!(column(&scratch.table("games"), "turns"), ["3", "3"]);

    let book = scratch.agon("openings neutron --count 1 --turns 4").exits(0).out;
    scratch.write("book", book);
    scratch.write("cup.toml", event("max_turns = 3\nopenings.file = 'book'"));
    scratch.agon("run cup.toml --fresh").exits(2).says("an opening takes 4");
}

#[test]
fn a_knockout_does_not_promise_to_play_the_games_that_it_has() {
    let scratch = Scratch::with_event(&format!("{PATIENT}format = 'knockout'\n{}", greedies(4)));
    scratch.run();
    scratch.agon("rule results/cup g1~g4~r1~1 --replay --note x").exits(0);
    scratch.run().says("at least 1 game to play");
}
