//! Chooses pairs for versions whose ratings are not yet a finite distance from the rest.

use super::forecast::Forecast;
use super::pair_weight::pair_weight;
use super::roster::{CanMeet, Roster};

/// A block gives up on an opponent after this many wins against opponents as strong, or this many
/// losses against opponents as weak.
const ENOUGH_GAMES: f64 = 36.0;

/// The same number, for a forecast that is still the published fit. It is lower, so that a fit
/// seldom takes up again what the forecast before it gave up.
const ENOUGH_GAMES_IN_FIT: f64 = 30.0;

/// Those numbers count once for each current version of the block, up to this many times.
const MAX_MULTIPLE: usize = 10;

/// Opponents that are at most this far apart in log-odds, about 50 Elo, count as equally strong.
const EQUAL_LEAD: f64 = 0.3;

/// The range of leads at which a pair against another block is still worth playing.
pub(super) struct OpenLeads {
    above: f64,
    below: f64,
    /// The block's games against other blocks, including the pending ones.
    games: f64,
}

impl OpenLeads {
    pub fn new(block: &[usize], forecast: &Forecast, roster: &Roster) -> Self {
        let to_rate = roster.to_rate().count();
        let (mut wins, mut losses, mut games) = (Vec::new(), Vec::new(), 0.0);
        let is_inside =
            |&v: &usize| forecast.blocks.block_of[v] == forecast.blocks.block_of[block[0]];
        for meeting in forecast.blocks.crossing.iter().map(|&index| &roster.meetings.all[index]) {
            let Some(version) = meeting.versions.into_iter().find(is_inside) else { continue };
            let lead = forecast.lead(version, meeting.opponent(version));
            let (won, pending) = (meeting.points(version), meeting.pending_games);
            wins.push((lead, won + pending));
            losses.push((-lead, meeting.games - won + pending));
            games += meeting.games + pending;
        }
        let enough = if forecast.age == 0 { ENOUGH_GAMES_IN_FIT } else { ENOUGH_GAMES };
        // Giving up between two large sets of players would leave many of them with only a bound.
        let inside = block.iter().filter(|&&version| roster.is_to_rate(version)).count();
        let enough = enough * inside.min(to_rate - inside).clamp(1, MAX_MULTIPLE) as f64;
        Self { above: -proven_lead(losses, enough), below: proven_lead(wins, enough), games }
    }

    pub fn allow(&self, own: usize, opponent: usize, forecast: &Forecast, roster: &Roster) -> bool {
        let lead = forecast.lead(own, opponent);
        // The lead over a version of another group means nothing, once the games are in.
        let unconnected =
            || !roster.meetings.are_connected(own, opponent) && roster.versions[own].pending == 0;
        self.above < lead && lead < self.below || unconnected()
    }
}

/// The least lead at which `wins` are worth `enough` games. Each entry is a lead, and the games
/// won at it. A win at a larger lead counts less, by the ratio of the odds of an upset.
fn proven_lead(mut wins: Vec<(f64, f64)>, enough: f64) -> f64 {
    wins.retain(|&(_, games)| games > 0.0);
    if wins.iter().map(|&(_, games)| games).sum::<f64>() < enough {
        return f64::INFINITY;
    }
    let leads = || wins.iter().map(|&(lead, _)| lead);
    let mut low = leads().fold(f64::INFINITY, f64::min) - 20.0;
    let mut high = leads().fold(f64::NEG_INFINITY, f64::max);
    for _ in 0..20 {
        let middle = low.midpoint(high);
        let worth = wins.iter().map(|&(lead, games)| games * (middle - lead).min(0.0).exp());
        *(if worth.sum::<f64>() < enough { &mut low } else { &mut high }) = middle;
    }
    high - EQUAL_LEAD
}

/// The blocks that have a version to rate, apart from the one that the scale is tied to.
fn unlinked_blocks<'a>(forecast: &'a Forecast, roster: &Roster) -> Vec<&'a [usize]> {
    let block_of = &forecast.blocks.block_of;
    let mut blocks: Vec<usize> = roster.to_rate().map(|version| block_of[version]).collect();
    blocks.retain(|&block| Some(block) != forecast.anchor.map(|anchor| block_of[anchor]));
    blocks.sort_unstable();
    blocks.dedup();
    blocks.into_iter().map(|block| forecast.blocks.members[block].as_slice()).collect()
}

/// The most even pair between two blocks. The block with the fewest such games goes first.
pub(super) fn choose(
    forecast: &Forecast,
    roster: &Roster,
    can_meet: CanMeet,
) -> Option<[usize; 2]> {
    let mut blocks: Vec<_> = (unlinked_blocks(forecast, roster).into_iter())
        .map(|block| (OpenLeads::new(block, forecast, roster), block))
        .collect();
    blocks.sort_by(|(a, _), (b, _)| a.games.total_cmp(&b.games));
    let variance = |version: usize| match roster.is_fixed(version) {
        true => 0.0,
        false => 1.0 / (forecast.predictions[version].information + 0.1),
    };
    blocks.into_iter().find_map(|(open, block)| {
        let block_of = &forecast.blocks.block_of;
        let owns: Vec<usize> = block.iter().copied().filter(|&v| roster.can_start(v)).collect();
        let mut best = (f64::NEG_INFINITY, None);
        for opponent in (0..block_of.len()).filter(|&v| block_of[v] != block_of[block[0]]) {
            for &own in owns.iter().filter(|&&own| open.allow(own, opponent, forecast, roster)) {
                let lead = forecast.lead(own, opponent);
                let weight = pair_weight(lead, variance(own) + variance(opponent));
                if weight <= best.0 {
                    continue;
                }
                // This spreads the pairs that are chosen before any of them has a result.
                let pending = roster.meetings.find(own, opponent).map_or(0.0, |m| m.pending_games);
                let weight = weight / (1.0 + pending / 8.0);
                if weight > best.0 && roster.can_pair(own, opponent, can_meet) {
                    best = (weight, Some([own, opponent]));
                }
            }
        }
        best.1
    })
}
