"""Air-air interception, by CAP or from a base, and the combat that follows [16.4.3.5, 16.5]."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from referee.engine.declare import action, step
from referee.engine.errors import Refusal
from referee.engine.fields import Fields, Values, choice, current, flag, number, pick, pick_many
from referee.engine.table import Table
from referee.engine.things import NONE, Id, Thing
from referee.engine.turns import during
from referee.engine.words import listed
from referee.engine.world import View, World
from referee.rules.red_strike import air_bases, cap, missions
from referee.rules.red_strike.detection import search_in_reach
from referee.rules.red_strike.hits import apply_hits
from referee.rules.red_strike.rounding import halved
from referee.rules.red_strike.units import Unit, in_play, stack
from referee.rules.strike import markers
from referee.rules.strike.track import Shot, volley
from referee.rules.strike.units import Marker

E3A_RANGE = 10


@dataclass(frozen=True, kw_only=True)
class Engagement(Thing):
    """A CAP has intercepted this mission, and may not again [16.4.3.6]."""

    kind = "engagement"

    patrol: Id = NONE
    mission: Id = NONE


def _e3a_near(world: World, hex: str) -> bool:
    sentries = (u for u in in_play(world, "nato") if u.type == "ewda" and "e-3" in f"{u.model} {u.name}".lower())
    return any((apart := world.distance(unit.hex, hex)) is not None and apart <= E3A_RANGE for unit in sentries)


def _intercept_form(view: View, chosen: Values) -> Fields:
    raids = [
        m for m in view.theirs(Marker) if m.domain == "air" and m.seen and m.mission not in ("cap", "interception")
    ]
    moving = markers.last_moved(raids)
    which = pick("target", "Target", raids, default=moving.id if moving else None, refresh=True)
    target = view.find(Marker, current(which, chosen))
    if not target:
        return [which]
    notes: dict[Id, str] = {}
    engaged = {each.patrol for each in view.referring(Engagement, target, "mission")}
    for patrol in cap.patrols(view, view.viewer):
        apart = view.distance(patrol.hex, target.hex)
        away = "" if apart is None else f", {apart} hexes away{' (out of reach)' * (apart > cap.REACH)}"
        notes |= {
            u.id: f"{patrol.name}{away} · {u.ratings_text()}" for u in stack(view, patrol) if patrol.id not in engaged
        }
    notes |= {unit.id: "" for unit in air_bases.ready(view, "interception") if unit.has("aa")}
    return [
        which,
        pick_many("units", "Interceptors", notes, high=missions.MAX_UNITS),
        flag(
            "e3a",
            f"An E-3A is within {E3A_RANGE} hexes",
            default=_e3a_near(view, target.hex),
            amendable=True,
            more=True,
        ),
        number("drm", "Other modifier to your attacks", -9, 9, default=0, amendable=True, more=True),
    ]


@action(
    "intercept",
    "Intercept",
    group="Air",
    rules=["16.4.3.5", "16.4.3.6", "16.5"],
    form=_intercept_form,
    now=during("movement", "combat"),
)
def intercept(t: Table, target: Id, units: Sequence[Id], e3a: bool, drm: int) -> None:
    raid, fighters = t.get(Marker, target), t.each(Unit, units)
    patrol = next(filter(None, (t.find(Marker, unit.marker) for unit in fighters)), None)
    if patrol:
        if len(fighters) > 1:
            raise Refusal("A CAP intercepts alone.", "16.4.3.6")
        apart = t.distance(patrol.hex, raid.hex) or 0
        t.require(
            apart <= cap.REACH, f"{raid.name} is {apart} hexes from {patrol.name}, which reaches {cap.REACH}.", cap.RULE
        )
        t.add(Engagement(side=t.side, patrol=patrol.id, mission=raid.id))
    else:
        t.require(len({unit.base for unit in fighters}) == 1, "Interceptors come from one base.", "16.3.1")
    flight = patrol or missions.fly(t, dict.fromkeys(units, "interception"), "interception", "interception")
    t.announce(f"{t.side_name(t.side)}'s {flight.name} intercepts {raid.name}.", "16.4.3.5")
    t.then(close_in, flight=flight.id, raid=raid.id, e3a=e3a, drm=drm)


@step("interception-close-in")
def close_in(t: Table, flight: Id, raid: Id, e3a: bool, drm: int) -> None:
    fighters, target = t.get(Marker, flight), t.find(Marker, raid)
    outcome = choice("outcome", "Outcome", {"fight": "They meet: fight", "home": "It gets away: fly home"})
    help = "Move two hexes each in turn, the target first."
    waiting = f"{fighters.name} is closing in."
    if target and (
        fighters.mission == "cap"
        or t.ask(
            t.side, f"Does {fighters.name} catch {target.name}?", outcome, rule="16.4.3.5", help=help, waiting=waiting
        )["outcome"]
        == "fight"
    ):
        if fighters.mission != "cap" and target.hex:
            markers.move(t, fighters, target.hex)
        t.then(search_in_reach, marker=flight, also=[unit.id for unit in stack(t, target)])
        t.then(dogfight, flight=flight, raid=raid, e3a=e3a, drm=drm)
    if fighters.mission != "cap":
        t.then(missions.land, marker=flight)


def _escorts(units: Sequence[Unit]) -> list[Unit]:
    return [unit for unit in units if unit.task == "escort" and not unit.aborted and unit.has("aa")]


def _allocate(t: Table, fighters: Sequence[Unit], targets: Sequence[Unit]) -> dict[Id, Id]:
    """Each interceptor's target. Only those beyond the number of escorts may get past them [16.4.3.5]."""
    escorts = _escorts(targets)
    order = [*escorts, *(unit for unit in targets if unit not in escorts)]
    fields = [
        pick(unit.id, f"{unit.name} attacks", escorts if n < len(escorts) else order, default=order[n % len(order)].id)
        for n, unit in enumerate(fighters)
    ]
    if all(len(field.choices) == 1 for field in fields):
        return {Id(field.name): field.default for field in fields}
    waiting = f"{t.side_name(t.side)} is allocating its interceptors."
    answer = t.ask(t.side, "Allocate your interceptors", *fields, rule="16.5", waiting=waiting)
    return {Id(name): target for name, target in answer.items()}


