"""The list of what a side must change on its cardboard."""

import random

import pytest

from referee.engine.errors import Refusal
from referee.engine.play import board_list
from referee.importers.scenarios import shipped
from referee.rules import games
from referee.web.seat.api import board_data, view_data
from tests.support.bot import play_on
from tests.support.ground import FRONT, mapped
from tests.support.play import Play

STARTS = [(s.id, mode) for s in shipped().values() if s.practice for mode in games()[s.game].modes]


def applied(board, changes):
    board = dict(board)
    for change in changes:
        assert board.pop(change["unit"], (None,))[0] == change["from"], change
        if not change["gone"]:
            board[change["unit"]] = change["to"], change["hits"]
    return board


@pytest.mark.parametrize(("start", "mode"), STARTS)
def test_a_board_kept_from_the_list_alone_equals_the_view(start, mode):
    """A player reads the list now and then, and confirms it some moves later."""
    play, rng = Play(start, mode=mode), random.Random(3)
    boards, read, confirmations = {side: {} for side in play.view().sides}, {}, 0
    for _ in play_on(play, rng, 150):
        for side, board in boards.items():
            listed = board_data(play.view(side))
            kept = applied(board, listed["changes"])
            units = view_data(play.view(side))["units"]
            assert kept == {unit["id"]: (unit["hex"] or None, unit["hits"] or 0) for unit in units}
            if rng.random() < 0.2:
                read.setdefault(side, (listed["seq"], kept))
            if side in read and rng.random() < 0.3:
                seq, boards[side] = read.pop(side)
                play.do(side, "board-done", seq=seq)
                confirmations += 1
    assert confirmations > 3
    again = play.refolded()
    assert all(board_data(again.view(side)) == board_data(play.view(side)) for side in boards)


def lines(play, side):
    return [change.said_of(change.name) for change in board_list.changes(play.view(side))]


def confirm(play, side):
    play.do(side, "board-done", seq=play.view(side).seq)


@pytest.fixture
def play():
    play = mapped("", FRONT)
    assert "Place Blue in 1010." in lines(play, "wp")
    confirm(play, "nato")
    return play


def test_changes_are_net_and_in_hex_order(play):
    play.do("wp", "move-ground", units=["3 Army HQ"], hex="1510")
    play.do("wp", "place", unit="3 Army HQ", hex="1511")
    play.do("wp", "place", unit="Red", hex="1211")
    play.do("wp", "undo")
    play.do("nato", "set-hits", unit="Blue", hits=1)
    assert lines(play, "nato") == ["Blue in 1010: mark 1 hit in all.", "Move 3 Army HQ from 1410 to 1511."]
    play.do("wp", "remove-unit", unit="3 Army HQ")
    assert lines(play, "nato")[1] == "Lift 3 Army HQ from 1410."


def test_what_happens_after_the_list_was_read_stays_on_it(play):
    play.do("wp", "move-ground", units=["3 Army HQ"], hex="1510")
    seq = play.view("nato").seq
    play.do("wp", "place", unit="3 Army HQ", hex="1511")
    play.do("nato", "board-done", seq=seq)
    assert lines(play, "nato") == ["Move 3 Army HQ from 1510 to 1511."]
    confirm(play, "nato")
    play.do("nato", "board-done", seq=seq)
    assert lines(play, "nato") == []
    with pytest.raises(Refusal, match="has only got to"):
        play.do("nato", "board-done", seq=9999)


def test_a_confirmation_is_private_and_does_not_stand_in_the_way_of_an_undo(play):
    play.do("wp", "move-ground", units=["3 Army HQ"], hex="1510")
    heard = play.view("wp").seq
    confirm(play, "nato")
    assert play.view("wp").seq == heard
    play.do("wp", "undo")
    assert lines(play, "nato") == ["Move 3 Army HQ from 1510 to 1410."]


@pytest.mark.parametrize(
    ("start", "line"),
    [
        ("red-strike-practice", "Keep Convoy Cedar off the map, with Naval A in 0804: undetected."),
        ("baltic-practice", "Keep Alder off the map, with TF 5 in 2012."),
    ],
)
def test_a_hidden_counter_is_not_to_be_put_on_a_shared_board(start, line):
    assert line in lines(Play(start), "nato")
