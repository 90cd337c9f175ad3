//! Solving, listing and counting with given queens and blocked squares.

mod common;

use common::options;
use queens::{Board, Count, Direction, Event, Format, InstructionSet, List, Solve, Square, Verdict};

fn is_allowed(board: &Board, square: Square) -> bool {
    !board.blocked().contains(&square)
        && board.blocked_lines().iter().all(|&(along, line)| along.line(square, board.n()) != line)
        && board.queens().iter().all(|&queen| queen == square || !attacks(queen, square))
}

fn attacks(a: Square, b: Square) -> bool {
    a.row == b.row || a.column == b.column || a.row.abs_diff(b.row) == a.column.abs_diff(b.column)
}

fn by_plain_recursion(board: &Board) -> Vec<Vec<u32>> {
    fn extend(allowed: &[Vec<Square>], queens: &mut Vec<Square>, found: &mut Vec<Vec<u32>>) {
        let Some(row) = allowed.get(queens.len()) else {
            return found.push(queens.iter().map(|queen| queen.column).collect());
        };
        for &square in row {
            if queens.iter().all(|&queen| !attacks(queen, square)) {
                queens.push(square);
                extend(allowed, queens, found);
                queens.pop();
            }
        }
    }
    let lines = 0..board.n() as u32;
    let row = |row| {
        lines
            .clone()
            .map(|column| Square::new(row, column))
            .filter(|&square| is_allowed(board, square))
            .collect()
    };
    let mut found = Vec::new();
    extend(&lines.clone().map(row).collect::<Vec<_>>(), &mut Vec::new(), &mut found);
    found
}

#[track_caller]
fn assert_solves(board: &Board, columns: &[u32]) {
    assert_eq!(
        (columns.len(), Board::from_columns(columns).unwrap().check().verdict),
        (board.n(), Verdict::Solution)
    );
    let is_queen = |square: &Square| columns[square.row as usize] == square.column;
    assert!(board.queens().iter().all(is_queen) && !board.blocked().iter().any(is_queen));
    assert!(board.blocked_lines().iter().all(|&(along, line)| {
        (0..).zip(columns).all(|(row, &column)| along.line(Square::new(row, column), board.n()) != line)
    }));
}

fn solve(board: &Board, seed: u64) -> Option<Vec<u32>> {
    Solve::new(board).seed(seed).run().unwrap().map(Iterator::collect)
}

/// So many queens of a random solution.
fn partial(n: usize, queens: usize, random: &mut fastrand::Rng) -> Board {
    let solution = solve(&Board::new(n).unwrap(), random.u64(..)).unwrap();
    Board::new(n).unwrap().with_queens(random.choose_multiple((0..).zip(solution), queens)).unwrap()
}

fn squares(n: usize, count: usize, random: &mut fastrand::Rng) -> Vec<(u32, u32)> {
    (0..count).map(|_| (random.u32(..n as u32), random.u32(..n as u32))).collect()
}

fn random_puzzle(random: &mut fastrand::Rng) -> Board {
    let n = if random.bool() { random.usize(1..=10) } else { random.usize(11..=70) };
    let mut board = if n > 10 {
        partial(n, n - random.usize(..=n.min(16)).min(n / 2 + 4), random)
    } else {
        Board::new(n).unwrap()
    };
    board = board.with_queens(squares(n, random.usize(..3) * usize::from(n <= 10), random)).unwrap();
    let blocked = squares(n, random.usize(..=n * n / 3) >> random.usize(..5), random);
    let blocked: Vec<_> =
        blocked.into_iter().filter(|&square| n <= 10 || !board.queens().contains(&square.into())).collect();
    board = board.with_blocked(blocked).unwrap();
    for _ in 0..random.usize(..4) * random.usize(..2) {
        board = board
            .with_blocked_line(
                [Direction::Rising, Direction::Falling][random.usize(..2)],
                random.usize(..2 * n - 1),
            )
            .unwrap();
    }
    board
}

#[test]
fn solve_list_and_count_equal_plain_recursion() {
    let (mut random, mut solvable) = (fastrand::Rng::with_seed(1), 0);
    let sets: Vec<_> = InstructionSet::available().collect();
    for round in 0..1500 {
        let (board, options) = (random_puzzle(&mut random), options(1 + round % 3, sets[round % sets.len()]));
        let expected = by_plain_recursion(&board);
        assert_eq!(
            Count::of(&board).options(options.clone()).total().unwrap(),
            expected.len() as u128,
            "{board:?}"
        );
        assert_eq!(
            List::of(&board).options(options.clone()).columns().unwrap().collect::<Vec<_>>(),
            expected,
            "{board:?}"
        );
        let unseeded = Solve::new(&board).options(options).run().unwrap().map(Iterator::collect);
        for found in [unseeded, solve(&board, round as u64)] {
            assert!(found.map_or(expected.is_empty(), |found| expected.contains(&found)), "{board:?}");
        }
        assert!(board.contradiction().is_none() || expected.is_empty());
        solvable += usize::from(!expected.is_empty());
    }
    assert!((400..1200).contains(&solvable), "{solvable}");
}

