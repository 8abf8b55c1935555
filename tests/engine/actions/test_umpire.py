import json
import random
from contextlib import suppress

import pytest

from referee.engine.actions import debrief, replay, umpire
from referee.engine.errors import Refusal
from referee.engine.running import offers
from referee.engine.running.match import Submission
from referee.engine.state.facts import Record
from referee.importers.scenarios import shipped
from referee.web.seat.api import view_data
from tests.support.bot import play_on
from tests.support.play import Play


def story(play):
    return replay.story(play.state.game, {}, [Record.from_stored(json.loads(each)) for each in play.records]).frames


def test_a_private_message_and_a_secret_roll_wake_nobody_else(toy):
    play = Play(*toy)
    play.run(umpire.take_seat)
    seqs = [play.view(viewer).seq for viewer in ("red", "table")]
    play.do("umpire", "message", to="blue", message="You hear a twig snap.")
    play.do("blue", "message", to="umpire", message="Where?")
    play.do("umpire", "secret-roll", die="6", dice=[4])
    assert "twig" in play.log("blue")
    assert "1d6: 4" in play.last()
    assert "1d6" not in play.log("blue")
    assert [play.view(viewer).seq for viewer in ("red", "table")] == seqs


def test_the_umpire_answers_for_an_absent_player_and_nobody_else_can(toy):
    play = Play(*toy)
    play.do("blue", "duel")
    answer = play.question("red").id, {"hand": "rock"}
    for viewer in ("blue", "table"):
        with pytest.raises(Refusal, match="not open to you"):
            play.match.submit(Submission(viewer, *answer), Record("", viewer))
    play.match.submit(Submission("umpire", *answer), record := Record("", "umpire"))
    play.state.close(record)
    assert play.last("red") == "The umpire answered for you: Choose (Hand: Rock)"


def test_a_correction_reaches_only_those_who_can_see_it(toy):
    play = Play(*toy)
    play.do("umpire", "correct-anything", kind="scout", thing="Fox", **{"set:hits": 3})
    assert play["Fox"].hits == 3
    assert play.last("red") == "The umpire corrects Fox: hits 3."
    assert "Fox" not in play.log("blue")
    with pytest.raises(Refusal, match="not open to you"):
        play.do("blue", "correct-anything", kind="scout")


def test_the_debrief_needs_consent_and_ends_where_the_fog_lifted(toy):
    play = Play(*toy)
    play.do("red", "sneak", unit="Fox", hex="0201")
    play.do("blue", "propose-debrief")
    play.answer("red", agree="no")
    assert not debrief.is_open(play.view("blue"))
    assert story(play) == []
    play.do("blue", "propose-debrief")
    play.answer("red", agree="yes")
    play.do("red", "sneak", unit="Fox", hex="0909")

    frames = story(play)
    assert frames[-1].lines[0].text.startswith("The fog lifts")
    assert "0909" not in repr(frames)
    assert sorted(frames[1].pieces) == ["red", "umpire"]
    assert frames[1].near_misses[0].text.startswith("Fox passed unseen at 0201")


@pytest.mark.parametrize("start", {s.game: s.id for s in shipped().values() if s.practice}.values())
def test_no_number_that_the_umpire_can_set_breaks_what_a_side_is_shown(start):
    play = Play(start)
    list(play_on(play, random.Random(1), 150))
    for kind, _ in play.fields("umpire", "correct-anything")["kind"].choices:
        thing = play.view().all(play.state.game.kinds[kind])[0]
        form = play.fields("umpire", "correct-anything", kind=kind, thing=thing.id)
        for end in ("low", "high"):
            values = {name: getattr(field, end) for name, field in form.items() if field.type == "number"}
            with suppress(Refusal):
                play.do("umpire", "correct-anything", kind=kind, thing=thing.id, **values)
            view = play.view(thing.side or play.view().sides[0])
            assert offers.offers(view) and view_data(view)["units"]
            assert all(each.card(view) for each in view.things.by_id.values())
            for display in (each for each in view.game.displays.values() if each.when(view)):
                display.build(view)
