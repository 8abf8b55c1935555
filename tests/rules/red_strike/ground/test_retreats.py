"""Retreats [2.6, 15.6.1]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.battlefield import hexmarks
from referee.rules.red_strike.politics.escalation import Cloud
from tests.support.ground import FRONT, battles_won, fight, flip_hits_hex, front, mapped, one_result, options_of, settle

GREY = "nato,Grey,ground,infantry,1010,4,2,brigade,V Corps"
GUNS = "nato,Guns,ground,support,1010,1,,battalion,V Corps,,artillery"


def test_a_lone_support_unit_is_eliminated_but_an_hq_retreats():
    play = front(GUNS, defender="R")
    play.set("Blue", hex="0505")
    play.set("V Corps HQ", hex="1010")
    settle(fight(play, target="Guns"))
    assert (play["Guns"].lost, play["V Corps HQ"].lost, play["V Corps HQ"].hex) == (True, False, "0910")


def test_a_retreat_avoids_zones_of_control_and_pays_if_it_cannot():
    play = fight(front(defender="R"))
    play.answer("nato", way="0h1r")
    assert sorted(options_of(play, "nato")) == ["0910", "0911", "1011", "other"]

    play = fight(front("wp,West,ground,armor,0911,9,6,division", defender="R"), attackers=["Red"])
    play.answer("nato", way="0h1r")
    assert sorted(options_of(play, "nato"))[:4] == ["0910", "1009", "1011", "1111"]
    play.answer("nato", route="0910")
    assert flip_hits_hex(play, "Blue") == (True, 0, "0910")
    assert battles_won(settle(play)) == [0, 1]


def test_a_stack_under_three_regiments_has_no_zone_of_control():
    play = fight(front("wp,West,ground,armor,0911,9,6,regiment", defender="R"), attackers=["Red"])
    play.answer("nato", way="0h1r")
    assert sorted(options_of(play, "nato")) == ["0910", "1011", "other"]


@pytest.mark.parametrize(("hits", "after"), [(0, 2), (2, 3)])
def test_an_interdicted_hex_stops_a_retreat_and_its_hit_never_kills(hits, after):
    """The second hex is not retreated, so the hit that it was to cancel is taken."""
    play = front(defender="1R")
    play.set("Blue", flipped=True, hits=hits)
    play.run(lambda t: [hexmarks.interdict(t, "wp", hex, 1) for hex in ("0910", "0911", "1011")])
    fight(play).answer("nato", way="0h2r")
    play.answer("nato", route="0910")
    assert flip_hits_hex(play, "Blue") == (True, after, "0910")
    assert not hexmarks.interdicted(play.view(), "0910")


def test_a_stack_may_split_or_be_trapped():
    play = fight(front(GREY, defender="R"))
    play.answer("nato", way="0h1r")
    play.answer("nato", route="other")
    play.answer("nato", hex1="0910", hex2="0911")
    assert (play["Blue"].hex, play["Grey"].hex) == ("0910", "0911")

    play = fight(front(defender="R"))
    play.answer("nato", way="0h1r")
    play.answer("nato", route="other")
    play.answer("nato", trapped=True)
    assert play["Blue"].lost


def test_a_retreating_attacker_ends_clear_of_the_battle_hex_and_does_not_advance():
    play = fight(front(attacker="2R", defender="R"))
    play.answer("nato", way="0h1r")
    play.answer("nato", route="0910")
    play.answer("wp", way="2h1r")
    assert sorted(options_of(play, "wp")) == ["1109", "1209", "1210", "other"]
    play.answer("wp", route="1210")
    assert (flip_hits_hex(play, "Red"), play.question("wp")) == ((True, 1, "1210"), None)


def test_the_stack_that_retreats_through_a_zone_of_control_takes_its_hit():
    play = front("wp,Pink,ground,armor,1111,4,2,regiment,3 Army", attacker="R")
    fight(play, ["ac", "ac"], attackers=["Red", "Pink"]).answer("wp", way="0h1r")
    play.answer("wp", route="1210")
    play.answer("wp", route="other")
    play.answer("wp", hex1="1211", hits=1)
    assert (play["Red"].flipped, play["Pink"].flipped, play.question("wp")) == (False, True, None)


def test_a_hex_that_is_not_retreated_cancels_no_hit():
    """Each hex retreated takes one hit off [15.6.1], so 1R is two hexes or else one hex and the hit."""
    play = fight(front(defender="1R"))
    play.answer("nato", way="0h2r")
    play.answer("nato", route="other")
    with pytest.raises(Refusal, match="only 1 hex from 1010"):
        play.answer("nato", hex1="0910")
    play.submit("nato", play.question("nato").id, hex1="0910", anyway=True)
    assert flip_hits_hex(play, "Blue") == (True, 0, "0910")


def test_a_named_hex_beside_the_attacker_costs_the_defender_a_hit():
    """[15.6.1]"""
    play = fight(front(defender="R"))
    play.answer("nato", way="0h1r")
    play.answer("nato", route="other")
    play.answer("nato", hex1="1009")
    assert flip_hits_hex(play, "Blue") == (True, 0, "1009")


def test_an_attacker_may_not_name_a_hex_beside_the_battle():
    """[15.6.1]"""
    play = fight(front(attacker="R"))
    play.answer("wp", way="0h1r")
    play.answer("wp", route="other")
    with pytest.raises(Refusal, match="next to 1010"):
        play.answer("wp", hex1="1111")


def test_a_withdrawal_may_not_name_a_hex_beside_the_attacker():
    """[15.5.2.1]"""
    play = front()
    play.do("wp", "ground-attack", target="Blue")
    play.answer("wp", stack1="ac")
    play.answer("nato", stack1="withdraw", dice=[1])
    play.answer("nato", route="other")
    with pytest.raises(Refusal, match="next to 1110"):
        play.answer("nato", hex1="1009")


def test_a_named_hex_that_is_interdicted_costs_its_hit_and_its_marker():
    """[11.1.3, 15.6.1]"""
    play = front(defender="R")
    play.run(lambda t: hexmarks.interdict(t, "wp", "0910", 1))
    fight(play).answer("nato", way="0h1r")
    play.answer("nato", route="other")
    play.answer("nato", hex1="0910")
    assert (play["Blue"].flipped, hexmarks.interdicted(play.view(), "0910")) == (True, False)


def test_a_support_unit_retreats_with_an_assault_unit():
    """[15.1.2]"""
    play = fight(front(GUNS, defender="R"))
    play.answer("nato", way="0h1r")
    play.answer("nato", route="other")
    with pytest.raises(Refusal, match="Guns retreats with an assault unit"):
        play.answer("nato", hex1="0910", hex2="0911")


@pytest.mark.parametrize(("hexes", "flipped"), [(["0911"], [False, True]), (["0910", "0911"], [True, True])])
def test_each_part_of_a_split_stack_pays_for_its_own_interdicted_hex(hexes, flipped):
    """[11.1.3]"""
    play = front(GREY, defender="R")
    play.run(lambda t: [hexmarks.interdict(t, "wp", hex, 1) for hex in hexes])
    fight(play).answer("nato", way="0h1r")
    play.answer("nato", route="other")
    play.answer("nato", hex1="0910", hex2="0911")
    assert [play[name].flipped for name in ("Blue", "Grey")] == flipped


def test_an_interdicted_hex_stops_only_the_units_that_enter_it():
    """[15.6.1]"""
    play = front(GREY, defender="1R")
    play.run(lambda t: hexmarks.interdict(t, "wp", "0911", 1))
    fight(play).answer("nato", way="0h2r")
    play.answer("nato", route="other")
    with pytest.raises(Refusal, match="0910 is only 1 hex"):
        play.answer("nato", hex1="0910", hex2="0911")


def test_a_retreat_that_runs_into_a_hidden_enemy_goes_another_way():
    """[10, 30.18]"""
    play = front(defender="2", hidden_hqs=True)
    play.set("3 Army HQ", hex="0810")
    fight(play).answer("nato", way="0h2r")
    play.answer("nato", route="0810")
    assert "0810" not in options_of(play, "nato")
    play.answer("nato", route="other")
    with pytest.raises(Refusal, match="holds 0810"):
        play.answer("nato", hex1="0810")
    play.answer("nato", hex1="0809")
    assert (play["Blue"].hex, play.knows("nato", "3 Army HQ")) == ("0809", True)


def test_a_retreat_finds_an_hq_beside_the_hex_that_it_passes():
    """[30.18]"""
    play = front(defender="2", hidden_hqs=True)
    play.set("3 Army HQ", hex="0909")
    fight(play).answer("nato", way="0h2r")
    assert not play.knows("nato", "3 Army HQ")
    play.answer("nato", route="0810")
    assert (play["Blue"].hex, play.knows("nato", "3 Army HQ")) == ("0810", True)


@pytest.mark.parametrize(("hits", "won"), [(2, [0, 0]), (3, [1, 0])])
def test_an_interdiction_hit_that_is_not_taken_does_not_count_for_the_battle(hits, won):
    """[11.1.3, 15.5.6]"""
    play = front(attacker="1", defender="R")
    play.set("Blue", flipped=True, hits=hits)
    play.run(lambda t: hexmarks.interdict(t, "wp", "0910", 1))
    fight(play).answer("nato", way="0h1r")
    play.answer("nato", route="0910")
    assert (settle(play)["Blue"].hits, battles_won(play)) == (3, won)


def test_a_support_unit_that_is_eliminated_in_place_of_a_retreat_earns_no_breakthrough():
    """[15.1.2, 30.2]"""
    play = front(GUNS, defender="R", doctrine=True)
    play.set("Blue", hex="0505")
    settle(fight(play, target="Guns"))
    assert (play["Red"].hex, play["Red"].breakthrough) == ("1010", False)


@pytest.mark.parametrize(("fatal", "is_interdicted"), [("0910", True), ("0810", False)])
def test_an_interdiction_marker_goes_only_if_the_retreat_reaches_it(fatal, is_interdicted):
    """[11.1.4, 15.6.1]"""
    play = front(defender="1R")
    play.set("Blue", flipped=True, hits=3)
    play.run(lambda t: t.add(Cloud(side="wp", hex=fatal)))
    play.run(lambda t: [hexmarks.interdict(t, "wp", hex, 1) for hex in ("0810", "0811", "0912", "1012")])
    fight(play).answer("nato", way="0h2r")
    play.answer("nato", route="0810")
    assert (play["Blue"].lost, hexmarks.interdicted(play.view(), "0810")) == (True, is_interdicted)


FLANKER = "wp,Flanker,ground,armor,0809,9,6,division"
"""Its zone of control takes in 0910."""
ONE_WAY_OUT = "impassable: 0911 1011 1009 1111\n"


def naming_its_hex(lines, more="", way="0h1r", result="1"):
    play = fight(mapped(lines, FRONT + more, phase="combat-1", box=one_result(defender=result)))
    play.answer("nato", way=way)
    play.answer("nato", route="other")
    return play


@pytest.mark.parametrize(
    ("lines", "more", "hex", "reason"),
    [
        ("blocked: 0910/1010", "", "0910", "No way"),
        ("", FLANKER, "0910", "fewer hits"),
        ("", "", "1009", "fewer hits"),
    ],
)
def test_a_named_retreat_keeps_to_the_painted_map(lines, more, hex, reason):
    with pytest.raises(Refusal, match=reason) as refused:
        naming_its_hex(lines, more).answer("nato", hex1=hex)
    assert refused.value.overridable


def test_a_named_retreat_pays_for_a_zone_of_control():
    play = naming_its_hex(ONE_WAY_OUT, FLANKER)
    play.answer("nato", hex1="0910")
    assert flip_hits_hex(settle(play), "Blue") == (True, 0, "0910")


def test_a_named_retreat_enters_the_hex_on_its_way():
    play = naming_its_hex(ONE_WAY_OUT, way="0h2r", result="2")
    play.answer("nato", hex1="0810")
    assert {"1010", "0910"} <= set(options_of(play, "wp"))


def withdrawing(lines, more=""):
    play = mapped(lines, FRONT + more, phase="combat-1")
    play.do("wp", "ground-attack", target="Blue")
    play.answer("wp", stack1="ac")
    play.answer("nato", stack1="withdraw", dice=[1])
    play.answer("nato", route="other")
    return play


def test_a_named_withdrawal_enters_no_zone_of_control():
    with pytest.raises(Refusal, match="No way"):
        withdrawing("", FLANKER).answer("nato", hex1="0910")


def test_a_withdrawal_may_go_round_a_blocked_hexside():
    play = withdrawing("blocked: 0910/1010")
    play.answer("nato", hex1="0910")
    assert play["Blue"].hex == "0910"
