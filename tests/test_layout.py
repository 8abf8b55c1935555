import re
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import grimp
import pytest

import referee
from referee.rules import games

PACKAGE = Path(referee.__file__).parent


def test_no_title_is_named_in_the_core():
    names = {word for game in games().values() for word in (game.id, game.id.replace("-", "_"), game.title)}
    pattern = re.compile("|".join(map(re.escape, [*names, "baltic"])) + r"|\bnato\b|\bwp\b", re.IGNORECASE)
    files = [path for folder in ("engine", "store", "web") for path in (PACKAGE / folder).rglob("*.py")]
    assert files
    assert [(path.name, found[0]) for path in files if (found := pattern.search(path.read_text("utf-8")))] == []


def test_no_folder_of_source_holds_more_than_twenty_modules():
    sizes = Counter(path.parent for path in PACKAGE.rglob("*.py"))
    assert [folder for folder, size in sizes.items() if size > 20] == []


def test_no_modules_import_each_other_in_a_circle():
    """Imports made only for type checking count too."""
    graph = grimp.build_graph("referee", cache_dir=None)
    TopologicalSorter({module: graph.find_modules_directly_imported_by(module) for module in graph.modules}).prepare()
    assert graph.count_imports()


@pytest.mark.parametrize("game", games().values(), ids=games())
def test_every_hook_that_a_title_makes_is_handed_to_its_game(game):
    kinds = tuple({type(hook) for each in games().values() for hook in each.hooks})
    made = ((name, each) for module in game.modules for name, each in vars(module).items() if isinstance(each, kinds))
    assert [name for name, each in made if not any(each is hook for hook in game.hooks)] == []
