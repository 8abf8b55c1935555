"""CAP reach, as the map draws it [16.4.3.6.2]."""

from collections.abc import Iterator

from referee.engine.hexes import is_lettered
from referee.engine.marks import Layer, Reach
from referee.engine.world import View
from referee.rules.red_strike import cap


def _patrols(view: View) -> Iterator[Reach]:
    for marker in cap.patrols(view):
        yield Reach("CAP", marker.hex, 0 if is_lettered(marker.hex) else cap.REACH, marker.side)


PATROLS = Layer("patrols", patrols=_patrols)
