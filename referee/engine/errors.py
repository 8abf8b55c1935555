"""The one way to say no."""

from collections.abc import Mapping


class Refusal(Exception):
    """Input that changes nothing, with the cause in words a player can act on."""

    def __init__(self, reason: str, rule: str = "", *, overridable: bool = False) -> None:
        super().__init__(f"{reason} [{rule}]" if rule else reason)
        self.reason = reason
        self.rule = rule
        self.overridable = overridable


class Invalid(Refusal):
    """A form with wrong values. `errors` maps each wrong field's name to its message."""

    def __init__(self, errors: Mapping[str, str]) -> None:
        super().__init__(" ".join(errors.values()))
        self.errors = dict(errors)


class CalledOff(Refusal):
    """A side chose not to override a rule check that came up once its action was under way."""


class UnknownName(Refusal):
    """A stored game holds a name that today's code does not know. To open it without that would lose something."""

    def __init__(self, what: str) -> None:
        super().__init__(f"This game holds {what}, which this version of Referee does not know. It is left untouched.")


def quoted(value: object, limit: int = 40) -> str:
    """A user's value, short enough to repeat in a message."""
    # Half a surrogate pair could not be sent.
    text = str(value)[: limit + 1].encode(errors="replace").decode()
    return f"“{text[:limit]}…”" if len(text) > limit else f"“{text}”"
