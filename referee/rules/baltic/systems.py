"""A ship's systems, read from its line of the Naval Data Chart [2.10]."""

import re
from dataclasses import dataclass

from referee.engine.fields import text

DENSITIES = {"L": "light", "M": "medium", "H": "heavy"}
_SAM = r"([^,;+]+?)(?: r([0-9]{1,2}))?(?: x([0-9]{1,3}))?"
_AAA = r"R ?[MH]|[LMH]|CD ?\{?[0-9]\}?"
_EWR = r"\[?([0-9]{1,2}) ?/ ?([0-9]{1,2}) ?/ ?([0-9]{1,2})\]?"

EWR = text("ewr", "EWR", optional=True, pattern=_EWR, help="Its three ranges, like [20/10/8].")
SAM = text(
    "sam",
    "SAM",
    optional=True,
    # The lookahead keeps a long wrong entry from being tried in every possible split.
    pattern=r"(?=.{1,120}$)[^,;+]+(?:[,;+][^,;+]+){0,3}",
    help="Up to four, each with range and missiles if you want them tracked: Dart r12 x20 + Wasp r3 x8.",
)
AAA = text(
    "aaa",
    "AAA",
    optional=True,
    pattern=rf"(?:{_AAA})(?:[ ,;+/]+(?:{_AAA})){{0,7}}",
    help="Organic L, M or H; radar RM or RH; Close Defense with its depletion number: H + RM + CD4.",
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

    @property
    def radiates(self) -> bool:
        """It needs the radar on, and an ARM can home on it [35.3, 35.83]."""
        return self.kind in ("ewr", "sam", "radar-aaa", "close-defense")

    @property
    def sub_target(self) -> str:
        return "aaa" if self.gun else self.kind


def ewr_ranges(ewr: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"[0-9]+", ewr)))


def _sam(key: str, entry: str) -> System:
    found = re.fullmatch(_SAM, entry, re.IGNORECASE)
    assert found
    reach, stock = (int(each) if each else None for each in found.groups()[1:])
    return System(key, "sam", f"SAM {found[1]}", reach=reach, stock=stock)


def _gun(key: str, entry: str) -> System:
    if entry.startswith("CD"):
        depletion = int(entry.strip("CD {}"))
        return System(key, "close-defense", f"Close Defense {{{depletion}}}", "close-defense", depletion=depletion)
    density = DENSITIES[entry[-1]]
    if entry.startswith("R"):
        return System(key, "radar-aaa", f"{density.title()} Radar AAA", f"radar-{density}", reach=1)
    return System(key, "organic", f"{density.title()} AAA", density)


def read_systems(ewr: str, sam: str, aaa: str, ssm: str, ssm_stock: int | None) -> list[System]:
    sams = filter(None, map(str.strip, re.split("[,;+]", sam)))
    return [
        *([System("ewr", "ewr", f"EWR [{'/'.join(map(str, ewr_ranges(ewr)))}]")] if ewr else []),
        *(_sam(f"sam{n}", entry) for n, entry in enumerate(sams, 1)),
        *(_gun(f"aaa{n}", entry) for n, entry in enumerate(re.findall(_AAA, aaa.upper()), 1)),
        *([System("ssm", "ssm", f"SSM {ssm}", stock=ssm_stock)] if ssm else []),
    ]
