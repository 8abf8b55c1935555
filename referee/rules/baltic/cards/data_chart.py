"""The Naval Data Chart: its columns, and the words in which it prints them [2.10]."""

import re
from typing import Any

from referee.engine.cards import Texts, UnitCard
from referee.engine.errors import Refusal, quoted
from referee.engine.forms.fields import Field, Fields, choice, flag, number, text
from referee.engine.words import titled
from referee.rules.baltic.cards.missile_tables import missile_named
from referee.rules.baltic.counters import ew, systems
from referee.rules.baltic.counters.airborne import SSMS
from referee.rules.baltic.counters.sam_data import ALTITUDE_LETTERS, NOT_ALLOWED
from referee.rules.baltic.counters.ships import SHIP_TYPES, SIZES

_SIZE_WORDS = {"s": "small", "m": "medium", "med": "medium", "l": "large"}
_CLASS_AND_TYPE = rf"(.+?) ?\(({'|'.join(SHIP_TYPES)})\)"
_NATIONS = {
    "wp": {"ussr", "gdr", "pol"},
    "nato": {"us", "usa", "uk", "frg", "dk", "den", "ne", "nl", "se", "swe"},
}


class _Worded(Field):
    """A field that also takes the chart's own words for its values."""

    def plain(self, word: str) -> str:
        raise NotImplementedError

    def read(self, raw: Any) -> Any:
        return super().read(self.plain(raw.strip()) if isinstance(raw, str) else raw)

    @classmethod
    def of(cls, field: Field) -> Field:
        return cls(**vars(field))


class _Size(_Worded):
    def plain(self, word: str) -> str:
        return _SIZE_WORDS.get(word.casefold(), word)


class _Helo(_Worded):
    def plain(self, word: str) -> str:
        return "yes" if word.casefold() in ("helo", "helicopter") else word


class _Ssm(_Worded):
    def plain(self, word: str) -> str:
        return missile_named(word, SSMS) or word


class _Modifier(_Worded):
    """A spreadsheet drops the plus sign."""

    def plain(self, word: str) -> str:
        if found := re.fullmatch(r"([+-]?[0-9])(?:[.,]0+)?", word.replace("−", "-").replace("–", "-")):
            return f"{int(found[1]):+}" if int(found[1]) else "0"
        return NOT_ALLOWED if word.casefold() in ("na", "n/a") else word


class _Band(_Worded):
    """Only a rising one is taken, which also settles one that a spreadsheet turned into a date."""

    def plain(self, word: str) -> str:
        found = re.fullmatch(r"([0-9]{1,2}) ?[-–−] ?([0-9]{1,2})", word)
        if found and int(found[1]) > int(found[2]):
            raise Refusal(f"{quoted(word)} runs backwards. {self.help}")
        return f"{found[1]}-{found[2]}" if found else word


def _sam_modifier(altitude: str) -> Field:
    name = f"sam_{altitude.replace('-', '_')}"
    label = f"SAM at {titled(altitude)} ({ALTITUDE_LETTERS[altitude]})"
    pattern = rf"[+-]?[0-9]|{NOT_ALLOWED}"
    return _Modifier.of(text(name, label, optional=True, more=True, pattern=pattern, help="A modifier, or NA."))


