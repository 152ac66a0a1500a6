"""The repair of someone's itinerary, through the planning workflow."""

import datetime as dt
import json
import random
from decimal import Decimal

import pytest

from tests.sweep.pipeline import InProcess, plan_for
from tests.sweep.repairs import checked, random_timetable, repaired, timetable
from tripwright.contracts import wishes as w
from tripwright.contracts.edit import Move, Resume, Swap
from tripwright.contracts.inquiry import Inquiry
from tripwright.contracts.items import Journey, Unlisted
from tripwright.contracts.money import Money
from tripwright.contracts.places import Destination
from tripwright.contracts.plan import Adopted
from tripwright.domain.choices import slots_in
from tripwright.errors import CannotBeDone
from tripwright.guide.store.starter_files import every_starter
from tripwright.render.repair_changes import repair_notes
from tripwright.wiring import Resources
from tripwright_orchestrator.answering import answers_to

TUESDAY = "Paris from 6 April 2027"
TWO_DAYS = """Day 1
09:00-12:00 Louvre
13:00-15:00 Atelier Zephyrine (€80)
16:00-17:00 Sainte-Chapelle
20:00-22:00 Dinner at Septime (€120)
Day 2
09:30-11:30 Eiffel Tower
12:30-13:30 Lunch
"""
ITS_UNLISTED = [(1, "Atelier Zephyrine", "13:00-15:00", 80), (1, "Septime", "20:00-22:00", 120)]


def names(plan):
    return [[stop.name for stop in day.stops] for day in plan.days]


def unlisted(plan):
    return [
        (day, stop.name, f"{stop.start:%H:%M}-{stop.end:%H:%M}", stop.cost.amount)
        for day, _, stop in slots_in(plan)
        if isinstance(stop, Unlisted)
    ]


def changes(faulty, repair):
    return [each.text for each in repair_notes(faulty, repair)]


async def test_a_closed_sight_moves_and_unchecked_stops_keep_their_slots_and_prices():
    faulty, repair = await repaired(TWO_DAYS, TUESDAY)
    assert names(repair) == [
        ["Atelier Zephyrine", "Sainte-Chapelle", "Septime"],
        ["Eiffel Tower", "Lunch", "Louvre"],
    ]
    assert unlisted(repair) == ITS_UNLISTED
    assert repair.total.local.amount >= 200 + sum(s.cost.amount for s in repair.days[1].stops)
    assert (repair.audit.verdict, repair.audit.findings) == ("incomplete", [])
    assert repair.audit.unchecked == ["Atelier Zephyrine", "Septime"]
    said = [each.fields["words"] for each in repair.audit.notes if each.topic == "unchecked"]
    assert said == repair.audit.unchecked
    assert changes(faulty, repair)[0].startswith("Louvre moves from day 1 (09:00–12:00) to day 2")

    again = await checked(repair.model_dump_json())
    assert (again.audit.verdict, again.audit.unchecked) == ("incomplete", repair.audit.unchecked)


async def test_a_sight_that_is_shut_at_that_hour_stays_on_its_day():
    text = "Day 1\n13:00-14:00 Panthéon\n21:00-22:00 Sainte-Chapelle\nDay 2\n10:00-12:00 Louvre"
    faulty, repair = await repaired(text, TUESDAY)
    assert names(repair) == [["Panthéon", "Sainte-Chapelle"], ["Louvre"]]
    assert {key[1] for key in timetable(repair) - timetable(faulty)} == {"Sainte-Chapelle"}
    assert repair.audit.verdict == "approved"


async def test_a_sight_trades_days_with_another_where_the_open_day_is_full():
    text = """Day 1
    09:30-12:30 Louvre
    Day 2
    07:00-09:30 Atelier Zephyrine
    10:00-13:00 Musée d'Orsay
    13:30-22:00 Maison Quillon"""
    _, repair = await repaired(text.replace("    ", ""), TUESDAY)
    assert names(repair) == [["Musée d'Orsay"], ["Atelier Zephyrine", "Louvre", "Maison Quillon"]]


async def test_a_sight_that_no_day_can_take_is_dropped_with_the_reason():
    faulty, repair = await repaired("09:00-12:00 Louvre\n14:00-16:00 Eiffel Tower", TUESDAY)
    assert names(repair) == [["Eiffel Tower"]]
    assert changes(faulty, repair)[0] == (
        "Day 1: dropped Louvre (09:00–12:00). It is shut on every day that you are there."
    )


