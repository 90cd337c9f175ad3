//! The kind of puzzle that is wanted.

use crate::common::Random;
use crate::deduce::{Difficulty, Rating};

#[derive(Clone, Copy, Debug, Default)]
pub struct Recipe {
    pub n: usize,
    pub seed: u64,
    /// The exact number of given queens.
    pub given: Option<usize>,
    /// Whether a puzzle must have blocked squares. Otherwise it has none.
    pub has_blocks: bool,
    /// Whether a puzzle may have queens that it would not need.
    pub allows_spare_queens: bool,
    pub difficulty: Option<Difficulty>,
}

impl Recipe {
    /// Random numbers for one task, which depend only on the seed, the options and the task's `number`.
    ///
    /// The options select the stream. Otherwise data sets that differ in one option would share their answers.
    pub fn random(&self, number: u64) -> Random {
        let option_offset = match self.encode_options() {
            0 => 0,
            code => hash_seed(!code),
        };
        Random::new(hash_seed(self.seed).wrapping_add(option_offset).wrapping_add(number))
    }

    /// Returns a different number for each combination of options, and 0 for the defaults. Users keep seeds, so
    /// the encoding must not change.
    fn encode_options(&self) -> u64 {
        let given = self.given.map_or(0, |given| given as u64 + 1);
        let difficulty = self.difficulty.map_or(0, |difficulty| difficulty as u64 + 1);
        given << 8 | difficulty << 2 | u64::from(self.has_blocks) << 1 | u64::from(self.allows_spare_queens)
    }

    /// How many guesses too many or too few the rating has.
    pub fn guesses_off(&self, Rating { guesses }: Rating) -> u64 {
        let wanted = self.difficulty.map_or(0..=u64::MAX, Difficulty::guesses);
        guesses.abs_diff(guesses.clamp(*wanted.start(), *wanted.end()))
    }
}

fn hash_seed(seed: u64) -> u64 {
    let mut random = Random::new(seed);
    // In halves, as `below` takes a `usize`, which may have only 32 bits.
    let [high, low] = [(); 2].map(|()| random.below(u32::MAX as usize) as u64);
    high << 32 | low
}
