from referee.engine.game import Game
from referee.engine.running.start import ENGINE_HOOKS
from referee.rules.gulf_strike import hooks, order_of_play, sequence, timetable
from referee.rules.gulf_strike.bookkeeping import forces, order_of_battle
from referee.rules.gulf_strike.counters import pieces
from referee.rules.loading import charts_of, modules_of

GAME = Game(
    id="gulf-strike",
    title="Gulf Strike",
    sides=pieces.SIDES,
    any_sides=True,
    modules=modules_of("referee.rules.strike", "referee.rules.gulf_strike"),
    hooks=(*ENGINE_HOOKS, *hooks.HOOKS),
    charts=charts_of("gulf_strike"),
    phases=sequence.PHASES,
    timetable=timetable.TIMETABLE,
    order_of_play=order_of_play.ORDER_OF_PLAY,
    menu=order_of_play.MENU,
    unit_columns=order_of_battle.COLUMNS,
    add_units=forces.add_units,
    modes=("table", "blind"),
    red="USSR",
)
