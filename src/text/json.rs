//! JSON objects of named values, such as `{"n": 8, "blocked": [[1, 1]]}`.
//!
//! Values stay unparsed until their key gives their type. So no tree is built for a large puzzle, and each
//! error has a line number.

use super::parameters::{self, BLOCKED_LINES, NamedValue, PUZZLE_METADATA, ValueType, is_puzzle_name};
use crate::board::Board;
use crate::common::{Direction, Error, Result, memory};
use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;
use std::fmt;

/// Keys of the command's output that are not constraints. Each group is skipped only in an object that has
/// the key before it: elsewhere, `line` or `weights` could be a constraint.
const REPORT_METADATA: [(&str, &[&str]); 3] = [
    ("proof", &["proof", "line", "nodes", "weights"]),
    ("verdict", &["verdict", "attacks", "attacking_pairs", "dropped", "line"]),
    ("columns", &["class_of"]),
];
/// Upper bound on the memory of the parsed numbers, per byte of their text.
const PARSED_BYTES_PER_TEXT_BYTE: u64 = 8;

/// Whether `key` can occur in an object of named values.
pub fn is_known_key(key: &str) -> bool {
    key == BLOCKED_LINES
        || ValueType::of_name(key).is_some()
        || PUZZLE_METADATA.contains(&key)
        || REPORT_METADATA.iter().any(|(_, keys)| keys.contains(&key))
}

/// Lower-case JSON text, and its position in the input.
#[derive(Clone, Copy)]
pub struct Document<'a> {
    pub text: &'a str,
    pub first_line: u64,
}

/// A key of an object, and its unparsed value.
pub type Member<'a> = (String, &'a RawValue);

/// A square as `[0, 1]` or as `{"row": 0, "column": 1}`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JsonSquare {
    #[serde(alias = "r", alias = "y")]
    pub row: WholeNumber,
    #[serde(alias = "col", alias = "c", alias = "x")]
    pub column: WholeNumber,
}

/// An integer, which a table of floats exports as `3.0`.
#[derive(Deserialize)]
#[serde(try_from = "f64")]
pub struct WholeNumber(pub i64);

impl TryFrom<f64> for WholeNumber {
    type Error = &'static str;

    fn try_from(number: f64) -> std::result::Result<Self, Self::Error> {
        (number.fract() == 0.0).then_some(WholeNumber(number as i64)).ok_or("not a whole number")
    }
}

impl<'a> Document<'a> {
    /// Returns the top-level values. There are several in JSON Lines.
    pub fn parse_values(self) -> Result<Vec<&'a RawValue>> {
        memory::ensure(PARSED_BYTES_PER_TEXT_BYTE * self.text.len() as u64)?;
        let values = serde_json::Deserializer::from_str(self.text.trim_end()).into_iter();
        values.collect::<serde_json::Result<_>>().map_err(|error| {
            let message = error.to_string();
            let cause = message.split(" at line ").next().unwrap_or_default();
            Error::Unreadable {
                line: self.first_line + error.line().saturating_sub(1) as u64,
                reason: format!("invalid JSON at column {}: {cause}", error.column()),
            }
        })
    }

    /// Returns the line on which `value`, a part of this document, starts.
    pub fn find_line(self, value: &RawValue) -> u64 {
        let offset = value.get().as_ptr().addr() - self.text.as_ptr().addr();
        self.first_line + self.text[..offset].matches('\n').count() as u64
    }

    /// Returns the board that `members` describe, or `None` if they hold a board in some other notation.
    pub fn read_named_values(
        self,
        members: &[Member],
        size: Option<usize>,
        one_based: bool,
    ) -> Result<Option<Board>> {
        let has_size = size.is_some() || members.iter().any(|(key, _)| key == "n");
        let is_named = |(key, value): &Member| match key.as_str() {
            "queens" => has_size && is_square_list(value),
            key => is_puzzle_name(key) || ["base", BLOCKED_LINES].contains(&key),
        };
        if !members.iter().all(|(key, _)| key == "n") && !members.iter().any(is_named) {
            return Ok(None);
        }
        let mut named_values = Vec::new();
        for (key, value) in members {
            let mut named_value = NamedValue::new(self.find_line(value), key, &named_values)?;
            named_value.numbers = parse_numbers(&named_value, value)?;
            named_values.push(named_value);
        }
        parameters::build_board(&named_values, size, one_based).map(Some)
    }
}

/// Returns `None` if `value` has another type.
pub fn parse<'a, T: Deserialize<'a>>(value: &'a RawValue) -> Option<T> {
    serde_json::from_str(value.get()).ok()
}

/// Returns the members of `value` apart from metadata, or `None` if it is not an object.
pub fn parse_members(value: &RawValue) -> Option<Vec<Member<'_>>> {
    let mut members = serde_json::Deserializer::from_str(value.get()).deserialize_map(MemberVisitor).ok()?;
    members.iter_mut().filter(|(key, _)| key == "size").for_each(|(key, _)| *key = "n".into());
    let groups = REPORT_METADATA.iter().filter(|(marker, _)| members.iter().any(|(key, _)| key == marker));
    let mut metadata: Vec<_> = groups.flat_map(|(_, keys)| keys.iter().copied()).collect();
    // `answer` is the board itself, unless the object has another.
    let has_board = members.iter().any(|(key, _)| key != "n" && !PUZZLE_METADATA.contains(&key.as_str()));
    metadata.extend(PUZZLE_METADATA.into_iter().filter(|&key| has_board || key != "answer"));
    members.retain(|(key, _)| !metadata.contains(&key.as_str()));
    Some(members)
}

/// Keeps repeated keys, of which a map would silently drop all but the last.
struct MemberVisitor;

impl<'a> Visitor<'a> for MemberVisitor {
    type Value = Vec<Member<'a>>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> std::result::Result<Self::Value, M::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}

/// Whether `value` is meant as a list of squares, rather than as columns or a grid. Its first item decides, so
/// that a faulty square after it is reported as such.
fn is_square_list(value: &RawValue) -> bool {
    value.get().strip_prefix('[').map(str::trim_start).is_some_and(|items| {
        items.starts_with([']', '{'])
            || <[IgnoredAny; 2]>::deserialize(&mut serde_json::Deserializer::from_str(items)).is_ok()
    })
}

fn parse_numbers(named_value: &NamedValue, value: &RawValue) -> Result<Vec<i64>> {
    let numbers = match ValueType::of_name(named_value.name) {
        Some(ValueType::Number) => parse(value).map(|WholeNumber(number)| vec![number]),
        Some(ValueType::Numbers) => {
            parse::<Vec<WholeNumber>>(value).map(|numbers| numbers.iter().map(|number| number.0).collect())
        }
        Some(ValueType::Pairs) => parse::<Vec<JsonSquare>>(value)
            .map(|squares| squares.iter().flat_map(|square| [square.row.0, square.column.0]).collect()),
        None => parse::<Vec<String>>(value)
            .and_then(|names| names.iter().map(|name| parse_line_name(name)).collect::<Option<Vec<_>>>())
            .map(Vec::into_flattened),
    };
    numbers.ok_or_else(|| named_value.make_type_error())
}

/// Converts a name such as `rising 5` to the index of its direction in [`Direction::ALL`], and its number.
fn parse_line_name(name: &str) -> Option<[i64; 2]> {
    let (word, number) = name.split_once(' ')?;
    let is_match = |direction: &Direction| direction.to_string().split(' ').next() == Some(word);
    Some([Direction::ALL.iter().position(is_match)? as i64, number.parse().ok()?])
}
