//! What `agon report` writes. `tests/browser` has what the page then does.

use crate::support::*;

/// The words in the section `id` of the report on the event `cup`, with one space between them.
#[track_caller]
fn section(scratch: &Scratch, id: &str) -> String {
    scratch.agon("report results/cup").exits(0).prints("results/cup/report.html");
    let page = scratch.read("results/cup/report.html");
    let (_, rest) = page.split_once(&format!("<section id=\"{id}\"")).expect("the section");
    let pieces = rest.split_once("</section>").unwrap().0.split(['<', '>']).skip(1).step_by(2);
    pieces.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

fn played(settings: &str, engines: &str) -> Scratch {
    let scratch = Scratch::with_event(&format!("{PATIENT}{settings}\n{engines}"));
    scratch.run();
    scratch
}

#[test]
fn the_standings_name_the_tie_break_that_decided() {
    let scratch = Scratch::new();
    scratch.write("club.csv", "white,black,result,score\nann,bob,1-0,2.5\nbob,ann,1-0,0.5\n");
    scratch.agon("report club.csv").exits(0).prints("report.html");
    let page = scratch.read("report.html");
    for cells in ["<mark>2</mark></td>", "<mark>-2</mark></td>"] {
        assert!(
            page.contains(&format!("{cells}<td class=\"text quiet minor decider\">Score")),
            "{cells}"
        );
    }
}

#[test]
fn a_bracket_has_byes_and_room_for_the_matches_to_come() {
    let engines = greedies(1) + &builtin("dice", "random") + &rogue("resigns");
    let scratch = played("format = \"knockout\"", &engines);
    let semi_finals = "Semi-finals g1 bye dice 2 rogue 0";
    assert_eq!(
        section(&scratch, "bracket"),
        format!("Bracket won by g1 Final g1 2 dice 0 {semi_finals}")
    );

    scratch.agon("rule results/cup rogue~dice --replay --note again").exits(0);
    assert!(
        section(&scratch, "bracket")
            .contains("Final to be decided &nbsp; Semi-finals g1 bye dice 1")
    );
}

#[test]
fn an_sprt_has_its_path_between_its_bounds() {
    let settings = "format = \"sprt\"\n[sprt]\nelo1 = 150";
    let scratch = played(settings, &(greedies(1) + &rogue("resigns")));
    let text = section(&scratch, "sprt");
    assert!(text.contains("Keep the change") && text.contains("H1 at 2.94 H0 at -2.94"), "{text}");

    let page = scratch.read("results/cup/report.html");
    let points = page.split("<polyline points=\"").nth(1).unwrap().split('"').next().unwrap();
    let result: serde_json::Value = scratch.read("results/cup/sprt.json").parse().unwrap();
    assert_eq!(points.split(' ').count() as u64, result["pairs"].as_u64().unwrap() + 1);
}

#[test]
#[cfg(unix)]
fn a_forfeit_has_the_end_of_its_own_log_and_of_no_other_file() {
    let scratch = played("", &(greedies(1) + &rogue("exits")));
    let text = section(&scratch, "forfeits");
    assert!(text.contains("rogue 2 crash exited with code 3 against g1"), "{text}");
    assert!(text.contains("rogue &gt; go") && text.contains("out of ideas"), "{text}");

    let log = scratch.path("results/cup/logs/g1~rogue~1.log");
    scratch.write("private.txt", "not for the entrants");
    std::fs::remove_file(&log).unwrap();
    std::os::unix::fs::symlink(scratch.path("private.txt"), log).unwrap();
    let text = section(&scratch, "forfeits");
    assert!(text.contains("This game has no log") && !text.contains("entrants"), "{text}");
}

#[test]
fn a_report_is_the_same_each_time_and_overwrites_only_html() {
    let scratch = played("", &greedies(2));
    scratch.agon("report results/cup --out a.html").exits(0);
    scratch.agon("report results/cup/journal.jsonl --out .").exits(0);
    assert!(scratch.read("a.html") == scratch.read("report.html"));
    scratch
        .agon("report results --out results/cup/journal.jsonl")
        .exits(2)
        .says("end the name in .html");
    assert_eq!(scratch.journal().len(), 2);
}

#[test]
fn an_event_without_games_has_a_report() {
    for format in ["round-robin", "swiss", "knockout", "sprt"] {
        let rounds = if format == "swiss" { "rounds = 1" } else { "" };
        let scratch = played(&format!("format = \"{format}\"\npairs = 1\n{rounds}"), &greedies(2));
        let journal = scratch.read("results/cup/journal.jsonl");
        scratch.write("results/cup/journal.jsonl", journal.lines().next().unwrap());
        let text = section(&scratch, "standings");
        let (_, rest) = text.split_once(" 1 g1 ").expect("the first row");
        assert!(rest.split(" g2 ").next().unwrap().contains("0 0 0 0 "), "{format}: {text}");
    }
}

/// The state in the heading of the report on `source`.
#[track_caller]
fn state(scratch: &Scratch, source: &str) -> String {
    scratch.agon(&format!("report {source} --out state.html")).exits(0);
    let page = scratch.read("state.html");
    let (_, rest) = page.split_once("<p id=\"state\"").expect("the state");
    let pieces = rest.split_once("</p>").unwrap().0.split(['<', '>']).skip(1).step_by(2);
    pieces.collect::<String>().trim().into()
}

#[test]
fn each_format_says_whether_it_is_finished_and_how_it_stands() {
    let engines = greedies(1) + &rogue("resigns");
    for (settings, finished, cut_short) in [
        ("pairs = 2", "Finished won by g1", "Unfinished, 1 of 4 games led by g1"),
        (
            "format = 'swiss'\nrounds = 1",
            "Finished won by g1",
            "Unfinished, 1 of 2 games led by g1",
        ),
        ("format = 'knockout'", "Finished won by g1", "Unfinished, 1 of at least 2 games"),
        (
            "format = 'sprt'\npairs = 99\nsprt.elo1 = 150",
            "Finished g1 is stronger (H1)",
            "Unfinished, 1 of at most 198 games no verdict",
        ),
        (
            "format = 'league'\npairs = 2",
            "Up to date led by g1@1",
            "Unfinished, 1 game led by g1@1",
        ),
    ] {
        let scratch = played(settings, &engines);
        assert_eq!(state(&scratch, "results/cup"), finished);
        let journal = scratch.read("results/cup/journal.jsonl");
        let first_game = journal.find("{\"type\":\"game\"").unwrap();
        let end = first_game + journal[first_game..].find('\n').unwrap();
        scratch.write("results/cup/journal.jsonl", &journal[..=end]);
        assert_eq!(state(&scratch, "results/cup"), cut_short);
    }
}

#[test]
fn a_void_game_and_another_shards_games_leave_nothing_unfinished() {
    let scratch = played("pairs = 2", &(greedies(1) + &rogue("resigns")));
    scratch.agon("rule results/cup g1~rogue~1 --void --note storm").exits(0);
    assert_eq!(state(&scratch, "results/cup"), "Finished won by g1");
    scratch.agon("run cup.toml --shard 1/2").exits(0);
    assert_eq!(state(&scratch, "results/cup.shards/1-of-2"), "Finished shard 1&#x2f;2");
}

#[test]
fn the_report_on_a_table_never_replaces_that_of_the_events_beside_it() {
    let scratch = played("", &greedies(2));
    scratch.agon("report results/cup/games.csv").exits(0).prints("results/cup/games.report.html");
    scratch.agon("report results/cup/games.csv --out results").prints("results/games.report.html");
    assert!(!scratch.path("results/cup/report.html").exists());
}
