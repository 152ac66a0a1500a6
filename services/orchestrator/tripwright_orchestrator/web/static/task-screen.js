// A request while the agents work on it, and then whatever they answer.

import { contentOf, dataPart, newMessage, outcomeOf, stateOf } from "./a2a.js";
import { composer } from "./composer.js";
import { button, fill, focusHeading, h, icon } from "./dom.js";
import { exchange } from "./exchange.js";
import { save } from "./files.js";
import { markdown } from "./markdown.js";
import { ask, planAddress, remember } from "./navigation.js";
import { planView } from "./plan.js";
import { planScreen } from "./plan-screen.js";
import { reviewView } from "./review.js";
import { workRecord, workView } from "./work.js";

const isCheckJob = (message) => contentOf(message.parts).data?.skill === "check";

// What stands for the request where a button or a form made it.
const TITLES = {
  check: "Check this itinerary",
  plan: "Plan a day around it",
  recommend: "Something else",
};

function wordsOf(message) {
  const { data, text } = contentOf(message.parts);
  return TITLES[data?.skill] ?? text;
}

function replyView({ text, files }) {
  const download = (file) => button("chip", () => save(file), icon("download"), file.filename);
  return h(
    "section.card.stack.reply",
    markdown(text),
    files.length > 0 && h("div.row", files.map(download)),
  );
}

/** `start` is a new `message`, or the `id` of a task to pick up again. */
export async function taskScreen(main, start, signal) {
  let contextId = start.message?.contextId;
  let isCheck = start.message && isCheckJob(start.message);
  const say = (text) => ask(newMessage([{ text }], { contextId }));
  const send = (job) => ask(newMessage([dataPart(job)], { contextId }));
  const request = h("h1.request", start.message ? wordsOf(start.message) : "Your request");
  const [work, panel] = [h("div"), h("div.panel")];
  const screen = h("div.narrow.stack", h("p.eyebrow", "You asked"), request, work, panel);
  const next = (label) =>
    composer({ label, placeholder: label, action: "Send", rows: 2, send: say });
  focusHeading(fill(main, screen));

  function onChange(task) {
    contextId = task.contextId;
    isCheck = isCheckJob(task.history[0]);
    remember(null, `#task/${encodeURIComponent(task.id)}`);
    fill(request, wordsOf(task.history[0]));
    fill(work, stateOf(task) !== "input_required" && workView(task));
  }

  const task = await exchange(start, { panel, onChange, signal });
  if (signal.aborted) return;
  if (!task) {
    if (isCheck)
      return screen.append(
        h(
          "p",
          button("chip", () => history.back(), "Back to the itinerary"),
        ),
      );
    const again = next("Change your request");
    again.querySelector("textarea").value = request.textContent;
    return screen.append(again);
  }

  const outcome = outcomeOf(task);
  const { data } = outcome;
  if (data?.recommendation) {
    focusHeading(fill(main, workRecord(task), reviewView(data, send)));
  } else if (data?.total && data.request && "repair" in data) {
    focusHeading(fill(main, workRecord(task), await planView(data, { checked: true, signal })));
  } else if (data?.total && data.request) {
    remember(null, planAddress(data.id));
    await planScreen(main, data, task, signal);
    scrollTo(0, 0);
  } else {
    fill(work, workRecord(task));
    fill(panel, replyView(outcome));
    screen.append(next("Ask something else"));
  }
}
