"""The parsers' data files."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def data(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / f"data/{name}.toml").read_text("utf-8"))
