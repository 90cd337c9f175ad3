//! `queens merge`.

use crate::arguments::Machine;
use crate::constraints::Constraints;
use crate::count::describe_count;
use crate::outcome::{Failure, Outcome, deliver, note, print};
use crate::pacing::Verbosity;
use crate::reporter::Reporter;
use crate::resume_commands::{build_resume_commands, format_ranges};
use queens::{Board, Event, Merge, Stop};
use serde_json::{Value, json};
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  queens merge shards/*.txt               The total, or the commands that finish the count
  queens merge shards/*.txt --recheck 10  Also count ten random pieces again, with spot checks";

/// Keeps a count of very many shards from flooding stderr. `--json` has them all.
const MAX_PRINTED_COMMANDS: usize = 1000;

/// Add up the checkpoints of a count's shards
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Checkpoints of one count. Repeats are fine if they agree
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Count this many random pieces again, and hold random cells of them to plain backtracking
    #[arg(long, value_name = "M", default_value_t = 0, allow_negative_numbers = true)]
    recheck: usize,
    /// Recheck by plain backtracking alone, which takes up to thousands of times as long
    #[arg(long, requires = "recheck")]
    slow: bool,
    /// Count a solution and its rotations and reflections as one
    #[arg(long)]
    unique: bool,
    /// Print a JSON object, with the count as a string so that it stays exact
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    machine: Machine,
    #[command(flatten)]
    verbosity: Verbosity,
    #[command(flatten, next_help_heading = "The board, to recheck a count that has constraints")]
    constraints: Constraints,
    /// Number rows and columns from 1
    #[arg(long)]
    one_based: bool,
}

pub fn run(arguments: Arguments) -> Outcome {
    let Arguments { files, recheck, slow, unique, json, machine, verbosity, constraints, one_based } =
        arguments;
    // There is nothing to save, so a signal may simply end the process.
    let (options, stop) = (machine.options(), Stop::new());
    let mut reporter = Reporter::new(verbosity);
    let mut merge = Merge::read(&files, |event| reporter.hear(event))?;
    let board = constraints.file(Some(merge.n()), one_based)?.map_or_else(|| Board::new(merge.n()), Ok)?;
    let board = constraints.added_to(board, one_based)?;
    if !board.is_empty() {
        merge = merge.with_board(&board, &stop)?;
    } else if recheck > 0 && merge.has_constraints() {
        return Err(Failure::bad_input(
            "--recheck needs this count's board; give the --queen, --block or --board options that it had",
        ));
    }
    let hear = |event: Event| reporter.hear(event);
    let pieces = if slow {
        merge.recheck_slowly(recheck, &options, &stop, hear)
    } else {
        merge.recheck(recheck, &options, &stop, hear)
    }?;
    reporter.clear();
    let cells = reporter.spot_checked_cells;
    if slow {
        note(format_args!("{pieces} piece(s) were counted again by plain backtracking, and agree"));
    } else if recheck > 0 {
        note(format_args!(
            "{pieces} piece(s) were counted again, and agree; {cells} random cells of them agree with plain backtracking"
        ));
    }
    let plan = format!("{:08x}", merge.plan());
    let mut facts = json!({
        "shards": merge.shards(),
        "plan": plan,
        "counted_by_versions": merge.versions(),
        "counted_on_devices": merge.devices(),
        "core_seconds": merge.core_time().map(|time| time.as_secs_f64()),
        "thread_seconds": merge.thread_time().map(|time| time.as_secs_f64()),
        "merged_by_version": env!("CARGO_PKG_VERSION"),
        "rechecked_pieces": pieces,
        "rechecked_slowly": slow,
        "spot_checked_cells": cells,
    });
    let mut with_facts = |mut object: Value| {
        if let (Value::Object(object), Value::Object(facts)) = (&mut object, &mut facts) {
            object.append(facts);
        }
        object.to_string()
    };
    let total = merge.total_with(&options, &stop, |event| reporter.hear(event))?;
    reporter.clear();
    let Some(count) = (if unique { merge.unique(&options, &stop)? } else { total }) else {
        let (missing, commands) = (format_ranges(merge.missing()), build_resume_commands(&merge));
        if json {
            print(with_facts(json!({ "n": merge.n(), "missing": missing, "commands": commands })))?;
        }
        return Err(Failure::unfinished(describe_unfinished(&merge, &missing, &commands)));
    };
    let (text, object) = describe_count(merge.n(), unique, count);
    deliver(if json { with_facts(object) } else { text }, None)
}

/// A summary, then each command on a line of its own, so that they can be pasted or piped.
fn describe_unfinished(merge: &Merge, missing: &str, commands: &[String]) -> String {
    let advice = match commands.len() {
        0 => "resume the count with the command that began it".to_owned(),
        1..=MAX_PRINTED_COMMANDS => "to finish them, run:".to_owned(),
        count => format!("--json lists the {count} commands that finish them, which begin:"),
    };
    let (missing_count, shard_count) = (merge.missing().len(), merge.shards());
    let summary = format!("{missing_count} of {shard_count} shard(s) unfinished ({missing}); {advice}");
    commands.iter().take(MAX_PRINTED_COMMANDS).fold(summary, |text, command| text + "\n" + command)
}
