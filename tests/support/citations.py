"""The citations that a title can print. `python -m tests.support.citations TITLE` lists those with no explanation."""

import ast
import re
import sys
from collections import defaultdict
from functools import cache
from pathlib import Path

from referee.engine import errors, steps, timetable
from referee.engine.play import timing
from referee.rules import games
from referee.rules.explanations import explanations, sections_in

PARAMETERS = ("rule", "rules")
NUMBERED = r"\d{1,2}(?:\.\d+)+"


@cache
def _tree(module):
    return ast.parse(Path(module.__file__).read_text())


def _parameters(node):
    if isinstance(node, ast.ClassDef):
        fields = [each.target.id for each in node.body if isinstance(each, ast.AnnAssign)]
        init = next((each for each in node.body if getattr(each, "name", "") == "__init__"), None)
        return _parameters(init) if init else fields
    return [each.arg for each in (*node.args.posonlyargs, *node.args.args) if each.arg != "self"]


def _places(modules):
    """For each name of a function or a class, the positions at which it takes a citation."""
    places = defaultdict(set)
    for node in (node for module in modules for node in ast.walk(_tree(module))):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            places[node.name] |= {n for n, name in enumerate(_parameters(node)) if name in PARAMETERS}
    return places


def _texts(value):
    if isinstance(value, str):
        return [value]
    values = value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ()
    return [each for each in values if isinstance(each, str)]


def _values(node, module):
    """The texts that an expression may come to, as far as the module's constants tell."""
    match node:
        case ast.Constant(value):
            return _texts(value)
        case ast.IfExp(_, first, second):
            return [*_values(first, module), *_values(second, module)]
        case ast.BoolOp(_, parts) | ast.List(parts) | ast.Tuple(parts):
            return [text for each in parts for text in _values(each, module)]
        case ast.Lambda(_, inner) | ast.Subscript(inner) | ast.Starred(inner):
            return _values(inner, module)
        case ast.Dict(_, parts):
            return [text for each in parts for text in _values(each, module)]
        case ast.Name(name):
            return _texts(vars(module).get(name))
        case ast.Attribute(ast.Name(owner), name):
            return _texts(getattr(vars(module).get(owner), name, None))
    return []


def _is_a_sentence(node):
    last = node.values[-1] if isinstance(node, ast.JoinedStr) else node
    return isinstance(last, ast.Constant) and str(last.value).endswith(".")


def _citing(node, places):
    """The expressions in which this node cites."""
    match node:
        case ast.Call(callee, arguments, keywords):
            name = getattr(callee, "attr", "") or getattr(callee, "id", "")
            yield from (arguments[n] for n in places[name] if n < len(arguments))
            yield from (each.value for each in keywords if each.arg in PARAMETERS)
        case ast.Assign([ast.Name(name)], value) if name.lower().rpartition("_")[2] in PARAMETERS:
            yield value
        case ast.Return(ast.Tuple([reason, rule])) if _is_a_sentence(reason) and not _is_a_sentence(rule):
            yield rule
        case ast.FunctionDef(name) if name.rpartition("_")[2] == "rule":
            yield from (each.value for each in ast.walk(node) if isinstance(each, ast.Return))


def _in_its_texts(tree):
    """Numbers that stand alone or in brackets, but not in the docstrings."""
    notes = {id(each.value) for each in ast.walk(tree) if isinstance(each, ast.Expr)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and id(node) not in notes:
            yield from re.findall(rf"(?:^|\[)({NUMBERED}(?:, {NUMBERED})*)(?:$|\])", node.value)


def citations(game):
    """Each with one place that has it."""
    places = _places([*game.modules, errors, steps, timetable, timing])
    found = {}
    for module in (each for each in game.modules if each.__name__.startswith("referee.rules")):
        nodes = (cite for node in ast.walk(_tree(module)) for cite in _citing(node, places))
        texts = [*(text for node in nodes for text in _values(node, module)), *_in_its_texts(_tree(module))]
        found |= {section: module.__name__ for text in texts for section in sections_in(text) if not section.islower()}
    declared = (*game.steps.values(), *game.procedures.values(), *game.charts.values())
    texts = [rule for each in declared for rule in each.rules]
    texts += [each.rule for each in (*game.phases, *game.timetable)]
    texts += [cell.rule for chart in game.charts.values() for cell in chart.known.values()]
    return dict.fromkeys((section for text in texts for section in sections_in(text)), "a declaration") | found


def unexplained(game):
    return {section: place for section, place in citations(game).items() if section not in explanations(game.id)}


if __name__ == "__main__":
    for section, place in sorted(unexplained(games()[sys.argv[1]]).items()):
        print(f"{section}\t{place}")
