"""A blind game's labels are told with the units that the reader knows to be under them, and no others."""

import re

import pytest

from referee.importers.scenarios import shipped
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.units import Marker
from tests.support.air import AirWar
from tests.support.computer import Computer, Passer, against_computer, play_out
from tests.support.gulf import MIGS, PIG, SOVIET_BASE, US_BASE, Gulf
from tests.support.play import Play


def raid(*detected):
    war = AirWar(flying="wp", mode="blind")
    war.launch("Fencer", "Fitter")
    flight = war.view().get(Marker, war["Fencer"].marker)
    for name in detected:
        war.set(name, detected=True)
    war.run(lambda t: markers.tell_of(t, t.sides, flight, lambda name: f"{name} is fired at."))
    return war, flight


def test_the_enemy_is_told_only_of_the_units_that_it_has_detected():
    war, flight = raid("Fencer")
    assert war.last("nato") == f"{flight.name} (Fencer) is fired at."
    war, flight = raid()
    assert war.last("nato") == f"{flight.name} is fired at."


def test_the_owner_cannot_tell_which_are_detected():
    lines = {raid(*seen)[0].view("wp").log[-1].lines for seen in ((), ("Fencer",), ("Fencer", "Fitter"))}
    [[line]] = lines
    assert line.text.endswith("(Fencer, Fitter) is fired at.")


def test_a_real_flight_lands_in_the_words_that_a_false_one_does():
    real = Gulf(US_BASE, SOVIET_BASE, PIG, *MIGS, mode="blind").at("initiative-1")
    real.fly("a", "Pig", anyway=True)
    real.run(lambda t: markers.reveal(t, [real["Pig"]], ""))
    real.do("a", "land", anyway=True)
    assert re.search(r"Contact Air \w+ \(Pig\) has landed: lift it\.", real.log("b"))


@pytest.mark.parametrize(
    ("start", "words"), [("red-strike-practice", "fires at"), ("gulf-strike-practice", "Anti-air fire at")]
)
def test_guns_fire_at_a_flight_that_is_named(start, words):
    scenario = shipped()[start]
    blue, red = sorted(Play(scenario).view().sides, key=Play(scenario).view().colour)
    game = against_computer(scenario, red, mode="blind")
    fired_at = re.compile(rf"{words} Air \w+( \()?")
    play_out(game, Computer(game, red), Passer(game, blue), until=lambda: fired_at.search(game.log(blue)))
    assert fired_at.search(game.log(blue))[1]
