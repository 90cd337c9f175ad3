//! A picture for a terminal with colours. A square is two characters wide, so that it looks square.

use super::{Look, Picture};
use crate::common::Direction;

/// These are among xterm's 256 colours, which look the same on light and dark themes.
const SQUARES: [u8; 2] = [223, 180];
const UNSAFE_SQUARES: [u8; 2] = [251, 249];
const BLOCKED_SQUARES: [u8; 2] = [245, 243];
const RED: u8 = 160;
const BLACK: u8 = 16;
const WHITE: u8 = 231;

impl Picture<'_> {
    /// The characters that each line of [`Picture::chequered`] takes on the screen.
    pub fn chequered_width(&self) -> usize {
        self.label_width() + 1 + 2 * self.board.n()
    }

    /// The lines of a drawing with ANSI colours, unless the board is above [`Picture::LARGEST_AS_TEXT`].
    /// If it lacks queens, its attacked squares are grey, with a dot.
    pub fn chequered(&self) -> Option<Vec<String>> {
        let n = Some(self.board.n()).filter(|&n| n <= Picture::LARGEST_AS_TEXT)?;
        let edge = self.label_width();
        // Labels of two digits are written downwards.
        let labels = (0..edge as u32).rev().map(|place| {
            let digit = |label: usize| match label / 10usize.pow(place) {
                0 if place > 0 => "  ".into(),
                digits => format!("{} ", digits % 10),
            };
            format!(
                "\x1b[2m{:edge$} {}\x1b[0m",
                "",
                (self.base..n + self.base).map(digit).collect::<String>()
            )
        });
        let looks = self.looks_with_unsafe_squares();
        let rows = looks.chunks(n.max(1)).enumerate().map(|(row, looks)| {
            let squares: String =
                looks.iter().enumerate().map(|(column, &look)| square(look, (row + column) % 2)).collect();
            format!("\x1b[2m{:>edge$}\x1b[0m {squares}\x1b[0m", row + self.base)
        });
        Some(labels.chain(rows).collect())
    }
}

fn square(look: Look, shade: usize) -> String {
    let (text, ink, paper) = match look {
        Look::Empty => ("  ", BLACK, SQUARES[shade]),
        Look::Unsafe => ("· ", BLACK, UNSAFE_SQUARES[shade]),
        Look::Crossed(Direction::Row) => ("──", RED, SQUARES[shade]),
        Look::Crossed(Direction::Column) => ("│ ", RED, SQUARES[shade]),
        Look::Crossed(Direction::Rising) => ("╱ ", RED, SQUARES[shade]),
        Look::Crossed(Direction::Falling) => ("╲ ", RED, SQUARES[shade]),
        Look::Blocked => ("× ", BLACK, BLOCKED_SQUARES[shade]),
        Look::Queen => ("♛ ", BLACK, SQUARES[shade]),
        Look::AttackedQueen => ("♛!", WHITE, RED),
    };
    format!("\x1b[38;5;{ink};48;5;{paper}m{text}")
}
