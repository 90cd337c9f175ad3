//! Puts a web page together as one file, with the board and the player that all pages share.
//!
//! `web/builder` compiles this file too, so it imports nothing.

/// A queen on a square of 100 by 100.
pub const QUEEN: &str = "M27 69 17 35 33 55 33 26 44 53 50 22 56 53 67 26 67 55 83 35 73 69Q50 63 27 69Z\
M27 73Q50 67 73 73L72 77 77 84Q50 90 23 84L28 77Z\
M11 31a5 5 0 1 0 10 0a5 5 0 1 0-10 0M28 22a5 5 0 1 0 10 0a5 5 0 1 0-10 0M45 18a5 5 0 1 0 10 0a5 5 0 1 0-10 0\
M62 22a5 5 0 1 0 10 0a5 5 0 1 0-10 0M79 31a5 5 0 1 0 10 0a5 5 0 1 0-10 0";

const STYLES: [&str; 3] =
    [include_str!("theme.css"), include_str!("board.css"), include_str!("../replay/player.css")];

/// Each comes after those that it imports.
const SCRIPTS: [&str; 11] = [
    include_str!("dom.js"),
    include_str!("figures.js"),
    include_str!("board.js"),
    include_str!("../replay/data.js"),
    include_str!("../replay/trace.js"),
    include_str!("../replay/canvas.js"),
    include_str!("../replay/tree.js"),
    include_str!("../replay/search.js"),
    include_str!("../replay/min_conflicts.js"),
    include_str!("../replay/lesson.js"),
    include_str!("../replay/player.js"),
];

/// Fills a `template` with the shared parts, and with a `style` and `scripts` of its own.
pub fn assembled(template: &str, style: &str, scripts: &[&str]) -> String {
    // In one script, the modules need not import each other.
    let lines = SCRIPTS.iter().chain(scripts).flat_map(|script| script.lines());
    let script: Vec<_> = lines.filter(|line| !line.starts_with("import ")).collect();
    template
        .replace("{{player}}", include_str!("../replay/player.html"))
        .replace("{{queen}}", QUEEN)
        .replace("/*style*/", &(STYLES.concat() + style))
        .replace("/*script*/", &script.join("\n"))
}
