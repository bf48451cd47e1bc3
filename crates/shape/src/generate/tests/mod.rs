//! Inputs are judged by their text, with checks that know nothing of the model.

mod inputs;
mod plans;

use std::collections::BTreeSet;

use super::recipe::Recipe;
use super::schedule::recipes;
use crate::model::Shape;
use crate::task_file::TaskFile;

const ALL: u64 = u64::MAX;
const QUERIES: &str = "n q\na[1..n]\nq lines: 1 k x | 2 l r\nwhere\n1 <= n, q <= 300\n-1e9 <= a, x <= 1e9\n1 <= k <= n\n1 <= l <= r <= n";
const TREE: &str = "n\nn-1 lines: u v\nwhere\n1 <= n <= 500\n(u, v) is a tree on 1..n";
const CASES: &str =
    "t\nt times:\n  n\n  a[1..n]\nwhere\n1 <= t <= 50; 1 <= n <= 400; sum n <= 400; 0 <= a <= 9";

type Lines = Vec<Vec<i128>>;
type Holds = fn(&Lines) -> bool;

fn lines(text: &str) -> Lines {
    let numbers = |line: &str| {
        line.split_whitespace()
            .map(|it| it.parse().unwrap())
            .collect()
    };
    text.lines().map(numbers).collect()
}

fn shape(declaration: &str) -> Shape {
    declaration.parse().unwrap()
}

fn texts(declaration: &str, seeds: u64, length: u64, magnitude: u64) -> Vec<String> {
    let shape = shape(declaration);
    let text = |seed| match shape.generate(seed, length, magnitude) {
        Ok(input) => input.to_string(),
        Err(error) => panic!("{declaration}\nseed {seed}, {length}, {magnitude}: {error}"),
    };
    (0..seeds).map(text).collect()
}

fn inputs(declaration: &str, seeds: u64, length: u64, magnitude: u64) -> Vec<Lines> {
    let texts = texts(declaration, seeds, length, magnitude);
    texts.iter().map(|text| lines(text)).collect()
}

fn are_distinct<T: Ord>(values: impl IntoIterator<Item = T>) -> bool {
    let mut seen = BTreeSet::new();
    values.into_iter().all(|value| seen.insert(value))
}

fn is_prime(value: i128) -> bool {
    value > 1 && (2..value).all(|factor| value % factor != 0)
}

/// Whether the edges have no loop, and join no two vertices twice.
fn is_simple(edges: &[Vec<i128>]) -> bool {
    are_distinct(edges.iter().map(BTreeSet::from_iter)) && edges.iter().all(|it| it[0] != it[1])
}

/// The distances from a vertex to all that it reaches.
fn distances(edges: &[Vec<i128>], from: i128) -> Vec<usize> {
    let (mut found, mut at) = (vec![(from, 0)], 0);
    while let Some(&(vertex, distance)) = found.get(at) {
        for edge in edges.iter().filter(|edge| edge[..2].contains(&vertex)) {
            let other = edge[0] + edge[1] - vertex;
            if found.iter().all(|it| it.0 != other) {
                found.push((other, distance + 1));
            }
        }
        at += 1;
    }
    found.into_iter().map(|it| it.1).collect()
}

fn plan(text: &str) -> Vec<(Recipe, Lines)> {
    let file: TaskFile = text.parse().unwrap();
    let made = |recipe: Recipe| {
        let input = recipe.make(0, 0).unwrap().to_string();
        (recipe, lines(&input))
    };
    let recipes = recipes(&file.shape.unwrap(), &file.subtasks).unwrap();
    recipes.into_iter().map(made).collect()
}
