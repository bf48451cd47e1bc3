//! Removing positions: cases, rows, values of lists, letters and vertices.

use crate::input::Input;
use crate::model::{HUGE, Path};
use crate::shrink::axis::Axis;
use crate::shrink::edit::WHOLE_FILE;
use crate::shrink::limits::{FEW, MANY, SMALL};
use crate::shrink::search::{Search, Step};
use crate::shrink::select::IndexMeaning;
use crate::shrink::sequence::Sequence;

/// A quick sweep ends at the first width that has this many chunks and removes none. On a long
/// sequence it also ends after this many failures in a row.
pub const MAX_MISSES: usize = 16;

/// Cuts each sequence to its shortest failing prefix, and then removes halves, quarters and so on.
pub fn chunks(search: &mut Search) -> Step {
    // A long list that does not matter would slow down every run, so each is first cut to its least
    // length.
    each_sequence(search, 1, |search, axis, path| {
        if let Some(sequence) = search.sequence(axis, path).filter(|it| it.len > MANY) {
            let spare = fewest(search, &sequence)..sequence.len;
            search.attempt(|input| sequence.remove(input, spare))?;
        }
        Ok(())
    })?;
    each_sequence(search, FEW, |search, axis, path| {
        // A bisection would run a long input many times at nearly its full size.
        if search.size() > MANY {
            sweep(search, axis, path, IndexMeaning::Positions, MAX_MISSES)?;
        }
        trim(search, axis, path, |_| {})?;
        sweep(search, axis, path, IndexMeaning::Positions, MAX_MISSES)
    })
}

/// Removes chunks again under each other meaning that the indices may have.
pub fn chunks_by_other_meanings(search: &mut Search) -> Step {
    use IndexMeaning::{Owners, Pointers, Queries, Values};
    each_sequence(search, FEW, |search, axis, path| {
        let meanings = [Queries, Values, Pointers, Owners].into_iter();
        (meanings.filter(|_| !axis.indices.is_empty()))
            .try_for_each(|meaning| sweep(search, axis, path, meaning, MAX_MISSES))
    })
}

/// Tries chunks down to single positions however long a sequence is, which
/// [`Shrunk::minimal`](crate::Shrunk::minimal) promises.
pub fn every_chunk(search: &mut Search) -> Step {
    each_sequence(search, usize::MAX, |search, axis, path| {
        sweep(search, axis, path, IndexMeaning::Positions, usize::MAX)?;
        match axis.indices.is_empty() {
            true => Ok(()),
            false => sweep(search, axis, path, IndexMeaning::Values, usize::MAX),
        }
    })
}

/// Removes any row of a square grid with any column.
pub fn rows_and_columns(search: &mut Search) -> Step {
    each_sequence(search, FEW, |search, axis, path| {
        let is_square = (axis.levels.iter()).any(|&it| axis.is_inner(&search.best.shape, it));
        let Some(sequence) = short_sequence(search, axis, path).filter(|_| is_square) else {
            return Ok(());
        };
        for (row, column) in
            (0..sequence.len * sequence.len).map(|at| (at / sequence.len, at % sequence.len))
        {
            let [rows, columns] = [row, column].map(|gone| sequence.without(gone..gone + 1));
            for flip in [false, true] {
                if search.attempt(|input| sequence.select_apart(input, [&rows, &columns], flip))? {
                    return Ok(());
                }
            }
        }
        Ok(())
    })
}

/// Raises the amounts that are still large to their bounds, so that an overflow needs fewer of
/// them.
pub fn saturated(search: &mut Search) -> Step {
    let plan = search.plan;
    let is_large = |id: usize, value| plan.scales[id].magnitude(value) > SMALL;
    let saturate = |input: &mut Input| {
        for &id in &plan.amounts {
            let (step, mut taken) = (i128::from(input.shape.is_distinct(id)), 0);
            input.map(id, WHOLE_FILE, |value| {
                if !is_large(id, value) {
                    return value;
                }
                taken += step;
                plan.scales[id].lowered(plan.scales[id].at(HUGE, value), taken - step)
            });
        }
    };
    each_sequence(search, FEW, |search, axis, path| {
        let (mut raised, successes) = (search.best.clone(), search.successes);
        saturate(&mut raised);
        if raised == search.best {
            return Ok(());
        }
        trim(search, axis, path, saturate)?;
        let Some(sequence) = short_sequence(search, axis, path) else {
            return Ok(());
        };
        for gone in 0..sequence.len {
            if search.successes == successes {
                search.attempt(|input| {
                    saturate(input);
                    sequence.remove(input, gone..gone + 1);
                })?;
            }
        }
        Ok(())
    })
}

