// A saved plan, with the means to ask about it, to change it and to take it along.

import { contentOf, dataPart, newMessage, outcomeOf, stateOf, useSkill } from "./a2a.js";
import { answerView } from "./answer.js";
import { composer } from "./composer.js";
import { announce, bullets, button, fill, focusHeading, h, icon, setAttributes } from "./dom.js";
import { exchange, problem } from "./exchange.js";
import { save } from "./files.js";
import { go, planAddress, remember } from "./navigation.js";
import { markChanges, planView } from "./plan.js";
import { workRecord } from "./work.js";

const FORMATS = {
  html: "For a phone or printer",
  ics: "Calendar",
  gpx: "Route for a map app",
  md: "Markdown",
  json: "JSON",
};

function downloads(download) {
  const close = () => {
    menu.open = false;
    summary.focus();
  };
  const choose = (format) => {
    close();
    download(format);
  };
  const choice = ([format, name]) =>
    h(
      "li",
      button("quiet", () => choose(format), name, " ", h("span.soft", `.${format}`)),
    );
  const summary = h("summary.chip", icon("download"), "Download");
  const menu = h("details.menu", summary, h("ul.card", Object.entries(FORMATS).map(choice)));
  return setAttributes(menu, {
    onkeydown: ({ key }) => key === "Escape" && close(),
    onfocusout: ({ relatedTarget }) =>
      relatedTarget && !menu.contains(relatedTarget) && (menu.open = false),
  });
}

function changesView(plan, open, view) {
  const days = view.querySelectorAll(".day");
  const jump = (day) => button("chip", () => days[day - 1].scrollIntoView(), `See day ${day}`);
  return (
    plan.changes.length > 0 &&
    h(
      "details.changes",
      { open },
      h("summary", `What changed in version ${plan.version}`),
      // The plan lists these too, but at its top, which may be out of sight.
      plan.request.not_understood.map((words) => h("p.caution", `Not understood: ${words}`)),
      bullets(plan.changes),
      days.length > 1 && h("div.row", plan.changed_days.map(jump)),
    )
  );
}

/** `task` is the one that has just made the plan, if any. */
export async function planScreen(main, plan, task, signal) {
  const [body, record, panel] = [h("div"), h("div"), h("div.panel")];
  const wish = (one) => edit({ wishes: [one] });
  const undo = button("chip", () => wish({ kind: "undo" }), icon("undo"), h("span", "Undo"));
  const words = composer({
    label: "Ask about or change this plan",
    placeholder: "Ask, or change it: “cheaper lunch”",
    action: "Send",
    send: (text) => edit({ text }),
  });
  const input = words.querySelector("textarea");
  const skip = button("chip.skip", () => input.focus(), "Skip to changing the plan");
  let editing = null;

  async function show(latest, madeBy, before) {
    const view = await planView(latest, { signal });
    view.querySelector(".verdict").after(downloads(download), skip);
    for (const action of view.querySelectorAll("[data-wish]"))
      action.addEventListener("click", () => wish(JSON.parse(action.dataset.wish)));
    if (before) markChanges(view, latest, before);
    plan = latest;
    fill(body, view);
    fill(record, madeBy && workRecord(madeBy));
    fill(panel, changesView(plan, Boolean(before), view), plan.tellings && answer(plan));
    undo.hidden = plan.version === 1;
  }

  function answer(data, asked) {
    const close = () => {
      fill(panel, changesView(plan, false, body));
      input.focus();
    };
    return answerView(data, { asked, take: (wishes) => edit({ wishes }), close });
  }

  function report(error) {
    if (!signal.aborted) fill(panel, problem("That did not work", error.message));
  }

  function download(format) {
    useSkill({ skill: "export", plan_id: plan.id, version: plan.version, format }).then(
      ({ files }) => save(files[0]),
      report,
    );
  }

  /** `wanted` holds a `text` or `wishes`. */
  function edit(wanted) {
    // A second click must not overtake the first, though it may replace an unanswered question.
    if (body.hasAttribute("aria-busy")) return;
    const job = { skill: "edit", plan_id: plan.id, ...wanted };
    change({ message: newMessage([dataPart(job)]) }).catch(report);
  }

  async function change(start) {
    editing?.abort();
    editing = new AbortController();
    const setBusy = (busy) => (body.ariaBusy = busy ? "true" : null);
    const onChange = (latest) => {
      remember({ edit: { id: latest.id } });
      setBusy(stateOf(latest) !== "input_required");
    };
    remember({ edit: start });
    setBusy(true);
    try {
      const done = await exchange(start, {
        panel,
        onChange,
        signal: AbortSignal.any([signal, editing.signal]),
      });
      if (signal.aborted) return;
      remember(null);
      if (done) await showEdited(done);
    } finally {
      setBusy(false);
    }
  }

  async function showEdited(done) {
    const { data } = outcomeOf(done);
    const { text } = contentOf(done.history[0].parts).data;
    const clearWords = () => input.value.trim() === text && words.reset();
    if (!data.days) {
      fill(panel, answer(data, text));
      clearWords();
      announce(data.answer);
      if (document.activeElement === document.body) focusHeading(panel);
      return;
    }
    if (data.id !== plan.id) return go(planAddress(data.id));
    // The orchestrator does not save a change that makes a sound plan fail its audit.
    if (data.audit.verdict === "rejected" && plan.audit.verdict !== "rejected") {
      const faults = data.audit.findings.map((finding) => finding.message);
      return fill(
        panel,
        problem("The critic rejected that change, so the plan stays as it was", ...faults),
        data.tellings && answer(data),
      );
    }
    const stopButtons = () => [...body.querySelectorAll(".actions button")];
    const position = stopButtons().indexOf(document.activeElement);
    await show(data, done, plan);
    clearWords();
    announce(`The plan has changed. ${data.changes.join(" ")} ${data.answer ?? ""}`);
    // The control that had the focus has been replaced, so the one in its place takes it.
    if (document.activeElement === document.body)
      (stopButtons()[position] ?? panel.querySelector("summary"))?.focus({ preventScroll: true });
  }

  await show(plan, task);
  fill(
    main,
    record,
    body,
    h("aside.dock", { "aria-label": "Changes" }, panel, h("div.row", words, undo)),
  );
  focusHeading(body, { preventScroll: true });
  if (history.state?.edit) change(history.state.edit).catch(report);
}
