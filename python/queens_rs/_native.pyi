from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, SupportsIndex, TypeAlias, final, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Self, disjoint_base

from ._scores import Scores

__all__ = [
    "Board",
    "Check",
    "Estimate",
    "Hint",
    "Puzzle",
    "Report",
    "Section",
    "check",
    "class_size",
    "count",
    "estimate",
    "grade",
    "parse",
    "parse_puzzle",
    "puzzles",
    "rate",
    "score",
    "solutions",
    "solutions_array",
    "solve",
    "why",
]

_Square: TypeAlias = tuple[int, int]
_Squares: TypeAlias = (
    Iterable[Sequence[SupportsIndex]] | NDArray[np.integer[Any]] | Mapping[int, int] | Mapping[str, int]
)
_Columns: TypeAlias = Iterable[SupportsIndex | None] | Mapping[int, int | None] | Mapping[str, int | None]
_Start: TypeAlias = SupportsIndex | _Columns
_Difficulty: TypeAlias = Literal["easy", "medium", "hard", "expert"]
_Verdict: TypeAlias = Literal[
    "solution", "partial", "dropped", "blocked", "attack", "wrong-size", "off-board"
]

@disjoint_base
class Board(Sequence[int | None]):
    """The column of each row's queen, with None for a free row."""

    def __new__(cls, columns: _Start, queens: _Squares = (), blocked: _Squares = ()) -> Self: ...
    @property
    def queens(self) -> list[_Square]: ...
    @property
    def blocked(self) -> list[_Square]: ...
    def canonical(self) -> Board: ...
    def symmetries(self) -> list[Board]: ...
    def hint(self) -> Hint: ...
    def svg(self) -> str: ...
    def index(self, column: object) -> int: ...  # type: ignore[override]
    def count(self, column: object) -> int: ...
    def __len__(self) -> int: ...
    @overload
    def __getitem__(self, index: int, /) -> int | None: ...
    @overload
    def __getitem__(self, index: slice, /) -> tuple[int | None, ...]: ...

@final
class Puzzle(Board):
    """A Board that has exactly one answer."""

    def __new__(cls, board: _Start, answer: Sequence[int], guesses: int) -> Self: ...
    @property
    def answer(self) -> Board: ...
    @property
    def difficulty(self) -> _Difficulty: ...
    @property
    def guesses(self) -> int: ...

@final
class Hint:
    """The next step towards completing a board. `str` gives its reason."""

    @property
    def kind(self) -> Literal["mistake", "solved", "dead-end", "forced", "ruled-out", "guess"]: ...
    @property
    def squares(self) -> list[_Square]: ...

@final
class Estimate:
    """An estimated number of solutions, with its 95% interval."""

    def __new__(
        cls, log10: float, log10_interval: tuple[float, float], exact: int | None, samples: int
    ) -> Self: ...
    @property
    def solutions(self) -> float: ...
    @property
    def interval(self) -> tuple[float, float]: ...
    @property
    def log10(self) -> float: ...
    @property
    def log10_interval(self) -> tuple[float, float]: ...
    @property
    def exact(self) -> int | None: ...
    @property
    def samples(self) -> int: ...

@final
class Check:
    """What `check` found. It is true only for a solution."""

    def __new__(
        cls,
        verdict: _Verdict,
        attacking_pairs: int,
        attacks: Sequence[tuple[_Square, _Square]],
        blocked: Sequence[_Square] = (),
        dropped: Sequence[_Square] = (),
        off_board: Sequence[_Square] = (),
    ) -> Self: ...
    @property
    def verdict(self) -> _Verdict: ...
    @property
    def attacks(self) -> list[tuple[_Square, _Square]]: ...
    @property
    def attacking_pairs(self) -> int: ...
    @property
    def blocked(self) -> list[_Square]: ...
    @property
    def dropped(self) -> list[_Square]: ...
    @property
    def off_board(self) -> list[_Square]: ...
    def __bool__(self) -> bool: ...

def count(
    n: _Start,
    unique: bool = False,
    queens: _Squares = (),
    blocked: _Squares = (),
    threads: int | None = None,
    checkpoint: str | PathLike[str] | None = None,
    progress: Callable[[float], object] | None = None,
    limit: int | None = None,
    timeout: float | None = None,
    gpu: bool | Iterable[int] = False,
) -> int:
    """The number of solutions."""

