"""Questions, dice, charts and rule checks."""

from collections import Counter
from fractions import Fraction

import pytest

from referee.engine.dice import D10, derive_roll
from referee.engine.errors import Refusal
from referee.engine.play.odds import walk
from referee.engine.state.facts import Line
from referee.engine.state.questions import Waiting
from tests.support.play import Play, fox_found
from tests.support.toy import shot


def test_real_dice_are_asked_for_and_checked(toy):
    play = fox_found(toy)
    play.do("blue", "set-dice", use="real")
    play.do("blue", "shoot", dice=[])
    (die,) = play.question("blue").fields
    with pytest.raises(Refusal, match="A d6 cannot show 7"):
        play.answer("blue", **{die.name: 7})
    assert "takes" not in play.log("red")
    play.answer("blue", dice=[], **{die.name: 6})
    assert play["Fox"].hits == 2


def test_a_missing_cell_is_asked_for_once_and_the_die_stays(toy):
    play = fox_found(toy, practice=False)
    play.do("blue", "shoot", dice=[5])
    assert [(f.name, f.required) for f in play.question("blue").fields][:2] == [("cell:5", True), ("cell:2", False)]
    play.answer("blue", dice=[], **{"cell:5": 3, "cell:6": 4})
    assert "Blue entered Damage" in play.log("red")
    play.do("blue", "shoot", dice=[6])
    assert play["Fox"].hits == 7
    assert "practice" not in play.log()


def test_a_corrected_cell_changes_only_later_results(toy):
    play = fox_found(toy, practice=False)
    play.do("blue", "shoot", dice=[5])
    play.answer("blue", **{"cell:5": 3})
    play.do("red", "correct-cell", value=1)
    assert "Red entered Damage" in play.last("blue")
    play.do("blue", "shoot", dice=[5])
    assert play["Fox"].hits == 4


def test_the_owners_cell_overrides_the_book_and_practice_is_labelled(toy):
    play = fox_found(toy, box={("damage", "hits", "1"): 9})
    play.do("blue", "shoot", dice=[1])
    assert (play["Fox"].hits, "practice" in play.last("red")) == (9, False)
    play.do("blue", "shoot", dice=[4])
    assert "Damage: practice values" in play.last("red")


@pytest.mark.parametrize("order", [("blue", "red"), ("red", "blue")])
def test_sealed_choices_show_nothing_until_all_are_in(toy, order):
    play, hands, (first, last) = Play(*toy), {"blue": "rock", "red": "paper"}, order
    play.do("blue", "duel")
    before = {viewer: play.view(viewer).seq for viewer in (last, "table")}
    play.answer(first, hand=hands[first])
    assert {viewer: play.view(viewer).seq for viewer in before} == before
    play.answer(last, hand=hands[last])
    assert play.last("table") == "rock against paper"
    assert not play.view("table").all(Waiting)


def test_a_rule_check_can_be_overridden_and_that_is_logged(toy):
    play = Play(*toy).go_to("night")
    with pytest.raises(Refusal, match=r"Scouts rest at night. \[1\]") as caught:
        play.do("red", "sneak", unit="Fox", hex="0707")
    assert caught.value.overridable
    play.do("red", "sneak", unit="Fox", hex="0707", anyway=True)
    assert play["Fox"].hex == "0707"
    assert "went ahead anyway" in play.last("red")
    assert "anyway" not in play.log("blue")


def test_a_phase_ends_when_both_are_done_and_a_stale_tap_skips_none(toy):
    play = Play(*toy)
    play.do("blue", "next-phase", ending="1/day")
    play.do("red", "next-phase", ending="1/day")
    with pytest.raises(Refusal, match=r"ended already\. It is now: Night"):
        play.do("red", "next-phase", ending="1/day")


def test_a_phase_does_not_end_in_the_middle_of_a_public_dialogue(toy):
    play = Play(*toy)
    play.do("blue", "duel")
    play.answer("red", hand="rock")
    with pytest.raises(Refusal, match=r"cannot end yet\. Both are choosing"):
        play.do("red", "next-phase", anyway=True)


def test_odds_are_exact(toy):
    odds = walk(Play(*toy).view("blue"), lambda t: shot.run(t, 0)["hits"])
    assert dict(odds.outcomes) == {0: Fraction(1, 2), 1: Fraction(1, 3), 2: Fraction(1, 6)}
    assert odds.practice


def test_the_apps_dice_are_even():
    faces = Counter(derive_roll(b"secret", D10, "stream", n) for n in range(10_000))
    assert faces.keys() == set(range(1, 11))
    # Chi-squared with 9 degrees of freedom passes 27.9 once in a thousand.
    assert sum((seen - 1000) ** 2 / 1000 for seen in faces.values()) < 27.9


def test_a_line_with_no_audience_cannot_be_made():
    with pytest.raises(ValueError, match="audience"):
        Line((), "Who hears this?")


def test_a_queued_step_goes_on_with_those_of_its_things_that_are_still_in_the_game(toy):
    play = Play(*toy)
    fox, stoat = play["Fox"], play["Stoat"]
    play.run(lambda t: t.remove(fox))
    assert play.view().each(type(fox), [fox.id, stoat.id]) == [stoat]
    assert play.view().remaining(type(fox), [fox.id]) == []
    with pytest.raises(Refusal):
        play.view().each(type(fox), [fox.id])
