"""The packing-up sheet."""

from referee.rules.red_strike.battlefield import hexmarks
from referee.rules.red_strike.bookkeeping.packing import packing_up
from tests.support.ground import front, reinforcement_row


def test_the_packing_up_sheet_has_own_counters_the_tracks_and_shared_markers():
    play = front(reinforcement_row("Late", "GT4"))
    play.set("Blue", flipped=True, hits=1, supply="out")
    play.run(lambda t: hexmarks.interdict(t, "wp", "0808", 1))
    rows = [row for panel in packing_up.build(play.view("nato")) for row in panel.rows]
    assert ("1010", "Blue", "1 hit, reduced, out of supply") in rows
    assert {("Phase", "First Combat Phase"), ("NATO SP", "500"), ("Late", "GT 4 · 0505")} <= set(rows)
    assert "0808" in str(rows)
    assert "Red" not in str(rows)