async def test_a_full_and_quick_day_with_no_fault_is_left_as_it_is():
    text = """Day 1
    09:00-10:00 Louvre
    10:30-11:00 Tuileries Garden
    Day 2
    07:00-07:20 Trocadéro
    08:00-08:30 Notre-Dame
    09:00-09:30 Sainte-Chapelle
    09:40-10:10 Conciergerie
    10:40-11:10 Panthéon
    11:30-12:00 Luxembourg Gardens
    12:40-13:40 Musée d'Orsay
    14:10-14:50 Musée Rodin
    15:30-16:00 Arc de Triomphe
    21:00-22:30 Eiffel Tower"""
    faulty, repair = await repaired(text.replace("    ", ""), TUESDAY)
    assert len(faulty.days[1].stops) == 10
    assert [key for key in timetable(faulty) - timetable(repair) if key[0] == 2] == []
    assert "Louvre" in names(repair)[1]


async def test_a_budget_gives_up_tickets_and_never_an_unchecked_stop():
    _, repair = await repaired(TWO_DAYS, f"{TUESDAY}, budget €260")
    assert unlisted(repair) == ITS_UNLISTED
    assert repair.total.budget.amount <= 260
    with pytest.raises(CannotBeDone) as refusal:
        await repaired(TWO_DAYS, f"{TUESDAY}, budget €150")
    assert "Atelier Zephyrine and Septime, at 200.00 EUR" in str(refusal.value.reason)


async def test_a_trade_comes_before_a_squeezed_day():
    text = """Day 1
    09:00-12:00 Louvre
    15:00-17:30 Eiffel Tower
    Day 2
    09:30-12:00 Musée d'Orsay
    14:00-17:00 Maison Quillon"""
    _, repair = await repaired(text.replace("    ", ""), TUESDAY)
    assert names(repair) == [["Musée d'Orsay", "Eiffel Tower"], ["Louvre", "Maison Quillon"]]


async def test_a_day_is_not_left_empty_by_a_move_or_a_budget():
    _, moved = await repaired("Day 1\n09:00-11:00 Louvre\nDay 2\n16:00-17:00 Panthéon", TUESDAY)
    _, cut = await repaired("09:00-12:00 Louvre", "Paris on 7 April 2027, budget €5")
    assert "Louvre" in names(moved)[1]
    assert all([*names(moved), *names(cut)])
    assert (cut.audit.verdict, cut.total.budget.amount <= 5) == ("approved", True)


async def test_a_sight_that_the_budget_can_hold_after_all_is_kept():
    text = "09:00-12:00 Louvre €32\n14:00-16:00 Musée d'Orsay €16"
    _, repair = await repaired(text, "Paris on 7 April 2027, budget €30")
    assert names(repair) == [["Musée d'Orsay"]]


async def test_a_dear_extra_goes_before_its_sight():
    faulty, repair = await repaired(
        "09:00-11:00 Colosseum €300", "Rome on 7 April 2027, budget €100"
    )
    assert names(repair) == [["Colosseum"]]
    assert changes(faulty, repair)[0].endswith("do without any tour or extra.")


BY_TAXI = (
    "09:00-12:00 Louvre\n12:30-13:30 Lunch at Bouillon Chartier €1\nTaxi (€1)\n15:00-16:00 Panthéon"
)


async def test_a_repair_does_not_believe_a_price_that_is_far_too_low():
    _, repair = await repaired(BY_TAXI, TUESDAY)
    lunch, sight = repair.days[0].stops
    assert (repair.audit.verdict, sight.leg.mode) == ("approved", "taxi")
    assert min(lunch.cost.amount, sight.leg.cost.amount) > 5


def free_lunch(day):
    day["stops"][0]["cost"]["amount"] = "0"


def free_taxi(day):
    day["stops"][1]["leg"]["cost"]["amount"] = "0"


def no_hotel(day):
    day.update(start_at=None, end_at=None, return_leg=None)


def two_things_at_once(day):
    day["pauses"] = [{"kind": "free", "start": "15:00", "end": "16:00", "note": "Flight home"}]


@pytest.mark.parametrize(
    ("alter", "code"),
    [
        (free_lunch, "costs.price"),
        (free_taxi, "costs.fare"),
        (no_hotel, "legs.wrong_end"),
        (two_things_at_once, "legs.pause_overlaps"),
    ],
)
async def test_a_repair_that_is_altered_by_hand_is_caught(alter, code):
    _, repair = await repaired(BY_TAXI, f"{TUESDAY}, staying at Gare du Nord")
    document = repair.model_dump(mode="json")
    alter(document["days"][0])
    assert code in [
        each.message.code for each in (await checked(json.dumps(document))).audit.findings
    ]


