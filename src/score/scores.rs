//! The results for many answers.

use super::ruling::Ruling;

/// The result of [`Score::run`](crate::Score::run), with an entry in each list for each answer.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Scores {
    /// What each answer is.
    pub rulings: Vec<Ruling>,
    /// How many pairs of its queens on the board attack each other, up to `i32::MAX`. It is 0 for an unreadable
    /// answer and for an empty board, so its negative is no reward.
    pub attacking_pairs: Vec<i32>,
    /// 1 for a solution, and less for any other answer: its queens, up to n, less its attacking pairs, over n, and
    /// at least 0. It is 0 for an answer that drops a given queen, uses a blocked square, or is no board of size n.
    pub reward: Vec<f32>,
}

/// No reward is NaN.
impl Eq for Scores {}

impl Scores {
    /// Adds a ruling and its attacking pairs, with a reward of 1 for a solution and otherwise 0.
    /// [`Judge::score_into`](crate::Judge::score_into) also rewards an answer that is partly right.
    pub fn push(&mut self, (ruling, attacking_pairs): (Ruling, i32)) {
        self.push_entry((ruling, attacking_pairs, f32::from(ruling == Ruling::Solution)));
    }

    pub(super) fn push_entry(&mut self, (ruling, attacking_pairs, reward): ScoreEntry) {
        self.rulings.push(ruling);
        self.attacking_pairs.push(attacking_pairs);
        self.reward.push(reward);
    }

    pub(crate) fn as_slices(&mut self) -> ScoreSlices<'_> {
        ScoreSlices { rulings: &mut self.rulings, pairs: &mut self.attacking_pairs, reward: &mut self.reward }
    }
}

/// The ruling, attacking pairs and reward of one answer.
pub type ScoreEntry = (Ruling, i32, f32);

/// The entries of [`Scores`] for consecutive answers.
pub struct ScoreSlices<'a> {
    pub rulings: &'a mut [Ruling],
    pub pairs: &'a mut [i32],
    pub reward: &'a mut [f32],
}

impl<'a> ScoreSlices<'a> {
    pub fn into_chunks(self, len: usize) -> impl Iterator<Item = ScoreSlices<'a>> {
        let chunks =
            self.rulings.chunks_mut(len).zip(self.pairs.chunks_mut(len)).zip(self.reward.chunks_mut(len));
        chunks.map(|((rulings, pairs), reward)| ScoreSlices { rulings, pairs, reward })
    }
}
