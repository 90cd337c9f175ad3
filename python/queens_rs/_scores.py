"""The result of `score`. It is written in Python so that importing the module need not load NumPy."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True, eq=False, repr=False)
class Scores:
    """What `score` found, as arrays with an entry for each answer."""

    codes: NDArray[np.uint8]
    """Each verdict as its index in `names`."""
    attacking_pairs: NDArray[np.int32]
    """How many pairs of queens attack each other. It is 0 for an unreadable answer, so it is no reward."""
    reward: NDArray[np.float32]
    """From 0 to 1, and 1 only for a solution: the queens less the attacking pairs, over n.

    It is 0 for an answer that drops a given queen, uses a blocked square, or is no board of size n.
    """
    names: tuple[str, ...]
    """Every possible verdict, starting with "solution"."""

    @cached_property
    def solved(self) -> NDArray[np.bool_]:
        """Whether each answer is right."""
        return ~self.codes.astype(bool)

    @cached_property
    def verdicts(self) -> NDArray[np.str_]:
        """Each verdict as a word. The array takes 40 bytes an answer, so it is made only when asked for."""
        import numpy as np

        return np.array(self.names).take(self.codes)

    def counts(self) -> dict[str, int]:
        """How many answers have each verdict, for the verdicts that occur."""
        counts = {name: int((self.codes == code).sum()) for code, name in enumerate(self.names)}
        return {name: count for name, count in counts.items() if count}

    def __len__(self) -> int:
        return len(self.codes)

    def __bool__(self) -> bool:
        raise TypeError("Scores are neither true nor false; use .solved.all() or .solved.any()")

    def __repr__(self) -> str:
        return f"<Scores of {len(self)} answers: {self.counts()}>"
