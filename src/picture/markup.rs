//! Users' text in SVG and HTML.

/// Text that stays text in XML and HTML. XML has no way to write control characters.
pub fn escaped(text: &str) -> String {
    let escape = |character: char| match character {
        '&' | '<' | '>' | '"' | '\'' => format!("&#{};", u32::from(character)),
        _ if character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}') => " ".into(),
        _ => character.into(),
    };
    text.chars().map(escape).collect()
}
