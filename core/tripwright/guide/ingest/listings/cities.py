"""A city's currency, fares and habits, estimated from its country."""

import math
from decimal import Decimal

from tripwright.contracts.money import Rates
from tripwright.contracts.places import ChildPrice, City, Destination, Fares, MealTime
from tripwright.domain.money import minor_unit, rate
from tripwright.errors import TripwrightError
from tripwright.guide.store.countries import usual
from tripwright.guide.store.gazetteer import currency_of
from tripwright.rates.exchange import packaged_rates
from tripwright.text.names import id_words

# In dollars at United States prices, as the categories' own estimates are.
LUNCH, DINNER, SNACK = 18, 27, 6
# Visitors pay city-centre prices, which run above the country's.
VISITOR_MARKUP = Decimal("1.3")


def describe_city(destination: Destination, rates: Rates | None = None) -> City:
    """`rates` are needed only for a currency that the packaged ones lack."""
    name, country = destination.name, destination.country
    if destination.lat is None or destination.lon is None or destination.timezone is None:
        raise TripwrightError(f"The position and time zone of {name} are not known.")
    currency = currency_of(country)
    per_dollar = rate("USD", currency, rates or packaged_rates([currency]))
    level = Decimal(str(usual("price_level", country)))
    meal = per_dollar * level * VISITOR_MARKUP * Decimal(str(usual("eating_out", country)))
    # Fares are mostly wages, so they fall faster than other prices do.
    fare = per_dollar * level * level.sqrt()
    clocks = usual("meal_times", country)
    return City(
        id="-".join([*id_words(name), str(destination.geonames or country.lower())]),
        name=name,
        country=country,
        lat=destination.lat,
        lon=destination.lon,
        timezone=destination.timezone,
        currency=currency,
        fares=Fares(
            basis="estimated",
            note="from the country's price level",
            transit=round_up(fare * 4, currency),
            transit_per_km=round_up(fare / 8, currency),
            transit_children=[ChildPrice(up_to_age=3, amount=Decimal(0))],
            taxi_base=round_up(fare * 7, currency),
            taxi_per_km=round_up(fare * 3, currency),
        ),
        meal_times={
            "lunch": MealTime(earliest=clocks[0], latest=clocks[1]),
            "dinner": MealTime(earliest=clocks[2], latest=clocks[3]),
        },
        meal_allowance={
            "lunch": round_up(meal * LUNCH, currency),
            "dinner": round_up(meal * DINNER, currency),
        },
        snack_allowance=round_up(meal * SNACK, currency),
    )


def at_local_prices(dollars: Decimal, city: City) -> Decimal:
    """What costs this much in the United States, going by what meals cost in the city."""
    return dollars * sum(city.meal_allowance.values()) / (LUNCH + DINNER)


def round_up(amount: Decimal, currency: str) -> Decimal:
    """To two figures, so that an estimate does not look exact."""
    unit = Decimal(1).scaleb(amount.adjusted() - 1)
    step = max(unit * (5 if amount >= 50 * unit else 1), minor_unit(currency))
    return Decimal(f"{math.ceil(amount / step) * step:f}") if amount else Decimal(0)
