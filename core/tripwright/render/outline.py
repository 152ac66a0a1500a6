"""A place as a model is shown it."""

from tripwright.contracts.places import Place

MAX_NAME_LENGTH = 80


def outline(place: Place) -> dict[str, str]:
    """No description, which could sway the model's choice of stops."""
    return {"name": place.name[:MAX_NAME_LENGTH], "kind": ", ".join(place.categories[:3])}