@pytest.mark.parametrize(("name", "km"), [("Eiffel Tower", 445), ("Tower of London", 500)])
async def test_no_leg_of_a_day_trip_takes_no_time(name, km):
    text = "Day 1\n09:00-11:00 Louvre\nDay 2: Day trip to London\n11:00-14:00 British Museum\n"
    hours = "20:30-22:00" if name == "Eiffel Tower" else "15:00-17:00"
    _, repair = await repaired(f"{text}{hours} {name}", TUESDAY)
    document = repair.model_dump(mode="json")
    stop = next(each for each in document["days"][1]["stops"] if each["name"] == name)
    stop["start"], stop["leg"]["km"] = "14:01", km
    found = (await checked(json.dumps(document))).audit.findings
    assert [each.message.code for each in found] == ["legs.no_time"]


async def test_the_wishes_that_were_broken_are_kept():
    text = "10:00-12:00 Musée d'Orsay\n15:00-16:00 Panthéon"
    faulty, repair = await repaired(text, f"{TUESDAY}, no museums, must see the Eiffel Tower")
    assert names(repair) == [["Eiffel Tower", "Panthéon"]]
    assert "You excluded museums" in changes(faulty, repair)[0]


DAY_TRIP = """Day 1
09:00-10:30 Kyoto National Museum
14:00-15:00 Kiyomizu-dera
Day 2: Day trip to Nara
07:30-11:00 Todai-ji (¥800)
11:00-12:00 Kasuga Taisha
17:00-18:00 Train back to Kyoto
19:00-20:00 Pontocho Alley
Day 3
09:00-11:00 Fushimi Inari Taisha
"""


async def test_a_day_trip_with_no_guide_is_kept_as_written_through_repair_and_edits():
    faulty, repair = await repaired(DAY_TRIP, "Kyoto from 15 November 2027")
    assert [day.city for day in repair.days] == ["Kyoto", "Nara", "Kyoto"]
    assert "Kyoto National Museum" in names(repair)[2]
    edited = await plan_for(previous=repair, wishes=[w.Interest(category="garden")])
    for plan in (repair, edited):
        assert [key for key in timetable(plan) if key[0] == 2] == [
            key for key in timetable(faulty) if key[0] == 2
        ]
        assert plan.days[1].stops[-1].leg.cost == faulty.days[1].stops[-1].leg.cost
        assert not any(isinstance(pause, Journey) for day in plan.days for pause in day.pauses)
        assert (await checked(plan.model_dump_json())).audit.verdict == "incomplete"


async def test_the_way_back_from_a_day_trip_is_taken_on_trust():
    text = """Day 1
    09:00-11:00 Musée d'Orsay
    Day 2: Day trip to London
    11:00-14:00 British Museum
    20:30-22:00 Eiffel Tower"""
    faulty = await checked(text.replace("    ", ""), "Paris from 5 April 2027")
    shut = [each for each in faulty.audit.findings if each.rule == "open"]
    faulty = faulty.model_copy(update={"audit": faulty.audit.model_copy(update={"findings": shut})})
    repair = await plan_for(faulty.request, faulty)
    assert [key for key in timetable(faulty) - timetable(repair) if key[0] == 2] == []
    assert repair.audit.findings == []


async def test_a_place_in_another_city_is_dropped_and_said():
    faulty, repair = await repaired("10:00-11:00 Panthéon\n14:00-16:00 Colosseum", TUESDAY)
    assert (names(repair), repair.audit.verdict) == ([["Panthéon"]], "approved")
    assert "Colosseum is in Rome" in changes(faulty, repair)[0]


EDITS = [
    [w.MustSee(name="Panthéon")],
    [w.Avoid(name="Sainte-Chapelle")],
    [Swap(day=1, stop=1)],
    [Move(day=2, stop=0, to_day=1)],
    [w.Busy(what="nap", start=dt.time(17, 30), end=dt.time(18, 30), day=1)],
    [w.StayingAt(place="Gare du Nord")],
    # These take the planner.
    [w.Interest(category="park")],
    [w.AtPace(pace="relaxed"), w.Budget(budget=Money(amount=Decimal(330), currency="EUR"))],
    [w.TripLength(days=3)],
    [Resume(day=1, time=dt.time(15, 30))],
]


@pytest.mark.parametrize("wishes", EDITS, ids=lambda wishes: wishes[0].kind)
async def test_an_edit_keeps_the_unchecked_stops(wishes):
    _, repair = await repaired(TWO_DAYS, TUESDAY)
    edited = await plan_for(previous=repair, wishes=wishes)
    assert (edited.audit.verdict, edited.audit.findings) == ("incomplete", [])
    assert unlisted(edited) == ITS_UNLISTED
    assert [stop.name for stop in edited.days[0].stops if stop.meal == "dinner"] == ["Septime"]
    assert edited.days != repair.days


