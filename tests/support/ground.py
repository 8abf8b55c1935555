"""A small front for Red Strike's ground tests. NATO holds 1010; 1110 and 1111 touch it from the east."""

from referee.engine.errors import Refusal
from referee.engine.map import map_layers
from referee.engine.state.facts import Record
from referee.rules import game_named
from referee.rules.red_strike.battlefield.battles import Battle
from referee.rules.red_strike.battlefield.hits import take_hits
from referee.rules.red_strike.ground import combat_odds, reckoning
from referee.rules.red_strike.politics.victory import Outcome, score
from referee.rules.red_strike.politics.world_opinion import Tension
from referee.rules.red_strike.sequence import BattlesWon
from referee.rules.strike.ledger import pool_of
from tests.support.play import Play, named, on_map

HEADER = "side,name,type,role,hex,strength,reduced,size,formation,superior,support,nation,ma,arrives,replaces"
FRONT = """
nato,Blue,ground,armor,1010,6,4,brigade,V Corps,,,US
nato,V Corps HQ,ground,hq,0710,1,,corps,V Corps,,nbc,US
wp,Red,ground,armor,1110,15,10,division,3 Army,,,USSR
wp,3 Army HQ,ground,hq,1410,1,,army,3 Army,,pontoon,USSR
"""
BIG = "nato,Big,ground,armor,0505,20,14,division,Far,,,US\nnato,Far HQ,ground,hq,0101,1,,division,Far,,nbc"
V_CORPS = """
nato,V Corps HQ,ground,hq,1020,1,,corps,V Corps
nato,3AD HQ,ground,hq,1120,1,,division,3AD,V Corps
nato,1/4,ground,armor,1022,6,4,brigade,V Corps
nato,ACR,ground,armor,1022,6,4,regiment,V Corps
nato,1/3,ground,armor,1021,6,4,brigade,3AD
nato,2/3,ground,armor,1021,6,4,brigade,3AD
nato,3/3,ground,armor,1021,6,4,brigade,3AD
"""


def order(*parts):
    """CSV with every row padded to the header."""
    rows = [line.strip() for part in parts for line in part.splitlines() if line.strip()]
    return "\n".join([HEADER, *(row + "," * (HEADER.count(",") - row.count(",")) for row in rows)])


def one_result(attacker="0", defender="0"):
    """An owner's box whose CRT gives this on every roll, with no column modifier and no density hits."""
    charts = game_named("red-strike").charts
    cells = {("ground-ratio", "DRM", column): 0 for column in charts["ground-ratio"].columns}
    for row in charts["ground-results"].rows:
        for column in charts["ground-results"].columns:
            cells["ground-results", row, column] = {"attacker": attacker, "defender": defender}.get(column, 0)
    return cells


def front(more="", *, units=FRONT, phase="combat-1", attacker="0", defender="0", **options):
    options.setdefault("box", one_result(attacker, defender))
    return Play("red-strike", order(units, more), **options).go_to(phase)


FIELD = """area: 0101-2020
clear: 0101-2020
river:
rail:
supply nato: 0110
supply wp: 2010
control nato: 0101-1020
control wp: 1101-2020
"""
"""Open ground with every layer complete. Hexes with the same first two digits touch in order."""


def mapped(lines, units, phase="initiative-1", **options):
    """On `FIELD` and these further lines. By the practice chart clear costs 1, woods 2, a river 1 and a major one 3."""
    options.setdefault("box", one_result())
    return Play(on_map("red-strike", FIELD + lines), order(units), **options).go_to(phase)


def reach_of(play, *names):
    side = play[names[0]].side
    return map_layers.moves(play.view(side), [named(play.view(side), name) for name in names])


def options_of(play, side):
    return [value for value, _ in play.question(side).fields[0].choices]


def engage(play, attack="ac", defense="ac", side="wp", target="Blue", **declared):
    """Declare, and choose formations."""
    play.do(side, "ground-attack", target=target, **declared)
    stacks = [attack] if isinstance(attack, str) else attack
    play.answer(side, **{f"stack{n + 1}": each for n, each in enumerate(stacks)})
    play.answer(play.view().enemy(side), stack1=defense)
    return play


def fight(play, *args, side="wp", roll=5, **more):
    engage(play, *args, side=side, **more).answer(side, dice=[roll])
    return play


def settle(play):
    """Take the first way offered in every open question."""
    while question := play.question("umpire"):
        first = question.fields[0]
        play.answer(question.side, **({first.name: first.choices[0][0]} if first.type == "choice" else {}))
    return play


def supply(play, side):
    return pool_of(play.view(), side).points


def points(play):
    return score(play.view(), "nato"), score(play.view(), "wp")


def tension(play):
    return play.view().one(Tension)


def acting(play, side, act):
    play._close(play.match.run(act, Record("", "test"), side))


def _battle(play):
    return play.view().all(Battle)[-1]


def _forces(play):
    return combat_odds.forces(play.view(), _battle(play))


def odds_column(play):
    """The column at which the attacker is asked to roll."""
    view = play.view()
    waiting = (view.lookup(id).calls for id in view.deeds)
    [found] = [values["column"] for calls in waiting for step, values, _ in calls if step == "give-the-word"]
    return found


def strengths(play):
    return reckoning.strengths(play.view(), _forces(play))


def column_shifts(play):
    """The column shifts of the combat now declared, but for terrain."""
    return [value for value, _ in reckoning.column_shifts(play.view(), _battle(play), _forces(play)) if value]


def die_modifier(play):
    return sum(value for value, _ in reckoning.die_modifiers(play.view(), _battle(play), _forces(play)))


def is_allowed(play, side, action, **fields):
    """Takes the action if the rules allow it. If not, they must be rules that the players may override."""
    try:
        play.do(side, action, **fields)
    except Refusal as refusal:
        assert refusal.overridable
        return False
    return True


def armed(more=BIG, **options):
    play = front(more, **options)
    play.do("wp", "request-release", dice=[1, 1])
    return play


def nuke(play, magnitude="small", side="wp", **fields):
    play.do(side, "nuclear-attack", magnitude=magnitude, **fields)
    return play


def outcome(play):
    return play.view("table").one(Outcome)


def hit(play, name, hits):
    play.run(lambda t: take_hits(t, play[name], hits))


def reinforcement_row(name, arrives, hex="0505", side="nato", replaces=""):
    return f"{side},{name},ground,armor,{hex},20,14,division,,,,,,{arrives},{replaces}"


def flip_hits_hex(play, name):
    return play[name].flipped, play[name].hits, play[name].hex


def battles_won(play):
    return [play.view().one(BattlesWon, side).count for side in ("nato", "wp")]
