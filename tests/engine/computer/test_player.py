"""The computer's seat, with doctrines made up for the toy title."""

import pytest

from referee.engine.computer.doctrine import Doctrine, Order, Whim
from referee.engine.computer.player import check
from referee.engine.errors import Refusal
from referee.engine.play.turns import Turn
from tests.support import toy as title
from tests.support.computer import Computer, against_computer, troubles


@pytest.fixture
def red(toy, monkeypatch):
    """Starts a game in which the computer plays Red by these tactics."""

    def start(*tactics, lacks=(), **options):
        doctrine = Doctrine(tactics, (), lambda view: lacks, lambda world, side: 0)
        monkeypatch.setitem(vars(title.GAME), "hooks", (*title.GAME.hooks, doctrine))
        play = against_computer(toy[0], "red", toy[1], **options)
        return play, Computer(play, "red")

    return start


def moves(computer):
    while computer.move():
        pass
    return [each.action for each in computer.sent]


def search(mind):
    return (Order(title.seek, {"hex": hex}) for hex in ("0101", "0303"))


def test_it_gives_each_order_once_a_phase_even_over_a_restart_and_is_then_done(red):
    play, computer = red(search)
    computer.move()
    assert moves(Computer(play, "red")) == ["seek", "next-phase"]
    assert play.log("blue").count("searches") == 2 and play.view().one(Turn).ready == ("red",)


def test_it_overrides_no_rule_check(red):
    play, computer = red(lambda mind: [Order(title.sneak, {"unit": play["Fox"].id, "hex": "0606"})])
    play.go_to("night")
    assert moves(computer) == ["next-phase"] and play["Fox"].hex == "0505"


def test_it_waits_for_the_players_answer_and_gives_its_own(red):
    play, computer = red(lambda mind: [Order(title.duel)])
    assert len(moves(computer)) == 2 and not play.view().one(Turn).ready
    play.answer("blue", hand="paper")
    assert moves(computer)[-1] == "next-phase" and "paper against rock" in play.log("blue")


def test_it_consents_and_accepts_a_result(red):
    play, computer = red()
    play.do("blue", "seek", hex="0505")
    play.do("blue", "undo")
    moves(computer)
    assert not play["Fox"].found
    play.do("blue", "claim")
    moves(computer)
    assert "the debrief is open" in play.log("blue")


def test_the_player_reads_off_a_value_that_the_computer_would_have_to_make_up(red):
    play, computer = red(lambda mind: [Order(title.rest, {"unit": play["Fox"].id})])
    play.set("Fox", hits=3)
    assert moves(computer) == ["rest"]
    play.answer("blue", hours=2)
    assert play["Fox"].hits == 1


def test_a_tactic_that_fails_is_reported_without_its_secrets_and_the_rest_go_on(red):
    def broken(mind):
        raise KeyError("Fox")

    play, computer = red(broken, search)
    assert moves(computer) == ["seek", "seek", "next-phase"]
    assert len(troubles(play)) == 1 and "Fox" in troubles(play)[0]
    assert "a fault in Referee" in play.log("table") and "Fox" not in play.log("table")


def test_a_game_that_it_cannot_play_is_refused_with_what_is_missing(red):
    play, _ = red(lacks=["a map"], track_sequence=False)
    with pytest.raises(Refusal, match=r"cannot play Red here\. It needs a map and the sequence of play"):
        check(play.view("red"))


def test_a_whim_is_the_same_in_one_game_and_differs_between_games():
    picks = [Whim(b"%d" % seed).pick("abc", "flank") for seed in (1, 1, *range(2, 20))]
    assert picks[0] == picks[1] and set(picks) == set("abc")
