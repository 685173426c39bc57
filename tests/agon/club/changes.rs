//! Absences, late arrivals and withdrawals.

use super::{club, five};

#[test]
fn an_absent_player_is_not_paired_and_gets_what_the_event_gives() {
    let scratch = five();
    scratch.play_round();
    scratch.append("absent_points = 0.5\n[[player]]\nname = 'cy'\nabsent = [2]");
    scratch.agon("pair cup.toml").exits(0).prints("Absent: Cy");
    assert!(!scratch.boards("").contains("Cy") && scratch.sheet("").len() == 2);
    scratch.play_round();
    assert!(scratch.cells("standings", &["engine", "games", "points"]).contains("Cy:1:0.5"));
    assert!(scratch.boards("").contains("Cy"));
}

#[test]
fn an_absence_after_the_draw_gives_a_bye_and_stays_once_the_round_is_past() {
    let scratch = five();
    scratch.append("[[player]]\nname = 'Ann'\nabsent = [1]");
    assert_eq!(scratch.boards(""), "Di-Bo Cy- Ed-");
    assert_eq!(scratch.sheet("")[0]["board"], "2");
    scratch.play_round();
    let second = scratch.boards("");
    scratch.edit("cup.toml", "absent = [1]", "absent = [4]");
    assert_eq!(scratch.boards(""), second);
}

#[test]
fn a_late_arrival_leaves_the_boards_alone_unless_the_round_is_drawn_again() {
    let scratch = five();
    scratch.edit("cup.toml", "['Ann'", "['Zoe', 'Ann'");
    scratch.agon("pair cup.toml").exits(0).says("drawn without Zoe").says("--again");
    scratch.result("ann cy 1-0").exits(0);
    scratch.result("di bo 1-0").exits(0);
    assert_eq!(scratch.boards("--again"), "Ann-Cy Di-Bo Zoe-Ed");
    assert!(scratch.cells("standings", &["engine", "points"]).contains("Ed:0"));

    scratch.play_round();
    scratch.edit("cup.toml", "'Ed'", "'Ed', 'Yan'");
    let second = scratch.sheet("");
    assert!(second.len() == 4 && second[3]["white"] != "Yan", "a newcomer has the bye");
}

#[test]
fn other_names_before_any_result_give_a_new_draw() {
    let scratch = five();
    scratch.edit("cup.toml", "'Cy'", "'Cyril'");
    assert_eq!(scratch.boards(""), "Ann-Cyril Di-Bo Ed-");
    scratch.result("ann cy 1-0").exits(0);
    scratch.edit("cup.toml", "'Cyril', ", "");
    scratch.agon("pair cup.toml").exits(2).says("Cyril has been paired").says("withdrawn = true");
}

#[test]
fn the_games_of_a_person_who_withdraws_stand() {
    let scratch = five();
    scratch.play_round();
    let second = scratch.sheet("");
    let game = second.iter().find(|row| row["white"] == "Ann" || row["black"] == "Ann").unwrap();
    let opponent = if game["white"] == "Ann" { &game["black"] } else { &game["white"] };
    scratch.append("[[player]]\nname = 'Ann'\nwithdrawn = true");
    assert!(scratch.boards("").split(' ').any(|board| board == format!("{opponent}-")));
    while scratch.play_round() {}
    let standings = scratch.cells("standings", &["engine", "games", "points", "status"]);
    assert!(standings.contains("Ann:1:1:withdrawn"), "{standings}");
    assert!(scratch.cells("games", &["id"]).contains("Ann~Cy~r1~1"));
}

#[test]
fn a_round_robin_is_fair_to_those_who_never_met_a_player_who_left() {
    let scratch = club("", "['A', 'B', 'C', 'D']");
    scratch.play_round();
    scratch.append("[[player]]\nname = 'D'\nwithdrawn = true");
    while scratch.play_round() {}
    assert_eq!(
        scratch.cells("standings", &["engine", "games", "points"]),
        "A:3:3 B:2:2 C:2:1 D:1:0"
    );
    scratch
        .agon("standings results/cup")
        .prints("D has withdrawn, so these win without a game: B, C");
}

