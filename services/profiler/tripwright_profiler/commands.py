"""The parts of an edit that act on one stop: drop, pin, unpin, swap and move."""

import datetime as dt
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from tripwright.contracts.edit import Move, StopChange, Swap
from tripwright.contracts.plan import Plan
from tripwright.guide.store.city_index import name_key
from tripwright.guide.store.guides import load_guide
from tripwright.reading.lexicon import is_filler, pattern, singular
from tripwright.reading.passage import Passage, Stance
from tripwright.reading.reader import read_into
from tripwright.reading.settle import Doubt
from tripwright.reading.times import TimeOfDay, claim_times
from tripwright.reading.wishes import DayDetail, DayOfTrip, Wishes
from tripwright_profiler.stops import (
    Located,
    all_stops,
    exactly_named,
    find_stops,
    guide_place,
    named,
    take_day,
)

_POLITE = r"(?i)(?:<polite>\b[ ,]*)*"
_BETTER = "<cheaper>|<nicer>|different|another"
_A_MEAL = r"(?:the |day )?(?:\S+ )?(?:lunch|dinner).*"
# The first that fits, with a `stop` that points into the plan, is taken.
_FORMS = [
    ("thin", r"(?:there are |that'?s )?(?:too many|fewer|less|not so many) (?P<stop>.+)"),
    ("unpin", r"(?:unpin|unlock|release) (?P<stop>.+)"),
    ("pin", r"<pin> (?P<stop>.+)"),
    ("swap", rf"<dislike> (?P<stop>{_A_MEAL})"),
    ("drop", r"<drop> (?P<stop>.+?)(?: from the (?:plan|trip|itinerary))?"),
    ("drop", r"(?:take|leave) (?P<stop>.+) (?:out|off)"),
    ("move", r"<move> (?P<stop>.+?) (?:to|on|at|until|in) (?P<to>.+)"),
    ("move", rf"(?P<stop>{_A_MEAL}?) at (?P<to>.+)"),
    ("move", r"<move> (?P<stop>.+?) (?P<to>earlier|later)"),
    ("move", rf"(?:an? )?(?P<to>earlier|later) (?P<stop>{_A_MEAL})"),
    ("move", rf"(?P<stop>{_A_MEAL}?) (?P<to>earlier|later)"),
    ("swap", r"<swap> (?P<stop>.+?) (?:for|with|to|by) (?P<to>.+)"),
    ("swap", r"<swap> (?P<stop>.+)"),
    ("swap", r"(?P<to>.+?) (?:instead of|in place of|rather than) (?P<stop>.+)"),
    ("swap", r"(?:is there )?(?:any|some)\w+ (?P<to>cheaper|nicer) than (?P<stop>.+)"),
    ("swap", rf"make (?P<stop>.+?) (?P<to>{_BETTER})"),
    ("swap", rf"(?:(?:find|get|have|give) (?:me |us )?)?(?:an? )?(?P<to>{_BETTER}) (?P<stop>.+)"),
    ("swap", rf"(?P<to>.+?) for (?P<stop>{_A_MEAL})"),
    ("swap", r"(?P<stop>.+?) (?:is|are|looks|seems) (?:a bit )?(?P<to>too (?:expensive|pricey))"),
    ("swap", rf"(?P<stop>{_A_MEAL}?|.*meals|food) (?P<to>{_BETTER})"),
    ("place", r"(?!.*(?:ticket|book|reserv|table))(?P<stop>.+?) (?:on|at|in) (?P<to>.+)"),
]
_POINTING = r"\b(?:the|that|this)\b(?! (?:lunch|dinner)$)|\b<nth> (?!day)|\bstop\b"
_EVERY_MEAL = re.compile(
    r"(?i)(?:(?:all|both|of|the|our|my) )*(?:(lunch|dinner)e?s|meals|food)"
    r"|(?:every|each) (?:(lunch|dinner)|meal)"
)
_EVERY_DAY = re.compile(r"(?i) (?:on )?(?:both|all|each|every) (?:days?|nights?)")
_BREAK = re.compile(r"[;!?\n,]+ ?|\.(?: |$)| (?:and|but|then) ", re.IGNORECASE)
_PARTS_OF_DAY = {
    "morning": TimeOfDay(9, 30, exact=True),
    "afternoon": TimeOfDay(14, 30, exact=True),
    "evening": TimeOfDay(18, 0, exact=True),
}
_SHIFTS = {"earlier": -1, "later": 1}
_LONGEST_COMMAND = 300


