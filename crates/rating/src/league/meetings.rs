//! The games, and the pairs of games, of every two versions that have met.

use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use crate::Game;

/// The totals of two versions against each other, with either colour.
#[derive(Clone, Debug, Default)]
pub(super) struct Meeting {
    /// The two versions, the earlier first.
    pub versions: [usize; 2],
    pub games: f64,
    /// The earlier version's points.
    points: f64,
    /// The pairs that have been chosen, whether or not they have ended.
    pub pairs: u32,
    /// The pending pairs on the account of each of the two versions.
    pub pending_pairs: [u32; 2],
    /// The games of those pairs that have no result yet.
    pub pending_games: f64,
}

impl Meeting {
    /// The position of `version` in `versions`.
    pub fn side(&self, version: usize) -> usize {
        usize::from(self.versions[1] == version)
    }

    pub fn opponent(&self, version: usize) -> usize {
        self.versions[1 - self.side(version)]
    }

    pub fn points(&self, version: usize) -> f64 {
        if self.side(version) == 0 { self.points } else { self.games - self.points }
    }
}

/// Every meeting. A meeting keeps its index in `all`.
#[derive(Clone, Debug)]
pub(super) struct Meetings {
    pub all: Vec<Meeting>,
    /// For each version, the indices of its meetings.
    by_version: Vec<Vec<usize>>,
    by_versions: FxHashMap<[u32; 2], usize>,
    groups: UnionFind<usize>,
}

impl Meetings {
    pub fn new() -> Self {
        Self {
            all: Vec::new(),
            by_version: Vec::new(),
            by_versions: FxHashMap::default(),
            groups: UnionFind::new(0),
        }
    }

    pub fn add_version(&mut self) {
        self.by_version.push(Vec::new());
        self.groups.new_set();
    }

    /// The meetings of a version, each with its index.
    pub fn of(&self, version: usize) -> impl Iterator<Item = (usize, &Meeting)> {
        self.by_version[version].iter().map(|&index| (index, &self.all[index]))
    }

    pub fn find(&self, a: usize, b: usize) -> Option<&Meeting> {
        self.by_versions.get(&key(a, b)).map(|&index| &self.all[index])
    }

    /// The index of the meeting of two different versions, which is added if it is new.
    pub fn index(&mut self, a: usize, b: usize) -> usize {
        *self.by_versions.entry(key(a, b)).or_insert_with(|| {
            let index = self.all.len();
            self.all.push(Meeting { versions: [a.min(b), a.max(b)], ..Meeting::default() });
            self.by_version[a].push(index);
            self.by_version[b].push(index);
            index
        })
    }

    /// Counts a game between two different versions, and returns the index of their meeting.
    pub fn add_game(&mut self, game: &Game) -> usize {
        let [white, black] = game.sides();
        let index = self.index(white.engine, black.engine);
        let meeting = &mut self.all[index];
        meeting.games += 1.0;
        meeting.points += if white.engine < black.engine { white.points } else { black.points };
        meeting.pending_games = (meeting.pending_games - 1.0).max(0.0);
        self.connect(white.engine, black.engine);
        index
    }

    /// Puts two versions in one group.
    pub fn connect(&mut self, a: usize, b: usize) {
        self.groups.union(a, b);
    }

    /// Whether a chain of games, or of fixed ratings, connects two versions.
    pub fn are_connected(&self, a: usize, b: usize) -> bool {
        self.groups.equiv(a, b)
    }
}

fn key(a: usize, b: usize) -> [u32; 2] {
    [a.min(b) as u32, a.max(b) as u32]
}
