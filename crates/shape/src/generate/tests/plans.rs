use super::*;

fn ends(values: impl IntoIterator<Item = i128>) -> [i128; 2] {
    let values = Vec::from_iter(BTreeSet::from_iter(values));
    [values[0], values[values.len() - 1]]
}

fn named<'a>(tests: &'a [(Recipe, Lines)], name: &str) -> &'a Lines {
    &tests.iter().find(|it| it.0.name == name).expect(name).1
}

#[test]
fn the_tests_reach_every_bound() {
    let tests = plan(QUERIES);
    assert!((20..=30).contains(&tests.len()));
    assert!(are_distinct(tests.iter().map(|it| &it.0.name)));
    let inputs = || tests.iter().map(|it| &it.1);
    let column = |tag, at: usize| {
        let rows = inputs().flat_map(|it| &it[2..]);
        ends(rows.filter(|row| row[0] == tag).map(|row| row[at]))
    };
    let counts = [0, 1].map(|at| ends(inputs().map(|it| it[0][at])));
    assert_eq!(counts, [[1, 300]; 2]);
    assert_eq!([column(1, 1), column(2, 1), column(2, 2)], [[1, 300]; 3]);
    let values = ends(inputs().flat_map(|it| it[1].clone()));
    assert_eq!([values, column(1, 2)], [[-1_000_000_000, 1_000_000_000]; 2]);
}

#[test]
fn bounds_that_compete_each_get_a_test() {
    let tests = plan("a b\nwhere\n1 <= a, b; a + b <= 1e9");
    assert_eq!(named(&tests, "largest"), &[[999_999_999, 1]]);
    assert_eq!(named(&tests, "largest-b"), &[[1, 999_999_999]]);
    let tests = plan("n\nn lines: k a[1..k]\nwhere\n1 <= k, a <= n <= 90; sum k <= 200");
    assert_eq!(named(&tests, "largest-k")[1][0], 90);
    let tests = plan("a b c\nwhere\n1 <= a, b, c <= 1e9; distinct a, b, c");
    for at in 0..3 {
        assert_eq!(ends(tests.iter().map(|it| it.1[0][at])), [1, 1_000_000_000]);
    }
    let tests = plan(CASES);
    assert_eq!(named(&tests, "many-cases")[0], [50]);
    assert_eq!(named(&tests, "large-cases")[..2], [[1], [400]]);
}

#[test]
fn a_test_is_what_its_name_says() {
    let tests = plan(QUERIES);
    let list = |name| &named(&tests, name)[1];
    assert_eq!(list("smallest"), &[-1_000_000_000]);
    assert_eq!(list("all-equal"), &[list("all-equal")[0]; 300]);
    assert!(list("sorted").is_sorted() && list("reversed").iter().rev().is_sorted());
    assert!(list("negative").iter().all(|&a| a < 0));
    let tests = plan(TREE);
    let has_vertex = |name, holds: fn(Vec<usize>) -> bool| {
        let edges = &named(&tests, name)[1..];
        let degree = |vertex: &i128| edges.iter().filter(|it| it.contains(vertex)).count();
        (1..=500)
            .filter(|it| degree(it) != 2)
            .take(1)
            .all(|it| holds(distances(edges, it)))
    };
    assert!(has_vertex("path", |distances| distances[499] == 499));
    assert!(has_vertex("star", |distances| distances[499] <= 2));
    assert!(tests.iter().all(|it| it.0.name != "sorted"));
}

#[test]
fn brackets_get_a_balanced_test() {
    let shape = "s\nwhere\ns in [()]; |s| <= 200".parse().unwrap();
    let recipes = recipes(&shape, &[]).unwrap();
    let balanced = recipes.iter().find(|it| it.name == "balanced").unwrap();
    for seed in 0..10 {
        let mut text = balanced.make(seed, 0).unwrap().to_string();
        assert_eq!(text.trim_end().len(), 200);
        while text.contains("()") {
            text = text.replace("()", "");
        }
        assert_eq!(text, "\n");
    }
}

#[test]
fn a_subtask_has_its_own_bounds_and_no_easier_tests() {
    let subtasks = "\nsubtask 10: n, q <= 20\nsubtask 20: a <= 0\nsubtask 30: l = r\nsubtask 40:";
    let tests = plan(&(QUERIES.to_owned() + subtasks));
    for (recipe, it) in &tests {
        let fits = [
            it[0].iter().all(|&count| count <= 20),
            it[1].iter().all(|&a| a <= 0),
            it[2..].iter().all(|row| row[0] == 1 || row[1] == row[2]),
            true,
        ];
        assert_eq!(
            fits.iter().position(|&it| it),
            recipe.subtask,
            "{}",
            recipe.name
        );
    }
    for (subtask, most) in [20, 300, 300, 300].into_iter().enumerate() {
        let own: Vec<_> = tests
            .iter()
            .filter(|it| it.0.subtask == Some(subtask))
            .collect();
        assert!((6..=10).contains(&own.len()));
        assert_eq!(own[own.len() - 1].1[0], [most, most]);
    }
}

