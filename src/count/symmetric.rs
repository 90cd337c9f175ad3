//! Counts the solutions that a turn of the board leaves as they are.

use super::share_out::{LoneWorker, share_out};
use crate::common::{Result, Stop};

/// Subtrees per thread, for load balancing.
const SUBTREES_PER_THREAD: usize = 64;

/// The rows, columns, sums and differences that some queens use.
#[derive(Clone, Copy, Default)]
struct UsedLines([u64; 4]);

impl UsedLines {
    /// The lines of both, if they share none.
    fn with(self, other: UsedLines) -> Option<UsedLines> {
        let shares = (0..4).any(|kind| self.0[kind] & other.0[kind] != 0);
        (!shares).then(|| UsedLines(std::array::from_fn(|kind| self.0[kind] | other.0[kind])))
    }
}

/// A partial placement, and the number of solutions that each of its completions stands for.
type Subtree = (UsedLines, u64);

struct OrbitSearch {
    n: usize,
    /// For each square, the lines of a queen there and of its images, if those are non-attacking.
    orbits: Vec<Option<UsedLines>>,
}

/// The solutions that are their own image after `quarter_turns`, on the calling thread. With 4, that is
/// all of them.
pub fn count_fixed(n: usize, quarter_turns: usize, stop: &Stop) -> Result<u128> {
    let total = OrbitSearch::new(n, quarter_turns).count(UsedLines::default(), stop);
    stop.check().map(|()| total.into())
}

/// The solutions that are their own image after a half turn. `on_progress` runs on the calling thread,
/// with the fraction of the search that has finished since its last call. Its error ends the search.
pub fn count_half_turn(
    n: usize,
    workers: (usize, LoneWorker),
    mut on_progress: impl FnMut(f64) -> Result<()>,
) -> Result<u128> {
    let search = OrbitSearch::new(n, 2);
    let (mut subtrees, mut total) = (search.half_turn_roots(), 0);
    while !subtrees.is_empty() && subtrees.len() < SUBTREES_PER_THREAD * (workers.0 - 1) {
        for (lines, multiplicity) in std::mem::take(&mut subtrees) {
            if search.extend(lines, |child| subtrees.push((child, multiplicity))) {
                total += multiplicity;
            }
        }
    }
    let on_result = |count: Option<u64>| {
        total += count.unwrap_or(0);
        on_progress(count.map_or(0.0, |_| 1.0 / subtrees.len() as f64))
    };
    share_out(workers, subtrees.iter(), on_result, |_, next, send, stop| {
        while let Some(&(lines, multiplicity)) = next() {
            let count = search.count(lines, stop);
            stop.check()?;
            send(multiplicity * count);
        }
        Ok(())
    })?;
    Ok(total.into())
}

impl OrbitSearch {
    fn new(n: usize, quarter_turns: usize) -> OrbitSearch {
        let turn = |(row, column): (usize, usize)| {
            (0..quarter_turns).fold((row, column), |(row, column), _| (column, n - 1 - row))
        };
        let orbit = |start| {
            let squares = std::iter::successors(Some(start), |&square| {
                Some(turn(square)).filter(|&next| next != start)
            });
            squares
                .map(|(row, column)| {
                    UsedLines([1 << row, 1 << column, 1 << (column + row), 1 << (column + n - 1 - row)])
                })
                .try_fold(UsedLines::default(), UsedLines::with)
        };
        OrbitSearch { n, orbits: (0..n * n).map(|square| orbit((square / n, square % n))).collect() }
    }

    /// Places the queens of the first row and the first column past the centre, up to symmetry, which
    /// leaves a quarter of the search. A reflection moves the row's queen to the right half, and a
    /// transposition swaps the two queens' distances from the centre.
    fn half_turn_roots(&self) -> Vec<Subtree> {
        let (n, line) = (self.n, self.n.div_ceil(2));
        if line == n {
            return vec![(UsedLines::default(), 1)];
        }
        let pairs = (line..n).flat_map(|column| (n - 1 - column..=column).map(move |row| (row, column)));
        let roots = pairs.filter_map(|(row, column)| {
            let lines = self.orbits[line * n + column]?.with(self.orbits[row * n + line]?)?;
            Some((lines, if row.max(n - 1 - row) == column { 2 } else { 4 }))
        });
        roots.collect()
    }

    fn count(&self, lines: UsedLines, stop: &Stop) -> u64 {
        let mut total = 0;
        let is_solution = !stop.is_set() && self.extend(lines, |more| total += self.count(more, stop));
        total + u64::from(is_solution)
    }

    /// Hands `visit` each way to fill the next row. Returns whether no row was left.
    #[inline(always)]
    fn extend(&self, lines: UsedLines, mut visit: impl FnMut(UsedLines)) -> bool {
        let [rows, columns, sums, differences] = lines.0;
        let all = (1 << self.n) - 1;
        // From the middle outwards, where dead ends show soonest.
        let open = all & !rows;
        let lower = open >> (self.n / 2) << (self.n / 2);
        let Some(row) = (if lower == 0 { open.checked_ilog2() } else { Some(lower.trailing_zeros()) }) else {
            return true;
        };
        let row = row as usize;
        let mut free = all & !(columns | sums >> row | differences >> (self.n - 1 - row));
        while free != 0 {
            if let Some(more) =
                self.orbits[row * self.n + free.trailing_zeros() as usize].and_then(|orbit| lines.with(orbit))
            {
                visit(more);
            }
            free &= free - 1;
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_turn_count_matches_search_without_symmetry_reduction() {
        let stop = Stop::new();
        for (n, thread_count) in (0..=17).flat_map(|n| [(n, 1), (n, 3)]) {
            let mut fraction = 0.0;
            let count = count_half_turn(n, (thread_count, LoneWorker::IsCaller(stop.clone())), |step| {
                fraction += step;
                Ok(())
            });
            assert_eq!(count.unwrap(), count_fixed(n, 2, &stop).unwrap(), "n = {n}");
            assert!(n < 17 || (fraction - 1.0).abs() < 1e-9, "n = {n}: {fraction}");
        }
    }
}
