"""One attack on the Air/Naval Combat Resolution Track, on typed ratings."""

from typing import Any

from referee.engine.forms.fields import choice, number
from referee.engine.play.declare import procedure
from referee.engine.play.table import Table
from referee.rules.strike.track import Shot, fire

_RULES = {"air": "15.7.3", "naval": "17.3", "ground": "16.6"}


@procedure(
    "track",
    "Attack on the combat track",
    ["15.7.3", "16.5", "16.6", "16.7", "17.3"],
    number("rating", "Combat rating"),
    number("ecm", "Target's ECM", default=0),
    number("drm", "Die roll modifier", -20, 20, default=0),
    choice("target", "Target", _RULES.keys(), default="air"),
)
def track_roll(t: Table, rating: int, ecm: int, drm: int, target: str) -> dict[str, Any]:
    """A ground target has no ECM [16.6]."""
    row = "air-naval"
    if target == "ground":
        row = "ground"
        ecm = 0
    box, hits = fire(t, Shot("Rating", rating, row, _RULES[target], ecm, [(drm, "modifier")]))
    return {"box": box, "hits": hits}
