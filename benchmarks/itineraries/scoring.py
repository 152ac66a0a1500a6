"""Sets an audit beside an itinerary's labels."""

from collections import Counter

from tripwright.text.names import fold

# The rules under which each kind of planted fault is found.
RULES = {
    "closed_day": {"open"}, "closed_hour": {"open"},
    "leg": {"legs"}, "overlap": {"legs"}, "overfull": {"legs"},
    "other_city": {"real"}, "invented": {"real"},
    "total": {"costs"}, "budget": {"costs"}, "wish": {"wishes", "meals", "pace"},
}  # fmt: skip


def _alike(one, other):
    one, other = (fold(each).removeprefix("the ") for each in (one, other))
    return bool(one and other) and (one in other or other in one)


def _is(label, stop):
    same_id = label["place"] and (stop.place_id or "").partition("/")[2] == label["place"]
    return same_id or _alike(label["words"], stop.written) or _alike(label["words"], stop.name)


def _finds(fault, finding, case, days):
    if finding.rule not in RULES[fault["kind"]]:
        return False
    if finding.rule == "costs":
        return ("budget" in finding.message.code) == (fault["kind"] == "budget")
    day = days[fault["day"] - 1] if fault["day"] and fault["day"] <= len(days) else None
    if fault["kind"] != "wish" and day and day[0] != finding.day:
        return False
    labels = [each for each in case["stops"] if each["words"] in fault["stops"]]
    stops = [stop for _, each in days for stop in each.stops if stop.name == finding.stop]
    return not fault["stops"] or any(_is(label, stop) for label in labels for stop in stops)


def score(case, plan):
    """A tally, and a line for each thing that went wrong."""
    tally = Counter(files=1, faults=len(case["faults"]), stops=len(case["stops"]))
    if isinstance(plan, Exception):
        return tally + Counter({"no verdict": 1, "lost": tally["stops"]}), [repr(plan)]
    audit, wrongs = plan.audit, []
    days = [(number, day) for number, day in enumerate(plan.days, 1)]
    if len(days) > case["days"]:
        days = [(number, day) for number, day in days if day.stops or day.pauses]
    if len(days) != case["days"]:
        tally["wrong days"] += 1
        wrongs.append(f"DAYS {len(days)}, not {case['days']}")

    def is_listed(words):
        return any(_alike(words, each) for each in audit.unchecked)

    for fault in case["faults"]:
        if any(_finds(fault, finding, case, days) for finding in audit.findings):
            tally["found"] += 1
            continue
        listed = any(map(is_listed, fault["stops"]))
        tally["unchecked"] += listed
        if fault["kind"] != "invented" or not listed:
            wrongs.append(f"{'unchecked' if listed else 'MISSED'} {fault}")
    for finding in audit.findings:
        if not any(_finds(fault, finding, case, days) for fault in case["faults"]):
            tally["false"] += 1
            wrongs.append(f"FALSE day {finding.day}: {finding.message}")
    if case["faults"]:
        tally["faulty approved"] += audit.verdict == "approved"
    else:
        tally[f"sound {audit.verdict}"] += 1

    for label in case["stops"]:
        day = days[label["day"] - 1][1] if label["day"] <= len(days) else None
        paused = day and any(_alike(label["words"], each.note.text) for each in day.pauses)
        read = [stop for stop in (day.stops if day else []) if _is(label, stop)]
        fate = "read" if read or paused else "listed" if is_listed(label["words"]) else "lost"
        tally[fate] += 1
        if fate != "read" or (label["place"] and not any(stop.place_id for stop in read)):
            wrongs.append(f"{'unknown' if fate == 'read' else fate} stop {label}")
    for stop in (stop for _, day in days for stop in day.stops if stop.item != "own_meal"):
        if not any(_is(label, stop) for label in case["stops"]):
            tally["extra"] += 1
            wrongs.append(f"extra stop {stop.name!r} ({stop.item})")
    stops = {stop.name for _, day in days for stop in day.stops}
    idle = (w for w in audit.unchecked if not any(_alike(w, s["words"]) for s in case["stops"]))
    wrongs += (f"extra unchecked {words!r}" for words in idle if words not in stops)
    return tally, wrongs
