//! Bulk scoring, held to `Board::check_against` at every vector width.

mod common;

use common::options;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use queens::{Answers, Board, Direction, InstructionSet, Judge, Ruling, Score, Scores, Solve};

/// A solution with a few faults, or now and then nothing but faults.
fn answer(n: usize, random: &mut fastrand::Rng) -> Vec<i64> {
    let empty = Board::new(n).unwrap();
    let solution = Solve::new(&empty).seed(random.u64(..2)).run().unwrap();
    let mut columns: Vec<_> = solution.map_or(vec![0; n], |columns| columns.map(i64::from).collect());
    for _ in 0..[0, 0, 1, 1, 2, 3 * n][random.usize(..6)] {
        columns[random.usize(..n)] = match random.u8(..40) {
            0 => [n as i64, -2, 127, 255, 256, 1 << 32, i64::MIN][random.usize(..7)],
            1..15 => -1,
            _ => random.i64(..n as i64).rem_euclid(n as i64),
        };
    }
    columns
}

fn on_board(columns: &[i64], n: usize) -> Board {
    let queens = (0..n as u32).zip(columns).filter(|(_, column)| (0..n as i64).contains(column));
    Board::new(n).unwrap().with_queens(queens.map(|(row, &column)| (row, column as u32))).unwrap()
}

/// Mostly one that a faultless answer solves.
fn puzzle(n: usize, random: &mut fastrand::Rng) -> Board {
    let queens = on_board(&answer(n, random), n)
        .queens()
        .iter()
        .copied()
        .filter(|_| random.usize(..n) < 2)
        .collect::<Vec<_>>();
    let blocked = (0..random.usize(..=n / 2))
        .map(|_| (random.u32(..n as u32), random.u32(..n as u32)))
        .collect::<Vec<_>>();
    let board = Board::new(n).unwrap().with_queens(queens).unwrap().with_blocked(blocked).unwrap();
    if random.u8(..4) == 0 {
        board.with_blocked_line(Direction::Falling, random.usize(..n)).unwrap()
    } else {
        board
    }
}

/// A verdict, the number of attacking pairs, and the reward.
type Entry = (&'static str, i32, f32);

fn checked(board: &Board, puzzle: &Board, is_off_board: bool) -> Entry {
    let check = board.check_against(puzzle);
    let verdict = match (board.n() == puzzle.n(), is_off_board) {
        (_, true) => "off-board",
        (false, _) => "wrong-size",
        _ => check.verdict.name(),
    };
    let is_rewarded = ["solution", "partial", "attack"].contains(&verdict)
        && puzzle.queens().iter().all(|given| board.queens().contains(given))
        && !board.queens().iter().any(|&queen| puzzle.is_blocked(queen));
    let points = board.queens().len().min(board.n()) as f32 - check.attacking_pairs as f32;
    let reward = if is_rewarded { points.max(0.0) / board.n() as f32 } else { 0.0 };
    assert_eq!(reward == 1.0, verdict == "solution");
    (verdict, check.attacking_pairs as i32, reward)
}

fn get_entries(scores: Scores) -> Vec<Entry> {
    let columns = scores.rulings.into_iter().zip(scores.attacking_pairs).zip(scores.reward);
    columns.map(|((ruling, pairs), reward)| (ruling.name(), pairs, reward)).collect()
}

fn of_columns(columns: &[i64], puzzle: &Board) -> Entry {
    let board = on_board(columns, puzzle.n());
    checked(&board, puzzle, board.queens().len() < columns.iter().filter(|&&column| column != -1).count())
}

#[track_caller]
fn assert_scores(score: Score, expected: impl Iterator<Item = Entry>) {
    let expected: Vec<_> = expected.collect();
    for set in InstructionSet::available() {
        let scores = score.clone().options(options(1, set)).run().unwrap();
        assert_eq!(get_entries(scores), expected, "{set}");
    }
}

fn sizes() -> impl Strategy<Value = usize> {
    prop_oneof![1..12usize, 1..12usize, 12..34usize, 62..67usize]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn columns_are_scored_as_check_does(n in sizes(), len in 0..140usize, seed: u64) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let cells: Vec<_> = (0..len).flat_map(|_| answer(n, random)).collect();
        let (table, rows, empty) = (Answers::columns(&cells[..], len, n)?, || cells.chunks(n), Board::new(n)?);
        let shared = puzzle(n, random);
        assert_scores(Score::new(table).puzzle(&shared), rows().map(|row| of_columns(row, &shared)));

        let own: Vec<_> = (0..len).map(|_| puzzle([n, n, n, n + 1, n.max(2) - 1][random.usize(..5)], random)).collect();
        let puzzles: Vec<_> = own.iter().collect();
        assert_scores(Score::new(table).puzzles(&puzzles), rows().zip(&own).map(|(row, own)| of_columns(row, own)));

        let kept = |column: i64| if (0..n as i64).contains(&column) && column % 3 == 0 { column } else { -1 };
        let given: Vec<_> = (0..len).flat_map(|_| answer(n, random)).map(kept).collect();
        let expected = rows().zip(given.chunks(n)).map(|(row, given)| of_columns(row, &on_board(given, n)));
        assert_scores(Score::new(table).given(Answers::columns(&given[..], len, n)?), expected);

        macro_rules! in_each_type {
            ($($type:ty),*) => {$(
                let narrow: Vec<_> = cells.iter().map(|&cell| cell as $type).collect();
                let wide: Vec<_> = narrow.iter().map(|&cell| (cell as i128).min(i64::MAX.into()) as i64).collect();
                let score = Score::new(Answers::columns(&narrow[..], len, n)?);
                assert_scores(score, wide.chunks(n).map(|row| of_columns(row, &empty)));
            )*};
        }
        in_each_type!(i8, u8, i16, i32, u32, i64, u64, f32, f64);
    }

    #[test]
    fn grids_and_boards_are_scored_as_check_does(n in sizes(), len in 0..80usize, seed: u64) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (mut cells, mut boards) = (vec![0u8; len * n * n], Vec::new());
        for grid in cells.chunks_mut(n * n) {
            let extra = (random.u8(..4) == 0).then(|| (random.u32(..n as u32), random.u32(..n as u32)));
            let board = on_board(&answer(n, random), n);
            let extra = extra.filter(|&extra| !board.queens().contains(&extra.into()));
            let board = board.with_queens(extra)?;
            board.queens().iter().for_each(|queen| grid[queen.row as usize * n + queen.column as usize] = 1);
            boards.push(board);
        }
        let own: Vec<_> = (0..len).map(|_| puzzle(n + usize::from(random.u8(..9) == 0), random)).collect();
        let expected = || boards.iter().zip(&own).map(|(board, own)| checked(board, own, false));
        assert_scores(Score::new(Answers::grids(&cells[..], len, n)?).puzzles(&own.iter().collect::<Vec<_>>()), expected());
        let mut judged = Scores::default();
        boards.iter().zip(&own).for_each(|(board, own)| Judge::default().score_into(board, Some(own), &mut judged));
        prop_assert_eq!(get_entries(judged), expected().collect::<Vec<_>>());

        // Each grid's first queen is given, or else the next square in its row.
        let mut given = vec![-1i32; len * n];
        for (columns, queen) in given.chunks_mut(n).zip(&boards).filter_map(|(columns, board)| Some((columns, board.queens().first()?))) {
            columns[queen.row as usize] = (queen.column + random.u32(..2)) as i32 % n as i32;
        }
        let given = Answers::columns(&given[..], len, n)?;
        let expected = boards.iter().enumerate().map(|(index, board)| checked(board, &given.board(index).unwrap(), false));
        assert_scores(Score::new(Answers::grids(&cells[..], len, n)?).given(given), expected);
    }
}

