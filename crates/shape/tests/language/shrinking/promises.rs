//! What `Input::shrink` promises for any predicate, and what it costs on long inputs.

use std::hash::{DefaultHasher, Hash, Hasher};

use castout_shape::Shape;
use fastrand::Rng;

use super::starts::{BILLION, edges, join, lines, list, plain, range, word};
use super::{numbers, shrink, valid};

/// A file's lines, each as its words.
type Words = Vec<Vec<String>>;

/// A shape, a random input, and that input less the position `k` in each way that is promised.
type Case = (
    &'static str,
    fn(&mut Rng) -> String,
    fn(&Words, usize) -> Vec<Words>,
);

/// No variable here has more than 17 values, so each simpler one is promised.
const CASES: &[Case] = &[
    (
        "n k\na[1..n]\nb[1..n]\nwhere\n1 <= k, a <= n <= 17\n-8 <= b <= 8",
        |rng| format!("12 5\n{}{}", list(rng, 12, 1..=12), list(rng, 12, -8..=8)),
        |old, k| vec![without(old, (0, 0), 0..0, 1..3, k)],
    ),
    (
        "n\nx[1..n-2]\nwhere\n3 <= n <= 17\n1 <= x <= n\ndistinct x",
        |_| "12\n7 3 9 1 12 5 4 11 2 8\n".to_owned(),
        |old, k| vec![without(old, (0, 0), 0..0, 1..2, k)],
    ),
    (
        "n q\na[1..n]\nq lines: \"U\" k x | \"Q\" l r\nwhere\n1 <= n, q <= 17\n\
         a, x in {0, 2, 3, 5, 8}\n1 <= k <= n\n1 <= l <= r <= n",
        |rng| {
            let queries = lines(4, || format!("Q {}U {} 5\n", range(rng, 6), rng.u8(1..=6)));
            format!("6 8\n8 3 5 2 0 8\n{queries}")
        },
        |old, k| {
            let query = without(old, (0, 1), 2 + k..3 + k, 0..0, k);
            vec![without(old, (0, 0), 0..0, 1..2, k), query]
        },
    ),
    (
        "h w\nh lines: s\nwhere\n1 <= h, w <= 17\ns in [a-d]\n|s| = w",
        |rng| format!("6 7\n{}", lines(6, || word(rng, 7, "abcd"))),
        |old, k| {
            let mut narrower = without(old, (0, 1), 0..0, 0..0, k);
            for row in narrower[1..].iter_mut().filter(|row| k < row[0].len()) {
                row[0].remove(k);
            }
            vec![without(old, (0, 0), 1 + k..2 + k, 0..0, k), narrower]
        },
    ),
    (
        "t\nt times:\n  n\n  a[1..n]\nwhere\n1 <= t, n, a <= 17\na[i] <= a[i+1]",
        |rng| {
            format!(
                "5\n{}",
                lines(5, || format!("4\n1 4 9 {}\n", rng.u8(9..=17)))
            )
        },
        |old, k| {
            let value = |at: usize| without(old, (at, 0), 0..0, at + 1..at + 2, k);
            let case = without(old, (0, 0), 1 + 2 * k..3 + 2 * k, 0..0, k);
            (1..old.len()).step_by(2).map(value).chain([case]).collect()
        },
    ),
    (
        "n m\nm lines: u v\nwhere\n1 <= n, m <= 17\n(u, v) is a simple connected graph on 1..n",
        |rng| {
            let edges = edges(rng, 7, 10);
            format!("7 {}\n{}", edges.len(), plain(&edges))
        },
        |old, k| vec![without(old, (0, 1), 1 + k..2 + k, 0..0, k)],
    ),
    (
        "n\nc[1..n]\nn-1 lines: u v\nwhere\n1 <= c <= n <= 17\n(u, v) is a tree on 1..n",
        |rng| format!("12\n{}{}", list(rng, 12, 1..=12), plain(&edges(rng, 12, 0))),
        |old, k| {
            let (mut new, leaf) = (without(old, (0, 0), 0..0, 1..2, k), k as i64 + 1);
            for edge in new.split_off(2) {
                let ends = numbers(&edge.join(" "));
                let lowered = ends
                    .iter()
                    .map(|&end| (end - i64::from(end > leaf)).to_string());
                new.extend((!ends.contains(&leaf)).then(|| lowered.collect()));
            }
            vec![new]
        },
    ),
];

/// Lowers the count at a line and a word, and removes the word `k` of some lines, and other lines whole.
fn without(
    old: &Words,
    count: (usize, usize),
    whole: std::ops::Range<usize>,
    shortened: std::ops::Range<usize>,
    k: usize,
) -> Words {
    let mut new = old.clone();
    new[count.0][count.1] = (numbers(&old[count.0][count.1])[0] - 1).to_string();
    for line in new[shortened].iter_mut().filter(|line| k < line.len()) {
        line.remove(k);
    }
    let lines = new.into_iter().enumerate();
    (lines.filter_map(|(at, line)| (!whole.contains(&at)).then_some(line))).collect()
}

