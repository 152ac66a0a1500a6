"""Whether an eatery can feed someone on a diet."""

from typing import Literal

from tripwright.contracts.places import Diet, Place
from tripwright.data_files import load_toml

Fit = Literal["yes", "unknown", "no"]


def diet_fit(place: Place, diet: Diet) -> Fit:
    known = load_toml("tripwright.domain", "diets")
    met_by = (diet, *known["met_by"].get(diet, ()))
    if any(place.diets.get(each) in ("yes", "only") for each in met_by):
        return "yes"
    refused = place.diets.get(diet) == "no" or (
        diet == "vegan" and place.diets.get("vegetarian") == "no"
    )
    if refused or any(kind in place.categories for kind in known["unlikely"].get(diet, ())):
        return "no"
    return "yes" if diet == "pescatarian" and "seafood" in place.categories else "unknown"
