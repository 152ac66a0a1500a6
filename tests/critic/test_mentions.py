"""Which names are stops. The Musée d'Orsay is closed on this Monday, and the Louvre is open."""

import pytest

from tests.critic.checking import checked, faults, names, notes

MONDAY = "Paris on Monday 11 January 2027"
ORSAY = "Musée d'Orsay"

# fmt: off
VISITED = [
    "09:00 Louvre; Orsay",
    "09:00 Louvre - then Orsay",
    "09:00 Louvre | Orsay",
    "09:00 Louvre — Orsay",
    "09:00 Louvre [tickets booked], Orsay",
    "09:00 Louvre (book ahead) and afterwards the Orsay",
    "9-12 Louvre, 2-5 Orsay",
    "10:00 Louvre\nOrsay",
    "10:00 Louvre\nAlso: Orsay",
    "10:00 Louvre\nThen: Orsay",
    "10:00 Louvre\n14:00 Orsay: no photos, no big bags",
    "Start at the Louvre at 9. Save the Orsay for 3pm.",
    "10:00 Louvre\nNext stop: Orsay",
    "10:00 Louvre\nSunset: Orsay",
    "Louvre at 10\nOrsay at 3?",
    "Before heading to the Orsay, see the Louvre at 10.",
    "10:00 Louvre\n14:00 no-queue entry to the Orsay",
    "10:00 Louvre\n14:00 If you have energy, the Orsay",
    "10:00 Louvre\n14:00 Impressionists at the Orsay",
    "10:00 Louvre\n14:00 Walk past the Tuileries to the Orsay",
    "10:00 Louvre\n14:00 Visit the Orsay instead of the Orangerie",
    "10:00-12:00 Louvre\nYou can't leave Paris without visiting the Orsay at 15:00.",
    "10:00 Louvre (don't miss it!) → Orsay",
    "Morning: Louvre. Afternoon: Orsay.",
    "Morning: Louvre (€32) and Orsay (€16), total €48",
    "**10 a.m. | Go big**\n\nThe Louvre is vast.\n\n**3 p.m. | Catch the light**\n\nThe Orsay is a station.",
    "Louvre + Orsay.",
    "AM: Louvre\nPM: Orsay",
    "- Louvre in the morning\n- Orsay in the afternoon",
    "Start at the Louvre at 9, and after lunch amble over to the Orsay, which faces the Tuileries.",
    "**1. Louvre**\n9:00-12:00\n\n**2. Orsay**\n14:00-16:00",
    "### 9:00\n- **Activity:** Louvre\n- **Location:** Rue de Rivoli\n### 14:00 Art\n- **Place:** Orsay",
    "10:00 Louvre\n14:00 Choose one\n- Option A: Orsay\n- Option B: Eiffel Tower",
]
UNCLEAR = [
    "09:00 Louvre / Orsay",
    "09:00 Louvre or Orsay",
    "09:00 Louvre: highlights tour. Orsay after.",
    "09:00 Louvre with a guide and the Orsay",
    "09:00 Louvre, which is huge, and the Orsay",
    "10:00 Louvre\nThe Orsay is next.",
    "10:00 Louvre\nDon't miss the Orsay, just across the river.",
    "10:00 Louvre\nNote: we also have tickets for the Orsay at 15:00.",
    "10:00 Louvre\n\n## Reservations\n- Orsay, 15:00",
    "Time,Place,Notes\n10:00,Louvre,then the Orsay",
    "At 10, the Louvre. At 15:30, a private view of the Orsay.",
    "Go to the Louvre at 10 and have dinner at 7. Have a lie in, and see the Orsay at 11.",
    "First the Louvre, second the Orsay.",
    "09:00 Book Orsay tickets for Tuesday\n10:00 Louvre",
    "10:00 Louvre\n21:00 Ice cream at the Orsay",
]
ONLY_MENTIONED = [
    "10:00 Louvre, with views of the Orsay",
    "10:00 Louvre (bigger than the Orsay)",
    "10:00 Louvre\n13:00 Lunch near the Orsay",
    "10:00 Louvre\n13:00 Taxi home, passing the Orsay and the Rodin Museum",
    "10:00 Louvre (the Orsay is closed today)",
    "10:00 Louvre\n20:00 Dinner with Orsay views",
    "10:00 Louvre\n20:00 Dinner around the Orsay",
    "10:00 Louvre\n14:00 Meet Sam at Orsay station",
    "We skipped the Orsay. Spend the morning at the Louvre.",
    "10:00 Louvre\n- Tip: the Orsay is quieter",
    "10:00 Louvre\nSkip: the Orsay, the Rodin Museum",
    "10:00 Louvre\nOrsay - no, too far",
    "Start at the Louvre at 9. Save the Orsay for tomorrow morning.",
    "10:00 Louvre\n\n## If it rains\n- The Orsay is a fine stand-by",
    "Go to the Louvre at 10. Don't bother with the Orsay.",
    "Go to the Louvre at 10, and not to the Orsay.",
    "10:00-13:00 Louvre\n  - 10:15 Venus de Milo\n  - 11:00 Napoleon III apartments",
]
# fmt: on
# ruff: noqa: E501


@pytest.mark.parametrize("text", VISITED)
async def test_a_stop_is_checked_however_it_is_brought_in(text):
    plan = await checked(text, MONDAY)

    assert (names(plan), faults(plan)) == ([["Louvre", ORSAY]], [("open", ORSAY)])


