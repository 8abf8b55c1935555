"""Ballistic missile submarines going into hiding [20.4.10, 30.12]."""

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, flag
from referee.engine.forms.unit_fields import pick
from referee.engine.play.declare import action, always
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn
from referee.engine.state.world import View
from referee.engine.steps import Option
from referee.engine.things import Id
from referee.rules import chores
from referee.rules.red_strike.counters.units import Unit, ships
from referee.rules.red_strike.detection.watch import is_watched
from referee.rules.red_strike.politics.victory import award
from referee.rules.strike.counters import markers

OPTION = Option(
    flag("ssbn", "SSBNs [30.12]", help="One that hides near the enemy's home scores 2 VP."), "Optional rules"
)
STATIONS = {"nato": "the Arctic holding box", "wp": "the WESTLANT area"}
POINTS = 2


def _hide_form(view: View, chosen: Values) -> Fields:
    boats = [ship for ship in ships(view) if ship.role == "ssbn" and ship.is_submerged]
    return [pick("unit", "SSBN", boats), flag("on_station", f"It is in {STATIONS[view.viewer]}", default=True)]


@action(
    "hide-ssbn",
    "Send an SSBN into hiding",
    group="Naval",
    rules=["30.12.1", "20.4.10"],
    form=_hide_form,
    when=lambda view: bool(view.option("ssbn")),
    now=always,
    verb="Hide",
    help="It must be out of every enemy detection range, and leaves the game for good.",
)
def hide_ssbn(t: Table, unit: Id, on_station: bool) -> None:
    boat = t.get(Unit, unit)
    turn = t.one(Turn).number
    if t.blind and (boat.hid_in == turn or t.overruled):
        # No override: each try would tell whether a hidden hunter is near.
        raise Refusal("An SSBN tries to hide once a game turn, in the End Stage.", "30.12.1")
    t.change(boat, hid_in=turn)
    # A result, not a refusal: it tells of a hidden hunter, so it stays in the log.
    if is_watched(t, boat):
        t.say(f"{boat.name} is within an enemy's detection range, and cannot hide.", "30.12.1", "result")
        return
    chores.give(
        t,
        markers.onlookers(t, boat),
        f"{boat.name} goes into hiding: remove it.",
        "30.12.1",
        news=f"{boat.name} goes into hiding.",
    )
    if on_station:
        award(t, t.side, POINTS, "an SSBN in hiding", "20.4.10", secret=True)
    markers.leave(t, boat)
    t.remove(boat)
