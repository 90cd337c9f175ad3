//! The kernels against the CPU, on GPU 0. `tests/gpu.rs` has the faults of drivers.
//!
//! Without a GPU, `.ci/cuda` runs these tests through a stand-in driver, and `--features gpu` on lavapipe.

use super::device::{DeviceConfig, DeviceResult, PairMethod, Queue};
use super::join::GpuJoin;
use super::submitter::{JoinError, JoinResult};
use super::*;
use crate::board::{Board, Puzzle};
use crate::count::half_set::HalfSet;
use crate::count::lines::{ByColour, Colour, Parity};
use crate::count::plan::Edition;
use crate::count::testing::{levels, part_with_solutions, random_part, random_tile};
use crate::count::tile::{RowSplit, Share, WEIGHT_SCALE};
use crate::{Count, Solve};
use fastrand::Rng;
use std::num::NonZeroUsize;

/// Opens GPU 0, which may be a software device, with no worker that counts on the CPU.
pub fn open_gpu(plan: &Plan) -> Gpu {
    Gpu::open(plan, &[0], &Options::default().threads(NonZeroUsize::MIN), &Stop::new()).unwrap()
}

/// A device that reports another configuration than its own.
struct Reconfigured {
    device: Box<dyn Device>,
    config: DeviceConfig,
}

impl Device for Reconfigured {
    fn config(&self) -> &DeviceConfig {
        &self.config
    }

    fn create_queue(&self) -> DeviceResult<Box<dyn Queue + '_>> {
        self.device.create_queue()
    }
}

fn reconfigure(gpu: &mut Gpu, change: impl FnOnce(&mut DeviceConfig)) {
    let device = gpu.devices.remove(0);
    let mut config = *device.api.config();
    change(&mut config);
    gpu.devices.push(OpenDevice { api: Box::new(Reconfigured { device: device.api, config }), ..device });
}

/// Returns `None` unless the device is opened through CUDA.
fn switch_to_tensor_cores(mut gpu: Gpu) -> Option<Gpu> {
    reconfigure(&mut gpu, |config| config.pair_method = PairMethod::Tensor);
    gpu.devices[0].model.ends_with("CUDA").then_some(gpu)
}

/// Runs `test` with each pair method that the device has for empty boards.
fn for_each_pair_method(plan: &Plan, test: impl Fn(&Gpu)) {
    let gpu = open_gpu(plan);
    test(&gpu);
    switch_to_tensor_cores(gpu).iter().for_each(test);
}

fn count_on_cpu(gpu: &Gpu, tile: &Tile) -> u128 {
    gpu.cpu.worker(0, &Stop::new()).unwrap().subtotal(&Unit::Cells(tile.clone())).unwrap()
}

/// There is no fallback to the CPU here.
fn count_on_device(gpu: &Gpu, tile: &Tile) -> JoinResult<u128> {
    Ok(GpuJoin::new(gpu, &gpu.devices[0], &Stop::new())?.compute_subtotals(tile)?.iter().sum())
}

/// Returns the subtotal.
#[track_caller]
fn assert_matches_cpu(gpu: &Gpu, tile: &Tile) -> u128 {
    let (actual, config) = (count_on_device(gpu, tile).unwrap(), gpu.devices[0].api.config());
    assert_eq!(
        actual,
        count_on_cpu(gpu, tile),
        "n = {}, first row split {:?}, {config:?}",
        tile.n,
        tile.rows[0]
    );
    actual
}

fn count_plan_on_device(gpu: &Gpu, plan: &Plan) -> u128 {
    let tiles = (0..plan.units()).map(|unit| plan.unit(unit).tile()).filter(|tile| tile.cells() > 0);
    let subtotal: u128 = tiles.map(|tile| count_on_device(gpu, &tile).unwrap()).sum();
    assert!(subtotal.is_multiple_of(WEIGHT_SCALE));
    subtotal / WEIGHT_SCALE
}

#[test]
#[cfg_attr(not(feature = "gpu"), ignore = "needs a GPU")]
fn kernels_find_a_published_count() {
    let published = include_str!("../../../tests/data/published.tsv");
    // On smaller boards a colour can have too few queens for a prefix group. `tests/gpu.rs` counts those.
    // This plan has prefix groups throughout, as those of the large boards have.
    let plan = Plan::of_board(14, None, 0);
    for_each_pair_method(&plan, |gpu| {
        let line = format!("\n14\t{}\t", count_plan_on_device(gpu, &plan));
        assert!(published.contains(&line), "{line}");
    });
}

