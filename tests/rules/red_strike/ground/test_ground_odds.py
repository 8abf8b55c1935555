"""From the declaration to the roll [10.1, 15.3, 15.5.1-15.5.5, 18.3]."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.engine.errors import Refusal
from referee.engine.play.odds import procedure_odds
from referee.rules import game_named
from referee.rules.red_strike.battlefield import crt, hexmarks
from tests.support.ground import engage, fight, front, options_of, points, settle, supply, tension
from tests.support.play import quick_roll

GAME = game_named("red-strike")
SECOND = "wp,Pink,ground,armor,1111,4,2,regiment,3 Army,,,USSR"


@pytest.mark.parametrize(
    ("attack", "defense", "shifts", "column"),
    [
        (15, 6, 0, "3-1"),  # The example in 15.5.4.
        (14, 6, 0, "2-1"),
        (6, 6, -1, "1-2"),
        (6, 15, 0, "1-3"),
        (1, 30, 0, "1-4"),
        (13, 1, -2, "10-1"),
        (13, 1, -4, "9-1"),
    ],
)
def test_the_ratio(attack, defense, shifts, column):
    assert quick_roll("odds", attack=attack, defense=defense, shifts=shifts) == {"column": column}


@given(st.integers(1, 99), st.integers(1, 99), st.integers(-9, 9))
def test_more_strength_or_a_shift_never_worsens_the_odds(attack, defense, shifts):
    def odds(attack, shifts):
        return crt.odds_of(quick_roll("odds", attack=attack, defense=defense, shifts=shifts)["column"])

    assert odds(attack + 1, shifts) >= odds(attack, shifts) <= odds(attack, shifts + 1)


@pytest.mark.parametrize("roll", [1, 2])
@pytest.mark.parametrize(("regiments", "hits"), [(4, 2), (5, 3), (8, 3), (9, 4), (10, 4)])
def test_the_troop_density_example(roll, regiments, hits):
    # The practice column 2-1 has no modifier, so the roll is the row.
    result = quick_roll("ground-combat", [roll], attack=2, defense=1, attacker_re=regiments)
    assert (result["attacker_hits"], result["attacker_retreats"]) == (hits, True)


def test_the_cfet_and_artillery_example():
    play = front(SECOND + "\nwp,Rose,ground,armor,1111,2,1,regiment,3 Army,,,USSR")
    play.set("3 Army HQ", support=["artillery"])
    engage(play, ["da", "ha"], attackers=["Red", "Pink", "Rose"])
    assert "57 against 6" in play.last()  # 15 × 3 + (4 + 2) × 2
    assert "On the die: +2 artillery" in play.last()
    assert supply(play, "wp") == 500 - 4 - 2 * 2


@pytest.mark.parametrize(("stacks", "drm"), [(["da", "da"], 3), (["ha", "ha"], 2), (["da", "ac"], 1)])
def test_the_lowest_formation_sets_the_artillery_modifier(stacks, drm):
    play = front(SECOND + "\nwp,Guns,ground,support,1111,1,,regiment,3 Army,,artillery")
    assert f"On the die: +{drm} artillery" in engage(play, stacks).last()


@pytest.mark.parametrize(
    ("defense", "support", "column", "cost"),
    [
        ("ac", "artillery", "5-1", 0),
        ("hd", "nbc", "4-1", 2),
        ("hd", "artillery", "3-1", 2),
        ("dd", "artillery", "2-1", 4),
    ],
)
def test_defensive_formations(defense, support, column, cost):
    play = front()
    play.set("V Corps HQ", support=[support])
    assert f"column {column}" in engage(play, "ha", defense).last()
    assert supply(play, "nato") == 500 - cost


@pytest.mark.parametrize(
    ("hq", "artillery", "deliberate"),
    [
        ({"hex": "0610"}, True, True),
        ({"hex": "0510"}, False, False),
        ({"hex": "0210", "size": "army"}, True, True),
        ({"size": "division"}, False, False),
        ({"hits": 2}, True, True),
        ({"hits": 3}, False, True),
        ({"supply": "out"}, False, True),
        ({"lost": True}, False, False),
    ],
)
def test_hq_support(hq, artillery, deliberate):
    play = front()
    play.set("V Corps HQ", support=["artillery"], **hq)
    play.do("wp", "ground-attack", target="Blue")
    assert ("with artillery" in play.question("nato").help) == artillery
    assert ("dd" in options_of(play, "nato")) == deliberate


def test_support_comes_down_the_chain_but_not_across_it():
    play = front("nato,Army HQ,ground,hq,0310,1,,army,CENTAG,,artillery")
    play.do("wp", "ground-attack", target="Blue")
    assert "without artillery" in play.question("nato").help
    for change in ({"V Corps HQ": {"superior": "CENTAG"}}, {"Blue": {"formation": ""}}):
        play = front("nato,Army HQ,ground,hq,0310,1,,army,CENTAG,,artillery")
        for name, values in change.items():
            play.set(name, **values)
        play.do("wp", "ground-attack", target="Blue")
        assert "with artillery" in play.question("nato").help


def test_the_app_asks_for_support_when_its_hexes_are_out_of_date():
    play = front()
    play.set("Red", hex="1910")
    play.set("3 Army HQ", support=["artillery"])
    play.do("wp", "ground-attack", target="Blue", attackers=["Red"])
    play.answer("wp", stack1="da", artillery=True)
    play.answer("nato")
    assert "+3 artillery" in play.last()


@pytest.mark.parametrize("is_apart", [False, True])
def test_an_attacker_is_told_if_the_app_does_not_have_it_next_to_the_defender(is_apart):
    play = front()
    if is_apart:
        play.set("Red", hex="1910")
    play.do("wp", "ground-attack", target="Blue", attackers=["Red"])
    assert ("Red in 1910, not next to" in play.last("wp")) == ("out of date" in play.last("wp")) == is_apart


def test_out_of_supply_halves_strength_and_bars_formations():
    play = front()
    play.set("Red", supply="out")
    play.do("wp", "ground-attack", target="Blue")
    assert options_of(play, "wp") == ["ac", "more"]
    play.answer("wp")
    play.answer("nato")
    assert "7.5 against 6 is 1-1" in play.last()


def test_a_stack_that_cannot_pay_advances_to_contact():
    play = engage(front(SECOND, wp_supply=5), ["da", "ha"], attackers=["Red", "Pink"])
    assert "Pink: Advance to Contact" in play.last()
    assert supply(play, "wp") == 1


def test_only_a_deliberate_assault_stacks_nine():
    more = "\n".join(f"wp,{name},ground,armor,1110,9,6,division,3 Army" for name in ("Two", "Three"))
    play = front(more)
    play.do("wp", "ground-attack", target="Blue")
    assert options_of(play, "wp") == ["ac", "da", "more"]
    assert "99 against 6" in engage(front(more), "da").last()

    play = engage(front(more), "ac")
    play.answer("wp", units=["Red", "Two", "Three"])
    assert "24 against 6" in play.last()


def test_support_units_defend_only_by_themselves():
    guns = "nato,Guns,ground,support,1010,2,,battalion,V Corps,,artillery"
    assert "15 against 6" in engage(front(guns)).last()
    play = front(guns)
    play.set("Blue", hex="0505")
    assert "15 against 2" in engage(play, target="Guns").last()


def test_cas_flown_during_the_dialogue_counts_and_is_lifted():
    play = front()
    play.do("wp", "ground-attack", target="Blue")
    play.answer("nato", stack1="more")
    play.answer("nato", cas=True)
    play.answer("wp")
    assert not play.question("wp")
    play.run(lambda t: hexmarks.mark_cas(t, "nato", "1110", None))
    play.answer("nato", done="done")
    play.run(lambda t: hexmarks.mark_cas(t, "wp", "1010", None))
    play.answer("wp", dice=[5])
    assert "−1 defending CAS: column 2-1" in play.last()
    assert "rolled 5, +3 CAS = 8" in play.last()
    assert not play.view().all(hexmarks.HexMark)


def test_the_defender_chooses_the_terrain():
    play = front()
    play.do("wp", "ground-attack", target="Blue")
    play.answer("wp")
    play.answer("nato", stack1="more")
    play.answer("nato", terrain="river")
    assert "river: column" in play.last()


def test_a_forgotten_modifier_is_amended_with_the_same_die():
    play = fight(front(), roll=7)
    play.do("wp", "amend", dice=[], shifts=2)
    assert "column 5-1" in play.last()
    assert "rolled 7" in play.last()


def test_who_may_attack_and_how_often():
    play = fight(front(SECOND), attackers=["Red"])
    for attackers, reason in ((["Red"], "Red has fought"), (["Pink"], "Blue fought")):
        with pytest.raises(Refusal, match=reason):
            play.do("wp", "ground-attack", target="Blue", attackers=attackers)
    with pytest.raises(Refusal, match="not your Combat Phase"):
        play.do("nato", "ground-attack", target="Red", attackers=["Blue"])
    fight(play.go_to("combat-2"), attackers=["Red"])
    fight(play.go_to("combat-3"), side="nato", target="Red")


def test_reserves_attack_only_from_the_second_phase_and_become_frontline():
    play = front()
    play.set("Red", mode="reserve")
    with pytest.raises(Refusal, match="only Frontline"):
        play.do("wp", "ground-attack", target="Blue", attackers=["Red"])
    assert fight(play.go_to("combat-2"))["Red"].mode == "frontline"


@pytest.mark.parametrize(("turns", "shifts"), [(0, 5), (2, 5), (3, 3), (5, 3), (6, 1)])
def test_the_chemical_clock(turns, shifts):
    assert quick_roll("chemical", turns=turns) == {"shifts": shifts}
    assert quick_roll("chemical", turns=turns, nbc=True) == {"shifts": shifts - 1}


def test_chemicals_in_combat():
    play = engage(front())
    play.answer("wp", dice=[5], word="chemicals")
    assert "14 against 6 is 2-1, +4 chemicals: column 6-1" in play.last()
    assert (play["Red"].hits, play["Red"].flipped) == (1, False)
    assert (points(play), tension(play).opinion) == ((6, 0), 3)

    engage(play.go_to("combat-2")).answer("wp", dice=[5], word="chemicals")
    assert (points(play), tension(play).opinion) == ((7, 0), 3)

    engage(play.go_to("combat-3"), side="nato", target="Red").answer("nato", dice=[5], word="chemicals")
    assert (points(play), tension(play).opinion, play["Blue"].hits) == ((7, 1), 0, 0)


@pytest.mark.parametrize("red", [{"nation": "Poland"}, {"hits": 14}])
def test_who_may_not_use_chemicals(red):
    play = front()
    play.set("Red", **red)
    assert options_of(engage(play), "wp") == ["roll"]
    engage(settle(play).go_to("combat-3"), side="nato", target="Red")
    assert options_of(play, "nato") == ["roll"]


def test_wp_doctrine():
    play = engage(front(attacker="1", defender="R", doctrine=True), attack_cas=True)
    play.answer("wp", dice=[5])
    assert "+1 assault from the march: column 4-1" in play.last()
    assert "CAS" not in play.last()
    assert "The attacker: 2 hits" in play.last()
    assert settle(play)["Red"].breakthrough


def test_nato_doctrine_doubles_hits_and_wp_doctrine_bars_giving_ground():
    play = front(defender="2", doctrine=True, phase="combat-3")
    play.do("nato", "ground-attack", target="Red", attack_cas=True)
    assert "withdraw" not in options_of(play, "wp")
    for side in ("nato", "wp", "nato"):
        play.answer(side)
    assert (play["Red"].flipped, play["Red"].hits, play["Red"].hex) == (True, 3, "1110")


@pytest.mark.parametrize(
    ("defender", "attacker", "tenths"),
    [("armor", "armor", 5), ("armor", "infantry", 9), ("infantry", "armor", 1), ("infantry", "infantry", 5)],
)
def test_the_withdrawal_table(defender, attacker, tenths):
    odds = procedure_odds(
        GAME, GAME.procedures["tactical-withdrawal"], {"defender": defender, "attacker": attacker}, {}
    )
    assert ({"withdraws": True}, Fraction(tenths, 10)) in odds.outcomes


@pytest.mark.parametrize(
    ("attack", "dice", "possible", "repulsed"),
    [(10, [], False, False), (11, [5], True, True), (18, [6], True, False), (19, [], True, True)],
)
def test_repulse_odds(attack, dice, possible, repulsed):
    assert quick_roll("repulse", dice, attack=attack, defense=2) == {"possible": possible, "repulsed": repulsed}


def test_bad_weather_halves_strength_and_command_range():
    play = front()
    play.do("umpire", "bad-weather")
    play.do("wp", "ground-attack", target="Blue")
    assert "dd" not in options_of(play, "nato")
    play.answer("wp")
    play.answer("nato")
    assert "7.5 against 3 is 3-1" in play.last()


def test_a_hex_keeps_its_terrain_but_not_a_river():
    play = fight(front(), terrain="woods")
    fight(play.go_to("combat-2"), terrain="river")
    assert play.fields("wp", "ground-attack", target="Blue")["terrain"].default == "woods"


def test_a_strength_that_was_never_entered_is_asked_for_once():
    play = front()
    play.set("Blue", strength=None)
    engage(play).answer("nato", strength=5, reduced=3)
    assert "15 against 5" in play.last()
    assert play["Blue"].reduced == 3


def test_an_anti_tank_team_adds_strength_and_its_parent_takes_the_first_hit():
    play = front("nato,Paras,ground,infantry,0810,3,2", defender="1", atgm=True)
    play.set("Paras", atgm=True)
    play.do("wp", "ground-attack", target="Blue")
    play.answer("nato", dice=[6], parent="Paras")
    for side in ("nato", "wp", "wp"):
        play.answer(side)
    assert "15 against 8" in play.last()
    assert (play["Paras"].hits, play["Paras"].flipped, play["Blue"].flipped) == (1, False, False)


def test_a_real_game_asks_for_missing_cells():
    play = front(box={}, practice=False)
    engage(play)
    play.answer("wp", **{"cell:shifts left": 0, "cell:strength multiplier": 1})
    play.answer("wp")
    play.answer("wp", dice=[3], **{"cell:3-1": -1})
    play.answer("wp", **{"cell:defender": "1"})
    assert "The attacker: 2 hits and a retreat. The defender: 1 hit." in play.last()
    assert "practice" not in play.log()


@pytest.mark.parametrize(("hex", "is_asked"), [("1009", True), ("1008", False)])
def test_a_ship_within_a_hex_may_give_artillery_support(hex, is_asked):
    play = front(f"nato,Frigate,surface,sag,{hex}")
    play.set("Frigate", b=2)
    play.do("wp", "ground-attack", target="Blue")
    assert ("artillery" in [field.name for field in play.question("nato").fields]) == is_asked
