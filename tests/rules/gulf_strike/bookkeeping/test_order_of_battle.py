"""The columns of an order of battle."""

from tests.support.play import Play


def test_an_empty_game_takes_an_order_of_battle_with_nothing_but_the_required_columns():
    play = Play("gulf-strike", "side,name,type,hex\nPlayer A,Hunter,submarine,J-09\nb,Guards,ground,412\nb,SAM,adn,")
    assert not play.knows("b", "Hunter")
    assert play.knows("a", "Guards")
    play.go_to("assignment", 2)
