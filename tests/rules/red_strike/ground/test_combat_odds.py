"""Strengths, shifts, modifiers and chemicals [15.5.3-15.5.5, 18.3, 30.2]."""

import pytest

from referee.rules.red_strike.battlefield import hexmarks
from tests.support.ground import (
    armed,
    column_shifts,
    die_modifier,
    engage,
    fight,
    front,
    hit,
    odds_column,
    options_of,
    points,
    settle,
    strengths,
    supply,
    tension,
)
from tests.support.play import quick_roll

SECOND = "wp,Pink,ground,armor,1111,4,2,regiment,3 Army,,,USSR"


def test_the_cfet_and_artillery_example():
    play = front(SECOND + "\nwp,Rose,ground,armor,1111,2,1,regiment,3 Army,,,USSR")
    play.set("3 Army HQ", support=["artillery"])
    engage(play, ["da", "ha"], attackers=["Red", "Pink", "Rose"])
    assert strengths(play) == (57, 6)  # 15 × 3 + (4 + 2) × 2
    assert die_modifier(play) == 2
    assert supply(play, "wp") == 500 - 4 - 2 * 2


@pytest.mark.parametrize(("stacks", "drm"), [(["da", "da"], 3), (["ha", "ha"], 2), (["da", "ac"], 1)])
def test_the_lowest_formation_sets_the_artillery_modifier(stacks, drm):
    play = front(SECOND + "\nwp,Guns,ground,support,1111,1,,regiment,3 Army,,artillery")
    assert die_modifier(engage(play, stacks)) == drm


def test_support_units_defend_only_by_themselves():
    guns = "nato,Guns,ground,support,1010,2,,battalion,V Corps,,artillery"
    assert strengths(engage(front(guns))) == (15, 6)
    play = front(guns)
    play.set("Blue", hex="0505")
    assert strengths(engage(play, target="Guns")) == (15, 2)


def test_cas_flown_during_the_dialogue_is_in_the_working_and_is_lifted():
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
    assert (column_shifts(play), odds_column(play), die_modifier(play)) == ([1], "4-1", 0)
    play.answer("wp", dice=[5])
    play.answer("nato", way="0h1r")
    play.answer("nato", route="0910")
    assert options_of(play, "wp")[0] == "2h0r"
    assert settle(play)["Red"].breakthrough


def test_nato_doctrine_doubles_hits_and_wp_doctrine_bars_giving_ground():
    play = front(defender="2", doctrine=True, phase="combat-3")
    play.do("nato", "ground-attack", target="Red", attack_cas=True)
    assert "withdraw" not in options_of(play, "wp")
    for side in ("nato", "wp", "nato"):
        play.answer(side)
    assert (play["Red"].flipped, play["Red"].hits, play["Red"].hex) == (True, 3, "1110")


def test_bad_weather_halves_strength_and_command_range():
    play = front()
    play.do("umpire", "bad-weather")
    play.do("wp", "ground-attack", target="Blue")
    assert "dd" not in options_of(play, "nato")
    play.answer("wp")
    play.answer("nato")
    assert (strengths(play), odds_column(play)) == ((7.5, 3), "3-1")


def test_a_strength_that_was_never_entered_is_asked_for_once():
    play = front()
    play.set("Blue", strength=None)
    engage(play).answer("nato", strength=5, reduced=3)
    assert (strengths(play), odds_column(play)) == ((15, 5), "3-1")
    assert play["Blue"].reduced == 3


def test_a_unit_that_retreated_into_a_hex_adds_nothing_to_its_defense():
    play = front("nato,Rear,ground,armor,0911,2,1,brigade\nwp,Pink,ground,armor,0912,4,2,regiment", defender="R")
    fight(play, attackers=["Red"]).answer("nato", way="0h1r")
    play.answer("nato", route="other")
    play.answer("nato", hex1="0911")
    play.answer("wp", advance="stay")
    assert strengths(engage(play, target="Rear")) == (4, 2)


@pytest.mark.parametrize("hits", [0, 1])
def test_an_attacker_hit_before_the_roll_no_longer_assaults_from_the_march(hits):
    """The CRT's hit flips it. Its marker is the earlier hit, or else the further hit of 30.2, and never both."""
    play = engage(front(attacker="1", doctrine=True))
    hit(play, "Red", hits)
    play.answer("wp", dice=[5])
    assert (play["Red"].flipped, play["Red"].hits) == (True, 1)


