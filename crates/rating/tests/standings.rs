//! Tests the parts of the standings that the files in `vectors/` do not cover.

use agon_rating::Outcome::{BlackWins, Draw, WhiteWins};
use agon_rating::{Game, Results, Standing, StandingsRules, Tiebreak, standings};

fn column<T>(results: &Results, rules: StandingsRules, cell: fn(Standing) -> T) -> Vec<T> {
    standings(results, &rules).into_iter().map(cell).collect()
}

#[test]
fn a_bye_gives_points_and_nothing_else() {
    let mut results = Results::new();
    results.add("ash", "birch", Draw);
    let before = standings(&results, &StandingsRules::default());
    let birch = results.engine("birch");
    results.add_bye(birch, 2.0);
    results.add_bye(birch, f64::NAN);
    let after = standings(&results, &StandingsRules::default());
    assert_eq!((after[0].engine.as_str(), after[0].points, after[0].games), ("birch", 2.5, 1));
    assert_eq!(after[1].buchholz, before[0].buchholz);
    assert_eq!(after[1].sonneborn_berger, before[0].sonneborn_berger);
}

#[test]
fn an_engine_without_games_has_a_row_of_zeros() {
    let mut results = Results::new();
    results.add("ash", "ash", WhiteWins);
    let mut zeros = Standing::default();
    (zeros.rank, zeros.engine) = (1, "ash".to_owned());
    assert_eq!(standings(&results, &StandingsRules::default()), [zeros]);
}

#[test]
fn scores_follow_the_rules() {
    let mut results = Results::new();
    let (ash, birch) = (results.engine("ash"), results.engine("birch"));
    results.push(Game::new(ash, birch, WhiteWins).with_score(30.5));
    results.push(Game::new(birch, ash, BlackWins).with_score(f64::NAN).by_forfeit());
    let rules = StandingsRules::default;
    let scores = |rules| column(&results, rules, |row| row.score.to_string());
    assert_eq!(scores(rules()), ["41", "-41"]);
    assert_eq!(scores(rules().forfeit_score(0.5)), ["31", "-31"]);
    assert_eq!(scores(rules().score_cap(Some(4.0))), ["8", "-8"]);
    assert_eq!(scores(rules().score_cap(Some(-4.0))), ["8", "-8"]);
    assert_eq!(scores(rules().score_cap(Some(f64::NAN))), ["41", "-41"]);
    assert_eq!(scores(rules().scored(false)), ["0", "0"]);
    assert_eq!(column(&results, rules(), |row| row.forfeits), [0, 1]);
}

#[test]
fn decimal_scores_that_add_up_equal_are_a_tie() {
    let mut results = Results::new();
    let (ash, birch) = (results.engine("ash"), results.engine("birch"));
    for (white, black, score) in [(ash, birch, 0.1), (ash, birch, 0.2), (birch, ash, 0.3)] {
        results.push(Game::new(white, black, Draw).with_score(score));
    }
    assert_eq!(column(&results, StandingsRules::default(), |row| row.rank), [1, 1]);
}

#[test]
fn the_round_reached_comes_before_points() {
    let mut results = Results::new();
    results.add("ash", "birch", WhiteWins);
    let birch = results.engine("birch");
    let rules = StandingsRules::default().stages([(birch, 2)]);
    let table = column(&results, rules, |row| (row.engine, row.decided_by));
    assert_eq!(table, [("birch".to_owned(), None), ("ash".to_owned(), None)]);
}

#[test]
fn a_row_names_the_last_tiebreak_that_it_needed() {
    let mut results = Results::new();
    for (white, black, score) in
        [("a", "b", 1.0), ("b", "c", 2.0), ("c", "d", 1.0), ("d", "e", 9.0)]
    {
        let game = Game::new(results.engine(white), results.engine(black), WhiteWins);
        results.push(game.with_score(score));
    }
    let rules = StandingsRules::default();
    let table = column(&results, rules, |row| format!("{} {:?}", row.engine, row.decided_by));
    assert_eq!(
        table,
        ["d Some(Score)", "a Some(Direct)", "b Some(Direct)", "c Some(Score)", "e None"]
    );
}

#[test]
fn names_are_read_as_people_type_them() {
    for word in ["sonneborn-berger", "Sonneborn Berger", " SONNEBORN_BERGER "] {
        assert_eq!(word.parse(), Ok(Tiebreak::SonnebornBerger));
    }
    assert_eq!(
        "coin\x1b".parse::<Tiebreak>().unwrap_err().to_string(),
        r#"unknown tie-break "coin\u{1b}"; use one of: score, direct, sonneborn-berger, buchholz, wins"#
    );
}
