//! A puzzle's text without what makes no difference to it.

use crate::common::{Error, Result, memory};
use crate::text::read::decoded;
use crate::text::titles::{has_words, is_a_table_row, is_bare};
use std::io::{BufRead, Read};

/// The text in lower case, with one kind of line end, and without comments or colour codes.
pub fn plain_text(input: impl Read) -> Result<String> {
    let (mut input, mut bytes) = (decoded(input), Vec::new());
    loop {
        let more = input.fill_buf().map_err(Error::Input)?;
        // The reader names a zero byte. Here it ends input that could be endless.
        let (len, is_last) = (more.len(), more.is_empty() || more.contains(&0));
        memory::reserve(&mut bytes, len)?;
        bytes.extend_from_slice(more);
        input.consume(len);
        if is_last {
            break;
        }
    }
    bytes.make_ascii_lowercase();
    memory::ensure(bytes.len() as u64)?;
    let mut plain = String::with_capacity(bytes.len() + 1);
    for line in String::from_utf8_lossy(&bytes).lines().flat_map(|line| line.split('\r')) {
        let mut parts = if is_bare(line) { line } else { without_comment(line) }.split('\x1b');
        plain.extend(parts.next());
        plain.extend(parts.flat_map(|part| Some(part.split_once(|end: char| end.is_ascii_alphabetic())?.1)));
        plain.push('\n');
    }
    Ok(plain)
}

/// Removes the comment from `line`. No comment starts within quotes.
fn without_comment(line: &str) -> &str {
    let (mut open_quote, mut is_escaped) = (None, false);
    let starts_comment = |&(index, byte): &(usize, u8)| {
        match (open_quote, byte) {
            (Some(_), _) if std::mem::take(&mut is_escaped) => {}
            (Some(quote), _) if byte == quote => open_quote = None,
            (Some(_), _) => is_escaped = byte == b'\\',
            (None, b'"' | b'\'') => open_quote = Some(byte),
            (None, b'$' | b'%') => return true,
            (None, b'/') => return line[index + 1..].starts_with('/'),
            (None, b'#') => return is_hash_comment(line, index),
            (None, _) => {}
        }
        false
    };
    let line = line.bytes().enumerate().find(starts_comment).map_or(line, |(index, _)| &line[..index]);
    if ["language essence", "```"].iter().any(|start| line.trim_start().starts_with(start)) {
        ""
    } else {
        line
    }
}

/// `#` also marks a blocked square, so the one at `index` starts a comment only before words.
fn is_hash_comment(line: &str, index: usize) -> bool {
    let after = &line[index + 1..];
    let rest = after.split('#').next().unwrap_or_default().trim_start();
    // A spreadsheet writes `#DIV/0!` in a cell whose formula fails.
    let is_error_cell = || !after.starts_with(' ') && rest.contains(['!', '?', '/']) && is_a_table_row(line);
    rest.starts_with(char::is_alphanumeric) && has_words(rest) && !is_error_cell()
}
