"""The page of what is missing, with Play now always at hand."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from referee.importers.scenarios import shipped
from referee.store.owned.scenario_store import alone
from referee.web.access import require_box
from referee.web.host.box import Readying, get_ready
from referee.web.host.builder import scenario_store
from referee.web.host.ready.chosen import BLIND, Chosen
from referee.web.host.ready.needs import needs, spared_charts

ready = Blueprint("ready", __name__, url_prefix="/host/ready")
ready.before_request(require_box)


def _scenarios(chosen: Chosen) -> dict[str, str]:
    """The title's real ones. The owner's copy of a shipped scenario stands in its place."""
    rules = chosen.game.id
    printed = [Chosen.of(each.id).scenario for each in shipped().values() if each.game == rules and not each.practice]
    own = [row for row in scenario_store().rows() if row.rules == rules and not row.deleted]
    titles = {each.id: each.title for each in printed} | {row.id: row.title for row in own}
    return titles if Chosen.of(rules).is_own else titles | {rules: "A game of your own"}


@ready.get("/<scenario>")
def page(scenario: str) -> ResponseReturnValue:
    chosen = Chosen.of(scenario)
    get_ready(Readying(chosen.game.id, chosen.scenario.id, chosen.way, spared_charts(chosen)))
    return render_template(
        "ready/page.html",
        chosen=chosen,
        game=chosen.game,
        scenarios=_scenarios(chosen),
        needs=needs(chosen),
        mode=BLIND if chosen.way == BLIND else "table",
    )


@ready.post("/<scenario>/scan")
@alone()
def scan(scenario: str) -> ResponseReturnValue:
    """Scanned counters join one of the owner's scenarios, so a shipped one is copied first."""
    chosen = Chosen.of(scenario)
    own = chosen.to_change()
    if not scenario_store().find(own.id):
        scenario_store().save(own)
    get_ready(Readying(own.game, own.id, chosen.way, spared_charts(chosen)))
    return redirect(url_for("counter_sheet.page", scenario=own.id), 303)
