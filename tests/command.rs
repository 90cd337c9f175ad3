//! The command, as its users meet it.
#![cfg(feature = "cli")]

mod common;
#[path = "command/round_trip.rs"]
mod round_trip;
#[cfg(unix)]
#[path = "command/signals.rs"]
mod signals;

use common::{Ran, feed, queens, run};
use std::io::{BufRead, BufReader};

const FOUR: &str = "0,1 1,3 2,0 3,2\n0,2 1,0 2,3 3,1\n2\n";

#[test]
fn it_asks_for_n_and_prints_the_solutions_and_their_number() {
    for input in ["4\n", "4", " 4 \r\n", "\u{feff}4\r\n", "+04\n"] {
        let ran = feed("", input);
        assert_eq!(ran.stderr, "Enter the number of queens n: ");
        assert_eq!(ran.success(), FOUR);
    }
    assert_eq!(run(&mut queens("4")).success(), FOUR);
    assert_eq!(run(&mut queens("3")).success(), "0\n");
    assert_eq!(run(&mut queens("0")).success(), "\n1\n");
}

#[test]
fn bad_input_gets_one_line_with_the_reason() {
    let arguments = [
        ("-1", "whole number"),
        ("abc", "whole number"),
        ("8.5", "whole number"),
        ("count 50", "too large"),
        ("list 123456789012345678901234567890", "too large"),
        ("count 8 --threads 0", "threads must be"),
        ("count 8 --threads -2", "threads must be"),
        ("--threads 2 count 8", "after the command"),
        ("list 8 --format chess", "possible values"),
        ("count 8 --shard 1/2", "--checkpoint"),
        ("count 8 --shard 3/2 --checkpoint x", "I from 1 to K"),
        ("count 8 --shard 1/1000001 --checkpoint x", "at most 1000000"),
        ("count 8 --estimate --seconds nan", "seconds must be"),
    ];
    let answers =
        [("", "input is empty"), ("\n", "whole number"), ("abc\n", "whole number"), ("33\n", "too large")];
    let runs = arguments.map(|(arguments, reason)| (run(&mut queens(arguments)), reason));
    for (ran, reason) in runs.into_iter().chain(answers.map(|(input, reason)| (feed("", input), reason))) {
        ran.fails(2, reason);
        assert_eq!(ran.stderr.lines().count(), 1, "{ran:?}");
    }
}

#[test]
fn an_empty_list_is_the_answer_no() {
    run(&mut queens("list 3")).fails(1, "no solution");
    assert_eq!(run(&mut queens("list 8 --limit 0")).success(), "");
    assert_eq!(run(&mut queens("count 3")).success(), "0\n");
}

#[test]
fn json_counts_are_strings_and_estimates_are_never_counts() {
    let json = |arguments| {
        serde_json::from_str::<serde_json::Value>(&run(&mut queens(arguments)).success()).unwrap()
    };
    let count = json("count 12 --json --threads 3 --instructions plain");
    assert_eq!(
        (&count["n"], &count["count"], &count["threads"], &count["instruction_set"]),
        (&12.into(), &"14200".into(), &3.into(), &"plain".into())
    );
    assert!(count["seconds"].is_f64());

    let estimate = json("count 12 --estimate --seconds 0.1 --json");
    assert!(
        estimate["estimate"].is_f64() && estimate["core_seconds"].is_f64() && estimate.get("count").is_none()
    );
    assert!(
        run(&mut queens("count 12 --estimate --seconds 0.1"))
            .success()
            .starts_with("estimate for n = 12: about 1.")
    );
}

#[test]
fn a_reader_that_leaves_ends_the_list_quietly() {
    for arguments in ["list 22", "22", "list 22 --threads 1"] {
        let mut child = queens(arguments).spawn().unwrap();
        let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        assert!(first.starts_with("0,0 1,2 2,4 3,1 "));
        let ran = Ran::from(child.wait_with_output().unwrap());
        assert_eq!((ran.status, ran.stderr.as_str()), (Some(0), ""));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for arguments in ["4", "list 4", "list 14", "count 8"] {
        run(queens(arguments).stdout(std::fs::File::create("/dev/full").unwrap())).fails(2, "No space left");
    }
}

#[test]
fn the_man_page_and_the_completions_cover_every_command() {
    for (arguments, word) in
        [("man", "\\-\\-recheck"), ("completions bash", "--recheck"), ("completions zsh", "--diagonals")]
    {
        assert!(run(&mut queens(arguments)).success().contains(word), "{arguments}");
    }
}
