//! Tests the fit on more games than a test could list, by building their totals directly.

#[path = "../../../tests/common/seeded.rs"]
mod seeded;

use proptest::prelude::*;
use proptest::sample::select;

use super::information::FactoredInformation;
use super::likelihood::Likelihood;
use super::{Fit, conjugate_gradient};
use crate::Results;
use crate::rating::blocks::Blocks;
use crate::rating::game_totals::{EngineTotals, GameTotals, Pairing};

/// Builds totals from tuples of White, Black, White's wins and Black's wins.
fn totals(size: usize, sums: impl IntoIterator<Item = (usize, usize, f64, f64)>) -> GameTotals {
    let id = Results::new().engine("");
    let pairing =
        |(white, black, points, lost)| Pairing { white, black, games: points + lost, points };
    GameTotals {
        priors: Vec::new(),
        fixed: Vec::new(),
        engines: (0..size).map(|_| EngineTotals { id, games: 0, points: 0.0 }).collect(),
        pairings: sums.into_iter().map(pairing).filter(|p| p.white != p.black).collect(),
    }
}

/// Fits the totals, and checks that each engine's expected points equal its actual points.
fn checked_fit(totals: &GameTotals, first_move: bool) -> Fit {
    let blocks = Blocks::new(totals);
    let fit = Fit::new(totals, &blocks, first_move).unwrap();
    let gradient =
        Likelihood::new(totals, &blocks, first_move).derivatives(&fit.parameters).gradient;
    assert!(gradient.iter().all(|surplus| surplus.abs() < 1e-4), "{gradient:?}");
    for members in &blocks.members {
        let variances = fit.covariance.variances(members, members);
        assert!(variances.into_iter().flatten().all(f64::is_finite));
    }
    fit
}

#[test]
fn a_steep_chain_has_the_gap_of_each_link() {
    let fit = checked_fit(&totals(100, (1..100).map(|n| (n, n - 1, 1e6, 1.0))), false);
    assert!((fit.strength(99) - 99.0 * 1e6_f64.ln()).abs() < 1e-6);
}

#[test]
fn steep_chains_joined_only_by_impossible_upsets_settle() {
    let links = (0..60).map(|n| match n % 30 {
        29 => ((n + 1) % 60, n, 1.0, 0.0),
        _ => (n + 1, n, 1e6, 0.0),
    });
    checked_fit(&totals(60, links), false);
}

#[test]
fn sparse_and_exact_steps_agree() {
    let links = (0..200).flat_map(|n| [1, 17].map(|gap| (n, (n + gap) % 200, n as f64 % 7.0, 2.0)));
    let totals = totals(200, links);
    let blocks = Blocks::new(&totals);
    for first_move in [false, true] {
        let likelihood = Likelihood::new(&totals, &blocks, first_move);
        let derivatives = likelihood.derivatives(&[0.0; 201]);
        let exact = FactoredInformation::new(&likelihood, &derivatives)
            .unwrap()
            .step(&likelihood, &derivatives.gradient);
        let sparse = conjugate_gradient::step(&likelihood, &derivatives, 1e-12).unwrap();
        assert!(exact.iter().zip(sparse).all(|(exact, sparse)| (exact - sparse).abs() < 1e-4));
        checked_fit(&totals, first_move);
    }
}

proptest! {
    #![proptest_config(seeded::config())]

    #[test]
    fn lopsided_fields_settle(
        sums in prop::collection::vec(
            (0..12_usize, 0..12_usize, select(&[0.5, 1.0, 1e3, 1e6]), select(&[0.0, 0.0, 0.0, 1.0, 1e6])),
            10..40,
        ),
        first_move: bool,
    ) {
        checked_fit(&totals(12, sums), first_move);
    }
}
