"""Losses after an assault, with retreat and pursuit [Retreat; Pursuit]."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise

from referee.engine.errors import Invalid
from referee.engine.forms.fields import choice, flag, number
from referee.engine.forms.unit_fields import pick_many
from referee.engine.map import placement, terrain
from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.things import Id
from referee.engine.words import count, listed
from referee.rules import chores
from referee.rules.gulf_strike.counters import clock, geography
from referee.rules.gulf_strike.counters.hits import hits_left, share, take_hits
from referee.rules.gulf_strike.counters.pieces import CONTACT, QUALITIES
from referee.rules.gulf_strike.counters.selection import alive, ground_in, names
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.ground.combats import is_beside
from referee.rules.gulf_strike.ground.ground_orders import EVENLY, LOSSES, STAND, YIELD, GroundOrder, order_for
from referee.rules.gulf_strike.ground.move_costs import check_map_supply
from referee.rules.gulf_strike.territory import stacking, zones
from referee.rules.gulf_strike.territory.going import Ground
from referee.rules.gulf_strike.territory.occupation import occupy
from referee.rules.strike.counters import markers
from referee.rules.strike.detection import concealment
from referee.rules.strike.orders.ground_orders import ASK

RULE = "Retreat"
ROOTED = ("deliberate-defense", "reconstitution")
Path = tuple[str, ...]
"""The hexes entered. One that the app does not know is empty."""


def quality(units: Sequence[Unit]) -> str:
    """A stack is as good as its worst assault unit, or with none its worst unit."""
    troops = [unit for unit in units if unit.is_assault] or units
    return min((unit.quality for unit in troops), key=QUALITIES.index, default="line")


def farthest(stack: Sequence[Unit]) -> int:
    """The hexes that it may retreat."""
    is_free = any(unit.is_assault for unit in stack) and not any(unit.formation in ROOTED for unit in stack)
    return QUALITIES.index(quality(stack)) + 1 if is_free else 0


def _may_enter(t: Table, units: Sequence[Unit], here: str, hex: str) -> bool:
    known = t.known_to(units[0].side)
    return not any(placement.fault(known, hex, unit) for unit in units) and zones.is_passable(t, units, here, hex)


def _paths(t: Table, units: Sequence[Unit], origin: str, most: int, *, retreating: bool) -> Iterator[Path]:
    """Every path that leads away. Of those to one hex, that with the fewest fluid zones comes first."""
    side = units[0].side

    @cache
    def is_open(here: str, hex: str) -> bool:
        if retreating and ground_in(t, hex, side):
            return False
        return _may_enter(t, units, here, hex) and not (retreating and zones.zone_in(t, side, hex) == "locking")

    @cache
    def onward(here: str, n: int) -> list[str]:
        if here != origin and geography.site(t, here).interdicted:
            return []
        return [hex for hex in geography.around(t, here) if t.distance(origin, hex) == n and is_open(here, hex)]

    ring: list[Path] = [()]
    for n in range(1, most + 1):
        longer = ((*path, hex) for path in ring for hex in onward(path[-1] if path else origin, n))
        ring = sorted(longer, key=lambda path: (path[-1], _fluid(t, side, path) if retreating else 0, path))
        yield from ring


def _whither(path: Path) -> str:
    if not path[-1]:
        return count(len(path), "hex", "hexes")
    if len(path) == 1:
        return f"to {path[-1]}"
    return f"to {path[-1]} by {' '.join(path[:-1])}"


def _proviso(t: Table, units: Sequence[Unit], origin: str, path: Path) -> str:
    doubts = list(filter(None, (zones.doubt(t, units, *step) for step in pairwise((origin, *path)))))
    return f", {listed(doubts)}" if doubts else ""


def _unnamed_paths(most: int) -> list[Path]:
    """One of each length, for units whose hex the app does not know."""
    return [("",) * length for length in range(1, most + 1)]


def _fluid(t: Table, side: str, path: Path) -> int:
    return sum(zones.zone_in(t, side, hex) == "fluid" for hex in path)


def _meets_hidden(t: Table, side: str, path: Path, *, retreating: bool) -> bool:
    """Paths are offered on what the side knows. The first hidden units in the way are shown, or for a retreat those
    whose zone is [Zones of Control].
    """
    if not concealment.is_in_use(t):
        return False
    truth = zones.Zones(Ground(t, side), side)
    for hex in filter(None, path):
        beside = truth.exerted_by(hex) if retreating and not geography.is_strategic(hex) else []
        stacks = (ground_in(t, hex, t.enemy(side)), *beside)
        if found := [hidden for stack in stacks if (hidden := [unit for unit in stack if unit.is_hidden(t)])]:
            for units in found:
                markers.reveal(t, units, RULE)
            t.tell(side, f"The enemy is in {listed(units[0].hex for units in found)}: choose again.", RULE, "notice")
            return True
    return False


def _follow(t: Table, units: Sequence[Unit], path: Path) -> None:
    for hex in path:
        occupy(t, units, hex)
        concealment.make_contact(t)


def _best_retreat(t: Table, units: Sequence[Unit], ways: Mapping[str, Path], left: Mapping[str, int]) -> str | None:
    """The fewest Hits, then the fewest hexes, then the fewest enemies beside its end. None if the map cannot tell."""
    origin, side = units[0].hex, units[0].side
    if not (origin and terrain.knows(t, "rivers")):
        return None
    best = min(ways, key=lambda key: (left[key], len(ways[key]), len(zones.enemies_beside(t, side, ways[key][-1]))))
    return None if _proviso(t, units, origin, ways[best]) else best


def _choose_retreat(
    t: Table, units: Sequence[Unit], hits: int, most: int, forced: bool, order: GroundOrder
) -> tuple[Path, int, str]:
    """The path taken, the Hits that remain, and how they are shared. The hex that a landing forces cancels none."""
    if order.retreat == STAND and not forced:
        return (), hits, order.losses
    side = units[0].side
    origin = units[0].hex
    paths = list(_paths(t, units, origin, most, retreating=True)) if origin else _unnamed_paths(most)
    ways = {" ".join(path) if origin else str(len(path)): path for path in paths}
    left = {}
    for key, path in ways.items():
        cancelled = len(path) - 1 if forced else len(path)
        left[key] = max(0, hits - cancelled) + _fluid(t, side, path)

    def may_take(path: Path, due: int) -> bool:
        """The Hits come first, and a stack that they leave with no assault unit goes no further than it must."""
        return (forced and len(path) == 1) or due < sum(hits_left(unit) for unit in units if unit.is_assault)

    if not (ways := {key: path for key, path in ways.items() if may_take(path, left[key])}):
        return (), hits, order.losses
    if (least := min(left[key] for key in ways)) >= sum(map(hits_left, units)):
        return (), least, order.losses  # A stack that is eliminated enters no hex, so there is nothing to choose.
    wanted = ways if order.retreat == YIELD else {key: path for key, path in ways.items() if len(path) == 1}
    if order.retreat != ASK and wanted and (best := _best_retreat(t, units, wanted, left)):
        return (ways[best], left[best], order.losses) if forced or left[best] < hits else ((), hits, order.losses)
    labels = {
        key: f"Retreat {_whither(path)}{_proviso(t, units, origin, path)}: {count(left[key], 'Hit')}"
        for key, path in ways.items()
    }
    options = labels if forced else {STAND: f"Stand: {count(hits, 'Hit')}", **labels}
    fields = [choice("retreat", "Retreat", options, default=next(iter(options)))]
    if not origin:
        fields.append(number("fluid", "Fluid Zones of Control entered", 0, most, default=0, more=True))
    if len(units) > 1:
        fields.append(choice("losses", "Share out Hits", LOSSES, default=order.losses, suggested=EVENLY))
    waiting = f"{t.side_name(side)} {'must' if forced else 'may'} retreat."
    cancelling = "The landing forces one hex. Each further hex" if forced else "Each hex"
    help = f"{cancelling} cancels a Hit, and each fluid Zone of Control entered adds one."
    answer = t.ask(side, f"{names(units)}: {count(hits, 'Hit')}", *fields, rule=RULE, help=help, waiting=waiting)
    losses = answer.get("losses", order.losses)
    if answer["retreat"] == STAND:
        return (), hits, losses
    path = ways[answer["retreat"]]
    due = left[answer["retreat"]] + answer.get("fluid", 0)
    return (path, due, losses) if may_take(path, due) else (path[: int(forced)], hits, losses)


def _revert(t: Table, units: Sequence[Unit]) -> str:
    """Put units in Movement to Contact. What that adds to the instruction for the board."""
    marked = [t.change(unit, formation=CONTACT) for unit in units if unit.formation != CONTACT]
    return ", and take the Formation marker off" if marked else ""


@step("take-losses", rules=[RULE])
def take_losses(
    t: Table,
    units: Sequence[Id],
    hits: int,
    may_retreat: bool,
    enemies: Sequence[Id],
    pursued: bool = False,
    forced: bool = False,
    slips: bool = False,
    doubled: Sequence[Id] = (),
) -> None:
    """A stack that `slips` may go further than it has Hits to cancel. The `doubled` take each of theirs twice."""
    stack = alive(t, units)
    if not stack or not (hits or forced or slips):
        return
    origin = stack[0].hex
    reach = farthest(stack) if may_retreat and not geography.is_strategic(origin) else 0
    is_driven = forced and any(unit.type == "ground" for unit in stack)  # An airbase cannot move.
    most = max(int(is_driven), reach if slips else min(hits + forced, reach))
    order = order_for(t, stack)
    if slips:
        order = order.changed({"retreat": ASK})  # It is for the defense.
    path, due, losses = _choose_retreat(t, stack, hits, most, forced, order) if most else ((), hits, order.losses)
    if _meets_hidden(t, stack[0].side, path, retreating=True):
        t.then(
            take_losses,
            units=units,
            hits=hits,
            may_retreat=may_retreat,
            enemies=enemies,
            pursued=pursued,
            forced=forced,
            slips=slips,
            doubled=doubled,
        )
        return
    excess = hits - sum(map(hits_left, stack))  # [Pursuit]
    share(t, stack, due, RULE, evenly=losses == EVENLY)
    for unit in stack:
        if unit.id in doubled:
            take_hits(t, unit, t.fresh(unit).hits - unit.hits)
    stack = alive(t, units)
    # The Hits come first, and may take the engineers that opened the way.
    for here, hex in pairwise((origin, *path)) if any(unit.is_assault for unit in stack) else ():
        is_open = zones.is_passable(t, stack, here, hex)
        t.require(is_open, f"Without engineers they cannot enter {hex}.", RULE, public=True)
    # Support units retreat only with an assault unit, unless a landing drives them out.
    going = [unit for unit in stack if unit.type == "ground"] if forced or any(u.is_assault for u in stack) else []
    if path and going:
        _follow(t, going, path)
        marked = [unit for unit in going if unit.formation != "travel"]
        went = f"{names(going)} retreated {_whither(path)}."
        chores.give(t, t.everyone, f"Retreat {names(going)} {_whither(path)}{_revert(t, marked)}.", RULE, news=went)
    for unit in stack:
        if (forced and not path) or (path and unit.type == "base"):
            t.announce(f"{unit.name} cannot retreat, and is eliminated.", RULE, "result")
            markers.eliminate(t, unit)
    concealment.make_contact(t)
    if pursued and path and going:
        fugitives = [unit.id for unit in going]
        t.then(pursue, units=enemies, trail=[origin, *path[:-1]], beyond=0, quarry=path[-1], fugitives=fugitives)
    elif pursued and excess > 0 and not stack:
        t.then(pursue, units=enemies, trail=[origin], beyond=excess - 1)
    elif pursued and not stack:
        t.announce("No Hit is left over, so the attacker does not advance.", "Pursuit")


def _pursuits(t: Table, units: Sequence[Unit], trail: Sequence[str], beyond: int) -> list[Path]:
    """They could attack the first hex, so only a river bars that. Past it, so do the terrain and another enemy."""
    origin = trail[0]
    if not all(zones.may_cross(t, stack, here, origin) for here, stack in zones.by_hex(units).items()):
        return []
    is_open = [True, *(not hex or _may_enter(t, units, here, hex) for here, hex in pairwise(trail))]
    paths = [tuple(trail[: n + 1]) for n in range(len(trail)) if all(is_open[: n + 1])]
    further = _paths(t, units, origin, beyond, retreating=False) if origin else _unnamed_paths(beyond)
    return [*paths, *((origin, *path) for path in further)]


def _by_end(paths: Iterable[Path]) -> dict[str, list[Path]]:
    ends: dict[str, list[Path]] = {}
    for path in paths:
        ends.setdefault(path[-1] or str(len(path)), []).append(path)
    return ends


def _choose_way(t: Table, side: str, paths: Sequence[Path]) -> Path:
    """Of several to one hex, which may overrun different things."""
    if len(paths) == 1:
        return paths[0]
    ways = {" ".join(path): path for path in paths}
    field = choice("way", "By", {key: " ".join(path[:-1]) for key, path in ways.items()}, default=next(iter(ways)))
    waiting = f"{t.side_name(side)} may pursue."
    return ways[t.ask(side, "Which way does the pursuit go?", field, rule="Pursuit", waiting=waiting)["way"]]


def _choose_pursuit(
    t: Table, able: Sequence[Unit], trail: Sequence[str], beyond: int, taken: Sequence[int]
) -> tuple[list[Unit], Path, bool]:
    """Who goes, by which path, and whether others follow. A hex is offered if any of them could reach it."""
    side = able[0].side
    engineers = [unit for unit in able if unit.role == "engineer"]
    ways = (path for unit in able for path in _pursuits(t, [unit, *engineers], trail, beyond))
    ends = _by_end(path for path in ways if len(path) not in taken)
    options = {STAND: "Stay", **{key: f"To {key}" if trail[0] else count(int(key), "hex", "hexes") for key in ends}}
    fields = [choice("pursue", "How far", options, default=STAND)]
    if len(able) > 1:
        everyone = [unit.id for unit in able]
        fields.append(pick_many("units", "With", able, default=everyone, suggested=tuple(everyone), more=True))
    if len(able) > 1 and len(ends) > 1:
        fields.append(flag("others", "Then pursue to another hex with others", suggested=False, more=True))
    answer = t.ask(side, "Pursue?", *fields, rule="Pursuit", waiting=f"{t.side_name(side)} may pursue.")
    if answer["pursue"] == STAND:
        return [], (), False
    going = t.each(Unit, answer["units"]) if len(able) > 1 else list(able)
    paths = _by_end(_pursuits(t, going, trail, beyond)).get(answer["pursue"])
    if not paths:
        raise Invalid({"units": f"These units cannot enter {answer['pursue']}, or a hex on the way."})
    end = paths[0][-1]
    crowded = stacking.overstacking(t, going, end, CONTACT) if end else stacking.crowding(t, (), going, CONTACT)
    t.require(not crowded, crowded, "Stacking", public=all(unit.is_public(t) for unit in going), side=side)
    return going, _choose_way(t, side, paths), bool(answer.get("others"))


@step("pursue", rules=["Pursuit"])
def pursue(
    t: Table,
    units: Sequence[Id],
    trail: Sequence[str],
    beyond: int,
    quarry: str | None = None,
    taken: Sequence[int] = (),
    fugitives: Sequence[Id] = (),
) -> None:
    """Along the retreat's path, or past an eliminated defender for as many hexes as there were Hits to spare.

    Where the app lacks the trail's hexes, `taken` is how far along it the earlier pursuers have stopped.
    """
    if not (able := [unit for unit in alive(t, units) if is_beside(t, unit, trail[0])]):
        return
    side = able[0].side
    stacks = zones.by_hex(able)
    if not (able := [unit for unit in able if zones.may_cross(t, stacks[unit.hex], unit.hex, trail[0])]):
        t.announce(f"{t.side_name(side)} cannot pursue across the river.", "Pursuit")
        return
    going, path, has_others = _choose_pursuit(t, able, trail, beyond, taken)
    if not going:
        t.announce(f"{t.side_name(side)} does not pursue.", "Pursuit")
        return
    for unit in going:
        if geography.is_strategic(unit.hex):
            check_map_supply(t, [unit.changed({"formation": CONTACT})], unit.hex, path[0])
    if _meets_hidden(t, side, path, retreating=False):
        t.then(pursue, units=units, trail=trail, beyond=beyond, quarry=quarry, fugitives=fugitives)
        return
    _follow(t, going, path)
    # A retreat leads away, so only its whole trail ends next to the defender.
    has_kept_up = quarry is not None and len(path) == len(trail)
    for unit in going:
        t.change(unit, pursued_in=clock.turn(t) if has_kept_up else 0, quarry=quarry or "", fugitives=tuple(fugitives))
    chores.give(
        t,
        t.everyone,
        f"Advance {names(going)} {_whither(path)}{_revert(t, going)}.",
        "Pursuit",
        news=f"{names(going)} advanced {_whither(path)}.",
    )
    if has_others:
        if not path[-1] and len(path) <= len(trail):
            taken = [*taken, len(path)]
        others = [unit.id for unit in able if unit not in going]
        t.then(pursue, units=others, trail=trail, beyond=beyond, quarry=quarry, taken=taken, fugitives=fugitives)
