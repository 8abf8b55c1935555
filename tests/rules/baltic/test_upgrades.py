"""What earlier releases stored."""

from referee.engine.catalogue import CATALOGUE
from referee.engine.migrations import upgraded_cells, upgraded_position
from tests.support.baltic_cards import TITLE


def test_a_released_ew_number_becomes_its_label():
    old = {(CATALOGUE, "Oak", "ew"): 0, ("ssm", "Exocet", "ew"): 3, ("ssm", "Exocet", "max"): 9}
    old["surface-radar", "Owl", "range"] = 20
    assert list(upgraded_cells(TITLE, 1, old).values()) == ["0", "3", 9, "20"]
    things = [
        {"kind": "ship", "ew": 2},
        {"kind": "missiles", "ew": 1},
        {"kind": "ship", "ew": None},
        {"kind": "cell", "name": "asm", "column": "ew", "value": 3},
    ]
    assert [each.get("ew", each.get("value")) for each in upgraded_position(TITLE, 1, things)] == ["2", "1", "", "3"]
