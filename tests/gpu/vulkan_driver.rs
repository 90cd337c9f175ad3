//! Faults of a Vulkan driver, staged on lavapipe by `faulty_driver.rs`.

use crate::common::{Ran, published, queens, run};
use crate::create_checkpoint_path;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

const LAVAPIPE: &str = "libvulkan_lvp.so";

static FAULTY_DRIVER: LazyLock<PathBuf> = LazyLock::new(|| {
    let library = Path::new(env!("CARGO_TARGET_TMPDIR")).join("libfaulty_driver.so");
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/gpu/faulty_driver.rs");
    run(Command::new("rustc").args(["--edition=2024", "--crate-type=cdylib", source, "-o"]).arg(&library))
        .success();
    library
});

/// Runs a command that sees no Vulkan drivers but these `libraries`.
fn run_with_drivers(libraries: &[&str], command: &mut Command) -> Ran {
    let directory = tempfile::tempdir().unwrap();
    let mut files = vec![directory.path().join("missing.json")];
    for library in libraries {
        let driver = serde_json::json!({ "library_path": library, "api_version": "1.3.0" });
        let manifest = serde_json::json!({ "file_format_version": "1.0.0", "ICD": driver });
        files.push(directory.path().join(format!("{}.json", files.len())));
        fs::write(&files[files.len() - 1], manifest.to_string()).unwrap();
    }
    let files = std::env::join_paths(files).unwrap();
    run(command.env("VK_DRIVER_FILES", &files).env("VK_ICD_FILENAMES", &files))
}

fn run_with_fault(fault: &str, command: &mut Command) -> Ran {
    run_with_drivers(&[FAULTY_DRIVER.to_str().unwrap()], command.env("FAULT", fault))
}

/// A command that uses no CUDA device, even if the machine has one.
fn build_command(arguments: &str) -> Command {
    let mut command = queens(arguments);
    command.env("QUEENS_GPU_KERNELS", "wgpu");
    command
}

/// Counts on the device alone. `faulty_driver.rs` says how to write a `fault`.
fn count_with_fault(fault: &str, checkpoint: &Path) -> Ran {
    run_with_fault(fault, build_command("count 13 --gpu=0 --threads 1 --checkpoint").arg(checkpoint))
}

#[test]
fn software_device_is_used_only_by_its_number() {
    run_with_drivers(&[LAVAPIPE], &mut build_command("count 6 --gpu")).fails(2, "no GPU found");
    assert_eq!(run_with_drivers(&[LAVAPIPE], &mut build_command("count 6 --gpu=0")).success(), "4\n");
}

#[test]
fn device_with_two_driver_files_is_listed_once() {
    let libraries = [LAVAPIPE, FAULTY_DRIVER.to_str().unwrap()];
    run_with_drivers(&libraries, build_command("count 6 --gpu=1").env("FAULT", "none 0 1"))
        .fails(2, "no GPU 1");
}

#[test]
fn nvidia_gpu_is_not_used_through_vulkan_if_cuda_hides_it() {
    let mut command = build_command("count 6 --gpu=0");
    assert_eq!(run_with_fault("nvidia 0 1000", command.env_remove("CUDA_VISIBLE_DEVICES")).success(), "4\n");
    run_with_fault("nvidia 0 1000", command.env("CUDA_VISIBLE_DEVICES", "")).fails(2, "no GPU found");
    // The variable does not concern other vendors.
    assert_eq!(run_with_fault("none 0 1", &mut command).success(), "4\n");
}

#[test]
#[ignore = "needs the stand-in driver of .ci/cuda"]
fn nvidia_gpu_is_not_listed_through_both_cuda_and_vulkan() {
    let expected = "this machine has GPU 0 (Stand-in 0, CUDA)";
    let output = run_with_fault("nvidia 0 1000", &mut queens("count 6 --gpu=9"));
    assert!(output.stderr.trim_end().ends_with(expected), "{output:?}");
    run_with_fault("none 0 1", &mut queens("count 6 --gpu=9"))
        .fails(2, &format!("{expected}, GPU 1 (llvmpipe"));
}

#[test]
fn silently_dropped_work_is_reported_and_done_on_the_cpu() {
    for (fault, reason) in [
        ("vkCmdDispatch 100 1", "finished work items"),
        ("vkCmdCopyBuffer 200 7", "sequence number"),
        ("vkCmdFillBuffer 20 1", "table checksum"),
    ] {
        let output = count_with_fault(fault, &create_checkpoint_path());
        let is_report = |line: &str| line.contains("in place of GPU 0") && line.contains(reason);
        assert!(output.stderr.lines().any(is_report), "{output:?}");
        assert_eq!(output.success(), format!("{}\n", published(13)[0]), "{fault}");
    }
}

#[test]
fn failed_self_test_or_repeated_failures_end_the_count() {
    let in_self_test = count_with_fault("vkCmdDispatch 1 1", &create_checkpoint_path());
    in_self_test.fails(2, "failed: finished work items");
    assert!(!in_self_test.stderr.contains("counting on"), "{in_self_test:?}");
    let later = count_with_fault("vkCmdDispatch 20 1000000", &create_checkpoint_path());
    later.fails(2, "failed: finished work items");
    assert!(later.stderr.contains("in place of GPU 0"), "{later:?}");
}

#[test]
fn lost_device_is_an_error_and_finished_work_is_saved() {
    for fault in ["vkWaitSemaphores 120 1", "vkQueueSubmit 120 1"] {
        let file = create_checkpoint_path();
        let output = count_with_fault(fault, &file);
        output.fails(2, "failed: the device was lost");
        assert!(!output.stderr.contains("panic"), "{output:?}");
        let resumed = run(queens("count 13 --checkpoint").arg(&file));
        assert!(resumed.stderr.contains("resuming"), "{resumed:?}");
        assert_eq!(resumed.success(), format!("{}\n", published(13)[0]));
    }
}
