"""Setting units up [4.1]."""

import pytest

from referee.engine.map.terrain import BOX_KEY
from referee.web.seat.importing import add_imported
from tests.support.fleets import hex_of, position
from tests.support.play import scenario_of


@pytest.mark.parametrize(("ship", "mode"), [("1010", "in-port"), ("1010 mode=at-sea", "at-sea"), ("1011", "at-sea")])
@pytest.mark.parametrize("is_painted", [False, True])
def test_a_ship_that_is_set_up_in_a_port_is_in_port(ship, mode, is_painted):
    box = {BOX_KEY: "area: 0101-2020\nclear: 1010\nport: 1010"} if is_painted else {}
    port = [] if is_painted else ["nato Harbor installation 1010 role=port"]
    play = position(f"nato Alder surface {ship}", *port, box=box, phase="assignment")
    assert (play["Alder"].mode, hex_of(play, "Alder"), play.knows("wp", "Alder")) == (mode, ship[:4], mode == "in-port")


def test_so_is_one_that_is_added_later():
    play = position("nato Harbor installation 1010 role=port", phase="assignment")
    play.do("nato", "add-unit", type="surface", name="Alder", hex="1010")
    assert play["Alder"].in_port


@pytest.mark.parametrize("mode", ["table", "blind"])
def test_no_row_puts_troops_on_the_strategic_map(mode):
    """[25]"""
    play = position("nato Brigade ground D15 strength=4", "nato Field base D15", phase="assignment", mode=mode)
    rows = scenario_of("red-strike", "side,name,type,hex\nnato,Marines,ground,D15").units
    play.run(lambda t: add_imported(t, rows))
    assert [play[name].hex for name in ("Brigade", "Marines", "Field")] == ["", "", "D15"]
