"""Combat with no ground unit entered [Ground-Ground Combat; Retreat; Initiative]."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.engine.errors import Refusal
from referee.engine.play.turns import Turn
from referee.engine.running import offers
from referee.rules.gulf_strike.counters.initiative import Tally
from referee.rules.gulf_strike.counters.pieces import FORMATIONS, QUALITIES
from referee.rules.gulf_strike.counters.units import Unit
from tests.support.gulf import PIG, SOVIET_BASE, US_BASE, Gulf, always

BASES = ("a|Home|base|nation=Iraq hex=0505", "b|Field|base|nation=Iran hex=3030")


def engage(play, defends=None, **attack):
    play.do("a", "light-combat", **{"armor_divisions": "12"} | attack)
    play.answer("b", **(defends or {"defense_divisions": "4"}))
    return play


def on_now(play, side):
    return [each.id for each in offers.usable(play.view(side), now=True)]


def test_the_assault_segment_waits_for_a_light_attacker_and_stops_its_pass():
    play = Gulf()
    assert "add-unit" not in on_now(play, "a")
    for side in "ba":
        play.do(side, "pass")
    assert (play.view().one(Turn).phase, on_now(play, "a"), on_now(play, "b")) == ("assault-1", ["light-combat"], [])


@pytest.mark.parametrize("game", [{"mode": "blind"}, {"start": "gulf-strike-5"}])
def test_neither_a_blind_game_nor_scenario_5_has_it(game):
    assert not Gulf(**game).fields("a", "light-combat")


def test_the_attackers_hits_count_against_its_initiative_and_the_defender_trades_hits_for_hexes():
    play = engage(Gulf(box=always(2, 3)).at("assault-1"))
    assert "Column" in play.question("a").help
    play.answer("a", dice=[5])
    play.answer("a")
    assert [value for value, _ in play.question("b").fields[0].choices] == ["0", "1", "2"]  # A Line unit
    play.answer("b", hexes="2", fluid=1)
    assert "take 2 Hits" in play.last() and "retreat 2 hexes" in play.last() and "may pursue" in play.last()
    assert play.view().one(Tally, "a").hits == 2 and not play.view().all(Unit)


@pytest.mark.parametrize(("order", "formation"), [("stand", "hasty-defense"), ("yield", "deliberate-defense")])
def test_a_defender_that_is_ordered_to_stand_or_is_dug_in_is_not_asked(order, formation):
    play = Gulf(box=always(0, 2)).at("assault-1")
    play.do("b", "set-ground-order", retreat=order)
    engage(play, {"defense_others": "3 3", "defense_formation": formation}).answer("a", dice=[5])
    assert not play.question("b") and "take 2 Hits" in play.last()


def test_a_stack_of_nothing_is_refused_and_so_is_an_attacker_out_of_supply():
    play = Gulf().at("assault-1")
    with pytest.raises(Refusal, match="at least one unit"):
        play.do("a", "light-combat")
    with pytest.raises(Refusal, match="out of supply"):
        play.do("a", "light-combat", others="3", cut_off=True)
    play.do("a", "light-combat", others="3")
    with pytest.raises(Refusal, match="at least one unit"):
        play.answer("b")


def test_first_chemicals_are_5_columns_and_a_hit():
    """[Chemical Warfare]"""
    play = engage(Gulf(box=always(0, 0)).at("assault-1"), chemical=True)
    play.answer("a", dice=[5])
    assert "5 right for chemicals" in play.last() and play.view().one(Tally, "a").hits == 1


def test_a_successful_strike_on_a_declared_combat_adds_2_to_the_die():
    play = Gulf(US_BASE, SOVIET_BASE, f"{PIG} mode=offensive", box=always(0, 0)).at("initiative-1")
    play.do("a", "declare-board-combat", hex="2013")
    play.go_to("initiative-support-1").do("a", "fly-strike")
    while question := play.question("umpire"):
        play.answer(question.side)
    assert "on the ground units in 2013" in play.log("b")
    with pytest.raises(Refusal, match="Tap Combat for 2013"):
        play.go_to("assault-1").do("a", "next-phase")
    engage(play).answer("a", dice=[5])
    assert "+2 close air support" in play.last()
    play.do("a", "next-phase")


def test_it_is_amended_with_the_same_die():
    play = engage(Gulf(*BASES, box=always(0, 0)).at("assault-1"))
    play.answer("a", dice=[5])
    left = play.points("Iraq")
    play.do("b", "amend", defense_divisions="6")
    play.answer("a", agree="yes", dice=[])
    assert "12 against 6" in play.last() and play.points("Iraq") == left


def test_a_light_side_is_told_to_place_its_militia_and_has_none_entered():
    play = Gulf(start="gulf-strike-2").go_to("assignment", 3)
    assert "Place a militia brigade" in play.log("b") and not any(unit.is_assault for unit in play.view().all(Unit))


KINDS = {
    "armor_divisions": "role=armor size=division",
    "divisions": "role=infantry size=division",
    "armor": "role=armor size=brigade",
    "others": "role=infantry size=battalion",
    "engineers": "role=engineer size=brigade",
}


def stacks(formations):
    units = st.lists(st.tuples(st.sampled_from(list(KINDS)), st.integers(1, 15)), min_size=1, max_size=2)
    return st.tuples(units, st.sampled_from(formations), st.sampled_from(QUALITIES), st.integers(0, 1))


def _entered(side, hex, stack):
    units, formation, quality, guns = stack
    nation = "Iraq" if side == "a" else "Iran"
    rows = [f"{KINDS[kind]} strength={strength}" for kind, strength in units] + ["role=artillery"] * guns
    common = f"nation={nation} hex={hex} formation={formation} quality={quality}"
    return [f"{side}|{side}{hex}-{n}|ground|{row} {common}" for n, row in enumerate(rows)]


def _stated(stack, mark=""):
    units, formation, quality, guns = stack
    values = {kind: " ".join(str(strength) for each, strength in units if each == kind) for kind in KINDS}
    values |= {"formation": formation, "quality": quality, "artillery": guns}
    return {mark + name: value for name, value in values.items()}


ATTACKS = stacks(["movement-to-contact", "hasty-assault", "deliberate-assault", "travel"])


@settings(max_examples=15, deadline=None)
@given(
    ATTACKS, ATTACKS, stacks(list(FORMATIONS)), st.sampled_from(["clear", "rough"]), st.integers(1, 10), st.booleans()
)
def test_light_and_entered_forces_fight_alike(near, wading, defense, terrain, roll, is_poor):
    rows = [*_entered("a", "2014", near), *_entered("a", "2016", wading), *_entered("b", "2015", defense)]
    full, light = Gulf(*BASES, *rows).at("initiative-1"), Gulf(*BASES).at("assault-1")
    for play in (full, light):
        play.stock("Iraq", 99)
        play.stock("Iran", 0 if is_poor else 99)
    across = [unit.name for unit in full.view().all(Unit) if unit.hex == "2016"]
    full.do("a", "declare-combat", target="b2015-0", terrain=terrain, across=across)
    full.go_to("assault-1").do("a", "ground-attack", dice=[roll])
    light.do("a", "light-combat", terrain=terrain, another=True, **_stated(near))
    light.answer("a", stack2_across=True, **_stated(wading, "stack2_"))
    light.answer("b", **_stated(defense, "defense_"))
    light.answer("a", dice=[roll])

    def outcome(play):
        lines = (line.text for entry in play.view().log for line in entry.lines)
        working = [text for text in lines if " is column " in text or text.startswith(("The assault", "Column"))]
        return working, play.points("Iraq"), play.points("Iran")

    assert outcome(full) == outcome(light) and len(outcome(full)[0]) == 3
