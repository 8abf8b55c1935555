"""Launching ASMs [17.82]."""

from dataclasses import replace
from typing import Any

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, current, flag, number
from referee.engine.play.declare import action
from referee.engine.play.table import Table
from referee.engine.state.world import View
from referee.engine.things import Id
from referee.engine.words import listed, titled
from referee.rules.baltic.attacks.launches import HEADING, check_site, launch, read_missile_line, with_reach
from referee.rules.baltic.counters import geography
from referee.rules.baltic.counters.airborne import ALTITUDES, Flight, put_on_map
from referee.rules.baltic.counters.conditions import playing
from referee.rules.baltic.counters.forms import altitude_field, pick_first, range_field
from referee.rules.baltic.counters.ships import TaskForce
from referee.rules.baltic.counters.targets import (
    attackers,
    check_speed,
    free_targets,
    identified_target,
    target_field,
)
from referee.rules.baltic.detection import flight_state


def require_carried(carrier: Flight, shots: int) -> None:
    if shots > carrier.asms:
        raise Refusal(f"{carrier.name} carries {carrier.asms or 'none'}.", "17.82")


def _asm_form(view: View, chosen: Values) -> Fields:
    armed = attackers(view).having(lambda flight: flight.asms)
    who = pick_first("flight", "Flight", armed)
    what = target_field(view)
    flight = view.find(Flight, current(who, chosen))
    target = view.find(TaskForce, current(what, chosen))
    range = range_field(view, flight.hex if flight else "", target.hex if target else "")
    return [
        who,
        what,
        number("shots", "Missiles", 1, 32, default=flight.asms if flight else 1),
        with_reach(view, range, "asm", flight.asm) if flight else range,
        altitude_field(flight),
        HEADING,
        flag("ahead", "The target is in its forward arc", default=True, more=True),
        flag("moved", "It has spent an MP to move or turn", default=True, more=True),
        flag("obstacle", "It is in an Urban, Rough or Mountain hex", more=True),
        number("speed", "Its speed", 1, 20, optional=True, more=True),
    ]


@action(
    "asm-launch",
    "Launch ASMs",
    group="Attacks",
    rules=["17.82", "16.23"],
    form=_asm_form,
    when=playing,
    now=lambda view: bool(free_targets(view)),
    verb="Launch",
    help="The enemy sees a counter, but not its target, type or number.",
)
def launch_asms(t: Table, /, flight: Id, force: Id, shots: int, range: int, altitude: str, **given: Any) -> None:
    carrier = t.get(Flight, flight)
    target = identified_target(t, force, "17.82")
    require_carried(carrier, shots)
    t.require(given["ahead"], "The target must be in the flight's forward arc.", "17.82")
    t.require(given["moved"], "A flight launches after spending an MP to enter a hex or turn.", "17.82")
    check_speed(t, carrier, given["speed"] or 0)
    t.require(carrier.asm_target in ("", force), "A flight's ASMs share one target in a turn.", "17.82")
    pattern = read_missile_line(t, "asm", carrier.asm, range, "17.82")
    band = ALTITUDES.index(pattern.altitude)
    allowed = ALTITUDES[band : band + 2]  # The missile's own altitude, or the one above [17.82]
    t.require(altitude in allowed, f"The {carrier.asm} is launched from {listed(map(titled, allowed), 'or')}.", "17.82")
    carrier = put_on_map(t, carrier)
    t.announce(f"{carrier.label} launches ASMs, which take its heading.", "17.82")
    # A range that its hex does not give shows that it has left that hex.
    hex = carrier.hex if t.distance(carrier.hex, target.hex) in (None, range) else ""
    check_site(t, pattern, given["obstacle"] or geography.is_obstacle(t, hex))
    start = {"hex": hex, "over_land": carrier.over_land, "heading": given["heading"]}
    launch(t, replace(pattern, launcher=flight, **start), shots, target, "17.82")
    flight_state.change(t, carrier, asms=carrier.asms - shots, asm_target=force, altitude=altitude, hex=hex)
