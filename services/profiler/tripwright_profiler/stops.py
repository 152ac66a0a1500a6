"""Which stop a traveller means: by name, or as "the second lunch" or "day 2's dinner"."""

import re
from dataclasses import dataclass

from tripwright.contracts.items import Stop
from tripwright.contracts.plan import Plan
from tripwright.domain.clock import to_minutes
from tripwright.guide.store.city_index import name_key
from tripwright.guide.store.guides import load_guide
from tripwright.reading.lengths import LAST_DAY, day_number
from tripwright.reading.lexicon import is_filler, pattern, phrases, singular, word_set
from tripwright.reading.passage import Passage
from tripwright.reading.spelling import mend_spelling
from tripwright.reading.times import claim_times

_DAY = (
    r"\b(?:day ?(?P<number>\d\d?|<units>)|(?P<nth><nth>) (?:day|night)"
    r"|(?P<weekday><weekday_forms>))(?:'?s)?\b"
)
_KINDS = {
    "stop": None, "one": None, "place": None, "thing": None, "item": None,
    "sight": "sight", "attraction": "sight", "visit": "sight", "activity": "sight",
    "meal": "meal", "restaurant": "meal", "eatery": "meal",
}  # fmt: skip
_PARTS_OF_DAY = {"morning": (0, 12), "afternoon": (12, 18), "evening": (18, 28)}
_SIMILAR = 80


@dataclass(frozen=True)
class Located:
    day: int
    index: int
    stop: Stop

    @property
    def label(self) -> str:
        return f"{self.stop.name} (day {self.day}, {self.stop.start:%H:%M})"


def all_stops(plan: Plan) -> list[Located]:
    return [
        Located(number, index, stop)
        for number, day in enumerate(plan.days, 1)
        for index, stop in enumerate(day.stops)
    ]


def take_day(text: str, plan: Plan) -> tuple[int | None, str]:
    """The day that the text mentions, 0 if the plan has no such day, and the rest of the text."""
    found = pattern(_DAY).search(text)
    if found is None:
        return None, text
    if found["weekday"]:
        names = [f"{day.date:%a}".lower() for day in plan.days]
        number = names.index(found["weekday"][:3]) + 1 if found["weekday"][:3] in names else 0
    else:
        number = day_number(found["number"] or found["nth"])
    number = len(plan.days) if number == LAST_DAY else number
    return number if number <= len(plan.days) else 0, text[: found.start()] + text[found.end() :]


def _described(text: str, stops: list[Located]) -> list[Located] | None:
    """The stops that fit a description, or None if the text is not one."""
    passage = Passage(text)
    claim_times(passage)
    for time in passage.of("time"):
        minute = to_minutes(time.value.clock(morning_from=8))
        stops = [s for s in stops if to_minutes(s.stop.start) <= minute <= to_minutes(s.stop.end)]
    position, rest, described = None, [], bool(passage.tokens)
    for word in name_key(passage.free).split():
        if pattern("<nth>").fullmatch(word) or word.isdecimal():
            position = day_number(word)
        elif word in _PARTS_OF_DAY:
            first, last = _PARTS_OF_DAY[word]
            stops = [s for s in stops if first * 60 <= to_minutes(s.stop.start) < last * 60]
        elif word in _KINDS:
            stops = [s for s in stops if _KINDS[word] in (None, s.stop.kind)]
            described = True
        elif not is_filler(word):
            rest.append(word)
    if rest:
        kind, value = phrases().get(" ".join(map(singular, rest)), ("", ""))
        if kind not in ("meal", "category") or rest[-1] != singular(rest[-1]):
            return None
        stops = [s for s in stops if value == s.stop.meal or value in s.stop.categories]
    elif not described:
        return None
    if position is None:
        return stops
    return stops[-1:] if position == LAST_DAY else stops[position - 1 : position]


def _bare(name: str) -> str:
    return name_key(name).removeprefix("the ")


def exactly_named(name: str, plan: Plan) -> list[Located]:
    return [each for each in all_stops(plan) if _bare(each.stop.name) == _bare(name)]


def guide_place(name: str, plan: Plan) -> tuple[str, str] | None:
    """The id and name of the place that the guide knows by this name."""
    for city in plan.request.destinations:
        guide = load_guide(city)
        if guide and (place := guide.find(name)):
            return place.id, place.name
    return None


def named(name: str, plan: Plan) -> list[Located]:
    """The stops with this name, a part of it, another name for it or a misspelling."""
    from rapidfuzz import fuzz

    stops = all_stops(plan)
    words = set(_bare(name).split())
    telling = {w for w in words if w not in word_set("place_nouns") and not is_filler(w)}
    if exact := exactly_named(name, plan):
        return exact
    kind, _ = phrases().get(" ".join(map(singular, _bare(name).split())), (None, None))
    if not telling or kind not in (None, "vehicle"):  # "The cruise" may be one of the stops.
        return []
    if partial := [each for each in stops if words <= set(_bare(each.stop.name).split())]:
        return partial
    if place := guide_place(name, plan):
        return [each for each in stops if each.stop.place_id == place[0]]

    # A shared "Temple" or "Museum" must not make two names look alike.
    def core(text: str) -> str:
        return "".join(w for w in _bare(text).split() if w not in word_set("place_nouns"))

    return [each for each in stops if fuzz.ratio(core(name), core(each.stop.name)) >= _SIMILAR]


def find_stops(text: str, plan: Plan) -> list[Located] | None:
    """Every stop that the text may mean, or None where it points at no stop of any plan."""
    if exact := exactly_named(text, plan):
        return exact
    day, rest = take_day(Passage(mend_spelling(text)).plain, plan)
    stops = [each for each in all_stops(plan) if day in (None, each.day)]
    described = _described(rest, stops)
    if described is not None:
        return described
    name = re.sub(r"\b(?:on|from|of|in)(?: the)? *$", "", rest) if day else text
    return [each for each in named(name, plan) if each in stops] or None
