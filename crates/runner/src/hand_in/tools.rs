//! Finds the compilers and interpreters on this machine, and what a sandbox must let them read.
//!
//! What is on `PATH` is often only a launcher, as with rustup and pyenv, and the tool itself lies
//! in the user's home. So each is asked where it is, outside the sandbox.

use std::{
    env,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::{Mutex, PoisonError},
};

use agon_model::Problem;
use agon_process::{find_on_path, program_at, real_path};

use super::build_error::BuildError;

/// The tools that a Makefile or a command is likely to need.
const COMMON: [&str; 6] = ["python3", "rustc", "go", "javac", "c++", "cc"];

/// An installed program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tool {
    pub program: PathBuf,
    /// The files and folders that it needs.
    pub needs: Vec<PathBuf>,
}

impl Tool {
    /// Finds the tool called `name`. Its absence is the organiser's to mend.
    pub fn find(name: &str) -> Result<Self, BuildError> {
        static FOUND: Mutex<Vec<(String, Tool)>> = Mutex::new(Vec::new());
        let mut found = FOUND.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, tool)) = found.iter().find(|(known, _)| known == name) {
            return Ok(tool.clone());
        }
        let tool = locate(name).ok_or_else(|| {
            missing(&match name {
                "c++" => "a C++ compiler (`g++` or `clang++`)".into(),
                "cc" => "a C compiler (`gcc` or `clang`)".into(),
                _ => format!("`{name}`"),
            })
        })?;
        found.push((name.into(), tool.clone()));
        Ok(tool)
    }

    /// Those of the common tools that are installed.
    pub fn all() -> Vec<Self> {
        COMMON.iter().filter_map(|name| Self::find(name).ok()).collect()
    }
}

/// The error for `what`, which a hand-in needs and this machine lacks.
pub fn missing(what: &str) -> BuildError {
    let cause = format!("it needs {what}, which this machine lacks");
    BuildError::Organiser(Problem::new(cause, "install that, or withdraw the entry"))
}

fn locate(name: &str) -> Option<Tool> {
    let (program, mut needs) = match name {
        "python3" | "python" => {
            let script =
                "import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep='\\n')";
            let mut paths = ask("python3", &["-I", "-Xutf8", "-c", script])?.into_iter();
            (paths.next()?, Vec::from_iter(paths))
        }
        "rustc" | "cargo" => {
            let root = ask("rustc", &["--print", "sysroot"])?.pop()?;
            (root.join("bin").join(name), vec![root])
        }
        "go" => {
            let paths = ask("go", &["env", "GOROOT", "GOMODCACHE"])?;
            (paths.first()?.join("bin/go"), paths)
        }
        // The classes must run on the Java that compiled them.
        "java" => (real_path(locate("javac")?.program).ok()?.with_file_name("java"), Vec::new()),
        "c++" => (["g++", "c++", "clang++"].into_iter().find_map(find_on_path)?, Vec::new()),
        "cc" => (["gcc", "cc", "clang"].into_iter().find_map(find_on_path)?, Vec::new()),
        _ => (find_on_path(name)?, Vec::new()),
    };
    let program = program_at(program);
    let real = real_path(&program).ok()?;
    // A program in `bin` has its libraries beside that folder, but `~/bin` has no such company.
    let installation = real.parent().filter(|it| it.ends_with("bin")).and_then(Path::parent);
    needs.extend(installation.filter(|it| it.join("lib").is_dir()).map(PathBuf::from));
    needs.retain(|path| !env::home_dir().is_some_and(|home| home.starts_with(path)));
    needs.push(real);
    needs.dedup();
    Some(Tool { program, needs })
}

/// The paths that the program `name` prints.
fn ask(name: &str, arguments: &[&str]) -> Option<Vec<PathBuf>> {
    let mut command = Command::new(find_on_path(name)?);
    let output = command.args(arguments).stdin(Stdio::null()).output().ok()?;
    let lines = String::from_utf8(output.stdout).ok().filter(|_| output.status.success())?;
    Some(lines.lines().filter(|line| !line.is_empty()).map(PathBuf::from).collect())
}
