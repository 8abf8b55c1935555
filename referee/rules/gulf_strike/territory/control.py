"""Who holds each Operational Hex: the side whose ground units were in it last [Victory Conditions].

What everyone saw taken is `Site.holder`. What hidden units take is kept apart, as the truth and as each side knows it.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, choice, text
from referee.engine.map import painting, terrain
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.things import Id, Thing
from referee.engine.words import slug
from referee.rules.gulf_strike.counters import geography, nations
from referee.rules.gulf_strike.counters.geography import Site
from referee.rules.gulf_strike.counters.nations import Nation
from referee.rules.gulf_strike.counters.options import ground_war
from referee.rules.gulf_strike.counters.pieces import IRAN
from referee.rules.gulf_strike.counters.printed import CITIES, playing
from referee.rules.gulf_strike.counters.selection import stacks
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.supply import source_hexes

RULE = "Victory Conditions"
TRUTH = ""
MOST_CORRECTED = 500


@dataclass(frozen=True, kw_only=True)
class Foothold(Thing):
    """Who holds a hex that hidden units have entered, by what its side knows. With no side it is the truth."""

    kind = "foothold"

    hex: str = ""
    holder: str = ""
    taker: str = ""
    """In the truth, who will hold it once the End Stage settles that."""


def _footholds(world: World, knower: str) -> Mapping[str, Sequence[Foothold]]:
    return world.select(Foothold, knower).by_hex()


def _note(t: Table, knower: str, notes: Mapping[str, Mapping[str, str]]) -> None:
    records = dict(_footholds(t, knower))
    for hex, values in notes.items():
        record = records[hex][0] if hex in records else Foothold(side=knower, name=hex, hex=hex)
        if record.changed(values) != record:
            t.change(record, **values)


def holder(world: World, hex: str, side: str = TRUTH) -> str:
    """As last settled. A view lacks the truth, and has only what `side` knows."""
    records = _footholds(world, TRUTH).get(hex) or _footholds(world, side).get(hex)
    return (records and records[0].holder) or geography.holder(world, hex)


def set_holders(t: Table, holders: Mapping[str, str]) -> None:
    """For all to see."""
    sites = dict(t.select(Site).by_hex())
    secrets = [dict(_footholds(t, knower)) for knower in (TRUTH, *t.sides)]
    for hex, side in holders.items():
        site = sites[hex][0] if hex in sites else Site(name=hex)
        if site.holder != side:
            t.change(site, holder=side)
        for record in (each for records in secrets for each in records.get(hex, ())):
            t.remove(record)


def _sources(world: World) -> set[str]:
    return set[str]().union(*(source_hexes.of_country(world, each.side, each.name) for each in world.all(Nation)))


def _take_source(t: Table, side: str, hex: str) -> None:
    """A country loses its points with its source, and has its income again once that is retaken [Supply Networks]."""
    for nation in t.all(Nation):
        places = source_hexes.of_country(t, nation.side, nation.name)
        if hex not in places:
            continue
        if nation.side == side and nation.source == "occupied":
            nations.change_source(t, nation, "functioning")
        elif nation.side != side and all(holder(t, each) == side for each in places - {hex}):
            nations.change_source(t, nation, "occupied")


def take(t: Table, units: Sequence[Unit], hex: str) -> None:
    side = units[0].side
    if all(unit.is_public(t) for unit in units):
        set_holders(t, {hex: side})
    elif terrain.knows(t, "control"):
        _note(t, TRUTH, {hex: {"taker": side}})
        _note(t, side, {hex: {"holder": side}})
        return
    _take_source(t, side, hex)


@step("retake-source", rules=["Supply Networks"])
def retake_source(t: Table, unit: Id) -> None:
    """A unit that is put in its side's lost source has it back at once.

    The enemy's source falls only in the End Stage, so that a slip costs nobody his points.
    """
    placed = t.get(Unit, unit)
    lost = (nation for nation in t.all(Nation, placed.side) if nation.source == "occupied")
    is_source = any(placed.hex in source_hexes.of_country(t, nation.side, nation.name) for nation in lost)
    if is_source and placed.is_on_map:
        take(t, [placed], placed.hex)


def check_iran(t: Table, side: str) -> None:
    """Iran loses all once every city of hers is occupied [Supply Networks]."""
    iran = nations.nation(t, IRAN)
    if iran and iran.side != side and playing(t, 1, 2, 3, 4) and all(holder(t, hex) == side for hex in CITIES):
        nations.change_source(t, iran, "occupied")


def _standing(world: World) -> dict[str, Sequence[Unit]]:
    """The stack in each Operational Hex."""
    found = {hex: stack for side in world.sides for hex, stack in stacks(world, side).items()}
    return {hex: found[hex] for hex in sorted(found) if not geography.is_strategic(hex)}


def _learn(t: Table, knower: str, held: Mapping[str, str]) -> None:
    """Of hexes in which it sees a hidden stack."""
    records = _footholds(t, knower)
    news = {hex: side for hex, side in held.items() if hex in records or geography.holder(t, hex) != side}
    _note(t, knower, {hex: {"holder": side} for hex, side in news.items()})


@step("settle-control", rules=[RULE])
def settle(t: Table) -> None:
    """A side learns of a loss only where it sees the enemy standing, or by the fall of a Supply Source."""
    if not terrain.knows(t, "control"):
        return
    standing = _standing(t)
    held = {hex: stack[0].side for hex, stack in standing.items()}
    hidden = {hex: held[hex] for hex, stack in standing.items() if not any(unit.is_public(t) for unit in stack)}
    secrets = dict(_footholds(t, TRUTH))
    taken = {hex: side for hex, side in held.items() if hex in secrets or geography.holder(t, hex) != side}
    takers = {hex: record.taker for hex, (record,) in secrets.items() if record.taker}
    takers |= {hex: side for hex, side in taken.items() if hex in hidden}
    gains = taken | takers
    fallen = [hex for hex in sorted(_sources(t) & gains.keys()) if holder(t, hex) != gains[hex]]
    _note(t, TRUTH, {hex: {"holder": side, "taker": ""} for hex, side in takers.items()})
    for knower in t.sides:
        seen = (hex for hex, side in hidden.items() if side == knower or any(u.detected for u in standing[hex]))
        _learn(t, knower, {hex: hidden[hex] for hex in seen})
    set_holders(t, {hex: side for hex, side in taken.items() if hex not in hidden})
    for hex in fallen:
        _take_source(t, gains[hex], hex)
    for side in t.sides:
        check_iran(t, side)


def disclose(t: Table, hexes: Iterable[str]) -> None:
    """Show everyone who holds these."""
    set_holders(t, {hex: holder(t, hex) for hex in hexes if hex in _footholds(t, TRUTH)})


def front(view: View) -> dict[str, str]:
    """Each hex's holder, by what the viewer knows."""
    if not terrain.knows(view, "control"):
        return {}
    sides = {slug(side): side for side in view.sides}
    held = {hex: sides[name] for hex, name in terrain.painted(view).labels["control"].items() if name in sides}
    held |= {site.name: site.holder for site in view.all(Site) if site.holder}
    records = view.select(Foothold, view.viewer if view.is_side else TRUTH)
    held |= {each.hex: each.taker or each.holder for each in records}
    held |= {hex: stack[0].side for hex, stack in _standing(view).items()}
    return {hex: side for hex, side in held.items() if side in sides.values()}


