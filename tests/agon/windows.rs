//! What people type and do on Windows.

use std::{
    fs,
    os::windows::{fs::OpenOptionsExt, process::CommandExt},
    path,
};

use windows_sys::Win32::Storage::FileSystem::FILE_SHARE_READ;

use crate::support::*;

fn with_rogue_at(paths: &[&str]) -> Scratch {
    let scratch = Scratch::new();
    for path in paths {
        scratch.write(path, "");
        fs::copy(rogue_program(), scratch.path(path)).unwrap();
    }
    scratch
}

#[test]
fn commands_and_patterns_take_backslashes_and_drive_letters_and_need_no_ending() {
    let scratch = with_rogue_at(&[r"my bots\v1.2.exe", r"in\银杏\bot.EXE", r"in\bo\bot.exe"]);
    scratch.write(r"nets\a.bin", "weights");
    scratch.install(r"scripts\start", &format!("exec '{AGON}' engine greedy"));
    let here = path::absolute(scratch.path("")).unwrap().display().to_string();
    let engines = format!(
        r#"
        [[engine]]
        name = 'full'
        command = '"{here}my bots\v1.2" is-sound'
        files = ['nets\*.bin']
        [[engine]]
        name = 'batch'
        command = 'scripts\start'
        [[engine]]
        each = '{here}in\*'
        command = '.\bot'
        "#
    );
    scratch.write("cup.toml", format!("{PATIENT}{engines}"));
    assert!(!scratch.run().err.contains(r"\\?\"));
    let standings = scratch.table("standings");
    assert_eq!(column(&standings, "games"), ["6"; 4]);
    assert_eq!(column(&standings, "forfeits"), ["0"; 4]);
    assert!(scratch.read("results/cup/journal.jsonl").contains("\"nets/a.bin\""));

    let played = scratch
        .agon(r"match 'my bots\v1.2' 'in\bo\bot is-sound' --pairs 1 --time '9 nodes' --out m");
    played.exits(0);
    scratch.agon(r"run 'm\event.toml' --out m").exits(0).says("nothing is left to play");
}

#[test]
fn a_pattern_on_the_command_line_stands_for_its_files() {
    let scratch = Scratch::new();
    scratch.write("a.csv", "white,black,result\nann,bo,1-0\n");
    scratch.write("b.csv", "white,black,result\ncy,bo,1-0\n");
    let standings = rows(&scratch.agon("standings *.csv --csv").exits(0).out);
    assert_eq!(standings.len(), 3);
}

#[test]
fn a_script_without_its_interpreter_is_refused_with_the_remedy() {
    let scratch = Scratch::with_event(&format!(
        "{PATIENT}{}[[engine]]\nname = 'b'\ncommand = 'bot.py'",
        greedies(1)
    ));
    scratch.write("bot.py", "print()");
    scratch.agon("run cup.toml").exits(2).says("as in \"python bot.py\"");
}

#[test]
fn python3_is_also_found_as_python_or_py() {
    for name in ["python", "py"] {
        let scratch = with_rogue_at(&[&format!(r"tools\{name}.exe")]);
        scratch.write(r"WindowsApps\python3.exe", "");
        let folders = ["WindowsApps", "tools"].map(|it| path::absolute(scratch.path(it)).unwrap());
        let mut agon = scratch.program(AGON);
        agon.env("PATH", std::env::join_paths(folders).unwrap());
        Running::from(agon.args(["check", "python3 is-sound", "--for", "0"])).wait().exits(0);
    }
}

#[test]
fn a_table_that_a_spreadsheet_holds_is_named_and_costs_nothing_else() {
    let scratch = Scratch::with_event(&format!("{PATIENT}pairs = 1\n{}", greedies(2)));
    scratch.run();
    let mut options = fs::File::options();
    let held =
        options.read(true).share_mode(FILE_SHARE_READ).open(scratch.path("results/cup/games.csv"));
    scratch.edit("cup.toml", "pairs = 1", "pairs = 2");
    let stopped = scratch.agon("run cup.toml").exits(1).prints("Points");
    stopped.says("games.csv: another program, such as a spreadsheet, has it open; close it");
    assert_eq!(scratch.table("games").len(), 2);
    assert_eq!(column(&scratch.table("standings"), "games"), ["4"; 2]);
    assert!(!scratch.path("results/cup/games.csv.draft").exists());

    drop(held.unwrap());
    scratch.run().says("nothing is left to play");
    assert_eq!(scratch.table("games").len(), 4);
}

#[test]
fn hand_ins_are_programs_batch_files_or_built_by_a_line_for_cmd() {
    let scratch = with_rogue_at(&[r"in\ann\player.exe", r"in\cy\my program.bin"]);
    scratch.install(r"in\bo\run", &format!("exec '{AGON}' engine greedy"));
    scratch.write(r"in\di.zip", zip_of(&[("aux.c", "int main() {}")]));
    let entries = r#"
        [[engine]]
        each = 'in\*'
        build = 'auto'
        [[engine]]
        name = 'cy'
        build = '''
            copy "my program.bin" half.bin
            copy half.bin bot.exe
        '''
    "#;
    let head = format!("{PATIENT}format = 'gauntlet'\nsandbox = false\n{}hero = true", greedies(1));
    scratch.write("cup.toml", head + entries);
    scratch.agon("run cup.toml").exits(1).says("`aux.c`, a name that this system does not allow");
    let marks = rows(&scratch.agon("grade results/cup --csv").exits(0).out);
    assert_eq!(column(&marks, "engine"), ["ann", "bo", "cy", "di"]);
    assert_eq!(column(&marks, "games"), ["2", "2", "2", "0"]);
    assert_eq!(column(&marks, "forfeits"), ["0"; 4]);
}

#[test]
fn a_file_that_is_open_for_writing_is_no_version_until_it_is_closed() {
    use crate::league::{build, has_played, league_of_folders, lines};
    let scratch = league_of_folders();
    build(&scratch, "in/ann/bot", 1);
    build(&scratch, "in/bo/bot", 2);
    let half = fs::File::create(scratch.path("in/ann/weights")).unwrap();
    let _run = scratch.start("run cup.toml --watch");
    let is_reported = |line: &serde_json::Value| {
        line["no_start"].as_str().is_some_and(|why| why.contains("still being written"))
    };
    wait_until("it is reported", || lines(&scratch, "versions").iter().any(is_reported));
    drop(half);
    wait_until("it has played", || has_played(&scratch, "ann@1"));
}

#[test]
fn an_engine_and_all_its_children_are_paused_on_the_opponents_turn() {
    let opponent = rogue("waits").replace("\"rogue\"", "'thinker'");
    let scratch =
        Scratch::with_event(&format!("{PATIENT}pin = true\n{}{opponent}", rogue("burns")));
    let run = scratch.start("run cup.toml");
    wait_until("the opponent is to move", || scratch.path("waiting").exists());
    wait_until("all three are paused", || {
        scratch.processes().into_iter().filter(|&id| is_paused(id)).count() >= 3
    });
    scratch.write("gate", "");
    run.wait().exits(0);
    assert_eq!(column(&scratch.table("standings"), "forfeits"), ["0", "0"]);
    assert!(scratch.processes().is_empty());
}

#[test]
fn the_limit_on_processes_is_said_to_leave_out_threads() {
    let scratch = Scratch::with_event(&format!("{PATIENT}processes = 1\n{}", greedies(2)));
    scratch.run().says("`processes` does not limit threads");
    assert_eq!(column(&scratch.table("standings"), "forfeits"), ["0", "0"]);
}

#[test]
fn a_league_keeps_the_dlls_beside_a_program() {
    let scratch = with_rogue_at(&[r"build\ann.exe"]);
    scratch.write(r"build\net.DLL", "code");
    scratch.write(r"build\notes.txt", "text");
    let entry = "[[engine]]\nname = 'ann'\ncommand = 'build\\ann'\n";
    scratch.write("cup.toml", crate::league::head() + entry + &builtin("r", "random"));
    scratch.run().says("ann@1");
    let journal = scratch.read("results/cup/journal.jsonl");
    assert!(journal.contains("build/net.DLL") && !journal.contains("notes.txt"), "{journal}");
}

#[test]
fn an_event_file_is_one_event_in_any_letter_case() {
    let scratch = Scratch::with_event(&format!("{PATIENT}{}", greedies(2)));
    scratch.agon("run CUP.toml").exits(0);
    scratch.agon("run Cup.TOML").exits(0).says("cup: nothing is left to play");
    let names = fs::read_dir(scratch.path("results")).unwrap().map(|it| it.unwrap().file_name());
    assert_eq!(Vec::from_iter(names), ["cup", "ratings-amazons-6.csv"]);
    let mut agon = scratch.program(AGON);
    agon.raw_arg(r#"standings "results\cup\" --csv"#);
    Running::from(&mut agon).wait().exits(2).says("leave out any backslash");
}

#[test]
fn the_command_in_a_forfeits_log_reproduces_it_in_cmd() {
    let scratch = with_rogue_at(&[r"my bots\bot.exe"]);
    let entry = "[[engine]]\nname = 'a b'\ndir = 'my bots'\ncommand = '.\\bot exits'\n";
    scratch.write("cup.toml", format!("{PATIENT}{}{entry}", greedies(1)));
    scratch.run();
    let log = scratch.read("results/cup/logs/g1~a%20b~1.log");
    let line = log.lines().find(|line| line.contains("cd /d")).unwrap();
    let mut cmd = scratch.program("cmd");
    cmd.current_dir(scratch.path("results/cup/logs")).raw_arg(format!("/s /c \"{}\"", line.trim()));
    Running::from(&mut cmd).wait().says("out of ideas");
}
