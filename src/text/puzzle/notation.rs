//! A puzzle file in one of the reader's notations, or as named values.

use crate::board::Board;
use crate::common::{Error, Result};
use crate::text::parameters::{self, excerpt, sets_a_constraint};
use crate::text::read::{Purpose, Reader};
use crate::text::titles::{
    gives_a_value, has_words, is_bare, is_title, labels_columns, size_in_title, stated_size, unclear_label,
    unknown_word,
};
use std::borrow::Cow;

/// Reads lower-case `text` that has no comments.
pub fn read_notation(text: &str, size: Option<usize>, one_based: bool) -> Result<Board> {
    check_brackets(text)?;
    let text = &*convert_pasted_table(text);
    let lines = (1..).zip(text.lines());
    let values = lines.clone().skip_while(|(_, line)| is_heading(line));
    let named_values = || match values.clone().next() {
        Some((line, text)) if has_words(text) && !text.contains(['=', ':']) && !text.contains(" be ") => {
            Err(Error::Unreadable { line, reason: not_a_title(text) })
        }
        _ => parameters::read(values.clone(), size, one_based),
    };
    if text.lines().any(|line| !is_bare(line) && sets_a_constraint(line)) {
        return named_values();
    }
    let mut reader = Reader::new(text.as_bytes()).size(size).one_based(one_based).purpose(Purpose::Puzzle);
    let (first_line, board) = match reader.next() {
        Some(found) => found?,
        // A size alone is an empty board.
        None if reader.stated_size().is_some() => return named_values(),
        None => return Err(Error::NoBoard(!reader.stated_counts().is_empty())),
    };
    let mut passed_over = reader.passed_over().to_vec();
    reader.end()?;
    passed_over.extend(reader.passed_over());
    if let Some(reason) = other_size(reader.stated_size(), &board) {
        return Err(Error::Unreadable { line: first_line, reason });
    }
    let row_count = text.lines().filter(|line| !line.is_empty() && has_only_marks(line)).count();
    if row_count > board.n() && text.lines().nth(first_line as usize - 1).is_some_and(has_only_marks) {
        let reason = format!(
            "the grid has {row_count} rows, but its marks make a board of size {}; mark the empty squares with dots",
            board.n()
        );
        return Err(Error::Unreadable { line: first_line, reason });
    }
    for (line, text) in lines {
        let outcome = match line != first_line && passed_over.binary_search(&line).is_ok() {
            true => check_skipped_line(text, line < first_line, &board),
            false if is_bare(text) => Ok(()),
            false => fault_of_used(text, &board).map_or(Ok(()), Err),
        };
        outcome.map_err(|reason| Error::Unreadable { line, reason })?;
    }
    Ok(board)
}

/// Whether `line` has nothing but queens, blocked squares and white space.
fn has_only_marks(line: &str) -> bool {
    line.split_whitespace().all(|cell| matches!(cell, "q" | "\u{265b}" | "\u{2655}" | "#" | "x"))
}

/// Turns a grid that was pasted from a spreadsheet into CSV. The reader takes tabs for white space, and
/// would drop the blank cells between them.
fn convert_pasted_table(text: &str) -> Cow<'_, str> {
    let rows = || text.lines().filter(|line| line.contains('\t'));
    let count_tabs = |row: &str| row.matches('\t').count();
    let tab_count = rows().next().map(count_tabs);
    let is_table = rows().all(|row| has_only_marks(row) && Some(count_tabs(row)) == tab_count)
        && rows().any(|row| !row.trim().is_empty());
    if is_table { text.replace('\t', ",").into() } else { text.into() }
}

/// Whether `line` is blank, a rule, or a title that sets no value.
pub fn is_heading(line: &str) -> bool {
    is_title(line) && !gives_a_value(line) && stated_size(line).is_none()
}

/// Refuses a truncated file, whose remaining squares would otherwise read as a whole puzzle.
fn check_brackets(text: &str) -> Result<()> {
    let (mut depth, mut opening_line) = (0u64, 0);
    for (line, text) in (1..).zip(text.lines()) {
        for byte in text.bytes() {
            match byte {
                b'[' | b'{' | b'(' if depth == 0 => (depth, opening_line) = (1, line),
                b'[' | b'{' | b'(' => depth += 1,
                // An unmatched `)` can end a label, as in `1)`.
                b']' | b'}' if depth == 0 => {
                    return Err(Error::Unreadable { line, reason: "a bracket is never opened".into() });
                }
                b']' | b'}' | b')' => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
    }
    match depth {
        0 => Ok(()),
        _ => Err(Error::Unreadable { line: opening_line, reason: "a bracket is never closed".into() }),
    }
}

/// Fails with the reason if `line`, which adds nothing to `board`, may not be skipped.
pub fn check_skipped_line(line: &str, is_above: bool, board: &Board) -> std::result::Result<(), String> {
    let reason = if let Some(n) = stated_size(line) {
        other_size(Some(n), board)
    } else if labels_columns(line) || line.trim() == board.n().to_string() {
        None
    } else if is_above && is_title(line) && has_words(line) {
        other_size(size_in_title(line, board), board)
    } else {
        Some(not_a_title(line))
    };
    reason.map_or(Ok(()), Err)
}

fn not_a_title(line: &str) -> String {
    format!(
        "cannot read `{}` as part of a puzzle; if it is a title or a comment, start it with #",
        excerpt(line)
    )
}

/// Why a line of the `board` may mean something other than its queens.
fn fault_of_used(line: &str, board: &Board) -> Option<String> {
    let label = unknown_word(line).or_else(|| unclear_label(line, board))?;
    Some(format!("cannot tell what `{}` means here; the names are `queens` and `blocked`", excerpt(label)))
}

fn other_size(stated: Option<usize>, board: &Board) -> Option<String> {
    let n = stated.filter(|&n| n != board.n())?;
    Some(format!("the file says that n is {n}, but its board has size {}", board.n()))
}
