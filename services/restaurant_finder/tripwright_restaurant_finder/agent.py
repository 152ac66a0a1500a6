"""The restaurant finder: eateries for a party, across price levels and districts."""

from functools import partial

from tripwright.contracts.candidates import Candidates
from tripwright.contracts.jobs import FindJob
from tripwright.contracts.wishes import MealCap
from tripwright.guide.ranking.finders import candidates_markdown, completed
from tripwright.guide.ranking.shortlist import eateries_for
from tripwright.render.notes import note
from tripwright.serving.agent import Agent, Call, Reply, Skill
from tripwright.wiring import Resources


async def find(resources: Resources, call: Call, job: FindJob) -> Reply:
    route = job.request.destinations
    guides = await resources.guides.obtain_route(route, call.progress, strict=not job.adopted)
    capped = {cap.most.currency for cap in job.request.of_kind(MealCap)}
    currencies = sorted(capped | {guide.city.currency for guide in guides})
    rates = await resources.rates.current(currencies) if capped and currencies[1:] else None
    cities = [eateries_for(guide, job, rates) for guide in guides]
    unfed = [city.city.name for city in cities if not city.candidates]
    found = Candidates(
        cities=cities, notes=[note("guide.no_suitable_eatery", city=name) for name in unfed]
    )
    found = await completed(resources.model, found, guides, job, "eatery", call.progress)
    return Reply(found, lambda: candidates_markdown(found, "Where to eat"))


async def converse(resources: Resources, call: Call) -> Reply:
    from tripwright.reading import read_request

    names = resources.guides.names()
    request = read_request(
        call.text, today=call.today, now=call.now, names=names, answers=call.answers, yes=call.yes
    )
    return await find(resources, call, FindJob(request=request))


def create_agent(resources: Resources) -> Agent:
    return Agent(
        name="restaurant_finder",
        description="Finds real places to eat that fit a party's tastes, diet and purse.",
        skills=[
            Skill(
                id="find",
                name="Find places to eat",
                description=(
                    "Ranks a city's eateries for a trip, across price levels and the districts of "
                    "its sights, each with its hours, the price of a meal and its source."
                ),
                examples=["Ramen in Kyoto", "Cheap vegetarian food in Barcelona on Sunday"],
                input=FindJob,
                run=partial(find, resources),
            )
        ],
        converse=partial(converse, resources),
    )
