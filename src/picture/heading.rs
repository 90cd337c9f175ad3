//! Fits text into a width. SVG breaks no lines, and the font is not known until the file is shown.

/// At least the width of `text` in any usual bold font, in units of the font's size.
pub fn width(text: &str) -> f64 {
    let width = |character: char| match character {
        ' ' | 'f' | 'i' | 'j' | 'l' | 'r' | 't' | 'I' | '.' | ',' | ':' | ';' | '!' | '\'' | '(' | ')' => 0.5,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 1.11,
        'a'..='z' | '0'..='9' => 0.72,
        ..='~' => 0.88,
        ..='\u{1fff}' => 1.11,
        _ => 1.3,
    };
    text.chars().map(width).sum()
}

/// Breaks `text` into lines of at most this [`width`], after a space if it can. Together they are the whole text.
pub fn lines(text: &str, most: f64) -> Vec<String> {
    let (mut lines, mut line, mut used) = (Vec::new(), String::new(), 0.0);
    for word in text.split_inclusive(' ') {
        let pieces: Vec<_> =
            if width(word) <= most { vec![word] } else { word.split_inclusive(|_| true).collect() };
        for piece in pieces {
            if used + width(piece) > most && !line.is_empty() {
                lines.push(std::mem::take(&mut line));
                used = 0.0;
            }
            line += piece;
            used += width(piece);
        }
    }
    lines.push(line);
    lines
}
