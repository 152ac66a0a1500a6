from playwright.sync_api import expect

from tests.client.test_checking import FILES, REQUEST, TEXT, UNKNOWN
from tests.web.pages import ask, overflows, press

PHONE = {"width": 360, "height": 740}


def drop(page, *contents):
    """Each is a file's bytes, or a size."""
    files = page.evaluate_handle(
        """(contents) => {
          const transfer = new DataTransfer();
          for (const each of contents) transfer.items.add(new File([new Uint8Array(each)], "trip"));
          return transfer;
        }""",
        [list(each) if isinstance(each, bytes) else each for each in contents],
    )
    page.get_by_role("heading", level=1).dispatch_event("drop", {"dataTransfer": files})


def test_a_dropped_workbook_is_checked_and_its_unknown_stop_is_marked(page, agents):
    page.goto(f"{agents.url}/#check")
    drop(page, FILES["trip.xlsx"])
    press(page, "Check it")

    expect(page.locator(".verdict")).to_have_text("Incomplete")
    expect(page.locator(".warn", has_text="Not checked")).to_contain_text(UNKNOWN)
    expect(page.locator(".timeline h3", has_text="Not checked")).to_contain_text(UNKNOWN)


def test_a_chosen_file_takes_the_place_of_the_text_until_it_is_removed(page, agents):
    page.goto(f"{agents.url}/#check")
    text, file = page.get_by_label("The itinerary"), page.get_by_label("drop a file")
    file.set_input_files({"name": "trip.ics", "mimeType": "", "buffer": FILES["trip.ics"]})
    expect(text).to_be_disabled()
    press(page, "Remove the file")
    expect(text).to_be_enabled()

    drop(page, 3 * 2**20)
    expect(file).to_have_js_property("validationMessage", "That file is larger than 2.5 MB.")
    drop(page, b"a", b"b")
    expect(file).to_have_js_property("validationMessage", "Choose one file at a time.")


def test_a_pasted_itinerary_is_shown_as_read_and_its_incomplete_repair_can_be_changed(page, agents):
    page.set_viewport_size(PHONE)
    ask(page, agents.url, f"{REQUEST}\n{TEXT}21:00-22:00 Sainte-Chapelle")

    expect(page.locator(".as-read tr", has_text="Fault")).to_contain_text("Sainte-Chapelle")
    assert not overflows(page)
    page.get_by_role("link", name="Open the repaired plan").click()
    expect(page.locator(".verdict")).to_have_text("Incomplete")
    press(page, f"Drop {UNKNOWN} on day 1")
    expect(page.locator(".verdict")).to_contain_text("Approved")
