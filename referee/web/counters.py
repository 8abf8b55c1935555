"""The form for one counter, in the catalogue or in a scenario. It shows the columns that suit the counter's type."""

from dataclasses import dataclass, replace
from typing import Any

from flask import render_template, request

from referee.engine.catalogue import models
from referee.engine.errors import Invalid, Refusal
from referee.engine.forms.fields import Field, Values, choice, current, read_all
from referee.engine.words import titled
from referee.importers.forces.mapping import ImportTarget
from referee.importers.forces.order_of_battle import blank_unit
from referee.web import forms

_LEADING = ("side", "like", "type", "name", "quantity")


@dataclass
class CounterForm:
    target: ImportTarget
    standing: Values
    """The counter as it is now, or what a new one starts with."""
    is_new: bool

    def __post_init__(self) -> None:
        self.raw: dict[str, Any] = {**self.standing, **forms.raw_values(request.form)}
        self.models = models(self.target.box)
        if request.args.get("changed") == "like" and (like := self.raw.get("like")) in self.models:
            blank = {name: None for values in self.models.values() for name in values}
            self.raw |= {**blank, **self.models[like], self.target.roster.key: like}
        self.raw = {name: value for name, value in self.raw.items() if value is not None}

    @property
    def fields(self) -> list[Field]:
        columns = dict(self.target.columns)
        roster = self.target.roster
        if self.models:
            label = f"{titled(roster.noun)} from your catalogue"
            columns["like"] = choice("like", label, {name: name for name in self.models}, optional=True, refresh=True)
        if not self.is_new:
            columns.pop("quantity", None)
        kind = None
        if "type" in columns:
            columns["type"] = replace(columns["type"], refresh=True)
            kind = current(columns["type"], self.raw)
        if "arrives" in columns:
            columns["arrives"] = replace(columns["arrives"], more=False)
        ordered = sorted(columns.values(), key=lambda c: _LEADING.index(c.name) if c.name in _LEADING else 9)
        ordered = [
            replace(c, choices=tuple(each for each in c.choices if roster.suits(f"{c.name}:{each[0]}", kind)))
            for c in ordered
        ]
        # Until a type is picked, only what every type has.
        return [c for c in ordered if (roster.suits(c.name, kind) if kind else c.name not in roster.types)]

    @property
    def is_refresh(self) -> bool:
        return "HX-Request" in request.headers

    def read(self) -> dict[str, Any]:
        values = read_all(self.fields, forms.only(self.fields, self.raw))
        values.pop("like", None)
        return blank_unit(self.target) | values

    def page(self, refusal: Refusal | None = None, **context: Any) -> tuple[str, int]:
        errors = refusal.errors if isinstance(refusal, Invalid) else {}
        controls = forms.controls(self.fields, self.raw, errors, request.form)
        template = "host/counter_fields.html" if self.is_refresh else "host/counter.html"
        context |= {"controls": controls, "refusal": refusal, "is_new": self.is_new, "game": self.target.game}
        return render_template(template, **context), 422 if refusal else 200
