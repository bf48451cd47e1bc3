//! The flags that write grades to files.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use castout_judge::problem::Problem;
use castout_tasks::Locale;

use crate::error::{Error, Result};
use crate::io::{output_file, terminal};
use crate::report::csv;
use crate::report::workbook::{self, Sheet};
use crate::task::files_of;

/// The first bytes of the CSV that `grade` writes, and of the one that `gradebook` writes.
const CSV_STARTS: [&[u8]; 2] = [b"program,", b"student,"];

#[derive(clap::Args)]
pub struct Spreadsheets {
    /// Also write the scores to this workbook, for Excel or LibreOffice
    #[arg(long, value_name = "OUT")]
    xlsx: Option<PathBuf>,
    /// Also write the scores to this CSV file; `-` prints it in place of the report
    #[arg(long, value_name = "OUT")]
    csv: Option<PathBuf>,
}

impl Spreadsheets {
    pub fn replaces_report(&self) -> bool {
        self.csv.as_deref() == Some(Path::new("-"))
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.xlsx.iter().chain(&self.csv).map(PathBuf::as_path)
    }

    /// Fails if a file cannot be written, or would replace a part of `problems` or of the files and
    /// folders that were `given`.
    pub fn check<'a>(
        &self,
        prints_json: bool,
        given: impl IntoIterator<Item = &'a PathBuf>,
        problems: impl IntoIterator<Item = &'a Problem>,
    ) -> Result {
        if self.replaces_report() && prints_json {
            return Err(Error::new(
                "--json and `--csv -` cannot share standard output",
            ));
        }
        if let Some(xlsx) = &self.xlsx {
            if output_file::is_stdout(xlsx) {
                return Err(naming_error("a workbook cannot be printed".into(), "xlsx"));
            }
            if (self.csv.as_ref()).is_some_and(|csv| output_file::is_same_file(csv, xlsx)) {
                return Err(Error::new("--csv and --xlsx name the same file"));
            }
        }
        let mut inputs: Vec<_> = given.into_iter().map(PathBuf::as_path).collect();
        let files = problems.into_iter().flat_map(files_of);
        inputs.extend(files.map(|(_, path)| path));
        let outputs = [(&self.xlsx, "xlsx"), (&self.csv, "csv")];
        for (path, format) in outputs {
            if let Some(path) = path.as_deref().filter(|path| *path != "-") {
                refuse_to_destroy(path, format, &inputs)?;
                output_file::check_writable(path).map_err(|error| match path.is_file() {
                    true => error.with_help("if it is open in Excel, close it there"),
                    false => error,
                })?;
            }
        }
        Ok(())
    }

    /// Writes the workbook and the CSV. `printed` is the result of printing the report. A failure
    /// of one of the three does not stop the others, and every failure is reported.
    pub fn save(
        &self,
        printed: Result,
        table: impl FnOnce() -> Sheet,
        sheets: impl FnOnce() -> Vec<Sheet>,
        locale: Locale,
    ) -> Result {
        let xlsx = |out: &mut dyn Write| workbook::write(out, sheets(), locale);
        let csv = |out: &mut dyn Write| csv::write(out, table());
        let results = [
            printed,
            (self.xlsx.as_ref()).map_or(Ok(()), |path| output_file::save(path, xlsx)),
            (self.csv.as_ref()).map_or(Ok(()), |path| output_file::save(path, csv)),
        ];
        let mut outcome = Ok(());
        for result in results {
            if let Err(Error::Failed(error)) = result {
                terminal::error(&error);
                outcome = Err(Error::Reported);
            } else {
                outcome = outcome.and(result);
            }
        }
        outcome
    }
}

fn refuse_to_destroy(path: &Path, format: &str, inputs: &[&Path]) -> Result {
    let name = path.display();
    // In `--csv *.cpp`, the first program would be taken for the spreadsheet.
    if castout_judge::is_source(path) {
        let problem = format!("{name} is named like a source, so it will not be written");
        return Err(naming_error(problem, format));
    }
    (inputs.iter()).try_for_each(|input| output_file::refuse_to_replace(input, path))?;
    let Ok(real) = path.canonicalize() else {
        return Ok(());
    };
    let contains_it =
        |input: &&Path| (input.canonicalize()).is_ok_and(|input| real.starts_with(input));
    // A CSV may have any name. But it must not replace a task, a zip or a file in an input folder,
    // unless that file is an earlier CSV.
    let is_guarded = format == "xlsx"
        || has_extension(&real, "task")
        || has_extension(&real, "zip")
        || inputs.iter().any(contains_it);
    if is_guarded && real.is_file() && !has_extension(&real, format) && !is_empty_or_grades(&real) {
        let problem = format!("{name} is no .{format} file, so it will not be overwritten");
        return Err(naming_error(problem, format));
    }
    Ok(())
}

fn has_extension(path: &Path, extension: &str) -> bool {
    (path.extension()).is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// Whether a file is empty, or has the grades of an earlier run.
fn is_empty_or_grades(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(8).read_to_end(&mut start));
    read.is_ok() && (start.is_empty() || CSV_STARTS.contains(&&start[..]))
}

fn naming_error(problem: String, format: &str) -> Error {
    let help = format!("name the spreadsheet, as in `--{format} scores.{format}`");
    Error::new(problem).with_help(help)
}
