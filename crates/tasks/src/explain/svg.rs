//! Drawing in SVG. Every picture fits a phone's width, and is a valid file without its page.

use crate::markup::escaped;

pub(crate) const WIDTH: f64 = 360.0;

pub(crate) const INK: &str = "#1f2933";
pub(crate) const MUTED: &str = "#52606d";
pub(crate) const FAINT: &str = "#d9e0e7";
pub(crate) const PAPER: &str = "#fff";
pub(crate) const BLUE: &str = "#3b76af";
pub(crate) const PALE_BLUE: &str = "#dfecf8";
/// The colour of what the reader should look at. A thick line, a dash or a mark always goes with
/// it, for those who cannot see colours.
pub(crate) const ORANGE: &str = "#c2500a";
pub(crate) const PALE_ORANGE: &str = "#fdebd9";

/// The size of labels, and the width of a digit at that size in the widest common font.
const LABEL_SIZE: f64 = 12.0;
const CHARACTER_WIDTH: f64 = 7.7;

pub(crate) type Point = (f64, f64);

#[derive(Clone, Debug)]
pub(crate) struct Figure {
    pub(super) svg: String,
    pub(super) caption: String,
}

/// The room that a label needs.
pub(crate) fn label_width(text: &str) -> f64 {
    CHARACTER_WIDTH * text.chars().count() as f64
}

/// The point at `distance` from `from`, on the way to `to`.
pub(crate) fn towards(from: Point, to: Point, distance: f64) -> Point {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let scale = distance / dx.hypot(dy);
    (from.0 + dx * scale, from.1 + dy * scale)
}

/// SVG elements, each drawn over those before it.
#[derive(Default)]
pub(crate) struct Canvas(Vec<String>);

impl Canvas {
    pub fn line(&mut self, (x1, y1): Point, (x2, y2): Point, colour: &str, weight: f64) {
        self.0.push(format!(
            r#"<path d="M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}" stroke="{colour}" stroke-width="{weight}"/>"#
        ));
    }

    pub fn arrow(&mut self, from: Point, tip: Point, colour: &str, weight: f64) {
        let base = towards(tip, from, 7.0 + weight);
        self.line(from, base, colour, weight);
        let (dx, dy) = ((tip.1 - base.1) / 2.0, (base.0 - tip.0) / 2.0);
        let corners = [tip, (base.0 + dx, base.1 + dy), (base.0 - dx, base.1 - dy)];
        let points = corners.map(|(x, y)| format!("{x:.1},{y:.1}")).join(" ");
        (self.0).push(format!(r#"<polygon points="{points}" fill="{colour}"/>"#));
    }

    pub fn circle(&mut self, (x, y): Point, radius: f64, fill: &str, stroke: &str, weight: f64) {
        self.0.push(format!(
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{fill}" stroke="{stroke}" stroke-width="{weight}"/>"#
        ));
    }

    /// A rectangle from its top left corner. `paint` is its other attributes.
    pub fn rectangle(&mut self, (x, y): Point, (width, height): Point, paint: &str) {
        self.0.push(format!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" {paint}/>"#
        ));
    }

    /// Text that is centred on a point, or as near to it as stays inside the picture.
    pub fn label(&mut self, (x, y): Point, text: &str, colour: &str) {
        let half = label_width(text).min(WIDTH) / 2.0;
        self.text((x.clamp(half, WIDTH - half), y), text, colour, "");
    }

    /// Text that starts at a point.
    pub fn left_label(&mut self, at: Point, text: &str, colour: &str) {
        self.text(at, text, colour, r#" text-anchor="start""#);
    }

    /// Centred text. `style` is its other attributes, each after a space.
    pub fn text(&mut self, (x, y): Point, text: &str, colour: &str, style: &str) {
        let text = escaped(text);
        self.0.push(format!(
            r#"<text x="{x:.1}" y="{y:.1}" dy=".35em" fill="{colour}"{style}>{text}</text>"#
        ));
    }

    /// `alternative` tells what the picture shows to someone who cannot see it, and `caption`
    /// tells how to read it.
    pub fn finish(self, height: f64, alternative: &str, caption: String) -> Figure {
        let (shapes, alternative) = (self.0.join("\n"), escaped(alternative));
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" font-family="system-ui, sans-serif" font-size="{LABEL_SIZE}" text-anchor="middle">
<title>{alternative}</title>
<rect width="100%" height="100%" rx="8" fill="{PAPER}"/>
{shapes}
</svg>
"#
        );
        Figure { svg, caption }
    }
}
