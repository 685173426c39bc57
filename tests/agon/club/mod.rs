//! Events in which people play, and a season's ratings.

mod changes;
mod engines;
mod results;
mod season;
mod sheets;

use crate::support::*;

const NINE: &str = r#"["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida"]"#;

/// An event of `players`, with these further `keys`.
fn club(keys: &str, players: &str) -> Scratch {
    Scratch::with_event(&format!("game = 'amazons-6'\n{keys}\nplayers = {players}\n"))
}

/// A Swiss of four rounds whose first is drawn: Ann - Cy, Di - Bo, and a bye for Ed.
fn five() -> Scratch {
    let scratch = club("format = 'swiss'\nrounds = 4", "['Ann', 'Bo', 'Cy', 'Di', 'Ed']");
    assert_eq!(scratch.boards(""), "Ann-Cy Di-Bo Ed-");
    scratch
}

impl Scratch {
    #[track_caller]
    fn sheet(&self, flags: &str) -> Vec<Row> {
        rows(&self.agon(&format!("pair cup.toml --csv {flags}")).exits(0).out)
    }

    /// The rows of `agon pair`, as in `Ann-Cy Ed-`.
    #[track_caller]
    fn boards(&self, flags: &str) -> String {
        let board = |row: &Row| format!("{}-{}", row["white"], row["black"]);
        Vec::from_iter(self.sheet(flags).iter().map(board)).join(" ")
    }

    fn result(&self, arguments: &str) -> Finished {
        self.agon(&format!("result cup.toml {arguments}"))
    }

    fn append(&self, text: &str) {
        self.write("cup.toml", self.read("cup.toml") + text + "\n");
    }

    /// Draws a round, and lets the earlier name win each open game. Returns whether there was one.
    #[track_caller]
    fn play_round(&self) -> bool {
        let sheet = self.sheet("");
        for row in sheet.iter().filter(|row| !row["black"].is_empty() && row["result"].is_empty()) {
            let (winner, loser) = (
                row["white"].as_str().min(&row["black"]),
                row["white"].as_str().max(&row["black"]),
            );
            self.result(&format!("{winner} {loser} 1-0 --margin 1.5")).exits(0);
        }
        !sheet.is_empty()
    }

    /// The cells of some `columns` of a table of the event, as in `Ann:2 Bo:1`.
    #[track_caller]
    fn cells(&self, table: &str, columns: &[&str]) -> String {
        let row = |row: &Row| Vec::from_iter(columns.iter().map(|it| row[*it].as_str())).join(":");
        Vec::from_iter(self.table(table).iter().map(row)).join(" ")
    }

    fn stored(&self) -> String {
        self.read("results/cup/journal.jsonl")
    }
}

#[test]
fn the_template_runs_to_its_end() {
    let scratch = Scratch::new();
    scratch.agon("init --template club").exits(0).says("agon pair club.toml");
    scratch.write("cup.toml", scratch.read("club.toml"));
    scratch.agon("pair cup.toml").exits(0).prints("cup: round 1 of 5").prints("Bye: Ida");
    assert_eq!((0..9).take_while(|_| scratch.play_round()).count(), 5);
    scratch.agon("pair cup.toml").exits(0).prints("1  Ann").says("The event is complete");
    assert_eq!(scratch.table("games").len(), 20);
    assert_eq!(rows(&scratch.read("results/ratings-amazons.csv")).len(), 9);
    // People who meet again do not repeat a game, although neither game has moves.
    scratch.write("next.toml", scratch.read("cup.toml"));
    scratch.agon("pair next.toml").exits(0);
    scratch.agon("result next.toml ann ed 1-0 --margin 1.5").exits(0);
    let list = scratch.agon("ratings results --csv").exits(0);
    assert_eq!((list.err.as_str(), rows(&list.out)[0]["games"].as_str()), ("", "6"));
}

#[test]
fn a_round_robin_follows_bergers_tables_in_any_order_of_play() {
    let scratch = club("", "['A', 'B', 'C', 'D', 'E']");
    assert_eq!(scratch.boards(""), "B-E C-D A-");
    scratch.result("a b 1-0").exits(2).says("A has a bye").says("agon pair --all");
    let all = "B-E C-D A- E-C A-B D- C-A D-E B- A-D B-C E- D-B E-A C-";
    assert_eq!(scratch.boards("--all"), all);
    scratch.result("a e 1-0").exits(0).prints("Round 5, board 2, E - A: A wins.");
    while scratch.play_round() {}
    assert_eq!(scratch.cells("standings", &["engine", "points"]), "A:4 B:3 C:2 D:1 E:0");
}

