"""Small Red Strike positions for the naval, missile and transport tests.

On the practice track, boxes 0 to 3 are 1 hit and boxes 4 to 7 are 2; on its ground row, 0 to 5 are 1 and 6 to 9 are 2.
"""

from referee.engine.map import terrain
from referee.engine.map.terrain import ScenarioMap
from referee.rules.red_strike.battlefield.allowances import allowance
from referee.rules.red_strike.naval.activations import Activations
from referee.rules.red_strike.politics.victory import Award
from referee.rules.strike import ledger
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.units import Marker, where
from tests.support.play import Play


def rows(*units):
    """CSV from lines like "nato Alder surface 1010 role=sag as=6"; an underscore in a value is a space."""
    parsed = []
    for line in units:
        side, name, kind, *rest = line.split()
        hex = {"hex": rest.pop(0)} if rest and "=" not in rest[0] else {}
        values = {"side": side, "name": name, "type": kind, **hex, **dict(each.split("=") for each in rest)}
        parsed.append({key: value.replace("_", " ") for key, value in values.items()})
    columns = list(dict.fromkeys(key for row in parsed for key in row))
    return "\n".join([",".join(columns), *(",".join(row.get(key, "") for key in columns) for row in parsed)])


def position(*units, seen=(), chart="", phase="initiative-1", moves=5, **options):
    """A game in NATO's First Initiative Segment, with these units detected and `moves` naval activations a side."""
    play = Play("red-strike", rows(*units), **{"initiative": "nato", **options})
    if chart:
        play.run(lambda t: t.add(ScenarioMap(text=terrain.read(t.game, chart.replace(";", "\n")).text())))
    play.go_to(phase)
    allow(play, moves)
    for name in seen:
        detect(play, name)
    return play


def allow(play, moves):
    play.run(lambda t: [t.change(t.one(Activations, side), rolled=moves, used=0) for side in t.sides])


def detect(play, name):
    play.run(lambda t: markers.reveal(t, [play[name]], "13.2"))


def marker_of(play, name):
    return play.view().get(Marker, play[name].marker).name


def hex_of(play, name):
    return where(play.view(), play[name])


def sail(play, side, *names, **fields):
    marker = marker_of(play, names[0])
    several = {"units": list(names)} if "units" in play.fields(side, "sail", marker=marker) else {}
    play.do(side, "sail", marker=marker, **several, **fields)


def points(play, side):
    return sum(each.points for each in play.view().all(Award, side))


def supply(play, side):
    return ledger.pool_of(play.view(), side).points


def fire(play, unit="Scud", side="wp", **fields):
    play.do(side, "missile-strike", unit=unit, **fields)


def airborne(play, name, hex):
    play.run(lambda t: markers.new_marker(t, [t.change(play[name], task="strike")], "Air", hex, mission="strike"))
    return play


def allowance_left(play, kind, side="nato"):
    return allowance(play.view(), side, kind).left
