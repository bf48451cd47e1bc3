//! `castout tasks`

use castout_tasks::{TASKS, Task};
use serde_json::{Value, json};

use crate::error::Result;
use crate::io::output;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  castout tasks --json")]
pub struct Args {
    /// Print one JSON object a task, with its limits and subtasks
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result {
        if self.json {
            return output::print_json(TASKS.iter().map(|task| describe(task)));
        }
        let width =
            |name: fn(&Task) -> &str| TASKS.iter().map(|task| name(task).len()).max().unwrap_or(0);
        let (short, full) = (width(|task| task.short_name), width(|task| task.name));
        output::print(|out| {
            TASKS.iter().try_for_each(|task| {
                let (name, question) = (task.short_name, task.question.en);
                writeln!(out, "{name:short$}  {:full$}  {question}", task.name)
            })
        })
    }
}

fn describe(task: &Task) -> Value {
    json!({
        "name": task.name,
        "short_name": task.short_name,
        "question": task.question.en,
        "engine": task.engine,
        "input_file": task.files.map(|files| files.input),
        "output_file": task.files.map(|files| files.output),
        "time_limit_seconds": task.time_limit.as_secs_f64(),
        "memory_limit_mib": task.memory_limit >> 20,
        "subtask_points": task.subtasks.iter().map(|subtask| subtask.points).collect::<Vec<_>>(),
    })
}
