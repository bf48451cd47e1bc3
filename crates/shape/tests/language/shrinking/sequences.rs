//! Students' mistakes on lists, queries, permutations and test cases.

use super::starts::{BILLION, counted, join, lines, list, permutation, range, shuffled};
use super::{Bug, numbers};

const LIST: &str = "n\na[1..n]\nwhere\n1 <= n <= 2e5\n1 <= a <= 1e9";
const PERMUTATION: &str = "n\np[1..n]\nwhere\n1 <= n <= 2e5\np is a permutation";

#[test]
fn a_best_sum_that_starts_at_zero() {
    Bug {
        shape: "n\na[1..n]\nwhere\n1 <= n <= 2e5\n-1e9 <= a <= 1e9",
        start: |rng| counted(rng, -BILLION..=BILLION / 10),
        fails: |text| numbers(text)[1..].iter().all(|&a| a < 0),
    }
    .ends_as("1\n-1\n", 10);
}

#[test]
fn a_sum_that_overflows() {
    Bug {
        shape: LIST,
        start: |rng| counted(rng, 1..=BILLION / 4),
        fails: |text| numbers(text)[1..].iter().sum::<i64>() >= 1 << 31,
    }
    .ends_as("3\n147483648 1000000000 1000000000\n", 500);
}

#[test]
fn a_greedy_split_into_two_heaps() {
    // Giving each weight to the lighter heap, from the heaviest down, is right for up to four.
    Bug {
        shape: LIST,
        start: |rng| {
            let n = rng.i64(5..=12);
            format!("{n}\n{}", list(rng, n, 1..=1000))
        },
        fails: |text| {
            let mut weights = numbers(text).split_off(1);
            weights.sort_unstable();
            let greedy = weights.iter().rev().fold(0, |gap: i64, w| (gap - w).abs());
            let gaps = weights.iter().fold(vec![0], |gaps: Vec<i64>, w| {
                gaps.iter().flat_map(|gap| [gap + w, gap - w]).collect()
            });
            gaps.iter().any(|gap| gap.abs() < greedy)
        },
    }
    .ends_with(6, 1000);
}

#[test]
fn every_other_house_robbed() {
    // Skipping two in a row pays only with a house on each side of them.
    Bug {
        shape: LIST,
        start: |rng| counted(rng, 1..=BILLION),
        fails: |text| {
            let a = numbers(text).split_off(1);
            let (best, _) =
                (a.iter()).fold((0, 0), |(last, before), a| (last.max(before + a), last));
            (0..2).all(|first| a.iter().skip(first).step_by(2).sum::<i64>() < best)
        },
    }
    .ends_as("4\n2 1 1 2\n", 400);
}

#[test]
fn the_shortest_meeting_taken_first() {
    // It must overlap two that do not overlap each other.
    Bug {
        shape: "n\nn lines: l r\nwhere\n1 <= n <= 2e5\n1 <= l <= r <= 1e9",
        start: |rng| format!("30\n{}", lines(30, || range(rng, BILLION))),
        fails: |text| {
            let taken = |key: fn(&&[i64]) -> i64| {
                let (all, mut taken) = (numbers(text), Vec::<Vec<i64>>::new());
                let mut meetings: Vec<_> = all[1..].chunks(2).collect();
                meetings.sort_by_key(key);
                for new in meetings {
                    if taken.iter().all(|old| old[1] < new[0] || new[1] < old[0]) {
                        taken.push(new.to_vec());
                    }
                }
                taken.len()
            };
            taken(|it| it[1] - it[0]) != taken(|it| it[1])
        },
    }
    .ends_with(7, 900);
}

#[test]
fn greedy_change() {
    // With one kind of coin there is no choice.
    Bug {
        shape: "n x\nc[1..n]\nwhere\n1 <= n <= 100\n1 <= c, x <= 1000\ndistinct c",
        start: |rng| {
            let n = rng.usize(1..=20);
            let coins = join(shuffled(rng, 200).into_iter().take(n));
            format!("{n} {}\n{coins}", rng.i64(1..=1000))
        },
        fails: |text| {
            let mut all = numbers(text);
            let (x, mut coins) = (all[1], all.split_off(2));
            coins.sort_unstable();
            let pay = |(left, count), coin| (left % coin, count + left / coin);
            let (left, greedy) = coins.iter().rev().fold((x, 0), pay);
            let mut fewest = vec![0];
            for sum in 1..=x {
                let usable = coins.iter().filter(|&&coin| coin <= sum);
                let counts = usable.map(|coin| fewest[(sum - coin) as usize] + 1);
                fewest.push(counts.fold(BILLION, i64::min));
            }
            fewest[x as usize] != if left == 0 { greedy } else { BILLION }
        },
    }
    .ends_with(4, 500);
}

