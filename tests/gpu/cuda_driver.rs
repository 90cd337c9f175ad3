//! Device selection and driver faults under CUDA. `tests/cuda/driver.cc` documents the variables.

use crate::common::{Ran, published, queens, run};
use crate::create_checkpoint_path;
use std::path::Path;

fn run_with(variables: &[(&str, &str)], arguments: &str) -> Ran {
    let mut command = queens(arguments);
    command.env_remove("CUDA_VISIBLE_DEVICES").env("VK_DRIVER_FILES", "missing.json");
    run(command.envs(variables.iter().copied()))
}

fn count_with_fault(n: usize, fault: &str, checkpoint: &Path) -> Ran {
    run(queens(&format!("count {n} --gpu --threads 1 --checkpoint")).arg(checkpoint).env("FAULT", fault))
}

fn list_used_gpus(variables: &[(&str, &str)], option: &str) -> Vec<String> {
    let printed = run_with(variables, &format!("count 8 --json {option}")).success();
    let object: serde_json::Value = serde_json::from_str(&printed).unwrap();
    assert_eq!(object["count"], "92");
    serde_json::from_value(object["gpus"].clone()).unwrap()
}

#[test]
#[ignore = "needs the stand-in driver of .ci/cuda"]
fn only_visible_and_supported_devices_are_used() {
    let devices = ("STAND_IN_DEVICES", "90,75,120");
    assert_eq!(list_used_gpus(&[devices], "--gpu"), ["GPU 0 (Stand-in 0, CUDA)", "GPU 1 (Stand-in 2, CUDA)"]);
    assert_eq!(list_used_gpus(&[devices], "--gpu=1,1"), ["GPU 1 (Stand-in 2, CUDA)"]);
    assert_eq!(
        list_used_gpus(&[devices, ("CUDA_VISIBLE_DEVICES", "2")], "--gpu"),
        ["GPU 0 (Stand-in 2, CUDA)"]
    );
    run_with(&[devices, ("CUDA_VISIBLE_DEVICES", "2")], "count 8 --gpu=1").fails(2, "there is no GPU 1");
    run_with(&[devices, ("CUDA_VISIBLE_DEVICES", "")], "count 8 --gpu").fails(2, "no GPU found");
    let unsupported = "Stand-in 1 has compute capability 7.5, expected 8.0 or later";
    run_with(&[devices, ("CUDA_VISIBLE_DEVICES", "1")], "count 8 --gpu").fails(2, unsupported);
    assert!(run_with(&[devices], "count 8 --gpu").stderr.contains(unsupported));
}

#[test]
#[ignore = "needs the stand-in driver of .ci/cuda"]
fn unusable_driver_or_too_little_memory_is_an_error_that_names_the_cause() {
    for (variable, reason) in [
        (("STAND_IN_VERSION", "11080"), "the driver supports CUDA 11.8, expected 12.0 or later"),
        (("FAULT", "cuInit 0 1"), "CUDA_ERROR_SYSTEM_DRIVER_MISMATCH"),
        (("FAULT", "cuModuleLoadData 0 1"), "GPU 0 (Stand-in 0, CUDA) failed"),
        (("STAND_IN_FREE_MIB", "100"), "it has 100 MiB of free memory, expected at least 256 MiB"),
        (("FAULT", "cuMemAllocAsync 1 1"), "out of memory"),
        (("FAULT", "cuMemHostAlloc 0 1"), "out of memory"),
    ] {
        run_with(&[variable], "count 8 --gpu").fails(2, reason);
    }
    let least_memory = [("STAND_IN_FREE_MIB", "256"), ("QUEENS_GPU_KERNELS", "tensor")];
    assert_eq!(run_with(&least_memory, "count 10 --gpu").success(), "724\n");
}

#[test]
#[ignore = "needs the stand-in driver of .ci/cuda"]
fn silently_dropped_work_is_reported_and_done_on_the_cpu() {
    for (fault, reason) in [
        ("dropped_block 30 1", "finished work items"),
        ("dropped_upload 20 1", "input of an earlier submission"),
        ("dropped_download 20 1", "sequence number"),
        ("lost_addition 20 1", "table checksum"),
    ] {
        let output = count_with_fault(11, fault, &create_checkpoint_path());
        let is_report = |line: &str| line.contains("in place of GPU 0") && line.contains(reason);
        assert!(output.stderr.lines().any(is_report), "{output:?}");
        assert_eq!(output.success(), format!("{}\n", published(11)[0]), "{fault}");
    }
}

#[test]
#[ignore = "needs the stand-in driver of .ci/cuda"]
fn failed_self_test_or_repeated_failures_end_the_count() {
    let in_self_test = count_with_fault(11, "lost_addition 0 1", &create_checkpoint_path());
    in_self_test.fails(2, "failed: table checksum 1, expected 0");
    assert!(!in_self_test.stderr.contains("counting on"), "{in_self_test:?}");
    let later = count_with_fault(16, "dropped_upload 10 1000000", &create_checkpoint_path());
    later.fails(2, "failed: a kernel read the input of an earlier submission");
    assert!(later.stderr.contains("in place of GPU 0"), "{later:?}");
}

#[test]
#[ignore = "needs the stand-in driver of .ci/cuda"]
fn wrong_products_fail_the_self_test_or_a_spot_check_and_are_not_saved() {
    for (fault, has_started) in [("wrong_products 0 1000000", false), ("wrong_products 2 1000000", true)] {
        let file = create_checkpoint_path();
        let output = count_with_fault(11, fault, &file);
        assert_eq!((output.status, output.stdout.as_str()), (Some(1), ""), "{output:?}");
        assert_eq!(output.stderr.contains("counting on"), has_started, "{output:?}");
        assert_eq!(
            run(queens("count 11 --checkpoint").arg(&file)).success(),
            format!("{}\n", published(11)[0])
        );
    }
}

#[test]
#[ignore = "needs the stand-in driver of .ci/cuda"]
fn lost_device_or_exhausted_memory_is_an_error_and_finished_work_is_saved() {
    let faults = [
        ("cuLaunchKernel 0 1", "CUDA_ERROR_LAUNCH_FAILED"),
        ("cuEventSynchronize 0 1", "CUDA_ERROR_LAUNCH_FAILED"),
        ("late_out_of_memory 0 1", "out of memory"),
    ];
    for (fault, reason) in faults {
        let file = create_checkpoint_path();
        // After the self-test and a tile for each of eight workers, some worker has reported a unit.
        let variables = [("FAULT", fault), ("FAULT_FIRST_TILE", "10")];
        run(queens("count 13 --gpu --threads 1 --checkpoint").arg(&file).envs(variables)).fails(2, reason);
        let resumed = run(queens("count 13 --checkpoint").arg(&file));
        assert!(resumed.stderr.contains("resuming"), "{fault}: {resumed:?}");
        assert_eq!(resumed.success(), format!("{}\n", published(13)[0]));
    }
}
