"""The publishers that a plan must name."""

import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from tripwright.contracts.places import Place
from tripwright.contracts.plan import Credit


@cache
def _known() -> dict[str, Credit]:
    text = (files("tripwright.guide") / "data" / "publishers.toml").read_text("utf-8")
    return {
        name: Credit(**{"publisher": name, **entry}) for name, entry in tomllib.loads(text).items()
    }


def credit(publisher: str) -> Credit:
    return _known().get(publisher) or Credit(publisher=publisher)


def credits_for(places: Iterable[Place]) -> list[Credit]:
    publishers = {
        publisher
        for place in places
        for publisher in (place.publisher, place.hours.publisher, place.price.publisher)
        if publisher
    }
    return [credit(publisher) for publisher in sorted(publishers)]
