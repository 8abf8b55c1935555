"""What the debrief marks as a correction, and where it shows a result."""

import json

from referee.engine.actions import replay
from referee.engine.state.facts import Record
from tests.support.ground import engage, front, settle


def frames_of(play):
    play.do("umpire", "propose-debrief")
    return replay.story(play.state.game, {}, [Record.from_stored(json.loads(each)) for each in play.records]).frames


def test_a_pass_is_no_correction():
    play = front(phase="initiative-1")
    play.do("wp", "pass")
    assert not any(frame.is_correction for frame in frames_of(play))


def test_an_override_is_marked_once_by_its_own_line_and_not_the_play_that_follows():
    play = settle(engage(front(phase="initiative-1"), anyway=True))
    [marked] = [frame for frame in frames_of(play) if frame.is_correction]
    assert marked.overrides[0].startswith("WP went ahead anyway: ")


def test_a_result_is_shown_in_its_own_hex():
    frames = frames_of(settle(engage(front(attacker="1"))))
    shown = [each.places[n] for each in frames for n, line in enumerate(each.lines) if line.result and line.result.hex]
    assert set(shown) == {"1010"}
