import ast
import string
import tomllib
from pathlib import Path

import pytest

from tripwright.contracts.audit import Audit, Finding
from tripwright.contracts.note import Note
from tripwright.render.notes import note, wording

ROOT = Path(__file__).parents[2]
SOURCES = [path for top in ("core", "client", "services") for path in (ROOT / top).rglob("*.py")]
VEGAN = note("caution.diet_unconfirmed", diet="vegan")
LOST = note("unused.not_found", name="Zork")


def published():
    finding = Finding(rule="meals", message=VEGAN)
    return Audit(verdict="rejected", findings=[finding], notes=[VEGAN, LOST]).model_dump(
        mode="json"
    )


def test_notes_are_published_as_sentences_with_their_codes_beside_them():
    document = published()
    assert document["notes"] == [VEGAN.text, "Zork (not found in the guide)"]
    assert document["codes"]["notes"][1] == {"code": "unused.not_found", "fields": {"name": "Zork"}}
    assert document["findings"][0]["message"] == VEGAN.text


def test_a_reworded_sentence_keeps_its_meaning():
    document = published() | {"notes": ["Demandez.", "Introuvable."]}
    document["findings"][0]["message"] = "Demandez."
    audit = Audit(**document)
    assert (audit.notes, audit.findings[0].message) == ([VEGAN, LOST], VEGAN)
    assert audit.notes[0].text == "Demandez."


def test_a_sentence_never_takes_the_code_of_one_that_was_taken_out():
    assert Audit(**published() | {"notes": ["Hello."]}).notes == [Note.quoting("Hello.")]


@pytest.mark.parametrize("codes", [None, 3, {"notes": 3}, {"notes": [None]}, {"verdict": [{}]}])
def test_codes_that_make_no_sense_cost_no_sentence(codes):
    document = {"verdict": "approved", "notes": ["Hello."], "codes": codes}
    assert Audit(**document).notes == [Note.quoting("Hello.")]


def calls_of_note():
    for path in SOURCES:
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "note":
                yield path.name, call


def test_each_note_has_a_wording_and_is_given_its_fields():
    literal = [(name, call) for name, call in calls_of_note() if type(call.args[0]) is ast.Constant]
    assert len(literal) > 100
    for name, call in literal:
        template = wording()[call.args[0].value]
        needed = {field for _, field, _, _ in string.Formatter().parse(template) if field}
        given = {keyword.arg for keyword in call.keywords}
        assert None in given or needed <= given, (name, call.lineno)


def test_no_code_is_worded_twice():
    files = (ROOT / "core/tripwright/render/wording").iterdir()
    tables = [table for file in files for table in tomllib.loads(file.read_text("utf-8")).values()]
    assert sum(map(len, tables)) == len(wording())
