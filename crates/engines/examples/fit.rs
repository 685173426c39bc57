//! Fits the weights of the Amazons evaluation to games that `search` plays against itself.
//!
//! `fit GAMES NODES SEED` prints a new `src/search/amazons/weights.rs`. The fit is by least
//! squares. The target for each position is a weighted mean of the search's scores on that turn and
//! the later ones, in which nearer turns weigh more.

use agon_engines::evaluation::{FEATURES, STAGES, terms};
use agon_engines::{Builtin, RandomOpenings};
use agon_protocol::SearchLimits;
use agon_rules::{Game, GameName, Position};

const WEIGHTS: usize = FEATURES.len() * STAGES.len();

/// The share of a position's target that comes from the next position's target. The rest comes from
/// its own search.
const NEXT_TARGET_SHARE: f64 = 0.8;

/// A position in which one side leads by this much counts half as much in the fit as a level one,
/// because the evaluation matters most in close games.
const HALF_WEIGHT_LEAD: f64 = 600.0;

/// The strength of the penalty that pulls each weight towards zero.
const SIZE_PENALTY: f64 = 5.0;
/// The strength of the penalty that pulls each weight towards that of the next stage.
const STAGE_DIFFERENCE_PENALTY: f64 = 100.0;

/// The positions of a game up to its separation, each with its score for the side to move.
fn play(game: GameName, seed: u64, nodes: u64) -> Vec<(Position, f64)> {
    let mut openings =
        RandomOpenings::new(game, 3 + (seed / 3 % 4) as u32, seed).expect("a short opening");
    let mut position = openings.get(0).into_iter().fold(game.start(), |at, mv| at.after(mv));
    let (mut player, limits) = (
        Builtin::Search.player(seed),
        SearchLimits { nodes: Some(nodes), ..SearchLimits::default() },
    );
    let (mut scored, mut score) = (Vec::new(), 0);
    while let Some(mv) = player.choose(&position, &limits, &mut |report| score = report.score) {
        scored.push((position, f64::from(score)));
        if position.is_separated() {
            break;
        }
        position.play_unchecked(mv);
    }
    scored
}

/// The normal equations of the least-squares fit.
struct NormalEquations {
    products: Vec<[f64; WEIGHTS]>,
    targets: [f64; WEIGHTS],
}

impl NormalEquations {
    fn add(&mut self, row: &[(usize, f64)], target: f64, weight: f64) {
        for &(i, a) in row {
            self.targets[i] += weight * a * target;
            row.iter().for_each(|&(j, b)| self.products[i][j] += weight * a * b);
        }
    }

    fn add_game(&mut self, scored: &[(Position, f64)]) {
        let mut later: Option<f64> = None;
        for &(position, score) in scored.iter().rev() {
            let target = later.map_or(score, |later| {
                (1.0 - NEXT_TARGET_SHARE) * score - NEXT_TARGET_SHARE * later
            });
            later = Some(target);
            let Position::Amazons(position) = position else { continue };
            let Some(terms) = terms(&position) else { continue };
            let row: Vec<_> =
                terms.into_iter().flatten().enumerate().filter(|term| term.1 != 0.0).collect();
            self.add(&row, target, 1.0 / (1.0 + (score / HALF_WEIGHT_LEAD).powi(2)));
        }
    }

    /// Solves by Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting.
    fn solve(mut self) -> [f64; WEIGHTS] {
        for pivot in 0..WEIGHTS {
            let (pivot_row, pivot_target) = (self.products[pivot], self.targets[pivot]);
            for row in (0..WEIGHTS).filter(|&row| row != pivot) {
                let multiple = self.products[row][pivot] / pivot_row[pivot];
                let entries = self.products[row].iter_mut().zip(pivot_row);
                entries.for_each(|(entry, pivot_entry)| *entry -= multiple * pivot_entry);
                self.targets[row] -= multiple * pivot_target;
            }
        }
        std::array::from_fn(|row| self.targets[row] / self.products[row][row])
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let numbers: Vec<u64> =
        std::env::args().skip(1).map(|text| text.parse()).collect::<Result<_, _>>()?;
    let [games, nodes, seed] = numbers[..] else {
        return Err("usage: fit GAMES NODES SEED".into());
    };
    let mut equations =
        NormalEquations { products: vec![[0.0; WEIGHTS]; WEIGHTS], targets: [0.0; WEIGHTS] };
    for number in 0..games {
        let game = if number % 3 == 0 { GameName::AMAZONS } else { GameName::AMAZONS_8 };
        equations.add_game(&play(game, seed.wrapping_mul(games).wrapping_add(number), nodes));
    }
    for weight in 0..WEIGHTS {
        equations.add(&[(weight, 1.0)], 0.0, SIZE_PENALTY);
        if weight % STAGES.len() > 0 {
            equations.add(&[(weight - 1, 1.0), (weight, -1.0)], 0.0, STAGE_DIFFERENCE_PENALTY);
        }
    }
    let weights = equations.solve();
    println!(
        "//! The weights of the evaluation, by feature and stage. `examples/fit.rs` writes this file.\n"
    );
    println!(
        "#[rustfmt::skip]\npub(super) const WEIGHTS: [[i16; {}]; {}] = [",
        STAGES.len(),
        FEATURES.len()
    );
    for (row, name) in FEATURES.iter().enumerate() {
        let cells: Vec<_> = (0..STAGES.len())
            .map(|stage| format!("{:4}", weights[row * STAGES.len() + stage].round() as i16))
            .collect();
        println!("    [{}], // {name}", cells.join(", "));
    }
    println!("];");
    Ok(())
}
