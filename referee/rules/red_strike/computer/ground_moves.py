"""Reserves, and each ground unit's one move of the turn: to the best hex that has a line of supply [11.1, 15.2]."""

from collections.abc import Iterator
from functools import cached_property

from referee.engine.computer.doctrine import Mind, Order
from referee.engine.hexes import neighbours
from referee.engine.play.turns import Turn, in_phase, is_active
from referee.rules.red_strike.battlefield import command
from referee.rules.red_strike.computer.ground_plan import NEAR, Ground, strength, survey
from referee.rules.red_strike.counters.units import Unit
from referee.rules.red_strike.ground import marching, reserves
from referee.rules.red_strike.ground.going import Going
from referee.rules.red_strike.ground.movement import STACKING
from referee.rules.red_strike.theatre import supply_lines

# What a hex is worth to a unit. The figures are ours.
STEP = 0.35
"""For each hex nearer its aim."""
STAYING = 0.3
IN_COMMAND = 0.8
IN_LINE = 0.8
IN_TOUCH = 0.6
"""With other troops beside it, who keep the enemy from going round."""
DEPTH = 0.7
"""Less, for each of the enemy's hexes on the way there, since its line may be cut in any of them."""
WARY = NEAR + 2
"""The hexes within which the enemy could do that, or fall on an HQ."""
DANGER = 0.5
"""For each step of the odds at which the enemy could attack it."""
PROSPECT = 1.2
"""For each step of the odds that it adds to an attack."""
OVERKILL = 4
"""Odds, before formations, past which more troops are wasted."""
TRIES = 3


