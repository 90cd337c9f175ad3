//! The board for n = 1 as the command prints it, which is too small for the other parsers to tell from a statistic.

use super::context::{Context, Purpose};
use super::found::{BoardText, Found};
use super::mark::build_grid;
use super::phrase::{Ahead, Phrase};
use super::token::{Gap, Token, text};

/// The longest line that [`has_class_size`] accepts, in tokens.
const MAX_LINE_TOKENS: usize = 32;

/// Reads a grid under and beside its label, a lone `.`, or a solution with the size of its class.
pub fn read_single_square(ahead: &mut dyn Ahead, context: &Context) -> Option<Found> {
    // It can only be the first board, which spares every later line these tests.
    let phrase = ahead.get(0).filter(|_| context.last_notation.is_none())?;
    let (phrase_count, symbol) = match phrase.tokens[..] {
        [mark] if mark.is('.') && context.purpose != Purpose::Answers => {
            ahead.get(1).is_none().then_some((1, '.'))?
        }
        [column] if is_label(column) => match ahead.get(1)?.tokens[..] {
            [row, mark] if is_label(row) && row.value == column.value && mark.gap == Gap::SPACE => {
                (2, mark.symbol().filter(|symbol| ".q#".contains(*symbol))?)
            }
            _ => return None,
        },
        _ => has_class_size(phrase).then_some((1, 'q'))?,
    };
    let boards = BoardText::Boards(vec![build_grid(&[vec![symbol]]).ok()?]);
    Some(Found { marks: ['q', '.', ' '], ..Found::new(phrase_count, Ok(boards)) })
}

fn is_label(token: Token) -> bool {
    token.digits == 1 && token.value <= 1
}

/// Whether `phrase` is a line of `queens list 1 --unique --class-sizes`.
fn has_class_size(phrase: &Phrase) -> bool {
    let line = if phrase.tokens.len() <= MAX_LINE_TOKENS { text(&phrase.tokens) } else { return false };
    let in_json = || line.strip_prefix(r#" {"columns": ["#)?.strip_suffix(r#"], "class_of": 1}"#);
    let solution = line.strip_suffix(" # class of 1").or_else(in_json);
    solution.is_some_and(|solution| ["0", "1", "0,0", "1,1", "q"].contains(&solution.trim()))
}
