//! Failures that only one kind of move can make smaller.

use super::starts::join;
use super::{numbers, shrink};

const FOUR: &str = "a[1..4]\nwhere\n0 <= a <= 1e6";

#[track_caller]
fn assert_ends(shape: &str, start: &str, fails: impl Fn(&[i64]) -> bool, least: &str) {
    assert!(fails(&numbers(start)));
    let (input, _) = shrink(&shape.parse().unwrap(), start, |text| fails(&numbers(text)));
    assert_eq!(input.to_string(), least);
}

#[test]
fn small_values_of_both_signs_are_tried() {
    let shape = "x\nwhere\n-1e6 <= x <= 1e6";
    for small in [7, -7] {
        let fails = |x: &[i64]| x == [5003] || x == [small];
        assert_ends(shape, "5003\n", fails, &format!("{small}\n"));
    }
}

#[test]
fn equal_values_are_lowered_together() {
    let fails = |a: &[i64]| a[0] == a[1] && a[1] == a[2] && a[0] >= 100 && a[3] == 9001;
    assert_ends(FOUR, "5003 5003 5003 9001\n", fails, "100 100 100 9001\n");
}

#[test]
fn values_are_lowered_with_their_differences_kept() {
    let fails = |a: &[i64]| a[0] >= 100 && a.windows(2).all(|pair| pair[1] - pair[0] == 50);
    assert_ends(FOUR, "5003 5053 5103 5153\n", fails, "100 150 200 250\n");
}

#[test]
fn two_values_are_lowered_below_one_that_stays() {
    let fails = |a: &[i64]| a[0] >= 100 && a[1] - a[0] == 50 && a[2..] == [9001, 0];
    assert_ends(FOUR, "5003 5053 9001 0\n", fails, "100 150 9001 0\n");
}

#[test]
fn a_common_factor_is_divided_out() {
    let fails = |a: &[i64]| a[0] > 0 && a[1..] == [20 * a[0], 30 * a[0], 70 * a[0]];
    assert_ends(FOUR, "1009 20180 30270 70630\n", fails, "1 20 30 70\n");
}

#[test]
fn an_amount_moves_between_values_whose_sum_must_stay() {
    let fails = |a: &[i64]| a.iter().sum::<i64>() == 2_500_000;
    let start = "600001 600002 600003 699994\n";
    assert_ends(FOUR, start, fails, "0 500000 1000000 1000000\n");
}

#[test]
fn a_removed_value_is_added_to_any_other() {
    let shape = "n\na[1..n]\nwhere\n1 <= n <= 9\n1 <= a <= 1e6";
    let fails = |v: &[i64]| v[1..].iter().sum::<i64>() == 9000 && v[1..].iter().all(|&a| a >= 2000);
    assert_ends(shape, "3\n2000 3000 4000\n", fails, "1\n9000\n");
}

#[test]
fn a_row_takes_a_shorter_kind() {
    let shape = "2 lines: 1 l r | 2 x\nwhere\n1 <= l, r, x <= 9";
    assert_ends(shape, "1 5 6\n1 7 8\n", |_| true, "2 1\n2 1\n");
}

#[test]
fn two_positions_go_together() {
    let shape = "n\na[1..n]\nwhere\n1 <= n <= 9\n0 <= a <= 99";
    let fails = |v: &[i64]| matches!(v, [5, 50, 60, 70, 80, 90] | [3, 50, 70, 90]);
    assert_ends(shape, "5\n50 60 70 80 90\n", fails, "3\n50 70 90\n");
}

#[test]
fn a_position_goes_with_the_row_that_names_it() {
    let shape = "n q\na[1..n]\nq lines: k\nwhere\n1 <= n, q <= 9\n0 <= a <= 9\n1 <= k <= n";
    let fails = |v: &[i64]| v[0] == v[1] && v[0] >= 2 && v.ends_with(&Vec::from_iter(1..=v[0]));
    let start = "4 4\n5 6 7 8\n1\n2\n3\n4\n";
    assert_ends(shape, start, fails, "2 2\n0 0\n1\n2\n");
}

#[test]
fn a_vertex_is_contracted_into_its_child() {
    let shape =
        "n\na[1..n]\nn-1 lines: u v\nwhere\n1 <= n <= 9\n0 <= a <= 99\n(u, v) is a tree on 1..n";
    let (start, least) = ("4\n20 40 60 80\n1 2\n2 3\n2 4\n", "3\n20 60 80\n1 2\n2 3\n");
    assert_ends(
        shape,
        start,
        |v| v == numbers(start) || v == numbers(least),
        least,
    );
}

#[test]
fn many_rows_whose_order_is_free_are_sorted() {
    let fails = |a: &[i64]| (101..=160).all(|value| a.contains(&value));
    let [start, least] = [join((101..=160).rev()), join(101..=160)];
    assert_ends("a[1..60]\nwhere\n0 <= a <= 999", &start, fails, &least);
}

#[test]
fn many_values_that_do_not_matter_are_lowered_in_few_runs() {
    let shape = "a[1..500]\nwhere\n0 <= a <= 999".parse().unwrap();
    let start = join(400..900);
    let (input, runs) = shrink(&shape, &start, |text| numbers(text)[123] == 523);
    assert_eq!(numbers(&input.to_string()).iter().sum::<i64>(), 523);
    assert!(runs < 150, "{runs}");
}
