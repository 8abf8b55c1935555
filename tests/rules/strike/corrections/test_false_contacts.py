"""A false contact cannot be told from a real one until an attack has been spent on it."""

import random
from dataclasses import replace

import pytest

from referee.engine import migrations
from referee.engine.map import map_layers
from referee.engine.play.turns import Turn
from referee.rules import game_named
from referee.rules.red_strike.naval.activations import Activations
from referee.rules.strike.corrections import planting
from referee.rules.strike.counters.units import LastKnown, Marker, Unit, where
from tests.support.air import AirWar
from tests.support.bot import play_on
from tests.support.ghosts import picture
from tests.support.gulf import CRUISER, DESTROYER, MIGS, PIG, SOVIET_BASE, US_BASE, Gulf
from tests.support.play import Play, named

NAVY = """
    nato Frigate surface hex=2010 nation=US ss=6 as=5 aa=4 capacity=3 ma=30
    nato Orion mpa base=Home nation=US ss=6 as=5 capacity=2 ma=150
    wp Victor submarine model=Victor-III role=ssn nation=USSR hex=3535 ss=7 ecm=5 capacity=2 ma=30
    wp Kirov surface model=CGN nation=USSR hex=3636 as=8 ecm=4 capacity=5 ma=30
"""


class Bluffed:
    """Checks that the supposed owner and the table hear nothing of what happens within."""

    def __init__(self, play, owner):
        self.pictures = lambda: [picture(play.view(viewer)) for viewer in (owner, "table")]

    def __enter__(self):
        self.before = self.pictures()

    def __exit__(self, failure, *_):
        assert failure or self.pictures() == self.before


def plant(play, fools, type, hex, **fields):
    play.do("umpire", "plant-contact", fools=fools, type=type, name="Phantom 1", hex=hex, **fields)


def is_gone(play, victim):
    return not play.knows(victim, "Phantom 1") and not any(each.is_false for each in play.view().all(Marker))


def test_it_is_found_with_a_roll_and_reads_like_the_real_counter(monkeypatch):
    monkeypatch.setattr("referee.engine.play.table.derive_roll", lambda *_: 1)
    false, real = (AirWar(NAVY, mode="blind") for _ in range(2))
    real.set("Victor", name="Phantom 1")
    real.do("wp", "move-path", marker=real.marker("Phantom 1").id, path="3534", anyway=True)
    real.do("wp", "place", unit="Phantom 1", hex="2011")
    with Bluffed(false, "wp"):
        plant(false, "nato", "submarine", "2011")
    assert named(false.view("nato"), "Phantom 1") == named(real.view("nato"), "Phantom 1")
    assert named(false.view("nato"), "Phantom 1").model == "Victor-III"
    assert false.view("nato").log[-1].text == real.view("nato").log[-1].text
    markers = [replace(each.view("nato").theirs(Marker)[0], name="") for each in (false, real)]
    assert markers[0] == markers[1]


@pytest.mark.parametrize("seed", range(8))
def test_its_die_is_always_one_that_detects(seed):
    war = AirWar(NAVY, mode="blind", secret=bytes([seed]))
    plant(war, "nato", "submarine", "2011")
    needed, rolled = (int(war.last("nato").split(word)[1].split()[0].strip(".")) for word in ("needs ", "rolled "))
    assert rolled <= needed


def test_the_umpire_is_shown_the_real_cargo_that_it_would_copy():
    war = AirWar(NAVY, mode="blind")
    war.set("Kirov", cargo="Marines")
    fields = {field.name: field for field in planting.plant.form(war.view(), {"fools": "nato", "type": "surface"})}
    assert (fields["cargo"].default, fields["cargo"].more) == ("Marines", False)


def test_the_umpire_has_it_on_the_map_and_among_the_forces():
    war = AirWar(NAVY, mode="blind")
    plant(war, "nato", "submarine", "2011")
    card = war["Phantom 1"].card(war.view())
    assert (card.group, card.badges[0]) == ("Submarines", "false contact")
    assert [mark.hex for mark in map_layers.marks(war.view()) if mark.top == "false"] == ["2011"]


