//! Reads a checkpoint, or several that were concatenated.

use super::header::{Header, HeaderError, MAGIC, is_truncated_header};
use super::line::{LEGACY_SOURCE, LineCodec, ParsedLine, Record, Source, SourceId};
use crate::common::{Error, Result};
use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Read};
use std::ops::Range;
use std::path::Path;

/// Far above any line that a checkpoint has. It bounds the memory that a foreign file can take.
const MAX_LINE_BYTES: usize = 4096;

/// A header and the lines under it.
pub struct Part {
    pub header: Header,
    pub(super) format: u8,
    /// The header's bytes in the file, without the line terminator.
    pub(super) header_span: Range<u64>,
    pub records: Vec<Record>,
    pub sources: Vec<Source>,
    pub failed_sources: Vec<SourceId>,
    /// The number of records that [`discard_suspect_records`] has removed.
    pub suspect_record_count: usize,
}

/// What a file holds.
#[derive(Default)]
pub struct Contents {
    /// Empty for a file that ends before its first header does.
    pub parts: Vec<Part>,
    /// Lines that fail their checksums, other than truncated ones.
    pub damaged_line_count: usize,
}

impl Contents {
    pub fn read(path: &Path, file: impl Read) -> Result<Contents> {
        let (mut reader, mut parser) = (BufReader::new(file), Parser::default());
        let (mut bytes, mut offset) = (Vec::new(), 0);
        loop {
            let read = reader.by_ref().take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut bytes);
            if read.map_err(|cause| Error::File { path: path.to_owned(), cause })? == 0 {
                return Ok(parser.contents);
            }
            parser
                .parse_line(&bytes, offset)
                .map_err(|error| Error::Refused { path: path.to_owned(), reason: error.to_string() })?;
            offset += bytes.len() as u64;
            bytes.clear();
        }
    }

    pub fn first_header(&self) -> Option<Header> {
        self.parts.first().map(|part| part.header)
    }

    pub fn records(&self) -> impl Iterator<Item = &Record> {
        self.parts.iter().flat_map(|part| &part.records)
    }
}

/// Removes the records whose source has a failure mark for their shard in any of the `files`.
pub fn discard_suspect_records<'a>(files: impl IntoIterator<Item = &'a mut Contents>) {
    let parts: Vec<_> = files.into_iter().flat_map(|contents| &mut contents.parts).collect();
    let failed: BTreeSet<_> =
        parts.iter().flat_map(|part| part.failed_sources.iter().map(|&id| (part.header, id))).collect();
    for part in parts {
        let is_suspect = |record: &mut Record| failed.contains(&(part.header, record.source));
        part.suspect_record_count += part.records.extract_if(.., is_suspect).count();
    }
}

#[derive(Default)]
struct Parser {
    contents: Contents,
    /// The codecs of the first part and of the last, with each one's index.
    codecs: Vec<(usize, LineCodec)>,
}

impl Parser {
    /// `bytes` start at `offset` in the file, and include the line's terminator if it has one.
    fn parse_line(&mut self, bytes: &[u8], offset: u64) -> std::result::Result<(), HeaderError> {
        // What an editor or a copy may do to text makes no difference.
        let text = String::from_utf8_lossy(bytes).trim_matches('\u{feff}').to_lowercase();
        let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
        if line.is_empty() && bytes.len() < MAX_LINE_BYTES || self.add_line(&line) {
            return Ok(());
        }
        let error = match Header::parse(&line) {
            Ok((header, format)) => {
                self.add_part(header, format, offset..offset + bytes.trim_ascii_end().len() as u64);
                return Ok(());
            }
            Err(error) => error,
        };
        // Concatenation joins a header to the previous file's last line if that has no terminator.
        let is_magic = |window: &[u8]| window.eq_ignore_ascii_case(MAGIC.as_bytes());
        if let Some(index @ 1..) = bytes.windows(MAGIC.len()).rposition(is_magic) {
            self.parse_line(&bytes[..index], offset)?;
            return self.parse_line(&bytes[index..], offset + index as u64);
        }
        let is_unterminated = !bytes.ends_with(b"\n") && bytes.len() < MAX_LINE_BYTES;
        match (self.codecs.last(), error) {
            (None, _) if is_unterminated && is_truncated_header(&line) => {}
            (None, error) | (_, error @ HeaderError::UnknownFormat(_)) => return Err(error),
            (Some((index, codec)), _) => {
                let is_damage = !is_unterminated
                    && !is_truncated_header(&line)
                    && codec.is_damage(&line, self.contents.parts[*index].format);
                self.contents.damaged_line_count += usize::from(is_damage);
            }
        }
        Ok(())
    }

    fn add_part(&mut self, header: Header, format: u8, header_span: Range<u64>) {
        self.codecs.truncate(1);
        self.codecs.push((self.contents.parts.len(), LineCodec::new(header)));
        self.contents.parts.push(Part {
            header,
            format,
            header_span,
            records: Vec::new(),
            sources: Vec::new(),
            failed_sources: Vec::new(),
            suspect_record_count: 0,
        });
    }

    /// Returns whether `line` is valid for the last part, or for the first: the writers of formats 1 to 3
    /// resumed a concatenated file by appending the first part's records to its end.
    fn add_line(&mut self, line: &str) -> bool {
        let mut codecs = self.codecs.iter().rev();
        let Some((index, parsed)) = codecs.find_map(|(index, codec)| Some((*index, codec.parse(line)?)))
        else {
            return false;
        };
        let part = &mut self.contents.parts[index];
        match parsed {
            ParsedLine::Record(record, version) => {
                part.records.push(record);
                if let Some(version) = version
                    && !part.sources.iter().any(|known| known.id == LEGACY_SOURCE && known.version == version)
                {
                    part.sources.push(Source {
                        id: LEGACY_SOURCE,
                        version: version.to_owned(),
                        device: None,
                    });
                }
            }
            ParsedLine::Source(source) => part.sources.push(source),
            ParsedLine::Failed(id) => part.failed_sources.push(id),
        }
        true
    }
}
