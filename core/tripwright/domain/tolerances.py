"""What counts as meeting a wish that is put loosely. Planner, finders and critic share these."""

from decimal import Decimal

from tripwright.contracts.places import City, Meal, Place
from tripwright.domain.money import adult_price

# In a straight line: a quarter of the city for its sights, and a stroll for a meal.
NEAR_SIGHT_KM, NEAR_MEAL_KM = 1.5, 1.0
OUTSIDE_MINUTES = 15
# A sight that all go for.
ICON_FAME = 90
# A route is tighter if it saves this many minutes.
WORTH_SAVING_MINUTES = 10
# On a day trip, a longer leg is the way between the two cities, which no estimate can time.
BETWEEN_CITIES_KM = 20
# A stated price within this share of the guide's is right enough.
PRICE_MARGIN = Decimal("0.1")
# What a meal or a taxi costs is partly choice or luck: this much of the usual price is not.
LEAST_SHARE = Decimal("0.5")
# A meal stands out if it costs this many of the city's modest ones.
SPECIAL_MEAL_ALLOWANCES = 2


def least_price(usual: Decimal, *, is_a_ticket: bool) -> Decimal:
    """The lowest stated price that can be believed."""
    return usual * (1 - PRICE_MARGIN if is_a_ticket else LEAST_SHARE)


def stands_out(eatery: Place, meal: Meal, city: City) -> bool:
    dear = adult_price(eatery.price, meal) >= SPECIAL_MEAL_ALLOWANCES * city.meal_allowance[meal]
    return dear or "fine_dining" in eatery.categories
