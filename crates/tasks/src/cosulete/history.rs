//! The baskets of consecutive rounds, which the explanation lists and its picture draws.

use crate::explain::words::Noun;

pub(super) const BALL: Noun = Noun {
    en: ["ball", "balls"],
    ro: ["bilă", "bile"],
};
pub(super) const BASKET: Noun = Noun {
    en: ["basket", "baskets"],
    ro: ["coșuleț", "coșulețe"],
};

pub(super) struct History<'a> {
    /// How many rounds came before these.
    pub skipped: usize,
    pub divisors: &'a [u64],
    /// The baskets before each round, and after the last.
    pub levels: Vec<Vec<Vec<u64>>>,
}

impl History<'_> {
    /// The first `most` baskets of a level, from left to right in the tree.
    pub fn in_order(&self, level: usize, most: usize) -> Vec<usize> {
        let roots = (0..self.levels[0].len()).take(most).collect();
        (0..level).fold(roots, |baskets, level| {
            let halves = baskets
                .into_iter()
                .flat_map(|basket| self.halves(level, basket));
            halves.flatten().take(most).collect()
        })
    }

    /// The indices in the next level of a basket's multiples and of its other balls. An empty half
    /// gives `None`.
    pub fn halves(&self, level: usize, basket: usize) -> [Option<usize>; 2] {
        let (balls, next) = (&self.levels[level][basket], &self.levels[level + 1]);
        // Baskets are in the order of their least balls.
        [true, false].map(|wanted| {
            let is_in_half = |ball: &&u64| ball.is_multiple_of(self.divisors[level]) == wanted;
            let least = balls.iter().find(is_in_half)?;
            next.binary_search_by_key(least, |half| half[0]).ok()
        })
    }
}
