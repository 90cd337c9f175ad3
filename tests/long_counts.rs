//! Counts that are killed, sharded, merged and audited, through the command.
#![cfg(all(feature = "cli", unix))]

mod common;

use common::{Ran, after, corrupt_last_record, published, queens, run};
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command};
use std::time::Duration;

fn run_in(folder: &Path, arguments: &str) -> Ran {
    run(queens(arguments).current_dir(folder))
}

fn line(count: u128) -> String {
    format!("{count}\n")
}

/// The percentage of the work that a run says it has resumed.
fn parse_resumed_percent(ran: &Ran) -> Option<f64> {
    Some(ran.stderr.split_once("which holds ")?.1.split_once('%')?.0.parse().unwrap())
}

/// Sends `signal` once the count has printed `line_count` progress lines with finished work, and waits for it.
fn interrupt_after_progress(mut child: Child, line_count: usize, signal: &str) -> Ran {
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    lines.by_ref().filter(|line| line.contains("% after") && line.contains("left")).take(line_count).count();
    run(Command::new("kill").args([signal, &child.id().to_string()]));
    let stderr = lines.collect::<Vec<_>>().join("\n");
    Ran { stderr, ..child.wait_with_output().unwrap().into() }
}

/// Saves are seconds apart, so most of the work is saved by a SIGTERM that SIGKILL follows within
/// milliseconds. That also lands kills in the middle of saves.
fn kill_at_random_moments(n: usize, kills: usize, longest_run: Duration) {
    let (directory, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(9));
    let spawn_count = |thread_count: usize| {
        let arguments = format!("count {n} --checkpoint file --progress --threads {thread_count}");
        queens(&arguments).current_dir(&directory).spawn().unwrap()
    };
    // On a busy machine, no run of random length need finish a unit.
    interrupt_after_progress(spawn_count(1), 1, "-TERM");
    let mut percents = Vec::new();
    for _ in 0..kills {
        let mut child = spawn_count(random.usize(1..=4));
        std::thread::sleep(longest_run.mul_f64(random.f64()));
        if random.bool() {
            run(Command::new("kill").arg(child.id().to_string()));
            std::thread::sleep(Duration::from_micros(random.u64(..8000)));
        }
        child.kill().unwrap();
        let ran = Ran::from(child.wait_with_output().unwrap());
        assert!(
            ["", &line(published(n)[0])].contains(&ran.stdout.as_str())
                && !matches!(ran.status, Some(1 | 2 | 101)),
            "{ran:?}"
        );
        percents.extend(parse_resumed_percent(&ran));
    }
    let last = Ran::from(spawn_count(2).wait_with_output().unwrap());
    percents.push(parse_resumed_percent(&last).expect("the last run resumes"));
    assert!(percents.is_sorted() && percents.last() > Some(&0.0), "{percents:?}");
    assert_eq!(last.success(), line(published(n)[0]));
}

#[test]
fn a_count_killed_a_hundred_times_is_still_right() {
    kill_at_random_moments(20, 100, Duration::from_millis(120));
}

#[test]
#[ignore = "takes minutes"]
fn a_long_count_killed_a_hundred_times_is_still_right() {
    kill_at_random_moments(22, 100, Duration::from_secs(2));
}

#[test]
#[cfg(target_os = "linux")]
fn signal_saves_and_says_how_to_resume() {
    // Under `nohup` the command would inherit an ignored SIGHUP. A caught one is not inherited.
    signal_hook::flag::register(signal_hook::consts::SIGHUP, std::sync::Arc::default()).unwrap();
    let interrupt_and_resume = |signal, options| {
        let directory = tempfile::tempdir().unwrap();
        let spawn_count = || {
            let mut command = queens(&format!("count 22 --threads 1 --progress {options}"));
            command.current_dir(&directory).env("XDG_STATE_HOME", directory.path()).spawn().unwrap()
        };
        interrupt_after_progress(spawn_count(), 2, signal).fails(3, "; the same command resumes");
        let mut resumed = spawn_count();
        let first_line = BufReader::new(resumed.stderr.take().unwrap()).lines().next().unwrap().unwrap();
        resumed.kill().unwrap();
        resumed.wait().unwrap();
        assert!(first_line.contains("resuming from"), "{signal}: {first_line}");
    };
    std::thread::scope(|scope| {
        for (signal, options) in [("-INT", ""), ("-TERM", ""), ("-HUP", "--checkpoint file"), ("-USR1", "")] {
            scope.spawn(move || interrupt_and_resume(signal, options));
        }
    });
}

