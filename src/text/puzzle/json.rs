//! A puzzle file in JSON: named values, a grid, or a board in another notation.

use super::notation::{check_skipped_line, is_heading, read_notation};
use crate::board::Board;
use crate::common::{Error, Result};
use crate::text::json::{Document, JsonSquare, Member, parse, parse_members};
use crate::text::parameters::{excerpt, make_unknown_name_error};
use crate::text::read::build_grid;
use crate::text::titles::{has_words, is_board_label};
use serde_json::value::RawValue;

/// Bounds the recursion through wrappers such as `{"puzzle": [{...}]}`.
const MAX_WRAPPER_DEPTH: usize = 8;

/// Returns the JSON below the title of `text`, if it starts with brackets and then a string. Other lists,
/// such as `[1, 3, 0, 2]` and `{0: 1}`, are notations with a looser syntax.
pub fn find_document(text: &str) -> Option<Document<'_>> {
    let is_title_line = |line: &&str| !line.trim_start().starts_with(['{', '[']) && is_heading(line);
    let title = text.split_inclusive('\n').take_while(is_title_line);
    let (line_count, offset) = title.fold((0, 0), |(count, offset), line| (count + 1, offset + line.len()));
    let start = text[offset..].trim_start();
    let inside = start.trim_start_matches(|symbol: char| symbol == '[' || symbol.is_whitespace());
    let inside = inside.strip_prefix('{').unwrap_or(inside).trim_start();
    (inside.len() < start.len() && inside.starts_with('"'))
        .then(|| Document { text: &text[offset..], first_line: line_count + 1 })
}

/// Reads `document`, which [`find_document`] found in `text`.
pub fn read_document(text: &str, document: Document, size: Option<usize>, one_based: bool) -> Result<Board> {
    let board = JsonReader { document, size, one_based, depth: 0 }.read_items(&document.parse_values()?)?;
    for (line, title) in (1..document.first_line).zip(text.lines()).filter(|(_, title)| has_words(title)) {
        check_skipped_line(title, true, &board).map_err(|reason| Error::Unreadable { line, reason })?;
    }
    Ok(board)
}

#[derive(Clone, Copy)]
struct JsonReader<'a> {
    document: Document<'a>,
    size: Option<usize>,
    one_based: bool,
    depth: usize,
}

