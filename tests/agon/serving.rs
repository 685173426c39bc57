//! `agon serve` and `agon run --serve`, as a client of HTTP sees them.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
};

use serde_json::Value;

use crate::support::*;

struct Served {
    process: Running,
    address: String,
}

impl Served {
    fn start(scratch: &Scratch, command: &str) -> Self {
        let mut process = scratch.start(&format!("{command} --port 0"));
        let mut line = String::new();
        match command.starts_with("serve") {
            true => BufReader::new(process.child().stdout.as_mut().unwrap()).read_line(&mut line),
            false => BufReader::new(process.child().stderr.as_mut().unwrap()).read_line(&mut line),
        }
        .unwrap();
        let address = line.split('/').nth(2).expect("a URL").to_owned();
        assert!(address.starts_with("127.0.0.1:"), "{line}");
        Self { process, address }
    }

    fn send(&self, request: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    fn ask(&self, method_and_target: &str, host: &str) -> String {
        answer(self.send(&format!("{method_and_target} HTTP/1.1\r\nHost: {host}\r\n\r\n")))
    }

    fn get(&self, target: &str) -> String {
        self.ask(&format!("GET {target}"), &self.address)
    }

    fn json(&self, target: &str) -> Value {
        self.get(target).split_once("\r\n\r\n").unwrap().1.parse().unwrap()
    }
}

/// What the server says before it hangs up.
fn answer(mut stream: TcpStream) -> String {
    let mut bytes = Vec::new();
    let _ = stream.read_to_end(&mut bytes);
    String::from_utf8(bytes).unwrap()
}

fn finished_event() -> (Scratch, Served) {
    let scratch = Scratch::with_event(&format!("{PATIENT}{}", greedies(2)));
    scratch.run();
    let served = Served::start(&scratch, "serve results/cup");
    (scratch, served)
}

/// An event whose first game waits at turn 3 until the file `gate` is there.
fn gated_event() -> Scratch {
    Scratch::with_event(&format!("{PATIENT}{}{}", greedies(1), rogue("waits")))
}

#[test]
fn it_serves_the_event_and_nothing_else() {
    let (scratch, served) = finished_event();
    assert!(served.get("/").contains("Content-Security-Policy: default-src 'none'"));
    let turns = scratch.journal()[0]["moves"].as_str().unwrap().split(' ').count();
    assert_eq!(served.json("/game.json?id=g1~g2~1")["frames"].as_array().unwrap().len(), turns + 1);
    assert_eq!(served.json("/game.json?id=../../cup.toml"), Value::Null);
    for target in ["/journal.jsonl", "/../../cup.toml", "/logs/", "/game.json"] {
        assert!(served.get(target).starts_with("HTTP/1.1 404"), "{target}");
    }
    let head = served.ask("HEAD /", "localhost");
    assert!(head.contains("nosniff") && head.ends_with("\r\n\r\n"), "{head}");
    assert!(served.ask("POST /", "localhost").starts_with("HTTP/1.1 405"));
    assert!(served.ask("GET /", "elsewhere.test").starts_with("HTTP/1.1 403"));
    assert!(answer(served.send("\0\0\0\r\n\r\n")).starts_with("HTTP/1.1 400"));
    let endless = format!("GET /{}", "a".repeat((32 << 10) - 5));
    assert!(answer(served.send(&endless)).starts_with("HTTP/1.1 431"));
}

#[test]
fn silent_connections_are_bounded_and_dropped() {
    let (_scratch, served) = finished_event();
    let silent = Vec::from_iter((0..128).map(|_| served.send("")));
    // A further request is taken only once a silent connection has been dropped.
    assert!(served.get("/").starts_with("HTTP/1.1 200"));
    let is_dropped = |stream: &TcpStream| {
        stream.set_nonblocking(true).and_then(|()| stream.peek(&mut [0])).is_ok_and(|it| it == 0)
    };
    assert!(silent.iter().any(is_dropped));
    wait_until("all are dropped", || silent.iter().all(is_dropped));
}

#[test]
fn it_follows_more_games_rulings_and_a_fresh_start() {
    let (scratch, served) = finished_event();
    let shows = |text: &str| wait_until(text, || served.get("/").contains(text));
    shows("<li>2 games</li>");
    scratch.edit("cup.toml", "game =", "pairs = 2\ngame =");
    scratch.run();
    shows("<li>4 games</li>");
    scratch.agon("rule results/cup g1~g2~2 --void --note storm").exits(0);
    shows("is void: storm");
    scratch.edit("cup.toml", "pairs = 2", "pairs = 5");
    scratch.agon("run cup.toml --fresh").exits(0);
    shows("<li>10 games</li>");
}

#[test]
fn it_finds_a_game_in_mid_thought_however_deep_the_folder() {
    let (scratch, folder) = (gated_event(), "deep".repeat(40));
    let run = scratch.start(&format!("run cup.toml --out {folder}"));
    wait_until("the rogue thinks", || scratch.path("waiting").exists());
    let served = Served::start(&scratch, &format!("serve {folder}"));
    wait_until("the game shows", || served.json("/live.json")["boards"][0]["first"] == 3);
    let game = served.json("/game.json?id=g1~rogue~1");
    assert_eq!(game["clocks"], serde_json::json!([120_000, 120_000]));

    scratch.write("gate", "");
    run.wait().exits(0);
    wait_until("the run is over", || served.json("/live.json")["playing"] == false);
    assert!(!scratch.path(&folder).join("live.sock").exists());
}

#[test]
fn stalled_browsers_do_not_hold_up_a_run() {
    let scratch = gated_event();
    let served = Served::start(&scratch, "run cup.toml --serve");
    wait_until("the game shows", || served.json("/live.json")["running"] == 1);
    let requests = ["", "GET / HT", "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"];
    let stalled = requests.map(|request| served.send(request));
    scratch.write("gate", "");
    served.process.wait().exits(0);
    assert_eq!(column(&scratch.table("standings"), "forfeits"), ["0", "0"]);
    drop(stalled);
}

#[test]
fn a_port_in_use_is_refused() {
    let (scratch, served) = finished_event();
    let port = served.address.rsplit(':').next().unwrap();
    scratch.agon(&format!("serve results --port {port}")).exits(2).says("choose another --port");
}

/// The words of a page's sections, with one space between them.
fn words(page: &Value) -> String {
    let pieces = page["tables"].as_str().unwrap().split(['<', '>']).step_by(2);
    pieces.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

/// Checks that the index has the games and the rounded rating of each row of the rating list.
#[track_caller]
fn assert_ratings_are_the_lists(scratch: &Scratch) {
    let index = words(&Served::start(scratch, "serve results").json("/page.json"));
    let table = index.split("Ratings, amazons-6").nth(1).expect("the ratings");
    for row in rows(&scratch.read("results/ratings-amazons-6.csv")) {
        let rest = table.split(&format!(" {} ", row["engine"])).nth(1).expect("a row");
        let mut cells = rest.split(' ').filter(|it| !["≥", "≤", "fixed"].contains(it));
        let elo =
            cells.next().unwrap().parse::<f64>().unwrap() - row["elo"].parse::<f64>().unwrap();
        let games = cells.next().and_then(|it| if it == "±" { cells.nth(1) } else { Some(it) });
        assert!(elo.abs() <= 0.5 && games == Some(&row["games"]), "{row:?} in {table}");
    }
}

#[test]
fn a_folders_ratings_are_those_of_its_list_whatever_it_holds() {
    let field = greedies(3) + &builtin("dice", "random");
    let scratch = Scratch::with_event(&format!("{PATIENT}format = 'league'\npairs = 3\n{field}"));
    let play = |name: &str, settings: &str| {
        scratch.write(&format!("{name}.toml"), format!("{PATIENT}{settings}\n{field}"));
        scratch.agon(&format!("run {name}.toml")).exits(0);
        assert_ratings_are_the_lists(&scratch);
    };
    scratch.run();
    play("friendly", "rated = false");
    play("mon", "seed = 2\nanchor = { g2 = 1500 }");
    scratch.write("results/backup/journal.jsonl", scratch.read("results/mon/journal.jsonl"));
    scratch.agon("rule results/mon g1~g2~1 --void --note storm").exits(0);
    play("tue", "seed = 3");
    scratch.write("tue.pgn", scratch.agon("export results/tue --to pgn").exits(0).out);
    scratch.agon("import tue.pgn --out results/again").exits(0);
    play("wed", "seed = 4");
}

#[test]
fn a_damaged_event_is_named_and_leaves_the_others_in_view() {
    let (scratch, _) = finished_event();
    scratch.write("results/torn/journal.jsonl", "{\n{}\n");
    let served = Served::start(&scratch, "serve results");
    let (index, fault) =
        (words(&served.json("/page.json")), "journal.jsonl:1: this line is damaged");
    assert!(index.contains(" cup ") && index.contains(fault), "{index}");
    assert!(words(&served.json("/page.json?event=torn")).contains(fault));
    assert!(words(&served.json("/page.json?event=..")).contains("has no event"));
    scratch.agon("report results").exits(0).says(fault);

    std::fs::remove_dir_all(scratch.path("results/cup")).unwrap();
    wait_until("it is gone", || !words(&served.json("/page.json")).contains(" cup "));
    scratch.agon("report results").exits(2).says("holds no event");
}

#[test]
fn an_event_that_is_being_looked_at_may_be_damaged_mended_and_moved() {
    let (scratch, _) = finished_event();
    let (served, journal) = (Served::start(&scratch, "serve results"), "results/cup/journal.jsonl");
    let says = |page: &str, text: &str| {
        wait_until(text, || words(&served.json(&format!("/page.json{page}"))).contains(text));
    };
    let whole = scratch.read(journal);
    for (text, event, index) in [
        (whole.clone(), "Standings", "Finished"),
        (format!("{whole}{{\n{{}}\n"), "this line is damaged", "this line is damaged"),
        (whole, "Standings", "Finished"),
    ] {
        scratch.write(journal, text);
        says("?event=cup", event);
        says("", index);
    }
    std::fs::rename(scratch.path("results/cup"), scratch.path("elsewhere")).unwrap();
    says("?event=cup", "has no event");
}

#[test]
fn a_folder_is_served_by_its_old_routes_and_is_only_read() {
    let scratch = gated_event();
    let run = scratch.start("run cup.toml --out results/cup");
    wait_until("the rogue thinks", || scratch.path("waiting").exists());
    let served = Served::start(&scratch, "serve results");
    wait_until("it shows", || served.json("/live.json")["boards"][0]["id"] == "cup/g1~rogue~1");
    scratch.write("gate", "");
    run.wait().exits(0);
    wait_until("it is over", || words(&served.json("/page.json")).contains("Finished"));
    for id in ["cup/rogue~g1~1", "rogue~g1~1"] {
        assert_eq!(served.json(&format!("/game.json?id={id}"))["id"], id);
    }
    assert_eq!(std::fs::read_dir(scratch.path("results")).unwrap().count(), 1);
    assert!(!scratch.path("results/cup/journal.cache").exists());
}

#[test]
fn an_empty_folder_may_become_an_events_own() {
    let scratch = Scratch::with_event(&format!("{PATIENT}{}", greedies(2)));
    std::fs::create_dir(scratch.path("out")).unwrap();
    let served = Served::start(&scratch, "serve out");
    assert!(served.get("/").contains("no event in this folder yet"));
    scratch.agon("run cup.toml --out out").exits(0);
    wait_until("it shows", || served.get("/").contains("<li>2 games</li>"));
}
