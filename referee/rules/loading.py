"""Finding a title's modules and charts."""

import importlib
import pkgutil
import tomllib
from importlib import resources
from types import ModuleType

from referee.engine.charts import Chart
from referee.engine.running.start import ENGINE_MODULES
from referee.rules.aids import AidChart


def modules_of(*packages: str) -> list[ModuleType]:
    """The engine's modules, then every module in these packages but `game`, which is the caller."""
    modules = list(ENGINE_MODULES)
    for package in packages:
        found = pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}.")
        modules += [importlib.import_module(each.name) for each in found if each.name != f"{package}.game"]
    return modules


def charts_of(folder: str) -> dict[str, Chart]:
    files = sorted((resources.files("referee") / "tables" / folder).iterdir(), key=lambda file: file.name)
    named = {file.name.removesuffix(".toml"): file for file in files if file.name.endswith(".toml")}
    return {id: AidChart.from_data(id, tomllib.loads(file.read_text("utf-8"))) for id, file in named.items()}
