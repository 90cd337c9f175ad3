//! Puzzles, their ratings and hints, held to a plain search that shares no code with them.

mod common;

use common::options;
use queens::{
    Board, Difficulty, Error, Hint, InstructionSet, Line, List, Obstacle, Puzzles, RatedPuzzle, Shortfall,
    Square, Stop,
};
use std::collections::{BTreeSet, HashSet};

/// Up to `most` solutions, by backtracking on the row with the fewest free squares.
fn solutions(n: usize, queens: &[Square], blocked: &[Square], most: usize) -> usize {
    fn search(rows: &[Vec<Square>], most: usize) -> usize {
        let Some(tightest) = (0..rows.len()).min_by_key(|&row| rows[row].len()) else { return 1 };
        let mut found = 0;
        for &queen in &rows[tightest] {
            let others = rows.iter().enumerate().filter(|&(row, _)| row != tightest);
            let rest =
                others.map(|(_, row)| row.iter().copied().filter(|&square| !queen.attacks(square)).collect());
            if found < most {
                found += search(&rest.collect::<Vec<_>>(), most - found);
            }
        }
        found
    }
    let is_free =
        |square: &Square| !blocked.contains(square) && !queens.iter().any(|queen| queen.attacks(*square));
    let open_rows = (0..n as u32).filter(|&row| queens.iter().all(|queen| queen.row != row));
    search(
        &open_rows.map(|row| Line::Row(row).squares(n).filter(is_free).collect()).collect::<Vec<_>>(),
        most,
    )
}

fn each_without_one(squares: &[Square]) -> impl Iterator<Item = Vec<Square>> {
    (0..squares.len()).map(|index| [&squares[..index], &squares[index + 1..]].concat())
}

fn is_unique_and_minimal(n: usize, queens: &[Square], blocked: &[Square]) -> bool {
    solutions(n, queens, blocked, 2) == 1
        && each_without_one(queens).all(|queens| solutions(n, &queens, blocked, 2) == 2)
        && each_without_one(blocked).all(|blocked| solutions(n, queens, &blocked, 2) == 2)
}

fn canonical(board: &Board) -> (Vec<Square>, Vec<Square>) {
    let board = board.canonical().unwrap();
    (board.queens().to_vec(), board.blocked().to_vec())
}

/// Checks everything that every list of puzzles promises, and returns it.
#[track_caller]
fn sound(puzzles: Puzzles) -> (Vec<RatedPuzzle>, Option<Shortfall>) {
    let (made, shortfall) = puzzles.make().unwrap();
    for RatedPuzzle { board, answer, rating, .. } in &made {
        assert!(is_unique_and_minimal(board.n(), board.queens(), board.blocked()), "{board:?}");
        assert_eq!(
            Board::from_columns(answer).unwrap().check_against(board).verdict,
            queens::Verdict::Solution
        );
        assert_eq!(board.rating(&Stop::new()).unwrap(), Some(*rating));
    }
    assert_eq!(made.iter().map(|puzzle| canonical(&puzzle.board)).collect::<HashSet<_>>().len(), made.len());
    (made, shortfall)
}

#[test]
fn puzzles_are_unique_and_minimal_at_every_width_of_mask() {
    for (n, count) in [(9, 60), (15, 40), (32, 4), (33, 4), (64, 2), (65, 2), (128, 1)] {
        for blocks in [false, true].into_iter().filter(|&blocks| !blocks || n < 20) {
            let (made, shortfall) = sound(Puzzles::new(n).unwrap().count(count).seed(3).blocks(blocks));
            assert_eq!((made.len() as u64, shortfall), (count, None));
            assert!(made.iter().all(|puzzle| puzzle.board.blocked().is_empty() != blocks));
        }
    }
}

#[test]
fn a_small_board_yields_every_puzzle_that_a_plain_search_finds() {
    for n in 0..=9 {
        let mut expected = BTreeSet::new();
        for solution in List::new(n).unwrap().unique(true).iter().unwrap() {
            let queens = Board::from(solution).queens().to_vec();
            for rows in (0..1u32 << n).filter(|rows| rows.count_ones() <= 5) {
                let given: Vec<_> =
                    queens.iter().copied().filter(|queen| rows >> queen.row & 1 == 1).collect();
                if is_unique_and_minimal(n, &given, &[]) {
                    expected.insert(canonical(&Board::new(n).unwrap().with_queens(given).unwrap()));
                }
            }
        }
        let (made, shortfall) = Puzzles::new(n).unwrap().count(u64::MAX).make().unwrap();
        assert_eq!(made.iter().map(|puzzle| canonical(&puzzle.board)).collect::<BTreeSet<_>>(), expected);
        assert_eq!(shortfall, Some(Shortfall::NoMoreExist { made: expected.len() as u64 }));
    }
}

