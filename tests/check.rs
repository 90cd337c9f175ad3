//! Checking boards, and grading lists of them.

mod common;

use queens::{Board, Check, Direction, Grader, List, Options, Square, Verdict};

fn attacks_pair_by_pair(queens: &[Square]) -> Vec<[Square; 2]> {
    let pairs = queens.iter().enumerate().flat_map(|(index, &queen)| {
        queens[..index].iter().map(move |&other| [queen.min(other), queen.max(other)])
    });
    let mut attacks: Vec<_> = pairs
        .filter(|[a, b]| {
            a.row == b.row || a.column == b.column || a.row.abs_diff(b.row) == a.column.abs_diff(b.column)
        })
        .collect();
    attacks.sort_unstable();
    attacks
}

#[test]
fn attacks_are_those_of_comparing_every_pair() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..3000 {
        let n = random.choice([1, 2, 4, 5, 8, 31, 32, 33, 64, 200, 1_000_000_000]).unwrap();
        // Queens gather in the corners, so that the shortest and the longest diagonals are used.
        let (near, queens) = (random.u32(1..=n.min(40)), random.choice([2, 4, 5, 12, 120]).unwrap());
        let mut line = || if random.bool() { random.u32(..near) } else { n - 1 - random.u32(..near) };
        let queens: Vec<_> = (0..queens).map(|_| Square::new(line(), line())).collect();
        let (check, expected) = (
            Board::new(n as usize).unwrap().with_queens(queens.clone()).unwrap().check(),
            attacks_pair_by_pair(&queens),
        );
        assert_eq!(check.attacking_pairs, expected.len() as u64);
        assert_eq!(check.verdict == Verdict::Attack, !expected.is_empty());
        let listed: Vec<_> = check.attacks.iter().map(|attack| attack.queens).collect();
        if expected.len() <= Check::MOST_ATTACKS {
            assert_eq!(listed, expected);
        } else {
            assert!(listed.len() == Check::MOST_ATTACKS && listed.iter().all(|pair| expected.contains(pair)));
        }
        assert!(check.attacks.iter().all(|attack| {
            let [first, second] = attack.queens.map(|queen| attack.along.line(queen, n as usize));
            first == second
        }));
    }
}

#[test]
fn a_million_queens_on_one_diagonal_are_counted_in_full() {
    let check = Board::from_columns(&(0..1_000_000).collect::<Vec<_>>()).unwrap().check();
    assert_eq!((check.attacking_pairs, check.attacks.len()), (499_999_500_000, Check::MOST_ATTACKS));
}

#[test]
fn the_grader_finds_what_was_dropped_and_doubled_in_any_order() {
    let mut random = fastrand::Rng::with_seed(2);
    for (n, unique) in (4..=10).flat_map(|n| [(n, false), (n, true)]) {
        let mut all: Vec<_> = List::new(n).unwrap().iter().unwrap().collect();
        random.shuffle(&mut all);
        if unique {
            let mut classes = std::collections::HashSet::new();
            all.retain(|solution| classes.insert(solution.least_of_its_class()));
        }
        assert_eq!(all.len() as u128, common::published(n)[usize::from(unique)]);
        let grade = |solutions: &[queens::Solution]| {
            let mut grader = Grader::new(n, unique).unwrap();
            (1..)
                .zip(solutions)
                .for_each(|(line, &solution)| assert!(grader.add(line, &solution.into()).unwrap()));
            grader.finish(&Options::default()).unwrap()
        };
        assert!(grade(&all).passes());
        let (dropped, doubled) = (grade(&all[1..]), grade(&[&all[..], &all[..1]].concat()));
        assert_eq!(
            (dropped.missing, dropped.missing_examples),
            (Some(1), vec![if unique { all[0].least_of_its_class() } else { all[0] }])
        );
        assert_eq!((doubled.repeats, doubled.repeat_examples), (1, vec![[1, all.len() as u64 + 1]]));
    }
}

#[test]
fn a_board_too_large_to_count_still_gets_examples() {
    let mut grader = Grader::new(26, false).unwrap();
    let first: Vec<_> = List::new(26).unwrap().limit(2).iter().unwrap().collect();
    grader.add(1, &first[0].into()).unwrap();
    let grade = grader.finish(&Options::default()).unwrap();
    assert_eq!((grade.missing, grade.missing_examples[0], grade.passes()), (None, first[1], false));
}

#[test]
fn an_answer_must_keep_the_rules_of_its_puzzle() {
    let (answer, empty) = (Board::from_columns(&[1, 3, 0, 2]).unwrap(), || Board::new(4).unwrap());
    let puzzles = [
        (empty().with_queens([(1, 3)]).unwrap().with_blocked([(0, 0)]), Verdict::Solution),
        (empty().with_queens([(0, 2)]), Verdict::Dropped),
        (empty().with_blocked([(2, 0)]), Verdict::Blocked),
        (empty().with_blocked_line(Direction::Rising, 5), Verdict::Blocked),
        (Board::new(5), Verdict::WrongSize),
    ];
    for (puzzle, verdict) in puzzles {
        let puzzle = puzzle.unwrap();
        assert_eq!(answer.check_against(&puzzle).verdict, verdict, "{puzzle:?}");
        if verdict == Verdict::Blocked {
            assert_eq!(puzzle.filled([1, 3, 0, 2]).unwrap().check().verdict, verdict);
        }
    }
}

