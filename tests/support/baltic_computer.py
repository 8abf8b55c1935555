"""An owner's Baltic scenario, far from the practice map, in which the computer has the WP."""

from referee.engine.running import offers
from referee.rules.baltic.counters.ships import LEVELS, RADAR
from tests.support.baltic import FLEET, FLIGHTS, GAME, order
from tests.support.computer import Computer, against_computer, troubles
from tests.support.play import on_map

SEA = "area: 5040-7060\nsea: 5040-7060\nclear: 6248-6252"
HOME = FLEET.replace("3414", "6050")
CONVOY = "wp,Hauler,MV,,,,8,medium,P3\nwp,Barge,MV,,,,8,medium,P3"
RAIDER = "nato,Alder,DDG,Oak,5250,5,14,medium,P1"


def defended(*more, fleet=HOME, map=SEA, seed=0, **options):
    """The game, and the computer in its seat."""
    play = against_computer(on_map(GAME, map), "wp", order(fleet, FLIGHTS, *more), seed=seed, **options)
    return play, Computer(play, "wp")


def think(play, computer):
    """It does all that it can, and is never in trouble. Gives what it sent, less Done."""
    before = len(computer.sent)
    while computer.move():
        pass
    assert not troubles(play) and "went ahead anyway" not in play.log()
    return [each for each in computer.sent[before:] if each.action != "next-phase"]


def found(*more, phase="movement", **options):
    """NATO has identified TF 1, whose radar is off."""
    play, computer = defended(*more, **options)
    play.go_to("detection").do("wp", "reveal", force="TF 1", level=LEVELS[RADAR])
    return play.go_to(phase), computer


def roll_for_it(play, computer, **answer):
    """NATO gives this answer to each such question. Gives those questions."""
    asked = []
    think(play, computer)
    while (questions := offers.questions(play.view("nato"))) and questions[0].fields[0].name in answer:
        asked.append(questions[0])
        play.answer("nato", **answer)
        think(play, computer)
    return asked


def sighted(*more, raider=RAIDER, **options):
    """The computer has identified NATO's TF 5, in 5250."""
    play, computer = defended(raider, *more, **options)
    play.go_to("detection").do("nato", "reveal", force="TF 5", level=LEVELS[RADAR])
    return play, computer
