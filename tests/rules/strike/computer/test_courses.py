import pytest

from referee.engine.computer.doctrine import Mind, Whim
from referee.rules.strike.computer import courses, search_patterns
from referee.rules.strike.computer.search_patterns import Clue
from referee.rules.strike.counters.units import Marker
from tests.support.play import Play, on_map

CAPE = "area: 0101-2014\nsea: 0101-2014\nclear: 1001-1010"


@pytest.fixture(scope="module")
def view():
    sea = on_map("red-strike", CAPE)
    return Play(sea, "side,name,type,hex,capacity,ma\nnato,Tern,surface,0705,3,30", mode="blind").view("nato")


def start(view, seed=b""):
    return Mind(view, Whim(seed)), view.all(Marker)[0]


def test_a_course_rounds_the_land_and_stops_when_its_mp_are_spent(view):
    whole = courses.closing(*start(view), "1305", 99)
    assert whole.end == "1305"
    assert "1011" in whole.hexes
    assert courses.closing(*start(view), "1305", 4).hexes == whole.hexes[:4]


def test_no_course_leads_ashore(view):
    assert not courses.closing(*start(view), "1005", 99)


def test_a_course_gives_a_known_enemy_a_wide_berth(view):
    course = courses.closing(*start(view), "0714", 99, shun=["0710"])
    assert min(view.distance(hex, "0710") for hex in course.hexes) >= 3


def test_ships_keep_away_no_farther_than_they_need(view):
    assert view.distance(courses.keeping_away(*start(view), ["0805"], 30, 4).end, "0805") == 4
    assert not courses.keeping_away(*start(view), ["0110"], 30, 4)


def test_a_screen_stands_between_its_ward_and_the_threat(view):
    assert courses.screening(*start(view), "0304", "0314", 30).end == "0306"


def test_a_search_goes_where_the_clue_is_by_ways_that_differ(view):
    chances = search_patterns.likely_waters(view, [Clue("0311", 2, 9)])
    tracks = [search_patterns.pattern(*start(view, bytes([n])), chances, 1, 14) for n in range(4)]
    assert len({track.hexes for track in tracks}) > 1
    for track in tracks:
        assert track.mp <= 14
        assert set(track.hexes) <= courses.waters(view)
        assert any(view.distance(hex, "0311") <= 1 for hex in track.hexes)


def test_a_flight_keeps_the_mp_to_get_home(view):
    flight = Marker(side="nato", hex="1005")
    chances = search_patterns.likely_waters(view, [Clue("2014", 2, 9)])
    track = search_patterns.pattern(start(view)[0], flight, chances, 2, 16, home="1005")
    assert 0 < track.mp + view.distance(track.end, "1005") <= 16
