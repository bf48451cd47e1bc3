//! Removing positions: cases, rows, values of lists, letters and vertices.

use crate::input::Input;
use crate::model::{HUGE, Path};
use crate::shrink::axis::Axis;
use crate::shrink::edit::WHOLE;
use crate::shrink::limits::{FEW, MANY, SMALL};
use crate::shrink::line::Line;
use crate::shrink::search::{Search, Step};
use crate::shrink::select::Reading;

/// A hasty sweep ends when none of this many chunks can go, or as many in a row on a long line.
pub const PATIENCE: usize = 16;

/// Cuts each line to its shortest failing start, and then removes halves, quarters and so on.
pub fn chunks(search: &mut Search) -> Step {
    // A long list that does not matter would slow down each run for those before it.
    each_line(search, 1, |search, axis, path| {
        if let Some(line) = search.line(axis, path).filter(|line| line.len > MANY) {
            let kept = line.without(fewest(search, &line)..line.len);
            search.attempt(|input| line.select(input, &kept, Reading::Positions))?;
        }
        Ok(())
    })?;
    each_line(search, FEW, |search, axis, path| {
        // A bisection would run a long input many times at nearly its full size.
        if search.size() > MANY {
            sweep(search, axis, path, Reading::Positions, PATIENCE)?;
        }
        trim(search, axis, path, |_| {})?;
        sweep(search, axis, path, Reading::Positions, PATIENCE)
    })
}

/// Removes chunks under the other readings of what the count bounds.
pub fn chunks_otherwise(search: &mut Search) -> Step {
    use Reading::{Owners, Pointers, Queries, Values};
    each_line(search, FEW, |search, axis, path| {
        let readings = [Queries, Values, Pointers, Owners].into_iter();
        (readings.filter(|_| !axis.indices.is_empty()))
            .try_for_each(|reading| sweep(search, axis, path, reading, PATIENCE))
    })
}

/// Goes down to single positions however long a line is, as a minimal input needs.
pub fn every_chunk(search: &mut Search) -> Step {
    each_line(search, usize::MAX, |search, axis, path| {
        sweep(search, axis, path, Reading::Positions, usize::MAX)?;
        match axis.indices.is_empty() {
            true => Ok(()),
            false => sweep(search, axis, path, Reading::Values, usize::MAX),
        }
    })
}

/// Removes any row of a square grid with any column.
pub fn rows_and_columns(search: &mut Search) -> Step {
    each_line(search, FEW, |search, axis, path| {
        let is_square = (axis.levels.iter()).any(|&it| axis.is_inner(&search.best.shape, it));
        let line = (search.line(axis, path)).filter(|line| is_square && line.len <= PATIENCE);
        let Some(line) = line else { return Ok(()) };
        for (row, column) in (0..line.len * line.len).map(|at| (at / line.len, at % line.len)) {
            let [rows, columns] = [row, column].map(|gone| line.without(gone..gone + 1));
            for flip in [false, true] {
                if search.attempt(|input| line.select_apart(input, [&rows, &columns], flip))? {
                    return Ok(());
                }
            }
        }
        Ok(())
    })
}

/// Raises the amounts that are still large to their bounds, so that an overflow needs fewer of them.
pub fn saturated(search: &mut Search) -> Step {
    let plan = search.plan;
    let is_large = |id: usize, value| plan.scales[id].magnitude(value) > SMALL;
    let saturate = |input: &mut Input| {
        for &id in &plan.amounts {
            let (step, mut taken) = (i128::from(input.shape.is_distinct(id)), 0);
            input.map(id, WHOLE, |value| {
                if !is_large(id, value) {
                    return value;
                }
                taken += step;
                plan.scales[id].lowered(plan.scales[id].at(HUGE, value), taken - step)
            });
        }
    };
    each_line(search, FEW, |search, axis, path| {
        let (mut raised, successes) = (search.best.clone(), search.successes);
        saturate(&mut raised);
        if raised == search.best {
            return Ok(());
        }
        trim(search, axis, path, saturate)?;
        let line = search.line(axis, path).filter(|line| line.len <= PATIENCE);
        let Some(line) = line else { return Ok(()) };
        for gone in 0..line.len {
            if search.successes == successes {
                search.attempt(|input| {
                    saturate(input);
                    line.select(input, &line.without(gone..gone + 1), Reading::Positions);
                })?;
            }
        }
        Ok(())
    })
}

/// Visits the lines of each axis that has at most `most` of them.
fn each_line<'a>(
    search: &mut Search<'a>,
    most: usize,
    visit: impl Fn(&mut Search<'a>, &'a Axis, &Path) -> Step,
) -> Step {
    for axis in &search.plan.axes {
        let paths = search.best.paths(axis.scope, WHOLE);
        if paths.len() <= most {
            paths
                .iter()
                .try_for_each(|path| visit(search, axis, path))?;
        }
    }
    Ok(())
}

fn trim<'a>(
    search: &mut Search<'a>,
    axis: &'a Axis,
    path: &Path,
    prepare: impl Fn(&mut Input),
) -> Step {
    let Some(line) = search.line(axis, path) else {
        return Ok(());
    };
    let least = fewest(search, &line);
    search.descend((line.len - least) as i128, |input, more| {
        prepare(input);
        let kept = line.without(least + more as usize..line.len);
        line.select(input, &kept, Reading::Positions);
    })
}

fn sweep<'a>(
    search: &mut Search<'a>,
    axis: &'a Axis,
    path: &Path,
    reading: Reading,
    patience: usize,
) -> Step {
    let survey = |search: &Search<'a>| {
        let line = search.line(axis, path)?;
        let spare = line.len - fewest(search, &line);
        (spare > 0).then(|| (line.signatures(&search.best), spare, line))
    };
    let Some((mut signatures, mut spare, mut line)) = survey(search) else {
        return Ok(());
    };
    // Widths are powers of two, so that a count such as `2*n` stays whole.
    let mut width = 2 * line.len.next_power_of_two();
    while width > 1 {
        width = (width.min(line.len.next_power_of_two()) / 2).max(1);
        let (mut start, mut misses, successes) = (0, 0, search.successes);
        while start < line.len {
            let chunk = start..line.len.min(start + width);
            let repeats =
                start >= width && signatures[start - width..start] == signatures[chunk.clone()];
            let is_worth_a_try = !repeats && chunk.len() <= spare;
            let remove = |input: &mut Input| line.select(input, &line.without(chunk), reading);
            if !is_worth_a_try || !search.attempt(remove)? {
                (start, misses) = (start + width, misses + usize::from(is_worth_a_try));
                if misses >= patience && line.len > MANY {
                    return Ok(());
                }
            } else if let Some(shorter) = survey(search) {
                ((signatures, spare, line), misses) = (shorter, 0);
            } else {
                return Ok(());
            }
        }
        if search.successes == successes && line.len.div_ceil(width) >= patience {
            break;
        }
    }
    Ok(())
}

/// How many positions the bounds of a line's extent ask for.
fn fewest(search: &Search, line: &Line) -> usize {
    let extent = &line.axis.extent;
    let now = search.best.evaluate(extent, &line.path).unwrap_or(0);
    let spare = now - search.best.shape.range(extent).low;
    line.len - spare.clamp(0, line.len as i128) as usize
}
