"""Lines that say what to do with the cardboard, which a player against the computer may not have."""

from collections.abc import Iterable

from referee.engine.play.table import Table
from referee.engine.state.confirmed import Confirmed


def has_board(t: Table, viewer: str) -> bool:
    """Against the computer, only once it has said that its board matches. An onlooker goes by the players."""
    sides = (viewer,) if viewer in t.sides else t.sides
    return not t.settings.computer or any(t.one(Confirmed, side).seq for side in sides)


def give(t: Table, to: str | Iterable[str], chore: str, rule: str = "", *, news: str = "") -> None:
    """Those with no board hear the `news` instead. Leave that out only if another line has told it."""
    viewers = (to,) if isinstance(to, str) else tuple(to)
    if boards := [viewer for viewer in viewers if has_board(t, viewer)]:
        t.tell(boards, chore, rule, "board")
    if news and (others := [viewer for viewer in viewers if viewer not in boards]):
        t.tell(others, news, rule, "board")