_SAM_MODIFIERS = {letter: _sam_modifier(altitude) for altitude, letter in ALTITUDE_LETTERS.items()}
_LONG = r"[0-9]{1,2}(?:-[0-9]{1,2})?"
RATINGS: Fields = (
    text("nations", "Nation", optional=True, more=True),
    number("limit", "DP limit", 1, 99, optional=True),
    _Size.of(choice("size", "Size", SIZES, optional=True)),
    text("target_class", "Target Class", optional=True),
    ew.rating_field("ew", "EW"),
    systems.EWR,
    systems.SAM,
    number("sam_shots", "SAM shots", 0, 999, optional=True, more=True),
    text("sam_loal", "SAM LOAL", optional=True, more=True),
    number("sam_acquisition", "SAM acquisition range", optional=True, more=True),
    number("sam_attack", "SAM attack range", optional=True, more=True),
    number("sam_minimum", "SAM minimum range", optional=True, more=True),
    _Band.of(text("sam_long", "SAM long range", optional=True, more=True, pattern=_LONG, help="Like 3, or 5-6.")),
    *_SAM_MODIFIERS.values(),
    systems.AAA,
    _Ssm.of(choice("ssm", "SSM", {each: each for each in SSMS}, optional=True)),
    number("ssm_stock", "SSMs carried", optional=True),
    _Helo.of(flag("helo", "Helo")),
    text("capabilities", "Other capabilities", optional=True, more=True),
    text("notes", "Notes", optional=True, more=True),
)
HEADINGS = {
    **dict.fromkeys(("class", "ship", "ship class", "naval unit"), "model"),
    **dict.fromkeys(("country", "countries", "nationality"), "nations"),
    **dict.fromkeys(("dmg", "damage points", "damage limit"), "limit"),
    "tgt": "target_class",
    "shots": "sam_shots",
    "loal": "sam_loal",
    "acq": "sam_acquisition",
    "atk": "sam_attack",
    "min": "sam_minimum",
    "long": "sam_long",
    **{letter: field.name for letter, field in _SAM_MODIFIERS.items()},
    "vh": _SAM_MODIFIERS["V"].name,
    "ammo": "ssm_stock",
    "capabilities": "capabilities",
    "note": "notes",
}


def _with_class_and_type(line: Texts) -> Texts:
    """The chart heads each line with both, as in "Koln (FF)", whatever a sheet calls that column."""
    for column in ("model", "type", "name"):
        if not (found := re.fullmatch(_CLASS_AND_TYPE, line.get(column, ""), re.IGNORECASE)):
            continue
        if column == "type":
            return {"model": found[1], **line, "type": found[2]}
        if column == "model" and line.get("type", found[2]).casefold() == found[2].casefold():
            return {**line, "model": found[1], "type": found[2]}
        if column == "name" and "type" not in line:
            return {"model": found[1], **line, "name": found[1], "type": found[2]}
    return line


def _with_capabilities(line: Texts) -> Texts:
    """The Capabilities column lists the SSM with its number, Helo, and abilities that no rule here uses."""
    line = dict(line)
    others = []
    if line.get("ssm", "").casefold() == "minelaying":
        others.append(line.pop("ssm"))
    # An SSM column may be as packed, and the missile's name alone would lose the rest.
    packed = line.pop("ssm") if missile_named(line.get("ssm", ""), SSMS) else ""
    listing = re.sub(r"(?i)\s(?=helo\b)", ",", f"{packed},{line.pop('capabilities', '')}")
    for entry in filter(None, map(str.strip, re.split(r"[,;+\n]", listing))):
        armed = re.fullmatch(r"(?:SSM:? )?(.+?)(?: ?[({\[x×] ?([0-9]{1,2})[)}\]]?)?", entry, re.IGNORECASE)
        if entry.casefold() == "helo":
            line.setdefault("helo", entry)
        elif armed and "ssm" not in line and missile_named(armed[1], SSMS):
            line["ssm"] = armed[1]
            if armed[2] and line.setdefault("ssm_stock", armed[2]) != armed[2]:
                others.append(entry)
        else:
            others.append(entry)
    return line | {"capabilities": ", ".join(others)} if others else line


def _with_side(line: Texts) -> Texts:
    nations = set(re.findall(r"\w+", line.get("nations", "").casefold()))
    side = next((side for side, members in _NATIONS.items() if nations and nations <= members), None)
    return {"side": side, **line} if side else line


LINE = UnitCard(
    unpack=lambda line: _with_side(_with_capabilities(_with_class_and_type(line))),
    numbered=("aaa",),
    literal=[field.name for field in _SAM_MODIFIERS.values()],
)
