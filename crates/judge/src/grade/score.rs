//! What a program has earned.

use std::time::Duration;

use crate::cause::Cause;
use crate::messages::{Message, verdict};
use crate::problem::{Group, Problem};
use crate::{Error, Limits, Run, Verdict};

/// Texts that mark the line with the cause of a compile error. Without one the last line is used,
/// as suits Python.
const ERROR_MARKS: [&str; 5] = [
    "error: ",
    "error[",
    "undefined reference",
    ") Error: ",
    ") Fatal: ",
];

pub struct Grade<'a> {
    pub problem: &'a Problem,
    /// Its path, which is not yet safe to print.
    pub program: String,
    pub outcome: Outcome,
    /// Empty until it is [looked for](super::cause).
    pub cause: Cause,
}

pub enum Outcome {
    Ran {
        limits: Limits,
        /// For each test, `None` if it was skipped.
        runs: Vec<Option<Run>>,
    },
    /// With the compiler's messages.
    CompileError(String),
    /// It could not be read, compiled, started or checked here, which may be no fault of its own.
    NotGraded(Error),
}

impl Grade<'_> {
    /// One for each test, or none if the program did not run.
    pub fn runs(&self) -> &[Option<Run>] {
        match &self.outcome {
            Outcome::Ran { runs, .. } => runs,
            Outcome::CompileError(_) | Outcome::NotGraded(_) => &[],
        }
    }

    pub fn is_graded(&self) -> bool {
        !matches!(self.outcome, Outcome::NotGraded(_))
    }

    pub fn score(&self) -> f64 {
        match self.outcome {
            Outcome::NotGraded(_) => 0.0,
            _ => self.problem.score(|test| self.share(test)),
        }
    }

    pub fn is_perfect(&self) -> bool {
        let full = self.problem.score(|_| 1.0);
        self.score() >= full && (full > 0.0 || self.verdict() == verdict::name(Verdict::Accepted))
    }

    pub fn group_score(&self, group: &Group) -> f64 {
        self.problem.group_score(group, |test| self.share(test))
    }

    /// The verdict of the first test that the program fails.
    pub fn verdict(&self) -> Message {
        self.verdict_on(0..self.runs().len())
    }

    pub fn group_verdict(&self, group: &Group) -> Message {
        self.verdict_on(self.unmet(group).chain(group.tests.iter().copied()))
    }

    /// The prerequisites that cost a group its points.
    pub fn unmet(&self, group: &Group) -> impl Iterator<Item = usize> + Clone {
        let prerequisites = group.prerequisites.iter().copied();
        prerequisites.filter(|&test| self.problem.blocks(self.share(test)))
    }

    /// The first of `tests` that was run and not accepted, by its name.
    pub fn first_failure(&self, mut tests: impl Iterator<Item = usize>) -> Option<(&str, &Run)> {
        tests.find_map(|test| {
            let run = self.runs().get(test)?.as_ref()?;
            (!run.judgement.is_accepted()).then_some((self.problem.tests[test].name.as_str(), run))
        })
    }

    /// The verdict's explanation, in one line that is not yet safe to print.
    pub fn detail(&self) -> Option<Message> {
        match &self.outcome {
            Outcome::Ran { runs, .. } => {
                let (test, run) = self.first_failure(0..runs.len())?;
                let detail = run.judgement.detail.clone()?;
                Some(match run.judgement.verdict {
                    Verdict::WrongChannel => detail,
                    _ => Message::from(test) + ": " + detail,
                })
            }
            Outcome::CompileError(messages) => {
                let is_cause = |line: &&str| ERROR_MARKS.iter().any(|mark| line.contains(mark));
                let cause = messages.lines().find(is_cause);
                cause.or(messages.lines().last()).map(Message::from)
            }
            Outcome::NotGraded(error) => Some(error.problem.as_str().into()),
        }
    }

    /// The greatest CPU time and peak memory of any test.
    pub fn usage(&self) -> Option<(Duration, u64)> {
        let runs = self.runs().iter().flatten();
        runs.map(|run| (run.time, run.memory))
            .reduce(|most, next| (most.0.max(next.0), most.1.max(next.1)))
    }

    fn share(&self, test: usize) -> f64 {
        let run = self.runs().get(test).and_then(Option::as_ref);
        run.map_or(0.0, |run| run.judgement.share)
    }

    fn verdict_on(&self, tests: impl Iterator<Item = usize> + Clone) -> Message {
        match (&self.outcome, self.first_failure(tests.clone())) {
            (Outcome::CompileError(_), _) => verdict::compile_error(),
            (Outcome::NotGraded(_), _) => verdict::not_graded(),
            (_, Some((_, run))) => verdict::name(run.judgement.verdict),
            _ if tests.clone().any(|test| self.share(test) == 0.0) => verdict::skipped(),
            _ => verdict::name(Verdict::Accepted),
        }
    }
}