@step("dogfight", rules=["16.5", "16.2.2"])
def dogfight(t: Table, flight: Id, raid: Id, e3a: bool, drm: int) -> None:
    fighters, targets = stack(t, t.get(Marker, flight)), stack(t, t.get(Marker, raid))
    aims = _allocate(t, fighters, targets)
    first_attacker = {target: fighter for fighter, target in reversed(aims.items())}
    replies = {u.id: first_attacker.get(u.id, fighters[n % len(fighters)].id) for n, u in enumerate(_escorts(targets))}
    # With escorts, a striker defends only itself; without, any multirole unit may join in.
    multirole = [u for u in targets if u.role == "multirole" and u.task != "escort" and not u.aborted and u.has("aa")]
    multirole = [unit for unit in multirole if unit.id in first_attacker or not replies]
    if laden := [unit for unit in multirole if unit.task == "strike"]:
        field = pick_many("units", "Jettison", laden, optional=True)
        help = "With its bombs a multirole unit fights at half AA. Without them it cannot strike."
        waiting = f"{t.side_name(laden[0].side)} is deciding whether to jettison."
        dropped = t.each(
            Unit, t.ask(laden[0].side, "Jettison ordnance?", field, rule="16.2.2", help=help, waiting=waiting)["units"]
        )
        for unit in dropped:
            t.change(unit, task="jettisoned")
        if dropped:
            t.announce(f"Ordnance jettisoned by {listed(unit.name for unit in dropped)}.", "16.2.2")
    replies |= {unit.id: first_attacker.get(unit.id, fighters[0].id) for unit in multirole}
    if t.get(Marker, flight).covered:
        t.announce("The interceptors are undetected, and fire first.", "16.5")
        t.then(exchange, aims=aims, e3a=e3a, drm=drm)
        t.then(exchange, aims=replies, e3a=e3a, drm=drm)
    else:
        t.then(exchange, aims=aims | replies, e3a=e3a, drm=drm)
    if t.get(Marker, raid).mission == "anti-air":
        t.then(missions.land, marker=raid)


def _shot(t: Table, unit: Unit, target: Unit, e3a: bool, drm: int) -> Shot:
    laden = unit.task == "strike"
    return Shot(
        f"{unit.name} at {target.name}: {'half ' * laden}AA",
        halved(unit.rating("aa")) if laden else unit.rating("aa"),
        "air-naval",
        "16.5",
        max(each.rating("ecm") for each in stack(t, t.get(Marker, target.marker))),
        [
            (-target.slow, "slow target"),
            (-(e3a and unit.side == "nato"), "E-3A"),
            (drm * (unit.side == t.side), "other"),
        ],
        [(-(e3a and target.side == "nato"), "E-3A")],
    )


@step("air-exchange", rules=["16.5"])
def exchange(t: Table, aims: Mapping[Id, Id], e3a: bool, drm: int) -> None:
    """All of these fire before any hit is applied."""
    pairs = [(t.get(Unit, a), t.get(Unit, b)) for a, b in aims.items()]
    pairs = [(unit, target) for unit, target in pairs if unit.marker and target.marker]
    hits: Counter[Id] = Counter()
    with t.among(t.everyone):
        for side in dict.fromkeys(unit.side for unit, _ in pairs):
            firing = [(unit, target) for unit, target in pairs if unit.side == side]
            markers.reveal(t, stack(t, t.get(Marker, firing[0][0].marker)), "13.2")
            for (_, target), scored in zip(
                firing, volley(t, [_shot(t, *p, e3a, drm) for p in firing], side), strict=True
            ):
                hits[target.id] += scored
        if pairs and not hits.total():
            t.say("No hits.", "16.5", "result")
    t.then(apply_hits, hits=dict(hits))


@step("forget-engagements", on="leave:combat")
def forget_engagements(t: Table) -> None:
    for engagement in t.all(Engagement):
        t.remove(engagement)
