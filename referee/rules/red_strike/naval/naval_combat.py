"""Naval-naval combat [17.3]."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from operator import attrgetter

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, choice, current, number
from referee.engine.forms.unit_fields import pick
from referee.engine.play.declare import action, step
from referee.engine.play.odds import Odds, walk
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn, is_active, phase
from referee.engine.state.view_cache import any_passes
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.words import count
from referee.rules.red_strike.battlefield import hexmarks, screening
from referee.rules.red_strike.battlefield.moving_ships import moving_enemies
from referee.rules.red_strike.counters.units import Unit, enemies, ships, stack
from referee.rules.red_strike.detection.detection_table import search_in_reach
from referee.rules.red_strike.flights import missions
from referee.rules.red_strike.naval import mines, missile_table, missiles
from referee.rules.red_strike.naval.activations import (
    FUNCTION_MP,
    SPENT,
    Chase,
    activate,
    binding_chase,
    has_moved,
    note_unseen_fire,
    require_may_intercept,
    require_no_chase,
)
from referee.rules.strike import results, track
from referee.rules.strike.counters import false_contacts, markers
from referee.rules.strike.counters.markers import combatants
from referee.rules.strike.counters.units import Marker, where
from referee.rules.strike.orders import checkpoints, standing_orders

RATINGS = ("ss", "as", "b")
_ARMS = attrgetter("type", "mode", "b", "as_", "ss", "ss_range", "missile", "fired", "shots")
GUN_RANGE = 1
USUAL_SS_RANGE = 1
"""For a counter whose own has not been entered: that at which submarines detect each other."""
RETURN_FIRE = standing_orders.Reaction("return-fire", "Ships fire back when attacked", lambda unit: unit.is_naval)


def _ratings(ship: Unit, target: Unit) -> list[str]:
    """[17.1.3]. A submarine in port is a surface unit [17.2.2]."""
    if target.is_submerged:
        allowed = ["ss"]
    elif ship.is_submerged:
        allowed = ["ss", "as"]
    else:
        allowed = ["b"] if target.in_port else ["b", "as"]
    return [name for name in allowed if ship.has(name)]


def _salvo(world: World, ship: Unit, target: Unit, name: str, drm: int = 0) -> missiles.Salvo | None:
    missile = missile_table.missile_named(world, name, ship.side)
    if not missile or not missile.suits(target) or "HE" not in missile.numbers:
        return None
    recon = hexmarks.reconnoitred(world, target)
    return missiles.Salvo(ship, missile, target, where(world, target), recon=recon, drm=drm)


def reach(world: World, ship: Unit, weapon: str) -> int:
    """A weapon's range over open sea."""
    if weapon not in RATINGS and (missile := missile_table.missile_named(world, weapon, ship.side)):
        return missile_table.stand_off_range(world, missile)
    return {"as": 0, "b": GUN_RANGE, "ss": USUAL_SS_RANGE if ship.ss_range is None else ship.ss_range}[weapon]


def reaches(world: World, ship: Unit, target: Unit, weapon: str) -> bool | None:
    """AS is for the same hex, and the Missile Table for any other [17.3.1]. A torpedo cannot cross land."""
    start = where(world, ship)
    end = where(world, target)
    if weapon not in RATINGS and (salvo := _salvo(world, ship, target, weapon)):
        return missile_table.reaches(world, salvo.missile, start, end)
    hexes = reach(world, ship, weapon)
    is_near = missile_table.in_range(world, start, end, hexes)
    is_torpedo = weapon == "ss" and ship.type == "submarine"
    return is_near and (not is_torpedo or missile_table.by_sea(world, start, end, hexes, inshore=True))


