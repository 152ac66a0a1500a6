from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.listings.support import city, place, written
from tripwright.guide.ingest.listings.prices import read_price

JAPAN = city(country="JP")


def ticket(text, city=JAPAN):
    return place(written("Old Temple", price=text, as_of="2026-01"), city=city).price


def meal(text):
    return place(written("Ichiban", "eat", price=text), city=JAPAN).price


@pytest.mark.parametrize(
    ("text", "currency", "amount"),
    [
        ("¥30", "CNY", "30"),
        ("$18, Children $10", "CAD", "18"),
        ("€12,50", "EUR", "12.50"),
        ("1.500 kr", "SEK", "1500"),
        ("Rs 1,00,000", "INR", "100000"),
        ("KD 1.500", "KWD", "1.5"),
        ("65,000+ dong", "VND", "65000"),
        ("adults€5", "EUR", "5"),
        ("50k dong", "VND", "50000"),
        ("&yen; 1000; includes a cup of tea", "JPY", "1000"),
        ("Children €5, adults €12", "EUR", "12"),
        ("Locals Rs 20, foreigners Rs 300", "INR", "300"),
        ("Foreigner: 5000, Laotian: free", "LAK", "5000"),
        ("Adults: 30,000, children 22,000 COP", "COP", "30000"),
        ("student/adult 5/10 lei", "RON", "10"),
        ("3 / 1 leva", "BGN", "3"),
        ("900 dong. 200 dong for a camera", "VND", "900"),
        ("Free, special exhibitions €8", "EUR", "0"),
        ("Free; parking €3 per hour", "EUR", "0"),
        ("€9, free on the first Sunday", "EUR", "9"),
    ],
)
def test_what_an_adult_pays_in_the_citys_own_currency(text, currency, amount):
    read = read_price(text, currency, meal=False)
    assert (read.low, read.high, read.currency) == (Decimal(amount), Decimal(amount), None)


@pytest.mark.parametrize(
    "text",
    [
        "Prices vary depending on the exhibit",
        "Free on Sundays",
        "Children free",
        "Free with the city card",
        "Parking $8",
        "$25 an hour",
        "€18 per carriage",
        "¥50-8",
        "Built in 1894",
        "Students $5, otherwise ask",
        "1 " * 300,
    ],
)
def test_what_does_not_give_an_adults_price_is_unknown(text):
    assert read_price(text, "USD", meal=False) is None
    assert ticket(text).basis == "estimated"
    assert ticket(text).amount > 0


def test_childrens_prices():
    price = ticket("¥400 adults, ¥200 children 6–15 years, under 6 free")
    assert (price.amount, price.basis) == (400, "sourced")
    assert [(each.up_to_age, each.amount) for each in price.children] == [(5, 0), (15, 200)]


def test_free_grounds_do_not_make_the_museum_free():
    price = ticket("Grounds: free, Museum: ¥500")
    assert (price.amount, price.covers) == (500, "museum")


@pytest.mark.parametrize(
    "text", ["Dishes typically range from ¥1000&ndash;1400", "¥1,000 to ¥1,400"]
)
def test_a_budget_is_tested_at_the_top_of_a_range(text):
    price = meal(text)
    assert 1000 <= price.amount <= 1400 <= price.amount * (1 + price.headroom) < 1420


def test_one_plate_is_not_a_meal():
    price = meal("¥137 per plate")
    assert price.basis == "estimated"
    assert price.amount > 1000


def test_lunch_and_dinner():
    price = meal("¥4,000 (lunch), ¥15,000 (dinner)")
    assert (price.amount, price.dinner) == (4000, 15000)


@pytest.mark.parametrize(
    ("text", "amount"), [("350 for two", 175), ("Rs 400 for two courses", 400)]
)
def test_a_price_for_two(text, amount):
    assert read_price(text, "INR", meal=True).high == amount


def test_a_foreign_price_is_converted_and_called_an_estimate():
    price = ticket("US$10")
    assert (price.amount, price.basis) == (1500, "estimated")
    assert "US$10" in price.note


def test_a_currency_with_no_rate_is_not_taken_for_the_citys():
    assert ticket("40 kuna").note == "usual for temples; listed as: 40 kuna"


def test_a_price_carries_its_own_date():
    assert ticket("¥300 (Oct 2011)").as_of == "2011"
    assert ticket("¥300").as_of == "2026-01"


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    cents=st.integers(100, 9_999_999),
    marks=st.sampled_from([",.", ".,", " ,", "'."]),
    layout=st.sampled_from(
        ["€{}", "{} €", "EUR {}", "Adults: {} euros; children €1", "€{} (adult)"]
    ),
)
def test_any_way_of_typing_an_amount_means_that_amount(cents, marks, layout):
    amount = Decimal(cents) / 100
    typed = f"{amount:,.2f}".removesuffix(".00").translate(str.maketrans(",.", marks))
    assert read_price(layout.format(typed), "EUR", meal=False).high == amount


PIECES = """¥ $ 0 5 1,200 3.50 10/5 - to + k free adults children under
lunch dinner for two ( ) , ; / . 2011"""


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from([*PIECES.split(), "¥300", "¥0-900"]), max_size=10).map(" ".join))
def test_no_text_makes_a_meal_free_or_a_child_dearer(text):
    assert meal(text).amount > 0
    price = ticket(text)
    assert all(each.amount <= price.amount * (1 + price.headroom) for each in price.children)
