"""Special forces lie in wait between the enemy's troops and our objectives."""

from collections.abc import Iterator

from referee.engine import hexes
from referee.engine.computer.doctrine import Mind, Order
from referee.engine.play.turns import in_phase
from referee.rules.gulf_strike.computer import objectives, parties
from referee.rules.gulf_strike.counters import clock
from referee.rules.gulf_strike.counters.selection import ground_in, own
from referee.rules.gulf_strike.ground.ambush import Detachment
from referee.rules.gulf_strike.joint import special_forces

AT_ONCE = 4
"""Detachments in the field. The rest wait, since each rests once it is used."""
SPEARHEADS = 2


def lay_ambushes(mind: Mind) -> Iterator[Order]:
    view = mind.view
    if not in_phase(view, "assignment"):
        return
    for unit in own(view).having(lambda unit: unit.role == "special-forces"):
        yield Order(special_forces.detach, {"unit": unit.id})
    laid = {each.hex for each in view.mine(Detachment) if each.hex}
    if len(laid) >= AT_ONCE or not special_forces.free(view, mind.side):
        return
    ours = [hex for hex in objectives.places(view) if objectives.is_ours(view, hex)]
    ahead: dict[str, int] = {}
    for foe in parties.troops(view, mind.enemy)[:SPEARHEADS] if ours else ():
        start = foe[0].hex
        aim = min(ours, key=lambda hex: parties.apart(view, start, hex))
        for n, hex in enumerate(hexes.line(start, aim, view.grid(start))[1:-1]):
            ahead[hex] = min(n, ahead.get(hex, n))
    for hex in sorted(ahead, key=lambda hex: ahead[hex] + 3 * mind.whim.share("ambush", clock.turn(view), hex)):
        if hex not in laid and not ground_in(view, hex):
            yield Order(special_forces.deploy, {"mission": "ambush", "hex": hex})
