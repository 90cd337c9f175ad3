//! Counts against the published numbers.

mod common;

use common::{options, published};
use queens::{Count, Error, InstructionSet, Merge, Shard};
use std::time::Duration;

fn assert_published(sizes: std::ops::RangeInclusive<usize>) {
    for n in sizes {
        for (set, threads) in InstructionSet::available().zip([2, 1, 3]) {
            assert_eq!(
                Count::new(n).unwrap().options(options(threads, set)).total().unwrap(),
                published(n)[0],
                "n = {n}, {set}"
            );
        }
        assert_eq!(Count::new(n).unwrap().unique().unwrap(), published(n)[1], "n = {n}");
    }
}

#[test]
fn counts_are_the_published_ones() {
    assert_published(0..=17);
}

#[test]
#[ignore = "takes minutes"]
fn larger_counts_are_the_published_ones() {
    assert_published(18..=20);
}

/// A checkpoint makes even the smallest board go through the plan and the joins.
#[test]
fn shards_add_up_and_pass_both_rechecks() {
    for n in 0..=14 {
        let folder = tempfile::tempdir().unwrap();
        let of = 1 + n as u32 % 5;
        let files: Vec<_> = (1..=of).map(|index| folder.path().join(index.to_string())).collect();
        for (file, index) in files.iter().zip(1..) {
            Count::new(n).unwrap().shard(Shard::new(index, of).unwrap(), file).unwrap();
        }
        let (merge, options, stop) =
            (Merge::read(&files, |_| {}).unwrap(), Default::default(), Default::default());
        assert_eq!(
            [merge.total().unwrap(), merge.unique(&options, &stop).unwrap()],
            published(n).map(Some),
            "n = {n}"
        );
        let pieces = merge.recheck(usize::MAX, &options, &stop, |_| {}).unwrap();
        assert!(pieces > 0 || n == 2);
        assert_eq!(merge.recheck_slowly(usize::MAX, &options, &stop, |_| {}).unwrap(), pieces);
    }
}

#[test]
fn what_cannot_be_done_is_an_error() {
    assert!(matches!(Count::new(33), Err(Error::TooLarge { n: 33, limit: 32 })));
    let missing = if cfg!(target_arch = "aarch64") { InstructionSet::Avx2 } else { InstructionSet::Neon };
    for n in [4, 14] {
        assert!(matches!(
            Count::new(n).unwrap().options(options(1, missing)).total(),
            Err(Error::MissingInstructions(_))
        ));
    }
}

#[test]
fn estimates_are_near_the_published_counts() {
    for n in [0, 1, 2, 3, 8, 16] {
        let estimate = Count::new(n).unwrap().estimate(Duration::from_millis(200)).unwrap();
        let (solutions, exact) = (estimate.solutions, published(n)[0] as f64);
        // Three times the interval is six standard errors.
        assert!(
            (solutions.mean - exact).abs() <= 3.0 * (solutions.high - solutions.mean),
            "n = {n}: {estimate:?}"
        );
        assert!(
            solutions.high <= 1.3 * exact && estimate.thread_seconds.mean.is_finite(),
            "n = {n}: {estimate:?}"
        );
    }
}

#[test]
fn a_low_limit_on_a_large_board_counts_only_different_solutions() {
    use queens::{Board, Solve};
    assert_eq!(Count::of(&Board::new(200_000).unwrap()).limit(3).total().unwrap(), 3);
    // Each row has one free square, or one row has none.
    let empty = Board::new(300).unwrap();
    let answer: Vec<_> = Solve::new(&empty).run().unwrap().unwrap().collect();
    let others = (0..300).flat_map(|row| (0..300).map(move |column| (row, column)));
    let board = empty.with_blocked(others.filter(|&(row, column)| answer[row as usize] != column)).unwrap();
    assert_eq!(Count::of(&board).limit(2).total().unwrap(), 1);
    assert_eq!(Count::of(&board.with_blocked([(0, answer[0])]).unwrap()).limit(2).total().unwrap(), 0);
}
