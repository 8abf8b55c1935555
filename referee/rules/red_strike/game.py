from referee.engine.game import Game
from referee.rules.loading import charts_of, modules_of
from referee.rules.red_strike import forces, sequence, units

GAME = Game(
    id="red-strike",
    title="Red Strike",
    sides=units.SIDES,
    modules=modules_of("referee.rules.strike", "referee.rules.red_strike"),
    charts=charts_of("red_strike"),
    phases=sequence.PHASES,
    unit_columns=forces.COLUMNS,
    add_units=forces.add_units,
    modes=("table", "blind"),
)
