//! `castout export`

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use castout_core::Options;
use castout_judge::export::{self, export};
use castout_judge::problem::Settings;
use castout_judge::testset;

use crate::args::{TaskArg, TaskOverrides};
use crate::builtin;
use crate::error::{Error, Result};
use crate::io::cleanup::with_cleanup;
use crate::io::{output_file, progress, terminal};
use crate::task::{AnyTask, files_of};

const AFTER_HELP: &str = "\
Examples:
  castout export cosulete --format kilonova -o cosulete.zip
  castout export sum.task --format icpc --pass-fail -o sum.zip";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Kilonova's archive
    Kilonova,
    /// The ICPC problem package, for Kattis and DOMjudge
    Icpc,
}

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(flatten)]
    task: TaskArg,
    /// The kind of archive that the judge imports
    #[arg(long)]
    format: Format,
    /// Make an ICPC package without points, as most DOMjudge contests need
    #[arg(long)]
    pass_fail: bool,
    /// The zip file to write
    #[arg(short, long, value_name = "FILE")]
    out: PathBuf,
    /// The task's name on the judge
    #[arg(long, value_parser = clap::builder::NonEmptyStringValueParser::new())]
    name: Option<String>,
    #[command(flatten)]
    overrides: TaskOverrides,
}

impl Args {
    pub fn run(self, options: &Options) -> Result {
        let (seed, format, task) = (self.overrides.seed.get()?, self.format()?, &self.task.task);
        if output_file::is_stdout(&self.out) && io::stdout().is_terminal() {
            return Err(Error::new("a zip file cannot be shown on a terminal")
                .with_help("give `--out` the name of a file"));
        }
        let flags = self.overrides.settings()?;
        with_cleanup(|| {
            let mut problem = task.load(&flags, seed, options)?;
            let named = task.path().into_iter().chain(&flags.tests);
            let inputs =
                (named.map(PathBuf::as_path)).chain(files_of(&problem).map(|(_, path)| path));
            for input in inputs {
                output_file::refuse_to_replace(input, &self.out)?;
            }
            problem.name = self.name.clone().unwrap_or(problem.name);
            if let AnyTask::BuiltIn(task) = task {
                let is_unchanged = flags == Settings::default();
                builtin::add_materials(&mut problem, task, is_unchanged);
                if !is_unchanged {
                    terminal::note("the statements still give the task's own limits and rules");
                }
            }
            let judging = self.overrides.judging.options(options);
            let completed = testset::complete(&mut problem, seed, &judging, &progress::set);
            problem.notes.iter().for_each(terminal::note);
            completed?;
            let (archive, notes) = export(&problem, format, &judging, &progress::set)?;
            notes.iter().for_each(terminal::note);
            output_file::save(&self.out, |out| archive.write_to(out))
        })
    }

    fn format(&self) -> Result<export::Format> {
        match (self.format, self.pass_fail) {
            (Format::Icpc, false) => Ok(export::Format::IcpcScoring),
            (Format::Icpc, true) => Ok(export::Format::IcpcPassFail),
            (Format::Kilonova, false) => Ok(export::Format::Kilonova),
            (Format::Kilonova, true) => Err(Error::new("--pass-fail is only for `--format icpc`")),
        }
    }
}
