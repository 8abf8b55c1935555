"""The places whose hexes the rulebook prints, shown on a map that is not painted there [Scenarios]."""

from referee.engine.map.map_layers import Layer, Place
from referee.engine.state.world import View
from referee.rules.gulf_strike.counters.printed import BAGHDAD, CAPITALS, CITIES, playing
from referee.rules.gulf_strike.scenarios.special_rules import FRONTS, SOVIET_AIRFIELD

_SOVIET_HEADS = {"2301": "Baku (A)", "3303": "Krasnovadsk (B)", "5211": "Ashkabad (B)", "7439": "Afghanistan (C)"}
"""With the letter of each one's Supply Point marker [Supply Networks]."""


def _places(view: View) -> list[Place]:
    if playing(view, 5):
        bases = [Place(hex, "US base") for hex in FRONTS.values()]
        return [*bases, Place(SOVIET_AIRFIELD, "Soviet airfield")]
    if not playing(view, 1, 2, 3, 4):
        return []
    cities = CITIES | {BAGHDAD: "Baghdad"} | ({} if playing(view, 4) else CAPITALS)
    heads = _SOVIET_HEADS if playing(view, 2, 3) else {}
    return [
        *(Place(hex, name, "city") for hex, name in cities.items()),
        *(Place(hex, name, source_of=view.sides[0]) for hex, name in heads.items()),
    ]


PLACES = Layer("places", places=_places)
