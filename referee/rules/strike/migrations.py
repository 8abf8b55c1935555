"""Stored names that both titles have retired."""

from collections.abc import Sequence

from referee.engine.migrations import Migration, Stored


def _call(step: str, arguments: Stored) -> tuple[str, Stored]:
    return ("contact-before-moves", {}) if step == "contact-at-start" else (step, arguments)


def _false_contact(kind: str, values: Stored, sides: Sequence[str]) -> tuple[str, Stored]:
    """Each was stored as two halves, and the one with a marker was the unit."""
    if kind != "false-contact":
        return kind, values
    looks = values.get("looks", {}) | {name: values[name] for name in values.keys() & {"id", "name", "marker"}}
    looks |= {"side": next(side for side in sides if side != values.get("fools")), "is_false": True}
    return ("unit", looks) if values.get("marker") else ("marker", looks | {"covered": False})


FALSE_CONTACTS_ARE_UNITS = Migration(2, ("* false-contact", "* false-contact.*"), sided=_false_contact)
NO_CONTACT_AT_START = Migration(2, ("* contact-at-start*",), call=_call)

RATINGS_ARE_EMPTIED = Migration(2, ("argument edit-unit.erase",))
"""The action never paused, so no stored game waits to run it."""
