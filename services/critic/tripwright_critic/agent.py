"""The critic: it checks plans, answers questions about them, and reviews places from the guide.

Only `audit` runs for every plan, so the other skills' modules load when they are first used.
"""

from asyncio import to_thread
from functools import partial

from tripwright.contracts.audit import Audit
from tripwright.contracts.inquiry import Tellings
from tripwright.contracts.jobs import AnswerJob, AuditJob, CheckJob, ReviewJob
from tripwright.contracts.recommendation import ReviewedRecommendation
from tripwright.errors import TripwrightError
from tripwright.guide.store.city_guide import Guide
from tripwright.guide.store.guides import blank_guide
from tripwright.intents import intent_of, request_beside_a_file
from tripwright.render.text import escape_markdown
from tripwright.serving.agent import Agent, Call, Reply, Skill
from tripwright.text.tables import file_text
from tripwright.wiring import Resources
from tripwright_critic.audit import audit, trip_of

# Up to this many days, an audit takes less time than handing it to a thread would save.
INLINE_DAYS = 2
_HELP = (
    "Paste or attach an itinerary, and I check its opening hours, travel times and sums. "
    'Or ask about one place: "Is Nijo Castle in Kyoto worth it?"'
)


def _audit_markdown(result: Audit) -> str:
    missed = (each.why for each in result.wishes if each.status != "met")
    notes = dict.fromkeys([*(each.message for each in result.findings), *missed, *result.notes])
    bullets = (f"- {escape_markdown(each.text)}" for each in notes)
    return "\n".join([f"**{result.verdict.capitalize()}**\n", *bullets])


async def _audit(resources: Resources, call: Call, job: AuditJob) -> Reply:
    await call.progress("Checking every stop, leg and sum against the guide")
    by_rules = partial(audit, job, resources.guides.load)
    result = by_rules() if len(job.plan.days) <= INLINE_DAYS else await to_thread(by_rules)
    if resources.model:
        from tripwright_critic.model_opinions import with_judgement

        await call.progress("Asking the model about exclusions and taste")
        trip = trip_of(job, resources.guides.load)
        result = await with_judgement(result, job, trip, resources.model)
    return Reply(result, lambda: _audit_markdown(result))


async def _check(resources: Resources, call: Call, job: CheckJob) -> Reply:
    from tripwright.render.markdown import plan_markdown
    from tripwright_critic.checking.check import check

    await call.progress("Reading the itinerary and looking up each place")
    file = call.only_file()
    job = job.model_copy(
        update={
            "itinerary": await to_thread(file_text, file.content) if file else job.itinerary,
            "answers": [*job.answers, *call.answers],
            "yes": job.yes or call.yes,
        }
    )
    plan = await check(job, job.today or call.today, resources, call.progress)
    return Reply(plan, lambda: plan_markdown(plan))


async def _answer(resources: Resources, call: Call, job: AnswerJob) -> Reply:
    from tripwright.render.answers import answer_markdown
    from tripwright_critic.answers.desk import Desk
    from tripwright_critic.answers.telling import tell

    guides: list[Guide] = []
    for city in job.plan.request.destinations:
        at_hand = await to_thread(resources.guides.load, city)
        if not at_hand and guides and job.plan.adopted:
            at_hand = blank_guide(city, guides[0].city)
        guides.append(at_hand or await resources.guides.obtain(city, call.progress))
    desk = Desk(job.plan, guides, job.now or call.now)
    tellings = await to_thread(lambda: [tell(desk, question) for question in job.questions])
    if resources.model:
        from tripwright_critic.wider.asking import with_wider_answers

        tellings = await with_wider_answers(desk, job.questions, tellings, resources.model)
    return Reply(Tellings(tellings=tellings), lambda: answer_markdown(tellings))


async def _review(resources: Resources, call: Call, job: ReviewJob) -> Reply:
    from tripwright.render.markdown import review_markdown
    from tripwright_critic.review import review

    offered = job.recommendation
    guide = await resources.guides.obtain(job.request.destination, call.progress)
    place = guide.by_id.get(offered.place.id) or guide.find(offered.name)
    if place is None:
        raise TripwrightError(f"{offered.name} is not in the guide to {guide.city.name}.")
    await call.progress(f"Weighing up {place.name}")
    both = ReviewedRecommendation(recommendation=offered, review=review(place, guide, job.request))
    both = await _rated(resources, both)
    return Reply(both.review, lambda: review_markdown(both))


async def _rated(resources: Resources, reviewed: ReviewedRecommendation) -> ReviewedRecommendation:
    if resources.model is None:
        return reviewed
    from tripwright_critic.model_opinions import with_rating

    pick = reviewed.recommendation
    review = await with_rating(reviewed.review, pick.place, pick.city, resources.model)
    return reviewed.model_copy(update={"review": review})


async def _converse(resources: Resources, call: Call) -> Reply:
    if call.files:
        return await _check(resources, call, CheckJob(request=request_beside_a_file(call.text)))
    intent = intent_of(call.text, {"review", "itinerary"}).name
    if intent == "review":
        from tripwright.render.markdown import review_markdown
        from tripwright_critic.place_question import answer

        reviewed = await _rated(resources, await answer(call, resources.guides))
        return Reply(reviewed, lambda: review_markdown(reviewed))
    if intent == "itinerary":
        return await _check(resources, call, CheckJob(itinerary=call.text))
    return Reply(None, _HELP)


def create_agent(resources: Resources) -> Agent:
    return Agent(
        name="critic",
        description="Checks any itinerary against the guide's facts, and reviews a place.",
        skills=[
            Skill(
                id="audit",
                name="Audit a draft",
                description="Works out every rule of a plan again, and says what must change.",
                examples=[
                    "Audit this day in Rome: 09:00-11:00 Colosseum, 11:05-13:00 Vatican Museums"
                ],
                input=AuditJob,
                run=partial(_audit, resources),
            ),
            Skill(
                id="check",
                name="Check an itinerary",
                description="Finds closed doors, impossible legs and wrong sums in text, a "
                "spreadsheet, a calendar or Tripwright's JSON, and lists what it cannot check.",
                examples=[
                    "Check this for Paris on Tuesday: 9am Louvre, 1pm lunch, 3pm Eiffel Tower"
                ],
                input=CheckJob,
                run=partial(_check, resources),
            ),
            Skill(
                id="answer",
                name="Answer questions about a plan",
                description="Tells what to book, hours, prices, access, the way between places, "
                "what is near, and a plan's walking, time and money. It changes nothing.",
                examples=[],
                input=AnswerJob,
                run=partial(_answer, resources),
            ),
            Skill(
                id="review",
                name="Review a place",
                description="Scores a place's popularity, with pros, cons, a verdict "
                "and alternatives.",
                examples=[
                    "Is Nijo Castle in Kyoto worth it?",
                    "Review the Vasa Museum in Stockholm",
                ],
                input=ReviewJob,
                run=partial(_review, resources),
            ),
        ],
        converse=partial(_converse, resources),
    )
