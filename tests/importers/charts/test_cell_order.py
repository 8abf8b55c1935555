"""Gulf Strike's Combat Resolution Table is kept attacker first, whichever way its owner wrote it."""

import pytest

from referee.engine.errors import Refusal
from referee.importers.charts.drafts import Draft
from referee.importers.charts.entering import Target, place
from referee.importers.check import check
from referee.importers.spreadsheets.sheets import read_text
from referee.rules import game_named

GULF = game_named("gulf-strike")
CRT = GULF.charts["assault-results"]
AS_WRITTEN = [["0/3", "1/2", "2/-"], ["1/4", "-/-", "10/0"]]
EXCHANGED = [["3/0", "2/1", "-/2"], ["4/1", "-/-", "0/10"]]
TOLD = "The sheet gives the defender's result first. Each cell is turned round, to put the attacker's first."


def sheet(corner="Die", above="", below=""):
    return f"{above}\n{corner};1-2;0;2-1\n1;0/3;1/2;2/-\n2;1/4;-;10/0\n{below}"


def saved(placing):
    draft = Draft.stored(CRT, {})
    draft.take(placing)
    draft.check()
    return [[draft.changes[CRT.id, die, odds] for odds in ("1-2", "0", "2-1")] for die in "12"]


@pytest.mark.parametrize(
    "text",
    [
        sheet("Def/Att"),
        sheet("Defender/Attacker"),
        sheet("DEF. / ATK."),
        sheet("Die (D/A)"),
        sheet(above="Results are Defender/Attacker"),
        sheet(below="Defender's Hits / Attacker's Hits"),
        sheet(below="Hits on defender/hits on attacker"),
        sheet("Def/Att", below="The defender's Hits come first."),
        "Def/Att;1;2\n1-2;0/3;1/4\n0;1/2;-\n2-1;2/-;10/0",
    ],
)
def test_a_table_that_says_defender_first_is_turned_round_and_the_owner_told(text):
    placing = place(Target.of(CRT), read_text(text))
    assert saved(placing) == EXCHANGED
    assert TOLD in placing.notes
    read, _ = check(text.encode(), GULF)
    assert (read["chart"], read["cells"][:2]) == (CRT.id, EXCHANGED)
    assert TOLD in read["warnings"]


@pytest.mark.parametrize(
    "text",
    [
        sheet(),
        sheet("Att/Def"),
        sheet(below="Attacker's Hits/Defender's Hits"),
        sheet(below="Shift one column left if the defender is in a city."),
        sheet(below="The first number is the attacker's and the second the defender's."),
        sheet("Att/Def", below="Apply Hits to the defender first."),
    ],
)
def test_any_other_table_is_read_as_written(text):
    placing = place(Target.of(CRT), read_text(text))
    assert (saved(placing), placing.notes) == (AS_WRITTEN, [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (sheet("Def/Att", below="Att/Def"), "Row 2 says Defender/Attacker, and row 5 says Attacker/Defender"),
        (sheet(below="The defender's Hits come first."), "Row 5 may mean that the defender's result comes first"),
        (sheet(above="Defender's Hits, then the attacker's"), "Row 1 may mean"),
        (sheet(below="The number left of the slash is the defender's"), "Row 5 may mean"),
    ],
)
def test_a_table_that_leaves_a_doubt_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        place(Target.of(CRT), read_text(text))
    with pytest.raises(Refusal, match=cause):
        check(text.encode(), GULF)


def test_a_note_too_long_to_read_is_not_passed_over():
    with pytest.raises(Refusal, match="Row 5 has a cell that is too long"):
        place(Target.of(CRT), read_text(sheet(below="Def/Att. " + "And so on. " * 200)))
