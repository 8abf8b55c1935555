"""Ships against ships and against the shore [Naval-Naval Combat; Naval-Ground Combat; Interception]."""

from contextlib import nullcontext
from functools import cache

from referee.engine.forms.fields import Fields, Values, choice, current, number
from referee.engine.forms.unit_fields import pick
from referee.engine.play.declare import action, step
from referee.engine.play.odds import Odds
from referee.engine.play.table import Table
from referee.engine.play.turns import in_phase, is_active
from referee.engine.selection import Selection
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.rules.gulf_strike import detection
from referee.rules.gulf_strike.air import reactions
from referee.rules.gulf_strike.air.strikes import WEAPONS
from referee.rules.gulf_strike.counters import clock, gunnery, nations
from referee.rules.gulf_strike.counters.clock import War
from referee.rules.gulf_strike.counters.hits import apply_hits
from referee.rules.gulf_strike.counters.selection import alive, enemies, in_play, ships, stack
from referee.rules.gulf_strike.counters.units import Activations, Marker, Unit
from referee.rules.gulf_strike.detection import Apart
from referee.rules.gulf_strike.ground import bombardment
from referee.rules.gulf_strike.naval import naval_movement
from referee.rules.strike import results, track
from referee.rules.strike.counters import false_contacts, markers
from referee.rules.strike.counters.bands import flight_cost
from referee.rules.strike.counters.markers import combatants
from referee.rules.strike.counters.units import where
from referee.rules.strike.detection.sensors import target_kind
from referee.rules.strike.orders import standing_orders

RULE = "Naval-Naval Combat"
FIRST_STRIKE = 3
RETURN_FIRE = standing_orders.Reaction("return-fire", "Ships fire back", lambda unit: unit.is_naval)
ENGAGE = standing_orders.Reaction(
    "engage", "Ships intercept ships in weapon range", lambda unit: unit.is_naval, "no", 1
)


def weapons(ship: Unit, target: Unit) -> list[str]:
    """The ratings that it may use on this target, strongest first."""
    if not target.is_naval:
        allowed = [] if ship.is_submerged else ["b"]  # [Naval-Ground Combat]
    elif target.is_submerged:
        allowed = ["ss"]
    elif ship.is_submerged:
        allowed = ["as", "ss"]
    else:
        allowed = ["as", "b"]
    usable = [name for name in allowed if ship.has(name) and (name != "as" or ship.fired < ship.fires)]
    return sorted(usable, key=lambda name: -ship.rating(name))


def _in_range(world: World, ship: Unit, target: Unit, apart: Apart = ()) -> list[str]:
    return [
        name
        for name in weapons(ship, target)
        if detection.can_hit(world, ship, name, where(world, target), apart) is not False
    ]


def openings(world: World, ship: Unit, target: Unit) -> dict[str, str]:
    """Each rating that it can attack with, and the target's hex. An interception may find that on the target's path."""
    fleet = world.find(Marker, target.marker)
    is_passing = fleet and fleet.trail and not is_active(world, ship.side)
    hexes = detection.entered(world, fleet) if fleet and is_passing else [where(world, target)]
    found: dict[str, str] = {}
    for name in weapons(ship, target):
        for hex in hexes:
            if detection.can_hit(world, ship, name, hex) is not False:
                found.setdefault(name, hex)
    return found


def _options(ship: Unit, names: list[str]) -> dict[str, str]:
    labels = {name: f"{WEAPONS[name]} {ship.rating(name)}" for name in names}
    if "as" in labels:
        labels["as"] += f", uses 1 of {ship.fires - ship.fired} fires"
    return labels


def _shot(world: World, ship: Unit, target: Unit, rating: str, bonus: int = 0) -> track.Shot:
    carrier = (
        naval_movement.shadowed(world) if ship.shadows and rating == "as" and not world.one(War).soviets_fired else None
    )
    why = ""
    if carrier and carrier.id == target.id:
        bonus += FIRST_STRIKE  # [Scenarios]
        why = f"with {FIRST_STRIKE} for firing first, "
    return track.Shot(
        f"{ship.name} at {target.name}: {why}{WEAPONS[rating]}",
        ship.rating(rating) + bonus,
        "air-naval",
        RULE,
        target.rating("ecm"),
        private=gunnery.chart_keeper(world, ship),
        subject=gunnery.subject(ship, [target]),
        defender=target.side,
        target=target.name,
    )


def _as_combatant(world: World, ship: Unit) -> tuple[object, ...]:
    arms = (ship.has("b"), ship.has("as") and ship.fired < ship.fires)
    return where(world, ship), ship.likeness(), ship.is_submerged, arms


def _targets(view: View) -> Selection[Unit]:
    # Ships that are alike and in one hex reach the same targets, and targets likewise: one of each is tried.
    @cache
    def fleet() -> list[Unit]:
        return list({_as_combatant(view, ship): ship for ship in ships(view)}.values())

    def is_in_range(unit: Unit) -> bool:
        if not (unit.is_naval or bombardment.is_target(view, unit)):
            return False
        marker = view.find(Marker, unit.marker)
        path = tuple(detection.entered(view, marker)) if marker else ()
        key = (_targets, where(view, unit), path, unit.is_naval, unit.is_submerged)
        return view.once(key, lambda: any(openings(view, ship, unit) for ship in fleet()))

    return enemies(view).where(is_in_range)


