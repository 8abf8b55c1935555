"""Amend and Undo in Red Strike, and what a player with real dice is asked."""

import pytest

from referee.engine.errors import Refusal
from referee.engine.state.questions import Deed
from referee.rules.red_strike.battlefield.battles import Battle
from referee.rules.strike.counters.units import Marker
from tests.support.air import MISS, AirWar
from tests.support.fleets import position
from tests.support.ground import front, one_result, settle
from tests.support.play import Play


def deed_of(play, side, action):
    return next(each.id for each in play.view(side).newest_first(Deed) if each.action == action and not each.undone)


def labels(play, side):
    return [field.label for field in play.question(side).fields]


def type_dice(play, side, *faces):
    play.answer(side, **{field.name: face for field, face in zip(play.question(side).fields, faces, strict=True)})


def on_real_dice(play):
    for side in ("nato", "wp"):
        play.do(side, "set-dice", use="real")
    return play


def test_everyone_keeps_their_own_die_when_the_order_of_fire_is_amended():
    """Fencer's B 7 with its own 1 is box 6, for 2 hits on the practice track. NATO's 9 would miss."""
    war = on_real_dice(AirWar("nato Tanks ground hex=1018"))
    war.launch("Fencer", seen=True)
    war.do("wp", "strike", target="Tanks")
    type_dice(war, "nato", 10, 9)
    type_dice(war, "wp", 1)
    assert war["Tanks"].hits == 2
    war.do("wp", "amend", late=True, dice=[])
    assert not war.question("umpire")
    assert (war["Tanks"].hits, war["Fencer"].hits) == (2, 0)


def test_prompts_name_the_unit_the_target_and_the_number_and_the_owner_rolls_ecm():
    """The US HQ has AA 3 and −2 for close air defense, so it needs 5 [15.7.4]. Fencer's ECM is 6 [15.7.3]."""
    war = on_real_dice(AirWar())
    war.launch("Fencer", seen=True)
    war.do("wp", "strike", target="HQ")
    (guns,) = labels(war, "nato")
    assert all(words in guns for words in ("HQ", "Fencer", "needs 5 or less"))
    type_dice(war, "nato", 5)
    (ecm,) = labels(war, "wp")
    assert all(words in ecm for words in ("ECM", "HQ", "Fencer", "5 or less"))
    type_dice(war, "wp", 1)
    (bombs,) = labels(war, "wp")
    assert all(words in bombs for words in ("Fencer", "HQ", "needs 7 or less"))


def test_a_detection_prompt_names_the_detector_the_marker_and_the_number():
    war = on_real_dice(AirWar("nato Sentry ewda hex=1014"))
    war.launch("Fencer", at="1016")
    war.do("nato", "detect", detectors=["Sentry"])
    (label,) = labels(war, "nato")
    assert all(words in label for words in ("Sentry", "Air A", "or less"))


def fought_with_cas():
    """Fencer scores 2: a CAS marker and a hit. The CRT then makes Tanks retreat, and Guards advances."""
    war = AirWar("nato Tanks ground aa=0", box=one_result(defender="R")).go_to("combat-1")
    war.do("wp", "ground-attack", target="Tanks")
    for side in ("wp", "nato"):
        war.answer(side, stack1="ac")
    war.launch("Fencer", seen=True)
    war.do("wp", "strike", dice=[MISS, 1])
    war.do("wp", "land")
    war.answer("wp", dice=[5])
    return settle(war)


def test_a_combat_is_amended_and_the_cas_that_it_used_is_not():
    war = fought_with_cas()
    assert (war["Tanks"].hits, war["Guards"].hex) == (1, "1020")
    with pytest.raises(Refusal, match="depends on it"):
        war.do("wp", "amend", deed=deed_of(war, "wp", "strike"), drm=1)
    assert war.fields("wp", "amend")["deed"].default == deed_of(war, "wp", "ground-attack")
    war.do("wp", "amend", drm=1)
    war.answer("nato", agree="yes", dice=[])
    assert "rolled 5, +3 CAS, +1 other = 9" in war.last("wp")
    assert (war["Tanks"].hits, war["Guards"].hex) == (1, "1020")


def fought_in_woods():
    play = front()
    play.do("wp", "ground-attack", target="Blue")
    play.answer("wp", stack1="ac")
    play.answer("nato", stack1="more")
    play.answer("nato", stack1="ac", terrain="woods")
    play.answer("wp", dice=[5])
    return play


@pytest.mark.parametrize(("asker", "asked"), [("wp", "nato"), ("nato", "wp")])
def test_either_side_may_have_the_defenders_woods_amended_to_mountain(asker, asked):
    """15 against 6 is 3-1, and the practice mountain's three shifts make it 1-2."""
    play = fought_in_woods()
    play.do(asker, "amend", terrain="mountain")
    play.answer(asked, agree="yes", dice=[])
    assert [battle.terrain for battle in play.view().all(Battle)] == ["mountain"]
    assert "column 1-2" in play.last("nato") and "woods" not in play.last("nato")


def test_undoing_an_amended_naval_attack_names_the_whole_attack():
    play = position("nato Alder surface 1010 b=3 capacity=4", "wp Flint surface 1011 capacity=4", seen=["Flint"])
    play.do("nato", "naval-attack", dice=[4])
    play.do("nato", "amend", drm=-1, dice=[])
    assert play["Flint"].hits == 1
    play.do("nato", "undo")
    question = play.question("wp")
    assert "Alder" in question.help and "Flint takes 1 hit" in question.help
    assert "amend" not in question.title
    play.answer("wp", agree="yes")
    assert (play["Flint"].hits, play["Alder"].attacked_in) == (0, 0)


@pytest.mark.parametrize("side", ["wp", "umpire"])
def test_undo_names_its_action_and_its_units(side):
    play = Play("red-strike-practice").go_to("initiative-1")
    play.do("wp", "launch", strike=["Fencer 1"])
    play.do("nato", "set-hits", unit="Eagle 1", hits=1)
    named = dict(play.fields(side, "undo")["deed"].choices)
    assert any("Launch a mission" in label and "Fencer 1" in label for label in named.values())


def test_a_failed_reconnaissance_is_not_amended_into_a_success_alone():
    war = AirWar("nato Radar adn hex=1012")
    war.do("wp", "recon", target="Home", each_turn=3, dice=[3, 1])
    war.do("wp", "amend", network="out", dice=[])
    assert war.question("nato")


def test_undoing_a_strike_takes_back_the_hits_on_parked_aircraft():
    war = AirWar()
    war.launch("Fencer")
    war.do("wp", "strike", target="Spare", dice=[5, MISS])
    assert war["Jaguar"].hits == 1
    war.do("umpire", "undo")
    assert (war["Spare"].hits, war["Jaguar"].hits, war.view().get(Marker, war["Fencer"].marker).hex) == (0, 0, "1030")


def test_an_undo_says_which_counter_to_turn_back():
    play = front()
    play.do("umpire", "correct-anything", kind="unit", thing="Blue", **{"set:flipped": True})
    play.do("umpire", "undo")
    assert "remove “reduced” from Blue" in play.last("nato")


def test_an_amended_interception_asks_for_nothing_twice_on_the_board_and_either_side_may_ask():
    war = AirWar()
    war.launch("Fencer", seen=True)
    war.set("Fencer", intercepted=False)
    war.intercept("nato", "Eagle")
    assert war.fields("wp", "amend")
    war.do("nato", "amend", e3a=True, dice=[])
    assert [line.text for line in war.view("nato").log[-1].lines if line.style == "board"] == []
