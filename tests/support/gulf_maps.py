"""Gulf Strike games that go by their map. Hexes of one column touch in order: 2010, 2011, 2012.

The practice chart has clear and road at 1 MP, and rough at 3 for armor and 2 for others.
"""

from referee.engine import hexes
from referee.engine.map import map_layers
from referee.engine.map.painting import block
from tests.support.gulf import Gulf
from tests.support.play import on_map

ALL = "rivers roads sources control"
ARMOR = "role=armor size=brigade strength=4 ma=8"
FOOT = "role=infantry size=brigade strength=2 ma=4"


def drawn(*lines, area="1501-2560", ground="clear", complete=ALL):
    painted = [f"{ground}: {area}"] if ground else []
    return on_map("gulf-strike", "\n".join((f"area: {area}", *painted, *lines, f"complete: {complete}")))


def mapped(start, *units, **options):
    return Gulf(*units, start=start, **{"start_supply": 400, **options})


def hidden(start, *units, **options):
    return mapped(start, *units, mode="blind", hidden_ground=True, **options)


def river(row):
    """Right across the map, below this row."""
    pairs = ((a, b) for a in block(f"15{row:02}", f"25{row:02}") for b in hexes.neighbours(a, hexes.DEFAULT_GRID))
    return "river: " + " ".join(f"{a}/{b}" for a, b in pairs if int(b[2:]) > row and "15" <= b[:2] <= "25")


def moves(play, *names):
    view = play.view(play[names[0]].side)
    return map_layers.moves(view, [view.lookup(play[name].id) for name in names])


def reach(play, *names):
    return moves(play, *names).ways.onward()


def supply_line(play, name):
    view = play.view(play[name].side)
    return map_layers.supply_line(view, view.lookup(play[name].id))


def without(chart, row):
    """A box with the practice values of the ground war's charts, but for one row. For a game that is no practice."""
    charts = Gulf().state.game.charts
    cells = ((id, r, c) for id in ("terrain", "formations") for r in charts[id].rows for c in charts[id].columns)
    return {key: charts[key[0]].cell(*key[1:], {}, practice=True).value for key in cells if key[:2] != (chart, row)}
