//! Polygon's package, all of which `problem.xml` describes.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use roxmltree::{Document, Node};

use super::pairs::Pair;
use super::text::{self, Text};
use super::{plain, points};
use crate::disk::listing::{File, Listing};
use crate::error::{Error, Result, cannot_judge};
use crate::problem::{Checker, CheckerKind, CheckerPoints, Files, Group, Problem, Scoring};

struct Package<'a> {
    text: &'a Text,
    files: HashMap<&'a str, &'a File>,
}

pub fn read(problem: &mut Problem, listing: &Listing, descriptor: &Path) -> Result {
    let text = &Text::read(descriptor)?;
    let document = Document::parse(&text.text).map_err(|error| {
        let (place, message) = (error.pos(), error.to_string());
        let cause = message.replace(&format!(" at {place}"), "");
        text.error_at_line(place.row.into(), place.col.into(), cause)
    })?;
    let files = HashMap::from_iter(listing.files.iter().map(|file| (&*file.lower, file)));
    let package = Package { text, files };
    let root = document.root_element();
    let judging = package.child(root, "judging")?;
    package.refuse_unsupported(root)?;

    let title = below(root, "name").find_map(|name| name.attribute("value"));
    if let Some(name) = title.or(root.attribute("short-name")) {
        problem.name = name.to_owned();
    }
    let file = |key| match judging.attribute(key) {
        None | Some("" | "stdin" | "stdout") => "-",
        Some(name) => name,
    };
    let files = Files::new(file("input-file"), file("output-file"));
    let unusable = || package.error(judging, "these files cannot be used");
    problem.files = Some(files.map_err(|help| unusable().with_help(help))?);

    let main = below(judging, "testset").find(|set| set.attribute("name") == Some("tests"));
    let testset = main.map_or_else(|| package.child(judging, "testset"), Ok)?;
    problem.time = package.limit(testset, "time-limit", |millis| {
        text::time_limit(millis / 1e3)
    })?;
    problem.memory = package.limit(testset, "memory-limit", |bytes| {
        (bytes >= 1.0).then_some(bytes as u64)
    })?;
    package.read_tests(problem, testset)?;
    package.read_points(problem, testset)?;
    package.read_checker(problem, root)
}

fn below<'a, 'x>(node: Node<'a, 'x>, tag: &str) -> impl Iterator<Item = Node<'a, 'x>> {
    node.descendants()
        .filter(move |node| node.has_tag_name(tag))
}

fn content<'a>(node: Node<'a, '_>) -> &'a str {
    node.text().unwrap_or_default().trim()
}

/// A pattern such as `tests/%02d`, with a number in it.
fn fill(pattern: &str, number: usize) -> Option<String> {
    let (before, rest) = pattern.split_once('%')?;
    let (width, after) = rest.split_once('d')?;
    let width = usize::from(format!("0{width}").parse::<u8>().ok()?);
    Some(format!("{before}{number:0width$}{after}"))
}

