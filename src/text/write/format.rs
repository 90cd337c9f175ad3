//! The ways to write a list of solutions.

/// How solutions are written. Each example is the first solution for n = 4.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Format {
    /// Row and column of each queen: `0,1 1,3 2,0 3,2`
    #[default]
    Pairs,
    /// The column of each row's queen: `1 3 0 2`
    Columns,
    /// A grid of `.` and `Q`, with a blank line between boards
    Board,
    /// An array of columns on each line: `[1, 3, 0, 2]`
    Json,
    /// One array of all boards: `[[".Q..", "...Q", "Q...", "..Q."], ...]`
    Leetcode,
    /// Chess squares, with a1 at the bottom left: `b4 d3 a2 c1`
    Algebraic,
    /// The piece placement of FEN: `1Q2/3Q/Q3/2Q1`
    Fen,
}

/// The text around and between some items.
#[derive(Clone, Copy)]
pub struct Punctuation {
    pub before: &'static str,
    pub between: &'static str,
    pub after: &'static str,
}

impl Punctuation {
    /// Ends the last line of a stopped list. An array stays open, so that it cannot be parsed as the whole list.
    pub fn after_stop(self) -> &'static str {
        if self.after.is_empty() { "" } else { "\n" }
    }
}

impl Format {
    pub(crate) fn list_punctuation(self) -> Punctuation {
        let [before, between, after] = match self {
            Format::Board => ["", "\n", ""],
            Format::Leetcode => ["[", ",\n ", "]\n"],
            _ => ["", "", ""],
        };
        Punctuation { before, between, after }
    }

    /// With `class_sizes`, the text after a solution has a `?` where the size of its class belongs.
    pub(super) fn solution_punctuation(self, class_sizes: bool) -> Punctuation {
        let [before, between, after] = match self {
            Format::Pairs | Format::Columns if class_sizes => ["", " ", "  # class of ?\n"],
            // The reader takes no remark after chess squares.
            Format::Algebraic if class_sizes => ["", " ", "\n# class of ?\n"],
            Format::Board if class_sizes => ["", "\n", "\n# class of ?\n"],
            Format::Json if class_sizes => ["{\"columns\": [", ", ", "], \"class_of\": ?}\n"],
            Format::Fen if class_sizes => ["", "/", "  # class of ?\n"],
            Format::Pairs | Format::Columns | Format::Algebraic => ["", " ", "\n"],
            Format::Board => ["", "\n", "\n"],
            Format::Json => ["[", ", ", "]\n"],
            Format::Leetcode => ["[", ", ", "]"],
            Format::Fen => ["", "/", "\n"],
        };
        Punctuation { before, between, after }
    }

    /// Adds one row of a board to `text`. Numbered rows and columns start at `base`.
    #[inline(always)]
    pub(super) fn push_row(self, text: &mut Vec<u8>, n: usize, row: usize, column: usize, base: usize) {
        let right = n - 1 - column;
        match self {
            Format::Pairs => {
                push_number(text, row + base);
                text.push(b',');
                push_number(text, column + base);
            }
            Format::Columns | Format::Json => push_number(text, column + base),
            Format::Board => {
                text.extend([". ".repeat(column), "Q".into(), " .".repeat(right)].concat().into_bytes())
            }
            Format::Leetcode => {
                text.extend(format!("\"{}Q{}\"", ".".repeat(column), ".".repeat(right)).into_bytes())
            }
            Format::Algebraic => {
                push_file(text, column);
                push_number(text, n - row);
            }
            Format::Fen => {
                let push_gap = |text: &mut Vec<u8>, gap: usize| (gap > 0).then(|| push_number(text, gap));
                push_gap(text, column);
                text.push(b'Q');
                push_gap(text, right);
            }
        }
    }
}

/// Works out eight decimal digits at once, one in each byte of a word. With `itoa`, a huge solution takes 1.6 times as long.
#[inline]
fn push_number(text: &mut Vec<u8>, number: usize) {
    const EIGHT_DIGITS: u64 = 100_000_000;
    let (high, low) = (number as u64 / EIGHT_DIGITS, number as u64 % EIGHT_DIGITS);
    let fours = (low / 10_000) | (low % 10_000) << 32;
    let hundreds = (fours * 10_486) >> 20 & 0x7f_0000_007f;
    let twos = hundreds | (fours - 100 * hundreds) << 16;
    let tens = (twos * 103) >> 10 & 0x000f_000f_000f_000f;
    let digits = tens | (twos - 10 * tens) << 8;
    match high {
        0 => {}
        1..10 => text.push(b'0' + high as u8),
        _ => text.extend(high.to_string().bytes()),
    }
    let zeros = if high == 0 { (digits | 1 << 56).trailing_zeros() as usize / 8 } else { 0 };
    text.extend_from_slice(&((digits | 0x3030_3030_3030_3030) >> (8 * zeros)).to_le_bytes());
    text.truncate(text.len() - zeros);
}

/// After z come aa, ab and so on.
fn push_file(text: &mut Vec<u8>, column: usize) {
    if column >= 26 {
        push_file(text, column / 26 - 1);
    }
    text.push(b'a' + (column % 26) as u8);
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_are_written_as_usual() {
        let mut random = fastrand::Rng::with_seed(1);
        for number in (0..20_000)
            .chain([1_000_000_000])
            .chain((0..100_000).map(|_| random.usize(..1 << 30) >> random.usize(..20)))
        {
            let mut text = Vec::new();
            super::push_number(&mut text, number);
            assert_eq!(text, number.to_string().as_bytes());
        }
    }
}
