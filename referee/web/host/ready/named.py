"""One side's named forces on one page: how many of each, and each model's ratings once."""

from dataclasses import dataclass, replace
from typing import Any

from flask import Blueprint, abort, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from referee.engine.catalogue import model_named
from referee.engine.errors import Invalid, Refusal
from referee.engine.forms.fields import Field, Values, read_all
from referee.engine.words import count
from referee.importers.spreadsheets.cells import is_nothing
from referee.rules import named_forces
from referee.rules.named_forces import QUANTITY, Wanted
from referee.store.owned.catalogue import keep_models
from referee.store.owned.scenario_store import alone
from referee.web import forms
from referee.web.access import require_box
from referee.web.host.builder import scenario_store
from referee.web.host.catalogue import catalogue_of
from referee.web.host.ready.chosen import Chosen
from referee.web.site import site

named = Blueprint("named", __name__, url_prefix="/host/ready")
named.before_request(require_box)


@dataclass(frozen=True)
class Line:
    wanted: Wanted
    quantity: Field
    ratings: dict[str, Field]
    """By column. A model's are on its first line alone."""

    @property
    def fields(self) -> list[Field]:
        return [self.quantity, *self.ratings.values()]


def _field(column: Field, name: str, of: str, value: Any) -> Field:
    return replace(column, name=f"{name}:{of}", label=f"{of}, {column.label}", default=value, optional=True)


def _lines(chosen: Chosen, side: str) -> list[Line]:
    lines = []
    seen = set()
    for each in (each for each in chosen.to_enter if each.side == side):
        model = each.named.model
        asked = () if model in seen else each.asked
        seen.add(model)
        ratings = {c.name: _field(c, c.name, model, (each.ratings or {}).get(c.name)) for c in asked}
        # What the rulebook gives in full, such as a port, needs no line.
        if ratings or each.named.quantity is None or (each.asked and not each.named.row.get("hex")):
            lines.append(Line(each, _field(QUANTITY, QUANTITY.name, each.named.name, each.quantity), ratings))
    return lines


def _changed_models(chosen: Chosen, lines: list[Line], values: Values) -> list[Values]:
    box = site().store.box(chosen.game.id)
    return [
        {
            **model_named(box, line.wanted.named.model),
            **{column: value for column, value in line.wanted.named.row.items() if column in ("type", "role", "model")},
            **{column: values[field.name] for column, field in line.ratings.items()},
        }
        for line in lines
        if any(values[field.name] != field.default for field in line.ratings.values())
    ]


def _save(chosen: Chosen, lines: list[Line], values: Values) -> Chosen:
    uncounted = (line for line in lines if line.wanted.quantity is None and values[line.quantity.name] is None)
    is_typed = {
        line.quantity.name: any(values[f.name] != f.default for f in line.ratings.values()) for line in uncounted
    }
    if forgotten := [name for name, has_ratings in is_typed.items() if has_ratings]:
        raise Invalid({name: f"{name.partition(':')[2]}: give how many there are, or 0." for name in forgotten})
    numbers = {
        (line.wanted.side, line.wanted.named.name): values[line.quantity.name]
        for line in lines
        if values[line.quantity.name] != line.quantity.default
    }
    models = _changed_models(chosen, lines, values)
    keep_models(site().store, catalogue_of(chosen.game.id), models, replacing=True)
    flash(f"Saved: {count(len(numbers), 'number')}, and {count(len(models), 'model')} for all your games.")
    if not numbers:
        return Chosen(chosen.scenario)
    changed = named_forces.with_numbers(chosen.to_change(), numbers)
    scenario_store().save(changed)
    return Chosen(changed)


def _typed(fields: list[Field]) -> dict[str, Any]:
    """A dash is what a counter prints for no rating."""
    raw = forms.only(fields, forms.raw_values(request.form))
    return {name: "" if is_nothing(value) else value for name, value in raw.items()}


@named.route("/<scenario>/forces/<side>", methods=["GET", "POST"])
@alone()
def page(scenario: str, side: str) -> ResponseReturnValue:
    chosen = Chosen.of(scenario)
    lines = _lines(chosen, side) or abort(404, "The rulebook names no forces for that side of this scenario.")
    fields = [field for line in lines for field in line.fields]
    sides = chosen.scenario.sides or chosen.game.sides
    following = next((each.side for each in chosen.to_enter if each.side != side and not each.is_known), None)
    raw = _typed(fields)
    refusal = None
    if request.method == "POST":
        try:
            saved = _save(chosen, lines, read_all(fields, forms.merged(fields, raw, request.form)))
            goes_on = following and "onward" in request.form
            return redirect(
                saved.address(".page", side=following or "") if goes_on else saved.address("ready.page"), 303
            )
        except Refusal as error:
            refusal = error
    controls = forms.controls(fields, raw, refusal.errors if isinstance(refusal, Invalid) else {}, request.form)
    html = render_template(
        "ready/named.html",
        chosen=chosen,
        game=chosen.game,
        side=sides[side],
        following=following and sides[following],
        lines=lines,
        controls={each.field.name: each for each in controls},
        refusal=refusal,
    )
    return html, 422 if refusal else 200
