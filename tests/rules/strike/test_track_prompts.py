"""What a player with real dice reads."""

from tests.support.air import AirWar

NAVY = """
    nato Frigate surface hex=2010 nation=US ss=6 capacity=3 ma=30
    wp Victor submarine nation=USSR hex=2011 ecm=5 capacity=2 ma=30
"""


def test_an_ecm_prompt_quotes_the_whole_attack():
    war = AirWar(NAVY)
    war.set("Victor", detected=True)
    war.do("wp", "set-dice", use="real")
    war.do("nato", "naval-attack", unit="Frigate", target="Victor", dice=[1], anyway=True)
    assert "rating 5 against “Frigate at Victor: SS 6”; 4 or less" in war.question("wp").fields[0].label