def _attack_form(view: View, chosen: Values) -> Fields:
    aim = pick("target", "Target", _targets(view).by(lambda unit: not unit.is_naval), refresh=True)
    if not (target := view.find(Unit, current(aim, chosen))):
        return [aim]
    able = ships(view).where(lambda ship: openings(view, ship, target))
    nearest = able.by(lambda ship: flight_cost(view, where(view, ship), where(view, target)) or 0)
    which = pick("unit", "Attacker", nearest, refresh=True)
    if not (ship := view.find(Unit, current(which, chosen))):
        return [aim, which]
    ranged = detection.range_fields(view, where(view, ship), where(view, target))
    options = _options(ship, list(openings(view, ship, target)))
    return [
        aim,
        which,
        choice("rating", "Rating", options, default=next(iter(options))),
        *(ranged if target.is_naval else bombardment.fields(view, target)),
        number("bonus", "Other change to the rating", -9, 9, default=0, amendable=True, more=True),
    ]


def _is_due(view: View) -> bool:
    """Not while politics forbid every attack that is in range [Scenarios]."""
    pairs = ((ship, target) for target in _targets(view) for ship in ships(view))
    allowed = (pair for pair in pairs if not nations.objection(view, *pair))
    return naval_movement.has_moves(view) and any(openings(view, *pair) for pair in allowed)


def _forecast(view: View, values: Values) -> Odds | None:
    ship = view.get(Unit, values["unit"])
    target = view.get(Unit, values["target"])
    if target.is_naval:
        return track.forecast(view, [_shot(view, ship, target, values["rating"], values["bonus"])])
    changes = bombardment.against(target, values.get("terrain", ""), values.get("lrrp", False), values["bonus"])
    return bombardment.forecast(view, [ship.rating("b")], changes)


@action(
    "naval-attack",
    "Naval attack",
    group="Naval",
    rules=[RULE, "Naval-Ground Combat", "Naval-Naval Interception", naval_movement.MISSILES],
    form=_attack_form,
    forecast=_forecast,
    when=lambda view: bool(ships(view)),
    now=_is_due,
    either_amends=True,
    verb="Attack",
    help="It costs 1 Strategic Movement Point. In the enemy's segment it is an interception: one attack ends the move.",
)
def naval_attack(
    t: Table,
    target: Id,
    unit: Id,
    rating: str,
    bonus: int,
    terrain: str = "",
    lrrp: bool = False,
    range: int = 0,
    strategic: bool = False,
) -> None:
    ship = t.get(Unit, unit)
    enemy = t.get(Unit, target)
    apart = detection.given_range(t, where(t, ship), where(t, enemy), range, strategic)
    t.require(not apart or rating in _in_range(t, ship, enemy, apart), f"{enemy.name} is out of range.", RULE)
    naval_movement.exert(t, ship)
    if enemy.is_naval and not is_active(t, t.side):
        # An interception is one attack.
        record = t.one(Activations, t.side)
        t.change(record, moving=[id for id in record.moving if id != unit])
    nations.require_at_war(t, ship, enemy)
    if (fleet := t.find(Marker, ship.marker)) and is_active(t, t.side):
        reactions.before_attack(t, fleet)
    elif fleet and not t.blind:
        reactions.invite(t, fleet)  # It is tried for on its way [Naval-Naval Detection].
    quarry = t.find(Marker, enemy.marker)
    with detection.met_in(t, quarry, openings(t, ship, enemy).get(rating, quarry.hex)) if quarry else nullcontext():
        t.then(open_fire, target=target, unit=unit, rating=rating, bonus=bonus, terrain=terrain, lrrp=lrrp, apart=apart)


@step("naval-open-fire", rules=[RULE, "Naval-Ground Combat"])
def open_fire(
    t: Table, target: Id, unit: Id, rating: str, bonus: int, terrain: str, lrrp: bool, apart: Apart = ()
) -> None:
    """The enemy's interception comes first, and may have sunk or moved a ship, or used up the missiles."""
    if len(alive(t, (unit, target))) < 2:
        t.say("The attack is not made: one of the two is gone.", RULE, "result")
        return
    ship = t.get(Unit, unit)
    enemy = t.get(Unit, target)
    if rating not in _in_range(t, ship, enemy):
        t.say(f"{ship.name} can no longer make its attack on {enemy.name}.", RULE, "result")
        return
    shot = _shot(t, ship, enemy, rating, bonus)
    nations.open_fire(t, ship, enemy)
    if false_contacts.finds_nothing(t, enemy, ship.name):
        _use_fire(t, ship, rating)
        return
    if enemy.is_naval:
        _engage(t, t.fresh(ship), enemy, rating, shot, apart)
        return
    with t.among(combatants(t)):
        t.say(f"{gunnery.called(t, ship)} opens fire on {enemy.name}.", "Naval-Ground Combat")
        bombardment.deliver(t, [ship], enemy, terrain, lrrp, bonus, support=False)


