use agon_queue::Address;
use agon_record::{Event, Key, Tally};

use crate::{Error, Shard};

/// Where the games of a run are played.
pub enum Venue {
    /// All on this machine.
    Here,
    /// One share on this machine, and the rest by other runs.
    Shard(Shard),
    /// By the workers of a queue.
    Queue(Box<Address>),
}

impl Venue {
    /// What `--shard` or `--queue` asks for, if `event` can be played so.
    pub fn new(event: &Event, shard: Option<Shard>, queue: Option<&str>) -> Result<Self, Error> {
        Ok(match (shard, queue) {
            (Some(shard), _) => Self::Shard(shard.check(event)?),
            (None, Some(url)) => Self::Queue(Box::new(url.parse()?)),
            (None, None) => Self::Here,
        })
    }

    /// The missing games that fall to this run, by pairs.
    pub(crate) fn missing(&self, tally: &Tally) -> impl Iterator<Item = Vec<Key>> + use<> {
        let shard = if let Self::Shard(shard) = *self { shard } else { Shard::WHOLE };
        let owner = Shard::owners(shard.count, tally.ledger);
        tally.missing().filter(move |games| owner(games[0]) == shard.number)
    }
}
