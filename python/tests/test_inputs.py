"""Collections and text are read as their owner meant them, or refused."""

import json
import pickle
from types import MappingProxyType

import numpy as np
import pytest
import queens_rs as q

SOLUTION = [1, 3, 0, 2]
GRID = np.eye(4, dtype=int)[SOLUTION]


def test_a_mapping_is_row_to_column() -> None:
    assert q.check({1: 0, 3: 0, 0: 0, 2: 0}).verdict == "attack"
    assert q.check({3: 2, 0: 1, 2: 0, 1: 3})
    assert q.Board(MappingProxyType({3: 2, 0: 1, 2: None, 1: 3})) == (1, 3, None, 2)
    assert q.count(8, queens={3: 3, 4: 1}) == 2
    assert q.check({3: 3, 4: 1}, 8).verdict == "partial"


def test_a_mapping_may_have_been_through_json() -> None:
    answer = json.loads(json.dumps(dict(enumerate(SOLUTION))))
    assert q.check(answer)
    assert q.score([answer, {"first": 1}]).verdicts.tolist() == ["solution", "unreadable"]
    assert q.count(8, queens={"3": 3, "4": 1}) == 2
    with pytest.raises(TypeError, match="a row must be a whole number"):
        q.check({"first": 1})


@pytest.mark.parametrize(
    "board",
    [
        set(SOLUTION),
        frozenset([0]),
        dict.fromkeys(SOLUTION).keys(),
        {(0, 1): True},
        "",
        bytes(SOLUTION),
        bytearray(SOLUTION),
        GRID,
        GRID.tolist(),
        GRID.ravel(),
        GRID.astype(bool).ravel().tolist(),
        np.array([SOLUTION]).T,
        np.array([1.5, 3, 0, 2]),
        [False],
    ],
    ids=repr,
)
def test_what_is_no_sequence_of_columns_is_refused(board: object) -> None:
    for read in (q.check, q.Board):
        with pytest.raises((TypeError, ValueError)):
            read(board)


@pytest.mark.parametrize(
    "squares", [[{0: 1, 1: 3}], [b"\1\2"], [{1, 2}], {(0, 1): False}, "", GRID], ids=repr
)
def test_what_is_no_square_is_refused(squares: object) -> None:
    with pytest.raises(TypeError):
        q.count(4, blocked=squares)


def test_the_way_from_a_grid_that_the_message_names_works() -> None:
    assert q.Board(len(GRID), queens=np.argwhere(GRID)) == SOLUTION
    assert q.Board(4, queens=[*enumerate(SOLUTION), (0, 3)]) != SOLUTION


def test_an_answer_off_the_board_is_a_verdict() -> None:
    checks = [q.check(board) for board in ([2, 4, 1, 3], [1, 3, -2, 2], {0: 1, 7: 0}, [2**40])]
    assert {(bool(check), check.verdict) for check in checks} == {(False, "off-board")}
    assert [check.off_board for check in checks] == [[(1, 4)], [(2, -2)], [(7, 0)], [(0, 2**40)]]


def test_an_answer_must_keep_the_rules_of_its_puzzle() -> None:
    assert q.check(q.Board(SOLUTION, blocked=[(0, 1)])).verdict == "blocked"
    assert q.check(SOLUTION, blocked=[(1, 3), (0, 0)]).blocked == [(1, 3)]
    assert q.check(SOLUTION, q.Board(4, queens=[(0, 2)])).dropped == [(0, 2)]
    assert q.check(SOLUTION, q.Board(4, queens=[(0, 1)], blocked=[(0, 2)]))
    assert [q.check(SOLUTION, 8).verdict, q.check(q.Board(SOLUTION), 8).verdict] == ["partial", "wrong-size"]


def test_a_check_can_be_pickled() -> None:
    for check in (q.check(SOLUTION), q.check([0, 0, 9, 2], queens=[(3, 3)], blocked=[(0, 0)])):
        copy = pickle.loads(pickle.dumps(check))
        assert copy == check == eval(repr(check), vars(q)) and bool(copy) == bool(check)


def test_no_constraint_of_a_text_is_dropped() -> None:
    blocked = "n = 8\nblocked = [[1,1],[2,3]]"
    assert q.parse(blocked) == [q.parse_puzzle(blocked)] == [q.Board(8, blocked=[(1, 1), (2, 3)])]
    diagonals = "n = 8\nnumdiff = 2\ndiffdiags = [-1, 3]\nnumsum = 2\nsumdiags = [4, 7]"
    assert q.count(q.parse(diagonals)[0]) == q.count(q.parse_puzzle(diagonals)) == 0
    with pytest.raises(ValueError, match="`x`"):
        q.parse("Q...\n..X.\n....\n....")
    with pytest.raises(ValueError, match="parse_puzzle"):
        q.parse("n = 8\nqueens = [[0,0],[1,4]]\nblocked = [[2,7]]")
    with pytest.raises(ValueError, match="`forbidden`"):
        q.parse_puzzle("n = 8\nforbidden = [[1,1],[2,3]]")


def test_only_the_first_diagonals_can_be_blocked() -> None:
    text = "n = 4\ndiags = [[0, 1], [1, 1]]"
    assert q.parse(text, diagonals=1) == [q.parse_puzzle(text, diagonals=1)] == [q.Board(4, blocked=[(0, 0)])]
    with pytest.raises(ValueError, match="has 2"):
        q.parse(text, diagonals=3)
