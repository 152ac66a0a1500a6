// The list of saved plans.

import { useSkill } from "./a2a.js";
import { fill, focusHeading, h } from "./dom.js";
import { planAddress } from "./navigation.js";

const DATE = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });
const TAGS = { rejected: "Rejected", incomplete: "Incomplete" };

function entry({ id, version, city, start_date, days, total, verdict }) {
  const when = [
    DATE.format(new Date(start_date)),
    days === 1 ? "1 day" : `${days} days`,
    version > 1 && `v${version}`,
  ];
  const amount = total.amount.replace(/^\d+/, (whole) => BigInt(whole).toLocaleString("en"));
  return h(
    "li",
    h(
      "a.card.saved",
      { href: planAddress(id) },
      h("h2", city, TAGS[verdict] && [" ", h(`span.tag.${verdict}`, TAGS[verdict])]),
      h("b", `${amount} ${total.currency}`),
      h("span.small.soft", when.filter(Boolean).join(" · ")),
      h("code.small.soft", id),
    ),
  );
}

export async function savedScreen(main, signal) {
  const { plans } = (await useSkill({ skill: "plans" }, signal)).data;
  const none = h(
    "p.lede",
    "Every plan that you make is kept here. ",
    h("a", { href: "#" }, "Make the first."),
  );
  focusHeading(
    fill(
      main,
      h(
        "div.narrow.stack",
        h("h1", "Saved plans"),
        plans.length > 0 ? h("ul.stack", plans.map(entry)) : none,
      ),
    ),
  );
}
