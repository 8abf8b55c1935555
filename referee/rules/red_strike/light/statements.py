"""What each side is asked about its counters, and the force that the answer describes."""

from dataclasses import asdict
from fractions import Fraction

from referee.engine.errors import Invalid
from referee.engine.forms.fields import Field, Values, choice, flag, number
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.rules.red_strike.battlefield.battles import Battle
from referee.rules.red_strike.battlefield.cardboard import Stated
from referee.rules.red_strike.counters.doctrine import doctrine
from referee.rules.red_strike.ground.ground_orders import Intent
from referee.rules.red_strike.ground.reckoning import Body, Force, Forces

ATTACK_SIZES = {"1": "Under 5", "5": "5–8½", "9": "9+"}
"""The bands of troop density [15.5.5]."""
DEFENSE_SIZES = {"1": "Under 5", "5": "5–6", "7": "6½–8½", "9": "9+"}
"""One hex is overstacked above 6 RE, too [10.1]."""
FURTHER_STACKS = {"2": "Second", "3": "Third"}
_RE = "A division is 3 RE, a brigade, regiment or HQ 1, and a battalion ½."


def fields(world: World, side: str, role: str, before: Stated | None = None) -> list[Field]:
    """`role` is "attack" or "defense". An amendment lists both sides' fields, so each says whose it is."""
    whose = "Attacking" if role == "attack" else "Defending"
    sizes = ATTACK_SIZES if role == "attack" else DEFENSE_SIZES
    was = before or Stated(strengths=(), units=(1,), regiments=1)
    guns = world.one(Intent, side).artillery
    return [
        number(role, f"{whose} strength", 1, 999, default=next(iter(was.strengths), None), amendable=True),
        number(f"{role}_units", f"{whose} units", 1, 60, default=was.units[0], amendable=True),
        choice(f"{role}_size", f"{whose} size, in RE", sizes, default=str(was.regiments), help=_RE, amendable=True),
        flag(f"{role}_artillery", f"{whose} artillery support", default=guns, amendable=True),
        flag(f"{role}_hardened", f"{whose} units are battle-hardened", default=was.hardened, amendable=True, more=True),
        number(
            f"{role}_unsupplied",
            f"{whose} strength that is out of supply",
            high=999,
            default=was.unsupplied,
            amendable=True,
            more=True,
        ),
    ]


def further_fields(world: World, side: str) -> list[Field]:
    """The attacker's stacks in other formations, and what its doctrine asks [15.3, 30.2]."""
    found = []
    for n, ordinal in FURTHER_STACKS.items():
        found.append(number(f"attack{n}", f"{ordinal} stack: strength", 1, 999, optional=True, more=True))
        found.append(number(f"attack{n}_units", f"{ordinal} stack: units", 1, 60, default=1, more=True))
    if doctrine(world, side, "wp"):
        found.append(flag("fresh", "Every attacker is at full strength", amendable=True))
        found.append(flag("breakthrough", "An attacker has a Breakthrough marker", amendable=True))
    if doctrine(world, side, "nato"):
        found.append(flag("armor", "Armor attacks", default=True, amendable=True))
    return found


def read(role: str, values: Values) -> Stated:
    stacks = [name for name in (role, *(role + n for n in FURTHER_STACKS)) if values.get(name)]
    return Stated(
        strengths=[values[name] for name in stacks],
        units=[values[f"{name}_units"] for name in stacks],
        regiments=int(values[f"{role}_size"]),
        unsupplied=values[f"{role}_unsupplied"],
        hardened=values[f"{role}_hardened"],
        fresh=values.get("fresh", False),
        armor=values.get("armor", False),
        breakthrough=values.get("breakthrough", False),
    )


def check(role: str, stated: Stated) -> None:
    if stated.unsupplied > stated.strengths[0]:
        raise Invalid({f"{role}_unsupplied": f"That is more than the strength of {stated.strengths[0]}."})


def record(t: Table, fight: Battle, side: str, stated: Stated) -> Battle:
    return t.change(fight, stated=t.fresh(fight).stated | {side: asdict(stated)})


def forces(world: World, fight: Battle) -> Forces:
    def force(side: str) -> Force:
        stated = fight.stated_by(side)
        attacking = side == fight.side
        formations = fight.formations[:-1] if attacking else fight.formations[-1:]
        bodies = [
            Body(strength, 0 if n else min(strength, stated.unsupplied), formations[n])
            for n, strength in enumerate(stated.strengths)
            if strength
        ]
        is_landing = attacking and bool(fight.landing)
        return Force(bodies, Fraction(stated.regiments), stated.hardened, stated.fresh, stated.armor, is_landing)

    return Forces(force(fight.side), force(world.enemy(fight.side)))
