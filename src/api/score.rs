//! Scores a whole table of answers.

use crate::board::Board;
use crate::common::{Error, Options, Result, Stop, Threads, memory};
use crate::score::{Answers, Rules, Ruling, Scores, score_stretch};

/// The numbers that one job reads, in about a millisecond.
const CELLS_FOR_A_JOB: usize = 1 << 20;
/// Fewer jobs are done before a thread would help.
const JOBS_FOR_A_THREAD: usize = 2;

/// A request to check many answers at once. No answer makes it fail, whatever numbers it has.
///
/// ```
/// use queens::{Answers, Board, Ruling, Score};
///
/// let table: &[i8] = &[1, 3, 0, 2, /**/ 2, 0, 3, 1, /**/ 2, 1, 3, 0, /**/ 1, 3, 0, 9];
/// let puzzle = Board::new(4)?.with_queens([(0, 1)])?;
/// let scores = Score::new(Answers::columns(table, 4, 4)?).puzzle(&puzzle).run()?;
/// assert_eq!(scores.rulings, [Ruling::Solution, Ruling::Dropped, Ruling::Attack, Ruling::OffBoard]);
/// assert_eq!(scores.attacking_pairs, [0, 0, 1, 0]);
/// assert_eq!(scores.reward, [1.0, 0.0, 0.0, 0.0]);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Score<'a> {
    answers: Answers<'a>,
    rules: Rules<'a>,
    options: Options,
    stop: Stop,
}

impl<'a> Score<'a> {
    /// With no puzzle, any solution is right.
    pub fn new(answers: Answers<'a>) -> Self {
        Score { answers, rules: Rules::Plain, options: Options::default(), stop: Stop::new() }
    }

    /// Holds every answer to this puzzle.
    pub fn puzzle(self, puzzle: &'a Board) -> Self {
        Score { rules: Rules::Shared(puzzle), ..self }
    }

    /// Holds each answer to its own puzzle. Their sizes may differ, if the shorter answers end in free rows.
    pub fn puzzles(self, puzzles: &'a [&'a Board]) -> Self {
        Score { rules: Rules::Boards(puzzles), ..self }
    }

    /// Holds each answer to the given queens in its own board of this table.
    pub fn given(self, given: Answers<'a>) -> Self {
        Score { rules: Rules::Table(given), ..self }
    }

    /// Sets the threads and the instruction set.
    pub fn options(self, options: Options) -> Self {
        Score { options, ..self }
    }

    /// Ends with [`Error::Stopped`] once `stop` is set.
    pub fn stop_on(self, stop: &Stop) -> Self {
        Score { stop: stop.clone(), ..self }
    }

    /// It fails if the puzzles are not as many as the answers, or one in a table is no board.
    pub fn run(&self) -> Result<Scores> {
        let (len, level) = (self.answers.len(), self.options.instruction_set.level()?);
        let puzzles = match self.rules {
            Rules::Boards(boards) => boards.len(),
            Rules::Table(table) => table.len(),
            Rules::Plain | Rules::Shared(_) => len,
        };
        if puzzles != len {
            return Err(Error::BadRequest(format!("there are {len} answers, but {puzzles} puzzles")));
        }
        memory::ensure((len as u64).saturating_mul(9))?;
        let mut scores = Scores {
            rulings: vec![Ruling::Solution; len],
            attacking_pairs: vec![0; len],
            reward: vec![0.0; len],
        };
        let for_a_job = match (CELLS_FOR_A_JOB / self.answers.width().max(1)).max(1) {
            few @ ..64 => few,
            many => many / 64 * 64,
        };
        let jobs: Vec<_> = scores.as_slices().into_chunks(for_a_job).enumerate().collect();
        let threads = Threads::new(self.options.threads.get().min(jobs.len() / JOBS_FOR_A_THREAD));
        let outcomes = threads.map(jobs, |(job, slices)| {
            self.stop.check()?;
            score_stretch((self.answers, self.rules), level, job * for_a_job, slices)
        });
        outcomes.into_iter().collect::<Result<()>>().map(|()| scores)
    }
}