def carried(world: World, ship: Unit, target: Unit) -> dict[str, str]:
    """Every missile takes a shot [17.3.1.1]."""
    if ship.type == "submarine" and ship.in_port and target.is_submerged:
        return {}  # [17.1.3]
    shots = ship.shots - ship.fired
    uses = f", uses 1 of {count(shots, 'shot')}"
    found = {}
    for name in sorted(_ratings(ship, target), key=lambda name: -ship.rating(name)):
        label = f"{name.upper()} {ship.rating(name)}"
        if name != "as":
            found[name] = label
        elif shots > 0:
            found[name] = f"{label}{uses}"
    for name in ship.missiles:
        if shots > 0 and _salvo(world, ship, target, name):
            found[name] = f"{name}{uses}"
    return found


def weapons(world: World, ship: Unit, target: Unit, *, in_range: bool = False) -> dict[str, str]:
    """What it may use against this target, likeliest first."""
    found = carried(world, ship, target)
    near = {name: label for name, label in found.items() if reaches(world, ship, target, name) is not False}
    if in_range:
        return near
    return near | {name: f"{label}: out of range" for name, label in found.items() if name not in near}


def _shot(world: World, ship: Unit, target: Unit, rating: str, drm: int) -> track.Shot:
    who = f"{ship.name} at {target.name}: {rating.upper()}"
    shot = screening.shot_at(world, who, rating, ship.rating(rating), target, "17.3", [(drm, "other")])
    return replace(shot, subject=f"{ship.id}/{target.id}")


def _hindrance(view: View, ship: Unit, target: Unit) -> str:
    if ship.in_port:
        return "In port"
    if has_moved(view, ship):
        return "Has moved"
    return "" if weapons(view, ship, target, in_range=True) else "Out of range"


def _has_a_shot(view: View) -> bool:
    """Whether a ship has yet to attack, and has a target in range: in the enemy's segment, one that is moving."""
    if missions.is_busy(view):
        return False
    is_intercepting = view.option("track_sequence") and not is_active(view, view.viewer)
    targets = moving_enemies(view) if is_intercepting else enemies(view).having(lambda unit: unit.is_naval)
    turn = view.one(Turn).number

    def is_a_shot(pair: tuple[Id, Id]) -> bool:
        ship, target = ships(view).find(pair[0]), targets.find(pair[1])
        return bool(ship and target and ship.attacked_in != turn and weapons(view, ship, target, in_range=True))

    return any_passes(view, _pairings(view, targets), is_a_shot)


def _pairings(view: View, targets: Sequence[Unit]) -> Iterator[tuple[Id, Id]]:
    """Ships with targets. Those that share a hex come first, since they are found without listing the fleets."""
    markers_in = view.mine(Marker).by_hex()
    for target in targets:
        for marker in markers_in.get(where(view, target), ()):
            yield from ((ship.id, target.id) for ship in view.referring(Unit, marker, "marker"))
    alike = {(where(view, each), each.type, each.mode): each for each in targets}
    gunners = _gunners(view) if alike else []
    yield from ((ship.id, target.id) for target in alike.values() for ship in gunners)


def _gunners(view: View) -> list[Unit]:
    """The ships that may yet attack. Those in one hex with the same weapons reach the same, so one stands for all."""
    turn = view.one(Turn).number
    alike = {(where(view, ship), _ARMS(ship)): ship for ship in ships(view) if ship.attacked_in != turn}
    return list(alike.values())


def _can_be_hit(view: View, gunners: Sequence[Unit], target: Unit) -> bool:
    return any(weapons(view, ship, target, in_range=True) for ship in gunners)


def _attack_form(view: View, chosen: Values) -> Fields:
    gunners = cache(lambda: _gunners(view))

    def why_not(target: Unit) -> str:
        return "" if _can_be_hit(view, gunners(), target) else "Out of range"

    aim = pick("target", "Target", enemies(view).having(lambda unit: unit.is_naval), aside=why_not, refresh=True)
    target = view.find(Unit, current(aim, chosen))
    if not target:
        return [aim]
    armed = ships(view).where(lambda ship: carried(view, ship, target))
    hindrance = cache(lambda id: _hindrance(view, view.get(Unit, id), target))
    which = pick(
        "unit",
        "Attacker",
        armed.by(lambda ship: bool(hindrance(ship.id))),
        lambda ship: hindrance(ship.id),
        aside=lambda ship: hindrance(ship.id),
        default=armed.where(lambda ship: not hindrance(ship.id)).only,
        refresh=True,
    )
    ship = view.find(Unit, current(which, chosen))
    if not ship or not (options := weapons(view, ship, target)):
        return [aim, which]
    rating = choice("rating", "Rating", options, default=next(iter(options)))
    return [aim, which, rating, number("drm", "Other modifier", -9, 9, default=0, amendable=True, more=True)]


