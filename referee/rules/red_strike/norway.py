"""The front in Norway [25]."""

import re
from dataclasses import dataclass, field, replace

from referee.engine.forms.fields import Fields, Values, choice, hex_field, number, text
from referee.engine.forms.unit_fields import pick
from referee.engine.hexes import neighbours, parse_hex
from referee.engine.map import terrain
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.steps import Gauge
from referee.engine.things import Id, Public
from referee.engine.words import count
from referee.rules.red_strike.air import air_reactions, anti_air
from referee.rules.red_strike.air.bombing import ground_shot, show_attackers
from referee.rules.red_strike.battlefield import command
from referee.rules.red_strike.battlefield.schedule import Reinforcement
from referee.rules.red_strike.counters.options import advanced
from referee.rules.red_strike.counters.units import SIDES, Unit, in_play, strikers
from referee.rules.red_strike.flights import missions
from referee.rules.red_strike.politics.escalation import destroy_place
from referee.rules.red_strike.politics.victory import award
from referee.rules.strike import ledger, track
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.markers import combatants
from referee.rules.strike.counters.units import Marker

BORDER = "P23"
BERGEN = "I17"
LEAD = 5
SUPPLY_LOST = 5
NORWAY = ("norway", "norwegian", "no", "nor")
_MOVING = "The FEBA is moving."


@dataclass(frozen=True, kw_only=True)
class Feba(Public):
    kind = "feba"

    path: tuple[str, ...] = (BORDER,)
    """As much of it as the app has been told."""
    place: int = 0
    hits: dict[str, int] = field(default_factory=dict)
    capitulated: bool = False

    @property
    def hex(self) -> str:
        return self.path[self.place]


@step("hit-feba", rules=["25"])
def hit_feba(t: Table, hits: int) -> None:
    feba = t.one(Feba)
    total = max(0, feba.hits.get(t.side, 0) + hits)
    t.change(feba, hits=feba.hits | {t.side: total})
    t.announce(f"{t.side_name(t.side)} has {count(total, 'hit')} on the FEBA.", "25", "result")


@action(
    "record-feba-hits",
    "Record hits on the FEBA",
    group="Ground",
    rules=["25"],
    form=lambda view, chosen: [number("hits", "Hits", -20, 20, default=1, help="Negative to take some back.")],
    when=advanced,
    undo="free",
    verb="Record",
    help="For an attack that was not made in the app.",
)
def record_feba_hits(t: Table, hits: int) -> None:
    t.then(hit_feba, hits=hits)


def _strike_form(view: View, chosen: Values) -> Fields:
    there = {"", view.one(Feba).hex}
    return [
        pick(
            "mission",
            "Mission",
            [m for m in view.mine(Marker) if _bombers(view, m) and (m.hex in there or not view.blind)],
        )
    ]


def _bombers(world: World, marker: Marker) -> list[Unit]:
    return [unit for unit in strikers(world, marker) if unit.has("b")]


@action(
    "strike-feba",
    "Strike the FEBA",
    group="Air",
    rules=["25"],
    form=_strike_form,
    when=advanced,
    verb="Strike",
    help="In a blind game, with a mission that has reached its hex.",
)
def strike_feba(t: Table, mission: Id) -> None:
    missions.set_out_for(t, t.get(Marker, mission), t.one(Feba).hex)
    t.then(reach_feba, mission=mission)
    t.then(bomb_feba, mission=mission)


@step("reach-feba", rules=["25"])
def reach_feba(t: Table, mission: Id) -> None:
    if (raid := t.find(Marker, mission)) and _bombers(t, raid):
        air_reactions.before_attack(t, missions.enter(t, raid, t.one(Feba).hex), "is over the FEBA")


@step("bomb-feba", rules=["25"])
def bomb_feba(t: Table, mission: Id) -> None:
    raid = t.find(Marker, mission)
    if not raid or not (bombers := _bombers(t, raid)):
        t.say("No aircraft is left to attack.", "14.2", "result")
        return
    missions.expend(t, bombers)
    bombers = show_attackers(t, raid, bombers)
    shots = [
        replace(ground_shot(f"{u.name}: B", u.rating("b"), "clear", False, 0), subject=u.id, target="the FEBA")
        for u in bombers
    ]
    with t.among(combatants(t)):
        hits = sum(track.volley(t, shots))
    t.then(hit_feba, hits=hits)
    anti_air.after_attack(t, raid)


