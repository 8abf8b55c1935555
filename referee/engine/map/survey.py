"""Choosing which of the map's layers a game goes by."""

from collections.abc import Sequence

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, choices
from referee.engine.map import terrain
from referee.engine.map.terrain import Survey
from referee.engine.play.consent import agreed
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.state.world import View
from referee.engine.steps import SETTINGS
from referee.engine.words import listed

TITLES = {"rivers": "Rivers", "roads": "Roads and railways", "sources": "Supply sources", "control": "Control"}


def _form(view: View, chosen: Values) -> Fields:
    offered = {layer: TITLES[layer] for layer in terrain.complete_layers(view)}
    in_use = tuple(layer for layer in offered if terrain.knows(view, layer))
    return [choices("layers", "The app goes by the map's", offered, optional=True, default=in_use)]


@action(
    "use-map",
    "Choose what the app traces",
    group=SETTINGS,
    form=_form,
    when=lambda view: bool(terrain.complete_layers(view)),
    umpire=True,
    verb="Save",
    help="What it does not go by is yours to trace. Control begins as it is painted, so correct it if the front has "
    "moved. In a blind game the other side must agree.",
)
def use_map(t: Table, layers: Sequence[str]) -> None:
    if set(layers) == set(t.one(Survey).layers):
        raise Refusal("Nothing is different.")
    t.then(change_survey, layers=layers)


@step("change-survey")
def change_survey(t: Table, layers: Sequence[str]) -> None:
    summary = listed(TITLES[layer].lower() for layer in layers) or "terrain alone"
    title = f"{t.side_name(t.side)} wants the app to go by the map's {summary}"
    if t.blind and not agreed(t, title, "", "The app traces what it did before."):
        return
    t.change(t.one(Survey), layers=layers)
    t.announce(f"{t.side_name(t.side)} has the app go by the map's {summary}.", style="notice")
