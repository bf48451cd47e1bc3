//! Judging an output. The first two parts are an answer and an output. They are also what a checker
//! prints on its two streams, and the other two are the files of its score.

#![no_main]

use std::io::BufReader;

use castout_fuzz::{Pieces, assert_harmless, is_utf16, parts};
use castout_judge::fuzzing::{Exit, Stream, compare, read_reply};
use castout_judge::problem::{CheckerKind, CheckerPoints, Comparison, Layout};
use castout_judge::{Verdict, normalize_text};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let texts @ [answer, output, _, _] = parts(data);
    normalization(output);
    comparisons(answer, output);
    replies(texts);
});

fn normalization(text: &[u8]) {
    let normal = normalize_text(text).unwrap();
    if !is_utf16(text) && !text.starts_with("\u{feff}".as_bytes()) {
        let text = text.strip_suffix(b"\x1a").unwrap_or(text);
        let kept = (0..text.len()).filter(|&at| !text[at..].starts_with(b"\r\n"));
        assert!(kept.map(|at| text[at]).eq(normal));
    }
}

fn comparisons(answer: &[u8], output: &[u8]) {
    let verdict = |rules| {
        let [answer, output] = [answer, output].map(|text| BufReader::new(Pieces(text)));
        let judgement = compare(rules, answer, output).unwrap();
        assert_harmless(&judgement.to_string());
        judgement.verdict
    };
    let (expected, got) = (words(answer), words(output));
    let all_are = |alike: &dyn Fn(&str, &str) -> bool| {
        let is_right = |(a, b): (&&[u8], &&[u8])| {
            a == b
                || matches!([a, b].map(|word| str::from_utf8(word)), [Ok(a), Ok(b)] if alike(a, b))
        };
        expected.len() == got.len() && expected.iter().zip(&got).all(is_right)
    };

    for (layout, is_laid_out) in [
        (Layout::Tokens, true),
        (Layout::Lines, lines(answer) == lines(output)),
        (Layout::Exact, answer == output),
    ] {
        let right = match (expected == got, is_laid_out) {
            (false, _) => Verdict::WrongAnswer,
            (true, false) => Verdict::WrongLayout,
            (true, true) => Verdict::Accepted,
        };
        assert_eq!(
            verdict(Comparison {
                layout,
                ..Comparison::default()
            }),
            right,
            "{layout:?}"
        );
    }

    let caseless = verdict(Comparison {
        ignores_case: true,
        ..Comparison::default()
    });
    let are_alike = all_are(&|a, b| a.to_lowercase() == b.to_lowercase());
    assert_eq!(caseless == Verdict::Accepted, are_alike);

    let tolerant = verdict(Comparison {
        absolute_error: Some(0.5),
        ..Comparison::default()
    });
    let are_within = |error: f64| {
        let number = |word: &str| word.parse().unwrap_or(f64::NAN);
        all_are(&|a, b| (number(a) - number(b)).abs() <= error)
    };
    match tolerant {
        Verdict::Accepted => assert!(are_within(0.500_001)),
        _ => assert!(!are_within(0.5)),
    }
}

fn is_blank(byte: &u8) -> bool {
    b" \t\n\x0b\x0c\r".contains(byte)
}

fn words(text: &[u8]) -> Vec<&[u8]> {
    text.split(is_blank)
        .filter(|word| !word.is_empty())
        .collect()
}

/// For each line that has words, whether it is indented and how many it has.
fn lines(text: &[u8]) -> Vec<(bool, usize)> {
    let lines = text.split(|&byte| byte == b'\n');
    let lines = lines.filter(|line| !line.iter().all(is_blank));
    lines
        .map(|line| (is_blank(&line[0]), words(line).len()))
        .collect()
}

fn replies(texts: [&[u8]; 4]) {
    let [stdout, stderr, score, multiplier] = texts.map(String::from_utf8_lossy);
    let read = |stream: Stream| {
        let text = match stream {
            Stream::File("score.txt") => &score,
            Stream::File("score_multiplier.txt") => &multiplier,
            Stream::Output | Stream::File(_) => &stdout,
            Stream::Error => &stderr,
        };
        Ok(text.to_string())
    };
    for (kind, status, may_earn) in [
        (CheckerKind::Testlib, 1, false),
        (CheckerKind::Testlib, 3, false),
        (CheckerKind::Testlib, 7, true),
        (CheckerKind::Cms, 0, true),
        (CheckerKind::Cms, 1, false),
        (CheckerKind::KilonovaLegacy, 0, true),
        (CheckerKind::Kattis, 42, true),
        (CheckerKind::Kattis, 43, false),
    ] {
        for (scale, worth) in [
            (CheckerPoints::Unstated, 8.0),
            (CheckerPoints::Points, 0.0),
            (CheckerPoints::Percent, 8.0),
        ] {
            match read_reply(kind, scale, worth, Exit::Code(status), read).unwrap() {
                Ok(judgement) => {
                    let most = f64::from(may_earn);
                    assert!((0.0..=most).contains(&judgement.share), "{judgement:?}");
                    assert_eq!(judgement.is_accepted(), judgement.share == 1.0);
                    assert_harmless(&judgement.to_string());
                }
                Err(failure) => assert_harmless(&failure),
            }
        }
    }
}
