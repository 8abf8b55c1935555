"""The computer's field manual for Red Strike."""

from referee.engine.computer.doctrine import Doctrine
from referee.rules.red_strike.computer import (
    air_readiness,
    air_replies,
    chores,
    ground_battles,
    ground_moves,
    missile_raids,
    needs,
    raids,
)
from referee.rules.red_strike.computer.sea import attacks, harbours, intercepting, mining, patrols, screens, searching
from referee.rules.red_strike.politics import victory
from referee.rules.strike.computer import detecting, packages

DOCTRINE = Doctrine(
    tactics=[
        # The opening phases
        chores.get_ready,
        chores.bring_on_reinforcements,
        ground_moves.keep_a_reserve,
        air_readiness.give_standing_orders,
        air_readiness.assign_modes,
        air_readiness.post_sentries,
        air_readiness.keep_cap_up,
        intercepting.lie_in_wait,
        harbours.dock_and_reload,
        # In the air
        detecting.try_to_detect,
        patrols.patrol,
        missile_raids.fire_and_land,
        raids.raid,
        air_readiness.repair,
        # At sea
        attacks.fire_in_range,
        intercepting.give_chase,
        harbours.run_convoys,
        harbours.retire,
        attacks.close_to_attack,
        screens.keep_away,
        screens.screen,
        mining.sweep_mines,
        searching.search,
        mining.lay_mines,
        attacks.fire_cruise_missiles,
        # On land
        ground_moves.march,
        ground_battles.attack,
        chores.restore_hqs,
        chores.claim_the_channel,
        chores.claim_objectives,
    ],
    replies=[
        # In the air
        raids.close_air_support,
        air_replies.meet_a_raid,
        air_replies.weigh_the_hits,
        air_replies.give_up_cover,
        packages.press_on,
        # At sea
        intercepting.meet_or_let_go,
        attacks.fire_back,
        # On land
        ground_battles.defend,
        ground_battles.choose_assault,
        ground_battles.take_the_result,
        ground_battles.advance,
    ],
    lacks=needs.lacks,
    score=victory.standing,
)
