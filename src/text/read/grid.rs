//! Grids: as many rows as each has cells, apart from labels and borders.

use super::block::{Block, is_drawn_line};
use super::context::{Context, Purpose};
use super::found::{BoardText, Fault, Found, SMALLEST};
use super::list::Stretch;
use super::mark::{self, Mark};
use super::numbers::Number;
use super::phrase::{Ahead, Phrase};
use super::row::Separator;
use super::single_square::read_single_square;
use crate::board::Board;
use crate::common::Square;

/// No more lines are drawn between the labels of the columns and the first row.
const MOST_BORDERS: usize = 2;
/// A grid with blank squares and no borders is searched for its edges over so many lines.
const MOST_BLANK_ROWS: usize = 128;

pub fn grid(ahead: &mut dyn Ahead, context: &Context, _: bool) -> Option<Found> {
    if let Some(found) = read_single_square(ahead, context) {
        return Some(found);
    } else if let Some(labels) = column_labels(ahead.get(0)?) {
        for first in 1..=1 + MOST_BORDERS {
            let found = Block::read(ahead, first).and_then(|block| boards(block, context));
            // The corner may have a label too.
            if let Some(found @ Found { shape: Ok(BoardText::Boards(boards)), .. }) = &found
                && (labels - 1..=labels).contains(&boards[0].n())
            {
                return Some(Found { first, shape: Ok(BoardText::Boards(boards.clone())), ..*found });
            } else if !ahead.get(first).is_some_and(is_drawn_line) {
                break;
            }
        }
    }
    match Block::read(ahead, 0)? {
        block if block.width > 1 => boards(block, context),
        block => lone_marks(ahead, context, block.marks[0]).filter(|_| !block.first.has_words),
    }
}

/// How many columns a line such as `0 1 2 3` or `a b c d` could label.
pub fn column_labels(phrase: &Phrase) -> Option<usize> {
    let letters = phrase.tokens.iter().filter(|token| token.is_letter() || token.is_number());
    if phrase.has_letters && letters.clone().zip('a'..='z').all(|(token, letter)| token.is(letter)) {
        return Some(letters.count()).filter(|&labels| labels > 1);
    }
    // Nearly every other line fails this, which is quick.
    let numbers = phrase
        .tokens
        .iter()
        .take(100)
        .filter(|token| token.is_number())
        .map(|token| token.value)
        .take(if phrase.has_letters { 8 } else { 3 });
    if !numbers.clone().zip(numbers.skip(1)).any(|pair| matches!(pair, (0, 1) | (1, 2))) {
        return None;
    }
    let labels = Stretch::longest(phrase).map_or(phrase.numbers().to_vec(), |run| run.items);
    let first = labels.first().map(Number::line).filter(|&first| first <= 1)?;
    let is_counted =
        (first..).zip(&labels).all(|(wanted, label)| [wanted, wanted % 10].contains(&label.line()));
    (is_counted && labels.len() > 1).then_some(labels.len())
}

