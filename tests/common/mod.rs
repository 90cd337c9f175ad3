//! What the test programs share.
#![allow(dead_code, reason = "each test program uses a part")]

use queens::{InstructionSet, Options};
use std::process::{Command, Output, Stdio};

/// The published count of all solutions, and of those up to symmetry.
pub fn published(n: usize) -> [u128; 2] {
    let mut rows =
        include_str!("../data/published.tsv").lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let row = rows.find(|row| row[0] == n.to_string()).unwrap();
    [1, 2].map(|column| row[column].parse().unwrap())
}

pub fn options(threads: usize, instruction_set: InstructionSet) -> Options {
    Options::default().threads(threads.try_into().unwrap()).instruction_set(instruction_set)
}

/// The command, with these arguments and no input. It keeps away from the user's state folder.
#[cfg(feature = "cli")]
pub fn queens(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_queens"));
    prepare(&mut command, arguments);
    command
}

/// The same, after a shell has run `setup`, such as a `ulimit`.
#[cfg(feature = "cli")]
pub fn after(setup: &str, arguments: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", &format!("{setup}; exec \"$0\" \"$@\""), env!("CARGO_BIN_EXE_queens")]);
    prepare(&mut command, arguments);
    command
}

fn prepare(command: &mut Command, arguments: &str) {
    command.args(arguments.split_whitespace()).env("XDG_STATE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
}

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Ran {
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: output.status.code(), stdout, stderr }
    }
}

impl Ran {
    /// What a run that went well printed.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, Some(0), "{self:?}");
        self.stdout
    }

    /// Asserts that it printed no result, and ended with `status` and a line that has `reason` in it.
    #[track_caller]
    pub fn fails(&self, status: i32, reason: &str) {
        assert_eq!((self.status, self.stdout.as_str()), (Some(status), ""), "{self:?}");
        assert!(self.stderr.lines().last().is_some_and(|line| line.contains(reason)), "{self:?}");
    }
}

pub fn run(command: &mut Command) -> Ran {
    command.output().unwrap().into()
}

/// Runs the command on a short `input`.
#[cfg(feature = "cli")]
pub fn feed(arguments: &str, input: &str) -> Ran {
    let mut child = queens(arguments).stdin(Stdio::piped()).spawn().unwrap();
    // A command that refuses its arguments reads nothing.
    std::io::Write::write_all(&mut child.stdin.take().unwrap(), input.as_bytes()).ok();
    child.wait_with_output().unwrap().into()
}

/// Appends the checksum that a checkpoint's `line` has under `header`, which is a whole first line.
pub fn sign_line(header: &str, line: &str) -> String {
    let (header_body, _) = header.trim_end().rsplit_once(' ').unwrap();
    format!("{line} {:08x}\n", crc32fast::hash(format!("{header_body} {line}").as_bytes()))
}

/// Adds `solution_count` to the record that ends a checkpoint, and gives it a valid checksum.
pub fn corrupt_last_record(path: &std::path::Path, solution_count: u128) {
    let text = std::fs::read_to_string(path).unwrap();
    let (rest, last) = text.trim_end().rsplit_once('\n').unwrap();
    let mut fields: Vec<_> = last.split(' ').map(str::to_owned).collect();
    fields[2] = (fields[2].parse::<i128>().unwrap() + 12 * solution_count as i128).to_string();
    let record = sign_line(rest.lines().next().unwrap(), &fields[..fields.len() - 1].join(" "));
    std::fs::write(path, format!("{rest}\n{record}")).unwrap();
}
