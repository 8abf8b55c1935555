"""Ambushes, LRRPs and raids, and that a detachment is a secret until it shows itself."""

import random

import pytest

from referee.engine.errors import Refusal
from referee.engine.play.turns import Turn
from referee.rules.gulf_strike.counters.clock import War
from referee.rules.gulf_strike.ground.ambush import Detachment, Slip
from tests.support import bot
from tests.support.ghosts import picture
from tests.support.gulf import Gulf, rolled
from tests.support.play import Play
from tests.support.served import Served
from tests.support.twins import assert_twins

RANGERS = "b|Rangers|ground|role=special-forces nation=US strength=1 ma=4"
CONVOY = ("a|Truck|ground|role=truck nation=USSR ma=7 hex=2010", "a|Depot|depot|nation=USSR hex=2010")
AIRBASE = (
    "a|Field|base|nation=USSR aa=2 hex=3030",
    *(f"a|MiG {n}|air|nation=USSR aa=5 capacity=3 base=Field" for n in (1, 2)),
)


def lying_in_wait(*units, **deployment):
    play = Gulf(RANGERS, *units)
    play.do("b", "detach", unit="Rangers")
    play.do("b", "deploy-detachment", **deployment)
    return play.at("initiative-1")


def ready(play):
    return sum(each.is_free(play.view()) for each in play.view().all(Detachment))


@pytest.mark.parametrize(("die", "hits"), [(2, 0), (3, 1)])
def test_a_loaded_truck_with_four_points_left_is_stopped_short(die, hits):
    play = lying_in_wait(*CONVOY, mission="ambush", hex="2013")
    play.do("a", "load", units=["Depot"])
    play.do("a", "move-ground", units=["Truck"], path="2015", dice=[die])
    assert (play["Truck"].hex, play["Truck"].hits, play["Depot"].hits) == ("2012", hits, hits)
    assert [ready(play.at("assignment", turn)) for turn in (4, 5)] == [8, 9]


def test_the_slip_shows_that_the_detachment_was_there_before_the_move():
    play = lying_in_wait(*CONVOY, mission="ambush", hex="2012")
    play.do("a", "move-ground", units=["Truck"], path="2011")
    assert not play.view("a").all(Slip)
    play.do("a", "move-ground", units=["Truck"], path="2013", dice=[2])
    (slip,) = play.view("a").all(Slip)
    assert (slip.place, slip.written) == ("2012", "GT 1, Unit Assignment Stage, with 0 ground moves made")
    assert slip.shown == "GT 1, First Initiative Segment, with 2 ground moves made"
    assert (play["Truck"].hex, play["Truck"].spent) == ("2012", 5)


@pytest.mark.parametrize(
    ("target", "die", "outcome"),
    [
        ("assault", 1, "detachment-destroyed"),
        ("assault", 7, "no-effect"),
        ("assault", 0, "hit"),
        ("support", 1, "no-effect"),
        ("support", 6, "hit"),
    ],
)
def test_ambush_table(target, die, outcome):
    assert rolled("ambush", die, target=target) == {"outcome": outcome}


@pytest.mark.parametrize("order", ["soft", "ask"])
def test_an_ambush_that_holds_its_fire_leaves_no_trace(order):
    tanks = "a|Tanks|ground|role=armor nation=USSR ma=8 hex=2010"
    twins = [lying_in_wait(tanks, mission="ambush", hex=hex, order=order) for hex in ("2012", "4040")]
    for play in twins:
        play.do("a", "move-ground", units=["Tanks"], path="2014")
        if play.question("b"):
            play.answer("b", spring="no")
    first, second = (picture(play.view("a")) for play in twins)
    assert first["things"] == second["things"]
    assert twins[0].log("a") == twins[1].log("a")
    assert order == "ask" or first == second


def test_a_path_on_cardboard_is_checked_too():
    play = lying_in_wait(mission="ambush", hex="2012")
    play.do("a", "declare-path", start="2110", path="2114", dice=[])
    assert (play.view("a").one(War).ground_moves, play.view("a").all(Slip)) == (1, [])
    play.do("a", "declare-path", start="2010", path="2014", dice=[1])
    assert [slip.place for slip in play.view("a").all(Slip)] == ["2012"]
    assert play["Rangers #1"].dead


def test_a_battalion_that_lost_a_detachment_cannot_re_form_alone():
    play = Gulf(RANGERS, "b|Home|base|nation=US hex=4040")
    play.do("b", "detach", unit="Rangers")
    play.set("Rangers #1", dead=True)
    with pytest.raises(Refusal, match="8 are back"):
        play.do("b", "reform-special-forces")
    play.set("Rangers #1", dead=False)
    play.do("b", "reform-special-forces")
    assert (play["Rangers"].hex, play.view().all(Detachment)) == ("4040", [])


