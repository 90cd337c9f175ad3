//! A puzzle as named values, as in CSPLib's files: `letting n = 8`, `blocks = [[1, 1], [2, 3]]`.
//!
//! Each name changes the answer, so nothing here is passed over: what is not read is refused.

use super::base::infer_base;
use crate::board::Board;
use crate::common::{Direction, Error, Result, Square, memory};
use std::iter::Peekable;

/// The names that only a puzzle has. Programs also print `n` and `queens` with their answers.
const CONSTRAINTS: [&str; 6] = ["init", "blocked", "blocks", "diags", "sumdiags", "diffdiags"];
/// Names that give the length of a list, each with that list's name.
const LENGTHS: [(&str, &str); 3] = [("numdiags", "diags"), ("numsum", "sumdiags"), ("numdiff", "diffdiags")];

/// What `queens puzzle` writes beside a puzzle in JSON. None of it is a constraint.
pub const PUZZLE_METADATA: [&str; 3] = ["answer", "difficulty", "guesses"];
/// The key under which `queens solve --why` lists lines by name. It occurs only in JSON.
pub const BLOCKED_LINES: &str = "blocked_lines";

/// The type of a name's value.
#[derive(Clone, Copy, PartialEq)]
pub enum ValueType {
    Number,
    Numbers,
    Pairs,
}

impl ValueType {
    /// Returns `None` for an unknown `name`, and for [`BLOCKED_LINES`], whose value is not numeric.
    pub fn of_name(name: &str) -> Option<ValueType> {
        match name {
            "sumdiags" | "diffdiags" | "answer" => Some(ValueType::Numbers),
            _ if name == "queens" || CONSTRAINTS.contains(&name) => Some(ValueType::Pairs),
            "n" | "base" | "difficulty" | "guesses" => Some(ValueType::Number),
            _ => is_puzzle_name(name).then_some(ValueType::Number),
        }
    }
}

/// Whether `name` is that of a list of given queens or blocked squares, or of such a list's length.
pub fn is_puzzle_name(name: &str) -> bool {
    CONSTRAINTS.contains(&name) || LENGTHS.iter().any(|&(length, _)| length == name)
}

/// Whether a line in lower case gives a value to such a name, or to `base`.
pub fn sets_a_constraint(line: &str) -> bool {
    let pieces = pieces(line);
    pieces.clone().zip(pieces.skip(1)).any(
        |pair| matches!(pair, (Lexeme::Name(name), Lexeme::Sign) if name == "base" || is_puzzle_name(name)),
    )
}

/// Reads numbered lines in lower case. `size` stands for an `n` that they lack. `one_based` applies to
/// `queens` and `blocked`, unless a `base` is given; CSPLib's names each have a base of their own.
pub fn read<'a>(
    lines: impl Iterator<Item = (u64, &'a str)>,
    size: Option<usize>,
    one_based: bool,
) -> Result<Board> {
    let lexemes = lines.flat_map(|(line, text)| pieces(text).map(move |piece| (line, piece)));
    build_board(&entries(lexemes.peekable())?, size, one_based)
}

/// Builds the board that `entries` describe. `size` and `one_based` are as for [`read`].
pub fn build_board(entries: &[NamedValue], size: Option<usize>, one_based: bool) -> Result<Board> {
    let find = |name: &str| entries.iter().find(|entry| entry.name == name);
    for (length, list) in LENGTHS {
        let found = find(list).map_or(0, |entry| entry.numbers.len() / if list == "diags" { 2 } else { 1 });
        if let Some(entry) = find(length).filter(|entry| entry.numbers[0] != found as i64) {
            return Err(entry.error(format!("is {}, but `{list}` has {found}", entry.numbers[0])));
        }
    }
    let n = match (find("n"), size) {
        (Some(entry), Some(size)) if entry.numbers[0] != size as i64 => {
            return Err(entry.error(format!("is {} here, but is also given as {size}", entry.numbers[0])));
        }
        (Some(entry), _) => entry.numbers[0].try_into().map_err(|_| entry.error("is negative"))?,
        (None, Some(size)) => size,
        (None, None) => {
            let line = entries.first().map_or(1, |entry| entry.line);
            let reason = "this file does not say what n is".into();
            return Err(Error::Unclear { line, text: String::new(), reason, setting: "size" });
        }
    };
    let has_constraints =
        entries.iter().any(|entry| is_puzzle_name(entry.name) || entry.name == BLOCKED_LINES);
    let one_based = match (find("base"), find("queens")) {
        (Some(entry), _) => entry.within(entry.numbers[0], 0, 1)? == 1,
        // Queens alone follow the rule for any other list of pairs.
        (None, Some(queens)) if !has_constraints => queens.infer_base(n).map_or(one_based, |base| base == 1),
        (None, _) => one_based,
    };
    entries.iter().try_fold(Board::new(n)?, |board, entry| entry.add_to(board, one_based))
}

