"""No code reads the product's own sentences: with every one reworded, nothing else changes."""

import json
from zlib import crc32

import pytest

from tests.reading.corpus import TODAY, read
from tests.sweep.pipeline import InProcess, plan_for
from tripwright.contracts.jobs import CheckJob
from tripwright.contracts.plan import Plan
from tripwright.errors import CannotBeDone
from tripwright.render import notes

# Not `not_understood`, which holds the traveller's own words too. Its notes are reworded as made.
PROSE = {
    *("assumptions", "cautions", "notes", "note", "message"),
    *("why", "title", "introduction", "text"),
}
TRIPS = [
    ("Stockholm, nut allergy and gluten free", "make it 900 kronor"),
    ("Rome in a wheelchair, must see Zork Moon Palace, 25 euros", "for two people"),
    ("London with a toddler, Tower of London tickets for 2:45pm, ships", "start at 10"),
    ("Kyoto, temples, staying at Hotel Zork", "swap lunch for something cheaper"),
    ("A day in Paris then a day in Barcelona, vegan, sleep in", "on 3 March"),
    ("Barcelona, ship docks at 8, all aboard 16:30, lunch at 1", "make it 1 euro"),
]
TIMETABLE = "Paris, Tuesday\n09:00-12:00 Louvre\n12:05-14:00 Eiffel Tower\n15:00 Zork Moon Palace"


def gibberish(text):
    return f"w{crc32(text.encode()):x}"


def reworded(value, is_prose=False):
    if isinstance(value, dict):
        own_meal = value.get("item") == "own_meal"
        return {
            key: each
            if key == "codes"
            else reworded(each, key in PROSE or (own_meal and key == "name"))
            for key, each in value.items()
        }
    if isinstance(value, list):
        return [reworded(each, is_prose) for each in value]
    return gibberish(value) if is_prose and value else value


class Rewording(InProcess):
    def in_transit(self, answer):
        return reworded(answer)


def substance(plan):
    def codes(said):
        return [each.code for each in said]

    audit = plan.audit
    return {
        "verdict": (audit.verdict, audit.rounds, codes(audit.notes)),
        "findings": [(f.rule, f.day, f.place_id, f.message.code) for f in audit.findings],
        "notes": (codes(plan.assumptions), codes(plan.request.not_understood)),
        "stops": [
            (stop.place_id, stop.start, stop.cost.amount, codes(stop.cautions))
            for day in plan.days
            for stop in day.stops
        ],
    }


async def planned_checked_and_edited(specialists, text, change):
    plan = await plan_for(read(text), specialists=specialists)
    job = CheckJob(itinerary=json.dumps(plan.model_dump(mode="json")), today=TODAY)
    checked = await specialists.ask("critic", job, Plan)
    try:
        edited = substance(await plan_for(previous=plan, text=change, specialists=specialists))
    except CannotBeDone as refusal:
        edited = refusal.reason.code, refusal.suggestion.code
    return plan, [substance(plan), substance(checked), edited]


def reword_every_note(monkeypatch):
    wording = {code: gibberish(code) for code in notes.wording()}
    monkeypatch.setattr(notes, "wording", lambda: wording)


@pytest.mark.parametrize(("text", "change"), TRIPS)
async def test_a_plan_its_check_and_its_edit(text, change, resources, monkeypatch):
    plain, expected = await planned_checked_and_edited(InProcess(resources), text, change)
    reword_every_note(monkeypatch)
    garbled, found = await planned_checked_and_edited(Rewording(resources), text, change)
    assert plain.audit.verdict == "approved"
    assert " " in plain.assumptions[0].text
    assert " " not in garbled.assumptions[0].text + garbled.days[0].stops[0].why
    assert found == expected


async def test_a_faulty_timetable_and_its_repair(resources, monkeypatch):
    async def checked_and_repaired(specialists):
        faulty = await specialists.ask("critic", CheckJob(itinerary=TIMETABLE, today=TODAY), Plan)
        repair = await plan_for(faulty.request, faulty, specialists=specialists)
        return [substance(faulty), substance(repair)]

    expected = await checked_and_repaired(InProcess(resources))
    reword_every_note(monkeypatch)
    assert [each["verdict"][0] for each in expected] == ["rejected", "incomplete"]
    assert await checked_and_repaired(Rewording(resources)) == expected
