//! What titles and statistics say of the boards around them: their size, and their number.

use super::list::names;
use super::mark::Mark;
use super::numbers::{Number, NumberKind, count_up};
use super::phrase::Phrase;
use super::token::{Gap, Token, is_among, words_and_others};

/// Sentences are short. Anything longer is not searched.
const LONGEST: usize = 500;

// A count is told from other statistics by its place and its size. These words only make that sure.
const SOLUTIONS: &[&str] = &[
    "solu*",
    "soln*",
    "sols",
    "lösung*",
    "losung*",
    "oploss*",
    "rozwi*",
    "решен*",
    "çözüm*",
    "solve",
    "ways",
    "models",
    "answers",
    "arrangements",
];
const CLASSES: &[&str] = &[
    "uniq*",
    "únic*",
    "unic*",
    "fundamental*",
    "symm*",
    "classes",
    "essentially",
    "distinct*",
    "nonisomorphic",
    "isomorphic",
];
const STATISTICS: &[&str] = &[
    "attack*",
    "attempt*",
    "backtrack*",
    "branch*",
    "call*",
    "check*",
    "code",
    "column*",
    "compar*",
    "conflict*",
    "cost",
    "depth",
    "duration",
    "elapsed",
    "exit*",
    "explored",
    "fail*",
    "fitness",
    "generat*",
    "heuristic",
    "iter*",
    "memory",
    "move*",
    "node*",
    "population",
    "process*",
    "restart*",
    "row*",
    "runtime",
    "score",
    "seed",
    "state*",
    "step*",
    "tempo",
    "thread*",
    "tiempo",
    "time*",
    "took",
    "tried",
    "tries",
    "visit*",
    "zeit",
];
/// What stands before the numbers that come along with a program's output, as in a signature or a crash.
const LABELS: &[&str] = &[
    "assignment",
    "exercise",
    "group",
    "homework",
    "id",
    "lab",
    "line",
    "page",
    "student",
    "task",
    "team",
    "version",
];
const UNITS: &[&str] = &[
    "s", "ms", "us", "ns", "µs", "μs", "sec*", "seg*", "sek*", "mil*", "micro*", "nano*", "min*", "%", "kb",
    "mb", "bytes",
];

/// How sure it is that a number counts the solutions.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    /// As in `92 solutions`.
    Named,
    /// It stands alone.
    Bare,
    /// It is the value of a name that is unknown, as in `Celkem: 92`.
    Labelled,
    /// It is the one number of any other line whose words are unknown.
    Unnamed,
    /// As in `12 unique solutions`, which may mean classes of rotations and reflections.
    Classes,
}

#[derive(Default)]
pub struct Remark {
    /// As in `8 queens`.
    pub likely_size: Option<usize>,
    pub counts: Vec<(i64, Claim)>,
}

/// As in `n = 8`, `letting n be 8`, `"n": 8` and `board size = 8`, but not `population size = 8`.
pub fn stated_size(tokens: &[Token]) -> Option<usize> {
    let could_state = |pair: &[Token]| pair[1].is_number() && (pair[0].is_sign() || pair[0].is('e'));
    let end =
        tokens[..tokens.len().min(LONGEST)].windows(2).enumerate().filter(|(_, pair)| could_state(pair));
    end.map(|(at, _)| at + 1).find_map(|at| {
        let mut before = words_and_others(&tokens[..at]).rev();
        let (sign, mut name) = (before.next()?, before.next()?);
        let is_quoted = name[0].is_quote();
        if is_quoted {
            name = before.next()?;
        }
        let is_of_the_board = before.next().is_none_or(|word| {
            word.len() == 1 && !word[0].is('_') || is_among(word, &["board", "chess*", "for"])
        });
        let is_a_size = is_among(name, &["n"]) || is_among(name, &["size"]) && is_of_the_board;
        (is_a_size && (is_quoted || is_among(sign, &["=", "be"]))).then_some(tokens[at].value as usize)
    })
}

