from referee.rules.red_strike.battlefield import hexmarks
from tests.support.air import AirWar


def test_a_strategic_hex_takes_five_hits():
    war = AirWar()
    for hits, closed in ((4, False), (1, True)):
        war.run(lambda t, hits=hits: hexmarks.interdict(t, "nato", "E20", hits))
        assert hexmarks.interdicted(war.view(), "E20") == closed


def test_lifting_a_marker_opens_its_hex_alone_and_can_be_undone():
    war = AirWar()
    for hex in ("1625", "1626"):
        war.run(lambda t, hex=hex: hexmarks.interdict(t, "wp", hex, 1))
    mark = hexmarks.interdiction_in(war.view("nato"), "1625")
    war.do("nato", "lift-hex-mark", marker=mark.id)
    assert [hexmarks.interdicted(war.view(), hex) for hex in ("1625", "1626")] == [False, True]
    assert "1625" in war.last("wp")
    war.do("nato", "undo")
    assert hexmarks.interdicted(war.view(), "1625")


def test_a_blind_recon_marker_is_lifted_by_its_owner_unnoticed():
    war = AirWar(mode="blind")
    war.run(lambda t: hexmarks.mark_recon(t, "wp", war["Tanks"]))
    assert war.fields("nato", "lift-hex-mark") is None
    before = war.view("nato").seq
    war.do("wp", "lift-hex-mark", marker="Recon")
    assert not hexmarks.reconnoitred(war.view(), war["Tanks"])
    assert war.view("nato").seq == before
