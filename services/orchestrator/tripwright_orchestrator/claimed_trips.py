"""The saved plans that a message to the treasurer may speak of. It cannot look them up itself."""

import json
import re

from tripwright.contracts.treasury import Trip, Trips
from tripwright.serving.agent import Call
from tripwright_orchestrator.plan_store import PlanStore

# Enough to name the choices where "my trip to Rome" could be several.
LATEST = 5
_MAY_BE_AN_ID = re.compile(rb"(?<![a-z0-9])[a-z0-9]{6,8}(?![a-z0-9])")


def trips_for(call: Call, store: PlanStore) -> Trips:
    said = " ".join(
        f"{turn.text} {json.dumps(turn.data, ensure_ascii=False)}" for turn in call.turns
    ).lower()
    # A spreadsheet may have a column of ids. Without its zero bytes, UTF-16 shows them too.
    texts = [said.encode(errors="replace"), *(f.content.replace(b"\0", b"") for f in call.files)]
    words = {word.decode() for text in texts for word in _MAY_BE_AN_ID.findall(text.lower())}
    subject = store.subject(call).plan_id
    ids = []
    if re.search(r"\b(?:trip|plan|itinerary)\b", said):
        saved = store.summaries(call.owner)
        ids += [plan.id for plan in saved[:LATEST]]
        for city in dict.fromkeys(plan.city for plan in saved):
            if any(name in said for name in city.lower().split(", ")):
                ids += [plan.id for plan in saved if plan.city == city][:LATEST]
    ids += store.existing(call.owner, [*words, subject or ""])
    plans = [Trip.of(store.get(call.owner, each)) for each in dict.fromkeys(ids)]
    return Trips(plans=plans, subject=subject, complete=True)