def keep_a_reserve(mind: Mind) -> Iterator[Order]:
    """The side with the initiative holds back a second echelon. The other needs all that can move early."""
    view = mind.view
    if not in_phase(view, "assignment") or not mind.may(reserves.assign_reserves):
        return
    ground, turn = survey(mind), view.one(Turn)
    troops = [unit for stack in ground.ours.values() for unit in stack if unit.is_assault]
    free = [unit for unit in troops if not ground.garrisons(unit)]
    if turn.initiative == mind.side:
        free = [unit for unit in free if ground.enemy_gap(unit.hex) > 2]
    free.sort(key=lambda u: (ground.enemy_gap(u.hex) == 1, -mind.whim.weighed(u.ma or 0, turn.number, u.name)))
    chosen: list[Unit] = []
    for unit in free[: 2 * reserves.MOST_UNITS]:
        has_room = len(chosen) < min(reserves.MOST_UNITS, len(troops) // 2)
        if has_room and not reserves.uncovered(view, mind.side, [*chosen, unit]):
            chosen.append(unit)
    yield Order(reserves.assign_reserves, {"units": [unit.id for unit in chosen]})


class _Choice:
    """Where one unit should stand, with the rest where they are."""

    def __init__(self, ground: Ground, unit: Unit) -> None:
        self.ground, self.unit, self.view = ground, unit, ground.view
        reach = 2 * (unit.ma or 0) + NEAR
        self._foes = {
            hex: strength(stack) for hex, stack in ground.theirs.items() if ground.apart(hex, unit.hex) <= reach
        }

    def _friends(self, hex: str) -> list[Unit]:
        return [each for each in self.ground.ours.get(hex, ()) if each.id != self.unit.id]

    def _escort(self, hex: str) -> int:
        """The strength there, less reserves, which are about to leave."""
        return strength(each for each in self._friends(hex) if each.mode != "reserve" or each.underway)

    def _around(self, hex: str) -> list[str]:
        return neighbours(hex, self.view.grid(hex))

    def has_room(self, hex: str) -> bool:
        return command.regiments([self.unit, *self._friends(hex)]) <= STACKING

    def _danger(self, hex: str) -> float:
        """The odds against it. Enemies count for less the farther they have to come."""
        gaps = ((self.ground.apart(hex, each), foe) for each, foe in self._foes.items())
        threat = sum(foe / gap for gap, foe in gaps if 0 < gap <= NEAR)
        holding = strength([self.unit, *self._friends(hex)])
        return min(2 * OVERKILL, threat / (max(1, holding) * self.ground.cover(hex)))

    def _prospect(self, target: str) -> float:
        """What it adds to an attack that its side has the troops for."""
        ground = self.ground
        defense = max(1, self._foes.get(target, 0)) * ground.cover(target)
        beside = sum(strength(self._friends(hex)) for hex in self._around(target))
        near = sum(strength(stack) for hex, stack in ground.ours.items() if ground.apart(hex, target) <= 2)
        if max(near, beside + self.unit.combat_strength) < 1.5 * defense:
            return 0
        added = min(OVERKILL, (beside + self.unit.combat_strength) / defense) - min(OVERKILL, beside / defense)
        return min(2, added) * (PROSPECT + ground.prizes.get(target, 0) / 4)

    def _prize(self, hex: str) -> float:
        """One that the enemy holds is taken by entering it. One of its own wants a guard if the enemy is near."""
        ground = self.ground
        if not (points := ground.prizes.get(hex)):
            return 0
        if not ground.is_ours(hex):
            return points
        share = 0.1 if strength(self._friends(hex)) else 0.7
        return points * share * min(1, NEAR / ground.enemy_gap(hex)) ** 2

    def _fills_a_gap(self, hex: str) -> bool:
        is_on_the_front = self.ground.is_ours(hex) and not all(map(self._is_quiet, self._around(hex)))
        return is_on_the_front and not strength(self._friends(hex))

    def _is_quiet(self, hex: str) -> bool:
        return self.ground.front.holder(hex) != self.ground.mind.enemy

    @cached_property
    def _aim(self) -> str:
        return self.ground.aim(self.unit)

    @cached_property
    def _hqs(self) -> list[Unit]:
        return [hq for hq in command.chain(command.hierarchy(self.view, self.unit.side), self.unit) if not hq.lost]

    def _commands(self, hq: Unit, hq_hex: str, hex: str) -> bool:
        return self.ground.apart(hq_hex, hex) <= (command.command_range(self.view, hq) or 1)

    def _for_assault(self, hex: str) -> float:
        attacks = (self._prospect(each) for each in self._around(hex) if each in self._foes)
        return (
            self._prize(hex)
            + max(attacks, default=0)
            + IN_LINE * self._fills_a_gap(hex)
            + IN_TOUCH * any(strength(self._friends(each)) for each in self._around(hex))
            + IN_COMMAND * any(self._commands(hq, hq.hex, hex) for hq in self._hqs)
            - STEP * self.ground.apart(hex, self._aim)
            - DANGER * self._danger(hex)
        )

    @cached_property
    def _comrades(self) -> list[Unit]:
        troops = [unit for stack in self.ground.ours.values() for unit in stack if unit.is_assault]
        return [unit for unit in troops if self.unit.formation in unit.formations_above(self.view)] or troops

    def _for_an_hq(self, hex: str) -> float:
        """Behind its formation, with all of it in range. A WP HQ loses its immunity by moving [15.1.3]."""
        gaps = [self.ground.apart(hex, unit.hex) for unit in self._comrades]
        in_range = sum(self._commands(self.unit, hex, unit.hex) for unit in self._comrades)
        gap = self.ground.enemy_gap(hex)
        exposure = max(0, WARY - gap) * (0.2 if self._escort(hex) and gap > 1 else 1)
        immunity = self.unit.is_immune and hex == self.unit.hex
        return IN_COMMAND * in_range + immunity - exposure - STEP * max(0, min(gaps, default=0) - 2)

    def _for_support(self, hex: str) -> float:
        """With a strong stack near the enemy, and never alone. Missile units keep back."""
        gap = min(self.ground.enemy_gap(hex), 2 * NEAR)
        if self.unit.role == "missile":
            return gap
        escort = self._escort(hex)
        return 3 + min(escort, 20) / 10 - STEP * gap if escort else STEP * min(gap, NEAR)

    def worth(self, hex: str) -> float:
        unit = self.unit
        by_role = self._for_assault if unit.is_assault else self._for_an_hq if unit.role == "hq" else self._for_support
        leaning = STAYING * self.ground.mind.whim.share("hex", unit.name, hex)
        return by_role(hex) + (STAYING if hex == unit.hex else leaning)


def _better_hexes(ground: Ground, unit: Unit) -> Iterator[str]:
    """The best first. One that is cut off goes to any hex that has a line."""
    view, choice = ground.view, _Choice(ground, unit)
    ways = Going(view, [unit]).ways(wary=True)
    lines = supply_lines.Lines(view, unit.side, unit.side, moving=[unit]) if supply_lines.is_traced(view) else None

    def worth(hex: str) -> float:
        exposed = (each for each in ways.to(hex) if not ground.is_ours(each) and ground.enemy_gap(each) <= WARY)
        return choice.worth(hex) - DEPTH * len(list(exposed))

    for hex in sorted([*sorted(filter(choice.has_room, ways.before)), unit.hex], key=worth, reverse=True):
        behind = [*ways.to(hex)[-2::-1], unit.hex] if hex != unit.hex else []
        if not lines or lines.reach(unit, hex, behind):
            if hex == unit.hex:
                return
            yield hex


def _order_of_march(unit: Unit) -> tuple[bool, bool, int, str]:
    return not unit.is_assault, unit.role == "hq", -(unit.strength or 0), unit.name


def march(mind: Mind) -> Iterator[Order]:
    """The strongest first, then the guns, and the HQs when they can see where their troops have gone."""
    view = mind.view
    if not (in_phase(view, "movement") and is_active(view, mind.side) and mind.may(marching.move_ground)):
        return
    troops = sorted(command.troops(view, mind.side), key=_order_of_march)
    # Those before the last that moved have had their chance, and are not weighed again.
    last = max((n for n, unit in enumerate(troops) if unit.underway), default=0)
    unmoved = marching.unmoved(view)
    for unit in troops[last:]:
        if unit in unmoved and unit.ma:
            for hex, _ in zip(_better_hexes(survey(mind), unit), range(TRIES), strict=False):
                yield Order(marching.move_ground, {"units": [unit.id], "hex": hex})