#[test]
fn a_list_too_long_to_sort_at_once_is_still_in_order() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut boards = std::iter::repeat_with(|| partial(40, 21, &mut random));
    let board = boards.find(|board| (20_000..200_000).contains(&Count::of(board).total().unwrap())).unwrap();
    let listed: Vec<_> = List::of(&board).columns().unwrap().collect();
    assert!(listed.len() > 10_000 && listed.is_sorted_by(|left, right| left < right), "{}", listed.len());
    assert_eq!(listed.len() as u128, Count::of(&board).total().unwrap());
    listed.iter().step_by(101).for_each(|columns| assert_solves(&board, columns));

    let mut text = Vec::new();
    assert_eq!(List::of(&board).limit(3).write(Format::Leetcode, &mut text).unwrap(), 3);
    assert_eq!(
        serde_json::from_slice::<Vec<Vec<String>>>(&text).unwrap()[2][39].find('Q'),
        Some(listed[2][39] as usize)
    );
}

/// Long enough for a plan: by subtraction, by the colour split without symmetry, and by search.
#[test]
fn long_counts_equal_a_filtered_list() {
    let mut random = fastrand::Rng::with_seed(3);
    for n in [14, 15] {
        let all: Vec<_> = List::new(n).unwrap().iter().unwrap().collect();
        for (index, (queens, blocked)) in
            [(0, 1), (0, 3), (0, 4), (0, 30), (1, 0), (1, 2), (2, 0), (0, 100)].into_iter().enumerate()
        {
            let board =
                partial(n, queens, &mut random).with_blocked(squares(n, blocked, &mut random)).unwrap();
            let fits = |solution: &&queens::Solution| {
                let is_queen =
                    |square: &Square| u32::from(solution.columns()[square.row as usize]) == square.column;
                board.queens().iter().all(is_queen) && !board.blocked().iter().any(is_queen)
            };
            let set = InstructionSet::available().cycle().nth(index + n).unwrap();
            assert_eq!(
                Count::of(&board).options(options(2, set)).total().unwrap(),
                all.iter().filter(fits).count() as u128,
                "{board:?}"
            );
        }
    }
}

/// Each solution has one queen in a row.
#[test]
fn the_counts_for_each_queen_of_a_row_add_up_to_the_published_one() {
    for n in [16, 17] {
        let with_queen =
            |column| Count::of(&Board::new(n).unwrap().with_queens([(5, column)]).unwrap()).total().unwrap();
        assert_eq!((0..n as u32).map(with_queen).sum::<u128>(), common::published(n)[0]);
    }
}

/// The files were stored by the first release that wrote them, and then lost their last line.
#[test]
fn stored_counts_of_puzzles_resume_and_keep_to_their_own_boards() {
    let folder = tempfile::tempdir().unwrap();
    let stored = [
        (
            Board::new(16).unwrap().with_blocked([(4, 7), (9, 9)]),
            include_str!("data/format-2-subtracted.checkpoint"),
        ),
        (Board::new(17).unwrap().with_queens([(4, 7)]), include_str!("data/format-2-split.checkpoint")),
        (
            Board::new(30).unwrap().with_queens([
                (0, 1),
                (2, 29),
                (5, 24),
                (8, 19),
                (11, 8),
                (14, 23),
                (15, 18),
                (18, 25),
                (20, 5),
                (23, 15),
                (26, 6),
                (29, 10),
            ]),
            include_str!("data/format-2-search.checkpoint"),
        ),
    ];
    for (board, text) in stored {
        let (board, path, mut resumed) = (board.unwrap(), folder.path().join("checkpoint"), false);
        std::fs::write(&path, text).unwrap();
        let total = Count::of(&board)
            .checkpoint(&path)
            .on_event(|event| resumed |= matches!(event, Event::Resumed(..)))
            .total();
        let total = total.unwrap();
        assert_eq!((resumed, total), (true, Count::of(&board).total().unwrap()));
        let other = Board::new(board.n()).unwrap().with_blocked([(0, 0)]).unwrap();
        assert!(
            Count::of(&other)
                .checkpoint(&path)
                .total()
                .unwrap_err()
                .to_string()
                .contains("other queens or blocked")
        );
        let (merge, stop) = (queens::Merge::read(&[&path], |_| {}).unwrap(), queens::Stop::new());
        assert_eq!(merge.total().unwrap(), Some(total));
        let merge = merge.with_board(&board, &stop).unwrap();
        assert!(merge.recheck(usize::MAX, &Default::default(), &stop, |_| {}).unwrap() > 2);
    }
}

