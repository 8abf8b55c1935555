"""The Surface Search Radar Table is read as printed [2.81]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.baltic.cards import search_radars
from tests.support import baltic_cards as cards
from tests.support.baltic import resolve, two
from tests.support.baltic_cards import box, entered, game_with_cards


def test_a_line_given_twice_must_agree():
    again = cards.RADARS.splitlines()[2]
    assert entered("surface-radar", cards.RADARS + again) == entered("surface-radar", cards.RADARS)
    with pytest.raises(Refusal, match=r"Rows 3 and 6 differ.*X-1A"):
        entered("surface-radar", cards.RADARS + again.replace("[9]", "[8]"))


@pytest.mark.parametrize(
    ("aircraft", "range", "needed"),
    [
        *(("X-1C", 12, 10), ("X-1C", 13, 13), ("X-1C", 25, 13), ("X-1C", 26, None)),
        *(("x-1a", 9, 11), ("x-1a", 10, None)),
        *(("Yak-9M", 10, 12), ("Yak-9M", 11, 13), ("Yak-9", 19, 13), ("Yak-9", 20, 16)),
        *(("Be-7K", 6, 11), ("Be-7K", 7, 10)),
    ],
)
def test_a_radars_modifier_begins_at_its_printed_range(aircraft, range, needed):
    columns = {("naval-detection", "needed", column): roll for column, roll in zip("BCD", (10, 11, 12), strict=True)}
    search = {"box": box() | columns, "method": "radar", "aircraft": aircraft, "range": range}
    if needed is None:
        assert not resolve("naval-detection", **search)["possible"]
    else:
        assert [resolve("naval-detection", two(n), **search)["success"] for n in (needed - 1, needed)] == [False, True]


def test_a_radar_in_the_released_columns_reads_as_it_did():
    cells = entered("surface-radar", "aircraft,range,column,modifier beyond,modifier,relay range\nOwl,20,B,12,-3,0")
    search = {"box": cells | {("naval-detection", "needed", "B"): 10}, "method": "radar", "aircraft": "Owl"}
    assert [resolve("naval-detection", two(10), range=n, **search)["success"] for n in (12, 13)] == [True, False]


def test_the_search_form_shows_its_owner_the_radars_arcs():
    assert (
        search_radars.as_printed(game_with_cards().view("nato"), "X-1C")
        == "Keen Eye: LD [25], 13+: -3. Search arcs: F/FB."
    )
