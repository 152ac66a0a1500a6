"""Answers plain words, in the light of what the conversation is about."""

import re
from asyncio import to_thread
from collections.abc import Sequence

from tripwright.contracts.edit import EditWish
from tripwright.contracts.jobs import ProfileJob
from tripwright.contracts.orchestration import EditPlan, ListPlans, PlanTrip, ShowPlan, Understood
from tripwright.contracts.request import TripRequest
from tripwright.contracts.wishes import MustSee
from tripwright.errors import CannotBeDone, NeedsAnswer, TripwrightError
from tripwright.intents import request_beside_a_file
from tripwright.render.notes import note
from tripwright.render.wishes import worded
from tripwright.serving.agent import Call, Reply
from tripwright_orchestrator.claimed_trips import trips_for
from tripwright_orchestrator.durable import step
from tripwright_orchestrator.follow_ups import FollowUps
from tripwright_orchestrator.itineraries import Itineraries
from tripwright_orchestrator.plan_store import PlanStore, Subject
from tripwright_orchestrator.planning_steps import read_request
from tripwright_orchestrator.recommending import Recommender
from tripwright_orchestrator.routing import route
from tripwright_orchestrator.saved_plans import PlanLibrary
from tripwright_orchestrator.specialists import Specialists

POINTING = re.compile(r"\b(?:around|with|including) (?:it|that|this)(?: one| place)?\b", re.I)
GREETING = """\
Hello! I plan trips that you can trust: real places, open when you arrive, at a pace you can keep, \
for a total that adds up. Try:

- A day in Kyoto for $100: temples and local food, no modern art
- Rome for 3 days with kids aged 4 and 9, staying near Termini
- Swap lunch for something cheaper (after a plan)
- Is there anything I need to book? (after a plan)
- Check this itinerary: (then paste a timetable)
- I want to visit an attraction in Stockholm
- Convert 1,250 USD to INR by bank transfer
- Can you reimburse me $20 for lunch?
"""


class Conversation:
    def __init__(self, specialists: Specialists, store: PlanStore) -> None:
        self.specialists, self._store = specialists, store
        self.itineraries = Itineraries(specialists, store)
        self.follow_ups = FollowUps(specialists, store, self.itineraries)
        self.recommender = Recommender(specialists, store)
        self.library = PlanLibrary(specialists, store)

    async def answer(self, call: Call) -> Reply:
        first = call.turns[0]
        if "wishes" in (first.data or {}):
            raise TripwrightError('Typed wishes need a "skill" beside them: "plan" or "edit".')
        subject = await self._subject(call)
        chosen = route(first, subject)
        match chosen.name:
            case "greet" if first.data is not None:
                raise TripwrightError('Send words, or JSON with a "skill" from the card.')
            case "greet":
                return Reply(None, GREETING)
            case "thank":
                return Reply(None, "You are welcome. Have a good trip!")
            case "undo":
                raise CannotBeDone(note("undo.nothing"), note("undo.no_plan"))
            case "treasurer":
                return await self.to_treasurer(call)
            case "list":
                return await self.library.list(call, ListPlans())
            case "show":
                return await self.library.show(call, ShowPlan(plan_id=chosen.plan_id))
            case "check":
                request = request_beside_a_file(call.text) if call.files else ""
                return await self.itineraries.check(call, call.text, request)
            case "edit":
                return await self.follow_ups.edit(
                    call, EditPlan(plan_id=chosen.plan_id, text=call.text)
                )
            case "recommend":
                return await self.recommender.recommend(call, await self.read(call.text), [])
            case "another":
                return await self.another(call, call.text)
            case "plan_around":
                return await self.plan_around(call, PlanTrip(text=call.text))
        return await self.itineraries.plan(call, PlanTrip(text=call.text))

    async def understand(self, text: str) -> Understood:
        try:
            return Understood(**dict(await self.read(text)))
        except NeedsAnswer as need:
            if need.question.reading is None:
                raise
            doubts = {"confirm": True, "unsure": need.question.reasons or []}
            return Understood.model_validate(need.question.reading | doubts)

    async def read(
        self, text: str, earlier: TripRequest | None = None, wishes: Sequence[EditWish] = ()
    ) -> TripRequest:
        job = ProfileJob(text=text, earlier=earlier, wishes=[*wishes])
        return (await read_request(self.specialists, job)).request

    async def to_treasurer(self, call: Call) -> Reply:
        trips = await to_thread(trips_for, call, self._store)
        extras = {"trips": trips.model_dump(mode="json")}
        return await self.specialists.hand_over("treasurer", extras)

    async def another(self, call: Call, text: str) -> Reply:
        """`text` may add wishes, as "something for children" does."""
        earlier, _, offered = await self._recommended(call)
        request = await self.read(text, earlier) if text else earlier
        return await self.recommender.recommend(call, request, offered)

    async def plan_around(self, call: Call, job: PlanTrip) -> Reply:
        earlier, place, _ = await self._recommended(call)
        request = earlier.without_wishes(earlier.of_kind(MustSee))
        pointing = POINTING.search(job.text)
        if job.text or job.wishes:
            request = await self.read(POINTING.sub("", job.text, count=1), request, job.wishes)
        wish = MustSee(name=place, quote=pointing[0] if pointing else "")
        return await self.itineraries.plan(call, PlanTrip(), worded(request.with_wishes([wish])))

    async def _recommended(self, call: Call) -> tuple[TripRequest, str, list[str]]:
        subject = await self._subject(call)
        if not (subject.request and subject.recommended):
            raise TripwrightError("This conversation is not about a recommendation. Ask for one.")
        return subject.request, subject.recommended, subject.offered

    async def _subject(self, call: Call) -> Subject:
        """A step, because the task itself may change the subject before a restart."""

        async def load() -> str:
            return (await to_thread(self._store.subject, call)).model_dump_json()

        if call.opens_context:
            return Subject()
        return Subject.model_validate_json(await step("subject", load))
