"""Which aircraft can use a carrier or a FOB [16.1.3, 17.1.1]. The counters do not say, so it goes by their models."""

import re

from referee.rules.red_strike.counters.units import Unit

_SMALL_CARRIERS = re.compile(r"(cgh|cvh|lhd|lha)\b")
_JUMP_JETS = re.compile(r"av-?8|yak-?3[68]")
_TAILHOOKS = re.compile(r"(f-?14|f(/?a)?-?18|e?a-?6|a-?7|s-?3)(?!\d)|(super )?[eé]tendard")
_LAND_BASED = re.compile(
    r"(p-?3|a-?10|b-?(1|2|52)|c-?(5|130|141|160)|f-?(5|15|16|104|117)|[ef]?f-?111|fb-?111|e-?3)(?!\d)"
    r"|(tu|mig|su|il|an|be)-?\d|(orion|nimrod|atlanti(c|que)|tornado|jaguar|mirage|alpha jet|viggen|draken)\b"
)


def is_small(carrier: Unit) -> bool:
    return carrier.vtol or carrier.is_model(_SMALL_CARRIERS)


def is_made_for_carriers(unit: Unit) -> bool:
    """Other nations fly the US Navy's types from land."""
    has_hook = unit.is_model(_TAILHOOKS) and unit.country in ("", "us", "france")
    return has_hook or unit.is_vtol or unit.is_model(_JUMP_JETS)


def objection(base: Unit, unit: Unit) -> tuple[str, str] | None:
    """Why it cannot land there or take off, and the rule. A type that the app does not know is taken on trust."""
    if unit.is_vtol:
        return None
    only_vtol = f"{base.name} takes only VTOL aircraft and helicopters."
    if base.type == "ground":
        return only_vtol, "16.1.3"
    if not base.is_naval or unit.is_model(_JUMP_JETS):
        return None
    if is_small(base):
        return only_vtol, "17.1.1.2"
    if unit.is_model(_LAND_BASED):
        return f"{unit.name} is land-based, and cannot use {base.name}.", "17.1.1"
    return None
