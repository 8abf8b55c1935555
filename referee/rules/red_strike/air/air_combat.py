"""Air-air combat, in the hex and beyond visual range [16.2.2, 16.5]."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TypedDict

from referee.engine.forms.fields import Field
from referee.engine.forms.unit_fields import pick, pick_many
from referee.engine.map import terrain
from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.things import NONE, Id
from referee.engine.words import listed
from referee.rules.red_strike.air import batteries, stand_off
from referee.rules.red_strike.battlefield import weather
from referee.rules.red_strike.battlefield.hits import apply_hits
from referee.rules.red_strike.counters.air_options import is_stealthy
from referee.rules.red_strike.counters.air_stacks import air_stack
from referee.rules.red_strike.counters.doctrine import doctrine
from referee.rules.red_strike.counters.rounding import halved, rounded
from referee.rules.red_strike.counters.units import Unit, stack
from referee.rules.red_strike.flights import ewda
from referee.rules.strike import results
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.markers import combatants
from referee.rules.strike.counters.units import Marker
from referee.rules.strike.track import Shot, volley

LONGEST_BVR = 10
WHOLE = Fraction(1)
COVER = {"clear": 0, "woods": -2, "rough": -2, "wooded-rough": -3, "mountain": -3}
"""A helicopter's ECM modifier against fixed-wing aircraft [30.27]."""


class Terms(TypedDict):
    """What holds throughout one combat."""

    e3a: bool
    drm: int
    """On the attacks of the side that began it."""
    cover: str
    range: int
    """0 in the hex, or else the range of a BVR combat."""


def terms_at(world: World, hex: str) -> Terms:
    cover = next((name for name in COVER if name in (terrain.features(world, hex) or ())), "clear")
    return {"e3a": ewda.e3a_near(world, hex), "drm": 0, "cover": cover, "range": 0}


def _is_within_weather(world: World, ratings: Sequence[int], range: int) -> bool:
    longest = max((n for n, rating in enumerate(ratings, 1) if rating), default=0)
    return range <= (halved(longest) if weather.bad(world) else longest)


def as_it_stands(unit: Unit, printed: int, share: Fraction = WHOLE) -> int:
    """A `share` of a rating, after hits [14.2] and on a single sortie [30.9]. It is rounded only once [1.8]."""
    rating = max(0, printed - unit.hits) * share
    return rounded(rating / 2 if unit.single else rating)


def bvr_rating(world: World, unit: Unit, range: int, share: Fraction = WHOLE) -> int:
    """Its rating at this range as far as the chart has been filled in; 0 if it cannot fire."""
    cells = (world.cell("bvr", unit.model or unit.name, n, unit.side) for n in world.game.charts["bvr"].columns)
    ratings = [int(cell.value) if cell else 0 for cell in cells]
    able = not unit.bvr_spent and range >= 1 and _is_within_weather(world, ratings, range)
    return as_it_stands(unit, ratings[range - 1], share) if able else 0


def bvr_reach(world: World, units: Sequence[Unit]) -> int:
    return max((n for n in range(1, LONGEST_BVR + 1) for unit in units if bvr_rating(world, unit, n)), default=0)


def look_up_bvr(t: Table, units: Sequence[Unit], range: int) -> None:
    """Ask each unit's owner for a missing rating, in private: it names the model."""
    unhalved = 2 * range - 1  # The least reach that bad weather leaves at this range [30.14].
    for unit in units:
        row = unit.model or unit.name
        is_rated = t.chart("bvr", row, range, private=unit.side)
        if is_rated and weather.bad(t) and unhalved <= LONGEST_BVR and not bvr_rating(t, unit, range):
            t.chart("bvr", row, unhalved, private=unit.side)


def fighters(units: Sequence[Unit]) -> list[Unit]:
    """Those on an anti-air mission."""
    return [
        u
        for u in units
        if u.has("aa") and (u.task in ("escort", "interception", "cap") or (u.task == "alert" and u.is_fighter))
    ]


def multirole(units: Sequence[Unit]) -> list[Unit]:
    return [
        u for u in units if u.role == "multirole" and u.has("aa") and u.task in ("strike", "returning", "jettisoned")
    ]


def willing_strikers(units: Sequence[Unit]) -> list[Unit]:
    """The multirole units that could begin a combat [16.2.2]."""
    return [u for u in multirole(units) if not u.aborted or (u.task == "jettisoned" and u.hits <= u.hits_at_jettison)]


