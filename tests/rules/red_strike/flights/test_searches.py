"""A search is a launch and a path in one."""

import pytest

from referee.engine.map import map_layers
from tests.support.play import named
from tests.support.served import Served


@pytest.fixture
def hunt(tmp_path):
    return Served(tmp_path, "red-strike-hunt", mode="blind")


def nimrod(hunt):
    return named(hunt.view("nato"), "Nimrod 1")


def test_it_uses_a_sortie_and_is_flown_home_when_the_segment_ends(hunt):
    hunt.do("nato", "fly-search", unit="Nimrod 1", path="0407")
    assert nimrod(hunt).marker
    assert nimrod(hunt).sorties == 2  # Of three [16.1.2].
    hunt.do("nato", "next-phase")
    assert not nimrod(hunt).marker


def test_a_path_with_no_way_home_is_shown_as_such_and_launches_nothing(hunt):
    too_far = "1407 1412"
    assert "cannot get back" in map_layers.plot(hunt.view("nato"), nimrod(hunt), "0207", too_far).problem
    assert hunt.post("nato", "fly-search", {"unit": nimrod(hunt).id, "path": too_far}).status_code != 200
    assert (nimrod(hunt).marker, nimrod(hunt).sorties) == ("", 3)