def _attack_forecast(view: View, values: Values) -> Odds | None:
    ship = view.get(Unit, values["unit"])
    target = view.get(Unit, values["target"])
    if values["rating"] in RATINGS:
        return track.forecast(view, [_shot(view, ship, target, values["rating"], values["drm"])])
    salvo = _salvo(view, ship, target, values["rating"], values["drm"])
    return walk(view, lambda t: count(missiles.roll_to_hit(t, salvo)[1], "hit")) if salvo else None


def require_no_attack_yet(t: Table, ship: Unit) -> None:
    t.require(ship.attacked_in != t.one(Turn).number, f"{ship.name} has attacked in this game turn.", "17.3")


def found_too_late(world: World, ship: Unit, target: Unit) -> bool:
    """In an Action Stage's second segment, a ship cannot attack what was detected after it set out [9.1.1.2]."""
    is_own_segment = world.option("track_sequence") and is_active(world, ship.side)
    if not (is_own_segment and "action-stage" not in phase(world).tags and ship.sailed):
        return False
    marker = world.find(Marker, ship.marker)
    is_chased = marker and binding_chase(world, marker)  # It may turn on its interceptor [17.4].
    return not is_chased and target.id not in ship.sighted


def open_fire(t: Table, ship: Unit, target: Unit | None) -> None:
    """Check and pay for a ship's one attack of the game turn. In the enemy's segment it is an interception."""
    turn = t.one(Turn).number
    ship = t.fresh(ship)
    require_no_attack_yet(t, ship)
    require_no_chase(t, ship, target)
    is_afloat = bool(target and target.is_naval)
    if target and is_afloat and not is_active(t, ship.side):
        require_may_intercept(t, ship, [target])
    if target and is_afloat and ship.attacked_in != turn:
        reason = "In this segment a ship attacks only what was detected before it moved."
        t.require(not found_too_late(t, ship, target), reason, "9.1.1.2")
    activate(t, [t.change(ship, attacked_in=turn)], FUNCTION_MP)
    mines.meet_mines(t, [ship])
    if ship.sailed == phase(t).id and not t.blind:
        # The tries that its move has earned the enemy settle who fires first [17.3], and who may intercept [17.4].
        t.then(search_in_reach, marker=ship.marker)
    t.then(note_unseen_fire, unit=ship.id)


@action(
    "naval-attack",
    "Naval attack",
    group="Naval",
    rules=["17.3", "17.4", "17.9"],
    form=_attack_form,
    forecast=_attack_forecast,
    now=_has_a_shot,
    verb="Attack",
    help=f"It costs {FUNCTION_MP} MP, once a game turn.",
)
def naval_attack(t: Table, target: Id, unit: Id, rating: str, drm: int) -> None:
    ship = t.get(Unit, unit)
    enemy = t.get(Unit, target)
    if not enemy.is_detected:
        raise Refusal("That unit is no longer detected.", "13")
    hint = ""
    if rating == "as":
        hint = " AS is for the same hex: for longer shots, enter the ship's missile under Correct a unit."
    t.require(reaches(t, ship, enemy, rating) is not False, f"{enemy.name} is out of range.{hint}", "17.3")
    open_fire(t, ship, enemy)
    checkpoints.hold(t)
    t.then(engage, unit=unit, target=target, weapon=rating, drm=drm)