#[test]
fn numbers_that_are_no_board_are_unreadable() {
    use Ruling::*;
    // Enough answers for the fast path.
    let last = [2.0, f64::NAN, 2.5, 2.0 + 1e-12, f64::INFINITY, 1e300, -0.5, -1.0, 258.0];
    let cells: Vec<_> = last.into_iter().flat_map(|last| [1.0, 3.0, -0.0, last]).collect();
    let scores = Score::new(Answers::columns(&cells[..], last.len(), 4).unwrap()).run().unwrap();
    let expected =
        [Solution, Partial, Unreadable, Unreadable, Unreadable, OffBoard, Unreadable, Partial, OffBoard];
    assert_eq!(scores.rulings, expected);
    assert_eq!(scores.reward, [1.0, 0.75, 0.0, 0.0, 0.0, 0.0, 0.0, 0.75, 0.0]);
    let grids = [1, 0, 2, -1, 257, 1, 1, 1];
    let scores = Score::new(Answers::grids(&grids[..], 8, 1).unwrap()).run().unwrap();
    assert_eq!(scores.rulings[..5], [Solution, Partial, Unreadable, Unreadable, Unreadable]);
    assert!(Answers::grids(&grids[..], 1, 3).is_err());
}

#[test]
fn threads_and_huge_boards_change_nothing() {
    let mut random = fastrand::Rng::with_seed(1);
    let cells: Vec<_> = (0..5_000_000).map(|_| random.i8(-1..5)).collect();
    let score = Score::new(Answers::columns(&cells[..], 1_000_000, 5).unwrap());
    let [one, three] = [1, 3]
        .map(|threads| score.clone().options(options(threads, InstructionSet::default())).run().unwrap());
    assert!(one == three);
    let sparse = Board::new(1_000_000_000).unwrap().with_queens([(0, 0), (5, 5), (5, 5), (9, 1)]).unwrap();
    assert_eq!(
        Judge::default().score(&sparse, None),
        (Ruling::Attack, sparse.check().attacking_pairs as i32)
    );
    let crowded = Board::from_columns(&[0; 100_000]).unwrap();
    assert_eq!(Judge::default().score(&crowded, None), (Ruling::Attack, i32::MAX));
}
