from referee.engine.game import Game
from referee.rules.baltic import conditions, forces, sequence
from referee.rules.loading import charts_of, modules_of

GAME = Game(
    id="baltic-approaches",
    title="Red Storm: Baltic Approaches",
    sides=conditions.SIDES,
    modules=modules_of("referee.rules.baltic"),
    charts=charts_of("baltic"),
    phases=sequence.PHASES,
    unit_columns=forces.COLUMNS,
    add_units=forces.add_units,
)
