"""What the stops of an earlier plan are worth to an edit, in the objective's points."""

import math
from statistics import median_low

from tripwright.contracts.candidates import Candidate
from tripwright.contracts.items import Stop
from tripwright.contracts.plan import Plan
from tripwright.domain.tolerances import ICON_FAME
from tripwright_synthesizer.inputs import Inputs

# A meal, or the plan's least valued sight. No newcomer is worth as much.
KEPT = 8000
# The most valued sight is worth up to this many more of those.
STEEPNESS = 24
TASTE = 0.4
# On another day an icon, or less readily one of the best-known, displaces a much lesser sight.
# Any other only fills a gap.
ICON_ELSEWHERE, FAMOUS_ELSEWHERE, KEPT_ELSEWHERE = 0.7, 0.4, 2000
# Someone who came for museums would sooner lose a short stop than up to two hours in one.
LONGEST_COUNTED = 120
# An icon does not give up its day to several that rain or a delay has driven from theirs.
UNDISTURBED = 3


class Keeping:
    """Worth rises so steeply that two middling sights give way before a great one."""

    def __init__(self, inputs: Inputs, previous: Plan) -> None:
        self._inputs = inputs
        stops = (stop.place_id or "" for day in previous.days for stop in day.stops)
        known = sorted(filter(None, map(inputs.candidates.get, stops)), key=lambda c: c.score)
        self.best_matches = {*{wish: c.place.id for c in known for wish in c.matches}.values()}
        """The id of the stop that best meets each interest."""
        sights = [each for each in known if each.place.kind == "sight"]
        top = max((each.score for each in sights), default=1)
        weights = {each.place.id: self._weight(each, top) for each in sights}
        least = min(weights.values(), default=1)
        self._worth = {key: round(KEPT * weight / least) for key, weight in weights.items()}
        days = zip(inputs.frames, previous.days, strict=False) if inputs.is_disrupted else ()
        calm = {s.place_id or "" for f, day in days if not f.is_disrupted for s in day.stops}
        self._undisturbed = {k for k in calm & {*weights} if inputs.place(k).fame >= ICON_FAME}

    def _weight(self, sight: Candidate, top: int) -> float:
        hours = min(sight.place.minutes, LONGEST_COUNTED) / 60 if sight.matches else 1
        return (1 + STEEPNESS * self._standing(sight, top) ** 3) * math.sqrt(max(hours, 1))

    def _standing(self, sight: Candidate, top: int) -> float:
        """From 0 to 1. Taste adds to fame, and the best for an interest counts as an icon."""
        taste, fame = sight.score / top, (sight.place.fame / 100) ** 3
        if self._inputs.constraints.less_famous:
            return taste
        least = (ICON_FAME / 100) ** 3 if sight.place.id in self.best_matches else 0
        return max(fame + TASTE * max(taste - fame, 0), least)

    def in_place(self, stop: Stop) -> int:
        worth = self._worth.get(stop.place_id or "", KEPT)
        return worth * UNDISTURBED if stop.place_id in self._undisturbed else worth

    def elsewhere(self, place_id: str) -> int:
        """On another day than its own."""
        if place_id not in self._worth:
            return 0  # An eatery is chosen for being on the way.
        if not self.is_famous(place_id):
            return KEPT_ELSEWHERE
        icon = self._inputs.place(place_id).fame >= ICON_FAME
        return round(self._worth[place_id] * (ICON_ELSEWHERE if icon else FAMOUS_ELSEWHERE))

    def is_famous(self, place_id: str | None) -> bool:
        inputs = self._inputs
        if place_id is None or place_id not in self._worth:
            return False
        return place_id in inputs.best_known or inputs.place(place_id).fame >= ICON_FAME

    @property
    def middling(self) -> int:
        """Enough to displace any of the lesser half of the sights."""
        return median_low(self._worth.values() or [KEPT]) + KEPT // 8
