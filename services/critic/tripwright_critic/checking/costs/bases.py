"""The sets of prices that a stated total may be the sum of."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from tripwright_critic.checking.costs.entry import Entry
from tripwright_critic.checking.forms.lines import Row


@dataclass
class Base:
    entries: list[Entry]
    listed: bool = False
    """They are set out as the total's parts, so it covers nothing else."""


def bases_of(ledger: Sequence[Entry], at: int) -> Iterator[Base]:
    """For the total at that position, the nearest first."""
    total = ledger[at]
    beside, further = list(_beside(ledger, at)), list(map(Base, _further_off(ledger, at)))
    # A total that closes a breakdown cannot pass over it.
    if closed := next((set(base.entries) for base in beside if _is_set_out(base)), None):
        further = [base for base in further if not closed.isdisjoint(base.entries)]
    covered, left_out = total.price.said.coverage()
    for base in (*beside, *further):
        yield from _as_covered(base, covered, left_out)
        yield from _in_parts(base)


def _as_covered(base: Base, covered: frozenset[str], left_out: frozenset[str]) -> Iterator[Base]:
    """As much of it as the total says that it covers, and then all of it."""
    if left_out:
        yield _without(base, left_out)
    is_all_of_it = all(e.topic not in left_out and e.role != "total" for e in base.entries)
    if not (left_out and covered) or is_all_of_it:
        yield base


def _without(base: Base, topics: frozenset[str]) -> Base:
    unsure = [replace(each, role="extra") for each in base.entries if each.topic is None]
    kept = [each for each in base.entries if each.topic and each.topic not in topics]
    return Base(kept + unsure, base.listed and not unsure)


def _in_parts(base: Base) -> Iterator[Base]:
    """A slip in a line's own working is that line's fault, and not the total's too."""
    if any(each.parts for each in base.entries):
        yield Base([part for each in base.entries for part in each.parts or [each]])


def _beside(ledger: Sequence[Entry], at: int) -> Iterator[Base]:
    """The list above it, the rest of its line, and the list below it."""
    total = ledger[at]
    above, below = _next_to(total, reversed(ledger[:at])), _next_to(total, ledger[at + 1 :])
    own, listed = _on_its_line(total, below), _untimetabled(above)
    if own:
        yield from _if_a_list(list({each.line.number: each for each in listed}.values()))
    yield Base(listed, _is_a_whole_list(listed) and _is_a_breakdown(listed))
    yield from _if_a_list(own)
    if not above:
        yield from _if_a_list(_untimetabled(below[len(own) :]))
    yield Base(above)
    run = _on_its_line(total, above)
    has_stops = any(each.stop and each.stop.line == total.line.number for each in run)
    yield Base(run, listed=len(run) > 2 and not has_stops)


def _next_to(total: Entry, entries: Iterable[Entry]) -> list[Entry]:
    """Up to another total, section or day."""

    def is_near(entry: Entry) -> bool:
        is_with_it = entry.section == total.section and entry.day == total.day
        return entry.role != "total" and (entry.line is total.line or is_with_it)

    return [each for each in takewhile(is_near, entries) if each.role != "unpaid"]


def _on_its_line(total: Entry, entries: Iterable[Entry]) -> list[Entry]:
    return [each for each in entries if each.line is total.line]


def _untimetabled(entries: Iterable[Entry]) -> list[Entry]:
    return [each for each in entries if not each.timetabled]


def _if_a_list(entries: list[Entry]) -> list[Base]:
    return [Base(entries, listed=True)] if _is_a_whole_list(entries) else []


def _is_a_whole_list(entries: Sequence[Entry]) -> bool:
    return len(entries) > 1 and not entries[0].price.said.has("including")


def _is_a_breakdown(entries: Sequence[Entry]) -> bool:
    return entries[0].in_costs or sum(bool(each.topic) for each in entries) > 1 or len(entries) > 2


def _is_set_out(base: Base) -> bool:
    return base.listed and all(e.line.item or isinstance(e.line, Row) for e in base.entries)


def _further_off(ledger: Sequence[Entry], at: int) -> Iterator[list[Entry]]:
    """A day's prices, the trip's, and the totals before it."""
    total, named = ledger[at], ledger[at].named_day
    prices = [each for each in ledger if each.role not in ("total", "unpaid")]
    if named is not None:
        yield from _of_a_day(prices, named)
        return
    if not total.price.said.has("whole"):
        yield from _of_a_day(prices, total.day)
    yield from _of_the_trip(prices, total.day)
    yield from _of_totals(ledger, at, _untimetabled(prices))


def _of_a_day(prices: Sequence[Entry], day: int | None) -> Iterator[list[Entry]]:
    own = [each for each in prices if each.day == day]
    yield [each for each in own if each.timetabled]
    yield own


def _of_the_trip(prices: Sequence[Entry], so_far: int | None) -> Iterator[list[Entry]]:
    timetable, others = [each for each in prices if each.timetabled], _untimetabled(prices)
    if so_far is not None:
        yield [each for each in timetable if (each.day or 0) <= so_far]
    yield from (timetable, timetable + others, [each for each in others if each.in_costs])


def _of_totals(ledger: Sequence[Entry], at: int, others: list[Entry]) -> Iterator[list[Entry]]:
    total = ledger[at]
    earlier = [each for each in ledger[:at] if each.role == "total"]
    since = takewhile(lambda each: each.role != "total", reversed(ledger[:at]))
    paid_since = [each for each in since if each.role != "unpaid"]
    for some in filter(None, (earlier, earlier[-1:], _of_each_day(ledger, total))):
        if paid_since or not _is_the_same_total(some, total):
            yield from (some + paid_since, some + others, some)


def _of_each_day(ledger: Sequence[Entry], total: Entry) -> list[Entry]:
    """Each day's first other total, unless this is itself a day's."""
    if total.is_said_of_a_day and total.timetabled:
        return []
    sums = (each for each in reversed(ledger) if each.role == "total" and each is not total)
    return list({each.day: each for each in sums if each.day is not None}.values())


def _is_the_same_total(some: Sequence[Entry], total: Entry) -> bool:
    return len(some) == 1 and not some[0].topic and some[0].price.terms == total.price.terms
