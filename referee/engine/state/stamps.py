"""When each wait began, by the records' own times. They are in no view, since a time can betray a secret action."""

from referee.engine.state.commands import Commander
from referee.engine.state.facts import Changed, Record
from referee.engine.state.questions import Question

PHASE = "phase"


class Stamps:
    def __init__(self) -> None:
        self.at: dict[str, str] = {}
        """When an open question was put, the `PHASE` began, and a side or a commander gave or took back its Done."""
        self._ready = set[str]()

    def note(self, record: Record) -> None:
        for fact in record.facts:
            if isinstance(fact, Changed):
                self._note(fact, record.at)

    def _note(self, fact: Changed, at: str) -> None:
        if fact.values is None:
            self.at.pop(fact.id, None)
        elif fact.kind == Question.kind:
            self.at.setdefault(fact.id, at)
        elif fact.kind == Commander.kind and ("done_in" in fact.values or fact.id not in self.at):
            self.at[fact.id] = at
        elif fact.kind == "turn":
            if fact.values.keys() & {"number", "phase", "over"}:
                self.at[PHASE] = at
            ready = set(fact.values.get("ready", self._ready))
            self.at |= dict.fromkeys(ready ^ self._ready, at)
            self._ready = ready
