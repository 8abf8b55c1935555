"""The computer's field manual: hide among dummies, find the enemy first, then strike with all that bears."""

from referee.engine.computer.doctrine import Doctrine
from referee.rules.baltic.computer import (
    air_defense,
    bombers,
    emissions,
    flying,
    hiding,
    missiles,
    needs,
    patrols,
    replies,
    sead,
    watch,
)
from referee.rules.baltic.scenario import victory

DOCTRINE = Doctrine(
    tactics=[
        # Before play
        hiding.form_task_forces,
        hiding.lay_dummies,
        hiding.choose_claims,
        # The Detection Phase
        watch.look_for_ships,
        patrols.search_for_ships,
        watch.look_for_aircraft,
        # The Movement Phase, and its end
        air_defense.fire_sams,
        air_defense.fire_guns,
        flying.steady,
        patrols.shadow,
        missiles.guide,
        missiles.carry_asms,
        missiles.launch_asms,
        sead.escort,
        sead.launch_arms,
        missiles.strike,
        missiles.fly_on,
        bombers.raid,
        flying.go_home,
        missiles.launch_ssms,
        # The SAM Acquisition and Admin Phases
        air_defense.lift_markers,
        air_defense.acquire,
        emissions.switch,
        # After play
        flying.recover,
    ],
    replies=[replies.meet_a_run, replies.size_a_salvo, replies.meet_arms, bombers.pick_ships, bombers.release],
    lacks=needs.lacks,
    score=victory.score,
)
