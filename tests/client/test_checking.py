"""An itinerary from each way in, and what can be done with an incomplete one."""

import base64
import io
import json
import os
from pathlib import Path

import openpyxl
import pytest
from mcp import Client, StdioServerParameters

from tests.agents import TRIPWRIGHT, Rpc, all_agents, data_of, state_of, text_of
from tests.guide.stand_ins import SOURCES, Raw, stand_ins
from tests.guide.towns import eatery

REQUEST = "Paris on 4 April 2040"
ROWS = [
    ("Date", "Start", "End", "Place"),
    ("2040-04-04", "10:00", "12:30", "Louvre"),
    ("2040-04-04", "14:00", "15:00", "Zanzibar Kazoo Workshop"),
]
UNKNOWN = ROWS[2][3]
TEXT = "".join(f"{start}-{end} {place}\n" for _, start, end, place in ROWS[1:])


def workbook():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in ROWS:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def calendar():
    def moment(clock):
        return f"TZID=Europe/Paris:20400404T{clock.replace(':', '')}00"

    events = (
        f"BEGIN:VEVENT\nDTSTART;{moment(start)}\nDTEND;{moment(end)}\nSUMMARY:{place}\nEND:VEVENT\n"
        for _, start, end, place in ROWS[1:]
    )
    return f"BEGIN:VCALENDAR\nVERSION:2.0\n{''.join(events)}END:VCALENDAR\n".encode()


FILES = {
    "trip.txt": TEXT.encode("utf-16"),
    "trip.md": "".join(f"- {line}\n" for line in TEXT.splitlines()).encode(),
    "trip.csv": "\n".join(map(",".join, ROWS)).encode(),
    "trip.tsv": "\n".join(map("\t".join, ROWS)).encode(),
    "trip.ics": calendar(),
    "trip.xlsx": workbook(),
}


def part(name):
    return {"raw": base64.b64encode(FILES[name]).decode(), "filename": name}


def assert_read_whole(plan):
    [day] = plan["days"]
    assert [(stop["start"], stop["item"]) for stop in day["stops"]] == [
        ("10:00", "sight"),
        ("14:00", "unlisted"),
    ]
    assert (plan["audit"]["verdict"], plan["audit"]["unchecked"]) == ("incomplete", [UNKNOWN])


@pytest.mark.parametrize("name", FILES)
def test_each_kind_of_file_is_read_whole_and_exits_5(tripwright, name):
    Path(name).write_bytes(FILES[name])
    ran = tripwright("check", name, "--request", REQUEST, "--json")
    assert ran.code == 5
    assert_read_whole(ran.json)


def test_a_workbook_can_be_piped_in(tripwright):
    ran = tripwright("check", "-", "--request", REQUEST, stdin=FILES["trip.xlsx"])
    assert ran.code == 5
    assert "No fault was found, but 1 thing could not be checked." in ran.out


@pytest.mark.parametrize("name", ["trip.xlsx", "trip.ics"])
def test_a_file_attached_in_a_conversation_is_checked(tripwright, name):
    Path(name).write_bytes(FILES[name])
    ran = tripwright(stdin=f":attach {name}\nCheck this please\n".encode())
    assert "**Incomplete.**" in ran.out
    assert UNKNOWN in ran.out
    assert "Not understood" not in ran.out


@pytest.mark.parametrize("agent", ["orchestrator", "critic"])
@pytest.mark.parametrize(
    "words", [{"text": REQUEST}, {"data": {"skill": "check", "request": REQUEST}}]
)
def test_a_file_part_is_checked_and_an_incomplete_check_is_a_completed_task(agents, agent, words):
    task = Rpc(agents.urls[agent]).send([words, part("trip.xlsx")])
    assert state_of(task) == "completed", text_of(task)
    assert_read_whole(data_of(task))


@pytest.mark.parametrize("agent", ["orchestrator", "critic"])
def test_a_second_file_is_not_passed_over(agents, agent):
    task = Rpc(agents.urls[agent]).send([part("trip.csv"), part("trip.ics")])
    assert state_of(task) == "failed"
    assert "one file at a time" in text_of(task)


