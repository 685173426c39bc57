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
    assert!(served.ask("HEAD /", "localhost").ends_with("nosniff\r\n\r\n"));
    assert!(served.ask("POST /", "localhost").starts_with("HTTP/1.1 405"));
    assert!(served.ask("GET /", "elsewhere.test").starts_with("HTTP/1.1 403"));
    assert!(answer(served.send("\0\0\0\r\n\r\n")).starts_with("HTTP/1.1 400"));
    let endless = format!("GET /{}", "a".repeat((32 << 10) - 5));
    assert!(answer(served.send(&endless)).starts_with("HTTP/1.1 400"));
}

#[test]
fn silent_connections_are_bounded_and_dropped() {
    let (_scratch, served) = finished_event();
    let silent = Vec::from_iter((0..200).map(|_| served.send("")));
    let refused = silent.into_iter().map(answer).filter(|text| text.starts_with("HTTP/1.1 503"));
    assert!((1..=200 - 128).contains(&refused.count()));
    wait_until("it answers again", || served.get("/").starts_with("HTTP/1.1 200"));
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