def test_armor_that_stands_aside_brings_no_airland_battle():
    """Overstacked units take no part [10.1, 30.2]."""
    foot = "nato,A,ground,infantry,1010,9,6,division,V Corps\nnato,B,ground,infantry,1010,9,6,division,V Corps"
    play = front(foot, phase="combat-3", defender="1", doctrine=True)
    engage(play, side="nato", target="Red", attack_cas=True).answer("nato", units=["A", "B"])
    play.answer("nato", dice=[5])
    assert (play["Red"].flipped, play["Red"].hits) == (True, 0)


@pytest.mark.parametrize(("has_other", "shifts"), [("no", [-1]), ("yes", [-1, -1])])
def test_artillery_that_a_shell_destroys_before_the_roll_gives_no_support(has_other, shifts):
    """[15.5.2.4, 15.5.3.3]"""
    play = armed("nato,Guns,ground,support,1010,1,,battalion,V Corps,,artillery")
    play.set("3 Army HQ", support=("artillery",))
    assert column_shifts(engage(play, "ac", "hd")) == [-1, -1]
    play.do("wp", "nuclear-artillery", target="Blue")
    play.answer("wp")
    assert play["Guns"].lost
    play.answer("nato", artillery=has_other)
    assert column_shifts(play) == shifts


def test_an_hq_silenced_while_the_die_waits_gives_no_support():
    """[15.1.3]"""
    play = front()
    play.set("3 Army HQ", support=("artillery",))
    assert die_modifier(engage(play)) == 1
    hit(play, "3 Army HQ", 3)
    play.answer("wp")
    play.answer("wp", artillery="no", dice=[5])
    assert die_modifier(play) == 0


def test_cas_counts_though_its_further_hits_destroy_the_stack_that_it_struck():
    """[15.5.3.4]"""
    play = engage(front(SECOND), ["ac", "ac"])
    play.run(lambda t: hexmarks.mark_cas(t, "nato", "1111", play["Pink"]))
    hit(play, "Pink", 4)
    assert column_shifts(play) == [-1]
    assert not settle(play).view().all(hexmarks.HexMark)


def test_cas_markers_are_lifted_after_a_combat_with_no_roll():
    """[15.5.7]"""
    play = engage(front())
    play.run(lambda t: hexmarks.mark_cas(t, "nato", "1110", play["Red"]))
    hit(play, "Blue", 6)
    assert not settle(play).view().all(hexmarks.HexMark)


def test_an_hq_that_defends_beside_units_that_retreated_in_is_asked_its_strength():
    """[15.1.2, 15.6.1]"""
    play = front("nato,Staff,ground,hq,0910,,,corps,V Corps,,nbc\nwp,West,ground,armor,0810,4,2", defender="R")
    fight(play, attackers=["Red"]).answer("nato", way="0h1r")
    play.answer("nato", route="0910")
    engage(settle(play), target="Staff", attackers=["West"])
    play.answer("nato", strength=2)
    assert strengths(play) == (4, 2)


def test_an_hq_that_is_left_to_defend_alone_before_the_roll_is_asked_its_strength():
    """[15.1.2]"""
    play = engage(front("nato,Bare HQ,ground,hq,1010,,,division,V Corps,,none"))
    hit(play, "Blue", 6)
    play.answer("wp")
    assert play.question("nato").title == "What is printed on Bare HQ?"


def _with_one_aside(**state):
    more = "wp,Two,ground,armor,1110,15,10,division,3 Army\nwp,Odd,ground,armor,1110,4,2,regiment,3 Army"
    play = front(more, doctrine=True)
    play.set("Odd", **state)
    engage(play, attack_cas=True).answer("wp", units=["Red", "Two"])
    return play


def test_a_reduced_unit_that_stands_aside_does_not_spoil_an_assault_from_the_march():
    """[10.1, 30.2]"""
    assert column_shifts(_with_one_aside(flipped=True)) == [1]


def test_a_breakthrough_marker_on_a_unit_that_stands_aside_brings_no_cas():
    """[10.1, 30.2]"""
    assert die_modifier(_with_one_aside(breakthrough=True)) == 0
