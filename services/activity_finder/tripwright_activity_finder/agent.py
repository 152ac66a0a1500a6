"""The activity finder: sights for a trip, one recommendation, and the upkeep of the guide."""

import re

from tripwright.contracts.guide import GuideJob
from tripwright.contracts.jobs import FindJob, RecommendJob
from tripwright.serving.agent import Agent, Call, Reply, Skill
from tripwright.wiring import Resources
from tripwright_activity_finder.front_desk import recommend
from tripwright_activity_finder.keeping import keep_guide
from tripwright_activity_finder.sights import find

_ONE_SIGHT = re.compile(r"\b(an?|one) (\w+ )?(attraction|sight|thing|place)\b", re.IGNORECASE)
_WHICH_CITIES = re.compile(r"\b(which|what|list)( the| your)? (cities|guides)\b", re.IGNORECASE)


async def converse(call: Call) -> Reply:
    if _WHICH_CITIES.search(call.text):
        return await keep_guide(call, GuideJob())

    from tripwright.reading import read_request

    request = read_request(call.text, today=call.today, answers=call.answers)
    if _ONE_SIGHT.search(call.text):
        return await recommend(call, RecommendJob(request=request))
    return await find(call, FindJob(request=request))


def create_agent(resources: Resources) -> Agent:
    return Agent(
        name="activity_finder",
        description="Finds real sights that suit a traveller, with their hours, prices and sources.",
        skills=[
            Skill(
                id="find",
                name="Find sights",
                description=(
                    "Ranks a city's sights for a trip's interests, exclusions, party and dates, "
                    "each with its hours, price and source."
                ),
                examples=["Temples and gardens in Kyoto", "What can we see in London with kids?"],
                input=FindJob,
                run=find,
            ),
            Skill(
                id="recommend",
                name="Recommend one attraction",
                description="One attraction, with how long to stay, why, and the best time to go.",
                examples=["I want to visit an attraction in Stockholm"],
                input=RecommendJob,
                run=recommend,
            ),
            Skill(
                id="guide",
                name="Look after the guide",
                description=(
                    "Lists the cities at hand, updates one from the live sources, imports an attached "
                    "file of places into one, or checks that each source answers."
                ),
                examples=["Which cities do you know?"],
                input=GuideJob,
                run=keep_guide,
            ),
        ],
        converse=converse,
    )


AGENT = create_agent(Resources())  # TEMPORARY