def _engage(t: Table, ship: Unit, enemy: Unit, rating: str, shot: track.Shot, apart: Apart) -> None:
    """Fire is simultaneous only if the ship had been detected. If it is found by firing, its Hits tell first."""
    hits = _fire(t, ship, enemy, rating, shot)
    if ship.is_detected:
        t.then_as(enemy.side, return_fire, unit=enemy.id, target=ship.id, apart=apart)
    elif rating == "b" and (apart[0] == 0 if apart else where(t, ship) == where(t, enemy)):
        markers.reveal(t, [ship], detection.RULE)
    else:
        t.then_as(enemy.side, detection.try_to_detect, marker=ship.marker, units=[enemy.id], alone=True, apart=apart)
    t.then(apply_hits, hits={enemy.id: hits})
    if not ship.is_detected:
        t.then_as(enemy.side, return_fire, unit=enemy.id, target=ship.id, apart=apart)


def _use_fire(t: Table, ship: Unit, rating: str) -> None:
    if rating == "as":
        t.change(ship, fired=ship.fired + 1)


def _fire(t: Table, ship: Unit, target: Unit, rating: str, shot: track.Shot) -> int:
    _use_fire(t, ship, rating)
    t.tell(ship.side, f"{ship.name} fires at {target.name}.", RULE)
    others = [viewer for viewer in combatants(t) if viewer != ship.side]
    t.tell(others, f"{ship.name if ship.detected else gunnery.called(t, ship)} fires at {target.name}.", RULE)
    with gunnery.firing(t, ship):
        hits = track.fire(t, shot, ship.side)[1]
    if not hits:
        t.tell(combatants(t), f"{target.name} is unhurt.", RULE, "result")
    # An unnamed ship's working is its own, so all that is heard is whether it missed.
    outcome = "It hits" if hits and gunnery.is_unnamed(t, ship) else results.scored(hits)
    with t.among(combatants(t)):
        results.show_attack(t, "Naval attack", [ship], [target], outcome)
    return hits


@step("naval-return-fire", rules=[RULE])
def return_fire(t: Table, unit: Id, target: Id, apart: Apart = ()) -> None:
    """It is free, and only at a ship that is detected."""
    ship = t.get(Unit, unit)
    attacker = t.get(Unit, target)
    if ship.lost or attacker.lost or not attacker.is_detected:
        return
    names = [] if nations.objection(t, ship, attacker) else _in_range(t, ship, attacker, apart)
    marker = t.find(Marker, attacker.marker)
    said = standing_orders.verdict(t, RETURN_FIRE, ship, marker) if t.blind and marker else "ask"
    if not names or said == "no":
        return
    rating = names[0]
    if said == "ask":
        field = choice("rating", "Rating", _options(ship, names) | {"hold": "Hold fire"}, default=rating)
        waiting = "" if t.blind else f"{ship.name} may fire back."
        rating = t.ask(ship.side, f"Does {ship.name} fire back?", field, rule=RULE, waiting=waiting)["rating"]
    if rating == "hold":
        t.tell(markers.onlookers(t, ship), f"{ship.name} holds fire.", RULE)
        return
    shot = _shot(t, ship, attacker, rating)
    nations.open_fire(t, ship, attacker)
    t.then(apply_hits, hits={target: _fire(t, ship, attacker, rating, shot)})


def _interceptors(t: Table, marker: Marker) -> dict[Id, Unit]:
    """Each enemy ship that could intercept without moving, with the biggest ship that it can hit."""
    side = t.enemy(marker.side)
    found = {}
    seen = sorted((unit for unit in stack(t, marker) if unit.is_detected), key=lambda unit: -(unit.limit or 0))
    for ship in in_play(t, side) if t.one(Activations, side).left else ():
        is_rested = ship.is_naval and not (ship.in_port or clock.this_turn(t, ship.moved_in))
        if is_rested and not nations.holds_fire(t, ship, ENGAGE):
            near = (u for u in seen if detection.covers(t, ship, target_kind(u), marker.hex) and _in_range(t, ship, u))
            if target := next((unit for unit in near if not nations.objection(t, ship, unit)), None):
                found[ship.id] = target
    return found


@step("engage-on-orders", rules=["Naval-Naval Interception"])
def engage_on_orders(t: Table, marker: Id, units: list[Id]) -> None:
    moving = t.find(Marker, marker)
    if moving and (target := _interceptors(t, moving).get(units[0])):
        t.then(
            naval_attack,
            target=target.id,
            unit=units[0],
            rating=_in_range(t, t.get(Unit, units[0]), target)[0],
            bonus=0,
        )


@step("react-at-sea", rules=["Naval-Naval Interception"])
def intercept_at_sea(t: Table, marker: Id) -> None:
    moving = t.find(Marker, marker)
    if not (t.blind and moving and moving.seen and moving.domain == "naval"):
        return
    if in_phase(t, "movement") and is_active(t, moving.side):
        standing_orders.react(t, ENGAGE, t.each(Unit, _interceptors(t, moving)), moving, engage_on_orders, limit=1)
