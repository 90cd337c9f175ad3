//! Every board that a command prints, in any format and base, is read back by every reader.

use crate::common::{feed, queens, run};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use queens::{Board, Difficulty, Direction, Grading, List, Puzzles, Reader, Scope, Solve};

const FORMATS: [&str; 7] = ["pairs", "columns", "board", "json", "leetcode", "algebraic", "fen"];
const BASES: [&str; 2] = ["", "--one-based"];

fn get_stdout(arguments: &str) -> String {
    run(&mut queens(arguments)).success()
}

/// Asserts that the reader of `draw` and `parse`, and for one board that of `--board`, return `expected`.
#[track_caller]
fn assert_reads_back(text: &str, size: Option<usize>, expected: &[Board]) {
    let mut reader = Reader::new(text.as_bytes()).size(size);
    let boards: Result<Vec<_>, _> = reader.by_ref().map(|entry| entry.map(|(_, board)| board)).collect();
    assert_eq!(boards.as_deref().map_err(ToString::to_string), Ok(expected), "{text}");
    assert_eq!(reader.possible_rule(), None, "{text}");
    if let [expected] = expected {
        let puzzle = Board::read_puzzle(text.as_bytes(), size, false);
        assert_eq!(puzzle.as_ref().map_err(ToString::to_string), Ok(expected), "{text}");
    }
}

#[track_caller]
fn assert_passes_check(text: &str, size: Option<usize>, scope: Scope, board_count: usize) {
    let report = Grading::new(scope).size(size).run(text.as_bytes()).unwrap();
    assert_eq!((report.grade(), report.boards()), ("pass", board_count as u64), "{text}{report:?}");
}

/// A lone number is a count unless the size says otherwise.
fn get_required_size(n: usize, format: &str) -> Option<usize> {
    (n == 1 && format == "columns").then_some(1)
}

/// Returns a board with random queens and blocked squares in reading order, and its JSON.
fn make_random_board(n: usize, random: &mut fastrand::Rng) -> (Board, String) {
    let mut squares: Vec<_> =
        (0..n as u32).flat_map(|row| (0..n as u32).map(move |column| (row, column))).collect();
    random.shuffle(&mut squares);
    let (queens, rest) = squares.split_at_mut(random.usize(..=n));
    let blocked_count = random.usize(..=rest.len().min(n));
    let blocked = &mut rest[..blocked_count];
    queens.sort_unstable();
    blocked.sort_unstable();
    let text = serde_json::json!({ "n": n, "base": 0, "queens": queens, "blocked": blocked }).to_string();
    (
        Board::new(n).unwrap().with_queens(queens.to_vec()).unwrap().with_blocked(blocked.to_vec()).unwrap(),
        text,
    )
}

#[test]
fn puzzle_of_each_difficulty_pipes_into_solve() {
    for difficulty in Difficulty::ALL {
        let (puzzles, _) = Puzzles::new(12).unwrap().seed(1).difficulty(difficulty).make().unwrap();
        let text = get_stdout(&format!("puzzle 12 --seed 1 --difficulty {difficulty}"));
        assert_eq!(
            feed("solve --board - --format json", &text).success(),
            format!("{:?}\n", puzzles[0].answer)
        );
    }
}

#[test]
fn smallest_boards_read_back() {
    let (empty, solved) = (Board::new(1).unwrap(), Board::from_columns(&[0]).unwrap());
    for base in BASES {
        for format in ["board", "grid", "json"] {
            let text = get_stdout(&format!("puzzle 1 --seed 1 --format {format} {base}"));
            assert_reads_back(&text, None, std::slice::from_ref(&empty));
        }
        let text = get_stdout(&format!("puzzle 1 --seed 1 --answers {base}"));
        assert_reads_back(&text, None, std::slice::from_ref(&solved));
        check_solution_formats(1, 0, base);
        check_list_formats(1, true, base);
    }
}

