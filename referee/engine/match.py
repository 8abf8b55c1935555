"""One game being played: it turns a submission into a record of facts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from referee.engine import offers, undo
from referee.engine.charts import Box
from referee.engine.common import write_cells
from referee.engine.errors import Refusal
from referee.engine.facts import Changed, Drew, Fact, Record
from referee.engine.fields import Fields, Values, read_all
from referee.engine.game import Game
from referee.engine.knowledge import tell_differences
from referee.engine.questions import Deed, Need, Pause, Question, Waiting
from referee.engine.state import State
from referee.engine.table import Supplies, Table
from referee.engine.things import UMPIRE, Id, Thing, frozen

MAX_STEPS = 10_000
GONE = "That is not open to you now. It may have been done or answered already."


@dataclass(frozen=True)
class Submission:
    viewer: str
    """The side it is made for, or the umpire."""
    action: str
    """An action's id, or an open question's."""
    fields: Values = field(default_factory=dict)
    anyway: bool = False


class Match:
    """Facts are folded into `state` as they are made. If the record is then not stored, fold the game afresh."""

    def __init__(self, game: Game, secret: bytes, box: Box) -> None:
        self.game = game
        self.secret = secret
        self.state = State(game, box)
        self._record = Record("", "")

    def submit(self, submission: Submission, record: Record) -> Record:
        """Fill `record` with the facts of an action or an answer. A refusal leaves the state as it was."""
        self._record = record
        if question := self.state.view(submission.viewer).find(Question, submission.action):
            self._answer(self.state.truth.get(Question, question.id), submission)
        else:
            self._act(submission)
        return record

    def run(self, act: Callable[[Table], None], record: Record, side: str = UMPIRE) -> Record:
        """Fill `record` with something that no form asked for, such as the set-up or a notice. It cannot be undone."""
        self._record = record
        table = self._table(side)
        act(table)
        self._commit(table)
        if table.calls:
            self._proceed(Deed(side=side, calls=frozen(table.calls), started=True))
        return record

    def _act(self, submission: Submission) -> None:
        view, action = self.state.view(submission.viewer), self.game.actions.get(submission.action)
        if action is None or not offers.open_to(view, action):
            raise Refusal(GONE)
        self._check_no_roll_is_left(submission)
        fields = action.form(view, submission.fields)
        values = self._true_values(submission.viewer, fields, submission.fields)
        amendable = tuple(replace(f, default=values[f.name], more=False).stored() for f in fields if f.amendable)
        deed = Deed(side=submission.viewer, name=action.title, action=action.id, values=values, amendable=amendable)
        if action is undo.amend:
            deed = undo.amended(self.state, deed)
        self._proceed(
            replace(deed, anyway=submission.anyway or deed.anyway, calls=((deed.action, deed.values, deed.side),))
        )

    def _check_no_roll_is_left(self, submission: Submission) -> None:
        """A chart question shows the roll before it has taken effect, so starting over would be a free second try."""
        truth = self.state.truth
        for question in truth.all(Question, submission.viewer):
            deed = truth.get(Deed, question.deed)
            if question.purpose == "cell" and (deed.side, deed.action) == (submission.viewer, submission.action):
                raise Refusal(f"An earlier “{deed.name}” is waiting for a chart value. Answer that, or undo it, first.")

    def _true_values(self, viewer: str, fields: Fields, raw: Values) -> dict[str, Any]:
        values = read_all(fields, raw)
        for each in fields:
            if each.picks_things and (value := values[each.name]):
                ids = tuple(self.state.true_id(viewer, alias) for alias in (value if each.many else (value,)))
                if None in ids:
                    raise Refusal(f"{each.label}: that is not one you can pick now.")
                values[each.name] = ids if each.many else ids[0]
        return values

    def _answer(self, question: Question, submission: Submission) -> None:
        values = self._true_values(question.side, question.fields, submission.fields)
        given = {name: value for name, value in values.items() if value is not None}
        table = self._table(question.side)
        deed = table.get(Deed, question.deed)
        table.remove(question)
        if question.purpose == "cell":
            cells = {name.removeprefix("cell:"): value for name, value in given.items() if value != ""}
            write_cells(table, question.cell["chart"], question.cell["row"], cells, question.cell["private"])
        else:
            table.change(deed, journal=deed.journal | (given if question.purpose == "dice" else {question.key: values}))
        if question.side != UMPIRE and UMPIRE in (submission.viewer, self._record.by):
            said = offers.answer_text(self.state.view(question.side), question, submission.fields)
            table.tell(question.side, f"The umpire answered for you: {question.title}{said}", style="notice")
        self._commit(table)
        self._proceed(self.state.truth.get(Deed, deed.id))

    def _proceed(self, deed: Deed) -> None:
        """Run a deed's steps until one must wait or none is left."""
        for _ in range(MAX_STEPS):
            (name, arguments, side), *rest = deed.calls
            table = self._table(side, deed)
            if deed.amends and not deed.started:
                undo.reverse_for_amendment(table, deed)
            reversal = dict(table.changes)
            try:
                self.game.steps[name].run(table, **arguments)
            except Pause as pause:
                self._wait(deed, table, pause.needs)
                return
            except Refusal as refusal:
                if not deed.id and not deed.started:
                    raise
                # The game has moved on under this step: skip it, and let the steps after it tidy up.
                table, reversal = self._table(side, deed), {}
                table.tell(side, f"A step no longer applies, and is skipped. {refusal}", style="notice")
            progress, calls = {"journal": table.journal, "uses": dict(table.uses)}, (*frozen(table.calls), *rest)
            undo.withdraw_questions(table, deed)
            # A record is stored whole, so a deed's progress is written only where the record may end.
            if deed.id and deed.started and calls:
                # Not through `changed`, which would go over the whole queue again: it may hold a step for every unit.
                deed = replace(deed.changed(progress), calls=calls)
            else:
                deed = table.change(deed, started=True, calls=calls, **progress)
            # Most steps on an event have nothing to do, and a path triggers hundreds.
            if table.changes or table.lines or table.dice_drawn or table.ids_drawn:
                # Reversing the amended deed is no part of this one, or undoing this would bring that back.
                self._commit(table, deed, self._change(reversal))
            if not deed.calls:
                return
        raise RuntimeError(f"{deed.action} did not end within {MAX_STEPS} steps.")

    def _wait(self, deed: Deed, paused: Table, needs: tuple[Need, ...]) -> None:
        """Keep the dice that a step has rolled, drop its other effects, and put its questions."""
        table = self._table(deed.side)
        table.dice_drawn = paused.dice_drawn
        deed = table.change(deed, journal=paused.journal, uses=deed.uses, calls=deed.calls)
        standing = {(q.key, q.side): q for q in table.referring(Question, deed, "deed")}
        for need in needs:
            ask = need.ask
            seen = (each.with_ids(partial(self.state.alias, ask.side)) for each in ask.fields)
            form = frozen([each.stored() for each in seen])
            question = standing.pop((need.key, ask.side), None) or Question(side=ask.side, key=need.key, deed=deed.id)
            texts = {"title": ask.title, "rule": ask.rule, "help": ask.help}
            table.change(question, form=form, purpose=need.purpose, cell=dict(need.cell), **texts)
        notes = {need.ask.waiting for need in needs} - {""}
        shown = table.referring(Waiting, deed, "deed")
        for outdated in (*standing.values(), *(each for each in shown if each.name not in notes)):
            table.remove(outdated)
        for note in sorted(notes - {each.name for each in shown}):
            table.add(Waiting(name=note, deed=deed.id))
        self._commit(table)

    def _table(self, side: str, deed: Deed | None = None) -> Table:
        deed = deed or Deed()
        supplies = Supplies(self.secret, self.state.drawn, deed.journal, deed.uses, deed.anyway)
        return undo.HistoryTable(self.state, side, supplies)

    def _commit(self, table: Table, deed: Deed | None = None, also: Sequence[Id] = ()) -> None:
        self._emit([Drew(stream, n) for stream, n in (table.dice_drawn | table.ids_drawn).items()])
        changed = self._change(table.changes, deed)
        self._emit([replace(line, deed=deed.id) if deed else line for line in table.lines])
        self._emit(tell_differences(self.state, self.secret, [*also, *changed]))

    def _change(self, changes: Mapping[Id, Thing | None], deed: Deed | None = None) -> list[Id]:
        facts = []
        for id, after in changes.items():
            before = self.state.truth.lookup(id)
            thing, values = after or before, after.difference(before) if after else None
            if thing and (values or (before is None) != (after is None)):
                is_bookkeeping = isinstance(thing, Deed | Question | Waiting)
                facts.append(Changed(id, thing.kind, values, deed.id if deed and not is_bookkeeping else ""))
        self._emit(facts)
        return [fact.id for fact in facts]

    def _emit(self, facts: Sequence[Fact]) -> None:
        for fact in facts:
            self.state.apply(fact)
        self._record.facts.extend(facts)
