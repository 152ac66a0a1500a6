import re

import pytest
from babel.numbers import get_currency_name

from tripwright.errors import TripwrightError
from tripwright.text.currencies import (
    currencies_meant,
    currency_pattern,
    known_codes,
    meant_locally,
    patterns_for,
    read_currency,
)


@pytest.mark.parametrize(
    ("marks", "code"),
    [(["$"], "USD"), (["$", "MXN"], "MXN"), (["kr.", "NOK"], "NOK"), (["Swiss  Francs"], "CHF")],
)
def test_marks_name_one_currency_between_them(marks, code):
    assert read_currency(*marks) == code


@pytest.mark.parametrize(
    ("marks", "cause"),
    [
        (["$", "pesos"], "could be MXN or ARS"),
        (["€", "USD"], "different currencies"),
        (["km"], "not a currency that I know"),
    ],
)
def test_what_names_no_one_currency_is_refused(marks, cause):
    with pytest.raises(TripwrightError, match=cause):
        read_currency(*marks)


def test_a_code_that_is_a_word_counts_only_in_capitals():
    assert re.findall(currency_pattern(), "try all 5 km for 20 TRY or 1 eur") == ["TRY", "eur"]


def test_a_dollar_sign_is_a_peso_only_on_a_local_price_list():
    assert "MXN" in meant_locally("$")
    assert "MXN" not in currencies_meant("$")


@pytest.mark.parametrize("case", [str, str.upper])
def test_every_currency_is_known_by_its_code_and_its_name(case):
    for code in known_codes():
        for mark in (code, *(case(get_currency_name(code, count, "en")) for count in (1, 2))):
            assert re.fullmatch(currency_pattern(), mark)
            assert re.fullmatch(patterns_for(f"5 {mark} each")[1], mark)
            assert read_currency(mark) == code
