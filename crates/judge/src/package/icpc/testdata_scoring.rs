//! Scoring by `testdata.yaml`, as the legacy format's default grader does it.

use super::data::{Folder, Rules};
use super::groups::{Builder, Part, Worth};
use super::words::Words;
use crate::error::{Error, Result};
use crate::package::pairs::Pair;

/// A folder and its ancestors, from which it inherits each rule that it does not state.
#[derive(Clone, Copy)]
struct Scope<'a, 'p> {
    folder: &'a Folder<'a>,
    parent: Option<&'p Scope<'a, 'p>>,
    checker_scores: bool,
}

pub fn score<'a>(builder: &mut Builder, data: &'a Folder<'a>, secret: &'a Folder<'a>) -> Result {
    let root = Scope {
        folder: data,
        parent: None,
        checker_scores: builder.checker_scores,
    };
    root.refuse_unsupported()?;
    let mut parts = root.enter(secret).parts()?;
    if let Some(sample) = data.child("sample").map(|sample| root.enter(sample)) {
        if !root.flags().has("ignore_sample") {
            if root.aggregation() != "sum" {
                return Err(root.refuse_flags("a score that mixes the samples' with the others'"));
            }
            if sample.accept_score()? > 0.0 {
                let note = "the package gives its samples points, which are not counted";
                builder.problem.notes.push(note.into());
            }
        }
        if root.stops_at_failure() {
            sample.require_for(&mut parts)?;
        }
    }
    builder.add_parts(&parts)
}

