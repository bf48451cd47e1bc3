use super::*;

/// Each is too rare to be met by chance, and each must reach 100 values or rows.
#[test]
fn hard_constraints_are_built_at_every_scale() {
    let list = |rest: &str| format!("n k\na[1..n]\nwhere\n2 <= n <= 100; {rest}");
    let rows = |rest: &str| format!("n k\nn lines: u v\nwhere\n1 <= n <= 100; {rest}");
    let cases: [(String, Holds); 15] = [
        (list("k = 0; a is a permutation; a[i] != i"), |it| {
            are_distinct(&it[1]) && it[1].iter().zip(1..).all(|(&a, i)| a != i && a <= it[0][0])
        }),
        (list("1 <= a, k <= 1e9; sum a = k"), |it| {
            it[1].iter().sum::<i128>() == it[0][1]
        }),
        (list("k = 0; -9 <= a <= 9; sum a = 0"), |it| {
            it[1].iter().sum::<i128>() == 0
        }),
        (
            list("k = 0; 1 <= a <= 600; a is prime; a[i] > a[i+1]"),
            |it| it[1].is_sorted_by(|a, b| a > b) && it[1].iter().all(|&a| is_prime(a)),
        ),
        (
            list("1 <= a, k <= 1e9; a[1] = 1; a[n] = k; a[i] < a[i+1]"),
            |it| it[1].is_sorted_by(|a, b| a < b) && it[1][0] == 1 && it[1].last() == it[0].last(),
        ),
        (
            list("n % 2 = 0; 1 <= k <= 99; 1 <= a <= 1e9; a % k = 0; exists a > 5e8"),
            |it| {
                let (n, k) = (it[0][0], it[0][1]);
                n % 2 == 0
                    && it[1].iter().all(|a| a % k == 0)
                    && it[1].iter().any(|&a| a > 500_000_000)
            },
        ),
        (list("k = 0; -2^63 <= a <= 2^64 - 1; distinct a"), |it| {
            are_distinct(&it[1])
        }),
        (
            rows("1 <= k <= 200; 1 <= u < v <= k; v[i] < u[i+1]"),
            |it| it[1..].concat().is_sorted_by(|a, b| a < b) && it[it.len() - 1][1] <= it[0][1],
        ),
        (
            rows("1 <= k <= 10; 1 <= u, v <= k; distinct (u, v)"),
            |it| are_distinct(&it[1..]),
        ),
        (rows("k = 15; 1 <= u < v <= k; distinct (u, v)"), |it| {
            are_distinct(&it[1..]) && it[1..].iter().all(|it| it[0] < it[1])
        }),
        (rows("k = 0; 1 <= u, v <= 2*n; distinct u, v"), |it| {
            are_distinct(it[1..].concat())
        }),
        (
            rows("k = n + 1; (u, v) is a tree on 1..k; u = i + 1; v <= i"),
            |it| (it[1..].iter().zip(1..)).all(|(edge, i)| edge[0] == i + 1 && edge[1] <= i),
        ),
        (rows("k = n + 1; (u, v) is a tree on 1..k; u < v"), |it| {
            distances(&it[1..], 1).len() == it.len() && it[1..].iter().all(|it| it[0] < it[1])
        }),
        (
            rows("1 <= k <= 15; (u, v) is a simple connected graph on 1..k"),
            |it| is_simple(&it[1..]) && distances(&it[1..], 1).len() as i128 == it[0][1],
        ),
        (
            rows("1 <= k <= 15; (u, v) is a simple dag on 1..k; u > v"),
            |it| are_distinct(&it[1..]) && it[1..].iter().all(|it| it[0] > it[1]),
        ),
    ];
    for (declaration, holds) in cases {
        let scales = [(0, 0), (3, 1), (7, ALL), (40, 9), (ALL, 0), (ALL, ALL)];
        let all = scales
            .map(|(length, magnitude)| inputs(&declaration, 8, length, magnitude))
            .concat();
        assert_eq!(all.iter().find(|it| !holds(it)), None, "{declaration}");
        assert!(all.iter().any(|it| it[0][0] == 100), "{declaration}");
    }
}

