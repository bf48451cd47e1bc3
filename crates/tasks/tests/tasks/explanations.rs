//! The printed working, evaluated again from its text.

use castout_core::Options;
use castout_tasks::{CEALALTA, COSULETE, Error, Input, Locale, SUPREMA, TASKS, Task};
use dashu_int::UBig;
use fastrand::Rng;

use crate::support::list;

const PRIME: u64 = 998_244_353;

fn text(task: &'static Task, input: &Input, query: Option<u64>, locale: Locale) -> String {
    let explanation = task.explain(input, query, locale, &Options::new());
    explanation.unwrap().to_string()
}

fn read(task: &'static Task, input: &str) -> Input {
    task.shape.read(input.as_bytes()).unwrap().value
}

/// The English section of each query, asked for alone, with the answer that `solve` gives.
fn sections(task: &'static Task, input: &Input) -> Vec<(String, u64)> {
    let solved = String::from_utf8(task.solve(input, &Options::new()).unwrap()).unwrap();
    let section = |(query, answer): (u64, &str)| {
        let romanian = text(task, input, Some(query), Locale::Ro);
        assert!(
            romanian.contains(&format!("\nRăspuns: {answer}\n")),
            "{romanian}"
        );
        let whole = text(task, input, Some(query), Locale::En).replace("\nRound ", "\nQuery ");
        let (_, section) = whole.split_once(&format!("\nQuery {query}: ")).unwrap();
        let (section, _) = section
            .split_once(&format!("\nAnswer: {answer}\n"))
            .expect(&whole);
        (section.to_owned(), answer.parse().unwrap())
    };
    (1..).zip(solved.split_whitespace()).map(section).collect()
}

/// The value of a sum of products, which must equal whatever follows an `=`.
fn value(equation: &str) -> UBig {
    let number = |word: &str| word.trim().parse::<UBig>().expect(equation);
    let product = |term: &str| term.split('×').map(number).product::<UBig>();
    let side = |side: &str| side.split('+').map(product).sum::<UBig>();
    let sides: Vec<UBig> = equation.split('=').map(side).collect();
    assert!(sides.iter().all(|side| *side == sides[0]), "{equation}");
    sides[0].clone()
}

fn digit_sum(number: &UBig, base: u64) -> UBig {
    match number.is_zero() {
        true => UBig::ZERO,
        false => digit_sum(&(number / base), base) + number % base,
    }
}

/// The cells of the table whose first heading is `head`, if `page` has one. They are read from
/// HTML, because text wraps a long cell.
fn table<'a>(page: &'a str, head: &str) -> Vec<Vec<&'a str>> {
    let (_, rest) = page
        .split_once(&format!("<tr>\n<th>{head}</th>"))
        .unwrap_or_default();
    let (rows, _) = rest.split_once("</table>").unwrap_or_default();
    let cell = |line: &'a str| line.strip_prefix("<td>")?.strip_suffix("</td>");
    let cells = |row: &'a str| row.lines().filter_map(cell).collect();
    rows.split("<tr>").skip(1).map(cells).collect()
}

#[test]
fn cealalta_takes_allowed_steps_on_the_real_numbers() {
    let mut rng = Rng::with_seed(1);
    let mut greatest = UBig::ZERO;
    for case in 0..300 {
        let bits = [5, 30, 64][case % 3];
        let (values, starts) = (list(&mut rng, 3, bits), list(&mut rng, 4, bits));
        let input = Input::new(&CEALALTA.shape, [values.clone(), starts.clone()]).unwrap();
        for ((section, answer), x) in sections(&CEALALTA, &input).into_iter().zip(starts) {
            let (mut number, mut steps) = (UBig::from(x), 0);
            for (step, residue) in section
                .lines()
                .filter_map(|line| line.split_once("(residue "))
            {
                let words: Vec<&str> = step.split_whitespace().collect();
                assert_eq!(value(words[0]), number);
                assert!(values.contains(&words[2].parse().unwrap()), "{step}");
                (number, steps) = (value(step), steps + 1);
                assert_eq!(residue, format!("{})", &number % 9u8));
            }
            let printed = value(section.split_once("digit sum: ").unwrap().1);
            assert_eq!((steps, &printed), (answer, &digit_sum(&number, 10)));
            assert_eq!(printed % 9u8, 0);
            greatest = greatest.max(number);
        }
    }
    assert!(greatest > UBig::from(u128::MAX));
}