fn check_solution_formats(n: usize, seed: u64, base: &str) {
    let empty = Board::new(n).unwrap();
    let expected = empty.filled(Solve::new(&empty).seed(seed).run().unwrap().unwrap()).unwrap();
    for format in FORMATS {
        let text = get_stdout(&format!("solve {n} --seed {seed} --format {format} {base}"));
        assert_reads_back(&text, get_required_size(n, format), std::slice::from_ref(&expected));
        assert_passes_check(&text, get_required_size(n, format), Scope::Each, 1);
    }
}

fn check_list_formats(n: usize, is_unique: bool, base: &str) {
    let expected: Vec<_> = List::new(n).unwrap().unique(is_unique).iter().unwrap().map(Board::from).collect();
    for format in FORMATS {
        let (options, scope) = match (is_unique, format) {
            (false, _) => ("", Scope::All),
            (true, "leetcode") => ("--unique", Scope::Unique),
            (true, _) => ("--unique --class-sizes", Scope::Unique),
        };
        let text = get_stdout(&format!("list {n} --format {format} {options} {base}"));
        assert_reads_back(&text, get_required_size(n, format), &expected);
        assert_passes_check(&text, get_required_size(n, format), scope, expected.len());
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn solve_output_reads_back(n in prop_oneof![4..13usize, 13..500usize], seed: u64, base in select(&BASES)) {
        check_solution_formats(n, seed, base);
    }

    #[test]
    fn list_output_reads_back(n in 4..9usize, is_unique: bool, base in select(&BASES)) {
        check_list_formats(n, is_unique, base);
        let expected: Vec<_> = List::new(n)?.iter()?.map(Board::from).collect();
        let text = get_stdout(&format!("{n} {base}"));
        assert_reads_back(&text, None, &expected);
        assert_passes_check(&text, None, Scope::All, expected.len());
    }

    #[test]
    fn puzzle_output_reads_back(
        n in prop_oneof![4 => 4..17usize, 1 => 63..67usize],
        count in select(&[1u64, 1, 3]),
        has_blocks: bool,
        seed: u64,
        base in select(&BASES),
    ) {
        let has_blocks = has_blocks && n < 17;
        let (puzzles, _) = Puzzles::new(n)?.count(count).seed(seed).blocks(has_blocks).make()?;
        let blocks = if has_blocks { "--blocks" } else { "" };
        let command = format!("puzzle {n} --count {} --seed {seed} {blocks} {base}", puzzles.len());
        let boards: Vec<_> = puzzles.iter().map(|puzzle| puzzle.board.clone()).collect();
        let answers: Vec<_> = puzzles.iter().map(|puzzle| puzzle.board.filled(puzzle.answer.clone()).unwrap()).collect();
        for format in ["board", "grid", "json"] {
            assert_reads_back(&get_stdout(&format!("{command} --format {format}")), None, &boards);
        }
        for format in ["board", "grid"] {
            let text = get_stdout(&format!("{command} --format {format} --answers"));
            assert_reads_back(&text, None, &answers);
            assert_passes_check(&text, None, Scope::Each, answers.len());
        }
    }

    #[test]
    fn draw_and_check_output_reads_back(n in 1..13usize, seed: u64, base in select(&BASES)) {
        let (board, text) = make_random_board(n, &mut fastrand::Rng::with_seed(seed));
        assert_reads_back(&feed(&format!("draw {base}"), &text).success(), None, std::slice::from_ref(&board));
        // The report lists only the blocked squares that have a queen.
        let queens = Board::new(n)?.with_queens(board.queens().to_vec())?;
        assert_reads_back(&feed(&format!("check --json {base}"), &text).stdout, None, &[queens]);
    }

    #[test]
    fn refutation_reads_back_as_its_cause(n in 4..10usize, seed: u64, base in select(&BASES)) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let mut board = make_random_board(n, random).0;
        if random.bool() {
            board = Board::new(n)?;
        }
        let refutation = loop {
            if let Err(refutation) = Solve::new(&board).explain()? {
                break refutation;
            }
            let direction = [Direction::Rising, Direction::Falling, Direction::Row, Direction::Column][random.usize(..9) % 4];
            board = board.with_blocked_line(direction, random.usize(..direction.lines(n)))?;
        };
        assert_reads_back(&refutation.to_json(!base.is_empty()), None, &[refutation.cause]);
    }
}
