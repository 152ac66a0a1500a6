"""Reads a change to a plan: what lasts goes into its request, and the rest into an Edit."""

import datetime as dt
import re
from collections.abc import Sequence
from dataclasses import replace

from tripwright.contracts.dialogue import Answer
from tripwright.contracts.edit import Edit
from tripwright.contracts.jobs import Profile
from tripwright.contracts.plan import Plan
from tripwright.contracts.request import Stay, TripRequest
from tripwright.errors import NeedsAnswer
from tripwright.guide.store.city_index import name_key
from tripwright.reading import read_request, settle
from tripwright.reading.dialogue import check_answers, chosen, converse, question_for, reply_of
from tripwright.reading.lexicon import pattern
from tripwright.reading.reader import check_length, read_into
from tripwright.reading.settle import Doubt
from tripwright.reading.wishes import Wishes
from tripwright_profiler.amend import amended, without_assumptions
from tripwright_profiler.commands import Commands
from tripwright_profiler.relative import made_absolute
from tripwright_profiler.stops import guide_place, named

_UNDO = r"(?:(?:<polite>|no) )*<undo>(?: <after_undo>)*"
_ORIGINAL = rf"{_UNDO} (?:original|first)(?: <after_undo>)*"
_ONE_AT_A_TIME = (
    'I can go back one version at a time. Say "undo" for each change, or what to change.'
)
_WEB_COMMAND = r"(?:swap|drop|pin|unpin) "
_REMARKS = {"assumptions", "not_understood"}
_EXAMPLES = 'Try "drop" or "swap" with a stop\'s name, "make it $70", "2 people" or "start at 10".'


class _Reworded(Exception):
    """The answer to a question was another edit, which takes the place of the first."""

    def __init__(self, text: str) -> None:
        self.text = text


class _Answers:
    def __init__(self, answers: Sequence[Answer]) -> None:
        self.left = list(answers)

    def reply(self, doubt: Doubt) -> str:
        if not self.left:
            raise NeedsAnswer(question_for(doubt))
        return reply_of(self.left.pop(0), doubt)

    def choose(self, doubt: Doubt) -> int:
        while True:
            reply = self.reply(doubt)
            if option := chosen(reply, doubt.options):
                return doubt.options.index(option)
            if len(reply.split()) > 1:
                raise _Reworded(reply)


def _resolve_names(wishes: Wishes, commands: Commands, text: str) -> None:
    """Puts each name as the plan or the guide has it, so that a later edit finds it again."""
    plan = commands.plan
    for name, stance in wishes.places.items():
        stops, known = named(name, plan), guide_place(name, plan)
        if name in wishes.place_days:
            commands.place_days[known[1] if known else name] = wishes.place_days[name]
        insisted = name in wishes.place_days or pattern(r"(?i)\b<insists>").search(text)
        if len(stops) == 1 and stance == "for" and not insisted:
            # "More time at the Louvre" asks for something, but not that the Louvre stays.
            wishes.not_understood = [" ".join(text.strip(". ").split())]
        elif len(stops) == 1:
            commands.set_stance(stops[0], stance)
        elif known:
            for earlier in plan.request.avoid + plan.request.must_see:
                if guide_place(earlier, plan) == known:
                    commands.places[earlier] = "neutral"
            commands.places[known[1]] = stance
        elif stance == "for" and not name.islower():
            commands.places[name] = stance
        elif stance == "for":
            wishes.not_understood.append(name)
        else:
            wishes.not_understood.append(f"{name}, which is not in the plan")
    wishes.places, wishes.place_days = commands.places, commands.place_days
    wishes.details += commands.details


def _with_further_cities(request: TripRequest, wishes: Wishes, today: dt.date) -> TripRequest:
    notes = without_assumptions(request, "days")
    days = wishes.length.days if wishes.length else 1
    stays = [
        Stay(destination=city, days=settle.within_limit(wish.days or days))
        for city, wish in zip(settle.settle_cities(wishes, notes), wishes.cities, strict=True)
    ]
    total = settle.within_limit(request.days + sum(stay.days for stay in stays))
    longer = {"onward": request.onward + stays, "days": total, "assumptions": notes}
    return amended(request.model_copy(update=longer), replace(wishes, length=None), today)