#[test]
#[cfg_attr(not(feature = "gpu"), ignore = "needs a GPU")]
fn parts_of_every_level_of_large_boards_match_cpu() {
    let (mut random, mut parts) = (Rng::with_seed(1), Vec::new());
    // One device serves all sizes, which spares the larger self-tests.
    let gpu = open_gpu(&Plan::new(21, Edition::CURRENT));
    for n in 20..=32 {
        let plan = Plan::new(n, Edition::CURRENT);
        let self_test = make_self_test(&find_typical_tile(&plan).unwrap());
        assert!(count_on_cpu(&gpu, &self_test) > 0, "the self-test of n = {n} has no solution");
        for (majority_count, units) in levels(&plan) {
            // One cell of an outer level takes seconds. Of the others, try a few, as many have no solution.
            let is_outer = majority_count >= 19;
            let (max_lens, attempts) = if is_outer { ([1, 1, 1], 0) } else { ([6, 2, 4], 5) };
            let mut part = part_with_solutions(&plan, &units, max_lens, attempts, &mut random);
            if n >= 31 && majority_count >= 21 {
                // The emulator would take a minute over these. Blocked squares thin out their bases.
                let mut get_mask = |_| !(random.u32(..) & random.u32(..) & random.u32(..)) >> (32 - n);
                part.masks = Some(std::array::from_fn(&mut get_mask));
            }
            let subtotal = assert_matches_cpu(&gpu, &part);
            assert!(subtotal > 0 || 2 * majority_count > n + 2, "n = {n}, level {majority_count}");
            parts.extend((!is_outer).then_some(part));
        }
    }
    // The outer levels spend their time in the kernel that both pair methods share.
    if let Some(gpu) = switch_to_tensor_cores(gpu) {
        for part in &parts {
            assert_matches_cpu(&gpu, part);
        }
    }
}

#[test]
#[cfg_attr(not(feature = "gpu"), ignore = "needs a GPU")]
fn whole_prefix_groups_of_either_plan_version_match_cpu() {
    let mut random = Rng::with_seed(2);
    for (n, version) in [(20, Edition::First), (20, Edition::Second), (21, Edition::Second)] {
        let plan = Plan::new(n, version);
        let choose_part =
            |(_, units)| random_part(&random_tile(&plan, &units, &mut random), [100, 3, 12], &mut random);
        let parts: Vec<_> = levels(&plan).into_iter().map(choose_part).collect();
        for_each_pair_method(&plan, |gpu| {
            assert!(parts.iter().map(|part| assert_matches_cpu(gpu, part)).sum::<u128>() > 0);
        });
    }
}

/// A tile of n = 32 with few white queens. Its `first_rows` are slides of one set, and so share a base.
fn make_wide_tile(first_rows: &[u32], second_rows: &[u32]) -> Tile {
    let factor = |ties| Share { copies: 1, ties };
    let make_split = |first: u32, second: u32| RowSplit {
        first: HalfSet(first).on(Parity::Even),
        second: HalfSet(second),
        share: factor(0),
        spokes: ByColour::default(),
    };
    Tile {
        n: 32,
        masks: None,
        rows: first_rows
            .iter()
            .flat_map(|&first| second_rows.iter().map(move |&second| make_split(first, second)))
            .collect(),
        first_columns: vec![(HalfSet(0b11).on(Parity::Even), factor(1))],
        second_columns: vec![(HalfSet(0x8001), factor(0))],
    }
}

#[test]
fn suffix_rows_that_span_too_many_diagonals_are_refused() {
    let build = |first_rows: &[u32]| {
        let (tile, words) = (make_wide_tile(first_rows, &[0x8001]), &mut Default::default());
        tables::Table::build_all(&tile, Colour::White, 0, PairMethod::Alu, &ColumnCache::default(), words)
    };
    // 16 suffix rows and 16 columns span 31 diagonals, and each slide of the base adds one.
    assert!(build(&[0b11, 0b11 << 9]).is_some());
    assert!(build(&[0b11, 0b11 << 10]).is_none());
}

