//! Checks the forecast against a fit of the same games.

use crate::league::League;
use crate::scale::error95;
use crate::{Game, Outcome, Results};

#[test]
fn the_predicted_errors_are_those_of_a_fit() {
    for fixed in [0, 1, 2] {
        let mut league = League::new(Results::new(), 1.0);
        let ids: Vec<_> = (0..6).map(|index| league.add_version(&index.to_string())).collect();
        (0..fixed).for_each(|index| league.set_fixed(ids[index], 0.0));
        (3..6).for_each(|index| league.set_current(ids[index], Some(ids[2])));
        let draw = |league: &mut League, a: usize, b: usize| {
            league.add_game(Game::new(ids[a], ids[b], Outcome::Draw));
        };
        [(0, 1), (1, 2), (3, 4)].into_iter().for_each(|(a, b)| draw(&mut league, a, b));
        let pairing = league.next_pairing(&|_, _| true).unwrap();
        league.end_pairing(pairing);
        // These join two blocks and a newcomer. Draws keep every strength at 0.
        for (a, b) in [(2, 3), (5, 0), (5, 0), (4, 5), (0, 1), (3, 4)] {
            draw(&mut league, a, b);
        }

        let table = league.ratings().unwrap();
        let forecast = league.forecast.as_mut().unwrap();
        forecast.update(&league.roster);
        for version in 3..6 {
            let predicted = error95(forecast.predictions[version].variance.unwrap());
            let fitted = table.row(&version.to_string()).unwrap().error95.unwrap();
            assert!((predicted / fitted - 1.0).abs() < 1e-3, "{fixed}: {predicted} {fitted}");
        }
    }
}
