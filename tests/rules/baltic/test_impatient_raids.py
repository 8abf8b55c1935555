"""Impatient players in the thick of it: every task force identified, radars on, and missiles in the air."""

import os
import random

import pytest

from referee.rules.baltic.counters.ships import RADAR, VISUAL, afloat
from tests.support.impatient import Impatient
from tests.support.play import Play

NEIGHBOURS = """
side,name,type,class,hex,limit,size,target_class,sam,aaa
nato,Fir,FF,Practice Ash,2013,10,medium,P1,Dart r3 x8,L + RM
wp,Shale,FF,Practice Ridge,3415,10,medium,P1,Pike r8 x16,L + RM
"""


@pytest.mark.parametrize("seed", range(int(os.environ.get("IMPATIENT_SEEDS", 1))))
@pytest.mark.parametrize(("dice", "level"), [("app", RADAR), ("real", VISUAL)])
def test_no_raid_skips_a_step_or_sticks(dice, level, seed):
    play = Play("baltic-practice", NEIGHBOURS, secret=b"%d" % seed).go_to("movement")
    for side, striker, altitude in (("nato", "Osprey", "low"), ("wp", "Berkut", "high")):
        play.do(side, "set-dice", use=dice)
        targets = [force for force in afloat(play.view(), play.view().enemy(side)) if not force.dummy]
        play.run(lambda t, targets=targets: [t.change(force, level=level, radar_on=True) for force in targets])
        for force in targets:
            shot = {"flight": striker, "force": force.name, "shots": 1, "range": 8, "altitude": altitude}
            play.do(side, "asm-launch", **shot, anyway=True)
    play.go_to("movement", turn=3)
    play.do("nato", "missile-run")
    players = Impatient(play, random.Random(seed))
    players.play_on(moves=25, questions=12)
    assert players.answered and players.tried
