"""Near misses, and the debrief's maps."""

import json

import pytest

from referee.engine.actions import replay
from referee.engine.state.facts import Record
from referee.web.seat.map_data import strays
from tests.support.air import AirWar
from tests.support.blind import painted
from tests.support.play import Play


def near_misses(play):
    play.do("umpire", "propose-debrief")
    records = [Record.from_stored(json.loads(each)) for each in play.records]
    return [miss.text for frame in replay.story(play.state.game, {}, records).frames for miss in frame.near_misses]


@pytest.fixture
def war(monkeypatch):
    monkeypatch.setattr("referee.engine.play.table.derive_roll", lambda secret, die, *_: die.sides)
    war = AirWar(mode="blind")
    for reaction in ("intercept", "anti-air"):
        war.do("nato", "set-order", reaction=reaction, answer="no")
    return war


def passes(play):
    return [miss for miss in near_misses(play) if "passed unseen" in miss]


def test_a_raid_that_is_tracked_until_it_lands_has_not_passed_unseen(war):
    war.launch("Fencer", seen=True)
    war.do("wp", "move-path", path="1016", stop=False)
    war.do("wp", "land")
    assert not war["Fencer"].marker
    assert passes(war) == []


def test_a_raid_that_is_found_later_in_its_move_passed_unseen_before_that(war):
    war.launch("Fencer")
    war.do("wp", "strike", target="HQ")
    assert war["Fencer"].detected
    assert passes(war) == ["Fencer passed unseen at 1021, by Tanks at 1020."]


def test_failed_rolls_at_a_segments_start_are_listed(monkeypatch):
    monkeypatch.setattr("referee.engine.play.table.derive_roll", lambda secret, die, *_: die.sides)
    units = "side,name,type,hex\nnato,Frigate,surface,1010\nwp,Victor,submarine,1011"
    misses = near_misses(Play("red-strike", units, mode="blind").go_to("initiative-1"))
    assert [miss.partition(" is not seen")[0] for miss in misses] == ["Frigate in 1010", "Victor in 1011"]


def test_the_maps_do_not_stretch_to_a_stray_hex():
    play, front = Play("red-strike"), ["0404", "1010", "1212", "3030"]
    assert strays(play.view(), front) == set()
    assert strays(play.view(), [*front, "9999", "B7"]) == {"9999"}
    assert strays(play.view(), ["1010", "9999"]) == {"9999"}
    painted(play, {})
    assert strays(play.view(), ["0101", "4040", "4141"]) == {"4141"}
