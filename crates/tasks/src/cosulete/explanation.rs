//! Explains a round by listing its baskets and their halves.

use castout_core::{Result, Round, Splitter};

use super::history::{BALL, BASKET, History};
use super::picture;
use super::shape::{A, X};
use crate::Locale;
use crate::explain::words::{sample, say};
use crate::explain::{Page, Request};

/// How many baskets of a round are written out, and how many if the user chose that round.
const MAX_BASKETS: usize = 8;
const MAX_BASKETS_CHOSEN: usize = 40;
/// How many rounds before a chosen one its picture goes back.
const EARLIER_ROUNDS: usize = 2;

pub(super) fn write(request: &Request, page: &mut Page) -> Result<()> {
    let (locale, shown) = (request.locale, request.queries.clone());
    let (balls, divisors) = (request.input.values(A), request.input.values(X));
    let skipped = shown.start.saturating_sub(EARLIER_ROUNDS);
    let mut splitter = Splitter::new(balls).with_options(request.options.clone());
    let mut rounds = splitter.split_all(&divisors[..skipped])?;
    let mut history = History {
        skipped,
        divisors: &divisors[skipped..shown.end],
        levels: vec![splitter.groups()?],
    };
    for &divisor in history.divisors {
        rounds.push(splitter.split(divisor)?);
        history.levels.push(splitter.groups()?);
    }
    rounds.extend(splitter.split_all(&divisors[shown.end..])?);

    let count = BALL.count(balls.len() as u64, locale);
    page.heading(say!(locale, "The baskets", "Coșulețele"));
    page.paragraph(say!(
        locale,
        "The game starts with {count} in one basket. A round splits every basket in two: the \
         multiples of X, and the rest. Where all the balls go the same way, one half is empty and \
         is thrown away.",
        "Jocul începe cu {count} într-un singur coșuleț. La fiecare rundă, orice coșuleț este \
         înlocuit cu două: unul pentru multiplii lui X și unul pentru celelalte bile. Dacă toate \
         bilele ajung în același coșuleț, celălalt rămâne gol și se aruncă."
    ));
    page.figure(picture::tree(&history, request.is_chosen, locale));
    for index in shown.clone() {
        round(request, &history, index, rounds[index], page);
    }
    if rounds.len() > history.divisors.len() {
        let left = BASKET.count(splitter.group_count() as u64, locale);
        let (last, thrown) = (rounds.len(), rounds.iter().map(|r| r.thrown as u64));
        let thrown = BASKET.count(thrown.sum(), locale);
        page.heading(say!(locale, "The whole game", "Întregul joc"));
        page.paragraph(say!(
            locale,
            "The game ends after round {last}, with {left} on the table and {thrown} thrown away.",
            "Jocul se încheie după runda {last}, cu {left} pe masă. În total am aruncat {thrown}."
        ));
        page.figure(picture::thrown(&rounds, &Vec::from_iter(shown), locale));
    }
    Ok(())
}

fn round(request: &Request, history: &History, index: usize, round: Round, page: &mut Page) {
    let (locale, level) = (request.locale, index - history.skipped);
    let (number, x) = (index + 1, history.divisors[level]);
    let (before, after) = (&history.levels[level], &history.levels[level + 1]);
    let most = if request.is_chosen {
        MAX_BASKETS_CHOSEN
    } else {
        MAX_BASKETS
    };
    let names = locale.pick(["multiples:", "the rest: "], ["multipli: ", "celelalte:"]);
    let (mut lines, mut thrown_in_list) = (Vec::new(), 0);
    for basket in history.in_order(level, most) {
        lines.push(contents(&before[basket], locale));
        for (name, half) in names.iter().zip(history.halves(level, basket)) {
            thrown_in_list += usize::from(half.is_none());
            let half = match half {
                Some(half) => contents(&after[half], locale),
                None => say!(locale, "empty, thrown away", "gol, se aruncă"),
            };
            lines.push(format!("  {name} {half}"));
        }
    }
    page.heading(say!(
        locale,
        "Round {number}: X = {x}",
        "Runda {number}: X = {x}"
    ));
    page.working(lines);
    if before.len() > most {
        let hidden = BASKET.count((before.len() - most) as u64, locale);
        let thrown = round.thrown - thrown_in_list;
        page.paragraph(say!(
            locale,
            "The list leaves out {hidden}. Empty halves there: {thrown}.",
            "Am omis din listă {hidden}. În partea omisă, numărul coșulețelor aruncate este \
             {thrown}."
        ));
    }
    let (had, kept, thrown) = (before.len(), round.groups, round.thrown);
    page.working([
        say!(
            locale,
            "baskets: {had} before, {kept} after",
            "coșulețe: {had} înainte, {kept} după"
        ),
        say!(
            locale,
            "thrown away: 2 × {had} - {kept} = {thrown}",
            "aruncate: 2 × {had} - {kept} = {thrown}"
        ),
    ]);
    page.answer(thrown as u64);
}

fn contents(balls: &[u64], locale: Locale) -> String {
    format!(
        "{{{}}}",
        sample(balls.iter().copied(), balls.len(), 48, locale)
    )
}
