"""Standing orders and checkpoints do what they say."""

import pytest

from referee.engine.errors import Refusal
from referee.engine.play.turns import Turn
from referee.rules.strike.counters.units import where
from referee.rules.strike.orders import standing_orders
from tests.support.air import AirWar
from tests.support.gulf import CARRIER, EAGLE, MIGS, PIG, SOVIET_BASE, US_BASE, Gulf


@pytest.fixture(autouse=True)
def every_die_misses(monkeypatch):
    monkeypatch.setattr("referee.engine.play.table.derive_roll", lambda secret, die, *_: die.sides)


def raid(more="", **options):
    """A detected Fencer at its base in 1030. NATO's fighters are in 1010, its HQ in 1018 and its tanks in 1020."""
    war = AirWar(more, mode="blind", **options)
    war.launch("Fencer", seen=True)
    return war


def offered(play, side):
    view = play.view(side)
    return [[view.lookup(id).name for id, _ in field.choices] for field in play.question(side).fields if field.many]


def fired(war):
    return sorted(war.view().lookup(id).name for id in war["Fencer"].shot_by)


@pytest.mark.parametrize("radius", [0, 2])
@pytest.mark.parametrize("units", [[], ["Eagle"]])
def test_reopening_an_order_keeps_its_area_until_that_is_dropped(units, radius):
    war = raid()

    def order():
        return standing_orders.order_for(war.view(), standing_orders.INTERCEPT, war["Eagle"])

    war.do("nato", "set-order", reaction="intercept", units=units, centre="1320", radius=radius)
    war.do("nato", "set-order", reaction="intercept", units=units, smallest=2)
    assert (order().centre, order().radius, order().smallest) == ("1320", radius, 2)
    war.do("nato", "set-order", reaction="intercept", units=units, anywhere=True)
    assert (order().centre, order().smallest) == ("", 2)


@pytest.mark.parametrize(("area", "is_chased"), [({}, True), ({"centre": "1018", "radius": 2}, False)])
def test_an_orders_area_bounds_the_chase(area, is_chased):
    war = raid()
    war.do("nato", "set-order", reaction="anti-air", answer="no")
    war.do("nato", "set-order", reaction="intercept", **area)
    war.set("Fencer", ma=99)
    war.do("wp", "move-path", path="1020 1025", stop=False)
    assert war["Eagle"].sorties == war["Phantom"].sorties - 1
    has_fired = any(die == "attack" for _, die, _ in war.rolled())
    assert bool(war["Eagle"].marker or war["Eagle"].bvr_spent or has_fired) == is_chased


def test_fighters_that_a_player_sends_up_are_bound_by_no_area():
    war = raid()
    war.do("nato", "set-order", reaction="intercept", answer="no", centre="1010", radius=1)
    war.do("nato", "intercept", units=["Eagle"])
    war.do("wp", "move-path", path="1028", stop=False)
    assert war["Eagle"].quarry == war["Fencer"].marker


@pytest.mark.parametrize("checkpoints", [False, True])
@pytest.mark.parametrize(("answer", "guns"), [("yes", ["Home"]), ("no", []), ("ask", ["Home"])])
def test_a_struck_base_follows_its_order(answer, guns, checkpoints):
    war = raid(checkpoints=checkpoints)
    for reaction in ("intercept", "alert"):
        war.do("nato", "set-order", reaction=reaction, answer="no")
    war.do("nato", "set-order", reaction="anti-air", answer=answer, centre="1010", radius=0)
    war.do("wp", "strike", target="Home")
    for side in ("wp", "nato") if checkpoints else ():
        war.answer(side)
    if answer == "ask":
        war.answer("nato", units=["Home"])
    assert (fired(war), war["Fencer"].task) == (guns, "returning")


@pytest.mark.parametrize(("answer", "guns"), [("yes", ["Frigate"]), ("no", [])])
def test_a_struck_ship_has_an_order_of_its_own(answer, guns):
    war = raid("nato Frigate surface hex=1230 aa=4 capacity=3")
    war.spot("Frigate")
    war.do("nato", "set-order", reaction="ship-defense", answer=answer)
    war.do("wp", "strike", target="Frigate")
    assert fired(war) == guns


def gulf_raid(*more, **options):
    play = Gulf(US_BASE, SOVIET_BASE, PIG, *more, mode="blind", **options).at("initiative-1")
    if play.view().one(Turn).initiative != "a":
        play.at("reaction-1")
    play.fly("a", "Pig")
    play.spot("Pig")
    return play


