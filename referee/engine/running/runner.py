"""Running deeds step by step, and turning what they do into the facts of one record."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from referee.engine.actions import amend
from referee.engine.errors import CalledOff, Invalid, Refusal
from referee.engine.play import board, history, pauses, timing
from referee.engine.play.history import HistoryTable
from referee.engine.play.passing import Passing
from referee.engine.play.table import StepContext, Table
from referee.engine.play.turns import Turn, moment, next_phase
from referee.engine.running import passes
from referee.engine.running.queueing import must_queue
from referee.engine.state.commands import commander
from referee.engine.state.facts import Changed, Drew, Fact, Line, Record
from referee.engine.state.fold import State
from referee.engine.state.knowledge import tell_differences
from referee.engine.state.questions import BOOKKEEPING, Deed, Pause, Question
from referee.engine.things import UMPIRE, Id, Thing, frozen

MAX_STEPS = 10_000
MAX_REVIEWS = 20


@dataclass(frozen=True)
class Opening:
    """How a submission enters its deed. Nothing is stored until the step that it starts or resumes has taken it."""

    noted: Table
    """What the submission itself changes and says."""
    check: Callable[[Table], None] = lambda table: None
    """May refuse what that step has done."""
    answering: str = ""
    anyway: bool = False


class Runner:
    def __init__(self, state: State, secret: bytes, record: Record) -> None:
        self.state = state
        self.record = record
        self._secret = secret
        self._paused_at: dict[Id, int] = {}
        """How many facts the record had when each deed last paused."""
        self._board: board.Picture = {}
        self._done_before: list[Line] = []
        """What was said of the deeds that this record has amended."""

    def table(self, side: str, deed: Deed | None = None, opening: Opening | None = None) -> HistoryTable:
        deed = deed or Deed()
        supplies = StepContext(
            secret=self._secret,
            drawn=self.state.drawn,
            journal=deed.journal,
            uses=deed.uses,
            deed=deed.id,
            seat=_acting_seat(deed, side),
            anyway=deed.anyway,
            is_under_way=bool(deed.id or deed.started),
            answering=opening.answering if opening else "",
            answers_anyway=bool(opening and opening.anyway),
        )
        return HistoryTable(self.state, side, supplies)

    def _resumed(self, deed: Deed) -> HistoryTable:
        return self.table(deed.calls[0][2], deed)

    def finish(self) -> Record:
        self._review()
        self._carry_out_passes()
        self._emit(board.corrections(self.state, self._board, self.record))
        return self.record

    def _carry_out_passes(self) -> None:
        """Each says Done at most once in a phase, in case that is itself paused."""
        said: set[tuple[str, str]] = set()
        while due := next(filter(lambda each: self._is_due(each, said), self.state.truth.all(Passing)), None):
            table = self.table(due.side)
            if passes.verdict(self.state, self.record, due) == "done":
                said.add((due.id, moment(table)))
                try:
                    self.proceed(passes.done(self.state, due))
                    self._review()
                    continue
                except Refusal as refusal:
                    whose = commander(table, due.side, due.by)
                    owner = f"{whose.name}'s" if whose else "Your"
                    table.say(f"{owner} pass ends here. {refusal}", style="notice")
            table.remove(due)
            self.commit(table)

    def _is_due(self, passing: Passing, said: set[tuple[str, str]]) -> bool:
        verdict = passes.verdict(self.state, self.record, passing)
        return verdict == "ends" or (verdict == "done" and (passing.id, moment(self.state.truth)) not in said)

    def _review(self) -> None:
        """Run each waiting step again, so that no question stays open that has been outdated or overtaken."""
        for _ in range(MAX_REVIEWS):
            made = len(self.record.facts)
            for waiting in pauses.waiting_deeds(self.table(UMPIRE)):
                deed = self.state.truth.get(Deed, waiting.id)
                if (
                    deed.calls
                    and not self._is_suspended(deed)
                    and self._paused_at.get(deed.id) != len(self.record.facts)
                ):
                    self.proceed(deed)
            if len(self.record.facts) == made:
                break

    def _is_suspended(self, deed: Deed) -> bool:
        """Play stops with the end of the game, and goes on only if that is disputed or taken back."""
        turn = self.state.truth.one(Turn)
        return turn.over and turn.fog_stays and not self.state.truth.referring(Question, deed, "deed")

    def proceed(self, deed: Deed, opening: Opening | None = None) -> None:
        """Run a deed's steps until one must wait or none is left."""
        for _ in range(MAX_STEPS):
            table, reversal, stop = self._run_step(deed, opening)
            if opening:
                self.commit(opening.noted)
                opening = None
            is_asking = self.state.truth.referring(Question, deed, "deed")
            if not is_asking and must_queue(self.state.truth, deed, table, self._resumed):
                stop = Pause()
            if isinstance(stop, Pause):
                self._wait(deed, table, stop)
                return
            if deed.amends and not deed.started and not stop:
                self._done_before += self.state.trails[deed.amends].lines
            if stop:
                table = self._skip(deed, stop)
                reversal = {}
            deed = self._advance(deed, table)
            # Most steps on an event have nothing to do, and a path triggers hundreds.
            if table.changes or table.lines or table.dice_drawn or table.ids_drawn:
                self._board = {**board.picture(self.state, table.reversed), **self._board}
                # Reversing the amended deed is no part of this one, or undoing this would bring that back.
                self.commit(table, deed, self._change(reversal))
            for call in frozen(table.private_calls):
                by = _acting_seat(deed, call[2])
                self.proceed(self._stored(Deed(side=call[2], by=by, parent=deed.id, calls=(call,), started=True)))
            if table.sequel:
                self.proceed(self._stored(table.sequel))
            if not deed.calls:
                return
        raise RuntimeError(f"{deed.action} did not end within {MAX_STEPS} steps.")

    def _run_step(
        self, deed: Deed, opening: Opening | None
    ) -> tuple[HistoryTable, dict[Id, Thing | None], Pause | Refusal | None]:
        """The table that the step leaves, what was reversed before it, and what stopped it, if anything did."""
        name, arguments, side = deed.calls[0]
        table = self.table(side, deed, opening)
        reversal = {}
        stop: Pause | None = None
        try:
            if deed.amends and not deed.started:
                amend.reverse_what_it_replaces(table, deed)
                reversal = dict(table.changes)
            if not deed.started:
                timing.check(table, name, arguments)
            self.state.game.steps[name].run(table, **arguments)
        except Pause as pause:
            stop = pause
        except Refusal as refusal:
            is_bad_answer = table.supplies.answering and (refusal.overridable or isinstance(refusal, Invalid))
            if is_bad_answer or not table.supplies.is_under_way:
                raise
            return table, reversal, refusal
        if opening:
            opening.check(table)
        return table, reversal, stop

    def _skip(self, deed: Deed, refusal: Refusal) -> HistoryTable:
        """A correction has overtaken this step, or its side has called it off. The steps after it tidy up."""
        table = self._resumed(deed)
        why = "A step no longer applies, and is skipped."
        if isinstance(refusal, CalledOff) or not deed.started:
            why = f"“{deed.title}” is called off."
        table.tell(table.side, f"{why} {refusal}", style="notice")
        if not deed.started:
            table.change(deed, undone=True)
        return table

    def _advance(self, deed: Deed, table: Table) -> Deed:
        """The deed after a step that has ended."""
        calls = (*frozen(table.calls), *deed.calls[1:])
        progress: dict[str, Any] = {"journal": table.journal, "uses": dict(table.uses)}
        if table.amendable or deed.amendable_answers:
            given = {stored["name"]: stored for stored in (*deed.amendable, *(each for _, each in table.amendable))}
            progress["amendable"] = tuple(given.values())
            progress["amendable_answers"] = deed.amendable_answers | {s["name"]: key for key, s in table.amendable}
        if calls:
            pauses.withdraw_questions(table, deed)
        else:
            pauses.release(table, deed)
            progress["overheard"] = self._overheard(deed, table)
        # A record is stored whole, so a deed's progress is written only where the record may end.
        if deed.id and deed.started and calls:
            # Not through `changed`, which would go over the whole queue again: it may hold a step for every unit.
            return replace(deed.changed(progress), calls=calls)
        return table.change(deed, started=True, calls=calls, **_progress(deed) | progress)

    def _overheard(self, deed: Deed, table: Table) -> str:
        """How the other side knows a result that it may ask to amend."""
        action = self.state.game.actions.get(deed.action)
        if not (action and action.either_amends and deed.side in table.sides):
            return ""
        lines = [*(self.state.trails[deed.id].lines if deed.id else ()), *table.lines]
        enemy = table.enemy(deed.side)
        has_result = any(line.style == "result" and enemy in line.to for line in lines)
        return history.heard(lines, enemy)[0] if has_result else ""

    def _stored(self, deed: Deed) -> Deed:
        table = self.table(deed.side)
        deed = table.add(deed)
        self.commit(table)
        return deed

    def _wait(self, deed: Deed, paused: Table, pause: Pause) -> None:
        """Keep the dice that a step has rolled, drop its other effects, and put its questions."""
        table = self.table(deed.side)
        table.dice_drawn = paused.dice_drawn
        deed = table.change(deed, **_progress(deed) | {"journal": paused.journal, "calls": deed.calls})
        pauses.put(table, self.state, deed, paused, pause.needs)
        self.commit(table)
        self._paused_at[deed.id] = len(self.record.facts)

    def commit(self, table: Table, deed: Deed | None = None, also: Sequence[Id] = ()) -> None:
        self._emit([Drew(stream, n) for stream, n in (table.dice_drawn | table.ids_drawn).items()])
        changed = self._change(table.changes, deed)
        lines = board.without_repeats(table.lines, self._done_before)
        self._emit([replace(line, deed=deed.id) if deed else line for line in lines])
        self._emit(tell_differences(self.state, self._secret, [*also, *changed]))

    def _change(self, changes: Mapping[Id, Thing | None], deed: Deed | None = None) -> list[Id]:
        facts = []
        for id, after in changes.items():
            before = self.state.truth.lookup(id)
            thing = after or before
            values = after.difference(before) if after else None
            if thing and (values or (before is None) != (after is None)):
                is_bookkeeping = isinstance(thing, BOOKKEEPING)
                facts.append(Changed(id, thing.kind, values, deed.id if deed and not is_bookkeeping else ""))
        self._emit(facts)
        return [fact.id for fact in facts]

    def _emit(self, facts: Sequence[Fact]) -> None:
        for fact in facts:
            self.state.apply(fact)
        self.record.facts.extend(facts)


def _acting_seat(deed: Deed, side: str) -> str:
    """A reaction is the whole side's, and so is the upkeep that a Done sets off."""
    is_upkeep = deed.action == next_phase.id and deed.started
    return deed.by if side == deed.side and not is_upkeep else ""


def _progress(deed: Deed) -> dict[str, Any]:
    """What earlier steps of this record may have changed without storing it."""
    return {name: getattr(deed, name) for name in ("uses", "amendable", "amendable_answers")}
