//! Checkpoints that earlier releases wrote: formats 1 and 2 in `data/0.1.0`, and format 3 in
//! `data/1dbd38c`. Every later version must finish them.
#![cfg(feature = "cli")]

mod common;

use common::{Ran, published, queens, run};
use queens::Merge;
use std::fs;
use tempfile::TempDir;

fn stored(name: &str) -> String {
    fs::read_to_string(format!("tests/data/0.1.0/{name}")).unwrap()
}

/// A folder with copies of stored files: each one's name there, then its stored name.
fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("queens")).unwrap();
    files.iter().for_each(|(name, source)| fs::write(folder.path().join(name), stored(source)).unwrap());
    folder
}

/// The folder is also the user's state folder.
fn run_in(folder: &TempDir, arguments: &str) -> Ran {
    run(queens(arguments).current_dir(folder).env("XDG_STATE_HOME", folder.path()))
}

#[track_caller]
fn assert_resumed_to(ran: Ran, total: u128) {
    assert!(ran.stderr.contains("resuming from") && !ran.stderr.contains("damaged"), "{ran:?}");
    assert_eq!(ran.success(), format!("{total}\n"));
}

#[test]
fn the_header_of_every_size_is_known() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (n, header) in stored("headers").lines().enumerate() {
        fs::write(&file, header).unwrap();
        let merge = Merge::read(&[&file], |_| {}).unwrap();
        assert!(header.contains(&format!("n={n} plan={:08x}", merge.plan())));
    }
}

#[test]
fn stopped_count_is_migrated_resumed_and_merged() {
    for n in [18, 19] {
        let name = format!("stopped-{n}");
        let folder = folder_with(&[("file", &name)]);
        assert_resumed_to(run_in(&folder, &format!("count {n} --checkpoint file")), published(n)[0]);
        let text = fs::read_to_string(folder.path().join("file")).unwrap();
        let stored = stored(&name);
        let (header, records) = stored.split_once('\n').unwrap();
        assert!(text.starts_with(&header[..header.len() - 8].replace("checkpoint 1", "checkpoint 4")));
        assert!(text[header.len() + 1..].starts_with(records));

        let printed = run_in(&folder, "merge file --recheck 2 --json").success();
        let object: serde_json::Value = serde_json::from_str(&printed).unwrap();
        assert_eq!(object["count"], published(n)[0].to_string());
        assert!(object["core_seconds"].is_null() && object["counted_by_versions"].is_null(), "{object}");
    }
}

/// The totals are those that version 0.1.0 gave. `puzzles.rs` has smaller boards, and a count by search.
#[test]
fn stopped_counts_of_puzzles_resume() {
    for (name, board, total) in [
        ("stopped-19-with-a-queen", "19 --queen 4,7", 255_177_197),
        ("stopped-18-with-two-blocked", "18 --block 4,7 --block 9,9", 605_263_340),
        ("stopped-21-with-three-queens", "21 --queen 4,7 --queen 10,2 --queen 15,15", 48_670_857),
    ] {
        let folder = folder_with(&[("file", name)]);
        assert_resumed_to(run_in(&folder, &format!("count {board} --checkpoint file")), total);
        let (_, constraints) = board.split_once(' ').unwrap();
        assert_eq!(
            run_in(&folder, &format!("merge file --recheck 1 {constraints}")).success(),
            format!("{total}\n")
        );
    }
}

#[test]
fn format_3_files_resume_merge_and_recheck() {
    let directory = folder_with(&[
        ("1", "../1dbd38c/18-shard-1-of-2"),
        ("2", "../1dbd38c/18-shard-2-of-2-stopped"),
        ("queen", "../1dbd38c/stopped-17-with-a-queen"),
        ("resumed", "../1dbd38c/resumed-format-1"),
    ]);
    run_in(&directory, "merge 1 2 --recheck 1").fails(3, "queens count 18 --shard 2/2 --checkpoint 2");
    let resumed = run_in(&directory, "count 18 --shard 2/2 --checkpoint 2");
    assert!(resumed.stderr.contains("holds 53.18% of the work"), "{resumed:?}");
    let merged = run_in(&directory, "merge 1 2 --recheck 2 --json").success();
    let merged: serde_json::Value = serde_json::from_str(&merged).unwrap();
    assert_eq!(merged["count"], published(18)[0].to_string());
    assert_eq!(merged["counted_by_versions"], serde_json::json!(["0.1.0", env!("CARGO_PKG_VERSION")]));
    assert_eq!(run_in(&directory, "merge resumed --recheck 99").success(), format!("{}\n", published(14)[0]));

    assert_resumed_to(run_in(&directory, "count 17 --queen 4,7 --checkpoint queen"), 5_249_962);
    assert_eq!(run_in(&directory, "merge queen --recheck 3 --queen 4,7").success(), "5249962\n");
    run_in(&directory, "merge queen --recheck 3").fails(2, "--recheck needs this count's board");
    run_in(&directory, "merge queen --queen 4,6").fails(2, "other queens or blocked squares");
    run_in(&directory, "merge queen --unique").fails(2, "need an empty board");
}

