"""The ASM and SSM Tables, as their cards print them [17.82, 35.92, 35.94]."""

import re
from collections.abc import Sequence
from functools import partial

from referee.engine.cards import ChartCard, Texts
from referee.engine.words import bare
from referee.rules.baltic.counters.airborne import ASMS, SSMS

_NAMES = ("type", "name", "missile", "weapon", "ssm", "asm")
_HEADINGS = {
    "max": ("rng", "range", "max rng", "max range"),
    "min": ("min rng", "min range"),
    "speed": ("spd",),
    "altitude": ("alt",),
    "damage": ("dmg mod", "dmg", "damage mod", "damage modifier"),
    "ew": (),
    "sight": (),
    "size": (),
    "profile": ("attack profile",),
    "also called": (),
    "footnote": ("note", "notes"),
}
_RELAY = r"relay\D{0,200}?(≥|>=|>|beyond|over)? ?([0-9]{1,3}) ?(\+|or more)?"


def _spellings(label: str) -> list[str]:
    """A card may give a missile's other name in brackets, or after it."""
    parts = [part.strip() for part in re.split(r"[()]", label.rstrip("*† ")) if part.strip()]
    return [*parts, *(part.split()[0] for part in parts)]


def missile_named(label: str, known: Sequence[str]) -> str:
    """The rulebook's name for a missile, or "" if it is none of these."""
    names = {bare(each): each for each in known}
    return next((names[bare(each)] for each in _spellings(label) if bare(each) in names), "")


def _line(known: Sequence[str], label: str, cells: Texts, notes: Sequence[str]) -> tuple[str, Texts]:
    if not (name := missile_named(label, known)):
        return label, cells
    written = next(each for each in _spellings(label) if bare(each) == bare(name))
    other = " ".join(re.sub(r"[()*†]", " ", label.replace(written, "", 1)).split())
    return name, {"also called": other, **cells} if other else cells


def _relay_beyond(note: str) -> str:
    """From "Data relay at ≥ 5 hexes", which is beyond 4; "" if the note gives no such range."""
    found = re.search(_RELAY, note, re.IGNORECASE)
    if not found or not (found[1] or found[3]):
        return ""
    is_inclusive = found[3] or found[1] in ("≥", ">=")
    return str(max(0, int(found[2]) - 1) if is_inclusive else found[2])


def _ssm_line(label: str, cells: Texts, notes: Sequence[str]) -> tuple[str, Texts]:
    """Only some SSMs need a relay. A note that does not say which is kept, for when the owner is asked."""
    name, cells = _line(SSMS, label, cells, notes)
    if written := cells.get("relay beyond", ""):
        return name, cells | {"relay beyond": _relay_beyond(f"relay {written}") or written}
    if beyond := _relay_beyond(cells.get("footnote", "")):
        return name, cells | {"relay beyond": beyond}
    if not (note := next((each for each in notes if _relay_beyond(each)), "")):
        return name, cells
    if (mark := note[0]) in "*†" and any(mark in each for each in (label, cells.get("footnote", ""))):
        return name, cells | {"relay beyond": _relay_beyond(note)}
    sentence = next(each for each in re.split(r"(?<=\.) +(?=[A-Z])", note) if "relay" in each.casefold())
    return name, {"footnote": sentence[:200], **cells}


ASM_CARD = ChartCard("asm", _NAMES, _HEADINGS, partial(_line, ASMS))
SSM_CARD = ChartCard("ssm", _NAMES, {**_HEADINGS, "relay beyond": ("relay", "data relay")}, _ssm_line)
