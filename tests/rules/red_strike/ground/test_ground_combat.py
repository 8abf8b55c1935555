"""Declaring a ground combat, and seeing it to its end [15.5, 15.5.1]."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.engine.errors import Refusal
from referee.engine.play.table import Habits
from referee.rules.red_strike.battlefield.battles import Battle
from tests.support.ground import engage, fight, front, is_allowed, settle, strengths

SECOND = "wp,Pink,ground,armor,1111,4,2,regiment,3 Army,,,USSR"
GREY = "nato,Grey,ground,infantry,1010,4,2,brigade,V Corps"
GUNS = "nato,Guns,ground,support,1010,1,,battalion,V Corps,,artillery"
RESULTS = st.tuples(st.integers(0, 12), st.sampled_from(["", "R"])).map(lambda each: f"{each[0]}{each[1]}")


@pytest.mark.parametrize("is_apart", [False, True])
def test_an_attacker_is_told_if_the_app_does_not_have_it_next_to_the_defender(is_apart):
    play = front()
    if is_apart:
        play.set("Red", hex="1910")
    play.do("wp", "ground-attack", target="Blue", attackers=["Red"])
    assert ("Red in 1910, not next to" in play.last("wp")) == ("out of date" in play.last("wp")) == is_apart


def test_a_forgotten_modifier_is_amended_with_the_same_die():
    play = fight(front(), roll=7)
    play.do("wp", "amend", dice=[], shifts=2)
    assert "column 5-1" in play.last()
    assert play.rolled() == [("wp", "ground combat", 7)]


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
    with pytest.raises(Refusal, match="in Frontline mode"):
        play.do("wp", "ground-attack", target="Blue", attackers=["Red"])
    assert fight(play.go_to("combat-2"))["Red"].mode == "frontline"


def test_a_hex_keeps_its_terrain_but_not_a_river():
    play = fight(front(), terrain="woods")
    fight(play.go_to("combat-2"), terrain="river")
    assert play.fields("wp", "ground-attack", target="Blue")["terrain"].default == "woods"


@settings(max_examples=25)
@given(RESULTS, RESULTS, st.sampled_from(["table", "blind"]), st.randoms(use_true_random=False))
def test_every_way_through_the_dialogue_ends(attacker, defender, mode, rng):
    play = front(f"{GREY}\n{GUNS}\nwp,Pink,ground,armor,1111,4,2", attacker=attacker, defender=defender, mode=mode)
    play.do("wp", "ground-attack", target="Blue")
    while question := play.question("nato") or play.question("wp"):
        picks = {f.name: rng.choice(f.choices)[0] for f in question.fields if f.type in ("choice", "unit")}
        picks |= {f.name: "0810" for f in question.fields if f.type == "hex"}
        picks |= {f.name: [f.choices[0][0]] for f in question.fields if f.many and f.required}
        play.submit(question.side, question.id, anyway=True, **picks)
    assert "no longer applies" not in play.log()
    assert [battle.stage for battle in play.view().all(Battle)] == ["over"]


@pytest.mark.parametrize(("side", "name"), [("wp", "Red"), ("nato", "Blue")])
def test_a_combat_ends_cleanly_if_a_side_is_taken_out_of_play_after_the_roll(side, name):
    play = fight(front(attacker="1R", defender="1R"))
    play.do(side, "remove-unit", unit=name)
    assert [battle.stage for battle in settle(play).view().all(Battle)] == ["over"]


def test_in_a_blind_game_the_whole_hex_defends():
    assert strengths(engage(front(GREY, mode="blind"), also=[])) == (15, 10)


def test_a_combat_ends_cleanly_if_the_attacker_is_lost_while_a_real_die_is_awaited():
    play = engage(front())
    play.run(lambda t: t.change(t.one(Habits, "wp"), real_dice=True))
    play.answer("wp")
    play.do("wp", "remove-unit", unit="Red")
    assert not play.question("wp")
    assert not play.rolled() and [battle.stage for battle in play.view().all(Battle)] == ["over"]


def test_the_attacker_cannot_leave_part_of_the_defending_stack_out():
    """[15.5]"""
    play = front("nato,Grey,ground,infantry,1010,4,2,brigade,V Corps")
    assert not is_allowed(play, "wp", "ground-attack", target="Blue", also=[])


def test_a_hex_is_attacked_once_in_a_phase_whoever_is_in_it():
    """[15.5]"""
    play = front("nato,Grey,ground,infantry,0505,4,2,brigade\nwp,Two,ground,armor,1111,9,6,division")
    settle(fight(play, attackers=["Red"]))
    play.set("Blue", hex="0606")
    play.set("Grey", hex="1010")
    assert not is_allowed(play, "wp", "ground-attack", target="Grey", attackers=["Two"])
