//! Multisets of additions by their number of parts: a row of sums for each number.

use dashu_int::UBig;

use super::coins::{Coins, add_part};
use crate::count::given::{log2, total_ways};
use crate::count::scope::{Ends, Scope};
use crate::count::series::Series;
use crate::count::vectors::{add_to, length, zeros};
use crate::job::{Estimate, Job};
use crate::numbers::Numbers;
use crate::step::{map_count, stride};
use crate::window::{Window, checked};
use crate::{Remedy, Result, Step};

/// Index i of row k stands for the start plus k · `least` + i · `stride`.
struct Table<'a> {
    scope: &'a Scope,
    least: i128,
    stride: u128,
    /// The constants less `least`, in units of `stride`.
    coins: Vec<Coins>,
    greatest_coin: u128,
    fewest: u64,
    most: u64,
}

/// The counts for multisets of `fewest` to `most` of `steps`, which are some additions. A value may
/// come more than once.
pub(super) fn ends<N: Numbers>(
    series: &mut Series<N>,
    steps: &[Step],
    (fewest, most): (u64, u64),
    scope: &Scope,
) -> Result<Ends<N::Value>> {
    let mut table = Table::new(steps, fewest, most, scope)?;
    let (numbers, job) = (&*series.numbers, &mut *series.job);
    // The widest range of coins with one way each gives its rows as Gaussian binomial coefficients.
    // Those take a division of series, which does not work modulo x^M − 1.
    let widest = (0..table.coins.len())
        .filter(|&index| table.coins[index].ways == 1 && scope.modulus.is_none());
    let widest = widest.max_by_key(|&index| table.coins[index].count);
    let widest = widest.map(|index| table.coins.swap_remove(index));
    // With n kinds there are C(n + k − 1, k) multisets of k parts: at most n^k, and at most (k +
    // 1)^n.
    let kinds = log2(&total_ways(steps));
    let bits = (most as f64 * kinds).min(kinds.exp2() * (most as f64 + 1.0).log2());
    job.check(table.estimate(numbers, 0.0))?;
    job.expect(table.estimate(numbers, bits))
        .map_err(|error| error.with_remedy(Remedy::ModularAnswer))?;

    let mut counts = zeros(table.hull().len())?;
    let (mut rows, mut gaussian) = (Vec::new(), vec![numbers.one()]);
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
            table.gather(numbers, parts, &row, &mut counts);
        } else {
            rows.push(row);
        }
    }
    let cells = rows.iter().map(|row| 1 + row.len()).sum::<usize>() as f64;
    let pass_nanos = cells * numbers.price(bits).add;
    for (coin, ways) in table.single_coins() {
        table.add_coin(numbers, job, &mut rows, coin, &ways, pass_nanos)?;
    }
    for (parts, row) in (0..).zip(rows) {
        table.gather(numbers, parts, &row, &mut counts);
    }
    Ok((table.hull().low..).zip(counts).collect())
}

impl<'a> Table<'a> {
    fn new(steps: &[Step], fewest: u64, most: u64, scope: &'a Scope) -> Result<Self> {
        let least = steps
            .iter()
            .map(|step| *step.constants().start())
            .min()
            .unwrap_or(0);
        let gap = |step: &Step| step.constants().start().abs_diff(least);
        let stride = match scope.modulus {
            Some(_) => 1,
            None => stride(steps, least).max(1),
        };
        let coins = steps.iter().map(|step| Coins {
            first: gap(step) / stride,
            count: map_count(step),
            ways: step.ways(),
        });
        let coins: Vec<_> = coins.collect();
        let greatest_coin = coins.iter().map(|coins| coins.end() - 1).max().unwrap_or(0);
        let table = Self {
            scope,
            least,
            stride,
            coins,
            greatest_coin,
            fewest,
            most,
        };
        checked(least.saturating_mul(most.into()))?;
        checked(((greatest_coin * stride) as i128).saturating_mul(most.into()))?;
        Ok(table)
    }

    /// The value of index 0 in the row of so many parts.
    fn origin(&self, parts: u64) -> i128 {
        self.scope.start + self.least * i128::from(parts)
    }

