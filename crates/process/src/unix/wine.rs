//! Keeps Wine's server out of every engine's process tree.
//!
//! The first program under Wine starts a server, which all later ones share. As that engine's
//! descendant, the server would be paused, measured and killed with it, and so stop the others. So
//! agon first starts an idle shell under Wine. That shell exits when agon does.

use std::{
    collections::BTreeMap,
    ffi::OsString,
    io,
    os::unix::process::CommandExt,
    path::Path,
    process::{Child, Command, Stdio},
    sync::{Mutex, PoisonError},
    time::Duration,
};

use rustix::event::{PollFd, PollFlags};

use super::{poll::poll, programs::find_on_path};
use crate::launch::Launch;

/// Wine's first start for a user takes some seconds, since it makes a folder of settings.
const START_TIMEOUT: Duration = Duration::from_secs(60);

/// Which Wine a server belongs to, and which folder of settings.
type Server = (OsString, Option<String>);

/// Starts the server that `launch` will use, if its program is an installed Wine. If that fails,
/// the engine fails too, and says why.
pub fn start_server_for(launch: &Launch) {
    static SHELLS: Mutex<BTreeMap<Server, io::Result<Child>>> = Mutex::new(BTreeMap::new());
    if launch.sandbox.is_none() && is_wine(launch.program.as_ref()) {
        let key = (launch.program.clone(), launch.env.get("WINEPREFIX").cloned());
        let mut shells = SHELLS.lock().unwrap_or_else(PoisonError::into_inner);
        shells.entry(key).or_insert_with(|| start_shell(launch));
    }
}

fn is_wine(program: &Path) -> bool {
    ["wine", "wine64"].into_iter().filter(|name| program.ends_with(name)).any(|name| {
        program.ends_with(Path::new("bin").join(name))
            || find_on_path(name).is_some_and(|it| it == program)
    })
}

fn start_shell(launch: &Launch) -> io::Result<Child> {
    let mut command = Command::new(&launch.program);
    command.arg("cmd").env_remove("PGPASSWORD").envs(&launch.env).current_dir("/");
    // In a group of its own, the shell gets none of the user's Ctrl-C.
    command.process_group(0).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let shell = command.spawn()?;
    // Its greeting shows that the server is up.
    if let Some(greeting) = &shell.stdout {
        let _ = poll(&mut [PollFd::new(greeting, PollFlags::IN)], Some(START_TIMEOUT));
    }
    Ok(shell)
}
