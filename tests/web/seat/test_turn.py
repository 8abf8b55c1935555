"""The page of the whole turn, and the reasons on a unit's page that lead to it."""

import html
import re

import pytest

from tests.support.served import Served


def entry(page, phase):
    return re.search(rf'<li id="phase-{phase}".*?</li>', page, re.S)[0]


@pytest.mark.parametrize("start", ["red-strike-practice", "gulf-strike-practice", "baltic-practice"])
def test_every_phase_is_listed_in_order_for_any_seat(tmp_path, start):
    game = Served(tmp_path, start)
    view = game.view("umpire")
    for seat in (*view.sides, "umpire", "table"):
        page = game.request(seat, "/play/turn").text
        assert re.findall(r'<li id="phase-([^"]+)"', page) == [each.id for each in view.game.phases]
        assert page.count('aria-current="step"') == 1
    assert 'href="/play/turn"' in game.request(view.sides[0], "/play").text


def test_it_says_who_acts_what_this_side_may_do_and_the_last_turn(tmp_path):
    page = Served(tmp_path, last_turn=4).request("nato", "/play/turn").text
    assert "Game turn 1 of 4" in page
    assert "Move ground units" not in entry(page, "initiative-1")
    assert "Intercept" in entry(page, "initiative-1")
    assert "NATO (you)" in entry(page, "reaction-1")
    assert "Move ground units" in entry(page, "reaction-1")


def test_a_unit_says_why_not_and_then_has_the_button(tmp_path):
    game = Served(tmp_path, units="name,side,type,hex,ma\nGuards,wp,ground,2216,6")
    id = game.id_of("wp", "Guards")
    page = game.request("wp", f"/play/forces/{id}").text
    assert "Cannot move now." in page
    assert "/play/turn#phase-initiative-1" in page
    assert "Cannot move." in game.request("wp", f"/play/map/things/{id}").text
    page = game.go_to("initiative-1").request("wp", f"/play/forces/{id}").text
    link = re.search(r'Can move</b><a [^>]*href="([^"]+)"', page)[1]
    assert re.search(rf'value="{id}"[^>]* checked', game.request("wp", html.unescape(link)).text)
