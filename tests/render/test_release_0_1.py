"""A plan from release 0.1, with every kind of item, beside the files that 0.1 exported for it."""

import json
from pathlib import Path

import jsonschema
import pytest

from tests.render.test_exports import SCHEMA
from tripwright.contracts.plan import Plan
from tripwright.render import export

EXPORTED = Path(__file__).parent / "release_0_1"
PLAN = (EXPORTED / "plan.json").read_bytes()


def undated(content):
    return [line for line in content.splitlines() if not line.startswith(b"DTSTAMP")]


def test_its_markdown_differs_only_in_its_links_and_in_claiming_no_more_than_was_checked():
    was = (EXPORTED / "plan.md").read_text("utf-8")
    page = "[about the place](https://en.wikivoyage.org/wiki/Kyoto/North)"
    was = was.replace("Apr, 13:00\n", f"Apr, 13:00 · {page}\n")
    claim = "**Approved** by the critic: hours, travel times and sums all hold."
    headline = (
        "**Approved** by the critic. Checked: opening hours, travel times and sums.  \n"
        "Estimated, not confirmed: 1 of 5 prices and all travel times."
    )
    assert export(Plan.model_validate_json(PLAN), "md").decode() == was.replace(claim, headline)


@pytest.mark.parametrize("format", ["ics", "gpx"])
def test_it_is_exported_as_it_was(format):
    now = export(Plan.model_validate_json(PLAN), format)
    kept = [line for line in undated(now) if not line.startswith(b"X-WR-CALDESC:")]
    assert kept == undated((EXPORTED / f"plan.{format}").read_bytes())


def test_it_fits_the_published_schema_and_a_broken_stop_does_not():
    schema, document = json.loads(SCHEMA.read_text()), json.loads(PLAN)
    jsonschema.validate(document, schema)
    del document["days"][0]["stops"][0]["cost"]
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(document, schema)
