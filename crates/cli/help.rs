//! Groups the commands in `agon --help` by who uses them, as the manual does.

use clap::Command;

const GROUPS: [(&str, &[&str]); 6] = [
    ("Getting started", &["init", "check", "run"]),
    (
        "For engine authors",
        &[
            "match", "tune", "rate", "analyse", "play", "openings", "engine", "solve", "score",
            "perft", "feed",
        ],
    ),
    ("For teachers and organisers", &["grade", "rule", "serve", "report", "show"]),
    ("For clubs", &["pair", "result", "import", "standings", "ratings", "export"]),
    ("On many machines", &["merge", "worker"]),
    ("For your shell and editor", &["completions", "schema"]),
];

/// Replaces the flat list of commands in the help of `agon` with a list for each group.
pub fn with_grouped_help(agon: Command) -> Command {
    let heading = *agon.get_styles().get_header();
    let mut template = "{about}\n\n{usage-heading} {usage}\n\n".to_owned();
    for (title, names) in GROUPS {
        let members = names.iter().filter_map(|name| agon.find_subcommand(name)).enumerate();
        let list = Command::new("agon")
            .subcommands(members.map(|(place, command)| command.clone().display_order(place)))
            .disable_help_subcommand(true)
            .max_term_width(100)
            .help_template("{subcommands}")
            .render_help();
        template += &format!("{heading}{title}:{heading:#}\n{}\n", list.ansi());
    }
    agon.help_template(format!("{template}{heading}Options:{heading:#}\n{{options}}{{after-help}}"))
}
