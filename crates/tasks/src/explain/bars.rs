//! A bar chart of any number of values.

use std::ops::Range;

use super::svg::{BLUE, Canvas, FAINT, Figure, INK, MUTED, ORANGE, WIDTH, label_width};
use super::words::{Noun, join, rounded, say};
use crate::Locale;

/// Past this many values, a bar is the mean of several.
const MAX_BARS: usize = 64;
/// The text alternative lists this many bars, and gives the range of more.
const MAX_LISTED: usize = 12;
const MARGIN: f64 = 8.0;
const TOP: f64 = 48.0;
const BASE: f64 = 168.0;

const NEIGHBOUR: Noun = Noun {
    en: ["neighbour", "neighbours"],
    ro: ["valoare vecină", "valori vecine"],
};

pub(crate) struct Bars<'a> {
    /// What the heights measure.
    pub title: String,
    /// What follows each height, such as `%`.
    pub unit: &'a str,
    /// What is counted along the axis, and from which number.
    pub axis: &'a str,
    pub first: usize,
    /// How many values there are, at least one.
    pub len: usize,
    /// The value at an index.
    pub value: &'a dyn Fn(usize) -> f64,
    /// The indices to point out.
    pub marked: &'a [usize],
    pub locale: Locale,
}

impl Bars<'_> {
    pub fn draw(&self, mut caption: String) -> Figure {
        let shown = self.shown();
        let span = shown.len().div_ceil(MAX_BARS);
        let mean = |start: usize| {
            let indices = start..shown.end.min(start + span);
            indices.clone().map(self.value).sum::<f64>() / indices.len() as f64
        };
        let heights: Vec<f64> = shown.clone().step_by(span).map(mean).collect();
        let first = self.first + shown.start;
        let tallest = heights.iter().copied().fold(0.0, f64::max);
        let pitch = ((WIDTH - 2.0 * MARGIN) / heights.len() as f64).min(64.0);
        let left = (WIDTH - pitch * heights.len() as f64) / 2.0;
        let fits = |&height: &f64| label_width(&self.measure(height)) + 2.0 <= pitch;
        let has_labels = heights.iter().all(fits);

        let mut canvas = Canvas::default();
        canvas.text(
            (WIDTH / 2.0, 12.0),
            &self.title,
            INK,
            r#" font-weight="bold""#,
        );
        if !has_labels {
            canvas.line((MARGIN, TOP), (WIDTH - MARGIN, TOP), FAINT, 1.0);
            canvas.left_label((MARGIN, TOP - 10.0), &self.measure(tallest), MUTED);
        }
        let widest_tick = label_width(&(self.first + shown.end - 1).to_string());
        let ticks_apart = ((1.4 * widest_tick + 4.0) / pitch).ceil() as usize;
        for (bar, &height) in heights.iter().enumerate() {
            let x = left + pitch * (bar as f64 + 0.5);
            let is_marked = self
                .marked
                .iter()
                .any(|index| (index - shown.start) / span == bar);
            let colour = if is_marked { ORANGE } else { BLUE };
            let mut top = BASE;
            if height > 0.0 {
                top -= ((BASE - TOP) * height / tallest).max(1.0);
                let paint = format!(r#"fill="{colour}""#);
                canvas.rectangle((x - 0.4 * pitch, top), (0.8 * pitch, BASE - top), &paint);
            }
            if has_labels {
                canvas.label((x, top - 10.0), &self.measure(height), INK);
            }
            if is_marked {
                canvas.arrow((x, BASE + 11.0), (x, BASE + 2.0), ORANGE, 1.0);
            }
            if bar % ticks_apart == 0 {
                canvas.line((x, BASE), (x, BASE + 4.0), MUTED, 1.0);
                canvas.label((x, BASE + 20.0), &(first + bar * span).to_string(), INK);
            }
        }
        canvas.line((MARGIN, BASE), (WIDTH - MARGIN, BASE), MUTED, 1.0);
        canvas.label((WIDTH / 2.0, BASE + 38.0), self.axis, MUTED);
        if shown.len() < self.len {
            caption += self.locale.pick(
                " The axis leaves out its empty ends.",
                " Capetele goale ale axei sunt omise.",
            );
        }
        if span > 1 {
            let span = NEIGHBOUR.count(span as u64, self.locale);
            caption += &say!(
                self.locale,
                " A bar is the mean of {span}.",
                " Fiecare bară arată media a {span}."
            );
        }
        canvas.finish(
            BASE + 50.0,
            &self.alternative(first, &heights, tallest),
            caption,
        )
    }

    /// The indices to draw. If there are many, the zeros at both ends are left out unless marked.
    fn shown(&self) -> Range<usize> {
        let matters = |index: &usize| (self.value)(*index) > 0.0 || self.marked.contains(index);
        match ((0..self.len).find(matters), (0..self.len).rfind(matters)) {
            (Some(first), Some(last)) if self.len > MAX_BARS => first..last + 1,
            _ => 0..self.len,
        }
    }

    fn measure(&self, height: f64) -> String {
        rounded(height, self.locale) + self.unit
    }

    fn alternative(&self, first: usize, heights: &[f64], tallest: f64) -> String {
        let Self { title, axis, .. } = self;
        if heights.len() <= MAX_LISTED {
            let entry = |(at, &height)| format!("{axis} {at}: {}", self.measure(height));
            let entries = (first..).zip(heights).map(entry);
            return format!("{title}; {}", join(entries, "; "));
        }
        let low = self.measure(heights.iter().copied().fold(tallest, f64::min));
        let high = self.measure(tallest);
        say!(
            self.locale,
            "{title}: the bars lie between {low} and {high}",
            "{title}: înălțimile barelor sunt între {low} și {high}"
        )
    }
}
