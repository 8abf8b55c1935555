"""Keeping ships safe: escorts for convoys and carriers, and getting clear of the enemy."""

from collections.abc import Iterator

from referee.engine.computer.doctrine import Mind, Order
from referee.engine.state.world import View
from referee.rules.red_strike.computer.sea import fleets
from referee.rules.red_strike.computer.sea.fleets import Fleet
from referee.rules.red_strike.counters.units import ships
from referee.rules.strike.computer import courses, search_patterns
from referee.rules.strike.computer.courses import apart
from referee.rules.strike.counters.units import where

SEA_ROOM = 8
"""The hexes that a carrier keeps between itself and the enemy's ships."""
OUT_OF_EARSHOT = 3
PICKET_WITHIN = 10
"""A threat this near a ward brings out a picket."""


def is_sole_escort(view: View, fleet: Fleet) -> bool:
    here = [ship for ship in ships(view) if where(view, ship) == fleet.hex and not ship.in_port]
    guards = [ship for ship in here if ship.is_sag]
    is_needed = any(ship.role in fleets.WARDS for ship in here)
    return is_needed and bool(guards) and guards[0].marker == fleet.marker.id


def screen(mind: Mind) -> Iterator[Order]:
    """A ward with no escort gets the nearest SAG. One that has gets a picket, towards a submarine that was lost."""
    view = mind.view
    idle = (fleet for fleet in fleets.to_move(view) if fleet.is_free and not fleet.has_sailed)
    free = [fleet for fleet in idle if any(ship.is_sag for ship in fleet.ships) and not is_sole_escort(view, fleet)]
    guarded = {where(view, ship) for ship in ships(view) if ship.is_sag}
    for hex in dict.fromkeys(where(view, ward) for ward in fleets.wards(view)) if free else ():
        fleet = min(free, key=lambda fleet: apart(view, fleet.hex, hex))
        threats = [
            clue.hex for clue in search_patterns.lost_tracks(view) if apart(view, clue.hex, hex) <= PICKET_WITHIN
        ]
        if hex not in guarded:
            yield from fleets.sail(mind, fleet, courses.closing(mind, fleet.marker, hex, fleet.mp))
        elif threats and fleets.stage(view) == 3:
            yield from fleets.sail(mind, fleet, courses.screening(mind, fleet.marker, hex, threats[0], fleet.mp))


def _room_wanted(view: View, fleet: Fleet) -> int:
    if fleet.has("convoy"):
        return 0
    if fleet.has("carrier", "amphibious", "ssbn"):
        return SEA_ROOM
    has_shown_itself = all(ship.is_submerged and fleets.has_attacked(view, ship) for ship in fleet.ships)
    return OUT_OF_EARSHOT if has_shown_itself else 0


def keep_away(mind: Mind) -> Iterator[Order]:
    """Carriers keep their distance. A submarine that has fired slips off, so that its track is lost [13.3]."""
    view = mind.view
    threats = [where(view, unit) for unit in fleets.contacts(view) if not unit.is_convoy]
    for fleet in fleets.to_move(view) if threats else ():
        if room := _room_wanted(view, fleet):
            yield from fleets.sail(mind, fleet, courses.keeping_away(mind, fleet.marker, threats, fleet.mp, room))
