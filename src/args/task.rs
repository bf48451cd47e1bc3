//! The TASK argument.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use castout_tasks::{TASKS, Task};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::error::{ContextKind, ContextValue, ErrorKind};

use crate::task::AnyTask;

/// Parses a built-in task by any of its names. A mistyped name gets a suggestion.
#[derive(Clone)]
pub struct TaskName;

impl TypedValueParser for TaskName {
    type Value = &'static Task;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Self::Value, clap::Error> {
        let name = value.to_string_lossy();
        castout_tasks::find(&name).ok_or_else(|| {
            let shown = castout_tasks::printable(&name);
            let names = PossibleValuesParser::new(TASKS.iter().map(|task| task.short_name));
            let refusal = names.parse_ref(command, argument, shown.as_ref()).err();
            refusal.unwrap_or_else(|| clap::Error::new(ErrorKind::InvalidValue))
        })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(
            TASKS.iter().map(|task| PossibleValue::new(task.short_name)),
        ))
    }
}

/// Parses a built-in name, or else a path. A word that is close to a name and is no file gets a
/// suggestion.
#[derive(Clone)]
pub struct NameOrPath;

impl TypedValueParser for NameOrPath {
    type Value = AnyTask;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<AnyTask, clap::Error> {
        let is_near_a_name = |error: &clap::Error| {
            matches!(
                error.get(ContextKind::SuggestedValue),
                Some(ContextValue::String(_))
            ) && !value.to_string_lossy().contains(['/', '\\', '.'])
        };
        match TaskName.parse_ref(command, argument, value) {
            Ok(task) => Ok(AnyTask::BuiltIn(task)),
            Err(error) if is_near_a_name(&error) && !Path::new(value).exists() => Err(error),
            Err(_) => Ok(AnyTask::Path(value.into())),
        }
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        TaskName.possible_values()
    }
}

#[derive(clap::Args)]
pub struct TaskArg {
    /// cealalta, suprema, cosulete, or the path of a task file, a folder or a zip
    #[arg(value_parser = NameOrPath, hide_possible_values = true, value_hint = clap::ValueHint::AnyPath)]
    pub task: AnyTask,
}

#[derive(clap::Args)]
pub struct BuiltInInput {
    /// The task, by its full or short name
    #[arg(value_parser = TaskName)]
    pub task: &'static Task,
    /// The input; `-` is standard input
    #[arg(default_value = "-")]
    pub file: PathBuf,
}
