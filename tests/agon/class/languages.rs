//! `build = "auto"`, with the real compilers.

use super::*;

// Each of these bots plays the first legal move.
const C: &str = r#"#include <stdio.h>
#include <string.h>
#include "pick.h"
static char line[1 << 16];
int main(void) { while (fgets(line, sizeof line, stdin)) { puts(pick(line)); fflush(stdout); } }"#;
const C_HELPER: &str = r#"#include <string.h>
char *pick(char *line) { return strtok(strstr(line, "legal") + 9, "\""); }"#;
const CPP: &str = r#"#include <iostream>
#include <string>
#ifdef _BOTZONE_ONLINE
__attribute__((noinline)) bool say(std::string move) { std::cout << move << std::endl; }
#endif
int main() {
    for (std::string line; getline(std::cin, line);) say(line.substr(line.find("legal") + 9, 8));
}"#;
const JAVA: &str = r#"package course.hw; // élève
class Brace { char c = '{'; }
public class Main { public static void main(String[] a) {
    for (var in = new java.util.Scanner(System.in); in.hasNextLine();)
        System.out.println(lib.Pick.from(in.nextLine()));
} }"#;
const JAVA_LIBRARY: &str = r#"package lib; public class Pick {
    public static String from(String line) { return line.split("legal....")[1].substring(0, 8); }
}"#;
const RUST: &str = r#"fn main() { for line in std::io::stdin().lines() {
    println!("{}", &line.unwrap().split("legal").nth(1).unwrap()[4..12]);
} }"#;
const GO: &str = r#"package main
import ("bufio"; "os"; "strings")
func main() {
    for in := bufio.NewScanner(os.Stdin); in.Scan(); {
        os.Stdout.WriteString(strings.Split(in.Text(), "legal")[1][4:12] + "\n")
    }
}"#;

/// Runs the class, in which exactly the entries called `broken` must fail to build.
#[track_caller]
fn run_with(scratch: &Scratch, entries: usize) -> Finished {
    let run = scratch.agon("run cup.toml");
    let statuses = statuses(scratch);
    let is_right =
        |it: &String| it.ends_with(if it.starts_with("broken") { " no-build" } else { " ok" });
    assert!(statuses.len() == entries && statuses.iter().all(is_right), "{}", run.err);
    assert!(scratch.table("standings").iter().all(|row| row["forfeits"] == "0"), "{}", run.err);
    run
}

#[test]
#[ignore = "needs gcc, g++ and make"]
fn c_and_cpp_with_and_without_a_makefile() {
    let scratch = class("");
    // This is UTF-16, as Visual Studio may save it.
    scratch.write("in/-ann lee.CPP", &savings(CPP)[0]);
    let files =
        [("src/main.c", C), ("src/pick.c", C_HELPER), ("include/pick.h", "char *pick(char *);")];
    scratch.write(
        "in/bo.zip",
        zip_of(&[&files[..], &[("src/gui.c", "#include <windows.h>")]].concat()),
    );
    let makefile = "CFLAGS = -Iinclude\r\nplayer: src/main.o src/pick.o\r\n\t$(CC) -o $@ $^\r\n";
    scratch.write(
        "in/cy.zip",
        zip_of(&[&files[..], &[("Makefile", makefile), ("player", "#!/stale")]].concat()),
    );
    scratch.write(
        "in/di.zip",
        zip_of(&[("bot.cpp", CPP), ("Makefile", "all:\n\tmac-compiler bot.cpp")]),
    );
    scratch.write(
        "in/ed.zip",
        zip_of(&[("main.cpp", "int main() {}"), ("my_bot.cpp", CPP), ("bot/x", "")]),
    );
    scratch.write("in/broken.cpp", "int main() {\n  return x;\n}");
    let run = run_with(&scratch, 6).says("ed: took my_bot.cpp as the program, and not main.cpp");
    let run = run.says("di: built it without its Makefile");
    run.says("broken is left out of this run: it does not build: broken.cpp:2:10: error:");
    assert!(build_log(&scratch, "cy").contains("It is started with: ./player"));
    assert!(build_log(&scratch, "di").contains("the Makefile gave no program"));
    assert!(build_log(&scratch, "broken").contains("return x;"));
}

