"""Every action in every segment, for both sides. The expectations are from the book's Sequence of Play."""

import pytest

from referee.rules.gulf_strike.counters import clock
from referee.rules.gulf_strike.counters.clock import War
from tests.support.gulf import Gulf
from tests.support.play import Play
from tests.support.sequence import by_action, own_actions, slots, when_allowed, when_taken

INITIATIVE = ["initiative-1", "initiative-2", "initiative-3"]
REACTION = ["reaction-1", "reaction-2", "reaction-3"]
INITIATIVE_SUPPORT = [f"initiative-support-{n}" for n in (1, 2, 3)]
REACTION_SUPPORT = [f"reaction-support-{n}" for n in (1, 2, 3)]
ASSAULTS = ["assault-1", "assault-2", "assault-3"]
PHASES = ["assignment", *INITIATIVE, *REACTION, *INITIATIVE_SUPPORT, *REACTION_SUPPORT, *ASSAULTS, "end"]

ALWAYS = slots("IR", *PHASES)
ASSIGNMENT = slots("IR", "assignment")
END = slots("IR", "end")
MOVEMENT = slots("IR", *INITIATIVE, *REACTION)
OWN_SEGMENT = slots("I", *INITIATIVE) | slots("R", *REACTION)
SUPPORT = slots("IR", *INITIATIVE_SUPPORT, *REACTION_SUPPORT)
OWN_SUPPORT = slots("I", *INITIATIVE_SUPPORT) | slots("R", *REACTION_SUPPORT)
ASSAULT = slots("IR", *ASSAULTS)
ATTACKER = slots("I", "initiative-1", "initiative-2") | slots("R", "reaction-3")

EXPECTED = by_action(
    {
        # The Strategic Stage passes by itself, so its reinforcements come with the Unit Assignment Stage.
        "reinforce land-7th-mab apportion-supply assign-air-modes assign-reserves place-ewda": ASSIGNMENT,
        "break-down recombine detach reform-special-forces": ASSIGNMENT,
        "deploy-detachment recall-detachment": ALWAYS,  # [Special Forces]
        "move-ground declare-path withdraw mines interdict drive-off-ewda checkpoint": OWN_SEGMENT,
        "declare-combat declare-board-combat": ATTACKER,
        "naval-attack enter-minefield": MOVEMENT,  # In the enemy's segment, to intercept
        "launch fly-strike strike bomb-board land enter-ussr": OWN_SEGMENT | OWN_SUPPORT,
        "move-path move-marker": MOVEMENT | OWN_SUPPORT,
        # A mission that is still aloft flies home in the Assault Segment, and may be met.
        "intercept anti-air detect": MOVEMENT | SUPPORT | ASSAULT,
        "ground-attack light-combat": slots("I", "assault-1", "assault-2") | slots("R", "assault-3"),
        "raid": ASSAULT,
        "load unload": OWN_SEGMENT | END,  # Trucks and amphibious ships in the one, ships In Port in the other
        "build-depot dismantle-depot repair build-bridge destroy-bridge assign-naval-modes reload": END,
        # Records of the board, orders, and what the scenarios' politics do.
        "enter-named": ALWAYS,
        "add-unit adjust-supply activate-nation set-control set-source set-supply transfer-supply": ALWAYS,
        "correct-control reveal show-ground-units set-order set-ground-order set-search declare-ready": ALWAYS,
    }
)


def _with_a_combat(play):
    """Or the Combat Phase would be nobody's."""
    play.run(lambda t: t.change(t.one(War), combats_in=clock.moment(t)))


@pytest.fixture(scope="module", params=["table", "blind"])
def allowed(request):
    return when_allowed(Play("gulf-strike-practice", mode=request.param).go_to("assignment", 2), PHASES, _with_a_combat)


def test_no_action_is_left_out():
    assert EXPECTED.keys() == own_actions(Play("gulf-strike").state.game)


def test_each_action_is_allowed_in_its_segments_and_no_other(allowed):
    assert {id: when ^ EXPECTED[id] for id, when in allowed.items() if when != EXPECTED[id]} == {}


def _facing(mode):
    """Each side has an armor unit beside the other's, and one with room to move."""
    armor = "ground|role=armor size=brigade strength=9 reduced=4 ma=8"
    places = {"a": ("USSR", "2014", "2005"), "b": ("Iran", "2015", "2025")}
    play = Gulf(
        *(f"{side}|{side}|{armor} nation={nation} hex={front}" for side, (nation, front, _) in places.items()),
        *(f"{side}|{side}-rear|{armor} nation={nation} hex={rear}" for side, (nation, _, rear) in places.items()),
    ).at("initiative-1")
    for name in ("a", "b", "a-rear", "b-rear"):
        play.set(name, mode=mode)
    return play


@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        ("frontline", slots("I", "initiative-1") | slots("R", "reaction-3")),
        ("reserve", slots("I", "initiative-2") | slots("R", "reaction-3")),
    ],
)
def test_with_no_combat_to_join_a_ground_unit_moves_in_one_segment_by_its_mode(mode, expected):
    def move(play, side):
        play.do(side, "move-ground", units=[f"{side}-rear"], path={"a": "2006", "b": "2024"}[side])

    assert when_taken(_facing(mode), PHASES, move) == expected


@pytest.mark.parametrize(("mode", "first"), [("frontline", "initiative-1"), ("reserve", "initiative-2")])
def test_a_ground_unit_that_has_not_pursued_declares_combat_in_one_segment_by_its_mode(mode, first):
    def declare(play, side):
        play.do(side, "declare-combat", target=play.view().enemy(side), units=[side], terrain="clear")

    assert when_taken(_facing(mode), PHASES, declare) == slots("I", first) | slots("R", "reaction-3")


@pytest.mark.parametrize(("mode", "expected"), [("offensive", OWN_SEGMENT | OWN_SUPPORT), ("interception", set())])
def test_only_offensive_aircraft_fly_missions(mode, expected):
    bases = ("a|a-base|base|nation=US hex=2010", "b|b-base|base|nation=USSR hex=2020")
    air = (f"{s}|{s}|air|nation={n} aa=5 b=5 capacity=3 ma=9 base={s}-base" for s, n in (("a", "US"), ("b", "USSR")))
    play = Gulf(*bases, *air).at("initiative-1")
    for side in "ab":
        play.set(side, mode=mode)

    def launch(play, side):
        play.do(side, "launch", mission="strike", units=[side])

    assert when_taken(play, PHASES, launch, _with_a_combat) == expected