#[test]
fn a_knockout_is_seeded_by_rating_and_a_draw_gets_a_decider() {
    let scratch = club("format = 'knockout'\nseeds = 'list.csv'", "['Ann', 'Bo', 'Cy']");
    scratch.write("list.csv", "Name;Rating\nAnn;1400\nBo;1500,5\n");
    scratch.append("[[player]]\nname = 'Cy'\nrating = 1600");
    assert_eq!(scratch.boards(""), "Ann-Bo Cy-");
    scratch.result("ann bo draw").exits(0).says("cannot end in one");
    // The list may change once the event has begun.
    scratch.write("list.csv", "name,rating\nAnn,1900\n");
    assert_eq!(scratch.boards(""), "Ann-Bo Bo-Ann Cy-");
    scratch.result("ann bo 1-0").exits(2).says("2 (Bo has White; no result)").says("--game");
    scratch.result("ann bo 1-0 --game 2").exits(0).prints("Bo - Ann: Ann wins.");
    scratch.result("ann cy 0-1").exits(0).says("The event is complete");
    scratch.result("bo ann 1-0 --round 1").exits(2).says("its winner has played on");
    assert_eq!(scratch.cells("standings", &["engine"]), "Cy Ann Bo");
}

#[test]
fn a_meeting_may_have_two_games() {
    let scratch = club("games = 2", "['Ann', 'Bo']");
    assert_eq!(scratch.boards(""), "Ann-Bo Bo-Ann");
    scratch.result("bo ann 1-0").exits(0).says("waits for 1 result: Ann - Bo");
    scratch.result("ann bo 1-0").exits(0).says("The event is complete");
    assert_eq!(scratch.cells("games", &["white", "result"]), "Ann:1-0 Bo:1-0");
}

#[test]
fn a_result_never_lands_on_another_game_of_the_meeting() {
    let scratch = club("games = 3", "['Ann', 'Bo', 'Cy']");
    scratch.sheet("--all");
    scratch.result("ann bo 1-0").exits(0);
    scratch.result("bo ann 1-0").exits(0);
    scratch.result("bo ann 0-1").exits(2).says("say which with --game");
    scratch.result("ann bo 1-0").exits(0);
    scratch.result("ann bo 0-1 --round 2").exits(2).says("say which with --game");
    scratch.result("ann bo 0-1 --round 2 --game 4").exits(2).says("3 (Ann has White; 1-0)");
    scratch.result("ann bo 0-1 --round 2 --game 3").exits(0).prints("Corrected");
    assert_eq!(scratch.cells("games", &["white", "result"]), "Ann:1-0 Bo:1-0 Ann:0-1");
}

#[test]
fn a_bad_event_of_people_is_refused_with_its_cause() {
    for (keys, players, cause) in [
        ("games = 1\npairs = 1", NINE, "both give a meeting's length"),
        ("format = 'league'", NINE, "a league event takes no `players`"),
        ("", "['Ann', 'ANN']", "two players are called `ANN`"),
        ("", "['Ann']", "at least two players"),
        ("absent = [2]", NINE, "below a [[player]] line"),
        ("absent_points = 0.5", NINE, "no meaning in a round-robin"),
        ("seeds = 'none.csv'", NINE, "there is no file"),
        ("player = [{ name = 'Anne', absent = 2 }]", NINE, "did you mean `Ann`?"),
        ("player = [{ rating = 1500 }]", NINE, "this player has no name"),
        (
            "time = 1\nengine = [{ name = 'bo', builtin = 'random' }]",
            NINE,
            "a person and an engine",
        ),
        ("engine = [{ builtin = 'random' }]", NINE, "no `time`"),
    ] {
        let scratch = club(keys, players);
        scratch.agon("pair cup.toml").exits(2).says("cup.toml").says(cause);
        assert!(!scratch.path("results").exists());
    }
}

#[test]
fn the_report_shows_each_round_and_keeps_names_as_text() {
    let scratch = club("format = 'swiss'", "['<b>Ann', 'Bo', '=Cy']");
    assert_eq!(scratch.boards(""), "<b>Ann-Bo '=Cy-");
    scratch.result("ann bo 1-0 --margin 2.5").exits(0);
    scratch.sheet("");
    scratch.agon("report results/cup").exits(0);
    let page = scratch.read("results/cup/report.html");
    let part = |id: &str| {
        page.split(&format!("<section id=\"{id}\""))
            .nth(1)
            .unwrap()
            .split("</section>")
            .next()
            .unwrap()
    };
    assert!(part("pairings").contains("Round 2") && part("pairings").contains("=Cy"));
    assert!(part("rounds").contains("Round 1") && part("rounds").contains("<td>2.5</td>"));
    assert!(part("rounds").contains("&lt;b&gt;Ann") && !page.contains("<b>Ann"));
}
