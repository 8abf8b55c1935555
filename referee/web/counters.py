"""The form for one counter, in the catalogue or in a scenario. It shows the columns that suit the counter's type."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, replace
from typing import Any

from flask import render_template, request

from referee.engine.catalogue import models
from referee.engine.errors import Invalid, Refusal
from referee.engine.forms.fields import Field, Values, choice, current, read_all
from referee.engine.words import listed, titled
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
        self.posted: Mapping[str, str] = request.form
        self.raw: dict[str, Any] = {**self.standing, **forms.raw_values(request.form)}
        self.models = models(self.target.box)
        if request.args.get("changed") == "like" and (like := self.raw.get("like")) in self.models:
            blank = {name: None for values in self.models.values() for name in values}
            self.raw |= {**blank, **self.models[like], self.target.roster.key: like}
        self.raw = {name: "" if value is None else value for name, value in self.raw.items()}

    def _held(self, kind: str | None) -> Values:
        """What it has now stays on the form while its type does, though an import gave it what that type seldom has."""
        if self.is_new or kind != self.standing.get("type"):
            return {}
        blank = blank_unit(self.target)
        return {name: value for name, value in self.standing.items() if value != blank.get(name)}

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
        held = self._held(kind)
        ordered = sorted(columns.values(), key=lambda c: _LEADING.index(c.name) if c.name in _LEADING else 9)

        def narrowed(column: Field) -> Field:
            offered = {value: label for value, label in column.choices if roster.suits(f"{column.name}:{value}", kind)}
            if column.type == "choice" and (value := held.get(column.name)):
                offered.setdefault(value, dict(column.choices).get(value) or value)
            return replace(column, choices=tuple(offered.items()))

        def is_shown(column: Field) -> bool:
            # Until a type is picked, only what every type has.
            return column.name in held or (roster.suits(column.name, kind) if kind else column.name not in roster.types)

        return [narrowed(column) for column in ordered if is_shown(column)]

    @property
    def is_refresh(self) -> bool:
        return "HX-Request" in request.headers

    def check_unchanged(self) -> None:
        """Before it is removed. If it has changed since the form was drawn, the form shows it as it now is."""
        drawn = (column for column in self.target.columns.values() if f"was:{column.name}" in self.posted)
        if changed := [column.label for column in drawn if forms.is_changed(column, self.standing, self.posted)]:
            self.raw, self.posted = dict(self.standing), {}
            raise Refusal(
                f"Nothing was removed: its {listed(changed)} changed since you opened this. Look again first."
            )

    def read(self) -> dict[str, Any]:
        """What its user changed, and for the rest what stands now."""
        edit = self
        if not self.is_new:
            edit = copy(self)
            edit.raw = forms.merged(list(self.target.columns.values()), self.raw, self.posted, self.standing)
        values = read_all(edit.fields, forms.only(edit.fields, edit.raw))
        values.pop("like", None)
        return blank_unit(self.target) | values

    def page(self, refusal: Refusal | None = None, **context: Any) -> tuple[str, int]:
        errors = refusal.errors if isinstance(refusal, Invalid) else {}
        controls = forms.controls(self.fields, self.raw, errors, self.posted, standing=self.standing)
        template = "host/counter_fields.html" if self.is_refresh else "host/counter.html"
        context |= {"controls": controls, "refusal": refusal, "is_new": self.is_new, "game": self.target.game}
        return render_template(template, **context), 422 if refusal else 200