impl Package<'_> {
    fn refuse_unsupported(&self, root: Node) -> Result {
        for node in root.descendants() {
            let what = match node.tag_name().name() {
                "interactor" => "an interactive task",
                "scorer" => "a task with a scorer of its own",
                "judging" if node.attribute("run-count").is_some_and(|runs| runs != "1") => {
                    "a task that runs a program several times"
                }
                "asset" if node.attribute("name") == Some("solution") => {
                    "a task whose programs are compiled with a grader"
                }
                "checker" if node.attribute("type").is_some_and(|kind| kind != "testlib") => {
                    "a package whose checker is not of testlib's kind"
                }
                _ => continue,
            };
            return Err(self.error(node, cannot_judge(what)));
        }
        Ok(())
    }

    fn read_tests(&self, problem: &mut Problem, testset: Node) -> Result {
        let file = |tag, number| {
            let pattern = self.child(testset, tag)?;
            let name = fill(content(pattern), number)
                .ok_or_else(|| self.error(pattern, "expected a pattern such as `tests/%02d`"))?;
            self.file(pattern, &name).map_err(|error| {
                error.with_help("download the full package, for Linux or Windows: the standard one lacks generated tests and answers")
            })
        };
        let count = match below(testset, "test").count() {
            0 => self.limit(testset, "test-count", |count| Some(count as usize))?,
            listed => listed,
        };
        let pair = |number| {
            let input = file("input-path-pattern", number)?;
            let answer = file("answer-path-pattern", number)?;
            let name = input.name.clone();
            Ok(Pair {
                name,
                input,
                answer,
            })
        };
        plain::add_tests(problem, &(1..=count).map(pair).collect::<Result<Vec<_>>>()?)
    }

    fn read_points(&self, problem: &mut Problem, testset: Node) -> Result {
        let mut members: HashMap<_, Vec<_>> = HashMap::new();
        for (index, node) in below(testset, "test").enumerate() {
            problem.tests[index].points = self.points(node)?;
            let group = node.attribute("group");
            members.entry(group).or_default().push(index);
        }
        let groups: Vec<_> = below(testset, "group").collect();
        let mut stated = (testset.descendants()).filter_map(|node| node.attribute("points"));
        if stated.all(|points| text::number(points) == Some(0.0)) {
            problem.tests.iter_mut().for_each(|test| test.points = None);
            points::share(&mut problem.tests);
            return Ok(());
        }
        problem.checker_points = CheckerPoints::Points;
        let tests_of = |group: Node| {
            let tests = members.get(&group.attribute("name"));
            tests.cloned().unwrap_or_default()
        };
        for &group in groups.iter().filter(|&&group| !tests_of(group).is_empty()) {
            let tests = tests_of(group);
            let scoring = match group.attribute("points-policy") {
                Some("each-test") | None => Scoring::Sum,
                Some("complete-group") => {
                    let take_points = |&test: &usize| problem.tests[test].points.take();
                    let sum = tests.iter().filter_map(take_points).sum();
                    Scoring::Weakest(self.points(group)?.unwrap_or(sum))
                }
                Some(policy) => {
                    let what = format!("the points policy `{policy}`");
                    return Err(self.error(group, cannot_judge(&what)));
                }
            };
            let required = self.dependencies(group, &groups)?.into_iter();
            let prerequisites: BTreeSet<_> = required.flat_map(|at| tests_of(groups[at])).collect();
            let number = (problem.groups.len() + 1).to_string();
            let name = group.attribute("name").filter(|&name| name != number);
            problem.groups.push(Group {
                name: name.map(str::to_owned),
                tests,
                prerequisites: prerequisites.into_iter().collect(),
                scoring,
            });
        }
        Ok(())
    }

    /// The indices of all the groups that `group` depends on, directly or not. A group whose
    /// dependency fails is not run, and so fails too.
    fn dependencies(&self, group: Node, groups: &[Node]) -> Result<BTreeSet<usize>> {
        let (mut found, mut waiting) = (BTreeSet::new(), vec![group]);
        while let Some(group) = waiting.pop() {
            for dependency in below(group, "dependency") {
                let name = dependency.attribute("group").unwrap_or_default();
                let is_named = |group: &Node| group.attribute("name") == Some(name);
                let index = groups
                    .iter()
                    .position(is_named)
                    .ok_or_else(|| self.error(dependency, format!("there is no group {name}")))?;
                if found.insert(index) {
                    waiting.push(groups[index]);
                }
            }
        }
        Ok(found)
    }

    fn read_checker(&self, problem: &mut Problem, root: Node) -> Result {
        if let Some(checker) = below(root, "checker").next() {
            let source = self.child(checker, "source")?;
            let file = self.file(source, source.attribute("path").unwrap_or_default())?;
            problem.checker = Some(Checker {
                kind: CheckerKind::Testlib,
                path: file.path.clone(),
            });
        }
        let key = "treat-points-from-checker-as-percent";
        if (root.descendants()).any(|node| node.attribute(key) == Some("true")) {
            problem.checker_points = CheckerPoints::Percent;
        }
        Ok(())
    }

    fn points(&self, node: Node) -> Result<Option<f64>> {
        let read = |points| {
            text::number(points).ok_or_else(|| self.error(node, "its points are no number"))
        };
        node.attribute("points").map(read).transpose()
    }

    fn limit<T>(&self, parent: Node, tag: &str, convert: impl Fn(f64) -> Option<T>) -> Result<T> {
        let node = self.child(parent, tag)?;
        (text::number(content(node)).and_then(convert))
            .ok_or_else(|| self.error(node, format!("`{tag}` must be a positive number")))
    }

    /// Only a file of the package can be named.
    fn file(&self, node: Node, name: &str) -> Result<&File> {
        let lower = name.replace('\\', "/").to_ascii_lowercase();
        (self.files.get(&*lower).copied())
            .ok_or_else(|| self.error(node, format!("the package lacks {name}")))
    }

    fn child<'a, 'x>(&self, parent: Node<'a, 'x>, tag: &str) -> Result<Node<'a, 'x>> {
        let child = parent.children().find(|node| node.has_tag_name(tag));
        child.ok_or_else(|| self.error(parent, format!("this element has no `{tag}`")))
    }

    fn error(&self, node: Node, problem: impl Into<String>) -> Error {
        let start = node.range().start + 1;
        (self.text).error_at(start..start + node.tag_name().name().len(), problem)
    }
}
