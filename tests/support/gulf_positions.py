"""Gulf Strike positions that the tests of several rules start from."""

from referee.engine.play.turns import Turn
from referee.rules.gulf_strike.ground.ambush import Detachment
from referee.rules.gulf_strike.scenarios import politics
from tests.support.gulf import EAGLE, MIGS, PIG, SOVIET_BASE, US_BASE, Gulf, always

RANGERS = "b|Rangers|ground|role=special-forces nation=US strength=1 ma=4"


def intercepted(*flight, **fields):
    play = Gulf(US_BASE, EAGLE, PIG, SOVIET_BASE, *MIGS, "b|Moss|ewda|nation=USSR hex=2021").at("initiative-1")
    marker = play.fly("a", *flight, to="2016", **fields)
    play.spot(*flight, *fields.get("escort", ()))
    return play, marker


def battle(*units, result=(0, 0), box=None, attackers=("Tanks",), target="Rifles", **fields):
    play = Gulf(*units, box=box or always(*result), start_supply=400).at("initiative-1")
    play.do("a", "declare-combat", target=target, units=attackers, **fields)
    return play.at("assault-1")


def real_dice(play, *sides):
    for side in sides:
        play.do(side, "set-dice", use="real")
    return play


def border(country):
    return {("map", "", ""): f"area: 1240-1250\nclear: 1240-1250\nsector {country}: 1243-1245"}


def befall(play, event):
    play.run(lambda t: t.then_as("a", politics.institute, event=event))
    return play


def event(effect, country, amount=0):
    cells = {"brings in": "nobody", "effect": effect, "country": country, "amount": amount}
    return {("political-events", "1", column): value for column, value in cells.items()}


def in_turn(play, number):
    play.run(lambda t: t.change(t.one(Turn), number=number))
    return play


def lying_in_wait(*units, **deployment):
    play = Gulf(RANGERS, *units)
    play.do("b", "detach", unit="Rangers")
    play.do("b", "deploy-detachment", **deployment)
    return play.at("initiative-1")


def ready(play):
    return sum(each.is_free(play.view()) for each in play.view().all(Detachment))


def painted(*lines, area="1910-2220"):
    return {("map", "", ""): "\n".join((f"area: {area}", *lines))}