impl JsonReader<'_> {
    /// Reads the elements of an array, or the values of JSON Lines: one board, its rows, or its queens.
    fn read_items(self, items: &[&RawValue]) -> Result<Board> {
        if let Some(squares) = items.iter().map(|item| parse(item)).collect::<Option<Vec<JsonSquare>>>() {
            let pairs: String = squares.iter().map(|at| format!("({},{}) ", at.row.0, at.column.0)).collect();
            return self.read_text(items[0], &pairs);
        } else if let [item] = items
            && item.get().starts_with(['[', '{'])
        {
            return self.read_value(item);
        } else if let Some(board) = self.read_grid(items)? {
            return Ok(board);
        } else if let [first, second, ..] = items
            && first.get().starts_with('{')
        {
            return Err(self.make_second_board_error(second));
        }
        let texts: Vec<_> = items.iter().map(|item| item.get()).collect();
        self.read_text(items[0], &format!("[{}]", texts.join(", ")))
    }

    fn read_value(self, value: &RawValue) -> Result<Board> {
        if self.depth == MAX_WRAPPER_DEPTH {
            return Err(self.make_error(value, format!("the JSON is nested over {MAX_WRAPPER_DEPTH} deep")));
        }
        let inner = JsonReader { depth: self.depth + 1, ..self };
        if let Some(members) = parse_members(value) {
            inner.read_object(value, &members)
        } else if let Some(text) = parse::<String>(value) {
            self.read_text(value, &text.to_lowercase())
        } else if value.get().contains('"')
            && let Some(items) = parse::<Vec<&RawValue>>(value)
        {
            inner.read_items(&items)
        } else {
            self.read_text(value, value.get())
        }
    }

    fn read_object(self, object: &RawValue, members: &[Member]) -> Result<Board> {
        if let Some(board) = self.document.read_named_values(members, self.size, self.one_based)? {
            return Ok(board);
        } else if members.iter().all(|(key, _)| key.parse::<u32>().is_ok()) {
            // A mapping from row to column.
            return self.read_text(object, object.get());
        }
        let (sizes, boards): (Vec<_>, Vec<_>) = members.iter().cloned().partition(|(key, _)| key == "n");
        if let Some((key, value)) = boards.iter().find(|(key, _)| !is_board_label(key)) {
            return Err(make_unknown_name_error(self.document.find_line(value), key));
        } else if let Some((_, second)) = boards.get(1) {
            return Err(self.make_second_board_error(second));
        }
        let mut size = self.size;
        if !sizes.is_empty() {
            size = self.document.read_named_values(&sizes, size, self.one_based)?.map(|board| board.n());
        }
        let (reader, (key, value)) = (JsonReader { size, ..self }, &boards[0]);
        // Fewer than three numbers would not read as a list, so free rows are added.
        if key.starts_with("col")
            && size > Some(2)
            && value.get().matches(',').nth(1).is_none()
            && let Some(columns) = parse::<Vec<&RawValue>>(value)
        {
            let padded: Vec<_> = columns.iter().map(|column| column.get()).chain(["-1"; 3]).take(3).collect();
            return reader.read_text(value, &format!("[{}]", padded.join(", ")));
        }
        reader.read_value(value)
    }

    /// Reads rows that are strings, or arrays of strings. Returns `None` for any other items, and for
    /// strings that hold numbers or squares.
    fn read_grid(self, items: &[&RawValue]) -> Result<Option<Board>> {
        let n = items.len();
        let Some(rows) = items.iter().map(|item| parse_row(item, n)).collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        let has_any =
            |marks: std::ops::RangeInclusive<char>| rows.iter().flatten().any(|mark| marks.contains(mark));
        let ragged_row = rows.iter().position(|row| row.len() != n);
        let other_size = self.size.filter(|&size| size != n);
        if has_any('2'..='9') || has_any('0'..='1') && (ragged_row.is_some() || other_size.is_some()) {
            return Ok(None);
        } else if let Some(index) = ragged_row {
            let reason = format!("this row has length {}, but the grid has {n} rows", rows[index].len());
            return Err(self.make_error(items[index], reason));
        } else if let Some(size) = other_size {
            return Err(
                self.make_error(items[0], format!("this grid has size {n}, but n is given as {size}"))
            );
        }
        build_grid(&rows).map(Some).map_err(|reason| self.make_error(items[0], reason))
    }

    /// Reads `text`, which stands for `value`, so that errors name the line of `value`.
    fn read_text(self, value: &RawValue, text: &str) -> Result<Board> {
        let padding = "\n".repeat(self.document.find_line(value) as usize - 1);
        read_notation(&(padding + text), self.size, self.one_based)
    }

    fn make_second_board_error(self, value: &RawValue) -> Error {
        self.make_error(value, format!("a second board, where one is expected: `{}`", excerpt(value.get())))
    }

    fn make_error(self, value: &RawValue, reason: String) -> Error {
        Error::Unreadable { line: self.document.find_line(value), reason }
    }
}

/// Returns the marks of `".Q.."`, `". Q . ."` or `[".", "Q", ".", "."]`, a row of a grid of size `n`.
fn parse_row(row: &RawValue, n: usize) -> Option<Vec<char>> {
    // Variation selectors only choose a glyph's style.
    let split_marks = |text: &str| -> Vec<_> {
        text.chars().filter(|symbol| !matches!(symbol, '\u{fe0e}' | '\u{fe0f}')).collect()
    };
    if let Some(cells) = parse::<Vec<String>>(row) {
        let parse_cell = |cell: &String| match split_marks(cell.trim())[..] {
            [] => Some(' '),
            [mark] => Some(mark),
            _ => None,
        };
        return cells.iter().map(parse_cell).collect();
    }
    let mut marks = split_marks(&parse::<String>(row)?);
    let is_separator = |symbol: &char| symbol.is_whitespace() || ",;|".contains(*symbol);
    let is_interleaved = marks.len() == 2 * n - 1
        && marks.iter().skip(1).step_by(2).all(|mark| is_separator(mark) && *mark == marks[1]);
    // Spaces in a row of the right length are empty squares.
    if is_interleaved {
        marks = marks.into_iter().step_by(2).collect();
    } else if marks.len() != n {
        marks.retain(|mark| !is_separator(mark));
    }
    Some(marks)
}
