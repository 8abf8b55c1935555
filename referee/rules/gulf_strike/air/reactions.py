"""The defender's chance to detect, intercept and fire before a mission or a ship goes on [Detection; Interception].

At one board a path is flown at once, so the chance comes before whatever would end it: an attack, a landing or Done.
Whether the defender is asked rests on what both sides can see, or the question would show what it has in hand.
"""

from collections.abc import Iterator, Sequence

from referee.engine.forms.fields import Field, choice
from referee.engine.forms.unit_fields import pick_many
from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.play.turns import is_active
from referee.engine.state.world import World
from referee.engine.things import NONE, Id
from referee.engine.words import natural
from referee.rules.gulf_strike import detection, events
from referee.rules.gulf_strike.air import air_bases, anti_air, flak, intercept_reach, missions
from referee.rules.gulf_strike.counters import clock, geography, nations
from referee.rules.gulf_strike.counters.pieces import US
from referee.rules.gulf_strike.counters.selection import alive, in_play, sighted, stack, strikers
from referee.rules.gulf_strike.counters.units import Marker, Unit
from referee.rules.strike.counters import bands
from referee.rules.strike.counters.bands import Span
from referee.rules.strike.counters.units import where
from referee.rules.strike.detection import detect, pickets, sensors
from referee.rules.strike.detection.sensors import FARTHEST, target_kind
from referee.rules.strike.orders import checkpoints, standing_orders

RULE = "Interception"
USUAL_INTERCEPTORS = 2
ASKED, WAIVED = "asked", "waived"
REACTIONS = {
    "air": ("detect", "intercept", "anti-air"),
    "naval": ("detect", "intercept", "move-path", "naval-attack"),
}


def invite(t: Table, marker: Marker, *, aim: str = "") -> None:
    """Queue the enemy's chance. The guns in the hex `aim` fire by themselves, once it is struck."""
    if t.blind:
        t.trigger(events.attacking, marker=marker.id)
    else:
        t.then_as(t.enemy(marker.side), meet, marker=marker.id, aim=aim)


def before_attack(t: Table, marker: Marker, *, aim: str = "") -> None:
    """As `invite`. In a blind game, whatever "Ask me" has waiting for a checkpoint is settled first."""
    invite(t, marker, aim=aim)
    checkpoints.hold(t)


def _path(marker: Marker) -> Sequence[str]:
    return marker.trail or (marker.hex,)


def _open_tries(t: Table, marker: Marker) -> Iterator[tuple[int, Unit, Span]]:
    """Each attempt that its path left open: how far along, by whom and at what range.

    Where a flight set out, only a unit that shares the hex has one.
    """
    watch = pickets.afresh(t, t.enemy(marker.side))
    for n, hex in enumerate(_path(marker)):
        passing = marker.changed({"hex": hex})
        for post in watch.posts_near(t, passing) if hex and (n or marker.domain == "air") else ():
            span = bands.span(t, post.hex, hex)
            if span and (n or post.hex == hex) and detect.untried(t, post.unit, passing, span):
                yield n, t.get(Unit, post.unit.id), span


def _closest_tries(t: Table, marker: Marker) -> list[tuple[int, Unit, Span]]:
    """A detector's one attempt in a range band is made where the path came closest."""
    best: dict[tuple[Id, int], tuple[int, Unit, Span]] = {}
    for n, unit, span in _open_tries(t, marker):
        key = (unit.id, bands.band(span))
        if key not in best or span.range < best[key][2].range:
            best[key] = (n, unit, span)
    return sorted(best.values(), key=lambda each: (each[0], natural(each[1].name)))


def _numbers(world: World, unit: Unit, marker: Marker, span: Span) -> list[int | None]:
    targets = detect.untried(world, unit, marker, span)
    return [sensors.known_number(world, unit, target, span)[0] for target in targets]


