//! Counts on GPU 0, which may be a software device or the stand-in CUDA driver of `.ci/cuda`.
#![cfg(feature = "cli")]

mod common;
#[cfg(target_os = "linux")]
#[path = "gpu/cuda_driver.rs"]
mod gpu_cuda_driver;
#[cfg(all(target_os = "linux", feature = "gpu"))]
#[path = "gpu/vulkan_driver.rs"]
mod gpu_vulkan_driver;

use common::{options, published, queens, run};
use queens::{Board, Count, Event, InstructionSet, Merge};
use std::fs;
use std::path::Path;

fn create_checkpoint_path() -> tempfile::TempPath {
    tempfile::NamedTempFile::new().unwrap().into_temp_path()
}

#[test]
fn without_a_gpu_the_error_says_what_is_needed_and_saved_work_is_kept() {
    let (file, stored) = (create_checkpoint_path(), include_str!("data/format-1.checkpoint"));
    fs::write(&file, stored).unwrap();
    let mut command = queens("count 14 --gpu --checkpoint");
    command.arg(&file).env("CUDA_VISIBLE_DEVICES", "").env("VK_DRIVER_FILES", "missing.json");
    // Metal cannot be hidden.
    if !cfg!(all(target_os = "macos", feature = "gpu")) {
        run(&mut command).fails(2, "no GPU found: an NVIDIA GPU needs its driver");
    }
    assert!(fs::read_to_string(&file).unwrap().lines().skip(1).eq(stored.lines().skip(1)));
    run(queens("count 6 --gpu").env("QUEENS_GPU_KERNELS", "opencl"))
        .fails(2, "expected cuda, tensor or wgpu");
}

/// Counts on one thread, or on GPU 0 alone, and fails on any warning.
fn count_on(is_on_gpu: bool, board: &Board, checkpoint: &Path) -> u128 {
    let mut gpu_count = 0;
    let count = Count::of(board).checkpoint(checkpoint).options(options(1, InstructionSet::default()));
    let count = count.on_event(|event| {
        assert_eq!(event.warning(), None);
        gpu_count += usize::from(matches!(event, Event::Gpu(_)));
    });
    let total = if is_on_gpu { count.gpus(&[0]) } else { count }.total().unwrap();
    assert_eq!(gpu_count, usize::from(is_on_gpu));
    total
}

#[test]
#[cfg_attr(not(feature = "gpu"), ignore = "needs a GPU")]
fn gpu_counts_are_the_published_ones() {
    for n in 0..=12 {
        assert_eq!(
            count_on(true, &Board::new(n).unwrap(), &create_checkpoint_path()),
            published(n)[0],
            "n = {n}"
        );
    }
}

#[test]
#[cfg_attr(not(feature = "gpu"), ignore = "needs a GPU")]
fn count_moves_between_cpu_and_gpu() {
    let empty = Board::new(11).unwrap();
    let constrained = Board::new(15).unwrap().with_queens([(0, 0)]).unwrap().with_blocked([(7, 3)]).unwrap();
    for (board, starts_on_gpu) in [(&empty, true), (&empty, false), (&constrained, false)] {
        let file = create_checkpoint_path();
        let expected = count_on(starts_on_gpu, board, &file);
        // A file that has lost its last record is that of a count that was stopped.
        let text = fs::read_to_string(&file).unwrap();
        fs::write(&file, text.trim_end().rsplit_once('\n').unwrap().0).unwrap();
        assert_eq!(Merge::read(&[&file], |_| {}).unwrap().missing(), [1]);
        assert_eq!(count_on(!starts_on_gpu, board, &file), expected);
    }
}

#[test]
#[cfg_attr(not(feature = "gpu"), ignore = "needs a GPU")]
fn gpu_is_named_in_events_messages_and_records() {
    let (mut names, file) = (Vec::new(), create_checkpoint_path());
    let collect_name = |event: Event| {
        if let Event::Gpu(name) = event {
            names.push(name.to_owned());
        }
    };
    Count::new(6).unwrap().gpus(&[0]).on_event(collect_name).total().unwrap();
    let output = run(queens("count 6 --gpu=0 --threads 1 --checkpoint").arg(&file));
    assert!(output.stderr.contains(&names[0]), "{names:?} {output:?}");
    assert_eq!(output.success(), "4\n");
    let model =
        names[0].strip_prefix("GPU 0 (").unwrap().split(|c: char| !c.is_alphanumeric()).next().unwrap();
    assert!(run(queens("merge --json").arg(&file)).success().contains(&model.to_lowercase()));
    run(&mut queens("count 6 --gpu=99")).fails(2, "there is no GPU 99; this machine has GPU 0");
}

#[test]
#[cfg_attr(not(feature = "gpu"), ignore = "needs a GPU")]
fn gpu_and_cores_make_one_estimate() {
    let printed = run(&mut queens("count 11 --gpu=0 --threads 10 --estimate --seconds 1 --json")).success();
    let seconds = serde_json::from_str::<serde_json::Value>(&printed).unwrap()["seconds_here"].as_f64();
    assert!(seconds.is_some_and(|seconds| seconds > 0.0), "{printed}");
}

#[test]
fn board_that_is_counted_by_search_says_that_it_uses_no_gpu() {
    let output = run(queens("count 8 --queen 0,0 --gpu --checkpoint").arg(create_checkpoint_path()));
    assert!(output.stderr.contains("runs on the CPU only"), "{output:?}");
    assert_eq!(output.success(), "4\n");
}
