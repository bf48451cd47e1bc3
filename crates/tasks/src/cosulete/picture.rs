//! The tree of baskets, and a chart of the whole game.

use std::cmp::Reverse;

use castout_core::Round;

use super::history::{BALL, BASKET, History};
use crate::Locale;
use crate::explain::Bars;
use crate::explain::svg::{
    BLUE, Canvas, FAINT, Figure, INK, MUTED, ORANGE, PALE_BLUE, PAPER, Point, WIDTH, label_width,
};
use crate::explain::words::{join, say};

/// As many baskets as fit side by side, and as three rounds can make of one.
const MAX_LEAVES: usize = 8;
const MARGIN: f64 = 4.0;
const BOX_HEIGHT: f64 = 38.0;
const LINE_HEIGHT: f64 = 15.0;
/// The distance between levels, which holds a box, the round's title, and the branches.
const PITCH: f64 = 112.0;
const TITLE_AT: f64 = BOX_HEIGHT + 14.0;
const FORK_AT: f64 = BOX_HEIGHT + 30.0;
const THROWN_SIZE: f64 = 14.0;

struct Tree<'a> {
    history: &'a History<'a>,
    /// How many rounds are drawn.
    depth: usize,
    leaf_width: f64,
    locale: Locale,
    canvas: Canvas,
}

/// Draws as many rounds of `history` as fit. If the user chose its last round, it draws every round,
/// but only as many baskets as fit.
pub(super) fn tree(history: &History, is_chosen: bool, locale: Locale) -> Figure {
    let fits = |level: &&Vec<Vec<u64>>| is_chosen || level.len() <= MAX_LEAVES;
    let mut tree = Tree {
        history,
        depth: history.levels[1..].iter().take_while(fits).count(),
        leaf_width: 0.0,
        locale,
        canvas: Canvas::default(),
    };
    let (roots, leaves) = tree.roots();
    tree.leaf_width = (WIDTH - 2.0 * MARGIN) / leaves as f64;
    let mut left = MARGIN;
    for &root in &roots {
        left += tree.draw(0, root, left, false);
    }
    let titles: Vec<String> = (0..tree.depth).map(|level| tree.title(level)).collect();

    let (first, last) = (history.skipped + 1, history.skipped + tree.depth);
    let kept = BASKET.count(leaves as u64, locale);
    let titles = join(titles, "; ");
    let alternative = say!(
        locale,
        "The tree of baskets ({titles}), which ends with {kept}",
        "Arborele coșulețelor ({titles}), cu {kept} pe ultimul nivel"
    );
    let mut caption = say!(
        locale,
        "The baskets up to the end of round {last}. Multiples of X go left, in blue, and the rest go right. \
         A crossed box is an empty basket, thrown away.",
        "Coșulețele până la sfârșitul rundei {last}. Multiplii lui X sunt în stânga, cu albastru, \
         iar celelalte bile în dreapta. O căsuță tăiată reprezintă un coșuleț gol, care se \
         aruncă."
    );
    let (drawn, all) = (roots.len(), history.levels[0].len());
    if drawn < all {
        let all = BASKET.count(all as u64, locale);
        caption += &say!(
            locale,
            " The picture follows {drawn} of the {all} that round {first} starts with.",
            " Desenul arată doar {drawn} din cele {all} de la începutul rundei {first}."
        );
    }
    let height = 2.0 * MARGIN + PITCH * tree.depth as f64 + BOX_HEIGHT;
    tree.canvas.finish(height, &alternative, caption)
}

