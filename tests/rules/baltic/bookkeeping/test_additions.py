"""Adding ships to the log [2.10]."""

from referee.engine.catalogue import CATALOGUE
from tests.support.baltic import (
    GAME,
)
from tests.support.play import Play


def test_a_class_is_typed_once():
    box = {(CATALOGUE, "Koln", column): value for column, value in {"type": "ff", "limit": 9, "aaa": "L"}.items()}
    play = Play(GAME, box=box)
    play.do("nato", "add-ship", like="Koln", quantity=2)
    play.do("nato", "add-ship", model="Thetis", type="ffl", limit=5, ewr="[12/6/6]", helo=True)
    play.do("nato", "add-ship", like="Thetis", name="Sister")
    assert (play["Koln 2"].limit, play["Koln 2"].aaa) == (9, "L")
    assert (play["Sister"].limit, play["Sister"].ewr, play["Sister"].helo) == (5, "[12/6/6]", True)
    assert [name for name, _ in play.fields("wp", "add-ship")["like"].choices] == ["Koln"]
