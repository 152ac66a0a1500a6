"""What an audit found, what it checked, and how much of the plan rests on estimates."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tripwright.contracts.audit import RULES, Audit, Finding, Rule, Verdict, WishResult
from tripwright.contracts.note import WORDS, Note
from tripwright.contracts.plan import Plan
from tripwright.contracts.wishes import (
    Count,
    InCity,
    Interest,
    OnDiet,
    Party,
    StartDate,
    Theme,
    TripLength,
    Wheelchair,
    Wish,
)
from tripwright.domain.categories import label
from tripwright.render.day_view import DayView
from tripwright.render.notes import note
from tripwright.render.phrases import capitalised
from tripwright.render.text import counted, joined, listed
from tripwright.render.wishes import quoted
from tripwright.text.names import fold

_STATUSES = {"met": "met", "partly": "partly met", "unmet": "not met"}
_IN_THE_TITLE = (InCity, StartDate, TripLength, Party)
# The guide's word on these is recalled or a volunteer's, and never the place's own.
_UNCONFIRMED: dict[type, str] = {OnDiet: "what suits your diet", Wheelchair: "wheelchair access"}
_CHECKED: dict[Rule, str] = {"open": "opening hours", "legs": "travel times", "costs": "sums"}
# Notes on a sum that could be neither borne out nor faulted.
_OPEN_SUMS = {f"stated_costs.{each}" for each in ("partial_sum", "loose_sum", "may_be_over_budget")}
# Someone else's itinerary is not held to these, which are Tripwright's own style.
_OF_STYLE: set[Rule] = {"meals", "pace", "taste"}
# A judgement that no draft mended stays as a note on one of these topics.
_JUDGED_UNDER: dict[str, Rule] = {"tiring": "pace", "taste": "taste", "opinion": "taste"}


class WishLine(NamedTuple):
    status: str
    text: str
    quote: str
    why: str

    def __str__(self) -> str:
        return f"{self.status}. {self.asked}. {self.why}"

    @property
    def asked(self) -> str:
        adds_nothing = fold(self.quote) in fold(self.text)
        return self.text if adds_nothing else f"{self.text} ({self.quote})"


class VerdictView:
    def __init__(self, plan: Plan, days: Sequence[DayView]) -> None:
        self._audit = audit = plan.audit or Audit(verdict="rejected")
        self._days, self._is_ours = days, plan.author == "tripwright" and not plan.adopted
        self.audited, self.redrafts = plan.audit is not None, audit.rounds - 1
        self._has_budget = plan.request.budget is not None
        self.status, self.unchecked = _status(audit), _unchecked(audit)
        self.rejected = self.status == "rejected"
        self.faults = list(map(self._placed, audit.findings))

        # The title already shows where, when and who.
        pairs = list(zip(plan.request.wishes, audit.wishes, strict=False))
        shown = [(wish, each) for wish, each in pairs if not isinstance(wish, _IN_THE_TITLE)]
        self.met = _lines((each for wish, each in shown if not _is_implied(wish, shown)), "met")
        # Nobody wished for the city or the dates of an itinerary.
        self._counted = [each for _, each in (pairs if self._is_ours else shown)]
        needs = (_UNCONFIRMED.get(type(wish)) for wish, _ in pairs)
        self._unconfirmed = list(dict.fromkeys(filter(None, needs)))
        self.missed = [*_lines(audit.wishes, "unmet"), *_lines(audit.wishes, "partly")]
        # Where the audit has the wishes, a name that the guide lacks is among the unmet ones.
        self.not_understood = [
            each.text
            for each in plan.request.not_understood
            if not (audit.wishes and each.code == "unused.not_found")
        ]
        reasons = {each.why for each in audit.wishes}
        self.notes = [
            each.text for each in audit.notes if each not in reasons and each.topic != "unchecked"
        ]

    @property
    def warning(self) -> Note | None:
        """What any verdict but an approval comes to."""
        if self.status == "incomplete":
            return note("shown.incomplete", count=len(self.unchecked) or 1)
        return note("shown.not_approved") if self.rejected else None

    @property
    def checked(self) -> str:
        """A plan from release 0.1 has no result for its wishes, so nothing is said of them."""
        untried = self._untried
        done = [what for rule, what in _CHECKED.items() if rule not in untried]
        lead = "Checked, for the rest" if self.unchecked else "Checked"
        checked = listed(filter(None, [*done, self._tally]))
        return checked and f"{lead}: {checked}."

    @property
    def _untried(self) -> set[Rule]:
        """The rules that someone's itinerary gave nothing to hold to."""
        entries = [entry for day in self._days for entry in day.entries]
        codes = {each.code for each in self._audit.notes}
        tried: dict[Rule, bool] = {
            "open": any(each.has_hours for each in entries),
            "legs": any(each.way and each.way.length for each in entries),
            "costs": "stated_costs.added_up" in codes
            or (self._has_budget and not codes & _OPEN_SUMS),
        }
        return set() if self._is_ours else {rule for rule in tried if not tried[rule]}

    @property
    def _tally(self) -> str:
        tally = Counter[str](each.status for each in self._counted)
        if not tally:
            return ""
        counts = listed(f"{tally[key]} {word}" for key, word in _STATUSES.items() if tally[key])
        wishes = counted(tally.total(), "wish", "wishes")
        result = counts if len(tally) > 1 else _STATUSES[next(iter(tally))]
        every = "all " * (len(tally) == 1 < tally.total())
        return f"{wishes} ({every}{result})"

    @property
    def estimates(self) -> str:
        stops = [stop for day in self._days for stop in day.stops]
        places = [stop for stop in stops if stop.has_hours]
        prices = [
            stop.cost for stop in stops if stop.cost and not (stop.outside or stop.is_unlisted)
        ]
        ways = [e.way for day in self._days for e in day.entries if e.way and e.way.length]
        shares = listed(
            [
                *_share([place.hours_are_estimated for place in places], "opening hours"),
                *_share([price.basis == "estimated" for price in prices], "prices"),
                *_share([way.estimated for way in ways], "travel times"),
                *self._unconfirmed,
            ]
        )
        return shares and f"Estimated, not confirmed: {shares}."

    @property
    def lead(self) -> list[str]:
        """What must come before the timetable, for a format that has no sections."""
        unchecked = (f"Not checked: {why}" for why in self.unchecked)
        unread = (f"Not understood: {words}" for words in self.not_understood)
        return [*unchecked, *map(str, self.missed), *unread]

    @property
    def mended(self) -> list[str]:
        audit = self._audit
        return [self._placed(each) for each in audit.repaired if each not in audit.findings]

    @property
    def checks(self) -> dict[str, list[str]]:
        """Each rule with the faults against it. One that was not seen to hold is left out."""
        audit = self._audit
        doubtful = {_JUDGED_UNDER.get(each.topic) for each in audit.notes}
        doubtful |= set() if self._is_ours else _OF_STYLE | self._untried
        names = [stop.name for day in self._days for stop in day.stops if stop.kind == "sight"]
        if self.unchecked or len(set(names)) < len(names):
            doubtful.add("real")
        return {
            text: faults
            for rule, text in RULES.items()
            if (faults := [self._placed(each) for each in audit.findings if each.rule == rule])
            or rule not in doubtful
        }

    def _placed(self, finding: Finding) -> str:
        """Its message, with its day, and its stop unless that would repeat the name."""
        message, stop = finding.message, finding.stop or ""
        # Someone else's words have no fields to say what they name.
        is_named = stop in (message.text if message.code == WORDS else message.fields.values())
        day = f"day {finding.day}" if finding.day and len(self._days) > 1 else ""
        where = joined(day, "" if is_named else stop)
        return f"{message} ({where})" if where else message.text


