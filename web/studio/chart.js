// Pass rates as bars, each with its 95% interval.

import { h, svg } from "../parts/dom.js";

/** @typedef {import("./types.js").Rate} Rate */

/** @param {number} share */
export function percent(share) {
  return `${Math.round(share * 100)}%`;
}

/** @param {Rate} rate */
export function rateBar({ runs, passed, pass_rate, interval }) {
  if (pass_rate === null || !interval) return h("span", { class: "dim" }, "None graded");
  const [low, high] = interval.map(percent);
  const words = `95% interval: ${low} to ${high}`;
  const bar = svg(
    "svg",
    { role: "img", "aria-label": words },
    svg("title", {}, words),
    svg("rect", { class: "track", width: "100%", height: "100%", rx: 3 }),
    svg("rect", { class: "bar", width: percent(pass_rate), height: "100%", rx: 3 }),
    svg("line", { x1: low, x2: high, y1: "50%", y2: "50%" }),
    [low, high].map((x) => svg("line", { x1: x, x2: x, y1: "25%", y2: "75%" })),
  );
  const counts = `${passed.toLocaleString("en")} of ${runs.toLocaleString("en")}`;
  return h(
    "div",
    { class: "rate" },
    h("span", { class: "share" }, percent(pass_rate)),
    bar,
    h("span", { class: "dim" }, counts),
  );
}

/** @param {(Rate & {id?: string, policy?: string | null})[]} rates Those of goals, or of policies. */
export function chart(rates) {
  const rows = rates.map((rate) => [h("span", {}, rate.id ?? rate.policy ?? "No policy named"), rateBar(rate)]);
  return h("div", { class: "chart" }, rows);
}

/**
 * A table in a card.
 * @param {string[]} headings One that begins with `#` is over numbers.
 * @param {HTMLElement[]} rows
 */
export function table(headings, rows) {
  const cells = headings.map((text) =>
    h("th", { scope: "col", class: text.startsWith("#") && "number" }, text.replace("#", ""))
  );
  return h("div", { class: "card table" }, h("table", {}, h("thead", {}, h("tr", {}, cells)), h("tbody", {}, rows)));
}
