"""Data cards of our own invention, in the words and shapes of Baltic Approaches' printed ones."""

from referee.engine.catalogue import CATALOGUE
from referee.importers.charts.cards import in_own_headings
from referee.importers.charts.entering import Target, place
from referee.importers.forces.mapping import ImportTarget
from referee.importers.forces.order_of_battle import read_whole
from referee.importers.spreadsheets.sheets import read_sheets, read_text
from referee.rules import game_named
from tests.support.baltic import GAME
from tests.support.play import Play

SHIPS = """Class,Nation,Dmg,Size,Tgt,EW,EWR,SAM,Shots,LOAL,Acq,Atk,Min,Long,D,L,M,H,V,AAA1,AAA2,SSM,Ammo,Helo,Notes
Tundra (CG),USSR,19,L,A,B,Big Ear 2 [21/11/7],SA-X-9c,5,L,11,9,2,8-9,NA,+2,0,-2,NA,Radar AAA (M),Close Defense {5},P-120,3,Helo,"B, E"
Taiga (DDG),POL,11,M,B,C,Tall Hat [13/7/7],SA-X-2 (7),,-,5,4,0,4,+1,0,NA,NA,NA,Med AAA,Light AAA,,,,
Steppe (ML),"USSR, GDR",8,S,B,,,,,,,,,,,,,,,Heavy AAA,,Minelaying,,,
Heath (FF),UK,9,M,B,A,,,,,,,,,,,,,,Radar AAA (H),Close Defense (3),Exocet,2,,
"""  # noqa: E501
SSMS = """Type,Rng,Min,Spd,Alt,Dmg Mod,EW,Sight,Size,Attack Profile
P-120 (Siren),17,3,7,Med,+3,A,+1,L,Dive at Low
Exocet,9,1,9,Deck,+1,C,+3,S,Level at Deck
"""
RADARS = """Aircraft,Radar,Col,Detect,Arcs
X-1A/C,Keen Eye,B,"LD [25], 13+: -3",F/FB
X-1A,Dim Eye,C,LD [9],F
Yak-9/Yak-9M,Owl,D,"LD [31], 11-19: -1, 20+: -4",All
Be-7K Gull,Fish Bowl,C,"[14], 7+: +1",All
"""
EW = """Missile EW / Ship EW,None,A,B,C
A,+1,0,-2,-5
B,+2,+1,0,-2
C,+4,+3,+2,0
"""


TITLE = game_named(GAME)


FORCES = """side,name,type,class,hex,force,aircraft
wp,Granite,,Tundra,3414,1
wp,Basalt,,Taiga (DDG),3414,1
nato,Alder,,Heath,3410,2
nato,Kestrel,air,X-1C,,,2
"""


def classes(text):
    units = read_whole(ImportTarget.catalogue(TITLE), read_sheets(text.encode())).units
    return {unit["model"]: {k: v for k, v in unit.items() if v is not False and v not in (None, "")} for unit in units}


def entered(chart, text):
    declared = TITLE.charts[chart]
    placing = place(Target.of(declared), in_own_headings(TITLE, declared, read_text(text)))
    assert (placing.wrong_headings, placing.wrong_cells) == ([], [])
    return {(chart, *cell): value for cell, value in placing.values.items()}


def box():
    ships = {(CATALOGUE, name, k): v for name, line in classes(SHIPS).items() for k, v in line.items()}
    charts = entered("ssm", SSMS) | entered("surface-radar", RADARS) | entered("ew-attack", EW)
    return ships | charts


def game_with_cards(**options):
    play = Play(GAME, box=box(), **options)
    units = read_whole(ImportTarget.forces(TITLE, box=box()), read_sheets(FORCES.encode())).units
    play.run(lambda t: TITLE.add_units(t, units))
    play.go_to("detection")
    for side, force in (("wp", "TF 1"), ("nato", "TF 2")):
        play.do(side, "reveal", force=force, level="radar identified")
    return play