@step("naval-engage", rules=["17.3"])
def engage(t: Table, unit: Id, target: Id, weapon: str, drm: int = 0) -> None:
    # A false contact may have been found out by another attack meanwhile.
    if not (enemy := t.find(Unit, target)):
        return
    ship = t.get(Unit, unit)
    if not ship.lost and false_contacts.finds_nothing(t, enemy, ship.name):
        _use_shot(t, ship, weapon)
    elif not (ship.lost or enemy.lost):
        exchange(t, ship, enemy, lambda: _fire(t, ship, enemy, weapon, drm))


def exchange(t: Table, ship: Unit, target: Unit, shoot: Callable[[], None]) -> None:
    """Hits wait for the reply if each has detected the other. `shoot` rolls, and queues its hits."""
    _end_interception(t, ship, target)
    screening.show_stack(t, target)
    screening.show_stack(t, ship)
    ship = t.fresh(ship)
    if ship.is_detected:
        t.then_as(target.side, return_fire, unit=target.id, target=ship.id)
    shoot()
    if not ship.is_detected:
        t.then_as(target.side, return_fire, unit=target.id, target=ship.id)
    # In a blind game this would tell the firer whether it has been detected.
    if t.fresh(ship).is_detected and not t.blind:
        order = "Both were detected, so hits wait for any reply." if ship.is_detected else "Hits come before any reply."
        t.announce(order, "17.3", "working")


def _end_interception(t: Table, ship: Unit, target: Unit) -> None:
    """Both stacks have had their move [17.4]."""
    pair = {ship.marker, target.marker}
    chases = [chase for chase in t.all(Chase) if {chase.hunter, chase.quarry} == pair]
    if not chases and is_active(t, ship.side):
        return
    for chase in chases:
        t.remove(chase)
    for marker in filter(None, (t.find(Marker, id) for id in (ship.marker, target.marker))):
        t.change(marker, course=())
        for each in stack(t, marker):
            t.change(each, sailed=SPENT if each.sailed else "")
    t.tell(combatants(t), "The interception ends both stacks' moves for this game turn.", "17.4")


def _use_shot(t: Table, ship: Unit, weapon: str) -> Unit:
    return ship if weapon in ("b", "ss") else t.change(ship, fired=ship.fired + 1)


def _fire(t: Table, ship: Unit, target: Unit, weapon: str, drm: int = 0) -> None:
    ship = _use_shot(t, ship, weapon)
    if weapon not in RATINGS and (salvo := _salvo(t, ship, target, weapon, drm)):
        missiles.launch(t, salvo)
        return
    t.tell(combatants(t), f"{ship.name} fires at {target.name}.", "17.3")
    markers.reveal(t, [ship], "13.2")
    with t.among(combatants(t)):
        if hits := track.fire(t, _shot(t, ship, target, weapon, drm), ship.side)[1]:
            t.then(screening.hit_ships, target=target.id, hits=hits, missile=weapon == "as")
        else:
            t.say(f"{target.name} is unhurt.", "17.3", "result")
        results.show_attack(t, "Naval attack", [ship], [target], results.scored(hits))


@step("naval-return-fire", rules=["17.3"])
def return_fire(t: Table, unit: Id, target: Id) -> None:
    """It costs no MPs. In a blind game the ship's standing orders decide."""
    ship = t.get(Unit, unit)
    attacker = t.get(Unit, target)
    options = weapons(t, ship, attacker, in_range=True)
    if ship.lost or attacker.lost or not attacker.is_detected or not options:
        return
    marker = t.find(Marker, attacker.marker)
    verdict = standing_orders.verdict(t, RETURN_FIRE, ship, marker) if t.blind and marker else "ask"
    weapon = next(iter(options)) if verdict == "yes" else "hold"
    if verdict == "ask":
        replies = {name: f"Fire with {label}" for name, label in options.items()}
        field = choice("rating", "Rating", replies | {"hold": "Hold fire"})
        waiting = "" if t.blind else f"{ship.name} may fire back."
        weapon = t.ask(ship.side, f"Does {ship.name} fire back?", field, rule="17.3", waiting=waiting)["rating"]
    if weapon == "hold":
        t.tell(markers.onlookers(t, ship), f"{ship.name} holds fire.", "17.3")
    else:
        _fire(t, ship, attacker, weapon)
