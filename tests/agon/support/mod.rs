//! A scratch folder in which `agon` is run, and ways to look at what it did.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::{
    collections::BTreeMap,
    fs,
    io::{self, Cursor, Write},
    path::{Path, PathBuf},
    process::{Child, Command, Output, Stdio},
    thread,
    time::{Duration, Instant},
};

use agon_process::with_slashes;
use tempfile::TempDir;
use zip::{ZipWriter, write::SimpleFileOptions};

#[cfg(windows)]
pub use self::system::is_paused;
pub use self::system::{SCRIPT_ENDING, STOP_SIGNALS, Signal};

/// A row of a CSV table, by its columns' names.
pub type Row = BTreeMap<String, String>;

pub const AGON: &str = env!("CARGO_BIN_EXE_agon");

/// What agon says of the rogue's habit `is-killed`.
pub const KILLED: &str = if cfg!(unix) { "was killed by SIGKILL" } else { "an access violation" };

/// Marks every process of one test, so that those left behind can be found.
const MARK: &str = "AGON_TEST_FOLDER";

/// The start of an event in which no sound engine is ever late, however busy the machine.
pub const PATIENT: &str = "game = \"amazons-6\"\ntime = \"120/move\"\nstartup = \"120s\"\n";

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The misbehaving engine of `tests/engines/rogue`.
pub fn rogue_program() -> PathBuf {
    let path = agon_process::program_at(
        std::path::absolute(AGON).unwrap().with_file_name("examples").join("rogue"),
    );
    assert!(path.exists(), "build the test engine first: cargo build --example rogue");
    path
}

pub fn builtin(name: &str, builtin: &str) -> String {
    format!("\n[[engine]]\nname = {}\nbuiltin = \"{builtin}\"\n", toml::Value::from(name))
}

/// `count` greedy engines, called `g1`, `g2` and so on.
pub fn greedies(count: usize) -> String {
    (1..=count).map(|number| builtin(&format!("g{number}"), "greedy")).collect()
}

/// An engine called `rogue`, with this habit.
pub fn rogue(habit: &str) -> String {
    format!("\n[[engine]]\nname = \"rogue\"\ncommand = {}\n", rogue_argument(habit))
}

/// The rogue with this habit, as one argument of a command.
pub fn rogue_argument(habit: &str) -> String {
    format!("\"'{}' {habit}\"", with_slashes(&rogue_program()))
}

/// Returns once `condition` holds. The deadline only keeps a broken test from hanging.
#[track_caller]
pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let began = Instant::now();
    while !condition() {
        assert!(began.elapsed() < Duration::from_secs(120), "never happened: {what}");
        thread::sleep(system::POLL_INTERVAL);
    }
}

pub fn rows(text: &str) -> Vec<Row> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

pub fn column<'a>(rows: &'a [Row], name: &str) -> Vec<&'a str> {
    rows.iter().map(|row| row[name].as_str()).collect()
}

pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(system::scratch_folder())
    }

    /// A folder with `cup.toml` in it.
    pub fn with_event(event: &str) -> Self {
        let scratch = Self::new();
        scratch.write("cup.toml", event);
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// Replaces `old`, which must be there, in a file.
    #[track_caller]
    pub fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{name} lacks {old}");
        self.write(name, text.replacen(old, new, 1));
    }

    /// Any program, to be run in this folder.
    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env(MARK, self.0.path());
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Starts `agon`, with arguments that are split as a shell would.
    pub fn start(&self, arguments: &str) -> Running {
        Running::from(self.program(AGON).args(agon_process::shell::split(arguments).unwrap()))
    }

    pub fn agon(&self, arguments: &str) -> Finished {
        self.start(arguments).wait()
    }

    /// Runs `cup.toml`, which must succeed.
    #[track_caller]
    pub fn run(&self) -> Finished {
        self.agon("run cup.toml").exits(0)
    }

    /// A table of the event `cup`: `games`, `standings` or `ratings`.
    #[track_caller]
    pub fn table(&self, name: &str) -> Vec<Row> {
        rows(&self.read(&format!("results/cup/{name}.csv")))
    }

    /// The text of each table of the event `cup`.
    pub fn tables(&self) -> [String; 4] {
        ["games", "standings", "ratings", "crosstable"]
            .map(|n| self.read(&format!("results/cup/{n}.csv")))
    }

    /// The whole game lines in the journal of the event `cup`.
    pub fn journal(&self) -> Vec<serde_json::Value> {
        let text = fs::read_to_string(self.path("results/cup/journal.jsonl")).unwrap_or_default();
        let lines =
            text.lines().filter_map(|line| serde_json::from_str::<serde_json::Value>(line).ok());
        lines.filter(|line| line["type"] == "game").collect()
    }

    /// Puts a program at `path` in one step. `line` is a line for the shell, which on Windows may
    /// only be `exec` or `exit` with their arguments.
    pub fn install(&self, path: &str, line: &str) {
        let path = self.path(&format!("{path}{}", SCRIPT_ENDING));
        system::write_script(&self.path("draft"), line);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        agon_process::rename(&self.path("draft"), &path).unwrap();
    }

    /// The ids of the living processes that were started from this folder.
    pub fn processes(&self) -> Vec<u32> {
        system::processes(self.0.path())
    }
}

/// A command that has been started. It is killed if the test ends first.
pub struct Running(Option<Child>);

impl From<&mut Command> for Running {
    fn from(command: &mut Command) -> Self {
        Self(Some(system::spawn(command)))
    }
}

impl Running {
    pub fn child(&mut self) -> &mut Child {
        self.0.as_mut().unwrap()
    }

    pub fn signal(&mut self, signal: Signal) {
        system::signal(self.child(), signal);
    }

    pub fn wait(mut self) -> Finished {
        let Output { status, stdout, stderr } = self.0.take().unwrap().wait_with_output().unwrap();
        let [out, err] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Finished { code: status.code(), out, err }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(mut child) = self.0.take() {
            let _ = (child.kill(), child.wait());
        }
    }
}

/// Whether `output` holds `text`, with either kind of separator in its paths.
fn holds(output: &str, text: &str) -> bool {
    with_slashes(output.as_ref()).contains(&with_slashes(text.as_ref()))
}

pub struct Finished {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Finished {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}{}", self.out, self.err);
        self
    }

    /// Standard output, which must be one JSON object and nothing else.
    #[track_caller]
    pub fn json(self) -> serde_json::Value {
        let value: serde_json::Value = serde_json::from_str(&self.out).expect(&self.out);
        assert!(value.is_object(), "{value}");
        value
    }

    /// Standard error holds `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(holds(&self.err, text), "`{text}` is not in:\n{}", self.err);
        self
    }

    /// Standard output holds `text`.
    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(holds(&self.out, text), "`{text}` is not in:\n{}", self.out);
        self
    }
}

/// `text` as editors and spreadsheets save it. Its letters must all be in Latin-1.
pub fn savings(text: &str) -> [Vec<u8>; 6] {
    let windows = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    [
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.chars().map(|c| c as u8).collect(),
        text.replace('\n', "\r").into(),
        text.trim_end().into(),
        marked.into(),
    ]
}

/// Says that the rest of a test is not run.
pub fn skip(why: &str) {
    // The test runner hides `eprintln!` in a test that passes, but not a direct write.
    let test = thread::current().name().unwrap_or_default().to_owned();
    io::stderr().write_all(format!("SKIPPED {test}: {why}\n").as_bytes()).unwrap();
}

/// Whether this kernel has a sandbox. If not, this checks that agon refuses one.
pub fn has_sandbox() -> bool {
    let Some(why) = agon_process::why_no_sandbox() else { return true };
    let scratch = Scratch::with_event(&format!("{PATIENT}sandbox = true\n{}", greedies(2)));
    scratch.agon("run cup.toml").exits(2).says("this machine cannot give a sandbox");
    skip(&format!("this machine has no sandbox, as {why}"));
    false
}

pub fn zip_of(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}