def _is_covered_from_outside(world: World, flight: Marker, aim: str) -> bool:
    """Whether a known gun in another hex than `aim`, or a base, could meet the flight where it is."""
    known = sighted(world, in_play(world, world.enemy(flight.side)))
    guns = (unit for unit in known if unit.has("aa") and not unit.is_air and where(world, unit) != aim)
    is_in_range = any(detection.can_hit(world, gun, "aa", flight.hex) is not False for gun in guns)
    return is_in_range or _may_scramble(world, flight, known, [flight.hex])


def _tries_when_struck(world: World, unit: Unit, span: Span, flight: Marker, aim: str) -> bool:
    """Whether this attempt is the one that the hex `aim` has as it is struck, which asks for a missing number.

    A ground unit needs no other [Air-Ground Combat]. For CAP, and those outside the hex, it would come too late.
    """
    if unit.is_heavy_carrier or where(world, unit) != aim or _is_covered_from_outside(world, flight, aim):
        return False
    last = bands.span(world, aim, flight.hex)
    return unit.is_ground or bool(last and bands.band(last) == bands.band(span))


def _is_unplaced(t: Table, marker: Marker, raid: Id = NONE) -> bool:
    """Whether a detector may be in range of a mission, for all that the app knows of their hexes.

    Troops count only if their side has a gun or an airbase that could act on a find. The `raid` has had its try.
    """
    known = [unit for unit in sighted(t, in_play(t, t.enemy(marker.side))) if unit.is_watching]
    is_defended = any(unit.is_base or unit.has("aa") for unit in known)
    watchers = (u for u in known if (is_defended or not u.is_ground) and not (raid and u.marker == raid))
    if any(detection.covers(t, unit, "air", marker.hex) is None for unit in watchers):
        return True
    return any(each.covered and not (each.hex and marker.hex) for each in t.all(Marker, t.enemy(marker.side)))


def _is_near_unknown(t: Table, marker: Marker, hexes: Sequence[str]) -> bool:
    """Whether an undetected naval marker of the enemy's, which may be anything, could be in range."""
    unknown = (each for each in t.all(Marker, t.enemy(marker.side)) if each.covered and each.domain == "naval")
    return any(geography.reaches(t, each.hex, hex, FARTHEST) is not False for each in unknown for hex in hexes)


def _may_meet_cap(t: Table, fleet: Marker) -> bool:
    """Whether ships share a hex with the enemy, where a carrier's CAP may come first [Combat Air Patrol]."""
    if not (fleet.seen and fleet.hex) or any(ship.nation == US for ship in sighted(t, stack(t, fleet))):
        return False
    known = sighted(t, in_play(t, t.enemy(fleet.side)))
    unknown = [each.hex for each in t.all(Marker, t.enemy(fleet.side)) if each.covered and each.domain == "naval"]
    if fleet.hex not in (*unknown, *(where(t, unit) for unit in known)):
        return False
    is_near_unknown = any(geography.reaches(t, hex, fleet.hex, air_bases.CAP_REACH) for hex in unknown)
    return is_near_unknown or any(air_bases.in_curtain(t, unit, fleet.hex) for unit in known)


@step("meet-on-the-way", rules=[detection.RULE, RULE])
def meet(t: Table, marker: Id, aim: str, is_homeward: bool = False) -> None:
    """An attempt costs nothing, so the app makes those that it can. For any other, the defender is asked."""
    moved = t.find(Marker, marker)
    if not moved:
        return
    is_new = len(moved.trail) > 1 or (not moved.offered and (moved.domain == "air" or _may_meet_cap(t, moved)))
    if not is_new:
        return
    is_unsure = moved.domain == "air" and moved.covered and _is_unplaced(t, moved)
    # Whether an undetected ship lacks a number is a secret, but that the whole chart is missing is none.
    is_unsure |= not detection.is_entered(t) and _is_near_unknown(t, moved, moved.trail[1:])
    by_hex: dict[int, list[Id]] = {}
    for n, unit, span in _closest_tries(t, moved) if moved.covered else ():
        numbers = _numbers(t, unit, moved, span)
        if None in numbers:
            is_unsure |= not (unit.is_hidden(t) or _tries_when_struck(t, unit, span, moved, aim))
        elif any(numbers):
            by_hex.setdefault(n, []).append(unit.id)
    for n, units in by_hex.items():
        t.then(try_in_passing, marker=marker, hex=_path(moved)[n], units=units)
    t.then(consider, marker=marker, aim=aim, is_unsure=is_unsure, is_homeward=is_homeward)


