"""A ship's systems, read from its line of the Naval Data Chart [2.10]."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from referee.engine.forms.fields import text
from referee.rules.baltic.counters.sam_data import SamData

DENSITIES = {"L": "light", "M": "medium", "H": "heavy"}
_SAM = r"([^,;+]+?)(?: r([0-9]{1,2}))?(?: x([0-9]{1,3}))?"
_DENSITY = r"(?:light|lt|medium|med|heavy|hvy|[LMH])\.?"
_RADAR_DENSITY = r"(?:medium|med|heavy|hvy|[MH])\.?"
_GUNS = {
    "close-defense": r"(?:CD|Close[ -]?Defen[sc]e)(?: AAA)? ?[{(\[]?[0-9][})\]]?",
    "radar-aaa": rf"Radar(?: AAA)? ?\(?{_RADAR_DENSITY}\)?|{_RADAR_DENSITY} Radar AAA(?! ?\()|R ?[MH]",
    "organic": rf"{_DENSITY}(?: AAA)?",
}
_AAA = "|".join(_GUNS.values())
_RANGES = r"\[?([0-9]{1,2}) ?/ ?([0-9]{1,2}) ?/ ?([0-9]{1,2})\]?"
_EWR = rf"(?:(.{{1,60}}?)(?: |(?=\[)))?{_RANGES}"

EWR = text("ewr", "EWR", optional=True, pattern=_EWR, help="Its three ranges, after its name if you like: [20/10/8].")
SAM = text(
    "sam",
    "SAM",
    optional=True,
    # The lookahead keeps a long wrong entry from being tried in every possible split.
    pattern=r"(?=.{1,120}$)[^,;+]+(?:[,;+][^,;+]+){0,3}",
    help="Its name. Or up to four, each with range and missiles: Dart r12 x20 + Wasp r3 x8.",
)
AAA = text(
    "aaa",
    "AAA",
    optional=True,
    pattern=rf"(?>{_AAA})(?:[ ,;+/]+(?>{_AAA})){{0,7}}",
    help="As printed: Heavy AAA + Radar AAA (M) + Close Defense {4}. Or for short: H + RM + CD4.",
)


@dataclass(frozen=True)
class System:
    key: str
    """Where the log keeps its damage and expenditure."""
    kind: str
    """ewr, sam, organic, radar-aaa, close-defense or ssm."""
    title: str
    gun: str = ""
    """Its column of the Naval AAA tables."""
    reach: int | None = None
    stock: int | None = None
    depletion: int = 0
    data: SamData = SamData()  # noqa: RUF009

    @property
    def radiates(self) -> bool:
        """It needs the radar on, and an ARM can home on it [35.3, 35.83]."""
        return self.kind in ("ewr", "sam", "radar-aaa", "close-defense")

    @property
    def sub_target(self) -> str:
        return "aaa" if self.gun else self.kind


def ewr_ranges(ewr: str) -> tuple[int, ...]:
    """The radar's name may hold numbers too."""
    return tuple(map(int, re.findall(r"[0-9]+", ewr)[-3:]))


def _ewr(entry: str) -> System:
    found = re.fullmatch(_EWR, entry)
    name = f"{found[1]} " if found and found[1] else ""
    return System("ewr", "ewr", f"EWR {name}[{'/'.join(map(str, ewr_ranges(entry)))}]")


def _sam(key: str, entry: str, data: SamData) -> System:
    found = re.fullmatch(_SAM, entry, re.IGNORECASE)
    assert found
    reach = int(found[2]) if found[2] else data.attack
    # Some charts print the shots in brackets after the name.
    shots = found[3] or next(iter(re.findall(r"\(([0-9]{1,3})\)$", found[1])), None)
    return System(key, "sam", f"SAM {found[1]}", reach=reach, stock=int(shots) if shots else data.shots, data=data)


def _gun(key: str, entry: str) -> System:
    if re.fullmatch(_GUNS["close-defense"], entry, re.IGNORECASE):
        depletion = int(re.sub(r"[^0-9]", "", entry))
        return System(key, "close-defense", f"Close Defense {{{depletion}}}", "close-defense", depletion=depletion)
    density = DENSITIES[re.findall("[LMH]", entry.upper())[0]]
    if re.fullmatch(_GUNS["radar-aaa"], entry, re.IGNORECASE):
        return System(key, "radar-aaa", f"{density.title()} Radar AAA", f"radar-{density}", reach=1)
    return System(key, "organic", f"{density.title()} AAA", density)


def read_systems(ewr: str, sam: str, data: SamData, aaa: str, ssm: str, ssm_stock: int | None) -> list[System]:
    """The chart has data for one SAM, which is the first."""
    sams = filter(None, map(str.strip, re.split("[,;+]", sam)))
    return [
        *([_ewr(ewr)] if ewr else []),
        *(_sam(f"sam{n}", entry, data if n == 1 else SamData()) for n, entry in enumerate(sams, 1)),
        *(_gun(f"aaa{n}", entry) for n, entry in enumerate(re.findall(_AAA, aaa, re.IGNORECASE), 1)),
        *([System("ssm", "ssm", f"SSM {ssm}", stock=ssm_stock)] if ssm else []),
    ]


_LIKENESS: Sequence[Callable[[System], object]] = (
    lambda system: (system.title.casefold(), system.reach, system.stock),
    lambda system: system.title.casefold(),
    lambda system: system.kind,
    lambda system: system.sub_target,
)


def successors(before: Sequence[System], after: Sequence[System]) -> dict[str, str]:
    """When a ship's line is corrected: the new key of each system that it still has, or that was reworded."""
    keys: dict[str, str] = {}
    for likeness in _LIKENESS:
        for old in before:
            free = (new for new in after if new.key not in keys.values() and likeness(new) == likeness(old))
            if old.key not in keys and (new := next(free, None)):
                keys[old.key] = new.key
    return keys
