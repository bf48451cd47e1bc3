//! A bidirectional search with no table. A forward search from each start meets one backward
//! search, the ball, that all the starts share.

use std::collections::HashSet;

use super::allowance::{Allowance, Limits, Stop, UNIT_BYTES, UNIT_NANOS};
use super::ball::Ball;
use super::key::Key;
use super::moves::{Label, Moves};
use super::question::{Answers, Question};
use super::schedule::Schedule;
use super::spans::SpanMap;
use super::witness::{Run, Witness};
use crate::Result;
use crate::job::{Estimate, Job};

/// The answer for each start, or `None` if one of them is too far.
pub(super) fn answer(
    moves: &Moves,
    question: Question<'_>,
    limits: Limits,
    job: &mut Job,
) -> Result<Option<Vec<Option<Witness>>>> {
    let mut ball = Ball::new(moves, question.target);
    let mut answers = Answers::new(question.starts.len())?;
    let mut units = limits.first.min(limits.last);
    job.hold((UNIT_BYTES * units) as usize)?;
    // The time spent and the answers found when the ball last grew.
    let mut grown = (0.0, 0);
    while let Some(&start) = question.starts.get(answers.found.len()) {
        if moves.invariant_differs(start, question.target) {
            answers.found.push(None);
            continue;
        }
        let mut allowance = Allowance::new(job, units);
        let gave_up = match solve(moves, &ball, start, question.with_runs, &mut allowance) {
            Ok(answer) => {
                answers.charge(job, answer.as_ref().map_or(0, |way| way.runs().len()))?;
                answers.found.push(answer);
                false
            }
            Err(Stop::GaveUp) => true,
            Err(Stop::Failed(error)) => return Err(error),
        };
        let (spent, answered) = (job.spent() - grown.0, answers.found.len() - grown.1);
        let left = question.starts.len() - answers.found.len();
        if left > 0 && (job.spent() > limits.nanos || gave_up && units == limits.last) {
            return Ok(None);
        }
        // All the starts share the ball, so it grows once they have together taken as much work as
        // it is allowed.
        let should_grow = left > 0 && spent > UNIT_NANOS * units as f64;
        if units < limits.last && (gave_up || should_grow) {
            let more = units.min(limits.last - units);
            job.hold((UNIT_BYTES * more) as usize)?;
            match ball.grow(&mut Allowance::new(job, units)) {
                Err(Stop::Failed(error)) => return Err(error),
                Ok(()) | Err(Stop::GaveUp) => {}
            }
            units += more;
            grown = (job.spent(), answers.found.len());
        } else if should_grow && answered >= 8 && limits.nanos.is_infinite() {
            let nanos = spent / answered as f64 * left as f64;
            job.check(Estimate::time(nanos))?;
        }
    }
    Ok(Some(answers.found))
}

fn solve(
    moves: &Moves,
    ball: &Ball<'_>,
    start: u64,
    with_runs: bool,
    allowance: &mut Allowance<'_>,
) -> Result<Option<Witness>, Stop> {
    let mut search = ForwardSearch {
        moves,
        ball,
        allowance,
        order: Vec::new(),
        on_best_path: SpanMap::default(),
    };
    search.allowance.spend(1)?;
    let best = match (ball.keys.get(start), ball.radius) {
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
struct ForwardSearch<'a, 'j> {
    moves: &'a Moves,
    ball: &'a Ball<'a>,
    allowance: &'a mut Allowance<'j>,
    /// Each residue found, with its key from the start, in rising order of that.
    order: Vec<(u64, Key)>,
    /// The residues outside the ball that lie on a best sequence, with their keys to the target.
    on_best_path: SpanMap,
}

impl ForwardSearch<'_, '_> {
    /// The key of a start outside the ball. The last residue outside the ball on a best sequence is
    /// at least `radius` from the target. So the search can stop once its own key plus `radius`
    /// passes the best key so far.
    fn meet(&mut self, start: u64, radius: Key) -> Result<Option<Key>, Stop> {
        let mut schedule = Schedule::new(&self.moves.classes);
        let (mut seen, mut bounds, mut turns) = (HashSet::from([start]), vec![0, 1], Vec::new());
        let mut best = None;
        self.visit(start, Key::ZERO, &mut best)?;
        while let Some(key) = schedule.take(&mut turns)
            && best.is_none_or(|best| key + radius <= best)
        {
            for &(class, level) in &turns {
                for at in bounds[level as usize]..bounds[level as usize + 1] {
                    for mv in self.moves.of(class) {
                        let x = self.order[at].0;
                        // The best path might go through a value that the frame leaves out.
                        if mv.image_is_truncated(x) {
                            return Err(Stop::GaveUp);
                        }
                        self.allowance
                            .require(mv.image(x).map(|span| span.1 - span.0).sum())?;
                        for y in mv.image(x).flat_map(|span| span.0..span.1) {
                            if seen.insert(y) {
                                self.visit(y, key, &mut best)?;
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
            schedule.resume(&turns, |_| false);
        }
        Ok(best)
    }

    /// Records `x`, and tries each path from it into the ball.
    fn visit(&mut self, x: u64, key: Key, best: &mut Option<Key>) -> Result<(), Stop> {
        self.order.push((x, key));
        for mv in &self.moves.all {
            let mut units = 1;
            for (_, rest) in mv.image(x).flat_map(|span| self.ball.keys.within(span)) {
                let total = key + mv.weight() + rest;
                *best = Some(best.map_or(total, |best| best.min(total)));
                units += 1;
            }
            self.allowance.spend(units)?;
        }
        Ok(())
    }

    /// The witness: at each residue, the first map that stays on a best sequence.
    fn runs(&mut self, start: u64, best: Key) -> Result<Vec<Run>, Stop> {
        // This only goes over what the two searches have found.
        self.allowance.remove_limit();
        while let Some((x, key)) = self.order.pop() {
            if let Some(rest) = best.minus(key)
                && self.ball.keys.get(x).is_none()
                && self.first_map(x, rest)?.is_some()
            {
                self.on_best_path.insert((x, x + 1), rest);
            }
        }
        let (mut x, mut rest, mut runs) = (start, best, Vec::<Run>::new());
        while let Some(((index, offset), next, left)) = self.first_map(x, rest)? {
            let step = self.moves.get(index).step(offset);
            match runs.last_mut() {
                Some(run) if run.step == step => run.times += 1,
                _ => runs.push(Run::new(step, 1)),
            }
            (x, rest) = (next, left);
        }
        // A copy has no spare room, and leaves no gap in the heap as shrinking would.
        Ok(runs.to_vec())
    }

    /// The first map that starts a path from `x` of exactly `key`, where it leads and what is left.
    fn first_map(&mut self, x: u64, key: Key) -> Result<Option<(Label, u64, Key)>, Stop> {
        for (place, mv) in self.moves.all.iter().enumerate() {
            let Some(left) = key.minus(mv.weight()) else {
                continue;
            };
            let mut units = 1;
            let next = mv.image(x).find_map(|span| {
                let firsts = [&self.ball.keys, &self.on_best_path].map(|keys| {
                    keys.within(span)
                        .inspect(|_| units += 1)
                        .find(|part| part.1 == left)
                });
                firsts.into_iter().flatten().map(|(span, _)| span.0).min()
            });
            self.allowance.spend(units)?;
            if let Some(next) = next {
                return Ok(Some(((place as u32, mv.offset(x, next)), next, left)));
            }
        }
        Ok(None)
    }
}
