"""Combat with no ground unit entered [15.3, 15.5, 15.6]."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.engine.errors import Refusal
from referee.engine.play.turns import Turn
from referee.engine.running import offers
from referee.rules.red_strike.battlefield.battles import Battle
from referee.rules.red_strike.sequence import BattlesWon
from tests.rules.red_strike.test_ground_twins import assert_alike
from tests.support.air import FORCES, MISS, AirWar
from tests.support.ground import front, one_result, options_of, order, points, supply, tension
from tests.support.play import Play
from tests.support.served import Served
from tests.support.twins import assert_twins


def empty(attacker="0", defender="0", phase="combat-1", **options):
    options.setdefault("box", one_result(attacker, defender))
    return Play("red-strike", **options).go_to(phase)


def engage(play, assault="ac", defends=None, side="wp", **declared):
    """15 against 6, up to the word to roll."""
    play.do(side, "light-combat", **{"attack": 15} | declared)
    play.answer(side, stack1=assault)
    play.answer(play.view().enemy(side), **{"defense": 6, "losses": "fall"} | (defends or {}))
    return play


def won(play):
    return [play.view().one(BattlesWon, side).count for side in ("nato", "wp")]


def on_now(play, side):
    return [each.id for each in offers.usable(play.view(side), now=True)]


def test_the_button_is_on_now_for_an_attacker_with_no_assault_unit():
    assert (on_now(empty(), "wp"), on_now(empty(), "nato")) == (["light-combat"], [])
    assert "light-combat" in on_now(front(units="wp,HQ,ground,hq,1410,1,,army"), "wp")
    assert "light-combat" not in on_now(front(), "wp") and front().fields("wp", "light-combat")
    assert not empty(mode="blind").fields("wp", "light-combat")


def test_15_against_6_is_3_to_1():
    """[15.5.4]"""
    assert "15 against 6 is 3-1" in engage(empty()).last("nato")


def test_two_stacks_in_two_formations():
    """The examples of 15.3 and 15.5.3.3."""
    play = empty()
    play.do("wp", "light-combat", attack=15, attack2=6, attack2_units=2, attack_artillery=True)
    play.answer("wp", stack1="da", stack2="ha")
    play.answer("nato", defense=6, defense_units=3, stack1="hd")
    assert "57 against 6" in play.last() and "+2 artillery" in play.last()
    assert (supply(play, "wp"), supply(play, "nato")) == (500 - 4 - 2 * 2, 500 - 3 * 2)


@pytest.mark.parametrize(("size", "hits"), [("1", 2), ("5", 3), ("9", 4)])
def test_a_roll_of_1_costs_the_attacker_2_hits_a_retreat_and_more_for_density(size, hits):
    """The example of 15.5.5."""
    play = engage(empty(box={("ground-ratio", "DRM", "3-1"): 0}), attack_size=size)
    play.answer("wp", dice=[1])
    play.answer("wp", way=f"{hits}h1r")
    assert f"WP: take {hits} hits" in play.last("nato") and "WP: retreat 1 hex" in play.last("nato")
    assert won(play) == [1, 0]


def test_hits_for_standing_and_for_retreating_count_for_the_battle():
    """[15.5.6, 15.6.1]"""
    play = engage(empty("1", "R"), defends={"defense_units": 2, "losses": "stand"})
    play.answer("wp", dice=[5])
    assert won(play) == [0, 1] and "WP: mark the units that fought battle-hardened" in play.last()
    engage(play).answer("wp", dice=[5])
    play.answer("wp", way="1h0r")
    assert "you may advance" in play.last()
    play.answer("nato", hits="1")
    assert won(play) == [0, 1] and "draw" in play.last()


@pytest.mark.parametrize("stack", [{"defense_unsupplied": 2}, {"defense_size": "7"}, {"defense_units": 3}])
def test_a_defender_that_is_cut_off_overstacked_or_too_poor_pays_for_no_formation(stack):
    """[8.2, 10.1, 15.5.2.2]"""
    play = engage(empty(nato_supply=5), defends={"stack1": "hd"} | stack)
    assert (play.view().all(Battle)[0].formations, supply(play, "nato")) == (("ac", "ac"), 5)


def test_a_hex_is_attacked_once_and_its_terrain_is_remembered():
    play = engage(empty(), hex="1010", terrain="city", river="major-river")
    play.answer("wp", dice=[5])
    with pytest.raises(Refusal, match="has been attacked"):
        play.do("wp", "light-combat", attack=3, hex="1010")
    assert play.go_to("combat-2").fields("wp", "light-combat", hex="1010")["terrain"].default == "city"


def test_chemicals_cost_a_hit_victory_points_and_world_opinion():
    """[18.3, 20.4.9]"""
    play = engage(empty())
    play.answer("wp", word="chemicals")
    play.answer("nato", nbc="yes", dice=[5])
    assert "14 against 6 is 2-1, +4 chemicals: column 6-1" in play.last()
    assert (points(play), tension(play).opinion) == ((6, 0), 3)


def test_a_nuclear_shell_that_leaves_no_defender_ends_the_combat():
    """[18.2.2]"""
    play = empty()
    play.do("wp", "request-release", dice=[1, 1])
    engage(play, defends={"defense": 4}, hex="1010", attack_artillery=True).do("wp", "nuclear-artillery")
    play.answer("wp")
    play.answer("nato", dice=[])
    assert "ends without a roll" in play.last()


@pytest.mark.parametrize(("roll", "is_away"), [(5, True), (6, False)])
def test_armor_withdraws_from_armor_on_5_or_less(roll, is_away):
    """[15.5.2.1]"""
    play = engage(empty(), "da", {"stack1": "withdraw"})
    play.answer("nato", arm="armor", dice=[roll])
    assert supply(play, "wp") == 500 and bool(play.question("wp")) != is_away
    if not is_away:
        asked = {field.name: field for field in play.question("nato").fields}
        assert asked["defense"].default == 6 and not asked["stack1"].takes("withdraw")


def test_a_standing_order_leaves_only_the_counters_to_be_asked_for():
    play = empty(defender="2", nato_supply=5)
    play.do("nato", "set-ground-order", formation="dd", losses="yield")
    play.do("wp", "light-combat", attack=15)
    play.answer("wp")
    play.answer("nato", defense=6, defense_units=2)
    play.answer("wp", dice=[5])
    assert supply(play, "nato") == 1 and "NATO: retreat 2 hexes" in play.last()


def test_aircraft_in_the_app_fly_close_air_support_and_further_hits_lower_the_strength():
    """[15.5.3.4, 16.4.3.12]"""
    aircraft = "\n".join(line for line in FORCES.splitlines() if " ground " not in line)
    war = engage(AirWar(forces=aircraft).go_to("combat-1"), defends={"defense": 9}, hex="1020")
    assert war.fields("wp", "fly-strike")["hex"].default == "1020"
    war.launch("Fencer", "Fitter", at="1020", seen=True)
    war.do("wp", "strike", dice=[1, MISS])
    extra = int(re.search(r"scores (\d+) hit", war.last())[1]) - 1
    war.answer("wp")
    war.answer("nato", dice=[5])
    assert f"15 against {9 - extra}" in war.last() and "+3 CAS" in war.last()


def test_a_strength_is_amended_with_the_same_die_and_the_combat_is_undone():
    play = engage(empty(defender="1"), "ha", {"stack1": "hd"})
    play.answer("wp", dice=[5])
    play.do("nato", "amend", defense=10, defense_units=2)
    play.answer("wp", agree="yes", dice=[])
    assert "30 against 10" in play.last() and (supply(play, "nato"), won(play)) == (496, [0, 1])
    play.do("wp", "undo")
    play.answer("nato", agree="yes")
    assert (supply(play, "nato"), supply(play, "wp"), won(play)) == (500, 500, [0, 0])


def test_a_pass_stops_at_each_combat_phase_of_its_own():
    play = empty(phase="assignment")
    play.do("nato", "pass")
    for phase in ("combat-1", "combat-2", "combat-3"):
        play.do("wp", "pass")
        assert play.view().one(Turn).phase == phase


def test_battles_won_decide_the_initiative():
    """[6.2]"""
    play = engage(empty(attacker="1"))
    play.answer("wp", dice=[5])
    assert play.go_to("assignment", 2).view().one(Turn).initiative == "nato"


def test_no_route_shows_the_attackers_sealed_formation(tmp_path):
    a, b = (Served(tmp_path / name, "red-strike").go_to("combat-1") for name in "ab")
    for game in (a, b):
        game.do("wp", "light-combat", attack=15)
    b.answer("wp", stack1="da")
    assert_twins(a, b, "nato")


@pytest.mark.parametrize("formation", ["dd", "withdraw"])
def test_the_defenders_sealed_answer_changes_no_other_view(formation):
    a, b = empty(), empty()
    for play in (a, b):
        play.do("wp", "light-combat", attack=15)
    b.answer("nato", defense=6, stack1=formation)
    assert_alike(a, b, "wp", "table")


SIZES = {"battalion": 0.5, "brigade": 1, "division": 3}
STACKS = st.lists(st.tuples(st.integers(2, 16), st.sampled_from(list(SIZES))), min_size=1, max_size=2)
STATES = st.fixed_dictionaries(dict.fromkeys(("artillery", "hardened", "cut_off", "cas"), st.booleans()))


def _entered(side, hex, stacks, state):
    support = "artillery" if state["artillery"] else "nbc"
    yield f"{side},{side} HQ,ground,hq,{'0910' if side == 'nato' else '1210'},1,,army,{side},,{support}"
    for n, stack in enumerate(stacks):
        for m, (strength, size) in enumerate(stack):
            yield f"{side},{side}{n}{m},ground,armor,{int(hex) + n},{strength},1,{size},{side}"


def _stated(role, stacks, state):
    regiments = sum(SIZES[size] for stack in stacks for _, size in stack)
    values = {
        f"{role}_size": "9" if regiments >= 9 else "5" if regiments >= 5 else "1",
        f"{role}_artillery": state["artillery"],
        f"{role}_hardened": state["hardened"],
        f"{role}_unsupplied": stacks[0][0][0] if state["cut_off"] else 0,
    }
    for name, stack in zip((role, f"{role}2"), stacks, strict=False):
        values |= {name: sum(strength for strength, _ in stack), f"{name}_units": len(stack)}
    return values


@settings(max_examples=15, deadline=None)
@given(st.lists(STACKS, min_size=1, max_size=2), STACKS, STATES, STATES, st.data())
def test_light_and_entered_forces_fight_alike(attackers, defenders, attack, defense, data):
    side = data.draw(st.sampled_from(["wp", "nato"]))
    enemy = "nato" if side == "wp" else "wp"
    options = {"initiative": side, "doctrine": data.draw(st.booleans())}
    rows = [*_entered(side, "1110", attackers, attack), *_entered(enemy, "1010", [defenders], defense)]
    full, light = (Play("red-strike", units, **options).go_to("combat-1") for units in (order(*rows), ""))
    for each, state in ((side, attack), (enemy, defense)):
        full.set(f"{each}00", hardened=state["hardened"], supply="out" if state["cut_off"] else "in")
    terrain = data.draw(st.sampled_from(["clear", "woods", "mountain", "city"]))
    common = {"terrain": terrain, "attack_cas": attack["cas"], "defense_cas": defense["cas"]}
    full.do(side, "ground-attack", target=f"{enemy}00", **common)
    fresh = {"fresh": True} if options["doctrine"] and side == "wp" else {}
    light.do(side, "light-combat", **_stated("attack", attackers, attack), **common, **fresh)

    assaults = {
        field.name: data.draw(st.sampled_from(field.choices))[0]
        for field in light.question(side).fields
        if field.name.startswith("stack")
    }
    formation = data.draw(st.sampled_from([id for id in options_of(full, enemy) if id in ("ac", "hd", "dd")]))
    roll = data.draw(st.integers(1, 10))
    outcomes = []
    for play, stated in ((full, {}), (light, _stated("defense", [defenders], defense))):
        play.answer(side, **assaults)
        play.answer(enemy, stack1=formation, **stated)
        play.answer(side, dice=[roll])
        lines = (line for entry in play.view().log for line in entry.lines)
        working = [line.text for line in lines if line.rule in ("15.5.3", "15.5.4", "15.5.5")]
        outcomes.append((working, supply(play, side), supply(play, enemy)))
    assert outcomes[0] == outcomes[1] and outcomes[0][0][-1].startswith("The attacker: ")