def test_too_large_a_file_is_refused_before_any_agent_is_asked(command):
    ran = command("check", "-", "--agent", "no address", stdin=TEXT.encode() * 4000)
    assert ran.code == 1
    assert "the most is 200,000" in ran.err


async def test_an_mcp_client_sends_a_workbook_and_learns_first_what_is_unchecked(agents):
    server = StdioServerParameters(
        command=TRIPWRIGHT, args=["mcp", "--agent", agents.url], env=dict(os.environ)
    )
    async with Client(server) as client:
        checked = await client.call_tool("check", {"file": part("trip.xlsx")["raw"]})
        both = await client.call_tool("check", {"file": "AAAA", "itinerary": TEXT})
        garbled = await client.call_tool("check", {"file": "trip.xlsx"})
    assert not checked.is_error
    assert_read_whole(checked.structured_content)
    first = list(checked.structured_content.items())[1:3]
    assert first == [("verdict", "incomplete"), ("unchecked", [UNKNOWN])]
    assert (both.is_error, garbled.is_error) == (True, True)
    assert "not base64" in garbled.content[0].text


def test_an_incomplete_repair_is_a_plan_like_any_other(tripwright):
    faulty = f"{TEXT}21:00-22:00 Sainte-Chapelle\n"
    ran = tripwright("check", "-", "--request", REQUEST, "--json", stdin=faulty.encode())
    repair = ran.json["repair"]
    assert (ran.code, repair["audit"]["verdict"]) == (4, "incomplete")
    plan_id = repair["id"]

    saved = {each["id"]: each["verdict"] for each in tripwright("plans", "--json").json["plans"]}
    assert saved[plan_id] == "incomplete"
    for arguments in (["show"], ["export", "-f", "html"], ["today", "--at", "13:00"]):
        ran = tripwright(arguments[0], plan_id, *arguments[1:])
        assert (ran.code, "1 thing could not be checked" in ran.out) == (0, True), arguments
    assert tripwright("ask", plan_id, "what does it cost?").code == 0

    edited = tripwright("edit", plan_id, "drop the Louvre", "--json")
    assert (edited.code, edited.json["audit"]["verdict"]) == (0, "incomplete")
    assert UNKNOWN in [stop["name"] for stop in edited.json["days"][0]["stops"]]
    assert tripwright("show", plan_id, "--json").json["version"] == 2


def test_the_guide_is_fetched_first_and_no_source_hears_the_itinerarys_words(tmp_path):
    text = f"{TEXT}19:30-21:00 Dinner at Chez Zazie\n22:30-23:00 Sainte-Chapelle with Ottoline\n"
    with stand_ins() as sources, all_agents(tmp_path, **sources.settings) as agents:
        sources.elements.append(eatery(9, "Chez Zazie") | {"lat": 48.857, "lon": 2.352})
        job = {"skill": "check", "itinerary": text, "request": REQUEST}
        plan = data_of(Rpc(agents.url).send(job))

        assert plan["days"][0]["stops"][2]["item"] == "meal"
        assert plan["repair"]
        assert {"wikivoyage", "overpass"} <= sources.seen.keys()
        sent = json.dumps([vars(each) for seen in sources.seen.values() for each in seen]).lower()
        words = ["louvre", "zanzibar", "kazoo", "zazie", "chapelle", "ottoline", "19:30"]
        assert [word for word in words if word in sent] == []

        sources.always |= dict.fromkeys(SOURCES, Raw(b"No", 406))
        rome = {"skill": "check", "itinerary": "10:00-12:00 Colosseum", "request": "Rome tomorrow"}
        audit = data_of(Rpc(agents.url).send(rome))["audit"]
    assert "guide.never_fetched" in [each["code"] for each in audit["codes"]["notes"]]
    assert [stop for stop in audit["unchecked"] if "Colosseum" in stop] == []
