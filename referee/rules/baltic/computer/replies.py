"""Answers under attack [35.5, 35.6, 35.83]."""

from collections.abc import Iterator

from referee.engine.computer.doctrine import Mind, Order
from referee.engine.play import holds
from referee.engine.state.questions import Question
from referee.engine.state.world import View
from referee.rules.baltic.attacks import defenders_card
from referee.rules.baltic.attacks.defenders_card import Weapon
from referee.rules.baltic.computer.air_defense import can_hit
from referee.rules.baltic.computer.emissions import is_known_real
from referee.rules.baltic.counters.airborne import Airborne, Missiles, incoming
from referee.rules.baltic.counters.ships import RADAR, TaskForce, mounts
from referee.rules.baltic.counters.volleys import BARRAGE
from referee.rules.baltic.defense import aaa


def _asks_for(question: Question, name: str) -> bool:
    return [field.name for field in question.fields] == [name]


def _raider(view: View, question: Question) -> Airborne | None:
    held = holds.with_companions(view, (id for h in holds.own(view) if question.id in h.questions for id in h.things))
    return next((each for each in incoming(view, view.viewer) if each.attacking and each.id in held), None)


def _is_worth_firing(view: View, weapon: Weapon, raider: Airborne) -> bool:
    """A neighbour drops its disguise only for ships with no SAM. A gun holds its fire at what it cannot hit."""
    if not is_known_real(weapon.force) and mounts(view, view.get(TaskForce, raider.attacking), "sam"):
        return False
    if weapon.mount == BARRAGE:
        return any(can_hit(view, gun, raider) for gun in aaa.barrages(view, weapon.force))
    return weapon.is_sam or can_hit(view, aaa.mount_at(view, weapon.force, weapon.mount)[1].gun, raider)


def meet_a_run(mind: Mind, question: Question) -> Iterator[Order]:
    """SAMs, then the barrage, then Radar AAA, which has one shot in a turn. Close Defense takes what is left."""
    view = mind.view
    if not _asks_for(question, "fire") or not (raider := _raider(view, question)):
        return
    weapons = defenders_card.weapons_against(view, view.get(TaskForce, raider.attacking), raider)
    useful = [key for key, weapon in weapons.items() if _is_worth_firing(view, weapon, raider)]
    useful.sort(key=lambda key: (not weapons[key].is_sam, weapons[key].mount != BARRAGE))
    for button in (*useful, "close-defense", "impact", "hold"):
        if question.fields[0].takes(button):
            yield Order(question, {"fire": button})


def size_a_salvo(mind: Mind, question: Question) -> Iterator[Order]:
    """Two missiles for each aircraft or missile that comes, as far as the card allows."""
    if _asks_for(question, "shots") and (raider := _raider(mind.view, question)):
        for shots in range(2 * (raider.number or 2), 0, -1):
            yield Order(question, {"shots": str(shots)})


def _needs_its_radar(view: View, force: TaskForce) -> bool:
    """Missiles may be about to reach it, and Close Defense is worth more than a radar that an ARM may take."""
    is_near = any((view.distance(each.hex, force.hex) or 0) <= each.speed for each in view.theirs(Missiles))
    return is_near and force.level >= RADAR and bool(mounts(view, force, "sam", "close-defense"))


def meet_arms(mind: Mind, question: Question) -> Iterator[Order]:
    if _asks_for(question, "forces"):
        warned = mind.offered(TaskForce, question.fields[0])
        yield Order(question, {"forces": [force.id for force in warned if not _needs_its_radar(mind.view, force)]})
