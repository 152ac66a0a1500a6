// The front desk's recommendation beside the concierge's review.

import { button, h, link, listSection } from "./dom.js";

function score(popularity) {
  const cells = Array.from({ length: 10 }, (_, index) =>
    h(index < popularity ? "span.sight" : "span.left"),
  );
  const meter = {
    role: "meter",
    "aria-label": "Popularity",
    "aria-valuemin": 1,
    "aria-valuemax": 10,
    "aria-valuenow": popularity,
  };
  return [
    h("p.total", h("strong", `${popularity}/10`), " ", h("span.soft", "popularity")),
    h("div.bar.score", meter, cells),
  ];
}

function particulars({ minutes, best_time, why }) {
  const entries = { "Why this one": why, Allow: `${minutes} minutes`, "Best time": best_time };
  return h(
    "dl.stack",
    Object.entries(entries).map(([term, text]) => h("div", h("dt.eyebrow", term), h("dd", text))),
  );
}

/** `send` takes a skill's input, in the same conversation. */
export function reviewView({ recommendation: pick, review }, send) {
  const planAround = () => send({ skill: "plan", around_recommendation: true });
  const another = () => send({ skill: "recommend", another: true });
  const { place } = pick;
  const rating = review.visitor_rating;
  return h(
    "article.columns.review",
    h(
      "div.stack",
      h("p.eyebrow", `${pick.city} · ${pick.category.replaceAll("_", " ")}`),
      h("h1", pick.name),
      place.local_name &&
        place.local_name !== pick.name &&
        h("p.local.for-driver", h("bdi", place.local_name)),
      h("p.lede", pick.description),
      particulars(pick),
      h("p.facts", link(`Source: ${place.publisher}`, place.source)),
      h(
        "div.row",
        button("primary", planAround, "Plan a day around it"),
        button("chip", another, "Something else"),
      ),
    ),
    h(
      "section.card.stack",
      h("h2", `The concierge says: ${review.verdict}`),
      score(review.popularity),
      h("p", review.reasoning),
      rating && h("p", h("b", `Visitor rating ${rating.value}/5`), ` (${rating.source})`),
      listSection("Pros", review.pros, "minor"),
      listSection("Cons", review.cons, "minor"),
      listSection("Alternatives", review.alternatives, "minor"),
    ),
  );
}
