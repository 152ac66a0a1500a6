"""A clause that asks, as typed questions with their places, day, time and kind."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from tripwright.contracts.inquiry import Inquiry, Topic
from tripwright.render.notes import note
from tripwright_profiler.follow_up.acts import TOPICS, chances_of
from tripwright_profiler.follow_up.leaving import asks_of_leaving
from tripwright_profiler.follow_up.places import Spot
from tripwright_profiler.follow_up.scan import Clause, Scan

Choose = Callable[[str, list[str]], int]
"""Puts a question with its options, and gives the index of the one that is chosen."""

_OF_A_PLACE = ("why", "alternatives", "hours", "price", "access", "diet", "about", "way", "near")
_OF_EACH_STOP = ("book", "hours", "price", "access", "diet")
_OF_A_MOMENT = ("hours", "schedule", "near", "why", "way", "alternatives")
_VAGUE = ("alternatives", "about", "other", "next")
_OF_DAYS = ("walking", "time", "money", "schedule")
_OF_THE_DAY_AT_HAND = ("hours", "price", "access", "about")
_MOST_OPTIONS = 6
_MORNING_FROM = 8
_KIND_OF_WORD: dict[Topic, dict[str, str]] = {
    "money": {"eat": "meal", "eatery": "meal", "taxi": "taxi", "travel": "travel",
              "vehicle": "transit", "ticket": "sight", "stop": "sight"},
    "time": {"taxi": "taxi", "vehicle": "transit", "travel": "travel", "eat": "meal",
             "free": "free", "rest": "free"},
    "way": {"taxi": "taxi", "walk": "walk", "vehicle": "transit"},
    "schedule": {"eat": "meal", "eatery": "meal", "free": "free"},
    "why": {"taxi": "taxi", "travel": "travel", "walk": "travel", "eatery": "meal"},
}  # fmt: skip
_CHILDREN = ("kid", "kids", "child", "children", "toddler")
_EATING = {"eat": "meal", "eatery": "meal"}


def _pointed_at(clause: Clause, topic: Topic) -> list[Spot]:
    """In "dinner at Roscioli" and "the museum at the Louvre" the name says it all."""
    named = [spot for spot in clause.places if spot.how in ("named", "landmark", "unknown")]
    if topic in ("way", "near"):
        spots = [s for s in clause.places if s in named or len(s.names) == 1]
        # What "a café near here" seeks is no stop, and the "it" of "how far is it" is no place.
        sought = topic == "near" and len(spots) > 1
        return [s for s in spots[sought:] if s.how != "pronoun" or s.typed or topic == "near"]
    if named or topic in ("walking", "time", "money", "other"):
        return named if topic != "other" else [spot for spot in named if spot.names]
    if topic in ("book", "next", "schedule", "why"):
        return [s for s in clause.places if len(s.names) == 1 and (s.how != "pronoun" or s.typed)]
    if topic != "alternatives" and len(clause.places) == 1 and clause.meals:
        # "How much is dinner?" is answered for each day.
        return [spot for spot in clause.places if len(spot.names) == 1]
    return clause.places


def _unlisted(said: Scan, clause: Clause) -> list[Spot]:
    """Words that mean nothing else are the name of a place that the guide lacks."""
    words = [word for word in clause.words if word.sort == "unknown"]
    if not words or clause.words.index(words[-1]) - clause.words.index(words[0]) >= len(words):
        return []
    return [Spot(said.passage.text[words[0].start : words[-1].end], "unknown")]


def _around(said: Scan, clause: Clause) -> list[Clause]:
    """The other clauses: those before it, nearest first, and then those after."""
    at = said.clauses.index(clause)
    return [*said.clauses[:at][::-1], *said.clauses[at + 1 :]]


def _still_to_come(said: Scan, spot: Spot) -> Spot:
    """On the day, "the restaurant" that one asks the way to is the next."""
    now = (said.moment.day, said.moment.time) if said.moment else None
    coming = [each for each in spot.stops if now and (each.day, each.stop.end) > now]
    if len(spot.names) < 2 or not coming:
        return spot
    return Spot.of_stops(spot.typed, "described", coming[:1], (spot.start, spot.end))


def _spots(said: Scan, clause: Clause, topic: Topic) -> list[Spot]:
    coming = replace(clause, places=[_still_to_come(said, spot) for spot in clause.places])
    spots = _pointed_at(coming if topic == "way" else clause, topic)
    whole_plan = topic in _OF_EACH_STOP and clause.has("any", "which", "KIND", "MEAL", "eatery")
    if spots or topic not in (*_OF_A_PLACE, "book") or whole_plan or clause.places:
        return spots
    nearby = (s for other in _around(said, clause) for s in other.places[::-1] if s.typed)
    if spot := next((each for each in nearby if each.how != "pronoun"), None):
        return [] if topic == "book" and clause.has("what") else [spot]
    if topic in _OF_THE_DAY_AT_HAND and (stops := said.pointer.stop_at_hand()):
        return _unlisted(said, clause) or [Spot.of_stops("", "pronoun", stops)]
    return _unlisted(said, clause) if topic in (*_OF_THE_DAY_AT_HAND, "why", "way") else []


def _from_and_to(said: Scan, clause: Clause, spots: list[Spot]) -> list[Spot]:
    """In that order. Where the party is now goes without saying, unless they said it."""
    before = (s for c in said.clauses if c.end <= clause.start for s in c.places)
    earlier = [each for each in before if each.how in ("named", "landmark")]
    spots = [spot for spot in spots if spot.typed != "there" or not earlier] or spots
    spots = [spot for spot in spots if spot.typed != "here"] or spots
    if len(spots) == 1 and earlier and earlier[-1].names != spots[0].names:
        return [*earlier[-1:], *spots] if spots[0].start >= clause.start else [*earlier[-2:]]
    if len(spots) == 1 and len(earlier) > 1:
        return earlier[-2:]
    first = [s for s in spots if said.passage.before(s.start, "from(?: the| our)?")]
    return [*first, *(spot for spot in spots if spot not in first)]


def _settled(spot: Spot, choose: Choose) -> Spot:
    if len(spot.names) < 2:
        return spot
    stops = spot.stops[:_MOST_OPTIONS]
    at = choose(note("either.which_stop", words=spot.typed).text, [each.label for each in stops])
    return replace(spot, names=(stops[at].stop.name,), stops=(stops[at],), how="described")


def _kind(clause: Clause, topic: Topic, spots: Sequence[Spot]) -> str | None:
    def is_a_spot(start: int) -> bool:
        return any(spot.start <= start < spot.end for spot in spots)

    by_word = _KIND_OF_WORD.get(topic, _EATING)
    said = [word.sort for word in clause.words if word.sort in by_word]
    if topic == "way":
        return by_word[said[0]] if len(set(said)) == 1 else None
    kinds = ("kind", "meal", "part") if topic == "schedule" else ("kind", "meal")
    # In "which afternoon is the beach?" it is the beach that is looked for.
    tokens = sorted(clause.tokens, key=lambda token: token.kind == "part")
    values = [t.value for t in tokens if t.kind in kinds and not is_a_spot(t.start)]
    if values and (topic in ("near", "alternatives") or not spots):
        return "meal" if values[0] == "both" else str(values[0])
    if topic in ("near", "alternatives") and any(w.form in _CHILDREN for w in clause.words):
        return "family"
    if topic == "time" and {"vehicle", "travel"} <= set(said):
        return "travel"
    if said and by_word[said[0]] == "meal" and not spots and "tonight" in clause.quote.lower():
        return "dinner"
    return by_word[said[0]] if said and (topic == "near" or not spots) else None


def _days(said: Scan, clause: Clause, topic: Topic) -> list[int]:
    """A day that the plan lacks keeps its number, so that the answer can say so."""
    if not clause.days and said.moment and any(w.form == "yesterday" for w in clause.words):
        return [said.moment.day - 1] if said.moment.day > 1 else []
    if not clause.days and topic in _OF_DAYS and (there := said.pointer.days_in(clause.tokens)):
        return there
    others = [each for each in _around(said, clause) if each.mood != "question"]
    borrows = topic in _OF_DAYS and not (
        clause.days or clause.has("which", "plan", "each", "PLACE")
    )
    source = next((each for each in others if each.days and borrows), clause)
    if topic == "hours":
        return list(dict.fromkeys(filter(None, source.days)))
    if topic in _OF_DAYS and any("weekend" in t.plain for t in source.tokens if t.kind == "day"):
        return said.pointer.weekend()
    if topic == "other":
        return []
    beyond = (said.pointer.day_beyond(t.value) for t in source.tokens if t.kind == "day")
    numbers = [day or other for day, other in zip(source.days, beyond, strict=True)]
    return list(dict.fromkeys(filter(None, numbers)))


def _with_what_led_to_it(said: Scan, clause: Clause, topic: Topic) -> Topic:
    """ "How much?" and "is that right?" take their topic from the remark before."""
    at = said.clauses.index(clause)
    vague = len(clause.words) <= 3 or clause.chances[topic] < clause.chance("question") / 2
    if not (at and vague and topic == clause.act) or clause.tokens or topic == "next":
        return topic
    earlier = said.clauses[at - 1]
    if earlier.mood == "question" or not earlier.tokens:
        return topic
    chances = chances_of([*earlier.words, *clause.words])
    return max(TOPICS, key=lambda each: chances[each] * clause.chances[each] ** 0.5)


def _topic_for(said: Scan, clause: Clause, topic: Topic) -> Topic:
    """Topics that differ only in whether a place is meant."""
    places = [s for s in clause.places if s.how != "pronoun" and len(s.names) == 1]
    eats = any(each.has("DIET", "allergy") for each in said.clauses)
    if (
        topic in ("access", "about", "other", "price")
        and eats
        and places
        and not clause.has("access", "climb", "what", "worth", "much", "cost", "dear")
    ):
        return "diet"
    if (
        topic in _VAGUE
        and len(places) == 2
        and said.passage.joined_by(places[0].end, places[1].start, "to(?: the)?")
    ):
        return "way"
    if topic == "next" and any(word.form == "yesterday" for word in clause.words):
        return "schedule"
    if (
        topic in ("price", "other")
        and clause.has("cost", "money")
        and said.pointer.days_in(clause.tokens)
    ):
        return "money"
    if topic == "money" and places and not clause.has("taxi", "vehicle"):
        return "price"
    if topic == "price" and not clause.places and clause.days:
        return "money"
    if topic == "time" and len(places) == 1 and places[0].stops and not clause.kinds:
        return "schedule"
    if topic == "way" and not places and clause.days and clause.has("walk"):
        return "walking"
    return "way" if topic in ("walking", "time") and len(places) > 1 else topic


def inquiries(said: Scan, clause: Clause, topic: Topic, choose: Choose) -> list[Inquiry]:
    """One for each day that it asks about."""
    if topic == "change":
        return [Inquiry(topic=topic, quote=clause.quote)]
    topic = _topic_for(said, clause, _with_what_led_to_it(said, clause, topic))
    if asks_of_leaving(said, clause, topic):
        day = next(iter(_days(said, clause, topic)), None)
        topic = topic if topic in ("next", "way", "time", "hours", "about") else "schedule"
        return [Inquiry(topic=topic, quote=clause.quote, day=day, kind="departure")]
    spots = [_settled(spot, choose) for spot in _spots(said, clause, topic)]
    spots = _from_and_to(said, clause, spots) if topic == "way" else spots
    last = spots[-1] if spots else Spot("", "unknown")
    # A described stop is one visit, where a name may stand for several.
    pointed = [last.stops[0].day] if last.how == "described" and len(last.stops) == 1 else []
    days: list[int | None] = [*(_days(said, clause, topic) or pointed)]
    if len(days) > 1 and topic == "schedule" and spots:
        days = []  # "Is it on Monday or Tuesday?" has one answer.
    # The time in "open till 9" and "do we start at 10" is the answer that is expected.
    moments = [t for t in clause.tokens if t.kind == "time" and not t.follows("until|till?|by")]
    timed = topic in _OF_A_MOMENT and not clause.has("start", "finish", "close")
    time = moments[0].value.clock(morning_from=_MORNING_FROM) if moments and timed else None
    diets = [diet for each in (clause, *_around(said, clause)) for diet in each.diets]
    return [
        Inquiry(
            topic=topic,
            quote=clause.quote,
            places=list(dict.fromkeys(spot.name for spot in spots)),
            day=day,
            stop=next((each.index for each in last.stops if each.day == day), None),
            time=time,
            kind=_kind(clause, topic, spots),
            diet=next(iter(diets), None),
            cheaper=any(each.has("cheap", "dear") for each in said.clauses) and topic != "price",
        )
        for day in (days if topic in _OF_DAYS else days[:1]) or [None]
    ]
