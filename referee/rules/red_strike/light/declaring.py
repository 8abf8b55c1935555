"""The Combat button: the attacker says what attacks, and where [15.5]."""

from typing import Any

from referee.engine.forms.fields import Fields, Values, choice, current, flag, hex_field, number
from referee.engine.play.declare import action
from referee.engine.play.table import Table
from referee.engine.play.turns import moment
from referee.engine.state.world import View
from referee.engine.words import count
from referee.rules.red_strike.battlefield import crt
from referee.rules.red_strike.battlefield.battles import Battle, FoughtOver, likely_terrain
from referee.rules.red_strike.battlefield.cardboard import plays_light
from referee.rules.red_strike.ground.ground_combat import this_phase
from referee.rules.red_strike.ground.ground_orders import Intent
from referee.rules.red_strike.light import statements
from referee.rules.red_strike.light.choosing import choose_formations
from referee.rules.red_strike.light.rolling import show_odds
from referee.rules.red_strike.light.taking_results import clean_up

RIVERS = {"none": "No river", "river": "River", "major-river": "Major river"}
GROUNDS = [each for each in crt.TERRAINS if each not in RIVERS]
LANDINGS = {"opposed": "With no escort", "escorted": "With a naval escort"}


def _form(view: View, chosen: Values) -> Fields:
    place = hex_field(label="Hex, if you like", optional=True, refresh=True)
    likely = likely_terrain(view, current(place, chosen) or "")
    return [
        *statements.fields(view, view.viewer, "attack"),
        place,
        choice(
            "terrain",
            "The defender's terrain",
            GROUNDS,
            default=likely if likely in GROUNDS else "clear",
            amendable=True,
        ),
        choice("river", "Every attacker crosses", RIVERS, default="none", amendable=True),
        *statements.further_fields(view, view.viewer),
        choice("landing", "All land from the sea", LANDINGS, optional=True, empty="No", more=True),
        flag("attack_cas", "The attacker has a CAS marker not flown in the app", amendable=True, more=True),
        flag("defense_cas", "The defender has a CAS marker not flown in the app", amendable=True, more=True),
        number("shifts", "Other shifts, positive for the attacker", -9, 9, default=0, amendable=True, more=True),
        number("drm", "Other die roll modifier", -9, 9, default=0, amendable=True, more=True),
    ]


@action(
    "light-combat",
    "Combat",
    group="Ground",
    rules=["15.5", "15.3", "15.6"],
    form=_form,
    when=lambda view: not view.blind,
    now=lambda view: plays_light(view, view.viewer),
    either_amends=True,
    verb="Declare",
    help="Add up the counters on the board, less their hits. The app does the multiplying and halving.",
)
def declare(t: Table, /, hex: str, terrain: str, river: str, landing: str | None, **values: Any) -> None:
    stated = statements.read("attack", values)
    statements.check("attack", stated)
    is_repeated = hex and any(each.hex == hex for each in this_phase(t))
    t.require(not is_repeated, f"{hex} has been attacked in this phase.", "15.5", public=True)
    with_cas = {t.side: values["attack_cas"], t.enemy(t.side): values["defense_cas"]}
    fight = Battle(
        side=t.side,
        moment=moment(t),
        hex=hex,
        terrain=terrain,
        river="" if river == "none" else river,
        artillery=(t.side,) if values["attack_artillery"] else (),
        cas=tuple(side for side, has in with_cas.items() if has),
        shifts=values["shifts"],
        drm=values["drm"],
        landing=landing or "",
    )
    fight = statements.record(t, t.add(fight), t.side, stated)
    t.change(t.one(Intent, t.side), artillery=values["attack_artillery"])
    if hex:
        t.change(t.one(FoughtOver), terrains=t.one(FoughtOver).terrains | {hex: terrain})
    force = f"{count(sum(stated.units), 'unit')} of strength {sum(stated.strengths)}"
    t.announce(f"{t.side_name(t.side)} attacks {hex or 'a stack'} with {force}, {fight.lie}.", "15.5")
    for stage in (choose_formations, show_odds, clean_up):
        t.then(stage, battle=fight.id)
