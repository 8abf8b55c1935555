"""A missile's flight: Patriot, the roll to hit, and what its warhead does [15.1.4-15.1.6, 26.4]."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from referee.engine.forms.fields import choice
from referee.engine.forms.unit_fields import pick
from referee.engine.map import terrain
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.things import TABLE, UMPIRE, Id
from referee.engine.words import count
from referee.rules.red_strike import norway
from referee.rules.red_strike.battlefield import command, hexmarks, screening
from referee.rules.red_strike.battlefield.battles import hit_cardboard
from referee.rules.red_strike.battlefield.hits import hit_on_the_ground, share_hits, witnesses
from referee.rules.red_strike.counters import secret_damage
from referee.rules.red_strike.counters.air_options import is_stealthy
from referee.rules.red_strike.counters.options import advanced
from referee.rules.red_strike.counters.units import Unit, in_play, stack
from referee.rules.red_strike.detection.watch import is_watched
from referee.rules.red_strike.flights import close_support
from referee.rules.red_strike.naval import missile_table, shore_hits
from referee.rules.red_strike.naval.activations import FUNCTION_MP
from referee.rules.red_strike.naval.missile_table import NUCLEAR, UNSCOUTED, Missile
from referee.rules.red_strike.politics import escalation
from referee.rules.red_strike.politics.world_opinion import shift_opinion
from referee.rules.strike import results, track
from referee.rules.strike.counters import false_contacts, markers
from referee.rules.strike.counters.markers import combatants
from referee.rules.strike.counters.units import Marker
from referee.rules.strike.detection import sensors


@dataclass(frozen=True)
class Salvo:
    launcher: Unit
    missile: Missile
    target: Unit | None
    """None for a hex to be interdicted, or a city."""
    hex: str = ""
    warhead: str = "HE"
    recon: bool = False
    city: bool = False
    drm: int = 0
    fob: bool = False
    """It is aimed at the aircraft that its target hosts [16.1.3.1]."""
    also: Sequence[Id] = ()
    """Others in the hex that may share a cruise missile's hits [15.1.5]."""

    @property
    def aim(self) -> str:
        return self.target.name if self.target else self.hex


def patriot_covers(world: World, side: str, hex: str, target: Unit | None) -> bool | None:
    """Whether the hex holds a Patriot base, or a unit in command range of its formation's Patriot HQ."""
    batteries = [unit for unit in in_play(world, side) if unit.patriot] if advanced(world) else []
    present = [u for u in in_play(world, side) if u.type in ("ground", "base") and hex and u.hex == hex]
    present += [target] if target and not target.is_naval else []
    hqs = [hq for hq in batteries if hq.role == "hq" and hq.supply != "out" and hq.hits < command.SILENCED_AT]
    if any(unit.patriot and (unit.role != "hq" or unit in hqs) for unit in present if batteries):
        return True
    members = (unit for unit in present if unit.formation)
    return command.some(command.reaches(world, hq, unit) for unit in members for hq in command.chain(hqs, unit))


def roll_to_hit(t: Table, salvo: Salvo, side: str = "", keeper: str = "") -> tuple[bool, int]:
    """Whether it hits, and the hits of a conventional warhead. The result may be a `keeper`'s secret [30.24]."""
    missile = salvo.missile
    target = salvo.target
    is_unit = bool(target and (target.is_naval or target.type == "ground"))
    modifiers = []
    if is_unit and not salvo.recon:
        modifiers.append((UNSCOUTED[missile.die], "not reconnoitred"))  # [15.1.4]
    modifiers.append((salvo.drm, "other"))
    who = f"{missile.name} at {salvo.aim}"
    needed = missile.numbers[salvo.warhead]
    # Reading a cell through the table is what marks a result as resting on practice values.
    is_shared = t.cell(missile_table.CHART, missile.name, "hits")
    t.chart(missile_table.CHART, missile.name, "hits", private="" if is_shared else salvo.launcher.side)
    if missile.die == "d100":
        if missile.targets == "naval":
            drm, reason = screening.civil_shipping(t)
            modifiers.append((drm * 10, reason))
        is_hit = missile_table.percent_roll(t, who, needed, modifiers, side)
        return is_hit, missile.hits if is_hit else 0
    if target and target.is_naval:
        shot = screening.shot_at(
            t, f"{who}:", "ss" if target.is_submerged else "as", needed, target, "15.1.4", modifiers
        )
    else:
        shot = track.Shot(f"{who}:", needed, "ground", "15.1.4", 0, modifiers)
    box, hits = track.fire(
        t, replace(shot, subject=f"{salvo.launcher.id}/{target.id if target else ''}", private=keeper), side
    )
    return box is not None, hits


