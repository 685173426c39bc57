//! Shares the machine's memory, processes and disk among the engines of a run, so that they cannot
//! take more than it has even if all use their limits at once.

use std::{path::Path, thread};

use agon_model::{
    Error, Problem,
    units::{counted, size},
};
use agon_process::{COUNTS_THREADS, Guards, Limits, Spare, guards, spare, spare_disk};

use crate::plan::Plan;

const DEFAULT_PROCESSES: u64 = 256;
const DEFAULT_DISK: u64 = 256 << 20;
const BUILD_MEMORY: u64 = 4 << 30;
const BUILD_DISK: u64 = 1 << 30;
/// Fewer games are played at once before a default shrinks below these.
const LEAST: Spare = Spare { memory: 256 << 20, processes: 32, disk: 8 << 20 };
/// The most engines that one worker has running: two that play, and the rest idle.
const MOST_ENGINES_EACH: u64 = 8;

/// How much of a run fits on this machine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Capacity {
    /// The games that are played at once.
    pub games: usize,
    /// The most engines that one worker may have running, idle or not.
    pub engines_each: usize,
    /// The limits of a sandboxed engine, where the event sets none.
    pub default_limits: Limits,
    /// What the user should know of this, a sentence for each.
    pub warnings: Vec<String>,
}

/// What the engines of a run may take.
struct Demand {
    games: usize,
    /// The highest of each limit that the event sets.
    set: Limits,
    takes_default: TakesDefault,
    guards: Guards,
}

/// For each limit, whether some sandboxed engine gets the default.
#[derive(Clone, Copy)]
struct TakesDefault {
    memory: bool,
    processes: bool,
    disk: bool,
}

impl TakesDefault {
    const ALL: Self = Self { memory: true, processes: true, disk: true };
}

impl Capacity {
    /// The capacity for `plan`. A sandbox has default limits only if the event `has_defaults`.
    pub fn of(plan: &Plan, has_defaults: bool) -> Result<Self, Error> {
        let spec = &plan.entry_source.spec;
        // A league's entries may have yet to arrive, so its file counts too.
        let in_file = spec.engine.iter().flatten().filter(|it| it.builtin.is_none()).map(|table| {
            let own = table.limits.or(&spec.limits);
            let limits = Limits { memory: own.memory, processes: own.processes, disk: own.disk };
            (limits, own.sandbox == Some(true))
        });
        let launches = plan.engines.iter().map(|engine| &engine.config.launch);
        let all =
            Vec::from_iter(launches.map(|it| (it.limits, it.sandbox.is_some())).chain(in_file));
        let highest = |of: fn(&Limits) -> Option<u64>| all.iter().filter_map(|it| of(&it.0)).max();
        let confined = all.iter().filter(|it| it.1).map(|(limits, _)| limits);
        let lacks = |of: fn(&Limits) -> Option<u64>| confined.clone().any(|it| of(it).is_none());
        let guards = confined.clone().next().map(|_| guards(&plan.entry_source.agon)).transpose();
        let guards = guards.map_err(|cause| {
            Error::Halted(Problem::plain(cause).within("this machine cannot run the engines"))
        })?;
        let demand = Demand {
            games: plan.concurrency,
            set: Limits {
                memory: highest(|it| it.memory),
                processes: highest(|it| it.processes),
                disk: highest(|it| it.disk),
            },
            takes_default: TakesDefault {
                memory: has_defaults && lacks(|it| it.memory),
                processes: has_defaults && lacks(|it| it.processes),
                disk: has_defaults && lacks(|it| it.disk),
            },
            guards: guards.unwrap_or_default(),
        };
        let mut capacity = demand.fitted_into(spare());
        capacity.warnings.extend(guards.iter().flat_map(Guards::weaknesses).map(String::from));
        if !COUNTS_THREADS && demand.set.processes.is_some() {
            capacity.warnings.push("on this system, `processes` does not limit threads".into());
        }
        if !has_defaults && lacks(|it| it.processes.and(it.disk)) {
            let warning = "this event was begun without limits on processes and disk, and goes on \
                           without; to have them, set `processes` and `disk`";
            capacity.warnings.push(warning.into());
        }
        Ok(capacity)
    }
}