impl Tree<'_> {
    /// The baskets to start from, and how many leaves they have. Those that branch most are preferred.
    fn roots(&self) -> (Vec<usize>, usize) {
        let baskets = 0..self.history.levels[0].len();
        let mut ranked: Vec<_> = baskets
            .map(|root| (Reverse(self.leaves(0, root)), root))
            .collect();
        ranked.sort_unstable();
        let (mut roots, mut total) = (Vec::new(), 0);
        for (Reverse(leaves), root) in ranked {
            if total + leaves <= MAX_LEAVES {
                roots.push(root);
                total += leaves;
            }
        }
        roots.sort_unstable();
        (roots, total)
    }

    fn leaves(&self, level: usize, basket: usize) -> usize {
        if level == self.depth {
            return 1;
        }
        let halves = self.history.halves(level, basket).into_iter().flatten();
        halves.map(|half| self.leaves(level + 1, half)).sum()
    }

    /// Draws a basket and its descendants, starting at `left`, and returns their width.
    fn draw(&mut self, level: usize, basket: usize, left: f64, has_multiples: bool) -> f64 {
        let width = self.leaf_width * self.leaves(level, basket) as f64;
        let (centre, top) = (left + width / 2.0, MARGIN + PITCH * level as f64);
        let balls = &self.history.levels[level][basket];
        self.basket((centre, top), width - 3.0, balls, has_multiples);
        if level == self.depth {
            return width;
        }
        let fork = (centre, top + FORK_AT);
        self.canvas
            .line((centre, top + BOX_HEIGHT), fork, MUTED, 1.2);
        let mut next = left;
        for (half, side) in self
            .history
            .halves(level, basket)
            .into_iter()
            .zip([-1.0, 1.0])
        {
            let Some(half) = half else {
                self.thrown(fork, side);
                continue;
            };
            let taken = self.draw(level + 1, half, next, side < 0.0);
            let colour = if side < 0.0 { BLUE } else { MUTED };
            self.canvas
                .line(fork, (next + taken / 2.0, top + PITCH), colour, 1.2);
            next += taken;
        }
        width
    }

    /// A box under `top`, with its balls if they fit in two lines, and otherwise their number.
    fn basket(&mut self, top: Point, room: f64, balls: &[u64], has_multiples: bool) {
        let fits = |line: &String| label_width(line) + 2.0 <= room;
        let listed = [balls.len(), balls.len().div_ceil(2)]
            .into_iter()
            .filter(|&each| each < 32)
            .map(|each| Vec::from_iter(balls.chunks(each).map(|line| join(line, " "))))
            .find(|lines| lines.iter().all(fits));
        let (lines, style) = match listed {
            Some(lines) => (lines, ""),
            None => {
                let count = BALL.count(balls.len() as u64, self.locale);
                let lines = count.splitn(2, ' ').map(str::to_owned).collect();
                (lines, r#" font-size="10" font-style="italic""#)
            }
        };
        let widest = lines
            .iter()
            .map(|line| label_width(line))
            .fold(0.0, f64::max);
        let width = (widest + 20.0).min(room);
        let (fill, stroke) = if has_multiples {
            (PALE_BLUE, BLUE)
        } else {
            (PAPER, MUTED)
        };
        let paint = format!(r#"rx="8" fill="{fill}" stroke="{stroke}" stroke-width="1.2""#);
        self.canvas
            .rectangle((top.0 - width / 2.0, top.1), (width, BOX_HEIGHT), &paint);
        let mut y = top.1 + (BOX_HEIGHT - LINE_HEIGHT * (lines.len() - 1) as f64) / 2.0;
        for line in &lines {
            self.canvas.text((top.0, y), line, INK, style);
            y += LINE_HEIGHT;
        }
    }

    /// A crossed box on one `side` of a fork: −1 for the left, and 1 for the right.
    fn thrown(&mut self, fork: Point, side: f64) {
        let (x, y) = (
            fork.0 + side * (0.28 * self.leaf_width).min(26.0),
            fork.1 + 25.0,
        );
        let (half, arm) = (THROWN_SIZE / 2.0, THROWN_SIZE / 4.0);
        let paint = format!(r#"rx="3" fill="{PAPER}" stroke="{ORANGE}" stroke-dasharray="3 2""#);
        self.canvas.line(fork, (x, y - half), ORANGE, 1.0);
        self.canvas
            .rectangle((x - half, y - half), (THROWN_SIZE, THROWN_SIZE), &paint);
        self.canvas
            .line((x - arm, y - arm), (x + arm, y + arm), ORANGE, 1.6);
        self.canvas
            .line((x - arm, y + arm), (x + arm, y - arm), ORANGE, 1.6);
    }

    /// Draws the band that the baskets pass through in a round, and gives its text.
    fn title(&mut self, level: usize) -> String {
        let (number, x) = (
            self.history.skipped + level + 1,
            self.history.divisors[level],
        );
        let title = say!(
            self.locale,
            "round {number}: X = {x}",
            "runda {number}: X = {x}"
        );
        let y = MARGIN + PITCH * level as f64 + TITLE_AT;
        let paint = format!(r#"rx="9" fill="{FAINT}""#);
        self.canvas
            .rectangle((MARGIN, y - 9.0), (WIDTH - 2.0 * MARGIN, 18.0), &paint);
        self.canvas.label((WIDTH / 2.0, y), &title, INK);
        title
    }
}

/// How many baskets each round throws away, with the rounds at the indices `shown` marked.
pub(super) fn thrown(rounds: &[Round], shown: &[usize], locale: Locale) -> Figure {
    let bars = Bars {
        title: say!(locale, "Baskets thrown away", "Coșulețe aruncate"),
        unit: "",
        axis: locale.pick("round", "runda"),
        first: 1,
        len: rounds.len(),
        value: &|index| rounds[index].thrown as f64,
        marked: shown,
        locale,
    };
    bars.draw(say!(
        locale,
        "The answers of all the rounds. A triangle marks what is worked out above.",
        "Răspunsurile pentru toate rundele. Cele explicate mai sus sunt marcate cu un triunghi."
    ))
}
