// A whole plan. The server draws it, with the export's template, and this brings it to life.

import { button, h } from "./dom.js";
import { post } from "./http.js";
import { addTiles } from "./tiles.js";
import { webFindings } from "./web-findings.js";

/** Pointing at a stop, in the timeline or on the map, lights it in both. */
function light({ currentTarget, target }) {
  const sign = target.closest("[data-stop]")?.dataset.stop;
  for (const each of currentTarget.querySelectorAll("[data-stop]"))
    each.classList.toggle("lit", each.dataset.stop === sign);
}

function jumpToStop({ currentTarget, target }) {
  const marker = target.closest(".marker");
  if (marker)
    currentTarget
      .querySelector(`li[data-stop="${marker.dataset.stop}"]`)
      ?.scrollIntoView({ block: "center" });
}

function dayLinks(days) {
  const jump = (day, index) => button("chip", () => day.scrollIntoView(), `Day ${index + 1}`);
  return h("nav.row", { "aria-label": "Days" }, days.map(jump));
}

/** Tags the stops that an edit of `before` brought in, or moved to another day. */
export function markChanges(view, plan, before) {
  view.querySelectorAll(".day").forEach((day, index) =>
    plan.days[index].stops.forEach((stop, position) => {
      const hasIt = (other) => other?.stops.some(({ name }) => name === stop.name);
      if (hasIt(before.days[index])) return;
      const tag = h("span.tag", before.days.some(hasIt) ? "Moved" : "New");
      day.querySelector(`li[data-stop="${position + 1}"] h3`).append(" ", tag);
    }),
  );
}

/** A `checked` itinerary is someone else's, so its stops have no buttons. */
export async function planView(plan, { checked, signal }) {
  const { html } = await (await post(checked ? "sheet?checked" : "sheet", plan, signal)).json();
  // The server has escaped every word in it, and the page's policy would run no script from it.
  const view = new DOMParser().parseFromString(html, "text/html").querySelector(".plan");
  const days = [...document.adoptNode(view).querySelectorAll(".day")];
  for (const day of days) {
    for (const event of ["pointerover", "pointerleave", "focusin"])
      day.addEventListener(event, light);
    day.addEventListener("click", jumpToStop);
  }
  view.querySelectorAll(".route-map").forEach(addTiles);
  if (days.length > 1) view.querySelector(".overview > .stack").append(dayLinks(days));
  if (plan.web.length > 0) view.querySelector(".sources").before(webFindings(plan.web));
  return view;
}
