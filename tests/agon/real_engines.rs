//! Games with programs that are not agon's.

use crate::support::*;

fn starter() -> String {
    let script = repository("tournaments/engines/starter.py");
    format!("\n[[engine]]\nname = 'starter'\ncommand = ['python3', '{}']\n", script.display())
}

#[test]
#[ignore = "needs python3"]
fn the_python_starter_plays_every_size_of_board() {
    for game in ["amazons", "amazons-8", "amazons-6"] {
        let event = format!("game = '{game}'\ntime = '120/move'\nadjudicate = false\npairs = 2\n");
        let scratch = Scratch::with_event(&(event + &starter() + &builtin("random", "random")));
        scratch.run();
        assert_eq!(column(&scratch.table("games"), "reason"), ["no-moves"; 4]);
    }
    let example = repository("tournaments/python.toml");
    Scratch::new().agon(&format!("run '{}'", example.display())).exits(0).prints("starter");
}

#[test]
#[ignore = "needs Node, python3 and Fairy-Stockfish, whose uci.js is named by FAIRY_STOCKFISH"]
fn fairy_stockfish_plays_whole_games() {
    let script = std::env::var("FAIRY_STOCKFISH").unwrap();
    let fairy = format!(
        "[[engine]]\nname = 'fairy'\nprotocol = 'uci'\nhero = true\ntime = '2000 nodes'\n\
         command = ['node', '--no-experimental-fetch', '{script}']\n"
    );
    for game in ["amazons", "amazons-6"] {
        let event = PATIENT.replace("amazons-6", game) + "format = 'gauntlet'\nconcurrency = 1\n";
        let scratch = Scratch::with_event(
            &(event + &fairy + &starter() + &greedies(1) + &builtin("r", "random")),
        );
        scratch.run();
        let reasons = scratch.table("games").into_iter().map(|game| game["reason"].clone());
        assert_eq!(reasons.filter(|reason| reason == "counted" || reason == "no-moves").count(), 6);
    }
    let neutron =
        Scratch::with_event(&(PATIENT.replace("amazons-6", "neutron") + &fairy + &greedies(1)));
    neutron.agon("run cup.toml").exits(2).says("fairy does not play neutron");
}
