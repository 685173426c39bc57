//! The logistic curve, and the way from its natural units to Elo.

/// Elo points in one unit of log-odds.
pub(crate) const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

/// Standard deviations in half of a 95% interval.
pub(crate) const Z95: f64 = 1.96;

/// The points a game expected by a side that is `lead` log-odds ahead.
pub(crate) fn expected(lead: f64) -> f64 {
    1.0 / (1.0 + (-lead).exp())
}

/// The lead granted for winning all of `games`: the odds if one more game had been drawn.
pub(crate) fn sweep_lead(games: f64) -> f64 {
    (2.0 * games + 1.0).ln()
}

/// Half the 95% interval, in Elo, of an estimate with this variance in log-odds.
pub(crate) fn error95(variance: f64) -> f64 {
    Z95 * variance.sqrt() * ELO_PER_LOGIT
}

/// Rounds to two decimals. Adding zero turns -0 into 0.
pub(crate) fn hundredths(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}

/// A pair's mean lead over its deviation, at this normalized Elo.
pub(crate) fn effect_size(elo: f64) -> f64 {
    elo / ELO_PER_LOGIT / std::f64::consts::SQRT_2
}
