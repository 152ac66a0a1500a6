import json

import pytest

from tests.models.stand_in import Status, Tools
from tests.treasurer.traveller import say
from tripwright.errors import TripwrightError
from tripwright_treasurer.converting import MAX_CALLS

FEE, RATE, CALCULATE = "look_up_fee", "look_up_rate", "calculate"


async def convert(model, *replies, method="bank transfer"):
    model.script["treasurer"] = list(replies)
    text = f"Convert 1,250 USD to INR by {method} at rate 83.58"
    reply = await say(text)
    assert reply.text.startswith("**103,430.25 INR**")
    return reply.text


async def test_the_agent_calls_the_fee_the_rate_and_the_calculation(either):
    text = await convert(either, Tools([FEE, RATE]), Tools([CALCULATE]), "It is 5 INR.")
    assert "model" not in text
    first, second = (json.dumps(each.body) for each in either.requests)
    assert all(name in first for name in (FEE, RATE, CALCULATE))
    assert "83.58" not in first
    assert "83.58" in second


async def test_the_fee_cannot_be_skipped_nor_a_figure_supplied(either):
    forged = Tools([CALCULATE], {"amount": "1", "rate": "2", "percent": "0"})
    text = await convert(either, Tools([RATE]), forged, Tools([FEE]), forged)
    assert "model" not in text
    assert "Call look_up_fee first" in json.dumps(either.requests[2].body)


@pytest.mark.parametrize(
    "reply", ["That is 104,475 INR.", Status(400), Tools([RATE]), Tools(["guess"])]
)
async def test_a_model_that_does_not_use_its_tools_leaves_the_rules_result(either, reply):
    text = await convert(either, reply)
    assert text.endswith("so the rules alone made this conversion.")
    assert len(either.requests) <= MAX_CALLS


async def test_an_unknown_method_is_still_an_error_that_lists_the_known_ones(model):
    with pytest.raises(TripwrightError, match=r"known ones are .*bank transfer"):
        await convert(model, Tools([FEE, RATE]), Tools([CALCULATE]), method="pigeon")
