//! A bad event file is refused before any game, with the line marked and the remedy.

use crate::support::*;

const TOP: &str = "game = \"amazons\"\ntime = \"1+0.1\"\n";

/// `shown` is the line that must be quoted, with a mark under it.
#[track_caller]
fn is_refused(event: &str, shown: &str, cause: &str, remedy: &str) {
    let scratch = Scratch::with_event(event);
    let refusal =
        scratch.agon("run cup.toml").exits(2).says(cause).says(remedy).says("= help: ").err;
    let number = 1 + event.lines().position(|line| line == shown).unwrap();
    assert!(refusal.contains(&format!("cup.toml:{number}:")), "{refusal}");
    let mark =
        refusal.lines().skip_while(|line| !line.contains(&format!("{number} | {shown}"))).nth(1);
    assert!(mark.is_some_and(|mark| mark.contains('^')), "{refusal}");
    assert!(!scratch.path("results").exists());
}

#[test]
fn a_bad_line_among_the_settings() {
    for (line, cause, remedy) in [
        ("concurency = 2", "unknown key `concurency`", "`concurrency`"),
        ("command = \"./bot\"", "unknown key `command`", "below an [[engine]]"),
        ("pairs = 0", "`0` will not do", "from 1 to"),
        ("pairs = 999999999", "will not do", "from 1 to 50000000"),
        ("format = \"ladder\"", "`ladder` means nothing", "round-robin, gauntlet"),
        ("precision = 30", "no meaning in a round-robin", "format = \"league\""),
        ("format = \"gauntlet\"", "heroes against the rest", "hero = true"),
        ("rounds = 3", "no meaning in a round-robin", "raise `pairs`"),
        ("tiebreaks = [\"luck\"]", "luck", "sonneborn-berger"),
        ("anchor = { g3 = 0 }", "no engine `g3`", "did you mean"),
        ("margin = 50", "milliseconds or seconds", "\"50ms\""),
        ("memory = 512", "not a size", "512MiB"),
        ("startup = soon", "", "put text in quotes"),
        ("name = “cup”", "", "plain quotation marks"),
        ("forfeit_score = 10,5", "", "decimal point"),
        ("openings.file = \"nowhere.txt\"", "there is no file", "agon openings"),
        ("openings.random_turns = 90", "turns", "46"),
    ] {
        is_refused(&format!("{TOP}{line}\n{}", greedies(2)), line, cause, remedy);
    }
}

#[test]
fn a_bad_line_of_an_engine() {
    for (line, cause, remedy) in [
        ("command = \"./missing\"", "there is no program `./missing`", "build it"),
        ("command = \"no-such-program\"", "there is no program", "install it"),
        ("command = \"./cup.toml\"", "is not executable", "put its interpreter first"),
        ("command = \"sh 'open\"", "closing quote", "list of words"),
        ("command = []", "is empty", "write the program"),
        ("builtin = \"clever\"", "clever", "greedy"),
        ("time = \"fast\"", "`fast` is not a duration", "\"10+0.1\""),
        ("protocol = \"xboard\"", "not a protocol", "ugi, uci"),
        ("options = { a = \"1\\nquit\" }", "line end", "one line"),
        ("pairs = 2", "unknown key `pairs`", "above the first [table]"),
    ] {
        is_refused(
            &format!("{TOP}{}[[engine]]\nname = 'mine'\n{line}\n", greedies(1)),
            line,
            cause,
            remedy,
        );
    }
}

#[test]
fn a_bad_field() {
    let twice = format!("{TOP}{}[[engine]]\nname = 'g1'\nbuiltin = 'random'\n", greedies(1));
    is_refused(&twice, "name = 'g1'", "two engines are called `g1`", "a `name` of its own");
    is_refused(
        &format!("{TOP}{}", greedies(1)),
        "[[engine]]",
        "at least two engines",
        "add an [[engine]]",
    );
    let untimed = format!("game = 'neutron'\n{}", greedies(2));
    is_refused(&untimed, "game = 'neutron'", "has no `time`", "add time =");
}

#[test]
fn a_file_as_people_save_and_type_it_is_the_same_event() {
    let clean = format!(
        "game = 'amazons-6'\ntime = '120+0.5'\nformat = 'round-robin'\n{}{}",
        greedies(1),
        builtin("José", "random")
    );
    let scratch = Scratch::with_event(&clean);
    scratch.run();
    let journal = scratch.read("results/cup/journal.jsonl");
    let casual = "Game = ' Amazons-6 '\n\n\nTIME = '2 min + 0,5 s'\nFormat = 'Round Robin'\n\"Forfeit Score\" = '10,5'\n\
                  adjudicate = 'yes'\n[[Engine]]\nName = 'g1 '\nbuiltin = 'Greedy'\n[[Engine]]\nbuiltin = 'RANDOM'\nname = 'José'";
    let pasted = format!("```toml\n{}```\n", clean.replace(" = ", "\u{a0}=\u{a0}"));
    for saved in savings(&clean).into_iter().chain([casual.into(), pasted.into()]) {
        scratch.write("cup.toml", saved);
        scratch.run().says("nothing is left to play");
        assert_eq!(scratch.read("results/cup/journal.jsonl"), journal);
    }
    scratch.write("cup.toml", clean.replace("'120+0.5'", "5"));
    scratch.agon("run cup.toml").exits(2).says("is now 5+0");
}
