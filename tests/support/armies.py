"""Generated practice armies of any size on a painted map, for counting taps, heights and time.

The first side (NATO, or `a`) holds columns 01 to 30 and the second 31 to 60. Rows 01 to 08 are sea. A formation is
an HQ and nine units on four rows. Those of the first echelon touch the enemy, as "1/1 Blue" does "1/1 Red" in row 09.
Each formation brings a base with its aircraft, and every fourth a higher HQ, a radar and a task force.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count, islice

from referee.engine import hexes
from referee.engine.map.painting import block
from tests.support.play import on_map, scenario_of

COLUMNS = "side,name,type,model,role,nation,hex,base,size,strength,reduced,aa,b,as,ss,ecm,capacity,ma"
OWN_COLUMNS = {"red-strike": "formation,superior,support", "gulf-strike": "reserve_capacity"}
OPTIONS = {
    "red-strike": {"initiative": "wp", "nato_supply": 1500, "wp_supply": 1500},
    "gulf-strike": {"start_supply": 900},
}
FIRST_ROW, FRONTAGE, ECHELON_DEPTH, MOST_ABREAST = 9, 4, 4, 22
SOURCE_DEPTH = 13
"""Near enough to the front that no chain of depots is needed."""
PLACES = ((0, 0), (0, 0), (0, 1), (0, 2), (0, 2), (0, 3), (1, 1), (1, 1), (1, 3))
"""How far behind its formation's front each unit stands, and in which of its rows."""


@dataclass(frozen=True)
class Side:
    id: str
    colour: str
    nation: str
    is_west: bool
    fighter: str
    striker: str
    ranks: tuple[str, str] = ("corps", "army")

    def hex(self, depth, row):
        return f"{30 - depth if self.is_west else 31 + depth:02}{row:02}"


SIDES = {
    "red-strike": (
        Side("nato", "Blue", "US", True, "F-15", "F-111"),
        Side("wp", "Red", "USSR", False, "MiG-29", "Su-24", ("army", "front")),
    ),
    "gulf-strike": (Side("a", "Red", "USSR", True, "MiG-23", "Su-24"), Side("b", "Blue", "Iran", False, "F-4", "F-5")),
}


