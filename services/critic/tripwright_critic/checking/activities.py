"""What a timetable's slots say is done: the stops, their prices and the ways between them."""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import pairwise, zip_longest

from tripwright.contracts.audit import Finding, Fix, Rule
from tripwright.contracts.base import Point
from tripwright.contracts.note import Note
from tripwright.contracts.places import Meal, Place
from tripwright.contracts.travel import Mode
from tripwright.domain.pace import OWN_MEAL_MINUTES
from tripwright.guide.store.city_guide import Guide
from tripwright.reading.amounts import Amount, find_amounts
from tripwright.text.clocks import length_in
from tripwright.text.names import plain_words
from tripwright_critic.checking import timetable_words as words
from tripwright_critic.checking.lines import BARE_NUMBER, LOCAL_MONEY, Line
from tripwright_critic.checking.mentions import (
    Mention,
    is_everyday,
    meal_in,
    mentions,
    names_a_kind,
)
from tripwright_critic.checking.outline import Slot, WrittenDay
from tripwright_critic.trip import REWORK, fault

# Left this long for "head to the Louvre", one is meant to go in.
LONGEST_JOURNEY = 60
GLANCE_MINUTES = 10
_FREE = re.compile(r"(?<![\w-])free\b(?! (?:time|morning|afternoon|evening|to)\b)", re.IGNORECASE)
# What follows is there in case, and is no stop.
_STAND_BY = re.compile(r"(?:if|or|in case|otherwise|alternatively|backup|rainy)\b", re.IGNORECASE)
_NEARBY = re.compile(r"\b(?:nearby|close by|next door|on[ -]site|in the area)\b", re.IGNORECASE)
_AT = re.compile(r"^[^|(.;]* (?:in|near) [^|(.;]* (at .+)")
_LAST_CELL = re.compile(rf"(?<!\d)[,;|] ?({BARE_NUMBER})$")


@dataclass(kw_only=True)
class StatedWay:
    """What is said of the way to a stop."""

    modes: set[Mode] = field(default_factory=set)
    minutes: int | None = None
    price: Amount | None = None
    leaves: int | None = None
    towards: str = ""


