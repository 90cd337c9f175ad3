//! The numbers on the edges of a board in SVG.

use super::Picture;
use super::figure::SIDE;

/// The width of a digit, in units of the font's size.
const DIGIT: f64 = 0.65;
/// Between the labels and the board.
const GAP: f64 = 7.0;

/// The labels of a board of size `n`, which count from `base`.
#[derive(Clone, Copy)]
pub struct Labels {
    pub n: usize,
    pub base: usize,
}

impl Labels {
    /// The room that labels of this `font_size` take beside and above a board.
    pub fn margin(font_size: f64) -> f64 {
        (2.0 * DIGIT * font_size + GAP + 5.0).round()
    }

    pub fn svg(self, font_size: f64) -> String {
        let Labels { n, base } = self;
        let square = SIDE / n as f64;
        let label = |line: usize| {
            let (at, label) = ((line as f64 + 0.5) * square, line + base);
            format!(
                r#"<text x="{at:.1}" y="-{GAP}">{label}</text><text x="-{GAP}" y="{:.1}" text-anchor="end">{label}</text>"#,
                at + 0.35 * font_size
            )
        };
        let labels = if n > Picture::LARGEST_AS_TEXT {
            label(0) + &format!(r#"<text x="{SIDE}" y="-{GAP}" text-anchor="end">{}</text>"#, n - 1 + base)
        } else {
            let room = font_size * if n + base > 10 { 2.0 * DIGIT + 0.25 } else { 1.1 };
            let step = [1, 2, 5].into_iter().find(|&step| step as f64 * square >= room).unwrap_or(10);
            (0..n).filter(|line| (line + base).is_multiple_of(step)).map(label).collect()
        };
        format!(r#"<g font-size="{font_size:.0}">{labels}</g>"#)
    }
}
