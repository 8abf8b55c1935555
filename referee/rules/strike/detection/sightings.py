"""Where the enemy says that a marker is, at one board. Its owner's word on its path and hex stands."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise

from referee.engine.forms.fields import Field, hex_field
from referee.engine.play.consent import agreed
from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.things import Id
from referee.rules.strike import paths
from referee.rules.strike.counters import bands
from referee.rules.strike.counters.units import Marker


def is_walked(world: World, marker: Marker) -> bool:
    """Whether the app is given every hex that it enters, and charges for them."""
    return paths.mobility(world, marker).at_table


def is_vouched_for(marker: Marker) -> bool:
    """Whether its owner has said where it now is. Where a flight took off is no such word."""
    if not marker.hex or marker.hex == marker.sighted_in:
        return False
    return marker.domain != "air" or marker.is_stationed or bool(marker.trail)


def unvouch(t: Table, marker: Marker) -> None:
    """It has moved and its owner has not said where to, so the enemy's word on that will do."""
    t.change(marker, sighted_in=marker.hex)


def last_seen(world: World, marker: Marker) -> str:
    """The hex that the enemy last named for it, unless the app has its whole path."""
    if is_walked(world, marker) and is_vouched_for(marker):
        return marker.hex
    return marker.sighted_in or marker.hex


def field(world: World, marker: Marker) -> Field:
    passed = [hex for hex in dict.fromkeys(marker.trail) if hex != marker.hex] if is_walked(world, marker) else []
    help = f"Or a hex that it passed: {' '.join(passed)}" if passed else ""
    likely = last_seen(world, marker) or None
    return hex_field(label="It is now in hex", optional=True, default=likely, refresh=True, help=help)


def _may_have_passed(world: World, marker: Marker, hex: str) -> bool:
    if hex in marker.trail:
        return True
    if is_walked(world, marker) or marker.is_stationed:
        return False
    # Only the ends of each move were given. Aircraft fly round defenses, but ships take a shortest way.
    if marker.domain == "air":
        return True
    legs = pairwise(marker.trail)
    return any(bands.flight_cost(world, a, hex, b) == bands.flight_cost(world, a, b) for a, b in legs)


def doubt(t: Table, marker: Marker, hex: str, rule: str) -> str:
    """Check a hex against the owner's word. If the check is overridden, what the owner is to be asked."""
    if hex in ("", marker.hex) or not is_vouched_for(marker) or _may_have_passed(t, marker, hex):
        return ""
    owner = t.side_name(marker.side)
    reason = f"{marker.owned_name(t)} is in {marker.hex}, and has not passed through {hex}. Going on asks {owner}."
    t.require(False, reason, rule)
    return f"The app has it in {marker.hex}, and it stays there. They have it in {hex}."


def is_granted(t: Table, marker: Marker, deed: str, *doubts: str) -> bool:
    """Whether the owner lets the enemy act on what the app doubts. With no doubt, nobody is asked."""
    if not any(doubts):
        return True
    title = f"{t.side_name(t.side)} wants to {deed} {marker.name}"
    declined = f"{t.side_name(marker.side)} does not agree to that."
    return agreed(t, title, " ".join(filter(None, doubts)), declined, "Let them", "No")


@contextmanager
def taken_to_be_in(t: Table, marker: Marker, hex: str) -> Iterator[Marker]:
    """The marker in the hex that the enemy names, for this step and those that it queues.

    It stays there only if its owner has not said where it is, and will not be charged for a path from there.
    """
    if hex in ("", marker.hex):
        yield marker
        return
    is_paying = marker.domain == "air" and is_walked(t, marker)
    stays = not (is_vouched_for(marker) or is_paying)
    t.announce(f"{t.side_name(t.side)} has {marker.name} at {hex}.", style="working")
    yield t.change(marker, hex=hex, sighted_in=hex)
    if not stays:
        t.then(put_back, marker=marker.id, hex=marker.hex, stamp=marker.stamp)


@step("put-marker-back")
def put_back(t: Table, marker: Id, hex: str, stamp: int) -> None:
    named = t.find(Marker, marker)
    if named and named.stamp == stamp:
        t.change(named, hex=hex)


@step("forget-wakes")
def forget_wakes(t: Table) -> None:
    """A ship is met on its way only in the segment in which it sails."""
    for marker in t.select(Marker).having(lambda marker: marker.domain == "naval" and marker.trail):
        t.change(marker, trail=())