@dataclass(kw_only=True)
class Activity:
    name: str
    place: Place | None = None
    point: Point | None = None
    unknown: bool = False
    """It names a place that the guide lacks."""
    meal: Meal | None = None
    nearby: bool = False
    """It is a meal that is said to be by the stop before it."""
    price: Amount | None = None
    length: int | None = None
    way: StatedWay = field(default_factory=StatedWay)
    earliest: int = 0
    latest: int = 0
    """When it may start. The two are the same where a time is given."""
    firm_end: int | None = None
    start: int = 0
    end: int = 0

    @property
    def is_stop(self) -> bool:
        return bool(self.place or self.unknown or self.meal)

    def fault(self, rule: Rule, message: Note, day: int, fix: Fix = REWORK) -> Finding:
        place_id = self.place.id if self.place else None
        return fault(rule, message, fix, day=day, stop=self.name, place_id=place_id)

    @property
    def usual_minutes(self) -> int:
        usual = self.place.minutes if self.place else OWN_MEAL_MINUTES * self.is_stop
        return self.length or usual

    @property
    def least_minutes(self) -> int:
        """A hurried visit. Any shorter and it is not a visit at all."""
        return self.length or max(self.usual_minutes // 3, GLANCE_MINUTES * self.is_stop)

    @property
    def lacks_a_price(self) -> bool:
        free = self.place and not self.place.price.amount
        return self.is_stop and self.price is None and not free


def amounts_in(text: str, currency: str) -> list[Amount]:
    """The sums on a line. "Free" is a sum, and so is a bare number that ends a row."""
    found = []
    if any(character.isdigit() for character in text):
        found = find_amounts(text.replace(LOCAL_MONEY, currency))
    if not found and (cell := _LAST_CELL.search(text)):
        return find_amounts(f"{currency} {cell[1]}")
    return found or ([Amount(Decimal(0))] if _FREE.search(text) else [])


class DayActivities:
    def __init__(self, day: WrittenDay, guide: Guide) -> None:
        self.guide, self._way = guide, StatedWay()
        self.slots: list[tuple[Slot, list[Activity]]] = []
        self.all: list[Activity] = []
        self.prices: list[list[Amount]] = []
        """The sums on each line that has any."""
        self.unpriced = False
        self.unread: list[Line] = []
        for slot, following in zip_longest(day.slots, day.slots[1:]):
            if _is_travel(slot.head.text) and not self._stays(slot, following):
                for line in (slot.head, *slot.details):
                    self._travel(line, slot if line is slot.head else None)
            elif activities := self._slot(slot, following):
                self.slots.append((slot, activities))
                self.all += activities
        for before, activity in pairwise(self.all):
            if activity.nearby and activity.point is None:
                activity.point = before.point
        self.unpriced |= any(each.lacks_a_price for each in self.all)

    def _slot(self, slot: Slot, following: Slot | None) -> list[Activity]:
        head = slot.head
        named = mentions((_is_travel(head.text) and _after_to(head.text)) or head.text, self.guide)
        own = self._activities(head, named)
        # "Lunch" or "Northern temples" leaves it to the lines below to say where.
        titled = not any(each.place or (each.unknown and names_a_kind(each.name)) for each in own)
        title, listed = own[0], self._details(slot, own, lists_stops=titled or slot.start is None)
        if titled and any(each.is_stop for each in listed):
            first = listed[0]
            first.meal, first.price = first.meal or title.meal, first.price or title.price
            first.way = title.way
            return listed
        if title.is_stop or title.point:
            return own + listed
        if not (named or is_everyday(head.text, self.guide)):
            self.unread.append(head)
        if _only_heads(slot, following):
            self._way = title.way
            return listed
        return own + listed

    def _details(self, slot: Slot, own: list[Activity], *, lists_stops: bool) -> list[Activity]:
        """Reads the lines under a slot, and gives any further stops that they list."""
        listed: list[Activity] = []
        for line in slot.details:
            # "Free time: linger at the Louvre" is no second visit.
            seen = {each.name for each in (*self.all[-1:], *own, *listed)}
            named = self._listed(line) if lists_stops else []
            fresh = [each for each in named if (each.found or each).name not in seen]
            if _is_travel(line.text) and not (named and length_in(line.text) is None):
                self._travel(line)
            elif fresh:
                listed += self._activities(line, fresh)
            else:
                self._describe((listed or own)[-1], line)
        return listed

    def _stays(self, slot: Slot, following: Slot | None) -> bool:
        """Whether "walk to the Louvre" is the visit itself, or only the way to the next line."""
        if meal_in(slot.head.text):
            return True
        named = mentions(_after_to(slot.head.text), self.guide)
        places = [mention.found for mention in named if isinstance(mention.found, Place)]
        after = mentions(following.head.text, self.guide) if following else []
        if not places or any(mention.found in places for mention in after):
            return False
        end = slot.end or (following.start if following else None)
        return slot.start is None or end is None or end - slot.start > LONGEST_JOURNEY

    def _listed(self, line: Line) -> list[Mention]:
        """The names on a line of a list. A line of description has capitals in it too."""
        if _STAND_BY.match(line.text):
            return []
        opening = re.split(r" - |[:|(.]", line.text)[0].strip()

        def is_entry(name: str) -> bool:
            alone = opening.endswith(name) and len(opening.split()) <= len(name.split()) + 2
            title = self.guide.city.name in name
            return not title and (alone or names_a_kind(name) or f"at {name}" in line.text)

        named = mentions(line.text, self.guide)
        return [
            each for each in named if not each.approximate and (each.found or is_entry(each.name))
        ]

    def _activities(self, line: Line, named: list[Mention]) -> list[Activity]:
        meal = meal_in(line.text)
        found = [_activity(each, meal) for each in (self._table(line, named) if meal else named)]
        found = found or [Activity(name=meal.capitalize() if meal else _label(line), meal=meal)]
        first = found[0]
        first.nearby = bool(meal and not named and _NEARBY.search(line.text))
        first.way, self._way = self._way_to(first), StatedWay()
        if len(found) == 1 and not _modes_in(line.text):
            first.length = length_in(line.text)
        for activity, amount in zip(found, self._amounts(line), strict=False):
            activity.price = amount
        return found

    def _table(self, line: Line, named: list[Mention]) -> list[Mention]:
        """In "dinner in Trastevere at Da Enzo", the district is not where one sits down."""
        eateries = [m for m in named if isinstance(m.found, Place) and m.found.kind == "eatery"]
        at = _AT.search(line.text)
        return (eateries or (at and mentions(at[1], self.guide)) or named)[:1]

    def _way_to(self, activity: Activity) -> StatedWay:
        """A walk to the summit, or to the station, is not the whole way to the next stop."""
        way = self._way
        if way.modes == {"walk"} and way.towards:
            ends = [mention.found for mention in mentions(way.towards, self.guide)]
            if activity.point not in ends:
                return StatedWay(price=way.price, leaves=way.leaves)
        return way

    def _describe(self, activity: Activity, line: Line) -> None:
        opening = plain_words(line.text)[:2]
        if activity.price is None or words.PRICES.intersection(opening):
            price = self._price(line)
            activity.price = activity.price or price

    def _travel(self, line: Line, slot: Slot | None = None) -> None:
        way, parts = self._way, plain_words(line.text)
        price, modes = self._price(line), _modes_in(line.text)
        way.price = way.price or price
        self.unpriced |= slot is not None and price is None and modes != {"walk"}
        if "there" in parts or ("from" in parts and "to" not in parts):
            return  # The way to the stop above it.
        way.modes |= modes
        way.towards = _after_to(line.text)
        way.minutes = length_in(line.text) or way.minutes
        if slot and slot.start is not None:
            way.leaves = way.leaves or slot.start

    def _price(self, line: Line) -> Amount | None:
        return next(iter(self._amounts(line)), None)

    def _amounts(self, line: Line) -> list[Amount]:
        if amounts := amounts_in(line.text, self.guide.city.currency):
            self.prices.append(amounts)
        return amounts


def _activity(mention: Mention, meal: Meal | None) -> Activity:
    found = mention.found
    if isinstance(found, Place):
        # One can lunch at a market, but lunch "in Gion" is not a visit to it.
        vicinity = mention.approximate or "neighbourhood" in found.categories
        if not (meal and vicinity and found.kind == "sight"):
            return Activity(name=found.name, place=found, point=found, meal=meal)
    if found or mention.approximate:
        name = (found or mention).name
        name = f"{meal.capitalize()} near {name}" if meal else name
        return Activity(name=name, point=found, meal=meal)
    return Activity(name=mention.name, unknown=True, meal=meal)


def _only_heads(slot: Slot, following: Slot | None) -> bool:
    """A heading such as "Morning (9:00-12:00)" takes no time of its own."""
    inside = following and following.start is not None and following.start < (slot.end or 0)
    return slot.start is None or bool(inside)


def _label(line: Line) -> str:
    return re.split(r" [|(]", line.text)[0][:60]


def _modes_in(text: str) -> set[Mode]:
    return {words.MODES[word] for word in plain_words(text) if word in words.MODES}


def _after_to(text: str) -> str:
    return text.partition(" to ")[2]


def _is_travel(text: str) -> bool:
    """Such as "Bus to Gion" or "20 min walk", but not "Walk the Philosopher's Path"."""
    parts = plain_words(re.split(r"[:|(,]|\. ", text)[0])
    parts = [word for word in parts if not word[0].isdigit() and word not in words.MEASURES]
    if not parts or not (parts[0] in words.JOURNEYS or parts[0] in words.MODES):
        return False
    if "to" in parts or "there" in parts or parts[0] in words.TRANSFERS:
        return True
    only_travel = words.JOURNEYS | words.FILLERS | words.MODES.keys()
    return only_travel >= {*parts} and bool(_modes_in(text) or words.TRANSFERS & {*parts})
