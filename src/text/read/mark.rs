//! What is drawn on a square of a grid, and which of the marks is the queen.

use super::context::Purpose;
use super::found::Fault;
use super::token::{Gap, Token};
use crate::board::Board;
use crate::common::{Direction, Square};
use std::cmp::Reverse;
use std::collections::HashSet;

/// A character, or a number. Numbers above 1 come after all characters.
#[derive(Clone, Copy, PartialEq)]
pub struct Mark(pub u32);

impl Mark {
    pub const BLANK: Mark = Mark::of(' ');
    const BLOCKED: Mark = Mark::of('#');
    const ZERO: Mark = Mark::of('0');
    const ONE: Mark = Mark::of('1');
    /// Also stands for all larger numbers, where marks are counted.
    const TWO: Mark = Mark(char::MAX as u32 + 2);

    pub const fn of(symbol: char) -> Mark {
        Mark(symbol as u32)
    }

    #[inline]
    pub fn of_number(number: u32) -> Mark {
        Mark(number.saturating_add(if number > 1 { char::MAX } else { '0' }.into()))
    }

    /// `N` for a number above 1.
    pub fn symbol(self) -> char {
        char::from_u32(self.0).unwrap_or('N')
    }

    pub fn number(self) -> Option<u32> {
        self.0.checked_sub(Mark::TWO.0).map(|more| more + 2).or(self.symbol().to_digit(2))
    }

    pub fn is_queen(self) -> bool {
        matches!(self.symbol(), 'q' | '♛' | '♕' | '👑' | '👸')
    }

    pub fn is_empty(self) -> bool {
        matches!(
            self.symbol(),
            ' ' | '.'
                | '_'
                | '-'
                | '0'
                | '·'
                | '∙'
                | '⋅'
                | '–'
                | '—'
                | '□'
                | '☐'
                | '▢'
                | '◻'
                | '⬜'
                | '░'
                | '▒'
        )
    }

    /// Marks that some use for a queen, and others for an empty square.
    pub fn is_either(self) -> bool {
        let symbol = self.symbol();
        "xo*#@+~=•×".contains(symbol) || symbol.is_control() || symbol > '\u{2580}' && !symbol.is_alphabetic()
    }
}

/// How often each mark occurs, with the most frequent first. `None` if there are too many for a grid.
pub fn tally(marks: impl Iterator<Item = Mark>) -> Option<Vec<(Mark, usize)>> {
    let mut counts: Vec<(Mark, usize)> = Vec::with_capacity(9);
    for mark in marks.map(|mark| Mark(mark.0.min(Mark::TWO.0))) {
        match counts.iter().position(|&(known, _)| known == mark) {
            Some(index) => counts[index].1 += 1,
            None if counts.len() < 8 => counts.push((mark, 1)),
            None => return None,
        }
    }
    counts.sort_by_key(|&(mark, count)| Reverse((count, mark.is_empty())));
    Some(counts)
}

/// Builds the puzzle that a square table of characters draws, or fails with the reason.
pub fn build_grid(rows: &[Vec<char>]) -> Result<Board, String> {
    let to_mark = |symbol: &char| Mark(Token::of_symbol(*symbol, Gap::NONE).value);
    let filler = rows.iter().flatten().map(to_mark).find(|mark| mark.is_empty());
    let cells = (0..).zip(rows).flat_map(|(row, symbols)| {
        (0..).zip(symbols).map(move |(column, symbol)| (Square::new(row, column), to_mark(symbol)))
    });
    let cells: Vec<_> = cells.filter(|&(_, mark)| Some(mark) != filler).collect();
    board(&cells, filler, rows.len(), Purpose::Puzzle).map(|(board, _)| board).map_err(|fault| fault.reason)
}

