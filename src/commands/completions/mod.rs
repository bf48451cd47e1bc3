//! `castout completions`
//!
//! The scripts come from `clap_complete`. Those for bash and fish cannot tell which positional
//! argument is being typed, so each gets a function that can, from a template beside this file.

use clap::{Arg, Command, ValueHint};
use clap_complete::Shell;

use crate::error::Result;
use crate::io::output;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  eval \"$(castout completions bash)\"")]
pub struct Args {
    /// The shell that will run the script
    shell: Shell,
}

impl Args {
    pub fn run(self, mut cli: Command) -> Result {
        // The generator panics on a failed write, so it writes to memory.
        let mut generated = Vec::new();
        clap_complete::generate(self.shell, &mut cli, "castout", &mut generated);
        let generated = String::from_utf8_lossy(&generated);
        let script = match self.shell {
            Shell::Bash => {
                generated.replacen("_castout()", "_castout_flags()", 1)
                    + &fill_template(include_str!("arguments.bash"), &cli)
            }
            Shell::Fish => {
                generated.into_owned() + &fill_template(include_str!("arguments.fish"), &cli)
            }
            Shell::Zsh => with_files_for_a_task(&generated, &cli),
            _ => generated.into_owned(),
        };
        output::print(|out| out.write_all(script.as_bytes()))
    }
}

/// A line of `template` with `@FLAG@` is repeated for each flag that takes values, and one with
/// `@WORDS@` for each command whose first argument is one of a list.
fn fill_template(template: &str, cli: &Command) -> String {
    let commands = cli.get_subcommands();
    let commands = commands.map(|command| (command.get_name(), command));
    let commands: Vec<_> = commands.chain([("", cli)]).collect();
    let mut script = String::new();
    for line in template.split_inclusive('\n') {
        if !line.contains("@COMMAND@") {
            script += line;
            continue;
        }
        for (name, command) in &commands {
            let line = line.replace("@COMMAND@", name);
            if line.contains("@FLAG@") {
                script.extend(command.get_opts().flat_map(|flag| flag_lines(&line, flag)));
            } else if let Some(first) = command.get_positionals().next()
                && let Some(words) = choices(first)
            {
                let files = if takes_a_path(first) { "-F" } else { "-f" };
                script += &line.replace("@WORDS@", &words).replace("@FILES@", files);
            }
        }
    }
    script
}

/// zsh would offer only the built-in names where a path may stand too.
fn with_files_for_a_task(script: &str, cli: &Command) -> String {
    let mut arguments = cli.get_subcommands().flat_map(Command::get_positionals);
    let task = arguments.find(|argument| takes_a_path(argument) && choices(argument).is_some());
    let Some((help, words)) = task.and_then(|task| task.get_help().zip(choices(task))) else {
        return script.to_owned();
    };
    script.replace(
        &format!("{help}:({words})"),
        &format!("{help}:{{compadd {words}; _files}}"),
    )
}

fn takes_a_path(argument: &Arg) -> bool {
    argument.get_value_hint() == ValueHint::AnyPath
}

fn flag_lines(line: &str, flag: &Arg) -> impl Iterator<Item = String> + use<> {
    let count = flag.get_num_args().map_or(1, |count| count.min_values());
    let line = line
        .replace("@COUNT@", &count.to_string())
        .replace("@WORDS@", &choices(flag).unwrap_or_default());
    let long = flag.get_long().map(|long| format!("--{long}"));
    let short = flag.get_short().map(|short| format!("-{short}"));
    let names = long.into_iter().chain(short);
    names.map(move |name| line.replace("@FLAG@", &name))
}

fn choices(argument: &Arg) -> Option<String> {
    let values = argument.get_possible_values();
    let names: Vec<_> = values.iter().map(|value| value.get_name()).collect();
    (!names.is_empty()).then(|| names.join(" "))
}
