"""Every action in every phase, for both sides. The expectations are from the phases that the book names."""

from referee.rules.baltic.counters.ships import RADAR
from tests.support.baltic import ESCORT, GAME, raid
from tests.support.play import Play
from tests.support.sequence import by_action, own_actions, slots, when_allowed

PHASES = ["planning", "radar", "detection", "movement", "first-ssms", "second-ssms", "acquisition", "admin", "recovery"]

ALWAYS = slots("IR", *PHASES)
PLANNING = slots("IR", "planning")
DETECTION = slots("IR", "detection")
MOVEMENT = slots("IR", "movement")
ACQUISITION = slots("IR", "acquisition")
ADMIN = slots("IR", "admin")
RECOVERY = slots("IR", "recovery")

EXPECTED = by_action(
    {
        "roll-weather form-task-force add-dummy add-ship": PLANNING,  # [22.21, 31.2]
        "tf-radar": slots("IR", "radar") | ADMIN | MOVEMENT,  # In the last, only to ready AAA [31.9, 35.3, 35.52]
        "detect search watch": DETECTION,  # [35.4, 35.72]
        "bomb-run asm-launch arm-attack asm-flight missile-run engage-missiles recon-run": MOVEMENT,
        "fire-aaa naval-sam radar-shutdown": MOVEMENT,  # [35.3]
        "ssm-launch": slots("I", "first-ssms") | slots("R", "second-ssms"),  # [35.92]
        "sam-acquire": ACQUISITION,  # [35.3]
        "crew-down": ADMIN | RECOVERY,  # [26.21]
        "recover-flight": MOVEMENT | RECOVERY,  # As it leaves the map, or at the end [20.3]
        "flight-visual-id dummy-claim": ALWAYS,  # [10.4, 35.72]
        # Records of the board, and what Red Storm's own rules decide.
        "add-flight update-flight remove-dummy sam-release spot-jam settle-crew score end-scenario": ALWAYS,
    }
)


def test_no_action_is_left_out():
    assert EXPECTED.keys() == own_actions(Play(GAME).state.game)


def test_each_action_is_allowed_in_its_phases_and_no_other():
    play = raid(ESCORT, level=RADAR, ssms="both")
    play.do("nato", "reveal", force="TF 5", level="radar identified")
    allowed = when_allowed(play, PHASES)
    assert {id: when ^ EXPECTED[id] for id, when in allowed.items() if when != EXPECTED[id]} == {}