#[test]
fn the_formula_and_local_search_solve_every_size() {
    for n in (0..=2000)
        .chain(4090..4200)
        .chain([10_000, 65_536, 100_003, 1_000_000])
        .filter(|n| ![2, 3].contains(n))
    {
        let board = Board::new(n).unwrap();
        assert_solves(&board, &Solve::new(&board).run().unwrap().unwrap().collect::<Vec<_>>());
        (0..3).for_each(|seed| assert_solves(&board, &solve(&board, seed).unwrap()));
    }
    assert!([2, 3].map(|n| Solve::new(&Board::new(n).unwrap()).run().unwrap()).iter().all(Option::is_none));
}

/// About 7 squares in each row, as in CSPLib's hard instances.
fn tight(n: usize, random: &mut fastrand::Rng) -> Board {
    let all = (0..n as u32).flat_map(|row| (0..n as u32).map(move |column| (row, column)));
    Board::new(n).unwrap().with_blocked(all.filter(|_| random.usize(..2 * n) >= 15)).unwrap()
}

#[test]
fn a_seed_gives_one_solution_on_any_threads_and_instructions() {
    let (mut random, mut solvable) = (fastrand::Rng::with_seed(5), 0);
    for board in (0..12).map(|_| tight(50, &mut random)) {
        let run = |(threads, set)| {
            Solve::new(&board).seed(9).options(options(threads, set)).run().unwrap().map(Vec::from_iter)
        };
        let found: Vec<_> =
            [1, 2, 7].into_iter().zip(InstructionSet::available().take(2).cycle()).map(run).collect();
        assert!(found.iter().all(|other| *other == found[0]));
        solvable += found[0].iter().inspect(|columns| assert_solves(&board, columns)).count();
    }
    assert!(solvable > 0);
    // Users keep their seeds.
    assert_eq!(solve(&Board::new(8).unwrap(), 1).unwrap(), [1, 7, 5, 0, 2, 4, 6, 3]);
    assert_eq!(solve(&Board::new(1000).unwrap(), 1).unwrap()[..4], [1, 134, 472, 730]);
    assert_eq!(solve(&Board::new(3_000_000).unwrap(), 1).unwrap()[2_999_998..], [1503377, 2152678]);
}

#[test]
fn large_boards_are_completed_or_refuted() {
    let mut random = fastrand::Rng::with_seed(6);
    for (n, queens) in [
        (1000, 100),
        (1000, 500),
        (1000, 900),
        (1000, 950),
        (1000, 980),
        (100_000, 50_000),
        (100_000, 99_900),
    ] {
        let board = partial(n, queens, &mut random);
        assert_solves(&board, &solve(&board, 1).unwrap());
    }
    let blocked = |n: u32, is_blocked: &dyn Fn(u32, u32) -> bool, rows: u32| {
        let squares = (0..rows).flat_map(|row| (0..n).map(move |column| (row, column)));
        Board::new(n as usize)
            .unwrap()
            .with_blocked(squares.filter(|&(row, column)| is_blocked(row, column)))
            .unwrap()
    };
    let one_square_each = blocked(100_000, &|row, column| column != 1000 * row + 7, 3);
    assert_solves(&one_square_each, &solve(&one_square_each, 1).unwrap());
    let is_free: Vec<_> = (0..600 * 600).map(|_| random.u32(..600) < 25).collect();
    let sparse = blocked(600, &|row, column| !is_free[(600 * row + column) as usize], 600);
    assert_solves(&sparse, &solve(&sparse, 1).unwrap());
    let refuted = [
        blocked(100_000, &|_, _| true, 1),
        blocked(300, &|_, column| column >= 99, 100),
        blocked(200, &|row, column| column != row + 7, 2),
        (800..1200)
            .try_fold(Board::new(1000).unwrap(), |board, line| {
                board.with_blocked_line(Direction::Rising, line)?.with_blocked_line(Direction::Falling, line)
            })
            .unwrap(),
    ];
    assert!(refuted.iter().all(|board| solve(board, 1).is_none()));
}

/// The instances are not ours to ship. `CSPLIB` names a folder with `answers.tsv` and the files that it lists.
#[test]
#[ignore = "needs the CSPLib instances"]
fn csplib_verdicts_are_the_published_ones() {
    let folder = std::path::PathBuf::from(std::env::var("CSPLIB").unwrap());
    let answers = std::fs::read_to_string(folder.join("answers.tsv")).unwrap();
    for fields in answers.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>()) {
        let text = std::fs::read_to_string(folder.join(fields[0])).unwrap();
        let board = Board::read_puzzle(text.as_bytes(), None, false).unwrap();
        assert_eq!(text.parse::<Board>().unwrap(), board);
        let board = board.with_first_blocked_lines(fields[1].parse().unwrap_or(0));
        let found = Solve::new(&board).run().unwrap().map(Vec::from_iter);
        assert_eq!(found.is_some(), fields[2] == "sat", "{}", fields[0]);
        found.inspect(|columns| assert_solves(&board, columns));
    }
}

