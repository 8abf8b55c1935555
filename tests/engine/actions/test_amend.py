"""Amending and undoing an action that paused, and in which the other side had a say."""

import pytest

from referee.engine.actions import undo
from referee.engine.errors import Refusal
from tests.support.play import fox_found
from tests.support.served import Served


def stormed(toy, die, cover=0, shot=None):
    """A charge scores its die and modifier, less the cover and 3. At 3 hits the defender runs."""
    play = fox_found(toy)
    play.do("blue", "storm")
    play.answer("red", cover=cover)
    if shot:
        play.do("blue", "shoot", dice=[shot])
    play.answer("blue", dice=[die])
    return play


def test_a_choice_made_before_the_dice_is_kept_and_needs_no_consent(toy):
    play = stormed(toy, 5, cover=1)
    play.do("blue", "amend", drm=1, dice=[])
    assert (play["Fox"].hits, play.question("umpire")) == (2, None)


def test_an_action_that_resumed_later_is_the_last_and_what_it_invited_stays(toy):
    play = stormed(toy, 4, shot=6)
    storm, shot = undo.candidates(play.view("blue"))[:2]
    assert (storm.title, shot.title, play["Fox"].hits) == ("Storm: Fox", "Shoot: Fox", 3)
    for action, fields in (("amend", {"drm": 1}), ("undo", {})):
        with pytest.raises(Refusal, match=r"“Shoot” cannot be taken back: “Storm” \(Fox\) depends on it"):
            play.do("blue", action, deed=shot.id, **fields)
    play.do("blue", "amend", drm=1, dice=[])
    assert play["Fox"].hits == 2 + 2
    play.do("umpire", "undo")
    assert play["Fox"].hits == 2


@pytest.mark.parametrize(("agree", "hits"), [("yes", 0), ("no", 1)])
def test_the_other_sides_answer_is_amended_only_with_its_consent(toy, agree, hits):
    play = stormed(toy, 5, cover=1)
    assert play.fields("blue", "amend")["cover"].default == 1
    play.do("blue", "amend", cover=2)
    assert (play["Fox"].hits, "Cover: 2" in play.question("red").help) == (1, True)
    play.answer("red", agree=agree, dice=[])
    assert play["Fox"].hits == hits


def test_either_side_can_ask_for_an_amendment(toy):
    play = stormed(toy, 5)
    play.do("red", "amend", cover=1)
    play.answer("blue", agree="yes", dice=[])
    assert play["Fox"].hits == 1
    assert "Red amends a result" in play.last("blue")
    assert play.fields("red", "undo") is None


def test_an_amendment_asks_before_it_takes_back_a_retreat_and_says_what_to_put_back(toy):
    play = stormed(toy, 6)
    play.answer("red", hex="0507")
    play.do("blue", "amend", cover=1)
    assert play["Fox"].hex == "0507"
    play.answer("red", agree="yes", dice=[])
    assert (play["Fox"].hex, play["Fox"].hits) == ("0505", 2)
    for side in ("blue", "red"):
        assert play.last(side).endswith("put Fox back in 0505 with 2 hits in all.")


def test_an_undo_after_an_amendment_says_that_the_whole_action_goes(toy):
    play = stormed(toy, 4)
    play.do("blue", "amend", drm=1, dice=[])
    play.do("blue", "undo")
    assert "Fox is stormed. Fox takes 2.” The whole action goes" in play.question("red").help
    play.answer("red", agree="yes")
    assert play.last("red").endswith("leave Fox with no hit markers.")


def test_a_secret_undo_tells_only_its_own_side_what_to_put_back(toy):
    play = fox_found(toy, mode="blind")
    play.do("red", "sneak", unit="Stoat", hex="0707")
    seq = play.view("blue").seq
    play.do("red", "undo")
    assert (play.last("red").endswith("put Stoat back in 0506."), play.view("blue").seq) == (True, seq)


def test_the_home_page_names_the_action_beside_undo(tmp_path, toy):
    game = Served(tmp_path, *toy)
    game.do("red", "sneak", unit="Fox", hex="0606")
    game.do("blue", "seek", hex="0909")
    assert "Sneak: Fox and 0606" in game.request("red", "/play").text