def estimate(
    n: _Start,
    seconds: float | None = None,
    queens: _Squares = (),
    blocked: _Squares = (),
    samples: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Callable[[float], object] | None = None,
) -> Estimate:
    """Roughly the number of solutions, from random samples."""

def puzzles(
    n: SupportsIndex,
    count: int = 1,
    seed: int | None = None,
    given: int | None = None,
    blocks: bool = False,
    difficulty: _Difficulty | None = None,
    spare_queens: bool = False,
    threads: int | None = None,
    timeout: float | None = None,
    progress: Callable[[float], object] | None = None,
) -> list[Puzzle]:
    """Puzzles that have exactly one answer, and no given queen to spare."""

def rate(
    n: _Start, queens: _Squares = (), blocked: _Squares = (), timeout: float | None = None
) -> Puzzle | None:
    """The board with its answer and its difficulty, or None unless it has exactly one answer."""

def score(
    answers: ArrayLike | Iterable[object],
    puzzles: _Start | ArrayLike | Iterable[_Start] | None = None,
    queens: _Squares = (),
    blocked: _Squares = (),
    threads: int | None = None,
) -> Scores:
    """The verdicts on many answers, their numbers of attacking pairs, and their rewards."""

def solutions(
    n: _Start,
    unique: bool = False,
    queens: _Squares = (),
    blocked: _Squares = (),
    limit: int | None = None,
) -> Iterator[tuple[int, ...]]:
    """The solutions in lexicographic order, lazily."""

def solutions_array(
    n: _Start,
    unique: bool = False,
    queens: _Squares = (),
    blocked: _Squares = (),
    limit: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> NDArray[np.signedinteger[Any]]:
    """The solutions in lexicographic order, a row for each."""

def solve(
    n: _Start,
    seed: int | None = None,
    queens: _Squares = (),
    blocked: _Squares = (),
    threads: int | None = None,
    timeout: float | None = None,
) -> Board | None:
    """One solution, or None if there is none."""

def check(
    board: _Columns,
    puzzle: _Start | None = None,
    queens: _Squares = (),
    blocked: _Squares = (),
) -> Check:
    """The verdict on a board, by itself or as an answer to a puzzle."""

def parse(
    text: str,
    size: int | None = None,
    one_based: bool = False,
    notation: str | None = None,
    diagonals: int | None = None,
) -> list[Board]:
    """The boards in some text, in almost any notation."""

@final
class Section:
    """The part of a Report for one n. It is true only if it passes."""

    @property
    def n(self) -> int: ...
    @property
    def passes(self) -> bool: ...
    @property
    def boards(self) -> int: ...
    @property
    def invalid(self) -> int: ...
    @property
    def repeats(self) -> int | None: ...
    @property
    def missing(self) -> int | None: ...
    @property
    def stated_count(self) -> int | None: ...
    @property
    def wrong_count(self) -> int | None: ...
    @property
    def diagnosis(self) -> str | None: ...
    @property
    def cause(self) -> str | None: ...
    @property
    def invalid_examples(self) -> list[tuple[int, Board]]: ...
    @property
    def missing_examples(self) -> list[str]: ...
    def __bool__(self) -> bool: ...

@final
class Report:
    """What grade found. It is true only for a pass."""

    @property
    def grade(self) -> str: ...
    @property
    def cause(self) -> str | None: ...
    @property
    def read_as(self) -> str: ...
    @property
    def sections(self) -> list[Section]: ...
    @property
    def passed_over(self) -> int: ...
    @property
    def unreadable(self) -> list[str]: ...
    def __bool__(self) -> bool: ...

def grade(
    text: str,
    size: int | Board | None = None,
    *,
    all: bool = False,
    unique: bool = False,
    last: bool = False,
    notation: str | None = None,
    one_based: bool = False,
) -> Report:
    """Grades a program's output, and names the likely bug."""

def why(
    n: _Start,
    queens: _Squares = (),
    blocked: _Squares = (),
    threads: int | None = None,
    timeout: float | None = None,
) -> dict[str, Any] | None:
    """Why there is no solution, or None if there is one."""

def class_size(columns: Iterable[SupportsIndex | None]) -> int:
    """How many different boards a solution's rotations and reflections are."""

def parse_puzzle(
    text: str, size: int | None = None, one_based: bool = False, diagonals: int | None = None
) -> Board:
    """The one board of a puzzle's text. Whatever is not understood is refused."""