/// The default limits for each of `engines` that are tried at once, outside a run.
pub fn default_limits(engines: usize) -> Limits {
    let (set, guards) = (Limits::default(), Guards::default());
    let demand =
        Demand { games: engines.div_ceil(2), set, takes_default: TakesDefault::ALL, guards };
    demand.defaults(usable(spare()), engines.max(2) as u64)
}

/// How many builds this machine can run at once.
pub fn builds_at_once() -> usize {
    let Spare { memory, processes, .. } = usable(spare());
    let fitting = (memory / (BUILD_MEMORY / 2)).min(processes / DEFAULT_PROCESSES).max(1);
    thread::available_parallelism()
        .map_or(1, usize::from)
        .min(fitting.try_into().unwrap_or(usize::MAX))
}

/// How many engines with these `limits` can be tried at once, outside a run.
pub fn engines_that_fit(limits: Limits) -> u64 {
    let demand = Demand {
        games: 1,
        set: limits,
        takes_default: TakesDefault::ALL,
        guards: Guards::default(),
    };
    let enough = Limits {
        memory: Some(1 << 30),
        processes: Some(2 * LEAST.processes),
        disk: Some(LEAST.disk),
    };
    demand.engines_that_fit(usable(spare()), limits.or(enough)).0
}

/// The limits on each build that runs in `folder`.
pub fn build_limits(folder: &Path) -> Limits {
    let builds = builds_at_once();
    let room = folder.ancestors().find(|it| it.exists()).map_or(u64::MAX, spare_disk);
    let spare = spare();
    let Spare { memory, disk, .. } = usable(Spare { disk: spare.disk.min(room), ..spare });
    Limits {
        memory: Some(BUILD_MEMORY.min(memory / builds as u64)),
        processes: default_limits(builds).processes,
        disk: Some(BUILD_DISK.min(disk / builds as u64)),
    }
}

/// What the engines may have of `spare`. The rest is for agon, the results and other programs.
fn usable(Spare { memory, processes, disk }: Spare) -> Spare {
    Spare { memory: memory - memory / 8, processes: processes - processes / 4, disk: disk / 2 }
}

impl Demand {
    fn fitted_into(&self, spare: Spare) -> Capacity {
        let (usable, mut warnings) = (usable(spare), Vec::new());
        let (room, scarcest) = self.engines_that_fit(usable, self.of_use(LEAST));
        let games = self.games.min((room / 2).max(1).try_into().unwrap_or(usize::MAX));
        if games < self.games {
            warnings.push(format!(
                "this machine has {scarcest} to spare, so it plays {} at once and not {}",
                counted(games, "game"),
                self.games
            ));
        }
        if let (..2, scarcest) = self.engines_that_fit(usable, Limits::default()) {
            warnings.push(format!(
                "this machine has {scarcest} to spare, which is less than two engines may take"
            ));
        }

        let default_limits = self.defaults(usable, 2 * games as u64);
        let Limits { processes, disk, .. } = default_limits;
        let shrunk = [
            processes.filter(|&it| it < DEFAULT_PROCESSES).map(|it| format!("{it} processes")),
            disk.filter(|&it| it < DEFAULT_DISK).map(|it| format!("{} of disk", size(it))),
        ];
        if let shrunk @ [_, ..] = &Vec::from_iter(shrunk.into_iter().flatten())[..] {
            let shrunk = shrunk.join(" and ");
            warnings.push(format!("this machine can give each sandboxed engine only {shrunk}"));
        }
        let (room, _) = self.engines_that_fit(usable, default_limits);
        let engines_each = (room / games as u64).clamp(2, MOST_ENGINES_EACH) as usize;
        Capacity { games, engines_each, default_limits, warnings }
    }

    /// Those of these defaults that some engine gets.
    fn of_use(&self, Spare { memory, processes, disk }: Spare) -> Limits {
        Limits {
            memory: self.takes_default.memory.then_some(memory),
            processes: self.takes_default.processes.then_some(processes),
            disk: self.takes_default.disk.then_some(disk),
        }
    }

