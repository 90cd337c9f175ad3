//! A puzzle's file is read in full, or refused by name.

mod common;

use queens::{Board, Count, List, Reader, Square};
use serde_json::{Value, json};

fn read(text: &str) -> Result<Board, String> {
    Board::read_puzzle(text.as_bytes(), None, false).map_err(|error| error.to_string())
}

/// The solutions for n = 8 whose every queen is `allowed`, by row and column.
fn solutions_where(allowed: impl Fn(i32, i32) -> bool) -> u128 {
    let all = List::new(8).unwrap().iter().unwrap();
    all.filter(|solution| (0..).zip(solution.columns()).all(|(row, &column)| allowed(row, column.into())))
        .count() as u128
}

#[test]
fn every_name_has_its_own_meaning() {
    type Allowed = fn(i32, i32) -> bool;
    let cases: [(&str, Allowed); 8] = [
        ("blocked = [[1,1],[2,3]]", |row, column| ![(1, 1), (2, 3)].contains(&(row, column))),
        ("blocks = [[1,1],[2,3]]", |row, column| ![(0, 0), (1, 2)].contains(&(row, column))),
        ("init = [[1,3]]", |row, column| row != 1 || column == 3),
        ("diags = [[5, 0], [3, 1]]", |row, column| row - column + 7 != 5 && row + column != 3),
        ("diffdiags = [-1]", |row, column| column - row != -1),
        ("sumdiags = [4, 1, 0, 12]", |row, column| ![4, 1, 0, 12].contains(&(row + column))),
        ("diffdiags = [3]\ninit = [[1, 3]]", |row, column| column - row != 3 && (row != 1 || column == 3)),
        ("numdiff = 2\ndiffdiags = [-1, 3]\nnumsum = 2\nsumdiags = [4, 7]", |row, column| {
            ![-1, 3].contains(&(column - row)) && ![4, 7].contains(&(row + column))
        }),
    ];
    for (names, allowed) in cases {
        for text in [format!("n = 8\n{names}"), format!("{names}\nn = 8")] {
            let board = read(&text).unwrap();
            assert_eq!(Count::of(&board).total().unwrap(), solutions_where(allowed), "{text}");
            assert_eq!(text.parse::<Board>().unwrap(), board, "{text}");
        }
    }
    assert_eq!(solutions_where(cases[7].1), 0);
    // A count is the same for a mirror image, so the sign needs a square of its own.
    assert!(read("n = 8\ndiffdiags = [3]").unwrap().is_blocked((0, 3).into()));
}

#[test]
fn a_puzzle_reads_the_same_however_it_was_written_and_saved() {
    let expected = Board::new(4).unwrap().with_queens([(0, 1)]).unwrap().with_blocked([(2, 3)]).unwrap();
    let texts = [
        "n = 4\nqueens = [[0, 1]]\nblocked = [[2, 3]]",
        "n=4, queens=[(0,1)], blocked={(2,3)}",
        "{\n \"n\": 4,\n \"queens\": [\n  [0, 1]\n ],\n \"blocked\": [[2, 3]]\n}",
        "language ESSENCE' 1.0\n$ blocks = [[1,1]]\nletting n be 4\nletting init = [[0,1]]\nletting blocks = [[3,4],\n]",
        "% MiniZinc\nn = 4;\ninit = [| 0, 1 |];\nblocks = [| 3, 4 |]; % from 1",
        "Puzzle 7, of 2027-01-02\n=====\nn: 4\nqueens: [[0, 1]] # a hint\nblocked: [[2, 3]]",
        "Puzzle 7\nn = 4\n. Q . .\n. . . .\n. . . #\n. . . .\n# no more to come",
        "4\n.Q..\n....\n...#\n....\na b c d",
        "```json\n{\"n\": 4, \"queens\": [[0, 1]], \"blocked\": [[2, 3]]}\n```",
        "xQxx\nxxxx\nxxx#\nxxxx",
        "* Q * *\n* * * .\n. * . #\n. * . .",
    ];
    for text in texts {
        let ends = ["\r\n", "\r", " \n\n"].map(|end| format!("\u{feff}{}", text.replace('\n', end)));
        for saved in ends.into_iter().chain([text.to_uppercase(), text.replace('Q', "\x1b[1mQ\x1b[0m")]) {
            assert_eq!(read(&saved).as_ref(), Ok(&expected), "{saved}");
        }
        let utf16: Vec<_> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(Board::read_puzzle(&utf16[..], Some(4), false).unwrap(), expected);
    }
    let from_1 = "queens = [[1, 2]]\nblocks = [[3, 4]]";
    assert_eq!(read("n = 4\nbase = 1\nqueens = [[1, 2]]").unwrap().queens(), expected.queens());
    assert_eq!(Board::read_puzzle(from_1.as_bytes(), Some(4), true).unwrap(), expected);
}