@pytest.mark.parametrize("answer", ["yes", "no"])
def test_in_gulf_strike_a_struck_base_follows_its_order(answer):
    play = gulf_raid()
    play.do("b", "set-order", reaction="anti-air", answer="no")
    play.do("a", "move-path", path="2020", stop=False)
    play.do("b", "set-order", reaction="anti-air", answer=answer)
    play.do("a", "strike", target="Field")
    assert (play.marker("Pig").fired_on_in, play["Pig"].task) == ("2020" if answer == "yes" else "", "done")


@pytest.mark.parametrize(("flown", "verdict"), [(0, "yes"), (1, "yes"), (2, "no")])
def test_in_gulf_strike_sorties_held_back_are_counted_from_those_left(flown, verdict):
    play = Gulf(US_BASE, SOVIET_BASE, EAGLE, CARRIER, *MIGS, mode="blind")
    play.do("a", "set-order", reaction="intercept", reserve=1)
    play.set("Eagle", sorties=flown)
    assert (
        standing_orders.verdict(play.view(), standing_orders.INTERCEPT, play["Eagle"], play.marker("CV-63")) == verdict
    )


def test_in_gulf_strike_a_checkpoint_comes_before_the_bombs():
    play = gulf_raid(*MIGS, "b|Moss|ewda|nation=USSR hex=2021", checkpoints=True)
    play.do("b", "set-order", reaction="anti-air", answer="no")
    play.do("b", "set-order", reaction="intercept", answer="ask", most=1)
    play.do("a", "move-path", path="2020", stop=False)
    play.do("a", "strike", target="Field")
    play.answer("a")
    assert (offered(play, "b"), play["Pig"].task) == ([["MiG 1", "MiG 2"]], "strike")
    play.answer("b", units_1=["MiG 2"])
    assert (play["MiG 1"].sorties, play["MiG 2"].sorties, play["Pig"].task) == (0, 1, "done")


def at_the_checkpoint(war, path):
    war.do("wp", "move-path", path=path, stop=False)
    war.do("wp", "checkpoint")
    war.answer("wp")


def test_a_checkpoint_offers_only_the_guns_that_are_still_in_range():
    war = raid("nato HQ ground role=support aa_range=1", checkpoints=True)
    war.do("nato", "set-order", reaction="intercept", answer="no")
    war.do("nato", "set-order", reaction="anti-air", answer="ask")
    at_the_checkpoint(war, "1019")
    assert offered(war, "nato") == [["HQ"]]
    war.answer("nato", units_1=["HQ"])
    assert fired(war) == ["HQ"]


def test_a_checkpoint_offers_no_fighters_against_a_raid_that_has_gone_out_of_reach():
    war = raid(checkpoints=True)
    war.set("Fencer", ma=99)
    war.do("nato", "set-order", reaction="intercept", answer="ask")
    at_the_checkpoint(war, "1019 1025")
    assert offered(war, "nato") == []


@pytest.mark.parametrize("checkpoints", [False, True])
def test_most_at_once_limits_what_may_be_picked(checkpoints):
    war = raid(checkpoints=checkpoints)
    war.do("nato", "set-order", reaction="anti-air", answer="no")
    war.do("nato", "set-order", reaction="intercept", answer="ask", most=1)
    if checkpoints:
        at_the_checkpoint(war, "1020")
    else:
        war.do("wp", "move-path", path="1020")
    name = war.question("nato").fields[0].name
    with pytest.raises(Refusal, match="at most 1"):
        war.answer("nato", **{name: ["Eagle", "Hornet"]})
    war.answer("nato", **{name: ["Hornet"]})
    assert (where(war.view(), war["Hornet"]), bool(war["Hornet"].marker), war["Eagle"].marker) == ("1010", True, "")


def test_a_gun_on_ask_me_is_asked_though_another_fires_unasked():
    war = raid("nato HQ ground role=support aa_range=2\nnato Tanks ground aa_range=1")
    war.do("nato", "set-order", reaction="intercept", answer="no")
    war.do("nato", "set-order", reaction="anti-air", units=["HQ"], answer="ask")
    war.do("wp", "move-path", path="1020 1019", stop=False)
    assert where(war.view(), war["Fencer"]) == "1020" and offered(war, "nato") == [["HQ"]]
