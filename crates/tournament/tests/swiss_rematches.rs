//! Tests that a Swiss of up to 16 engines has no rematch that could be avoided.

use agon_model::rng::Rng;
use agon_tournament::format::swiss::{SwissPlayer, draw};

/// Draws and plays `rounds` rounds, and returns the number of rematches. With no `upsets`, the
/// better seed always wins, which splits the field most sharply.
fn play(field: &mut [SwissPlayer], rounds: usize, upsets: u64, rng: &mut Rng) -> usize {
    let mut rematches = 0;
    for rounds_left in (1..=rounds).rev() {
        let (pairings, bye) = draw(field, rounds_left, false);
        assert_eq!(2 * pairings.len() + bye.iter().len(), field.len());
        for [a, b] in pairings {
            rematches += usize::from(!field[a].met.insert(b));
            field[b].met.insert(a);
            for _ in 0..2 {
                field[if rng.below(4) < upsets { a.max(b) } else { a.min(b) }].half_points += 2;
            }
        }
        if let Some(engine) = bye {
            assert!(!field[engine].had_bye, "a second bye");
            (field[engine].had_bye, field[engine].half_points) =
                (true, field[engine].half_points + 4);
        }
    }
    rematches
}

#[test]
fn only_rounds_past_a_round_robin_have_rematches() {
    let mut rng = Rng::new(1);
    for engines in 2..=16_usize {
        let round_robin = engines.next_multiple_of(2) - 1;
        let most = if engines % 2 == 0 { engines + 2 } else { engines };
        for (rounds, upsets) in (1..=most).flat_map(|rounds| (0..3).map(move |it| (rounds, it))) {
            let rematches =
                play(&mut vec![SwissPlayer::default(); engines], rounds, upsets, &mut rng);
            let forced = rounds.saturating_sub(round_robin) * (engines / 2);
            assert_eq!(rematches, forced, "{engines} engines, {rounds} rounds");
        }
    }
}

/// The fewest rematches in `rounds` rounds, by trying every way to pair them. `open` holds the
/// engines that have no opponent yet in this round.
fn fewest(field: &mut [SwissPlayer], rounds: usize, open: &[usize]) -> usize {
    let [a, others @ ..] = open else {
        let all = Vec::from_iter(0..field.len());
        return if rounds == 0 { 0 } else { fewest(field, rounds - 1, &all) };
    };
    let with = |&b: &usize| {
        let rest = Vec::from_iter(others.iter().copied().filter(|&other| other != b));
        if !field[*a].met.insert(b) {
            return 1 + fewest(field, rounds, &rest);
        }
        let later = fewest(field, rounds, &rest);
        field[*a].met.remove(&b);
        later
    };
    others.iter().map(with).min().unwrap()
}

/// Withdrawals leave a field in which some engines have met more of the others than the rest have.
#[test]
fn an_uneven_field_has_as_few_rematches_as_any_pairing_gives() {
    let mut rng = Rng::new(2);
    for (engines, rounds) in [(4, 4), (6, 2), (6, 3), (8, 2)].repeat(30) {
        let mut field = vec![SwissPlayer::default(); engines];
        for (a, b) in (0..engines).flat_map(|a| (0..a).map(move |b| (a, b))) {
            if rng.below(2) == 0 {
                field[a].met.insert(b);
                field[b].met.insert(a);
            }
        }
        let least = fewest(&mut field, rounds, &[]);
        assert_eq!(play(&mut field.clone(), rounds, 1, &mut rng), least, "{field:?}");
    }
}