#[test]
fn nested_counts_share_the_length() {
    let grid = "h w\nh lines: s\nwhere\n1 <= h, w <= 1000; s in [.#]; |s| = w";
    let sides = |text: &String| lines(text.lines().next().unwrap()).remove(0);
    let sides: Vec<_> = texts(grid, 100, 1000, 1).iter().map(sides).collect();
    assert!(sides.iter().all(|it| it[0] * it[1] <= 1000));
    for expected in [[1, 1000], [32, 31], [1000, 1]] {
        assert!(sides.contains(&expected.to_vec()), "{expected:?}");
    }
    assert!(
        texts(grid, 30, 6, 1)
            .iter()
            .any(|it| it.starts_with("6 6\n"))
    );
    let square = "n\nn lines: s\nwhere\n1 <= n <= 1000; s in [.#]; |s| = n";
    let full = texts(square, 40, 1000, 1)
        .into_iter()
        .filter(|it| it.starts_with("31\n"));
    assert!(full.count() >= 16);
}

#[test]
fn one_witness_serves_a_whole_matrix() {
    let matrix = "n\nn lines: a[1..3]\nwhere\nn = 5; 1 <= a <= 1e9; exists a = 777";
    let count = |it: &Lines| it.concat().iter().filter(|&&a| a == 777).count();
    let counts = Vec::from_iter(inputs(matrix, 30, 20, ALL).iter().map(count));
    assert_eq!(counts.iter().min(), Some(&1));
    let ragged = "3 lines: k a[1..k]\nwhere\n0 <= k; sum k <= 1; 1 <= a <= 9; exists a = 7";
    for mut input in inputs(ragged, 10, 20, ALL) {
        input.sort();
        assert_eq!(input, [vec![0], vec![0], vec![1, 7]]);
    }
}

#[test]
fn sizes_and_values_scale_apart() {
    let long = inputs(QUERIES, 40, 200, 2);
    assert!(long.iter().all(|it| it[0][0] <= 200 && it[0][1] <= 200));
    assert!(long.iter().all(|it| it[1].iter().all(|a| a.abs() <= 2)));
    assert!(
        long.iter()
            .any(|it| it[2..].iter().any(|row| row[1] == 200))
    );
    let forced = QUERIES.to_owned() + "\nn >= 50; a >= 1000";
    for input in inputs(&forced, 20, 3, 2) {
        assert_eq!(input[0][0], 50);
        assert!(input[1].iter().all(|a| (1000..=1002).contains(a)));
    }
}

