"""Declared fields as WTForms forms, and posted forms back as raw values. The engine does the checking."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import wtforms
from werkzeug.datastructures import MultiDict
from wtforms.form import BaseForm

from referee.engine.errors import Invalid, Refusal, quoted
from referee.engine.forms.fields import Field, Fields, Values
from referee.engine.words import listed
from referee.web.folds import MOST_LINES
from referee.web.picking import Choice, Picker

_CLASH = "Send it again to put yours in its place."
_WIDGETS: dict[str, type[wtforms.Field]] = {"flag": wtforms.BooleanField, "lines": wtforms.TextAreaField}


@dataclass(frozen=True)
class Control:
    """One field, ready to draw."""

    field: Field
    widget: wtforms.Field
    error: str
    picker: Picker
    was: str
    """What stood in it when the form was first drawn. It is sent back too, to tell what its user changed."""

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
        return len(self.field.choices) > MOST_LINES

    @property
    def search(self) -> str:
        return self.picker.search

    @property
    def options(self) -> list[Choice]:
        return [self.picker.choice(value) for value, _ in self.field.choices]


def _widget(field: Field) -> Any:
    if field.many:
        return wtforms.SelectMultipleField(field.label)
    return _WIDGETS.get(field.type, wtforms.StringField)(field.label)


def _plain(field: Field, value: Any) -> str:
    """One spelling of a value, whether it is stored or was typed."""
    if field.type == "flag":
        return "yes" if value else "no"
    if field.many:
        return "\t".join(sorted(map(str, value or ())))
    if value is None or not (text := str(value).strip()):
        return ""
    if not field.choices:
        with suppress(Refusal):
            text = str(field.read(text))
    # A browser sends line ends back in its own way.
    return "\t".join(text.splitlines())


def _standing(field: Field, standing: Values | None) -> Any:
    usual = field.default if field.suggested is None else field.suggested
    return usual if standing is None else standing.get(field.name, usual)


def _picker(field: Field, value: Any, posted: Mapping[str, str], *, is_sent: bool, can_fetch: bool) -> Picker:
    picked = set(value or ()) if field.many else {value} - {None, ""}
    key, _, name = posted.get("unfold", "").partition(":")
    unfold = key if name == field.name else ""
    first = posted.get(f"first:{field.name}")
    # One choice moves to the top once it is made. Among several, the next is wanted from where the last was.
    stays = first is not None and is_sent and (unfold or (field.many and field.high > 1))
    kept = (first or "").split("\t") if stays else None
    return Picker(field, picked, posted.get(f"find:{field.name}", ""), kept, unfold, can_fetch)


def controls(
    fields: Fields,
    raw: Values,
    errors: Mapping[str, str] | None = None,
    posted: Mapping[str, str] | None = None,
    scope: str = "f",
    standing: Values | None = None,
    *,
    can_fetch: bool = False,
) -> list[Control]:
    """The fields showing `raw`, or else what is `standing` or their defaults.

    `scope` keeps the element ids of two forms on a page apart. With `can_fetch`, the folds of a long list are left
    empty until they are opened.
    """
    posted = posted or {}
    form = BaseForm([(field.name, _widget(field)) for field in fields])
    form.process(data={field.name: raw.get(field.name, _standing(field, standing)) for field in fields})
    made = []
    for field in fields:
        form[field.name].id = f"{scope}-{''.join(c if c.isalnum() else '-' for c in field.name)}"
        was = _plain(field, _standing(field, standing))
        error = (errors or {}).get(field.name, "")
        # Once both values have been shown, sending the form again overwrites.
        if field.name in raw and not error.endswith(_CLASH):
            was = posted.get(f"was:{field.name}", was)
        picker = _picker(field, form[field.name].data, posted, is_sent=field.name in raw, can_fetch=can_fetch)
        made.append(Control(field, form[field.name], error, picker, was))
    return made


def is_changed(field: Field, raw: Values, posted: Mapping[str, str]) -> bool:
    return _plain(field, raw.get(field.name)) != posted.get(f"was:{field.name}")


def merged(fields: Fields, raw: Values, posted: Mapping[str, str], standing: Values | None = None) -> dict[str, Any]:
    """An edit's values: what its user changed, and for the rest what stands now. Where both changed, it is refused."""
    values = dict(raw)
    clashes = {}
    for field in (each for each in fields if each.name in raw and f"was:{each.name}" in posted):
        value = _standing(field, standing)
        now = _plain(field, value)
        if now in (posted[f"was:{field.name}"], _plain(field, raw[field.name])):
            continue
        if is_changed(field, raw, posted):
            names = {id: label.partition("\n")[0] for id, label in field.choices}
            said = listed(names.get(each, each) for each in now.split("\t") if each) or "nothing"
            clashes[field.name] = f"{field.label}: it has become {quoted(said, 200)} since you opened this. {_CLASH}"
        else:
            values[field.name] = "" if value is None and not field.many else value
    if clashes:
        raise Invalid(clashes)
    return values


def raw_values(posted: "MultiDict[str, str]") -> dict[str, Any]:
    """The value of each field that the form showed, in the form's order."""
    raw: dict[str, Any] = {}
    for shown in posted.getlist("shown"):
        how, _, name = shown.partition(":")
        if how == "many":
            whole_folds = (value for fold in posted.getlist(f"all:{name}") for value in fold.split("\t"))
            raw[name] = list(dict.fromkeys((*posted.getlist(name), *whole_folds)))
        else:
            raw[name] = name in posted if how == "flag" else posted.get(name, "")
    return raw


def up_to(raw: Values, changed: str) -> dict[str, Any]:
    """The values as far as the field that changed; those after it depended on its old value."""
    names = list(raw)
    return {name: raw[name] for name in names[: names.index(changed) + 1]} if changed in raw else dict(raw)


def only(fields: Fields, raw: Values) -> dict[str, Any]:
    return {field.name: raw[field.name] for field in fields if field.name in raw}