/// Points as they are reported, to two decimals.
pub fn rounded(points: f64) -> f64 {
    (points * 100.0).round() / 100.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judgement::Judgement;
    use crate::problem::{Checker, CheckerKind, Content, Scoring, Test};

    /// Tests `t0`, `t1` and so on with these points, and groups as their scoring, tests and
    /// prerequisites.
    fn problem(points: &[Option<f64>], groups: &[(Scoring, &[usize], &[usize])]) -> Problem {
        let tests = points.iter().enumerate().map(|(index, &points)| Test {
            points,
            ..Test::new(format!("t{index}"), Content::empty())
        });
        let groups = groups.iter().map(|&(scoring, tests, before)| Group {
            prerequisites: before.to_vec(),
            ..Group::new(tests.to_vec(), scoring)
        });
        Problem {
            tests: tests.collect(),
            groups: groups.collect(),
            ..Problem::new("task")
        }
    }

    fn ended(problem: &Problem, outcome: Outcome) -> Grade<'_> {
        Grade {
            problem,
            program: String::new(),
            outcome,
            cause: Cause::default(),
        }
    }

    /// A letter a test: accepted, half right, wrong, too slow, wrong channel, or `-` for skipped.
    /// Later tests take more time and less memory.
    fn ran<'a>(problem: &'a Problem, letters: &str) -> Grade<'a> {
        let runs = letters.chars().zip(1..).map(|(letter, place)| {
            let judgement = match letter {
                'A' => Judgement::ACCEPTED,
                'H' => Judgement {
                    share: 0.5,
                    ..Judgement::failed(Verdict::PartiallyAccepted, "half")
                },
                'W' => Judgement::failed(Verdict::WrongAnswer, "wrong"),
                'T' => Judgement::failed(Verdict::TimeLimit, "slow"),
                'C' => Judgement::failed(Verdict::WrongChannel, "no file"),
                _ => return None,
            };
            Some(Run {
                judgement,
                stderr: String::new(),
                time: Duration::from_secs(place),
                memory: 100 - place,
            })
        });
        let (limits, runs) = (Limits::TOOL, runs.collect());
        ended(problem, Outcome::Ran { limits, runs })
    }

    fn group_results(grade: &Grade) -> Vec<String> {
        let result = |it| format!("{} {}", grade.group_score(it), grade.group_verdict(it).en);
        grade.problem.groups.iter().map(result).collect()
    }

    #[test]
    fn subtasks_and_single_tests_add_up() {
        let problem = Problem {
            free_points: 10.0,
            ..problem(
                &[None, None, None, None, Some(8.0), Some(12.0), Some(6.0)],
                &[
                    (Scoring::Weakest(24.0), &[1, 2], &[]),
                    (Scoring::Weakest(40.0), &[2, 3], &[]),
                    (Scoring::Sum, &[4, 5], &[]),
                ],
            )
        };
        for (letters, score, verdict) in [
            ("AAAAAAA", 100.0, "accepted"),
            ("WAAAAAA", 100.0, "wrong answer"),
            ("AHAAAAA", 88.0, "partially accepted"),
            ("AHHAAAA", 68.0, "partially accepted"),
            ("AHWAAAA", 36.0, "partially accepted"),
            ("AAATWAA", 52.0, "time limit"),
            ("AAAAAHA", 94.0, "partially accepted"),
            ("AAAAAAH", 97.0, "partially accepted"),
            ("WWW-WWW", 10.0, "wrong answer"),
        ] {
            let grade = ran(&problem, letters);
            assert_eq!(grade.score(), score, "{letters}");
            assert_eq!(grade.verdict().en, verdict, "{letters}");
            assert_eq!(grade.is_perfect(), score == 100.0, "{letters}");
        }
        assert_eq!(
            group_results(&ran(&problem, "AW--HTA")),
            ["0 wrong answer", "0 skipped", "4 partially accepted"]
        );
        let worths: Vec<_> = (0..7).map(|test| problem.worth(test)).collect();
        assert_eq!(worths, [0.0, 24.0, 24.0, 40.0, 8.0, 12.0, 6.0]);
    }

    #[test]
    fn a_prerequisite_must_be_accepted() {
        let mut problem = problem(
            &[None, None],
            &[
                (Scoring::Weakest(30.0), &[0], &[]),
                (Scoring::Weakest(70.0), &[1], &[0]),
            ],
        );
        for (letters, results) in [
            ("AA", ["30 accepted", "70 accepted"]),
            ("AT", ["30 accepted", "0 time limit"]),
            ("WT", ["0 wrong answer", "0 wrong answer"]),
            ("HA", ["15 partially accepted", "0 partially accepted"]),
        ] {
            assert_eq!(group_results(&ran(&problem, letters)), results);
        }
        // A Kattis checker has accepted whatever it gives a score to.
        problem.checker = Some(Checker {
            kind: CheckerKind::Kattis,
            path: "checker".into(),
        });
        assert_eq!(group_results(&ran(&problem, "HA"))[1], "70 accepted");
        assert_eq!(group_results(&ran(&problem, "WA"))[1], "0 wrong answer");
    }

    #[test]
    fn without_points_only_an_accepted_program_is_perfect() {
        let problem = problem(&[None, None], &[]);
        assert!(ran(&problem, "AA").is_perfect());
        assert!(!ran(&problem, "AW").is_perfect());
    }

    #[test]
    fn free_points_go_to_a_compile_error_but_not_to_what_was_not_graded() {
        let problem = Problem {
            free_points: 10.0,
            ..problem(&[Some(90.0)], &[])
        };
        let broken = ended(&problem, Outcome::CompileError(String::new()));
        assert_eq!((broken.score(), broken.is_graded()), (10.0, true));
        assert_eq!(broken.verdict().en, "compile error");
        let unread = ended(&problem, Outcome::NotGraded(Error::new("unreadable")));
        assert_eq!((unread.score(), unread.is_graded()), (0.0, false));
        assert_eq!(unread.verdict().en, "not graded");
    }

    #[test]
    fn the_detail_is_that_of_the_first_failure() {
        let problem = problem(&[None; 3], &[]);
        let broken = |messages: &str| ended(&problem, Outcome::CompileError(messages.into()));
        for (grade, detail) in [
            (ran(&problem, "AAA"), None),
            (ran(&problem, "-TW"), Some("t1: slow")),
            (ran(&problem, "ACW"), Some("no file")),
            (broken("In main:\nerror: a\nerror: b"), Some("error: a")),
            (broken("  x = (\nSyntaxError"), Some("SyntaxError")),
        ] {
            assert_eq!(grade.detail().map(|it| it.en).as_deref(), detail);
        }
    }

    #[test]
    fn the_greatest_time_and_memory_may_be_on_different_tests() {
        let problem = problem(&[None; 4], &[]);
        let usage = ran(&problem, "-AW-").usage();
        assert_eq!(usage, Some((Duration::from_secs(3), 98)));
    }

    #[test]
    fn points_are_rounded_to_two_decimals() {
        let points = [100.0 / 3.0, 200.0 / 3.0, 99.999, 0.004];
        assert_eq!(points.map(rounded), [33.33, 66.67, 100.0, 0.0]);
    }
}
