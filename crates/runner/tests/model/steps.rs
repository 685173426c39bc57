//! The steps that an organiser takes, each with what it must do to the folder.

use std::{collections::BTreeSet, fs, io::Write, mem, sync::Arc, thread};

use agon_model::{Decision, Error, Ruling, rng::Rng};
use agon_process::StopFlag;
use agon_rating::Outcome;
use agon_runner::{Run, RunEnd};
use agon_store::{JOURNAL, Journal, JournalLine, merge::merge};
use tempfile::TempDir;

use crate::{
    folder::{Decided, Folder},
    invented_games::{Amendment, InventedGames, KnownGame, KnownGames},
    settings::{Settings, name},
};

pub struct Organiser {
    seed: u64,
    rng: Rng,
    root: TempDir,
    folders: usize,
    main: Folder,
    /// Earlier copies of `main`, some of which another machine has played on from.
    copies: Vec<Folder>,
    last_serial: i64,
    /// The serial numbers of the games that a ruling has set aside.
    set_aside: BTreeSet<i64>,
    decided: Decided,
    pub log: Vec<&'static str>,
}

impl Drop for Organiser {
    fn drop(&mut self) {
        if thread::panicking() {
            eprintln!("seed {}, after {:?}, with {:?}", self.seed, self.log, self.main.settings);
        }
    }
}

impl Organiser {
    pub fn new(format: &'static str, seed: u64) -> Self {
        let (mut rng, root) = (Rng::new(seed), TempDir::new().unwrap());
        let settings = Settings::new(format, 4 + rng.below(4) as usize);
        let main = Folder { path: root.path().join("0"), settings, known: KnownGames::new() };
        let (copies, set_aside, decided, log) = Default::default();
        let mut organiser = Self {
            seed,
            rng,
            root,
            folders: 1,
            main,
            copies,
            last_serial: 0,
            set_aside,
            decided,
            log,
        };
        organiser.run(&[], 2).unwrap();
        organiser
    }

    fn below(&mut self, limit: usize) -> usize {
        self.rng.below(limit as u64) as usize
    }

    pub fn step(&mut self) {
        match self.below(15) {
            0..=2 => self.play_on(),
            3 => self.rule(),
            4 => self.replay(),
            5 | 6 => self.withdraw_or_reinstate(),
            7 => self.change_settings(),
            8 => self.copy(),
            9 => self.play_on_a_copy(),
            10 => self.merge_into_main(),
            11 | 12 => {
                self.play_on_a_copy();
                self.merge_into_main();
            }
            13 => self.rule_and_undo(),
            _ => self.merge_into_a_new_folder(),
        }
        self.check();
    }

    /// Checks the folder, and that what had been decided still stands. A ruling clears `decided`.
    fn check(&mut self) {
        let before = mem::replace(&mut self.decided, self.main.check());
        let undone = Vec::from_iter(before.outcomes.difference(&self.decided.outcomes));
        assert!(undone.is_empty(), "{undone:?} became {:?}", self.decided.outcomes);
        // A test counts the games after its deciding pair until it knows that pair.
        if self.main.settings.format != "sprt" || !before.outcomes.is_empty() {
            assert!(before.counted.is_subset(&self.decided.counted), "a game no longer counts");
        }
    }

    pub fn finish(&mut self) {
        assert_eq!(self.run(&[], u64::MAX).unwrap(), RunEnd::Complete);
        self.check();
        self.main.check_cache();
        let journal = self.main.journal();
        assert_eq!(self.run(&[], 0).unwrap(), RunEnd::Complete);
        assert!(self.main.journal() == journal, "a complete event was written to");
    }

    /// Runs the event in `main`, and interrupts it after `games` games.
    fn run(&mut self, replay: &[String], games: u64) -> Result<RunEnd, Error> {
        let (mut run, stop) =
            (Run::open(self.main.settings.plan(), &self.main.path, replay)?, StopFlag::default());
        let mut executor = InventedGames {
            roster: Arc::clone(run.roster()),
            known: &mut self.main.known,
            rng: &mut self.rng,
            last_serial: &mut self.last_serial,
            stop: &stop,
            games_left: games,
            running: Vec::new(),
            cancellations: 0,
        };
        run.play_with(&mut executor, &stop, &mut |_, _| {})
    }

