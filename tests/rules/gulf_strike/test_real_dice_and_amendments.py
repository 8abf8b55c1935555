"""Real dice, and amending an action after its roll."""

import pytest

from tests.support.gulf import CRUISER, DESTROYER, EAGLE, PIG, RIFLES, TANKS, US_BASE, Gulf, always, only
from tests.support.gulf_positions import real_dice


def labels(play, side):
    return [field.label for field in play.question(side).fields]


def roll(play, side, *faces):
    """Type real dice, in the order in which they are asked for."""
    play.answer(side, **{field.name: face for field, face in zip(play.question(side).fields, faces, strict=False)})


def fought(box, *more):
    play = Gulf(TANKS, RIFLES, *more, box=box, start_supply=400).at("initiative-1")
    play.do("a", "declare-combat", target="Rifles", units=["Tanks"], terrain="clear")
    return play


def test_each_real_die_names_unit_target_and_need_and_the_target_rolls_its_ecm():
    play = real_dice(Gulf(DESTROYER, CRUISER.replace("ecm=0", "ecm=4")).at("initiative-1"), "a", "b")
    play.set("b:Naval A", hex="2031")
    play.do("a", "detect")
    assert all(word in labels(play, "a")[0] for word in ("Destroyer", "Naval A", "or less"))
    roll(play, "a", 1)
    play.do("a", "naval-attack", rating="as")
    assert all(word in labels(play, "a")[0] for word in ("Destroyer", "Cruiser", "needs 5 or less"))
    assert len(labels(play, "a")) == 1
    roll(play, "a", 2)
    # Box 3, less the 4 - 1 of the ECM die, is box 0.
    assert "Destroyer" not in labels(play, "b")[0]
    roll(play, "b", 1)
    roll(play, "b", 10)
    assert play["Cruiser"].hits == 1


def test_an_amended_strike_keeps_each_bomber_s_die():
    play = real_dice(Gulf(US_BASE, EAGLE, PIG, "b|Rifles|ground|size=division hex=2016").at("initiative-1"), "a")
    play.do("a", "assign-air-modes", interception=[], idle=[], anyway=True)
    play.fly("a", "Eagle", "Pig", to="2016")
    play.do("a", "strike", terrain="rough", dice=[10])
    assert ["needs 5 or less" in labels(play, "a")[0], "needs 8 or less" in labels(play, "a")[1]] == [True, True]
    roll(play, "a", 6, 5)
    assert play["Rifles"].hits == 1
    # In the clear the Eagle's 6 hits, and the F-111's 5 is four under its 9.
    play.do("a", "amend", terrain="clear")
    assert (play["Rifles"].hits, play.question("a")) == (3, None)


@pytest.mark.parametrize("agree", ["yes", "no"])
def test_amending_a_combat_after_retreat_and_pursuit_needs_consent_and_says_what_to_put_back(agree):
    play = fought(always(0, 1)).at("assault-1")
    play.do("a", "ground-attack", dice=[5])
    play.answer("b", retreat="2016")
    play.answer("a", pursue="2015")
    play.view().box.update(always(0, 0))
    play.do("a", "amend", drm=-1)
    assert (play["Tanks"].hex, play["Rifles"].hex) == ("2015", "2016")
    play.answer("b", agree=agree, dice=[])
    if agree == "no":
        assert (play["Tanks"].hex, play["Rifles"].hex) == ("2015", "2016")
        return
    assert (play["Tanks"].hex, play["Rifles"].hex) == ("2014", "2015")
    assert all(job in play.last("table") for job in ("put Tanks back in 2014", "put Rifles back in 2015"))


def test_the_defender_may_ask_to_amend_the_terrain_and_the_odds_use_it():
    doubled = {("terrain", kind, "other defense"): by for kind, by in (("clear", "1"), ("mountain", "3"))}
    # Armor shifts 2 right: from 3-1 for 12 against 4, and from 0 for 12 against 12.
    play = fought(only({(5, "5-1"): 1, (5, "+2"): 2}) | doubled).at("assault-1")
    play.do("a", "ground-attack", dice=[5])
    assert play["Tanks"].hits == 1
    play.do("b", "amend", terrain="mountain")
    play.answer("a", agree="yes", dice=[])
    assert play["Tanks"].hits == 2
    assert play.site("2015").terrain == "mountain"


def test_close_air_support_that_a_combat_has_used_cannot_be_amended_but_the_combat_can():
    air = ("a|Strip|base|nation=USSR hex=2010", "a|Fitter|air|nation=USSR b=6 capacity=3 base=Strip")
    play = fought(only({(5 + 2 + 1, "5-1"): 1}), *air).at("initiative-support-1")
    play.fly("a", "Fitter", to="2015")
    play.do("a", "strike", target="Rifles", dice=[10, 7])
    play.at("assault-1").do("a", "ground-attack", dice=[5])
    assert play["Tanks"].hits == 0
    assert len(play.fields("a", "amend")["deed"].choices) == 1
    play.do("a", "amend", drm=1, dice=[])
    assert play["Rifles"].hits == 1
    assert play["Tanks"].hits == 1
