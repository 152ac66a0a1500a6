"""Scores the reader against labelled requests: `text => label=value; label=value`.

`ask` and `cannot` give a word that the question or the refusal must hold. `kept` lists wishes that
no field can carry, which must show as not understood or as other interests. `may` lists words that
are allowed to. The other labels are the keys of `facts`.
"""

import datetime as dt
import json
from pathlib import Path

from tripwright.contracts.dialogue import Answer
from tripwright.errors import CannotBeDone, NeedsAnswer
from tripwright.guide.store.known_names import starter_names
from tripwright.reading import read_request

TODAY = dt.date(2027, 1, 13)
PLAIN_FIELDS = (
    "origin days people spending pace transport wheelchair limited_walking max_walk_minutes "
    "max_walk_km"
)
DEFAULTS = {
    "date": "01-14",
    "days": "1",
    "people": "1",
    "pace": "normal",
    "transport": "any",
}


def read(text, answers=(), **more):
    return read_request(text, today=TODAY, names=starter_names(), answers=answers, **more)


def cases():
    lines = Path(__file__).with_name("requests.txt").read_text("utf-8").splitlines()
    for line in lines:
        if line and not line.startswith("#"):
            text, labels = line.split(" => ")
            yield text.replace("\\n", "\n"), dict(each.split("=") for each in labels.split("; "))


def facts(request):
    def of_days(field):
        values = (getattr(wish, field) for wish in request.day_wishes)
        return {f"{v:%H:%M}" if isinstance(v, dt.time) else v for v in values if v}

    booked = {booking.name for booking in request.bookings}
    lists = {
        "kids": map(str, sorted(request.children)),
        "city": [city.name for city in request.destinations],
        "like": set(request.interests),
        "not": set(request.exclusions),
        "diet": set(request.diet),
        "must": set(request.must_see) - booked,
        "on": {f"{name}@{day}" for name, day in request.must_see_days.items()},
        "avoid": set(request.avoid),
        "book": {f"{booking.name}@{booking.time:%H:%M}" for booking in request.bookings},
        "start": of_days("start"),
        "end": of_days("end"),
        "from": of_days("start_at"),
        "to": of_days("end_at"),
        "departure": of_days("departure"),
        "eat": {f"{w.meal}@{w.time:%H:%M}" for w in request.wishes if w.kind == "meal_time"},
        "skip": {meal for wish in request.day_wishes for meal in wish.skip_meals},
    }
    days = request.city_of_day
    return {
        **{field: str(getattr(request, field) or "") for field in PLAIN_FIELDS.split()},
        **{key: each if isinstance(each, set) else ",".join(each) for key, each in lists.items()},
        "date": request.start_date.isoformat().removeprefix("2027-"),
        "budget": f"{request.budget.amount} {request.budget.currency}" if request.budget else "",
        "stay": request.staying_at or "",
        "split": ",".join(str(days.count(i)) for i in sorted(set(days))) if request.onward else "",
    }


def faults(text, labels):
    """How the reading differs from the labels; empty when it is right."""
    try:
        request = read(text)
    except NeedsAnswer as stop:
        said = f"{stop.question.question} {stop.question.options}"
        return [] if "ask" in labels and labels["ask"] in said else [f"asked: {said}"]
    except CannotBeDone as stop:
        return [] if "cannot" in labels and labels["cannot"] in stop.reason.text else [stop.reason]
    found = [f"did not stop ({key})" for key in ("ask", "cannot") if key in labels]
    for key, actual in facts(request).items():
        expected = labels.get(key, DEFAULTS.get(key, ""))
        if actual != (
            set(filter(None, expected.split(","))) if isinstance(actual, set) else expected
        ):
            found.append(f"{key}: {actual!r}, not {expected!r}")
    if labels.get("region", request.destination.region) != request.destination.region:
        found.append(f"region: {request.destination.region}")
    unread = [each.text for each in request.not_understood]
    loose = unread + request.other_interests
    kept, may = (list(filter(None, labels.get(key, "").split(","))) for key in ("kept", "may"))
    found += [f"lost: {word}" for word in kept if not any(word in each for each in loose)]
    found += [f"noise: {e}" for e in unread if not any(w in e for w in kept + may)]
    return found


def travelplanner_faults(path):
    """For each row, the facts that were misread. A question is answered with its right option."""
    for line in path.read_text("utf-8").splitlines():
        row = json.loads(line)
        labels, answers = row["labels"], []
        while True:
            try:
                request = read(row["text"], answers)
                break
            except NeedsAnswer as stop:
                right = [o for o in stop.question.options if o.startswith(labels["destination"])]
                if "destination" not in stop.question.form["required"] or answers:
                    request = None
                    break
                answers.append(Answer(text=right[0] if right else "1"))
        facts = request and {
            "days": request.days,
            "people": request.people,
            "budget": request.budget and request.budget.amount,
            "currency": request.budget and request.budget.currency,
            "start_date": request.start_date.isoformat(),
            "end_date": request.dates[-1].isoformat(),
        }
        wrong = [key for key in facts if facts[key] != labels[key]] if facts else ["unread"]
        if request and labels["days"] == 3:
            city = request.destination
            if city.country != "US" or not city.name.startswith(labels["destination"]):
                wrong.append("destination")
        yield row, wrong
