//! Plain parallel loops, on as many threads as the caller's options allow.

use super::clock::HAS_CLOCK_AND_THREADS;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::OnceLock;

/// The threads start with the first loop that has work for two, so short work never pays for them.
/// Without a pool, the calling thread does the work. WebAssembly has no other.
pub struct Threads {
    count: usize,
    pool: OnceLock<Option<ThreadPool>>,
}

impl Threads {
    pub fn new(count: usize) -> Threads {
        Threads { count, pool: OnceLock::new() }
    }

    /// The result for each item, in their order.
    pub fn map<Item: Send, Output: Send>(
        &self,
        items: Vec<Item>,
        work: impl Fn(Item) -> Output + Send + Sync,
    ) -> Vec<Output> {
        // Threads that will not start only cost time, so that is no error.
        let start = || ThreadPoolBuilder::new().num_threads(self.count).build().ok();
        match (HAS_CLOCK_AND_THREADS && self.count > 1 && items.len() > 1)
            .then(|| self.pool.get_or_init(start))
        {
            Some(Some(pool)) => pool.install(|| items.into_par_iter().with_max_len(1).map(work).collect()),
            _ => items.into_iter().map(work).collect(),
        }
    }
}
