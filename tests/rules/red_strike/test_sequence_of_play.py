"""Every action in every segment, for both sides. The expectations are from the book's sequence of play [5-9, 19]."""

import pytest

from tests.support.fleets import allow, position
from tests.support.play import Play
from tests.support.sequence import by_action, own_actions, slots, when_allowed, when_taken

SEGMENTS = [f"{who}-{n}" for n in (1, 2, 3) for who in ("initiative", "reaction")]
COMBATS = ["combat-1", "combat-2", "combat-3"]
PHASES = ["assignment", "supply", *SEGMENTS, *COMBATS, "end"]

ALWAYS = slots("IR", *PHASES)
ASSIGNMENT = slots("IR", "assignment")
SUPPLY = slots("IR", "supply")
END = slots("IR", "end")
MOVEMENT = slots("IR", *SEGMENTS)
OWN_SEGMENT = slots("I", "initiative-1", "initiative-2", "initiative-3")
OWN_SEGMENT |= slots("R", "reaction-1", "reaction-2", "reaction-3")
ENEMY_SEGMENT = MOVEMENT - OWN_SEGMENT
COMBAT = slots("IR", *COMBATS)
ATTACKER = slots("I", "combat-1", "combat-2") | slots("R", "combat-3")
ACTION_STAGES = MOVEMENT | COMBAT

EXPECTED = by_action(
    {
        # Reinforcements and cards come as the turn begins [6.3, 30.23], and modes, CAP and EWDA then [7.1, 30.17].
        "bring-on play-card assign-air-modes assign-naval-modes assign-reserves": ASSIGNMENT,
        "place-cap repeat-cap place-ewda place-jammer": ASSIGNMENT,
        "place-wallmeister bad-weather": ASSIGNMENT | SUPPLY,  # [7.2, 30.10]
        "set-supply set-income reload": SUPPLY,  # [8.1, 8.6, 17.3.1.2]
        # [9.1.1.1, 11.4, 16.4.3.2, 16.4.3.16, 17.5, 17.7, 28]
        "move-ground march repulse theatre-transport airlift drop sealift land-troops ferry fly-search": OWN_SEGMENT,
        "recon recon-hex sf-raid sf-recon seize-base shore-bombardment shell-feba mines strike-feba": OWN_SEGMENT,
        "intercept-ship naval-intercept break-off": ENEMY_SEGMENT,  # [16.4.3.7, 17.4]
        "sail naval-attack cross-sonobuoys": MOVEMENT,  # In the enemy's segment, to intercept [11.3]
        "missile-strike": ACTION_STAGES,  # Also at a moving ship [15.1.6], and from aircraft on CAS [16.4.3.12]
        "launch fly-strike air-attack": OWN_SEGMENT | COMBAT,  # CAS, by both sides [9.1.2]
        "ground-attack light-combat": ATTACKER,  # [15.5.1.1]
        # Interceptors fly in the enemy's segment, and CAP in either [9.1.1.1].
        "intercept strike anti-air land move-path move-marker": ACTION_STAGES,
        "nuclear-artillery": ACTION_STAGES,  # [18.2.2]
        "nuclear-attack": ACTION_STAGES | ASSIGNMENT,  # A strategic one comes as the turn begins [18.2.1]
        "record-battle": COMBAT,
        "checkpoint": OWN_SEGMENT,
        "repair repair-hq repair-line clear-interdiction reload-lrmu hide-ssbn": END,  # [19]
        "rebuild-hq": END | ASSIGNMENT,  # Bought in the one, placed in the other [15.1.3]
        "detect request-release": ALWAYS,  # [24.2, 18.2]
        # Records of the board, orders, and what cards and scenarios do.
        "add-unit adjust-supply adjust-victory move-opinion reschedule record-feba-hits": ALWAYS,
        "overrun take-objective retake-objective destroy-sonobuoys reveal show-ground-units form-stack": ALWAYS,
        "enter-ranges set-order set-ground-order set-search declare-ready deploy-eab": ALWAYS,
    }
)


@pytest.fixture(scope="module", params=["table", "blind"])
def allowed(request):
    return when_allowed(Play("red-strike-practice", mode=request.param).go_to("supply"), PHASES)


def test_no_action_is_left_out():
    assert EXPECTED.keys() == own_actions(Play("red-strike").state.game)


def test_each_action_is_allowed_in_its_segments_and_no_other(allowed):
    assert {id: when ^ EXPECTED[id] for id, when in allowed.items() if when != EXPECTED[id]} == {}


def _facing(mode):
    """Each side has an armor unit beside the other's, with room to move behind it."""
    play = position(
        "nato nato ground 1010 role=armor strength=9 ma=6",
        "wp wp ground 1110 role=armor strength=9 ma=6",
        "nato nato-rear ground 0510 role=armor strength=9 ma=6",
        "wp wp-rear ground 1510 role=armor strength=9 ma=6",
    )
    for name in ("nato", "wp", "nato-rear", "wp-rear"):
        play.set(name, mode=mode)
    return play


@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        ("frontline", slots("I", "initiative-1") | slots("R", "reaction-3")),
        ("reserve", OWN_SEGMENT - slots("I", "initiative-1")),
    ],
)
def test_a_ground_units_mode_says_when_it_moves(mode, expected):
    """[15.2.1, 15.2.2]"""

    def move(play, side):
        play.do(side, "move-ground", units=[f"{side}-rear"], hex={"nato": "0511", "wp": "1511"}[side])

    assert when_taken(_facing(mode), PHASES, move) == expected


@pytest.mark.parametrize(
    ("mode", "expected"), [("frontline", ATTACKER), ("reserve", ATTACKER - slots("I", "combat-1"))]
)
def test_only_frontline_units_attack_in_the_first_combat_phase(mode, expected):
    """[15.5.1.1]"""

    def attack(play, side):
        play.do(side, "ground-attack", target=play.view().enemy(side), attackers=[side])

    assert when_taken(_facing(mode), PHASES, attack) == expected


@pytest.mark.parametrize(("mode", "expected"), [("offensive", OWN_SEGMENT), ("interception", set())])
def test_only_offensive_aircraft_fly_missions_and_with_no_combat_none_flies_in_a_combat_phase(mode, expected):
    """[9.1.1.1, 16.3, 16.4.3.12]"""
    bases = ("nato nato-base base 1010 capacity=3", "wp wp-base base 1030 capacity=3")
    play = position(*bases, *(f"{s} {s} air role=multirole aa=5 b=5 capacity=3 base={s}-base" for s in ("nato", "wp")))
    for side in ("nato", "wp"):
        play.set(side, mode=mode)
    assert when_taken(play, PHASES, lambda play, side: play.do(side, "launch", strike=[side])) == expected


@pytest.mark.parametrize(("mode", "expected"), [("at-sea", OWN_SEGMENT), ("in-port", set())])
def test_only_ships_at_sea_move_and_with_nothing_to_intercept_only_in_their_own_segment(mode, expected):
    """[9.1.1.1, 11.3]"""
    play = position("nato nato surface 1010 role=sag as=6 ma=20", "wp wp surface 1040 role=sag as=6 ma=20")
    for side in ("nato", "wp"):
        play.set(side, mode=mode)

    def sail(play, side):
        play.do(side, "sail", marker=play[side].marker, hex={"nato": "1011", "wp": "1039"}[side])

    assert when_taken(play, PHASES, sail, lambda play: allow(play, 5)) == expected
