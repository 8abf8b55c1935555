"""Dice, and the keyed hash from which the app's dice and all ids are derived."""

import base64
import hmac
import json
from dataclasses import dataclass

from referee.engine.errors import Refusal


@dataclass(frozen=True)
class Die:
    """A die numbered from 1. On a d10 or d100 the face marked 0 is the highest."""

    sides: int

    def __str__(self) -> str:
        return f"d{self.sides}"

    def read(self, face: int) -> int:
        if face == 0 and self.sides in (10, 100):
            return self.sides
        if not 1 <= face <= self.sides:
            raise Refusal(f"A {self} cannot show {face}.")
        return face


D6 = Die(6)
D10 = Die(10)
D100 = Die(100)


def _digest(secret: bytes, parts: tuple[object, ...]) -> bytes:
    return hmac.digest(secret, json.dumps(parts).encode(), "sha256")


def derive_roll(secret: bytes, die: Die, *parts: object) -> int:
    """A roll that nobody without the secret can predict. The modulo bias is under 2^-240."""
    return int.from_bytes(_digest(secret, ("roll", *parts))) % die.sides + 1


def derive_id(secret: bytes, *parts: object) -> str:
    """Sixteen URL-safe characters that say nothing about `parts`."""
    return base64.b32encode(_digest(secret, ("id", *parts))[:10]).decode().lower()