impl<'a> Scope<'a, '_> {
    fn enter<'p>(&'p self, folder: &'a Folder<'a>) -> Scope<'a, 'p> {
        Scope {
            folder,
            parent: Some(self),
            checker_scores: self.checker_scores,
        }
    }

    /// A rule's value, and the folder that states it.
    fn rule(&self, get: fn(&Rules) -> &Words) -> (&'a Words, &'a Folder<'a>) {
        match (get(&self.folder.rules), self.parent) {
            (Words::Absent, Some(parent)) => parent.rule(get),
            (words, _) => (words, self.folder),
        }
    }

    fn flags(&self) -> &Words {
        self.rule(|rules| &rules.grader_flags).0
    }

    fn refuse_flags(&self, what: &str) -> Error {
        (self.rule(|rules| &rules.grader_flags).1).refusal("grader_flags", what)
    }

    fn aggregation(&self) -> &'static str {
        const ALL: [&str; 4] = ["sum", "avg", "min", "max"];
        let known = |flag: String| ALL.into_iter().find(|&known| known == flag);
        let flags = self.flags().to_vec().into_iter();
        flags.rev().find_map(known).unwrap_or("sum")
    }

    fn stops_at_failure(&self) -> bool {
        !self.rule(|rules| &rules.on_reject).0.has("continue")
    }

    fn accept_score(&self) -> Result<f64> {
        let (words, folder) = self.rule(|rules| &rules.accept_score);
        Ok(folder.points("accept_score", words)?.unwrap_or(1.0))
    }

    fn refuse_unsupported(&self) -> Result {
        let (folder, rules) = (self.folder, &self.folder.rules);
        let (key, what) = if rules.grading.has("custom") {
            ("grading", "a task with a grader of its own")
        } else if folder.points("reject_score", &rules.reject_score)? > Some(0.0) {
            ("reject_score", "a task that gives points for a failed test")
        } else if rules.max_score.is_given() || rules.require_pass.is_given() {
            ("max_score", "groups that mix two versions of the format")
        } else {
            return Ok(());
        };
        Err(folder.refusal(key, what))
    }

    /// The tests that must be accepted for the folder to be.
    fn needed_to_pass(&self) -> Result<Vec<&'a Pair<'a>>> {
        if self.flags().has("always_accept") {
            return Ok(Vec::new());
        }
        if self.flags().has("accept_if_any_accepted") && self.children() > 1 {
            let what = "a group that is needed by others, and passes if any part does";
            return Err(self.refuse_flags(what));
        }
        let mut tests: Vec<_> = self.folder.tests.iter().collect();
        for folder in &self.folder.folders {
            tests.extend(self.enter(folder).needed_to_pass()?);
        }
        Ok(tests)
    }

    /// Lets `parts` score only if this folder is accepted.
    fn require_for(&self, parts: &mut [Part<'a>]) -> Result {
        let required = self.needed_to_pass()?;
        for part in parts {
            part.required.extend(&required);
        }
        Ok(())
    }

    fn children(&self) -> usize {
        self.folder.tests.len() + self.folder.folders.len()
    }

    /// The parts whose sum is the folder's score.
    fn parts(&self) -> Result<Vec<Part<'a>>> {
        self.refuse_unsupported()?;
        let (folder, aggregation) = (self.folder, self.aggregation());
        let adds = matches!(aggregation, "sum" | "avg") && self.children() > 1;
        let mut parts = Vec::from_iter(self.own_part(adds)?);
        for child in &folder.folders {
            let mut inner = self.enter(child).parts()?;
            if adds && self.stops_at_failure() {
                for earlier in folder.folders.iter().filter(|it| it.name < child.name) {
                    self.enter(earlier).require_for(&mut inner)?;
                }
            }
            if aggregation == "min" && inner.len() > 1 && self.children() > 1 {
                return Err(self.refuse_flags("the least of several sums"));
            }
            parts.extend(inner);
        }
        let is_worthless =
            |part: &Part| matches!(part.worth, Worth::Together(0.0) | Worth::Each(0.0));
        match aggregation {
            _ if self.children() == 1 || parts.iter().all(is_worthless) => {}
            "max" => return Err(self.refuse_flags("a group that scores as its best part")),
            "min" => return self.least(parts),
            _ if self.stops_at_failure() && (aggregation == "avg" || !folder.tests.is_empty()) => {
                let stating = self.rule(|rules| &rules.on_reject).1;
                let error = stating.refusal("on_reject", "tests that add up only until one fails");
                let help = "a group needs `on_reject: continue` or `grader_flags: min`";
                return Err(error.with_help(help));
            }
            "avg" if self.checker_scores => {
                return Err(self.refuse_flags("an average of a checker's scores"));
            }
            "avg" => {
                for part in &mut parts {
                    let (Worth::Together(points) | Worth::Each(points)) = &mut part.worth;
                    *points /= self.children() as f64;
                }
            }
            _ => {}
        }
        Ok(parts)
    }

    /// The tests that are directly in the folder.
    fn own_part(&self, adds: bool) -> Result<Option<Part<'a>>> {
        let (folder, mut points) = (self.folder, self.accept_score()?);
        if folder.tests.is_empty() {
            return Ok(None);
        }
        if self.checker_scores {
            // Only the range tells the most that the checker may give.
            let most = folder.points("range", &folder.rules.range).ok().flatten();
            points = match most {
                Some(most) if !adds || most == 0.0 => most,
                Some(most) if (points * folder.tests.len() as f64 - most).abs() < 1e-6 => points,
                _ => {
                    return Err(folder
                        .refusal("range", "a checker's scores with no stated most for a test"));
                }
            };
        }
        Ok(Some(Part {
            folder,
            tests: folder.tests.iter().collect(),
            required: Vec::new(),
            worth: if adds {
                Worth::Each(points)
            } else {
                Worth::Together(points)
            },
        }))
    }

    /// Merges all-or-nothing parts that are scored by their minimum into one such part.
    fn least(&self, parts: Vec<Part<'a>>) -> Result<Vec<Part<'a>>> {
        let mut least = f64::INFINITY;
        for part in &parts {
            match part.worth {
                Worth::Together(points)
                    if !self.checker_scores || least.is_infinite() || least == points =>
                {
                    least = least.min(points);
                }
                _ => return Err(self.refuse_flags("the least of several partial scores")),
            }
        }
        Ok(vec![Part {
            folder: self.folder,
            tests: self.folder.all_tests(),
            required: Vec::new(),
            worth: Worth::Together(least),
        }])
    }
}
