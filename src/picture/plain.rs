//! A picture in ASCII, which the board reader takes back.

use super::{Look, Picture};

impl Picture<'_> {
    /// The lines of a plain drawing, unless the board is above [`Picture::LARGEST_AS_TEXT`].
    /// Attacked queens are in brackets, with `*` between them, and `#` is a blocked square.
    ///
    /// ```
    /// let board = queens::Board::from_columns(&[1, 3, 1, 0])?;
    /// let lines = queens::Picture::new(&board).plain().unwrap();
    /// assert_eq!(lines[..3], ["   0  1  2  3", "0  . (Q) .  .", "1  .  *  .  Q"]);
    /// assert_eq!(lines.join("\n").parse::<queens::Board>()?, board);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn plain(&self) -> Option<Vec<String>> {
        let n = Some(self.board.n()).filter(|&n| n <= Picture::LARGEST_AS_TEXT)?;
        let edge = self.label_width();
        let labels: String = (0..n).map(|column| format!("{:>2} ", column + self.base)).collect();
        let row = |(looks, label): (&[Look], usize)| {
            let squares = looks.iter().map(|look| match look {
                Look::Empty | Look::Unsafe => " . ",
                Look::Crossed(_) => " * ",
                Look::Blocked => " # ",
                Look::Queen => " Q ",
                Look::AttackedQueen => "(Q)",
            });
            format!("{label:>edge$} {}", squares.collect::<String>())
        };
        let looks = self.looks();
        let lines = [format!("{:edge$} {labels}", "")]
            .into_iter()
            .chain(looks.chunks(n.max(1)).zip(self.base..).map(row));
        Some(lines.map(|line| line.trim_end().to_owned()).collect())
    }
}
