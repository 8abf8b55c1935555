"""The computer's field manual for Gulf Strike, for either side."""

from referee.engine.computer.doctrine import Doctrine
from referee.rules.gulf_strike.computer import (
    air_defense,
    ambushes,
    assaults,
    defending,
    engagement,
    fleets,
    logistics,
    marching,
    needs,
    raids,
    searching,
)
from referee.rules.gulf_strike.scenarios import victory
from referee.rules.strike.computer import detecting, packages

DOCTRINE = Doctrine(
    tactics=[
        # Before the fighting
        engagement.prepare_blind_game,
        logistics.reinforce,
        air_defense.set_modes,
        searching.station_ewda,
        ambushes.lay_ambushes,
        defending.hold_reserves,
        # Whenever the chance comes
        detecting.try_to_detect,
        raids.bomb_from_afar,
        raids.come_home,
        # On land first, so that the aircraft know which combats to support
        defending.commit_reserves,
        defending.stand_or_yield,
        assaults.attack,
        marching.advance,
        marching.follow,
        logistics.haul_depots,
        # Find, close and fire
        searching.patrol,
        fleets.attack,
        fleets.sail,
        raids.raid,
        engagement.call_checkpoint,
        assaults.resolve,
        # The End Stage
        logistics.mend,
        logistics.build_depots,
        fleets.rearm,
    ],
    replies=[air_defense.react, packages.press_on, defending.pursue],
    lacks=needs.lacks,
    score=victory.points,
)
