//! `agon solve`.

use crate::support::*;

#[test]
fn the_first_player_wins_neutron_in_eleven_turns() {
    let solved = Scratch::new().agon("solve neutron --nodes 100000000").exits(0);
    let [verdict, line] = solved.out.lines().collect::<Vec<_>>()[..] else {
        panic!("{}", solved.out)
    };
    assert_eq!((verdict, line.split(' ').count()), ("white 11", 11));
    assert!(line.starts_with("b1-b4 ") || line.starts_with("d1-d4 "), "{line}");
}

#[test]
fn what_is_not_proved_is_unknown() {
    let scratch = Scratch::new();
    for arguments in
        ["neutron --nodes 1000", "amazons --time 1ms", "bobail-7 --nodes 0 --memory 1KiB"]
    {
        let solved =
            scratch.agon(&format!("solve {arguments}")).exits(0).says("Neither side can force");
        assert_eq!(solved.out, "unknown\n");
    }
}

#[test]
fn an_amazons_endgame_is_solved() {
    // White has two squares but one move, and Black has one too.
    let arguments =
        "solve amazons-6 --nodes 100000 --position 'q1****/******/******/1*1***/*Q****/****** w'";
    Scratch::new().agon(arguments).exits(0).prints("black 2\nb2-");
}

#[test]
fn a_position_of_another_game_is_refused() {
    let arguments = "solve neutron-7 --position 'ppppp/5/2N2/5/PPPPP w first'";
    Scratch::new().agon(arguments).exits(2).says("neutron-7 is played on 7x7");
}
