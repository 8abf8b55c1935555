"""Acting while a question is open, real dice, amendments, hexes and the end."""

import pytest

from referee.engine.errors import Refusal
from referee.engine.play import holds
from referee.engine.play.turns import Turn
from tests.support.ghosts import picture
from tests.support.gulf import (
    CRUISER,
    DESTROYER,
    EAGLE,
    MIGS,
    PIG,
    RIFLES,
    SOVIET_BASE,
    TANKS,
    US_BASE,
    Gulf,
    always,
    only,
)

COAST = {("map", "", ""): "area: 1901-2140\nclear: 1901-2120\nsea: 1921-2140"}


def waiting(play, side):
    return holds.waiting(play.view(side))


def labels(play, side):
    return [field.label for field in play.question(side).fields]


def roll(play, side, *faces):
    """Type real dice, in the order in which they are asked for."""
    play.answer(side, **{field.name: face for field, face in zip(play.question(side).fields, faces, strict=False)})


def real_dice(play, *sides):
    for side in sides:
        play.do(side, "set-dice", use="real")
    return play


# Acting while a question is open


@pytest.mark.parametrize("hurry", ["strike", "land", "move-path", "next-phase"])
def test_air_combat_comes_before_the_bombs_or_an_escape(hurry):
    play = Gulf(US_BASE, PIG, SOVIET_BASE, *MIGS, "b|Moss|ewda|nation=USSR hex=2021", "b|Dump|depot|hex=2016")
    marker = play.at("initiative-1").fly("a", "Pig", to="2016")
    play.spot("Pig")
    play.do("b", "intercept", units=["MiG 1"])
    assert play.fields("a", hurry) is None
    with pytest.raises(Refusal, match="Interceptors are closing"):
        play.do("a", hurry, **({} if hurry == "next-phase" else {"marker": play[marker].id}), anyway=True)
    play.answer("b", outcome="fight", dice=[10, 1])
    assert (play["Pig"].aborted, play["Dump"].hits) == (True, 0)


def test_a_move_into_an_ask_me_ambush_is_paused_and_is_made_once():
    play = Gulf(start="gulf-strike-practice")
    play.do("b", "detach")
    play.do("b", "deploy-detachment", mission="ambush", hex="2013", order="ask")
    play.at("initiative-1").do("a", "move-ground", units=["Red Army HQ"], path="2013 2113")
    assert waiting(play, "a") == ["Your move is paused."]
    with pytest.raises(Refusal, match="Your move is paused"):
        play.do("a", "move-ground", units=[play["Red Army HQ"].id], path="2013", anyway=True)
    assert play.fields("b", "recall-detachment") is None
    play.answer("b", spring="no")
    assert (play["Red Army HQ"].hex, play["Red Army HQ"].spent, waiting(play, "a")) == ("2113", 2, [])


def test_in_a_real_game_a_strike_waits_on_the_defender_s_chart_question():
    play = Gulf(US_BASE, PIG, SOVIET_BASE, practice=False).at("initiative-1")
    marker = play.fly("a", "Pig", to="2020")
    play.do("a", "strike", target="Field")
    assert play.question("b").purpose == "cell"
    assert waiting(play, "a")
    assert play.fields("a", "strike") is None
    with pytest.raises(Refusal, match="paused"):
        play.do("a", "strike", marker=play[marker].id)


def test_a_combat_that_waits_for_its_die_holds_both_stacks_and_the_phase():
    play = real_dice(Gulf(TANKS, RIFLES, box=always(0, 0)).at("initiative-1"), "a")
    play.do("a", "declare-combat", target="Rifles", units=["Tanks"])
    play.at("assault-1").do("a", "ground-attack")
    assert waiting(play, "b") == ["Player A is rolling."]
    assert [play.fields(side, "move-ground") for side in "ab"] == [None, None]
    with pytest.raises(Refusal, match="cannot end yet"):
        play.do("a", "next-phase", anyway=True)


@pytest.mark.parametrize("mode", ["table", "blind"])
def test_the_pause_after_a_hit_on_a_base_does_not_show_what_is_parked_there(mode):
    twins = [Gulf(US_BASE, PIG, SOVIET_BASE, *parked, mode=mode).at("initiative-1") for parked in (MIGS, ())]
    for play in twins:
        play.fly("a", "Pig")
        play.run(lambda t, play=play: t.change(play.marker("Pig"), hex="2020"))
        play.do("a", "strike", target="Field", dice=[10, 1, 10])
    assert picture(twins[0].view("a")) == picture(twins[1].view("a"))


def test_a_flight_is_shot_down_once_and_its_strike_ends():
    guns = [f"b|SAM {n}|adn|nation=USSR aa=9 hex=2016" for n in (1, 2)]
    play = Gulf(US_BASE, PIG.replace("capacity=3", "capacity=1"), *guns).at("initiative-1")
    play.fly("a", "Pig", to="2016")
    play.spot("Pig")
    play.run(lambda t: t.change(play.marker("Pig"), trail=("2016",), offered="asked"))
    play.do("a", "strike", target="SAM 1", dice=[1, 1])
    assert (play["Pig"].lost, play["Pig"].hits, play["SAM 1"].hits, waiting(play, "a")) == (True, 1, 0, [])


