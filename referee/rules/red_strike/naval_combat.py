"""Naval-naval combat [17.3]."""

from referee.engine.declare import action, step
from referee.engine.errors import Refusal
from referee.engine.fields import Fields, Values, choice, current, number, pick
from referee.engine.odds import Odds
from referee.engine.table import Table
from referee.engine.things import Id
from referee.engine.turns import Turn, during, in_phase
from referee.engine.world import View
from referee.rules.red_strike.hits import apply_hits
from referee.rules.red_strike.naval import ships
from referee.rules.red_strike.strikes import naval_ecm
from referee.rules.red_strike.units import Unit, enemies
from referee.rules.strike import markers, track


def weapons(ship: Unit, target: Unit) -> list[str]:
    """The ratings it may use against this target, strongest first [17.1.3]. AS needs a missile shot [17.3.1.1]."""
    if target.type == "submarine" and not target.in_port:
        allowed = ["ss"]
    elif ship.type == "submarine":
        allowed = ["ss", "as"]
    else:
        allowed = ["b"] if target.in_port else ["b", "as"]
    if ship.type == "submarine" and ship.in_port:
        allowed = [name for name in allowed if name != "ss"]
    usable = [name for name in allowed if ship.has(name) and (name != "as" or ship.fired < ship.shots)]
    return sorted(usable, key=lambda name: -ship.rating(name))


def _options(ship: Unit, target: Unit) -> dict[str, str]:
    shots = f", uses 1 of {ship.shots - ship.fired} shots"
    return {name: f"{name.upper()} {ship.rating(name)}{shots * (name == 'as')}" for name in weapons(ship, target)}


def _shot(ship: Unit, target: Unit, rating: str, drm: int = 0) -> track.Shot:
    who = f"{ship.name} at {target.name}: {rating.upper()}"
    return track.Shot(who, ship.rating(rating), "air-naval", "17.3", naval_ecm(target), [(drm, "other")])


def _attack_form(view: View, chosen: Values) -> Fields:
    aim = pick("target", "Target", [unit for unit in enemies(view) if unit.is_naval], refresh=True)
    target = view.find(Unit, current(aim, chosen))
    if not target:
        return [aim]
    which = pick("unit", "Attacker", [ship for ship in ships(view) if weapons(ship, target)], refresh=True)
    ship = view.find(Unit, current(which, chosen))
    if not ship or not (options := _options(ship, target)):
        return [aim, which]
    rating = choice("rating", "Rating", options, default=next(iter(options)))
    return [aim, which, rating, number("drm", "Other modifier", -9, 9, default=0, amendable=True, more=True)]


def _attack_forecast(view: View, values: Values) -> Odds | None:
    ship, target = view.each(Unit, (values["unit"], values["target"]))
    return track.forecast(view, [_shot(ship, target, values["rating"], values["drm"])])


@action(
    "naval-attack",
    "Naval attack",
    group="Naval",
    rules=["17.3"],
    form=_attack_form,
    forecast=_attack_forecast,
    now=during("movement"),
    verb="Attack",
    help="It costs 10 MP, once a game turn.",
)
def naval_attack(t: Table, target: Id, unit: Id, rating: str, drm: int) -> None:
    ship, enemy = t.each(Unit, (unit, target))
    if not enemy.is_detected:
        raise Refusal("That unit is no longer detected.", "13")
    turn = t.one(Turn).number
    t.require(in_phase(t, "movement"), "Naval combat belongs to the Movement Phases.", "17.3", public=True)
    t.require(not ship.in_port, f"{ship.name} is in port, and cannot spend MPs.", "17.2.2")
    t.require(ship.attacked_in != turn, f"{ship.name} has attacked in this game turn.", "17.3")
    t.change(ship, attacked_in=turn)
    order = "Both are detected, so fire is simultaneous." if ship.is_detected else "It is undetected, and fires first."
    t.announce(f"{ship.name} attacks {enemy.name}. {order}", "17.3")
    hits = {target: _fire(t, ship, enemy, rating, drm)}
    if ship.is_detected:
        t.then(return_fire, unit=target, target=unit)
    t.then(apply_hits, hits=hits)
    if not ship.is_detected:
        t.then(return_fire, unit=target, target=unit)


def _fire(t: Table, ship: Unit, target: Unit, rating: str, drm: int = 0) -> int:
    t.change(ship, fired=ship.fired + (rating == "as"))
    with t.among(t.everyone):
        markers.reveal(t, [ship], "13.2")
        hits = track.fire(t, _shot(ship, target, rating, drm), ship.side)[1]
        if not hits:
            t.say(f"{target.name} is unhurt.", "17.3", "result")
    return hits


@step("naval-return-fire", rules=["17.3"])
def return_fire(t: Table, unit: Id, target: Id) -> None:
    ship, attacker = t.each(Unit, (unit, target))
    if ship.lost or attacker.lost or not (options := _options(ship, attacker)):
        return
    field = choice("rating", "Rating", options | {"hold": "Hold fire, or out of range"})
    waiting = f"{ship.name} may fire back."
    rating = t.ask(ship.side, f"Does {ship.name} fire back?", field, rule="17.3", waiting=waiting)["rating"]
    if rating == "hold":
        t.announce(f"{ship.name} holds fire.", "17.3")
    else:
        t.then(apply_hits, hits={target: _fire(t, ship, attacker, rating)})
