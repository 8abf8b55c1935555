"""One side may declare an override, but what it would show of the enemy's task forces waits for their owner."""

from referee.engine.play.consent import agreed
from referee.engine.play.table import Table


def may_look(t: Table, what: str) -> bool:
    """Call it after an action's rule checks. If any was overridden, the other side must agree."""
    if not t.overruled:
        return True
    enemy = t.enemy(t.side)
    public = [line.text for line in t.lines if enemy in line.to]
    title = f"{t.side_name(t.side)} overrides a rule for {what}"
    help = " ".join((*dict.fromkeys(public), "It could show what you have there."))
    return agreed(t, title, help, f"{t.side_name(enemy)} does not allow {what}.", "Allow it", "No")
