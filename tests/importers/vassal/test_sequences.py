from hypothesis import given
from hypothesis import strategies as st

from referee.importers.vassal.sequences import commands, nested, split
from tests.support.vassal import joined, pairs


def fields(alphabet):
    """VASSAL itself cannot write one that ends in a backslash."""
    return st.lists(st.text(alphabet, max_size=6).filter(lambda text: not text.endswith("\\")), min_size=1, max_size=6)


@given(fields("a;\\'"))
def test_what_is_joined_splits_again(given):
    assert split(joined(";", *given), ";") == given


@given(fields("a;\\\t"), st.sampled_from(["", "'"]))
def test_nested_pairs_come_apart(given, quote):
    given = [f"{quote}{each}a{quote}" for each in given[:-1]] + ["piece"]
    assert nested(pairs(*given)) == given


@given(st.recursive(st.sampled_from(["", "a", "b'c"]), lambda inner: st.lists(inner, min_size=1, max_size=3)))
def test_commands_come_apart_however_they_nest(tree):
    def text(node):
        return node if isinstance(node, str) else joined("\x1b", *map(text, node))

    def leaves(node):
        return [node] if isinstance(node, str) else [leaf for each in node for leaf in leaves(each)]

    assert commands(text(tree)) == leaves(tree)


def test_backslashes_do_not_escape_each_other():
    assert split(r"a\\/b/\c/", "/") == [r"a\/b", r"\c", ""]
