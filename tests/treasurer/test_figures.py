import datetime as dt
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.treasurer.traveller import TODAY
from tripwright.contracts.money import Money
from tripwright.contracts.treasury import Fee, as_typed
from tripwright.domain.money import minor_unit
from tripwright.errors import TripwrightError
from tripwright.text import date_fields
from tripwright.text.amounts import read_money
from tripwright_treasurer.claim_text import read_claim
from tripwright_treasurer.converting import Quote, calculate
from tripwright_treasurer.form import Form
from tripwright_treasurer.intents import job_for
from tripwright_treasurer.spreadsheet import as_text, from_text

quick = settings(derandomize=True, deadline=None, max_examples=150)
currencies = st.sampled_from(["USD", "JPY", "KWD", "INR"])


@st.composite
def amounts(draw):
    currency = draw(currencies)
    return Money(amount=draw(st.integers(1, 10**11)) * minor_unit(currency), currency=currency)


@quick
@given(amounts())
def test_a_json_number_is_read_as_the_amount_that_was_sent(spent):
    assert read_money(as_typed(float(spent.amount)), spent.currency) == spent


@quick
@given(amounts(), currencies, st.decimals(0, "99.99", places=2), st.decimals("1e-8", 999, places=8))
def test_a_conversion_agrees_with_exact_fractions(amount, target, percent, rate):
    def half_up(exact, currency):
        unit = Fraction(minor_unit(currency))
        return (exact / unit + Fraction(1, 2)) // 1 * unit

    done = calculate(amount, target, Fee(method="card", percent=percent), Quote(rate))
    fee = half_up(Fraction(amount.amount) * Fraction(percent) / 100, amount.currency)
    assert done.fee.amount == fee
    assert done.fee.amount + done.net.amount == amount.amount
    assert done.result.amount == half_up(Fraction(done.net.amount) * Fraction(rate), target)
    assert done.result.amount.as_tuple().exponent == Decimal(minor_unit(target)).as_tuple().exponent


@quick
@given(
    st.dates(dt.date(2000, 1, 1), dt.date(2099, 12, 31)),
    st.sampled_from(
        [
            *[("%Y-%m-%d", None), ("%Y/%m/%d 00:00:00", None), ("%Y%m%d", None)],
            *[("%d.%m.%Y", None), ("%d-%b-%y", None), ("%A, %B %d, %Y", None)],
            *[("%d/%m/%Y", "dmy"), ("%m/%d/%y 12:00 PM", "mdy")],
        ]
    ),
)
def test_a_date_is_read_back_from_a_spreadsheet(date, style):
    assert date_fields.read_cell(date.strftime(style[0]), style[1]) == date


@quick
@given(st.text("=+-@';a ", max_size=6))
def test_no_cell_starts_a_formula_and_each_is_read_back(cell):
    assert not any(part.startswith(tuple("=+-@")) for part in as_text(cell).split(";"))
    assert from_text(as_text(cell)) == cell


PIECES = "$ 1,250 0 99 1.5 e9 - / 31 feb april 2025 0000 yen kr to convert at % last days ago date:"


@quick
@given(st.lists(st.sampled_from([*PIECES.split(), " ", " ", "\0"]), max_size=12).map("".join))
def test_any_words_give_a_form_or_a_clear_error(words):
    with suppress(TripwrightError):
        job_for(words, [])
    values, purpose = read_claim(words)
    form = Form({"purpose": purpose, **values}, TODAY)
    # What is shown as a default must pass when it is sent back.
    assert Form(form.valid, TODAY).faults == {}
