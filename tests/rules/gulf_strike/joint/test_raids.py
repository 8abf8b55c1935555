"""Raids by special forces on support and supply units [Special Forces]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.gulf_strike.counters.clock import War
from referee.rules.gulf_strike.ground.ambush import Detachment
from tests.support.gulf import Gulf, rolled
from tests.support.gulf_positions import RANGERS, border, ready

AIRBASE = (
    "a|Field|base|nation=USSR aa=2 hex=3030",
    *(f"a|MiG {n}|air|nation=USSR aa=5 capacity=3 base=Field" for n in (1, 2)),
)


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


def test_a_raid_attacks_all_that_is_in_the_hex_with_aircraft_that_have_no_base():
    """They are ground targets [Airbases]."""
    play = Gulf(RANGERS, "a|Jet|air|nation=USSR aa=8 capacity=3 hex=2010", "a|Dump|depot|nation=US hex=2010")
    play.set("Jet", mode="stranded")
    play.do("b", "detach", unit="Rangers")
    play.at("assault-1").do("b", "raid", target="Jet", dice=[8])
    play.answer("b", unit0=2, unit1=1)
    assert (play["Jet"].hits + play["Dump"].hits, play.view().one(War).us_attacked) == (3, True)


def test_no_raid_goes_into_a_country_that_keeps_us_troops_out():
    """[Political Events]"""
    play = Gulf(RANGERS, "a|Dump|depot|nation=USSR hex=1244", start="gulf-strike-2", box=border("Afghanistan"))
    play.do("b", "detach", unit="Rangers")
    with pytest.raises(Refusal, match="Afghanistan"):
        play.at("assault-1", 2).do("b", "raid", target="Dump")


def test_no_raid_goes_into_a_hex_where_us_paratroops_have_come_down():
    play = Gulf(RANGERS, *AIRBASE, "b|Paras|ground|role=airborne nation=US hex=4040")
    play.set("Paras", hex="3030")
    play.do("b", "detach", unit="Rangers")
    with pytest.raises(Refusal, match="assault unit"):
        play.at("assault-1").do("b", "raid", target="Field")


def test_a_hex_that_the_app_lacks_is_raided_once_a_turn_too():
    play = Gulf(RANGERS, "a|Dump|depot|nation=USSR")
    play.do("b", "detach", unit="Rangers")
    play.at("assault-1").do("b", "raid", target="Dump", dice=[1])
    with pytest.raises(Refusal, match="has been raided"):
        play.at("assault-2").do("b", "raid", target="Dump")
    play.at("assault-1", 2).do("b", "raid", target="Dump", dice=[1])


@pytest.mark.parametrize("mode", ["table", "blind"])
@pytest.mark.parametrize(("fires", "dice"), [(True, [2, 1]), (False, [1])])
def test_the_first_soviet_shot_is_fired_at_raiders_only_by_choice_and_counts(fires, dice, mode):
    """It would cost the shadowing cruiser its bonus [Scenario 2]."""
    play = Gulf(RANGERS, AIRBASE[0], start="gulf-strike-2", mode=mode).at("assignment", 2)
    play.do("b", "detach", unit="Rangers")
    play.at("assault-1").do("b", "raid", target="Field")
    play.answer("a", fires=fires, dice=dice)
    assert (play.view().one(War).soviets_fired, play["Field"].hits) == (fires, 1)


def test_a_raid_on_a_hex_that_the_app_lacks_names_all_that_is_in_it():
    """The HQ's -2 turns a 10 into 3 Hits, which may fall on any of them."""
    play = Gulf(RANGERS, "a|Dump|depot|nation=USSR", "a|Staff|ground|role=hq nation=USSR")
    play.do("b", "detach", unit="Rangers")
    play.at("assault-1").do("b", "raid", target="Dump", stacked=["Staff"], dice=[10])
    play.answer("b", unit0=2, unit1=1)
    assert (play["Dump"].hits, play["Staff"].hits) == (2, 1)
    with pytest.raises(Refusal, match="has been raided"):
        play.do("b", "raid", target="Staff")
