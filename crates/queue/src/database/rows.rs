//! The rows that the coordinator and the workers exchange.

/// One pair to play. It holds only names and numbers, so the queue cannot make a worker run a
/// command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JobRow {
    /// Its number in the run. Lower numbers are leased first.
    pub number: i64,
    /// The round, from 1; 0 in a format without rounds.
    pub round: i64,
    /// The number of the pair.
    pub pair: i64,
    /// White and Black in its first game.
    pub engines: [String; 2],
    /// Whether it has a second game, with the colours reversed.
    pub has_return: bool,
}

/// What a worker says of itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WorkerRow {
    /// The name of its machine.
    pub host: String,
    /// The games that it plays at once.
    pub slots: i64,
    /// The engines that would not start there.
    pub unfit: Vec<String>,
}
