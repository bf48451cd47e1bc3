//! The ICPC problem package, in its `legacy` version and the later ones.

mod data;
mod groups;
mod metadata;
mod test_group_scoring;
mod testdata_scoring;
mod validator;
mod words;

use super::text::Text;
use super::{descriptors, pairs, points};
use crate::disk::listing::Listing;
use crate::disk::unzip::Archives;
use crate::error::Result;
use crate::problem::{CheckerPoints, Files, Problem, Settings};
use data::Folder;
use groups::Builder;
use metadata::{Metadata, read_limits, refuse_unsupported};

pub fn is_package(listing: &Listing) -> bool {
    (descriptors::ICPC.iter()).any(|name| listing.get(name).is_some())
}

pub fn read(
    problem: &mut Problem,
    listing: &Listing,
    given: &Settings,
    archives: &Archives,
) -> Result {
    let [yaml, ini] = descriptors::ICPC.map(|name| match listing.get(name) {
        Some(file) => Text::read(&file.path),
        None => Ok(Text::default()),
    });
    let (yaml, ini) = (yaml?, ini?);
    let metadata: Metadata = yaml.yaml()?;
    refuse_unsupported(&metadata, &yaml, &ini, listing)?;
    read_limits(problem, &metadata, &yaml, &ini, listing, given)?;
    problem.files = Some(Files::default());
    if let Some(name) = metadata.name().or(ini.value("name").map(str::to_owned)) {
        problem.name = name;
    }

    let data = Folder::read(listing)?;
    validator::read(problem, &metadata, &yaml, &data, listing)?;
    let is_scoring = metadata.r#type.has("scoring");
    // Drafts of the later versions still scored as the legacy one does.
    let has_new_scoring =
        !metadata.is_legacy() && !data.all().iter().any(|folder| folder.rules.are_legacy());
    let checker_scores = problem.checker.is_some()
        && is_scoring
        && (has_new_scoring || metadata.validation.has("score"));
    if checker_scores && !validator::gives_shares(&data) {
        problem.checker_points = CheckerPoints::Points;
    }
    let mut builder = Builder::new(problem, archives, checker_scores);
    builder.add_examples(data.child("sample"))?;
    match data.child("secret") {
        Some(secret) if is_scoring && has_new_scoring => {
            test_group_scoring::score(&mut builder, &data, secret)?
        }
        Some(secret) if is_scoring => testdata_scoring::score(&mut builder, &data, secret)?,
        secret => {
            builder.add_examples(secret)?;
            points::share(&mut problem.tests);
        }
    }
    if data.child("secret").is_none() {
        let note = "the package has no tests in data/secret, so only its samples are run";
        problem.notes.push(note.into());
    }
    pairs::shorten_names(&mut problem.tests);
    Ok(())
}
