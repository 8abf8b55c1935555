import pytest

from referee.engine.errors import Refusal
from tests.support.play import Play, fox_found
from tests.support.served import Served


@pytest.fixture
def play(toy):
    return fox_found(toy)


def test_a_secret_action_is_taken_back_freely_and_unseen(play):
    seq = play.view("blue").seq
    for hex in ("0606", "0707"):
        play.do("red", "sneak", unit="Stoat", hex=hex)
    play.do("red", "undo")
    assert play["Stoat"].hex == "0606"
    play.do("red", "undo")
    assert play["Stoat"].hex == "0506"
    assert play.view("blue").seq == seq
    assert play.fields("red", "undo") is None


@pytest.mark.parametrize(("answer", "hits"), [("yes", 0), ("no", 2)])
def test_a_roll_needs_consent_and_stays_in_the_log(play, answer, hits):
    play.do("blue", "shoot", dice=[6])
    play.do("blue", "undo")
    assert play["Fox"].hits == 2
    with pytest.raises(Refusal, match="asked already"):
        play.do("blue", "undo")
    play.answer("red", agree=answer)
    assert play["Fox"].hits == hits
    assert "Fox takes 2" in play.log("red")
    assert "asks to take back" in play.log("table")


def test_consent_depends_on_the_kind_of_action_and_not_on_what_it_found(play):
    play.do("blue", "seek", hex="0909")
    play.do("blue", "undo")
    assert play.question("red")


def test_an_undone_roll_gets_fresh_dice(play):
    rolls = set()
    for _ in range(8):
        play.do("blue", "shoot")
        rolls.add(play.last("blue").split(".")[0])
        play.do("umpire", "undo")
    assert len(rolls) > 1
    assert play["Fox"].hits == 0


def test_undo_is_refused_once_a_later_action_depends_on_it(toy):
    play = Play(*toy)
    play.do("red", "sneak", unit="Fox", hex="0707")
    play.do("blue", "seek", hex="0707")
    with pytest.raises(Refusal, match=r"a later action \(“Blue searches 0707\.”\) depends on it"):
        play.do("red", "undo")


def test_undoing_an_open_dialogue_withdraws_its_questions(play):
    play.do("blue", "duel")
    play.do("umpire", "undo")
    assert not play.question("umpire")


def test_amending_keeps_the_dice_and_shows_both_outcomes(play):
    play.do("blue", "shoot", dice=[4])
    play.do("blue", "amend", drm=2, dice=[])
    assert play["Fox"].hits == 2
    assert "Before: Fox takes 1." in play.last("red")
    assert play.last("red").endswith("Fox takes 2.\nTo put things right, leave Fox with 2 hits in all.")
    play.do("blue", "amend", drm=0, dice=[])
    assert play["Fox"].hits == 1


def test_only_modifiers_can_be_amended(play):
    play.do("blue", "shoot", dice=[4])
    assert list(play.fields("blue", "amend")) == ["deed", "drm"]
    with pytest.raises(Refusal, match="Nothing is different"):
        play.do("blue", "amend", drm=0)


def test_done_waits_for_ones_own_question_about_an_undo(toy):
    play = fox_found(toy, mode="blind")
    play.do("blue", "undo")
    assert (play.fields("blue", "next-phase"), bool(play.fields("red", "next-phase"))) == (None, True)


def test_at_a_table_a_unit_that_is_no_longer_found_is_concealed_and_not_taken_off(toy):
    play = fox_found(toy)
    play.do("umpire", "undo")
    assert play.last("blue").endswith("conceal Fox again.")


def test_what_was_taken_back_is_struck_out_for_all_who_heard_it(tmp_path, toy):
    game = Served(tmp_path, *toy)
    game.do("blue", "seek", hex="0909")
    game.do("blue", "seek", hex="0505")
    game.do("umpire", "undo")
    for seat, path in (("blue", "/play"), ("red", "/play/log")):
        page = game.request(seat, path).text
        assert "<s>Blue searches 0505.</s>" in page and "<s>Blue searches 0909." not in page
