"""Which trip is meant. The treasurer knows only those that the caller has told it of."""

import re

from tripwright.contracts.money import Money
from tripwright.contracts.note import Note
from tripwright.contracts.treasury import Trips
from tripwright.errors import TripwrightError
from tripwright.render.notes import note

_TRIP = r"(?:trip|plan|itinerary)"
_LEAD = r"(?:\b(?:for|on|to|in|of|from|under|against|during) )?(?:\b(?:my|our|the) )?"
_THIS = re.compile(rf"{_LEAD}\b(?:this|that|current|my|our|the) {_TRIP}\b(?! to\b)", re.I)
_BY_ID = re.compile(rf"{_LEAD}\b{_TRIP}(?:[ _]id)?:? #?(?P<id>[a-z0-9]{{6,8}})\b", re.I)
_SURELY_AN_ID = re.compile(r"(?:for|on|to) plan \w{8}|.*(?:[ _]id:? |#)\w+", re.I)


class KnownTrips:
    def __init__(self, told: Trips) -> None:
        self._told = told
        self._planned = {trip.id: trip.planned for trip in told.plans}

    def planned(self, plan_id: str | None) -> list[Money]:
        """The plan's total in each of its currencies. Nothing, for a plan that is not known."""
        return self._planned.get(plan_id or "", [])

    def check(self, plan_id: str | None) -> None:
        """Refuses an id only where the caller has vouched that it is no plan's."""
        if plan_id and self._told.complete and plan_id not in self._planned:
            raise TripwrightError(
                f"There is no saved plan with the id {plan_id[:40]!r}; "
                "`tripwright plans` lists them."
            )

    def caution(self, plan_id: str | None, text: str) -> Note | None:
        """What could not be known of the trip, for a reply to this text."""
        if self._told.complete or plan_id in self._planned:
            return None
        if plan_id:
            return note("claim_trip.unchecked", plan_id=plan_id)
        return note("claim_trip.unknown") if _THIS.search(text) else None

    def take_from(self, text: str, given: str | None) -> tuple[str | None, str]:
        """The id that is given, or else the text's; and the text without its words for a trip."""
        found, ids = self._mention(text)
        if found is None:
            return given, text
        return given or self._one_of(ids), f"{text[: found.start()]} {text[found.end() :]}"

    def _mention(self, text: str) -> tuple[re.Match[str] | None, list[str]]:
        for found in _BY_ID.finditer(text):
            plan_id = found["id"].lower()
            # Letters after "trip" may be just a word.
            sure = not self._told.complete and _SURELY_AN_ID.fullmatch(found[0])
            if sure or not plan_id.isalpha() or plan_id in self._planned:
                return found, [plan_id]
        for city, ids in self._by_city().items():
            name = re.escape(city)
            if named := re.search(rf"{_LEAD}\b(?:{name} {_TRIP}|{_TRIP} to {name})\b", text, re.I):
                return named, ids
        return _THIS.search(text), list(self._planned)

    def _by_city(self) -> dict[str, list[str]]:
        """A trip to one city has that name before a longer trip that passes through it."""
        whole: dict[str, list[str]] = {}
        passing: dict[str, list[str]] = {}
        for trip in self._told.plans:
            for city in trip.cities:
                (whole if len(trip.cities) == 1 else passing).setdefault(city, []).append(trip.id)
        return passing | whole

    def _one_of(self, ids: list[str]) -> str | None:
        if self._told.subject in ids:
            return self._told.subject
        if len(ids) > 1:
            raise TripwrightError(
                f'That could be plan {" or ".join(ids[:5])}. Name one, as in "for plan {ids[0]}".'
            )
        return ids[0] if ids else None
