//! Numbers in sentences.

/// A number and a noun that takes an s.
pub fn plural(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