#[test]
fn under_nohup_a_count_outlives_its_login() {
    let folder = tempfile::tempdir().unwrap();
    let mut child =
        after("trap '' HUP", "count 26 --checkpoint file --progress").current_dir(&folder).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.contains("% after")));
    run(Command::new("kill").args(["-HUP", &child.id().to_string()]));
    let next = lines.next().unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(next.contains("% after"), "{next}");
}

#[test]
#[cfg(target_os = "linux")]
fn the_automatic_checkpoint_stays_until_the_number_is_delivered() {
    let full_disk = || fs::File::create("/dev/full").unwrap().into();
    let closed_pipe = || std::io::pipe().unwrap().1.into();
    for output in [full_disk as fn() -> std::process::Stdio, closed_pipe] {
        let state = tempfile::tempdir().unwrap();
        let path = state.path().join("queens/count-14-86d05147.checkpoint");
        fs::create_dir(path.parent().unwrap()).unwrap();
        fs::write(&path, include_str!("data/format-1.checkpoint")).unwrap();
        let count = || {
            let mut command = queens("count 14");
            command.env("XDG_STATE_HOME", state.path());
            command
        };
        run(count().stdout(output())).fails(2, "the result is 365596");
        let again = run(&mut count());
        assert!(again.stderr.contains("holds 100.00% of the work"), "{again:?}");
        assert_eq!(again.success(), "365596\n");
        assert!(!path.exists());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn too_little_memory_means_fewer_threads_or_a_clear_refusal() {
    run(&mut after("ulimit -v 30000", "count 30")).fails(2, "not enough memory");
    let ran = run(&mut after("ulimit -v 400000", "count 17 --threads 64 --json"));
    assert!(ran.stderr.contains("too little memory for more"), "{ran:?}");
    let object: serde_json::Value = serde_json::from_str(&ran.success()).unwrap();
    assert_eq!(object["count"], published(17)[0].to_string());
    assert!(object["threads"].as_u64().unwrap() < 6);

    for kilobytes in (30_000..300_000).step_by(30_000) {
        let ran = run(&mut after(&format!("ulimit -v {kilobytes}"), "count 17 --threads 8"));
        if ran.status == Some(0) {
            assert_eq!(ran.stdout, line(published(17)[0]));
        } else {
            ran.fails(2, "not enough memory");
        }
    }
}

#[test]
fn a_full_disk_is_reported_and_leaves_the_file_usable() {
    let folder = tempfile::tempdir().unwrap();
    // A limit on the size of files stands in for the disk. The file fills its 512 bytes but for a few.
    let stored = [include_str!("data/format-4.checkpoint"), &"\n".repeat(500)].concat()[..500].to_owned();
    fs::write(folder.path().join("file"), &stored).unwrap();
    run(after("trap '' XFSZ; ulimit -f 1", "count 14 --checkpoint file").current_dir(&folder))
        .fails(2, "cannot use file");
    assert!(fs::read_to_string(folder.path().join("file")).unwrap().starts_with(&stored));
    assert_eq!(run_in(folder.path(), "count 14 --checkpoint file").success(), line(published(14)[0]));
}

fn shards(indices: &[u32], of: u32) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for index in indices {
        let printed =
            run_in(folder.path(), &format!("count 14 --shard {index}/{of} --checkpoint {index}")).success();
        assert!(printed.starts_with(&format!("subtotal of shard {index}/{of} of n = 14: ")), "{printed}");
    }
    folder
}

#[test]
fn a_merge_names_the_missing_shards() {
    let folder = shards(&[1, 5, 7], 8);
    let cut = fs::read_to_string(folder.path().join("7")).unwrap();
    fs::write(folder.path().join("7"), &cut[..cut.len() - 3]).unwrap();
    fs::write(folder.path().join("empty"), "").unwrap();
    let ran = run_in(folder.path(), "merge 1 5 7 empty");
    assert!(ran.stderr.contains("6 of 8 shard(s) unfinished (2-4,6-8)"), "{ran:?}");
    ran.fails(3, "queens count 14 --shard 8/8 --checkpoint 8");
    run_in(folder.path(), "merge empty").fails(2, "none of the files");
    run_in(folder.path(), "merge 1 absent").fails(2, "cannot use absent");
    // With more shards than units, most have nothing to do.
    let folder = shards(&[1], 1_000_000);
    run_in(folder.path(), "merge 1").fails(3, "--shard 26/1000000 ");
}

#[test]
fn repeats_must_agree_and_counts_must_not_be_mixed() {
    let folder = shards(&[1, 2], 2);
    let folder = folder.path();
    run_in(folder, "count 14 --shard 2/2 --checkpoint again --threads 1").success();
    assert_eq!(run_in(folder, "merge 1 2 again 1").success(), line(published(14)[0]));
    assert_eq!(run_in(folder, "merge 1 2 --unique").success(), line(published(14)[1]));
    corrupt_last_record(&folder.join("again"), 1);
    run_in(folder, "merge 1 2 again").fails(1, "disagree about shard 2/2: 2, again");

    run_in(folder, "count 13 --shard 2/2 --checkpoint other").success();
    run_in(folder, "merge 1 other").fails(2, "other is a checkpoint of n = 13");
    run_in(folder, "count 14 --shard 2/3 --checkpoint third").success();
    run_in(folder, "merge 1 third").fails(2, "cannot be mixed");
}

#[test]
fn a_recheck_catches_a_wrong_subtotal_with_a_valid_checksum() {
    let folder = shards(&[1, 2], 2);
    assert_eq!(run_in(folder.path(), "merge 1 2 --recheck 99").success(), line(published(14)[0]));
    for method in ["", "--slow"] {
        // Eight solutions more pass the checks of the total.
        corrupt_last_record(&folder.path().join("2"), 8);
        assert_eq!(run_in(folder.path(), "merge 1 2").success(), line(published(14)[0] + 8));
        run_in(folder.path(), &format!("merge 1 2 --recheck 99 {method}"))
            .fails(1, "but counting it again gives");

        let merged = run_in(folder.path(), "merge 1 2");
        assert!(merged.stderr.contains("are suspect after a failed check"), "{merged:?}");
        merged.fails(3, "queens count 14 --shard 2/2 --checkpoint 2");
        run_in(folder.path(), "count 14 --shard 2/2 --checkpoint 2").success();
        assert_eq!(run_in(folder.path(), "merge 1 2").success(), line(published(14)[0]));
    }
}

#[test]
fn merge_exits_one_on_an_impossible_total() {
    let directory = shards(&[1, 2], 2);
    for modulus in [2, 8] {
        corrupt_last_record(&directory.path().join("2"), 1);
        for option in ["", "--unique", "--json"] {
            run_in(directory.path(), &format!("merge 1 2 {option}")).fails(1, &format!("modulo {modulus}"));
        }
    }
}

#[test]
fn a_count_and_its_merge_say_enough_to_publish() {
    let folder = tempfile::tempdir().unwrap();
    let json = |arguments: &str| -> serde_json::Value {
        serde_json::from_str(&run_in(folder.path(), &format!("{arguments} --json")).success()).unwrap()
    };
    // With this many units, some are sure to be checked.
    assert!(json("count 19 --checkpoint file")["spot_checked_cells"].as_u64().unwrap() > 0);
    let merged = json("merge file --recheck 2");
    let header = fs::read_to_string(folder.path().join("file")).unwrap();
    assert!(header.contains(&format!(" plan={} ", merged["plan"].as_str().unwrap())));
    assert_eq!(merged["counted_by_versions"], serde_json::json!([env!("CARGO_PKG_VERSION")]));
    assert_eq!(merged["rechecked_pieces"], 2);
    assert_eq!(merged["counted_on_devices"].as_array().unwrap().len(), 1);
    assert!(merged["core_seconds"].as_f64().unwrap() > 0.0 && merged["spot_checked_cells"].is_u64());
}
