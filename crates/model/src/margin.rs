//! Reads the margin by which someone says that a game was won.

use agon_rating::Outcome;
use agon_rules::{Family, GameName, Score};

use crate::problem::Problem;

/// White's score in a `game` that ended with `result`, and that the winner won by `margin`.
pub fn score_from_margin(
    margin: f64,
    result: Outcome,
    game: GameName,
) -> Result<Option<Score>, Problem> {
    let refuse = |cause: String, remedy: &str| Err(Problem::new(cause, remedy));
    let squares = f64::from(game.size()).powi(2);
    match result {
        _ if game.family() != Family::Amazons => {
            refuse(format!("{game} has no margins"), "leave it out")
        }
        Outcome::Draw if margin == 0.0 => Ok(None),
        Outcome::Draw => refuse("a draw has no margin".into(), "leave it out"),
        _ if margin < 0.0 => {
            refuse(format!("the margin {margin} is negative"), "give the winner's, with no sign")
        }
        _ if margin == 0.0 => refuse(
            "a win cannot have the margin 0".into(),
            "if both had as many moves left, it is 0.5",
        ),
        _ if margin >= squares || (2.0 * margin).fract() != 0.0 => refuse(
            format!("no game of {game} is won by {margin}"),
            "give the winner's lead in moves, such as 3.5",
        ),
        Outcome::WhiteWins => Ok(Some(Score::from_halves((2.0 * margin) as i32))),
        Outcome::BlackWins => Ok(Some(Score::from_halves((-2.0 * margin) as i32))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_margin_is_the_winners_and_fits_the_board() {
        let score = |margin, result| score_from_margin(margin, result, GameName::AMAZONS_8);
        assert_eq!(score(3.5, Outcome::BlackWins), Ok(Some(Score::from_halves(-7))));
        assert_eq!(score(4.0, Outcome::WhiteWins), Ok(Some(Score::from_halves(8))));
        assert_eq!(score(0.0, Outcome::Draw), Ok(None));
        assert!(score(1.5, Outcome::Draw).is_err());
        for margin in [0.0, -1.5, 3.25, 64.0, f64::NAN, f64::INFINITY] {
            assert!(score(margin, Outcome::WhiteWins).is_err(), "{margin}");
        }
    }
}