def _in_other_cities(request: TripRequest, wishes: Wishes, today: dt.date) -> TripRequest:
    """The same trip, less whatever belonged to the old city."""
    notes = without_assumptions(request, "destination", "day_wishes")
    cities = settle.settle_cities(wishes, notes)
    moved: dict[str, object] = {
        "destination": cities[0],
        "onward": settle.share_days(cities, [None] * len(cities), request.days, notes),
        "assumptions": notes,
        "staying_at": None,
        "must_see_days": {},
        **{field: [] for field in ("must_see", "avoid", "bookings", "day_wishes")},
    }
    return amended(request.model_copy(update=moved), wishes, today)


def _about_elsewhere(
    text: str, request: TripRequest, today: dt.date, answers: Sequence[Answer]
) -> Profile | None:
    """A new trip, or this one with other cities. None if the text is about this plan."""
    wishes = Wishes()
    read_into(wishes, text, today, guess_city=False)
    here = {city.geonames for city in request.destinations}
    named_a_city = bool(wishes.cities)
    wishes.cities = [c for c in wishes.cities if c.matches[0].destination.geonames not in here]

    def says(wording: str) -> bool:
        return pattern(rf"\b{wording}\b").search(text.lower()) is not None

    if wishes.cities and says("<further_city>"):
        longer = converse(
            wishes, answers, today, lambda: _with_further_cities(request, wishes, today)
        )
        return Profile(request=longer, edit=Edit())
    if wishes.cities and says("<other_city>"):
        moved = converse(wishes, answers, today, lambda: _in_other_cities(request, wishes, today))
        return Profile(request=moved)
    if wishes.cities or wishes.area or (named_a_city and says("<new_trip>")):
        return Profile(request=read_request(text, today=today, answers=answers))
    return None


def _read(text: str, plan: Plan, today: dt.date, answers: _Answers) -> Profile:
    request = plan.request
    if pattern(_UNDO).fullmatch(name_key(text)):
        return Profile(request=request, edit=Edit(undo=True))
    if pattern(_ORIGINAL).fullmatch(name_key(text)):
        if plan.version > 2:
            raise _Reworded(answers.reply(Doubt(_ONE_AT_A_TIME)))
        return Profile(request=request, edit=Edit(undo=True))
    # A stop may well be named after another city.
    about_a_stop = pattern(_WEB_COMMAND).match(text) or named(text.partition(" ")[2], plan)
    if not about_a_stop and (other := _about_elsewhere(text, request, today, answers.left)):
        return other

    commands, wishes = Commands(plan, today, answers.choose), Wishes(amending=True)
    try:
        rest = made_absolute(commands.read(text), plan)
    except Doubt as doubt:
        raise _Reworded(answers.reply(doubt)) from None
    read_into(wishes, rest, today, guess_city=False)
    _resolve_names(wishes, commands, rest)
    here = [city.geonames for city in request.destinations]
    wishes.not_understood += [
        c.typed for c in wishes.cities if c.matches[0].destination.geonames not in here
    ]
    if wishes.length and wishes.length.passing and not re.search("(?i)make it|just|only", text):
        wishes.length = None  # "Two museums a day" does not shorten the trip.
    try:
        changed = amended(request, wishes, today)
    except Doubt:
        changed = converse(wishes, answers.left, today, lambda: amended(request, wishes, today))
        answers.left = []
    same = changed.model_dump(exclude=_REMARKS) == request.model_dump(exclude=_REMARKS)
    if same and not commands.changes:
        unread = "; ".join(wishes.not_understood)
        cause = f'I could not use "{unread}"' if unread else "That would leave the plan as it is"
        unclear = Doubt(f"{cause}. What would you like to change? {_EXAMPLES}")
        raise _Reworded(answers.reply(unclear))
    return Profile(request=changed, edit=Edit(changes=commands.changes))


def read_edit(text: str, plan: Plan, *, today: dt.date, answers: Sequence[Answer] = ()) -> Profile:
    """A text about another city is a new trip, and comes back with no Edit."""
    check_answers(answers)
    pending = _Answers(answers)
    while True:
        check_length(text)
        try:
            return _read(text, plan, today, pending)
        except _Reworded as reworded:
            text = reworded.text
