//! Given starts with no table: a search forward from each, to meet one ball around the target.

use std::collections::HashSet;

use super::answers::Answers;
use super::ball::Ball;
use super::key::Key;
use super::meter::{Allowance, Halt, Meter, UNIT_BYTES, UNIT_NANOS};
use super::moves::{Label, Moves};
use super::plan::Question;
use super::schedule::Schedule;
use super::spans::SpanMap;
use super::witness::{Run, Witness};
use crate::Result;
use crate::job::Estimate;

/// How far the search goes before it gives up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Limits {
    /// The units of work that each side gets at first. They double while that is too few.
    pub first: u64,
    /// The most that they grow to, which bounds the memory.
    pub last: u64,
    /// For all the starts together.
    pub nanos: f64,
}

impl Limits {
    /// The limits under a memory budget, for a search that may take `nanos`.
    pub fn new(max_memory: u64, nanos: f64) -> Self {
        // A search that is too far fills whatever it is given, and slowly. A small share of a large
        // budget lets it give up at once by default, and go further for a caller who allows more.
        // The rest, which is for the answers, grows with the budget too.
        let bytes = (max_memory / 32).max(max_memory.min(16 << 20) / 2);
        let last = (bytes / UNIT_BYTES).min((nanos / UNIT_NANOS / 2.0) as u64);
        Self {
            first: 16,
            last: last.clamp(1, 1 << 30),
            nanos,
        }
    }
}

/// The answer for each start, or `None` if one of them is too far.
pub(super) fn answer(
    moves: &Moves,
    question: Question<'_>,
    limits: Limits,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Option<Witness>>>> {
    let mut ball = Ball::new(moves, question.target);
    let mut answers = Answers::new(question.starts.len())?;
    let mut units = limits.first.min(limits.last);
    meter.hold((UNIT_BYTES * units) as usize)?;
    // The time spent and the answers found when the ball last grew.
    let mut grown = (0.0, 0);
    while let Some(&start) = question.starts.get(answers.found.len()) {
        if moves.are_apart(start, question.target) {
            answers.found.push(None);
            continue;
        }
        let mut allowance = Allowance::new(meter, units);
        let is_far = match solve(moves, &ball, start, question.with_runs, &mut allowance) {
            Ok(answer) => {
                answers.pay(
                    meter,
                    answer.as_ref().map_or(0, |witness| witness.runs().len()),
                )?;
                answers.found.push(answer);
                false
            }
            Err(Halt::Spent) => true,
            Err(Halt::Failed(error)) => return Err(error),
        };
        let (spent, answered) = (meter.spent() - grown.0, answers.found.len() - grown.1);
        let left = question.starts.len() - answers.found.len();
        if left > 0 && (meter.spent() > limits.nanos || is_far && units == limits.last) {
            return Ok(None);
        }
        // Every start shares the ball, so it gets as much work as they have taken together.
        let is_due = left > 0 && spent > UNIT_NANOS * units as f64;
        if units < limits.last && (is_far || is_due) {
            let more = units.min(limits.last - units);
            meter.hold((UNIT_BYTES * more) as usize)?;
            match ball.grow(&mut Allowance::new(meter, units)) {
                Err(Halt::Failed(error)) => return Err(error),
                Ok(()) | Err(Halt::Spent) => {}
            }
            units += more;
            grown = (meter.spent(), answers.found.len());
        } else if is_due && answered >= 8 && limits.nanos.is_infinite() {
            let nanos = spent / answered as f64 * left as f64;
            meter.foresee(Estimate { nanos, bytes: 0.0 })?;
        }
    }
    Ok(Some(answers.found))
}

fn solve(
    moves: &Moves,
    ball: &Ball<'_>,
    start: u64,
    with_runs: bool,
    allowance: &mut Allowance<'_, '_>,
) -> Result<Option<Witness>, Halt> {
    let mut search = Approach {
        moves,
        ball,
        allowance,
        order: Vec::new(),
        useful: SpanMap::default(),
    };
    search.allowance.spend(1)?;
    let best = match (ball.keys.get(start), ball.radius()) {
        (None, Some(radius)) => search.meet(start, radius)?,
        (known, _) => known,
    };
    let Some(best) = best else {
        return Ok(None);
    };
    let cost = best.cost()?;
    let runs = if with_runs {
        search.runs(start, best)?
    } else {
        Vec::new()
    };
    Ok(Some(Witness::new(cost, runs)))
}

/// The search from one start.
struct Approach<'a, 'm, 'o> {
    moves: &'a Moves,
    ball: &'a Ball<'a>,
    allowance: &'a mut Allowance<'m, 'o>,
    /// Each residue found, with its key from the start, in rising order of that.
    order: Vec<(u64, Key)>,
    /// The residues outside the ball that lie on a best sequence, with their keys to the target.
    useful: SpanMap,
}

