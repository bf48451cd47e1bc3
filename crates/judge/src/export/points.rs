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
        if let Some(points) = test.points.filter(|&points| points > 0.0) {
            parts.push(Part {
                points,
                tests: with(&[owner], summed.map_or(&[], |group| &group.prerequisites)),
                group: None,
                owner,
            });
        }
    }
    if parts.iter().all(|part| part.points == 0.0) {
        let problem = format!("no test of {} has points", problem.name);
        return Err(Error::new(problem).with_help("a package needs a test that is no example"));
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

#[cfg(test)]
mod tests {
    use super::super::draft::Format;
    use super::*;
    use crate::options::Options;
    use crate::problem::{Checker, CheckerKind, Content, Group, Problem, Test};

    fn with_points(points: &[Option<f64>]) -> Problem {
        let tests = points.iter().map(|&points| Test {
            points,
            ..Test::new("", Content::empty())
        });
        Problem {
            tests: tests.collect(),
            ..Problem::new("task")
        }
    }

    fn parts_and_notes(problem: &Problem) -> Result<(Vec<Part>, Vec<String>)> {
        let mut draft = Draft {
            problem,
            format: Format::Kilonova,
            options: &Options::new(std::num::NonZeroUsize::MIN),
            progress: &|_| {},
            name: String::new(),
            tests: Vec::new(),
            archive: Default::default(),
            notes: Vec::new(),
        };
        Ok((parts(&mut draft)?, draft.notes))
    }

    #[test]
    fn rounded_points_keep_their_sum() {
        let (parts, _) = parts_and_notes(&with_points(&[Some(100.0 / 3.0); 3])).unwrap();
        let points: Vec<_> = parts.iter().map(|part| part.points).collect();
        assert_eq!(points, [33.3333, 33.3334, 33.3333]);
        assert_eq!(total(&parts), 100.0);
    }

    #[test]
    fn prerequisites_become_tests_of_a_part() {
        let mut problem = with_points(&[Some(0.0), None, None, Some(30.0), None]);
        let group = |scoring, test, prerequisite| Group {
            prerequisites: vec![prerequisite],
            ..Group::new(vec![test], scoring)
        };
        problem.groups = vec![
            group(Scoring::Weakest(70.0), 2, 1),
            group(Scoring::Sum, 3, 2),
        ];
        let (parts, notes) = parts_and_notes(&problem).unwrap();
        let found: Vec<_> = (parts.iter())
            .map(|part| (part.points, part.tests.clone(), part.group, part.owner))
            .collect();
        assert_eq!(
            found,
            [(70.0, vec![1, 2], Some(0), 2), (30.0, vec![2, 3], None, 3)]
        );
        assert_eq!(left_out(&parts, 5), [0, 4]);

        // Only a checker's partial score tells a prerequisite from a test.
        assert!(notes.is_empty());
        problem.checker = Some(Checker {
            kind: CheckerKind::Cms,
            path: "checker".into(),
        });
        assert_eq!(parts_and_notes(&problem).unwrap().1.len(), 1);
    }

    #[test]
    fn a_package_needs_points_and_a_test_in_each_subtask() {
        let refusal = |problem: &Problem| parts_and_notes(problem).err().unwrap().problem;
        let mut problem = with_points(&[None, Some(0.0)]);
        assert_eq!(refusal(&problem), "no test of task has points");
        problem.groups = vec![Group::new(Vec::new(), Scoring::Weakest(100.0))];
        assert_eq!(refusal(&problem), "subtask 1 has no tests");
    }
}
