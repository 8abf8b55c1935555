"""An attack by mines, which is made on the Air/Naval Combat Resolution Track."""

from typing import Any

from referee.engine.play.table import Table
from referee.rules.strike import track

SWEEPER_ECM = 7


def mine_shot(ship: str, rating: int, *, called: str, is_sweeper: bool, rule: str) -> track.Shot:
    """Only a minesweeper has ECM against mines. `called` is the title's word for the rating."""
    ecm = SWEEPER_ECM if is_sweeper else 0
    return track.Shot(f"Mines at {ship}: {called}", rating, "air-naval", rule, ecm)


def quick_attack(t: Table, shot: track.Shot) -> dict[str, Any]:
    """The result of the "Mine attack" procedure, which needs no game."""
    box, hits = track.fire(t, shot)
    return {"box": box, "hits": hits}
