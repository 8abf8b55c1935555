from tests.support.air import CARRIER, AirWar


def test_drewitz_takes_three_hits():
    war = AirWar(forces="""
        wp Drewitz base hex=1030 aa=4 capacity=5
        wp Fishbed air base=Drewitz aa=4 capacity=3
        wp Flogger air base=Drewitz aa=5 capacity=2
    """)  # fmt: skip
    war.hit("Drewitz", 3)
    war.answer("wp", units=["Fishbed"])
    assert (war["Drewitz"].air_capacity, war["Drewitz"].rating("aa")) == (2, 1)
    assert [(war[name].hits, war[name].sorties) for name in ("Fishbed", "Flogger")] == [(2, 1), (1, 1)]
    assert "Fishbed" not in war.log("nato")


def test_a_carrier_takes_three_hits():
    war = AirWar(CARRIER)
    war.hit("Nimitz", 3)
    war.answer("nato", units=["Intruder"])
    assert [war[name].hits for name in ("Intruder", "Tomcat")] == [2, 1]
    war.go_to("assignment")
    assert war["Tomcat"].sorties == 1


def test_aircraft_aloft_escape_a_sinking_and_land_ashore():
    war = AirWar(f"{CARRIER}\nnato Hawkeye ewda model=E-2C hex=2010", "nato")
    war.do("nato", "sail", marker=war["Nimitz"].marker, hex="2012")
    assert war["Hawkeye"].hex == "2012"
    war.launch("Intruder")
    war.hit("Nimitz", 6)
    war.do("nato", "land")
    assert [war[name].lost for name in ("Tomcat", "Hawkeye", "Intruder")] == [True, True, False]
    assert war["Intruder"].base == war["Home"].id
