"""Actions that every game has: settings, real dice, chart corrections and rolls on typed values."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from referee.engine import hexes
from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, choice, current
from referee.engine.play.consent import agreed
from referee.engine.play.declare import action, step
from referee.engine.play.odds import Odds, walk
from referee.engine.play.table import Habits, Table
from referee.engine.state.world import TypedCell, View
from referee.engine.steps import Option
from referee.engine.words import listed, titled

GRID = Option(
    choice(
        "grid",
        "On your map, which two hexes touch 1010?",
        {grid: grid.replace("-", " and ") for grid in hexes.GRIDS},
        default=hexes.DEFAULT_GRID,
    ),
    "The map",
)


def shown(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return listed(map(shown, value)) if isinstance(value, list | tuple) else "none" if value is None else str(value)


def result_text(result: Mapping[str, Any]) -> str:
    """A procedure's result in words."""
    return " · ".join(f"{titled(name)}: {shown(value)}" for name, value in result.items())


def _dice_form(view: View, chosen: Values) -> Fields:
    now = "real" if view.one(Habits, view.viewer).real_dice else "app"
    return [choice("use", "Dice", {"app": "The app rolls", "real": "I roll real dice and type them in"}, default=now)]


@action(
    "set-dice",
    "Choose your dice",
    group="Settings",
    form=_dice_form,
    undo="free",
    verb="Save",
    help="Everyone is told. A roll whose very existence is secret is always the app's.",
)
def set_dice(t: Table, use: str) -> None:
    t.change(t.one(Habits, t.side), real_dice=use == "real")
    who = t.side_name(t.side)
    t.announce(f"{who} rolls real dice." if use == "real" else f"The app rolls for {who}.", style="notice")


def _options_form(view: View, chosen: Values) -> Fields:
    return [
        replace(option.field, default=view.option(name), section=option.group)
        for name, option in view.game.declared_options.items()
        if not option.fixed
    ]


@action(
    "set-options",
    "Change the game's options",
    group="Settings",
    form=_options_form,
    umpire=True,
    verb="Save",
    help="Every change is announced. In a blind game, or if it could reveal a secret, the other side must agree.",
)
def set_options(t: Table, /, **options: Any) -> None:
    changed = {name: value for name, value in options.items() if value != t.option(name)}
    if not changed:
        raise Refusal("No option is different.")
    t.then(change_options, changed=changed)


@step("change-options")
def change_options(t: Table, changed: Mapping[str, Any]) -> None:
    """A step of its own, so that what is agreed to is what was shown, whatever else changes meanwhile."""
    summary = "; ".join(f"{t.game.options[name].label}: {shown(value)}" for name, value in changed.items())
    is_guarded = t.blind or any(t.game.declared_options[name].guards for name in changed)
    title = f"{t.side_name(t.side)} wants to change the options"
    if is_guarded and not agreed(t, title, summary, f"The options stay as they are. Declined: {summary}."):
        return
    t.change(t.settings, options={**t.settings.options, **changed})
    t.announce(f"{t.side_name(t.side)} changed the options. {summary}.", style="notice")


def write_cells(t: Table, chart_id: str, row: str, cells: Mapping[str, Any], private: str = "") -> None:
    """Keep typed cells for this game, and show them to everyone who may check them."""
    chart = t.game.charts[chart_id]
    standing = {c.column: c for c in t.all(TypedCell, private) if (c.name, c.row) == (chart_id, row)}
    for column, value in cells.items():
        t.change(standing.get(column) or TypedCell(side=private, name=chart_id, row=row, column=column), value=value)
    values = ", ".join(f"{chart.column_title} {column} = {shown(value)}" for column, value in cells.items())
    text = f"{t.side_name(t.side)} entered {chart.title}, {chart.row_title} {row}: {values}. A slip can be corrected."
    t.tell(private or t.everyone, text, style="aside")


def _cell_key(cell: TypedCell) -> str:
    return f"{cell.name}/{cell.row}/{cell.column}/{cell.side}"


def _cell_form(view: View, chosen: Values) -> Fields:
    cells = {_cell_key(cell): cell for cell in view.all(TypedCell)}
    labels = {key: f"{view.game.charts[c.name].title}: {c.row}, {c.column}" for key, c in cells.items()}
    which = choice("cell", "Cell", labels, refresh=True, default=next(reversed(cells), None))
    cell = cells.get(current(which, chosen))
    if not cell:
        return [which]
    return [which, view.game.charts[cell.name].cell_field(cell.column, name="value", default=cell.value)]


@action(
    "correct-cell",
    "Correct a chart cell",
    group="Corrections",
    form=_cell_form,
    undo="free",
    umpire=True,
    help="Results already in the log stay as they are.",
    verb="Save",
)
def correct_cell(t: Table, cell: str, value: Any) -> None:
    typed = next(each for each in t.all(TypedCell) if _cell_key(each) == cell)
    write_cells(t, typed.name, typed.row, {typed.column: value}, typed.side)


def _roll_form(view: View, chosen: Values) -> Fields:
    procedures = view.game.procedures
    which = choice("procedure", "Roll", {id: each.title for id, each in procedures.items()}, refresh=True)
    picked = procedures.get(current(which, chosen))
    return [which, *picked.amendable_fields] if picked else [which]


def _roll_forecast(view: View, values: Values) -> Odds:
    arguments = {name: value for name, value in values.items() if name != "procedure"}
    run = view.game.procedures[values["procedure"]].run
    return walk(view, lambda t: result_text(run(t, **arguments)))


@action(
    "roll",
    "Roll on typed ratings",
    group="Rolls",
    form=_roll_form,
    forecast=_roll_forecast,
    umpire=True,
    help="For units and tracks kept on cardboard. Everyone sees it, and nothing is applied.",
    verb="Roll",
)
def roll(t: Table, /, procedure: str, **values: Any) -> None:
    declared = t.game.procedures[procedure]
    with t.among(t.everyone):
        t.say(f"{t.side_name(t.side)} rolls: {declared.title}.", declared.rules[0])
        t.say(result_text(declared.run(t, **values)), style="result")
