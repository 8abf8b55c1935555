"""The ASM and SSM Tables are read as printed [17.82, 35.92, 35.94]."""

import pytest

from referee.importers.check import check
from tests.support import baltic_cards as cards
from tests.support.baltic_cards import entered


def test_the_asm_table_is_told_from_the_ssm_table_by_its_missiles():
    text = cards.SSMS.replace("P-120 (Siren)", "AS-4 Kitchen").replace("Exocet", "Harpoon")
    assert check(text.encode(), None)[0]["chart"] == "asm"


@pytest.mark.parametrize(
    ("mark", "note", "beyond"),
    [("*", "* Data relay at ≥ 6 hexes", 5), ("*", "* Relay beyond 6", 6), ("", "Data relay at 6+ hexes", None)],
)
def test_a_footnote_gives_the_relay_only_of_the_missile_that_it_marks(mark, note, beyond):
    cells = entered("ssm", cards.SSMS.replace("(Siren)", f"(Siren){mark}") + note)
    assert (cells.get(("ssm", "P-120", "relay beyond")), cells.get(("ssm", "Exocet", "relay beyond"))) == (beyond, None)
    assert beyond or cells["ssm", "P-120", "footnote"] == note


def test_a_relay_column_is_read_as_printed():
    cells = entered("ssm", "Type,Rng,Min,Relay\nExocet,9,1,-\nP-120,17,3,8+\n3M44,40,3,always")
    assert [cells["ssm", each, "relay beyond"] for each in ("Exocet", "P-120", "3M44")] == [200, 7, 0]
