//! Multisets of additions by their number of parts: a row of sums for each number.

use dashu_int::UBig;

use super::coins::{Coins, add_part};
use super::sheet::{Ends, Sheet};
use crate::count::given::{map_count, total_ways};
use crate::count::numbers::Numbers;
use crate::count::series::{Series, add_to, zeros};
use crate::count::stage::{common_divisor, length, log2};
use crate::job::Estimate;
use crate::window::{Window, checked};
use crate::{Remedy, Result, Step};

/// Index i of row k stands for the start plus k · `least` + i · `stride`.
struct Table<'a> {
    sheet: &'a Sheet,
    least: i128,
    stride: u128,
    /// As indices.
    coins: Vec<Coins>,
    /// The greatest of them.
    reach: u128,
    fewest: u64,
    most: u64,
}

/// The counts for multisets of `fewest` to `most` of `steps`, which are some additions. A value may
/// come more than once.
pub(super) fn ends<N: Numbers>(
    series: &mut Series<N>,
    steps: &[Step],
    (fewest, most): (u64, u64),
    sheet: &Sheet,
) -> Result<Ends<N::Value>> {
    let mut table = Table::new(steps, fewest, most, sheet)?;
    let (numbers, job) = (&*series.numbers, &mut *series.job);
    // The widest range of single coins fills the rows by itself. It divides, so it cannot wrap.
    let widest = (0..table.coins.len())
        .filter(|&place| table.coins[place].ways == 1 && sheet.modulus.is_none());
    let widest = widest.max_by_key(|&place| table.coins[place].count);
    let widest = widest.map(|place| table.coins.swap_remove(place));
    // C(n + k − 1, k) multisets in all, which is at most n^k and (k + 1)^n.
    let kinds = log2(&total_ways(steps));
    let bits = (most as f64 * kinds).min(kinds.exp2() * (most as f64 + 1.0).log2());
    job.check(table.estimate(numbers, 0.0))?;
    job.expect(table.estimate(numbers, bits))
        .map_err(|error| error.with_remedy(Remedy::ModularAnswer))?;

    let mut sums = Sums {
        table: &table,
        hull: table.hull(),
        counts: Vec::new(),
    };
    sums.counts = zeros(sums.hull.len())?;
    let (mut rows, mut gaussian) = (Vec::new(), vec![numbers.whole()]);
    for parts in 0..=most {
        let mut row = zeros(table.len(parts))?;
        match widest {
            _ if parts == 0 => add_to(numbers, &mut row, &gaussian),
            Some(widest) => {
                let shift = length(widest.first * u128::from(parts)).min(row.len());
                gaussian.resize(row.len() - shift, N::Value::default());
                add_part(numbers, &mut gaussian, widest.count, parts.into());
                row[shift..].clone_from_slice(&gaussian);
            }
            None => {}
        }
        job.advance(4.0 * (1 + row.len()) as f64 * numbers.price(bits).add)?;
        if table.coins.is_empty() {
            sums.add(numbers, parts, &row);
        } else {
            rows.push(row);
        }
    }
    let cells = rows.iter().map(|row| 1 + row.len()).sum::<usize>() as f64;
    for (coin, ways) in table.single_coins() {
        match u64::try_from(&ways) {
            Ok(ways) if ways <= most => {
                for _ in 0..ways {
                    (1..rows.len())
                        .for_each(|parts| table.carry(numbers, &mut rows, parts, 1, coin, None));
                    job.advance(cells * numbers.price(bits).add)?;
                }
            }
            _ => {
                // So many kinds give C(ways + j − 1, j) ways to take the coin j times.
                let mut choices = UBig::ONE;
                let choices: Vec<_> = (0..most)
                    .map(|j| {
                        choices = &choices * (&ways + j) / (j + 1);
                        numbers.integer(&choices)
                    })
                    .collect();
                for parts in (1..rows.len()).rev() {
                    for (times, choices) in (1..=parts).zip(&choices) {
                        table.carry(numbers, &mut rows, parts, times, coin, Some(choices));
                    }
                    job.advance(cells * numbers.price(bits).add)?;
                }
            }
        }
    }
    for (parts, row) in (0..).zip(rows) {
        sums.add(numbers, parts, &row);
    }
    Ok((sums.hull.low..).zip(sums.counts).collect())
}

impl<'a> Table<'a> {
    fn new(steps: &[Step], fewest: u64, most: u64, sheet: &'a Sheet) -> Result<Self> {
        let least = steps
            .iter()
            .map(|step| *step.constants().start())
            .min()
            .unwrap_or(0);
        let gap = |step: &Step| step.constants().start().abs_diff(least);
        let stride = match sheet.modulus {
            Some(_) => 1,
            None => common_divisor(
                steps
                    .iter()
                    .map(|step| if map_count(step) > 1 { 1 } else { gap(step) }),
            )
            .max(1),
        };
        let coins = steps.iter().map(|step| Coins {
            first: gap(step) / stride,
            count: map_count(step),
            ways: step.ways(),
        });
        let coins: Vec<_> = coins.collect();
        let reach = coins.iter().map(|coins| coins.end() - 1).max().unwrap_or(0);
        let table = Self {
            sheet,
            least,
            stride,
            coins,
            reach,
            fewest,
            most,
        };
        checked(least.saturating_mul(most.into()))?;
        checked(((reach * stride) as i128).saturating_mul(most.into()))?;
        Ok(table)
    }

