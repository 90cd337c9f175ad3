//! Tells titles, labels and values apart in a puzzle's file. All lines here are in lower case.

use crate::board::Board;
use crate::deduce::Difficulty;

/// The words of the notations, and those that can only introduce given queens.
const BOARD_WORDS: &str = "answer array at be board col cols column columns false fen given grid in initial is \
    letting nil none null on placed placement point position positions puzzle qs queen queens row rows size sol \
    solution start true";
/// The only words that a title may have. Any other could state a rule, as in "keep the corners empty".
/// The names of the difficulty levels are allowed too.
const TITLE_WORDS: &str = "a an answer assignment be board by challenge chess chessboard completion eight example \
    exercise for four homework instance letting level my number of problem puzzle queen queens sample size task \
    test the";
/// The most letters that name a column in algebraic notation.
const LONGEST_FILE: usize = 6;
const LONGEST_TITLE: usize = 1000;

/// Whether a line has nothing but numbers, dots and Qs. Such a line can be huge, and needs no closer look.
pub fn is_bare(line: &str) -> bool {
    // With no early exit, the loop runs on vectors.
    line.bytes().fold(true, |is_bare, byte| {
        is_bare & matches!(byte, b'0'..=b'9' | b' ' | b',' | b'-' | b'.' | b'q' | b'[' | b']')
    })
}

/// Each run of letters, and whether a digit follows it.
fn words(line: &str) -> impl Iterator<Item = (&str, bool)> {
    let is_letter = |symbol: char| symbol.is_alphabetic() && !symbol.is_numeric();
    line.split_inclusive(move |symbol| !is_letter(symbol))
        .map(move |part| {
            (part.trim_end_matches(|end| !is_letter(end)), part.ends_with(|end: char| end.is_ascii_digit()))
        })
        .filter(|(word, _)| !word.is_empty())
}

/// Whether letters are rather the marks of a grid or of FEN, as in `xqxx`, or a name such as `x`.
fn are_marks(word: &str) -> bool {
    word.chars().count() == 1 || word.chars().all(|letter| "qkxo".contains(letter))
}

pub fn has_words(line: &str) -> bool {
    words(line).any(|(word, _)| !are_marks(word))
}

fn suits_a_title(word: &str) -> bool {
    let levels = Difficulty::ALL.map(Difficulty::name);
    word.len() == 1 || TITLE_WORDS.split_whitespace().chain(levels).any(|known| known == word)
}

fn is_board_word(word: &str) -> bool {
    BOARD_WORDS.split_whitespace().any(|known| known == word)
}

/// Whether a JSON `key`, such as `grid` or `given_queens`, can only label a board.
pub fn is_board_label(key: &str) -> bool {
    key.split(['_', ' ', '-']).all(is_board_word)
}

pub fn unknown_word(line: &str) -> Option<&str> {
    let is_square =
        |word: &str, has_rank| has_rank && word.len() <= LONGEST_FILE && !word.starts_with("block");
    words(line)
        .find(|&(word, has_rank)| !are_marks(word) && !is_square(word, has_rank) && !is_board_word(word))
        .map(|(word, _)| word)
}

/// Whether a line has only the words of a title, and names no square. A blank line or a rule passes too.
pub fn is_title(line: &str) -> bool {
    if line.len() > LONGEST_TITLE {
        return false;
    }
    let has_a_digit = |part: &str| part.contains(|symbol: char| symbol.is_ascii_digit());
    // Dates and times are one number each.
    let parts: Vec<_> = line.split([' ', '\t', ',', ';']).filter(|part| !part.is_empty()).collect();
    let is_number = |part: &str| has_a_digit(part) && !part.contains(char::is_alphabetic);
    let is_date = |part: &str| part.contains(['-', '/', ':', '.']);
    let has_a_pair = parts.windows(2).any(|pair| pair.iter().all(|part| is_number(part) && !is_date(part)));
    let is_drawn =
        !has_words(line) && line.contains(|symbol: char| symbol.is_alphanumeric() || ".#".contains(symbol));
    let names_a_square =
        |(word, has_rank): (&str, bool)| has_rank && matches!(word.as_bytes(), [b'a'..=b'h']);
    !has_a_pair
        && !is_a_table_row(line)
        && !is_drawn
        && !line.contains('[')
        && !words(line).any(|word| !suits_a_title(word.0) || names_a_square(word))
        && (!gives_a_value(line) || words(line).any(|(word, _)| ["n", "size"].contains(&word)))
}

/// Whether a line has cells and one of them is a number, as a pair with a bad cell does: `NaN,3`.
pub fn is_a_table_row(line: &str) -> bool {
    let separators = [',', ';', '\t'];
    line.trim().contains(separators) && line.split(separators).any(|cell| cell.trim().parse::<u32>().is_ok())
}

/// As in `rooks = 2`, `rooks: 2` or `"torus": true`, but not in `=== Puzzle: easy ===`.
pub fn gives_a_value(line: &str) -> bool {
    let starts_with_a_digit =
        |rest: &str| rest.trim_start().starts_with(|first: char| first.is_ascii_digit());
    line.contains('=') && !line.contains("==")
        || line.contains("letting")
        || line.contains("\":")
        || line.split_once(':').is_some_and(|(name, rest)| {
            has_words(name) && !name.ends_with(char::is_numeric) && starts_with_a_digit(rest)
        })
}

/// As in `n = 8` or `size: 8`.
pub fn stated_size(line: &str) -> Option<usize> {
    let mut names =
        words(line).map(|(word, _)| word).filter(|word| !["letting", "be", "board"].contains(word));
    let is_named = matches!((names.next(), names.next()), (Some("n" | "size"), None));
    line.trim_matches(|symbol: char| !symbol.is_ascii_digit()).parse().ok().filter(|_| is_named)
}

/// As in `8 queens`, unless that is how many are given.
pub fn size_in_title(line: &str, board: &Board) -> Option<usize> {
    let before = line.split_once("queens")?.0.trim_end_matches([' ', '-']);
    let number = before.rsplit(|symbol: char| !symbol.is_ascii_digit()).next()?.parse().ok();
    number.filter(|&number| number != board.queens().len())
}

/// A letter or a sign that could turn squares into blocked ones, as in `x: 1,1` or `#1,1`.
pub fn unclear_label<'a>(line: &'a str, board: &Board) -> Option<&'a str> {
    let name = line.split_once(['=', ':']).map(|(name, _)| name.trim());
    let is_a_letter =
        |name: &&str| matches!(name.as_bytes(), [letter @ b'a'..=b'z'] if !b"nq".contains(letter));
    let is_a_rule = line.trim().bytes().all(|mark| mark == b'#');
    let sign = line.matches(['#', '!', '¬']).next().filter(|_| board.blocked().is_empty() && !is_a_rule);
    name.filter(is_a_letter)
        .filter(|_| line.contains(','))
        .or(sign)
        .filter(|_| board.queens().len() < board.n())
}

/// As `a b c d` does under a grid, and `row,column` above pairs.
pub fn labels_columns(line: &str) -> bool {
    let words: Vec<_> = words(line).map(|(word, _)| word).collect();
    let is_alphabet =
        words.len() > 1 && words.concat().bytes().zip(b'a'..=b'z').all(|(found, wanted)| found == wanted);
    !line.contains(|symbol: char| symbol.is_ascii_digit())
        && (is_alphabet || matches!(words[..], ["row", "col" | "column"]))
}

/// Whether a line that is no board has words that a title or a size does not.
pub fn may_be_a_rule(line: &str) -> bool {
    has_words(line) && !is_title(line) && stated_size(line).is_none() && !labels_columns(line)
}