def _correct_form(view: View, chosen: Values) -> Fields:
    return [
        text("hexes", "Hexes", help="Such as 2015 2016, or a block such as 2015-2218."),
        choice("holder", "Held by", {side: view.side_name(side) for side in view.sides}),
    ]


@action(
    "correct-control",
    "Correct who holds hexes",
    group="Ground",
    rules=[RULE],
    form=_correct_form,
    when=lambda view: terrain.knows(view, "control") and ground_war(view),
    undo="free-at-table",
    umpire=True,
    verb="Save",
    help="Everyone is told.",
)
def correct_control(t: Table, hexes: str, holder: str) -> None:
    spans = hexes.replace(",", " ").split()
    named = sorted({hex for span in spans for hex in painting.block(*painting.corners(span))})
    if not 0 < len(named) <= MOST_CORRECTED:
        raise Refusal(f"Give from 1 to {MOST_CORRECTED} hexes.")
    for hex in named:
        if geography.is_strategic(hex) or terrain.on_map(t, hex) is False:
            raise Refusal(f"{hex} is not on the Operational Map.")
    if not (land := [hex for hex in named if geography.is_land(t, hex)]):
        raise Refusal("Nobody holds the sea.")
    set_holders(t, dict.fromkeys(land, holder))
    for hex in sorted(_sources(t).intersection(land)):
        _take_source(t, holder, hex)
    t.announce(f"{t.side_name(t.side)} has {t.side_name(holder)} holding {painting.spans(land)}.", RULE, "notice")
