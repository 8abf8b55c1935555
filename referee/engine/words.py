"""Small helpers for the sentences in logs and forms."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache


def count(number: int, noun: str, plural: str = "") -> str:
    """`count(2, "hit")` is "2 hits"."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    """Items as prose: "a, b and c"."""
    *others, final = list(items) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def signed(number: int) -> str:
    """A modifier as the rulebooks print it: "+2", "−1"."""
    return f"+{number}" if number >= 0 else f"−{-number}"


def titled(identifier: str) -> str:
    """ "wooded-rough" as "Wooded rough"."""
    text = identifier.replace("-", " ").replace("_", " ")
    return text[:1].upper() + text[1:]


@lru_cache(maxsize=4096)
def slug(text: str) -> str:
    """What two spellings of one word have in common: " Wooded Rough" is "wooded-rough"."""
    return "-".join(text.casefold().replace("_", " ").split())


@lru_cache(maxsize=32_768)
def natural(name: str) -> str:
    """The key by which names are sorted: Jet 2 before Jet 10, whatever their case and accents."""
    letters = "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    # A number is led by its length. The name itself comes last, so that no two names tie.
    return re.sub(r"0*([0-9]+)", lambda number: f"{len(number[1]):05}{number[1]}", letters) + f"\0{name}"


def bare(text: str) -> str:
    """Only its letters and digits, in one case: "Dmg. Mod" is "dmgmod"."""
    return "".join(filter(str.isalnum, text.casefold()))
