"""Declared fields as WTForms forms, and posted forms back as raw values. The engine does the checking."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import wtforms
from werkzeug.datastructures import MultiDict
from wtforms.form import BaseForm

from referee.engine.forms.fields import Field, Fields, Values

MAX_OPTIONS = 40
"""A longer list is searched, not scrolled."""
_WIDGETS: dict[str, type[wtforms.Field]] = {"flag": wtforms.BooleanField, "lines": wtforms.TextAreaField}


@dataclass(frozen=True)
class Choice:
    value: str
    title: str
    note: str
    checked: bool


@dataclass(frozen=True)
class Control:
    """One field, ready to draw."""

    field: Field
    widget: wtforms.Field
    error: str
    search: str

    @property
    def shown_as(self) -> str:
        """Sent back with the form, so that an unticked box can be told from a field that was not there."""
        return f"{'many' if self.field.many else 'flag' if self.field.type == 'flag' else 'one'}:{self.field.name}"

    @property
    def takes_several(self) -> bool:
        """False for a list that must hold exactly one: picking another then replaces it."""
        return self.field.many and (self.field.high > 1 or self.field.optional)

    @property
    def is_long(self) -> bool:
        return len(self.field.choices) > MAX_OPTIONS

    @property
    def options(self) -> list[Choice]:
        """Everything picked, and the first of the rest that match the search."""
        picked = set(self.widget.data or ()) if self.field.many else {self.widget.data}
        options = []
        places_left = MAX_OPTIONS
        for value, label in self.field.choices:
            if value in picked or (places_left and self.search.casefold() in label.casefold()):
                if value not in picked:
                    places_left -= 1
                title, _, note = label.partition("\n")
                options.append(Choice(value, title, note, value in picked))
        return options


def _widget(field: Field) -> Any:
    if field.many:
        return wtforms.SelectMultipleField(field.label)
    return _WIDGETS.get(field.type, wtforms.StringField)(field.label)


def controls(
    fields: Fields,
    raw: Values,
    errors: Mapping[str, str] | None = None,
    posted: Mapping[str, str] | None = None,
    scope: str = "f",
) -> list[Control]:
    """The fields showing `raw`, or their defaults. `scope` keeps the element ids of two forms on a page apart."""
    form = BaseForm([(field.name, _widget(field)) for field in fields])
    form.process(data={field.name: raw.get(field.name, field.default) for field in fields})
    made = []
    for field in fields:
        form[field.name].id = f"{scope}-{''.join(c if c.isalnum() else '-' for c in field.name)}"
        search = (posted or {}).get(f"find:{field.name}", "")
        made.append(Control(field, form[field.name], (errors or {}).get(field.name, ""), search))
    return made


def raw_values(posted: "MultiDict[str, str]") -> dict[str, Any]:
    """The value of each field that the form showed, in the form's order."""
    raw: dict[str, Any] = {}
    for shown in posted.getlist("shown"):
        how, _, name = shown.partition(":")
        raw[name] = posted.getlist(name) if how == "many" else name in posted if how == "flag" else posted.get(name, "")
    return raw


def up_to(raw: Values, changed: str) -> dict[str, Any]:
    """The values as far as the field that changed; those after it depended on its old value."""
    names = list(raw)
    return {name: raw[name] for name in names[: names.index(changed) + 1]} if changed in raw else dict(raw)


def only(fields: Fields, raw: Values) -> dict[str, Any]:
    return {field.name: raw[field.name] for field in fields if field.name in raw}
