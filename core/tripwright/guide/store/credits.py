"""The publishers that a plan must name."""

from collections.abc import Iterable

from tripwright.contracts.places import Place
from tripwright.contracts.plan import Credit
from tripwright.data_files import load_toml


def credit(publisher: str) -> Credit:
    known = load_toml("tripwright.guide.store", "publishers").get(publisher, {})
    return Credit(**{"publisher": publisher, **known})


def credits_for(places: Iterable[Place]) -> list[Credit]:
    publishers = {
        publisher
        for place in places
        for publisher in (place.publisher, place.hours.publisher, place.price.publisher)
        if publisher
    }
    return [credit(publisher) for publisher in sorted(publishers)]