impl Remark {
    /// What the first `len` tokens of a phrase say.
    pub fn of(phrase: &Phrase, len: usize) -> Remark {
        let (tokens, mut remark) = (&phrase.tokens[..if len > LONGEST { 0 } else { len }], Remark::default());
        let mut candidates = Vec::new();
        for number in phrase.numbers().iter().filter(|number| number.end as usize <= tokens.len()) {
            let (before, after) = (&tokens[..number.start as usize], &tokens[number.end as usize..]);
            let name = words_and_others(before).rfind(|part| !part[0].is_sign() && !part[0].is_quote());
            let next = words_and_others(after).find(|part| !part[0].is('-')).unwrap_or_default();
            if is_among(next, &["queen*", "x", "×", "by"])
                || is_among(name.unwrap_or_default(), &["n", "size", "x", "×"])
            {
                remark.likely_size =
                    number.value.try_into().ok().filter(|_| number.kind != NumberKind::Other);
            } else if (number.kind == NumberKind::Whole
                || number.kind == NumberKind::Name && name.is_some_and(|word| word.len() > 3))
                && !is_among(next, UNITS)
                && !is_an_item_of_a_menu(before, after)
            {
                candidates.push((number.value, before, after));
            }
        }
        let is_alone = candidates.len() == 1;
        remark.counts.extend(
            candidates
                .into_iter()
                .filter_map(|(value, before, after)| Some((value, claim(before, after, is_alone)?))),
        );
        remark
    }
}

/// What the words around a number make of it. `is_alone` if its line has no other that could be a count.
fn claim(before: &[Token], after: &[Token], is_alone: bool) -> Option<Claim> {
    let following = words_and_others(after)
        .take_while(|part| part[0].is_letter() && !part[0].gap.has(Gap::COMMA))
        .take_while(|word| !is_among(word, &["for", "or", "to"]))
        .take(3);
    // The words since the last number, as in `92 solutions, unique: 12`.
    let clause = words_and_others(before)
        .rev()
        .take_while(|part| !part[0].is_number() || is_alone)
        .filter(|part| part.len() > 1);
    let (follows, precedes) = (
        |list| following.clone().any(|word| is_among(word, list)),
        |list| clause.clone().any(|word| is_among(word, list)),
    );
    let is_a_statistic = precedes(STATISTICS) || follows(STATISTICS);
    let is_a_total = precedes(&["total", "count"])
        && clause.clone().all(|word| is_among(word, &["total", "count", "found"]));
    let is_a_value = before.last().is_some_and(Token::is_sign) && following.clone().next().is_none();
    let is_named = follows(SOLUTIONS) || is_a_value && !is_a_statistic && (precedes(SOLUTIONS) || is_a_total);
    match (is_named, follows(CLASSES) || precedes(CLASSES)) {
        (true, false) => Some(Claim::Named),
        (_, true) if is_named || !is_a_statistic => Some(Claim::Classes),
        _ if is_a_statistic || !is_alone => None,
        // A shell's prompt, a path or an address.
        _ if precedes(LABELS)
            || before.iter().chain(after).any(|token| "@~$\\".chars().any(|sign| token.is(sign))) =>
        {
            None
        }
        _ if is_a_value && before.iter().any(Token::is_letter) => Some(Claim::Labelled),
        _ if before.iter().chain(after).any(Token::is_letter) => Some(Claim::Unnamed),
        _ => Some(Claim::Bare),
    }
}

/// As in `2. Find all solutions`.
fn is_an_item_of_a_menu(before: &[Token], after: &[Token]) -> bool {
    matches!(after, [mark, next, ..] if (mark.is('.') || mark.is(')') || mark.is(']') || mark.is(':') || mark.is('-')) && next.is_letter())
        && before.iter().all(|token| !token.is_letter())
}

/// Whether text that no parser reads has more numbers than words, or a run of a grid's marks.
pub fn may_be_a_board(phrase: &Phrase) -> bool {
    let is_counted = |number: &&Number| matches!(number.kind, NumberKind::Whole | NumberKind::Name);
    let values: Vec<_> = phrase.numbers().iter().filter(is_counted).map(Number::line).collect();
    // As in a table's heading, `q1,q2,q3,q4`.
    let is_a_heading = phrase.has_letters && count_up(&values);
    let (mut marks, mut queens) = (0, 0);
    let ends_a_run_of_marks = |part: &[Token]| {
        let mark = Mark(part[0].value);
        let is_mark = part.len() == 1
            && !part[0].is_number()
            && (mark.is_queen() || mark.is_empty() || part[0].is('|'));
        (marks, queens) = if is_mark { (marks + 1, queens + usize::from(mark.is_queen())) } else { (0, 0) };
        queens > 0 && marks > 2
    };
    values.len() > 2 && values.len() > names(&phrase.tokens) + 1 && !is_a_heading
        || phrase.tokens.iter().any(|token| token.gap != Gap::NONE)
            && words_and_others(&phrase.tokens).any(ends_a_run_of_marks)
}

/// Whether a line is part of the report of a program that has crashed.
pub fn tells_of_a_crash(phrase: &Phrase) -> bool {
    let crashes = &["traceback", "exception", "panicked", "segmentation"];
    phrase.has_letters
        && words_and_others(&phrase.tokens)
            .take(LONGEST)
            .any(|word| word.len() > 7 && is_among(word, crashes))
}
