//! The sandbox, on each kind of kernel, as root and as an ordinary user.

mod access;
mod limits;
mod machine;

use std::{
    fs,
    os::unix::{fs::lchown, process::CommandExt},
    path::Path,
    process::{self, Command},
    sync::atomic::{AtomicU32, Ordering},
};

use rustix::process::getuid;

use crate::support::*;

/// The features that agon may use, and who runs it.
#[derive(Clone, Copy, Debug)]
pub struct Machine {
    pub landlock: u8,
    pub has_namespaces: bool,
    /// The id of the user to become, if the tests run as root.
    pub user: Option<u32>,
}

/// This kernel and that of Linux 5.15 without namespaces, for this user and for an ordinary one.
pub fn machines() -> Vec<Machine> {
    static USERS: AtomicU32 = AtomicU32::new(0);
    // Each test has a user of its own, since the kernel counts a user's processes together.
    let user = 2_000_000 + process::id() % 10_000 * 100 + USERS.fetch_add(1, Ordering::SeqCst);
    let users = [None].into_iter().chain(getuid().is_root().then_some(Some(user)));
    let of_user = |user| {
        [(u8::MAX, true), (1, false)].map(|(landlock, has_namespaces)| Machine {
            landlock,
            has_namespaces,
            user,
        })
    };
    if has_sandbox() { users.flat_map(of_user).collect() } else { Vec::new() }
}

impl Machine {
    /// Runs agon in `scratch`, with `tmp` there as the folder for temporary files.
    pub fn agon(&self, scratch: &Scratch, arguments: &str) -> Finished {
        self.start(scratch, &format!("./agon {arguments}")).wait()
    }

    /// Starts a command line in `scratch`, where agon is `./agon`.
    pub fn start(&self, scratch: &Scratch, line: &str) -> Running {
        fs::create_dir_all(scratch.path("tmp")).unwrap();
        self.user.into_iter().for_each(|user| give(&scratch.path(""), user));
        // Another user may be unable to reach the folder that the programs were built in.
        for (name, program) in [("agon", AGON.into()), ("rogue", rogue_program())] {
            if !scratch.path(name).exists() && fs::hard_link(&program, scratch.path(name)).is_err()
            {
                assert!(
                    Command::new("cp")
                        .arg(program)
                        .arg(scratch.path(name))
                        .status()
                        .unwrap()
                        .success()
                );
            }
        }
        let mut command = scratch.program("sh");
        command.args(["-c", &format!("exec {line}")]).env("TMPDIR", scratch.path("tmp"));
        command.env("AGON_LANDLOCK", self.landlock.to_string());
        command.env("AGON_NAMESPACES", u8::from(self.has_namespaces).to_string());
        if let Some(user) = self.user {
            command.uid(user).gid(user).env("PATH", "/usr/bin:/bin");
        }
        Running::from(&mut command)
    }
}

fn give(path: &Path, user: u32) {
    // These are links to the build's own files.
    if !path.ends_with("agon") && !path.ends_with("rogue") {
        lchown(path, Some(user), Some(user)).unwrap();
    }
    fs::read_dir(path).into_iter().flatten().for_each(|entry| give(&entry.unwrap().path(), user));
}

/// An event with the sandbox and these `settings`, with a folder for each name and habit.
pub fn class_of(settings: &str, entries: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::new();
    let mut event = format!("{PATIENT}sandbox = true\n{settings}\n[[engine]]\neach = 'in/*'\n");
    for (name, habit) in entries {
        scratch.write(&format!("in/{name}/own"), "text");
        let rogue = scratch.path("rogue");
        event += &format!(
            "[[engine]]\nname = '{name}'\ncommand = \"'{}' {habit}\"\nfiles = []\n",
            rogue.display()
        );
    }
    scratch.write("cup.toml", event);
    scratch
}

/// The reasons for which each engine has forfeited, as `NAME REASON`, sorted and without repeats.
pub fn forfeits(scratch: &Scratch) -> Vec<String> {
    let games = scratch
        .table("games")
        .into_iter()
        .filter(|game| !["counted", "no-moves"].contains(&&*game["reason"]));
    let loser = |game: &Row| game[if game["result"] == "1-0" { "black" } else { "white" }].clone();
    let all = games.map(|game| format!("{} {}", loser(&game), game["reason"]));
    std::collections::BTreeSet::from_iter(all).into_iter().collect()
}

/// Checks that a run has left no process, no temporary file and no shared memory.
#[track_caller]
pub fn assert_nothing_is_left(scratch: &Scratch) {
    assert_eq!(scratch.processes(), [0; 0]);
    assert_eq!(fs::read_dir(scratch.path("tmp")).unwrap().count(), 0);
    let shared = fs::read_dir("/dev/shm").into_iter().flatten().flatten();
    assert!(
        shared.into_iter().all(|it| !it.file_name().to_string_lossy().starts_with("agon-rogue"))
    );
}
