"""Between the Action Stages: modes, CAP, standing orders and repairs [7.1.3, 16.3, 16.4.3.6, 19.2]."""

from collections.abc import Iterator, Sequence

from referee.engine.computer.doctrine import Mind, Order
from referee.engine.hexes import is_lettered
from referee.engine.play.turns import Turn
from referee.engine.state.world import View
from referee.rules.red_strike.battlefield import adn, air_bases
from referee.rules.red_strike.computer import air_supply
from referee.rules.red_strike.counters.units import Unit, enemies, own
from referee.rules.red_strike.flights import base_status, cap, ewda, missions
from referee.rules.red_strike.naval.ship_hunts import HUNT
from referee.rules.strike import paths
from referee.rules.strike.blind.giving_orders import set_order
from referee.rules.strike.computer.targets import hit_worth
from referee.rules.strike.counters.bands import flight_cost
from referee.rules.strike.counters.units import where
from referee.rules.strike.orders.standing_orders import INTERCEPT

DEAREST_CAP = 1.5
"""As `air_supply.cost` has it, for the first CAP from the land. The second must be half as dear, and so on."""


def is_frail(unit: Unit) -> bool:
    """One more hit would destroy it."""
    return bool(unit.hits) and unit.limit is not None and unit.limit - unit.hits <= 1


def _punch(unit: Unit) -> int:
    return max(map(unit.rating, ("aa", "b", "as", "ss")))


def _modes(mind: Mind, base: Unit) -> dict[str, str]:
    """The best fighter guards the base, the next escorts its strikers, and those beyond its capacity are parked."""
    here = air_bases.based_at(mind.view, base)
    turn = mind.view.one(Turn).number

    def rank(unit: Unit) -> tuple[bool, float]:
        is_idle = air_bases.sits_out(mind.view, unit) or is_frail(unit)
        return is_idle, -mind.whim.weighed(_punch(unit), "mode", unit.name, turn)

    ranked = sorted(here, key=rank)
    guard = next((u for u in ranked if u.is_fighter), None) or next((u for u in ranked if u.role == "multirole"), None)
    active = sorted(ranked, key=lambda unit: unit is not guard)[: base.air_capacity]
    fighters = [unit for unit in active if unit.is_fighter or unit is guard]
    strikers = [unit for unit in active if unit not in fighters and unit.type == "air"]
    escorts = fighters[1::2] if strikers else []
    modes = {unit.id: "interception" if unit in fighters and unit not in escorts else "offensive" for unit in active}
    return {unit.id: modes.get(unit.id, "parked") for unit in here}


def assign_modes(mind: Mind) -> Iterator[Order]:
    view = mind.view
    for base in own(view).having(lambda unit: unit.is_base) if mind.may(air_bases.assign_air_modes) else ():
        waiting = [u for u in air_bases.based_at(view, base) if not u.marker and air_bases.needs_mode(view, u)]
        modes = _modes(mind, base)
        if any(unit.mode != modes[unit.id] for unit in waiting):
            yield Order(air_bases.assign_air_modes, {"base": base.id, **{f"mode:{u.id}": modes[u.id] for u in waiting}})


def _nearest(view: View, hex: str, units: Sequence[Unit]) -> tuple[int, str] | None:
    ranges = ((flight_cost(view, hex, there), there) for there in {where(view, unit) for unit in units})
    return min(((away, there) for away, there in ranges if away is not None), default=None)


