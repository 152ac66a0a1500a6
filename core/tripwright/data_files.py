"""The TOML files that come inside a package."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def load_toml(package: str, name: str) -> dict[str, Any]:
    """The package's `data/<name>.toml`. All callers share the result, so none may change it."""
    return tomllib.loads((files(package) / "data" / f"{name}.toml").read_text("utf-8"))
