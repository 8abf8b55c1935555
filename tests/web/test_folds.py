"""Long lists as folds."""

import pytest

from referee.web.folds import MOST_LINES, Fold, Row, folded


def reached(fold):
    assert len(fold.lines) <= MOST_LINES
    return [row for line in fold.lines for row in (reached(line) if isinstance(line, Fold) else [line])]


@pytest.mark.parametrize("size", [0, 19, 217, 5000])
@pytest.mark.parametrize("formations", [1, 40, 1000])
def test_every_row_is_reached_once_and_no_fold_is_long(size, formations):
    rows = [Row(str(n), f"Unit {n}", ("Ground units", f"Corps {n % formations}")) for n in range(size)]
    assert sorted(reached(folded(rows))) == sorted(rows)


def test_two_spellings_of_a_formation_are_one_fold():
    names = ["V Corps", "v  corps", "III Corps"]
    top = folded([Row(name, name, (name,)) for name in names])
    assert [(fold.title, len(fold.rows)) for fold in top.folds] == [("III Corps", 1), ("V Corps", 2)]
