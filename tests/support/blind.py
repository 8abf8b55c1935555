"""Arranging positions for tests of detection."""

from referee.engine.map.terrain import ScenarioMap
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.units import Unit, where
from referee.rules.strike.detection import opening


def airborne(play, *names, mission="strike"):
    """Put aircraft under a marker in the first one's hex, with none of the rules for a launch."""
    ids = [play[name].id for name in names]
    hex = where(play.view(), play[names[0]])
    play.run(lambda t: markers.new_marker(t, t.each(Unit, ids), "Air", hex, mission=mission))
    return play[names[0]].marker


def begun(play):
    """End the set-up of a game whose sequence of play is on cardboard, as the first move would."""
    play.run(opening.note_move)
    return play


def painted(play, strokes):
    """Give the game a map: each key says what is in the hexes of its value."""
    lines = (f"{word}: {hexes}" for words, hexes in strokes.items() for word in words.split())
    text = "\n".join(["area: 0101-4040", "area: A1-T30", *lines])
    play.run(lambda t: t.change(t.one(ScenarioMap), text=text))
