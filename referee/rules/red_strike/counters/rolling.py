"""Rolling a die that was described beforehand, so that real ones could be gathered on one screen."""

from referee.engine.play.table import Roll, Table


def throw(t: Table, roll: Roll, side: str = "") -> int:
    return t.roll(roll.die, roll.name, side, subject=roll.subject, prompt=roll.prompt)


def at_most(needed: int, modifier: int = 0) -> str:
    """What the die itself must show."""
    return f"needs {needed - modifier} or less" if needed > modifier else "cannot succeed"