#[test]
fn a_knapsack_filled_by_value_per_weight() {
    Bug {
        shape: "n W\nn lines: w v\nwhere\n1 <= n <= 100\n1 <= w <= W <= 1e5\n1 <= v <= 1e9",
        start: |rng| {
            let (n, most) = (rng.i64(1..=12), rng.i64(1..=100_000));
            let item = || join([rng.i64(1..=most), rng.i64(1..=BILLION)]);
            format!("{n} {most}\n{}", lines(n, item))
        },
        fails: |text| {
            let all = numbers(text);
            let mut items: Vec<_> = all[2..].chunks(2).map(|it| (it[0], it[1])).collect();
            items.sort_by(|a, b| (b.1 * a.0).cmp(&(a.1 * b.0)));
            let add = |a: (i64, i64), b: &(i64, i64)| {
                Some((a.0 + b.0, a.1 + b.1)).filter(|sum| sum.0 <= all[1])
            };
            let greedy = (items.iter()).fold((0, 0), |bag, item| add(bag, item).unwrap_or(bag));
            let mut bags = vec![(0, 0)];
            for item in &items {
                bags.extend(bags.clone().into_iter().filter_map(|bag| add(bag, item)));
            }
            bags.iter().any(|bag| bag.1 > greedy.1)
        },
    }
    .ends_with(6, 500);
}

#[test]
fn the_last_window_left_out() {
    Bug {
        shape: "n k\na[1..n]\nwhere\n1 <= k < n <= 2e5\n1 <= a <= 1e9",
        start: |rng| {
            let n = rng.i64(2..=30);
            format!("{n} {}\n{}", rng.i64(1..n), list(rng, n, 1..=BILLION))
        },
        fails: |text| {
            let all = numbers(text);
            let windows = all[2..].windows(all[1] as usize);
            let sums: Vec<i64> = windows.map(|it| it.iter().sum()).collect();
            sums.iter().max() != sums[..sums.len() - 1].iter().max()
        },
    }
    .ends_as("2 1\n1 2\n", 80);
}

#[test]
fn a_gap_in_a_rising_list() {
    Bug {
        shape: "n\na[1..n]\nwhere\n1 <= n <= 2e5\n-1e9 <= a <= 1e9\na[i] < a[i+1]",
        start: |rng| {
            let (n, mut last) = (rng.i64(1..=30), rng.i64(0..BILLION / 2));
            let next = |_| {
                last += rng.i64(90..110);
                last
            };
            format!("{n}\n{}", join((0..n).map(next)))
        },
        fails: |text| numbers(text)[1..].windows(2).any(|it| it[1] - it[0] == 100),
    }
    .ends_as("2\n0 100\n", 250);
}

#[test]
fn a_segment_within_another() {
    Bug {
        shape: "n m\nn lines: l r\nwhere\n1 <= n <= 2e5\n1 <= l <= r <= m <= 1e9",
        start: |rng| {
            let (n, m) = (rng.i64(1..=30), rng.i64(1..=BILLION));
            format!("{n} {m}\n{}", lines(n, || range(rng, m)))
        },
        fails: |text| {
            let mut all: Vec<_> = numbers(text)[2..].chunks(2).map(Vec::from).collect();
            all.sort_unstable();
            all.windows(2).any(|pair| pair[1][1] < pair[0][1])
        },
    }
    .ends_as("2 3\n1 3\n2 2\n", 100);
}

#[test]
fn a_stale_update_in_range_queries() {
    // The sums get the difference from the old value, which itself is never replaced.
    Bug {
        shape: "n q\na[1..n]\nq lines: 1 k x | 2 l r\nwhere\n1 <= n, q <= 2e5\n\
                1 <= a, x <= 1e9\n1 <= k <= n\n1 <= l <= r <= n",
        start: |rng| {
            let (n, q) = (rng.i64(1..=30), rng.i64(1..=30));
            let values = list(rng, n, 1..=BILLION);
            let query = || match rng.bool() {
                true => join([1, rng.i64(1..=n), rng.i64(1..=BILLION)]),
                false => format!("2 {}", range(rng, n)),
            };
            format!("{n} {q}\n{values}{}", lines(q, query))
        },
        fails: |text| {
            let all = numbers(text);
            let (old, queries) = all[2..].split_at(all[0] as usize);
            let (mut right, mut wrong) = (old.to_vec(), old.to_vec());
            queries.chunks(3).any(|query| {
                let at = query[1] as usize - 1;
                if query[0] == 1 {
                    (right[at], wrong[at]) = (query[2], wrong[at] + query[2] - old[at]);
                    return false;
                }
                (at..query[2] as usize)
                    .map(|i| right[i] - wrong[i])
                    .sum::<i64>()
                    != 0
            })
        },
    }
    .ends_with(12, 100);
}

