//! Pictures and traces. `tests/browser` looks at them in a browser.

mod common;

use queens::{Action, Board, Method, MinConflicts, Picture, Repair, Replay, Sheet, Square, Trace, Verdict};

#[test]
fn both_methods_find_every_solution_and_know_their_steps() {
    for (n, method) in
        (1..=9).map(|n| (n, Method::Backtracking)).chain((1..=4).map(|n| (n, Method::BruteForce)))
    {
        let trace = Trace::new(&Board::new(n).unwrap(), method).unwrap();
        let counters = trace.counters();
        assert!(!trace.is_cut() && counters.placed == counters.taken_back, "n = {n}, {method:?}");
        assert_eq!(counters.solutions as u128, common::published(n)[0]);
    }
    // The solution comes in all 3! orders of its missing queens.
    let board = Board::new(5)
        .unwrap()
        .with_queens([(0, 0)])
        .unwrap()
        .with_queens([(1, 2)])
        .unwrap()
        .with_blocked([(4, 4)])
        .unwrap();
    let trace = Trace::new(&board, Method::BruteForce).unwrap();
    let repeats = trace.steps.iter().filter(|step| step.1 == Action::Repeat).count();
    assert_eq!((trace.is_cut(), trace.counters().solutions, repeats), (false, 1, 5));
}

#[test]
fn the_last_queen_of_a_full_board_counts_as_placed() {
    let placed = |n, method| Trace::new(&Board::new(n).unwrap(), method).unwrap().counters().placed;
    assert_eq!([1, 4, 8].map(|n| placed(n, Method::Backtracking)), [1, 16, 2056]);
    assert_eq!([1, 2].map(|n| placed(n, Method::BruteForce)), [1, 4 + 4 * 3]);
}

#[test]
fn min_conflicts_moves_attacked_queens_to_their_best_squares() {
    let (mut random, mut solved) = (fastrand::Rng::with_seed(1), 0);
    for seed in 0..200 {
        let n = random.u32(2..=16);
        let mut squares = std::iter::repeat_with(|| Square::new(random.u32(..n), random.u32(..n)));
        let board = Board::new(n as usize).unwrap().with_queens(squares.by_ref().take(seed % 2)).unwrap();
        let board = board.with_blocked(squares.take(seed % 5)).unwrap();
        let Ok(run) = MinConflicts::new(&board, seed as u64) else { continue };
        let mut queens = board.queens().to_vec();
        for &step in &run.steps {
            let attackers = |square: Square| {
                queens.iter().filter(|queen| queen.row != square.row && queen.attacks(square)).count()
            };
            match step {
                Repair::Put(square) => queens.push(square),
                Repair::Pick(square) => {
                    assert!(
                        queens.contains(&square)
                            && !board.queens().contains(&square)
                            && attackers(square) > 0
                    )
                }
                Repair::Move(square) => {
                    let row = (0..n).map(|column| Square::new(square.row, column));
                    let fewest = row.filter(|&other| !board.is_blocked(other)).map(attackers).min();
                    assert_eq!(Some(attackers(square)), fewest);
                    *queens.iter_mut().find(|queen| queen.row == square.row).unwrap() = square;
                }
                Repair::Restart => queens = board.queens().to_vec(),
                Repair::Solved | Repair::GiveUp => {}
            }
            assert!(!queens.iter().any(|&queen| board.is_blocked(queen)));
        }
        let end = Board::new(n as usize).unwrap().with_queens(queens).unwrap();
        assert_eq!(end.check().verdict == Verdict::Solution, run.is_solved(), "seed {seed}");
        solved += usize::from(run.is_solved());
    }
    assert!(solved > 120);

    let no_way = Board::new(4).unwrap().with_blocked((0..4).map(|column| (2, column))).unwrap();
    assert_eq!(MinConflicts::new(&no_way, 0).unwrap().steps, [Repair::GiveUp]);
}

#[test]
fn a_partial_board_shows_its_unsafe_squares_at_a_terminal() {
    let dots = |board: &Board| Picture::new(board).chequered().unwrap().concat().matches('·').count();
    assert_eq!(dots(&Board::new(4).unwrap().with_queens([(0, 1)]).unwrap()), 9);
    assert_eq!(dots(&Board::from_columns(&[1, 3, 0, 2]).unwrap()), 0);
}