#[test]
fn the_notations_of_boards_are_puzzles_too() {
    let texts = [
        "[-1, 3, -1, -1]",
        "Qs = [None, 3, None, None]",
        "n = 4\n1,3",
        "4 queens\n(1, 3)",
        "n = 4\nrow,column\n1,3",
        "n = 4\nrow 1, column 3",
        "n = 4\nqueens = [[1, 3]]",
        r#"{"n": 4, "columns": [null, 3]}"#,
        "size: 4\nd3",
        "4/3Q/4/4 w - - 0 1",
        "0 0 0 0\n0 0 0 1\n0 0 0 0\n0 0 0 0",
    ];
    assert_eq!(
        [read("n = 4"), read("n = 4\nqueens = []")].map(Result::unwrap),
        [4, 4].map(|n| Board::new(n).unwrap())
    );
    for text in texts {
        assert_eq!(read(text), Ok(Board::new(4).unwrap().with_queens([(1, 3)]).unwrap()), "{text}");
    }
}

#[test]
fn what_is_not_understood_is_refused_by_name() {
    let cases = [
        ("n = 8\nforbidden = [[1,1],[2,3]]", "line 2: cannot tell what `forbidden` means"),
        ("n = 8\nblocked squares: 1,1 2,3", "`blocked`"),
        ("n = 8\nblocked: 1,1 2,3", "`blocked` must be a list of pairs"),
        ("n = 8\ninit = [[0,0]]\nrooks = 2", "line 3: `rooks` is none of"),
        ("torus = 1\nn = 8\ninit = [[0,0]]", "`torus`"),
        ("rooks: 2\nn: 8\ninit: [[0,0]]", "`rooks`"),
        ("n = 8\ninit = [[0,0]]\ninit = [[1,4]]", "`init` is given twice"),
        ("n = 8\ninit = [[0,0]]\n1,4", "line 3: this should start with a name"),
        ("n = 8\ninit = [[0,0],\n[1,4,2]]", "line 3: `init` must be a list of pairs"),
        ("n = 8\ninit = [[0,0.5]]", "`init` must be"),
        ("n = 8\ninit = [[0,0],", "never closed"),
        ("n = 8\nsumdiags = [[4, 1]]", "`sumdiags` must be a list of whole numbers"),
        ("n = 8\ndiffdiags = [-8]", "has -8, but its numbers go from -7 to 7"),
        ("n = 8\nblocked = [[8, 1]]", "from 0 to 7"),
        ("n = 8\nnumsum = 3\nsumdiags = [4, 7]", "`numsum` is 3, but `sumdiags` has 2"),
        ("n = 8\nnumdiags = 1", "`diags` has 0"),
        ("Q...\n..X.\n....\n....", "what `x` marks"),
        ("X...\n.X..\n..X.\n...X", "what `x` marks"),
        ("Q...\n....\n....\n....\nand nothing on the edge", "line 5: cannot read `and nothing on the edge`"),
        ("avoid row 3\n[0, -1, -1, -1]", "line 1: cannot read `avoid row 3`"),
        ("Keep the corners empty\nn = 8", "line 1: cannot read `keep the corners empty`"),
        ("Queens on a torus\nn = 8\ninit = [[0,0]]", "line 1: cannot read `queens on a torus`"),
        ("Queens also jump like knights\n[0, -1, -1, -1]", "start it with #"),
        ("n = 8\nqueen at 3,4\n0,0", "line 2: cannot read"),
        ("n = 8\ncolumn,row\n0,3", "`column,row`"),
        ("n = 8\nNaN,3\n4,1", "line 2: cannot read `nan,3`"),
        ("n = 8\n#DIV/0!,3\n4,1", "line 2"),
        ("n = 8\n0,0\n5", "line 3: cannot read `5`"),
        ("n = 8\n.Q..\n....\n....\n....", "says that n is 8, but its board has size 4"),
        ("8 queens\n1 3 0 2", "says that n is 8"),
        ("n = 8\nn = 6\n0,1", "says that n is 8"),
        ("n = 8\nb = [[1,1],[2,3]]", "what `b` means"),
        ("n = 8\n#1,1 #2,3", "cannot be read: `#1,1 #2,3`"),
        (".Q..\n....\n....\n....\n# # # #", "line 5: cannot tell what `#` means"),
    ];
    for (text, reason) in cases {
        assert!(read(text).is_err_and(|found| found.contains(reason)), "{text}\n{:?}", read(text));
    }
    let refusal =
        |input: &mut dyn std::io::Read| Board::read_puzzle(input, Some(6), false).unwrap_err().to_string();
    assert!(refusal(&mut "n = 8\ninit = []".as_bytes()).contains("also given as 6"));
    assert!(refusal(&mut std::io::repeat(0)).contains("not text"));
}

