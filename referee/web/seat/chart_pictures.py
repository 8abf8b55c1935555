"""The pictures of the owner's charts. Every seat may open them all, so opening one says nothing of the game."""

from flask import Blueprint, Response, abort, g, url_for

from referee.engine.state.questions import Question
from referee.engine.state.world import View
from referee.rules.aids import AidChart, charts_to_copy
from referee.store.owned import scans
from referee.web.access import visitor, with_view
from referee.web.pictures import picture_response
from referee.web.seat.play import pages, seat_page
from referee.web.site import site

helpers = Blueprint("chart_pictures", __name__)
_UNKNOWN = "The box has no picture of such a chart."


@helpers.app_template_global()
def pictured_charts(view: View, wanted: str = "") -> list[AidChart]:
    if "pictured" not in g:
        g.pictured = scans.names(site().store.database, scans.chart_shelf(view.game.id))
    charts = charts_to_copy(view.game).values()
    return [chart for chart in charts if chart.id in g.pictured and wanted in chart.title.casefold()]


@helpers.app_template_global()
def chart_asked_of(view: View, question: Question) -> AidChart | None:
    """The pictured chart whose cell it asks for. A side is told which only by the title."""
    if question.purpose != "cell":
        return None
    return next((each for each in pictured_charts(view) if question.title.startswith(f"{each.title}: ")), None)


@helpers.app_template_global()
def picture_of(view: View, chart: AidChart) -> str:
    scan = scans.find(site().store.database, scans.chart_shelf(view.game.id), chart.id)
    return url_for(".chart_picture", id=chart.id, v=scan and scan.version)


@pages.get("/charts/<id>")
@with_view
def chart(view: View, id: str) -> str:
    found = next((each for each in pictured_charts(view) if each.id == id), None) or abort(404, _UNKNOWN)
    return seat_page("play/chart.html", view, chart=found)


@pages.get("/charts/<id>/picture")
def chart_picture(id: str) -> Response:
    return picture_response(scans.chart_shelf(visitor().open_game.game.id), id, _UNKNOWN)
