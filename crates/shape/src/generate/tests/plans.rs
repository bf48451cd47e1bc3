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
