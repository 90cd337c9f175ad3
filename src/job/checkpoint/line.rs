//! The lines that follow a checkpoint's header.
//!
//! Each line's checksum covers the header's text, so no line is valid for another count or shard. A
//! record of an older format is verified with that format's header, so it survives migration unchanged.

use super::header::Header;
use super::piece_sums::Piece;
use crate::common::Timing;
use crc32fast::Hasher;
use std::time::Duration;

/// No unit comes near this, and sums of such numbers cannot overflow.
const MAX_SUBTOTAL: u128 = 1 << 100;
/// Keeps a source's line far below the reader's limit.
const MAX_DEVICE_NAME_CHARS: usize = 200;

pub type SourceId = u32;
/// The source of all records of formats 1 to 3.
pub const LEGACY_SOURCE: SourceId = 0;

/// A counted piece. Formats 1 and 2 have neither time, and format 3 has no CPU time.
#[derive(Clone, Debug)]
pub struct Record {
    pub piece: Piece,
    pub wall_time: Option<Duration>,
    pub cpu_time: Option<Duration>,
    pub source: SourceId,
}

/// One device in one run of the program. Format 3 names no device.
#[derive(Clone, Debug)]
pub struct Source {
    pub id: SourceId,
    pub version: String,
    pub device: Option<String>,
}

impl Source {
    /// A source of this program, in the form in which it is read back: lower-case ASCII with single spaces.
    pub fn new(id: SourceId, device: &str) -> Source {
        let words = device.split(|character: char| !character.is_ascii_graphic());
        let mut device = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").to_lowercase();
        device.truncate(MAX_DEVICE_NAME_CHARS);
        let device = Some(device.trim_end().to_owned()).filter(|device| !device.is_empty());
        Source { id, version: env!("CARGO_PKG_VERSION").to_lowercase(), device }
    }
}

/// A line of the current format.
#[derive(Clone, Debug)]
pub enum Line {
    Record(Piece, Timing, SourceId),
    Source(Source),
    /// The source's records in this shard must not be used.
    Failed(SourceId),
}

/// A line of any format.
pub enum ParsedLine<'a> {
    /// A record of format 3 has its own version.
    Record(Record, Option<&'a str>),
    Source(Source),
    Failed(SourceId),
}

/// Formats and parses the lines under one header.
pub struct LineCodec {
    header: Header,
    /// The checksum's state after the header's text, for each of [`Header::formats`].
    seeds: [Hasher; 3],
}

impl LineCodec {
    pub fn new(header: Header) -> LineCodec {
        let seeds = header.formats().map(|format| {
            let mut hasher = Hasher::new();
            hasher.update((header.format_body(format) + " ").as_bytes());
            hasher
        });
        LineCodec { header, seeds }
    }

    /// The line with its terminator.
    pub fn format(&self, line: &Line) -> String {
        let body = match line {
            Line::Record(Piece { positions, subtotal }, time, source) => {
                let [wall, cpu] = [time.wall, time.cpu].map(|time| time.as_nanos().div_ceil(1_000_000));
                format!(
                    "{} {} {} {wall} {cpu} {source:08x}",
                    positions.start,
                    positions.end,
                    subtotal.cast_signed()
                )
            }
            Line::Source(Source { id, version, device }) => {
                format!("source {id:08x} {version} {}", device.as_deref().unwrap_or("unknown"))
            }
            Line::Failed(id) => format!("failed {id:08x}"),
        };
        format!("{body} {}\n", self.compute_checksum(&body))
    }

    /// `line` must be normalized: lower case, with single spaces.
    pub fn parse<'a>(&self, line: &'a str) -> Option<ParsedLine<'a>> {
        let (body, checksum) = line.rsplit_once(' ')?;
        if checksum != self.compute_checksum(body) {
            return None;
        }
        let parse_id = |id| SourceId::from_str_radix(id, 16).ok();
        let parse_time = |milliseconds: &str| milliseconds.parse().ok().map(Duration::from_millis);
        match &body.split(' ').collect::<Vec<_>>()[..] {
            ["failed", id] => parse_id(id).map(ParsedLine::Failed),
            ["source", id, version, device @ ..] => Some(ParsedLine::Source(Source {
                id: parse_id(id)?,
                version: (*version).to_owned(),
                device: Some(device.join(" ")),
            })),
            [start, end, subtotal, metadata @ ..] => {
                let (wall_time, cpu_time, source, version) = match *metadata {
                    [] => (None, None, LEGACY_SOURCE, None),
                    [wall, version] => (Some(parse_time(wall)?), None, LEGACY_SOURCE, Some(version)),
                    [wall, cpu, id] => (Some(parse_time(wall)?), Some(parse_time(cpu)?), parse_id(id)?, None),
                    _ => return None,
                };
                let piece = self.parse_piece(start, end, subtotal)?;
                Some(ParsedLine::Record(Record { piece, wall_time, cpu_time, source }, version))
            }
            _ => None,
        }
    }

    /// Whether an invalid `line` under a header of this `format` may be a corrupted record or failure
    /// mark. A truncated record is the normal result of a crash, and a source holds no work.
    pub fn is_damage(&self, line: &str, format: u8) -> bool {
        let is_number =
            |field: &&str| field.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
        let fields: Vec<_> = line.split(' ').collect();
        let number_count = fields.iter().copied().take_while(is_number).count();
        let lacks_fields = match (fields.len(), format) {
            (..=3, _) | (4, 3..) => number_count == fields.len(),
            (5, 3..) | (6, 4..) => number_count >= fields.len() - 1,
            _ => false,
        };
        let has_truncated_checksum = line.rsplit_once(' ').is_some_and(|(body, checksum)| {
            checksum.len() < 8 && self.compute_checksum(body).starts_with(checksum)
        });
        !(lacks_fields || has_truncated_checksum || "source".starts_with(fields[0]))
    }

    fn parse_piece(&self, start: &str, end: &str, subtotal: &str) -> Option<Piece> {
        let (positions, subtotal) = (start.parse().ok()?..end.parse().ok()?, subtotal.parse::<i128>().ok()?);
        let is_possible = !positions.is_empty()
            && positions.end <= self.header.positions()
            && (subtotal >= 0 || self.header.board.is_some())
            && subtotal.unsigned_abs() <= MAX_SUBTOTAL;
        is_possible.then_some(Piece { positions, subtotal: subtotal.cast_unsigned() })
    }

    /// A record's field count gives its format.
    fn compute_checksum(&self, body: &str) -> String {
        let is_record = body.starts_with(|character: char| character.is_ascii_digit());
        let seed_index = match body.split(' ').count() {
            3 if is_record => 0,
            5 if is_record => 1,
            _ => 2,
        };
        let mut hasher = self.seeds[seed_index].clone();
        hasher.update(body.as_bytes());
        format!("{:08x}", hasher.finalize())
    }
}