#[test]
fn faults_of_the_whole_text_are_reported() {
    use queens::{Grading, Scope};
    let large_board: String = (0..40).map(|row| format!("{} ", row * 3 % 40)).collect();
    let cases = [
        (Scope::Each, "", "found no board"),
        (Scope::All, "Done.", "found no board"),
        (Scope::All, &large_board, "the limit is 32"),
        (Scope::Each, "n = 2000000000\n.Q..\n...Q\nQ...\n..Q.", "too large"),
    ];
    for (scope, text, reason) in cases {
        let report = Grading::new(scope).run(text.as_bytes()).unwrap();
        assert_eq!(report.grade(), "unreadable", "{text}");
        assert!(report.unreadable_examples[0].to_string().contains(reason), "{report:?}");
    }
}

#[cfg(feature = "cli")]
mod command {
    use super::common::{feed, queens, run};
    use serde_json::{Value, json};

    #[test]
    fn faults_of_other_programs_are_named() {
        let check = |text: &str| {
            let ran = feed("check --json", text);
            assert_eq!(ran.status, Some(1));
            serde_json::from_str::<Value>(&ran.stdout).unwrap()
        };
        assert_eq!(check("2 1 3 0")["attacks"], json!([[[0, 2], [1, 1]]]));
        assert_eq!(check("0 1 2 3")["attacking_pairs"], 6);
        assert_eq!(check("0 0 0 0 0")["attacks"].as_array().unwrap().len(), 10);
        assert_eq!(check("Q..Q\n....\n....\n....")["verdict"], "attack");
        assert_eq!(check("1 3 -1 -1")["verdict"], "partial");
    }

    #[test]
    fn a_whole_output_is_graded() {
        let eight = run(&mut queens("8")).success();
        let lines: Vec<_> = eight.lines().collect();
        assert_eq!(
            feed("check --all", &eight).success(),
            "read as: pairs from 0, n = 8, stated count 92, 1 line passed over\n\
             pass: 92 solutions for n = 8, none missing, none repeated\n"
        );
        let fails = |lines: &[&[&str]], messages: &[&str]| {
            let ran = feed("check --all", &lines.concat().join("\n"));
            assert!(
                ran.status == Some(1) && messages.iter().all(|message| ran.stdout.contains(message)),
                "{ran:?}"
            );
        };
        fails(
            &[&lines[..4], &lines[5..]],
            &[&format!("missing: {}", lines[4]), "91 of 92", "says 92, but the list has 91"],
        );
        fails(&[&lines[..5], &lines[4..]], &["line 6: repeats line 5", "1 repeated, 0 missing"]);
        fails(&[&lines[..92], &["93"]], &["says 93", "a wrong count"]);
        fails(&[&lines[..92], &["1 3 0 2"]], &["pass: 92 solutions", "fail: 1 of 2 solutions for n = 4"]);
        fails(&[&lines[..92], &["1 3 2 0"]], &["line 93: `1 3 2 0`: attack", "but for n = 4", "1 invalid"]);
        feed("check --all --unique", &run(&mut queens("list 8 --unique --format fen")).success()).success();
        assert_eq!(feed("check --all --unique", &eight).status, Some(1));
        feed("check --all --size 3", "0\n").success();
    }

    #[test]
    fn answers_are_held_to_a_puzzle() {
        let says = |arguments: &str, text: &str, status, words: &str| {
            let ran = feed(&format!("check {arguments}"), text);
            assert!(ran.status == Some(status) && ran.stdout.contains(words), "{ran:?}");
        };
        says("", "n = 4\ninit = [[0,1],[1,3],[2,0],[3,2]]\nblocks = [[1,2]]", 1, "0,1 is a blocked square");
        says("--queen 0,1 --block 0,2", "1 3 0 2", 0, "line 1: solution");
        says("--queen 1,3 --one-based", "2 4 1 3", 1, "the given queen 1,3 is gone");
        says(
            "--block 0,1 --json",
            "1 3 0 2",
            1,
            r#""attacks": [], "blocked": [[0, 1]], "attacking_pairs": 0"#,
        );
        says(
            "--block 0,1",
            "1 3 0 2\n2 0 3 1\n1 3 0 2 4",
            1,
            "1 solution, 0 partial, 0 with attacks, 2 against",
        );

        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "n = 8\nqueens = [[3, 3]]\nblocked = [[0, 4]]").unwrap();
        let board = format!("--board {}", file.path().display());
        let (all, eight) =
            (run(&mut queens(&format!("list {board}"))).success(), run(&mut queens("list 8")).success());
        let len = all.lines().count();
        says(&format!("{board} --all"), &all, 0, &format!("pass: {len} solutions"));
        says(
            &format!("{board} --all"),
            all.split_once('\n').unwrap().1,
            1,
            "0 invalid, 0 repeated, 1 missing",
        );
        says(&format!("{board} --all"), &eight, 1, &format!("{} invalid, 0 repeated, 0 missing", 92 - len));
        says(&board, "1 3 0 2", 1, "dropped");
        feed(&format!("check {board} --all --unique"), &all).fails(2, "need an empty board");
        feed("check --board -", "1 3 0 2").fails(2, "cannot both come from stdin");
        feed("check --queen 4,0", "1 3 0 2").fails(2, "off the 4 by 4 board");
    }

    #[test]
    fn input_with_no_board_is_bad_input() {
        feed("check", "").fails(2, "no board");
        feed("check --all", "0\n").fails(2, "--size");
        feed("check --all --size 33", "").fails(2, "up to 32");
        run(&mut queens("check no-such-file")).fails(2, "no-such-file");
    }

    #[test]
    fn a_verdict_comes_before_the_input_ends() {
        use std::io::{BufRead, BufReader, Write};
        let mut child = queens("check").stdin(std::process::Stdio::piped()).spawn().unwrap();
        writeln!(child.stdin.as_mut().unwrap(), "1 3 0 2").unwrap();
        assert_eq!(
            BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap(),
            "line 1: solution"
        );
        assert!(child.wait().unwrap().success());
    }
}
