//! `queens count`.

use crate::arguments::{Machine, Timeout, seconds};
use crate::board_arguments::BoardArguments;
use crate::estimate;
use crate::outcome::{Failure, Outcome, deliver};
use crate::pacing::Verbosity;
use crate::reporter::Reporter;
use crate::watchdog::Watchdog;
use queens::{Count, Error, Estimator, Held, MAX_ESTIMATE, MAX_N, Shard};
use serde_json::{Value, json};
use std::path::PathBuf;
use std::time::{Duration, Instant};

const EXAMPLES: &str = "\
Examples:
  queens count 20
  queens count 20 --unique --json
  queens count 18 --queen 0,3 --block 5,5           The ways to complete a board
  queens count 28 --estimate                        Roughly how many, and how long it would take
  queens count 1000 --estimate                      Roughly how many, on a board that nobody can count
  queens count --board puzzle.txt --limit 2         Whether a puzzle has no answer, one or more
  queens count 25 --checkpoint 25.txt               The same command resumes it
  queens count 26 --shard 3/64 --checkpoint 3.txt   One part, for `queens merge`
  queens count 24 --gpu";

/// Print the number of solutions
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    puzzle: BoardArguments,
    /// Count a solution and its rotations and reflections as one
    #[arg(long, conflicts_with_all = ["estimate", "shard"])]
    unique: bool,
    /// Stop counting at this many
    #[arg(long, value_name = "K", conflicts_with_all = ["estimate", "checkpoint", "gpu"], allow_negative_numbers = true)]
    limit: Option<u128>,
    /// Print a JSON object, with the count as a string so that it stays exact
    #[arg(long)]
    json: bool,
    /// Estimate the count from samples, and for an empty board up to n = 32 also the time that it would take
    #[arg(long, conflicts_with = "checkpoint")]
    estimate: bool,
    /// Sample for this long [default: 20]
    #[arg(long, value_name = "S", requires = "estimate", value_parser = seconds, allow_negative_numbers = true)]
    seconds: Option<Duration>,
    /// Save to this file every few seconds, and resume from it [default: a file in your state
    /// directory]
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Count only part I of K
    #[arg(long, value_name = "I/K", requires = "checkpoint")]
    shard: Option<Shard>,
    /// Follow this plan, so that a new shard fits those of an older version; `queens merge` names it
    #[arg(long, value_name = "ID", requires = "shard", value_parser = plan_identity)]
    plan: Option<u32>,
    /// Count on all GPUs, or on those with these numbers, as in --gpu=0,2
    #[arg(long, value_name = "NUMBERS", num_args = 0..=1, require_equals = true, value_delimiter = ',')]
    gpu: Option<Vec<usize>>,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    machine: Machine,
    #[command(flatten)]
    verbosity: Verbosity,
}

pub fn run(arguments: Arguments) -> Outcome {
    let Arguments {
        puzzle,
        unique,
        limit,
        json,
        estimate,
        seconds,
        checkpoint,
        shard,
        plan,
        gpu,
        timeout,
        machine,
        verbosity,
    } = arguments;
    let watchdog = Watchdog::for_timeout_and_signals(timeout.timeout)?;
    let board = puzzle.board()?;
    let can_be_timed = board.n() <= MAX_N && board.is_empty();
    if estimate && !can_be_timed && gpu.is_some() {
        return Err(Failure::bad_input(format_args!(
            "--gpu times an exact count, which needs an empty board up to n = {MAX_N}; leave it out for the number alone"
        )));
    }
    let (n, start, options, stop) = (board.n(), Instant::now(), machine.options(), watchdog.stop());
    let mut reporter = Reporter::new(verbosity);
    reporter.saved_to.clone_from(&checkpoint);
    reporter.watchdog = Some(watchdog.clone());
    let (time, mut held) = (seconds.unwrap_or(Estimator::DEFAULT_TIME), None);
    let mut work = || {
        if estimate && !can_be_timed {
            let estimator = Estimator::of(&board).time(time).options(options.clone()).stop_on(&stop);
            let number = estimator.on_event(|event| reporter.hear(event)).run()?;
            return Ok(number.map(|number| estimate::describe_number(n, &number)));
        }
        let mut count =
            Count::of(&board).options(options.clone()).stop_on(&stop).on_event(|event| reporter.hear(event));
        if let Some(numbers) = &gpu {
            count = count.gpus(numbers);
        }
        if let Some(limit) = limit {
            count = count.limit(limit);
        }
        if let Some(identity) = plan {
            count = count.plan(identity);
        }
        Ok(Some(if estimate {
            estimate::describe(n, &count.estimate(time)?, gpu.is_some())
        } else if let (Some(shard), Some(path)) = (shard, &checkpoint) {
            describe_shard(n, shard, count.shard(shard, path)?)
        } else {
            count = match &checkpoint {
                Some(path) => count.checkpoint(path),
                None => count.autosave_in_state_folder(),
            };
            let total = held.insert(if unique { count.held_unique() } else { count.held_total() }?).count();
            describe_count(n, unique, total)
        }))
    };
    let result = work();
    watchdog.pause(false);
    reporter.clear();

    let result = result.map_err(|error| match error {
        Error::Stopped => reporter.stopped(),
        Error::TooLarge { limit: MAX_N, .. } if !estimate && !unique => Failure::bad_input(format_args!(
            "{error}; --estimate gives roughly the number, up to n = {MAX_ESTIMATE}"
        )),
        error => error.into(),
    })?;
    let (text, mut object) = result.ok_or_else(|| {
        Failure::unfinished(
            "no sample reached a solution, and a complete search did not finish; try more --seconds",
        )
    })?;
    if let Some(limit) = limit {
        object["limit"] = json!(limit.to_string());
    }
    object["seconds"] = json!(start.elapsed().as_secs_f64());
    object["threads"] = json!(reporter.fewer_threads.unwrap_or(options.threads));
    object["instruction_set"] = json!(options.instruction_set.to_string());
    if !estimate {
        object["spot_checked_cells"] = json!(reporter.spot_checked_cells);
    }
    if gpu.is_some() {
        object["gpus"] = json!(reporter.gpus);
    }
    deliver(if json { object.to_string() } else { text }, held.as_ref().and_then(Held::saved_to))?;
    held.map(Held::release);
    puzzle.contradiction(&board).map_or(Ok(()), Err)
}

fn plan_identity(text: &str) -> Result<u32, &'static str> {
    u32::from_str_radix(text, 16)
        .map_err(|_| "a plan is eight hexadecimal digits, as `queens merge` prints it")
}

/// A whole count as text, and as JSON. `merge` shares this. The fields that shards and estimates have
/// too are added in [`run`].
pub fn describe_count(n: usize, unique: bool, count: u128) -> (String, Value) {
    (count.to_string(), json!({ "n": n, "count": count.to_string(), "unique": unique }))
}

fn describe_shard(n: usize, shard: Shard, twelfths: u128) -> (String, Value) {
    let text = format!("subtotal of shard {shard} of n = {n}: {twelfths}/12");
    (text, json!({ "n": n, "shard": shard.to_string(), "subtotal_in_twelfths": twelfths.to_string() }))
}