@step("try-in-passing", rules=[detection.RULE])
def try_in_passing(t: Table, marker: Id, hex: str, units: Sequence[Id]) -> None:
    moved = t.find(Marker, marker)
    if not moved:
        return
    t.change(moved, hex=hex)
    for is_secret in (False, True):
        passing = t.fresh(moved)
        group = [unit for unit in alive(t, units) if unit.is_hidden(t) == is_secret]
        spans = {unit.id: span for unit in group if (span := bands.span(t, where(t, unit), hex))}
        untried = {id: span for id, span in spans.items() if detect.untried(t, t.get(Unit, id), passing, span)}
        if passing.covered:
            detect.search(t, t.side, passing, untried, secret=is_secret)
    t.change(moved, hex=moved.hex)


def try_where_able(t: Table, marker: Marker, units: Sequence[Unit]) -> None:
    """Those of them try whose range and number the app knows."""
    ids = {unit.id for unit in units}
    near = {id: span for id, span in detect.in_reach(t, t.side, marker).items() if id in ids}
    numbers = {id: _numbers(t, t.get(Unit, id), marker, span) for id, span in near.items()}
    if able := [id for id, needs in numbers.items() if None not in needs and any(needs)]:
        try_in_passing.run(t, marker.id, marker.hex, able)


@step("spot-interceptors", rules=[detection.RULE])
def spot_interceptors(t: Table, marker: Id, hex: str = "", raid: Id = NONE) -> None:
    """At one board their flight is not given, so every unit that covers the hex which they reach tries there.

    The `raid` that they meet has had its try, and may since have flown on from `hex`.
    """
    flight = t.find(Marker, marker)
    if flight and flight.covered and not t.blind:
        flight = flight.changed({"hex": hex or flight.hex})
        try_where_able(t, flight, [unit for unit in t.all(Unit, t.side) if not raid or unit.marker != raid])
        if t.fresh(flight).covered and _is_unplaced(t, flight, raid) and not t.settings.solo:
            t.then(offer_tries, marker=marker, name=flight.owned_name(t))


@step("offer-tries-at-interceptors", rules=[detection.RULE])
def offer_tries(t: Table, marker: Id, name: str) -> None:
    """For detectors whose range the app cannot measure."""
    t.ask(
        t.side,
        f"React to {name}?",
        choice("react", "When you have done", {ASKED: "Let it go on"}, default=ASKED),
        rule=detection.RULE,
        help="Try to detect it first, if you can and wish to.",
        waiting=f"{t.side_name(t.side)} may react to {name}.",
        allows=("detect",),
    )


def _may_fire(t: Table, flight: Marker, aim: str) -> bool:
    """Whether a gun that the flight's owner knows of has a shot that it will not take by itself."""
    for id, hexes in anti_air.shots_open(t, flight).items():
        gun = t.get(Unit, id)
        is_sure = hexes[0] == flight.hex and detection.can_hit(t, gun, "aa", flight.hex)
        is_automatic = where(t, gun) == aim != "" and is_sure and not anti_air.holds_fire(t, gun)
        has_more = len(hexes) > 1 and not gun.is_naval
        if not gun.is_hidden(t) and (has_more or not is_automatic):
            return True
    return False


