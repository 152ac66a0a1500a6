"""The answer to a plain question, such as "Is Nijo Castle in Kyoto worth it?"."""

import re
from asyncio import to_thread
from functools import partial

from tripwright.contracts.places import Place
from tripwright.contracts.recommendation import Recommendation, ReviewedRecommendation
from tripwright.contracts.request import TripRequest
from tripwright.contracts.wishes import Interest
from tripwright.domain.categories import label
from tripwright.errors import NeedsAnswer, TripwrightError
from tripwright.guide.store.city_guide import Guide
from tripwright.guide.store.guides import GuideStore
from tripwright.guide.store.starter_files import every_starter
from tripwright.reading import read_request
from tripwright.render.notes import note
from tripwright.serving.agent import Call
from tripwright_critic.checking.forms.lines import Line
from tripwright_critic.checking.naming.finder import NameFinder
from tripwright_critic.review import review

_QUESTION = re.compile(
    r"\b(?:is|are|should|i|what|do|you|think (?:of|about)|how good|review|rate|please"
    r"|opinion (?:of|on)|tell me about|(?:really )?worth\b.*|any good.*|overrated.*)\b|[?.!]+$",
    re.IGNORECASE,
)


async def answer(call: Call, guides: GuideStore) -> ReviewedRecommendation:
    subject = " ".join(_QUESTION.sub(" ", call.text).split())
    request = await to_thread(_request, call, subject, guides)
    guide = await guides.obtain(request.destination, call.progress)
    place = _place(subject, guide, guides)
    if place is None:
        raise TripwrightError(f'The guide to {guide.city.name} has no place like "{subject[:80]}".')
    # Words of the place's own name, such as "castle", are no sign of an interest.
    named = place.name.casefold()
    request = request.without_wishes(w for w in request.of_kind(Interest) if w.category in named)
    any_time = note("review.by_daylight") if place.daylight else note("review.any_time")
    recommendation = Recommendation(
        city=guide.city.name,
        name=place.name,
        description=place.summary,
        category=label(place.categories[0]),
        minutes=place.minutes,
        why=note("review.asked").text,
        best_time=place.best_time or any_time.text,
        place=place,
    )
    return ReviewedRecommendation(
        recommendation=recommendation, review=review(place, guide, request)
    )


def _request(call: Call, subject: str, guides: GuideStore) -> TripRequest:
    read = partial(
        read_request,
        call.text,
        today=call.today,
        now=call.now,
        yes=True,
        names=guides.names(),
        answers=call.answers,
    )
    try:
        return read()
    except NeedsAnswer:
        cities = [each.destination for each in every_starter()]
        having = [
            city for city in cities if (g := guides.load(city)) and _place(subject, g, guides)
        ]
        if len(having) != 1:
            raise
        return read(city=having[0])


def _place(subject: str, guide: Guide, guides: GuideStore) -> Place | None:
    finder = NameFinder([guide], guides.names())
    named = (name.found for name in finder.names_in(Line(number=1, text=subject)))
    return next((each for each in named if isinstance(each, Place)), None) or guide.find(subject)
