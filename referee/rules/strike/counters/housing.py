"""Where new units go: aircraft to their bases, and ships under markers."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from referee.engine.errors import Refusal, quoted
from referee.engine.forms.fields import Values
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.things import NONE
from referee.engine.words import slug
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.units import AIR_TYPES, Marker, Unit

U = TypeVar("U", bound=Unit)


def house_aircraft(t: Table, aircraft: Sequence[tuple[Unit, str]], bases: Sequence[Unit]) -> None:
    """Each goes to the base that is named with it, by name or id, or else to the air base in its hex."""
    by_name = {(base.side, key): base for base in bases for key in (slug(base.name), base.id)}
    by_hex = {(base.side, base.hex): base for base in bases if base.hex and base.type == "base"}
    for unit, named in aircraft:
        base = by_name.get((unit.side, slug(named))) if named else by_hex.get((unit.side, unit.hex))
        if named and not base:
            raise Refusal(f"{unit.name} is based at {quoted(named)}, but its side has no base or carrier of that name.")
        t.change(unit, base=base.id if base else NONE)


def named_ships(
    world: World, cls: type[U], rows: Sequence[Values], counter: Callable[[Values], U]
) -> Iterator[tuple[int, U, U]]:
    """The index and the counter of each row's aircraft that is to be based on a ship, with that ship."""
    entered = (counter(row) for row in rows if row["type"] == "surface")
    ships = {(u.side, slug(u.name)): u for u in (*world.select(cls).having(lambda unit: unit.is_naval), *entered)}
    for n, row in enumerate(rows):
        if row["type"] in AIR_TYPES and (ship := ships.get((row["side"], slug(row.get("base") or "")))):
            yield n, counter(row), ship


def cover_ships(t: Table, ships: Sequence[Unit]) -> None:
    """One marker a hex, lettered in hex order, so that markers say nothing of what is under them."""
    stacks: defaultdict[tuple[str, str, str], list[Unit]] = defaultdict(list)
    for n, ship in enumerate(ships):
        stacks[ship.side, ship.hex, "" if ship.hex else f"{n:06}"].append(ship)
    standing = {(m.side, m.hex): m for m in t.all(Marker) if m.domain == "naval" and m.hex and not m.is_false}
    labels = {side: iter(markers.free_labels(t, side, "Naval")) for side in t.sides}
    for (side, hex, order), units in sorted(stacks.items()):
        if not (marker := standing.get((side, hex))):
            name = markers.label(t, side, "Naval", hex or order) if t.blind else next(labels[side])
            marker = t.add(Marker(side=side, name=name, domain="naval", hex=hex))
        t.change(marker, covered=True)
        for unit in units:
            t.change(unit, marker=marker.id, hex="")