def test_it_detects_nothing_and_is_lost_and_found_again_like_a_real_one(monkeypatch):
    monkeypatch.setattr("referee.engine.play.table.derive_roll", lambda *_: 1)
    war = AirWar(NAVY, mode="blind")
    plant(war, "nato", "submarine", "2011")
    war.go_to("reaction-1")
    assert not war["Frigate"].detected
    war.do("umpire", "move-contact", path="2020")
    assert where(war.view("nato"), named(war.view("nato"), "Phantom 1")) == "2020"
    war.go_to("initiative-1", turn=2)
    assert [trace.hex for trace in war.view("nato").all(LastKnown)] == ["2020"]
    war.do("umpire", "move-contact", path="2011")
    assert named(war.view("nato"), "Phantom 1").kind == "unit"


def test_a_naval_attack_is_paid_for_and_finds_nothing():
    war = AirWar(NAVY, flying="nato", mode="blind")
    with Bluffed(war, "wp"):
        plant(war, "nato", "surface", "2010")
        war.do("nato", "naval-attack", target="Phantom 1", unit="Frigate", rating="as", dice=[])
    assert (war["Frigate"].fired, war["Frigate"].attacked_in, war.view().one(Activations, "nato").used) == (1, 1, 1)
    assert is_gone(war, "nato")


def test_a_strike_flies_there_and_drops_its_ordnance_on_nothing(monkeypatch):
    monkeypatch.setattr("referee.engine.play.table.derive_roll", lambda secret, die, *_: die.sides)
    war = AirWar(NAVY, flying="nato", mode="blind")
    with Bluffed(war, "wp"):
        plant(war, "nato", "surface", "1210")
        war.launch("Orion")
        war.do("nato", "strike", target="Phantom 1")
    assert (war.marker("Orion").hex, war["Orion"].task, war["Orion"].detected) == ("1210", "returning", False)
    assert is_gone(war, "nato")


def test_a_missile_is_used_up_on_it():
    play = Play("red-strike-convoy", mode="blind").go_to("initiative-1")
    with Bluffed(play, "nato"):
        plant(play, "wp", "surface", "2103")
        play.do("wp", "missile-strike", unit="Cruiser Group Granite", target="Phantom 1", dice=[])
    assert play["Cruiser Group Granite"].fired == 1
    assert is_gone(play, "wp")


@pytest.mark.parametrize("by", ["CAP", "orders", "hand", "guns"])
def test_a_false_raid_is_met_and_so_found_out(by, monkeypatch):
    monkeypatch.setattr("referee.engine.play.table.derive_roll", lambda secret, die, *_: die.sides)
    war = AirWar(flying="", mode="blind")
    if by == "CAP":
        war.do("nato", "place-cap", unit="Eagle", hex="1414")
    war.do("nato", "set-order", reaction="intercept", answer="yes" if by == "orders" else "no")
    war.go_to("initiative-1")
    sorties = war["Eagle"].sorties
    with Bluffed(war, "wp"):
        plant(war, "nato", "air", "1425", like="Fencer")
        assert war.knows("nato", "Phantom 1")
        if by == "hand":
            war.do("nato", "intercept", units=["Eagle"])
        else:
            war.do("umpire", "move-contact", path="1020 1019" if by == "guns" else "1416 1010")
    assert is_gone(war, "nato")
    assert war["Eagle"].sorties == sorties - (by in ("orders", "hand"))
    assert (war.marker("Eagle") and war.marker("Eagle").hex) == ("1414" if by == "CAP" else None)


def test_a_false_raid_lands_when_real_ones_do_and_silences_no_guns():
    war = AirWar(flying="nato", mode="blind")
    war.do("wp", "set-order", reaction="intercept", answer="no")
    plant(war, "nato", "air", "1021", like="Fencer")
    war.launch("Warthog", seen=True)
    war.do("nato", "strike", target="Drewitz")
    war.do("umpire", "move-contact", path="1030")
    war.go_to("reaction-1")
    assert is_gone(war, "nato") and "Phantom 1" not in war.log("wp")


