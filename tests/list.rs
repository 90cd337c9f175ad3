//! Lists against two plain methods.

mod common;

use common::{options, published};
use queens::{Board, Error, Format, InstructionSet, List, Stop};
use std::collections::BTreeSet;

/// The classroom method: queens on any squares, every pair checked at the end, repeats dropped.
fn classroom(n: usize, queens: &mut Vec<(usize, usize)>, found: &mut BTreeSet<Vec<u8>>) {
    if queens.len() < n {
        for square in (0..n * n).map(|square| (square / n, square % n)) {
            queens.push(square);
            classroom(n, queens, found);
            queens.pop();
        }
        return;
    }
    let peaceful = |a: (usize, usize), b: (usize, usize)| {
        a.0 != b.0 && a.1 != b.1 && a.0.abs_diff(b.0) != a.1.abs_diff(b.1)
    };
    if (0..n).all(|first| (0..first).all(|second| peaceful(queens[first], queens[second]))) {
        let by_row: BTreeSet<_> = queens.iter().collect();
        found.insert(by_row.into_iter().map(|&(_, column)| column as u8).collect());
    }
}

/// The first `limit` solutions, by recursion over the rows.
fn row_by_row(n: usize, limit: usize) -> Vec<Vec<u8>> {
    fn extend(n: usize, limit: usize, columns: &mut Vec<u8>, found: &mut Vec<Vec<u8>>) {
        if columns.len() == n {
            return found.push(columns.clone());
        }
        for column in 0..n as u8 {
            let attacks = |(above, &other): (u8, &u8)| other == column || other.abs_diff(column) == above;
            if found.len() < limit && !(1..).zip(columns.iter().rev()).any(attacks) {
                columns.push(column);
                extend(n, limit, columns, found);
                columns.pop();
            }
        }
    }
    let mut found = Vec::new();
    extend(n, limit, &mut Vec::new(), &mut found);
    found
}

fn listed(list: List) -> Vec<Vec<u8>> {
    list.iter().unwrap().map(|solution| solution.columns().to_vec()).collect()
}