def aggressors(world: World, flight: Marker, joining: Sequence[Id] = ()) -> list[Unit]:
    """Those that attack for a marker: its fighters, and any multirole units that are `joining` them."""
    units = stack(world, flight)
    return [*(u for u in fighters(units) if not u.aborted), *(u for u in willing_strikers(units) if u.id in joining)]


def _is_laden(world: World, unit: Unit) -> bool:
    """Whether it still has its bombs. One that has just been hit keeps them if it could press on [30.2]."""
    may_press_on = doctrine(world, unit.side, "wp") and not unit.homeward
    return unit.task == "strike" and (not unit.aborted or may_press_on)


def jettison(t: Table, units: Sequence[Unit]) -> None:
    if units:
        t.tell(combatants(t), f"Ordnance jettisoned by {listed(unit.name for unit in units)}.", "16.2.2")
    for unit in units:
        t.change(unit, task="jettisoned", aborted=True, hits_at_jettison=unit.hits)


def _able(world: World, units: Sequence[Unit], range: int) -> list[Unit]:
    return [unit for unit in units if not unit.lost and (not range or bvr_rating(world, unit, range))]


def spend_bvr(t: Table, flight: Marker, range: int, joining: Sequence[Id] = ()) -> None:
    """For missiles that are fired at nothing."""
    for unit in _able(t, aggressors(t, flight, joining), range) if range else ():
        t.change(unit, bvr_spent=True)


def allocate(t: Table, attackers: Sequence[Unit], targets: Sequence[Unit]) -> dict[Id, Id]:
    """Each attacker's target. None gets past the escorts until each of those is attacked [16.4.3.9]."""
    escorts = fighters(targets)
    rest = [unit for unit in targets if unit not in escorts and unit.task != "jammer"]
    # The best that a hit can do is to turn back the heaviest load.
    rest.sort(key=lambda unit: 0 if unit.aborted or unit.task != "strike" else -max(map(unit.rating, ("b", "as"))))
    order = (escorts if len(attackers) <= len(escorts) else [*escorts, *rest]) or list(targets)
    aims = {unit.id: order[n % len(order)].id for n, unit in enumerate(attackers)}
    # In a blind game the target does not know yet that it is attacked, and must not be kept waiting.
    if len(order) == 1 or t.blind or all(unit.aims_itself for unit in attackers):
        return aims
    fields = [pick(unit.id, f"{unit.name} attacks", order, default=aims[unit.id]) for unit in attackers]
    waiting = f"{t.side_name(t.side)} is allocating its attacks."
    help = ""
    while True:
        answer = t.ask(t.side, "Allocate your attacks", *fields, rule="16.5", help=help, waiting=waiting)
        chosen = set(answer.values())
        screen = {unit.id for unit in escorts}
        if chosen <= screen or screen <= chosen:
            return {unit.id: answer[unit.id] for unit in attackers}
        help = "Not like that: every escort must be attacked before any other aircraft is."


def _put_in_order(t: Table, aims: Mapping[Id, Id]) -> list[Id]:
    """An escort answers only the first unit that is allocated to it, which is the attacker's choice [16.5]."""
    fields = []
    for escort in fighters(t.each(Unit, dict.fromkeys(aims.values()))):
        if len(ganging := [id for id, target in aims.items() if target == escort.id]) > 1:
            fields.append(pick(escort.id, f"First against {escort.name}", t.each(Unit, ganging), default=ganging[0]))
    if not fields or t.blind or all(unit.aims_itself for unit in t.each(Unit, aims)):
        return list(aims)
    waiting = f"{t.side_name(t.side)} is allocating its attacks."
    help = "An escort fires back only at the first."
    first = t.ask(t.side, "Who goes in first?", *fields, rule="16.5", help=help, waiting=waiting).values()
    return sorted(aims, key=lambda id: id not in first)


@step("air-combat", rules=["16.5", "16.5.1"])
def air_combat(t: Table, flight: Id, targets: Sequence[Id], terms: Terms, joining: Sequence[Id] = ()) -> None:
    """One round between a marker's fighters and some detected aircraft."""
    marker = t.find(Marker, flight)
    range = terms["range"]
    attackers = _able(t, aggressors(t, marker, joining), range) if marker else []
    enemies = [u for u in t.each(Unit, targets) if not u.lost and (u.marker or u.type == "ewda")]
    enemies = [unit for unit in enemies if unit.is_detected and not (range and unit.type == "helicopter")]
    if not marker or not attackers or not enemies:
        return
    attackers.sort(key=lambda unit: unit.wave)
    if not marker.covered and not fighters(enemies) and _able(t, multirole(enemies), range):
        t.then(engage_attackers, attackers=[u.id for u in attackers], targets=[u.id for u in enemies], terms=terms)
        return
    aims = allocate(t, attackers, enemies)
    order = _put_in_order(t, aims)
    if marker.covered:
        t.tell(combatants(t), "The attackers are undetected, and fire first.", "16.5")
        t.then(exchange, aims=aims, terms=terms)
    t.then(
        answer_attack,
        aims=aims,
        targets={u.id: u.hits for u in t.each(Unit, targets)},
        terms=terms,
        at_once=not marker.covered,
        order=order,
    )