#[derive(Clone, Copy, PartialEq)]
enum Lexeme<'a> {
    Name(&'a str),
    Number(i64),
    /// `=`, `:` or `be`.
    Sign,
    Open,
    Close,
    /// MiniZinc writes `|` between pairs.
    Bar,
    Other(&'a str),
}

/// Cuts a line into pieces. Commas, semicolons and quotes only separate them.
fn pieces(mut text: &str) -> impl Iterator<Item = Lexeme<'_>> + Clone {
    let is_in_word = |symbol: char| symbol.is_alphanumeric() || "_-−.".contains(symbol);
    std::iter::from_fn(move || {
        text = text.trim_start_matches(|symbol: char| symbol.is_whitespace() || ",;\"'".contains(symbol));
        let first = text.chars().next()?;
        let len = text.find(|symbol| !is_in_word(symbol)).unwrap_or(text.len()).max(first.len_utf8());
        let word;
        (word, text) = text.split_at(len);
        Some(match word {
            "=" | ":" | "be" => Lexeme::Sign,
            "[" | "(" | "{" => Lexeme::Open,
            "]" | ")" | "}" => Lexeme::Close,
            "|" => Lexeme::Bar,
            _ if first.is_alphabetic() => Lexeme::Name(word),
            _ if first == '−' => word.replace('−', "-").parse().map_or(Lexeme::Other(word), Lexeme::Number),
            _ => word.parse().map_or(Lexeme::Other(word), Lexeme::Number),
        })
    })
}

/// A name and its value.
pub struct NamedValue<'a> {
    line: u64,
    pub name: &'a str,
    /// A list of pairs is flat here: row, column, row, column.
    pub numbers: Vec<i64>,
}

pub fn make_unknown_name_error(line: u64, name: &str) -> Error {
    let (name, constraints) = (excerpt(name), CONSTRAINTS.join(", "));
    Error::Unreadable {
        line,
        reason: format!("`{name}` is none of a puzzle's names: n, queens, {constraints}"),
    }
}

fn entries<'a>(mut pieces: Peekable<impl Iterator<Item = (u64, Lexeme<'a>)>>) -> Result<Vec<NamedValue<'a>>> {
    let mut entries: Vec<NamedValue> = Vec::new();
    while let Some((line, piece)) = pieces.next() {
        let name = match piece {
            // The braces around a Python dict.
            Lexeme::Name("letting") | Lexeme::Open | Lexeme::Close => continue,
            Lexeme::Name(name) => name,
            _ => {
                return Err(Error::Unreadable {
                    line,
                    reason: "this should start with a name, as in n = 8".into(),
                });
            }
        };
        let mut entry = NamedValue::new(line, name, &entries)?;
        if pieces.next().is_none_or(|(_, piece)| piece != Lexeme::Sign) {
            return Err(entry.error("has no = after it"));
        }
        if name != "difficulty" || pieces.next_if(|(_, level)| matches!(level, Lexeme::Name(_))).is_none() {
            entry.read_value(&mut pieces)?;
        }
        entries.push(entry);
    }
    Ok(entries)
}

impl<'a> NamedValue<'a> {
    /// Creates an entry with no value yet. Fails if `name` is unknown, or among the `earlier` entries.
    pub fn new(line: u64, name: &'a str, earlier: &[NamedValue]) -> Result<Self> {
        let entry = NamedValue { line, name, numbers: Vec::new() };
        if ValueType::of_name(name).is_none() && name != BLOCKED_LINES {
            Err(make_unknown_name_error(line, name))
        } else if earlier.iter().any(|earlier| earlier.name == name) {
            Err(entry.error("is given twice"))
        } else {
            Ok(entry)
        }
    }

    pub fn make_type_error(&self) -> Error {
        self.error(match ValueType::of_name(self.name) {
            Some(ValueType::Pairs) => "must be a list of pairs, such as [[1, 1], [2, 0]]",
            Some(ValueType::Numbers) => "must be a list of whole numbers, such as [4, 7]",
            Some(ValueType::Number) => "must be a whole number",
            None => r#"must be a JSON array of line names, such as ["row 2", "rising 5"]"#,
        })
    }

