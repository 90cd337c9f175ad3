//! The notations of chess: FEN, and algebraic squares.

use super::context::Context;
use super::found::{BoardText, Fault, Found};
use super::list::known_label;
use super::phrase::Ahead;
use super::token::{Gap, Token};
use crate::board::Board;
use crate::common::Square;

pub fn fen(ahead: &mut dyn Ahead, _: &Context, _: bool) -> Option<Found> {
    let tokens = &ahead.get(0).filter(|phrase| phrase.has_symbols)?.tokens;
    let is_part =
        |token: &Token| matches!(token.symbol(), None | Some('/' | 'q' | 'k' | 'r' | 'b' | 'n' | 'p'));
    let fields = tokens
        .chunk_by(|_, next| next.gap == Gap::NONE)
        .flat_map(|field| field.split(|token| !is_part(token)));
    let mut placements = fields.filter(|part| {
        let ranks = part.split(|token| token.is('/'));
        let n = ranks.clone().count();
        let has_queens = part.iter().any(|token| token.is('q')) && part.iter().any(Token::is_number);
        let is_empty = |rank: &[Token]| matches!(rank, [gap] if gap.is_number() && gap.value as usize == n);
        n > 1
            && (has_queens || n > 3 && ranks.clone().all(is_empty))
            && ranks.clone().all(|rank| !rank.is_empty())
    });
    let first = placements.next()?;
    let boards = [first].into_iter().chain(placements).map(board_of).collect::<Result<_, _>>();
    Some(Found::new(1, boards.map(BoardText::Boards)))
}

fn board_of(placement: &[Token]) -> Result<Board, Fault> {
    let ranks = placement.split(|token| token.is('/'));
    let (n, mut queens) = (ranks.clone().count(), Vec::new());
    for (row, rank) in (0..).zip(ranks) {
        let mut column = 0u32;
        for token in rank {
            match token.symbol() {
                None => {}
                Some('q') => queens.push(Square::new(row, column)),
                Some(piece) => {
                    return Err(Fault::new(format!("this FEN has a piece that is no queen: {piece}")));
                }
            }
            column = column.saturating_add(if token.is_number() { token.value } else { 1 });
        }
        if column as usize != n {
            let rank = n - row as usize;
            return Err(Fault::new(format!("this FEN has {n} ranks, but rank {rank} has {column} squares")));
        }
    }
    Ok(Board::new(n)?.with_queens(queens)?)
}

/// Two squares or more, such as `b4 d3`, `Qb4, Qd3` or `(1, b) (2, d)`, after any label.
pub fn algebraic(ahead: &mut dyn Ahead, _: &Context, _: bool) -> Option<Found> {
    let tokens = &ahead.get(0).filter(|phrase| phrase.has_letters)?.tokens;
    let is_file = |token: &Token| matches!(token.symbol(), Some('a'..='z'));
    // A label ends with a sign, with a word that has no rank, or with the board's number, as in `1.`.
    let ends_a_label = |three: &[Token]| {
        three[1].is_sign()
            || three[0].is_letter()
                && three[1].is_letter()
                && three[1].gap == Gap::NONE
                && three[2].gap != Gap::NONE
    };
    let label = tokens[..tokens.len().min(200)].windows(3).rposition(ends_a_label).map_or(0, |at| at + 2);
    let parts =
        tokens[label..].chunk_by(|token, next| is_file(token) && is_file(next) && next.gap == Gap::NONE);
    let parts = parts.filter(|part| part[0].is_number() || part[0].is_letter());
    let is_numbered = parts.clone().count() % 2 == 1 && parts.clone().next()?[0].is_number();
    let mut parts = parts.skip(is_numbered.into());
    let has_rank_first = parts.clone().next()?[0].is_number();
    // On a board so large as to have the file `qa`, other files stand beside it.
    let skipped = usize::from(parts.clone().step_by(2).all(|file| file.len() > 1 && file[0].is('q')));
    let (mut numbers, mut glued) = (Vec::new(), 0);
    while let Some((first, second)) = parts.next().map(|first| (first, parts.next())) {
        let (file, rank) = if has_rank_first { (second?, first) } else { (&first[skipped..], second?) };
        if file.len() > if has_rank_first { 1 } else { 6 } || !is_file(&file[0]) || !rank[0].is_number() {
            return None;
        }
        numbers.extend([
            rank[0].value,
            file.iter().fold(0, |file, letter| 26 * file + letter.value - u32::from(b'a') + 1),
        ]);
        glued += usize::from(second?[0].gap == Gap::NONE && first.as_ptr_range().end == second?.as_ptr());
    }
    // Names such as `q1,q2,q3,q4` and `n4 k2` are far to the right of their ranks.
    let could_be_names = numbers.chunks(2).all(|square| square[1] as usize > (numbers.len() / 2).max(8));
    let is_alike = 2 * glued == numbers.len() && !has_rank_first
        || glued % (numbers.len() / 2) == 0 && numbers.len() >= 8;
    if numbers.len() < 4
        || !is_alike
        || could_be_names && (label > 0 || numbers.chunks(2).all(|square| square[1] == numbers[1]))
    {
        return None;
    }
    // An escape that was left undecoded, such as `\x1b`, has letters and digits in turn too.
    if tokens[label..].iter().any(|token| token.is('\\')) {
        return None;
    }
    // Some programs count ranks from 0.
    if numbers.iter().step_by(2).min() == Some(&0) {
        numbers.iter_mut().step_by(2).for_each(|rank| *rank += 1);
    }
    // `2b` is no square of chess, so its rows count from the top.
    let shape = if has_rank_first { BoardText::Pairs(numbers) } else { BoardText::Algebraic(numbers) };
    let shape = known_label(&tokens[..label], false).map(|()| shape);
    Some(Found { label, ..Found::new(1, shape) })
}