fn get_pairs(squares: &[Square], base: u32) -> Value {
    squares.iter().map(|square| json!([square.row + base, square.column + base])).collect()
}

fn make_random_puzzle(random: &mut fastrand::Rng) -> Board {
    let n = random.u32(2..12);
    let marks: Vec<_> = (0..n * n).map(|index| ((index / n, index % n), random.u32(..2 * n))).collect();
    let [queens, blocked] =
        [0, 1].map(|kind| marks.iter().filter(move |&&(_, mark)| mark == kind).map(|&(square, _)| square));
    Board::new(n as usize).unwrap().with_queens(queens).unwrap().with_blocked(blocked).unwrap()
}

/// Returns `value` on one line and indented, with `♛` escaped as Python's encoder does.
fn encode_json(value: &Value) -> [String; 2] {
    [format!("{value}"), format!("{value:#}")].map(|text| text.replace('♛', r"\u265b"))
}

#[test]
fn json_object_reads_in_any_key_order_and_no_prefix_of_it_does() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let (mut expected, base) = (make_random_puzzle(&mut random), random.u32(..2));
        let mut members = vec![
            ("n", json!(expected.n())),
            ("queens", get_pairs(expected.queens(), base)),
            ("difficulty", json!(random.choice(["50%", "a # b c", "$5", "a//b", "\"%", "]}", "\\"]))),
            ("answer", json!([1, 3, 0, 2])),
        ];
        members.extend((base == 1).then(|| ("base", json!(1))));
        if random.bool() {
            members.push(("blocked", get_pairs(expected.blocked(), base)));
        } else {
            expected = Board::new(expected.n()).unwrap().with_queens(expected.queens().to_vec()).unwrap();
        }
        random.shuffle(&mut members);
        for text in encode_json(&members.into_iter().collect()) {
            assert_eq!(read(&text).as_ref(), Ok(&expected), "{text}");
            assert_eq!(
                text.parse::<Board>().map_err(|error| error.to_string()).as_ref(),
                Ok(&expected),
                "{text}"
            );
            for prefix in (0..text.len()).map(|len| &text[..len]) {
                assert!(read(prefix).is_err(), "{prefix}");
            }
            let prefix = &text[..random.usize(text.find("\"queens\":").unwrap() + 9..text.len())];
            assert!(prefix.parse::<Board>().is_err(), "{prefix}");
        }
    }
}

