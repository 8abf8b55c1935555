"""The computer's field manual: hide among dummies, keep silent until found, then fire all that bears."""

from referee.engine.computer.doctrine import Doctrine
from referee.rules.baltic.computer import air_defense, emissions, hiding, needs, replies, ssms, watch
from referee.rules.baltic.scenario import victory

DOCTRINE = Doctrine(
    tactics=[
        # Before play
        hiding.form_task_forces,
        hiding.lay_dummies,
        hiding.choose_claims,
        # The Detection Phase
        watch.look_for_ships,
        watch.look_for_aircraft,
        # The Movement Phase, and its end
        air_defense.fire_sams,
        air_defense.fire_guns,
        ssms.strike,
        ssms.fly_on,
        ssms.launch,
        # The SAM Acquisition and Admin Phases
        air_defense.lift_markers,
        air_defense.acquire,
        emissions.switch,
    ],
    replies=[replies.meet_a_run, replies.size_a_salvo, replies.meet_arms],
    lacks=needs.lacks,
    score=victory.score,
)