fn boards(block: Block, context: &Context) -> Option<Found> {
    let (width, height) = (block.width, block.rows.len());
    let last = |height: usize| block.rows[height - 1].phrase + 1;
    let fault = |len, fault| Some(Found { marks: block.commonest_marks(), ..Found::new(len, Err(fault)) });
    // The size, the rows that are used, how many boards there are, and the square of a cell on them.
    let (n, rows, count, place): (_, _, _, &dyn Fn(Square) -> Option<(usize, Square)>) = if let Some(n) =
        block.flat
    {
        let place = move |cell: u32| {
            (cell as usize / (n * n), Square::new(cell / n as u32 % n as u32, cell % n as u32))
        };
        (n, 1, width / (n * n), &move |cell| Some(place(cell.column)))
    } else if let Some((n, left)) = margins(&block) {
        let place = move |Square { row, column }| Some(Square::new(row, u32::checked_sub(column, left)?));
        (n, n, 1, &move |cell| {
            place(cell)
                .filter(|square| (square.row.max(square.column) as usize) < n)
                .map(|square| (0, square))
        })
    } else if height >= SMALLEST && width % height == 0 && block.cells.len() >= width {
        let n = height as u32;
        (height, height, width / height, &move |cell| {
            Some(((cell.column / n) as usize, Square::new(cell.row, cell.column % n)))
        })
    } else {
        // One row among words is left to the test for what may be a board.
        if width < 3
            || block.first.has_words && height == 1
            || block.rows.iter().all(|row| row.is_plain)
            || block.may_start_with_a_rule()
        {
            return None;
        }
        let has_a_queen = block.marks.iter().any(|mark| mark.is_queen());
        let is_drawn = (height > 2 || height == 2 && block.cells.len() == 2 && !block.first.has_words)
            && block.filler.is_some_and(|mark| mark.number().is_none())
            && block.cells.len() <= 2 * height;
        let is_doubtful = !has_a_queen && !is_drawn;
        let (first, len, reason) = match block.misfit {
            Some((at, cells)) => {
                (at, at + 1, format!("this row has {cells} squares, but the grid's first has {width}"))
            }
            None => (
                0,
                last(height),
                format!(
                    "this is only part of a board: the grid is {width} squares wide, but ends after {height} row(s)"
                ),
            ),
        };
        return fault(len, Fault::new(reason).doubtful(is_doubtful)).map(|found| Found { first, ..found });
    };
    if block.may_start_with_a_rule()
        && block.rows.get(n - 1..=n).is_some_and(|rows| rows.iter().all(|row| !row.is_plain))
    {
        return None;
    }
    let mut cells = vec![Vec::with_capacity(n); count];
    for (index, square, mark) in block
        .cells
        .iter()
        .filter_map(|&(cell, mark)| place(cell).map(|(index, square)| (index, square, mark)))
    {
        cells[index].push((square, mark));
    }
    let (mut boards, mut marks) = (Vec::with_capacity(count), [Mark::BLANK; 2]);
    for cells in &cells {
        match mark::board(cells, block.filler, n, context.purpose) {
            Ok((board, its_marks)) => {
                boards.push(board);
                marks = its_marks;
            }
            Err(_)
                if n < SMALLEST
                    && (block.first.has_words || block.marks.iter().all(|mark| mark.number().is_some())) =>
            {
                return None;
            }
            Err(error) => return fault(last(rows), error),
        }
    }
    // A few short lines of numbers or dashes are too often something else.
    let is_plainly_a_board = marks[0].is_queen() && (!boards[0].is_empty() || marks[1] == Mark::of('.'))
        || marks[1].is_empty()
            && marks[1].number().is_none()
            && marks[0].is_either()
            && boards[0].queens().len() == n;
    let is_binary =
        n == 3 && marks[0].number() <= Some(1) && (!boards[0].is_empty() || marks[1].number() == Some(0));
    let marks = [marks[0].symbol(), marks[1].symbol(), block.first.cut.symbol()];
    (n >= SMALLEST || !block.first.has_words && (is_plainly_a_board || is_binary))
        .then(|| Found { marks, ..Found::new(last(rows), Ok(BoardText::Boards(boards))) })
}