@step("multirole-engage", rules=["16.4.3.5", "16.2.2"])
def engage_attackers(t: Table, attackers: Sequence[Id], targets: Sequence[Id], terms: Terms) -> None:
    """Unescorted multirole units that see their attackers coming choose first whom to fight, if anyone."""
    firing = _able(t, multirole(t.remaining(Unit, targets)), terms["range"])
    replies = _fight_back(t, firing, t.each(Unit, attackers), {}, may_decline=True)
    t.then(attack_the_rest, attackers=attackers, targets=targets, replies=replies, terms=terms)


@step("attack-the-unengaged", rules=["16.4.3.5"])
def attack_the_rest(
    t: Table, attackers: Sequence[Id], targets: Sequence[Id], replies: Mapping[Id, Id], terms: Terms
) -> None:
    """An attacker that is engaged fights the unit that engages it. Only the others are free to choose."""
    engaged = {attacker: id for id, attacker in reversed(list(replies.items()))}
    free = [unit for unit in t.each(Unit, attackers) if unit.id not in engaged]
    enemies = t.remaining(Unit, targets)
    aims = allocate(t, free, enemies) if free and enemies else {}
    t.then(exchange, aims={id: (aims | engaged).get(id, NONE) for id in attackers} | dict(replies), terms=terms)


@step("air-combat-reply", rules=["16.5", "16.2.2"])
def answer_attack(
    t: Table, aims: Mapping[Id, Id], targets: Mapping[Id, int], terms: Terms, at_once: bool, order: Sequence[Id] = ()
) -> None:
    """An escort fights the first in `order` that attacked it. With escorts, a multirole unit only defends itself."""
    attackers = [unit for unit in t.each(Unit, aims) if unit.marker and unit.is_detected]
    defenders = [unit for unit in t.remaining(Unit, targets) if unit.marker] if attackers else []
    first = {aims[id]: id for id in reversed(order or list(aims)) if any(unit.id == id for unit in attackers)}
    escorts = fighters(defenders)
    willing = [*escorts, *(unit for unit in multirole(defenders) if unit.id in first or not escorts)]
    if terms["range"] and not t.blind:
        look_up_bvr(t, [unit for unit in willing if not unit.bvr_spent], terms["range"])
    replies = _fight_back(t, _able(t, willing, terms["range"]), attackers, first)
    hurt = [unit.id for unit in defenders if unit.hits > targets[unit.id]]
    t.then(exchange, aims={**aims, **replies} if at_once else replies, terms=terms, hurt=hurt)


def _fight_back(
    t: Table, firing: Sequence[Unit], attackers: Sequence[Unit], first: Mapping[Id, Id], *, may_decline: bool = False
) -> dict[Id, Id]:
    """The target of each unit that fires back. One that is in `first` has no choice of it."""
    replies = {unit.id: first.get(unit.id, attackers[n % len(attackers)].id) for n, unit in enumerate(firing)}
    fields: list[Field] = []
    if laden := [unit for unit in firing if _is_laden(t, unit)]:
        help = "With its bombs a multirole unit fights at half AA. Without them it turns back."
        fields.append(pick_many("jettison", "Jettison ordnance", laden, optional=True, help=help))
    free = [unit for unit in firing if unit.id not in first and len(attackers) > 1]
    fields += [pick(unit.id, f"{unit.name} attacks", attackers, default=replies[unit.id]) for unit in free]
    if not fields:
        return replies
    if may_decline:
        help = "An attacker that nobody engages may pick any target."
        fields.append(pick_many("decline", "Stay out of the fight", firing, optional=True, help=help, more=True))
    side = firing[0].side
    waiting = "" if t.blind else f"{t.side_name(side)} is choosing how to fight back."
    answer = t.ask(side, "How do you fight back?", *fields, rule="16.5", waiting=waiting)
    jettison(t, t.each(Unit, answer.get("jettison", ())))
    return {id: answer.get(id, target) for id, target in replies.items() if id not in answer.get("decline", ())}


