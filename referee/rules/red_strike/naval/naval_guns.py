"""Ships bombarding the shore [17.5]."""

from dataclasses import replace

from referee.engine.forms.fields import Fields, Values, choice, current, flag, number
from referee.engine.forms.unit_fields import pick
from referee.engine.map import terrain
from referee.engine.play.declare import action, step
from referee.engine.play.odds import Odds
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.words import count
from referee.rules.red_strike import norway
from referee.rules.red_strike.air.bombing import TERRAIN_DRM, ground_shot
from referee.rules.red_strike.battlefield import command, hexmarks
from referee.rules.red_strike.battlefield.hits import hit_on_the_ground, take_hits, witnesses
from referee.rules.red_strike.counters import secret_damage
from referee.rules.red_strike.counters.options import advanced
from referee.rules.red_strike.counters.units import Unit, enemies, ships
from referee.rules.red_strike.naval.activations import FUNCTION_MP
from referee.rules.red_strike.naval.missile_table import in_range
from referee.rules.red_strike.naval.naval_combat import GUN_RANGE, open_fire
from referee.rules.red_strike.naval.shore_hits import shell_troops
from referee.rules.strike import results, track
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.markers import combatants
from referee.rules.strike.counters.units import where

ASHORE = ("ground", "base", "adn", "installation")


def reaches(world: World, ship: Unit, target: Unit) -> bool | None:
    return in_range(world, where(world, ship), target.hex, GUN_RANGE)


def _shot(ship: Unit, ground: str, recon: bool, drm: int) -> track.Shot:
    return ground_shot(f"{ship.name}: B", ship.rating("b"), ground, recon, drm)


def _gunships(view: View) -> list[Unit]:
    return [ship for ship in ships(view) if ship.has("b") and not ship.in_port]


def _form(view: View, chosen: Values) -> Fields:
    which = pick("unit", "Ship", _gunships(view), refresh=True)
    if not (ship := view.find(Unit, current(which, chosen))):
        return [which]
    targets = (unit for unit in enemies(view) if unit.type in ASHORE and not unit.is_box)  # [1.4.2.1]
    ashore = sorted(targets, key=lambda unit: not reaches(view, ship, unit))
    aim = pick("target", "Target", ashore, refresh=True)
    if not (target := view.find(Unit, current(aim, chosen))):
        return [which, aim]
    painted = next((name for name in TERRAIN_DRM if name in (terrain.features(view, target.hex) or ())), "clear")
    fob = flag("fob", "Aim at the aircraft on its FOB", help="It takes a Recon marker.", more=True)
    return [
        which,
        aim,
        choice("ground", "Terrain", TERRAIN_DRM.keys(), default=painted, amendable=True),
        flag("recon", "The target has a Recon marker", default=hexmarks.reconnoitred(view, target), amendable=True),
        *([fob] if target.type == "ground" else []),
        number("drm", "Other modifier", -9, 9, default=0, amendable=True, more=True),
    ]


def _forecast(view: View, values: Values) -> Odds | None:
    shot = _shot(view.get(Unit, values["unit"]), values["ground"], values["recon"], values["drm"])
    return track.forecast(view, [shot])


@action(
    "shore-bombardment",
    "Bombard the shore",
    group="Naval",
    rules=["17.5"],
    form=_form,
    forecast=_forecast,
    either_amends=True,
    verb="Fire",
    help=f"It costs {FUNCTION_MP} MP, and is the ship's attack for this game turn.",
)
def shore_bombardment(t: Table, unit: Id, target: Id, ground: str, recon: bool, drm: int, fob: bool = False) -> None:
    ship = t.get(Unit, unit)
    aim = t.get(Unit, target)
    t.require(reaches(t, ship, aim) is not False, f"Guns reach {GUN_RANGE} hex, and {aim.name} is farther.", "17.5")
    t.require(recon or not fob, "A FOB takes precision fire, which guns have only with reconnaissance.", "16.1.3.1")
    open_fire(t, ship, aim)
    t.then(fire_guns, unit=unit, target=target, ground=ground, recon=recon, drm=drm, fob=fob)


@step("fire-naval-guns", rules=["17.5", "30.6"])
def fire_guns(t: Table, unit: Id, target: Id, ground: str, recon: bool, drm: int, fob: bool = False) -> None:
    ship = t.get(Unit, unit)
    aim = t.get(Unit, target)
    # The firer does not know of a secret ruin, and must not learn of it by holding fire [30.24].
    if ship.lost or (aim.lost and not aim.damage_hidden(t)):
        return
    markers.reveal(t, [ship], "13.2")
    t.tell(combatants(t), f"{ship.name} bombards {aim.name}.", "17.5")
    with t.among(side for side in witnesses(t, aim) if side in combatants(t)):
        keeper = aim.side if aim.damage_hidden(t) else ""
        shot = replace(_shot(ship, ground, recon, drm), private=keeper, subject=f"{unit}/{target}", target=aim.name)
        secret_damage.learn_track_for(t, [shot])
        hits = track.fire(t, shot, keeper or ship.side)[1]
        if t.option("hardened_bases") and aim.type == "base" and not aim.is_field:
            hits //= 2
            t.say("A hardened base takes one hit for every two.", "30.6", "working")
        t.say(f"The guns score {count(hits, 'hit')}.", "17.5", "result")
        results.show_attack(t, "Naval gunfire", [ship], [aim], results.scored(hits))
    if aim.type != "ground":
        take_hits(t, aim, hits)
    elif hits and fob:
        hit_on_the_ground(t, aim, hits)  # [16.1.3.1]
    elif hits:
        # Recon lets the attacker choose who is hit [16.6].
        struck = [aim] if recon else command.troops_in(t, aim.hex, aim.side) or [aim]
        t.then(shell_troops, units=[each.id for each in struck], hits=hits)


def _feba_form(view: View, chosen: Values) -> Fields:
    hex = view.one(norway.Feba).hex
    return [pick("unit", "Ship", [ship for ship in _gunships(view) if where(view, ship) in ("", hex)])]


@action(
    "shell-feba", "Bombard the FEBA", group="Naval", rules=["25", "17.5"], form=_feba_form, when=advanced, verb="Fire"
)
def shell_feba(t: Table, unit: Id) -> None:
    ship = t.get(Unit, unit)
    open_fire(t, ship, None)
    markers.reveal(t, [ship], "13.2")
    with t.among(combatants(t)):
        shot = replace(_shot(ship, "clear", False, 0), subject=unit, target="the FEBA")
        t.then(norway.hit_feba, hits=track.fire(t, shot)[1])
