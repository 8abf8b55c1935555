"""What a player could learn, gain or lose by undoing, amending, asking and waiting."""

import re

import pytest

from referee.engine.actions import debrief, position
from referee.engine.errors import Refusal
from referee.store import overview, transfer
from tests.support.play import Play, fox_found
from tests.support.served import Served


def test_an_amendment_that_is_amended_while_it_waits_counts_once(toy):
    play = fox_found(toy, practice=False)
    play.do("blue", "shoot", dice=[4])
    play.answer("blue", **{"cell:4": 1, "cell:6": 2})
    play.do("blue", "amend", drm=1, dice=[])
    assert play.question("blue")
    play.do("blue", "amend", drm=2, dice=[])
    assert (play["Fox"].hits, play.question("blue")) == (2, None)
    assert "Before: Fox takes 1." in play.last("red")


def test_a_miss_cannot_be_amended_once_its_target_has_gone(toy):
    play = fox_found(toy)
    play.do("blue", "shoot", dice=[3])
    play.do("red", "sneak", unit="Fox", hex="0707")
    with pytest.raises(Refusal, match="a later action depends on it"):
        play.do("blue", "amend", drm=3)


def test_a_result_of_an_earlier_phase_cannot_be_amended(toy):
    play = fox_found(toy)
    play.do("blue", "shoot", dice=[3])
    assert play.fields("blue", "amend")
    assert not play.go_to("night").fields("blue", "amend")


def test_no_undo_is_free_once_its_phase_has_ended(toy):
    play = Play(*toy)
    play.do("red", "sneak", unit="Fox", hex="0707")
    play.go_to("night").do("red", "undo")
    assert play["Fox"].hex == "0707"
    play.answer("blue", agree="yes")
    assert play["Fox"].hex == "0505"


def test_a_roll_seen_in_a_chart_question_cannot_be_left_for_a_better_one(toy):
    play = fox_found(toy, practice=False)
    play.do("blue", "shoot", dice=[2])
    with pytest.raises(Refusal, match="Answer “Damage: row hits” first"):
        play.do("blue", "shoot")
    play.do("blue", "undo")
    assert "has seen its roll" in play.question("red").help


def test_the_warning_before_an_undo_stays_with_the_action_it_was_about(toy):
    play = fox_found(toy, mode="blind")
    play.do("blue", "undo")
    play.do("blue", "sneak", unit="Wren", hex="0303")
    play.answer("blue", ask="yes")
    play.answer("red", agree="yes")
    assert (play["Wren"].hex, play["Fox"].found) == ("0303", False)


def test_the_warning_lapses_if_the_umpire_takes_the_action_back_first(toy):
    play = fox_found(toy, mode="blind")
    play.do("blue", "undo")
    play.do("umpire", "undo")
    assert not play.question("umpire")
    assert "withdrawn" in play.last("blue")
    assert "asks" not in play.log("red")


@pytest.mark.parametrize("action", ["propose-debrief", "save-position"])
def test_a_proposal_cannot_be_kept_and_accepted_in_a_later_phase(toy, action):
    play = Play(*toy)
    play.do("blue", action)
    for seat in ("red", "blue", "umpire"):
        with pytest.raises(Refusal, match="cannot end yet"):
            play.do(seat, "next-phase")
    play.do("blue", "withdraw-request")
    assert not play.go_to("night").question("red")
    assert not debrief.is_open(play.view()) and not play.view().all(position.SavedPosition)


def test_in_a_blind_game_no_side_changes_an_option_alone_and_only_what_was_shown_is_agreed(toy):
    play = Play(*toy, mode="blind")
    play.do("blue", "set-options", track_sequence=False)
    assert play.view().option("track_sequence")
    other = next(grid for grid, _ in play.state.game.options["grid"].choices if grid != play.view().option("grid"))
    play.do("umpire", "set-options", grid=other)
    play.answer("red", agree="yes")
    assert (play.view().option("track_sequence"), play.view().option("grid")) == (False, other)


def test_the_other_side_is_told_who_types_in_dice(toy):
    play = Play(*toy)
    play.do("blue", "set-dice", use="real")
    assert play.last("red") == "Blue rolls real dice."


def test_a_saved_position_does_not_carry_a_lifted_fog(toy):
    play = Play(*toy)
    play.do("umpire", "propose-debrief")
    play.do("umpire", "save-position")
    (saved,) = play.view().all(position.SavedPosition)
    assert "scout" in saved.things and debrief.Truce.kind not in saved.things


@pytest.mark.parametrize("seat", ["red", "umpire"])
def test_an_undo_page_names_its_action_and_takes_back_no_other(tmp_path, toy, seat):
    game = Served(tmp_path, *toy)
    game.do("red", "sneak", unit="Fox", hex="0606")
    page = game.request(seat, "/play/do/undo").text
    assert "Sneak<small>Fox and 0606" in page
    form = {"shown": "one:deed", "deed": re.search(r'name="deed" value="(\w+)" checked', page)[1]}
    game.do("red", "sneak", unit="Stoat", hex="0707")
    for _ in range(2):
        game.request(seat, "/play/do/undo", "POST", data=form | {"seq": game.view(seat).seq})
        assert {unit["hex"] for unit in game.request("red", "/api/view").json["units"]} == {"0505", "0707"}


def test_a_restore_acts_once_and_keeps_the_backups_up_to_its_turn(tmp_path, toy):
    game = Served(tmp_path, *toy)
    for _ in range(3):
        game.go_to("night").go_to("day")
    restored = transfer.restore(game.store, game.id, 3)
    assert list(overview.turn_starts(game.store.database, restored)) == [2, 3]
    with pytest.raises(Refusal, match="restored already"):
        transfer.restore(game.store, game.id, 3)
    assert len(game.store.games()) == 2