/// Checks the sum that gives the count, and gives how many sequences are listed.
fn check_suprema(
    (section, page): (&str, &str),
    answer: u64,
    x: u64,
    (base, times): (u64, u64),
    values: &[u64],
) -> usize {
    let count = section
        .lines()
        .find_map(|line| line.strip_prefix(&format!("  W({times}, ")));
    let (target, count) = count.unwrap().split_once(") ").unwrap();
    assert_eq!((value(target) + x) % (base - 1), 0);
    let count = value(count.trim_start_matches(['=', '≡']));
    assert_eq!(&count % PRIME, answer);
    assert_eq!(
        section.contains(&format!("{count} mod {PRIME} = {answer}")),
        count >= PRIME.into()
    );
    if times > 0 {
        let terms = table(page, "last")
            .into_iter()
            .map(|row| value(row[row.len() - 1]));
        assert_eq!(terms.sum::<UBig>(), count);
    }

    let sequences = table(page, "positions");
    for (index, row) in sequences.iter().enumerate() {
        assert!(
            !sequences[..index]
                .iter()
                .any(|earlier| earlier[0] == row[0])
        );
        let (mut result, mut length) = (UBig::from(x), 0);
        for run in row[0].split(", ") {
            let (position, repeats) = run
                .trim_end_matches(')')
                .split_once(" (×")
                .unwrap_or((run, "1"));
            result += value(repeats) * values[position.parse::<usize>().unwrap() - 1];
            length += repeats.parse::<u64>().unwrap();
        }
        assert_eq!((length, value(row[1])), (times, result.clone()));
        assert_eq!(value(row[2]), digit_sum(&result, base));
        assert_eq!(value(row[2]) % (base - 1), 0);
    }
    sequences.len()
}

#[test]
fn suprema_adds_up_to_the_answer_and_lists_every_sequence_of_few() {
    let mut rng = Rng::with_seed(2);
    let mut listed = 0;
    for case in 0..300 {
        let bits = [3, 30, 64][case % 3];
        let (values, starts) = (
            list(&mut rng, [3, 30][case % 2], bits),
            list(&mut rng, 3, bits),
        );
        let base = [2, 3, 5, 10, 17, 60][rng.usize(..6)];
        let times = [0, 1, 2, 2, 3, 4, 9, 12, 35, 1000, u64::MAX][rng.usize(..11)];
        let fields = [vec![base], vec![times], values.clone(), starts.clone()];
        let input = Input::new(&SUPREMA.shape, fields).unwrap();
        for (query, ((section, answer), x)) in
            (1..).zip(sections(&SUPREMA, &input).into_iter().zip(starts))
        {
            let explanation = SUPREMA.explain(&input, Some(query), Locale::En, &Options::new());
            let page = explanation.unwrap().to_html("");
            let found = check_suprema((&section, &page), answer, x, (base, times), &values);
            if (1..=4).contains(&times) || values.len() == 1 && times > 0 {
                assert_eq!(
                    found as u64,
                    if answer <= 12 { answer } else { 0 },
                    "{section}"
                );
            }
            listed += found;
        }
    }
    assert!(listed > 200, "{listed}");
}

#[test]
fn suprema_shows_a_count_before_and_after_the_modulus() {
    // In base 2 all 2^40 sequences are valid.
    let working = text(
        &SUPREMA,
        &read(&SUPREMA, "2 2 40  0 1  1  0"),
        None,
        Locale::En,
    );
    let reduction = format!("{} mod {PRIME} = {}\n", 1u64 << 40, (1 << 40) % PRIME);
    assert!(working.contains(&reduction), "{working}");
}

#[test]
fn cosulete_shows_the_baskets_of_a_real_game() {
    let set = |balls: &[u64]| match balls {
        [] => "empty, thrown away".to_owned(),
        _ => format!("{balls:?}").replace('[', "{").replace(']', "}"),
    };
    let mut rng = Rng::with_seed(3);
    for _ in 0..200 {
        let mut balls = list(&mut rng, 10, 6);
        let divisors: Vec<u64> = (0..rng.usize(1..9)).map(|_| rng.u64(1..8)).collect();
        let input = Input::new(&COSULETE.shape, [balls.clone(), divisors.clone()]).unwrap();
        balls.sort_unstable();
        let mut baskets = vec![balls.clone()];
        for (round, (section, answer)) in sections(&COSULETE, &input).into_iter().enumerate() {
            // The tree starts two rounds back, in the order of least balls. Multiples go left.
            let root = round.saturating_sub(2);
            let path = |ball: u64, rounds: &[u64]| {
                Vec::from_iter(rounds.iter().map(|x| !ball.is_multiple_of(*x)))
            };
            baskets.sort_by_key(|basket| {
                let earlier = path(basket[0], &divisors[..root]);
                let least = balls
                    .iter()
                    .find(|&&ball| path(ball, &divisors[..root]) == earlier);
                (least, path(basket[0], &divisors[root..round]))
            });
            let x = divisors[round];
            let (had, mut expected) = (baskets.len(), String::new());
            for basket in std::mem::take(&mut baskets) {
                let (yes, no): (Vec<u64>, Vec<u64>) = basket.iter().partition(|&&b| b % x == 0);
                let [all, yes_set, no_set] = [&basket, &yes, &no].map(|balls| set(balls));
                expected +=
                    &format!("  {all}\n    multiples: {yes_set}\n    the rest:  {no_set}\n");
                baskets.extend([yes, no].into_iter().filter(|half| !half.is_empty()));
            }
            assert!(section.contains(&format!("-\n\n{expected}\n")), "{section}");
            assert!(section.ends_with(&format!("2 × {had} - {} = {answer}\n", baskets.len())));
        }
    }
}