#[test]
fn a_test_breaks_an_easier_subtask_of_any_form() {
    let list = "n\na[1..n]\nwhere\n1 <= n <= 60; 1 <= a <= 1e9";
    let graph = "n m\nm lines: u v\nwhere\n2 <= n <= 60; 1 <= m <= 99; (u, v) is a graph on 1..n";
    fn is_connected(it: &Lines) -> bool {
        distances(&it[1..], 1).len() as i128 == it[0][0]
    }
    let cases: [(&str, &str, Holds); 10] = [
        (list, "distinct a", |it| are_distinct(&it[1])),
        (list, "a in {1, 2}", |it| it[1].iter().all(|&a| a <= 2)),
        (list, "exists a = 1", |it| it[1].contains(&1)),
        (list, "n is prime", |it| is_prime(it[0][0])),
        (CASES, "a <= 8", |it| {
            it[2..].iter().step_by(2).flatten().all(|&a| a <= 8)
        }),
        (graph, "distinct (u, v)", |it| are_distinct(&it[1..])),
        (graph, "distinct u, v", |it| are_distinct(it[1..].concat())),
        (graph, "(u, v) is a tree on 1..n", |it| {
            is_connected(it) && it[0][1] < it[0][0]
        }),
        (graph, "(u, v) is a connected graph on 1..n", is_connected),
        (graph, "(u, v) is a simple graph on 1..n", |it| {
            is_simple(&it[1..])
        }),
    ];
    for (task, easier, fits) in cases {
        for (recipe, it) in plan(&format!("{task}\nsubtask 40: {easier}\nsubtask 60:")) {
            let is_easier = recipe.subtask == Some(0);
            assert_eq!(fits(&it), is_easier, "{easier}: {}", recipe.name);
        }
    }
}

#[test]
fn a_pattern_survives_a_bound_on_its_sum() {
    let tests = plan("n\na[1..n]\nwhere\n1 <= n <= 300; 1 <= a; sum a <= 100000");
    let list = |name| &named(&tests, name)[1];
    assert!(list("sorted").is_sorted() && list("reversed").iter().rev().is_sorted());
    assert_eq!(list("all-equal"), &[list("all-equal")[0]; 300]);
    assert_eq!(list("largest").iter().sum::<i128>(), 100_000);
    let tests = plan("n m\nn lines: a[1..m]\nwhere\n1 <= n, m <= 10; 0 <= a; sum sum a <= 900");
    assert_eq!(named(&tests, "largest-values")[1..], [[9; 10]; 10]);
}

#[test]
fn the_largest_test_has_the_largest_limit_of_its_values() {
    let tests = plan("n m\nm lines: u v\nwhere\n1 <= m <= 50; 1 <= u, v <= n <= 1e5");
    assert_eq!(named(&tests, "largest")[0], [100_000, 50]);
}

#[test]
fn an_item_that_is_fixed_through_a_later_one_costs_no_size() {
    let tests = plan("n\nc[1..n]\nwhere\n2 <= n <= 2000; 0 <= c <= 1e9; c[1] = c[n] = 7");
    for name in ["largest", "largest-values", "sorted", "reversed"] {
        let list = &named(&tests, name)[1];
        assert_eq!((list.len(), list[0], list[list.len() - 1]), (2000, 7, 7));
    }
}

#[test]
fn further_attempts_differ() {
    for (recipe, _) in plan(CASES) {
        let made = (0..6).map(|attempt| recipe.make(0, attempt).unwrap().to_string());
        assert!(BTreeSet::from_iter(made).len() >= 4, "{}", recipe.name);
    }
}

#[test]
fn too_large_an_input_is_refused_with_the_way_out() {
    let text = "t\nt times:\n  n\n  a[1..n]\nwhere\n1 <= t <= 1e4\n1 <= n <= 2e5\n1 <= a <= 9";
    let shape: Shape = text.parse().unwrap();
    let error = recipes(&shape, &[]).unwrap_err();
    assert_eq!(error.place.unwrap().line, 7);
    assert_eq!(
        error.help.unwrap(),
        "bound the total too, as in `sum n <= 200000`"
    );
    assert!(recipes(&shape.narrowed("sum n <= 2e5").unwrap(), &[]).is_ok());
}