#[test]
fn what_breaks_programs_comes_soon() {
    let graph = "n m\nm lines: u v\nwhere\n1 <= n, m <= 99; (u, v) is a graph on 1..n";
    let divisors = "n k\nwhere\n1 <= k <= n <= 1e18; n % k = 0";
    let cases: [(&str, &str, Holds); 15] = [
        (QUERIES, "one value", |it| it[0][0] == 1),
        (QUERIES, "overflow", |it| {
            it[1].iter().sum::<i128>() > 5_900_000_000
        }),
        (QUERIES, "all negative", |it| {
            it[1].len() > 5 && it[1].iter().all(|&a| a < 0)
        }),
        (QUERIES, "ties", |it| {
            it[1].len() > 5 && it[1].iter().all(|&a| a == it[1][0])
        }),
        (QUERIES, "sorted", |it| {
            it[1].len() > 5 && it[1].is_sorted_by(|a, b| a < b)
        }),
        (QUERIES, "the last alone", |it| {
            it[2..].contains(&vec![2, 8, 8])
        }),
        (QUERIES, "a query again after an update", |it| {
            let is_stale = |rows: &[Vec<i128>]| (rows[0][1]..=rows[0][2]).contains(&rows[1][1]);
            (it[2..].windows(3)).any(|it| it[0] == it[2] && it[0][0] > it[1][0] && is_stale(it))
        }),
        (CASES, "a short case after a long one", |it| {
            it.len() > 3 && it[1][0] > it[3][0] + 2
        }),
        (TREE, "a path", |it| distances(&it[1..], 1).contains(&7)),
        (TREE, "a star", |it| {
            it.len() == 8 && it[1..].iter().all(|edge| edge.contains(&1))
        }),
        (graph, "two parts", |it| {
            it[0] == [8, 8] && distances(&it[1..], 1).len() == 4
        }),
        (graph, "parallel edges", |it| {
            it[0][0] == 8 && !are_distinct(&it[1..])
        }),
        (graph, "a loop", |it| {
            it[0][0] == 8 && it[1..].iter().any(|it| it[0] == it[1])
        }),
        (divisors, "a large divisor", |it| {
            (1000..it[0][0] / 1000).contains(&it[0][1])
        }),
        (divisors, "the greatest prime", |it| {
            it[0][0] == 999_999_999_999_999_989
        }),
    ];
    for (declaration, name, holds) in cases {
        assert!(inputs(declaration, 400, 8, ALL).iter().any(holds), "{name}");
    }
}

#[test]
fn a_seed_always_gives_the_same_bytes() {
    assert_eq!(
        texts(TREE, 2, 5, 9),
        ["4\n2 4\n1 4\n2 3\n", "5\n5 2\n1 3\n5 4\n2 3\n"]
    );
    let queries = "2 3\n292518434 -463617263\n2 2 2\n1 2 -250460918\n2 1 1\n";
    assert_eq!(texts(QUERIES, 1, 3, ALL), [queries]);
}