def _stations(mind: Mind, fighter: Unit) -> Iterator[str]:
    """Over what is most exposed and most worth guarding, and has no cover yet. Short of that if missiles reach it."""
    view, home = mind.view, where(mind.view, fighter)
    threats = list(enemies(view).having(lambda unit: unit.type in ("ground", "base")))
    covered = [patrol.hex for patrol in cap.patrols(view, mind.side)]
    wards: dict[str, float] = {}
    for unit in own(view).having(lambda unit: unit.type in ("ground", "surface")):
        hex = where(view, unit)
        away = flight_cost(view, home, hex)
        if away is None or away > cap.STATION_RANGE or is_lettered(hex):
            continue
        if all((flight_cost(view, hex, other) or 0) > cap.REACH for other in covered):
            threat = _nearest(view, hex, threats)
            wards[hex] = wards.get(hex, 0) + hit_worth(unit) / (1 + (threat[0] if threat else 0))
    turn = view.one(Turn).number
    sites = adn.sites(view, mind.enemy)
    for ward in sorted(wards, key=lambda hex: -mind.whim.weighed(wards[hex], "cap", hex, turn))[:3]:
        # Beside its ward, since guns hold their fire under their own aircraft [15.7].
        threat = _nearest(view, ward, threats)
        ahead = paths.flight(view, ward, threat[1])[:1] if threat and threat[0] > 2 else []
        for hex in (*ahead, *paths.flight(view, ward, home)[: cap.REACH]):
            if not any(adn.thought_to_reach(view, site, hex) for site in sites):
                yield hex


def keep_cap_up(mind: Mind) -> Iterator[Order]:
    """A carrier's is free, but stays behind when she sails: her only fighter goes up in some turns alone."""
    view = mind.view
    if not mind.may(cap.place_cap):
        return
    fighters = [unit for unit in air_bases.ready(view, mind.side, "interception") if unit.has("aa")]
    patrols = cap.patrols(view, mind.side)
    ashore = sum(not view.get(Unit, patrol.base).is_naval for patrol in patrols if patrol.base)
    for unit in sorted(fighters, key=lambda unit: (-unit.rating("aa"), unit.name)):
        price = missions.price(view, unit, cap.COST[mind.side])
        if missions.from_carrier(view, unit):
            has_a_mate = sum(each.base == unit.base for each in fighters) > 1
            is_wanted = has_a_mate or mind.whim.share("carrier cap", view.one(Turn).number) < 0.5
        else:
            is_cheap = air_supply.cost(view, price) * (ashore + 1) <= DEAREST_CAP
            is_wanted = is_cheap and len(fighters) > ashore + 1 and ashore < cap.LIMIT[mind.side]
        if is_wanted and not unit.hits and air_supply.can_spare(view, price):
            yield from (Order(cap.place_cap, {"unit": unit.id, "hex": hex}) for hex in _stations(mind, unit))


def post_sentries(mind: Mind) -> Iterator[Order]:
    """An EWDA with no hex goes over a base. The rest stay where the scenario has them."""
    view = mind.view
    if mind.may(ewda.place_ewda):
        posts = sorted({where(view, base) for base in own(view) if base.is_base} - {""})
        for unit in own(view).having(lambda unit: unit.type == "ewda" and not unit.hex) if posts else ():
            yield Order(ewda.place_ewda, {"unit": unit.id, "hex": mind.whim.pick(posts, "sentry", unit.name)})


def give_standing_orders(mind: Mind) -> Iterator[Order]:
    """As they stand, the orders for CAP, alert and guns are those that it wants."""
    if mind.view.blind and mind.may(set_order):
        most = mind.whim.pick((2, 3), "interceptors")
        yield Order(set_order, {"reaction": INTERCEPT.id, "answer": "yes", "most": most}, once_a="game")
        yield Order(set_order, {"reaction": HUNT.id, "answer": "yes"}, once_a="game")


def repair(mind: Mind) -> Iterator[Order]:
    """A repair grounds an aircraft for the next turn [19.2], so until the last it is only for the frail."""
    if not mind.may(base_status.repair):
        return
    damaged = mind.offered(Unit, mind.form(base_status.repair).get("units"))
    for unit in sorted(damaged, key=lambda unit: (unit.is_air, unit.name)):
        if not unit.is_air or is_frail(unit) or air_supply.turns_left(mind.view) == 1:
            yield Order(base_status.repair, {"units": [unit.id]})