    /// The wanted values from the least sum to the greatest. A total keeps only the first of them.
    fn hull(&self) -> Window {
        let widest = (self.greatest_coin * self.stride) as i128;
        let sums = |parts| {
            let origin = self.origin(parts);
            Window::new(origin, origin + widest * i128::from(parts))
        };
        let wanted = self.scope.wanted_values();
        let hull = match self.scope.modulus {
            Some(_) => wanted,
            None => sums(self.fewest).hull(sums(self.most)).intersect(wanted),
        };
        if self.scope.is_total {
            hull.intersect(Window::point(hull.low))
        } else {
            hull
        }
    }

    /// How many indices a row needs.
    fn len(&self, parts: u64) -> u128 {
        (self.greatest_coin * u128::from(parts) + 1).min(self.wanted_len(parts))
    }

    /// An upper bound on the length of a row.
    fn width(&self) -> u128 {
        (self.greatest_coin * u128::from(self.most) + 1).min(self.wanted_len(0))
    }

    /// How many indices are wanted in this row or a later one. Adding a part never lowers an index,
    /// so no other matters.
    fn wanted_len(&self, parts: u64) -> u128 {
        if let Some(modulus) = self.scope.modulus {
            return modulus.get().into();
        }
        let [first, last] = [parts.max(self.fewest), self.most].map(|parts| self.origin(parts));
        let high = self.scope.wanted_values().high;
        Window::new(first.min(last), high)
            .len()
            .div_ceil(self.stride)
    }

    /// Each coin that can matter, with its ways. Coins of a range that have the same residue are
    /// merged.
    fn single_coins(&self) -> impl Iterator<Item = (u128, UBig)> {
        self.coins.iter().flat_map(|coins| {
            let (distinct, laps, rest) = self.folded(coins);
            let ways = move |i| UBig::from(laps + u128::from(i < rest)) * coins.ways;
            (0..distinct).map(move |i| (coins.first + i, ways(i)))
        })
    }

    /// Reduces a range of coins by the modulus. Returns how many distinct coins matter, how often
    /// each occurs, and how many at the start occur once more.
    fn folded(&self, coins: &Coins) -> (u128, u128, u128) {
        match self.scope.modulus.map(|modulus| u128::from(modulus.get())) {
            Some(m) => (coins.count.min(m), coins.count / m, coins.count % m),
            None => (coins.below(self.width()).map_or(0, |it| it.count), 1, 0),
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

    /// Lets the multisets of every row also use `coin`, of which there are `ways` kinds.
    fn add_coin<N: Numbers>(
        &self,
        numbers: &N,
        job: &mut Job,
        rows: &mut [Vec<N::Value>],
        coin: u128,
        ways: &UBig,
        pass_nanos: f64,
    ) -> Result<()> {
        if let Some(ways) = u64::try_from(ways).ok().filter(|&ways| ways <= self.most) {
            for _ in 0..ways {
                for parts in 1..rows.len() {
                    self.add_shifted_row(numbers, rows, parts, 1, coin, None);
                }
                job.advance(pass_nanos)?;
            }
            return Ok(());
        }
        // A pass for each kind would be slower. The coin is taken j times in C(ways + j − 1, j) ways.
        let mut binomial = UBig::ONE;
        let choices = Vec::from_iter((0..self.most).map(|j| {
            binomial = &binomial * (ways + j) / (j + 1);
            numbers.integer(&binomial)
        }));
        for parts in (1..rows.len()).rev() {
            for (times, choices) in (1..=parts).zip(&choices) {
                self.add_shifted_row(numbers, rows, parts, times, coin, Some(choices));
            }
            job.advance(pass_nanos)?;
        }
        Ok(())
    }

    /// Adds to row `parts` the multisets made by adding `times` of `coin` to an earlier row, each
    /// in so many `ways`.
    fn add_shifted_row<N: Numbers>(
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
        if let Some(modulus) = self.scope.modulus {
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

    /// Adds the row of so many `parts` to `counts`, which has an entry for each value of the hull.
    fn gather<N: Numbers>(
        &self,
        numbers: &N,
        parts: u64,
        row: &[N::Value],
        counts: &mut [N::Value],
    ) {
        if parts < self.fewest {
            return;
        }
        let (scope, first) = (self.scope, self.hull().low);
        for (index, count) in (0..).zip(row) {
            let mut value = self.origin(parts) + index * self.stride as i128;
            if let Some(modulus) = scope.modulus {
                value = first + i128::from(modulus.reduce_signed(value - first));
            }
            if scope.wanted_offset(value).is_some() {
                let offset = if scope.is_total { 0 } else { value - first };
                numbers.add(&mut counts[offset as usize], count);
            }
        }
    }
}
