"""A small Red Strike air war along one line of hexes, so that a range is the difference of two hex numbers."""

from referee.engine.play.turns import Turn
from referee.rules.red_strike.battlefield.battles import Battle
from referee.rules.red_strike.battlefield.hits import take_hits
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.units import Marker, under
from referee.rules.strike.ledger import pool_of
from tests.support.play import Play

FORCES = """
    nato Home base hex=1010 nation=US aa=3 capacity=6
    nato Spare base hex=1006 nation=UK aa=2 capacity=4
    nato Eagle air model=F-15 role=fighter nation=US base=Home aa=8 ecm=5 capacity=3
    nato Hornet air model=F-18 role=fighter nation=US base=Home aa=7 ecm=4 capacity=3
    nato Phantom air model=F-4 role=fighter nation=US base=Home aa=5 ecm=3 capacity=3 mode=offensive
    nato Falcon air model=F-16 role=multirole nation=US base=Home aa=5 b=5 ecm=4 capacity=3
    nato Warthog air model=A-10 role=strike nation=US base=Home b=7 ecm=2 capacity=3
    nato Jaguar air model=Jaguar role=strike nation=UK base=Spare b=6 ecm=3 capacity=3
    nato HQ ground role=hq hex=1018 nation=US aa=3 strength=1
    nato Tanks ground role=armor hex=1020 nation=UK aa=2 strength=8 reduced=5
    wp Drewitz base hex=1030 nation=USSR aa=3 capacity=5
    wp Fishbed air model=MiG-21 role=fighter base=Drewitz aa=4 ecm=2 capacity=3
    wp Flogger air model=MiG-23 role=fighter base=Drewitz aa=5 ecm=3 capacity=2
    wp Fulcrum air model=MiG-29 role=fighter base=Drewitz aa=7 ecm=4 capacity=3 mode=offensive
    wp Fencer air model=Su-24 role=strike base=Drewitz b=7 as=5 ecm=6 capacity=3
    wp Fitter air model=Su-22 role=strike base=Drewitz b=5 ecm=2 capacity=3
    wp Guards ground role=armor hex=1021 nation=USSR strength=12 reduced=8
"""
B52S = """
    nato USA base role=holding-box
    nato 379th air model=B-52 role=bomber base=USA b=9 ecm=7 ma=500 capacity=3
    nato 416th air model=B-52 role=bomber base=USA b=9 ecm=7 ma=500 capacity=3
    nato 97th air model=B-52 role=bomber base=USA b=9 ecm=7 ma=500 capacity=3
    wp Radar adn hex=F19
"""
"""The raid of 26.1. The Hit Capacity is ours."""
CARRIER = """
    nato Nimitz surface role=carrier hex=2010 nation=US aa=4 ecm=6 capacity=6 deck=3
    nato Tomcat air model=F-14 role=fighter base=Nimitz aa=8 ecm=5 capacity=3
    nato Intruder air model=A-6 role=strike base=Nimitz b=6 ecm=4 capacity=3
"""
COBRA = "nato Cobra helicopter base=Home b=5 ecm=2 capacity=2"
ATAF = "\n".join(f"nato Site{n} adn hex=1{n}12 sector=2ATAF" for n in range(4))
RADAR = "nato Radar adn hex=1012"
LVD = "wp Radar adn hex=1028"
UNARMED = "nato HQ ground aa=0\nnato Tanks ground aa=0\nnato Home base aa=0"
MISS = 10
SEEN = 1
UNSEEN = 10


def as_csv(text):
    """Lines of side, name, type and column=value. A later line with the same name adds to the earlier."""
    rows = {}
    for side, name, type, *values in (line.split() for line in text.splitlines() if line.strip()):
        row = {"side": side, "name": name, "type": type, **dict(value.split("=") for value in values)}
        rows[name] = rows.get(name, {}) | row
    columns = list(dict.fromkeys(column for row in rows.values() for column in row))
    return "\n".join([",".join(columns), *(",".join(row.get(c, "") for c in columns) for row in rows.values())])


class AirWar(Play):
    """It starts in the first movement segment of the side that is `flying`, or else in the Unit Assignment Phase."""

    def __init__(self, more="", flying="wp", forces=FORCES, **options):
        super().__init__("red-strike", as_csv(f"{forces}\n{more}"), initiative=flying or "wp", **options)
        if flying:
            self.go_to("initiative-1")

    def marker(self, unit):
        return self.view().find(Marker, self[unit].marker)

    def points(self, side):
        return pool_of(self.view(), side).points

    def launch(self, *strike, escort=(), seen=False, at="", **fields):
        """With `seen`, it has been detected and intercepted in vain. With `at`, it has come to that hex unmet."""
        lead = (*strike, *escort)[0]
        self.do(self[lead].side, "launch", strike=strike, escort=escort, **fields)
        if seen:
            self.spot(lead)
            for name in (*strike, *escort):
                self.set(name, intercepted=True)
        if at:
            self.run(lambda t: t.change(self.marker(lead), hex=at))

    def spot(self, unit):
        self.run(lambda t: markers.reveal(t, under(t, self.marker(unit)), ""))

    def fly(self, unit, hex, dice=()):
        self.do(self[unit].side, "move-marker", marker=self.marker(unit).id, hex=hex, dice=dice)

    def intercept(self, side, *units, dice=None, **fields):
        """From a base, as far as the meeting."""
        self.do(side, "intercept", units=units, **fields)
        self.answer(side, outcome="fight", dice=dice)

    def go(self, unit, path, **more):
        """Along a path, in a blind game."""
        self.do(self[unit].side, "move-path", marker=self.marker(unit).id, path=path, stop=False, **more)

    def fight_on_the_ground(self, side="wp"):
        """On to `side`'s first Combat Phase, with the combat between Guards and Tanks declared and waiting for CAS."""
        self.go_to("combat-1" if self.view().one(Turn).initiative == side else "combat-3")
        attacker, defender = ("Guards", "Tanks") if side == "wp" else ("Tanks", "Guards")
        battle = {"attackers": (self[attacker].id,), "defenders": (self[defender].id,), "hex": self[defender].hex}
        self.run(lambda t: t.add(Battle(side=side, stage="revealed", placed=True, **battle)))
        return self

    def settle(self):
        while question := self.question("umpire"):
            self.answer(question.side)

    def hit(self, unit, hits):
        self.run(lambda t: take_hits(t, self[unit], hits))

    def attacks(self):
        """The firer and the target of each attack die rolled so far. A sector or a hex fires under its own name."""
        view = self.view()

        def name(id):
            return thing.name if (thing := view.lookup(id)) else id

        keys = (key.partition("#")[0].split("/") for id in view.deeds for key in view.lookup(id).journal)
        return [(name(key[3]), name(key[4])) for key in keys if key[1:2] == ["attack"]]


def on_patrol(more="", hex="1016", **options):
    war = AirWar(more, flying="", **options)
    war.do("nato", "place-cap", unit="Eagle", hex=hex)
    return war.go_to("initiative-1")
