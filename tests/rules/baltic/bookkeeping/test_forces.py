"""Orders of battle."""

import pytest

from referee.engine.errors import Refusal
from tests.support.baltic import (
    GAME,
    order,
)
from tests.support.play import Play


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ([f"nato,S{n},FF,,2012" for n in range(6)], r"35\.21"),
        (["nato,A,FF,,2012,1", "nato,B,FF,,2013,1"], "one task force, yet in 2012 and 2013"),
        (["nato,A,FF,,2012,1", "nato,B,FF,,2012,2"], "do not stack"),
        (["nato,A,dummy,,2012"], "number of ships it claims"),
        (["nato,A,FF,,2012,,,,,,20-10"], "column ewr"),
        (["nato,A,FF,,2012,,,,,,,,Goalkeeper"], "column aaa"),
        (["nato,A,air,,,,,,,,,,,,,,,2,,Harpoon"], "how many it carries"),
    ],
)
def test_a_faulty_order_of_battle_is_refused(rows, reason):
    with pytest.raises(Refusal, match=reason):
        Play(GAME, order(*rows))
