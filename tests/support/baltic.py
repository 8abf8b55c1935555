"""A small Baltic Approaches game for tests. NATO's flights raid the WP's TF 1, whose ships differ in size."""

from functools import partial

from referee.engine.running import offers
from referee.rules.baltic.counters.ships import DETECTED, LEVELS, UNDETECTED, VISUAL, Ship, TaskForce
from tests.support.play import Play, quick_roll

GAME = "baltic-approaches"
HEADER = "side,name,type,class,hex,force,limit,size,target_class,ew,ewr,sam,aaa,helo,ssm,ssm_stock,claims"
HEADER += ",aircraft,task,asm,asms\n"
FLEET = """
wp,Granite,CG,Summit,3414,1,18,large,P1,2,24/12/10,Pike r8 x3 + Perch,H + RH + CD4,yes,3M44,8
wp,Basalt,FF,Ridge,3414,1,10,medium,P1,0,20/10/6,Pike r8 x16,L,,P-15M,4
wp,Flint,FFL,Scree,3414,1,7,small,P1,0,12/6/6,Perch,RM
"""
FLIGHTS = """
nato,Petrel,mpa,Practice patrol,,,,,,,,,,,,,,1
nato,Osprey,air,Practice striker,,,,,,,,,,,,,,2,naval-strike,Harpoon,6
nato,Kestrel,air,Practice bomber,,,,,,,,,,,,,,2,naval-strike
nato,Shrike,air,Practice striker,,,,,,,,,,,,,,2,sead
"""
MISSILES = "NATO missiles 1"
NEIGHBOUR = "wp,Gneiss,FF,,3616,2,9,medium,P1"
ESCORT = "nato,Alder,DDG,Oak,2014,5,14,medium,P1\nwp,Albatros,mpa,Practice patrol"
STRAY = "wp,Stray,FF,Ridge,,,10,medium,P1"
LONE = "nato,Merlin,air,Practice bomber,,,,,,,,,,,,,,1,naval-strike"
SURE = {"drm": 20}
"""A modifier with which no search fails."""


def order(*parts):
    return HEADER + "\n".join(line.strip() for part in parts for line in part.strip().splitlines())


def raid(*more, level=UNDETECTED, phase="movement", fleet=FLEET, **options):
    play = Play(GAME, order(fleet, FLIGHTS, *more), **{"ssms": "neither", **options})
    play.go_to("detection")
    if level >= DETECTED:
        play.do("wp", "reveal", force="TF 1", level=LEVELS[level])
    return play.go_to(phase)


def harpoons(play, shots=1):
    """Launches at TF 1, and plays on to the next Movement Phase."""
    play.do("nato", "asm-launch", flight="Osprey", force="TF 1", shots=shots, range=4)
    return play.go_to("admin").go_to("movement")


def two(*totals):
    """Pairs of dice with these sums."""
    return [die for total in totals for die in (total // 2, total - total // 2)]


resolve = partial(quick_roll, game=GAME)


def throw(play, side, *faces):
    """Types real dice into the open question, and gives what its first field asked for."""
    fields = play.question(side).fields
    play.answer(side, **{field.name: face for field, face in zip(fields, faces, strict=True)})
    return fields[0].label


def ssm_game():
    play = raid(ESCORT, ssms="wp")
    play.do("nato", "reveal", force="TF 5", level="radar identified")
    return play


def seen_by(play, viewer):
    view = play.view(viewer)
    return [entry.text for entry in view.log], [force.card(view) for force in view.all(TaskForce)]


KILL, MISS = two(20, 20), two(2)


def bomb_run(*more, flight="Kestrel", fleet=FLEET, **run):
    play = raid(*more, level=VISUAL, fleet=fleet)
    play.do("nato", "bomb-run", flight=flight, force="TF 1", **run)
    return play


def classes_seen(play):
    return sorted(ship.class_name for ship in play.view("nato").all(Ship))


def offered_now(play, side):
    return {each.id for each in offers.usable(play.view(side), now=True)}


def default_choice(play, side, action, field, **chosen):
    """The first line of the choice that a form starts with."""
    found = play.fields(side, action, **chosen)[field]
    return dict(found.choices)[found.default].partition("\n")[0]
