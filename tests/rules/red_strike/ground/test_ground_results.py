"""Hits, retreats, withdrawals, advances and battles won [14.1, 15.4.1, 15.5.2.1, 15.5.6, 15.6, 17.10]."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.engine.errors import Refusal
from referee.engine.play.table import Habits
from referee.engine.play.turns import Turn
from referee.rules.red_strike.battlefield import hexmarks
from referee.rules.red_strike.battlefield.battles import Battle
from referee.rules.red_strike.sequence import BattlesWon
from tests.support.ground import engage, fight, front, options_of, settle, supply

GREY = "nato,Grey,ground,infantry,1010,4,2,brigade,V Corps"
GUNS = "nato,Guns,ground,support,1010,1,,battalion,V Corps,,artillery"


def state(play, name):
    return play[name].flipped, play[name].hits, play[name].hex


def won(play):
    return [play.view().one(BattlesWon, side).count for side in ("nato", "wp")]


@pytest.mark.parametrize(
    ("result", "ways"),
    [
        ("1", ["1h0r", "0h1r"]),
        ("3", ["3h0r", "2h1r", "1h2r"]),
        ("R", ["0h1r", "0h0r-stands"]),
        ("3R", ["3h1r", "2h2r", "3h0r-stands"]),
    ],
)
def test_only_legal_ways_are_offered_with_the_result_as_it_fell_first(result, ways):
    assert options_of(fight(front(defender=result)), "nato") == ways


def test_the_first_hit_flips_and_hits_are_spread_over_assault_units():
    play = fight(front(f"{GREY}\n{GUNS}", defender="3"))
    play.answer("nato", way="3h0r")
    play.answer("nato", units=["Grey"])
    assert [state(play, name)[:2] for name in ("Blue", "Grey", "Guns")] == [(True, 0), (True, 1), (False, 0)]


def test_earlier_hits_can_destroy_a_unit_as_it_flips():
    play = front(defender="1")
    play.set("Blue", hits=4)
    fight(play).answer("nato", way="1h0r")
    assert play["Blue"].lost


def test_standing_costs_every_unit_a_hit_and_counts_for_the_battle():
    play = fight(front(f"{GREY}\n{GUNS}", attacker="2", defender="R"))
    play.answer("nato", way="0h0r-stands")
    assert (play["Blue"].flipped, play["Grey"].flipped, play["Guns"].lost) == (True, True, True)
    assert won(play) == [0, 1]


def test_a_deliberate_defense_takes_one_hit_for_the_stack_instead():
    play = fight(front(GREY, defender="1R"), "ac", "dd")
    assert [state(play, name) for name in ("Blue", "Grey")] == [(True, 0, "1010")] * 2


def test_a_lone_support_unit_is_eliminated_but_an_hq_retreats():
    play = front(GUNS, defender="R")
    play.set("Blue", hex="0505")
    play.set("V Corps HQ", hex="1010")
    settle(fight(play, target="Guns"))
    assert (play["Guns"].lost, play["V Corps HQ"].lost, play["V Corps HQ"].hex) == (True, False, "0910")


def test_hits_turned_into_a_retreat_still_lose_the_battle():
    play = fight(front(attacker="1", defender="2"))
    play.answer("nato", way="0h2r")
    play.answer("nato", route="0810")
    assert options_of(play, "wp") == ["1h0r", "0h0r-waives"]
    play.answer("wp", way="1h0r")
    assert options_of(play, "wp")[:2] == ["1010", "0910"]
    play.answer("wp", advance="0910")
    assert (state(play, "Blue"), state(play, "Red")) == ((False, 0, "0810"), (True, 0, "0910"))
    assert (won(play), play["Red"].hardened) == ([0, 1], True)


def test_waiving_the_advance_cancels_a_hit_but_not_for_battles_won():
    play = fight(front(attacker="1", defender="1"))
    play.answer("nato", way="0h1r")
    play.answer("nato", route="0910")
    play.answer("wp", way="0h0r-waives")
    assert (state(play, "Red"), won(play), play.question("wp")) == ((False, 0, "1110"), [0, 0], None)


def test_a_retreat_avoids_zones_of_control_and_pays_if_it_cannot():
    play = fight(front(defender="R"))
    play.answer("nato", way="0h1r")
    assert sorted(options_of(play, "nato")) == ["0910", "0911", "1011", "other"]

    play = fight(front("wp,West,ground,armor,0911,9,6,division", defender="R"), attackers=["Red"])
    play.answer("nato", way="0h1r")
    assert sorted(options_of(play, "nato"))[:4] == ["0910", "1009", "1011", "1111"]
    play.answer("nato", route="0910")
    assert state(play, "Blue") == (True, 0, "0910")
    assert won(settle(play)) == [0, 1]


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
    assert state(play, "Blue") == (True, after, "0910")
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
    assert (state(play, "Red"), play.question("wp")) == ((True, 1, "1210"), None)


def test_a_unit_that_retreated_into_a_hex_adds_nothing_to_its_defense():
    play = front("nato,Rear,ground,armor,0911,2,1,brigade\nwp,Pink,ground,armor,0912,4,2,regiment", defender="R")
    fight(play, attackers=["Red"]).answer("nato", way="0h1r")
    play.answer("nato", route="other")
    play.answer("nato", hex1="0911")
    play.answer("wp", advance="stay")
    assert "4 against 2" in engage(play, target="Rear").last()


def test_battle_hardened_gives_a_shift_or_cancels_a_hit_but_is_not_won_back():
    play = front(attacker="1", defender="2")
    play.set("Red", hardened=True)
    fight(play)
    assert "+1 battle-hardened: column 4-1" in play.last()
    play.answer("nato", way="2h0r")
    play.answer("wp", way="0h0r-forfeits")
    assert (won(play), play["Red"].hardened, play["Red"].flipped) == ([0, 1], False, False)


def test_battle_hardened_is_lost_when_the_stack_changes():
    for moving, keeps in ((["Blue", "Grey"], True), (["Blue"], False)):
        play = front(GREY, phase="reaction-3")
        for name in ("Blue", "Grey"):
            play.set(name, hardened=True)
        play.do("nato", "move-ground", units=moving, hex="0909")
        assert (play["Blue"].hardened, play["Grey"].hardened) == (keeps, keeps)


def test_the_winner_of_more_battles_takes_the_initiative_and_a_tie_leaves_it():
    play = settle(fight(front(attacker="1")))
    assert play.go_to("assignment").view().one(Turn).initiative == "nato"
    assert won(play) == [0, 0]
    assert play.go_to("assignment", 3).view().one(Turn).initiative == "nato"


def test_a_withdrawal_costs_the_attacker_nothing_and_it_must_follow():
    play = front()
    play.do("wp", "ground-attack", target="Blue")
    play.answer("wp", stack1="da")
    play.answer("nato", dice=[5], stack1="withdraw")
    play.answer("nato", route="0810")
    assert "stay" not in options_of(play, "wp")
    play.answer("wp", advance="1010")
    assert (play["Blue"].hex, play["Red"].hex, supply(play, "wp"), won(play)) == ("0810", "1010", 500, [0, 0])
    assert "Deliberate" not in play.log("nato")


@pytest.mark.parametrize(("way", "roll", "flipped"), [("withdraw", 2, False), ("screen", 6, True)])
def test_after_a_failed_withdrawal_both_choose_again(way, roll, flipped):
    play = front(GREY)
    play.do("wp", "ground-attack", target="Blue")
    play.answer("wp")
    play.answer("nato", dice=[roll], stack1=way)
    assert options_of(play, "nato") == ["ac", "hd", "dd", "more"]
    assert play.question("wp")
    assert play["Blue"].flipped == flipped


def test_an_opposed_landing():
    play = front(attacker="1", defender="1")
    play.set("Red", landing="escorted")
    fight(play)
    assert "+3 naval escort" in play.last()
    assert "The attacker: 2 hits" in play.last()
    assert play.question("nato").title == "Move Blue 1 hex"
    settle(play)
    assert (play["Blue"].flipped, play["Red"].hits) == (True, 1)


def test_a_repulse_drives_the_defender_back_once_a_move():
    play = front(phase="initiative-1")
    play.set("Blue", strength=2, hits=1)
    play.do("wp", "repulse", dice=[5], target="Blue")
    assert "15 against 2" in play.last()
    play.answer("nato", route="0910")
    play.do("wp", "move-ground", units=["Red"], hex="1010")
    with pytest.raises(Refusal, match="already"):
        play.do("wp", "repulse", target="Blue")


def test_a_failed_repulse_ends_the_move():
    play = front(phase="initiative-1")
    play.set("Blue", strength=2)
    play.do("wp", "repulse", dice=[6], target="Blue")
    with pytest.raises(Refusal, match="moved in this turn"):
        play.do("wp", "move-ground", units=["Red"], hex="1111")


RESULTS = st.tuples(st.integers(0, 12), st.sampled_from(["", "R"])).map(lambda each: f"{each[0]}{each[1]}")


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


def test_an_hq_that_leaves_does_not_break_up_a_stack():
    play = front(phase="reaction-3")
    play.set("V Corps HQ", hex="1010", hardened=True)
    play.set("Blue", hardened=True)
    play.do("nato", "move-ground", units=["V Corps HQ"], hex="0909")
    assert (play["Blue"].hardened, play["V Corps HQ"].hardened) == (True, False)


def test_battles_on_cardboard_and_corrections_decide_the_initiative():
    play = front(track_ground=False)
    play.do("wp", "record-battle", winner="nato")
    assert play.go_to("assignment").view().one(Turn).initiative == "nato"
    play.do("nato", "correct-tracks", wp=2, released=["wp"])
    assert "WP battles won: 2; Nuclear release: WP" in play.last("table")
    assert play.go_to("assignment", 3).view().one(Turn).initiative == "wp"


@pytest.mark.parametrize(("side", "name"), [("wp", "Red"), ("nato", "Blue")])
def test_a_combat_ends_cleanly_if_a_side_is_taken_out_of_play_after_the_roll(side, name):
    play = fight(front(attacker="1R", defender="1R"))
    play.do(side, "remove-unit", unit=name)
    assert [battle.stage for battle in settle(play).view().all(Battle)] == ["over"]


WEST = "wp,West,ground,armor,0911,9,6,division"


def test_a_defender_with_no_hex_to_withdraw_to_fights():
    play = front(WEST)
    play.do("wp", "ground-attack", target="Blue", attackers=["Red"])
    play.answer("wp")
    assert "withdraw" not in options_of(play, "nato")
    play.answer("nato", stack1="more")
    play.answer("nato", dice=[1], stack1="withdraw")
    play.answer("nato", route="other")
    play.answer("nato", trapped=True)
    assert (play["Blue"].lost, options_of(play, "nato")) == (False, ["ac", "hd", "dd", "more"])
    assert "15 against 6" in settle(play).log()


def test_the_stack_that_retreats_through_a_zone_of_control_takes_its_hit():
    play = front("wp,Pink,ground,armor,1111,4,2,regiment,3 Army", attacker="R")
    fight(play, ["ac", "ac"], attackers=["Red", "Pink"]).answer("wp", way="0h1r")
    play.answer("wp", route="1210")
    play.answer("wp", route="other")
    play.answer("wp", hex1="1211", hits=1)
    assert (play["Red"].flipped, play["Pink"].flipped, play.question("wp")) == (False, True, None)


def test_a_repulse_is_no_combat_so_its_hit_does_not_flip():
    play = front(WEST, phase="initiative-1")
    play.set("Blue", strength=2)
    play.do("wp", "repulse", dice=[1], target="Blue", units=["Red"])
    play.answer("nato", route="0910")
    assert state(play, "Blue") == (False, 1, "0910")


def test_a_repulse_asks_for_a_strength_that_was_never_entered():
    play = front(phase="initiative-1")
    play.set("Blue", strength=None)
    play.do("wp", "repulse", target="Blue")
    play.answer("nato", strength=5)
    assert "no repulse is possible" in play.last()


def test_a_unit_that_stands_aside_gives_no_shift_for_being_battle_hardened():
    play = front("nato,Two,ground,armor,1010,9,6,division\nnato,Three,ground,armor,1010,9,6,division")
    play.set("Blue", hardened=True)
    engage(play).answer("nato", units=["Two", "Three"])
    assert "15 against 18 is 1-1: column 1-1" in play.last()


def test_in_a_blind_game_the_whole_hex_defends():
    assert "15 against 10" in engage(front(GREY, mode="blind"), also=[]).last()


def test_a_combat_ends_cleanly_if_the_attacker_is_lost_while_a_real_die_is_awaited():
    play = engage(front())
    play.run(lambda t: t.change(t.one(Habits, "wp"), real_dice=True))
    play.answer("wp")
    play.do("wp", "remove-unit", unit="Red")
    assert not play.question("wp")
    assert "ends without a roll" in play.last()
