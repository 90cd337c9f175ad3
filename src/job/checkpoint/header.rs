//! The header line of a checkpoint, which identifies its count and shard.

use crate::common::Shard;

pub const MAGIC: &str = "queens checkpoint";
/// The format that is written. Format 1 is for empty boards and 2 for all others, format 3 adds a
/// record's wall-clock time and version, and format 4 adds CPU time, sources and failure marks.
pub const CURRENT_FORMAT: u8 = 4;

/// The count and shard that some records belong to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Header {
    pub n: usize,
    pub plan: u32,
    pub units: u64,
    pub shard: Shard,
    /// A checksum of the board, unless it is empty.
    pub board: Option<u32>,
}

#[derive(Debug, thiserror::Error)]
pub enum HeaderError {
    #[error("is not a queens checkpoint")]
    NoMagic,
    #[error("has format {0}, but this program knows only formats 1 to {CURRENT_FORMAT}")]
    UnknownFormat(u8),
    #[error("is a checkpoint whose first line is damaged")]
    Damaged,
}

impl Header {
    /// For an empty board.
    pub fn new(n: usize, plan: u32, units: u64, shard: Shard) -> Header {
        Header { n, plan, units, shard, board: None }
    }

    pub fn positions(&self) -> u64 {
        self.shard.positions(self.units)
    }

    /// Describes the first of `n`, `board`, `plan` and the shard count that differs from `expected`.
    pub fn mismatch(&self, expected: &Header) -> Option<String> {
        if self.n != expected.n {
            Some(format!("is a checkpoint of n = {}, not of n = {}", self.n, expected.n))
        } else if self.board != expected.board {
            Some("is a checkpoint of a board with other queens or blocked squares".into())
        } else if (self.plan, self.units) != (expected.plan, expected.units) {
            Some(format!(
                "holds work of plan {:08x}, which cannot be mixed with plan {:08x}",
                self.plan, expected.plan
            ))
        } else if self.shard.of() != expected.shard.of() {
            Some(format!(
                "is shard {} of its count, which cannot be mixed with shard {}",
                self.shard, expected.shard
            ))
        } else {
            None
        }
    }

    /// The formats that such a header can have, oldest first.
    pub(super) fn formats(&self) -> [u8; 3] {
        [if self.board.is_some() { 2 } else { 1 }, 3, CURRENT_FORMAT]
    }

    /// The line without its checksum.
    pub(super) fn format_body(&self, format: u8) -> String {
        let Header { n, plan, units, shard, board } = *self;
        let board = board.map_or(String::new(), |board| format!(" board={board:08x}"));
        format!("{MAGIC} {format} n={n} plan={plan:08x} units={units} shard={shard}{board}")
    }

    /// The line without its terminator. It has the same length in every format.
    pub(super) fn format_line(&self, format: u8) -> String {
        let body = self.format_body(format);
        format!("{body} {:08x}", crc32fast::hash(body.as_bytes()))
    }

    /// Also returns the format.
    pub(super) fn parse(line: &str) -> Result<(Header, u8), HeaderError> {
        let fields = line.strip_prefix(MAGIC).ok_or(HeaderError::NoMagic)?;
        let format = fields.split_whitespace().next().and_then(|format| format.parse().ok());
        let format = format.ok_or(HeaderError::Damaged)?;
        if !(1..=CURRENT_FORMAT).contains(&format) {
            return Err(HeaderError::UnknownFormat(format));
        }
        let is_exact =
            |header: &Header| header.formats().contains(&format) && header.format_line(format) == line;
        Ok((Header::parse_fields(fields).filter(is_exact).ok_or(HeaderError::Damaged)?, format))
    }

    fn parse_fields(fields: &str) -> Option<Header> {
        let get_value = |key| fields.split(' ').find_map(|field| field.strip_prefix(key)?.strip_prefix('='));
        let parse_hash = |key| u32::from_str_radix(get_value(key)?, 16).ok();
        Some(Header {
            n: get_value("n")?.parse().ok()?,
            plan: parse_hash("plan")?,
            units: get_value("units")?.parse().ok()?,
            shard: get_value("shard")?.parse().ok()?,
            board: parse_hash("board"),
        })
    }
}

/// Whether `line` is a proper prefix of a header. A file with only that is overwritten, so nothing
/// else may match.
pub fn is_truncated_header(line: &str) -> bool {
    let is_value = |value: &str| value.chars().all(|digit| digit.is_ascii_hexdigit() || digit == '/');
    let variants = (1..=CURRENT_FORMAT).flat_map(|format| [(format, false), (format, true)]);
    variants.into_iter().any(|(format, has_board)| {
        let start = format!("{MAGIC} {format} ");
        let Some(fields) = line.strip_prefix(&start) else { return start.starts_with(line) };
        let keys = ["n=", "plan=", "units=", "shard=", "board=", ""];
        let mut keys = keys.into_iter().filter(|&key| has_board || key != "board=");
        fields.split(' ').all(|field| match keys.next() {
            Some("") => field.len() < 8 && is_value(field),
            Some(key) => key.starts_with(field) || field.strip_prefix(key).is_some_and(is_value),
            None => false,
        })
    })
}