/// Each way to make one number or letter of a word simpler.
fn simpler(word: &str) -> Vec<String> {
    if let Ok(old) = word.parse::<i64>() {
        let is_simpler = |new: &i64| (new.abs(), *new < 0) < (old.abs(), old < 0);
        return (-17..=17)
            .filter(is_simpler)
            .map(|it| it.to_string())
            .collect();
    }
    let earlier =
        |(at, old)| ('a'..old).map(move |new| format!("{}{new}{}", &word[..at], &word[at + 1..]));
    word.char_indices().flat_map(earlier).collect()
}

/// A predicate with no pattern to follow: it holds of the start, and of one in `odds` of the rest.
fn arbitrary_predicate(start: &str, odds: u64) -> impl Fn(&str) -> bool {
    move |text| {
        let mut hasher = DefaultHasher::new();
        (start, text).hash(&mut hasher);
        text == start || hasher.finish().is_multiple_of(odds)
    }
}

#[test]
fn no_promised_neighbour_of_a_minimal_input_fails() {
    for &(declaration, start, removals) in CASES {
        let (shape, mut checked) = (declaration.parse::<Shape>().unwrap(), 0);
        for seed in 0..15 {
            let start = start(&mut Rng::with_seed(seed));
            // Failures are common near the start's length, and end somewhere below it.
            let (arbitrary_predicate, least) = (
                arbitrary_predicate(&start, 2 + seed % 8),
                start.len() * (seed as usize % 5) / 5,
            );
            let fails = |text: &str| text.len() >= least && arbitrary_predicate(text);
            let end = shrink(&shape, &start, fails).0.to_string();
            let split = |line: &str| line.split(' ').map(str::to_owned).collect();
            let old: Words = end.lines().map(split).collect();
            let mut neighbours: Vec<_> = (0..17).flat_map(|k| removals(&old, k)).collect();
            for (y, x) in (0..old.len()).flat_map(|y| (0..old[y].len()).map(move |x| (y, x))) {
                for word in simpler(&old[y][x]) {
                    neighbours.push(old.clone());
                    neighbours.last_mut().unwrap()[y][x] = word;
                }
            }
            for neighbour in neighbours {
                let text: String = neighbour.iter().map(|line| line.join(" ") + "\n").collect();
                if valid(&shape, &text).is_some() {
                    assert!(!fails(&text), "{declaration}\n\n{end}could be\n{text}");
                    checked += 1;
                }
            }
        }
        assert!(checked > 30, "{declaration}: {checked}");
    }
}

/// Odd layouts and constraints, each with the size of its least input.
const ODDITIES: &[(&str, usize)] = &[
    ("n\nn lines: c[i..n]\nwhere\n1 <= n <= 9\n-5 <= c <= 99", 2),
    ("n\nn lines: c[1..i]\nwhere\n0 <= n <= 9\n-99 <= c <= -5", 1),
    ("n m\na[1..n*m]\nwhere\n2 <= n, m <= 5\n0 <= a < n", 6),
    (
        "k\na[0..2^k-1]\nwhere\n1 <= k <= 4\n1 <= a <= 99\ndistinct a",
        3,
    ),
    (
        "n\nn lines: k a[1..k]\nwhere\n1 <= n <= 9\n0 <= k <= n\n1 <= a <= n",
        2,
    ),
    ("n m\nn lines: a[1..m]\nwhere\n0 <= n, m, a <= 5", 2),
    (
        "n\na[1..n]\nwhere\n1 <= n <= 9\n0 <= a <= 50\nsum a = 100",
        3,
    ),
    ("n S\na[1..n]\nwhere\n1 <= n, a <= 9\nsum a = S", 3),
    (
        "n\ns\nt\nwhere\n1 <= n <= 9\ns, t in [zyx0]\n|s| = 2*n\n|t| = n + 1",
        5,
    ),
    (
        "n\nn lines: s\nwhere\n3 <= n <= 9\ns in [a-c]\n1 <= |s| <= 4\ndistinct s",
        4,
    ),
    (
        "q\nq lines: 1 s | 2 k b[1..k] | 3\nwhere\n1 <= q, k, b, |s| <= 6\ns in [ab]",
        2,
    ),
    (
        "n\np[1..n-1]\nwhere\n2 <= n <= 20\n(i, p) is a tree on 0..n-1\np < i",
        2,
    ),
    (
        "n\nn lines: u v\nwhere\n3 <= n <= 9\n(u, v) is a simple connected graph on 1..n",
        7,
    ),
    (
        "n\nu[1..n]\nv[1..n]\nw[1..n]\nwhere\n1 <= n, w <= 9\n(u, v) is a tree on 0..n",
        4,
    ),
    (
        "n\np[1..n]\nq[0..n-1]\nwhere\n1 <= n <= 9\np is a permutation\nq is a permutation",
        3,
    ),
    (
        "n\nn lines: l r\nwhere\n2 <= n <= 9\n1 <= l <= r <= 99\nr[i] < l[i+1]",
        5,
    ),
    ("a b\nwhere\n-2^63 <= a < b <= 2^64 - 1\nb % 7 = 3", 2),
    (
        "t\nt times:\n  n m\n  m lines: u v\n  c[1..n]\nwhere\n1 <= t <= 4\n2 <= n <= 7\n\
         0 <= m, c <= 9\n(u, v) is a graph on 1..n\nc[1] = c[n] = 0",
        5,
    ),
];

