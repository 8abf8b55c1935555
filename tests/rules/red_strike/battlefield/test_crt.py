"""The odds and the Combat Results Table [15.5.4, 15.5.5]."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.rules.red_strike.battlefield import crt
from tests.support.ground import engage, front, options_of
from tests.support.play import quick_roll


@pytest.mark.parametrize(
    ("attack", "defense", "shifts", "column"),
    [
        (15, 6, 0, "3-1"),  # The example in 15.5.4.
        (14, 6, 0, "2-1"),
        (6, 6, -1, "1-2"),
        (6, 15, 0, "1-3"),
        (1, 30, 0, "1-4"),
        (13, 1, -2, "10-1"),
        (13, 1, -4, "9-1"),
    ],
)
def test_the_ratio(attack, defense, shifts, column):
    assert quick_roll("odds", attack=attack, defense=defense, shifts=shifts) == {"column": column}


@given(st.integers(1, 99), st.integers(1, 99), st.integers(-9, 9))
def test_more_strength_or_a_shift_never_worsens_the_odds(attack, defense, shifts):
    def odds(attack, shifts):
        return crt.odds_of(quick_roll("odds", attack=attack, defense=defense, shifts=shifts)["column"])

    assert odds(attack + 1, shifts) >= odds(attack, shifts) <= odds(attack, shifts + 1)


@pytest.mark.parametrize("roll", [1, 2])
@pytest.mark.parametrize(("regiments", "hits"), [(4, 2), (5, 3), (8, 3), (9, 4), (10, 4)])
def test_the_troop_density_example(roll, regiments, hits):
    # The practice column 2-1 has no modifier, so the roll is the row.
    result = quick_roll("ground-combat", [roll], attack=2, defense=1, attacker_re=regiments)
    assert (result["attacker_hits"], result["attacker_retreats"]) == (hits, True)


def test_a_real_game_asks_for_missing_cells():
    play = front(box={}, practice=False)
    engage(play)
    play.answer("wp", **{"cell:shifts left": 0, "cell:strength multiplier": 1})
    play.answer("wp")
    play.answer("wp", dice=[3], **{"cell:3-1": -1})
    play.answer("wp", **{"cell:defender": "1"})
    assert options_of(play, "nato") == ["1h0r", "0h1r"]
    play.answer("nato", way="1h0r")
    assert options_of(play, "wp") == ["2h1r", "2h0r-stands"]
    assert "practice" not in play.log()
