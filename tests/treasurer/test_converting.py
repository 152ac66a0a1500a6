from decimal import Decimal

import pytest

from tests.treasurer.traveller import call, do, run, say, text, treasurer
from tripwright.contracts.treasury import ConvertJob
from tripwright.domain.money import written
from tripwright.errors import TripwrightError


async def test_the_final_amount_comes_first_then_the_working():
    job = ConvertJob(amount="1,250", source="USD", target="inr", method="Bank_Transfer", rate=83.58)
    shown = text(await run(job, call()))
    order = [
        "103,430.25 INR",
        "1%",
        "12.50 USD",
        "example",
        "1,237.50 USD",
        "83.58",
        "given by you",
    ]
    positions = [shown.index(part) for part in order]
    assert positions == sorted(positions)


async def test_a_published_rate_has_its_date_and_source():
    # 5 April 2025 was a Saturday. On the Friday, the ECB gave 1.1057 dollars for a euro.
    done = (await say("convert 100 euros to dollars on 2025-04-05")).data
    assert (written(done.result), done.rate) == ("110.57 USD", Decimal("1.1057"))
    assert (str(done.rate_date), done.rate_source) == ("2025-04-04", "European Central Bank")


@pytest.mark.parametrize(
    ("words", "amount", "target", "fee"),
    [
        ("Convert 1,250 USD to INR by bank transfer", "1,250.00 USD", "INR", "12.50"),
        (
            "I want to convert 500 US Dollars to Euros using my Platinum Credit Card. How much?",
            *("500.00 USD", "EUR", "10.00"),
        ),
        ("what's $100 in yen with my gold debit card", "100.00 USD", "JPY", "3.50"),
        ("Convert $1,250 to rupees, bank transfer", "1,250.00 USD", "INR", "12.50"),
        ("exchange 2k GBP for THB at 44.5 via platinum card", "2,000.00 GBP", "THB", "40.00"),
        ("convert 10 GBP to EUR by bank transfer for my Paris trip", "10.00 GBP", "EUR", "0.10"),
        ("how many yen is 50 euros", "50.00 EUR", "JPY", "0.00"),
        ("convert 100 usd eur", "100.00 USD", "EUR", "0.00"),
        ("What is the exchange rate from GBP to EUR?", "1.00 GBP", "EUR", "0.00"),
    ],
)
async def test_plain_words(words, amount, target, fee):
    done = (await say(words)).data
    assert (written(done.amount), done.result.currency, str(done.fee.amount)) == (
        amount,
        target,
        fee,
    )


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("convert 5 USD to EUR by pigeon", "platinum credit card, gold debit card, bank transfer"),
        ("convert 5 USD to EUR by credit card", "not a payment method"),
        ("convert 5 USD to EUR, paypal", "not a payment method"),
        ("convert 5 USD to XYZ", '"XYZ" is not a currency.*EUR.*JPY'),
        ("convert 5 XYZ to USD", '"XYZ" is not a currency'),
        ("convert 5 USD to EUR at rate 0", "more than zero"),
        ("convert 999 billion USD to EUR at rate 99999", "too large"),
    ],
)
async def test_an_error_names_its_cause(words, cause):
    with pytest.raises(TripwrightError, match=cause):
        await say(words)


async def test_what_is_doubtful_or_missing_is_asked():
    turns = ["convert 1.500 kr"]
    for options, answer in [("SEK NOK DKK ISK", "NOK"), ("1500 1.5", "1500"), ("", "euros")]:
        assert (await say(*turns)).options == options.split()
        turns.append(answer)
    done = (await say(*turns)).data
    assert (written(done.amount), done.result.currency) == ("1,500.00 NOK", "EUR")


async def test_each_owner_edits_their_own_fees(database):
    await say("set the fee for bank transfer to 0,5%", owner="ana")
    await do("fees", method="Gold card", percent="1", owner="ana")
    table = (await say("remove the fee for platinum credit card", owner="ana")).data
    assert [(fee.method, str(fee.percent), fee.example) for fee in table.fees] == [
        ("gold debit card", "3.5", True),
        ("bank transfer", "0.5", False),
        ("gold card", "1", False),
    ]
    words = "convert 100 USD to EUR by bank transfer"
    assert written((await say(words, owner="ana")).data.fee) == "0.50 USD"
    assert written((await say(words, owner="ben")).data.fee) == "1.00 USD"
    with pytest.raises(TripwrightError, match="less than 100%"):
        await do("fees", method="cash", percent="100")


@pytest.mark.parametrize(
    "example", [each for skill in treasurer().skills for each in skill.examples]
)
async def test_every_example_on_the_card_is_answered(example):
    answer = await say(example)
    assert getattr(answer, "form", None) or answer.data
