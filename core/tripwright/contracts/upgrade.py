"""Opens a plan from release 0.1, which had no codes and said some things only in its sentences.

This is the only code that reads the product's own words. They are 0.1's, so they never change.
A request's wishes are rebuilt from its fields, in `request_fields.py`.
"""

import re
from typing import Any

# Only the sentences that code acts on. An assumption needs only its topic, to lapse with an edit.
_SENTENCES = {
    "dates.assumed": r"(?P<said>(?:No date was given|The date given|.* is taken to start on).*)",
    "length.assumed": r"(?P<said>(?:No length was|With the days of|The days are shared).*)",
    "party.assumed": r"(?P<said>(?:No number of people|A child whose age|The number of child).*)",
    "budget.assumed": r"(?P<said>(?:No budget|The budget (?:is taken|of|stays)).*)",
    "hours.assumed": r'(?P<said>For ".*", the day .*)',
    "city.assumed": r'(?P<said>(?:".*" is taken to be |No city was named).*)',
    "unused.not_found": r"(?P<name>.*) \(not found in the guide\)",
    "caution.diet_unconfirmed": r"No source confirms (?P<diet>\S+) food here;.*",
    "caution.access_unconfirmed": r"No source confirms wheelchair access;.*",
    "caution.access_limited": r"Wheelchair access is limited;.*",
    "interest.does_not_fit": r"Nothing for your interest in .*",
    "interest.not_in_guide": r'Nothing in the guide mentions "(?P<interest>.*)", so .*',
    "model.wrote_prose": r"A model wrote the introduction,.*",
}


def code_of(sentence: str) -> tuple[str, dict[str, str]] | None:
    for code, pattern in _SENTENCES.items():
        if found := re.fullmatch(pattern, sentence):
            fields = found.groupdict()
            if "diet" in fields:
                fields["diet"] = fields["diet"].replace("-", "_")
            return code, fields
    return None


def upgraded_stop(stop: dict[str, Any]) -> dict[str, Any]:
    return {
        "from_a_shop": str(stop.get("name")).endswith(" from a shop"),
        "pinned": str(stop.get("why")).endswith(("You asked for it.", "You have a booking.")),
        **stop,
    }


def upgraded_leg(leg: dict[str, Any]) -> dict[str, Any]:
    return {"basis": "streets" if leg.get("routed") is True else "distance", **leg}


def upgraded_plan(plan: dict[str, Any]) -> dict[str, Any]:
    """Tripwright gave each of its own days a title."""
    days = plan.get("days")
    untitled = isinstance(days, list) and any(
        isinstance(day, dict) and not day.get("title") for day in days
    )
    return {"author": "other" if untitled else "tripwright", **plan}