#[test]
fn so_it_does_with_blocked_squares() {
    // The given queens leave so few rivals that no more squares than these are ever needed.
    for (n, given, most_blocked) in [(4, 0, 1), (6, 0, 3), (5, 1, 1), (8, 4, 2)] {
        let mut expected = BTreeSet::new();
        for solution in List::new(n).unwrap().unique(true).iter().unwrap() {
            let answer = Board::from(solution).queens().to_vec();
            for rows in (0..1u32 << n).filter(|rows| rows.count_ones() == given) {
                let queens: Vec<_> =
                    answer.iter().copied().filter(|queen| rows >> queen.row & 1 == 1).collect();
                let board = Board::new(n).unwrap().with_queens(queens.clone()).unwrap();
                let rivals =
                    List::of(&board).iter().unwrap().flat_map(|rival| Board::from(rival).queens().to_vec());
                let squares: BTreeSet<_> = rivals.filter(|square| !answer.contains(square)).collect();
                let mut sets = vec![Vec::new()];
                for _ in 0..most_blocked {
                    let longer = |set: &Vec<Square>| -> Vec<_> {
                        let later = squares.iter().filter(|&square| set.last() < Some(square));
                        later.map(|&square| [&set[..], &[square]].concat()).collect()
                    };
                    sets = sets.iter().flat_map(longer).collect();
                    let puzzles = sets.iter().filter(|set| is_unique_and_minimal(n, &queens, set));
                    expected.extend(
                        puzzles.map(|set| canonical(&board.clone().with_blocked(set.clone()).unwrap())),
                    );
                }
            }
        }
        let (made, shortfall) =
            sound(Puzzles::new(n).unwrap().count(u64::MAX).blocks(true).given(given as usize));
        assert_eq!(
            made.iter().map(|puzzle| canonical(&puzzle.board)).collect::<BTreeSet<_>>(),
            expected,
            "n = {n}"
        );
        assert_eq!(shortfall, Some(Shortfall::NoMoreExist { made: expected.len() as u64 }));
    }
}

#[test]
fn a_seed_fixes_the_puzzles_whatever_the_threads_and_the_count() {
    // n = 10 runs out, and so goes from random attempts to a sweep on the way.
    for (n, count) in [(10, 4611), (20, 500)] {
        let make = |count, threads, set| {
            Puzzles::new(n).unwrap().count(count).seed(5).options(options(threads, set)).make().unwrap().0
        };
        let all = make(count, 1, InstructionSet::Plain);
        assert_eq!(all.len() as u64, count);
        InstructionSet::available().for_each(|set| assert!(make(count, 3, set) == all));
        assert!(make(count - 99, 7, InstructionSet::Plain) == all[..count as usize - 99]);
        assert_ne!(Puzzles::new(n).unwrap().seed(6).make().unwrap().0[0], all[0]);
    }
}

#[test]
fn each_option_selects_its_own_answers() {
    let create_request = || Puzzles::new(20).unwrap().count(10).seed(1);
    let mut requests = Vec::from(Difficulty::ALL.map(|difficulty| create_request().difficulty(difficulty)));
    requests.extend([create_request(), create_request().blocks(true), create_request().given(10)]);
    requests.extend([10, 15].map(|given| create_request().given(given).spare_queens(true)));
    let expected_count = 10 * requests.len();
    let puzzles = requests.into_iter().flat_map(|request| request.make().unwrap().0);
    let answers = puzzles.map(|puzzle| canonical(&Board::from_columns(&puzzle.answer).unwrap()));
    assert_eq!(answers.collect::<HashSet<_>>().len(), expected_count);
}

#[test]
fn seeds_keep_their_puzzles() {
    let get_answer = |request: Puzzles| request.seed(1).make().unwrap().0.remove(0).answer;
    // As before the options were mixed into the seed.
    assert_eq!(get_answer(Puzzles::new(12).unwrap()), [4, 7, 5, 10, 2, 6, 11, 9, 1, 3, 0, 8]);
    let request = Puzzles::new(12).unwrap().blocks(true).given(4).spare_queens(true);
    assert_eq!(get_answer(request.difficulty(Difficulty::Medium)), [10, 6, 4, 9, 1, 8, 2, 7, 3, 0, 11, 5]);
}

