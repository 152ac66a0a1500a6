"""The restaurant finder: eateries for a party, across price levels and districts."""

from tripwright.contracts.candidates import Candidates
from tripwright.contracts.jobs import FindJob
from tripwright.guide.ranking.finders import candidates_markdown, credits_of, guides_for
from tripwright.guide.ranking.shortlist import eateries_for
from tripwright.llm import model_is_set
from tripwright.render.notes import note
from tripwright.serving.agent import Agent, Call, Reply, Skill
from tripwright.wiring import Resources


async def find(call: Call, job: FindJob) -> Reply:
    guides = await guides_for(job.request, call.progress)
    cities = [eateries_for(guide, job) for guide in guides]
    found = Candidates(
        cities=cities,
        credits=credits_of(cities),
        notes=[
            note("guide.no_suitable_eatery", city=city.city.name)
            for city in cities
            if not city.candidates
        ],
    )
    if job.web or model_is_set():
        from tripwright.guide.ranking.model_picks import with_model

        found = await with_model(found, guides, job, "eatery", call.progress)
    offered = sum(len(city.candidates) for city in found.cities)
    known = sum(len(guide.eateries) for guide in guides)
    await call.progress(f"Picked {offered} of {known:,} places to eat")
    return Reply(found, lambda: candidates_markdown(found, "Where to eat"))


async def converse(call: Call) -> Reply:
    from tripwright.reading import read_request

    request = read_request(call.text, today=call.today, answers=call.answers)
    return await find(call, FindJob(request=request))


def create_agent(resources: Resources) -> Agent:
    return Agent(
        name="restaurant_finder",
        description="Finds real places to eat that fit a party's tastes, diet and purse.",
        skills=[
            Skill(
                id="find",
                name="Find places to eat",
                description=(
                    "Ranks a city's eateries for a trip, across price levels and the districts of its "
                    "sights, each with its hours, the price of a meal and its source."
                ),
                examples=["Ramen in Kyoto", "Cheap vegetarian food in Barcelona on Sunday"],
                input=FindJob,
                run=find,
            )
        ],
        converse=converse,
    )


AGENT = create_agent(Resources())  # TEMPORARY
