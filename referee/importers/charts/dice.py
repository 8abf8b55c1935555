"""Dice for a roll outside a game: typed in, or else fair ones."""

import re
import secrets
from collections.abc import Callable

from referee.engine.dice import Die
from referee.engine.errors import Refusal, quoted
from referee.engine.play.odds import typed_dice


def dice_from(text: str) -> Callable[[Die, str], int]:
    """Dice as people type them, "3,4" or "3 4". With none, the app rolls."""
    parts = [part for part in re.split(r"[\s,;]+", text) if part]
    if wrong := next((part for part in parts if not re.fullmatch(r"[0-9]{1,3}", part)), None):
        raise Refusal(f"{quoted(wrong)} is not a die roll. Write the dice like 3,4.")
    if parts:
        return typed_dice([int(part) for part in parts])
    return lambda die, name: secrets.randbelow(die.sides) + 1
