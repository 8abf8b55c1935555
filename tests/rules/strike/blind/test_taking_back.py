"""An undo neither scouts nor tells its asker what the enemy has found."""

import pytest

from tests.support.blind import begun
from tests.support.ghosts import picture
from tests.support.play import Play

HEAD = "side,name,type,role,hex,base,aa,capacity\n"


def watch_from(play, hex, die):
    """NATO's Sentry is put in a hex, and the WP lets it try from there."""
    play.do("nato", "place", unit="Sentry", hex=hex)
    play.do("nato", "agree-to-placement")
    play.answer("wp", agree="yes", dice=[die])


def blind(units):
    return begun(Play("red-strike", HEAD + units, mode="blind", track_sequence=False))


def test_an_undo_does_not_tell_its_asker_that_it_has_been_detected():
    pictures = []
    for die in (1, 10):
        play = blind("nato,Sentry,ewda,,3030\nwp,Kirov,surface,,1010,,,4")
        play.do("wp", "set-hits", unit="Kirov", hits=1)
        watch_from(play, "1015", die)
        play.do("wp", "undo")
        assert (play["Kirov"].hits, play.knows("nato", "Kirov")) == (0, die == 1)
        pictures.append(picture(play.view("wp")))
    assert pictures[0] == pictures[1]


def test_a_refused_undo_does_not_tell_the_other_side_of_its_near_miss():
    play = blind("nato,Frigate,surface,,1011\nwp,Victor,submarine,,2020")
    play.do("wp", "place", unit="Victor", hex="1010", dice=[10])
    play.do("nato", "move-path", path="1010", dice=[10], anyway=True)
    play.do("wp", "undo")
    play.answer("wp", ask="yes")
    play.answer("nato", agree="yes")
    assert "depends" not in play.log("nato")


def test_a_secret_later_detection_looks_like_a_plain_no():
    logs = []
    for die, answer in ((1, "yes"), (10, "no")):
        play = blind("nato,Sentry,ewda,,3030\nwp,Kirov,surface,,0505,,,4")
        play.do("wp", "place", unit="Kirov", hex="1010")
        watch_from(play, "1015", die)
        play.do("wp", "undo")
        play.answer("wp", ask="yes")
        play.answer("nato", agree=answer)
        logs.append(play.last("wp"))
    assert logs == ["The action stands."] * 2


def test_agreeing_to_an_undo_does_not_tell_a_side_that_it_was_detected():
    logs = []
    for die in (1, 10):
        play = blind("nato,Sentry,ewda,,3030\nwp,Kirov,surface,,1010,,,4")
        watch_from(play, "1015", die)
        play.do("nato", "undo")
        play.answer("nato", ask="yes")
        play.do("wp", "set-hits", unit="Kirov", hits=1)
        play.answer("wp", agree="yes")
        logs.append(play.log("wp"))
    assert logs[0] == logs[1]


def test_an_aircraft_that_is_put_back_on_the_ground_is_no_longer_seen():
    play = blind("nato,Sentry,ewda,,3030\nwp,Field,base,,1010,,,4\nwp,Flanker,air,fighter,,Field,5,3")
    play.do("wp", "place-cap", unit="Flanker", hex="1012", anyway=True)
    watch_from(play, "1015", 1)
    assert play.knows("nato", "Flanker")
    play.do("wp", "undo")
    assert not play["Flanker"].marker and not play.knows("nato", "Flanker")


@pytest.mark.parametrize("hidden_hqs", [True, False])
def test_at_a_table_a_placement_that_could_find_an_hq_is_not_taken_back_freely(hidden_hqs):
    play = Play("red-strike", HEAD + "nato,Brigade,ground,,2020\nwp,Army,ground,hq,1010", hidden_hqs=hidden_hqs)
    play.do("nato", "place", unit="Brigade", hex="1515")
    play.do("nato", "undo")
    assert bool(play.question("wp")) == hidden_hqs


def test_one_side_cannot_end_the_game_early_and_so_lift_the_fog():
    play = Play("red-strike")
    play.do("nato", "set-options", last_turn=1)
    assert play.question("wp") and play.view().option("last_turn") == 15