/// The board that has these `cells`, and the `filler` on its other squares. Also returns its marks for a
/// queen and for an empty square.
pub fn board(
    cells: &[(Square, Mark)],
    filler: Option<Mark>,
    n: usize,
    purpose: Purpose,
) -> Result<(Board, [Mark; 2]), Fault> {
    let too_many = || Fault::new("this grid has too many kinds of marks").doubtful(true);
    let mut marks = tally(cells.iter().map(|&(_, mark)| mark)).ok_or_else(too_many)?;
    if let Some((filler, count)) =
        filler.zip(n.saturating_mul(n).checked_sub(cells.len()).filter(|&count| count > 0))
    {
        marks.insert(marks.partition_point(|&(_, other)| other > count), (filler, count));
    }
    let squares = |is_wanted: &dyn Fn(Mark) -> bool, ground: Mark| -> Vec<_> {
        let mut squares = Vec::with_capacity(n);
        squares.extend(
            cells.iter().filter(|&&(_, mark)| mark != ground && is_wanted(mark)).map(|&(square, _)| square),
        );
        squares
    };
    let squares_of = |wanted: Mark| squares(&|mark| mark == wanted, Mark(0));
    let has_one_in_each_row = |queens: &[Square]| queens.iter().map(|queen| queen.row as usize).eq(0..n);
    let has_blocks =
        marks.extract_if(.., |(mark, _)| purpose != Purpose::Answers && *mark == Mark::BLOCKED).count() > 0;
    let count = |wanted: Mark| marks.iter().find(|(mark, _)| *mark == wanted).map_or(0, |&(_, count)| count);
    // The ground is the mark of most empty squares.
    let is_inverted =
        n > 3 && matches!(marks[..], [(Mark::ONE, _), (mark, count)] if count == n && mark != Mark::TWO);
    let could_be_ground = |mark: &Mark| !mark.is_queen() && (*mark != Mark::ONE || is_inverted);
    let mut grounds = marks.iter().map(|&(mark, _)| mark).filter(could_be_ground);
    let ground = grounds
        .clone()
        .find(|&mark| mark.is_empty() && mark != Mark::ZERO && !is_inverted)
        .or(grounds.next())
        .unwrap_or(Mark::BLANK);
    let others = marks
        .iter()
        .copied()
        .filter(|&(mark, _)| mark != ground && !mark.is_queen() && (!mark.is_empty() || mark == Mark::ZERO));
    let unclear = |mark: Mark| {
        let help = "write Q for a queen, # for a blocked square and . for an empty one";
        Fault::new(format!("cannot tell what `{}` marks in this grid; {help}", mark.symbol()))
    };
    let (queen, queens) = if let Some(&(queen, _)) = marks.iter().find(|(mark, _)| mark.is_queen()) {
        let queens = squares(&Mark::is_queen, ground);
        // Other marks shade squares, show attacks or block. Under attack, that makes no difference.
        let could_block = |mark| {
            purpose != Purpose::Answers
                && queens.len() < n
                && has_an_open_square(&squares_of(mark), &queens, n)
        };
        let is_stray = |mark: Mark, count| {
            count < n && !mark.is_either() && (mark.number().is_none() || others.clone().count() == 1)
        };
        match others
            .clone()
            .find(|&(mark, count)| mark != Mark::ZERO && (is_stray(mark, count) || could_block(mark)))
        {
            Some((mark, _)) => return Err(unclear(mark)),
            None => (queen, queens),
        }
    } else if count(Mark::TWO) > 0
        && !is_inverted
        && !(count(Mark::TWO) > n && count(Mark::ONE) == n && has_one_in_each_row(&squares_of(Mark::ONE)))
    {
        // Each queen is drawn as its own number, or as its column.
        let queens = squares(&|mark| mark.number().is_some(), ground);
        if !has_one_in_each_row(&queens) {
            return Err(Fault::new("this grid does not have one number in each row")
                .doubtful(ground.number().is_some()));
        }
        (Mark::TWO, queens)
    } else if count(Mark::ONE) > 0 && !is_inverted {
        // Other numbers mark the squares that are attacked.
        (Mark::ONE, squares_of(Mark::ONE))
    } else {
        // A mark on more squares than this is that of the dark ones.
        let most = if others.clone().count() == 1 && ground.is_empty() && purpose == Purpose::Answers {
            usize::MAX
        } else {
            n.max(n.saturating_mul(n - 1) / 3)
        };
        match others.clone().filter(|&(_, count)| count <= most).collect::<Vec<_>>()[..] {
            [] if others.count() == 0 => (Mark::of('q'), Vec::new()),
            [(mark, count)] if purpose == Purpose::Puzzle || purpose == Purpose::Any && count < n => {
                return Err(unclear(mark));
            }
            [(mark, _)] => (mark, squares_of(mark)),
            _ => {
                let fault = Fault::new("cannot tell which mark of this grid is the queen; write Q for it");
                return Err(fault.doubtful(!ground.is_empty() && !ground.is_either()));
            }
        }
    };
    let blocked = if has_blocks { squares_of(Mark::BLOCKED) } else { Vec::new() };
    Ok((Board::new(n)?.with_queens(queens)?.with_blocked(blocked)?, [queen, ground]))
}

/// Whether one of the `squares` is attacked by none of the `queens`.
fn has_an_open_square(squares: &[Square], queens: &[Square], n: usize) -> bool {
    let lines = |square: Square| Direction::ALL.map(|along| (along, along.line(square, n)));
    let attacked: HashSet<_> = queens.iter().copied().flat_map(lines).collect();
    squares.iter().any(|&square| !lines(square).iter().any(|line| attacked.contains(line)))
}
