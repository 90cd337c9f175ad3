//! Goes through a text, and says of each part whether it is a board, a remark, or unreadable.

use super::block::is_drawn_line;
use super::context::{Context, Lead};
use super::counts::Counts;
use super::found::{BoardText, Fault, Found};
use super::grid::column_labels;
use super::notation::Notation;
use super::phrase::{Ahead, Phrase};
use super::remark::{Claim, Remark, may_be_a_board, stated_size, tells_of_a_crash};
use super::style::Style;
use super::survey::{Survey, Turn, is_plainly_a_board, look};
use super::window::Window;
use crate::board::Board;
use crate::common::Error;
use crate::text::parameters::excerpt;
use std::io::Read;

/// The start that is surveyed has at most so many phrases, and so many tokens.
const SURVEYED: (usize, usize) = (400, 1 << 15);
const LONG_RUN: usize = 32;
const MOST_SIZES: usize = 100;

pub enum Passage {
    Board(Sighting),
    /// The number of a line with words or numbers that are no board.
    PassedOver(u64),
    /// Reading goes on after it, unless the text itself has failed.
    Unreadable(Error),
}

pub struct Sighting {
    pub line: u64,
    pub board: Board,
    pub notation: Notation,
    pub base: Option<u32>,
    /// The marks of a grid. With the notation, they tell two ways to show one board apart.
    pub marks: [char; 3],
    /// A size that the text has stated since the board before.
    pub stated_size: Option<usize>,
}

pub struct Passages<R> {
    pub context: Context,
    /// The only notation that is read.
    pub only: Option<Notation>,
    /// Whether to survey the start even if the first line is plainly a board. That may mean waiting.
    pub is_patient: bool,
    pub counts: Counts,
    /// Each size that a line such as `n = 8` has stated.
    pub stated_sizes: Vec<usize>,
    /// The first line that tells of a crash.
    pub crash: Option<Error>,
    /// Whether the text has more than white space.
    pub has_text: bool,
    window: Window<R>,
    survey: Option<Box<Survey>>,
    /// The phrase that names the last passage, and how many phrases that passage took.
    current: (usize, usize),
    /// The other boards of that passage, the next one last.
    waiting: Vec<Sighting>,
    last_line: u64,
    /// The size of the grid that has just ended.
    grid_above: Option<usize>,
}

impl<R: Read> Passages<R> {
    pub fn new(input: R) -> Self {
        Passages {
            context: Context::default(),
            only: None,
            is_patient: false,
            counts: Counts::default(),
            stated_sizes: Vec::new(),
            crash: None,
            has_text: false,
            window: Window::new(input),
            survey: None,
            current: (0, 0),
            waiting: Vec::new(),
            last_line: 0,
            grid_above: None,
        }
    }

    /// The start of the last passage's text.
    pub fn quote(&mut self) -> String {
        self.window.get(self.current.0).map(quote).unwrap_or_default()
    }

    /// How the last passage is written, which must be this board.
    pub fn style(&mut self, sighting: &Sighting) -> Style {
        Style::of(self.window.get(self.current.0), sighting.notation, sighting.base, sighting.marks)
    }

    fn survey(&mut self) -> Survey {
        self.has_text = self.window.get(0).is_some();
        let is_plain = |phrase: &Phrase| phrase.tokens.len() >= SURVEYED.1 || is_plainly_a_board(phrase);
        let phrases =
            if !self.is_patient && self.window.get(0).is_some_and(is_plain) { 1 } else { SURVEYED.0 };
        Survey::of(self.window.start(phrases, SURVEYED.1), self.only, &mut self.context)
    }

