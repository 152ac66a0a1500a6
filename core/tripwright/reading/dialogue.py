"""Questions and their answers. Nothing is kept between turns: each reading replays them all."""

import datetime as dt
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from tripwright.contracts.dialogue import Answer, Question
from tripwright.contracts.note import Note
from tripwright.contracts.request import TripRequest
from tripwright.contracts.wishes import MAX_DAYS, MAX_PEOPLE
from tripwright.errors import CannotBeDone, NeedsAnswer
from tripwright.guide.store.city_index import name_key
from tripwright.guide.store.gazetteer import areas_coded, currency_of, full_name
from tripwright.reading.assembly import assemble
from tripwright.reading.lexicon import is_filler, words
from tripwright.reading.reader import check_length, read_into
from tripwright.reading.settle import (
    Doubt,
    settle_budget,
    settle_cities,
    settle_days,
    settle_party,
    settle_start,
)
from tripwright.reading.wishes import Wishes

Result = TypeVar("Result")

MAX_ANSWERS = 20
_FIELDS: dict[str, dict[str, Any]] = {
    "destination": {"type": "string", "title": "City"},
    "start_date": {"type": "string", "title": "First day"},
    "days": {"type": "integer", "title": "Days", "minimum": 1, "maximum": MAX_DAYS},
    "people": {"type": "integer", "title": "People", "minimum": 1, "maximum": MAX_PEOPLE},
    "budget": {"type": "string", "title": "Budget for everyone, such as 200 EUR"},
}
_AS_WORDS = {
    "days": "{} days",
    "people": "{} people",
    "budget": "budget {}",
    "destination": "in {}",
}


def _known(wishes: Wishes, today: dt.date) -> dict[str, Any]:
    """The form's values as far as they can be settled."""
    known: dict[str, Any] = {}
    local = "USD"
    with suppress(Doubt):
        cities = settle_cities(wishes, [])
        known["destination"] = " and ".join(map(full_name, cities))
        local = currency_of(cities[0].country)
    with suppress(Doubt, CannotBeDone):
        known["people"] = settle_party(wishes.party, [])[0]
        start, dated = settle_start(wishes, today, [])
        known["start_date"] = start.isoformat()
        known["days"] = settle_days(wishes, dated, [])
        if (
            wishes.budgets
            and (wishes.budgets[0].currencies or "destination" in known)
            and ("destination" in known or len(wishes.budgets[0].currencies) == 1 or wishes.origin)
        ):
            budget = settle_budget(wishes.budgets, local, known["people"], known["days"], [])
            known["budget"] = f"{budget.amount} {budget.currency}"
    return known


def question_for(doubt: Doubt, known: dict[str, Any] | None = None) -> Question:
    """With `known`, the form also shows the trip's main facts, so that they can be corrected."""
    fields = {
        name: field | ({"default": known[name]} if name in known else {})
        for name, field in _FIELDS.items()
        if known is not None
    }
    fields.pop(doubt.field, None)
    asked = {"type": "string", "title": doubt.question}
    examples = {"examples": doubt.options} if doubt.options else {}
    form = {
        "type": "object",
        "properties": {doubt.field: asked | examples, **fields},
        "required": [doubt.field],
    }
    return Question(question=doubt.question, options=doubt.options, form=form)


def chosen(text: str, options: Sequence[str]) -> str | None:
    """The option that an answer picks: by its number, or by words that only it has."""
    key = name_key(text)
    position = re.fullmatch(r"(?:the |option |number |no )?(\w+?)(?: one)?(?: please)?", key)
    if position:
        word = position[1]
        ordinals = words("ordinals")
        number = (
            int(word)
            if word.isdecimal() and len(word) < 3
            else ordinals.index(word) + 1
            if word in ordinals
            else 0
        )
        if 1 <= number <= len(options):
            return options[number - 1]
    if key in ("yes", "no") and len(options) == 2 and options[0].startswith("Include"):
        return options[key == "no"]
    said = {word for word in key.split() if not is_filler(word)}
    fitting = [option for option in options if said and said <= set(name_key(option).split())]
    exact = [option for option in options if name_key(option) == key]
    return exact[0] if exact else fitting[0] if len(fitting) == 1 else None


