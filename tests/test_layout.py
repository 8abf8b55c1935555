import re
from pathlib import Path

import referee
from referee.rules import games

PACKAGE = Path(referee.__file__).parent


def test_no_title_is_named_in_the_core():
    names = {word for game in games().values() for word in (game.id, game.id.replace("-", "_"), game.title)}
    pattern = re.compile("|".join(map(re.escape, [*names, "baltic"])) + r"|\bnato\b|\bwp\b", re.IGNORECASE)
    files = [path for folder in ("engine", "store", "web") for path in (PACKAGE / folder).rglob("*.py")]
    assert files
    assert [(path.name, found[0]) for path in files if (found := pattern.search(path.read_text("utf-8")))] == []