/// The size of the board in a block, and how many cells stand to its left. On each side there can
/// be a blank outside the border, and a label.
fn margins(block: &Block) -> Option<(usize, u32)> {
    let is_blank = |edge: usize| {
        block.first.cut == Separator::Borders && block.rows.iter().all(|row| row.edges[edge] == Mark::BLANK)
    };
    let is_label = |edge: usize, n: usize| {
        let marks = || block.rows[..n].iter().map(|row| row.edges[edge]);
        let label = |mark: Mark| mark.number().or(mark.symbol().is_ascii_lowercase().then_some(mark.0));
        let steps = || {
            marks()
                .zip(marks().skip(1))
                .map(|(upper, lower)| Some(label(lower)?.wrapping_sub(label(upper)?) as i32))
        };
        // Beside marks that are no numbers, any numbers are a note, such as each queen's column.
        let is_a_note = block.filler.is_some_and(|mark| mark.number().is_none())
            && marks().all(|mark| mark.number().is_some());
        steps().all(|step| step == Some(1))
            || steps().all(|step| step == Some(-1))
            || is_a_note && n >= SMALLEST
    };
    // Most grids have none: on both sides, two of the first three rows end in an empty square.
    let has_filler = |edge: usize| {
        block.rows.iter().take(3).filter(|row| Some(row.edges[edge]) == block.filler).count() > 1
    };
    if block.first.cut != Separator::Borders && has_filler(0) && has_filler(3) {
        return (block.rows.len() >= block.width).then_some((block.width, 0));
    }
    let margin = |[outer, inner]: [usize; 2], n| match is_blank(outer) {
        true => 1 + usize::from(is_label(inner, n)),
        false => usize::from(is_label(outer, n)),
    };
    let mut sizes = block.width.saturating_sub(4).max(2)..=block.width.min(block.rows.len());
    sizes.find_map(|n| {
        let (left, right) = (margin([0, 1], n), margin([3, 2], n));
        (left + right >= block.width - n).then_some((n, left.min(block.width - n) as u32))
    })
}

/// Lines with one mark each: the board for n = 1, or a grid whose empty squares are blank. There the
/// marks' distances from the left show the columns.
fn lone_marks(ahead: &mut dyn Ahead, context: &Context, mark: Mark) -> Option<Found> {
    let (mut indents, mut lens, mut lines) = (Vec::new(), Vec::new(), Vec::<u64>::new());
    while indents.len() < MOST_BLANK_ROWS
        && let Some(phrase) = ahead
            .get(indents.len())
            .filter(|phrase| matches!(phrase.tokens[..], [only] if Mark(only.value) == mark))
        && !matches!(lines[..], [first, second, ..] if phrase.line - lines[lines.len() - 1] > second - first)
    {
        let indent = phrase.text.len() - phrase.text.trim_ascii_start().len();
        indents.push(indent as u32);
        lens.push((!phrase.text.contains(&b'\t')).then_some(phrase.text.len()));
        lines.push(phrase.line);
    }
    let (left, right) =
        (indents.iter().copied().min().unwrap_or(0), indents.iter().copied().max().unwrap_or(0));
    let step = (1..=right - left)
        .rfind(|step| indents.iter().all(|indent| (indent - left) % step == 0))
        .unwrap_or(1);
    let n = ((right - left) / step + 1) as usize;
    // Marks one space apart on lines of any length may only be badly aligned.
    let is_aligned =
        step > 1 || lens.contains(&None) || lens.array_windows().all(|[left, right]| left == right);
    // In a puzzle, the spaces beside a lone queen may be the blank squares of a larger grid.
    let has_blanks =
        context.purpose == Purpose::Puzzle && ahead.get(0)?.text.trim_ascii_end().contains(&b' ');
    let is_one_square = indents.len() <= 1
        && !has_blanks
        && mark.is_queen()
        && context.size().or(context.likely_size).is_none_or(|n| n == 1);
    let (len, board) = if is_one_square {
        (1, Board::from_columns(&[0]).map_err(Fault::from))
    } else if (SMALLEST..=indents.len()).contains(&n) && is_aligned {
        let columns: Vec<_> = indents[..n].iter().map(|indent| (indent - left) / step).collect();
        (n, Board::from_columns(&columns).map_err(Fault::from))
    } else {
        let fault = Fault::new("a queen with no squares around it; mark the empty squares with dots");
        (indents.len().max(1), Err(fault.doubtful(!mark.is_queen())))
    };
    Some(Found {
        marks: [mark.symbol(), ' ', ' '],
        ..Found::new(len, board.map(|board| BoardText::Boards(vec![board])))
    })
}