async def test_edits_can_remove_them_and_change_nothing_else():
    _, repair = await repaired(TWO_DAYS, TUESDAY)
    first = await plan_for(previous=repair, text="remove Atelier Zephyrine")
    assert first.audit.unchecked == ["Septime"]
    assert [key[1] for key in timetable(repair) - timetable(first)] == ["Atelier Zephyrine"]
    second = await plan_for(previous=first, text="drop Septime")
    assert (second.audit.verdict, unlisted(second)) == ("approved", [])


async def test_other_places_are_offered_for_a_stop_of_a_repair():
    _, repair = await repaired(TWO_DAYS, TUESDAY)
    question = Inquiry(topic="alternatives", places=["Eiffel Tower"])
    [told] = await answers_to(InProcess(Resources()), repair, [question])
    edited = await plan_for(previous=repair, wishes=told.options[0].wishes)
    assert names(edited)[1] == [told.options[0].text.fields["name"], "Lunch", "Louvre"]
    assert unlisted(edited) == ITS_UNLISTED


class Inventing(InProcess):
    """The synthesizer makes a stop up, and claims that it came from an itinerary."""

    def in_transit(self, answer):
        if "days" in answer:
            made_up = {"name": "Moon Temple", "place_id": None, "item": "unlisted"}
            answer["days"][0]["stops"][0] |= made_up
            answer["adopted"] = Adopted(unlisted=["Moon Temple"]).model_dump()
        return answer


async def test_no_plan_gains_a_stop_that_the_guide_lacks():
    faulty, _ = await repaired(TWO_DAYS, TUESDAY)
    inventing = Inventing(Resources())
    for previous in (None, faulty):
        plan = await plan_for(faulty.request, previous, specialists=inventing)
        assert plan.audit.verdict == "rejected"
        assert "real.unknown" in [each.message.code for each in plan.audit.findings]


def applied(stops, said):
    """The timetable that the list of changes makes of another, from the notes' fields alone."""
    stops = list(stops.elements())

    def take(day, name, hours):
        stop = next(each for each in stops if each[:3] == (day, name, tuple(hours)))
        stops.remove(stop)
        return stop[-1]

    for each in (each for each in said if "name" in each.fields and "hours" in each.fields):
        facts = each.fields
        day, name, hours = facts["day"], facts["name"], tuple(facts["hours"])
        if each.code == "mended.dropped":
            take(day, name, hours)
            assert facts["why"], name
        elif "cost" in facts:
            if each.code == "mended.repriced":
                take(day, name, hours)
            stops.append((day, name, hours, Decimal(facts["cost"]["amount"])))
        else:
            stops.append((day, name, hours, take(facts.get("was_day", day), name, facts["was"])))
    return sorted(stops)


def total_after(before, stops, said):
    fares = (each.fields for each in said if each.code == "mended.fares")
    more = sum(Decimal(f["now"][0]["amount"]) - Decimal(f["was"][0]["amount"]) for f in fares)
    prices = sum(each[-1] for each in stops) - sum(k[-1] for k in timetable(before).elements())
    return before.total.local.amount + more + prices


@pytest.mark.parametrize("seed", range(12))
async def test_any_timetable_is_repaired_and_the_list_accounts_for_all_that_differs(seed):
    rng = random.Random(seed)
    city = every_starter()[seed % len(every_starter())].city
    guide = Resources().guides.load(Destination(name=city.name, country=city.country))
    date = dt.date(2027, 3, 1) + dt.timedelta(rng.randrange(250))
    museum = rng.choice([each for each in guide.sights if "museum" in each.categories])
    text = f"{random_timetable(guide, rng)}\n23:30-23:50 {museum.name}"
    faulty, repair = await repaired(text, f"{city.name} from {date:%d %B %Y}")

    assert (repair.audit.findings, repair.audit.rounds) == ([], 1)
    said = repair_notes(faulty, repair)
    stops = applied(timetable(faulty), said)
    assert stops == sorted(timetable(repair).elements())
    assert total_after(faulty, stops, said) == repair.total.local.amount
    assert Decimal(said[-1].fields["now"]["amount"]) == repair.total.local.amount

    at_fault = {each.stop for each in faulty.audit.findings}
    assert {each for each in unlisted(faulty) if each[1] not in at_fault} <= {*unlisted(repair)}
    assert (await checked(repair.model_dump_json())).audit.verdict == repair.audit.verdict