#[test]
#[cfg_attr(not(feature = "gpu"), ignore = "needs a GPU")]
fn boards_with_given_queens_and_blocked_squares_match_search() {
    let mut random = Rng::with_seed(3);
    for (n, given_count, blocked_count) in [(14, 1, 40), (23, 12, 0), (32, 22, 30)] {
        let empty = Board::new(n).unwrap();
        let solution: Vec<_> = (0..).zip(Solve::new(&empty).seed(1).run().unwrap().unwrap()).collect();
        let squares = std::iter::repeat_with(|| (random.u32(..n as u32), random.u32(..n as u32)));
        let blocked: Vec<_> =
            squares.filter(|square| !solution.contains(square)).take(blocked_count).collect();
        let board =
            empty.with_blocked(blocked).unwrap().with_queens(random.choose_multiple(solution, given_count));
        let board = board.unwrap();
        let plan = Plan::of_board(n, Puzzle::new(&board).unwrap().row_masks(), 0);
        let expected = Count::of(&board).total().unwrap();
        assert!(expected > 0);
        assert_eq!(count_plan_on_device(&open_gpu(&plan), &plan), expected, "n = {n}");
    }
}

#[test]
#[cfg_attr(not(feature = "gpu"), ignore = "needs a GPU")]
fn pool_overflow_and_small_tables_change_no_subtotal() {
    let mut gpu = open_gpu(&Plan::new(22, Edition::CURRENT));
    let tile = random_part(gpu.typical_tile.as_ref().unwrap(), [100, 2, 30], &mut Rng::with_seed(3));
    // The first batch is sized for a real pool, and overflows this one.
    reconfigure(&mut gpu, |config| (config.pool_len, config.max_table_len) = (600, 4000));
    assert!(assert_matches_cpu(&gpu, &tile) > 0);

    reconfigure(&mut gpu, |config| config.pool_len = layout::PADDING_LEN + 4);
    let outcome = count_on_device(&gpu, &tile);
    assert!(matches!(&outcome, Err(JoinError::Retryable(reason)) if reason.contains("pool")), "{outcome:?}");

    reconfigure(&mut gpu, |config| config.max_table_len = 1);
    let outcome = count_on_device(&gpu, &tile);
    assert!(
        matches!(&outcome, Err(JoinError::Retryable(reason)) if reason.contains("tables")),
        "{outcome:?}"
    );
}

#[test]
#[cfg_attr(not(feature = "gpu"), ignore = "needs a GPU")]
fn stopped_worker_returns_no_subtotal() {
    let (gpu, stop) = (open_gpu(&Plan::new(12, Edition::CURRENT)), Stop::new());
    stop.set();
    let outcome = gpu.worker(0, &stop).unwrap().subtotal(&Unit::Cells(gpu.typical_tile.clone().unwrap()));
    assert!(matches!(outcome, Err(Error::Stopped)));
}

#[cfg(feature = "gpu")]
mod wgsl {
    use super::*;
    use crate::count::gpu::device::{Command, Kernel};
    use crate::count::gpu::layout::{ProductArguments, TableView, Words};
    use crate::count::gpu::submitter::Submitter;

    /// Runs the products kernel on empty tables, with every offset set to `offset`.
    fn sum_products_at(gpu: &Gpu, offset: u32, split_count: u32) -> JoinResult<Vec<u128>> {
        let mut submitter = Submitter::new(&gpu.devices[0])?;
        submitter.start_tile(Words(vec![0]), 1, 1);
        let view = TableView { column_sets: offset, start: offset, stride: 1 };
        let arguments = ProductArguments {
            sequence_numbers: submitter.sequence_numbers,
            sums: offset,
            splits: offset,
            split_count,
            tie_counts: offset,
            first_tie_count: 1,
            white: view,
            black: view,
        };
        submitter.push(Command::Launch(Kernel::SumProducts { arguments, set_count: 1 }));
        submitter.finish_tile(1)
    }

    #[test]
    fn out_of_bounds_indices_and_truncated_loops_do_no_harm() {
        let gpu = open_gpu(&Plan::new(12, Edition::CURRENT));
        if !gpu.devices[0].name.contains("llvmpipe") {
            return eprintln!("skipped: GPU 0 is not lavapipe");
        }
        assert_eq!(sum_products_at(&gpu, 1 << 28, 1000).unwrap(), [0]);
        let outcome = sum_products_at(&gpu, 4, 64 * 70_000);
        assert!(
            matches!(&outcome, Err(JoinError::Retryable(reason)) if reason.contains("loop")),
            "{outcome:?}"
        );
        assert!(assert_matches_cpu(&gpu, gpu.typical_tile.as_ref().unwrap()) > 0);

        let mut submitter = Submitter::new(&gpu.devices[0]).unwrap();
        submitter.start_tile(Words(vec![0]), 1 << 40, 1);
        let outcome = submitter.finish_tile(1);
        assert!(
            matches!(outcome, Err(JoinError::Fatal(error)) if error.to_string().contains("needs a buffer of"))
        );
    }
}