#[test]
fn pages_and_sheets_are_bounded() {
    let page = |n| Replay::new(&Board::new(n).unwrap()).unwrap().html("", false).unwrap().len();
    assert!(page(8) < 1_000_000 && page(32) < 1_100_000);

    let huge = Board::from_columns(&(0..2_000_000).collect::<Vec<_>>()).unwrap();
    let mut sheet = Sheet::new();
    sheet.add(&Picture::new(&huge), "").unwrap();
    assert!(sheet.svg().len() < 400_000);

    let small = Board::from_columns(&[1, 3, 0, 2]).unwrap();
    assert_eq!(
        std::iter::repeat(Picture::new(&small)).take_while(|picture| sheet.add(picture, "").is_ok()).count(),
        Sheet::MOST_BOARDS - 1
    );
}

#[test]
fn attacks_show_without_colour() {
    let board = Board::from_columns(&[0, 3, 2, 1]).unwrap();
    let text = Picture::new(&board).chequered().unwrap().concat();
    assert_eq!((text.matches("♛!").count(), text.matches('╲').count()), (4, 1));
}

#[cfg(feature = "cli")]
mod command {
    use super::common::{feed, queens, run};

    #[test]
    fn a_pipe_gets_plain_text_that_reads_back() {
        let drawn = feed("draw", &run(&mut queens("list 8 --unique")).success()).success();
        assert!(drawn.is_ascii());
        feed("check --all --unique", &drawn).success();
    }

    #[test]
    fn the_examples_of_explain_have_solutions() {
        let help = run(&mut queens("explain --help")).success();
        let boards: Vec<_> = help
            .lines()
            .filter_map(|line| line.strip_prefix("  queens explain ")?.split(" -o").next())
            .collect();
        assert_eq!(boards.len(), 2);
        boards.iter().for_each(|board| drop(run(&mut queens(&format!("solve {board}"))).success()));
    }

    #[test]
    fn a_failed_run_leaves_the_file_as_it_was() {
        let folder = tempfile::tempdir().unwrap();
        let [svg, html] = ["old.svg", "old.html"].map(|name| folder.path().join(name).display().to_string());
        [&svg, &html].into_iter().for_each(|path| std::fs::write(path, "old").unwrap());
        feed(&format!("draw -o {svg}"), "1 3 0 2\n1 3 0 9").fails(2, "line 2");
        feed(&format!("draw -o {svg}"), &"1 3 0 2\n".repeat(4000)).fails(2, "too many boards");
        feed(&format!("draw -o {html}"), "1 3 0 2").fails(2, "must end in .svg");
        run(&mut queens(&format!("explain 0 -o {html}"))).fails(2, "n = 0 has no squares");
        run(&mut queens(&format!("explain 33 -o {html}"))).fails(2, "too large");
        run(&mut queens(&format!("explain 4 --queen 0,0 --queen 1,1 -o {html}"))).fails(1, "attack");
        assert!([&svg, &html].iter().all(|path| std::fs::read_to_string(path).unwrap() == "old"));

        feed(&format!("draw -o {svg}"), "1 3 0 2").success();
        assert!(std::fs::read_to_string(svg).unwrap().starts_with("<svg"));
        assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    }

    #[test]
    #[cfg(unix)]
    fn pipes_links_and_folders_stay_what_they_are() {
        use std::fs;
        use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
        for (command, kind, start) in [("draw", "svg", "<svg"), ("explain 4", "html", "<!")] {
            let folder = tempfile::tempdir().unwrap();
            let [pipe, link, target, inner, ring] = ["pipe", "link", "target", "inner", "ring"]
                .map(|name| folder.path().join(format!("{name}.{kind}")));
            let write = |path: &std::path::Path| feed(&format!("{command} -o {}", path.display()), "1 3 0 2");

            run(std::process::Command::new("mkfifo").arg(&pipe)).success();
            let reader = std::thread::spawn({
                let pipe = pipe.clone();
                move || fs::read_to_string(pipe).unwrap()
            });
            write(&pipe).success();
            assert!(fs::metadata(&pipe).unwrap().file_type().is_fifo());
            assert!(reader.join().unwrap().starts_with(start));

            symlink(target.file_name().unwrap(), &link).unwrap();
            for _ in ["dangling", "whole"] {
                write(&link).success();
                assert!(link.is_symlink() && fs::read_to_string(&target).unwrap().starts_with(start));
                assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o111, 0);
            }

            fs::create_dir(&inner).unwrap();
            write(&inner).fails(2, "Is a directory");
            symlink(&ring, &ring).unwrap();
            write(&ring).fails(2, "symbolic links");
            assert_eq!(folder.path().read_dir().unwrap().count(), 5);
        }
    }
}