#[test]
#[cfg(target_os = "linux")]
fn automatic_files_are_found_resumed_and_removed() {
    for (name, source, board, total) in [
        ("queens/count-19-0c166db3.checkpoint", "stopped-19", "19", published(19)[0]),
        ("queens/count-19-20ccbf11.checkpoint", "stopped-19-with-a-queen", "19 --queen 4,7", 255_177_197),
    ] {
        let folder = folder_with(&[(name, source)]);
        assert_resumed_to(run_in(&folder, &format!("count {board}")), total);
        assert_eq!(fs::read_dir(folder.path().join("queens")).unwrap().count(), 0);
    }
}

/// Each file is a finished shard. Without its last piece, it is one that was stopped.
#[test]
fn stopped_shards_of_large_boards_come_to_the_old_subtotals() {
    for n in 21..=26 {
        let (text, folder) = (stored(&format!("{n}-shard")), folder_with(&[]));
        fs::write(folder.path().join("file"), text.trim_end().rsplit_once('\n').unwrap().0).unwrap();
        let shard = text.split(' ').find_map(|field| field.strip_prefix("shard=")).unwrap();
        let subtotal: u128 =
            text.lines().skip(1).map(|line| line.split(' ').nth(2).unwrap().parse::<u128>().unwrap()).sum();
        let ran = run_in(&folder, &format!("count {n} --shard {shard} --checkpoint file"));
        assert!(ran.stderr.contains("resuming from"), "{ran:?}");
        assert_eq!(ran.success(), format!("subtotal of shard {shard} of n = {n}: {subtotal}/12\n"));
    }
}

#[test]
fn old_shards_pass_a_recheck() {
    for n in 21..=24 {
        let ran = run_in(&folder_with(&[("file", &format!("{n}-shard"))]), "merge file --recheck 1");
        assert!(ran.stderr.contains("1 piece(s) were counted again, and agree"), "{ran:?}");
        ran.fails(3, "--plan");
    }
}

#[test]
fn a_cluster_count_is_finished_on_its_own_plan_and_never_mixed() {
    let folder = folder_with(&[("1", "19-shard-1-of-3"), ("2", "19-shard-2-of-3-stopped")]);
    run_in(&folder, "merge 1 2").fails(3, "queens count 19 --shard 3/3 --checkpoint 3 --plan 0c166db3");

    run_in(&folder, "count 19 --shard 3/3 --checkpoint new").success();
    for files in ["1 2 new", "new 1 2"] {
        run_in(&folder, &format!("merge {files}")).fails(2, "count those shards with --plan 0c166db3");
    }
    run_in(&folder, "count 19 --shard 3/3 --checkpoint new --plan 0c166db3").fails(2, "cannot be mixed");
    run_in(&folder, "count 19 --shard 3/3 --checkpoint 3 --plan 9ae5b2a8")
        .fails(2, "no plan 9ae5b2a8 for n = 19");
    assert!(!folder.path().join("3").exists());

    for shard in 2..=3 {
        run_in(&folder, &format!("count 19 --shard {shard}/3 --checkpoint {shard} --plan 0c166db3"))
            .success();
    }
    assert_eq!(run_in(&folder, "merge 1 2 3 --recheck 3").success(), format!("{}\n", published(19)[0]));
}

#[test]
#[cfg(unix)]
fn the_slurm_script_gives_a_new_shard_the_plan_of_its_folder() {
    let folder = folder_with(&[("2.txt", "21-shard")]);
    let mut script = std::process::Command::new("bash");
    script.args(["scripts/count.sbatch", "21", "300"]).arg(folder.path());
    script.env("QUEENS", env!("CARGO_BIN_EXE_queens"));
    run(script.envs([("SLURM_ARRAY_TASK_ID", "1"), ("SLURM_CPUS_ON_NODE", "1")])).success();
    run_in(&folder, "merge 1.txt 2.txt").fails(3, "--shard 300/300 --checkpoint 300.txt --plan 34a37b22");
}

#[test]
fn the_user_hears_when_starting_afresh_is_quicker() {
    const ADVICE: &str = "quicker to move the count's files away and start afresh";
    let folder = folder_with(&[("shard", "26-shard"), ("small", "stopped-19")]);
    assert!(run_in(&folder, "merge shard").stderr.contains(ADVICE));
    assert!(!run_in(&folder, "merge small").stderr.contains(ADVICE));

    let (path, stop) = (folder.path().join("whole"), queens::Stop::new());
    fs::write(&path, stored("headers").lines().nth(26).unwrap()).unwrap();
    stop.set();
    let mut warnings = Vec::new();
    let count = queens::Count::new(26).unwrap().checkpoint(path).stop_on(&stop);
    assert!(count.on_event(|event| warnings.extend(event.warning())).total().is_err());
    assert!(warnings.len() == 1 && warnings[0].contains(ADVICE), "{warnings:?}");
}
