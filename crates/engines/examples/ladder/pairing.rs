//! The games between two rungs: how many are played, and the gap that they show.

use std::{f64::consts::LN_10, fmt, path::Path};

use agon_engines::{RandomOpenings, ladder::Rung, openings::FairOpenings};
use agon_model::{
    Event,
    rng::{derive_seed, mix},
};
use agon_rating::Outcome;
use agon_rules::{GameName, Move};

use crate::{Result, game::play_pair, result_file::ResultFile};

/// The number of standard deviations in half of a 95% interval.
pub const Z95: f64 = 1.96;

/// A pairing plays this many pairs, divided by the sum of its two node limits. So every pairing
/// takes about the same time, unless it reaches `MAX_PLANNED_PAIRS` or needs more for `MAX_ERROR`.
const NODES_TIMES_PAIRS: u64 = 3_000_000;
const MIN_PLANNED_PAIRS: u64 = 25;
const MAX_PLANNED_PAIRS: u64 = 750;

/// Neighbours play on until the error of their gap is at most this.
const MAX_ERROR: f64 = 39.0;

/// Ends a pairing that is too one-sided to reach `MAX_ERROR`.
const MAX_PAIRS: u64 = 1500;

/// Two rungs, by their indices, and their results.
pub struct Pairing {
    pub lower: usize,
    pub upper: usize,
    /// The upper rung is White in the first game of each pair.
    pub pairs: Vec<[Outcome; 2]>,
}

/// A difference in Elo, and half the width of its 95% interval.
pub struct Gap {
    pub elo: f64,
    pub error95: f64,
}

impl Pairing {
    /// Plays the pairing, except for the pairs whose results are already in `folder`.
    pub fn play(
        event: &Event,
        rungs: &[Rung],
        lower: usize,
        upper: usize,
        folder: Option<&Path>,
    ) -> Result<Pairing> {
        let sides = [&rungs[upper], &rungs[lower]];
        let name = format!("{}~{}~{}", event.game, sides[0].name, sides[1].name);
        let seed = derive_seed(event.seed, name.as_bytes());
        let mut opening = default_openings(event.game, seed)?;
        let mut file = ResultFile::open(folder.map(|folder| folder.join(name)))?;

        let nodes: u64 = sides.iter().filter_map(|rung| rung.nodes).sum();
        let planned =
            (NODES_TIMES_PAIRS / nodes.max(1)).clamp(MIN_PLANNED_PAIRS, MAX_PLANNED_PAIRS);
        let mut pairing = Pairing { lower, upper, pairs: Vec::new() };
        for index in 0..MAX_PAIRS {
            if index >= planned && (!pairing.is_neighbours() || pairing.is_precise()) {
                break;
            }
            // An event has one seed for all its games. A new one for each pair gives the mean over
            // all such events.
            let play = || play_pair(event, sides, &opening(index), mix(seed, index));
            pairing.pairs.push(file.next_or_play(play)?);
        }
        Ok(pairing)
    }

    pub fn is_neighbours(&self) -> bool {
        self.upper == self.lower + 1
    }

    pub fn games(&self) -> usize {
        2 * self.pairs.len()
    }

    /// The upper rung's lead in these games alone. Its error treats each pair as one sample,
    /// because the two games share an opening.
    pub fn gap(&self) -> Gap {
        let share_of = |[first, second]: &[Outcome; 2]| {
            (first.white_points() + 1.0 - second.white_points()) / 2.0
        };
        let (shares, count) = (self.pairs.iter().map(share_of), self.pairs.len() as f64);
        let mean = shares.clone().sum::<f64>() / count;
        let variance = shares.map(|share| (share - mean).powi(2)).sum::<f64>() / (count - 1.0);
        let elo_per_share = 400.0 / LN_10 / (mean * (1.0 - mean));
        Gap {
            elo: 400.0 * (mean / (1.0 - mean)).log10(),
            error95: Z95 * (variance / count).sqrt() * elo_per_share,
        }
    }

    /// A perfect score has no error that is a number, so it is not precise.
    fn is_precise(&self) -> bool {
        self.gap().error95 <= MAX_ERROR
    }
}

impl fmt::Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.0} ± {:.0}", self.elo, self.error95)
    }
}

/// The openings of a league, by index: fair ones in Neutron, and two random turns in Amazons.
fn default_openings(game: GameName, seed: u64) -> Result<Box<dyn FnMut(u64) -> Vec<Move>>> {
    if let Some(fair) = FairOpenings::new(game, seed) {
        return Ok(Box::new(move |index| fair.get(index)));
    }
    let mut random = RandomOpenings::new(game, 2, seed)?;
    Ok(Box::new(move |index| random.get(index)))
}