#[test]
fn in_a_knockout_a_late_arrival_takes_a_bye_and_an_absent_player_is_out() {
    let scratch = club("format = 'knockout'", "['A', 'B', 'C']");
    scratch.result("b c 1-0").exits(0);
    scratch.edit("cup.toml", "'C'", "'C', 'D'");
    assert_eq!(scratch.boards(""), "A-D C-B");
    scratch.edit("cup.toml", "'D'", "'D', 'E'");
    scratch.agon("pair cup.toml").exits(2).says("E is new").says("decided anew");
    scratch.edit("cup.toml", ", 'E'", "");
    scratch.append("[[player]]\nname = 'A'\nabsent = 1");
    assert_eq!(scratch.boards(""), "B-D");
}

#[test]
fn a_knockout_sends_nobody_on_from_a_match_that_both_miss() {
    let scratch = club("format = 'knockout'", "['A', 'B', 'C', 'D']");
    scratch.result("a d 1-0").exits(0);
    scratch.append("player = [{ name = 'B', absent = 1 }, { name = 'C', absent = 1 }]");
    scratch.agon("pair cup.toml").exits(0).prints("Final: A has a bye");
    scratch.edit("cup.toml", "{ name = 'B', absent = 1 }, { name = 'C', absent = 1 }", "");
    assert_eq!(scratch.boards(""), "A-D C-B");
}

#[test]
fn a_last_result_may_come_after_the_withdrawal() {
    let scratch = five();
    scratch.result("di bo 1-0").exits(0);
    scratch.append("[[player]]\nname = 'Cy'\nwithdrawn = true");
    scratch.sheet("");
    scratch.result("cy ann 1-0 --round 1").exits(0);
    assert_eq!(scratch.boards("--round 1"), "Ann-Cy Di-Bo Ed-");
}

#[test]
fn a_withdrawal_leaves_the_byes_of_earlier_rounds() {
    let scratch = five();
    scratch.append("[[player]]\nname = 'Di'\nabsent = 1");
    scratch.play_round();
    scratch.play_round();
    let points = scratch.cells("standings", &["engine", "points"]);
    for name in ["Bo", "Ed", "Di"] {
        scratch.append(&format!("[[player]]\nname = '{name}'\nwithdrawn = true"));
    }
    assert_eq!(scratch.boards("--round 1"), "Ann-Cy Bo- Ed-");
    assert_eq!(scratch.cells("standings", &["engine", "points"]), points);
}

#[test]
fn a_misspelt_name_is_mended_in_every_game_bye_and_ruling() {
    let scratch = five();
    scratch.play_round();
    scratch.result("ann cy 0-1").exits(0);
    scratch.edit("cup.toml", "'Ed'", "'Eddie'");
    scratch.agon("pair cup.toml").exits(2).says("formerly = \"Ed\"");
    scratch.append(
        "player = [{ name = 'Eddie', formerly = 'Ed' }, { name = 'Anne', formerly = 'Ann' }]",
    );
    scratch.agon("pair cup.toml").exits(2).says("who is still listed");
    scratch.edit("cup.toml", "['Ann'", "['Anne'");
    assert_eq!(scratch.boards("--round 1"), "Anne-Cy Di-Bo Eddie-");
    scratch.agon("rule results/cup anne --undo").exits(0).prints("Anne~Cy~r1~1 is corrected");
    assert_eq!(scratch.cells("games", &["white", "result"]), "Anne:1-0 Di:0-1");
    scratch.agon("merge results/cup --out merged").exits(1).says("round");
    assert_eq!(scratch.read("merged/standings.csv"), scratch.read("results/cup/standings.csv"));
}
