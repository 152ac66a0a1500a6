// Search-grounded answers. Their terms require them to be shown unaltered and apart.

import { h, isWebAddress, link } from "./dom.js";

/** The frame can run no script and load nothing. It shares this origin only so that it can be filled. */
function suggestions(markup) {
  const sandbox = "allow-same-origin allow-popups allow-popups-to-escape-sandbox";
  const frame = h("iframe.suggestions", {
    sandbox,
    src: "static/frame.html",
    title: "Search suggestions",
  });
  frame.addEventListener("load", () => {
    const body = frame.contentDocument?.body;
    if (!body) return;
    body.innerHTML = markup;
    body.addEventListener("click", (event) => {
      if (!isWebAddress(event.target.closest("a")?.getAttribute("href"))) event.preventDefault();
    });
  });
  return frame;
}

export function webFindings(findings) {
  const finding = ({ answer, citations, suggestions_html }) => [
    h("p.verbatim", answer),
    h(
      "p.facts",
      citations.map(({ title, url }) => link(title, url)),
    ),
    suggestions_html && suggestions(suggestions_html),
  ];
  return h(
    "section.card.stack.web",
    h("h2", "From the web ", h("span.tag.estimate", "unverified")),
    h("p.small.soft", "A search engine's answer, as it came. The audit has not checked it."),
    findings.map(finding),
  );
}
