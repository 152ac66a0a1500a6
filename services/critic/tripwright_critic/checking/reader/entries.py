"""A day's activities as they are read, and what later words add to the last of them."""

from collections.abc import Sequence

from tripwright.errors import TripwrightError
from tripwright_critic.checking.activity import Activity, StatedWay
from tripwright_critic.checking.reader import ways
from tripwright_critic.checking.reader.meals import serves_meals
from tripwright_critic.checking.reader.scopes import label_of
from tripwright_critic.checking.reader.slots import Slot
from tripwright_critic.checking.reader.timeline import Timeline
from tripwright_critic.checking.reader.tokens import Token

MAX_ENTRIES = 60


class Entries:
    def __init__(self, time: Timeline, activities: list[Activity]) -> None:
        self._time, self.all = time, activities
        self.way = StatedWay()
        """To the next stop."""
        self.blank: Activity | None = None
        """Such as "12:30 Lunch", whose place the next line may give."""

    @property
    def last(self) -> Activity | None:
        return self.all[-1] if self.all else None

    def add(self, activity: Activity, slot: Slot, *, is_blank: bool) -> None:
        activity.way, self.way = ways.merged(self.way, activity.way), StatedWay()
        if slot.activities and activity.is_part_of(slot.activities[-1]):
            slot.activities[-1].take_in(activity)
        elif self.blank and self.blank is self.last and self._fills(activity, self.blank, slot):
            self._put_in_place_of(self.blank, activity)
        elif len(self.all) == MAX_ENTRIES:
            raise TripwrightError(f"One day has too many entries: the most is {MAX_ENTRIES}.")
        else:
            self.all.append(activity)
            slot.activities.append(activity)
        self.blank = activity if is_blank else None

    def locate(self, place: Activity) -> None:
        """Takes "Where: X" for an entry that names no place. For any other it is an address."""
        last = self.all[-1]
        is_a_title = last.unknown and not last.meal and place.place is not None
        if is_a_title or (
            last is self.blank and self._fills(place, last, self._time.slot_of(last))
        ):
            self._put_in_place_of(last, place)
            self.blank = None

    def _fills(self, activity: Activity, blank: Activity, slot: Slot) -> bool:
        """A name under "12:30 Lunch" or "9:00 Old town" is where that is."""
        if slot is not self._time.slot_of(blank) and (slot.start is not None or not blank.meal):
            return False
        if blank.meal or blank.snack:
            eats = activity.unknown or (activity.place and serves_meals(activity.place))
            return bool(eats) and activity.meal in (None, blank.meal)
        is_a_district = blank.point is not None
        return bool(activity.written) and not (is_a_district and blank.line != activity.line)

    def _put_in_place_of(self, blank: Activity, activity: Activity) -> None:
        activity.meal, activity.price = activity.meal or blank.meal, activity.price or blank.price
        activity.way, activity.in_passing = ways.merged(blank.way, activity.way), False
        activity.point = activity.point or blank.point
        activity.length = activity.length or blank.length
        home = self._time.slot_of(blank).activities
        self.all[-1] = home[home.index(blank)] = activity

    def move_last_to(self, slot: Slot) -> None:
        last = self.all[-1]
        self._time.slot_of(last).activities.remove(last)
        slot.activities.append(last)
        last.in_passing = last.unsure = False

    def take_way_there(self, tokens: Sequence[Token]) -> None:
        if len(self.all) > 1 and (way := ways.way_from(tokens, self.all[-2])):
            self.all[-1].way = ways.merged(self.all[-1].way, way)

    def add_way(self, tokens: Sequence[Token]) -> None:
        self.way = ways.merged(self.way, ways.way_in(tokens))

    def describe(self, tokens: Sequence[Token]) -> None:
        """Takes a price, a length or a way from words about the stop above."""
        said = [each for each in tokens if each.scope not in ("maybe", "refused")]
        price = next((each.price for each in said if each.price), None)
        if ways.is_travel(tokens):
            self._travel(said)
        elif last := self.last:
            last.price = last.price or price
            last.length = last.length or _stated_length(said)
            last.outside |= any(each.is_("outside") and " " in each.word for each in said[:8])

    def _travel(self, tokens: Sequence[Token]) -> None:
        """A label such as "Transport" does not say whether it is the way there or the way on."""
        way, label = ways.way_in(tokens), label_of(tokens)
        is_there = [each.word for each in label] == ["getting", "there"]
        if is_there and self.last and not self.last.way.minutes:
            self.last.way = ways.merged(self.last.way, way)
        elif ways.is_the_way_on(tokens):
            self.add_way(tokens)
        else:
            self.way.price = self.way.price or way.price


def _stated_length(tokens: Sequence[Token]) -> int | None:
    """Of "Duration: 2 hours", or of "Museum · 2 h · €17"."""
    is_labelled = any(each.is_("lasts") for each in label_of(tokens))
    for at, token in enumerate(tokens):
        around = [*tokens[max(0, at - 1) : at], *tokens[at + 1 : at + 2]]
        stands_alone = len(around) == 2 and all(each.word in "·|•" and each.word for each in around)
        if token.minutes and (is_labelled or stands_alone):
            return token.minutes
    return None