#[cfg(feature = "cli")]
mod command {
    use super::common::{Ran, after, feed, queens, run};
    use std::process::Stdio;

    #[test]
    fn the_three_commands_take_the_same_constraints() {
        assert_eq!(run(&mut queens("count 8 --queen 3,3 --queen 4,1")).success(), "2\n");
        assert_eq!(
            run(&mut queens("count 8 --queen 2,2 --queen 4,1 --queen 8,6 --queen 8,6 --one-based")).success(),
            "3\n"
        );
        assert_eq!(
            feed("list --board - --format columns", ". # . .\n. . . .\n. . . .\n. . . .").success(),
            "2 0 3 1\n"
        );
        assert_eq!(feed("solve 4 --board - --one-based", "1,2").success(), "2 4 1 3\n");
        let diagonals = "n = 4\ndiags = [[1, 1], [2, 1]]";
        assert_eq!(feed("count --board - --diagonals 1", diagonals).success(), "0\n");
        assert_eq!(feed("count --board - --diagonals 0", diagonals).success(), "2\n");
        feed("count --board - --diagonals 3", diagonals).fails(2, "the file has 2");
    }

    #[test]
    fn each_kind_of_no_has_its_status_and_its_reason() {
        let cases = [
            ("solve 3", 1, "no solution for n = 3"),
            ("solve 4 --queen 0,0", 1, "no solution on this board"),
            ("solve 8 --queen 0,0 --queen 2,2", 1, "0,0 and 2,2 attack each other along a falling diagonal"),
            ("list 8 --queen 1,1 --block 1,1 --one-based", 1, "1,1 is on a blocked square"),
            ("solve 8 --queen 8,0", 2, "8,0 is off the 8 by 8 board"),
            ("solve 8 --block 0,1 --one-based", 2, "count from 1"),
            ("solve 8 --queen -1,0", 2, "a square is"),
            ("solve 1000000001", 2, "too large"),
            ("solve 200000 --format board", 2, "shows every square"),
            ("count 8 --unique --queen 0,0", 2, "need an empty board"),
            ("list 8 --unique --block 0,0", 2, "need an empty board"),
            ("count 1000000 --queen 0,0", 2, "too many"),
            ("count 50 --queen 0,0 --timeout 0.1", 3, "stopped at the timeout of 100ms"),
            ("solve 30000000 --seed 1 --timeout 0.001", 3, "timeout"),
        ];
        cases
            .into_iter()
            .for_each(|(arguments, status, reason)| run(&mut queens(arguments)).fails(status, reason));
        let ran = run(&mut queens("count 8 --queen 0,0 --queen 0,5"));
        assert!((ran.status, ran.stdout.as_str()) == (Some(1), "0\n") && ran.stderr.contains("along a row"));
    }

    #[test]
    fn a_random_solution_reports_its_seed_and_every_format_reads_back() {
        let ran = run(&mut queens("solve 800 --random"));
        let seed = ran.stderr.trim().rsplit(' ').next().unwrap().to_owned();
        let expected: queens::Board = ran.success().parse().unwrap();
        for format in ["pairs", "columns", "board", "json", "leetcode", "algebraic", "fen"] {
            let text = run(&mut queens(&format!("solve 800 --seed {seed} --format {format}"))).success();
            assert!(text.parse::<queens::Board>().unwrap() == expected, "{format}, seed {seed}");
        }
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_request_beyond_the_memory_is_refused_with_its_size() {
        run(&mut after("ulimit -v 2000000", "solve 1000000000 --seed 1")).fails(2, "5.2 GB");
        for command in ["count", "list"] {
            run(&mut after("ulimit -v 200000", &format!("{command} 1000000000 --queen 0,0")))
                .fails(2, "626 MB");
        }
        let pipeline =
            after("ulimit -v 200000; \"$0\" solve 30000000 2>&- | \"$0\" check; exit", "").output();
        Ran::from(pipeline.unwrap()).fails(2, "not enough memory");
    }

    #[test]
    fn a_timeout_also_ends_writing_and_waiting() {
        run(queens("solve 1000000000 --timeout 0.05").stdout(Stdio::null())).fails(3, "timeout of 50ms");
        // Nobody writes the puzzle, and nobody reads the list.
        for command in ["solve --board -", "list --board -", "count --board -", "list 16", "solve 9999999"] {
            let mut child =
                queens(&format!("{command} --timeout 0.05")).stdin(Stdio::piped()).spawn().unwrap();
            let _open = child.stdin.take();
            assert_eq!(child.wait().unwrap().code(), Some(3), "{command}");
        }
    }
}
