"""Supply Lines, which the players trace, and the End Stage's Hit for lack of one [Supply Networks]."""

import pytest

from referee.engine.errors import Refusal
from tests.support.gulf import RIFLES, TANKS, Gulf


@pytest.mark.parametrize(
    ("formation", "is_enough"), [("movement-to-contact", True), ("travel", True), ("hasty-assault", False)]
)
def test_one_depot_feeds_a_cut_off_armored_division_only_in_the_cheap_formations(formation, is_enough):
    play = Gulf(f"{TANKS} formation={formation}", "a|Dump|depot|nation=USSR hex=2012")
    play.do("a", "set-supply", units=["Tanks"], line="cut", depots=["Dump"])
    play.at("assignment", 2)
    assert (play["Tanks"].hits, play["Dump"].lost) == (0 if is_enough else 1, is_enough)


def test_lack_of_supply_never_gives_the_last_hit_and_bars_attacks():
    play = Gulf(f"{TANKS} hits=8", RIFLES)
    play.do("a", "set-supply", units=["Tanks"], line="cut")
    with pytest.raises(Refusal, match="out of supply"):
        play.at("initiative-1").do("a", "declare-combat", target="Rifles", units=["Tanks"])
    assert play.at("assignment", 2)["Tanks"].hits == 8
