"""The fold: facts in, the truth and every view out. It runs no rules, so a rule fix cannot change a saved game."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace

from referee.engine.charts import Box
from referee.engine.errors import UnknownName, quoted
from referee.engine.game import Game
from referee.engine.state.confirmed import Confirmed
from referee.engine.state.facts import Changed, Drew, Fact, Line, Reached, Record, Told
from referee.engine.state.questions import Deed
from referee.engine.state.stamps import Stamps
from referee.engine.state.world import Entry, Settings, View
from referee.engine.things import TABLE, UMPIRE, Id, Thing, field_names

Change = tuple[Thing | None, Thing | None]
"""A thing before and after."""


@dataclass(slots=True)
class Part:
    """What a deed did with no other deed in between. Parts are numbered through the whole game."""

    number: int
    changes: dict[Id, Change] = field(default_factory=dict)


@dataclass(slots=True)
class Trail:
    """What one deed did, kept so that it can be taken back."""

    parts: list[Part] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)

    @property
    def audience(self) -> set[str]:
        return {viewer for line in self.lines for viewer in line.to}


class State:
    def __init__(self, game: Game, box: Box) -> None:
        self.game = game
        self.truth = View(game, box, UMPIRE)
        self.views = {UMPIRE: self.truth}
        self.position = 0
        self.stamps = Stamps()
        self.drawn: Counter[str] = Counter()
        self.aliases: defaultdict[str, dict[Id, Id]] = defaultdict(dict)
        """Per viewer, its id for each true id."""
        self.true_ids: defaultdict[str, dict[str, Id]] = defaultdict(dict)
        self.trails: defaultdict[str, Trail] = defaultdict(Trail)
        """By deed, the last to have done anything last."""
        self._parts = 0
        self.receipts: dict[tuple[str, str], dict[str, int]] = {}
        """Per seat and key, each viewer's sequence number just after that submission."""
        self.last_acts: dict[str, tuple[str, int]] = {}
        """Per seat, the time of its last submission and its view's sequence number just after."""
        self._taken_back: list[str] = []
        """The deeds that this record has reversed."""
        self._heard: defaultdict[str, list[Line]] = defaultdict(list)

    @property
    def is_mid_record(self) -> bool:
        return bool(self._heard)

    def view(self, viewer: str) -> View:
        if viewer not in self.views:
            self.views[viewer] = View(self.game, self.truth.box, viewer)
        return self.views[viewer]

    def alias(self, viewer: str, id: str) -> Id | None:
        return Id(id) if viewer == UMPIRE else self.aliases[viewer].get(Id(id))

    def true_id(self, viewer: str, alias: str) -> Id | None:
        return Id(alias) if viewer == UMPIRE else self.true_ids[viewer].get(alias)

    def fold(self, record: Record) -> None:
        for fact in record.facts:
            if isinstance(fact, Changed | Told):
                self._check_names(fact)
            self.apply(fact)
        self.close(record)

    def _check_names(self, fact: Changed | Told) -> None:
        if fact.kind not in self.game.kinds:
            raise UnknownName(f"the kind {quoted(fact.kind)}")
        values = fact.values or {}
        if unknown := values.keys() - field_names(self.game.kinds[fact.kind]):
            raise UnknownName(f"the field {quoted(min(unknown))} of a {fact.kind}")
        if fact.kind == Settings.kind and (unknown := values.get("options", {}).keys() - self.game.options.keys()):
            raise UnknownName(f"the option {quoted(min(unknown))}")
        for step, _, _ in values.get("calls", ()) if fact.kind == Deed.kind else ():
            if step not in self.game.steps:
                raise UnknownName(f"the step {quoted(step)}")

    def apply(self, fact: Fact) -> None:
        self._heard.setdefault(UMPIRE, [])
        match fact:
            case Changed():
                before, after = self._patch(self.truth, fact)
                if fact.kind == Deed.kind and fact.values and fact.values.get("undone"):
                    self._taken_back.append(fact.id)
                if fact.deed:
                    changes = self._part(fact.deed).changes
                    changes[fact.id] = (changes[fact.id][0] if fact.id in changes else before, after)
                elif fact.kind == Deed.kind and not before:
                    self._part(fact.id)
            case Told():
                self._note_for_the_board(fact, self._patch(self.view(fact.to), fact)[0])
                self._heard.setdefault(fact.to, [])
                if fact.values is None:
                    del self.aliases[fact.to][fact.of], self.true_ids[fact.to][fact.id]
                else:
                    self.aliases[fact.to][fact.of] = fact.id
                    self.true_ids[fact.to][fact.id] = fact.of
            case Line():
                for viewer in {*fact.to, UMPIRE}:
                    self._heard[viewer].append(fact)
                    deeds = self.view(viewer).deeds
                    known = self.alias(viewer, fact.deed)
                    if known and known in deeds:
                        deeds[known] = deeds.pop(known)
                if fact.deed:
                    self._part(fact.deed)
                    self.trails[fact.deed].lines.append(fact)
            case Drew():
                self.drawn[fact.stream] = fact.count
            case Reached():
                self.view(fact.to).seq = max(self.view(fact.to).seq, fact.seq)
                self.view(fact.to).past.confirm(None)

    def _note_for_the_board(self, fact: Told, before: Thing | None) -> None:
        view = self.view(fact.to)
        if fact.kind == Confirmed.kind:
            confirmed = view.one(Confirmed, fact.to)
            view.past.confirm(confirmed.seq, confirmed.but)
        elif fact.to != TABLE and self.game.kinds[fact.kind].in_position:
            view.past.note(view.seq + 1, fact.id, before)

    def _part(self, deed: str) -> Part:
        """The deed's part that is going on now."""
        trail = self.trails[deed]
        if not trail.parts or trail.parts[-1].number != self._parts:
            self._parts += 1
            trail.parts.append(Part(self._parts))
            self.trails[deed] = self.trails.pop(deed)
        return trail.parts[-1]

    def close(self, record: Record) -> None:
        """End a record. Only those it told something get a new sequence number, so a secret move wakes nobody."""
        for viewer, lines in self._heard.items():
            view = self.view(viewer)
            view.seq += 1
            view.memo.clear()
            if lines:
                for deed in self._taken_back:
                    self._strike_out(view, deed)
                view.log.append(Entry(view.seq, tuple(lines)))
        self._heard.clear()
        self._taken_back.clear()
        self.stamps.note(record)
        self.position += 1
        if own := self.views.get(record.by.partition("/")[0]):
            self.last_acts[record.by] = record.at, own.seq
        if record.key:
            self.receipts[record.by, record.key] = {viewer: view.seq for viewer, view in self.views.items()}

    def _strike_out(self, view: View, deed: str) -> None:
        said = self.trails[deed].lines if deed in self.trails else ()
        first = next((line for line in said if view.viewer in (UMPIRE, *line.to)), None)
        for n in reversed(range(len(view.log)) if first else ()):
            entry = view.log[n]
            if any(line.deed == deed for line in entry.lines):
                view.log[n] = replace(entry, taken_back=entry.taken_back | {deed})
            if any(line is first for line in entry.lines):
                return

    def _patch(self, view: View, fact: Changed | Told) -> tuple[Thing | None, Thing | None]:
        before = view.lookup(fact.id)
        after = None
        if fact.values is not None:
            after = (before or self.game.kinds[fact.kind].blank()).changed({**fact.values, "id": fact.id})
        view.things.put(fact.id, after)
        if fact.kind == Deed.kind and not before:
            view.deeds[fact.id] = None
        elif fact.kind == Deed.kind and not after:
            del view.deeds[fact.id]
        return before, after
