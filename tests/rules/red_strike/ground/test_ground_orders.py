"""Standing orders for ground combat, and a combat or a move begun on the map [15.3, 15.5.2.1, 15.6.1]."""

import pytest

from referee.engine.map import map_layers
from tests.support.ground import FRONT, mapped, one_result, supply
from tests.support.play import named


def attacked(result, more="", lines="", **order):
    play = mapped(lines, FRONT + more, "combat-1", box=one_result(defender=result))
    heard = play.view("wp").seq
    play.do("nato", "set-ground-order", **order)
    assert play.view("wp").seq == heard
    return play


def attack(play, dice=None):
    play.do("wp", "ground-attack", target="Blue", formation="ha", dice=dice)
    assert not play.question("nato")


@pytest.mark.parametrize(
    ("result", "losses", "hits", "hexes"),
    [("1R", "fall", 1, 1), ("1R", "yield", 0, 2), ("1R", "stand", 2, 0), ("1", "fall", 1, 0)],
)
def test_the_defender_is_asked_nothing(result, losses, hits, hexes):
    play = attacked(result, formation="hd", losses=losses)
    before = supply(play, "nato")
    attack(play)
    play.answer("wp", dice=[5])
    assert not play.question("nato")
    assert before - supply(play, "nato") == 2
    # The first hit flips it [14.1.1].
    assert (play["Blue"].hits + play["Blue"].flipped, play.view().distance("1010", play["Blue"].hex)) == (hits, hexes)


def test_a_stack_with_no_way_out_stands_rather_than_die():
    play = attacked("R", lines="sea: 0910 0911 1009 1011 1111", formation="ac", losses="yield")
    attack(play)
    play.answer("wp", dice=[5])
    assert (play["Blue"].hex, play["Blue"].flipped, bool(play["Blue"].lost)) == ("1010", True, False)


def test_a_units_order_comes_before_the_sides():
    play = attacked("0", formation="hd", losses="fall")
    play.do("nato", "set-ground-order", units=["Blue"], formation="ac", withdraws=True, losses="fall")
    attack(play, dice=[1])
    assert play["Blue"].hex != "1010"


def test_an_order_that_is_not_legal_gives_way_to_the_next_best():
    play = attacked("0", formation="dd", losses="fall")
    play.set("Blue", supply="out")
    attack(play)
    assert "Blue: Advance to Contact" in play.log("wp")


def test_a_tapped_enemy_shows_the_odds_of_each_formation():
    """15 against 6, doubled and tripled [15.3]."""
    play = mapped("", FRONT, "combat-1")
    view = play.view("wp")
    ways = {each.title: each.note for each in map_layers.approaches(view, named(view, "Blue"))}
    assert ways["Advance to Contact"] == "3-1 · 0 SP"
    assert ways["Hasty Assault"] == "5-1 · 2 SP"
    assert not map_layers.approaches(view, named(view, "V Corps HQ"))


def test_a_formation_steps_together_and_those_that_cannot_stay():
    more = (
        "wp,Pink,ground,armor,1505,4,2,regiment,3 Army,,,USSR,6\nwp,Rose,ground,armor,1515,4,2,regiment,3 Army,,,USSR,6"
    )
    play = mapped("sea: 1516", more + "\nwp,Ruby,ground,armor,1608,4,2,regiment,3 Army,,,USSR,6")
    play.do("wp", "move-ground", units=["Pink"], hex="1506", together=True)
    assert [play[name].hex for name in ("Pink", "Rose", "Ruby")] == ["1506", "1515", "1609"]
    assert map_layers.unmoved(play.view("wp")) == {named(play.view("wp"), "Rose").id}
    play.do("wp", "undo")
    assert [play[name].hex for name in ("Pink", "Ruby")] == ["1505", "1608"]