    fn infer_base(&self, n: usize) -> Option<u32> {
        let [min, max] = [self.numbers.iter().min()?, self.numbers.iter().max()?];
        infer_base((*min).try_into().ok()?, (*max).try_into().ok()?, n)
    }

    fn read_value(&mut self, pieces: &mut impl Iterator<Item = (u64, Lexeme<'a>)>) -> Result<()> {
        let value_type = ValueType::of_name(self.name).ok_or_else(|| self.make_type_error())?;
        let (is_list, is_pairs) = (value_type != ValueType::Number, value_type == ValueType::Pairs);
        let (mut depth, mut in_a_row) = (0, 0);
        for (line, piece) in pieces {
            match piece {
                Lexeme::Number(number) if is_list == (depth > 0) => {
                    memory::reserve(&mut self.numbers, 1)?;
                    self.numbers.push(number);
                    in_a_row += 1;
                }
                Lexeme::Open | Lexeme::Close | Lexeme::Bar
                    if is_list
                        && (depth > 0 || piece == Lexeme::Open)
                        && (!is_pairs || matches!(in_a_row, 0 | 2)) =>
                {
                    depth += i32::from(piece == Lexeme::Open) - i32::from(piece == Lexeme::Close);
                    in_a_row = 0;
                    if !is_pairs && depth > 1 {
                        return Err(self.make_type_error());
                    }
                }
                _ => {
                    self.line = line;
                    return Err(self.make_type_error());
                }
            }
            if depth == 0 {
                return Ok(());
            }
        }
        Err(if depth > 0 { self.error("has a bracket that is never closed") } else { self.make_type_error() })
    }

    fn add_to(&self, board: Board, one_based: bool) -> Result<Board> {
        let (n, base) = (board.n() as i64, i64::from(one_based));
        match self.name {
            "queens" => board.with_queens(self.squares(base, n)?),
            "init" => board.with_queens(self.squares(0, n)?),
            "blocked" => board.with_blocked(self.squares(base, n)?),
            "blocks" => board.with_blocked(self.squares(1, n)?),
            "diags" => self.numbers.chunks(2).try_fold(board, |board, pair| {
                let along = match pair[1] {
                    0 => Direction::Falling,
                    1 => Direction::Rising,
                    _ => return Err(self.error("has a pair that does not end in 0 or 1")),
                };
                board.with_blocked_line(along, self.within(pair[0], 0, 2 * n - 2)?)
            }),
            "sumdiags" => self.numbers.iter().try_fold(board, |board, &sum| {
                board.with_blocked_line(Direction::Rising, self.within(sum, 0, 2 * n - 2)?)
            }),
            // These are column - row, and a falling diagonal's number is row - column + n - 1.
            "diffdiags" => self.numbers.iter().try_fold(board, |board, &difference| {
                let from_the_left = self.within(difference, 1 - n, n - 1)?;
                board.with_blocked_line(Direction::Falling, (2 * n - 2) as usize - from_the_left)
            }),
            BLOCKED_LINES => self.numbers.chunks(2).try_fold(board, |board, pair| {
                let direction = Direction::ALL[pair[0] as usize];
                // The number of the first line, from rows and columns that start at `base`.
                let first = base * [1, 1, 2, 0][direction as usize];
                let last = first + direction.lines(n as usize) as i64 - 1;
                board.with_blocked_line(direction, self.within(pair[1], first, last)?)
            }),
            _ => Ok(board),
        }
    }

    fn squares(&self, base: i64, n: i64) -> Result<impl Iterator<Item = Square>> {
        self.numbers.iter().try_for_each(|&number| self.within(number, base, base + n - 1).map(drop))?;
        Ok(self
            .numbers
            .chunks(2)
            .map(move |pair| Square::new((pair[0] - base) as u32, (pair[1] - base) as u32)))
    }

    /// How far `number` is above the `least` that it may be.
    fn within(&self, number: i64, least: i64, most: i64) -> Result<usize> {
        let above = (least..=most).contains(&number).then(|| (number - least) as usize);
        above.ok_or_else(|| self.error(format!("has {number}, but its numbers go from {least} to {most}")))
    }

    fn error(&self, reason: impl std::fmt::Display) -> Error {
        Error::Unreadable { line: self.line, reason: format!("`{}` {reason}", excerpt(self.name)) }
    }
}

/// The start of some text, for a message of one line. Nothing in it can act on a terminal.
pub fn excerpt(text: &str) -> String {
    let mut symbols = text.trim().chars().map(|symbol| if symbol.is_control() { ' ' } else { symbol });
    let start: String = symbols.by_ref().take(72).collect();
    if symbols.next().is_some() { start + "..." } else { start }
}