#[test]
fn json_grid_reads_with_any_marks_and_separators() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..1000 {
        let expected = make_random_puzzle(&mut random);
        let [queen, empty] =
            [["Q", "."], ["♛", "-"], ["q", "_"], ["♛", "·"], ["Q", " "], ["1", "0"]][random.usize(..6)];
        let mut rows = vec![vec![empty; expected.n()]; expected.n()];
        for (squares, mark) in [(expected.queens(), queen), (expected.blocked(), "#")] {
            squares.iter().for_each(|square| rows[square.row as usize][square.column as usize] = mark);
        }
        let grid = match random.choice([None, Some(""), Some(" "), Some("|")]).unwrap() {
            Some(separator) => rows.iter().map(|row| row.join(separator)).collect(),
            None => json!(rows),
        };
        let value =
            [json!([grid]), json!({ "board": grid, "n": expected.n() }), grid][random.usize(..3)].clone();
        for text in encode_json(&value) {
            assert_eq!(read(&text).as_ref(), Ok(&expected), "{text}");
        }
    }
}

#[test]
fn json_holds_other_notations() {
    let expected = Board::from_columns(&[1, 3, 0, 2]).unwrap();
    let texts = [
        r#"{"queens": [[1, 2], [2, 4], [3, 1], [4, 3]], "size": 4}"#,
        r#"{"queens": [[0.0, 1.0], [1.0, 3.0], [2.0, 0.0], [3.0, 2.0]]}"#,
        r#"[{"row": 0, "col": 1}, {"col": 3, "row": 1}, {"row": 2, "col": 0}, {"col": 2, "row": 3}]"#,
        r#"{"puzzle": {"answer": [1, 3, 0, 2]}} // from a model"#,
        r#"{"0": 1, "1": 3, "2": 0, "3": 2}"#,
        r#"{"fen": "1Q2/3Q/Q3/2Q1"}"#,
        r#"["b4", "d3", "a2", "c1"]"#,
        r#"["1", "3", "0", "2"]"#,
        r#"{"grid": [[0, 1, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0], [0, 0, 1, 0]]}"#,
    ];
    for text in texts {
        assert_eq!(read(text).as_ref(), Ok(&expected), "{text}");
    }
}

#[test]
fn quoted_rows_and_escapes_read_outside_json() {
    let expected = Board::new(6).unwrap().with_queens([(1, 1)]).unwrap().with_blocked([(0, 3)]).unwrap();
    let rows = format!("'- - - # - -', '- \\u265b - - - -'{}", ", '- - - - - -'".repeat(4));
    for text in [format!("[{rows}]"), format!("[{}]", rows.replace('\'', "\"")), rows.replace(", ", "\n")] {
        assert_eq!(read(&text).as_ref(), Ok(&expected), "{text}");
        assert_eq!(text.parse::<Board>().unwrap(), expected, "{text}");
    }
}