def launch(t: Table, salvo: Salvo) -> None:
    """Fire it, and queue its effects. A launcher out of all enemy detection ranges stays unknown [13.2]."""
    launcher = salvo.launcher
    target = salvo.target
    enemy = t.enemy(salvo.launcher.side)
    can_be_found = (launcher.is_air or launcher.is_naval) and not is_stealthy(t, _stacked_with(t, launcher))
    if can_be_found and not launcher.is_detected and is_watched(t, launcher):
        markers.reveal(t, [launcher], "13.2")
    elif launcher.is_naval and not launcher.is_detected and (fleet := t.find(Marker, launcher.marker)):
        sensors.note_spending(t, fleet, FUNCTION_MP)
    told = combatants(t) if target and target.is_naval else t.everyone
    if target and target.is_naval:
        screening.show_stack(t, target)
    _report_launch(t, salvo, told)
    is_hit = False
    hits = 0
    if not _is_shot_down(t, salvo, enemy):
        # Under 30.24 the defender rolls for damage in secret. Nobody can hide a nuclear or chemical attack.
        is_secret = bool(target and target.damage_hidden(t) and salvo.warhead == "HE")
        watching = witnesses(t, target) if target and is_secret else told
        # The working names the missile and its Hit Number, which would tell what fired it.
        working = [viewer for viewer in watching if t.fresh(launcher).disclose(viewer, t)]
        roller = launcher.side
        if is_secret:
            roller = enemy if enemy in working else UMPIRE
        if is_secret and salvo.missile.die == "d10":
            secret_damage.learn_track(t, enemy, salvo.missile.numbers[salvo.warhead] - salvo.drm)
        with t.among(working or (UMPIRE,)):
            is_hit, hits = roll_to_hit(t, salvo, roller, enemy if is_secret else "")
        if not is_hit:
            t.tell(watching, "It misses.", "15.1.4", "result")
        targets = [target] if target else []
        if TABLE in working:
            with t.among(working):
                outcome = results.scored(hits) if hits or not is_hit else "It hits"
                results.show_attack(t, "Missile attack", [launcher], targets, outcome, salvo.hex)
        elif not is_secret:
            with t.among(told):
                results.show_unseen_attack(t, "Missile attack", launcher.side, targets, is_hit, salvo.hex)
        if is_secret:
            t.tell(launcher.side, "Only reconnaissance will show what it did.", "30.24", "result")
    # The forms do not ask whether a ship lies in a city hex.
    if salvo.city or (target and target.is_naval and "city" in (terrain.features(t, salvo.hex) or ())):
        shift_opinion(t, enemy, 1, "a missile strike on a city")
    _take_effect(t, salvo, is_hit, hits)


def _stacked_with(world: World, launcher: Unit) -> list[Unit]:
    marker = world.find(Marker, launcher.marker)
    return stack(world, marker) if marker else [launcher]


def _report_launch(t: Table, salvo: Salvo, told: Sequence[str]) -> None:
    """Each viewer is told who fired, and what, only if it knows that unit."""
    launcher = t.fresh(salvo.launcher)
    aim = salvo.aim
    warhead = "" if salvo.warhead == "HE" else f", {missile_table.WARHEADS[salvo.warhead].lower()},"
    if knowing := [viewer for viewer in told if launcher.disclose(viewer, t)]:
        t.tell(knowing, f"{launcher.name} fires {salvo.missile.name}{warhead} at {aim}.", "15.1.4")
    if others := [viewer for viewer in told if viewer not in knowing]:
        t.tell(others, f"{t.side_name(launcher.side)} fires a missile{warhead} at {aim}.", "15.1.4")


