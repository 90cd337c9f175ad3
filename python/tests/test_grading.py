"""`grade`, and what `parse` says of text that it does not use."""

import pytest
import queens_rs as q


def test_a_whole_output_is_graded() -> None:
    text = "".join(f"Solution {number}: {list(board)}\n" for number, board in enumerate(q.solutions(6), 1))
    report = q.grade(text + "Total: 4", all=True)
    assert (bool(report), report.grade, report.cause) == (True, "pass", None)
    assert report.read_as == "list from 0, n = 6, stated count 4, 1 line passed over"

    (section,) = q.grade(text.splitlines()[0], 6, all=True).sections
    assert (bool(section), section.missing, section.diagnosis) == (False, 3, "first-solution-only")
    assert section.missing_examples[0] == "[2, 5, 1, 4, 0, 3]"
    assert not q.grade(text, unique=True)


def test_the_options_are_those_of_the_command() -> None:
    steps = "0 1 2 3\n1 3 0 2"
    assert q.grade(steps).sections[0].invalid_examples == [(1, q.Board([0, 1, 2, 3]))]
    assert q.grade(steps, last=True)
    assert not q.grade(steps, q.Board(4, blocked=[(0, 1)]), last=True)
    assert q.grade("2 O 3 1\n.Q..\n...Q\nQ...\n..Q.", notation="grid").passed_over == 1
    assert q.grade("None", 3)
    for arguments in ({"all": True, "last": True}, {"notation": "picture"}):
        with pytest.raises(ValueError):
            q.grade(steps, **arguments)


def test_advice_names_arguments_and_no_flag() -> None:
    report = q.grade("2 O 3 1\n1 3 0 2")
    assert (report.grade, len(report.unreadable)) == ("unreadable", 1)
    assert "`2 O 3 1`; notation=" in report.unreadable[0]
    for text, advice in (("3,3 4,1", "size="), ("0 4 2 1", "one_based=True")):
        with pytest.raises(ValueError, match=advice) as raised:
            q.parse(text)
        assert "--" not in str(raised.value)


def test_parse_guesses_no_rule_in_silence() -> None:
    with pytest.raises(ValueError, match="`forbidden`"):
        q.parse("n = 8\nforbidden = [[1, 1], [2, 3]]")
    with pytest.warns(UserWarning, match="line 1"):
        q.parse("Keep the corners empty\n[1, -1, -1, -1]")


@pytest.mark.parametrize(
    "text", ["", " \n", "Done.", "92", "\udcff", "\0", str(list(range(0, 40, 2)) * 2)], ids=range(7)
)
def test_faulty_text_is_reported_and_never_raises(text: str) -> None:
    report = q.grade(text, all=True)
    assert (bool(report), report.grade, len(report.unreadable)) == (False, "unreadable", 1)
    assert not q.grade(text) and not q.grade(text, 8) and not q.grade(text, last=True)
