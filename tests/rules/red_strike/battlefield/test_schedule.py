"""The codes of the reinforcement schedule [12]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.battlefield.schedule import read_code
from tests.support.ground import front, reinforcement_row


@pytest.mark.parametrize(
    ("code", "read"),
    [
        ("GT6-C3", (6, "convoy", 3)),
        ("P1-GT5", (5, "pomcus", 1)),
        ("gt 12", (12, "", 0)),
        ("4", (4, "", 0)),
        ("GT3-LOC2", (3, "line", 2)),
        ("GT2-T", (2, "territorial", 0)),
        ("Special", (0, "", 0)),
    ],
)
def test_schedule_codes(code, read):
    assert read_code(code) == read


def test_a_bad_code_is_named():
    with pytest.raises(Refusal, match="soon"):
        front(reinforcement_row("Late", "soon"))
