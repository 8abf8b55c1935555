from referee.engine.game import Game
from referee.engine.running.start import ENGINE_HOOKS
from referee.rules.baltic import hooks, order_of_play, sequence, timetable
from referee.rules.baltic.bookkeeping import forces
from referee.rules.baltic.counters import conditions
from referee.rules.loading import charts_of, modules_of

GAME = Game(
    id="baltic-approaches",
    title="Red Storm: Baltic Approaches",
    sides=conditions.SIDES,
    modules=modules_of("referee.rules.baltic"),
    hooks=(*ENGINE_HOOKS, *hooks.HOOKS),
    charts=charts_of("baltic"),
    phases=sequence.PHASES,
    timetable=timetable.TIMETABLE,
    order_of_play=order_of_play.ORDER_OF_PLAY,
    menu=order_of_play.MENU,
    unit_columns=forces.COLUMNS,
    add_units=forces.add_units,
)
