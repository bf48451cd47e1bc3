//! The output validator: the package's own as a checker, or the default one as a comparison.

use castout_shape::internal::tolerance;

use super::data::Folder;
use super::metadata::Metadata;
use crate::disk::listing::{File, Listing};
use crate::error::{Error, Result, cannot_judge};
use crate::package::text::Text;
use crate::problem::{Checker, CheckerKind, Comparison, Layout, Problem, WORTH_FLAG};

const FLAGS: &str = "output_validator_flags";

pub(super) fn read(
    problem: &mut Problem,
    metadata: &Metadata,
    yaml: &Text,
    data: &Folder,
    listing: &Listing,
) -> Result {
    let mut stating = Vec::new();
    find_flags(data, data, &mut stating);
    let flags_of = |folder: &Folder| {
        let mut flags = folder.rules.output_validator_flags.to_vec();
        flags.retain(|flag| !flag.starts_with(WORTH_FLAG));
        flags
    };
    let first = stating.first().copied().unwrap_or(data);
    let flags = flags_of(first);
    if let Some(&other) = stating.iter().find(|other| flags_of(other) != flags) {
        let states_none = flags_of(other).is_empty();
        let folder = if states_none { first } else { other };
        return Err(folder.refusal(FLAGS, "tests that are compared in different ways"));
    }
    let files = ["output_validator/", "output_validators/"].map(|folder| listing.under(folder));
    let files: Vec<_> = files.into_iter().flatten().collect();
    if metadata.validation.has("custom") || !metadata.is_legacy() && !files.is_empty() {
        let path = source(&files, metadata, yaml)?.path.clone();
        problem.checker = Some(Checker {
            kind: CheckerKind::Kattis,
            path,
        });
        problem.checker_arguments = [metadata.validator_flags.to_vec(), flags].concat();
        return Ok(());
    }
    problem.comparison.ignores_case = true;
    apply(&mut problem.comparison, &metadata.validator_flags.to_vec())
        .map_err(|problem| yaml.error_at_key("validator_flags", problem))?;
    apply(&mut problem.comparison, &flags)
        .map_err(|problem| first.text.error_at_key(FLAGS, problem))
}

/// Whether the checker is an adapter from `castout export`, which gives a share of a test unless
/// its flags state a group's points.
pub(super) fn gives_shares(data: &Folder) -> bool {
    let flags = data.all().into_iter();
    let mut flags = flags.flat_map(|folder| folder.rules.output_validator_flags.to_vec());
    flags.any(|flag| flag.starts_with(WORTH_FLAG))
}

/// For each folder with tests, adds the nearest one that states flags.
fn find_flags<'a>(folder: &'a Folder<'a>, above: &'a Folder<'a>, found: &mut Vec<&'a Folder<'a>>) {
    let is_stated = folder.rules.output_validator_flags.is_given();
    let nearest = if is_stated { folder } else { above };
    if !folder.tests.is_empty() {
        found.push(nearest);
    }
    for child in &folder.folders {
        find_flags(child, nearest, found);
    }
}

fn source<'a>(files: &[&'a File], metadata: &Metadata, yaml: &Text) -> Result<&'a File> {
    if let Some(script) = files.iter().find(|file| file.base() == "run") {
        let what = "a task whose output validator is run by a script";
        return Err(Error::unsupported(&script.path, what));
    }
    let mut sources = files.iter().filter(|file| file.is_source());
    let missing = "the package lacks its output validator's source";
    let source = (sources.next()).ok_or_else(|| yaml.error_at_key("validation", missing))?;
    if let Some(second) = sources.next() {
        let what = "a task whose output validator has several sources";
        return Err(Error::unsupported(&second.path, what));
    }
    for (name, _) in metadata.constants.iter().flatten() {
        for file in files {
            let text = Text::read(&file.path)?;
            if let Some(part) = text.text.matches(&format!("{{{{{name}")).next() {
                let what = "a task whose output validator is a template";
                return Err(text.error(part, cannot_judge(what)));
            }
        }
    }
    Ok(source)
}

fn apply(comparison: &mut Comparison, flags: &[String]) -> Result<(), String> {
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let mut error = || match flags.next().map(|error| tolerance(error)) {
            Some(Ok(error)) => Ok(Some(error)),
            _ => Err(format!("`{flag}` needs a number after it")),
        };
        match flag.as_str() {
            "case_sensitive" => comparison.ignores_case = false,
            "space_change_sensitive" => comparison.layout = Layout::Exact,
            "float_absolute_tolerance" => comparison.absolute_error = error()?,
            "float_relative_tolerance" => comparison.relative_error = error()?,
            "float_tolerance" => {
                comparison.absolute_error = error()?;
                comparison.relative_error = comparison.absolute_error;
            }
            _ => return Err(format!("the default output validator has no flag `{flag}`")),
        }
    }
    Ok(())
}