#[test]
fn malformed_json_and_truncated_lists_are_refused() {
    let cases = [
        (r#"{"n":10,"queens":[[3,1],["#, "line 1: invalid JSON at column 25: EOF"),
        ("Puzzle 1\n{\"n\": 8,\n\"blocked\": [[1, 1],]}", "line 3: invalid JSON"),
        (r#"{"n":8,"blocked":[[1,1]]} "queens""#, "a second board"),
        ("{\"n\":8}\n{\"n\":8}", "line 2: a second board"),
        (r#"{"n":8,"blocked":[[1,1]],"blocked":[]}"#, "`blocked` is given twice"),
        ("{\"n\":8,\n\"torus\":true}", "line 2: `torus` is none of"),
        (r#"{"n":8,"blocked":[],"line":3}"#, "`line` is none of"),
        (r#"{"n":8,"queens":[[0,1],[2]]}"#, "`queens` must be a list of pairs"),
        (r#"{"n":8,"queens":[[0,1.5]]}"#, "`queens` must be a list of pairs"),
        (r#"{"n":8,"blocked_lines":["rising 15"]}"#, "from 0 to 14"),
        (r#"["Q...","..Q.",".Q...","..Q"]"#, "this row has length 5"),
        (r#"{"n":5,"board":["Q.",".."]}"#, "n is given as 5"),
        ("6 queens\n{\"n\":8}", "says that n is 6"),
        ("{'n':10,'queens':[[3,1],[", "never closed"),
        ("n = 10\nqueens = [[3,1],[", "line 2: a bracket is never closed"),
        ("n = 10\n[3,1],[4,5]]", "never opened"),
        ("n = 8; difficulty = '50%'; blocked = [[1,1]]", "line 1"),
        ("    \n  Q \n    \n    ", "mark the empty squares"),
        ("['0 #','0 #']", "found no board"),
        (r#"{"n":8,"board":[[0,1.5],[2,3],[4,4]]}"#, "part of a board"),
        (r#"{"n":8,"columns":[0,"x",2,4,6]}"#, "part of a board"),
        ("n = 8\n[[2,3],[4,4],[5]]", "part of a board"),
    ];
    for (text, reason) in cases {
        assert!(read(text).is_err_and(|actual| actual.contains(reason)), "{text}\n{:?}", read(text));
    }
    let board = read(r#"{"n":8,"difficulty":"50%","blocked":[[1,1],[2,3]]}"#).unwrap();
    assert_eq!(Count::of(&board).total().unwrap(), 68);
}

#[test]
fn the_reader_of_many_boards_drops_no_constraint_that_it_can_see() {
    let read = |text: &str| Reader::new(text.as_bytes()).collect::<Result<Vec<_>, _>>();
    assert_eq!(read("n = 4\nblocks = [[1,1]]\nn = 5\nblocks = [[5,5]]").unwrap().len(), 2);
    for text in ["n = 8\nqueens = [[0,0],[1,4]]\nblocked = [[2,7]]", "n = 4\nblocked = [[2,3]]\n1 3 0 2"] {
        assert!(read(text).unwrap_err().to_string().contains("`blocked` may belong"), "{text}");
    }
    assert!(read("Q...\n..X.\n....\n....").is_err() && read("X...\n....\n....\n....").is_err());
    for name in ["forbidden", "off_limits", "b"] {
        let refusal = read(&format!("n = 8\n{name} = [[1,1],[2,3]]")).unwrap_err().to_string();
        assert!(refusal.starts_with("line 2: cannot tell what"), "{refusal}");
    }
    assert!(read("forbidden = [[0,1],[1,3],[2,0],[3,2]]").is_err());
    let possible_rule = |text: &str| {
        let mut reader = Reader::new(text.as_bytes());
        (reader.by_ref().map(Result::unwrap).count(), reader.possible_rule())
    };
    assert_eq!(possible_rule("Puzzle 7\nKeep the corners empty\n[1, -1, -1, -1]"), (1, Some(2)));
    assert_eq!(possible_rule("Puzzle 7\nn = 4\n[1, -1, -1, -1]"), (1, None));
    assert_eq!(possible_rule("Here it comes\n[1, 3, 0, 2]"), (1, None));
    assert_eq!(read("blocked: 12\n1 3 0 2").unwrap().len(), 1);
}

#[test]
#[cfg(feature = "cli")]
fn the_command_reads_puzzles_so() {
    assert_eq!(common::feed("count --board -", "n = 8\nblocked = [[1,1],[2,3]]").success(), "68\n");
    common::feed("solve --board -", "Q...\n..X.\n....\n....").fails(2, "what `x` marks");
    common::feed("draw --diagonals 2", "n = 4\ndiags = [[1, 1]]").fails(2, "the file has 1");
}

#[test]
fn blank_cells_of_a_grid_are_read_or_refused_but_never_dropped() {
    let expected = Board::new(5).unwrap().with_queens([(0, 1)]).unwrap();
    let blank_row = "\t\t\t\t\r\n";
    assert_eq!(read(&format!("\tQ\t\t\t\r\n{}", blank_row.repeat(4))).unwrap(), expected);
    let with_blocked = format!("\tQ\t\t\t\n\t\t\t#\t\n{}", blank_row.repeat(3));
    assert_eq!(read(&with_blocked).unwrap(), expected.with_blocked([(1, 3)]).unwrap());
    // These four queens alone are a solution for n = 4.
    assert_eq!(read(&format!("\tQ\t\t\t\n\t\t\tQ\t\nQ\t\t\t\t\n\t\tQ\t\t\n{blank_row}")).unwrap().n(), 5);
    for text in ["\tQ\t\t\t\n", "Q  \n   \n   \n", "Q\t\n\t\t\n\t\t\n", " Q   \n   Q \nQ    \n  Q  \n     \n"]
    {
        assert!(read(text).is_err(), "{text:?}");
    }
    assert_eq!(read("Q \n\n").unwrap().n(), 1);
}
