from referee.engine.game import Game
from referee.rules.gulf_strike import counters, forces, order_of_battle, sequence
from referee.rules.loading import charts_of, modules_of

GAME = Game(
    id="gulf-strike",
    title="Gulf Strike",
    sides=counters.SIDES,
    modules=modules_of("referee.rules.strike", "referee.rules.gulf_strike"),
    charts=charts_of("gulf_strike"),
    phases=sequence.PHASES,
    unit_columns=order_of_battle.COLUMNS,
    add_units=forces.add_units,
    modes=("table", "blind"),
    red="USSR",
)