#[test]
#[ignore = "needs make"]
fn a_command_finds_a_makefiles_program_and_a_missing_tool_fails_nobody() {
    let scratch = class("command = './bot'");
    let made =
        |recipe: &str| zip_of(&[("source", SCRIPT), ("Makefile", &format!("all:\n\t{recipe}"))]);
    scratch.write("in/ann.zip", made("cp source player"));
    scratch.write("in/bo.zip", made("no-such-compiler source"));
    scratch.write("in/cy.rar", "");
    let run = scratch.agon("run cup.toml").exits(1).says("calls a program that this machine lacks");
    run.says("cy is left out of this run: it is packed as");
    let marks = rows(&scratch.agon("grade results/cup --csv").out);
    assert_eq!(column(&marks, "status"), ["ok", "no-build", "no-build"]);
    assert_eq!(column(&marks, "passed")[1..], ["unsure", "no"]);
}

#[test]
#[ignore = "needs a JDK"]
fn java_in_any_layout_with_the_courses_library() {
    let scratch = class("provided = 'lib'\nmemory = '512MiB'");
    scratch.write("lib/Pick.java", JAVA_LIBRARY);
    // This is Latin-1, and a course site has renamed it.
    scratch.write("in/ann_123.java", &savings(JAVA)[2]);
    let test =
        "import org.junit.Test; public class BotTest { public static void main(String[] a) {} }";
    scratch.write("in/bo.zip", zip_of(&[("hw/Main.java", JAVA), ("hw/BotTest.java", test)]));
    scratch.write("in/broken.java", "class Bot { public static void main(String[] a) { x } }");
    run_with(&scratch, 3).says("it does not build: broken.java:1: error:");
    assert!(!build_log(&scratch, "broken").contains("sandbox"));
}

#[test]
#[ignore = "needs python3"]
fn python_as_the_template_has_it() {
    let scratch = Scratch::new();
    scratch.agon("init --template class").exits(0);
    scratch.edit("class.toml", "pairs = 20", "pairs = 2\nname = 'cup'\nstartup = 120");
    scratch.edit("class.toml", "time = \"10/move\"", "time = '120/move'");
    let once = "import json\nprint(json.dumps(json.loads(input())['legal'][-1])) # élève";
    scratch.write("handin/answers once.py", &savings(once)[2]);
    scratch.write("handin/broken.py", "def f(:");
    let player = "def choose(board, mine):\n print('thinking')\n \
        at = lambda r, c: board[r][c] if 0 <= r < 10 and 0 <= c < 10 else '*'\n \
        return next([(r, c), (r + y, c + x), (r, c)] for r in range(10) for c in range(10) \
        for y in (-1, 0, 1) for x in (-1, 0, 1) if at(r, c) == mine and at(r + y, c + x) == '.')";
    scratch.write("handin/function.py", player);
    let own = "[[engine]]\nname = 'function'\nprovided = 'adapter.py'\nmain = 'adapter.py'";
    scratch.write("cup.toml", scratch.read("class.toml") + own);
    run_with(&scratch, 4).says("it does not build: SyntaxError");
}

#[test]
fn rust_with_and_without_cargo() {
    let scratch = class("");
    scratch.write("in/张 三.rs", RUST);
    let manifest = "[package]\nname = 'mine'\nversion = '0.1.0'\nedition = '2021'\n";
    scratch
        .write("in/bo.zip", zip_of(&[("mine/Cargo.toml", manifest), ("mine/src/main.rs", RUST)]));
    scratch.write("in/broken.rs", "fn main() { x }");
    run_with(&scratch, 3).says("it does not build: error[E0425]");
}

#[test]
#[ignore = "needs go"]
fn go_with_and_without_a_module() {
    let scratch = class("");
    scratch.write("in/ann.go", GO);
    scratch
        .write("in/bo.zip", zip_of(&[("go.mod", "module mine\ngo 1.18"), ("cmd/bot/main.go", GO)]));
    scratch.write("in/broken.go", "package main\nfunc main() { x() }");
    run_with(&scratch, 3).says("undefined: x");
}
