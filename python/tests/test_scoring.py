"""`score` agrees with `check`, and no answer to a known size makes it raise."""

import itertools
import pickle

import numpy as np
import pytest
import queens_rs as q

SOLUTION = [1, 3, 0, 2]
GRID = np.eye(4, dtype=int)[SOLUTION]
ANSWERS = np.array(list(itertools.product(range(-1, 5), repeat=4)))


def results(scores: q.Scores) -> list[tuple[str, int]]:
    return list(zip(scores.verdicts.tolist(), scores.attacking_pairs.tolist(), strict=True))


def checks(answers: list, puzzles: list) -> list[tuple[str, int]]:
    return [(check.verdict, check.attacking_pairs) for check in map(q.check, answers, puzzles)]


@pytest.mark.parametrize(
    "puzzle", [None, 4, 5, [1, None, None, None], q.Board(4, blocked=[(0, 1)])], ids=repr
)
def test_every_form_of_columns_agrees_with_check(puzzle: object) -> None:
    expected = checks(ANSWERS.tolist(), [puzzle] * len(ANSWERS))
    forms = [ANSWERS.astype(kind) for kind in ("int8", "int16", ">i4", "int64", "float16", "float64", object)]
    forms += [np.asfortranarray(ANSWERS), ANSWERS.tolist(), list(ANSWERS), map(tuple, ANSWERS)]
    forms += [
        np.where(ANSWERS < 0, np.nan, ANSWERS),
        np.ma.masked_equal(np.where(ANSWERS < 0, 9, ANSWERS), 9),
    ]
    for answers in forms:
        assert results(q.score(answers, puzzle)) == expected


def test_each_answer_can_have_its_own_puzzle() -> None:
    given = np.random.default_rng(1).choice([-1] * 12 + [0, 1, 2, 3], ANSWERS.shape)
    expected = checks(ANSWERS.tolist(), given.tolist())
    for puzzles in (
        given,
        given.tolist(),
        [q.Board(row) for row in given],
        given[:, :, None] == np.arange(4),
    ):
        assert results(q.score(ANSWERS, puzzles)) == results(q.score(ANSWERS.tolist(), puzzles)) == expected


def test_grids_agree_with_check() -> None:
    grids = np.concatenate([[GRID], np.random.default_rng(1).random((500, 4, 4)) < 0.2])
    expected = checks([q.Board(4, queens=np.argwhere(grid)) for grid in grids], [None] * len(grids))
    for answers in (
        grids,
        grids.astype(bool),
        grids.astype("float32"),
        grids.tolist(),
        list(grids.astype(bool)),
    ):
        assert results(q.score(answers)) == expected
    assert q.score(grids[:1], queens=[(0, 0)]).verdicts[0] == "dropped"
    assert q.score(grids[:1], 5).verdicts[0] == "wrong-size"


def test_no_garbage_raises() -> None:
    right = [SOLUTION, "[1, 3, 0, 2]", dict(enumerate(SOLUTION)), q.Board(SOLUTION), GRID, [1.0, 3, 0, 2]]
    garbage = [
        None,
        "",
        "no idea",
        "\ud800",
        b"\1\3\0\2",
        {1, 3},
        7,
        object(),
        itertools.count(),
        [1, "3", 0, 2],
    ]
    garbage += [
        [1.5, 3, 0, 2],
        [True, 3, 0, 2],
        [[1], 3],
        [[0, 1], [1]],
        [[], 0],
        2 * GRID,
        GRID.ravel(),
        {"a": 1},
    ]
    garbage += [[10**400], np.zeros((2, 2, 2)), [1j]]
    verdicts = q.score([*right, *garbage, [10**30], [], [1, 3, 0, 2, 0]], 4).verdicts.tolist()
    assert verdicts == ["solution"] * len(right) + ["unreadable"] * len(garbage) + [
        "off-board",
        "partial",
        "off-board",
    ]
    assert not q.score([[]]).solved.any()


def test_flat_list_of_sizes_gives_each_answer_its_size() -> None:
    sizes = [8] * 50 + [10] * 50
    answers = [list(q.solve(n, seed)) for seed, n in enumerate(sizes)]
    padded = np.array([answer + [-1] * (10 - len(answer)) for answer in answers])
    for puzzles in (sizes, np.array(sizes), iter(sizes)):
        assert q.score(answers, puzzles).solved.all()
    assert q.score(padded, sizes).solved.all()
    assert q.score([SOLUTION] * 4, [4, 4, 4, 4]).solved.all() and q.score([[0]], [1]).solved.all()
    assert q.score([SOLUTION, [2, 0, 3, 1]], SOLUTION).verdicts.tolist() == ["solution", "dropped"]
    for puzzles, reason in [
        (sizes[1:], "99 puzzles"),
        ([None, *sizes[1:]], "neither"),
        ([2, 4, 1, 3], "off the"),
    ]:
        with pytest.raises(ValueError, match=reason):
            q.score(answers, puzzles)


@pytest.mark.parametrize("short_answer", [[0], [], {}, {0: 0}, "[0]", [[1]], q.Board([0])], ids=repr)
def test_mixed_lengths_require_a_size(short_answer: object) -> None:
    answers = [SOLUTION, None, short_answer]
    with pytest.raises(ValueError, match="answer 0 has length 4, but answer 2 has length [01]"):
        q.score(answers)
    assert q.score(answers, 4).solved.tolist() == [True, False, False]


def test_only_solutions_maximise_the_reward() -> None:
    puzzle = q.Board(4, blocked=[(3, 3)])
    scores = q.score(ANSWERS, puzzle)
    assert ((scores.reward == 1) == scores.solved).all() and (scores.reward.min(), scores.reward.max()) == (
        0,
        1,
    )
    for answers in (ANSWERS.tolist(), [dict(enumerate(answer)) for answer in ANSWERS.tolist()]):
        assert (q.score(answers, puzzle).reward == scores.reward).all()
    answers = [None, "no idea", [], [9] * 4, [0] * 4, [2, 0, 3, 3], [1, 3], "b4 d3 a2", [1, 3, 0, 0]]
    assert q.score(answers, puzzle).reward.tolist() == [0, 0, 0, 0, 0, 0, 0.5, 0.75, 0.75]
    assert q.score([{}, []]).reward.tolist() == [0, 0]


def test_scores_sum_themselves_up() -> None:
    scores = pickle.loads(pickle.dumps(q.score([SOLUTION, [0, 0, 0, 0], [0, 1, 2, 3]])))
    assert scores.counts() == {"solution": 1, "attack": 2} and scores.solved.tolist() == [True, False, False]
    assert len(q.score([])) == len(q.score([], [])) == len(q.score(np.empty((0, 8)))) == 0


@pytest.mark.parametrize(
    "arguments",
    [
        (ANSWERS, [q.Board(4)]),
        ([SOLUTION], [SOLUTION, SOLUTION]),
        (ANSWERS, ANSWERS),
        (np.zeros((3, 4, 5)),),
        (GRID.reshape(1, 16),),
        (GRID.reshape(1, 16), 4),
        (q.Board(SOLUTION),),
        ("1 3 0 2",),
        (np.array(SOLUTION),),
    ],
    ids=range(9),
)
def test_a_mistake_in_the_call_does_raise(arguments: tuple) -> None:
    with pytest.raises((TypeError, ValueError)):
        q.score(*arguments)
