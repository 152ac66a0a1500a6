import datetime as dt
from decimal import Decimal

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.reading.corpus import TODAY, cases, read
from tripwright.contracts.dialogue import Answer
from tripwright.domain.categories import vocabulary
from tripwright.errors import CannotBeDone, NeedsAnswer
from tripwright.reading.amounts import find_amounts
from tripwright.text.dates import find_dates

quick = settings(derandomize=True, deadline=None, max_examples=150)
WORDS = sorted({word for text, _ in cases() for word in text.split()})
salad = st.lists(st.sampled_from(WORDS), max_size=14).map(" ".join)
dates = st.dates(TODAY, TODAY + dt.timedelta(300))
# Refusing all food is no wish.
kinds = st.sampled_from(sorted(set(vocabulary()) - {"restaurant"}))


@settings(quick, max_examples=600)
@given(st.one_of(salad, st.text(max_size=40)), st.lists(salad, max_size=2))
def test_any_text_gives_a_request_a_question_or_a_reason(text, replies):
    try:
        request = read(f"Kyoto {text}", [Answer(text=r) for r in replies])
    except NeedsAnswer as stop:
        assert stop.question.form["required"]
    except CannotBeDone as stop:
        assert stop.reason and stop.suggestion
    else:
        assert not set(request.interests) & set(request.exclusions)
        assert not set(request.must_see) & set(request.avoid)
        typed = "\0".join([f"Kyoto {text}", *replies])
        assert all(wish.quote and wish.quote in typed for wish in request.wishes)


@quick
@given(dates, st.sampled_from(["%Y-%m-%d", "%d %B %Y", "%B %d, %Y", "%a %d %b", "%d.%m.%Y"]))
def test_a_written_date_reads_back(date, form):
    assert [
        each.range.readings(TODAY)
        for each in find_dates(f"on {date.strftime(form)}, please", TODAY)
    ] == [[(date, None)]]


@quick
@given(dates, st.integers(2, 14), st.sampled_from(["%d %B", "%b %d", "%Y-%m-%d"]))
def test_a_range_gives_its_start_and_length(start, days, form):
    end = start + dt.timedelta(days - 1)
    request = read(f"Rome {start:{form}} to {end:{form}}")
    assert (request.start_date, request.days) == (start, days)


@quick
@given(
    st.decimals(1, 10**7, places=2),
    st.sampled_from(["€{}", "{}€", "{} euros", "EUR {}", "{} eur"]),
    st.sampled_from([",.", ".,"]),
)
def test_an_amount_reads_back_with_either_decimal_mark(value, form, marks):
    figure = f"{value:,.2f}".translate(str.maketrans(",.", marks))
    (amount,) = find_amounts(f"up to {form.format(figure)} in all")
    assert (amount.value, amount.currency()) == (value, "EUR")


@quick
@given(st.integers(15, 999), st.integers(1, 100), st.integers(1, 14))
def test_a_rate_is_multiplied_out(rate, people, days):
    text = f"Rome, {days} days, {people} people, €{rate} per person per day"
    assert read(text).budget.amount == Decimal(rate * people * days)


@settings(quick, max_examples=400)
@given(
    kinds,
    kinds,
    st.sampled_from(["no {}", "I don't like {}", "avoid {}", "{} is not for me", "without any {}"]),
    st.sampled_from(["{0}, but {1}", "{1}. {0}", "{1} and {0}", "{1} {0}"]),
)
def test_a_wish_is_never_reversed(liked, refused, refusal, order):
    wanted, unwanted = (vocabulary()[kind].words[0] for kind in (liked, refused))
    text = order.format(f"I love {wanted}", refusal.format(unwanted))
    if liked != refused:
        request = read(f"Kyoto. {text}")
        assert liked in request.interests
        assert refused not in request.interests
        assert liked not in request.exclusions
