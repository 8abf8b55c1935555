"""Red Strike at a table, for tests of detection."""

from tests.support.play import Play

HEAD = "side,name,type,model,role,nation,hex,ecm\n"


def table(units, **options):
    return Play("red-strike", HEAD + units, practice=False, **options)


def detects(play, side, target, hex, die, **more):
    """Whether the target is found when its marker is in this hex and everything in range tries."""
    marker = play.state.alias(side, play[target].marker)
    if play[target].is_naval:
        # A ship is where its owner has put it.
        play.run(lambda t: t.change(t.lookup(play[target].marker), hex=hex))
    play.do(side, "detect", marker=marker, hex=hex, dice=die if isinstance(die, list) else [die], **more)
    return play[target].detected