#[test]
fn every_step_is_valid_whatever_the_shape_and_the_predicate() {
    for &(declaration, least) in ODDITIES {
        let shape: Shape = declaration.parse().unwrap();
        for seed in 0..6 {
            let start = shape.generate(seed, 10, u64::MAX).unwrap().to_string();
            shrink(&shape, &start, arbitrary_predicate(&start, 2 + 3 * seed));
            let (end, _) = shrink(&shape, &start, |_| true);
            assert_eq!(end.size(), least, "{declaration}\n\n{start}ended as\n{end}");
        }
    }
}

#[test]
fn the_same_answers_give_the_same_runs() {
    for &(declaration, start, _) in CASES {
        let (shape, start) = (declaration.parse().unwrap(), start(&mut Rng::with_seed(1)));
        let [first, second] = [(); 2].map(|()| {
            let (fails, mut runs) = (arbitrary_predicate(&start, 9), Vec::new());
            shrink(&shape, &start, |text| {
                runs.push(text.to_owned());
                fails(text)
            });
            runs
        });
        assert_eq!(first, second);
    }
}

fn long_list() -> Shape {
    "n\na[1..n]\nwhere\n1 <= n <= 2e5\n1 <= a <= 1e9"
        .parse()
        .unwrap()
}

#[test]
fn two_needles_among_200_000_values_take_few_runs() {
    let mut values = numbers(&list(&mut Rng::with_seed(1), 200_000, 1..=BILLION / 2));
    (values[31_337], values[170_001]) = (BILLION - 7, BILLION - 5);
    let fails = |text: &str| text.contains("999999993") && text.contains("999999995");
    let (input, runs) = shrink(&long_list(), &format!("200000\n{}", join(values)), fails);
    assert_eq!(input.to_string(), "2\n999999993 999999995\n");
    assert!(runs < 400, "{runs}");
}

#[test]
fn a_vertex_of_high_degree_among_20_000_takes_few_runs() {
    let shape = "n\nn-1 lines: u v\nwhere\n1 <= n <= 2e5\n(u, v) is a tree on 1..n";
    let start = format!(
        "20000\n{}",
        plain(&edges(&mut Rng::with_seed(2), 20_000, 0))
    );
    let fails = |text: &str| {
        let mut ends = numbers(text).split_off(1);
        ends.sort_unstable();
        ends.windows(12).any(|run| run[0] == run[11])
    };
    let (input, runs) = shrink(&shape.parse().unwrap(), &start, fails);
    assert_eq!(numbers(&input.to_string())[0], 13);
    assert!(runs < 300, "{runs}");
}

#[test]
fn an_array_that_is_too_short_gives_its_exact_size() {
    let start = format!(
        "30000\n{}",
        list(&mut Rng::with_seed(3), 30_000, 1..=BILLION)
    );
    let (input, runs) = shrink(&long_list(), &start, |text| numbers(text)[0] > 10_000);
    assert_eq!(input.to_string(), format!("10001\n{}", join([1; 10_001])));
    assert!(runs < 150, "{runs}");
}

#[test]
fn a_narrowed_shape_holds_to_the_end() {
    let shape = long_list()
        .narrowed("n % 3 = 2; a is prime; exists a > 50")
        .unwrap();
    let (input, _) = shrink(&shape, "8\n13 7 101 7 1009 3 997 11\n", |_| true);
    assert_eq!(input.to_string(), "2\n2 53\n");
}

#[test]
fn a_stopped_search_keeps_its_last_failure() {
    let text = format!("100\n{}", list(&mut Rng::with_seed(4), 100, 1..=BILLION));
    let start = valid(&long_list(), &text).unwrap();
    let (mut last, mut attempts) = (start.clone(), 0..7);
    let fails = |input: &castout_shape::Input| {
        if input.size() > 6 {
            last = input.clone();
        }
        input.size() > 6
    };
    let shrunk = start.clone().shrink(fails, || attempts.next().is_none());
    assert!(!shrunk.minimal && shrunk.input == last && last != start);
}
