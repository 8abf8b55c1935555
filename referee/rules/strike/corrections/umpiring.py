"""What an umpire may do to a side's picture: reveal a unit, or hide it again."""

from collections.abc import Sequence

from referee.engine.actions.umpire import is_umpire
from referee.engine.forms.fields import Fields, Values
from referee.engine.forms.unit_fields import pick_many
from referee.engine.play.declare import action
from referee.engine.play.table import Table
from referee.engine.state.world import View
from referee.engine.things import Id
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.units import Unit


def _reveal_form(view: View, chosen: Values) -> Fields:
    hidden = [
        unit for unit in view.all(Unit) if not unit.lost and unit.is_hidden(view) and (unit.marker or not unit.is_air)
    ]
    return [pick_many("units", "Units", hidden)]


@action(
    "umpire-reveal",
    "Reveal units",
    group="Umpire",
    form=_reveal_form,
    when=is_umpire,
    umpire=True,
    verb="Reveal",
    help="The enemy is told just as if it had detected them.",
)
def reveal(t: Table, units: Sequence[Id]) -> None:
    for unit in t.each(Unit, units):
        markers.reveal(t, [unit], "")


def _hide_form(view: View, chosen: Values) -> Fields:
    return [pick_many("units", "Units", [unit for unit in view.all(Unit) if unit.detected and not unit.lost])]


@action("umpire-hide", "Hide units", group="Umpire", form=_hide_form, when=is_umpire, umpire=True, verb="Hide")
def hide(t: Table, units: Sequence[Id]) -> None:
    for unit in t.each(Unit, units):
        markers.conceal(t, [unit])
        hunter = t.enemy(unit.side)
        t.tell(hunter if t.blind else t.everyone, f"{t.side_name(hunter)} loses track of {unit.name}.", style="result")