#[test]
fn the_given_queens_and_the_difficulty_are_as_asked() {
    for (difficulty, given) in Difficulty::ALL.into_iter().zip([8, 7, 6, 6]) {
        let (made, _) = sound(Puzzles::new(16).unwrap().count(5).given(given).difficulty(difficulty));
        assert_eq!(made.len(), 5);
        assert!(
            made.iter()
                .all(|made| (made.board.queens().len(), made.rating.difficulty()) == (given, difficulty))
        );
    }
    let none = Puzzles::new(8).unwrap().given(6).make().unwrap();
    assert_eq!(none.1, Some(Shortfall::NoMoreExist { made: 0 }));
    let (spare, _) = Puzzles::new(8).unwrap().count(50).given(6).spare_queens(true).make().unwrap();
    assert_eq!(spare.len(), 50);
    assert!(
        spare
            .iter()
            .all(|made| made.board.queens().len() == 6 && solutions(8, made.board.queens(), &[], 2) == 1)
    );
    assert!(matches!(Puzzles::new(8).unwrap().given(9).make(), Err(Error::BadRequest(_))));
}

fn free_on(board: &Board, line: Line) -> Vec<Square> {
    line.squares(board.n()).filter(|&square| board.obstacle(square).is_none()).collect()
}

/// The method that `Rating` states, word for word. Returns the answers and the wrong guesses.
fn by_hand(board: &Board) -> (u64, u64) {
    let lines = (0..board.n() as u32).map(Line::Row).chain((0..board.n() as u32).map(Line::Column));
    let open = lines
        .filter(|line| line.squares(board.n()).all(|square| board.obstacle(square) != Some(Obstacle::Queen)));
    let Some(squares) = open.map(|line| free_on(board, line)).min_by_key(Vec::len) else { return (1, 0) };
    squares.iter().fold((0, 0), |(answers, wrong), &square| {
        let (more_answers, more_wrong) = by_hand(&board.clone().with_queens([square]).unwrap());
        (answers + more_answers, wrong + more_wrong + u64::from(squares.len() > 1 && more_answers == 0))
    })
}

#[test]
fn the_rating_is_the_stated_one_in_every_orientation() {
    for blocks in [false, true] {
        for puzzle in Puzzles::new(11).unwrap().count(40).blocks(blocks).make().unwrap().0 {
            assert_eq!(by_hand(&puzzle.board.canonical().unwrap()), (1, puzzle.rating.guesses));
            for image in puzzle.board.symmetries().unwrap() {
                assert_eq!(image.rating(&Stop::new()).unwrap(), Some(puzzle.rating));
            }
        }
    }
}

#[test]
fn hints_lead_to_the_answer_and_their_reasons_hold() {
    let mut kinds = HashSet::new();
    for puzzle in Puzzles::new(12)
        .unwrap()
        .count(60)
        .blocks(true)
        .make()
        .unwrap()
        .0
        .into_iter()
        .chain(Puzzles::new(12).unwrap().count(10).difficulty(Difficulty::Easy).make().unwrap().0)
    {
        let is_right = |square: &Square| puzzle.answer[square.row as usize] == square.column;
        let (mut board, mut is_all_forced) = (puzzle.board.clone(), true);
        loop {
            let hint = board.hint().unwrap();
            kinds.insert(std::mem::discriminant(&hint));
            is_all_forced &= matches!(hint, Hint::Forced(_) | Hint::Solved);
            board = match hint {
                Hint::Solved => break,
                Hint::Forced(next) => {
                    assert!(free_on(&board, next.line) == [next.square] && is_right(&next.square));
                    board.with_queens([next.square])
                }
                Hint::RuledOut { square, forced, dead_end } => {
                    let mut tried = board.clone().with_queens([square]).unwrap();
                    for next in forced {
                        assert_eq!(free_on(&tried, next.line), [next.square]);
                        tried = tried.with_queens([next.square]).unwrap();
                    }
                    assert!(
                        tried.hint().unwrap() == Hint::DeadEnd(dead_end)
                            && free_on(&tried, dead_end).is_empty()
                    );
                    assert!(!is_right(&square));
                    board.with_blocked([square])
                }
                Hint::Guess { line, squares } => {
                    assert_eq!(free_on(&board, line), squares);
                    board.with_queens([squares.into_iter().find(is_right).unwrap()])
                }
                other => panic!("{other} on {board:?}"),
            }
            .unwrap();
        }
        assert_eq!(is_all_forced, puzzle.rating.difficulty() == Difficulty::Easy);
    }
    assert_eq!(kinds.len(), 4);
    assert!(matches!(Board::from_columns(&[0, 0]).unwrap().hint(), Ok(Hint::Mistake(_))));
}

