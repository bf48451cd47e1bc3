//! The nine residues on a circle, with each one's best step.

use std::collections::BTreeSet;
use std::f64::consts::TAU;

use castout_core::Step;

use super::moves::Move;
use super::shape::MODULUS;
use crate::Locale;
use crate::explain::svg::{
    BLUE, Canvas, FAINT, Figure, INK, MUTED, ORANGE, PALE_ORANGE, PAPER, Point, WIDTH, towards,
};
use crate::explain::words::{join, say};

const HEIGHT: f64 = 356.0;
const CENTRE: Point = (WIDTH / 2.0, 184.0);
const RING: f64 = 146.0;
const NODE: f64 = 18.0;
/// A step's label is this far from its residue. Each residue has one, so no two labels meet.
const LABEL_AT: f64 = 38.0;

fn place(residue: u64) -> Point {
    let (sin, cos) = (TAU * residue as f64 / MODULUS as f64).sin_cos();
    (CENTRE.0 + RING * sin, CENTRE.1 - RING * cos)
}

/// `paths` has a cheapest path for every residue, and the one from `start` is marked.
pub(super) fn graph(steps: &[Step], paths: &[Vec<Move>], start: u64, locale: Locale) -> Figure {
    let mut canvas = Canvas::default();
    let moves = (0..MODULUS).flat_map(|from| steps.iter().map(move |&step| Move::new(from, step)));
    let edges: BTreeSet<_> = moves
        .map(|m| (m.from.min(m.to), m.from.max(m.to)))
        .collect();
    for (a, b) in edges.into_iter().filter(|(a, b)| a != b) {
        canvas.line(place(a), place(b), FAINT, 0.8);
    }

    let path = &paths[start as usize];
    let is_visited = |residue| residue == 0 || path.iter().any(|step| step.from == residue);
    let others = paths.iter().filter_map(|path| path.first());
    let others = others.filter(|step| !is_visited(step.from));
    let arrows: Vec<_> = (others.map(|step| (step, BLUE, 1.3)))
        .chain(path.iter().map(|step| (step, ORANGE, 3.5)))
        .collect();
    for &(step, colour, weight) in &arrows {
        let (from, to) = (place(step.from), place(step.to));
        canvas.arrow(from, towards(to, from, NODE + 2.0), colour, weight);
    }
    for &(step, colour, _) in &arrows {
        let at = towards(place(step.from), place(step.to), LABEL_AT);
        canvas.circle(at, 12.0, PAPER, colour, 1.2);
        canvas.label(at, &format!("{}{}", step.sign, step.operand), INK);
    }
    for residue in 0..MODULUS {
        let (fill, stroke, ink) = match residue {
            _ if residue == start => (ORANGE, ORANGE, PAPER),
            _ if is_visited(residue) => (PALE_ORANGE, ORANGE, INK),
            _ => (PAPER, MUTED, INK),
        };
        canvas.circle(place(residue), NODE, fill, stroke, 1.5);
        if residue == 0 {
            canvas.circle(place(0), NODE - 4.0, fill, stroke, 1.5);
        }
        let style = r#" font-size="17" font-weight="bold""#;
        canvas.text(place(residue), &residue.to_string(), ink, style);
    }
    canvas.label((CENTRE.0, 10.0), locale.pick("goal", "țintă"), MUTED);

    let stops = [start].into_iter().chain(path.iter().map(|step| step.to));
    let route = join(stops, " → ");
    let alternative = say!(
        locale,
        "The residues 0 to 8 on a circle, with the path {route} marked",
        "Resturile de la 0 la 8, așezate pe un cerc pe care este marcat drumul {route}"
    );
    let caption = say!(
        locale,
        "The path {route} is in orange. An arrow is a best step from its residue, labelled with \
         the residue of the value that it uses. Faint lines are the other steps.",
        "Drumul {route} este marcat cu portocaliu. Fiecare săgeată arată un pas optim, iar pe ea \
         este scris restul valorii folosite. Liniile mai deschise sunt ceilalți pași posibili."
    );
    canvas.finish(HEIGHT, &alternative, caption)
}
