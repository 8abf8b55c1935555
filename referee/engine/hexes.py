"""Hex numbers, and the distance between them.

A hex is text: four digits ("0412") on a numbered map, or a letter and a number ("E20") on a lettered one.
"""

import re
from functools import lru_cache

from referee.engine.errors import Refusal, quoted

# A grid is named by the two diagonal hexes that touch 1010: whether the first pair of digits
# counts the staggered lines, and whether even lines are shifted towards higher numbers.
GRIDS = {
    "0911-1111": (True, True),
    "0909-1109": (True, False),
    "1109-1111": (False, True),
    "0909-0911": (False, False),
}
DEFAULT_GRID = "0911-1111"

_DIGITS = re.compile(r"([0-9]{3,4})(?:\.0)?")
_PAIRS = re.compile(r"([0-9]{1,2})[.,\- ]([0-9]{2})")
_LETTERED = re.compile(r"([A-Z])[ \-]?([0-9]{1,2})")
_AROUND = ((1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1))


def parse_hex(text: str) -> str:
    """The printed form of a hex: `412`, `04.12` and `0412` are all "0412"."""
    text = text.strip().upper()
    if match := _DIGITS.fullmatch(text):
        return match[1].zfill(4)
    if match := _PAIRS.fullmatch(text):
        return match[1].zfill(2) + match[2]
    if match := _LETTERED.fullmatch(text):
        return f"{match[1]}{int(match[2])}"
    raise Refusal(f"{quoted(text)} is not a hex. Write it like 0412 or E20.")


def is_hex(text: str) -> bool:
    """Whether it is one in its printed form."""
    return bool(re.fullmatch(r"[0-9]{4}|[A-Z](0|[1-9][0-9]?)", text))


def is_lettered(hex: str) -> bool:
    return hex[:1].isalpha()


def numbers(hex: str) -> tuple[int, int]:
    """The two halves of a hex's number. A letter counts from 1."""
    return (ord(hex[0]) - ord("A") + 1, int(hex[1:])) if is_lettered(hex) else (int(hex[:2]), int(hex[2:]))


def from_numbers(first: int, second: int, *, lettered: bool = False) -> str | None:
    """The hex with these halves, or None where no hex number reaches."""
    if not 0 <= second <= 99:
        return None
    if lettered:
        return f"{chr(ord('A') + first - 1)}{second}" if 1 <= first <= 26 else None
    return f"{first:02}{second:02}" if 0 <= first <= 99 else None


@lru_cache(maxsize=20_000)
def axial(hex: str, grid: str) -> tuple[int, int]:
    """Axial coordinates, in which the six neighbours are always the same six steps away."""
    first, second = numbers(hex)
    first_staggered, even_shifted = GRIDS[grid]
    line, along = (first, second) if first_staggered else (second, first)
    return line, along - (line + even_shifted) // 2


def from_axial(line: int, slant: int, grid: str, *, lettered: bool = False) -> str | None:
    """The hex at axial coordinates, or None where no hex number reaches."""
    first_staggered, even_shifted = GRIDS[grid]
    along = slant + (line + even_shifted) // 2
    first, second = (line, along) if first_staggered else (along, line)
    return from_numbers(first, second, lettered=lettered)


def distance(a: str, b: str, grid: str) -> int | None:
    """Hexes from `a` to `b`; None if either is not known or they are on different maps."""
    if not a or not b or is_lettered(a) != is_lettered(b):
        return None
    (q1, r1) = axial(a, grid)
    (q2, r2) = axial(b, grid)
    return max(abs(q1 - q2), abs(r1 - r2), abs(q1 + r1 - q2 - r2))


def neighbours(hex: str, grid: str) -> list[str]:
    return list(_around(hex, grid))


@lru_cache(maxsize=20_000)
def _around(hex: str, grid: str) -> tuple[str, ...]:
    line, slant = axial(hex, grid)
    found = (from_axial(line + dq, slant + dr, grid, lettered=is_lettered(hex)) for dq, dr in _AROUND)
    return tuple(filter(None, found))


def line(a: str, b: str, grid: str) -> list[str]:
    """The straightest run of touching hexes from `a` to `b`, both included. It is the same run in either direction."""
    steps = distance(a, b, grid)
    if steps is None:
        raise Refusal(f"{a} and {b} are not on one map.")
    (q1, r1) = axial(a, grid)
    (q2, r2) = axial(b, grid)
    bounds = [sorted(pair) for pair in zip(numbers(a), numbers(b), strict=True)]

    def strays(hex: str) -> bool:
        return any(not low <= n <= high for n, (low, high) in zip(numbers(hex), bounds, strict=True))

    run = [a]
    for n in range(1, steps + 1):
        q = q1 * steps + (q2 - q1) * n
        r = r1 * steps + (r2 - r1) * n
        # Along a hexside two hexes are equally near: take the one that cannot be off the map's edge.
        nearest = (
            from_axial(x, y, grid, lettered=is_lettered(a))
            for x in {q // steps, -(-q // steps)}
            for y in {r // steps, -(-r // steps)}
            if 2 * max(abs(x * steps - q), abs(y * steps - r), abs((x + y) * steps - q - r)) <= steps
        )
        run.append(min(filter(None, nearest), key=lambda hex: (strays(hex), hex)))
    return run


def shifted(hex: str, start: str, end: str, grid: str) -> str | None:
    """The hex that lies from this one as `end` does from `start`."""
    (q, r), (q1, r1), (q2, r2) = (axial(each, grid) for each in (hex, start, end))
    return from_axial(q + q2 - q1, r + r2 - r1, grid, lettered=is_lettered(hex))