def _plain(value: object) -> str:
    # Numbers arrive over the wire as floats.
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()


def reply_of(answer: Answer, doubt: Doubt) -> str:
    """What was typed, or put in the form's field for the question."""
    value = answer.values.get(doubt.field)
    return answer.text.strip() if value is None else f"{_plain(value)} {answer.text}".strip()


def _answer_texts(answer: Answer, doubt: Doubt, known: dict[str, Any]) -> list[str]:
    """An answer, with whatever was changed in the form, as sentences to read."""
    reply = reply_of(answer, doubt)
    check_length(reply)
    if doubt.field == "destination" and doubt.options and (states := areas_coded(reply)):
        reply = states[0].name
    as_value = _AS_WORDS.get(doubt.field, "{}").format(reply) if reply.isdecimal() else reply
    # To "3 days or 5 days?", "3" is a length and "2" is the second option.
    option = chosen(as_value, doubt.options) or chosen(reply, doubt.options)
    values = {
        name: _plain(value)
        for name, value in answer.values.items()
        if value is not None and name != doubt.field
    }
    changed = [
        _AS_WORDS.get(name, "{}").format(value)
        for name, value in values.items()
        if value and value != str(known.get(name))
    ]
    return [option or as_value, *changed]


def check_answers(answers: Sequence[Answer]) -> None:
    if len(answers) > MAX_ANSWERS:
        raise CannotBeDone(
            Note.quoting(f"The request is still unclear after {MAX_ANSWERS} answers."),
            Note.quoting("Start again with one sentence that says it all."),
        )


def converse(
    wishes: Wishes,
    answers: Sequence[Answer],
    today: dt.date,
    finish: Callable[[], Result],
    known: Callable[[], dict[str, Any]] | None = None,
) -> Result:
    """Runs `finish`, giving each of its doubts the next answer, until one has none."""
    check_answers(answers)
    for answer in answers:
        try:
            finish()
            doubt = Doubt("")
        except Doubt as raised:
            doubt = raised
        for text in _answer_texts(answer, doubt, known() if known else {}):
            _hear(wishes, text, doubt, today)
    try:
        return finish()
    except Doubt as doubt:
        raise NeedsAnswer(question_for(doubt, known() if known else None)) from None


def _hear(wishes: Wishes, text: str, doubt: Doubt, today: dt.date) -> None:
    if text in doubt.options and doubt.subject is not None:
        said = wishes.places if doubt.subject in wishes.places else wishes.categories
        said[doubt.subject] = "for" if text == doubt.options[0] else "against"
        return
    before, either = wishes.cities, wishes.either_city
    wishes.unknown_city = None
    read_into(wishes, text, today, guess_city=doubt.field == "destination")
    if doubt.field == "destination" and len(before) > 1 and not either and len(wishes.cities) == 1:
        # The answer says which of several namesakes is meant, and the other cities stay.
        (answered,) = wishes.cities
        for city in before:
            if answered.matches[0] in city.matches:
                city.matches, wishes.cities = answered.matches, before


def read_request(text: str, *, today: dt.date, answers: Sequence[Answer] = ()) -> TripRequest:
    """Raises NeedsAnswer where a guess could matter, and CannotBeDone past a limit."""
    wishes = Wishes()
    read_into(wishes, text, today, guess_city=True)
    return request_from(wishes, today=today, answers=answers)


def request_from(wishes: Wishes, *, today: dt.date, answers: Sequence[Answer]) -> TripRequest:
    return converse(
        wishes, answers, today, lambda: assemble(wishes, today), lambda: _known(wishes, today)
    )
