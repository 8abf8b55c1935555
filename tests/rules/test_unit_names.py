import pytest

from referee.engine.errors import Refusal
from tests.support.play import Play

STRIKE = "side,name,type,hex\n{0},Tank,ground,1010\n{0},Other,ground,1010\n{1},Lurker,submarine,2020"
BALTIC = "side,name,type\n{0},Tank,{2}\n{0},Other,{2}\n{1},Lurker,{2}"
WAYS = {
    "Red Strike, added": ("red-strike", STRIKE.format("wp", "nato"), "wp", "add-unit", {"type": "ground"}),
    "Red Strike, renamed": ("red-strike", STRIKE.format("wp", "nato"), "wp", "edit-unit", {"unit": "Other"}),
    "Gulf Strike, added": ("gulf-strike", STRIKE.format("a", "b"), "a", "add-unit", {"type": "ground"}),
    "Gulf Strike, renamed": ("gulf-strike", STRIKE.format("a", "b"), "a", "edit-unit", {"unit": "Other"}),
    "a flight, added": ("baltic-approaches", BALTIC.format("wp", "nato", "air"), "wp", "add-flight", {"model": "Jet"}),
    "a flight, renamed": (
        "baltic-approaches",
        BALTIC.format("wp", "nato", "air"),
        "wp",
        "edit-flight",
        {"unit": "Other"},
    ),
    "a ship, renamed": ("baltic-approaches", BALTIC.format("wp", "nato", "FF"), "wp", "edit-ship", {"unit": "Other"}),
}


@pytest.mark.parametrize("way", WAYS)
def test_a_name_that_the_side_has_is_questioned_and_the_enemy_hears_nothing_of_it(way):
    title, units, side, action, fields = WAYS[way]
    play = Play(title, units)
    with pytest.raises(Refusal, match="already has a unit named “tank”") as caught:
        play.do(side, action, **fields, name="tank")
    assert caught.value.overridable
    play.do(side, action, anyway=True, **fields, name="tank")
    assert play["tank"].side == side
    assert "already has" not in play.log(play.view().enemy(side))


@pytest.mark.parametrize("way", WAYS)
def test_an_enemys_name_is_free(way):
    title, units, side, action, fields = WAYS[way]
    play = Play(title, units)
    play.do(side, action, **fields, name="Lurker")
    assert play[f"{side}:Lurker"]
