//! `castout show`

use castout_tasks::{Channel, Document, Task};
use terminal_size::terminal_size_of;

use crate::args::{Lang, TaskName};
use crate::error::{Error, Result};
use crate::io::output;

/// The width of text that goes to a file or a pipe.
const USUAL_WIDTH: usize = 80;
/// Longer lines are hard to read.
const MAX_WIDTH: usize = 100;

const EXAMPLES: &str = "Examples:
  castout show suprema --lang ro
  castout show suprema --editorial
  castout show suprema --solution cpp > model.cpp";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The task
    #[arg(value_parser = TaskName)]
    task: &'static Task,
    /// Print how to solve the task, with a proof
    #[arg(long)]
    editorial: bool,
    /// Print a model solution, ready to submit
    #[arg(long, value_name = "KIND", value_parser = ["cpp", "rs"], conflicts_with = "editorial")]
    solution: Option<String>,
    /// Print the task as a task file, to start one of your own from
    #[arg(long, conflicts_with_all = ["editorial", "solution"])]
    task_file: bool,
    #[command(flatten)]
    lang: Lang,
}

impl Args {
    pub fn run(self) -> Result {
        let (task, locale) = (self.task, self.lang.locale);
        let text = match &self.solution {
            Some(extension) => model(task, extension)?,
            None if self.task_file => task.task_file(),
            None if self.editorial => laid_out(&task.editorial(locale)),
            None => laid_out(&task.statement(locale, Channel::Declared)),
        };
        output::print(|out| out.write_all(text.as_bytes()))
    }
}

fn model(task: &Task, extension: &str) -> Result<String> {
    (task.programs.iter())
        .find(|program| program.mistake.is_none() && program.language.extension() == extension)
        .map(|program| program.source())
        .ok_or_else(|| Error::new(format!("{} has no .{extension} solution", task.name)))
}

fn laid_out(document: &Document) -> String {
    match output::shows_colours() {
        true => document.ansi(width()),
        false => document.text(width()),
    }
}

fn width() -> usize {
    let asked = std::env::var("COLUMNS").ok();
    let terminal = || terminal_size_of(std::io::stdout()).map(|(width, _)| width.0.into());
    (asked.and_then(|columns| columns.parse().ok()))
        .filter(|&columns| columns > 0)
        .or_else(terminal)
        .map_or(USUAL_WIDTH, |columns: usize| columns.min(MAX_WIDTH))
}
