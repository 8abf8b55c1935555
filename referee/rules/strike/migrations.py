"""Stored names that both titles have retired."""

from referee.engine.migrations import Migration, Stored


def _call(step: str, arguments: Stored) -> tuple[str, Stored]:
    return ("contact-before-moves", {}) if step == "contact-at-start" else (step, arguments)


NO_CONTACT_AT_START = Migration(2, ("* contact-at-start*",), call=_call)