def _is_shot_down(t: Table, salvo: Salvo, side: str) -> bool:
    is_covered = patriot_covers(t, side, salvo.hex, salvo.target)
    if is_covered is None:
        title = "Is the missile's target in command range of its Patriot HQ?"
        is_covered = t.ask(side, title, choice("answer", "Answer", ("no", "yes")), rule="26.4")["answer"] == "yes"
    with t.among(t.everyone):
        return is_covered and missile_table.patriot_stops(t, side, salvo.aim)


def _take_effect(t: Table, salvo: Salvo, is_hit: bool, hits: int) -> None:
    side = salvo.launcher.side
    target = salvo.target
    struck = target.id if target else None
    if salvo.warhead in NUCLEAR:
        t.then_as(
            side,
            escalation.nuclear_strike,
            magnitude=salvo.warhead,
            hex=salvo.hex,
            target=struck,
            city=salvo.city,
            hit=is_hit,
            missile=True,
        )
        return
    if salvo.warhead == "chemical":
        t.then_as(side, escalation.chemical_strike, target=struck if is_hit else None, fob=salvo.fob)
        if salvo.fob or (target and target.type == "base"):
            return  # A base loses sorties instead of taking hits [18.3].
        if hits > 1 and target and target.type == "ground" and escalation.has_nbc(t, [target]):
            hits = 1
            t.tell(witnesses(t, target), "NBC support reduces it to 1 hit.", "15.1.2.5", "working")
    if is_support := close_support.is_fired_by(t, salvo.launcher, target):
        close_support.note_attack(t, side, target, salvo.hex)
        if hits and close_support.place_marker(t, side, salvo.hex, target):
            hits -= 1  # The marker takes the first hit [16.4.3.12].
    if not hits:
        return
    if not target and is_support:
        hit_cardboard(t, t.enemy(side), salvo.hex, hits, "16.4.3.12")
    elif not target and advanced(t) and salvo.hex == t.one(norway.Feba).hex:
        t.then(norway.hit_feba, hits=hits)
    elif not target:
        hexmarks.interdict(t, side, salvo.hex, hits)
    elif target.is_naval:
        # A screen leaves the attacker no choice [17.9].
        shares = {target.id: hits} if screening.screened_stack(t, target) else _distribute(t, salvo, target, hits)
        for id, share in shares.items():
            t.then(screening.hit_ships, target=id, hits=share, missile=True)
    elif salvo.fob:
        hit_on_the_ground(t, target, hits)
    else:
        for id, share in _distribute(t, salvo, target, hits).items():
            _hit_ashore(t, salvo, t.get(Unit, id), share)


def _distribute(t: Table, salvo: Salvo, target: Unit, hits: int) -> Counter[Id]:
    """The attacker places each of a cruise missile's hits [15.1.5]."""
    others = [unit for unit in t.remaining(Unit, salvo.also) if not unit.lost]
    if not others or hits == 1 or salvo.warhead != "HE":
        return Counter({target.id: hits})
    fields = [pick(f"hit{n}", f"Hit {n}", [target, *others], default=target.id) for n in range(1, hits + 1)]
    shares = Counter(t.ask(salvo.launcher.side, "Who takes the missile's hits?", *fields, rule="15.1.5").values())
    for id in shares:
        false_contacts.finds_nothing(t, t.find(Unit, id), salvo.launcher.name)
    return Counter({id: share for id, share in shares.items() if t.find(Unit, id)})


def _hit_ashore(t: Table, salvo: Salvo, target: Unit, hits: int) -> None:
    if salvo.launcher.is_naval and target.type == "ground":
        t.then(shore_hits.shell_troops, units=[target.id], hits=hits)
    else:
        if t.option("weasels") and salvo.launcher.weasel and (target.type == "adn" or target.role == "hq"):
            hits *= 2
            t.tell(witnesses(t, target), f"A Wild Weasel doubles it to {count(hits, 'hit')}.", "30.15", "working")
        t.then(share_hits, units=[target.id], hits=hits, strike=True)
