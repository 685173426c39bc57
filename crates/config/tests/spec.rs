//! Checks that the reader, the writer, the range checks and the schema agree with each other.

use std::path::Path;

use agon_config::{EngineSpec, EventFile, EventSpec, FormatName, KeyPath, SprtSpec};
use agon_model::Entrant;
use agon_rules::GameName;
use agon_tournament::format::properties_of;
use serde_json::Value;

const EVERY_KEY: &str = r#"
name = "cup"
game = "amazons-8"
format = "sprt"
pairs = 7
games = 3
rounds = 3
absent_points = 0.5
seeds = "list.csv"
players = ["Ann", 7]
player = [{ name = "Ann", formerly = "An", rating = 1500, absent = [2, 3], withdrawn = true }]
precision = 30
ladder = true
concurrency = 2
pin = true
seed = "18446744073709551615"
adjudicate = false
max_turns = 50
tiebreaks = ["wins", "score"]
forfeit_score = 3.5
score_cap = 20
rated = false
anchor = { "a b" = 1000 }
logs = "all"
time = "5m+2s"
margin = "20ms"
clock = "cpu"
wall_limit = "1.5s"
startup = "2m"
restart = true
memory = "512MiB"
processes = 64
disk = "1GiB"
sandbox = true
read = "common"
openings = { random_turns = 4, file = "book.txt", builtin = "fair" }
sprt = { elo0 = -5, elo1 = 0.5, alpha = 0.1, beta = 0.2, model = "margin" }
tune = { params = ["King", "Queen=0..9"], file = "spsa.txt", signal = "result", confirm = false }

[[engine]]
name = "a b"
version = 1.4
builtin = "greedy"
random_moves = 30
kept = "results/league/ann@3"
command = ["./my bot", "--say", "it's \"so\""]
each = "all/*"
build = "cc -o bot *.c"
main = "bot"
provided = ["lib"]
build_time = "1m"
protocol = "botzone-json"
files = ["x", "y"]
options = { Hash = 16, King = [1, 2], Queen = [3] }
dir = "here"
env = { A = "b" }
hero = true
withdrawn = false
time = "depth 3"
"#;

fn read(text: &str) -> Result<EventSpec, String> {
    let file = EventFile::parse(text, Path::new("cup.toml"));
    file.map(|file| file.spec).map_err(|error| error.to_string())
}

fn schema() -> Value {
    serde_json::from_str(&EventSpec::schema()).unwrap()
}

#[test]
fn a_spec_that_is_written_is_read_back_unchanged() {
    let spec = read(EVERY_KEY).unwrap();
    assert_eq!(read(&spec.to_toml()), Ok(spec));
    for key in schema()["properties"].as_object().unwrap().keys() {
        assert!(EVERY_KEY.contains(key), "the sample lacks {key}");
    }
}

#[test]
fn the_schema_has_the_ranges_of_the_reader() {
    let schema = schema();
    assert_eq!(schema["properties"]["pairs"]["minimum"], 1);
    let keys = schema["properties"].as_object().unwrap();
    let ranges = keys.iter().filter(|(_, key)| key["minimum"].is_number());
    assert_eq!(ranges.clone().count(), 11);
    for (name, key) in ranges {
        for (bound, outward) in [("minimum", -1), ("maximum", 1)] {
            let edge: i128 = key[bound].to_string().trim_end_matches(".0").parse().unwrap();
            assert!(read(&format!("{name} = '{edge}'")).is_ok(), "{name} = {edge}");
            assert!(read(&format!("{name} = '{}'", edge + outward)).is_err(), "{name} past {edge}");
        }
    }
}

#[test]
fn a_spec_from_code_is_refused_with_the_key_to_blame() {
    let engine = EngineSpec { command: Some(Vec::new()), ..EngineSpec::default() };
    let sprt = SprtSpec { elo1: Some(f64::NAN), ..SprtSpec::default() };
    for (spec, key) in [
        (EventSpec { pairs: Some(0), ..EventSpec::default() }, KeyPath::of("pairs")),
        (EventSpec { sprt: Some(sprt), ..EventSpec::default() }, KeyPath::of("sprt").key("elo1")),
        (
            EventSpec { engine: Some(vec![EngineSpec::default(), engine]), ..EventSpec::default() },
            KeyPath::of("engine").item(1).key("command"),
        ),
    ] {
        assert_eq!(spec.check().unwrap_err().key, key);
    }
}

#[test]
fn a_withdrawn_engine_may_keep_keys_that_no_longer_work() {
    let table = "[[engine]]\nbuiltin = 'Retired'\ntime = 'fast'\n";
    assert!(read(table).is_err());
    let engines = read(&format!("{table}withdrawn = true")).unwrap().engine.unwrap();
    assert_eq!(engines[0].name.as_deref(), Some("Retired"));
}

#[test]
fn each_format_has_one_name_in_the_file_and_in_the_tables() {
    for &name in FormatName::ALL {
        let spec =
            EventSpec { game: Some(GameName::AMAZONS), format: Some(name), ..Default::default() };
        let mut event = spec.base_event().unwrap();
        let entrant = |hero: bool| Entrant { name: hero.to_string(), hero, ..Entrant::default() };
        event.engines = vec![entrant(true), entrant(false)];
        spec.complete_event(&mut event, <_>::default()).unwrap();
        assert_eq!(properties_of(&event).name, name.to_string());
    }
}
