//! The logistic curve, and conversions between log-odds and Elo.

/// The number of Elo points in one unit of log-odds.
pub(crate) const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

/// The number of standard deviations in half of a 95% interval.
pub(crate) const Z95: f64 = 1.96;

/// The expected points per game of a side that is `lead` log-odds ahead.
pub(crate) fn expected_points(lead: f64) -> f64 {
    1.0 / (1.0 + (-lead).exp())
}

/// The lead in log-odds that is given to a side that won all of its `games`.
///
/// The likeliest lead would be infinite. So this is the lead that the side would have if it had
/// also drawn one extra game.
pub(crate) fn perfect_score_lead(games: f64) -> f64 {
    (2.0 * games + 1.0).ln()
}

/// Half the width of the 95% interval, in Elo, for an estimate whose `variance` is in log-odds.
pub(crate) fn error95(variance: f64) -> f64 {
    Z95 * variance.sqrt() * ELO_PER_LOGIT
}

/// Rounds to two decimals. Adding zero turns -0 into 0.
pub(crate) fn round_to_hundredths(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}

/// Converts normalized Elo to an effect size: the candidate's mean lead in a pair of games, divided
/// by the standard deviation of that lead.
pub(crate) fn effect_size(elo: f64) -> f64 {
    elo / ELO_PER_LOGIT / std::f64::consts::SQRT_2
}
