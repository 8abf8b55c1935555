"""The computer's field manual for Red Strike."""

from referee.engine.computer.doctrine import Doctrine
from referee.rules.red_strike.computer import air_readiness, air_replies, missile_raids, needs, raids
from referee.rules.red_strike.politics import victory
from referee.rules.strike.computer import detecting, packages

DOCTRINE = Doctrine(
    tactics=[
        # The opening phases
        air_readiness.give_standing_orders,
        air_readiness.assign_modes,
        air_readiness.post_sentries,
        air_readiness.keep_cap_up,
        # In the air
        detecting.try_to_detect,
        missile_raids.fire_and_land,
        raids.raid,
        air_readiness.repair,
        # At sea
        # On land
    ],
    replies=[
        # In the air
        raids.close_air_support,
        air_replies.meet_a_raid,
        air_replies.weigh_the_hits,
        air_replies.give_up_cover,
        packages.press_on,
        # At sea
        # On land
    ],
    lacks=needs.lacks,
    score=victory.standing,
)
