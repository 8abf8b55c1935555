"""A player against the computer is told what to do with the cardboard only once there is some."""

import re

import pytest

from referee.engine.play import board_list
from referee.importers.scenarios import shipped
from tests.support.computer import Computer, RandomPlayer, against_computer, play_out
from tests.support.play import Play

HUNT = "red-strike-hunt"
LAUNCH = "Put an undetected mission marker on the board"
CHORE = re.compile(r"^(Put|Mark|Remove|Flip|Invert|Lift|Place|Take|Cover|Show|Note) |: (lift|remove|put|take) ", re.M)


def searched(game):
    game.do("nato", "fly-search", unit="Nimrod 1", path="0307")
    return game.log("nato")


def test_with_no_board_a_launch_is_told_without_its_marker():
    log = searched(Play(shipped()[HUNT], mode="blind", computer="wp"))
    assert "launches" in log
    assert LAUNCH not in log


def test_the_chores_begin_when_the_board_is_set_up():
    game = Play(shipped()[HUNT], mode="blind", computer="wp")
    game.do("nato", board_list.board_done.id, seq=game.view("nato").seq)
    assert LAUNCH in searched(game)


def test_two_people_always_have_them():
    assert LAUNCH in searched(Play(shipped()[HUNT], mode="blind"))


def test_a_chore_that_is_also_news_is_told_as_news():
    game = Play(shipped()[HUNT], mode="blind", computer="wp")
    searched(game)
    game.do("nato", "next-phase")
    assert "(Nimrod 1) lands. [16.4]" in game.log("nato")


@pytest.mark.parametrize("start", [HUNT, "red-strike-practice", "gulf-strike-practice", "baltic-practice"])
def test_a_whole_game_with_no_board_has_no_chores(start):
    scenario = shipped()[start]
    side, computers = Play(scenario).view().sides
    game = against_computer(scenario, computers, mode="blind" if start != "baltic-practice" else "table")
    play_out(game, Computer(game, computers), RandomPlayer(game, side))
    assert [line for line in game.log(side).splitlines() if CHORE.search(line)] == []