    fn play_on(&mut self) {
        let games = self.rng.below(12);
        if self.run(&[], games).unwrap() == RunEnd::Interrupted {
            self.log.push("interrupted");
            // A power cut can leave half a line.
            let mut journal =
                fs::File::options().append(true).open(self.main.path.join(JOURNAL)).unwrap();
            journal.write_all(&br#"{"type":"game","id":"e0~"#[..self.below(3) * 12]).unwrap();
            drop(Journal::open(&self.main.path).unwrap());
        }
    }

    fn put_aside(&mut self, is_replayed: impl Fn(&KnownGame) -> bool) {
        let games = self.main.known.extract_if(.., |_, game| is_replayed(game));
        self.set_aside.extend(games.map(|(_, game)| game.serial));
        self.decided = Decided::default();
    }

    fn rule(&mut self) {
        let (at, kind) = (self.below(self.main.known.len()), self.below(3));
        let Some(game) = self.main.known.values_mut().nth(at) else { return };
        let id = game.id.clone();
        let decision = match kind {
            0 => {
                game.ruling = Some(Amendment::Void);
                Decision::Void(id)
            }
            1 => {
                let is_white_win = game.result == Outcome::WhiteWins;
                let result = if is_white_win { Outcome::BlackWins } else { Outcome::WhiteWins };
                game.ruling = Some(Amendment::Overruled(result));
                Decision::Overrule { game: id, result, score: None }
            }
            _ => {
                self.put_aside(|game| game.id == id);
                Decision::Replay(id)
            }
        };
        let mut journal = Journal::open(&self.main.path).unwrap();
        journal.append(JournalLine::Ruling(&Ruling::now(decision, String::new()))).unwrap();
        self.decided = Decided::default();
        self.log.push("ruled");
    }

    /// Makes a ruling and takes it back. A copy from between the two must not bring it back.
    fn rule_and_undo(&mut self) {
        let (known, set_aside) = (self.main.known.clone(), self.set_aside.clone());
        if known.is_empty() {
            return;
        }
        self.rule();
        self.copy();
        let between = self.copies.pop().unwrap();
        let mut journal = Journal::open(&self.main.path).unwrap();
        let (ruling, before) = journal.index().games_before_rulings().next_back().unwrap();
        let undo = Decision::Undo { game: journal.index().id(before.key), made: ruling.at };
        journal.append(JournalLine::Ruling(&Ruling::now(undo, String::new()))).unwrap();
        drop(journal);
        (self.main.known, self.set_aside) = (known, set_aside);
        self.check();

        let (fresh, sources) = (self.new_folder(), [between.path.clone(), self.main.path.clone()]);
        let out = [fresh, Folder { path: between.path, ..self.main.clone() }, self.main.clone()];
        let out = out[self.below(3)].clone();
        merge(&sources, &out.path).unwrap();
        self.main = out;
        self.log.push("undone");
    }

    /// Replays one or two engines, and gives the same command again after each interruption.
    fn replay(&mut self) {
        let mut engines = [(); 2].map(|()| self.below(self.main.settings.engines.len())).to_vec();
        engines.retain(|&at| !self.main.settings.engines[at].is_withdrawn);
        // An unchanged engine is replayed anew only once its event is complete.
        if self.run(&[], 0).unwrap() != RunEnd::Complete || self.below(2) == 0 {
            engines.iter().for_each(|&at| self.main.settings.engines[at].resubmissions += 1);
        }
        let names = Vec::from_iter(engines.into_iter().map(name));
        self.put_aside(|game| names.contains(&game.id.white) || names.contains(&game.id.black));
        self.log.push("replayed");
        for _ in 0..4 {
            let games = self.rng.below(12);
            if self.run(&names, games).unwrap() == RunEnd::Complete {
                break;
            }
            self.check();
            self.log.push("replay went on");
        }
    }

    /// Runs the event with changed settings, and goes back to the old ones if they are refused.
    fn try_change(&mut self, step: &'static str, change: impl FnOnce(&mut Settings)) {
        let (before, journal) = (self.main.settings.clone(), self.main.journal());
        change(&mut self.main.settings);
        match self.run(&[], 0) {
            Ok(_) => self.log.push(step),
            Err(Error::Refused(problem)) if problem.cause.contains("decided anew") => {
                assert!(self.main.journal() == journal, "a refused change was stored");
                self.main.settings = before;
                self.log.push("change refused");
            }
            Err(error) => panic!("{error}"),
        }
    }

    fn withdraw_or_reinstate(&mut self) {
        // The first two engines stay, so that there is always an event to play.
        let at = 2 + self.below(self.main.settings.engines.len() - 2);
        let Some(engine) = self.main.settings.engines.get(at) else { return };
        let (is_withdrawn, gone) = (!engine.is_withdrawn, name(at));
        let step = if is_withdrawn { "withdrew" } else { "reinstated" };
        self.decided.counted.retain(|id| !is_withdrawn || !id.contains(&gone));
        self.try_change(step, |settings| settings.engines[at].is_withdrawn = is_withdrawn);
    }

    fn change_settings(&mut self) {
        let (kind, margin) = (self.below(3), [0.5, 10.5, 50.0][self.below(3)]);
        self.try_change("changed", |settings| match (kind, settings.format) {
            (0, "swiss") => settings.rounds = (settings.rounds + 1).min(settings.engines.len()),
            (0, "round-robin" | "gauntlet" | "sprt") => settings.pairs += 1,
            (1, _) => settings.score_cap = margin,
            _ => settings.forfeit_score = margin,
        });
    }

    fn new_folder(&mut self) -> Folder {
        self.folders += 1;
        Folder { path: self.root.path().join(self.folders.to_string()), ..self.main.clone() }
    }

    fn copy(&mut self) {
        let copy = self.new_folder();
        fs::create_dir(&copy.path).unwrap();
        fs::write(copy.path.join(JOURNAL), self.main.journal()).unwrap();
        self.copies.push(copy);
        self.log.push("copied");
    }

    fn play_on_a_copy(&mut self) {
        self.copy();
        let at = self.copies.len() - 1 - self.below(2).min(self.copies.len() - 1);
        mem::swap(&mut self.main, &mut self.copies[at]);
        self.run(&[], 5).unwrap();
        mem::swap(&mut self.main, &mut self.copies[at]);
        self.log.push("played on a copy");
    }

    /// Merges `main` and one of the latest copies into `out`. Returns that copy's games, apart from
    /// those that were set aside, or `None` if the merge was refused.
    fn merge_a_copy(&mut self, out: &Folder) -> Option<KnownGames> {
        let back = self.below(5).saturating_sub(2);
        let (copy, journal) = (self.copies.iter().rev().nth(back)?, out.journal());
        match merge(&[copy.path.clone(), self.main.path.clone()], &out.path) {
            Ok(_) => {
                let mut games = copy.known.clone();
                games.retain(|_, game| !self.set_aside.contains(&game.serial));
                Some(games)
            }
            Err(error) => {
                let causes = ["the time was", "drawn otherwise", "decided anew"];
                assert!(causes.iter().any(|it| error.to_string().contains(it)), "{error}");
                assert!(out.journal() == journal, "a refused merge was stored");
                self.log.push("merge refused");
                None
            }
        }
    }

    fn merge_into_main(&mut self) {
        let Some(mut games) = self.merge_a_copy(&self.main.clone()) else { return };
        self.log.push("merged in");
        games.retain(|id, _| !self.main.known.contains_key(id));
        self.log.extend((!games.is_empty()).then_some("merge added games"));
        self.main.known.extend(games);
    }

    /// In a new folder, the earlier of two playings of a game holds, unless the later has a ruling.
    fn merge_into_a_new_folder(&mut self) {
        let mut out = self.new_folder();
        let Some(games) = self.merge_a_copy(&out) else { return };
        self.log.push("merged anew");
        for (id, game) in games {
            let known = out.known.entry(id).or_insert(game.clone());
            if game.serial < known.serial && known.ruling.is_none() {
                *known = game;
                self.decided = Decided::default();
            }
        }
        self.main = out;
    }
}
