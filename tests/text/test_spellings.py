"""An amount means the same wherever it is typed."""

from decimal import Decimal

import pytest

from tests.treasurer.traveller import filled, say
from tripwright.guide.ingest.listings.prices import read_price
from tripwright.reading.amounts import find_amounts

SPELLINGS = {
    "1250 EUR": [
        *("€1 250", "1 250 €", "1\u202f250 euros", "€1,250", "EUR1250", "euro 1250", "1'250 EUR"),
        *("€1.25k", "1.250,00 €", "1250,- €", "1.25E+03 EUR", "€1.25 thousand"),
    ],
    "12.5 EUR": ["€12,50", "12.5 eur", "€ 12.50"],
    "20 CAD": ["$20 CAD", "CAD $20", "C$20", "20 Canadian dollars", "20 dollars CAD"],
    "3000 JPY": ["¥3,000", "3.000 yen", "3000円", "￥３０００", "3k yen"],
    "200000 INR": ["Rs. 2,00,000", "Rs.200000", "2 lakh rupees", "₹2 lakh"],
    "2000000 IDR": ["Rp 2.000.000", "2m rupiah", "2 million IDR"],
    "100 CZK": ["100 Kč", "Kč 100"],
    "50 TRY": ["50 lıra", "₺50", "50 TL"],
    "1.25 KWD": ["1.250 KWD"],
    "300 RUB": ["300 roubles", "300 ₽"],
}
every_spelling = pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (typed, (Decimal(meant.split()[0]), meant.split()[1]))
        for meant, spellings in SPELLINGS.items()
        for typed in spellings
    ],
)


@every_spelling
@pytest.mark.parametrize("words", ["Rome for two, budget {}, no museums", "09:00 | Louvre | {}"])
def test_in_a_request_and_in_an_itinerary(words, typed, meant):
    [amount] = find_amounts(words.format(typed))
    assert (amount.value, amount.currency()) == meant


@every_spelling
def test_in_a_listing(typed, meant):
    price = read_price(f"Adults {typed}", "GBP", meal=False)
    assert (price.high, price.currency) == meant


@every_spelling
async def test_in_a_conversion_and_in_a_claim(typed, meant):
    amount = (await say(f"convert {typed} to GBP at rate 2")).data.amount
    assert (amount.amount, amount.currency) == meant
    form = filled(await say(f"reimburse me {typed} for lunch"))
    assert (Decimal(form["amount"]), form["currency"], form["purpose"]) == (*meant, "lunch")


@pytest.mark.parametrize(
    ("words", "values"),
    [
        ("for 2 150 euros", [150]),
        ("for 2 € 300", [300]),
        ("kids 5 and 8 300€", [300]),
        ("€50 100 people", [50]),
        ("100 € 3 days", [100]),
        ("between 1 000 and 1 500 €", [1500]),
        ("€10 -€20", [20]),
        ("40e a day", [40]),
        ("3 days$100", [100]),
        ("two hundred and fifty thousand yen", [250000]),
        ("TOP 10 sights, $500 ALL IN", [500]),
        ("we won 2 tickets for 5 e-bikes", []),
        ("500m per day", []),
    ],
)
def test_a_request_keeps_its_other_numbers_out_of_an_amount(words, values):
    assert [amount.value for amount in find_amounts(words)] == values


@pytest.mark.parametrize("words", ["$30 Crown Jewels", "30 dollars won't be enough"])
def test_a_word_after_an_amount_does_not_change_its_currency(words):
    assert [amount.currency() for amount in find_amounts(words)] == ["USD"]