def _status(audit: Audit) -> Verdict:
    """Another maker's critic may approve what its own lists speak against."""
    if audit.findings or audit.verdict == "rejected":
        return "rejected"
    return "incomplete" if audit.unchecked else audit.verdict


def _unchecked(audit: Audit) -> list[str]:
    """Why each thing could not be checked, or just its words where no note says."""
    notes = [each for each in audit.notes if each.topic == "unchecked"]
    explained = {str(each.fields.get("words")) for each in notes}
    bare = (words for words in audit.unchecked if words not in explained)
    return list(dict.fromkeys([*map(str, notes), *bare]))


def _is_implied(wish: Wish, results: Iterable[tuple[Wish, WishResult]]) -> bool:
    """An interest adds nothing once a count of it is met, or the half of it that was meant."""
    return isinstance(wish, Interest) and any(
        (isinstance(other, Count) and other.category == wish.category and not wish.day)
        or (isinstance(other, Theme) and other.theme in label(wish.category).split(" and "))
        for other, result in results
        if result.status == "met"
    )


def _lines(results: Iterable[WishResult], status: str) -> list[WishLine]:
    said = capitalised(_STATUSES[status])
    chosen = (each for each in results if each.status == status)
    return list(dict.fromkeys(WishLine(said, e.text, quoted(e.quote), e.why.text) for e in chosen))


def _share(estimated: Sequence[bool], what: str) -> Iterator[str]:
    if any(estimated):
        yield f"all {what}" if all(estimated) else f"{sum(estimated)} of {len(estimated)} {what}"
