//! Boards that take a line for each queen: a number on each, or a square on each.

use super::context::{Context, Purpose, extremes};
use super::found::{BoardText, Fault, Found, SMALLEST};
use super::list::{has_column_first, joint, known_label};
use super::numbers::{NumberKind, base_of_all_columns, count_up};
use super::phrase::{Ahead, Phrase};
use super::scan::MOST_TOKENS;
use super::token::{Gap, Token, TokenKind, is_among, words, words_and_others};

/// Lines with words are more often a log, so without a known size no more are held back as one board.
const LONGEST_WORDY: usize = 1 << 12;
/// Two numbers among more marks and quotes than this are cells of a grid, as in `["- 1 -", "1 - #"]`.
const MAX_MARKS_BESIDE_PAIR: usize = 4;

/// The rows, or the columns, that a board has used so far.
#[derive(Clone, Copy, Default)]
struct Used {
    len: u64,
    sum: u64,
    most: u64,
}

impl Used {
    fn add(&mut self, line: u32) {
        *self = Used { len: self.len + 1, sum: self.sum + u64::from(line), most: self.most.max(line.into()) };
    }

    /// Whether they look like each line of a board once, so that `next` must be on another board.
    fn ends_before(&self, next: u32) -> bool {
        let is_full = self.len >= SMALLEST as u64
            && (self.len - 1..=self.len).contains(&self.most)
            && self.sum == self.most * (self.most + 1) / 2;
        is_full && (self.most + 1 - self.len..=self.most).contains(&next.into())
    }
}

/// A column on each line, alone or with the same words each time.
pub fn numbers(ahead: &mut dyn Ahead, context: &Context, is_main: bool) -> Option<Found> {
    let is_wordy = ahead.get(0)?.has_letters;
    // A prompt may stand before the first, so the words are those of the second.
    let only_number = |phrase: &Phrase| match phrase.numbers() {
        [number] if number.kind == NumberKind::Whole && phrase.tokens[number.start as usize].digits < 3 => {
            Some(number.line())
        }
        _ => None,
    };
    let wording = if is_wordy { ahead.get(0).and_then(only_number).and(ahead.get(1))?.wording() } else { 0 };
    let number = |phrase: &Phrase| match phrase.tokens[..] {
        _ if is_wordy => only_number(phrase),
        [number] if number.is_number() && (number.digits == 1 || phrase.text.trim_ascii()[0] != b'0') => {
            Some(number.value)
        }
        _ => None,
    };
    let (mut columns, mut used) = (vec![number(ahead.get(0)?)?], Used::default());
    // A judge's format puts n first.
    let (first, size) = (columns[0] as usize, context.size());
    let could_be_n =
        !is_wordy && context.last_notation.is_none() && size.map_or(first >= SMALLEST, |n| n == first);
    while columns.len() < size.map_or(usize::MAX, |n| n + 2).min(if is_wordy { 100 } else { MOST_TOKENS })
        && let Some(next) = ahead.get(columns.len()).filter(|next| next.wording() == wording).and_then(number)
    {
        used.add(columns[columns.len() - 1]);
        if size.is_none() && used.ends_before(next) && !(could_be_n && first == columns.len()) {
            break;
        }
        columns.push(next);
        // The last two may belong to the next board.
        ahead.forget(if columns.len() > LONGEST_WORDY { columns.len() - 3 } else { 0 });
    }
    let has_n_first = could_be_n && first == columns.len() - 1;
    columns.truncate(size.filter(|_| !has_n_first).unwrap_or(usize::MAX));
    let len = columns.len();
    if has_n_first {
        columns.remove(0);
    }
    // Among words, such numbers are more often scores or steps.
    let is_plausible = !is_wordy
        || base_of_all_columns(&columns).is_some() && !count_up(&columns)
        || is_main && context.usual_size == Some(len);
    let fits = is_plausible && columns.iter().all(|&column| column as usize <= size.unwrap_or(columns.len()));
    let is_long = len > LONGEST_WORDY - 2;
    if !is_long && (len < SMALLEST || !is_main && !(fits && (has_n_first || context.expects(columns.len()))))
    {
        // A few of the main notation's lines are a board that has lost a queen.
        return (len > 1 || is_wordy).then(|| Found::new(len, Err(Fault::part_of_a_board().doubtful(true))));
    }
    Some(Found::new(
        len,
        if has_n_first && size.is_none() && !columns.contains(&(first as u32)) {
            Err(Fault::new(format!("{first} could be n or the first column")).settled_by("size"))
        } else if fits {
            Ok(BoardText::Columns(columns))
        } else {
            Err(Fault::new("this column of numbers is not a board")
                .doubtful(!is_long && context.usual_size.is_none()))
        },
    ))
}

