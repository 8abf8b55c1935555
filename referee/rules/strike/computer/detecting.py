"""Trying for the enemy's undetected markers at one board. In a blind game the app rolls by itself."""

from collections.abc import Iterator

from referee.engine.computer.doctrine import Mind, Order
from referee.engine.play.turns import in_phase
from referee.rules.strike.counters.units import Marker
from referee.rules.strike.detection import detect, sightings


def try_to_detect(mind: Mind) -> Iterator[Order]:
    """Every try that the rules allow, at a marker whose owner has said where it is."""
    view = mind.view
    if view.blind or not in_phase(view, "movement", "combat") or not mind.may(detect.detect):
        return
    for marker in view.theirs(Marker).having(lambda marker: marker.covered):
        if sightings.is_vouched_for(marker) and (near := detect.in_reach(view, mind.side, marker)):
            fields = {"marker": marker.id, "hex": marker.hex, "detectors": sorted(near)}
            yield Order(detect.detect, fields, tag=(marker.stamp, sorted(near.values())))
