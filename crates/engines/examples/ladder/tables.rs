//! Prints the measurements, as Markdown.

use agon_engines::ladder::Rung;

use crate::{
    fit::{ANCHOR, Fit},
    pairing::Pairing,
};

/// Prints each rung's rating, its gap to the rung below, and its games against the two rungs below.
pub fn print_ratings(rungs: &[Rung], pairings: &[Pairing], fit: &Fit) {
    let anchor = rungs.iter().position(|rung| rung.name == ANCHOR.0).unwrap_or_default();
    println!("| rung | Elo | ± | gap | games, one below | games, two below |");
    println!("|---|--:|--:|--:|--:|--:|");
    for (index, rung) in rungs.iter().enumerate().rev() {
        let games = |below: usize| {
            let is_wanted = |it: &&Pairing| it.upper == index && it.lower + below == index;
            pairings.iter().find(is_wanted).map(|it| it.games().to_string()).unwrap_or_default()
        };
        let gap = index.checked_sub(1).map(|lower| fit.gap(lower, index).to_string());
        println!(
            "| `{}` | {:.0} | {:.0} | {} | {} | {} |",
            rung.name,
            fit.elo[index],
            fit.gap(anchor, index).error95,
            gap.unwrap_or_default(),
            games(1),
            games(2)
        );
    }
}

/// Prints how far the gap in each pairing's own games is from the fitted gap.
pub fn print_consistency(rungs: &[Rung], pairings: &[Pairing], fit: &Fit) {
    println!("\n| rung | against | gap in these games | fitted gap | difference |");
    println!("|---|---|--:|--:|--:|");
    let difference = |it: &Pairing| it.gap().elo - fit.gap(it.lower, it.upper).elo;
    for pairing in pairings.iter().rev() {
        println!(
            "| `{}` | `{}` | {} | {:.0} | {:+} |",
            rungs[pairing.upper].name,
            rungs[pairing.lower].name,
            pairing.gap(),
            fit.gap(pairing.lower, pairing.upper).elo,
            difference(pairing).round() as i32
        );
    }
    println!("\n| rungs | pairings | mean difference | root mean square | outside own interval |");
    println!("|---|--:|--:|--:|--:|");
    for (label, is_neighbours) in [("neighbours", true), ("two apart", false)] {
        let group = pairings.iter().filter(|it| it.is_neighbours() == is_neighbours);
        let count = group.clone().count();
        let mean = group.clone().map(difference).sum::<f64>() / count as f64;
        let squares: f64 = group.clone().map(|it| difference(it).powi(2)).sum();
        let root_mean_square = (squares / count as f64).sqrt();
        let outside = group.filter(|it| difference(it).abs() > it.gap().error95).count();
        println!("| {label} | {count} | {mean:+.0} | {root_mean_square:.0} | {outside} |");
    }
}
