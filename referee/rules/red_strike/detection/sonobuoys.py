"""NATO's sonobuoys in the North Atlantic [24.8]."""

from dataclasses import dataclass
from typing import Any

from referee.engine.dice import D10
from referee.engine.forms.fields import Fields, Values, hex_field
from referee.engine.forms.unit_fields import pick
from referee.engine.map import terrain
from referee.engine.play.declare import action, procedure, step
from referee.engine.play.table import Table
from referee.engine.state.world import View
from referee.engine.things import UMPIRE, Id, Public
from referee.rules.red_strike.detection import range_charts
from referee.rules.red_strike.politics.escalation import Ruin
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.units import Marker
from referee.rules.strike.detection import sensors

RULE = "24.8"
UNHEARD = 6


@dataclass(frozen=True, kw_only=True)
class DeadSonobuoys(Public):
    kind = "dead-sonobuoys"

    hexes: tuple[str, ...] = ()


def _listen(t: Table, subject: str = "") -> bool:
    dice = [t.roll(D10, "sonobuoy", secret=True, subject=subject) for _ in range(2)]
    t.say(f"Sonobuoys: rolled {dice[0]} and {dice[1]}. Only a total of {UNHEARD} passes unheard.", RULE, "working")
    return sum(dice) != UNHEARD


@procedure("sonobuoy", "Sonobuoys", [RULE])
def sonobuoy_roll(t: Table) -> dict[str, Any]:
    return {"detected": _listen(t)}


def _cross(t: Table, marker: Marker) -> None:
    """The dice are the umpire's: a roll that NATO saw would say that a submarine is there."""
    for sub in sensors.undetected(t, marker).get("submarine", ()):
        with t.among((UMPIRE,)):
            is_heard = _listen(t, sub.id)
        if is_heard:
            t.tell("nato" if t.blind else t.everyone, "Sonobuoys hear a submarine.", RULE)
            markers.reveal(t, [sub], RULE)
        elif not t.blind:
            t.tell("wp", f"{sub.name} passes the sonobuoys unheard.", RULE, "result")


@step("enter-sonobuoys", rules=[RULE])
def enter_sonobuoys(t: Table, marker: Id) -> None:
    moving = t.find(Marker, marker)
    if not moving or moving.side != "wp" or not range_charts.in_use(t):
        return
    destroyed = (*t.one(DeadSonobuoys).hexes, *(ruin.hex for ruin in t.all(Ruin)))
    if "sonobuoy" in (terrain.features(t, moving.hex) or ()) and moving.hex not in destroyed:
        _cross(t, moving)


def _crossing_form(view: View, chosen: Values) -> Fields:
    return [pick("marker", "Marker", [m for m in view.mine(Marker) if "submarine" in sensors.undetected(view, m)])]


@action(
    "cross-sonobuoys",
    "Enter a sonobuoy hex",
    group="Detection",
    rules=[RULE],
    form=_crossing_form,
    when=lambda view: view.viewer == "wp" and not view.blind and range_charts.in_use(view),
    verb="Roll",
    help="Moving the marker into a hex that is painted with sonobuoys rolls this by itself.",
)
def cross_sonobuoys(t: Table, marker: Id) -> None:
    _cross(t, t.get(Marker, marker))


@action(
    "destroy-sonobuoys",
    "Sonobuoys destroyed by a nuclear attack",
    group="Detection",
    rules=[RULE],
    form=lambda view, chosen: [hex_field()],
    when=range_charts.in_use,
    undo="free",
    umpire=True,
    verb="Record",
)
def destroy_sonobuoys(t: Table, hex: str) -> None:
    dead = t.one(DeadSonobuoys)
    t.change(dead, hexes=sorted({*dead.hexes, hex}))
    t.announce(f"The sonobuoys in {hex} are destroyed.", RULE, "result")
