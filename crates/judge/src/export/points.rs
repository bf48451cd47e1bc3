//! A problem's score as a sum of parts, which is the only scoring that both formats can express.

use super::draft::Draft;
use crate::error::{Error, Result};
use crate::problem::Scoring;

/// Points are written to four decimals, the most that Kilonova keeps.
const SCALE: f64 = 1e4;

/// A part scores its points times the lowest share that any of its tests earns.
pub struct Part {
    pub points: f64,
    /// Indices into the problem's tests, in ascending order.
    pub tests: Vec<usize>,
    /// The index of the group that it is, or `None` for a test's own points.
    pub group: Option<usize>,
    /// For a test's own points, that test. For a group, its first test.
    pub owner: usize,
}

/// The groups, and then the tests that have points of their own.
pub fn parts(draft: &mut Draft) -> Result<Vec<Part>> {
    let problem = draft.problem;
    let with = |own: &[usize], prerequisites: &[usize]| {
        let mut tests = [own, prerequisites].concat();
        tests.sort_unstable();
        tests.dedup();
        tests
    };
    let mut parts = Vec::new();
    for (index, group) in problem.groups.iter().enumerate() {
        let Some(&owner) = group.tests.first() else {
            return Err(Error::new(format!("subtask {} has no tests", index + 1)));
        };
        if let Scoring::Weakest(points) = group.scoring {
            parts.push(Part {
                points,
                tests: with(&group.tests, &group.prerequisites),
                group: Some(index),
                owner,
            });
        }
    }
    for (owner, test) in problem.tests.iter().enumerate() {
        let mut groups = problem.groups_of(owner).map(|(_, group)| group);
        let summed = groups.find(|group| matches!(group.scoring, Scoring::Sum));
        parts.extend(
            test.points
                .filter(|&points| points > 0.0)
                .map(|points| Part {
                    points,
                    tests: with(&[owner], summed.map_or(&[], |group| &group.prerequisites)),
                    group: None,
                    owner,
                }),
        );
    }
    if parts.iter().all(|part| part.points == 0.0) {
        return Err(
            Error::new(format!("no test of {} has points", problem.name))
                .with_help("a package needs a test that is no example"),
        );
    }
    // Rounding the running total keeps the sum exact, for example when three tests share 100.
    let (mut total, mut given) = (0.0, 0.0);
    for part in &mut parts {
        total += part.points;
        let units = (total * SCALE).round() - given;
        given += units;
        part.points = units / SCALE;
    }
    let has_prerequisites = (problem.groups.iter()).any(|group| !group.prerequisites.is_empty());
    if has_prerequisites && problem.checker.is_some() {
        draft.note(
            "a subtask's prerequisites become tests of its own, so a checker's partial score on one \
             scales the subtask's points",
        );
    }
    Ok(parts)
}

pub fn total(parts: &[Part]) -> f64 {
    (parts.iter().map(|part| part.points).sum::<f64>() * SCALE).round() / SCALE
}

/// Those of `count` tests that are in none of the parts.
pub fn left_out<'a>(parts: impl IntoIterator<Item = &'a Part>, count: usize) -> Vec<usize> {
    let mut is_out = vec![true; count];
    for &test in parts.into_iter().flat_map(|part| &part.tests) {
        is_out[test] = false;
    }
    (0..count).filter(|&test| is_out[test]).collect()
}
