import datetime as dt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tripwright.errors import TripwrightError
from tripwright.text.date_fields import proven_orders, read_cell, read_day, read_period
from tripwright.text.dates import find_dates
from tripwright.text.errors import Unclear

SATURDAY = dt.date(2027, 4, 10)
DATES = st.dates(dt.date(2000, 1, 1), dt.date(2099, 12, 31))
WITH_YEAR = [
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%Y年%m月%d日",
    "%d.%m.%y",
    "%d-%b-%y",
    "%a, %d %b %Y",
    "%B %d, %Y",
]
PIECES = [
    *[
        "0",
        "5",
        "31",
        "2027",
        "th",
        "-",
        "/",
        ".",
        " ",
        ", ",
        " to ",
        "the ",
        "last ",
        "next ",
        "in ",
    ],
    *["May", "feb", "Sunday", "weekend", "easter", "today", " days ago", " weeks", "İ", "٣"],
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


def ahead(text):
    found = [each for date in find_dates(text, SATURDAY) for each in date.range.readings(SATURDAY)]
    return " ".join(f"{start}" + f"+{days}" * bool(days) for start, days in found)


def behind(text):
    return " ".join(map(str, dict.fromkeys(read_period(text, SATURDAY))))


@pytest.mark.parametrize(
    ("text", "forward", "back"),
    [
        ("6 April", "2028-04-06", "2027-04-06"),
        ("the first of May", "2027-05-01", "2026-05-01"),
        ("29 Feb", "2028-02-29", "2024-02-29"),
        ("Fri", "2027-04-16", "2027-04-09"),
        ("Saturday", "2027-04-17", "2027-04-10"),
        ("the 20th", "2027-04-20", "2027-03-20"),
        ("25/12", "2027-12-25", "2026-12-25"),
        ("Christmas Eve", "2027-12-24", "2026-12-24"),
        ("Good Friday", "2028-04-14", "2027-03-26"),
        ("tomorrow", "2027-04-11", "2027-04-11"),
        ("in March", "2028-03-01", "2027-03-01 2027-03-31"),
        ("2027-06", "2027-06-01", "2027-06-01 2027-06-30"),
        ("5–9 March", "2028-03-05+5", "2027-03-05 2027-03-09"),
        ("30 Dec to 2 Jan 2028", "2027-12-30+4", "2027-12-30 2028-01-02"),
        ("last weekend of May", "2027-05-29", "2026-05-30 2026-05-31"),
        ("yesterday", "", "2027-04-09"),
        ("two weeks ago", "", "2027-03-27"),
        ("last week", "", "2027-03-29 2027-04-04"),
        ("last month", "", "2027-03-01 2027-03-31"),
        ("2026", "", "2026-01-01 2026-12-31"),
    ],
)
def test_the_same_words_look_forward_or_back(text, forward, back):
    assert (ahead(text), behind(text)) == (forward, back)


@pytest.mark.parametrize(
    "text",
    ["we may see the sun", "open 24/7", "a 1/2 day", "a gift for Jan", "on 5th Avenue", "12.50"],
)
def test_what_only_looks_like_a_date(text):
    assert find_dates(text, SATURDAY) == []


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("Christmas party on 12 December", "12 December"),
        ("Sun cream, weekend pass, yesterday's", "yesterday's"),
        ("split 1/3 on 6 April - 12", "6 April"),
        ("paid 2027-04-06T10:00:00Z", "2027-04-06T10:00:00Z"),
    ],
)
def test_looking_back_leaves_what_was_bought(text, typed):
    assert [date.typed for date in find_dates(text, SATURDAY, back=True)] == [typed]


def test_a_range_is_not_joined_to_the_date_before_it():
    assert ahead("the 20th of May, 5-9 Nov") == "2027-05-20 2027-11-05+5"


def test_day_and_month_are_never_guessed():
    assert ahead("03/04/2028") == "2028-04-03 2028-03-04"
    with pytest.raises(Unclear) as doubt:
        read_day("03/04/2027", SATURDAY)
    assert doubt.value.options == ["2027-04-03", "2027-03-04"]
    assert proven_orders(["03/04/2027", "25/12/2027", "2027-01-30"]) == {"dmy"}
    assert read_cell("03/04/2027", "mdy") == dt.date(2027, 3, 4)


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("31/02/2027", "not a date"),
        ("6 April", "no year"),
        ("today", "no year"),
        ("May 2027", "more than"),
    ],
)
def test_a_cell_is_one_whole_date(cell, words):
    with pytest.raises(TripwrightError, match=words):
        read_cell(cell, None)


@given(DATES, st.sampled_from(WITH_YEAR), DATES)
def test_a_full_date_reads_back_whichever_way_one_looks(date, style, today):
    text = date.strftime(style)
    (found,) = find_dates(f"on {text}, please", today)

    assert (found.typed, found.range.readings(today)) == (text, [(date, None)])
    assert read_day(text, today) == read_cell(text, None) == date


@given(DATES, st.sampled_from(["%d %B", "%b %d", "%A"]), DATES)
def test_a_date_with_no_year_is_on_the_side_that_one_looks(date, style, today):
    text = date.strftime(style)
    ((later, _),) = find_dates(text, today)[0].range.readings(today)
    earlier = read_day(text, today)

    assert earlier <= today <= later
    assert earlier.strftime(style) == later.strftime(style) == text


@given(TEXTS, st.booleans())
def test_what_is_found_lies_in_order(text, back):
    end = 0
    for date in find_dates(text, SATURDAY, back=back):
        assert end <= date.start < date.end <= len(text)
        assert all(days is None or days >= 1 for _, days in date.range.readings(SATURDAY))
        assert len(date.range.periods(SATURDAY)) <= 2
        end = date.end
