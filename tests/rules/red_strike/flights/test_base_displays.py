from referee.rules.red_strike.flights.base_displays import bases_display
from tests.support.air import AirWar


def test_the_display_puts_each_counter_in_its_box():
    war = AirWar()
    war.set("Fishbed", sorties=1)
    war.set("Fitter", sorties=0)
    war.launch("Fencer")
    (sheet,) = bases_display.build(war.view("wp"))
    tracks = {title: [[unit.name for unit in box] for box in boxes] for title, boxes in sheet.tracks}
    assert tracks == {"Interception": [["Flogger"], ["Fishbed"]], "Offensive": [["Fulcrum"], []]}
    assert ([u.name for u in sheet.info_box], [u.name for u, _ in sheet.airborne]) == (["Fitter"], ["Fencer"])
