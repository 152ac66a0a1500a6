"""The one view of a plan, as plain text. Every format and the web page are drawn from it."""

from tripwright.contracts.plan import Plan
from tripwright.render.cost_view import CostView
from tripwright.render.day_view import DayView
from tripwright.render.notes import note
from tripwright.render.phrases import capitalised, party, trip_dates
from tripwright.render.text import joined, listed
from tripwright.render.verdict_view import VerdictView


class PlanView:
    def __init__(self, plan: Plan) -> None:
        request = plan.request
        self.id, self.version, self.introduction = plan.id, plan.version, plan.introduction
        self.days = [DayView(plan, day, number) for number, day in enumerate(plan.days, 1)]
        self.costs = CostView(plan, self.days)

        length = "a day" if len(plan.days) == 1 else f"{len(plan.days)} days"
        cities = dict.fromkeys(city.name for city in request.destinations)
        self.trip = f"{length} in {listed(cities)}"
        self.title = capitalised(self.trip)
        self.subtitle = f"{trip_dates(request)} · {party(request)}"
        self.is_as_read = plan.author == "other"
        self.names_cities = bool(request.onward) or self.is_as_read

        self.verdict = VerdictView(plan, self.days)
        self.changes, self.changed_days, self.web = plan.changes, plan.changed_days, plan.web
        self.assumptions = list(map(str, [*request.assumptions, *plan.assumptions]))
        self.credits, self.to_book = plan.credits, plan.to_book

    def brackets(self, *, around_prices: bool) -> str:
        """What the brackets in the timetable mean, if it has any."""
        assumed = {key for day in self.days for entry in day.entries for key in entry.assumed}
        times = note("shown.assumed_time").text if assumed - {"cost"} else ""
        prices = note("shown.assumed_price").text if around_prices and "cost" in assumed else ""
        return joined(times, prices, by=" ")

    @property
    def credit_line(self) -> str:
        publishers = listed(
            f"{each.publisher} ({each.licence})" if each.licence else each.publisher
            for each in self.credits
        )
        return publishers and f"Facts from {publishers}."