    /// The value of index 0.
    fn origin(&self, parts: u64) -> i128 {
        self.sheet.start + self.least * i128::from(parts)
    }

    /// The values that need a count: the wanted ones that the sums lie among, or only the first of
    /// those for a total.
    fn hull(&self) -> Window {
        let sums = |parts| {
            let origin = self.origin(parts);
            Window::new(
                origin,
                origin + (self.reach * self.stride) as i128 * i128::from(parts),
            )
        };
        let wanted = self.sheet.wanted.unwrap_or(Window::ALL);
        let hull = match self.sheet.modulus {
            Some(_) => wanted,
            None => sums(self.fewest).hull(sums(self.most)).intersect(wanted),
        };
        if self.sheet.is_total {
            hull.intersect(Window::point(hull.low))
        } else {
            hull
        }
    }

    /// How many indices a row needs.
    fn len(&self, parts: u64) -> u128 {
        let all = self.reach * u128::from(parts) + 1;
        if let Some(modulus) = self.sheet.modulus {
            return all.min(modulus.get().into());
        }
        // An index never falls, and is wanted in this row or a later one.
        let origin = self
            .origin(parts.max(self.fewest))
            .min(self.origin(self.most));
        let wanted = Window::new(
            origin,
            self.sheet.wanted.map_or(i128::MAX, |wanted| wanted.high),
        );
        all.min(wanted.len().div_ceil(self.stride))
    }

    /// The longest row at most.
    fn width(&self) -> u128 {
        let wanted = match (self.sheet.modulus, self.sheet.wanted) {
            (Some(modulus), _) => modulus.get().into(),
            (None, Some(wanted)) => Window::new(
                self.origin(self.fewest).min(self.origin(self.most)),
                wanted.high,
            )
            .len()
            .div_ceil(self.stride),
            (None, None) => u128::MAX,
        };
        wanted.min(self.reach * u128::from(self.most) + 1)
    }

    /// Each coin that can matter, with its ways. Those of a range that laps the modulus are joined.
    fn single_coins(&self) -> impl Iterator<Item = (u128, UBig)> {
        self.coins.iter().flat_map(|coins| {
            let (distinct, laps, rest) = self.folded(coins);
            (0..distinct).map(move |i| {
                (
                    coins.first + i,
                    UBig::from(laps + u128::from(i < rest)) * coins.ways,
                )
            })
        })
    }

    /// How many of a range's coins differ and matter, how often each comes, and how many of the
    /// first come once more.
    fn folded(&self, coins: &Coins) -> (u128, u128, u128) {
        match self.sheet.modulus.map(|modulus| u128::from(modulus.get())) {
            Some(m) => (coins.count.min(m), coins.count / m, coins.count % m),
            None => (
                coins.below(self.width()).map_or(0, |coins| coins.count),
                1,
                0,
            ),
        }
    }

    fn estimate<N: Numbers>(&self, numbers: &N, bits: f64) -> Estimate {
        let (rows, width) = (self.most as f64 + 1.0, self.width() as f64 + 8.0);
        let passes = self.coins.iter().map(|coins| {
            let (distinct, laps, _) = self.folded(coins);
            distinct as f64 * (coins.ways as f64 * laps.max(1) as f64).min(rows)
        });
        let held = if self.coins.is_empty() { 2.0 } else { rows };
        Estimate {
            nanos: (4.0 + passes.sum::<f64>()) * rows * width * numbers.price(bits).add,
            bytes: held * width * numbers.bytes(bits)
                + self.hull().len() as f64 * (32.0 + numbers.bytes(bits)),
        }
    }

    /// Adds to a row the multisets that take `coin` so many `times` more, in so many `ways`.
    fn carry<N: Numbers>(
        &self,
        numbers: &N,
        rows: &mut [Vec<N::Value>],
        parts: usize,
        times: usize,
        coin: u128,
        ways: Option<&N::Value>,
    ) {
        let (before, rest) = rows.split_at_mut(parts);
        let (mut from, to) = (&before[parts - times], &mut rest[0]);
        let scaled: Vec<_>;
        if let Some(ways) = ways {
            scaled = from.iter().map(|count| numbers.mul(count, ways)).collect();
            from = &scaled;
        }
        let mut shift = coin * times as u128;
        if let Some(modulus) = self.sheet.modulus {
            shift %= u128::from(modulus.get());
            let round = length(u128::from(modulus.get()) - shift);
            add_to(numbers, to, from.get(round..).unwrap_or_default());
        }
        add_to(
            numbers,
            to.get_mut(length(shift)..).unwrap_or_default(),
            from,
        );
    }
}

/// A count for each value of a table's hull.
struct Sums<'a, V> {
    table: &'a Table<'a>,
    hull: Window,
    counts: Vec<V>,
}

impl<V> Sums<'_, V> {
    fn add<N: Numbers<Value = V>>(&mut self, numbers: &N, parts: u64, row: &[V]) {
        let Table {
            sheet,
            stride,
            fewest,
            ..
        } = *self.table;
        for (index, count) in (0..).zip(row).take_while(|_| parts >= fewest) {
            let mut value = self.table.origin(parts) + index * stride as i128;
            if let Some(modulus) = sheet.modulus {
                value = self.hull.low + i128::from(modulus.reduce_signed(value - self.hull.low));
            }
            if sheet.place(value).is_some() {
                let place = if sheet.is_total {
                    0
                } else {
                    value - self.hull.low
                };
                numbers.add(&mut self.counts[place as usize], count);
            }
        }
    }
}
