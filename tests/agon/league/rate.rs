//! The ladder, in a league and in `agon rate`.

use agon_engines::ladder::rungs;

use super::*;

const FLAGS: &str = "--game amazons-6 --time 120/move --precision 120 --concurrency 1";

#[test]
fn an_engine_as_strong_as_a_rung_gets_its_rating_and_a_rebuild_is_compared() {
    let scratch = Scratch::new();
    let greedy = rungs(GameName::AMAZONS_6).unwrap().iter().find(|it| it.name == "greedy").unwrap();
    scratch.install("mine", &format!("exec '{AGON}' engine greedy --seed 5"));
    let printed = scratch.agon(&format!("rate ./mine {FLAGS} --json")).exits(0).out;
    let json: serde_json::Value = serde_json::from_str(&printed).unwrap();
    let [elo, error] = ["elo", "error95"].map(|key| json[key].as_f64().unwrap());
    assert!(error <= 120.0 && (elo - greedy.elo).abs() < 1.5 * error, "{json}");
    assert!(json["bound"].is_null());
    let games = rows(&scratch.read("results/rate-amazons-6-mine/games.csv"));
    assert_eq!(json["games"], games.len());
    assert!(games.iter().all(|game| game["id"].contains("mine@1")));
    let again = scratch.agon(&format!("rate ./mine {FLAGS}")).exits(0);
    again.prints(&format!("mine@1: {elo:.0} ± {error:.0} on agon's scale"));
    assert!(!scratch.path("results/ratings-amazons-6.csv").exists());

    build(&scratch, "mine", 1);
    scratch.agon(&format!("rate ./mine {FLAGS}")).exits(0).prints("The change from mine@1 is -");
    scratch.install("mine", "exit 1");
    let broken = scratch.agon(&format!("rate ./mine {FLAGS} --json")).exits(1);
    assert_eq!(broken.says("cannot be rated").out, "");
}

#[test]
fn rate_names_the_flag_that_is_wrong() {
    let scratch = Scratch::new();
    scratch.agon("rate ./nothing").exits(2).says("there is no program `./nothing`");
    scratch.agon("rate greedy --game neutron-7").exits(2).says("--game: agon has no ladder");
    scratch.agon("rate greedy --precision 0").exits(2).says("--precision");
}

#[test]
fn a_league_with_the_ladder_is_on_its_scale_and_so_is_the_rating_list() {
    let event = format!("{}ladder = true\n{}", head(), builtin("mine", "greedy"));
    let scratch = Scratch::with_event(&event);
    scratch.run().prints("on agon's scale");
    let (ratings, list) = (scratch.table("ratings"), scratch.read("results/ratings-amazons-6.csv"));
    assert_eq!(ratings, rows(&list));
    let rung = |row: &Row| rungs(GameName::AMAZONS_6)?.iter().find(|it| it.name == row["engine"]);
    for row in ratings.iter().filter(|row| row["engine"] != "mine@1") {
        assert_eq!(row["elo"], format!("{:.2}", rung(row).unwrap().elo));
    }
    let rung = column(&ratings, "engine").into_iter().find(|name| *name != "mine@1").unwrap();
    let anchored =
        scratch.agon(&format!("ratings results/cup --csv --anchor {rung}=5 --anchor mine=7"));
    let fixed = rows(&anchored.exits(0).out).into_iter().filter(|row| row["error95"] == "0.00");
    assert_eq!(Vec::from_iter(fixed.map(|row| row["elo"].clone())), ["7.00", "5.00"]);

    scratch.write("cup.toml", event + &builtin("greedy", "greedy"));
    scratch.agon("run cup.toml").exits(2).says("`greedy` is the name of a rung");
}
