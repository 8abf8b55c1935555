"""Twin games: two that differ only in one side's secrets must look the same to the other, byte for byte."""

import re

from referee.engine.running import offers
from referee.engine.things import Thing
from referee.store.owned import scans

NOT_AN_ID = "aaaaaaaaaaaaaaaa"


def _ids(game, view, rule):
    """What to put in a route's `<id>`: all that the seat could. A new kind of id needs a line here."""
    if "/do/" in rule:
        return [*view.game.actions, *(question.id for question in offers.questions(view))]
    if "/charts/" in rule:
        return [*sorted(scans.names(game.store.database, scans.chart_shelf(view.game.id))), *list(view.game.charts)[:1]]
    if "/displays/" in rule:
        return list(view.game.displays)
    things = [thing for thing in view.things.by_id.values() if thing.in_position and type(thing).card is not Thing.card]
    # Every enemy thing, but only a few of its own: those pages are alike, and slow to draw.
    own = [thing.id for thing in things if thing.side == view.viewer]
    return [*own[:2], *(thing.id for thing in things if thing.side != view.viewer)][:12]


def _acts_unfilled(view, id):
    """An empty post acts on nothing, unless the form has no fields."""
    if action := view.game.actions.get(id):
        return offers.open_to(view, action) and not action.form(view, {})
    return any(question.id == id and not question.fields for question in offers.questions(view))


def _closed_to(seat):
    """The blueprints that turn this seat's token away before they read an id, so that one id will do for them."""
    return ("table", "solo", "host", "phone", "phone_as_side", *(() if seat == "umpire" else ("play_as_side",)))


def paths(game, seat):
    """Every route in the application's table, so that a new one is covered by default."""
    view = game.view(seat)
    for rule in sorted(game.app.url_map.iter_rules(), key=str):
        if rule.endpoint == "static":
            continue
        method = "GET" if "GET" in rule.methods else "POST"
        is_own = rule.endpoint.partition(".")[0] not in _closed_to(seat)
        for id in [*_ids(game, view, rule.rule), NOT_AN_ID] if is_own and "id" in rule.arguments else [NOT_AN_ID]:
            values = {"id": id, "game": game.id, "side": view.sides[-1]}
            path = re.sub(r"<(?:\w+:)?(\w+)>", lambda name, values=values: values.get(name[1], "1"), rule.rule)
            if not (method == "POST" and rule.endpoint.endswith(".submit") and _acts_unfilled(view, id)):
                yield method, path
    for unit in [thing for thing in view.things.by_id.values() if getattr(thing, "type", "") == "ground"][:4]:
        yield "GET", f"/api/reach?unit={unit.id}"
        yield "GET", f"/play/map/hex?at={unit.hex}"
    yield "GET", "/play/board?whole=1"
    for side in view.sides:
        yield "GET", f"/play/forces?of={side}"


def everything(game, seat):
    """All that a seat can fetch, by path: status, headers and body."""
    seen = {}
    for method, path in paths(game, seat):
        response = game.request(seat, path, method)
        assert response.status_code < 500, path
        body = next(response.iter_encoded()) if response.mimetype == "text/event-stream" else response.data
        response.close()
        headers = sorted((name, value) for name, value in response.headers if name != "Date")
        seen[method, path.replace(game.id, "GAME")] = (response.status_code, headers, body)
    return seen


def assert_twins(a, b, *seats):
    for seat in seats:
        first, second = everything(a, seat), everything(b, seat)
        assert first.keys() == second.keys(), f"{seat} can tell the twins apart by what it can ask for"
        for path in first:
            assert first[path] == second[path], f"{seat} can tell the twins apart at {path}"
