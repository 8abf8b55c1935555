"""Supply and victory points by turn."""

from referee.rules.red_strike.bookkeeping.plots import plots
from tests.support.ground import front


def test_the_plots_follow_the_ledgers_and_keep_secret_supply_off_the_table():
    for mode, titles in (("table", ["Supply points", "Victory points"]), ("blind", ["Victory points"])):
        play = front(phase="supply", mode=mode)
        play.do("wp", "set-income", line1=40)
        play.do("wp", "take-objective", what="port")
        play.go_to("supply", 2).do("wp", "take-objective", what="city")
        drawn = {plot.title: {s.side: s.values for s in plot.series} for plot in plots.build(play.view("wp"))}
        assert (drawn["Supply points"]["wp"], drawn["Victory points"]["wp"]) == ([500, 540, 580], [0, 10, 11])
        assert [plot.title for plot in plots.build(play.view("table"))] == titles