/// The sequence, if it is short enough to try each of its positions.
fn short_sequence<'a>(search: &Search<'a>, axis: &'a Axis, path: &Path) -> Option<Sequence<'a>> {
    (search.sequence(axis, path)).filter(|sequence| sequence.len <= MAX_MISSES)
}

/// Visits the sequences of each axis that has at most `most` of them.
fn each_sequence<'a>(
    search: &mut Search<'a>,
    most: usize,
    visit: impl Fn(&mut Search<'a>, &'a Axis, &Path) -> Step,
) -> Step {
    for axis in &search.plan.axes {
        let paths = search.best.paths(axis.scope, WHOLE_FILE);
        for path in paths.iter().filter(|_| paths.len() <= most) {
            visit(search, axis, path)?;
        }
    }
    Ok(())
}

/// Searches for the shortest prefix of a sequence that still fails, applying `prepare` to each
/// candidate first.
fn trim<'a>(
    search: &mut Search<'a>,
    axis: &'a Axis,
    path: &Path,
    prepare: impl Fn(&mut Input),
) -> Step {
    let Some(sequence) = search.sequence(axis, path) else {
        return Ok(());
    };
    let least = fewest(search, &sequence);
    search.search_least((sequence.len - least) as i128, |input, more| {
        prepare(input);
        sequence.remove(input, least + more as usize..sequence.len);
    })
}

/// Tries to remove each chunk of a sequence, halving the width of the chunks in each round.
fn sweep<'a>(
    search: &mut Search<'a>,
    axis: &'a Axis,
    path: &Path,
    meaning: IndexMeaning,
    max_misses: usize,
) -> Step {
    let survey = |search: &Search<'a>| {
        let sequence = search.sequence(axis, path)?;
        let spare = sequence.len - fewest(search, &sequence);
        (spare > 0).then(|| (sequence.signatures(&search.best), spare, sequence))
    };
    let Some((mut signatures, mut spare, mut sequence)) = survey(search) else {
        return Ok(());
    };
    // Widths are powers of two, so that a count such as `2*n` stays whole.
    let mut width = 2 * sequence.len.next_power_of_two();
    while width > 1 {
        width = (width.min(sequence.len.next_power_of_two()) / 2).max(1);
        let (mut start, mut misses, successes) = (0, 0, search.successes);
        while start < sequence.len {
            let chunk = start..sequence.len.min(start + width);
            let repeats =
                start >= width && signatures[start - width..start] == signatures[chunk.clone()];
            let is_worth_a_try = !repeats && chunk.len() <= spare;
            let remove =
                |input: &mut Input| sequence.select(input, &sequence.without(chunk), meaning);
            if !is_worth_a_try || !search.attempt(remove)? {
                (start, misses) = (start + width, misses + usize::from(is_worth_a_try));
                if misses >= max_misses && sequence.len > MANY {
                    return Ok(());
                }
            } else if let Some(shorter) = survey(search) {
                ((signatures, spare, sequence), misses) = (shorter, 0);
            } else {
                return Ok(());
            }
        }
        if search.successes == successes && sequence.len.div_ceil(width) >= max_misses {
            break;
        }
    }
    Ok(())
}

/// The fewest positions that the bounds allow a sequence.
fn fewest(search: &Search, sequence: &Sequence) -> usize {
    let extent = &sequence.axis.extent;
    let now = search.best.evaluate(extent, &sequence.path).unwrap_or(0);
    let spare = now - search.best.shape.range(extent).low;
    sequence.len - spare.clamp(0, sequence.len as i128) as usize
}
