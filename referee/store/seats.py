"""Who sits where: API tokens, invitations and seated phones. Only hashes of tokens are stored."""

import hashlib
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from sqlmodel import Session, col, select

from referee.engine.state.commands import CHIEF
from referee.store.database import Database
from referee.store.schema import GameRow, TokenRow

INVITATIONS = ("invitation", "replacement")


@dataclass(frozen=True)
class Seat:
    game: str
    role: str
    """A side, `umpire` or `table`; or a side, a slash and one of its commanders' seats."""
    use: str = ""
    is_deleted: bool = False
    """Whether its game is."""

    @property
    def side(self) -> str:
        return self.role.partition("/")[0]

    @property
    def commander(self) -> str:
        return self.role.partition("/")[2] or CHIEF


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def issue(session: Session, game: str, role: str, use: str, token: str = "") -> str:
    token = token or secrets.token_hex(16)
    session.add(TokenRow(digest=digest(token), game=game, role=role, use=use))
    return token


def phone_token(invitation: str, browser: str) -> str:
    """The same for each tap in one browser, so that a reply which was lost does not cost the seat."""
    return digest(f"{invitation}/{browser}")[:32]


def _tokens(session: Session, game: str, *uses: str) -> list[TokenRow]:
    return list(session.exec(select(TokenRow).where(TokenRow.game == game, col(TokenRow.use).in_(uses))))


class Seats:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: dict[str, Seat] = {}

    def find(self, token: str, *uses: str) -> Seat | None:
        known = self._known
        key = digest(token)
        if key not in known:
            query = select(TokenRow.game, TokenRow.role, TokenRow.use, GameRow.deleted).join(GameRow)
            with self._database.reading() as session:
                found = session.exec(query.where(TokenRow.digest == key)).first()
            if not found:
                return None
            known[key] = Seat(*found)
        return known[key] if known[key].use in uses else None

    @contextmanager
    def changing(self) -> Iterator[Session]:
        """A transaction that may end or move seats. Only the server does that, so its memory of them stays true."""
        try:
            with self._database.writing() as session:
                yield session
        finally:
            self._known = {}

    def phones(self, game: str) -> list[str]:
        """The role of each seated phone."""
        with self._database.reading() as session:
            return [row.role for row in _tokens(session, game, "phone")]

    def invite(self, game: str, role: str, *, replace: bool = False) -> str:
        """A one-time invitation. It ends any other, so that only the code on the screen works."""
        with self.changing() as session:
            for row in _tokens(session, game, *INVITATIONS):
                session.delete(row)
            return issue(session, game, role, "replacement" if replace else "invitation")

    def redeem(self, invitation: str, phone: str = "", given_up: Iterable[str] = ()) -> str | None:
        """A phone's token, unless the invitation is used or unknown. A replacement unseats the role's other phones."""
        with self.changing() as session:
            row = session.get(TokenRow, digest(invitation))
            if not row or row.use not in INVITATIONS:
                return None
            leaving = set(map(digest, given_up))
            for other in _tokens(session, row.game, "phone"):
                if other.digest in leaving or (row.use == "replacement" and other.role == row.role):
                    session.delete(other)
            session.delete(row)
            return issue(session, row.game, row.role, "phone", phone)
