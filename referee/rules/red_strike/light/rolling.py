"""From the revealed formations to the roll [15.5.2.3-15.5.4, 18.3]."""

from dataclasses import replace

from referee.engine.forms.fields import choice, number
from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.things import Id
from referee.engine.words import count
from referee.rules.red_strike.battlefield.battles import Battle
from referee.rules.red_strike.counters.units import Unit
from referee.rules.red_strike.ground import combat_odds, reckoning
from referee.rules.red_strike.ground.losses import lift_cas
from referee.rules.red_strike.light import statements
from referee.rules.red_strike.light.taking_results import attacker_suffers, defender_suffers
from referee.rules.red_strike.politics import escalation


@step("light-odds", rules=["15.5.3", "15.5.4"])
def show_odds(t: Table, battle: Id) -> None:
    if t.get(Battle, battle).is_joined(t):
        t.then(recount, battle=battle)
        t.then(tell_odds, battle=battle)


@step("light-column", rules=["15.5.3", "15.5.4"])
def tell_odds(t: Table, battle: Id) -> None:
    if (fight := t.get(Battle, battle)).is_joined(t):
        t.then(give_the_word, battle=battle, column=reckoning.show(t, fight, statements.forces(t, fight)))


@step("light-recount", rules=["14.1.1"])
def recount(t: Table, battle: Id) -> None:
    """Only its owner knows which units took the hits of an air strike or a shell."""
    fight = t.get(Battle, battle)
    for side, hits in fight.struck.items():
        stated = fight.stated_by(side)
        likely = [max(0, stated.strengths[0] - hits), *stated.strengths[1:]]
        labels = [f"Stack {n + 1}'s strength now" if likely[1:] else "Strength now" for n in range(len(likely))]
        fields = (number(f"left{n + 1}", labels[n], high=999, default=each) for n, each in enumerate(likely))
        title = f"Take {count(hits, 'hit')} before the roll"
        waiting = f"{t.side_name(side)} is taking its hits."
        left = t.ask(side, title, *fields, rule="14.1.1", help="These hits flip no unit.", waiting=waiting)
        statements.record(t, fight, side, replace(stated, strengths=list(left.values()), fresh=False))
    t.change(fight, struck={})


def _may_gas(t: Table, fight: Battle) -> bool:
    """The players see whether a unit is Soviet or American. A Soviet one must survive the hit for its suits."""
    user = Unit(side=fight.side)
    survives = not escalation.is_soviet(user) or max(fight.stated_by(fight.side).strengths) > 1
    return survives and not escalation.chemical_bar(t, user)


@step("light-word", rules=["15.5.2.3", "15.5.2.4"])
def give_the_word(t: Table, battle: Id, column: str) -> None:
    fight = t.get(Battle, battle)
    users = "Soviet units only" if fight.side == "wp" else "US units only"
    if combat_odds.wants_chemicals(t, fight, column, may_gas=_may_gas(t, fight), proviso=users):
        t.then(use_chemicals, battle=battle)
    for stage in (combat_odds.await_defender, recount, resolve):
        t.then(stage, battle=battle)


@step("light-chemicals", rules=["18.3"])
def use_chemicals(t: Table, battle: Id) -> None:
    fight = t.get(Battle, battle)
    enemy = t.enemy(fight.side)
    answer = t.ask(
        enemy,
        "Chemicals! Have you NBC support?",
        choice("nbc", "NBC", ("no", "yes")),
        rule="15.1.2.5",
        help="From a unit there, or an HQ in range.",
        waiting=f"{t.side_name(enemy)} says whether it has NBC support.",
    )
    combat_odds.release_chemicals(t, fight, protected=answer["nbc"] == "yes")
    if escalation.is_soviet(Unit(side=fight.side)):
        stated = fight.stated_by(fight.side)
        left = list(stated.strengths)
        strongest = left.index(max(left))
        left[strongest] -= 1
        statements.record(t, fight, fight.side, replace(stated, strengths=left, fresh=False))
        where = " of the strongest stack" if left[1:] else ""
        t.announce(f"{t.side_name(fight.side)}: put 1 hit on a Soviet unit{where}. It does not flip.", "18.3", "board")


@step("light-roll", rules=["15.5.3", "15.5.4", "15.5.5"])
def resolve(t: Table, battle: Id) -> None:
    fight = t.get(Battle, battle)
    if not fight.is_joined(t):
        return
    lost, inflicted = reckoning.roll(t, fight, statements.forces(t, fight))
    lift_cas(t, fight)
    t.change(fight, stage="rolled")
    t.then(defender_suffers, battle=battle, hits=inflicted.hits, retreat=inflicted.retreat)
    t.then(attacker_suffers, battle=battle, hits=lost.hits, retreat=lost.retreat)
