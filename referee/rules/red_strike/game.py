from referee.engine.game import Game
from referee.engine.running.start import ENGINE_HOOKS
from referee.rules.loading import charts_of, modules_of
from referee.rules.red_strike import hooks, order_of_play, sequence, timetable
from referee.rules.red_strike.bookkeeping import forces
from referee.rules.red_strike.counters import units

GAME = Game(
    id="red-strike",
    title="Red Strike",
    sides=units.SIDES,
    modules=modules_of("referee.rules.strike", "referee.rules.red_strike"),
    hooks=(*ENGINE_HOOKS, *hooks.HOOKS),
    charts=charts_of("red_strike"),
    phases=sequence.PHASES,
    timetable=timetable.TIMETABLE,
    order_of_play=order_of_play.ORDER_OF_PLAY,
    menu=order_of_play.MENU,
    unit_columns=forces.COLUMNS,
    add_units=forces.add_units,
    modes=("table", "blind"),
)