@pytest.mark.parametrize("is_used", [True, False])
def test_an_lrrp_adds_three_and_is_withdrawn_at_the_end_of_the_turn_if_used(is_used):
    bomber = ("b|Home|base|nation=US hex=3030", "b|Pig|air|nation=US b=4 capacity=3 base=Home")
    play = lying_in_wait("a|Field|base|nation=USSR hex=3030", *bomber, mission="lrrp", hex="3030").at("reaction-1")
    play.fly("b", "Pig")
    play.do("b", "strike", target="Field", terrain="rough", lrrp=is_used, dice=[10, 7])
    assert play["Field"].hits == is_used
    assert play["Rangers #1"].mission == "lrrp"
    assert play.at("assignment", 2)["Rangers #1"].mission == ("" if is_used else "lrrp")


def raiding(*dice):
    play = Gulf(RANGERS, *AIRBASE, "a|Truck|ground|role=truck nation=USSR hex=3030")
    play.do("b", "detach", unit="Rangers")
    play.at("assault-1").do("b", "raid", target="Field", dice=dice)
    return play


def test_a_raid_on_an_airbase_and_a_truck():
    play = raiding(2, 5)
    play.answer("b", unit0=2, unit1=2)
    assert "came to 4" in play.question("b").help
    play.answer("b", unit0=3, unit1=0)
    play.answer("a")
    assert play["Field"].lost
    assert (play["MiG 1"].hits + play["MiG 2"].hits, play.site("3030").airfield_hits, play["Truck"].hits) == (3, 3, 0)
    assert ready(play) == 6
    with pytest.raises(Refusal, match="has been raided"):
        play.do("b", "raid", target="Truck")


def test_air_defense_that_hits_kills_one_detachment_and_ends_the_raid():
    play = raiding(1)
    assert (sum(each.dead for each in play.view().all(Detachment)), ready(play), play["Field"].hits) == (1, 6, 0)


@pytest.mark.parametrize(
    ("targets", "die", "hits"),
    [("depot", 5, 5), ("depot,truck", 5, 3), ("hq,depot", 2, 0), ("other", 7, 1), ("hq", 0, 3)],
)
def test_a_raid_uses_the_modifier_best_for_its_targets(targets, die, hits):
    assert rolled("raid", die, targets=targets)["hits"] == hits


@pytest.mark.parametrize("mode", ["table", "blind"])
def test_twins_that_differ_in_their_detachments_look_alike_on_every_route(mode, tmp_path):
    games = [Served(tmp_path / name, "gulf-strike-practice", mode=mode) for name in "ab"]
    for game, hexes in zip(games, (["2113"], ["1912", "2112", "2014"]), strict=True):
        game.do("b", "detach", unit="Rangers")
        for hex in hexes:
            game.do("b", "deploy-detachment", mission="ambush", hex=hex)
        game.go_to("initiative-1").do("a", "move-ground", units=["Red Trucks"], path="2013")
    assert_twins(*games, "a", "table")


@pytest.mark.parametrize("seed", range(2))
def test_whatever_is_played_unsprung_detachments_change_nothing_for_the_enemy(seed):
    twins, rng = [Play("gulf-strike-practice", political_events=False) for _ in range(2)], random.Random(seed)
    for play, hex in zip(twins, ("2605", "2606"), strict=True):
        play.do("b", "detach", unit="Rangers")
        play.do("b", "deploy-detachment", mission="ambush", hex=hex)
    state = rng.getstate()
    for play in twins:
        rng.setstate(state)
        assert len(list(bot.play_on(play, rng, 60))) > 15
    assert twins[0].view().one(Turn) == twins[1].view().one(Turn)
    assert picture(twins[0].view("a")) == picture(twins[1].view("a"))


def test_a_raid_is_called_off_by_a_guard_that_was_hidden():
    play = Gulf(
        RANGERS,
        *AIRBASE,
        "a|Guard|ground|role=infantry strength=5 nation=USSR hex=3030",
        mode="blind",
        hidden_ground=True,
    )
    play.do("b", "detach", unit="Rangers")
    assert not play.at("assault-1").knows("b", "Guard")
    play.do("b", "raid", target="Field", dice=[])
    assert (play.knows("b", "Guard"), play["Field"].hits, ready(play)) == (True, 0, 6)


def test_a_raid_that_waits_for_a_die_lapses_if_its_detachments_are_used_meanwhile():
    play = Gulf(RANGERS, *AIRBASE)
    play.do("b", "detach", unit="Rangers")
    play.at("assault-1").do("a", "set-dice", use="real")
    play.do("b", "raid", target="Field")
    play.run(lambda t: [t.change(each, dead=True) for each in t.all(Detachment)])
    assert play["Field"].hits == 0
    assert not play.question("umpire")
