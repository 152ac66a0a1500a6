import re
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tripwright.text.numbers import (
    NUMBER,
    SPELT_NUMBER,
    TENS,
    UNITS,
    count,
    ordinal,
    plainly,
    read_number,
    readings,
)


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("1.234", ["1234", "1.234"]),
        ("0.234", ["0.234"]),
        ("1234,567", ["1234.567"]),
        ("1.250E+03", ["1250"]),
        ("2 lakhs", ["200000"]),
        ("١٢٥٠", ["1250"]),
        ("1,2,3", []),
        ("12 34", []),
        ("", []),
    ],
)
def test_what_a_number_may_mean(typed, values):
    assert [str(value) for value in readings(typed)] == values


@pytest.mark.parametrize(("typed", "number"), [("100 kč", "100"), ("5 min", "5"), ("5e-9e", "5")])
def test_the_start_of_a_word_is_no_scale(typed, number):
    assert re.match(NUMBER, typed)[0] == number


def test_ordinals_and_vague_counts():
    assert [ordinal(each) for each in ("third", "3rd", "22nd", "3")] == [3, 3, 22, 3]
    assert [count(each) for each in ("a couple of", "a dozen", "a grand")] == [2, 12, 1000]


def spelt(number):
    for size, name in ((1000, "thousand"), (100, "hundred and")):
        if number >= size:
            head, rest = divmod(number, size)
            return f"{spelt(head)} {name} {spelt(rest) if rest else ''}".strip().removesuffix(
                " and"
            )
    if number < 20:
        return UNITS[number]
    return f"{TENS[number // 10 - 2]}-{UNITS[number % 10]}".removesuffix("-zero")


@given(st.integers(0, 999_999))
def test_a_number_in_words_is_read_back(number):
    assert re.match(SPELT_NUMBER, spelt(number))[0] == spelt(number)
    assert count(spelt(number)) == number


@given(st.decimals(0, 10**11, places=2), st.sampled_from([",.", ".,", "'.", "’.", " ,"]))
def test_a_number_with_cents_has_one_reading_whatever_its_marks(number, marks):
    typed = f"{number:,.2f}".translate(str.maketrans(",.", marks))
    assert re.fullmatch(NUMBER, typed)
    assert readings(typed) == [number]


@given(st.integers(0, 10**7), st.integers(0, 5))
def test_a_number_written_plainly_is_never_unclear(digits, places):
    number = Decimal(digits).scaleb(-places)
    assert read_number(plainly(number)) == number
