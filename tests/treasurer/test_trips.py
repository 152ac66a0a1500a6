"""The treasurer knows of a trip only what comes beside the message."""

import pytest

from tests.treasurer.traveller import add, call, claims, do, run, say, text
from tripwright.contracts.money import Money
from tripwright.contracts.treasury import SpendingJob, Trip, Trips
from tripwright.domain.money import written
from tripwright.errors import TripwrightError

PLANNED = [Money(amount=100, currency="EUR"), Money(amount=16000, currency="JPY")]
KYOTO = Trip(id="k3v7q2ab", cities=["Kyoto"], planned=PLANNED)
KANSAI = Trip(id="abcdefgh", cities=["Kyoto", "Osaka"], planned=PLANNED)


def told(*plans, subject=None, complete=True):
    trips = Trips(plans=plans, subject=subject, complete=complete)
    return {"trips": trips.model_dump(mode="json")}


async def test_a_trip_shows_planned_against_spent(database):
    extras = told(KYOTO)
    await say("reimburse 10 euros for tea today on this trip", "yes", extras=extras)
    await say("reimburse 5 euros for a bus today, for my Kyoto trip", "yes", extras=extras)
    await add(amount="11.06", currency="USD", date="2025-04-04", plan_id="K3V7Q2AB", extras=extras)
    late = await add(amount="1", currency="EUR")
    await add()
    await say(f"put {late.claim_id} on plan k3v7q2ab", extras=extras)

    spending = (await run(SpendingJob(plan_id="k3v7q2ab", planned=PLANNED), call())).data
    assert spending.planned == PLANNED[0]
    assert (written(spending.spent), spending.claims) == ("26.00 EUR", 4)
    asked = await say("how much have I spent on plan k3v7q2ab?", extras=extras)
    assert text(asked).endswith("Planned 100.00 EUR, spent 26.00 EUR: 74.00 EUR left.")


@pytest.mark.parametrize(
    ("words", "subject", "meant"),
    [
        ("on this trip", KANSAI.id, KANSAI.id),
        ("for my Kyoto trip", None, KYOTO.id),
        ("for the trip to Osaka", KYOTO.id, KANSAI.id),
        ("for plan abcdefgh", KYOTO.id, KANSAI.id),
        ("for trip supplies", KYOTO.id, None),
    ],
)
async def test_the_words_pick_the_trip(words, subject, meant):
    extras = told(KANSAI, KYOTO, subject=subject)
    claim = (await say(f"reimburse $5 for tea today {words}", "yes", extras=extras)).data
    assert claim.plan_id == meant


async def test_one_of_several_trips_is_not_guessed():
    with pytest.raises(TripwrightError, match="could be plan abcdefgh or k3v7q2ab"):
        await say("reimburse $5 for tea today on this trip", extras=told(KANSAI, KYOTO))


@pytest.mark.parametrize("action", ["add", "list", "export", "attach", "import"])
async def test_a_plan_that_the_caller_knows_not_to_exist_is_refused(action):
    with pytest.raises(TripwrightError, match="no saved plan with the id 'zzzzzzz2'"):
        await do(action, plan_id="zzzzzzz2", extras=told(KYOTO))


@pytest.mark.parametrize("extras", [{}, told(KYOTO, complete=False)])
@pytest.mark.parametrize("plan_id", ["m2m2m2m2", "qrstuvwx"])
async def test_a_plan_that_it_was_not_told_of_is_kept_and_called_unchecked(plan_id, extras):
    added = await say(f"reimburse $5 for tea today for plan {plan_id}", "yes", extras=extras)
    assert (added.data.plan_id, added.data.purpose) == (plan_id, "tea")
    listed = await do("list", plan_id=plan_id, extras=extras)
    assert (listed.data.count, listed.data.planned) == (1, None)
    for reply in (added, listed):
        assert f"I was told nothing of plan `{plan_id}`" in text(reply)
    spent = (await run(SpendingJob(plan_id=plan_id), call(extras=extras))).data
    assert (spent.planned, written(spent.spent), spent.claims) == (None, "5.00 USD", 1)


async def test_this_trip_is_not_dropped_in_silence():
    added = await say("reimburse $5 for tea today on this trip", "yes")
    assert added.data.plan_id is None
    assert "not told which trip" in text(added)


async def test_trips_that_make_no_sense_record_nothing():
    with pytest.raises(TripwrightError, match="trips are not valid: plans"):
        await add(extras={"trips": {"plans": "all"}})
    assert await claims() == []
