// Takes an itinerary from elsewhere, for the critic to audit.

import { dataPart, newMessage } from "./a2a.js";
import { button, fill, focusHeading, h, icon, submitting } from "./dom.js";
import { acceptDrops, chosenParts, fileInput } from "./files.js";
import { ask, remember } from "./navigation.js";

const EXAMPLE =
  "Paris, Tuesday 6 April\n09:00-12:00 Louvre\n12:30-13:30 Lunch\n14:00-16:00 Eiffel Tower";

export function checkScreen(main) {
  const itinerary = h(
    "textarea",
    { rows: 9, placeholder: EXAMPLE, required: true },
    history.state?.itinerary,
  );
  const request = h("input", {
    placeholder: "Two of us, €150, vegetarian",
    value: history.state?.request,
  });
  const file = fileInput();
  const remove = button("chip", removeFile, "Remove the file");
  // The file is checked in place of the text, so the text must not look as if it counted.
  function showChoice() {
    itinerary.disabled = file.files.length > 0;
    remove.hidden = !itinerary.disabled;
  }
  function removeFile() {
    file.value = "";
    file.dispatchEvent(new Event("change"));
    itinerary.focus();
  }
  file.addEventListener("change", showChoice);
  showChoice();

  async function submit() {
    const job = { skill: "check", itinerary: itinerary.value, request: request.value };
    remember(job);
    ask(newMessage([dataPart(job), ...(await chosenParts(file))]));
  }

  const form = h(
    "form.narrow.stack",
    { onsubmit: submitting(submit) },
    h("h1", "Check an itinerary"),
    h(
      "p.lede",
      "Paste a plan from a friend, a blog or a chatbot. The critic looks for closed doors, wrong sums and days that do not fit, and lists what it cannot check.",
    ),
    h("label.field", "The itinerary", itinerary),
    h(
      "div.fields",
      h("label.field", "What it should meet (optional)", request),
      h("label.field", "Or choose or drop a file: text, CSV, Excel, calendar or JSON", file),
    ),
    h("p.row", h("button.primary", "Check it", icon("go")), remove),
  );
  acceptDrops(form, file);
  focusHeading(fill(main, form));
}