#[test]
fn an_input_is_found_just_when_there_is_one() {
    type Term = (&'static str, fn([i128; 3]) -> i128);
    let terms: [Term; 9] = [
        ("a", |[a, _, _]| a),
        ("b", |[_, b, _]| b),
        ("c", |[_, _, c]| c),
        ("2", |_| 2),
        ("a + b", |[a, b, _]| a + b),
        ("b * c", |[_, b, c]| b * c),
        ("c - a", |[a, _, c]| c - a),
        ("(a + c) % 3", |[a, _, c]| (a + c).rem_euclid(3)),
        ("max(a, b)", |[a, b, _]| a.max(b)),
    ];
    type Relation = (&'static str, fn(&i128, &i128) -> bool);
    let relations: [Relation; 3] = [("<", i128::lt), ("=", i128::eq), ("!=", i128::ne)];
    let (mut random, mut found) = (fastrand::Rng::with_seed(1), 0);
    for seed in 0..300 {
        let mut link = |()| {
            let [left, right] = [(); 2].map(|()| terms[random.usize(..terms.len())]);
            (left, relations[random.usize(..3)], right)
        };
        let links = [(); 3].map(&mut link);
        let holds = |values| {
            links
                .iter()
                .all(|(a, is, b)| is.1(&a.1(values), &b.1(values)))
        };
        let words = links
            .map(|(a, is, b)| format!("{} {} {}", a.0, is.0, b.0))
            .join("; ");
        let shape = format!("a b c\nwhere\n-2 <= a, b, c <= 4; {words}").parse::<Shape>();
        if let Ok(input) = shape.and_then(|shape| shape.generate(seed, 5, seed % 5)) {
            assert!(
                holds(lines(&input.to_string())[0][..].try_into().unwrap()),
                "{words}"
            );
            found += 1;
        } else {
            let mut all = (0..343).map(|code| [code % 7 - 2, code / 7 % 7 - 2, code / 49 - 2]);
            assert_eq!(all.find(|&values| holds(values)), None, "{words}");
        }
    }
    assert!(found > 100);
}

#[test]
fn any_mix_of_constraints_gives_an_input_that_reads_back_or_an_error() {
    let start = "t\nt times:\n  n m k\n  a[1..n]\n  b[1..n]\n  m lines: u v\n  k lines: 1 x | 2 y s\nwhere\n1 <= t <= 5; 0 <= n, m, k <= 40; -5 <= a, b, u, v, x, y <= 99; s in [ab]; 1 <= |s| <= 9";
    let extras = "distinct a|distinct (a, b)|distinct a, b|distinct s|distinct n|a is a permutation|a[i] < a[i+1]|b[i] >= b[i+1]|a < b|a = n - i|a[1] = b[n]|sum n <= 30|sum a = k|sum x <= 9|sum sum b <= 50|exists b = 7|exists m = 2|a is prime|x in {3, 50}|b % 4 = 1|n % 2 = 1|u < v|v[i] < u[i+1]|u != 1|y <= n|x < y|m > n|n * m <= 20|a[i] != a[i+1]|b[a] > 0|(u, v) is a tree on 1..n|(u, v) is a simple graph on 0..k|(u, v) is a connected dag on 1..n|(a, b) is a graph on 1..m";
    let extras: Vec<_> = extras.split('|').collect();
    let (mut random, mut found) = (fastrand::Rng::with_seed(2), 0);
    for seed in 0..150 {
        let chosen = [(); 3]
            .map(|()| extras[random.usize(..extras.len())])
            .join("; ");
        let Ok(shape) = format!("{start}\n{chosen}").parse::<Shape>() else {
            continue;
        };
        let [length, magnitude] = [(); 2].map(|()| [0, 2, 9, ALL][random.usize(..4)]);
        match shape.generate(seed, length, magnitude) {
            Ok(input) => {
                assert_eq!(
                    shape.read(&input.to_bytes()[..]).unwrap().value,
                    input,
                    "{chosen}"
                );
                found += 1;
            }
            Err(error) => assert_eq!(error.place.unwrap().line, 10, "{chosen}"),
        }
    }
    assert!(found > 130, "{found}");
}

#[test]
fn an_error_names_the_constraint_that_fails() {
    for (rest, culprit) in [
        ("n >= 5; a <= 4", "distinct a"),
        ("n >= 5; a <= 4", "a[i] < a[i+1]"),
        ("a <= 1e9; a % 2 = 0", "sum(a) % 2 = 1"),
        ("a <= 8", "exists a % 9 = 0"),
    ] {
        let text = format!("n\na[1..n]\nwhere\n1 <= n <= 99; 1 <= a; {rest}\n{culprit}");
        let error = shape(&text).generate(0, 9, 9).unwrap_err();
        assert_eq!(
            error.problem,
            format!("no input was found that satisfies `{culprit}`")
        );
        assert_eq!(error.place.unwrap().line, 5);
    }
    let grid = shape("n m\nn lines: a[1..m]\nwhere\n1 <= n, m <= 1e5; a = 0");
    let huge = grid.narrowed("n * m >= 1e9").unwrap();
    let error = huge.generate(0, 9, 9).unwrap_err();
    assert_eq!(error.problem, "every input has more than 30000000 values");
}

#[test]
fn a_value_that_is_excluded_twice_is_counted_once() {
    let list = "a[1..3]\nwhere\n1 <= a <= 4; distinct a; a != 2; a != 2";
    for mut input in inputs(list, 5, 9, 9) {
        input[0].sort_unstable();
        assert_eq!(input, [[1, 3, 4]]);
    }
}

#[test]
fn a_count_that_is_negative_in_one_row_blames_no_constraint() {
    for text in [
        "3 times:\n  i-2 lines: 1",
        "3 times:\n  i-2 lines: x\nwhere\n1 <= x <= 9",
    ] {
        let error = shape(text).generate(0, 9, 9).unwrap_err();
        assert_eq!(
            error.to_string(),
            "no input was found in which every count is at least 0"
        );
    }
}
