"""A strike in one submission. Home is in 2010, and Field in 2020."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.gulf_strike.air import strike_plans
from referee.rules.gulf_strike.counters.units import Marker
from tests.support.gulf import CRUISER, EAGLE, MIGS, PIG, RIFLES, SOVIET_BASE, US_BASE, Gulf

ON_ALERT = [f"{mig} mode=interception" for mig in MIGS]
FLYING = [f"{unit} mode=offensive" for unit in (EAGLE, PIG)]


def names(game, ids):
    return [game.view().lookup(id).name for id in ids]


def war(*more, **options):
    return Gulf(US_BASE, *FLYING, *more, **options).at("initiative-1")


def settle(game):
    while question := game.question("umpire"):
        game.answer(question.side)
    assert not [marker for marker in game.view().all(Marker) if marker.domain == "air"]


def test_it_lists_who_can_get_there_and_back():
    game = war(RIFLES.replace("2015", "2045"))  # 70 MP, of the Eagle's 60 and the Pig's 90
    fields = game.fields("a", "fly-strike", target="Rifles")
    assert names(game, (id for id, _ in fields["strike"].choices)) == ["Pig"]
    assert fields["strike"].help == "1 striker, 2 SP."  # [Air Supply]


@pytest.mark.parametrize("mode", ["table", "blind"])
def test_one_deed_launches_strikes_and_lands(mode):
    game = war(RIFLES, mode=mode)
    game.do("a", "fly-strike", target="Rifles", strike=["Pig"], escort=["Eagle"], anyway=True)
    settle(game)
    assert "Pig bombards Rifles" in game.log()
    assert game["Pig"].sorties_flown == 1


def test_it_can_be_amended_and_undone():
    game = war(RIFLES, solo=True)
    game.do("a", "fly-strike", target="Rifles", strike=["Pig"])
    game.do("a", "amend", bonus=-9)
    assert game["Rifles"].hits == 0
    game.do("a", "undo")
    assert game["Pig"].sorties_flown == 0


def test_it_interdicts_by_way_of_turning_points():
    game = war()
    with pytest.raises(Refusal, match="Eagle"):
        game.do("a", "fly-strike", hex="2015", strike=["Eagle"], back="2060")
    game.do("a", "fly-strike", hex="2015", strike=["Eagle"], via="2312")
    settle(game)
    assert game.site("2015").interdicted
    assert "is at 2312" in game.log()


def test_a_ship_is_struck_with_missiles():
    game = war(CRUISER)
    game.spot("Cruiser")
    game.do("a", "fly-strike", target="Cruiser", strike=["Pig"])
    settle(game)
    assert "Pig attacks Cruiser: ASM" in game.log() or game["Pig"].hits


def test_one_answer_sends_the_suggested_fighters():
    game = war(SOVIET_BASE, *ON_ALERT, RIFLES.replace("2015", "2019"), "b|Mainstay|ewda|nation=USSR hex=2022")
    game.do("a", "fly-strike", target="Rifles", strike=["Pig"], escort=["Eagle"], dice=[1])
    fields = {field.name: field for field in game.question("b").fields}
    assert names(game, fields["units"].suggested) == ["MiG 1", "MiG 2"]
    game.answer("b", units=["MiG 1", "MiG 2"])
    settle(game)
    assert "MiG 1 at Eagle" in game.log()


def test_a_strike_from_an_enemy_zone_is_not_suggested_and_is_refused_by_that_rule():
    game = war(RIFLES.replace("2015", "2011"))
    with pytest.raises(Refusal, match="Home is in an enemy Zone of Control"):
        game.do("a", "fly-strike", target="Rifles", strike=["Pig"])
    assert not strike_plans.muster(game.view("a"), game["Rifles"], "2011").best().strike
