//! `agon grade`: the marks, and each student's page.

use super::*;

#[test]
fn the_marks_are_those_of_the_games_against_the_baseline() {
    let others =
        [("twin", "greedy"), ("=weak", "random")].map(|(name, kind)| builtin(name, kind)).concat();
    let crasher = rogue("exits") + &builtin("gone", "random") + "withdrawn = true";
    let scratch =
        Scratch::with_event(&format!("{PATIENT}pairs = 15\n{}{others}{crasher}", greedies(1)));
    scratch.run();
    scratch.agon("grade results/cup").exits(2).says("name one with --against");
    scratch.agon("grade results/cup --against g2").exits(2).says("did you mean `g1`?");
    scratch.agon("grade results/cup --against g1 --pass 0.6").exits(2).says("such as 60");
    scratch.agon("grade cup.toml").exits(2).says("such as results/class");

    let graded =
        scratch.agon("grade results/cup --against g1 --pass 55% --csv --out marks").exits(0);
    assert_eq!(graded.out, scratch.read("marks/grades.csv"));
    let lines = Vec::from_iter(graded.out.lines());
    assert_eq!(lines[0], "engine,status,games,points,share,low95,high95,forfeits,passed");
    assert_eq!(lines[2], "gone,withdrawn,0,0,,,,0,");
    // With two lost and two won pairs added, 2 of 19 are won, and 1.96 of its errors are 13.8%.
    assert_eq!(lines[3], "rogue,ok,30,0,0.0,0.0,24.4,30,no");
    let marks = rows(&graded.out);
    assert_eq!(column(&marks, "passed"), ["no", "", "no", "unsure"]);
    let has_won = |game: &&Row| {
        [("twin", "g1", "1-0"), ("g1", "twin", "0-1")].contains(&(
            &game["white"],
            &game["black"],
            &game["result"],
        ))
    };
    assert_eq!(
        marks[3]["points"],
        scratch.table("games").iter().filter(has_won).count().to_string()
    );
    assert_eq!(marks[0]["engine"], "'=weak");

    let text = scratch.agon("grade results/cup --against g1 --pass 55").exits(0);
    text.prints("or with too few games:\n  twin: about ").prints("more pairs would settle it");
    scratch.agon("rule results/cup g1~twin~1 --replay --note again").exits(0);
    scratch
        .agon("grade results/cup --against g1")
        .exits(0)
        .says("the marks lack 1 game against g1");
    scratch.agon("grade results/cup --against '=weak'").exits(0).prints("yes");
}

#[test]
fn a_students_page_has_their_own_and_nothing_private_of_another() {
    let scratch = class("");
    scratch.edit("cup.toml", "format = 'gauntlet'", "logs = 'all'");
    scratch.edit("cup.toml", "hero = true", "");
    // Each says its secret on standard error at every turn, and two give theirs as a move.
    for name in ["ann", "bo", "cy"] {
        let blunder = format!(
            "case $line in *'\"moves\":[]'*) ;; *) echo '<b>{name}-secret-move'; continue;; esac; "
        );
        let blunder = if name == "cy" { "" } else { &blunder };
        let script =
            SCRIPT.replace("do\n", &format!("do\necho {name}-secret-thought >&2; {blunder}\n"));
        scratch.write(&format!("in/{name}/bot"), script);
    }
    scratch.write("in/di.rar", "");
    scratch.write("in/ed/bot", "#!/bin/sh\necho ed-secret-error >&2; exit 1");
    scratch.agon("run cup.toml").exits(1);
    scratch.agon("grade results/cup --out marks").exits(0).says("5 pages of feedback");

    let page = |name: &str| scratch.read(&format!("marks/{name}.html"));
    for name in ["ann", "bo", "cy", "di", "ed"] {
        let others = page(name).replace(&format!("{name}-secret"), "");
        assert!(
            !others.contains("-secret") && !others.contains("<b>ann") && !others.contains("<b>bo"),
            "{name}"
        );
    }
    for (name, text) in [
        ("ann", "answered `&lt;b&gt;ann-secret-move`, which is not a move"),
        ("ann", "ann-secret-thought"),
        ("bo", "bo-secret-thought"),
        ("cy", "Where games were lost"),
        ("cy", "baseline~cy~1 {"),
        ("cy", "It is started with: .&#x2f;bot"),
        ("di", "Your hand-in is packed as `di.rar`"),
        ("ed", "Why it did not start"),
        ("ed", "ed-secret-error"),
    ] {
        assert!(page(name).contains(text), "{name}: {text}");
    }
    assert!(!page("cy").contains("ann~bo") && !page("di").contains("\"cy\""));
}

#[test]
fn a_page_has_its_own_evaluations_and_not_the_opponents() {
    let searcher = builtin("searcher", "search") + "time = 'depth 1'\n";
    let silent = builtin("silent", "greedy") + "protocol = 'json'\n";
    let scratch =
        Scratch::with_event(&format!("{PATIENT}{searcher}{silent}{}", builtin("r", "random")));
    scratch.run();
    scratch.agon("grade results/cup --against r --out marks").exits(0);
    let evaluations = |name: &str| {
        let page = scratch.read(&format!("marks/{name}.html"));
        let lines = page.lines().filter(|line| {
            line.contains("searcher~silent~1 {") || line.contains("silent~searcher~1 {")
        });
        let replays = lines.map(|line| {
            serde_json::from_str::<serde_json::Value>(&line[line.find("{\"id").unwrap()..]).unwrap()
        });
        let frames = replays.flat_map(|replay| replay["frames"].as_array().unwrap().clone());
        frames.filter(|frame| !frame[3][4].is_null()).count()
    };
    assert!(evaluations("searcher") > 4);
    assert_eq!(evaluations("silent"), 0);
}