def _may_scramble(world: World, marker: Marker, known: Sequence[Unit], hexes: Sequence[str]) -> bool:
    """Whether a base could launch at it, if it has aircraft on alert."""
    watchers = [unit for unit in known if unit.is_watching]
    for base in (unit for unit in known if unit.is_base):
        home = where(world, base)
        # A strike that is first seen over the base goes in before its interceptors are up.
        is_surprised = marker.domain == "air" and list(hexes) == [home] and not geography.is_strategic(home)
        if is_surprised and not air_bases.in_curtain(world, base, home):
            continue
        guides = [
            u for u in watchers if u.nation == base.nation and detection.covers(world, u, "air", home) is not False
        ]
        for hex in hexes:
            is_guided = any(detection.covers(world, unit, "air", hex) is not False for unit in guides)
            if is_guided or air_bases.in_curtain(world, base, hex):
                return True
    return False


def _may_give_chase(t: Table, fleet: Marker, known: Sequence[Unit], hexes: Sequence[str]) -> bool:
    rested = [u for u in known if u.is_naval and not u.in_port and not clock.this_turn(t, u.moved_in)]
    kinds = {target_kind(ship) for ship in sighted(t, stack(t, fleet))}
    return any(detection.covers(t, u, kind, hex) is not False for u in rested for kind in kinds for hex in hexes)


def _may_react(t: Table, marker: Marker, aim: str) -> bool:
    side = t.enemy(marker.side)
    quarry = sighted(t, stack(t, marker))[0]
    if nations.objection(t, Unit(side=side), quarry):
        return False
    if marker.domain == "air" and _may_fire(t, marker, aim):
        return True
    if marker.intercepted:
        return False
    hexes = detection.exposed_in(t, marker)
    if _is_near_unknown(t, marker, hexes):
        return True
    known = [unit for unit in sighted(t, in_play(t, side)) if nations.is_active(t, unit)]
    if _may_scramble(t, marker, known, hexes):
        return True
    return marker.domain == "naval" and _may_give_chase(t, marker, known, hexes)


@step("consider-reactions", rules=[RULE])
def consider(t: Table, marker: Id, aim: str, is_unsure: bool, is_homeward: bool) -> None:
    moved = t.find(Marker, marker)
    if not moved:
        return
    # A ship that moves in the enemy's segment is intercepting, and no new interception begins meanwhile.
    is_open = moved.domain == "air" or is_active(t, moved.side)
    is_due = (is_unsure and moved.covered) or (is_open and moved.seen and _may_react(t, moved, aim))
    if is_due and not t.settings.solo:
        t.then(
            offer,
            marker=marker,
            name=moved.owned_name(t),
            domain=moved.domain,
            trail=moved.trail,
            is_homeward=is_homeward,
        )
    else:
        _settle(t, moved, "")


@step("offer-reactions", rules=[RULE])
def offer(t: Table, marker: Id, name: str, domain: str, trail: Sequence[str], is_homeward: bool) -> None:
    """The question stands as it was put, whatever the defender's reactions do to the marker."""
    answers = {ASKED: "Let it go on"}
    if domain == "air" and not is_homeward:
        answers = {WAIVED: "Let it go on, and fly home", ASKED: "Let it go on, but ask before it flies home"}
    path = f" Its path: {' '.join(trail)}." if len(trail) > 1 else ""
    is_intercepting = domain == "naval" and not is_active(t, t.enemy(t.side))
    reactions = "Try to detect it" if is_intercepting else "Detect, intercept or fire"
    flight = t.find(Marker, marker)
    answer = t.ask(
        t.side,
        f"React to {name}?",
        *(_defence_fields(t, flight, is_homeward) if flight and flight.target and flight.seen else ()),
        choice("react", "When you have done", answers, default=next(iter(answers))),
        rule=RULE,
        help=f"{reactions} first, if you can and wish to.{path}",
        waiting=f"{t.side_name(t.side)} may react to {name}.",
        allows=("detect",) if is_intercepting else REACTIONS[domain],
    )
    *passed, last = _path(flight) if flight else [""]
    guns = answer.get("guns", ())
    for hex in passed if guns else ():
        t.then(fire_in_passing, marker=marker, guns=guns, hex=hex)
    if answer.get("units"):
        t.trigger(events.scrambled, marker=marker, units=answer["units"])
    if guns:
        t.then(fire_in_passing, marker=marker, guns=guns, hex=last)
    t.then(close_reactions, marker=marker, offered=answer["react"])