def in_the_gulf(moving, *units):
    play = Gulf(US_BASE, SOVIET_BASE, *units, mode="blind").at("initiative-1")
    return play if play.view().one(Turn).initiative == moving else play.at("reaction-1")


def test_in_gulf_strike_a_ship_spends_a_fire_on_it():
    play = in_the_gulf("a", DESTROYER, CRUISER.replace("2030", "4040"))
    with Bluffed(play, "b"):
        plant(play, "a", "surface", "2031")
        play.do("a", "naval-attack", target="Phantom 1", rating="as", dice=[])
    assert play["Destroyer"].fired == 1
    assert is_gone(play, "a")


def test_in_gulf_strike_a_strike_is_spent_on_it():
    play = in_the_gulf("a", PIG, CRUISER.replace("2030", "4040"))
    with Bluffed(play, "b"):
        plant(play, "a", "surface", "2010")
        play.fly("a", "Pig")
        play.do("a", "strike", target="Phantom 1", dice=[])
    assert (play["Pig"].task, play["Pig"].detected) == ("done", False)
    assert is_gone(play, "a")


@pytest.mark.parametrize("answer", ["yes", "no"])
def test_in_gulf_strike_fighters_go_up_for_it_on_their_orders(answer):
    play = in_the_gulf("a", PIG, *MIGS, "b|Mainstay|ewda|nation=USSR hex=2022")
    play.do("b", "set-order", reaction="intercept", answer=answer)
    with Bluffed(play, "a"):
        plant(play, "b", "air", "2019")
    assert (play["MiG 1"].sorties, is_gone(play, "b")) == ((1, True) if answer == "yes" else (0, False))


@pytest.mark.parametrize("start", ["red-strike-convoy", "red-strike-practice", "gulf-strike-5-practice"])
def test_whatever_is_played_its_supposed_owner_never_hears_of_it(start):
    play, rng = Play(start, mode="blind").go_to("initiative-1"), random.Random(2)
    owner, victim = play.view().sides
    for n in range(10):
        hexes = [hex for unit in play.view().all(Unit, victim) if (hex := where(play.view(), unit))]
        kind = ("air", "surface", "submarine")[n % 3]
        play.do(
            "umpire", "plant-contact", fools=victim, type=kind, name=f"Zebra {n}", hex=rng.choice(hexes), anyway=True
        )
        labels = [marker.name for marker in play.view().all(Marker) if marker.is_false]
        list(play_on(play, rng, 15))
        assert not any(word in play.log(owner) + play.log("table") for word in ("Zebra", *labels))


def test_one_that_an_earlier_release_stored_becomes_a_unit_under_a_marker():
    halves = [
        {
            "id": "m",
            "kind": "false-contact",
            "name": "Naval X",
            "fools": "nato",
            "looks": {"hex": "0909", "seen": True},
        },
        {"id": "u", "kind": "false-contact", "name": "Boat", "fools": "nato", "marker": "m", "looks": {"ss": 5}},
    ]
    marker, unit = migrations.upgraded_position(game_named("red-strike"), 1, halves)
    assert (marker["kind"], marker["side"], marker["hex"], marker["is_false"]) == ("marker", "wp", "0909", True)
    assert (unit["kind"], unit["side"], unit["marker"], unit["ss"], unit["is_false"]) == ("unit", "wp", "m", 5, True)


def test_an_attack_that_waits_at_a_checkpoint_ends_quietly_if_the_contact_is_removed():
    war = AirWar(NAVY, flying="nato", mode="blind", checkpoints=True)
    plant(war, "nato", "surface", "2010")
    war.do("nato", "naval-attack", target="Phantom 1", unit="Frigate", rating="as")
    war.do("umpire", "lift-contact")
    for side in ("nato", "wp"):
        war.answer(side)
    assert "no longer applies" not in war.log() and not war.question("umpire")
