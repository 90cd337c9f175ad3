//! Grading a program's whole output.

mod common;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use queens::{Diagnosis, Direction, Grading, List, Report, Scope};

type Columns = Vec<usize>;

fn solutions(n: usize) -> Vec<Columns> {
    let all = List::new(n).unwrap().iter().unwrap();
    all.map(|solution| solution.columns().iter().map(|&column| column.into()).collect()).collect()
}

fn grade(scope: Scope, size: Option<usize>, text: &str) -> Report {
    Grading::new(scope).size(size).run(text.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn join(items: impl Iterator<Item = impl ToString>, between: &str) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

/// `row` frames the cells of each row.
fn grid(
    board: &[usize],
    n: usize,
    [queen, empty, between]: [&str; 3],
    row: impl Fn(usize, String) -> String,
) -> String {
    let cells =
        |&column: &usize| join((0..n).map(|square| if square == column { queen } else { empty }), between);
    board.iter().map(cells).enumerate().map(|(index, cells)| row(index, cells)).collect()
}

/// It takes a board's number, its columns and n.
type Writer = fn(usize, &[usize], usize) -> String;

const WRITERS: [Writer; 22] = [
    |_, board, _| join(board.iter(), " ") + "\n",
    |_, board, _| format!("{board:?}"),
    |number, board, _| format!("Lösung {number}: <{}>\n", join(board.iter().map(|column| column + 1), "; ")),
    |number, board, _| format!("{number},{}\r\n", join(board.iter(), ",")),
    |_, board, _| join(board.iter().map(|column| column + 1), "") + "\n",
    |number, board, _| format!("No {number}: {}\n", join(board.iter().map(|column| column + 1), "")),
    |_, board, _| join(board.iter().map(|column| column + 1), "\n") + "\n\n",
    |_, board, _| format!("{:?}\n", board.iter().enumerate().collect::<Vec<_>>()),
    |_, board, _| join((1..).zip(board).map(|(row, column)| format!("q({row},{})", column + 1)), " ") + "\n",
    |_, board, _| join((0..).zip(board).map(|(row, column)| format!("{row} {column}\n")), ""),
    |_, board, _| {
        join((1..).zip(board).map(|(row, column)| format!("Reina {row} -> {column}\n")), "") + "--\n"
    },
    |_, board, n| {
        join(
            (0..).zip(board).map(|(row, &column)| format!("{}{}", char::from(b'a' + column as u8), n - row)),
            " ",
        ) + "\n"
    },
    |_, board, n| {
        let gap = |len: usize| if len == 0 { String::new() } else { len.to_string() };
        join(
            board.iter().map(|&column| format!("{}Q{}", gap(column), gap(n.saturating_sub(column + 1)))),
            "/",
        ) + "\n"
    },
    |_, board, n| {
        let literal = |square: usize| {
            format!("{}{}", if board.get(square / n) == Some(&(square % n)) { "" } else { "-" }, square + 1)
        };
        format!("v {} 0\n", join((0..n * n).map(literal), " "))
    },
    |_, board, n| grid(board, n, ["Q", ".", " "], |_, cells| cells + "\n") + "\n",
    |_, board, n| grid(board, n, ["1", "0", ""], |_, cells| cells + "\n"),
    |number, board, n| {
        format!("第{number}个解\n") + &grid(board, n, ["1", "0", ", "], |_, cells| format!("[{cells}]\n"))
    },
    |_, board, n| format!("[{}]\n", grid(board, n, ["Q", ".", ""], |_, cells| format!("\"{cells}\","))),
    |_, board, n| grid(board, n, ["X", "O", "\t"], |_, cells| cells + "\t\n") + &"-".repeat(n) + "\n",
    |_, board, n| {
        let rule = "+---".repeat(n) + "+\n";
        rule.clone() + &grid(board, n, [" Q ", "   ", "|"], |_, cells| format!("|{cells}|\n{rule}"))
    },
    |number, board, n| {
        let rows = grid(board, n, ["Q", "-", "\t"], |row, cells| format!("\n\n{}\t{cells}", row + 1));
        format!("\n\nSolution {number}:\n\n\t{}{rows}\n", join(1..=n, "\t"))
    },
    |_, board, n| grid(board, n, [" * ", "   ", ""], |_, cells| cells + "\n") + "\n",
];

fn listing(writer: usize, boards: &[Columns], n: usize) -> String {
    (1..).zip(boards).map(|(number, board)| WRITERS[writer](number, board, n)).collect()
}

#[test]
fn a_whole_listing_passes_in_every_notation() {
    for (writer, n) in (0..WRITERS.len()).flat_map(|writer| (4..=8).map(move |n| (writer, n))) {
        let all = solutions(n);
        for size in [None, Some(n)] {
            let text = listing(writer, &all, n) + &format!("\nInsgesamt {}\nDauer: 12 ms\n", all.len());
            let report = grade(Scope::All, size, &text);
            assert!(report.passes() && report.boards() == all.len() as u64, "{text}\n{report:?}");
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_listing_with_one_fault_never_passes(
        writer in 0..WRITERS.len(), n in 4usize..=7, fault in 0..6, knows_size: bool,
        which: prop::sample::Index, place: prop::sample::Index, shift: prop::sample::Index,
    ) {
        let mut boards = solutions(n);
        let (which, row) = (which.index(boards.len()), place.index(n));
        match fault {
            0 => drop(boards.remove(which)),
            1 => boards.insert(place.index(boards.len() + 1), boards[which].clone()),
            2 => boards[which][row] = (boards[which][row] + 1 + shift.index(n - 1)) % n,
            3 => boards[which][row] = n + shift.index(2),
            4 => boards[which].swap(row, (row + 1 + shift.index(n - 1)) % n),
            _ => drop(boards[which].remove(row)),
        }
        let text = listing(writer, &boards, n);
        let report = Grading::new(Scope::All).size(knows_size.then_some(n)).run(text.as_bytes());
        prop_assert!(!report.is_ok_and(|report| report.passes()), "{}", text);
    }

    /// Here no missing solution gives the fault away, so the damaged board itself must be noticed.
    #[test]
    fn a_board_with_a_queen_moved_or_lost_never_passes(
        writer in 0..WRITERS.len(), n in 5usize..=7, is_lost: bool,
        which: prop::sample::Index, row: prop::sample::Index, shift: prop::sample::Index,
    ) {
        let mut boards = solutions(n);
        let (which, row) = (which.index(boards.len()), row.index(n));
        match is_lost {
            true => drop(boards[which].remove(row)),
            false => boards[which][row] = (boards[which][row] + 1 + shift.index(n - 1)) % n,
        }
        let text = listing(writer, &boards, n);
        let report = Grading::new(Scope::Each).size(Some(n)).run(text.as_bytes());
        prop_assert!(!report.is_ok_and(|report| report.passes()), "{}", text);
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bug {
    Skips(Direction),
    SkipsDiagonals,
    ComparesOnlyTheLastRow,
    EndsARowEarly,
    StartsAtTheSecondRow,
    EndsAColumnEarly,
    ReturnsAfterASolution,
    ReturnsAfterAColumn,
    TriesHalfTheFirstRow,
    LeavesQueensDrawn,
    LeavesQueensStanding,
    PrintsInTheColumnLoop,
    KeepsOnlyTheLeast,
    UsesOneLess,
}

/// Textbook backtracking, with a bug. It draws its boards.
struct Student {
    n: usize,
    bug: Bug,
    queens: Vec<(usize, usize)>,
    drawn: Vec<Vec<&'static str>>,
    output: String,
}

impl Student {
    fn output(n: usize, bug: Bug) -> String {
        let n = n - usize::from(bug == Bug::UsesOneLess);
        let mut student =
            Student { n, bug, queens: Vec::new(), drawn: vec![vec!["."; n]; n], output: String::new() };
        student.solve(usize::from(bug == Bug::StartsAtTheSecondRow));
        if bug == Bug::LeavesQueensStanding {
            student.print();
        }
        student.output + "Done\n"
    }

    fn is_safe(&self, row: usize, column: usize) -> bool {
        let compared = if self.bug == Bug::ComparesOnlyTheLastRow { 1 } else { self.n };
        let is_tested = |along| {
            self.bug != Bug::Skips(along) && (self.bug != Bug::SkipsDiagonals || along == Direction::Column)
        };
        self.queens.iter().rev().take(compared).all(|&(other_row, other)| {
            !(is_tested(Direction::Column) && other == column
                || is_tested(Direction::Rising) && other_row + other == row + column
                || is_tested(Direction::Falling) && other_row + column == row + other)
        })
    }

    fn print(&mut self) {
        self.output += &(join(self.drawn.iter().map(|row| row.join(" ")), "\n") + "\n\n");
    }

    fn solve(&mut self, row: usize) {
        if row + usize::from(self.bug == Bug::EndsARowEarly) == self.n {
            let is_this = |solution: queens::Solution| {
                self.queens.iter().map(|queen| queen.1 as u8).eq(solution.columns().iter().copied())
            };
            let times = match self.bug {
                Bug::PrintsInTheColumnLoop => self.n,
                Bug::KeepsOnlyTheLeast => {
                    List::new(self.n).unwrap().unique(true).iter().unwrap().any(is_this).into()
                }
                _ => 1,
            };
            return (0..times).for_each(|_| self.print());
        }
        let columns = match self.bug {
            Bug::EndsAColumnEarly => self.n - 1,
            Bug::ReturnsAfterAColumn if row == 0 => 1,
            Bug::TriesHalfTheFirstRow if row == 0 => self.n / 2,
            _ => self.n,
        };
        for column in 0..columns {
            if self.is_safe(row, column) && (self.bug != Bug::ReturnsAfterASolution || self.output.is_empty())
            {
                self.queens.push((row, column));
                self.drawn[row][column] = "Q";
                self.solve(row + 1);
                if self.bug == Bug::LeavesQueensStanding {
                    return;
                } else if self.bug != Bug::LeavesQueensDrawn {
                    self.drawn[row][column] = ".";
                }
                self.queens.pop();
            }
        }
    }
}

#[test]
fn each_planted_bug_is_named() {
    use Direction::*;
    let cases = [
        (5, Bug::Skips(Column), Diagnosis::UntestedLine(Column)),
        (4, Bug::Skips(Rising), Diagnosis::UntestedLine(Rising)),
        (8, Bug::Skips(Falling), Diagnosis::UntestedLine(Falling)),
        (6, Bug::SkipsDiagonals, Diagnosis::UntestedDiagonals),
        (4, Bug::ComparesOnlyTheLastRow, Diagnosis::OnlyNeighbours(Row)),
        (6, Bug::ComparesOnlyTheLastRow, Diagnosis::OnlyNeighbours(Row)),
        (8, Bug::EndsARowEarly, Diagnosis::UnusedLine(Row, 7)),
        (6, Bug::StartsAtTheSecondRow, Diagnosis::UnusedLine(Row, 0)),
        (8, Bug::EndsAColumnEarly, Diagnosis::NothingFound),
        (8, Bug::ReturnsAfterASolution, Diagnosis::FirstSolutionOnly),
        (8, Bug::ReturnsAfterAColumn, Diagnosis::FirstQueenStays(Column, 0, 0)),
        (8, Bug::TriesHalfTheFirstRow, Diagnosis::FirstQueenStays(Column, 0, 3)),
        (4, Bug::LeavesQueensDrawn, Diagnosis::NeverTakenBack),
        (8, Bug::LeavesQueensDrawn, Diagnosis::NeverTakenBack),
        (8, Bug::LeavesQueensStanding, Diagnosis::NeverTakenBack),
        (6, Bug::PrintsInTheColumnLoop, Diagnosis::Repeated(6)),
        (8, Bug::KeepsOnlyTheLeast, Diagnosis::OnlyClasses),
        (8, Bug::UsesOneLess, Diagnosis::OtherSize(7)),
    ];
    for (n, bug, diagnosis) in cases {
        let report = grade(Scope::All, Some(n), &Student::output(n, bug));
        assert_eq!(
            (report.passes(), report.sections[0].diagnosis),
            (false, Some(diagnosis)),
            "{bug:?}, n = {n}"
        );
    }
}

#[test]
fn bugs_are_named_in_lists_too() {
    let diagnosis = |scope, n, text: &str| grade(scope, Some(n), text).sections[0].diagnosis;
    for writer in [0, 2, 4, 7, 11] {
        assert_eq!(
            diagnosis(Scope::All, 8, &listing(writer, &solutions(7), 7)),
            Some(Diagnosis::OtherSize(7)),
            "{writer}"
        );
    }
    // Queen by queen from the left, so that a list gives the row for each column.
    let by_columns: Vec<_> = solutions(8).into_iter().filter(|board| board[0] == 0).collect();
    assert_eq!(
        diagnosis(Scope::All, 8, &listing(0, &by_columns, 8)),
        Some(Diagnosis::FirstQueenStays(Direction::Column, 0, 0))
    );
    let no_last_column = "0 2 0 2\n1 0 2 1\n2 0 2 0\n2 1 0 0\n";
    assert_eq!(diagnosis(Scope::All, 4, no_last_column), Some(Diagnosis::UnusedLine(Direction::Column, 3)));
    assert_eq!(diagnosis(Scope::All, 4, "[3, 3, 3, 3]\n[3, 3, 3, 3]"), Some(Diagnosis::SameBoard));
    assert_eq!(diagnosis(Scope::Unique, 6, &listing(0, &solutions(6), 6)), Some(Diagnosis::NotOnlyClasses));
    assert_eq!(diagnosis(Scope::Each, 4, "0 0 2 1\n1 3 2 2\n1 3 0 2"), Some(Diagnosis::Steps));
    assert_eq!(diagnosis(Scope::All, 8, "92"), Some(Diagnosis::CountOnly));
}

#[test]
fn no_cause_is_named_without_clear_evidence() {
    for n in [6, 8] {
        for which in 0..4 {
            let (mut dropped, mut damaged) = (solutions(n), solutions(n));
            dropped.remove(which);
            damaged[which].swap(0, 1);
            for boards in [dropped, damaged] {
                assert_eq!(
                    grade(Scope::All, None, &listing(0, &boards, n)).sections[0].diagnosis,
                    None,
                    "{boards:?}"
                );
            }
        }
    }
}

#[test]
fn a_missing_solution_is_written_as_the_program_would() {
    let cases = [
        (0, "1 3 0 2"),
        (1, "[1, 3, 0, 2]"),
        (4, "2413"),
        (7, "[(0, 1), (1, 3), (2, 0), (3, 2)]"),
        (11, "b4 d3 a2 c1"),
        (15, "0100\n0001\n1000\n0010"),
    ];
    for (writer, expected) in cases {
        let report = grade(Scope::All, None, &listing(writer, &solutions(4)[1..], 4));
        assert_eq!(report.sections[0].missing_as_written, [expected]);
    }
}

#[test]
fn a_count_is_told_from_statistics_in_any_language() {
    let (right, wrong) = (None, Some(3));
    let cases = [
        ("Celkem: 3", wrong),
        ("Celkem: 2\nKroky: 60", right),
        ("共3种", wrong),
        ("Gesamt 3", wrong),
        ("Steps: 60", right),
        ("sam@lab-12:~/cs$", right),
        ("C:\\Users\\sam\\week 3>", right),
        ("Submitted by Sam, group 3", right),
        ("  File \"queens.py\", line 13, in <module>", right),
        ("Ways to do it altogether3", wrong),
        ("Time: 3", right),
        ("Dauer: 3 ms", right),
        ("Total solutions: 3\nUnique solutions: 2", wrong),
        ("2 solutions, 3 of them unique solutions", wrong),
        ("Total solutions: 1", Some(1)),
        ("Total solutions: 4", Some(4)),
        ("1. Solve again\n2. Show all solutions\n0. Exit", right),
        ("Process finished with exit code 0", right),
    ];
    for (ending, wrong_count) in cases {
        assert_eq!(
            grade(Scope::All, None, &format!("1 3 0 2\n2 0 3 1\n{ending}")).sections[0].wrong_count,
            wrong_count,
            "{ending}"
        );
    }
    let mismatch =
        |ending| grade(Scope::All, None, &format!("1 3 0 2\n2 0 3 1\n{ending}")).sections[0].count_mismatch();
    assert!(
        mismatch("Celkem: 3").unwrap().ends_with("if the number on line 3 is no count, remove that line")
    );
    assert_eq!(mismatch("3 solutions").unwrap(), "the closing count says 3, but the list has 2 boards");
    let opening =
        |line: &str| grade(Scope::All, None, &format!("{line}\n1 3 0 2\n2 0 3 1")).sections[0].wrong_count;
    assert_eq!(["Celkem: 3", "Velikost: 4", "Give a size of at least 3"].map(opening), [wrong, right, right]);
    let twelve = format!("14200\n{}", listing(0, &solutions(12), 12));
    assert_eq!(
        grade(Scope::All, None, &twelve).reading(),
        "list from 0, n = 12, stated count 14200, 1 line passed over"
    );
}

#[test]
fn a_far_number_in_unknown_words_neither_passes_nor_fails_a_right_program() {
    for ending in ["Kroky: 60", "Gesamt 24", "Chyby: 0"] {
        let report = grade(Scope::All, None, &format!("1 3 0 2\n2 0 3 1\n{ending}"));
        assert_eq!((report.grade(), report.sections[0].wrong_count), ("unreadable", None), "{ending}");
        assert!(report.unreadable_examples[0].to_string().starts_with("line 3: cannot tell whether"));
        assert_eq!(grade(Scope::All, None, &format!("1 3 0 2\n{ending}")).grade(), "fail", "{ending}");
    }
}

#[test]
fn no_solution_is_right_only_where_there_is_none() {
    for scope in [Scope::Each, Scope::Last, Scope::All] {
        let passes = |n, text: &str| {
            Grading::new(scope).size(Some(n)).run(text.as_bytes()).is_ok_and(|report| report.passes())
        };
        for text in
            ["No solution :(", "Keine Lösung", "None", "[]", "0", "-1", "No solution exists for 3 queens"]
        {
            assert!(passes(3, text) && !passes(8, text), "{scope:?} {text}");
        }
        for text in [
            "0 2 1",
            "Solution: [1, 3, 2]",
            "Q . .\n. . Q\n. Q .",
            "2 solutions",
            "Traceback (most recent call last):",
        ] {
            assert!(!passes(3, text), "{scope:?} {text}");
        }
        assert!(!passes(2, "Solution: [0, 1]") && !passes(2, "X.\n.X") && passes(0, "[]"), "{scope:?}");
    }
}

#[test]
fn boards_may_be_shown_in_two_ways_and_for_several_sizes() {
    let transposed = |board: &Columns| {
        (0..board.len())
            .map(|row| board.iter().position(|&column| column == row).unwrap())
            .collect::<Vec<_>>()
    };
    let both = |boards: &[Columns], n| -> String {
        boards.iter().map(|board| WRITERS[0](0, board, n) + &WRITERS[14](0, &transposed(board), n)).collect()
    };
    assert!(grade(Scope::All, None, &both(&solutions(7), 7)).passes());
    assert!(!grade(Scope::All, None, &both(&solutions(7)[1..], 7)).passes());
    assert!(!grade(Scope::All, None, &both(&solutions(4)[1..], 4)).passes());
    let (all, drawn) = (listing(1, &solutions(6), 6) + "\n", listing(14, &solutions(6)[..1], 6));
    assert!(grade(Scope::All, None, &(all.clone() + &drawn)).passes());
    assert!(!grade(Scope::All, None, &(all + &drawn + &drawn)).passes());
    assert!(
        grade(Scope::All, None, &(listing(0, &solutions(8)[..46], 8) + &listing(14, &solutions(8)[46..], 8)))
            .passes()
    );

    let empty = grid(&[9; 6], 6, ["Q", ".", " "], |_, cells| cells + "\n") + "\n";
    assert!(grade(Scope::All, None, &format!("{empty}{}{empty}", listing(14, &solutions(6), 6))).passes());
    assert!(
        !grade(Scope::All, None, &format!("{drawn}{empty}{}", listing(14, &solutions(6)[1..], 6))).passes()
    );

    let run = |last: usize| -> String {
        (2..=6)
            .map(|n| {
                format!(
                    "n = {n}\n{}Total: {}\n",
                    listing(14, &solutions(n)[..solutions(n).len().min(last)], n),
                    solutions(n).len()
                )
            })
            .collect()
    };
    let passes = |text: &str| {
        grade(Scope::All, None, text)
            .sections
            .iter()
            .map(|section| (section.n, section.passes()))
            .collect::<Vec<_>>()
    };
    assert_eq!(passes(&run(10)), [(2, true), (3, true), (4, true), (5, true), (6, true)]);
    assert_eq!(
        passes(&(run(9) + "n = 7")),
        [(2, true), (3, true), (4, true), (5, false), (6, true), (7, false)]
    );
}

#[test]
fn an_unreadable_line_prevents_a_pass_but_not_the_grading() {
    let text = "1 3 0 2\n2 O 3 1\n2 0 3 1\n";
    let report = grade(Scope::All, None, text);
    assert_eq!((report.grade(), report.boards(), report.sections[0].passes()), ("unreadable", 2, true));
    assert!(report.unreadable_examples[0].to_string().ends_with("`2 O 3 1`"));
    assert!(
        grade(Scope::Last, None, text).passes() && !grade(Scope::Last, None, "1 3 0 2\n2 O 3 1").passes()
    );
}

#[cfg(feature = "cli")]
mod command {
    use super::common::{feed, queens, run};
    use serde_json::Value;
    use std::path::Path;

    fn table(folder: &Path) -> Vec<Vec<String>> {
        let text = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
        text.lines().skip(1).map(|row| row.split('\t').map(String::from).collect()).collect()
    }

    /// The objects that `--json` prints for the boards.
    fn boards(arguments: &str, folder: &Path, file: &str) -> Vec<Value> {
        let printed = run(queens(arguments).args(["--json", file]).current_dir(folder)).stdout;
        let objects = printed.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        objects.filter(|object| object["verdict"].is_string()).collect()
    }

    fn columns(board: &Value) -> String {
        let column = |row| {
            board["queens"]
                .as_array()
                .unwrap()
                .iter()
                .find(|queen| queen[0] == row)
                .map_or("-1".into(), |queen| queen[1].to_string())
        };
        (0..board["n"].as_u64().unwrap()).map(column).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn small_outputs_of_every_kind_are_graded_rightly() {
        let (folder, mut faults) = (Path::new("tests/data/outputs"), Vec::new());
        for row in table(folder) {
            let [file, arguments, statuses, first, why] = &row[..] else { panic!("{row:?}") };
            let ran = run(queens(arguments).arg(file).current_dir(folder));
            let is_read_rightly =
                first == "-" || boards(arguments, folder, file).first().map(columns).as_ref() == Some(first);
            if !statuses.contains(&ran.status.unwrap().to_string()) || !is_read_rightly {
                faults.push(format!("{file}: {why}: {ran:?}"));
            }
        }
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    }

    #[test]
    #[ignore = "needs FORMS, a folder of boards with their expected.tsv"]
    fn forms_are_read_rightly() {
        let folder = std::env::var("FORMS").unwrap();
        for row in table(folder.as_ref()) {
            let boards = boards("check", folder.as_ref(), &row[0]);
            assert_eq!(boards.iter().map(columns).collect::<Vec<_>>().join(";"), row[3], "{}", row[0]);
            assert!(boards.iter().all(|board| board["verdict"] == row[2]), "{}", row[0]);
        }
    }

    #[test]
    fn a_class_gets_a_line_for_each_file() {
        let folder = tempfile::tempdir().unwrap();
        let files = [
            ("=1+1", &b"1 3 0 2\n2 0 3 1"[..]),
            ("007", b"1 3 0 2"),
            ("a.out", b"\x7fELF\x02"),
            ("empty", b""),
        ];
        files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
        let check =
            |options: &str| run(queens(&format!("check --all --size 4 {options}")).current_dir(&folder));
        let class = "a.out =1+1 absent 007 empty";
        let ran = check(class);
        let grades: Vec<_> = ran.stdout.lines().map(|line| line.split_whitespace().nth(1).unwrap()).collect();
        assert_eq!(
            (ran.status, grades),
            (Some(2), vec!["unreadable", "pass", "unreadable", "fail", "unreadable", "files:"])
        );
        assert!(ran.stdout.contains("stops after the first solution"), "{ran:?}");

        let csv = check(&format!("{class} --csv")).stdout;
        let names: Vec<_> = csv.lines().map(|row| row.split(',').next().unwrap().trim_matches('"')).collect();
        assert_eq!(names, ["file", "a.out", "'=1+1", "absent", "'007", "empty"]);
        let ran = check("=1+1 007 --json");
        let last: Value = serde_json::from_str(ran.stdout.lines().last().unwrap()).unwrap();
        assert_eq!(
            (ran.status, &last["file"], &last["diagnosis"]),
            (Some(1), &"007".into(), &"first-solution-only".into())
        );
        check("=1+1 =1+1").success();
    }

    #[test]
    fn the_report_says_how_the_text_was_read() {
        let ran = feed("check --verbose --from grid", "Trying 0 2 1 3\n.Q..\n...Q\nQ...\n..Q.\nBye");
        assert_eq!(
            ran.stderr,
            "queens: line 1 is passed over: Trying 0 2 1 3\nqueens: line 6 is passed over: Bye\n"
        );
        assert!(ran.success().contains("read as: grid, n = 4, no stated count, 2 lines passed over"));
        feed("check", "2 O 3 1").fails(2, "`2 O 3 1`; --from");
        feed("check", "3,3 4,1").fails(2, "`3,3 4,1`; --size");
        for command in ["check", "draw"] {
            feed(command, "n = 8\nforbidden = [[1,1],[2,3]]").fails(2, "what `forbidden` means");
        }
        assert!(
            feed("draw", "Keep the corners empty\n[1, -1, -1, -1]").stderr.contains("line 1 is passed over")
        );
    }
}