    /// The defaults with which so many `engines` fit into `usable`.
    fn defaults(&self, usable: Spare, engines: u64) -> Limits {
        let in_mib = |bytes: u64| (bytes >> 20).max(1) << 20;
        let memory = usable.memory / engines;
        let disk = in_mib(DEFAULT_DISK.min(usable.disk / engines).min(memory / 4));
        let in_memory = self.scratch_in_memory(self.of_use(Spare { disk, ..LEAST }));
        let processes = (usable.processes / engines).saturating_sub(1) / 4 * 3;
        let processes = processes.clamp(1, DEFAULT_PROCESSES);
        self.of_use(Spare { memory: in_mib(memory.saturating_sub(in_memory)), processes, disk })
    }

    /// The most memory that one engine's scratch folder can take.
    fn scratch_in_memory(&self, defaults: Limits) -> u64 {
        let limits = [self.set.disk, defaults.disk].into_iter().flatten();
        limits.filter(|&disk| self.guards.keeps_in_memory(disk)).max().unwrap_or(0)
    }

    /// How many engines fit into `usable`, and how much there is of what limits them most.
    fn engines_that_fit(&self, usable: Spare, defaults: Limits) -> (u64, String) {
        let most = |of: fn(&Limits) -> Option<u64>| of(&self.set).max(of(&defaults)).unwrap_or(0);
        let memory = most(|it| it.memory).saturating_add(self.scratch_in_memory(defaults));
        // The kernel lets an engine go a third past its limit, and its keeper counts too.
        let processes =
            Some(most(|it| it.processes)).filter(|&it| it > 0).map(|it| it + it / 3 + 1);
        let fitting = [
            (usable.memory, memory, format!("{} of memory", size(usable.memory))),
            (usable.processes, processes.unwrap_or(0), format!("{} processes", usable.processes)),
            (usable.disk, most(|it| it.disk), format!("{} of disk", size(usable.disk))),
        ];
        let count = |(all, each, text): (u64, u64, _)| (all.checked_div(each).unwrap_or(!0), text);
        fitting.map(count).into_iter().min().unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GIB: u64 = 1 << 30;
    const LARGE: Spare = Spare { memory: 64 * GIB, processes: 100_000, disk: 100 * GIB };

    fn demand(games: usize, memory: Option<u64>) -> Demand {
        let (set, guards) = (Limits { memory, ..Limits::default() }, Guards::default());
        Demand {
            games,
            set,
            takes_default: TakesDefault { memory: memory.is_none(), ..TakesDefault::ALL },
            guards,
        }
    }

    #[test]
    fn a_large_machine_gives_the_full_defaults() {
        let default_limits = Limits { memory: None, processes: Some(256), disk: Some(GIB / 4) };
        let expected = Capacity { games: 4, engines_each: 8, default_limits, warnings: Vec::new() };
        assert_eq!(demand(4, Some(GIB)).fitted_into(LARGE), expected);
    }

    #[test]
    fn idle_engines_go_first_and_then_games() {
        let fitted = |memory| demand(4, Some(GIB)).fitted_into(Spare { memory, ..LARGE });
        let counts = [16, 8, 2].map(|gib| fitted(gib * GIB)).map(|it| (it.games, it.engines_each));
        assert_eq!(counts, [(4, 3), (3, 2), (1, 2)]);
        assert!(fitted(8 * GIB).warnings[0].contains("7 GiB of memory to spare, so it plays 3"));
        assert!(fitted(2 * GIB).warnings[1].contains("less than two engines may take"));
    }

    #[test]
    fn the_engines_of_a_run_never_have_more_than_the_machine() {
        for (games, scale, has_namespaces) in (1..200).map(|n| (1 + n % 17, n as u64, n % 2 == 0)) {
            let spare = Spare { memory: scale << 28, processes: 60 * scale, disk: scale << 25 };
            let guards = Guards { has_namespaces, ..Guards::default() };
            let fitted = Demand { guards, ..demand(games, None) }.fitted_into(spare);
            let Limits { memory: Some(memory), processes: Some(processes), disk: Some(disk) } =
                fitted.default_limits
            else {
                panic!("{fitted:?}")
            };
            let engines = (fitted.games * fitted.engines_each) as u64;
            assert!(engines * (memory + u64::from(has_namespaces) * disk) <= spare.memory);
            assert!(engines * (processes + 1) <= spare.processes && engines * disk <= spare.disk);
        }
    }
}
