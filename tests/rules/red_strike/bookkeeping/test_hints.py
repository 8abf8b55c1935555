"""The hints never send a newcomer to Done while there is something better to do."""

from referee.engine.running import hints
from referee.importers.scenarios import shipped
from referee.rules.strike.counters import markers
from tests.support.computer import Passer, against_computer, play_out


def due(hunt):
    return [hint.id for hint in hints.due(hunt.view("nato"))]


def next_move(hunt):
    hunt.do("nato", "next-phase")
    play_out(hunt, Passer(hunt, "wp"), until=lambda: hints.is_own_move(hunt.view("nato")))


def a_hunt():
    return against_computer(shipped()["red-strike-hunt"], "wp", mode="blind")


def test_a_contact_is_pointed_out_in_each_move_until_it_is_attacked():
    hunt = a_hunt()
    hunt.run(lambda t: markers.reveal(t, [hunt["Raider Quartz"]], ""))
    hunt.do("nato", "fly-strike", target="Raider Quartz", strike=["Nimrod 1"], dice=[10])
    assert "contact" not in due(hunt)
    next_move(hunt)
    assert due(hunt)[0] == "contact"


def test_an_aircraft_that_is_home_is_offered_again_before_done():
    hunt = a_hunt()
    hunt.do("nato", "fly-search", unit="Nimrod 1", path="0307")
    assert "search-again" not in due(hunt)
    next_move(hunt)
    assert due(hunt).index("search-again") < due(hunt).index("done")


def test_a_search_that_has_struck_is_not_told_to_fly_itself_home():
    hunt = a_hunt()
    hunt.run(lambda t: markers.reveal(t, [hunt["Raider Quartz"]], ""))
    hunt.do("nato", "fly-search", unit="Nimrod 1", path="0314")
    hunt.do("nato", "strike", target="Raider Quartz", dice=[10])
    assert "(Nimrod 1) flies home when the segment ends" in hunt.log("nato")