#[test]
fn the_text_has_the_baskets_in_the_order_of_the_picture_and_the_statement() {
    let input = read(&COSULETE, COSULETE.examples[0].input);
    let explanation = COSULETE.explain(&input, Some(3), Locale::Ro, &Options::new());
    let explanation = explanation.unwrap();
    let working = explanation.to_string();
    let listed = working.lines().filter_map(|line| line.strip_prefix("  {"));
    assert_eq!(Vec::from_iter(listed), ["5, 10, 20}", "3, 6}", "2, 7}"]);

    let page = explanation.to_html("");
    let place = |balls: &str| {
        let label = page
            .lines()
            .rfind(|line| line.ends_with(&format!(">{balls}</text>")));
        label
            .unwrap()
            .split('"')
            .nth(1)
            .unwrap()
            .parse::<f64>()
            .unwrap()
    };
    assert!(["5 10 20", "3 6", "2 7"].map(place).is_sorted());
}

#[test]
fn a_power_has_its_exponent_raised() {
    let input = read(&SUPREMA, "3 5 1234567890  1 2 3  1  0");
    for &locale in Locale::ALL {
        let explanation = SUPREMA
            .explain(&input, None, locale, &Options::new())
            .unwrap();
        assert!(explanation.to_string().contains("3¹²³⁴⁵⁶⁷⁸⁹⁰,"));
        assert!(explanation.to_html("").contains(" 3<sup>1234567890</sup>,"));
    }
}

#[test]
fn the_romanian_page_asks_for_a_minimum_as_a_statement_does() {
    let input = read(&CEALALTA, CEALALTA.examples[0].input);
    let explanation = CEALALTA.explain(&input, None, Locale::Ro, &Options::new());
    assert!(
        explanation
            .unwrap()
            .to_html("")
            .contains("<p>Care este numărul minim de pași ")
    );
}

#[test]
fn a_large_input_is_summarised() {
    let mut rng = Rng::with_seed(4);
    let mut many = |count, most| Vec::from_iter((0..count).map(|_| rng.u64(1..=most)));
    let billion = 1_000_000_000;
    let inputs = [
        (
            &CEALALTA,
            vec![many(200_000, billion), many(200_000, billion)],
        ),
        (
            &SUPREMA,
            vec![
                vec![100_000],
                vec![billion],
                many(200_000, billion),
                many(200_000, billion),
            ],
        ),
        (&COSULETE, vec![many(1000, billion), many(1000, 50)]),
    ];
    for (task, fields) in inputs {
        let input = Input::new(&task.shape, fields).unwrap();
        let solved = String::from_utf8(task.solve(&input, &Options::new()).unwrap()).unwrap();
        let solved: Vec<&str> = solved.split_whitespace().collect();
        for (query, expected) in [(None, &solved[..5]), (Some(1000), &solved[999..1000])] {
            let explanation = task
                .explain(&input, query, Locale::En, &Options::new())
                .unwrap();
            let working = explanation.to_string();
            let answers = working
                .lines()
                .filter_map(|line| line.strip_prefix("Answer: "));
            assert_eq!(answers.collect::<Vec<_>>(), expected);
            assert_eq!(working.contains("--query"), query.is_none());
            assert!(working.len() < 12_000 && explanation.to_html("").len() < 80_000);
        }
    }
}

#[test]
fn only_a_query_of_the_tasks_own_input_is_explained() {
    for &task in TASKS {
        let input = read(task, task.examples[0].input);
        let count = task.examples[0].output.split_whitespace().count() as u64;
        for query in [0, count + 1, u64::MAX] {
            let refused = task.explain(&input, Some(query), Locale::En, &Options::new());
            assert!(matches!(refused, Err(Error::NoSuchQuery { .. })));
        }
        for other in TASKS.iter().filter(|other| other.name != task.name) {
            let refused = other.explain(&input, None, Locale::En, &Options::new());
            assert!(matches!(refused, Err(Error::Unfit)));
        }
    }
}