@dataclass(frozen=True)
class _Move:
    day: int | None = None
    time: TimeOfDay | None = None
    hours: int = 0


@dataclass
class Commands:
    plan: Plan
    today: dt.date
    choose: Callable[[Doubt], int]
    """Gives the index of the option that the traveller picks."""
    changes: list[StopChange] = field(default_factory=list)
    places: dict[str, Stance] = field(default_factory=dict)
    place_days: dict[str, DayOfTrip] = field(default_factory=dict)
    details: list[DayDetail] = field(default_factory=list)

    def read(self, text: str) -> str:
        """Carries out the commands in the text, and returns the rest of it."""
        text = text.replace("’", "'").strip()
        verb, _, name = text.partition(" ")
        # The web page sends these, and a stop's name may hold any words at all.
        if verb in ("swap", "drop", "pin", "unpin") and (stops := exactly_named(name, self.plan)):
            self._act(verb, self._one(name, stops), "", by_name=True)
            return ""
        if self._exchange_days(text) or self._exchange(text):
            return ""
        rest, action = text, None
        for start, end in self._pieces(text):
            if action and pattern(r"(?i)<correction>\b").match(text, start):
                raise Doubt(f'I could not tell which part of "{text}" stands. What shall change?')
            action = self._command(text[start:end], action)
            if action:
                rest = rest[:start] + ".".ljust(end - start) + rest[end:]
        return rest

    def _pieces(self, text: str) -> Iterator[tuple[int, int]]:
        masked = re.sub(r"(?i)\b(st|mt)\.", r"\1_", text)
        masked = re.sub(r"(?i)(thing|where) but", r"\1_but", masked)
        for name in ["fish and chips", *(each.stop.name for each in all_stops(self.plan))]:
            masked = re.sub(re.escape(name), "_" * len(name), masked, flags=re.IGNORECASE)
        start = 0
        for gap in _BREAK.finditer(masked):
            yield start, gap.start()
            start = gap.end()
        yield start, len(text)

    def _command(self, piece: str, previous: str | None) -> str | None:
        if not piece.strip() or len(piece) > _LONGEST_COMMAND:
            return None
        # "Drop the castle, not the museum" leaves the museum alone.
        spared = re.fullmatch(r"(?i)not (.+)", piece.strip())
        if previous and spared and find_stops(spared[1], self.plan):
            return "spare"
        for action, form in _FORMS:
            found = pattern(f"{_POLITE}{form}(?: instead)?(?: please)?").fullmatch(piece.strip())
            if found and self._attempt(action, found["stop"], found.groupdict().get("to") or ""):
                return action
        # "Drop Nijo Castle and the aquarium".
        if previous in ("drop", "pin", "unpin") and previous and self._attempt(previous, piece, ""):
            return previous
        return None

    def _attempt(self, action: str, reference: str, target: str) -> bool:
        if action == "thin":
            return self._thin(reference)
        if daily := _EVERY_DAY.search(f" {target}"):
            reference, target = f"every {reference}", f" {target}".replace(daily[0], "").strip()
        if action in ("move", "place") and not self._destination(target):
            return False
        if action == "swap" and re.match(r"(?i)\W*(?:no|not|nothing|don'?t|any\w+ but)\b", target):
            return False
        if action in ("move", "swap") and (every := _EVERY_MEAL.fullmatch(reference)):
            return self._every_meal(action, (every[1] or every[2] or "").lower(), target)
        if one := re.fullmatch(r"(?i)one of (?:the|those|these) (\w+)", reference):
            reference = f"the {singular(one[1].lower())}"
        by_name = bool(named(reference, self.plan))
        if action == "place":
            # "The Louvre in the afternoon" moves it, and "a museum on day 2" does not.
            if not by_name or pattern("(?i)<insists>|no |not |start|end|finish|stay|hotel").search(
                reference
            ):
                return False
            action = "move"
        stops = find_stops(reference, self.plan)
        if stops is None:
            return action == "unpin" and self._release(reference)
        # "Skip dinner" and "no sushi" are lasting wishes; "skip the second dinner" is one stop.
        if action == "drop" and not by_name and not pattern(_POINTING).search(reference.lower()):
            return False
        eatery = by_name or bool(re.search("(?i)place|restaurant", reference))
        self._act(action, self._one(reference, stops), target, by_name=eatery)
        return True

    def _every_meal(self, action: str, meal: str, target: str) -> bool:
        stops = [s for s in all_stops(self.plan) if s.stop.meal and meal in ("", s.stop.meal)]
        if action == "swap":
            stops = [each for each in stops if each.stop.place_id] or stops
        for each in stops:
            self._act(action, each, target, by_name=False)
        return bool(stops)

    def _thin(self, kind: str) -> bool:
        """Fewer temples are not none: every second one is swapped."""
        stops = find_stops(singular(kind.lower()), self.plan) or []
        sights = [each for each in stops if each.stop.kind == "sight"]
        if singular(kind.lower()) in ("stop", "sight", "place", "thing"):
            return False
        for each in sights[1::2]:
            self._act("swap", each, "", by_name=False)
        return len(sights) > 1

    def _release(self, name: str) -> bool:
        held = [each for each in self.plan.request.must_see if name_key(each) == name_key(name)]
        self.places.update(dict.fromkeys(held, "neutral"))
        return bool(held)

    def _one(self, reference: str, stops: list[Located]) -> Located:
        if len(stops) == 1:
            return stops[0]
        question = (
            f'Which do you mean by "{reference}"?'
            if stops
            else f'The plan has nothing that fits "{reference}". Which stop do you mean?'
        )
        stops = stops or all_stops(self.plan)
        return stops[self.choose(Doubt(question, [each.label for each in stops]))]

    def _act(self, action: str, at: Located, target: str, *, by_name: bool) -> None:
        stop = at.stop
        if action == "move":
            self._move(at, self._destination(target) or _Move())
        elif action == "swap":
            self.changes.append(Swap(day=at.day, stop=at.index, **self._wanted(at, target)))
            self.set_stance(at, "neutral")
        elif action == "drop" and stop.meal and not (by_name and stop.place_id):
            self.details.append(DayDetail(at.day, {"skip_meals": [stop.meal]}, stop.name))
            self.set_stance(at, "neutral")
        elif stop.place_id:
            stances: dict[str, Stance] = {"drop": "against", "pin": "for", "unpin": "neutral"}
            self.set_stance(at, stances[action])

    def set_stance(self, at: Located, stance: Stance) -> None:
        """Also withdraws what the request says of the stop under another name."""
        request = self.plan.request
        for name in request.must_see + [booking.name for booking in request.bookings]:
            if named(name, self.plan) == [at]:
                if stance == "for":
                    return
                self.places[name] = "neutral"
        self.places[at.stop.name] = stance

    def _destination(self, target: str) -> _Move | None:
        """None if the words are not just a day and a time."""
        if target in _SHIFTS:
            return _Move(hours=_SHIFTS[target])
        day, rest = take_day(target.lower(), self.plan)
        passage = Passage(f"at {rest}")
        claim_times(passage)
        words = name_key(passage.free).split()
        times = [token.value for token in passage.of("time")]
        times += [time for part, time in _PARTS_OF_DAY.items() if part in words]
        if not all(map(is_filler, words)) or (day is None and not times):
            return None
        return _Move(day, times[0] if times else None)

    def _move(self, at: Located, move: _Move) -> None:
        day, start = move.day, at.stop.start
        if day == 0:
            days = [f"Day {number}, {day.date:%A}" for number, day in enumerate(self.plan.days, 1)]
            question = f"That is not a day of this trip. Which day is {at.stop.name} for?"
            day = 1 + self.choose(Doubt(question, days))
        time = move.time and move.time.clock(morning_from=11 if at.stop.meal else 8)
        if move.hours:
            time = self._at_a_meal_time(at, start.replace(hour=(start.hour + move.hours) % 24))
        for name in self.plan.request.must_see_days:
            if day and named(name, self.plan) == [at]:
                self.place_days[name] = day
        self.changes.append(Move(day=at.day, stop=at.index, to_day=day, to_time=time))

    def _at_a_meal_time(self, at: Located, time: dt.time) -> dt.time:
        """An hour earlier may be before anywhere serves the meal."""
        request = self.plan.request
        guide = load_guide(request.destinations[request.city_of_day[at.day - 1]])
        if guide is None or at.stop.meal is None:
            return time
        usual = guide.city.meal_times[at.stop.meal]
        nearest = min(max(time, usual.earliest), usual.latest)
        same_way = nearest != at.stop.start and (nearest < at.stop.start) == (time < at.stop.start)
        return nearest if same_way else time

    def _exchange_days(self, text: str) -> bool:
        """As in "swap day 1 and day 2". Each stop keeps its time."""
        form = rf"{_POLITE}(?:swap|switch|flip) (.{{1,20}}) (?:and|with) (.{{1,20}}?)\.?"
        if not (found := pattern(form).fullmatch(text.lower().replace("days", "day"))):
            return False
        said = [
            take_day(f"day {each}" if each.isdecimal() else each, self.plan)
            for each in found.groups()
        ]
        (one, rest), (other, more) = said
        if not (one and other and one != other and all(map(is_filler, f"{rest} {more}".split()))):
            return False
        for each in all_stops(self.plan):
            if each.day in (one, other):
                start = TimeOfDay(each.stop.start.hour, each.stop.start.minute, exact=True)
                self._move(
                    each, _Move(one + other - each.day, start if each.stop.place_id else None)
                )
        return True

    def _exchange(self, text: str) -> bool:
        """As in "swap the castle and the market", where both are in the plan."""
        form = rf"{_POLITE}(?:swap|switch) (.{{1,80}}) (?:and|with) (.{{1,80}}?)\.?"
        found = pattern(form).fullmatch(text)
        pair = [named(name, self.plan) for name in found.groups()] if found else []
        if len(pair) != 2 or any(len(stops) != 1 for stops in pair):
            return False
        for (one,), (other,) in (pair, pair[::-1]):
            start = other.stop.start
            self._move(one, _Move(other.day, TimeOfDay(start.hour, start.minute, exact=True)))
        return True

    def _named_target(self, words: str, wishes: Wishes) -> str | None:
        names = [name for name, stance in wishes.places.items() if stance == "for"]
        if re.match(r"(?i)some|any|an? ", words) or not (names or wishes.not_understood):
            return None
        if known := guide_place(names[0] if names else words, self.plan):
            return known[1]
        return names[0] if names and not names[0].islower() else None

    def _wanted(self, at: Located, target: str) -> dict[str, Any]:
        """The fields of a StopChange that say what to swap for."""
        rest, cheaper = pattern(r"(?i)<cheaper>|(?<=thing )free\b").subn("", target)
        rest, nicer = pattern(r"(?i)<nicer>").subn("", rest)
        wishes = Wishes()
        read_into(wishes, f"see {rest}", self.today, guess_city=False)
        if name := self._named_target(rest.strip(), wishes):
            avoided = [each for each in self.plan.request.avoid if name_key(each) == name_key(name)]
            self.places.update(dict.fromkeys(avoided, "neutral"))
            return {"name": name}
        categories = [key for key, stance in wishes.categories.items() if stance == "for"]
        unusable = wishes.places or wishes.not_understood or wishes.other_interests or wishes.diets
        if not unusable and len(categories) == len(wishes.categories):
            return {"cheaper": cheaper > 0, "nicer": nicer > 0, "categories": categories}
        question = (
            f"I can swap {at.stop.name} for a named place, a kind of place, or something cheaper "
            f'or nicer, but not for "{target}". What shall it be?'
        )
        options = ["Anything else", "Something cheaper", "Something nicer"]
        option = self.choose(Doubt(question, options))
        return {"cheaper": option == 1, "nicer": option == 2}