#[test]
fn the_canonical_form_of_a_solution_is_the_least_of_its_class() {
    for solution in List::new(7).unwrap().iter().unwrap() {
        assert_eq!(Board::from(solution).canonical().unwrap(), Board::from(solution.least_of_its_class()));
    }
    let line = Board::new(3).unwrap().with_blocked_line(queens::Direction::Rising, 3).unwrap();
    assert_eq!(line.canonical().unwrap(), Board::new(3).unwrap().with_blocked([(0, 1), (1, 0)]).unwrap());
}

#[cfg(feature = "cli")]
mod command {
    use super::common::{queens, run};
    use super::*;
    use queens::Reader;

    #[test]
    fn every_format_holds_the_puzzles_of_the_library() {
        for (n, blocks) in [(8, true), (12, false), (70, false)] {
            let made = Puzzles::new(n).unwrap().count(3).seed(4).blocks(blocks).make().unwrap().0;
            let flag = if blocks { "--blocks" } else { "" };
            let print = |more: &str| {
                run(&mut queens(&format!("puzzle {n} --count 3 --seed 4 {flag} {more}"))).success()
            };
            for format in ["--format board", "--format grid", "--one-based", "--answers"] {
                let text = print(format);
                let read: Vec<_> = Reader::new(text.as_bytes()).map(|entry| entry.unwrap().1).collect();
                let shown = |made: &RatedPuzzle| match format {
                    "--answers" => made.board.filled(made.answer.clone()).unwrap(),
                    _ => made.board.clone(),
                };
                assert_eq!(read, made.iter().map(shown).collect::<Vec<_>>(), "{text}");
            }
            let pairs =
                |squares: &[Square]| -> Vec<_> { squares.iter().map(|at| [at.row, at.column]).collect() };
            let expected = made.iter().map(|made| {
                serde_json::json!({
                    "n": n, "queens": pairs(made.board.queens()), "blocked": pairs(made.board.blocked()),
                    "answer": made.answer, "difficulty": made.rating.difficulty().name(), "guesses": made.rating.guesses,
                })
                .to_string()
            });
            assert_eq!(print("--format json").lines().collect::<Vec<_>>(), expected.collect::<Vec<_>>());
        }
    }

    #[test]
    fn json_reads_back_as_the_same_puzzles_in_either_base() {
        for recipe in ["8", "12 --blocks", "9 --blocks --given 0", "40"] {
            let print = |options| {
                run(&mut queens(&format!("puzzle {recipe} --count 20 --seed 3 {options}"))).success()
            };
            let boards = |text: &str| -> Vec<_> {
                queens::Reader::new(text.as_bytes()).map(|entry| entry.unwrap().1).collect()
            };
            let expected = boards(&print("--format grid"));
            assert_eq!(expected.len(), 20);
            for json in ["--format json", "--format json --one-based"].map(print) {
                assert_eq!(boards(&json), expected, "{recipe}");
                let puzzles = json
                    .lines()
                    .map(|line| queens::Board::read_puzzle(line.as_bytes(), None, false).unwrap());
                assert_eq!(puzzles.collect::<Vec<_>>(), expected, "{recipe}");
            }
        }
    }

    #[test]
    fn too_few_puzzles_are_printed_and_explained() {
        let ran = run(&mut queens("puzzle 10 --count 5000 --seed 1 --format json"));
        assert_eq!((ran.status, ran.stdout.lines().count()), (Some(1), 4611));
        assert!(ran.stderr.contains("only 4611"));
        for (arguments, status, reason) in [
            ("puzzle 3", 1, "no such puzzle"),
            ("puzzle 8 --given 7", 1, "--spare-queens"),
            ("puzzle 8 --given 9", 2, "cannot have 9"),
            ("puzzle 129", 2, "the limit is 128"),
            ("puzzle 30 --given 2 --timeout 0.1", 3, "timeout"),
        ] {
            run(&mut queens(arguments)).fails(status, reason);
        }
    }
}