impl Approach<'_, '_, '_> {
    /// The key of a start outside the ball. A best sequence's last residue outside the ball is at
    /// least `radius` from the target, so the search has met them all when it stops.
    fn meet(&mut self, start: u64, radius: Key) -> Result<Option<Key>, Halt> {
        let mut schedule = Schedule::new(&self.moves.classes);
        let (mut seen, mut bounds, mut sources) = (HashSet::from([start]), vec![0, 1], Vec::new());
        let mut best = None;
        self.enter(start, Key::ZERO, &mut best)?;
        while let Some(key) = schedule.take(&mut sources)
            && best.is_none_or(|best| key + radius <= best)
        {
            for &(class, level) in &sources {
                for at in bounds[level as usize]..bounds[level as usize + 1] {
                    for by in self.moves.of(class) {
                        let x = self.order[at].0;
                        // A way through a value that is not held could be the best one.
                        if by.image_is_cut(x) {
                            return Err(Halt::Spent);
                        }
                        self.allowance
                            .afford(by.image(x).map(|span| span.1 - span.0).sum())?;
                        for y in by.image(x).flat_map(|span| span.0..span.1) {
                            if seen.insert(y) {
                                self.enter(y, key, &mut best)?;
                            } else {
                                self.allowance.spend(1)?;
                            }
                        }
                    }
                }
            }
            if self.order.len() > bounds[bounds.len() - 1] {
                bounds.push(self.order.len());
                schedule.add_level(key);
            }
            schedule.resume(&sources, |_| false);
        }
        Ok(best)
    }

    /// Records `x`, and tries each way from it into the ball.
    fn enter(&mut self, x: u64, key: Key, best: &mut Option<Key>) -> Result<(), Halt> {
        self.order.push((x, key));
        for by in &self.moves.all {
            let mut units = 1;
            for (_, rest) in by.image(x).flat_map(|span| self.ball.keys.within(span)) {
                let total = key + by.weight() + rest;
                *best = Some(best.map_or(total, |best| best.min(total)));
                units += 1;
            }
            self.allowance.spend(units)?;
        }
        Ok(())
    }

    /// The witness: at each residue, the first map that stays on a best sequence.
    fn runs(&mut self, start: u64, best: Key) -> Result<Vec<Run>, Halt> {
        // This only goes over what the two searches have found.
        self.allowance.lift();
        while let Some((x, key)) = self.order.pop() {
            if let Some(rest) = best.minus(key)
                && self.ball.keys.get(x).is_none()
                && self.first_map(x, rest)?.is_some()
            {
                self.useful.insert((x, x + 1), rest);
            }
        }
        let (mut x, mut rest, mut runs) = (start, best, Vec::<Run>::new());
        while let Some(((by, offset), next, left)) = self.first_map(x, rest)? {
            let step = self.moves.get(by).step(offset);
            match runs.last_mut() {
                Some(run) if run.step == step => run.times += 1,
                _ => runs.push(Run::new(step, 1)),
            }
            (x, rest) = (next, left);
        }
        // A copy has no spare room, and leaves no gap in the heap as shrinking would.
        Ok(runs.to_vec())
    }

    /// The first map that starts a way from `x` of exactly `key`, where it leads and what is left.
    fn first_map(&mut self, x: u64, key: Key) -> Result<Option<(Label, u64, Key)>, Halt> {
        for (place, by) in self.moves.all.iter().enumerate() {
            let Some(left) = key.minus(by.weight()) else {
                continue;
            };
            let mut units = 1;
            let next = by.image(x).find_map(|span| {
                let firsts = [&self.ball.keys, &self.useful].map(|keys| {
                    keys.within(span)
                        .inspect(|_| units += 1)
                        .find(|part| part.1 == left)
                });
                firsts.into_iter().flatten().map(|(span, _)| span.0).min()
            });
            self.allowance.spend(units)?;
            if let Some(next) = next {
                return Ok(Some(((place as u32, by.offset(x, next)), next, left)));
            }
        }
        Ok(None)
    }
}
