//! One board as SVG, in a box of [`SIDE`] by [`SIDE`].

use super::{Look, Picture};
use crate::board::Bits;
use crate::common::{Direction, Square};

pub const SIDE: f64 = 400.0;
/// It can be read on both light and dark pages.
pub const GREY: &str = "#85807a";
const LIGHT: &str = "#f3e4c8";
const DARK: &str = "#c49a6c";
const INK: &str = "#241c17";
const RED: &str = "#c8102e";
const SLATE: &str = "#4a5260";
/// A huge board's queens are drawn as dots, on a grid with this many points a side.
const RASTER: usize = 800;
const MOST_DOTS: usize = 20_000;
const MOST_LINES: usize = 300;

impl Picture<'_> {
    pub(super) fn figure(&self) -> String {
        let n = self.board.n();
        let inside = if n <= Picture::LARGEST_AS_TEXT { self.squares() } else { self.scatter() };
        format!(
            r#"<rect width="{SIDE}" height="{SIDE}" fill="{LIGHT}"/>{inside}<rect width="{SIDE}" height="{SIDE}" fill="none" stroke="{GREY}" stroke-width="1.5"/>"#
        )
    }

    /// A small board, square by square. One unit of length is one square.
    fn squares(&self) -> String {
        let (n, looks) = (self.board.n(), self.looks());
        let having = |wanted: Look| {
            (0..n * n)
                .filter(|&index| looks[index] == wanted)
                .map(|index| (index % n, index / n))
                .collect::<Vec<_>>()
        };
        let dark: String = (0..n).map(|row| format!("M{} {row}.5H{n}", 1 - row % 2)).collect();
        let (blocked, crosses): (String, String) = having(Look::Blocked)
            .iter()
            .map(|(x, y)| (format!("M{x} {y}h1v1h-1z"), format!("M{x}.35 {y}.35l.3 .3m0-.3l-.3 .3")))
            .unzip();
        let queens = |look: Look, fill: &str| -> String {
            let disc = |x, y| format!(r#"<circle cx="{x}.5" cy="{y}.5" r=".47" fill="{RED}"/>"#);
            let queen = |&(x, y): &(usize, usize)| match look {
                Look::Queen => format!(r##"<use href="#queen" x="{x}" y="{y}" fill="{fill}"/>"##),
                _ => {
                    disc(x, y)
                        + &format!(
                            r##"<use href="#queen" transform="translate({x}.11 {y}.09)scale(.78)" fill="{fill}"/>"##
                        )
                }
            };
            having(look).iter().map(queen).collect()
        };
        let mut text = format!(
            r#"<g transform="scale({:.5})"><path d="{dark}" stroke="{DARK}" stroke-dasharray="1"/>"#,
            SIDE / n.max(1) as f64
        );
        if !blocked.is_empty() {
            text += &format!(
                r#"<path d="{blocked}" fill="{SLATE}" opacity=".8"/><path d="{crosses}" stroke="{LIGHT}" stroke-width=".05" opacity=".7"/>"#
            );
        }
        text + &self.attack_lines(1.0, 0.08)
            + &queens(Look::Queen, INK)
            + &queens(Look::AttackedQueen, "#fff")
            + "</g>"
    }

    /// A huge board, as dots. One unit of length is one point of the [`RASTER`].
    fn scatter(&self) -> String {
        let (n, queens) = (self.board.n(), self.board.queens());
        let square = RASTER as f64 / n as f64;
        let dot = (240.0 / (queens.len().min(MOST_DOTS) as f64).sqrt()).clamp(2.2, 9.0);
        let blocked_line = |&(along, line): &(Direction, usize)| {
            let mut squares = along.squares(line, n);
            Some(segment([squares.clone().next()?, squares.next_back()?], square))
        };
        let blocked: String =
            evenly(self.board.blocked_lines(), MOST_LINES).filter_map(blocked_line).collect();
        let attacked: Vec<_> =
            self.attacks.iter().take(MOST_LINES).flat_map(|attack| attack.queens).collect();
        let path = |d: String, colour: &str, width: f64| {
            format!(r#"<path d="{d}" stroke="{colour}" stroke-width="{width:.1}"/>"#)
        };
        format!(
            r#"<g transform="scale({})" stroke-linecap="round"><g opacity=".35">{}</g>{}{}{}</g>"#,
            SIDE / RASTER as f64,
            path(blocked + &dots(self.board.blocked(), square), SLATE, square.max(2.0)),
            path(dots(queens, square), INK, dot),
            self.attack_lines(square, 1.5),
            path(dots(&attacked, square), RED, 10.0),
        )
    }

    fn attack_lines(&self, square: f64, width: f64) -> String {
        let lines: String =
            self.attacks.iter().take(MOST_LINES).map(|attack| segment(attack.queens, square)).collect();
        if lines.is_empty() {
            lines
        } else {
            format!(r#"<path d="{lines}" stroke="{RED}" stroke-width="{width}"/>"#)
        }
    }
}

fn segment(ends: [Square; 2], square: f64) -> String {
    let [from, to] = ends.map(|end| {
        format!("{:.1} {:.1}", (f64::from(end.column) + 0.5) * square, (f64::from(end.row) + 0.5) * square)
    });
    format!("M{from} {to}")
}

/// A dot for each of the `squares`, or for an even sample if there are more than [`MOST_DOTS`].
fn dots(squares: &[Square], square: f64) -> String {
    let mut seen = Bits::new(RASTER * RASTER);
    let cells = evenly(squares, MOST_DOTS)
        .map(|at| [at.column, at.row].map(|line| ((f64::from(line) + 0.5) * square) as usize));
    cells.filter(|[x, y]| seen.insert(y * RASTER + x)).map(|[x, y]| format!("M{x} {y}h0")).collect()
}

fn evenly<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> {
    items.iter().step_by(items.len().div_ceil(most).max(1))
}