def test_done_warns_of_a_flight_that_can_reach_no_base():
    play = Gulf(start="gulf-strike-5-practice").at("initiative-1")
    play.do("a", "launch", mission="strike", units=["Intruder 1"], path="H14", anyway=True)
    with pytest.raises(Refusal, match="Intruder 1 needs 40 MP to land, and has 20") as refusal:
        play.do("a", "next-phase")
    assert refusal.value.overridable
    assert not play["Intruder 1"].lost


# Real dice and amendments


def test_each_real_die_names_unit_target_and_need_and_the_target_rolls_its_ecm():
    play = real_dice(Gulf(DESTROYER, CRUISER.replace("ecm=0", "ecm=4")).at("initiative-1"), "a", "b")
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


def fought(box, *more):
    play = Gulf(TANKS, RIFLES, *more, box=box, start_supply=400).at("initiative-1")
    play.do("a", "declare-combat", target="Rifles", units=["Tanks"], terrain="clear")
    return play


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


# Hexes


@pytest.mark.parametrize(
    ("action", "fields", "cause"),
    [
        ("move-ground", {"units": ["Tanks"], "path": "2021"}, "it is sea"),
        ("move-ground", {"units": ["Tanks"], "path": "2019"}, "held by Field"),
        ("move-ground", {"units": ["Tanks"], "path": "2220"}, "off the map"),
        ("move-ground", {"units": ["Tanks"], "path": "A1"}, "does not join"),
        ("build-depot", {"hex": "2030"}, "it is sea"),
        ("build-depot", {"hex": "2019"}, "held by Field"),
        ("reinforce", {"hex": "2010"}, "it is land"),
        ("reinforce", {"hex": "9999"}, "off the map"),
        ("add-unit", {"type": "submarine", "name": "Stray", "hex": "2010"}, "it is land"),
        ("deploy-detachment", {"mission": "ambush", "hex": "2030"}, "it is sea"),
    ],
)
def test_a_unit_is_not_sent_where_it_cannot_be(action, fields, cause):
    own = (TANKS.replace("2014", "2020"), "a|Boat|submarine|arrives=2", "a|Rangers|ground|role=special-forces")
    play = Gulf(*own, SOVIET_BASE.replace("2020", "2019"), box=COAST)
    play.do("a", "detach")
    play.at({"move-ground": "initiative-1", "build-depot": "end"}.get(action, "assignment"), 2)
    if action == "build-depot":
        fields = {"pool": "USSR A", **fields}
    with pytest.raises(Refusal, match=cause) as refusal:
        play.do("a", action, **fields)
    assert refusal.value.overridable


@pytest.mark.parametrize("how", ["drop", "field", "airfield"])
def test_troops_are_not_put_down_in_the_sea(how):
    lift, troops = "a|Herc|air|role=transport nation=US base=Home", "a|Paras|ground|role=airborne nation=US hex=2010"
    play = Gulf(US_BASE, lift, troops, box=COAST).at("initiative-1")
    play.fly("a", "Herc", mission="transport", load=["Paras"], to="2025")
    with pytest.raises(Refusal, match="it is sea"):
        play.do("a", "unload", unit="Herc", how=how)


@pytest.mark.parametrize(("hex", "cause"), [("2025", "it is sea"), ("2015", "held by Rifles")])
def test_a_mission_lands_at_no_airfield_in_the_sea_or_in_enemy_hands(hex, cause):
    play = Gulf(US_BASE, PIG, RIFLES, box=COAST).at("initiative-1")
    play.fly("a", "Pig", mission="ferry")
    with pytest.raises(Refusal, match=cause):
        play.do("a", "land", airfield=hex)


# The end


def last_turn():
    play = Gulf(start="gulf-strike-5-practice", mode="blind")
    play.run(lambda t: t.change(t.one(Turn), number=7))
    play.at("end").do("a", "next-phase")
    play.do("b", "next-phase")
    return play


def test_the_result_is_declared_and_the_secrets_wait_for_both_sides():
    play = last_turn()
    assert play.view("table").one(Turn).result == "A draw."
    play.answer("b", verdict="open")
    assert not play.view().one(Turn).lifts_the_fog
    play.answer("a", verdict="open")
    assert play.view().one(Turn).lifts_the_fog


def test_a_disputed_result_is_judged_again_after_another_turn():
    play = last_turn()
    play.answer("a", verdict="dispute")
    assert (play.view().one(Turn).over, play.view().one(Turn).number) == (False, 8)
    play.at("end").do("a", "next-phase")
    play.do("b", "next-phase")
    assert play.view().one(Turn).over
