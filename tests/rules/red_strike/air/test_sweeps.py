from tests.support.air import AirWar


def test_one_hit_downs_an_ewda():
    war = AirWar("nato Sentry ewda model=E-2 hex=1015 ecm=3")
    war.launch(escort=["Fulcrum"], seen=True)
    war.do("wp", "air-attack", target="Sentry", dice=[7, 3])
    assert war["Sentry"].lost
