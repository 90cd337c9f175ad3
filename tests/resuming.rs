//! The Slurm script, and the commands with which `merge` says to finish a count.
#![cfg(all(feature = "cli", unix))]

mod common;

use common::{published, queens, run};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

const PROGRAM: &str = env!("CARGO_BIN_EXE_queens");
const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/count.sbatch");

/// A cluster whose task IDs end at 2. Its `sbatch` runs each task in turn, with an empty environment.
const MOCK_SLURM: [(&str, &str); 3] = [
    ("squeue", "echo '4:00:00 gres:gpu:1 (null)'"),
    ("scontrol", "echo 'MaxArraySize            = 3'"),
    (
        "sbatch",
        r#"tasks=${1#--array=}; shift
        for task in $(seq "${tasks%-*}" "${tasks#*-}"); do
          [ "$task" -le 2 ] && env -i PATH="$PATH" SLURM_JOB_ID=7 SLURM_ARRAY_JOB_ID=7 SLURM_CPUS_ON_NODE=2 \
            SLURM_EXPORT_ENV=NONE SLURM_ARRAY_TASK_ID="$task" bash "$@" </dev/null || exit
        done"#,
    ),
];

/// Runs shell `commands` in `directory`, with its `bin` first on the PATH.
fn run_shell(directory: &Path, commands: &str) -> String {
    let path = format!("{}/bin:{}", directory.display(), std::env::var("PATH").unwrap());
    run(Command::new("sh").args(["-ec", commands]).current_dir(directory).env("PATH", path)).success()
}

fn install_command(directory: &Path, name: &str, body: &str) {
    let path = directory.join("bin").join(name);
    fs::create_dir_all(directory.join("bin")).unwrap();
    // A file that this process had open for writing could be busy in a child that it forks meanwhile.
    run(Command::new("sh").args(["-c", r#"printf '#!/bin/sh\n%s\n' "$1" >"$0""#]).arg(&path).arg(body))
        .success();
    fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
}

/// The commands that `merge` prints for `file`, which its JSON must repeat.
fn read_resume_commands(directory: &Path, file: &str) -> Vec<String> {
    let ran = run(queens("merge --json --").arg(file).current_dir(directory));
    assert_eq!(ran.status, Some(3), "{ran:?}");
    let commands: Vec<_> = ran.stderr.lines().skip(1).map(str::to_owned).collect();
    let object: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!(object["commands"], serde_json::json!(commands));
    commands
}

#[test]
fn slurm_script_takes_options_in_place_of_its_own() {
    for (options, shard, thread_count) in [
        ("", 2, 2),
        ("--threads 3 --quiet --shard-offset 02", 3, 3),
        ("--shard-offset=0 --progress --threads=1", 1, 1),
    ] {
        let directory = tempfile::tempdir().unwrap();
        let mut script = Command::new("bash");
        script.args([SCRIPT, "12", "3"]).arg(directory.path()).arg("--json").args(options.split_whitespace());
        script.envs([("SLURM_ARRAY_TASK_ID", "1"), ("SLURM_CPUS_ON_NODE", "2"), ("SHARD_OFFSET", "1")]);
        let printed = run(script.env("QUEENS", PROGRAM).env_remove("SLURM_JOB_ID")).success();
        let object: serde_json::Value = serde_json::from_str(&printed).unwrap();
        assert!(object["shard"] == format!("{shard}/3") && object["threads"] == thread_count, "{object}");
        run(script.arg("--shard-offset=1e3")).fails(2, "must be a whole number");
    }
}

#[test]
fn printed_sbatch_commands_finish_the_count_with_the_same_options() {
    let temporary = tempfile::tempdir().unwrap();
    let directory = temporary.path();
    MOCK_SLURM.iter().for_each(|(name, body)| install_command(directory, name, body));
    let submit =
        format!("sbatch --array=1 '{SCRIPT}' 14 5 'my shards' --shard-offset 2 --program '{PROGRAM}' --json");
    assert!(run_shell(directory, &submit).contains(r#""shard":"3/5""#));
    let script = fs::read_to_string(directory.join("my shards/resubmit.sbatch")).unwrap();
    for directive in [r#"time="4:00:00""#, r#"gres="gpu:1""#, r#"cpus-per-task="2""#, r#"export="NONE""#] {
        assert!(script.contains(&format!("\n#SBATCH --{directive}\n")), "{script}");
    }

    let commands = read_resume_commands(directory, "my shards/3.txt");
    assert_eq!(commands[1], "sbatch --array=2 'my shards/resubmit.sbatch' 14 5 'my shards' --shard-offset=2");
    assert_eq!(run_shell(directory, &commands.join("\n")).matches("subtotal_in_twelfths").count(), 4);
    let total = run_shell(directory, &format!("'{PROGRAM}' merge 'my shards'/*.txt"));
    assert_eq!(total, format!("{}\n", published(14)[0]));
}

#[test]
fn printed_count_commands_finish_the_count_and_follow_its_file_names() {
    for (first_name, second_name) in
        [("it's 14-01.txt", "it's 14-02.txt"), ("-1.txt", "-2.txt"), ("first.txt", "shard-2-of-3.txt")]
    {
        let temporary = tempfile::tempdir().unwrap();
        let directory = temporary.path();
        install_command(directory, "queens", &format!("exec '{PROGRAM}' \"$@\""));
        run(queens("count 14 --shard 1/3 --checkpoint").arg(directory.join(first_name))).success();
        run_shell(directory, &read_resume_commands(directory, first_name).join("\n"));
        assert!(directory.join(second_name).exists());
        assert_eq!(run_shell(directory, "queens merge ./*.txt"), format!("{}\n", published(14)[0]));
    }
}
