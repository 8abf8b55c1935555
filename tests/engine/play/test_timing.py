"""One timetable says who may do what and when, to the menus and to the check alike."""

from dataclasses import replace

import pytest

from referee.engine.errors import Refusal
from referee.engine.play import timing
from referee.engine.running import offers
from referee.engine.timetable import Prerequisite, Row, at_any_time, during
from tests.support import toy as title
from tests.support.play import Play
from tests.support.served import Served


def _unhurt(world, side, values):
    scout = world.lookup(values.get("unit", ""))
    return f"{scout.name} is hurt." if scout and scout.hits else ""


def _timetable(*windows, **more):
    return (Row([title.sneak], windows, "Not at this hour.", "1", **more), *title.GAME.timetable[1:])


@pytest.fixture
def play(toy, monkeypatch):
    """Anyone may sneak by day if unhurt, and Red also by night."""
    by_day = during("day", needs=[Prerequisite(_unhurt, "2")])
    by_night = during("night", who=lambda world, side: side == "red")
    monkeypatch.setitem(title.GAME.timetable_rows, "sneak", _timetable(by_day, by_night)[0])
    return Play(*toy)


def test_an_action_outside_its_windows_is_questioned_and_the_override_is_announced(play):
    play.go_to("night")
    play.do("red", "sneak", unit="Fox", hex="0606")
    with pytest.raises(Refusal, match="Not at this hour") as caught:
        play.do("blue", "sneak", unit="Robin", hex="0202")
    assert caught.value.overridable
    play.do("blue", "sneak", unit="Robin", hex="0202", anyway=True)
    assert "Blue went ahead anyway: Not at this hour." in play.last("red")


def test_a_prerequisite_binds_only_its_own_window(play):
    play.set("Fox", hits=1)
    with pytest.raises(Refusal, match="Fox is hurt"):
        play.do("red", "sneak", unit="Fox", hex="0606")
    play.go_to("night").do("red", "sneak", unit="Fox", hex="0606")
    assert play["Fox"].hex == "0606"


def test_the_home_page_leaves_out_what_the_timetable_forbids(toy, monkeypatch):
    monkeypatch.setitem(title.GAME.timetable_rows, "sneak", _timetable(during(who=lambda _, side: side == "red"))[0])
    play = Play(*toy)
    assert [title.sneak in offers.usable(play.view(side), now=True) for side in ("blue", "red")] == [False, True]


def test_with_the_sequence_on_cardboard_only_the_prerequisites_are_checked(toy, monkeypatch):
    only_blue = during("night", who=lambda world, side: side == "blue", needs=[Prerequisite(_unhurt, "2")])
    monkeypatch.setitem(title.GAME.timetable_rows, "sneak", _timetable(only_blue)[0])
    play = Play(*toy, track_sequence=False)
    play.set("Fox", hits=1)
    found = [timing.objection(play.view("red"), "red", "sneak", {"unit": play[name].id}) for name in ("Stoat", "Fox")]
    assert found == [None, ("Fox is hurt.", "2")]


def test_a_secret_row_is_overridden_in_private_and_its_form_says_so_first(tmp_path, toy):
    game = Served(tmp_path, *toy)
    game.go_to("night")
    form = game.request("blue", "/play/do/sneak").text
    assert "Not now. Scouts rest at night." in form and "Do it anyway" in form
    assert "not now" in game.request("blue", "/play/more").text
    heard = game.view("red").seq
    game.post("blue", "sneak", {"unit": game.id_of("blue", "Robin"), "hex": "0202"}, anyway=True)
    assert (game.view("blue").lookup(game.id_of("blue", "Robin")).hex, game.view("red").seq) == ("0202", heard)


@pytest.mark.parametrize(
    ("timetable", "fault"),
    [
        (title.GAME.timetable[1:], "0 rows for sneak"),
        ((*title.GAME.timetable, at_any_time(title.sneak)), "2 rows for sneak"),
        (_timetable(during("dusk")), "stage dusk"),
    ],
)
def test_a_title_does_not_load_with_an_action_left_out_of_its_timetable(timetable, fault):
    with pytest.raises(ValueError, match=fault):
        replace(title.GAME, timetable=timetable)
