//! What `queens check` says of each board.

use crate::gallery::drawing;
use core::fmt::NumBuffer;
use queens::{Board, Check, Picture, Square, Verdict};
use std::io::{self, Write};

const MOST_DRAWN: u64 = 3;
const LARGEST_DRAWN: usize = 32;

pub struct Verdicts {
    json: bool,
    quiet: bool,
    one_based: bool,
    failures: u64,
}

impl Verdicts {
    pub fn new(json: bool, quiet: bool, one_based: bool) -> Verdicts {
        Verdicts { json, quiet, one_based, failures: 0 }
    }

    /// Says what a board is, which should have size `n`. Words name squares in the board's own `base`,
    /// and JSON always in the same one.
    pub fn board(
        &mut self,
        output: &mut impl Write,
        line: u64,
        board: &Board,
        check: &Check,
        n: usize,
        base: Option<u32>,
    ) -> io::Result<()> {
        let is_right = check.verdict == Verdict::Solution && board.n() == n;
        self.failures += u64::from(!is_right);
        if self.json {
            return write_json(output, line, board, check, self.one_based.into());
        } else if is_right && self.quiet {
            return Ok(());
        }
        for part in ["line ", line.format_into(&mut NumBuffer::new()), ": "] {
            output.write_all(part.as_bytes())?;
        }
        let base = base.unwrap_or(0).max(self.one_based.into());
        if is_right {
            output.write_all(b"solution\n")
        } else {
            write_faults(output, board, check, n, base, self.failures <= MOST_DRAWN)
        }
    }
}

/// Ends a line with the verdict, and names the faults below it.
pub fn write_faults(
    output: &mut impl Write,
    board: &Board,
    check: &Check,
    n: usize,
    base: u32,
    is_drawn: bool,
) -> io::Result<()> {
    writeln!(output, "{}", check.summary(board, n))?;
    check.faults(base).try_for_each(|fault| writeln!(output, "  {fault}"))?;
    if is_drawn && board.n() <= LARGEST_DRAWN {
        let (lines, _) = drawing(&Picture::new(board).one_based(base == 1), 2).unwrap_or_default();
        writeln!(output, "\n  {}\n", lines.join("\n  "))?;
    }
    Ok(())
}

/// A board can have a hundred million queens, so this builds no JSON value in memory.
fn write_json(output: &mut impl Write, line: u64, board: &Board, check: &Check, base: u32) -> io::Result<()> {
    fn write_squares(output: &mut impl Write, squares: &[Square], base: u32) -> io::Result<()> {
        let (mut rows, mut columns) = (NumBuffer::new(), NumBuffer::new());
        for (index, Square { row, column }) in
            squares.iter().map(|square| square.numbered_from(base)).enumerate()
        {
            let (row, column) = (row.format_into(&mut rows), column.format_into(&mut columns));
            for part in [if index == 0 { "[" } else { ", [" }, row, ", ", column, "]"] {
                output.write_all(part.as_bytes())?;
            }
        }
        Ok(())
    }
    // A partial board need not show its base.
    let stated_base = if base == 1 { r#""base": 1, "# } else { "" };
    write!(output, r#"{{"n": {}, {stated_base}"verdict": "{}", "queens": ["#, board.n(), check.verdict)?;
    write_squares(output, board.queens(), base)?;
    output.write_all(br#"], "attacks": ["#)?;
    for (index, attack) in check.attacks.iter().enumerate() {
        output.write_all(if index == 0 { b"[" } else { b", [" })?;
        write_squares(output, &attack.queens, base)?;
        output.write_all(b"]")?;
    }
    for (key, squares) in [("blocked", &check.blocked), ("dropped", &check.dropped)] {
        if !squares.is_empty() {
            write!(output, r#"], "{key}": ["#)?;
            write_squares(output, squares, base)?;
        }
    }
    writeln!(output, r#"], "attacking_pairs": {}, "line": {line}}}"#, check.attacking_pairs)
}