/// One queen's line, such as `0,1`, `Queen 1: row 0, column 1`, `x0 = 1`, `Fila 1, columna b` or `b4`.
struct QueenLine {
    square: [u32; 2],
    is_algebraic: bool,
    /// What stands between the two, and the letters around them.
    joint: u64,
    letters: Vec<u32>,
    /// Whether even a few such lines are plainly squares: `row 1, column 3` or `Queen at (1, 3)`.
    is_plain: bool,
    label: usize,
}

impl QueenLine {
    fn of(phrase: &Phrase) -> Option<QueenLine> {
        let tokens = Some(&phrase.tokens[..]).filter(|tokens| tokens.len() < 200)?;
        let numbers = Some(phrase.numbers())
            .filter(|numbers| numbers.len() <= if phrase.has_letters { 7 } else { 3 })?;
        let last = *numbers.last().filter(|_| {
            numbers.iter().all(|number| matches!(number.kind, NumberKind::Whole | NumberKind::Name))
        })?;
        let is_file = |at: &usize| {
            let is_letter = |at: usize| tokens.get(at).is_some_and(Token::is_letter);
            matches!(tokens[*at].symbol(), Some('a'..='m' | 'o' | 'p'))
                && !(tokens[*at].gap == Gap::NONE && is_letter(at.wrapping_sub(1)))
                && !(is_letter(at + 1) && tokens[at + 1].gap == Gap::NONE)
        };
        let (start, end) = (last.start as usize, last.end as usize);
        let file = (start.saturating_sub(1)..start).find(|at| is_file(at) && last.kind == NumberKind::Name);
        let file = file.or_else(|| (end..tokens.len()).rfind(|&at| tokens[at].is_letter()).filter(is_file));
        let letters = (0..tokens.len())
            .filter(|&at| tokens[at].is_letter() && Some(at) != file)
            .map(|at| tokens[at].value)
            .collect();
        if let Some(file) = file {
            let square = [last.line(), tokens[file].value - u32::from(b'a') + 1];
            let is_plain = tokens.len() == 2 && file < start;
            return Some(QueenLine {
                square,
                is_algebraic: file < start,
                joint: 0,
                letters,
                is_plain,
                label: file.min(start),
            });
        }
        let first = *numbers.iter().nth_back(1)?;
        let (label, between) = (&tokens[..first.start as usize], &tokens[first.end as usize..start]);
        let mut square = [first.line(), last.line()];
        if has_column_first(label, between) {
            square.reverse();
        }
        let is_plain =
            !phrase.has_letters && numbers.len() == 2 && !between.iter().any(|token| token.is('.'))
                || numbers.len() < 4 && words(between).any(|word| is_among(word, &["col*", "row"]))
                || between.is_empty() && label.last().is_some_and(Token::is_opening);
        let joint = joint(tokens, first, last);
        Some(QueenLine { square, is_algebraic: false, joint, letters, is_plain, label: label.len() })
    }
}

pub fn pairs(ahead: &mut dyn Ahead, context: &Context, is_main: bool) -> Option<Found> {
    squares(ahead, context, is_main, false)
}

