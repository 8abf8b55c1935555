"""EW ratings and the Naval EW Attack Table [35.84]."""

import pytest

from referee.importers.check import check
from referee.rules.baltic.counters import ew
from tests.support import baltic_cards as cards
from tests.support.baltic import GAME
from tests.support.baltic_cards import entered
from tests.support.play import Play


@pytest.mark.parametrize(("missile", "ship", "drm"), [("A", "C", -5), ("c", "a", 3), ("B", "", 2), ("B", "-", 2)])
@pytest.mark.parametrize(
    "table", [cards.EW.replace("None,A,B,C", each) for each in ("None,A,B,C", "No EW,EW A,EW B,EW C", "-,A,B,C")]
)
def test_ew_letters_find_the_headings_of_the_owners_table(table, missile, ship, drm):
    found = []
    Play(GAME, box=entered("ew-attack", table)).run(lambda t: found.append(ew.attack_modifier(t, missile, ship)))
    assert found == [drm]


@pytest.mark.parametrize(
    "head",
    [
        "Ship EW,A,B,C",
        "Ship EW \\ Missile EW,A,B,C",
        "Naval Unit \\ ASM/SSM,A,B,C",
        "Naval EW Attack Table [35.84],,,\n,ASM/SSM EW,,\n,A,B,C",
    ],
)
def test_the_ew_table_is_turned_when_its_titles_put_the_ships_down_the_side(head):
    text = f"{head}\nNone,1,2,4\nA,0,1,3\nB,-2,0,2\nC,-5,-2,0"
    assert entered("ew-attack", text) == entered("ew-attack", cards.EW)
    assert check(text.encode(), None)[0]["chart"] == "ew-attack"
