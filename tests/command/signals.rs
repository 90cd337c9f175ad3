//! A signal ends every streaming command after a whole line, with status 3.

use crate::common::{Ran, queens, run};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};

fn send_signal(child: &Child, signal: &str) {
    run(Command::new("kill").args([signal, &child.id().to_string()])).success();
}

/// Sends `signal` once the command has printed a line. A stalled reader takes nothing more until the command exits.
fn interrupt_command(arguments: &str, signal: &str, is_reader_stalled: bool) -> Ran {
    let mut child = queens(arguments).spawn().unwrap();
    let (mut reader, mut stdout) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    reader.read_line(&mut stdout).unwrap();
    std::thread::scope(|scope| {
        if is_reader_stalled {
            send_signal(&child, signal);
            child.wait().unwrap();
        } else {
            scope.spawn(|| send_signal(&child, signal));
        }
        reader.read_to_string(&mut stdout).unwrap();
    });
    Ran { stdout, ..child.wait_with_output().unwrap().into() }
}

#[track_caller]
fn assert_whole_lines(output: &Ran, separator: &str, fields_per_line: usize) {
    assert_eq!(output.status, Some(3), "{}", output.stderr);
    assert!(output.stdout.ends_with('\n'));
    assert!(output.stdout.lines().all(|line| line.split(separator).count() == fields_per_line));
}

/// Each command, with the separator and the number of the fields on its lines.
const STREAMING_COMMANDS: [(&str, &str, usize); 4] = [
    ("list 20", " ", 20),
    ("list 28 --format columns", " ", 28),
    ("20", " ", 20),
    ("puzzle 20 --seed 1 --count 100000000 --format json", ":", 7),
];

#[test]
fn signal_ends_output_on_line_boundary() {
    for signal in ["-INT", "-TERM"] {
        for (arguments, separator, field_count) in STREAMING_COMMANDS {
            assert_whole_lines(&interrupt_command(arguments, signal, false), separator, field_count);
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn forced_exit_with_stalled_reader_ends_on_line_boundary() {
    std::thread::scope(|scope| {
        for (arguments, separator, field_count) in STREAMING_COMMANDS {
            scope.spawn(move || {
                assert_whole_lines(&interrupt_command(arguments, "-INT", true), separator, field_count)
            });
        }
    });
}

#[test]
fn stopped_commands_report_their_progress() {
    let list = interrupt_command("list 24 --threads 1", "-INT", false);
    assert!(list.stderr.contains("complete up to the solutions that start with 0 2 4 "), "{}", list.stderr);
    let puzzles = interrupt_command("puzzle 20 --seed 1 --count 100000000 --format json", "-INT", false);
    let expected = format!("made {} of 100000000 puzzles", puzzles.stdout.lines().count());
    assert!(puzzles.stderr.contains(&expected), "{}", puzzles.stderr);
}

#[test]
fn interrupted_check_does_not_pass_its_truncated_input() {
    let mut child = queens("check").stdin(Stdio::piped()).spawn().unwrap();
    writeln!(child.stdin.as_mut().unwrap(), "1 3 0 2").unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    send_signal(&child, "-INT");
    assert_eq!(child.wait().unwrap().code(), Some(3));
}