pub fn algebraic(ahead: &mut dyn Ahead, context: &Context, is_main: bool) -> Option<Found> {
    squares(ahead, context, is_main, true)
}

fn squares(ahead: &mut dyn Ahead, context: &Context, is_main: bool, is_algebraic: bool) -> Option<Found> {
    let first = QueenLine::of(ahead.get(0)?).filter(|place| place.is_algebraic == is_algebraic)?;
    let (mut numbers, mut used, mut letters) = (first.square.to_vec(), [Used::default(); 2], None);
    let is_bare = first.letters.is_empty() && first.is_plain;
    let longest = context.size().unwrap_or(if is_bare { MOST_TOKENS } else { LONGEST_WORDY });
    // In a log the numbers soon outgrow any board, and the rest of it need not be looked at.
    let could_fit = |place: &QueenLine| is_bare || place.square.iter().all(|&line| line as usize <= longest);
    while numbers.len() < 2 * longest.min(MOST_TOKENS / 2)
        && let Some(next) = ahead.get(numbers.len() / 2).and_then(QueenLine::of)
        && (next.joint, next.is_algebraic) == (first.joint, is_algebraic)
        // A prompt may stand before the first.
        && first.letters.ends_with(&next.letters)
        && *letters.get_or_insert(next.letters.len()) == next.letters.len()
        && could_fit(&next)
    {
        (0..2).for_each(|side| used[side].add(numbers[numbers.len() - 2 + side]));
        if context.size().is_none() && (0..2).any(|side| used[side].ends_before(next.square[side])) {
            break;
        }
        numbers.extend(next.square);
        ahead.forget(if is_bare { numbers.len() / 2 - 1 } else { 0 });
    }
    let (len, most) = (numbers.len() / 2, extremes(numbers.iter().copied()).1 as usize);
    let phrase = ahead.get(0)?;
    // A log has such lines too, but a board has one for each row or for each column.
    let has_each_line = |side: usize| {
        base_of_all_columns(&numbers[side..].iter().step_by(2).copied().collect::<Vec<_>>()).is_some()
    };
    let is_whole_board = most <= len
        && (is_bare || (0..2).any(has_each_line))
        && (context.expects(len) && len > 1 || is_main && len >= SMALLEST);
    // For n = 2, `Solution: [0, 1]` must not be taken for a way to say that there is none.
    let is_a_short_list =
        context.size() == Some(2) && first.is_plain && phrase.tokens.iter().any(|token| token.is('['));
    let is_a_few_queens = match context.size().or(context.usual_size) {
        // Beside boards, a lone `8 92` is their size and their number.
        Some(n) if is_bare && len == 1 && !is_main => most <= n,
        _ => is_bare || is_a_short_list || first.is_plain && context.purpose != Purpose::Answers,
    };
    let marks =
        phrase.tokens.iter().filter(|token| matches!(token.kind, TokenKind::Other | TokenKind::Quote));
    let is_grid_text = len == 1 && !phrase.has_letters && marks.count() > MAX_MARKS_BESIDE_PAIR;
    if !is_whole_board && !is_a_few_queens || is_grid_text {
        return Some(Found::new(len, Err(Fault::part_of_a_board().doubtful(true))));
    }
    let is_a_list = len == 1
        && most <= 2
        && context.size().or(context.likely_size).is_none_or(|n| n == 2)
        && (is_bare || is_a_short_list)
        && words_and_others(&phrase.tokens).all(|part| part[0].gap != Gap::COMMA)
        && numbers[0] != numbers[1];
    let shape = match () {
        _ if is_algebraic => BoardText::Algebraic(numbers),
        _ if is_a_list => BoardText::Columns(numbers),
        _ => BoardText::Pairs(numbers),
    };
    let shape = known_label(&phrase.tokens[..first.label], !is_whole_board).map(|()| shape);
    Some(Found { label: first.label, ..Found::new(len, shape) })
}