@pytest.mark.parametrize("text", UNCLEAR)
async def test_a_closed_place_that_may_be_a_stop_is_neither_a_fault_nor_approved(text):
    audit = (await checked(text, MONDAY)).audit

    assert (audit.verdict, audit.unchecked) == ("incomplete", ["Orsay"])


@pytest.mark.parametrize("text", ONLY_MENTIONED)
async def test_a_place_that_is_only_mentioned_is_no_stop(text):
    plan = await checked(text, MONDAY)

    assert [stop.name for stop in plan.days[0].stops if stop.kind == "sight"] == ["Louvre"]
    assert plan.audit.verdict == "approved"


@pytest.mark.parametrize(
    "words", ["Orsay (exterior only)", "Photo stop at the Orsay", "See the Orsay from outside"]
)
async def test_a_look_from_outside_has_no_hours(words):
    plan = await checked(f"10:00 {words}", MONDAY)

    assert (plan.days[0].stops[0].outside, plan.audit.verdict) == (True, "approved")


async def test_a_stand_by_that_is_closed_is_pointed_out():
    plan = await checked("10:00 Eiffel Tower\nIf it rains: the Orsay", MONDAY)

    assert f"{ORSAY} is offered as a stand-by, but is closed" in notes(plan)


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("8:40 Arrive at the Louvre", "approved"),
        ("8:30 Take the metro to the Louvre", "approved"),
        ("8:40 Louvre", "rejected"),
        ("Morning (8:00-13:30): Louvre", "approved"),
        ("Evening: Louvre", "rejected"),
        ("Louvre at 10, which is open 9:00-18:00", "approved"),
        ("10:00 Louvre, until 19:00", "rejected"),
        ("We end at the Louvre, which doesn't close until 9, at 8 pm.", "rejected"),
        ("Start,Duration,Place\n16:00,3h,Louvre", "rejected"),
        ("23:30 Go up the Eiffel Tower to see the city lit up", "rejected"),
        ("21:30 Panthéon and Louvre, all floodlit", "approved"),
        ("15:00-16:30 Panthéon\nBooked: Louvre 11:00", "approved"),
        ("Louvre at 8 tonight", "rejected"),
        ("We visit the Louvre tonight.", "rejected"),
        ("Louvre at half seven tonight", "rejected"),
        ("Watch the sunrise at the Panthéon.", "incomplete"),
        ("At dawn, visit the Panthéon.", "incomplete"),
        ("Visit the Eiffel Tower at sunset.", "approved"),
        ("10:00 Louvre\nBrowse the shelves at Galignani.", "incomplete"),
        ("10:00 Louvre\nMarvel at the Winged Victory.", "approved"),
        ("Have a bite at 7am, then go to the Louvre.", "approved"),
        ("See the Orsay, and if it rains see the Louvre instead.", "rejected"),
        ("16:00-14:00 Louvre", "incomplete"),
        ("10:00 Louvre\nPuppet show at 7:30pm", "incomplete"),
        ("12:00 Lunch\n午後8時 Louvre", "incomplete"),
    ],
)
async def test_a_time_is_as_exact_as_its_words_make_it(text, verdict):
    assert (await checked(text, MONDAY)).audit.verdict == verdict


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("14:00-16:00 Louvre and Deyrolle", "Deyrolle"),
        ("10:00 Louvre\n**Where to eat:** Dinner at Clamato at 8pm", "Clamato"),
        ("Morning: Louvre\nAfternoon: Take a baking class.", "Take a baking class"),
        ("10:00 Louvre\nThen a massage, which costs two hundred euros.", "a massage"),
        ("10:00 Louvre\n20:00 Dinner cruise", "Dinner cruise"),
        ("10:00 Louvre\n15:00 Ghost tour, meet at the Orsay", "Ghost tour"),
        ("10:00 Louvre\n13:00 Lunch (try Clamato)", "Clamato"),
        ("10:00 Louvre\n20:00 Dinner in Montmartre - we like Clamato", "Clamato"),
        ("10:00 Louvre\n13:00 Lunch\n  - Our pick: Clamato", "Clamato"),
        ("10 louvre\n1pm lunch at the golden goose", "golden goose"),
        ("1. **Cooking class in Paris**\n   - **Time:** 2 PM", "Cooking class in Paris"),
        ("### Deyrolle\n- When: 14:00\n- Where: Latin Quarter", "Deyrolle"),
    ],
)
async def test_an_unknown_stop_keeps_its_own_words(text, words):
    plan = await checked(text, MONDAY)

    assert (plan.audit.unchecked, names(plan)[0][-1]) == ([words], words)


async def test_a_second_visit_hours_later_is_a_stop_of_its_own():
    plan = await checked("10:00-11:00 Eiffel Tower\n20:00-21:00 Eiffel Tower", MONDAY)

    assert [stop.end.hour for stop in plan.days[0].stops] == [11, 21]


async def test_a_way_that_is_stated_under_a_stop_is_the_way_there():
    text = "9:00-11:00 Louvre\n14:00 Sacré-Cœur\nA 5-minute walk from the previous stop."

    assert faults(await checked(text, MONDAY)) == [("legs", "Sacré-Cœur")]


async def test_a_part_of_the_day_that_cannot_hold_its_stops_is_one_fault():
    text = "Morning (9:00-12:00): Louvre, Eiffel Tower, Sacré-Cœur, Notre-Dame and the Panthéon"
    findings = (await checked(text, MONDAY)).audit.findings

    assert [each.message.code for each in findings] == ["timetable.overfull"]
