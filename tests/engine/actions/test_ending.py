"""One side may declare a result, but the secrets wait for both."""

import pytest

from referee.engine.actions import debrief
from referee.engine.errors import Refusal
from referee.engine.play import holds
from referee.engine.play.turns import Turn
from referee.engine.state.questions import Question
from tests.support.play import Play, fox_found
from tests.support.served import Served


def state(play):
    return play.view().one(Turn).over, debrief.is_open(play.view("blue"))


@pytest.mark.parametrize(
    ("verdict", "expected"), [("open", (True, True)), ("keep", (True, False)), ("dispute", (False, False))]
)
def test_a_declared_result_waits_for_the_other_side(toy, verdict, expected):
    play = Play(*toy, mode="blind")
    play.do("blue", "claim")
    assert (state(play), play.view("table").one(Turn).result, play.question("blue")) == (
        (True, False),
        "Blue wins.",
        None,
    )
    play.answer("red", verdict=verdict)
    assert state(play) == expected


def test_no_route_opens_the_debrief_before_then(tmp_path, toy):
    game = Served(tmp_path, *toy, mode="blind")
    game.do("blue", "claim")
    assert game.request("blue", "/play/debrief").status_code == 403
    game.answer("red", verdict="open")
    assert "Stoat" in game.request("blue", "/play/debrief").text


def test_an_end_that_the_rules_bring_is_put_to_both_and_one_dispute_is_enough(toy):
    play = Play(*toy)
    play.do("blue", "nightfall")
    play.answer("red", verdict="open")
    assert state(play) == (True, False)
    play.answer("blue", verdict="dispute")
    play.do("blue", "nightfall")
    play.answer("red", verdict="dispute")
    assert (state(play), play.question("blue")) == ((False, False), None)
    assert play.go_to("night")


def test_play_is_closed_once_the_game_is_over_but_the_fog_can_still_be_lifted(toy):
    play = Play(*toy)
    play.do("blue", "claim")
    for action in ("sneak", "set-hits", "next-phase"):
        with pytest.raises(Refusal, match="The game is over"):
            play.do("red", action)
    play.answer("red", verdict="keep")
    play.do("red", "propose-debrief")
    play.answer("blue", agree="yes")
    assert state(play) == (True, True)


def test_conceding_opens_nothing_and_cannot_be_disputed(toy):
    play = Play(*toy, mode="blind")
    play.do("blue", "concede")
    assert (state(play), play.view().one(Turn).result) == ((True, False), "Blue concedes, and Red wins.")
    assert [value for value, _ in play.question("red").fields[0].choices] == ["open", "keep"]


@pytest.mark.parametrize(("agree", "expected"), [("yes", (True, True)), ("no", (False, False))])
def test_both_may_agree_to_end(toy, agree, expected):
    play = Play(*toy)
    play.do("blue", "propose-end")
    assert state(play) == (False, False)
    play.answer("red", agree=agree)
    assert state(play) == expected


def test_the_consent_names_what_is_unfinished_and_nothing_is_settled_after_it(toy):
    play = fox_found(toy)
    play.do("blue", "storm")
    play.do("blue", "propose-end")
    request = next(each for each in play.view("red").all(Question) if each.purpose == "request")
    assert "Still unfinished: the question “Cover?”" in request.help
    play.submit("red", request.id, agree="yes")
    assert play.question("umpire") is None


@pytest.mark.parametrize(("seat", "solo"), [("umpire", False), ("blue", True)])
def test_the_umpire_and_a_solo_player_need_no_consent(toy, seat, solo):
    play = Play(*toy, solo=solo)
    play.do(seat, "propose-end")
    assert state(play) == (True, True)


def test_a_proposal_to_end_goes_once_the_game_is_over(toy):
    play = Play(*toy)
    play.do("blue", "propose-end")
    play.do("blue", "concede")
    assert [each.title for each in play.view().all(Question)] == ["Do you accept the result?"]


def test_an_open_question_is_put_aside_while_the_game_is_over_and_comes_back_with_play(toy):
    play = fox_found(toy)
    play.do("blue", "storm")
    cover = play.question("red")
    play.do("blue", "claim")
    [verdict] = play.view("red").all(Question)
    assert "an action that was waiting for an answer" in verdict.help
    assert holds.waiting(play.view("blue")) == ["The debrief opens once the result is accepted."]
    with pytest.raises(Refusal):
        play.submit("red", cover.id, cover=1)
    play.answer("red", verdict="dispute")
    assert play.question("red").title == "Cover?"
