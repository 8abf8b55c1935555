"""One game being played: it turns a submission into a record of facts."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from referee.engine.actions import amend, team
from referee.engine.actions.common import write_cells
from referee.engine.charts import Box
from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, read_all
from referee.engine.game import Game
from referee.engine.map import placement
from referee.engine.play import addressing, holds
from referee.engine.play.table import Table
from referee.engine.play.turns import moment, next_phase
from referee.engine.running import offers
from referee.engine.running.runner import Opening, Runner
from referee.engine.state.commands import Team, Teammates, as_seat
from referee.engine.state.facts import Record
from referee.engine.state.fold import State
from referee.engine.state.questions import Deed, Hold, Question
from referee.engine.state.world import View
from referee.engine.steps import Action
from referee.engine.things import UMPIRE, Id, frozen
from referee.engine.words import listed

NAMED = 4
"""How many of its units and hexes a deed is known by."""


@dataclass(frozen=True)
class Submission:
    viewer: str
    """The side it is made for, or the umpire."""
    action: str
    """An action's id, or an open question's."""
    fields: Values = field(default_factory=dict)
    anyway: bool = False
    seat: str = ""
    """Which of that side's commanders makes it. With none, it is the whole side's."""
    borrows: bool = False
    """Its form listed the teammates' counters too."""


class Match:
    """Facts are folded into `state` as they are made. If the record is then not stored, fold the game afresh."""

    def __init__(self, game: Game, secret: bytes, box: Box) -> None:
        self.game = game
        self.secret = secret
        self.state = State(game, box)

    def submit(self, submission: Submission, record: Record) -> Record:
        """Fill `record` with the facts of an action or an answer. A refusal leaves the state as it was."""
        runner = Runner(self.state, self.secret, record)
        if question := self.state.view(submission.viewer).find(Question, submission.action):
            self._answer(runner, self.state.truth.get(Question, question.id), submission)
        else:
            self._act(runner, submission)
        return runner.finish()

    def run(self, act: Callable[[Table], None], record: Record, side: str = UMPIRE) -> Record:
        """Fill `record` with something that no form asked for, such as the set-up or a notice. It cannot be undone."""
        runner = Runner(self.state, self.secret, record)
        table = runner.table(side)
        act(table)
        runner.commit(table)
        if table.calls:
            runner.proceed(Deed(side=side, calls=frozen(table.calls), started=True))
        return runner.finish()

    def _act(self, runner: Runner, submission: Submission) -> None:
        action = self.game.actions.get(submission.action)
        if action is None:
            raise Refusal(offers.GONE)
        side = self.state.view(submission.viewer)
        borrowed = _borrowed(as_seat(side, submission.seat), action, submission)
        view = as_seat(side, submission.seat, borrows=submission.borrows or bool(borrowed))
        if reason := offers.why_closed(view, action):
            raise Refusal(reason)
        held = holds.held(view, action)
        if taken := next((thing for thing in holds.named_in(view, submission.fields) if thing.id in held), None):
            raise Refusal(holds.why_held(view, taken.id, held))
        fields = offers.form(view, action, submission.fields)
        if held and not offers.is_answerable(fields):
            raise Refusal(holds.reason(view, next(iter(held.values()))))
        seen = read_all(fields, submission.fields)
        deed = _deed(view, action, fields, seen, self._true_values(view.viewer, fields, seen), submission.anyway)
        if action is amend.amend:
            deed = amend.prepared(self.state, deed)
        noted = runner.table(view.viewer, Deed(anyway=submission.anyway))
        _check_hexes(noted, fields, seen)
        team.note_return(noted, view.viewer, view.seat)
        if runner.record.by == UMPIRE and view.is_side and action is next_phase:
            noted.tell(view.viewer, f"The umpire says Done for {_name(view) or 'you'}.", style="notice")
        if borrowed:
            noted.tell(view.viewer, borrowed, style="notice")
        runner.proceed(deed, Opening(noted, check=lambda table: self._check_untouched(view, table, held)))

    def _check_untouched(self, view: View, table: Table, held: Mapping[Id, Hold]) -> None:
        """For an action that would use a held thing without picking it. Only what the seat would see counts."""
        for alias in held:
            id = self.state.true_id(view.viewer, alias)
            if id and id in table.changes:
                was = self.state.truth.lookup(id)
                now = table.lookup(id)
                if (was and was.disclose(view.viewer, table)) != (now and now.disclose(view.viewer, table)):
                    raise Refusal(holds.why_held(view, alias, held))
        for thing in holds.named_in(table, [arguments for _, arguments, _ in table.calls] if held else ()):
            if thing.side == view.viewer and thing.id in held:
                raise Refusal(holds.why_held(view, thing.id, held))

    def _true_values(self, viewer: str, fields: Fields, seen: Values) -> dict[str, Any]:
        values = dict(seen)
        for each in fields:
            if each.picks_things and (value := values[each.name]):
                ids = tuple(self.state.true_id(viewer, alias) for alias in (value if each.many else (value,)))
                if None in ids:
                    raise Refusal(f"{each.label}: that is not one you can pick now.")
                values[each.name] = ids if each.many else ids[0]
        return values

    def _answer(self, runner: Runner, question: Question, submission: Submission) -> None:
        view = self.state.view(question.side)
        if hold := holds.in_the_way(view, question):
            raise Refusal(holds.reason(view, hold))
        values = self._true_values(question.side, question.fields, read_all(question.fields, submission.fields))
        given = {name: value for name, value in values.items() if value is not None}
        noted = runner.table(question.side, Deed(anyway=submission.anyway))
        _check_hexes(noted, question.fields, values)
        noted.remove(question)
        if submission.viewer == question.side:
            _note_answerer(noted, as_seat(view, submission.seat), submission)
        if question.side != UMPIRE and UMPIRE in (submission.viewer, runner.record.by):
            said = offers.answer_text(view, question, submission.fields)
            noted.tell(question.side, f"The umpire answered for you: {question.title}{said}", style="notice")
        deed = noted.get(Deed, question.deed)
        if question.purpose == "cell":
            cells = {name.removeprefix("cell:"): value for name, value in given.items() if value != ""}
            write_cells(noted, question.cell["chart"], question.cell["row"], cells, question.cell["private"])
            runner.commit(noted)
            runner.proceed(deed)
        elif question.purpose == "dice":
            dice = {question.dice.get(name, name): face for name, face in given.items()}
            runner.proceed(noted.change(deed, journal=deed.journal | dice), Opening(noted))
        else:
            opening = Opening(noted, answering=question.side, anyway=submission.anyway)
            runner.proceed(noted.change(deed, journal=deed.journal | {question.key: values}), opening)


