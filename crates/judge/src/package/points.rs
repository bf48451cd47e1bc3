//! The points of single tests: stated in `tests.txt`, or shared equally.

use std::collections::HashMap;

use super::text::Text;
use crate::disk::listing::{File, split_folder};
use crate::error::{Error, Result};
use crate::problem::{FULL_SCORE, Problem, Test};

/// The indices of the tests that have each number.
pub struct Ids(HashMap<u64, Vec<usize>>);

impl Ids {
    /// From each test's number, in order.
    pub fn new(numbers: impl IntoIterator<Item = Option<u64>>) -> Self {
        let mut ids: HashMap<_, Vec<_>> = HashMap::new();
        for (index, number) in numbers.into_iter().enumerate() {
            if let Some(number) = number {
                ids.entry(number).or_default().push(index);
            }
        }
        Self(ids)
    }

    /// The index of the one test with this number, or why there is none.
    pub fn find(&self, number: u64, tests: &[Test]) -> Result<usize, String> {
        match self.0.get(&number).map_or(&[][..], Vec::as_slice) {
            [] => Err(format!("there is no test {number}")),
            &[index] => Ok(index),
            &[first, second, ..] => Err(format!(
                "test {number} may be {} or {}",
                tests[first].name, tests[second].name
            )),
        }
    }
}

/// The number that a test's name starts with, or else ends with.
pub fn number_in(name: &str) -> Option<u64> {
    let mut runs = split_folder(name).1.split(|c: char| !c.is_ascii_digit());
    (runs.next()?.parse().ok()).or_else(|| runs.next_back()?.parse().ok())
}

/// Gives every test points, from the one of `files` that states them if there is one.
pub fn assign(problem: &mut Problem, files: &[&File], ids: &Ids) -> Result {
    let mut found = (files.iter()).filter(|file| matches!(file.base(), "tests.txt" | "teste.txt"));
    let file = found.next();
    if let (Some(first), Some(second)) = (file, found.next()) {
        let problem = format!("points are stated both here and in {}", first.name);
        return Err(Error::in_file(&second.path, problem).with_help("remove one of the two files"));
    }
    if let Some(file) = file {
        read(&Text::read(&file.path)?, &mut problem.tests, ids)?;
        if let Some(test) = problem.tests.iter().find(|test| test.points.is_none()) {
            problem.notes.push(format!(
                "{} leaves out test {}: such tests share what is left of {FULL_SCORE} points",
                file.path.display(),
                test.name
            ));
        }
    }
    share(&mut problem.tests);
    Ok(())
}

/// The tests without points share what the others leave of the full score.
pub fn share(tests: &mut [Test]) {
    let stated: f64 = tests.iter().filter_map(|test| test.points).sum();
    let others = tests.iter().filter(|test| test.points.is_none()).count();
    for test in tests {
        (test.points).get_or_insert((FULL_SCORE - stated).max(0.0) / others as f64);
    }
}

fn read(text: &Text, tests: &mut [Test], ids: &Ids) -> Result {
    let names = tests.iter().map(|test| test.name.to_ascii_lowercase());
    let names: HashMap<_, _> = names.zip(0..).collect();
    let is_heading = |line: &&str| !line.contains(|c: char| c.is_ascii_digit());
    for line in text.lines().skip_while(is_heading) {
        let [id, points] = line.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err(text.unexpected(line, "a test's number and its points"));
        };
        let index = match (names.get(&id.to_ascii_lowercase()), id.parse()) {
            (Some(&index), _) => Ok(index),
            (None, Ok(number)) => ids.find(number, tests),
            (None, Err(_)) => Err(format!("there is no test {id}")),
        };
        let test = &mut tests[index.map_err(|problem| text.error(id, problem))?];
        if test.points.replace(text.number(points)?).is_some() {
            return Err(text.error(id, format!("test {id} is given points twice")));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Content;

    #[test]
    fn tests_without_points_share_what_is_left_of_100() {
        for (stated, shared) in [
            ([None, None, Some(0.0)], [50.0, 50.0, 0.0]),
            ([None, Some(70.0), None], [15.0, 70.0, 15.0]),
            ([Some(70.0), Some(50.0), None], [70.0, 50.0, 0.0]),
            ([Some(1.0), Some(2.0), Some(3.0)], [1.0, 2.0, 3.0]),
        ] {
            let mut tests = stated.map(|points| Test {
                points,
                ..Test::new("", Content::empty())
            });
            share(&mut tests);
            assert_eq!(tests.map(|test| test.points), shared.map(Some));
        }
    }
}
