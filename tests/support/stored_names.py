"""Every name that a saved game, a box or a scenario may hold.

`python -m tests.support.stored_names` adds new names to the current format's manifest. It never takes one out.
"""

import ast
import dataclasses
import inspect
import json
from pathlib import Path

import referee
from referee.engine.forms.fields import Field
from referee.rules import games

FORMATS = Path(__file__).parent.parent / "formats"
_NAMING = {"dice": {"roll": 1, "Roll": 1}, "question": {"ask": 1, "Ask": 1}}
"""The engine's calls that take a stored name, and its place among their arguments."""


def _default(field):
    return json.dumps(field.default_factory() if field.default is dataclasses.MISSING else field.default)


def _declared(game):
    for kind, cls in game.kinds.items():
        yield f"kind {kind}"
        yield from (f"field {kind}.{each.name} = {_default(each)}" for each in dataclasses.fields(cls))
    for id, step in game.steps.items():
        yield f"step {id}"
        for each in list(inspect.signature(step.run).parameters.values())[1:]:
            if each.kind is not each.VAR_KEYWORD:
                yield f"argument {id}.{each.name}"
            if each.kind is not each.VAR_KEYWORD and each.default is each.empty:
                yield f"needed {id}.{each.name}"
    yield from (f"option {name} = {json.dumps(field.default)}" for name, field in game.options.items())
    yield from (f"phase {each.id}" for each in game.phases)
    for id, chart in game.charts.items():
        yield f"chart {id}"
        yield from (f"row {id}.{row}" for row in chart.rows)
        yield from (f"column {id}.{column}" for column in chart.columns)


def _assigned(function, name):
    for node in ast.walk(function):
        for target in node.targets if isinstance(node, ast.Assign) else ():
            is_pairs = isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple)
            pairs = zip(target.elts, node.value.elts, strict=False) if is_pairs else [(target, node.value)]
            yield from (value for each, value in pairs if isinstance(each, ast.Name) and each.id == name)


def _wordings(function, node):
    """What an expression may say, with {} for what is filled in."""
    match node:
        case ast.Constant(value=str(text)):
            yield text
        case ast.JoinedStr(values=parts):
            yield "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in parts)
        case ast.IfExp(body=body, orelse=other):
            yield from _wordings(function, body)
            yield from _wordings(function, other)
        case ast.Name(id=name):
            for value in _assigned(function, name):
                yield from () if isinstance(value, ast.Name) else _wordings(function, value)


def _calls():
    package = Path(referee.__file__).parent
    for path in (*(package / "engine").rglob("*.py"), *(package / "rules").rglob("*.py")):
        for function in ast.walk(ast.parse(path.read_text("utf-8"))):
            nodes = ast.walk(function) if isinstance(function, ast.FunctionDef) else ()
            for call in (node for node in nodes if isinstance(node, ast.Call)):
                yield function, getattr(call.func, "attr", None) or getattr(call.func, "id", ""), call.args


def _written():
    """Dice names and question titles, read from the source. A function that passes one on is followed."""
    calls = list(_calls())
    for what, engine_calls in _NAMING.items():
        takers = list(engine_calls.items())
        for taker, place in takers:
            for function, called, arguments in calls:
                if called != taker or place >= len(arguments):
                    continue
                yield from (f"{what} {text}" for text in _wordings(function, arguments[place]))
                parameters = [each.arg for each in function.args.args if each.arg != "self"]
                passed_on = getattr(arguments[place], "id", None)
                if passed_on in parameters and (function.name, parameters.index(passed_on)) not in takers:
                    takers.append((function.name, parameters.index(passed_on)))


def names():
    """Each as "title name", or "all name" if no one title declares it."""
    titles = {f"{id} {name}" for id, game in games().items() for name in _declared(game)}
    forms = (f"form {each.name} = {_default(each)}" for each in dataclasses.fields(Field)[3:])
    return titles | {f"all {name}" for name in (*_written(), *forms)}


def manifest(format):
    path = FORMATS / str(format) / "names.txt"
    return set(path.read_text("utf-8").splitlines()) if path.exists() else set()


def record(format):
    lines = sorted(manifest(format) | names())
    (FORMATS / str(format)).mkdir(exist_ok=True)
    (FORMATS / str(format) / "names.txt").write_text("".join(f"{line}\n" for line in lines), "utf-8")


if __name__ == "__main__":
    from referee.engine.migrations import FORMAT

    record(FORMAT)
