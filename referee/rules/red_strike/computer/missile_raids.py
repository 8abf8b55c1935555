"""Aircraft that fire from a distance. The app does not fly these, so they take an order for each leg [16.4.3.10]."""

from collections.abc import Iterator, Sequence

from referee.engine.computer.doctrine import Mind, Order
from referee.engine.play.odds import walk as all_ways
from referee.engine.state.world import View
from referee.rules.red_strike.battlefield import hexmarks
from referee.rules.red_strike.computer import air_supply
from referee.rules.red_strike.counters.units import Unit, enemies, stack, strikers
from referee.rules.red_strike.flights import fuel, landing, missions
from referee.rules.red_strike.naval import missile_table, missiles
from referee.rules.red_strike.naval.missile_table import Missile
from referee.rules.red_strike.theatre.missile_strikes import missile_strike
from referee.rules.strike import paths
from referee.rules.strike.blind import walk
from referee.rules.strike.computer.targets import damage_worth
from referee.rules.strike.corrections.unit_corrections import move_marker
from referee.rules.strike.counters.units import Marker, where


def _missile(view: View, unit: Unit, target: Unit) -> Missile | None:
    """It uses no warhead but high explosive."""
    known = filter(None, (missile_table.missile_named(view, name, unit.side) for name in unit.missiles))
    return next((each for each in known if each.suits(target) and "HE" in each.numbers), None)


def _firing_hex(view: View, missile: Missile, start: str, aim: str) -> str:
    """The first on the way that is in range, short of the target's own."""
    way = [start, *paths.flight(view, start, aim)][:-1]
    return next((hex for hex in way if missile_table.reaches(view, missile, hex, aim)), "")


def _worth(view: View, unit: Unit, missile: Missile, target: Unit) -> float:
    salvo = missiles.Salvo(unit, missile, target, where(view, target), recon=hexmarks.reconnoitred(view, target))
    odds = all_ways(view, lambda t: missiles.roll_to_hit(t, salvo)[1])
    return sum(damage_worth(target, hits) * float(chance) for hits, chance in odds.outcomes)


def plans(view: View, ready: Sequence[Unit], targets: Sequence[Unit]) -> Iterator[tuple[float, Unit, Order]]:
    """For each aircraft with missiles: its best target that it can fire at and get home, with the worth of that."""
    for unit in ready:
        start, price = where(view, unit), missions.price(view, unit, missions.COST["strike"])
        suited = [(target, missile) for target in targets if (missile := _missile(view, unit, target))]
        for target, missile in suited[:3] if air_supply.can_spare(view, price) else ():
            mp = paths.flight_mp(view, start, _firing_hex(view, missile, start, where(view, target)), start)
            if mp is not None and mp <= (fuel.allowance(view, unit, start) or 0):
                launch = Order(missions.launch, {"strike": [unit.id], "target": where(view, target)})
                yield _worth(view, unit, missile, target) - air_supply.cost(view, price), target, launch
                break


def _attack(view: View, flight: Marker, unit: Unit) -> Iterator[Order]:
    there = (target for target in enemies(view) if where(view, target) == flight.target)
    for target in sorted(there, key=lambda target: (-damage_worth(target, 1), target.name)):
        missile = _missile(view, unit, target)
        if not missile or not (hex := _firing_hex(view, missile, flight.hex, flight.target)):
            continue
        if hex == flight.hex:
            yield Order(missile_strike, {"unit": unit.id, "missile": missile.name, "target": target.id})
        elif view.blind:
            yield Order(
                walk.move_path,
                {"marker": flight.id, "path": " ".join(paths.flight(view, flight.hex, hex)), "stop": False},
            )
        else:
            yield Order(move_marker, {"marker": flight.id, "hex": hex})


def fire_and_land(mind: Mind) -> Iterator[Order]:
    """A mission with nothing left to fire, or to fire at, comes home. Maritime patrols are the navy's."""
    view = mind.view
    for flight in missions.own_missions(view, mind.side):
        if flight.mission in ("strike", "cas", "anti-air") and all(u.type != "mpa" for u in stack(view, flight)):
            for unit in strikers(view, flight):
                yield from _attack(view, flight, unit)
            yield Order(landing.land, {"marker": flight.id})