    /// What the best parser makes of the next phrases. A board comes before a fault, unless the fault is
    /// in something that looks like the program's other boards.
    fn parse(&mut self, survey: &mut Survey) -> Option<(Notation, Found)> {
        if let Some((parser, found)) = survey
            .quick
            .and_then(|parser| Some((parser, (parser.read)(&mut self.window, &self.context, true)?)))
            && survey.is_beyond_doubt(parser.notation, &found, self.window.get(0)?)
        {
            return Some((parser.notation, found));
        }
        let mut faulty = None;
        let line = self.window.get(0)?.line;
        for Turn { parser, is_main, idle_until } in
            survey.order.iter_mut().filter(|turn| turn.idle_until < line)
        {
            let found = (parser.read)(&mut self.window, &self.context, *is_main);
            let forgotten = self.window.forgotten_until();
            let found = found.filter(|found| found.len >= forgotten);
            let Some(found) = found
                .or_else(|| (forgotten > 0).then(|| Found::new(forgotten, Err(Fault::part_of_a_board()))))
            else {
                continue;
            };
            let Err(fault) = &found.shape else { return Some((parser.notation, found)) };
            let is_usual = *is_main && survey.looks.contains(&look(&found, self.window.get(0)?));
            if is_usual || forgotten > 0 || parser.notation == Notation::Named {
                return Some((parser.notation, found));
            } else if !fault.is_doubtful && (self.only.is_none() || survey.looks.is_empty()) {
                // Almost anything with a Q can be a grid's only row, so another reason says more.
                faulty.take_if(|(notation, found): &mut (_, Found)| {
                    *notation == Notation::Grid && found.len == 1
                });
                faulty.get_or_insert((parser.notation, found));
            } else if found.len > LONG_RUN {
                *idle_until = self.window.get(found.len - 1)?.line - 1;
            }
        }
        faulty
    }

    fn board(&mut self, notation: Notation, found: Found) -> Option<Passage> {
        self.current = (found.first, found.len);
        self.hear(found.label, self.context.last_notation.is_none());
        let line = self.window.get(found.first)?.line;
        self.last_line = self.window.get(found.len - 1).map_or(line, |last| last.line);
        self.window.shrink_first();
        let stated_size = self.counts.new_size;
        let sighting =
            |(board, base)| Sighting { line, board, notation, base, marks: found.marks, stated_size };
        let settled = found.shape.and_then(|shape| match shape {
            BoardText::Columns(mut list) => {
                self.context.drop_lead(&mut list);
                self.context.columns(&list, notation)
            }
            BoardText::Pairs(mut numbers) => self.context.pairs(&mut numbers),
            BoardText::Algebraic(numbers) => self.context.algebraic(&numbers),
            BoardText::Boards(mut boards) => {
                self.waiting.extend(boards.drain(1..).rev().map(|board| sighting((board, None))));
                Ok((boards.remove(0), None))
            }
        });
        Some(match settled {
            Ok(settled) => {
                let n = settled.0.n();
                self.counts.board(n);
                self.grid_above = (notation == Notation::Grid).then_some(n);
                (self.context.likely_size, self.context.last_notation) = (Some(n), Some(notation));
                Passage::Board(sighting(settled))
            }
            Err(fault) => Passage::Unreadable(error(fault, self.window.get(found.first)?)),
        })
    }

    /// Notes what the first `len` tokens of the current phrase say of the size, and perhaps of the count.
    fn hear(&mut self, len: usize, with_counts: bool) -> Option<()> {
        let phrase = self.window.get(0).filter(|_| len > 0)?;
        if let Some(n) = stated_size(&phrase.tokens[..len]) {
            (self.context.stated_size, self.counts.new_size) = (Some(n), Some(n));
            if self.stated_sizes.len() < MOST_SIZES && !self.stated_sizes.contains(&n) {
                self.stated_sizes.push(n);
            }
        }
        let remark = with_counts.then(|| Remark::of(phrase, len))?;
        self.context.likely_size = remark.likely_size.or(self.context.likely_size);
        // A number beside a board is its own number, or its score.
        let is_beside_a_board = phrase.line == self.last_line && self.context.last_notation.is_some()
            || len < phrase.tokens.len();
        for (value, claim) in
            remark.counts.into_iter().filter(|&(_, claim)| claim == Claim::Named || !is_beside_a_board)
        {
            self.counts.add(value, claim, phrase.line, phrase.wording());
            if claim == Claim::Bare && self.context.last_notation.is_none() && value > 1 {
                self.context.likely_size = value.try_into().ok();
            }
        }
        Some(())
    }