def _formation(side, n, depth, row, is_red_strike):
    rank, higher_rank = side.ranks
    name, higher = f"{side.colour} {rank.title()} {n}", f"{side.colour} {higher_rank.title()} {(n + 3) // 4}"
    hq = {"type": "ground", "role": "hq", "aa": 2, "ma": 6, "reserve_capacity": 6, "support": "artillery;nbc"}
    counter = {"size": rank, "strength": 1} if is_red_strike else {}
    yield (
        hq
        | counter
        | {"name": f"{name} HQ", "hex": side.hex(depth + 2, row + 1), "formation": name, "superior": higher}
    )
    for k, (behind, along) in enumerate(PLACES, 1):
        strength = 4 + 2 * ((n + k) % 3)
        ratings = {"size": "brigade", "strength": strength, "reduced": strength // 2, "aa": 2, "ma": 8}
        where = {"hex": side.hex(depth + behind, row + along), "formation": name}
        yield {"name": f"{k}/{n} {side.colour}", "type": "ground", "role": "armor"} | ratings | where
    if n % 4 == 1 and is_red_strike:
        where = {"hex": side.hex(depth + 3, row + 3), "formation": higher}
        yield hq | where | {"name": f"{higher} HQ", "size": higher_rank, "strength": 1}
    elif n % 4 == 1:
        yield {"name": f"{side.colour} Depot {n}", "type": "depot", "hex": side.hex(depth + 3, row + 1)}


def _base(side, n, hex, is_red_strike):
    name = f"{side.colour} Field {n}"
    yield {"name": name, "type": "base", "hex": hex, "aa": 2, "capacity": 5 if is_red_strike else ""}
    plane = {"type": "air", "base": name, "ecm": 4, "capacity": 3, "ma": 60 if is_red_strike else 4}
    roles = ("fighter", "strike") if is_red_strike else ("", "")
    # A Gulf Strike airbase holds three units.
    for k in (2 * n - 1, 2 * n):
        yield plane | {"name": f"{side.colour} Striker {k}", "model": side.striker, "role": roles[1], "b": 7, "as": 5}
        if is_red_strike or k % 2:
            yield plane | {"name": f"{side.colour} Fighter {k}", "model": side.fighter, "role": roles[0], "aa": 7}


def _task_force(side, n, is_red_strike):
    depth, row = 2 + 3 * (n // 3 % 9), 2 + 2 * (n % 3)
    ship = {"type": "surface", "hex": side.hex(depth, row), "aa": 5, "as": 6, "ss": 5, "ecm": 4, "capacity": 4}
    ship["ma"] = 30 if is_red_strike else 4
    for kind, role in (("Cruiser", "cg"), ("Destroyer", "dd"), ("Frigate", "ff")):
        yield ship | {"name": f"{side.colour} {kind} {n + 1}", "role": "sag" if is_red_strike else role}
    boat = {"type": "submarine", "role": "ssn", "hex": side.hex(depth + 1, row + 1), "aa": "", "capacity": 2}
    yield ship | boat | {"name": f"{side.colour} Submarine {n + 1}"}


def _forces(side, abreast, is_red_strike) -> Iterator[dict]:
    for n in count(1):
        echelon, place = divmod(n - 1, abreast)
        row = FIRST_ROW + FRONTAGE * place
        depth = ECHELON_DEPTH * (echelon % 6)
        yield from _formation(side, n, depth, row, is_red_strike)
        yield from _base(side, n, side.hex(depth + 3, row), is_red_strike)
        if n % 4 == 1:
            radar = {"name": f"{side.colour} Radar {n}", "type": "adn", "aa": 4, "hex": side.hex(depth + 2, row + 3)}
            yield radar if is_red_strike else radar | {"size": "regiment", "ma": 6}
            yield from _task_force(side, n // 4, is_red_strike)


def _map(title, last_row):
    west, east = SIDES[title]
    rows = range(FIRST_ROW, last_row + 1)
    land = list(block(f"01{FIRST_ROW:02}", f"60{last_row:02}"))
    lines = [f"area: 0101-60{last_row:02}", f"clear: 0101-60{last_row:02}", f"sea: 0101-60{FIRST_ROW - 1:02}"]
    lines += [f"coast: 01{FIRST_ROW:02}-60{FIRST_ROW:02}"]
    lines += [
        f"{'woods' if title == 'red-strike' else 'desert'}: {' '.join(land[3::7])}",
        f"rough: {' '.join(land[5::13])}",
    ]
    for column in (15, 45):
        bank = (f"{column}{row:02}" for row in rows)
        pairs = ((a, b) for a in bank for b in hexes.neighbours(a, hexes.DEFAULT_GRID) if b[:2] > a[:2])
        lines.append("river: " + " ".join(f"{a}/{b}" for a, b in pairs if int(b[2:]) in rows))
    roads = rows[1::FRONTAGE]
    for word in ("road", "rail") if title == "red-strike" else ("road",):
        lines += [f"{word}: " + "/".join(f"{column:02}{row:02}" for column in range(1, 61)) for row in roads]
    for side in (west, east):
        left, right = (29, 0) if side.is_west else (0, 29)
        half = f"{side.hex(left, FIRST_ROW)}-{side.hex(right, last_row)}"
        owner = side.id if title == "red-strike" else side.nation
        lines += [
            f"supply {owner}: {' '.join(side.hex(SOURCE_DEPTH, row) for row in roads)}",
            f"control {side.id}: {half}",
        ]
        lines.append(f"sector {side.nation}: {half}")
    return "\n".join([*lines, "complete: rivers roads sources control"])


def army(title, units=490, **options):
    """A scenario for "red-strike" or "gulf-strike" with this many units, half on each side."""
    abreast = max(1, min(MOST_ABREAST, units // 60))
    columns = f"{COLUMNS},{OWN_COLUMNS[title]}".split(",")
    lines = [",".join(columns)]
    for side, share in zip(SIDES[title], (units - units // 2, units // 2), strict=True):
        for unit in islice(_forces(side, abreast, title == "red-strike"), share):
            row = unit | {"side": side.id, "nation": side.nation}
            lines.append(",".join(str(row.get(column, "")) for column in columns))
    empty = on_map(title, _map(title, FIRST_ROW + FRONTAGE * abreast - 1))
    scenario = scenario_of(empty, "\n".join(lines), **OPTIONS[title] | options)
    return replace(scenario, title=f"Practice: {units} units")
