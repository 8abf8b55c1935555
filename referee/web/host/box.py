"""“Your box”: what the owner has entered for a title and what is still missing."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from flask import Blueprint, Response, abort, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from referee.engine.catalogue import model_columns, models, roster_of
from referee.engine.charts import Box
from referee.engine.errors import Refusal
from referee.engine.game import Game
from referee.engine.map.terrain import BOX_KEY as MAP
from referee.engine.words import count
from referee.importers.scenarios import shipped
from referee.importers.spreadsheets import exports
from referee.rules import games
from referee.rules.aids import AidChart, charts_to_copy
from referee.store.owned import box as stored
from referee.store.owned.scenario_store import ScenarioStore
from referee.web.access import open_game_or_404, require_box
from referee.web.seat.files import attachment
from referee.web.site import site

box = Blueprint("box", __name__, url_prefix="/host/box")
box.before_request(require_box)
box.add_app_template_filter(exports.as_text)
box.add_app_template_global(count, "counted")
READY = "ready"
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@dataclass(frozen=True)
class Progress:
    chart: AidChart
    total: int
    done: int

    @property
    def is_complete(self) -> bool:
        return 0 < self.total == self.done


def progress(chart: AidChart, cells: Box) -> Progress:
    values = {place: cell.value for place, cell in chart.known.items()} | chart.entered(cells)
    wanted = chart.wanted(*chart.layout(cells), values.get)
    return Progress(chart, len(wanted), sum(place in values for place in wanted))


def first_charts(game: Game) -> list[Progress]:
    """The charts that a first real game needs from the box, in the order in which it will."""
    cells = site().store.box(game.id)
    found = (progress(chart, cells) for chart in charts_to_copy(game).values() if chart.essential)
    wanted = (each for each in found if len(each.chart.known) < each.total or not each.total)
    return sorted(wanted, key=lambda each: each.chart.order)


class Readying(NamedTuple):
    """In the session: the Get ready page to which the box's pages lead back."""

    rules: str
    scenario: str = ""
    way: str = ""
    spared_charts: Sequence[str] = ()


def readying(rules: str) -> Readying:
    """It has no scenario unless the owner has come from Get ready."""
    found = Readying(*session.get(READY, [rules]))
    return found if found.rules == rules else Readying(rules)


def get_ready(what: Readying) -> None:
    session[READY] = list(what)


@box.app_template_global()
def getting_ready(rules: str) -> str:
    """The address of the Get ready page from which the owner has come, if any."""
    found = readying(rules)
    return found.scenario and url_for("ready.page", scenario=found.scenario, way=found.way or None)


def fullest_first() -> list[Game]:
    return sorted(games().values(), key=lambda game: -len(game.steps))


def title_or_404(rules: str) -> Game:
    return games().get(rules) or abort(404, "There is no such game.")


def sheet_download(rows: Sequence[Sequence[Any]], name: str, format: str) -> Response:
    if format not in ("csv", "xlsx"):
        abort(404, "There is no such format.")
    body, mimetype = (exports.csv_file(rows), "text/csv") if format == "csv" else (exports.xlsx_file(rows), _XLSX)
    return attachment(body, f"{name}.{format}", mimetype)


def title_page(game: Game, refusal: Refusal | None = None) -> tuple[str, int]:
    store = site().store
    cells = store.box(game.id)
    first = first_charts(game)
    charts = charts_to_copy(game).values()
    others = [progress(chart, cells) for chart in charts if all(chart is not f.chart for f in first)]
    printed = [each for each in others if 0 < each.total == len(each.chart.known) and not each.chart.open_rows]
    playing = [row for row in store.games() if row.rules == game.id and not row.deleted]
    typed = [(row, stored.typed_cells(store, row.id)) for row in playing]
    page = render_template(
        "host/box.html",
        game=game,
        games=fullest_first(),
        refusal=refusal,
        first=first,
        later=[each for each in others if each not in printed],
        printed=printed,
        typed=[(row, found, stored.clashes(store, game.id, found)) for row, found in typed if found],
        noun=roster_of(game).noun,
        models=models(cells) if model_columns(game) else None,
        is_painted=bool(cells.get(MAP)),
        scenarios=[row for row in ScenarioStore(store.database).rows() if row.rules == game.id],
        templates=[each for each in shipped().values() if each.game == game.id],
    )
    return page, 422 if refusal else 200


@box.get("/<rules>")
def title(rules: str) -> ResponseReturnValue:
    session.pop(READY, None)
    return title_page(title_or_404(rules))


@box.post("/<rules>/typed")
def keep_typed(rules: str) -> ResponseReturnValue:
    store = site().store
    open_game = open_game_or_404(request.form.get("game", ""))
    rules = open_game.game.id
    typed = stored.typed_cells(store, open_game.id)
    kept = stored.write_box(store, rules, stored.agreed(store, rules, typed, set(request.form.getlist("replace"))))
    flash(f"{count(kept, 'cell')} kept for all your games.")
    say_what_stayed(len(typed) - kept)
    return redirect(url_for(".title", rules=rules), 303)


def say_what_stayed(values: int) -> None:
    if values:
        flash(f"{count(values, 'value')} of yours differed and stayed.")
