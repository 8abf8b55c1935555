"""What a side's own view can say against its claim to an objective [1.4.1.1, 20.4]."""

from referee.engine.hexes import is_lettered
from referee.engine.map import terrain
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.rules.red_strike.battlefield import cardboard, command, control
from referee.rules.red_strike.counters.ground_counters import tracks_ground
from referee.rules.red_strike.counters.units import Unit
from referee.rules.strike.practice_score import Goals

RULE = "1.4.1.1"
BRIDGEHEAD_RE = 12


def _has_all_troops(known: World, side: str) -> bool:
    """Whether none of its ground units is on cardboard alone."""
    if not tracks_ground(known):
        return False
    if known.one(Goals).id:
        return True  # A scenario with a score of ours has all its forces in the app.
    if known.blind:
        # With no light game, both sides have entered their troops or neither has.
        return bool(known.select(Unit).having(lambda unit: unit.is_assault))
    return not cardboard.plays_light(known, side)


def _check_troops(t: Table, known: World, what: str) -> None:
    troops = list(command.troops(known, t.side))
    t.require(troops, "Only a ground unit captures a hex, and you have none.", RULE)
    if what == "bridgehead":
        is_enough = command.regiments(troops) >= BRIDGEHEAD_RE
        t.require(is_enough, f"A bridgehead takes {BRIDGEHEAD_RE} RE, and you have fewer in all.", "20.4.2")


def _check_place(t: Table, known: World, what: str, hex: str) -> None:
    is_at_sea = "sea" in (terrain.features(known, hex) or ()) and what != "oil-rig"  # A rig stands at sea.
    t.require(not is_at_sea, f"{hex} is a sea hex, which nobody controls.", RULE)
    is_own = control.is_known(known) and control.Front(known, t.side).at_start(hex) == t.side
    if what != "channel":  # Any hex that the WP controls will do for that [20.4.3].
        t.require(not is_own, f"{hex} was yours at the start. If you won it back, use Retake an objective.", "20.4.8")
    t.require(not command.seen_in(known, hex, t.enemy(t.side)), f"Enemy ground units are in {hex}.", RULE)


def _check_control(t: Table, known: World, hex: str) -> None:
    """Troops may have taken a hex and moved on, so only control that the app has followed can tell."""
    is_followed = control.is_known(known) and all(unit.hex or unit.aboard for unit in command.troops(known, t.side))
    if is_followed and control.Front(known, t.side).holder(hex) == t.enemy(t.side):
        is_held = any(unit.supply == "in" for unit in command.troops_in(known, hex, t.side))
        t.require(is_held, f"No ground unit of yours has entered {hex} in supply.", RULE)


def check(t: Table, what: str, hex: str) -> None:
    known = t.known_to(t.side)
    has_all_troops = _has_all_troops(known, t.side)
    if has_all_troops:
        _check_troops(t, known, what)
    # A bridgehead is no one hex, and the Strategic Map has neither troops nor control [25].
    if hex and not is_lettered(hex) and what != "bridgehead":
        _check_place(t, known, what, hex)
        if has_all_troops:
            _check_control(t, known, hex)