fn written(list: List, format: Format) -> String {
    let mut text = Vec::new();
    list.write(format, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn the_smallest_lists_are_the_classroom_ones() {
    for n in 0..=5 {
        let mut found = BTreeSet::new();
        classroom(n, &mut Vec::new(), &mut found);
        assert_eq!(listed(List::new(n).unwrap()), Vec::from_iter(found), "n = {n}");
    }
}

#[test]
fn lists_equal_plain_recursion_at_every_vector_width() {
    for n in (0..=21).chain([25, 29]) {
        let limit = match n {
            ..=12 => usize::MAX,
            13..=16 => 3000,
            _ => 3,
        };
        let expected = row_by_row(n, limit);
        for set in InstructionSet::available() {
            assert_eq!(
                listed(List::new(n).unwrap().limit(limit as u128).options(options(1, set))),
                expected,
                "n = {n}, {set}"
            );
        }
    }
}

#[test]
fn the_largest_board_starts_with_a_solution() {
    let first = &listed(List::new(32).unwrap().limit(1))[0];
    let lines = |line: fn(usize, usize) -> usize| {
        first.iter().enumerate().map(|(row, &column)| line(row, column.into())).collect::<BTreeSet<_>>().len()
    };
    assert_eq!(
        [
            lines(|_, column| column),
            lines(|row, column| row + column),
            lines(|row, column| 32 + row - column)
        ],
        [32; 3]
    );
}

#[test]
fn unique_lists_have_the_least_of_each_class() {
    for n in 0..=11 {
        let least = |solution: Vec<u8>| {
            let turn = |columns: &Vec<u8>| {
                Some(
                    (0..n as u8)
                        .map(|row| columns.iter().rev().position(|&column| column == row).unwrap() as u8)
                        .collect(),
                )
            };
            let turns = std::iter::successors(Some(solution), turn).take(4);
            turns.flat_map(|turned: Vec<u8>| [turned.iter().rev().copied().collect(), turned]).min().unwrap()
        };
        let expected: BTreeSet<Vec<u8>> = row_by_row(n, usize::MAX).into_iter().map(least).collect();
        assert_eq!(expected.len() as u128, published(n)[1]);
        assert_eq!(listed(List::new(n).unwrap().unique(true)), Vec::from_iter(expected), "n = {n}");
    }
}

#[test]
fn the_text_is_the_same_on_any_number_of_threads() {
    let line = |columns: &Vec<u8>| columns.iter().map(u8::to_string).collect::<Vec<_>>().join(" ") + "\n";
    let all = listed(List::new(13).unwrap());
    assert_eq!(all.len() as u128, published(13)[0]);
    for (threads, limit) in [(1, 100_000), (2, 100_000), (7, 100_000), (3, 0), (3, 1), (3, 20_001)] {
        let list =
            List::new(13).unwrap().limit(limit as u128).options(options(threads, InstructionSet::default()));
        assert!(
            written(list, Format::Columns) == all.iter().take(limit).map(line).collect::<String>(),
            "{threads} threads, limit {limit}"
        );
    }
}

#[test]
fn each_format_is_as_documented() {
    let expected = [
        (Format::Pairs, "0,1 1,3 2,0 3,2\n0,2 1,0 2,3 3,1\n"),
        (Format::Columns, "1 3 0 2\n2 0 3 1\n"),
        (Format::Board, ". Q . .\n. . . Q\nQ . . .\n. . Q .\n\n. . Q .\nQ . . .\n. . . Q\n. Q . .\n"),
        (Format::Json, "[1, 3, 0, 2]\n[2, 0, 3, 1]\n"),
        (
            Format::Leetcode,
            "[[\".Q..\", \"...Q\", \"Q...\", \"..Q.\"],\n [\"..Q.\", \"Q...\", \"...Q\", \".Q..\"]]\n",
        ),
        (Format::Algebraic, "b4 d3 a2 c1\nc4 a3 d2 b1\n"),
        (Format::Fen, "1Q2/3Q/Q3/2Q1\n2Q1/Q3/3Q/1Q2\n"),
    ];
    for (format, text) in expected {
        assert_eq!(written(List::new(4).unwrap(), format), text);
    }
    assert_eq!(written(List::new(4).unwrap().one_based(true).limit(1), Format::Pairs), "1,2 2,4 3,1 4,3\n");
    assert!(written(List::new(29).unwrap().limit(1), Format::Algebraic).contains(" ac"));
}

#[test]
fn leetcode_lists_are_json_at_every_size() {
    for (n, limit, boards) in [(0, 9, 1), (1, 9, 1), (3, 9, 0), (8, 0, 0), (12, 9999, 9999), (29, 2, 2)] {
        let parsed: Vec<Vec<String>> =
            serde_json::from_str(&written(List::new(n).unwrap().limit(limit), Format::Leetcode)).unwrap();
        assert_eq!(parsed.len(), boards);
        assert!(parsed.iter().all(|board| board.len() == n && board.iter().all(|row| row.len() == n)));
    }
}

/// A search without weights finds the same.
#[test]
fn first_solutions_beyond_32_are_the_known_ones() {
    let first = |n, threads| {
        let list = List::new(n).unwrap().limit(1).options(options(threads, InstructionSet::default()));
        written(list, Format::Columns)
    };
    let n_33 = "0 2 4 1 3 8 10 12 14 5 7 24 26 32 30 22 27 25 28 31 29 15 17 11 9 16 6 13 20 18 23 21 19\n";
    assert_eq!([first(33, 1), first(33, 3)], [n_33; 2]);
    assert_eq!(
        first(34, 2),
        "0 2 4 1 3 8 10 12 14 5 17 19 25 27 30 32 26 28 33 31 29 11 9 6 15 18 7 21 13 24 16 23 20 22\n"
    );
}

/// A short list takes the search by prefixes, and a long one the search by rows.
#[test]
fn short_lists_are_the_starts_of_long_ones() {
    for (n, unique) in [(23, false), (24, true), (25, false)] {
        let list = List::new(n).unwrap().unique(unique).class_sizes(unique);
        let [short, long] = [300, 1001].map(|limit| written(list.clone().limit(limit), Format::Json));
        assert!(short.lines().count() == 300 && long.starts_with(&short), "n = {n}");
    }
}

#[test]
fn the_sizes_of_the_classes_add_up_to_all_solutions() {
    for n in 0..=12 {
        let list = List::new(n).unwrap().unique(true).class_sizes(true);
        let sizes: Vec<_> = list.iter().unwrap().map(|solution| solution.class_size()).collect();
        assert_eq!(sizes.iter().map(|&size| u128::from(size)).sum::<u128>(), published(n)[0]);
        for (line, size) in written(list, Format::Json).lines().zip(sizes) {
            let object: serde_json::Value = serde_json::from_str(line).unwrap();
            let columns: Vec<u32> = serde_json::from_value(object["columns"].clone()).unwrap();
            assert_eq!((object["class_of"].clone(), queens::class_size(&columns)), (size.into(), Some(size)));
        }
    }
    let five = List::new(5).unwrap().unique(true).class_sizes(true);
    assert_eq!(written(five.clone(), Format::Columns), "0 2 4 1 3  # class of 8\n1 4 2 0 3  # class of 2\n");
    for format in [Format::Pairs, Format::Board, Format::Json, Format::Algebraic, Format::Fen] {
        let board: Board = written(five.clone().limit(1), format).parse().unwrap();
        assert_eq!(board, Board::from_columns(&[0, 2, 4, 1, 3]).unwrap(), "{format:?}");
    }
    assert!(five.write(Format::Leetcode, Vec::new()).is_err());
}

/// Sets its flag once it has received `line_limit` lines.
struct StoppingOutput {
    text: String,
    line_limit: usize,
    stop: Stop,
}

impl std::io::Write for StoppingOutput {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.text += str::from_utf8(bytes).unwrap();
        if self.text.lines().count() >= self.line_limit {
            self.stop.set();
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// Returns the output of a list that is stopped after `line_limit` lines, and its last frontier.
fn write_until_stopped(list: &List, format: Format, line_limit: usize) -> (String, Vec<u32>) {
    let (stop, mut frontier) = (Stop::new(), Vec::new());
    let mut output = StoppingOutput { text: String::new(), line_limit, stop: stop.clone() };
    let list = list.clone().stop_on(&stop);
    let outcome = list.write_reporting(format, &mut output, |reported| frontier = reported.columns.into());
    assert!(matches!(outcome, Err(Error::Stopped)), "{outcome:?}");
    (output.text, frontier)
}

#[test]
fn stopped_list_has_exactly_the_solutions_before_its_frontier() {
    let constrained = Board::new(18).unwrap().with_queens([(0, 3), (5, 12), (9, 9), (13, 1)]).unwrap();
    // The first two are searched by rows, and the others by lines.
    let lists = [List::new(14), List::new(17), List::new(23).map(|list| list.limit(50))].map(Result::unwrap);
    for list in lists.into_iter().chain([List::of(&constrained).limit(50)]) {
        for (thread_count, line_limit) in [(1, 1), (3, 20)] {
            let list = list.clone().options(options(thread_count, InstructionSet::default()));
            let (text, frontier) = write_until_stopped(&list, Format::Json, line_limit);
            let actual: Vec<Vec<u32>> =
                text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
            let expected: Vec<_> =
                list.columns().unwrap().take_while(|columns| *columns < frontier).collect();
            assert!(actual.len() >= line_limit && actual == expected, "{list:?} at {frontier:?}");
        }
    }
}

#[test]
fn stopped_leetcode_list_ends_its_line_but_not_its_array() {
    for n in [14, 28] {
        let (text, _) = write_until_stopped(&List::new(n).unwrap(), Format::Leetcode, 2);
        assert!(text.ends_with("\"]\n") && serde_json::from_str::<serde_json::Value>(&text).is_err());
    }
}