def _around(world: World, sentry: Unit) -> list[Unit]:
    """The detected aircraft in an EWDA's hex, whose ECM it shares [16.5]."""
    aloft = batteries.own_aircraft(world, sentry.side, sentry.hex)
    return [unit for unit in aloft if unit.detected and not unit.aborted]


def _shot(t: Table, unit: Unit, target: Unit, terms: Terms) -> Shot:
    range = terms["range"]
    is_half = unit.task == "alert" or _is_laden(t, unit)
    share = WHOLE / 2 if is_half else WHOLE
    rating = bvr_rating(t, unit, range, share) if range else as_it_stands(unit, unit.aa or 0, share)
    marker = t.find(Marker, target.marker)
    stacked = air_stack(t, marker) if marker else [target, *_around(t, target)]
    modifiers = []
    if target.slow:
        modifiers.append((-1, "slow target"))
    if terms["e3a"] and unit.side == "nato":
        modifiers.append((-1, "E-3A"))
    if unit.ace and t.option("aces"):
        modifiers.append((-1, "ace"))  # [30.13]
    if unit.side == t.side:
        modifiers.append((terms["drm"], "other"))
    ecm_modifiers = []
    if terms["e3a"] and target.side == "nato":
        ecm_modifiers.append((-1, "E-3A"))
    if t.option("helicopter_cover") and target.type == "helicopter" and unit.type != "helicopter":
        ecm_modifiers.append((COVER[terms["cover"]], "cover [30.27]"))
    weapon = "BVR" if range else "AA"
    if is_half:
        weapon = f"half {weapon}"
    return Shot(
        f"{unit.name} at {target.name}: {weapon}",
        rating,
        "air-naval",
        "16.5.1" if range else "16.5",
        max(each.rating("ecm") for each in stacked),
        modifiers,
        ecm_modifiers,
        doubled="stealth" if is_stealthy(t, [target]) else "",
        subject=f"{unit.id}/{target.id}/{range}",
        defender=target.side,
        target=target.name,
    )


def _show_exchange(t: Table, pairs: Sequence[tuple[Unit, Unit]], hits: Counter[Id]) -> None:
    engaged = {unit.id: unit for pair in pairs for unit in pair}.values()
    ours = [unit for unit in engaged if unit.side == pairs[0][0].side]
    theirs = [unit for unit in engaged if unit not in ours]
    taken = sum(hits[unit.id] for unit in ours)
    with t.among(combatants(t)):
        results.show_air_combat(t, ours, theirs, taken, hits.total() - taken)


@step("air-exchange", rules=["16.5", "30.13"])
def exchange(t: Table, aims: Mapping[Id, Id], terms: Terms, hurt: Sequence[Id] = ()) -> None:
    """All of these fire before any hit is applied. Those `hurt` earlier in this combat cannot become aces."""
    pairs = [(t.get(Unit, a), t.get(Unit, b)) for a, b in aims.items() if t.lookup(a) and t.lookup(b)]
    pairs = [(unit, target) for unit, target in pairs if unit.marker and not target.lost]
    hits: Counter[Id] = Counter()
    scorers = []
    is_open = bool(pairs)
    for side in dict.fromkeys(unit.side for unit, _ in pairs):
        firing = [(unit, target) for unit, target in pairs if unit.side == side]
        lead, aim = firing[0]
        marker = t.get(Marker, lead.marker)
        if marker.covered and (not terms["range"] or stand_off.is_watched(t, marker, aim, terms["range"])):
            markers.reveal(t, stack(t, marker), "13.2")
        with t.among(combatants(t) if t.fresh(lead).detected else (side,)):
            scores = volley(t, [_shot(t, unit, target, terms) for unit, target in firing], side)
        is_open &= t.fresh(lead).detected
        for (unit, target), scored in zip(firing, scores, strict=True):
            hits[target.id] += scored
            if scored:
                scorers.append(unit)
            t.change(unit, bvr_spent=unit.bvr_spent or bool(terms["range"]))
    if pairs and not hits.total():
        t.tell(combatants(t), "No hits.", "16.5", "result")
    # In a blind game a card would show those who fire from afar that they had been detected.
    if is_open and not (t.blind and terms["range"]):
        _show_exchange(t, pairs, hits)
    for unit in scorers:
        if t.option("aces") and not (hits[unit.id] or unit.id in hurt or unit.ace):
            t.change(unit, ace=True)
            t.tell(unit.side, f"{unit.name} is an ace until it is hit.", "30.13")
    t.then(apply_hits, hits=dict(+hits))