def _push_south(t: Table, feba: Feba) -> None:
    if feba.place + 1 == len(feba.path):
        title = f"The FEBA moves south from {feba.hex}. To which hex of its path?"
        ahead = sorted(set(neighbours(feba.hex, t.grid(feba.hex))) - set(feba.path))
        options = {hex: hex for hex in ahead} | {"other": "Another hex…"}
        hex = t.ask("wp", title, choice("hex", "Hex", options), rule="25", waiting=_MOVING)["hex"]
        if hex == "other":
            hex = t.ask("wp", "The FEBA's next hex", hex_field(), rule="25", waiting=_MOVING)["hex"]
        feba = t.change(feba, path=(*feba.path, hex))
        if "port" in (terrain.features(t, hex) or ()):
            destroy_place(t, "nato", hex, "25")
        for unit in in_play(t):
            if unit.hex == hex and (unit.type == "base" or unit.role == "port"):
                t.announce(f"{unit.name} is overrun and destroyed.", "25", "result")
                markers.eliminate(t, unit)
    feba = t.change(feba, place=feba.place + 1)
    t.announce(f"The FEBA moves south to {feba.hex}.", "25", "board")
    award(t, "wp", 1, "the FEBA moves south", "25.1")
    ledger.record(t, "nato", -SUPPLY_LOST, "the FEBA moves south", "25.2")


def _capitulate(t: Table) -> None:
    """Norway's bases stay, with any allied aircraft at them."""
    t.change(t.one(Feba), capitulated=True)
    t.announce("Norway capitulates: withdraw every Norwegian unit.", "25", "board")
    for hq in command.headquarters(t, "nato"):
        if hq.nation.casefold() in NORWAY:
            t.change(hq, lost=True, fell_in=0)  # Unlike a destroyed one, it cannot be rebuilt [15.1.3].
    for unit in in_play(t, "nato"):
        if unit.nation.casefold() in NORWAY and unit.type not in ("base", "adn", "installation"):
            markers.eliminate(t, unit)
    for waiting in t.all(Reinforcement, "nato"):
        if waiting.row.get("nation", "").casefold() in NORWAY:
            t.remove(waiting)


@step("move-feba", rules=["25", "20.4.11"])
def move_feba(t: Table) -> None:
    feba = t.one(Feba)
    lead = feba.hits.get("wp", 0) - feba.hits.get("nato", 0)
    if abs(lead) >= LEAD:
        feba = t.change(feba, hits={})
        if lead > 0 and feba.hex != BERGEN:
            _push_south(t, feba)
        elif lead < 0 and feba.place:
            t.announce(f"The FEBA moves north to {t.change(feba, place=feba.place - 1).hex}.", "25", "board")
    if t.one(Feba).hex == BERGEN and not feba.capitulated:
        _capitulate(t)


def _correction_form(view: View, chosen: Values) -> Fields:
    feba = view.one(Feba)
    hex = "[A-Z][0-9]{1,2}"
    path = text(
        "path",
        "Its path, from the border to where it stands",
        default=" ".join(feba.path[: feba.place + 1]),
        pattern=f"{hex}([ ,;]+{hex})*",
        help=f"Write it like {BORDER} O22.",
    )
    return [path, *(number(side, f"{name} hits", default=feba.hits.get(side, 0)) for side, name in SIDES.items())]


@action(
    "correct-feba",
    "Correct the FEBA",
    group="Corrections",
    rules=["25"],
    form=_correction_form,
    when=advanced,
    undo="free",
    umpire=True,
    verb="Save",
    help="Everyone sees it. It changes no victory points, supply points or bases.",
)
def correct_feba(t: Table, path: str, nato: int, wp: int) -> None:
    hexes = tuple(map(parse_hex, re.split("[ ,;]+", path)))
    known = t.one(Feba).path
    # Moved back along its path, it still knows the hexes beyond.
    whole = known if known[: len(hexes)] == hexes else hexes
    t.change(t.one(Feba), path=whole, place=len(hexes) - 1, hits={"nato": nato, "wp": wp})
    t.announce(f"{t.side_name(t.side)} puts the FEBA in {hexes[-1]}. Hits: NATO {nato}, WP {wp}.", "25", "notice")


def _readings(view: View) -> list[tuple[str, str]]:
    return [
        ("FEBA", ", ".join((feba.hex, *(f"{view.side_name(s)} {n}" for s, n in feba.hits.items()))))
        for feba in view.all(Feba)
    ]


FRONT = Gauge(_readings)
