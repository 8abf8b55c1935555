"""An action's page, and the answering of questions."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.engine.dice import D100
from referee.engine.errors import Invalid, Refusal
from referee.engine.forms.fields import Fields, Values, read_all
from referee.engine.play import holds, timing
from referee.engine.play.odds import NOT_WORKED_OUT, Odds, TooManyWays
from referee.engine.play.table import Habits
from referee.engine.running import offers
from referee.engine.running.match import Submission
from referee.engine.state.questions import Question
from referee.engine.state.world import View
from referee.engine.steps import Action
from referee.web import forms
from referee.web.access import visitor, with_view
from referee.web.seat.home_parts import hints_for
from referee.web.seat.play import gone, is_update, pages, seat_page

_QUERIED = range(3, D100.sides + 1)
"""What a die may show, less the 0, 1 and 2 of most cells: to confirm those would slow every first combat."""


class _PerhapsADie(Refusal):
    confirmation = "The chart says so"


def _way_back() -> str:
    page = request.values.get("back_to")
    return url_for(f".{page}" if page in ("map", "team") else ".home")


def _look_up(view: View, id: str) -> Action[...] | Question | str:
    """Or why it is not open to this seat."""
    if not (action := view.game.actions.get(id)):
        return view.find(Question, id) or offers.GONE
    return offers.why_closed(view, action) or action


def _find(view: View, id: str, status: int) -> Action[...] | Question:
    found = _look_up(view, id)
    return abort(status, found) if isinstance(found, str) else found


def _causes(view: View, subject: Action[...] | Question) -> list[str]:
    """The words of the refusals that news can put an end to."""
    untimely = timing.objection(view, view.viewer, subject.id)
    reasons = (holds.reason(view, hold) for hold in holds.own(view))
    return list(filter(None, (untimely.reason if untimely else "", *reasons)))


def _fields(view: View, subject: Action[...] | Question, raw: Values) -> Fields:
    return subject.fields if isinstance(subject, Question) else offers.form(view, subject, raw)


def _forecast(view: View, subject: Action[...] | Question, fields: Fields, raw: Values) -> Odds | None:
    if isinstance(subject, Question) or not subject.forecast:
        return None
    try:
        odds: Odds | None = subject.forecast(view, read_all(fields, forms.only(fields, raw)))
    except TooManyWays:
        return NOT_WORKED_OUT
    except Refusal:
        return None
    return odds


def _context(view: View, subject: Action[...] | Question, raw: Values, errors: Mapping[str, str]) -> dict[str, Any]:
    fields = _fields(view, subject, raw)
    named = [offers.labelled(view, field) for field in fields]
    # A question stands in a page's live part, where news would empty a fold that had been fetched.
    scope = subject.id if isinstance(subject, Question) else "f"
    made = forms.controls(named, raw, errors, request.form, scope, can_fetch=isinstance(subject, Action))
    odds = _forecast(view, subject, fields, raw)
    held = "" if isinstance(subject, Question) else offers.left_out(view, subject, raw)
    about = {"subject": subject, "way_back": _way_back(), "causes": _causes(view, subject)}
    return about | {"controls": made, "odds": odds, "held": held}


@pages.get("/do/<id>")
@with_view
def action(view: View, id: str) -> str:
    if isinstance(subject := _look_up(view, id), str):
        return gone(view, subject)
    if is_update():
        return seat_page("play/action.html", view, subject=subject, causes=_causes(view, subject))
    # A tapped unit arrives in the address, as the value of the field that takes it.
    raw: dict[str, Any] = request.args.to_dict()
    several = (field.name for field in _fields(view, subject, raw) if field.many and field.name in raw)
    raw |= {name: list(filter(None, ",".join(request.args.getlist(name)).split(","))) for name in several}
    return seat_page("play/action.html", view, hints=hints_for(view, id), **_context(view, subject, raw, {}))


def _kept(view: View, subject: Action[...] | Question, raw: Values, typed: Values) -> dict[str, Any]:
    """What was typed after the field that changed. In an edit it belonged to what was being edited."""
    if isinstance(subject, Action) and subject.edits:
        return {}
    later = (each for each in _fields(view, subject, raw) if each.name in typed and each.name not in raw)
    entered = (each for each in later if not (each.choices or each.hidden or each.many or each.picks_things))
    return {each.name: typed[each.name] for each in entered if forms.is_changed(each, typed, request.form)}


def _edited(view: View, fields: Fields, raw: Values) -> Values:
    """The fields that say what is being edited are taken as they were sent."""
    subject = next((each for each in fields if each.picks_things), None)
    values = [
        offers.labelled(view, each) for each in fields if each is not subject and not (each.refresh or each.hidden)
    ]
    return forms.merged(values, raw, request.form)


def _check_is_no_die(view: View, question: Question, raw: Values) -> None:
    """A player who has just tapped Roll expects to type a die, and a chart's cell would keep it for the whole game."""
    if question.purpose != "cell" or not view.one(Habits, question.side).real_dice:
        return
    given = [str(value) for value in read_all(question.fields, raw).values() if value not in (None, "")]
    if len(given) == 1 and given[0].isdecimal() and int(given[0]) in _QUERIED:
        raise _PerhapsADie(f"This is not a die roll. Does your chart really say {given[0]} here?")


@pages.post("/do/<id>/form")
@with_view
def refresh(view: View, id: str) -> str:
    """The form again after a change that its later fields depend on, or only its odds."""
    subject = _find(view, id, 404)
    typed = forms.raw_values(request.form)
    raw = forms.up_to(typed, request.args.get("changed", ""))
    context = _context(view, subject, raw | _kept(view, subject, raw, typed), {})
    return render_template("play/odds.html" if "odds" in request.args else "play/form.html", view=view, **context)


@pages.post("/do/<id>")
@with_view
def submit(view: View, id: str) -> ResponseReturnValue:
    who = visitor()
    raw = forms.raw_values(request.form)
    anyway = "anyway" in request.form
    if request.form.get("seat", view.viewer) != view.viewer:
        abort(409, "That page belongs to another seat than the one this phone now holds.")
    if "unfold" in request.form:
        return seat_page("play/action.html", view, **_context(view, _find(view, id, 409), raw, {}))
    # The same form from the same page is one submission, however often it is sent.
    key = hashlib.sha256(json.dumps([view.viewer, request.form.get("seq"), id, raw, anyway]).encode()).hexdigest()[:24]
    if who.has_submitted(key):
        return redirect(_way_back(), 303)
    subject = _find(view, id, 409)
    fields = _fields(view, subject, raw)
    if not (offers.is_answerable(fields) or holds.own(view) or any(raw.get(f.name) for f in fields if f.picks_things)):
        abort(409, offers.GONE)  # Back has led to the form of what has since been done.
    if any(field.name not in raw for field in fields):
        # What was entered has brought up fields that its sender has yet to see.
        return seat_page("play/action.html", view, is_preview=True, **_context(view, subject, raw, {})), 422
    try:
        values = _edited(view, fields, raw) if isinstance(subject, Action) and subject.edits else raw
        if isinstance(subject, Question) and not anyway:
            _check_is_no_die(view, subject, forms.only(fields, values))
        who.submit(Submission(view.viewer, id, forms.only(fields, values), anyway), key)
    except Refusal as refusal:
        context = _context(who.view, subject, raw, refusal.errors if isinstance(refusal, Invalid) else {})
        return seat_page("play/action.html", who.view, refusal=refusal, **context), 422
    return redirect(_way_back(), 303)
