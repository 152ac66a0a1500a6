"""How a plan differs from the one before it, in sentences."""

from tripwright.contracts.items import Stop
from tripwright.contracts.plan import Day, Plan
from tripwright.domain.money import written


def _key(stop: Stop) -> str:
    return stop.place_id or f"{stop.name} {stop.meal}"


def _day_changes(old: list[Stop], new: Day) -> list[str]:
    before = {_key(stop): stop for stop in old}
    after = {_key(stop): stop for stop in new.stops}
    gone = [stop for key, stop in before.items() if key not in after]
    changes, retimed = [], []
    for key, stop in after.items():
        if key in before:
            if before[key].start != stop.start:
                retimed.append(f"{stop.name} to {stop.start:%H:%M}")
            continue
        alike = next(
            (each for each in gone if (each.kind, each.meal) == (stop.kind, stop.meal)), None
        )
        if alike:
            gone.remove(alike)
            changes.append(f"{stop.name} replaces {alike.name}, at {stop.start:%H:%M}.")
        else:
            changes.append(f"added {stop.name} at {stop.start:%H:%M}.")
    changes += [f"removed {stop.name}." for stop in gone]
    return [*changes, f"moved {', '.join(retimed)}."] if retimed else changes


def differences(old: Plan, new: Plan) -> list[str]:
    was, now = old.request, new.request
    changes = []
    if was.start_date != now.start_date:
        changes.append(f"The trip starts on {now.start_date:%A %Y-%m-%d}, not {was.start_date}.")
    if was.people != now.people:
        changes.append(f"The party is {now.people}, not {was.people}.")
    if was.budget != now.budget:
        changes.append(f"The budget is {written(now.budget) if now.budget else 'open'}.")
    changes += [f"{name} is a must-see." for name in now.must_see if name not in was.must_see]
    changes += [
        f"{name} is no longer a must-see." for name in was.must_see if name not in now.must_see
    ]
    for number, day in enumerate(new.days, 1):
        stops = old.days[number - 1].stops if number <= len(old.days) else []
        changes += [f"Day {number}: {change}" for change in _day_changes(stops, day)]
    changes += [f"Day {number + 1} is removed." for number in range(len(new.days), len(old.days))]
    if old.total.local != new.total.local:
        changes.append(f"The total is {written(new.total.local)}, was {written(old.total.local)}.")
    return changes or ["No stop, time or cost had to change."]