def _name(view: View) -> str:
    return listed(Team(view, view.viewer).names({view.seat}))


def _borrowed(view: View, action: Action[...], submission: Submission) -> str:
    """What the side is told if a commander plays with a teammate's counters, which takes its say-so."""
    if not (view.narrowing and action.is_play):
        return ""
    teammates = Teammates(view)
    if not (things := [thing for thing in holds.named_in(view, submission.fields) if thing.id in teammates]):
        return ""
    owners = listed(dict.fromkeys(f"{teammates.whose(thing)}'s" for thing in things))
    if not (submission.borrows or submission.anyway):
        raise Refusal(teammates.why_not(things[0]), overridable=True)
    return f"{_name(view)} uses {owners} {listed(thing.name for thing in things[:NAMED])}."


def _note_answerer(noted: Table, view: View, submission: Submission) -> None:
    team.note_return(noted, view.viewer, view.seat)
    question = view.get(Question, submission.action)
    if not view.narrowing or view.seat in (asked := offers.asked_of(view, question)):
        return
    names = listed(Team(view, view.viewer).names(asked))
    if not (asked & addressing.own_seats(view) or submission.anyway):
        raise Refusal(f"That question is for {names}. Take over for them first.", overridable=True)
    noted.tell(view.viewer, f"{_name(view)} answered for {names}: {question.title}", style="notice")


def _check_hexes(t: Table, fields: Fields, values: Values) -> None:
    for each in fields:
        if each.type == "hex" and values[each.name] != each.default:
            placement.check(t, values[each.name], ())


def _deed(view: View, action: Action[...], fields: Fields, seen: Values, values: Values, anyway: bool) -> Deed:
    names: list[str] = []
    for each in fields:
        if each.picks_things and not each.more:
            names += (thing.card(view).title for thing in holds.named_in(view, seen[each.name]))
        elif each.type == "hex" and seen[each.name]:
            names.append(seen[each.name])
    names = list(dict.fromkeys(filter(None, names)))
    return Deed(
        side=view.viewer,
        by=view.seat,
        name=action.title,
        about=listed([*names[:NAMED], "more"] if len(names) > NAMED else names),
        moment=moment(view),
        action=action.id,
        values=dict(values),
        anyway=anyway,
        amendable=tuple(each.as_amendable(values[each.name]) for each in fields if each.amendable),
        calls=((action.id, dict(values), view.viewer),),
    )
