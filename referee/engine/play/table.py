"""The table: what a step reads, changes, rolls, asks and says. Nothing takes effect until the step ends."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, ParamSpec, Self

from referee.engine.dice import Die, derive_id, derive_roll
from referee.engine.errors import CalledOff, Refusal
from referee.engine.forms.fields import Field, choice, read_all
from referee.engine.state.facts import Line, Style
from referee.engine.state.overlay import Overlay
from referee.engine.state.questions import Ask, Need, Pause
from referee.engine.state.results import Face, Result
from referee.engine.state.world import R, T, World
from referee.engine.steps import Event, Step
from referee.engine.things import NONE, TABLE, Id, Thing, field_names
from referee.engine.words import titled

P = ParamSpec("P")
WENT_AHEAD = "went ahead anyway: "
PRACTICE = ": practice values, not the game's."


@dataclass(frozen=True, kw_only=True)
class Habits(Thing):
    """How one side likes to play."""

    kind = "habits"
    in_position = False

    real_dice: bool = False


@dataclass
class StepContext:
    """What a step draws on besides the things."""

    secret: bytes = b""
    drawn: Mapping[str, int] = field(default_factory=dict)
    journal: Mapping[str, Any] = field(default_factory=dict)
    uses: Mapping[str, int] = field(default_factory=dict)
    deed: Id = NONE
    seat: str = ""
    anyway: bool = False
    is_under_way: bool = False
    """Something of the deed has been stored, so it can no longer simply be refused."""
    answering: str = ""
    """The side whose answer this run of the step may still refuse."""
    answers_anyway: bool = False


class Roll(NamedTuple):
    """A die to be rolled. It is kept under its side, name and subject, and never by its place among other dice."""

    die: Die
    name: str
    subject: str = ""
    """The ids of who rolls it and at whom."""
    prompt: str = ""
    """For real dice: who rolls at what, and what is needed."""


class Table(Overlay):
    def __init__(self, base: World, side: str, supplies: StepContext) -> None:
        super().__init__(base)
        self.side = side
        """Who is acting: a side, or the umpire."""
        self.seat = supplies.seat
        self.supplies = supplies
        self.audience: tuple[str, ...] = (side,)
        self.lines: list[Line] = []
        self._open_dice: list[Face] = []
        """Those that the table has seen rolled since the last result."""
        self.calls: list[tuple[str, dict[str, Any], str]] = []
        self.private_calls: list[tuple[str, dict[str, Any], str]] = []
        self.overruled = False
        """A rule check of this step has been overridden."""
        self.journal = dict(supplies.journal)
        self.uses = Counter(supplies.uses)
        self.dice_drawn: dict[str, int] = {}
        self.ids_drawn: dict[str, int] = {}
        self.practice_used: set[str] = set()
        self.asked: list[Ask] = []
        """Every question of this step so far, answered or not."""
        self.amendable: list[tuple[str, dict[str, Any]]] = []
        """Its answers that may be amended: each one's key, and its field with the answer as default."""

    def known_to(self, side: str) -> World:
        """That side's view as this step began, for a check that must not betray anything to it."""
        return self

    # Things

    def after(self, step: "Table") -> Self:
        """This table, with the changes of a step that has not yet taken effect. It is for a trial, and thrown away."""
        for id, thing in step.changes.items():
            self.put(id, thing)
        return self

    def add(self, thing: T) -> T:
        """Bring a thing into the game. Its id depends on no other thing, so twin games share it."""
        stream = f"{thing.kind}/{thing.side}/{thing.name}"
        id = derive_id(self.supplies.secret, stream, self._draw(stream, self.ids_drawn))
        self.put(Id(id), self.game.kinds[thing.kind].blank().changed({**thing.difference(None), "id": id}))
        return self.get(type(thing), id)

    def change(self, thing: T, /, **values: Any) -> T:
        """Set fields on the thing as it now is, and return it. A blank from `one` is added first."""
        now = self.get(type(thing), thing.id) if thing.id else self.add(thing)
        if unknown := values.keys() - field_names(type(now)):
            raise TypeError(f"A {now.kind} has no field {unknown}.")
        self.put(now.id, now.changed(values))
        return self.fresh(now)

    def remove(self, thing: Thing) -> None:
        self.put(thing.id, None)

    def fresh(self, thing: T) -> T:
        return self.get(type(thing), thing.id)

    # Speech

    @contextmanager
    def among(self, audience: Iterable[str]) -> Iterator[None]:
        """Within this, `say` and the working of rolls go to `audience`. Outside it they go to the acting side alone."""
        before = self.audience
        self.audience = tuple(audience)
        try:
            yield
        finally:
            self.audience = before

    def say(self, text: str, rule: str = "", style: Style = "plain") -> None:
        self.lines.append(Line(self.audience, text, rule, style))

    def tell(self, to: str | Iterable[str], text: str, rule: str = "", style: Style = "plain") -> None:
        self.lines.append(Line((to,) if isinstance(to, str) else tuple(to), text, rule, style))

    def announce(self, text: str, rule: str = "", style: Style = "plain") -> None:
        self.tell(self.everyone, text, rule, style)

    def show_result(self, result: Result) -> None:
        """Put what has just been said on the table view, with its dice, if the table is among the audience."""
        heard = [n for n, line in enumerate(self.lines) if TABLE in line.to]
        if heard and TABLE in self.audience:
            shown = replace(result, dice=tuple(self._open_dice))
            self.lines[heard[-1]] = replace(self.lines[heard[-1]], result=shown)
            self._open_dice = []

    def require(self, holds: object, reason: str, rule: str, *, public: bool = False, side: str = "") -> None:
        """A rule check that `side`, or else the acting side, may override. It must rest on what that side knows.

        After a question to that side it refuses the answer. Raise `Refusal` instead for a check that guards a secret
        or the enemy's property.
        """
        if holds:
            return
        side = side or self.side
        self._overrule(side, reason, rule)
        self.overruled = True
        text = f"{self.side_name(side)} {WENT_AHEAD}{reason}"
        self.tell(self.everyone if public and not self.blind else side, text, rule, "notice")

    def _overrule(self, side: str, reason: str, rule: str) -> None:
        """Returns only if `side` overrides the check. Where nothing can be refused any more, it is asked."""
        supplies = self.supplies
        key = f"anyway/{side}/{reason}"
        title = f"{reason} Go ahead?"
        if key in self.journal or (supplies.anyway and not self.has_asked(side)):
            return
        was_put = f"ask/{side}/{title}#1" in self.journal
        is_of_the_answer = side == supplies.answering and self.has_asked(side) and not was_put
        if is_of_the_answer and supplies.answers_anyway:
            self.journal[key] = ""
            return
        if is_of_the_answer or not supplies.is_under_way:
            raise Refusal(reason, rule, overridable=True)
        options = choice("anyway", "Go ahead", {"yes": "Do it anyway", "no": "Call it off"})
        if self.ask(side, title, options, rule=rule)["anyway"] == "no":
            raise CalledOff(reason, rule)

    # What comes next

    def then(self, step: Step[P], /, *args: P.args, **kwargs: P.kwargs) -> None:
        """Run `step` once this one has taken effect, before anything queued earlier. Pass JSON values by keyword."""
        self.then_as(self.side, step, *args, **kwargs)

    def then_as(self, side: str, step: Step[P], /, *args: P.args, **kwargs: P.kwargs) -> None:
        """Like `then`, with another side acting: a reaction within this deed."""
        if args or self.game.steps.get(step.id) is not step:
            raise TypeError(f"{step.id} must be one of the game's steps, and be given keyword arguments.")
        self.calls.append((step.id, kwargs, side))

    def privately(self, side: str, step: Step[P], /, *args: P.args, **kwargs: P.kwargs) -> None:
        """Run `step` next, as a deed of that side's own, for a question whose very existence is its secret.

        This deed does not wait for it, and nobody else learns of its pause. It is taken back with this deed, but an
        amendment starts it afresh, so it should roll no dice.
        """
        self.then_as(side, step, *args, **kwargs)
        self.private_calls.append(self.calls.pop())

    def trigger(self, event: Event[P], /, *args: P.args, **kwargs: P.kwargs) -> None:
        """Queue the steps that the title's order of play lists for this event."""
        self.calls += [(step.id, kwargs, self.side) for step in self.game.steps_upon.get(event, ())]

    # Dice

    def roll(
        self, die: Die, name: str, side: str = "", *, secret: bool = False, subject: str = "", prompt: str = ""
    ) -> int:
        """A die, rolled by `side` or else the acting side. A roll whose existence is `secret` is always the app's.

        Each audience, side, name and subject has its own stream of dice, so no other roll can shift this one.
        """
        side = side or self.side
        roll = Roll(die, name, subject, prompt)
        if not secret:
            self.gather(side, roll)
        key, face = self._next_die(side, roll, self.uses)
        if face is None:
            stream = f"{die}/{side}/{name}/{subject}/{'+'.join(sorted(self.audience))}"
            face = derive_roll(self.supplies.secret, die, stream, self._draw(stream, self.dice_drawn))
        self.journal[key] = face
        if TABLE in self.audience and not secret:
            self._open_dice.append(Face(name, side, die.sides, face))
        return face

    def apart(self, kind: Hashable, run: Callable[["Table"], R]) -> R:
        """Rolls that change nothing and matter only by their plain result, so that exact odds need not try them all.

        Within one procedure, all runs of one `kind` must have the same odds.
        """
        return run(self)

    def rolls_real_dice(self, side: str) -> bool:
        return self.one(Habits, side).real_dice

    def gather(self, side: str, *rolls: Roll, perhaps: Sequence[Roll] = ()) -> None:
        """If `side` uses real dice, take these on one screen. `perhaps` are dice that may turn out not to count."""
        if not self.rolls_real_dice(side):
            return
        wanted = (*rolls, *perhaps)
        uses = Counter(self.uses)
        fields = []
        keys = {}
        for n, roll in enumerate(wanted):
            key, face = self._next_die(side, roll, uses)
            if face is None:
                # Numbered within this question, since a count of the deed's dice would include secret ones.
                name = f"{roll.die}/{roll.name}#{sum(each[:2] == roll[:2] for each in wanted[: n + 1])}"
                fields.append(Field(name, _label(wanted, n), "die", high=roll.die.sides, optional=n >= len(rolls)))
                keys[name] = key
        if any(field.required for field in fields):
            ask = Ask(side, "Roll the dice", fields, purpose="dice")
            raise Pause(Need(ask, " ".join(keys.values()), dice=keys, audience=self.audience))

    @contextmanager
    def rehearsal(self) -> Iterator[None]:
        """Within this nothing is said, and dice are kept for the later step that makes the same rolls in earnest."""
        before = (Counter(self.uses), list(self.lines), set(self.practice_used), list(self._open_dice))
        try:
            yield
        finally:
            self.uses, self.lines, self.practice_used, self._open_dice = before

    def discard(self, side: str, roll: Roll) -> None:
        """Pass over a die that turned out not to count, so that the next of its kind is not given its value."""
        self._next_die(side, roll, self.uses)

    def _next_die(self, side: str, roll: Roll, uses: Counter[str]) -> tuple[str, int | None]:
        """Its key, and its face if it has been rolled."""
        key = _counted(uses, f"{roll.die}/{roll.name}/{side}/{roll.subject}")
        # A deed that was paused in format 1 has its dice by their place alone.
        by_place = _counted(uses, f"{roll.die}/{roll.name}")
        return key, self.journal.get(key, self.journal.get(by_place))

    def _draw(self, stream: str, drawn: dict[str, int]) -> int:
        drawn[stream] = drawn.get(stream, self.supplies.drawn.get(stream, 0)) + 1
        return drawn[stream]

    # Questions

    def ask(
        self,
        side: str,
        title: str,
        *fields: Field,
        rule: str = "",
        help: str = "",
        waiting: str = "",
        allows: Sequence[str] = (),
    ) -> dict[str, Any]:
        """`side`'s answer. It sees nothing of this step until the step ends, so show results in an earlier one."""
        return self.ask_together(Ask(side, title, fields, rule, help, waiting, allows))[0]

    def reader_for(self, side: str) -> str:
        """Who reads a value off the cardboard for a side. The computer cannot, and makes none up."""
        return self.enemy(side) if side == self.settings.computer else side

    def has_asked(self, side: str) -> bool:
        return any(ask.side == side for ask in self.asked)

    def ask_together(self, *asks: Ask) -> list[dict[str, Any]]:
        """Sealed answers from several sides: nothing shows until all are in."""
        answers = []
        needs = []
        for ask in asks:
            key = _counted(self.uses, f"ask/{ask.side}/{ask.title}")
            self.asked.append(ask)
            try:
                # Read again, since a correction may have outdated the answer.
                answer = read_all(ask.fields, self.journal[key])
            except (KeyError, Refusal):
                needs.append(Need(replace(ask, side=self.reader_for(ask.side)) if ask.is_read_off else ask, key))
                continue
            answers.append(answer)
            given = (each for each in ask.fields if each.amendable and answer[each.name] is not None)
            self.amendable += [(key, each.as_amendable(answer[each.name])) for each in given]
        if needs:
            raise Pause(*needs)
        return answers

    # Charts

    def chart(
        self, id: str, row: object, column: object, *, private: str = "", rest: Iterable[str] | None = None
    ) -> Any:
        """A cell's value; a missing one is asked for, once.

        If the asking would betray a hidden unit, name its side as `private`: only that side is asked and told. The
        question also offers the row's other empty columns, or else those in `rest`.
        """
        chart = self.game.charts[id]
        row = str(row)
        column = str(column)
        if cell := self.cell(id, row, column, private):
            if cell.source == "practice" and id not in self.practice_used:
                self.practice_used.add(id)
                self.tell(private or self.audience, chart.title + PRACTICE, style="notice")
            return cell.value
        if rest is None:
            rest = [
                each
                for each in self.headings(id, private)[1]
                if each != column and not self.cell(id, row, each, private)
            ]
        fields = [
            chart.cell_field(column, optional=False),
            *(chart.cell_field(c, optional=True, more=True) for c in rest),
        ]
        help = f"Read it from your {chart.where}. It is asked once. The rest of the row is under More. {chart.note}"
        title = f"{chart.title}: {chart.row_title} {row}"
        ask = Ask(self.reader_for(private or self.side), title, fields, chart.rules[0], help.strip(), purpose="cell")
        place = {"chart": id, "row": row, "private": private}
        raise Pause(Need(ask, f"{id}/{row}/{column}", cell=place))


def _counted(uses: Counter[str], name: str) -> str:
    uses[name] += 1
    return f"{name}#{uses[name]}"


def _label(rolls: Sequence[Roll], n: int) -> str:
    """Dice that would read alike are numbered, and only the first says what they are for."""
    roll = rolls[n]
    alike = [m for m, each in enumerate(rolls) if (each.name, each.prompt) == (roll.name, roll.prompt)]
    name = titled(roll.name)
    if len(alike) > 1:
        name += f", die {alike.index(n) + 1} of {len(alike)}"
    follows_its_like = n - 1 in alike
    return f"{name}: {roll.prompt} ({roll.die})" if roll.prompt and not follows_its_like else f"{name} ({roll.die})"
