//! Adding up the points of tests and groups.

use super::{CheckerKind, Group, Problem, Scoring};

impl Problem {
    /// The score of a program that earns `share(test)` of each test.
    pub fn score(&self, share: impl Fn(usize) -> f64 + Copy) -> f64 {
        let is_summed =
            |test| (self.groups_of(test)).any(|(_, group)| matches!(group.scoring, Scoring::Sum));
        let alone = (0..self.tests.len()).filter(|&test| !is_summed(test));
        let alone = alone.filter_map(|test| Some(self.tests[test].points? * share(test)));
        let groups = self.groups.iter();
        let all = alone.chain(groups.map(|group| self.group_score(group, share)));
        all.fold(self.free_points, |sum, points| sum + points)
    }

    pub fn group_score(&self, group: &Group, share: impl Fn(usize) -> f64) -> f64 {
        let tests = group.tests.iter();
        match group.scoring {
            _ if (group.prerequisites.iter()).any(|&test| self.blocks(share(test))) => 0.0,
            Scoring::Weakest(points) => {
                let least = tests.map(|&test| share(test)).reduce(f64::min);
                points * least.unwrap_or(0.0)
            }
            Scoring::Sum => tests.fold(0.0, |sum, &test| {
                sum + self.tests[test].points.unwrap_or(0.0) * share(test)
            }),
        }
    }

    /// Whether this share of a prerequisite costs a group its points. A Kattis checker gives a
    /// score only to what it accepts.
    pub(crate) fn blocks(&self, share: f64) -> bool {
        match self.checker.as_ref().map(|checker| checker.kind) {
            Some(CheckerKind::Kattis) => share == 0.0,
            _ => share < 1.0,
        }
    }

    /// What a group is worth.
    pub fn points_of(&self, group: &Group) -> f64 {
        self.group_score(group, |_| 1.0)
    }

    /// What a test can earn: its own points, or else those of its first group.
    pub fn worth(&self, test: usize) -> f64 {
        let of_group = || Some(self.points_of(self.groups_of(test).next()?.1));
        self.tests[test].points.or_else(of_group).unwrap_or(0.0)
    }
}