#[test]
fn a_range_minimum_without_its_middle() {
    Bug {
        shape: "n q\na[0..n-1]\nq lines: l r\nwhere\n1 <= n, q <= 2e5\n\
                0 <= a <= 1e9\n0 <= l <= r < n",
        start: |rng| {
            let (n, q) = (rng.i64(1..=30), rng.i64(1..=30));
            let values = list(rng, n, 0..=BILLION);
            let query = || join(numbers(&range(rng, n)).iter().map(|end| end - 1));
            format!("{n} {q}\n{values}{}", lines(q, query))
        },
        fails: |text| {
            let all = numbers(text);
            let (a, queries) = all[2..].split_at(all[0] as usize);
            queries.chunks(2).any(|query| {
                let (l, r) = (query[0] as usize, query[1] as usize);
                a[l..=r].iter().any(|&value| value < a[l].min(a[r]))
            })
        },
    }
    .ends_as("3 1\n1 0 1\n0 2\n", 100);
}

#[test]
fn the_longest_cycle_taken_for_the_order() {
    // The least two lengths of which neither divides the other are 2 and 3.
    Bug {
        shape: PERMUTATION,
        start: permutation,
        fails: |text| {
            let p = numbers(text);
            let cycle = |start: i64| {
                let way =
                    std::iter::successors(Some(p[start as usize]), |&at| Some(p[at as usize]));
                way.take_while(|&at| at != start).count() + 1
            };
            let longest = (1..=p[0]).map(cycle).max().unwrap();
            (1..=p[0]).any(|start| longest % cycle(start) != 0)
        },
    }
    .ends_with(6, 200);
}

#[test]
fn a_permutation_taken_for_its_inverse() {
    Bug {
        shape: PERMUTATION,
        start: permutation,
        fails: |text| {
            let p = numbers(text);
            (1..=p[0]).any(|i| p[p[i as usize] as usize] != i)
        },
    }
    .ends_with(4, 40);
}

#[test]
fn counts_that_are_not_cleared_between_cases() {
    Bug {
        shape: "t\nt times:\n  n\n  a[1..n]\nwhere\n1 <= t <= 1e4\n1 <= n\nsum n <= 2e5\n1 <= a <= 1e6",
        start: |rng| {
            let t = rng.i64(1..=30);
            format!("{t}\n{}", lines(t, || counted(rng, 1..=10_000)))
        },
        fails: |text| {
            let cases: Vec<_> = text.lines().skip(2).step_by(2).map(numbers).collect();
            let is_stale = |t: usize| cases[..t].concat().iter().any(|a| cases[t].contains(a));
            (0..cases.len()).any(is_stale)
        },
    }
    .ends_as("2\n1\n1\n1\n1\n", 100);
}

#[test]
fn neighbours_paired_without_sorting() {
    // One pair leaves no choice.
    Bug {
        shape: "n\na[1..2*n]\nwhere\n1 <= n <= 1e5\n1 <= a <= 1e9",
        start: |rng| {
            let n = rng.i64(1..=15);
            format!("{n}\n{}", list(rng, 2 * n, 1..=BILLION))
        },
        fails: |text| {
            let cost = |a: &[i64]| a.chunks(2).map(|it| (it[0] - it[1]).abs()).sum::<i64>();
            let mut a = numbers(text).split_off(1);
            let given = cost(&a);
            a.sort_unstable();
            cost(&a) != given
        },
    }
    .ends_as("2\n1 2 1 2\n", 100);
}

#[test]
fn a_prime_whose_square_overflows() {
    // 46341 is the first number whose square passes 2^31 − 1, and 46349 the next prime.
    Bug {
        shape: "c p\nwhere\nc in {-7, 2, 5, 1000}\np is prime\np <= 1e18",
        start: |rng| join([1000, rng.choice([998_244_353, BILLION + 7]).unwrap()]),
        fails: |text| numbers(text)[0] != 2 && numbers(text)[1] > 46_340,
    }
    .ends_as("5 46349\n", 100);
}

#[test]
fn a_remainder_that_is_negative() {
    Bug {
        shape: "a b m\nwhere\n-1e18 <= a, b <= 1e18\n1 <= m <= 1e9",
        start: |rng| {
            list(rng, 2, -BILLION..=BILLION).replace('\n', " ") + &list(rng, 1, 1..=BILLION)
        },
        fails: |text| {
            let all = numbers(text);
            (all[0] + all[1]) % all[2] < 0
        },
    }
    .ends_as("0 -1 2\n", 100);
}
