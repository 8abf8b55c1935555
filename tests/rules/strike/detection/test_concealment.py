"""Showing hidden ground units by hand, where only the board knows that an enemy is adjacent."""

import pytest

from referee.engine.errors import Refusal
from tests.support.play import Play

SHOW = "show-ground-units"
UNITS = """side,name,type,role,hex
nato,Staff,ground,hq,1010
nato,Rockets,ground,missile,1212
nato,Tanks,ground,armor,1414
wp,Rifles,ground,infantry,3030"""


def offered(play, side):
    fields = play.fields(side, SHOW)
    return sorted(play.view(side).lookup(id).name for id, _ in fields["units"].choices) if fields else []


@pytest.mark.parametrize("viewer", ["nato", "umpire"])
def test_the_owner_or_the_umpire_shows_the_chosen_hidden_unit_and_no_other(viewer):
    play = Play("red-strike", UNITS, hidden_hqs=True).go_to("initiative-1")
    assert offered(play, viewer) == ["Rockets", "Staff"]
    assert not play.knows("wp", "Staff")
    play.do(viewer, SHOW, units=["Staff"], dice=[])
    assert play.knows("wp", "Staff") and not play.knows("wp", "Rockets")
    assert offered(play, viewer) == ["Rockets"]


def test_a_side_cannot_show_the_enemys_units():
    play = Play("red-strike", UNITS, hidden_hqs=True).go_to("initiative-1")
    assert offered(play, "wp") == []
    with pytest.raises(Refusal):
        play.do("wp", SHOW, units=[play["Staff"].id])
    assert not play.knows("wp", "Staff")


@pytest.mark.parametrize(("title", "side"), [("red-strike", "nato"), ("gulf-strike", "a")])
@pytest.mark.parametrize("options", [{}, {"mode": "blind", "hidden_ground": True}])
def test_it_is_not_offered_where_nothing_is_hidden_or_the_app_knows_every_hex(title, side, options):
    play = Play(title, f"side,name,type,hex\n{side},Tanks,ground,1010", **options).go_to("initiative-1")
    assert play["Tanks"].is_hidden(play.view()) == bool(options)
    assert not play.fields(side, SHOW)
