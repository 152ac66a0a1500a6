import pytest
from hypothesis import given
from hypothesis import strategies as st

from tripwright.domain.clock import hhmm
from tripwright.text.clocks import (
    PARTS_OF_DAY,
    clock_span,
    count_clocks,
    find_clocks,
    length_in,
    read_clock,
)

SPELLINGS = {
    "09:30": ["09:30", "0930", "9:30am", "9.30 A.M.", "930am", "9:30a", "09h30", "09:30:00"],
    "21:30": ["21:30", "2130", "21.30", "9:30 p m", "half nine at night", "2130hrs"],
    "12:00": ["noon", "midday", "12 noon", "12pm"],
    "00:00": ["midnight", "12:00 midnight", "12am", "24:00"],
    "16:30": ["half past 4 in the afternoon"],
    "11:45": ["quarter to 12 pm"],
    "02:00": ["26:00", "2 at night", "two in the morning"],
    "09:00 21:00": ["9", "nine", "9ish", "9 o'clock", "9h", "9:00"],
    "": ["9:75", "31:00", "14am"],
}  # fmt: skip
PIECES = [*"0123456789:.-h ,/", "am", " p.m.", "noon", "half ", "ish", "ten", " hours", "min", "٣"]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=20).map("".join)


@pytest.mark.parametrize(
    ("text", "meant"), [(text, meant) for meant, texts in SPELLINGS.items() for text in texts]
)
def test_a_spelling_is_read_alone_and_in_a_sentence(text, meant):
    (found,) = find_clocks(f"Meet at {text} by the gate")

    assert found.time == read_clock(text)
    assert " ".join(map(hhmm, found.time.readings)) == meant


@pytest.mark.parametrize("text", ["¥500", "1,200", "06.04.2027", "3/4", "B12", "500", "someone"])
def test_other_numbers_are_no_times(text):
    assert list(find_clocks(text)) == []


@pytest.mark.parametrize(
    ("text", "morning_from", "meant"),
    [("9", 8, "09:00"), ("7", 8, "19:00"), ("12", 8, "12:00"), ("07:00", 8, "07:00")],
)
def test_an_unmarked_hour_is_guessed(text, morning_from, meant):
    assert f"{read_clock(text).clock(morning_from=morning_from):%H:%M}" == meant


@pytest.mark.parametrize(
    ("first", "last", "hours"),
    [("9", "5", (9, 17)), ("7", "10pm", (19, 22)), ("11", "1pm", (11, 13)), ("2", "3", (14, 15))],
)
def test_each_end_of_a_span_explains_the_other(first, last, hours):
    span = clock_span(read_clock(first), read_clock(last), earliest=6 * 60)

    assert span == (hours[0] * 60, hours[1] * 60)


def test_only_an_end_may_be_past_24():
    late, later = read_clock("22:00"), read_clock("25:00")

    assert clock_span(late, later, earliest=0) == (22 * 60, 25 * 60)
    assert clock_span(later, None, earliest=0) is None


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("1.5 hours", 90),
        ("1h 30min", 90),
        ("a 20-minute walk", 20),
        ("half an hour", 30),
        ("an hour and a half", 90),
        ("Two hours", 120),
        ("3 hotels at 9:30", None),
    ],
)
def test_lengths_of_time(text, minutes):
    assert length_in(text) == minutes


def test_only_sure_times_are_counted():
    assert count_clocks("9.30 Louvre for 2, €12.50 or 9.50\n- 2pm Orsay, then noon, 99:99") == 3


@pytest.mark.parametrize("part", PARTS_OF_DAY.values(), ids=PARTS_OF_DAY)
def test_a_part_of_the_day_is_in_order(part):
    assert part.earliest <= part.start <= part.usual < part.end <= part.latest


@given(st.times(), st.sampled_from(["%H:%M", "%H%M", "%Hh%M", "%I:%M %p", "%I.%M%p", "%H:%M:%S"]))
def test_a_time_reads_back(clock, style):
    (found,) = find_clocks(f"at {clock.strftime(style)}, please")

    assert clock.hour * 60 + clock.minute in found.time.readings


@given(TEXTS)
def test_what_is_found_lies_in_order_and_reads_the_same_alone(text):
    end = 0
    for found in find_clocks(text):
        assert end <= found.start < found.end <= len(text)
        assert read_clock(text[found.start : found.end]) == found.time
        assert all(0 <= minute < 24 * 60 for minute in found.time.readings)
        end = found.end