    /// Whether the next phrase numbers the columns of the grid above, or of numbered lists below.
    fn is_labels(&mut self) -> bool {
        let width = match self.context.lead {
            Lead::Number { len, .. } if self.context.last_notation.is_none() => Some(len - 1),
            _ => self.grid_above,
        };
        width.is_some() && self.window.get(0).and_then(column_labels) == width
    }

    /// The line of the next phrase, if it has only one number, and the words of a title that has stood
    /// between other boards. Nothing else need be tried on it.
    fn known_title(&mut self, survey: &Survey) -> Option<u64> {
        let phrase = self.window.get(0).filter(|phrase| phrase.has_letters && self.counts.has_titles())?;
        let is_bare = phrase.tokens.iter().filter(|token| !token.is_letter()).nth(3).is_none();
        let wording = Some(phrase)
            .filter(|phrase| is_bare && phrase.numbers().len() == 1 && phrase.line != self.last_line)?
            .wording();
        (self.counts.is_a_title(wording)
            && !survey.looks.contains(&wording)
            && stated_size(&phrase.tokens).is_none())
        .then_some(phrase.line)
    }

    fn passage(&mut self, survey: &mut Survey) -> Option<Passage> {
        loop {
            self.window.advance(std::mem::replace(&mut self.current, (0, 1)).1);
            if self.window.get(0).is_none() {
                self.current = (0, 0);
                return self.window.failure.take().map(Passage::Unreadable);
            } else if self.is_labels() {
                continue;
            } else if let Some(line) = self.known_title(survey) {
                return Some(Passage::PassedOver(line));
            } else if let Some((notation, found)) = self.parse(survey) {
                return match &found.shape {
                    Ok(BoardText::Columns(list))
                        if found.len == 1 && self.context.is_a_working_array(list) =>
                    {
                        Some(Passage::PassedOver(self.window.get(0)?.line))
                    }
                    _ => self.board(notation, found),
                };
            }
            let phrase = self.window.get(0)?;
            let (line, len) = (phrase.line, phrase.tokens.len());
            // A line with the words of the program's boards, and some numbers, is a board gone wrong.
            let is_like_a_board =
                phrase.has_letters && phrase.numbers().len() > 1 && survey.looks.contains(&phrase.wording());
            if is_like_a_board || self.only.is_none() && may_be_a_board(phrase) {
                return Some(Passage::Unreadable(error(Fault::part_of_a_board(), phrase)));
            } else if is_drawn_line(phrase) {
                continue;
            } else if self.context.last_notation.is_none() && self.crash.is_none() && tells_of_a_crash(phrase)
            {
                self.crash = Some(error(Fault::new("the program seems to have crashed"), phrase));
            }
            self.grid_above = None;
            self.hear(len, true);
            if std::mem::replace(&mut self.last_line, line) != line {
                return Some(Passage::PassedOver(line));
            }
        }
    }
}

impl<R: Read> Iterator for Passages<R> {
    type Item = Passage;

    fn next(&mut self) -> Option<Passage> {
        if let Some(sighting) = self.waiting.pop() {
            return Some(Passage::Board(sighting));
        }
        let mut survey = self.survey.take().unwrap_or_else(|| Box::new(self.survey()));
        let passage = self.passage(&mut survey);
        self.survey = Some(survey);
        passage
    }
}

fn quote(phrase: &Phrase) -> String {
    excerpt(&String::from_utf8_lossy(&phrase.text))
}

fn error(Fault { reason, setting, .. }: Fault, phrase: &Phrase) -> Error {
    let (line, text) = (phrase.line, quote(phrase));
    match setting {
        Some(setting) => Error::Unclear { line, text, reason, setting },
        None => Error::Unreadable { line, reason: format!("{reason}: `{text}`") },
    }
}