def _defence_fields(world: World, flight: Marker, is_homeward: bool) -> list[Field]:
    """The usual reactions to a strike that the app flies, so that one answer makes them."""
    side = world.enemy(flight.side)
    fighters = intercept_reach.able_to_meet(world, side, flight)
    beside = [unit for unit in fighters if unit.base == fighters[0].base][:USUAL_INTERCEPTORS]
    # A default must not fire a war's first shot [Scenarios].
    likely = [unit.id for unit in beside if not nations.holds_fire(world, unit, standing_orders.INTERCEPT)]
    suggested = () if is_homeward or flight.intercepted else tuple(likely)
    guns = [world.get(Unit, id) for id in anti_air.shots_open(world, flight) if _passing_shots(world, flight, id)]
    free = (gun for gun in guns if not (gun.is_hidden(world) or anti_air.holds_fire(world, gun)))
    fields = [
        pick_many("units", "Intercept with", fighters, high=missions.MAX_UNITS, optional=True, suggested=suggested),
        pick_many("guns", "Fire as it passes", guns, optional=True, suggested=tuple(gun.id for gun in free)),
    ]
    return [field for field in fields if field.choices]


def _passing_shots(world: World, flight: Marker, gun: Id) -> list[str]:
    """The hexes of its path in which a gun is known to reach it. The target's own guns wait for the strike."""
    unit = world.get(Unit, gun)
    is_struck = where(world, unit) == flight.target and bool(strikers(world, flight))
    hexes = (hex for hex in _path(flight) if not (is_struck and hex == flight.hex))
    exposed = detection.exposed_in(world, flight)
    return [hex for hex in hexes if hex in exposed and detection.can_hit(world, unit, "aa", hex)]


@step("fire-in-passing", rules=[anti_air.RULE])
def fire_in_passing(t: Table, marker: Id, guns: Sequence[Id], hex: str) -> None:
    flight = t.find(Marker, marker)
    if firing := [gun.id for gun in alive(t, guns) if flight and hex in _passing_shots(t, flight, gun.id)]:
        t.then(anti_air.fire, marker=marker, units=firing, hex=hex)


@step("close-reactions")
def close_reactions(t: Table, marker: Id, offered: str) -> None:
    if moved := t.find(Marker, marker):
        _settle(t, moved, offered)


def _settle(t: Table, marker: Marker, offered: str) -> None:
    """The hexes behind it are closed to the enemy."""
    trail = (marker.hex,) if marker.trail else ()
    t.change(marker, trail=trail, detected_in="", offered=offered, intercepted=False)
    if marker.domain == "naval":
        t.then(detection.lose_track)


def on_the_way_home(t: Table, flight: Marker, way: Sequence[str]) -> None:
    """Queue the enemy's chance at a flight that is about to land, unless it has waived that."""
    is_met = len(flight.trail) <= 1
    if t.blind or (is_met and flight.offered == WAIVED):
        return
    if flight.offered == ASKED:
        flak.rearm(t, flight, flak.may_rearm(t, flight))
    if way:
        t.change(flight, trail=(*_path(flight), *way), moved_in=clock.moment(t))
        flak.reload(t, flight, way)
    t.change(flight, offered="")
    t.then_as(t.enemy(flight.side), meet, marker=flight.id, aim="", is_homeward=True)


def _before_done(t: Table) -> None:
    moved = t.select(Marker).having(lambda marker: len(marker.trail) > 1)
    for marker in sorted(moved, key=lambda marker: (marker.side, natural(marker.name))):
        invite(t, marker)


@step("meet-before-done")
def meet_before_done(t: Table) -> None:
    _before_done(t)


@step("meet-before-support-ends")
def meet_before_support_ends(t: Table) -> None:
    _before_done(t)
