"""Radars on or off. A dummy has none, so ships that keep silent look like one [35.3]."""

from collections.abc import Iterator

from referee.engine.computer.doctrine import Mind, Order
from referee.engine.play.turns import in_phase
from referee.engine.state.world import View
from referee.rules.baltic.computer.watch import contacts
from referee.rules.baltic.counters.ships import RADAR, TaskForce, afloat, has_radar, mounts
from referee.rules.baltic.detection import radar

BOLDNESS = 0.25
"""How often a task force with SAMs stands picket once it is detected, and trades its disguise for early warning."""


def is_known_real(force: TaskForce) -> bool:
    return force.level >= RADAR or force.radar_on or force.aaa_active


def _has_a_target(view: View, force: TaskForce) -> bool:
    """What is within reach of its SAMs is near enough to identify it anyway."""
    reach = max((sam.reach or 0 for _, sam in mounts(view, force, "sam")), default=-1)
    return any(range <= reach for _, range in contacts(view, force))


def _radiates(mind: Mind, force: TaskForce) -> bool:
    is_picket = bool(force.level and mounts(mind.view, force, "sam")) and mind.whim.share("bold", force.hex) < BOLDNESS
    return has_radar(mind.view, force) and (is_known_real(force) or is_picket or _has_a_target(mind.view, force))


def switch(mind: Mind) -> Iterator[Order]:
    if not in_phase(mind.view, "radar", "admin") or not mind.may(radar.set_switches):
        return
    own = afloat(mind.view, mind.side)
    radars = [force.id for force in own if _radiates(mind, force)]
    guns = [force.id for force in own if is_known_real(force) and mounts(mind.view, force, "organic")]
    if any((force.radar_on, force.aaa_active) != (force.id in radars, force.id in guns) for force in own):
        yield Order(radar.set_switches, {"radars": radars, "guns": guns})
