//! Phrases that several commands use.

use queens::Error;

/// A number and a noun that takes an s.
pub fn plural(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// An error's message, with the option that would settle it.
pub fn advised(error: &Error) -> String {
    let advice = match error {
        Error::Unclear { setting: "size", .. } | Error::NoBoard(true) => "--size says what n is",
        Error::Unclear { setting: "one_based", .. } => {
            "--one-based reads 0 as a free row, and --size gives a larger board"
        }
        Error::Unclear { setting: "notation", .. } => "--from reads one notation and passes over the rest",
        Error::Unclear { setting: "read_puzzle", .. } => "--board reads such a file as one puzzle",
        _ => return error.to_string(),
    };
    format!("{error}; {advice}")
}
